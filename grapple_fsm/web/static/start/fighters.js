// The fighters of a new fight.

import { fighterCard } from "../forms/fighter.js";
import { button, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton } from "../lib/widgets.js";

export function fightersForm(schemas, fighters, context) {
  const cards = new Set();
  const adder = button(".adder", () => add().name.focus(), icon("plus"), "Add a fighter");
  const node = h(".roster", adder);

  function add(name, fields) {
    const remove = () => {
      cards.delete(card);
      card.node.remove();
      adder.focus();
    };
    const tool = iconButton("fail", "Remove this fighter", remove);
    const card = fighterCard(schemas, context, name, fields, tool);
    cards.add(card);
    adder.before(card.node);
    return card;
  }

  for (const [name, fields] of fighters) add(name, fields);
  const names = () => [...cards].map((card) => card.name.value.trim());
  const isBlank = (card) => !card.name.value && !Object.keys(card.read()).length;
  return {
    node,
    names: () => names().filter(Boolean),
    addSheet(sheet) {
      const card = [...cards].find(isBlank) ?? add();
      card.load(sheet);
      card.node.scrollIntoView({ block: "nearest" });
    },
    read() {
      const twice = names().find((name, i, all) => all.indexOf(name) !== i);
      if (twice !== undefined)
        throw new Error(`Two fighters are called ${twice}. Give each their own name.`);
      return Object.fromEntries([...cards].map((card, i) => [names()[i], card.read()]));
    },
  };
}
