// The fighters of a new fight: typed in, or read from character sheets.

import { query } from "../api/http.js";
import { postWithKey } from "../api/key.js";
import { objectForm } from "../forms/fields.js";
import { fighterSchema } from "../forms/schema.js";
import { button, fill, folded, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton, notice } from "../lib/widgets.js";
import { fileButton } from "./files.js";

// A rule set lists a fighter's main scores first.
const MAIN_FIELDS = 6;
const isMain = (key, schema, index) =>
  index < MAIN_FIELDS || Boolean(schema.propertyNames?.["x-words"]);

export function fightersForm(schemas, fighters, context) {
  const cards = new Set();
  const adder = button(".adder", () => add("", {}).focus(), icon("plus"), "Add a fighter");
  const node = h(".roster", adder);

  function add(name, fields) {
    const card = fighterCard(
      schemas,
      name,
      fields,
      context,
      () => (cards.delete(card), adder.focus()),
    );
    cards.add(card);
    adder.before(card.node);
    return card.name;
  }

  for (const [name, fields] of fighters) add(name, fields);
  const names = () => [...cards].map((card) => card.name.value.trim());
  return {
    node,
    names: () => names().filter(Boolean),
    read() {
      const twice = names().find((name, i, all) => all.indexOf(name) !== i);
      if (twice !== undefined)
        throw new Error(`Two fighters are called ${twice}. Give each their own name.`);
      return Object.fromEntries([...cards].map((card, i) => [names()[i], card.read()]));
    },
  };
}

function fighterCard(schemas, called, fields, context, removed) {
  const name = h("input", { value: called, required: true, autocomplete: "off" });
  const [body, said] = [h(".stack"), notice()];
  let form;

  function show(values, notes) {
    form = objectForm(fighterSchema(schemas), values, context, {
      upFront: isMain,
      more: "Every other field",
    });
    fill(body, notes, form.node);
  }

  async function upload(file) {
    const sheet = await postWithKey(`uploads/sheet${query({ name: file.name })}`, file);
    const { name: rules, title } = schemas.reference;
    if (sheet.rules !== rules)
      throw new Error(`${file.name} is a sheet for other rules than ${title}.`);
    const notes = (title, items) =>
      items.length > 0 &&
      folded(`${title} (${items.length})`, () =>
        h(
          "ul.plain",
          items.map((each) => h("li", each)),
        ),
      );
    name.value = sheet.name;
    show(sheet.fighter, [notes("Assumed", sheet.assumed), notes("Left out", sheet.left_out)]);
    said.say("good", `Read ${file.name}.`);
  }

  show(fields);
  const node = h(
    "fieldset.recruit",
    { "aria-label": "Fighter" },
    h(
      ".row",
      h("label.field", h("span", "Name"), name),
      fileButton("Load a sheet", (file) => upload(file).catch(said.fail)),
      iconButton("fail", "Remove this fighter", () => (node.remove(), removed())),
    ),
    said.node,
    body,
  );
  return { node, name, read: () => form.read() };
}
