// A form for any value that a schema describes. A field is `{node, read}`.

import { fill, folded, h, newId } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";
import { singleInput } from "./inputs.js";
import { announceInput, rows } from "./rows.js";
import { labelOf, resolved } from "./schema.js";
import { rebased, same } from "./values.js";

/**
 * The fields of an object. `omit` names those to leave out, and those for which `upFront` is false
 * are folded away under `more(key)`. A field that nobody touches keeps its value exactly.
 */
export function objectForm(
  schema,
  value = {},
  context,
  { omit = [], upFront = null, more = null } = {},
) {
  const touched = new Map();
  const offered = ([key, own]) =>
    !omit.includes(key) && (context.isGm || own["x-gm-only"] !== true);
  const all = Object.entries(schema.properties).filter(offered);
  const isRequired = (key) => schema.required?.includes(key) ?? false;
  const shown = all.filter(([key, own]) => isRequired(key) || !upFront || upFront(key, own));
  const rest = all.filter((each) => !shown.includes(each));

  function property([key, own]) {
    const made = field(labelOf(key, own, context.defs), own, value[key], context, isRequired(key));
    const read = () => (made.read() === own.default && !isRequired(key) ? undefined : made.read());
    made.node.addEventListener("input", () => touched.set(key, read));
    return made.node;
  }

  const grid = (properties) => h(".fields", properties.map(property));
  const fold = ([title, properties]) => {
    const given = properties.filter(
      ([key, own]) => key in value && value[key] !== own.default,
    ).length;
    return folded(given ? `${title} (${given} set)` : title, () => grid(properties));
  };
  const folds = [...Map.groupBy(rest, ([key]) => more(key))].map(fold);
  return {
    node: h(".stack", shown.length > 0 && grid(shown), folds),
    read: () =>
      withoutBlanks([
        ...Object.entries(value),
        ...[...touched].map(([key, read]) => [key, read()]),
      ]),
  };
}

/** A form that is made anew for each value that it is to show. */
export function redrawn(make) {
  const node = h("");
  let form;
  return {
    node,
    read: () => form.read(),
    show(value = {}) {
      form = make(value);
      fill(node, form.node);
    },
  };
}

function withoutBlanks(entries) {
  return Object.fromEntries(
    [...new Map(entries)].filter(([key, value]) => key !== undefined && value !== undefined),
  );
}

function field(label, declared, value, context, required = false) {
  const schema = resolved(declared, context.defs, value);
  const described = plain(schema.description);
  const hint =
    described &&
    described.toLowerCase() !== `${label}.`.toLowerCase() &&
    h("small", { id: newId() }, described);
  if (schema.type === "object" || schema.type === "array") {
    const { node, read } = compound(label, schema, value ?? undefined, context, required);
    if (schema.properties && !required) {
      const group = h("fieldset.nested", { "aria-label": label }, hint, node);
      const fold = folded(label, () => null);
      fold.append(group);
      fold.open = value != null;
      return { node: h(".field.wide", fold), read };
    }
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

/** One that is required is sent even when it is empty. */
function compound(label, schema, value, context, required) {
  if (schema.prefixItems) return tuple(label, schema, value, context, required);
  if (schema.items) return list(label, schema, value, context, required);
  if (!schema.properties) return mapping(label, schema, value, context);
  const { node, read } = objectForm(
    required ? schema : { ...schema, required: [] },
    value,
    context,
  );
  return { node, read: () => (required || Object.keys(read()).length ? read() : undefined) };
}

function tuple(label, schema, value, context, required) {
  const blank = (i) => schema.default?.[i] ?? 0;
  const part = (own, i) =>
    field(`${label} ${i + 1}`, { ...own, default: blank(i) }, value?.[i], context);
  const parts = schema.prefixItems.map(part);
  const isGiven = () => required || parts.some((each) => each.read() !== undefined);
  const nodes = parts.map((each) => each.node);
  return {
    node: h(".row", nodes),
    read: () => (isGiven() ? parts.map((each, i) => each.read() ?? blank(i)) : undefined),
  };
}

function list(label, schema, value, context, required) {
  const row = (item = schema.newRow) => field(label, schema.items, item, context, true);
  const { node, read } = rows(label, value ?? schema.default ?? [], row);
  const items = () => read().filter((each) => each !== undefined);
  return { node, read: () => (items().length || required || schema.default ? items() : undefined) };
}

/** Keys and values. A half-filled row cannot be sent, but is read so that a reload can keep it. */
function mapping(label, schema, value, context) {
  const partial = context.partials[schema["x-partial"]];
  const keys = partial ? { choices: () => Object.keys(partial.properties) } : schema.propertyNames;
  const refreshers = [];

  function entry([key, item] = []) {
    const name = field(`${label}: name`, keys ?? {}, key || undefined, context, true);
    const held = partial
      ? replacement(
          `${label}: value`,
          name,
          item,
          partial,
          context.present[schema["x-partial"]],
          context,
        )
      : field(`${label}: value`, schema.additionalProperties ?? {}, item, context, true);
    if ("refresh" in held) refreshers.push(held.refresh);
    return { node: [name.node, held.node], read: () => [name.read() ?? "", held.read() ?? null] };
  }

  const { node, read } = rows(label, Object.entries(value ?? {}), entry);
  node.addEventListener("refresh", () => {
    for (const refresh of refreshers) refresh();
  });
  node.addEventListener("input", () => {
    const names = [...node.querySelectorAll(":scope > .row > :first-child > :is(input, select)")];
    const isRepeat = (input) => names.find((each) => each.value === input.value) !== input;
    for (const input of names)
      input.setCustomValidity(isRepeat(input) ? "This is listed twice." : "");
  });
  return { node, read: () => Object.fromEntries(read()) };
}

/**
 * The new value of whichever of `partial`'s fields `name` holds. It replaces the whole of the old,
 * so it starts from the `present` one, and follows that when it changes.
 */
function replacement(label, name, item, partial, present, context) {
  const own = () => partial.properties[name.read()] ?? {};
  const now = () => present?.()?.[name.read()] ?? own().default ?? undefined;
  let [held, base, touched] = [null, now(), item != null];

  function show(value) {
    const old = held;
    held = field(label, { ...own(), default: undefined }, value, context, true);
    held.node.addEventListener("input", () => (touched = true));
    old?.node.replaceWith(held.node);
  }

  show(item ?? base);
  name.node.addEventListener("input", () => {
    [base, touched] = [now(), false];
    show(base);
  });
  return {
    node: held.node,
    read: () => held.read(),
    refresh() {
      const was = base;
      base = now();
      if (same(was, base) || (touched && resolved(own(), context.defs).prefixItems)) return;
      show(touched ? rebased(held.read(), was, base) : base);
      announceInput(name.node.parentNode);
    },
  };
}
