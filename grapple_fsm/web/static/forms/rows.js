// Rows that can be added and removed, for the items of a list or the entries of a mapping.

import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton } from "../lib/widgets.js";

/** `make(value)` gives a row's `{node, read}`. A new row has no value. */
export function rows(label, values, make) {
  const made = new Set();
  const adder = button(
    ".small",
    () => add().querySelector("input, select")?.focus(),
    { "aria-label": `Add to ${label}` },
    icon("plus"),
    "Add",
  );
  const node = h(".rows", adder);

  function add(value) {
    const row = make(value);
    const remove = () => {
      made.delete(row);
      line.remove();
      announceInput(node);
      adder.focus();
    };
    const line = h(".row", row.node, iconButton("fail", `Remove from ${label}`, remove));
    made.add(row);
    adder.before(line);
    return line;
  }

  for (const value of values) add(value);
  return { node, read: () => [...made].map((row) => row.read()) };
}

/** Tells the form around a node of a change that was not typed. */
export const announceInput = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));
