// The fighters of a new fight.

import { fighterCard } from "../forms/fighter.js";
import { announceInput } from "../forms/rows.js";
import { fighterSchema } from "../forms/schema.js";
import { renamed, same } from "../forms/values.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { confirmed, iconButton } from "../lib/widgets.js";

/**
 * `fighters` are `[name, fields, known]`, where `known` is what the rest of the opening calls that
 * fighter while the name is blank or taken. `follow(from, to)` is told when that changes: a new
 * fighter has no `from`, and a removed one no `to`.
 */
export function fightersForm(schemas, fighters, context, follow) {
  // Each card, with its known name.
  const cards = new Map();
  const adder = button(".adder", () => add().name.focus(), icon("plus"), "Add a fighter");
  const node = h(".roster", adder);
  const nameOn = (card) => card.name.value.trim();
  const isBlank = (card) => !card.name.value && !Object.keys(card.read()).length;

  function add(name = "", fields = {}, known = name) {
    const tool = iconButton("fail", "Remove this fighter", () => remove(card));
    const card = fighterCard(schemas, context, name, fields, tool);
    card.name.addEventListener("input", takeNames);
    cards.set(card, known);
    adder.before(card.node);
    return card;
  }

  async function remove(card) {
    const [name, cost] = [nameOn(card) || "this fighter", "Their fields, grips and rolls go too."];
    if (!isBlank(card) && !(await confirmed(`Remove ${name}?`, cost, "Remove"))) return;
    const known = cards.get(card);
    cards.delete(card);
    card.node.remove();
    if (known) rename(known, undefined);
    takeNames();
    announceInput(node);
    adder.focus();
  }

  /** One card's new name can free the name that another is waiting for. */
  function takeNames() {
    const isFree = (card) => nameOn(card) && ![...cards.values()].includes(nameOn(card));
    const card = [...cards.keys()].find(isFree);
    if (!card) return;
    const known = cards.get(card);
    cards.set(card, nameOn(card));
    rename(known || undefined, nameOn(card));
    takeNames();
  }

  function rename(from, to) {
    for (const card of from ? cards.keys() : []) {
      const fields = renamed(card.read(), fighterSchema(schemas), context.defs, from, to);
      if (!same(fields, card.read())) card.show(fields);
    }
    follow(from, to);
  }

  for (const fighter of fighters) add(...fighter);
  return {
    node,
    names: () => [...cards.values()].filter(Boolean),
    read: () => [...cards].map(([card, known]) => [nameOn(card), card.read(), known]),
    /** A sheet goes to the fighter of its name, or else to a blank card. */
    addSheet(sheet) {
      const all = [...cards.keys()];
      const isTheirs = (card) => nameOn(card) === sheet.name && !card.hasSheet();
      const card = all.find(isTheirs) ?? all.find(isBlank) ?? add();
      card.load(sheet);
      card.node.scrollIntoView({ block: "nearest" });
    },
  };
}
