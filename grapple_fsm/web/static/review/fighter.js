// A whole fighter at one move, in the fields of a fight file.

import { fighterSchema, labelOf, mainScores } from "../forms/schema.js";
import { h } from "../lib/dom.js";
import { partsOf, plain, valueText } from "../lib/identifiers.js";
import { dialog } from "../lib/widgets.js";
import { capital } from "../lib/words.js";

const isGroup = (value) =>
  typeof value === "object" && !Object.values(value).every(Number.isFinite);
const isSet = (value) =>
  Boolean(value) && (typeof value !== "object" || Object.keys(value).length > 0);

export function openFighter(schemas, { fields, frame }, name) {
  const all = Object.entries(fighterSchema(schemas).properties).map(([key, schema]) => ({
    key,
    label: labelOf(key, schema, schemas.setup_schema.$defs),
    title: plain(schema.description),
    value: fields.get(name)[key] ?? schema.default,
  }));
  const shown = all.filter(
    ({ key, value }) => isSet(value) || (mainScores(schemas).includes(key) && value === 0),
  );
  const isWide = ({ value }) =>
    typeof value === "object" && (isGroup(value) || !Array.isArray(value) || value.length > 2);
  const fact = (each) => {
    const { label, title, value } = each;
    const parts = isGroup(value) ? partsOf(value) : [valueText(value)];
    return h(
      isWide(each) ? ".wide" : "",
      h("dt", { title }, label),
      parts.map((part) => h("dd", capital(part))),
    );
  };
  const ordered = [...shown.filter((each) => !isWide(each)), ...shown.filter(isWide)];
  dialog("narrow", name, h("p.claim", `After move ${frame.n}`), h("dl.whole", ordered.map(fact)));
}
