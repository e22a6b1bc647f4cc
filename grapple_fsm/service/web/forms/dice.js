// Asking for dice rolled at the table: just the rolls that are needed, as results or as faces.

import { fill, h } from "../lib/dom.js";
import { number } from "../lib/words.js";

export function diceForm() {
  const node = h(".dice");
  const asked = new Map();

  function add(name) {
    const legend = h("legend");
    const result = h("input", {
      inputmode: "numeric",
      autocomplete: "off",
      "aria-label": `${name} result`,
    });
    const faces = h("input", { autocomplete: "off", "aria-label": `${name} each die` });
    result.addEventListener("input", () => (faces.value = ""));
    faces.addEventListener("input", () => (result.value = ""));
    const labelled = (text, input) => h("label.field", h("span", text), input);
    node.append(
      h(
        "fieldset.need",
        legend,
        h(".row", labelled("Result", result), labelled("or each die", faces)),
      ),
    );
    // The server reads the numbers, and says so if one cannot be right.
    const read = () => faces.value.match(/[^\s,+]+/g) ?? result.value.trim();
    asked.set(name, { legend, result, read });
  }

  return {
    node,
    /** Adds to what is already asked for, and goes to the first roll that is still blank. */
    ask(needs) {
      for (const { name, dice, target } of needs) {
        if (!asked.has(name)) add(name);
        const against =
          target === null || dice.startsWith(`${target}d`) ? "" : ` against ${number(target)}`;
        fill(asked.get(name).legend, h("b", name), ` roll ${dice}${against}`);
      }
      [...asked.values()].find((each) => !each.read())?.result.focus();
    },
    /** `fields`, with the rolls that were entered. */
    addedTo(fields) {
      const given = [...asked]
        .map(([name, { read }]) => [name, read()])
        .filter(([, value]) => value);
      return given.length
        ? { ...fields, rolls: { ...fields.rolls, ...Object.fromEntries(given) } }
        : fields;
    },
  };
}
