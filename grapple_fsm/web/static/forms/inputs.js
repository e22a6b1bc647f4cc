// Controls for single values. Each is `{node, input, read}`; `read` gives undefined for a blank.

import { fill, h, newId } from "../lib/dom.js";
import { spoken, valueText } from "../lib/identifiers.js";
import { spaced } from "../lib/words.js";

/** What a field offers can depend on other fields, and on the fight. Call this when those change. */
export function refreshChoices(form) {
  for (const node of form.querySelectorAll("select, .rows"))
    node.dispatchEvent(new Event("refresh"));
}

export function singleInput(schema, value, context, required) {
  if (schema.enum || schema.choices) {
    const wording = schema["x-names"] ? String : (each) => spaced(valueText(each));
    return choice(schema, value, required, () => allowedValues(schema, context), wording);
  }
  if (schema.type === "boolean") {
    return schema.default === false
      ? tick(value)
      : choice(schema, value, required, () => [true, false], valueText);
  }
  if (schema["x-names"] === "fighter" && !schema["x-new"]) {
    return choice(schema, value, required, context.fighters, String);
  }
  const numeric = schema.type === "integer" || schema.type === "number";
  return numeric ? amount(schema, value, required) : text(schema, value, context, required);
}

function allowedValues(schema, { isGm }) {
  const reserved = Array.isArray(schema["x-gm-only"]) && !isGm ? schema["x-gm-only"] : [];
  return (schema.choices?.() ?? schema.enum).filter((each) => !reserved.includes(each));
}

function choice(schema, value, required, choices, wording) {
  const input = h("select", { required, onrefresh: () => offer(read()) });
  const read = () => (input.value === "" ? undefined : JSON.parse(input.value));
  let offered;

  function offer(chosen) {
    // A value that the form came with is sent unless it is changed, so it must stay in view.
    const values = [
      ...new Set([...choices(), ...(value != null && chosen === value ? [value] : [])]),
    ];
    if (offered === JSON.stringify(values)) return;
    offered = JSON.stringify(values);
    const option = (each) =>
      h("option", { value: JSON.stringify(each), selected: each === chosen }, wording(each));
    const blank =
      !values.includes(schema.default) && h("option", { value: "" }, required ? "Choose…" : "–");
    fill(input, blank, values.map(option));
  }

  offer(value ?? schema.default);
  return { node: input, input, read };
}

function tick(value) {
  const input = h("input", { type: "checkbox", checked: value === true });
  return { node: input, input, read: () => input.checked };
}

function amount(schema, value, required) {
  const { minimum: min, maximum: max } = schema;
  const step = schema.type === "integer" ? 1 : "any";
  const input = h("input", {
    type: "number",
    value,
    min,
    max,
    step,
    required,
    placeholder: schema.default,
  });
  return { node: input, input, read: () => (input.value === "" ? undefined : input.valueAsNumber) };
}

function text(schema, value, context, required) {
  const rolls = () =>
    context.fighters().flatMap((name) => context.words.purpose.map((each) => `${name}.${each}`));
  const words =
    schema["x-names"] === "roll"
      ? rolls()
      : (schema["x-words"] ?? context.words[schema["x-names"]])?.map(spaced);
  const option = (word) => h("option", { value: word });
  const list = words && h("datalist", { id: newId() }, words.map(option));
  const input = h("input", {
    value: value && schema["x-words"] ? spoken(value) : value,
    required,
    list: list?.id,
    placeholder: schema.default,
    autocomplete: "off",
  });
  return { node: [input, list], input, read: () => input.value.trim() || undefined };
}
