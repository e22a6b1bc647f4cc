// A form for any value that a schema describes. A field is `{node, read}`.

import { button, folded, h, newId } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton } from "../lib/widgets.js";
import { plain, titled } from "../lib/words.js";
import { singleInput } from "./inputs.js";
import { resolved } from "./schema.js";

/**
 * The fields of an object. `omit` names those to leave out, and those for which `upFront` is false
 * are folded away under `more`. A field that nobody touches keeps its value exactly.
 */
export function objectForm(
  schema,
  value = {},
  context,
  { omit = [], upFront = null, more = "" } = {},
) {
  const touched = new Map();
  const offered = ([key, own]) =>
    !omit.includes(key) && (context.isGm || own["x-gm-only"] !== true);
  const all = Object.entries(schema.properties).filter(offered);
  const isRequired = (key) => schema.required?.includes(key) ?? false;
  const shown = all.filter(([key, own], i) => isRequired(key) || !upFront || upFront(key, own, i));
  const rest = all.filter((each) => !shown.includes(each));
  const given = rest.filter(([key]) => key in value).length;

  function property([key, own]) {
    const made = field(labelOf(key, own, context), own, value[key], context, isRequired(key));
    const read = () => (made.read() === own.default && !isRequired(key) ? undefined : made.read());
    made.node.addEventListener("input", () => touched.set(key, read));
    return made.node;
  }

  const grid = (properties) => h(".fields", properties.map(property));
  return {
    node: h(
      ".stack",
      shown.length > 0 && grid(shown),
      rest.length > 0 && folded(given ? `${more} (${given} set)` : more, () => grid(rest)),
    ),
    read: () =>
      withoutBlanks([
        ...Object.entries(value),
        ...[...touched].map(([key, read]) => [key, read()]),
      ]),
  };
}

function withoutBlanks(entries) {
  return Object.fromEntries(
    [...new Map(entries)].filter(([key, value]) => key !== undefined && value !== undefined),
  );
}

/** Two letters for a number, or for a table of them, are an abbreviation. */
function labelOf(key, schema, { defs }) {
  const [first, ...rest] = key.split("_");
  const numeric = ["integer", "object"].includes(resolved(schema, defs).type);
  return first.length === 2 && numeric && first !== "to"
    ? [first.toUpperCase(), ...rest].join(" ")
    : titled(key);
}

function field(label, declared, value, context, required = false) {
  const schema = resolved(declared, context.defs, value);
  const described = plain(schema.description);
  const hint =
    described &&
    described.toLowerCase() !== `${label}.`.toLowerCase() &&
    h("small", { id: newId() }, described);
  if (schema.type === "object" || schema.type === "array") {
    const { node, read } = compound(label, schema, value ?? undefined, context);
    const size = schema.prefixItems ? "pair" : "wide";
    return { node: h(`fieldset.field.${size}`, h("legend", label), node, hint), read };
  }
  const { node, input, read } = singleInput(schema, value, context, required);
  input.id = newId();
  if (hint) input.setAttribute("aria-describedby", hint.id);
  const kind =
    input.type === "checkbox"
      ? ".tick"
      : input.type === "text" && schema.maxLength > 200
        ? ".wide"
        : "";
  return { node: h(`.field${kind}`, h("label", { for: input.id }, label), node, hint), read };
}

function compound(label, schema, value, context) {
  if (schema.prefixItems) return tuple(label, schema, value, context);
  if (schema.items) return list(label, schema, value, context);
  if (!schema.properties) return mapping(label, schema, value, context);
  const { node, read } = objectForm({ ...schema, required: [] }, value, context);
  return { node, read: () => (Object.keys(read()).length ? read() : undefined) };
}

function tuple(label, schema, value, context) {
  const part = (own, i) =>
    field(`${label} ${i + 1}`, { ...own, default: schema.default?.[i] }, value?.[i], context);
  const parts = schema.prefixItems.map(part);
  const values = () => parts.map((each) => each.read());
  return {
    node: h(
      ".row",
      parts.map((each) => each.node),
    ),
    read: () =>
      values().some((each) => each !== undefined) ? values().map((each) => each ?? 0) : undefined,
  };
}

function list(label, schema, value, context) {
  const { node, read } = rows(label, value ?? schema.default ?? [], (item) =>
    field(label, schema.items, item, context),
  );
  const items = () => read().filter((each) => each !== undefined);
  return { node, read: () => (items().length || schema.default ? items() : undefined) };
}

/** Keys and values. With `x-partial`, a key is one of another object's fields. */
function mapping(label, schema, value, context) {
  const partial = context.partials[schema["x-partial"]]?.properties;
  const keys = partial ? { enum: Object.keys(partial) } : (schema.propertyNames ?? {});

  function entry([key, item] = []) {
    const name = field(`${label}: name`, keys, key, context, true);
    const valueField = (start) => {
      const own = partial ? partial[name.read()] : schema.additionalProperties;
      const bare = partial && own && { ...own, default: undefined };
      return field(`${label}: value`, bare || own || {}, start, context, true);
    };
    let held = valueField(item);
    name.node.addEventListener("input", () => {
      if (!partial) return;
      const old = held.node;
      held = valueField();
      old.replaceWith(held.node);
    });
    const isObject = () => held.node.matches("fieldset.wide");
    return {
      node: [name.node, held.node],
      read: () => [name.read(), held.read() ?? (isObject() ? {} : undefined)],
    };
  }

  const { node, read } = rows(label, Object.entries(value ?? {}), entry);
  node.addEventListener("input", () => {
    const names = [...node.querySelectorAll(":scope > .row > :first-child > :is(input, select)")];
    const isRepeat = (input) => names.find((each) => each.value === input.value) !== input;
    for (const input of names)
      input.setCustomValidity(isRepeat(input) ? "This is listed twice." : "");
  });
  return { node, read: () => withoutBlanks(read()) };
}

function rows(label, values, make) {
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
      node.dispatchEvent(new Event("input", { bubbles: true }));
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
