// One fighter's name and fields: typed in, or read from a character sheet.

import { query } from "../api/http.js";
import { postWithKey } from "../api/key.js";
import { fill, folded, h } from "../lib/dom.js";
import { bullets, notice } from "../lib/widgets.js";
import { objectForm } from "./fields.js";
import { fileButton } from "./files.js";
import { fighterSchema } from "./schema.js";

// A rule set lists a fighter's main scores first.
const MAIN_FIELDS = 6;
const isMain = (_key, schema, index) =>
  index < MAIN_FIELDS || Boolean(schema.propertyNames?.["x-words"]);

export const readSheet = async (file) => ({
  ...(await postWithKey(`uploads/sheet${query({ name: file.name })}`, file)),
  file: file.name,
});

/** `tool` is a button to put beside the name. */
export function fighterCard(schemas, context, called = "", fields = {}, tool = null) {
  const name = h("input", { value: called, required: true, autocomplete: "off" });
  const [body, said] = [h(".stack"), notice()];
  let form;
  let nameOnSheet;

  function show(values, notes) {
    const folding = { upFront: isMain, more: "Every other field" };
    form = objectForm(fighterSchema(schemas), values, context, folding);
    fill(body, notes, form.node);
  }

  function load(sheet) {
    const { name: rules, title } = schemas.reference;
    if (sheet.rules !== rules)
      throw new Error(`${sheet.file} is a sheet for other rules than ${title}.`);
    // A name that no sheet gave stays, since the rest of an opening may refer to it.
    if (!name.value || name.value === nameOnSheet) name.value = sheet.name;
    nameOnSheet = sheet.name;
    show(sheet.fighter, [noted("Assumed", sheet.assumed), noted("Left out", sheet.left_out)]);
    said.say("good", `Read ${sheet.name} from ${sheet.file}.`);
    node.dispatchEvent(new Event("input", { bubbles: true }));
  }

  show(fields);
  const upload = fileButton("Load a sheet", ([file]) =>
    readSheet(file).then(load).catch(said.fail),
  );
  const node = h(
    "fieldset.recruit",
    { "aria-label": "Fighter" },
    h(".row", h("label.field", h("span", "Name"), name), upload, tool),
    said.node,
    body,
  );
  return { node, name, load, read: () => form.read() };
}

function noted(title, notes) {
  return notes.length > 0 && folded(`${title} (${notes.length})`, () => bullets(notes));
}
