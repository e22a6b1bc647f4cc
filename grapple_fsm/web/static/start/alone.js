// Playing alone: one fighter is the user's, and the referee plays the rest.

import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dialog } from "../lib/widgets.js";

/** Resolves to the names that are left to the referee, or to null if the user thinks better. */
export function chooseFighter({ title, fighters }) {
  const names = fighters.map(([name]) => name);
  const choice = (name) =>
    h(
      "li",
      button(".example", () => node.close(name), h("span", `Play as ${name}`), icon("next")),
    );
  const node = dialog(
    "narrow",
    "Play alone",
    h("p", h("b", `${title}.`), " Choose your fighter, and the referee plays the rest."),
    h("ul.cast-list", names.map(choice)),
  );
  const others = (own) => (own ? names.filter((name) => name !== own) : null);
  return new Promise((resolve) =>
    node.addEventListener("close", () => resolve(others(node.returnValue))),
  );
}
