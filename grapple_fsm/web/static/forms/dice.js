// Asking for dice rolled at the table: just the rolls that are needed, as results or as faces.

import { fill, h } from "../lib/dom.js";
import { isPool, number } from "../lib/words.js";

export function diceForm() {
  const node = h(".dice");
  const asked = new Map();

  function add(need) {
    const { name } = need;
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
        h(
          ".row",
          labelled(isPool(need) ? "Successes" : "Total", result),
          labelled("or each die", faces),
        ),
      ),
    );
    // The server reads the numbers, and says so if one cannot be right.
    const read = () => faces.value.match(/[^\s,+]+/g) ?? result.value.trim();
    asked.set(name, { legend, result, read });
  }

  function update(needs) {
    for (const need of needs) {
      const { name, dice, target } = need;
      if (!asked.has(name)) add(need);
      const against = target === null || isPool(need) ? "" : ` against ${number(target)}`;
      fill(asked.get(name).legend, h("b", name), ` roll ${dice}${against}`);
    }
  }

  return {
    node,
    update,
    isAsking: () => asked.size > 0,
    /** Adds to what is already asked for, and goes to the first roll that is still blank. */
    ask(needs) {
      update(needs);
      [...asked.values()].find((each) => !each.read())?.result.focus({ preventScroll: true });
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
