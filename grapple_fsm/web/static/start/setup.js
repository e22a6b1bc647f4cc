// The opening of a fight: its fighters, house rules and dice.

import { postWithKey } from "../api/key.js";
import { diceForm } from "../forms/dice.js";
import { objectForm } from "../forms/fields.js";
import { formContext, houseRulesSchema, setupSchema } from "../forms/schema.js";
import { h, panel } from "../lib/dom.js";
import { notice } from "../lib/widgets.js";
import { enterNewTable } from "../play/table.js";
import { fightersForm } from "./fighters.js";

const DICE = [
  ["fair", "Fair dice", "The server rolls. Once the fight is closed, anyone can check every die."],
  ["given", "Table dice", "You roll real dice, and type in only the rolls that are needed."],
];
const SEEDED = [
  "seeded",
  "Seeded dice",
  "The file’s seed supplies every roll, the same each time.",
];

/** Gives `{node, rules, addSheet, isEdited}`. */
export function setupForm(schemas, { fighters, house_rules, dice = "fair", seed, rolls, ...rest }) {
  let edited = false;
  const context = formContext(schemas, () => roster?.names() ?? [], true);
  let roster = null;
  roster = fightersForm(schemas, fighters ? Object.entries(fighters) : [[], []], context);
  const houseRules = objectForm(houseRulesSchema(schemas), house_rules, context);
  const others = objectForm({ ...setupSchema(schemas), required: [] }, rest, context, {
    omit: ["rules", "fighters", "house_rules", "dice", "seed", "rolls"],
    upFront: (key) => key in rest,
    more: "Turn order, positions and grapples already made",
  });
  const [said, opening] = [notice(), diceForm()];
  const start = h("button.primary.large", "Start the fight");

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      const chosen = form.elements.dice.value;
      const setup = {
        ...others.read(),
        ...(chosen === "seeded" ? { dice: "given", seed } : { dice: chosen }),
        fighters: roster.read(),
        house_rules: houseRules.read(),
      };
      enterNewTable(
        await postWithKey(
          "encounters",
          chosen === "fair" ? setup : opening.addedTo({ ...setup, rolls }),
        ),
      );
    } catch (error) {
      said.fail(error);
      opening.ask(error.needs ?? []);
      said.node.scrollIntoView({ block: "nearest" });
    }
    start.disabled = false;
  }

  const option = ([value, name, about]) =>
    h(
      "label.option",
      h("input", {
        type: "radio",
        name: "dice",
        value,
        checked: value === (seed ? "seeded" : dice),
      }),
      h("b", name),
      h("span", about),
    );
  const offered = seed ? [...DICE, SEEDED] : DICE;
  const form = h(
    "form.stack.setup",
    { onsubmit, oninput: () => (edited = true) },
    panel("cast", "Fighters", roster.node, others.node),
    panel("house", "House rules", houseRules.node),
    panel(
      "which-dice",
      "Dice",
      h(".options", { role: "radiogroup", "aria-label": "Dice" }, offered.map(option)),
      opening.node,
    ),
    said.node,
    h(".actions", start),
  );
  return { node: form, rules: rest.rules, addSheet: roster.addSheet, isEdited: () => edited };
}
