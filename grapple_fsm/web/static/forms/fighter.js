// One fighter's name and fields: typed in, or read from a character sheet.

import { mistakeText } from "../api/http.js";
import { readFiles } from "../api/uploads.js";
import { fill, folded, h } from "../lib/dom.js";
import { bullets, notice } from "../lib/widgets.js";
import { objectForm } from "./fields.js";
import { fileButton } from "./files.js";
import { announceInput } from "./rows.js";
import { fighterSchema, labelOf, mainScores } from "./schema.js";
import { same } from "./values.js";

/** `tool` is a button to put beside the name. */
export function fighterCard(schemas, context, called = "", fields = {}, tool = null) {
  const name = h("input", { value: called, required: true, autocomplete: "off" });
  const [notes, body, said] = [h(".stack"), h(""), notice()];
  const schema = fighterSchema(schemas);
  const isMain = (key, own) =>
    mainScores(schemas).includes(key) || Boolean(own.propertyNames?.["x-words"]);
  let form;
  let lastSheet = null;

  function show(values) {
    form = objectForm(schema, values, context, {
      upFront: isMain,
      more: () => "Every other field",
    });
    fill(body, form.node);
  }

  function load(sheet) {
    const { name: rules, title } = schemas.reference;
    if (sheet.rules !== rules)
      throw new Error(`${sheet.file} is a sheet for other rules than ${title}.`);
    // A name that no sheet gave stays, and so does each field that this sheet says nothing of.
    if (!name.value || name.value === lastSheet?.name) name.value = sheet.name;
    const kept = Object.entries(form.read()).filter(
      ([key, value]) => !(key in sheet.fighter || same(value, lastSheet?.fighter[key])),
    );
    lastSheet = sheet;
    show({ ...Object.fromEntries(kept), ...sheet.fighter });
    fill(notes, noted("Assumed", sheet.assumed), noted("Left out", sheet.left_out));
    const labels = kept.map(([key]) => labelOf(key, schema.properties[key], context.defs));
    const staying = kept.length > 0 && ` Kept as they were: ${labels.join(", ")}.`;
    said.say("good", `Read ${sheet.name} from ${sheet.file}.`, staying);
    announceInput(name);
  }

  async function upload(files) {
    const { sheets, problems } = await readFiles(files);
    if (sheets.length) return load(sheets[0]);
    throw new Error(
      [`${files[0].name} is not a character sheet.`, ...problems.map(mistakeText)].join("\n"),
    );
  }

  show(fields);
  const loader = fileButton("Load a sheet", (files) => upload(files).catch(said.fail));
  const node = h(
    "fieldset.recruit",
    { "aria-label": "Fighter" },
    h(".row", h("label.field", h("span", "Name"), name), loader, tool),
    said.node,
    notes,
    body,
  );
  return { node, name, load, show, hasSheet: () => lastSheet !== null, read: () => form.read() };
}

function noted(title, notes) {
  return notes.length > 0 && folded(`${title} (${notes.length})`, () => bullets(notes));
}
