// Asking for dice rolled at the table: just the rolls that are needed, as results or as faces.

import { fill, h } from "../lib/dom.js";
import { isPool, number } from "../lib/words.js";

/** `typed` is what `typed()` gave before. A roll that is asked for again still has its entry. */
export function diceForm(typed = []) {
  const help = h(
    "small.muted",
    "Type single dice with spaces between them, such as 2\u00a05\u00a03.",
  );
  const node = h(".dice", { hidden: true }, help);
  const rows = new Map(typed.map(([name, ...entered]) => [name, row(name, ...entered)]));
  let asked = [];
  const entryOf = ({ name }) => rows.get(name)?.read();

  function show(needs) {
    asked = [...new Map(needs.map((need) => [need.name, need])).values()];
    for (const [name, each] of rows) {
      if (!asked.some((need) => need.name === name)) each.node.remove();
    }
    for (const need of asked) {
      if (!rows.has(need.name)) rows.set(need.name, row(need.name));
      const each = rows.get(need.name);
      each.describe(need);
      if (each.node.parentNode !== node) help.before(each.node);
    }
    node.hidden = !asked.length;
  }

  return {
    node,
    show,
    asked: () => asked,
    typed: () => [...rows].map(([name, each]) => [name, each.result.value, each.faces.value]),
    isEntered: (need) => Boolean(entryOf(need)),
    /** Adds to what is already asked for, and goes to the first roll that is still blank. */
    ask(needs) {
      show([...asked, ...needs]);
      rows.get(asked.find((need) => !entryOf(need))?.name)?.result.focus({ preventScroll: true });
    },
    /** `fields`, with the entries for these needs. */
    addedTo(fields, needs = asked) {
      const given = needs.filter(entryOf).map((need) => [need.name, entryOf(need)]);
      const rolls = { ...fields.rolls, ...Object.fromEntries(given) };
      return given.length ? { ...fields, rolls } : fields;
    },
  };
}

function row(name, typedResult = "", typedFaces = "") {
  const [legend, kind] = [h("legend"), h("span")];
  const box = (what, value) =>
    h("input", { value, autocomplete: "off", "aria-label": `${name} ${what}` });
  const [result, faces] = [box("result", typedResult), box("each die", typedFaces)];
  result.inputMode = "numeric";
  result.addEventListener("input", () => (faces.value = ""));
  faces.addEventListener("input", () => (result.value = ""));
  const boxes = [h("label.field", kind, result), h("label.field", h("span", "or each die"), faces)];
  return {
    node: h("fieldset.need", legend, h(".row", boxes)),
    result,
    faces,
    // The server reads the numbers, and says so if one cannot be right.
    read: () => faces.value.match(/[^\s,+]+/g) ?? result.value.trim(),
    describe(need) {
      const against = need.target === null || isPool(need) ? "" : ` against ${number(need.target)}`;
      fill(legend, h("b", name), ` roll ${need.dice}${against}`);
      fill(kind, isPool(need) ? "Successes" : "Total");
    },
  };
}
