// Changing JSON values that a form holds, when what they were based on changes.

import { resolved } from "./schema.js";

export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const isObject = (value) => value?.constructor === Object;
const has = (list, item) => list.some((each) => same(each, item));

/** What was added to `was` and taken from it, to make `typed`, done to `now` instead. */
export function rebased(typed, was, now) {
  if (isObject(typed)) {
    const [ours, old, fresh] = [typed, was, now].map((each) => Object.entries(each ?? {}));
    return Object.fromEntries(rebased(ours, old, fresh));
  }
  if (!Array.isArray(typed)) return typed;
  const kept = (now ?? []).filter((each) => has(typed, each) || !has(was ?? [], each));
  return [...kept, ...typed.filter((each) => !has(was ?? [], each) && !has(kept, each))];
}

/**
 * A value with the fighter `from` called `to` wherever its schema names one. With no `to`, each
 * part that cannot do without that fighter is left out.
 */
export function renamed(value, declared, defs, from, to) {
  const schema = resolved(declared ?? {}, defs, value);
  const within = (part, own) => renamed(part, own, defs, from, to);
  if (typeof value === "string") {
    if (schema["x-names"] === "fighter" && value === from) return to;
    const isTheirRoll = schema["x-names"] === "roll" && rollerOf(value) === from;
    return isTheirRoll ? to && to + value.slice(from.length) : value;
  }
  if (Array.isArray(value)) {
    return value.map((each) => within(each, schema.items)).filter((each) => each !== undefined);
  }
  if (!isObject(value)) return value;
  const entries = Object.entries(value).map(([key, each]) => [
    within(key, schema.propertyNames),
    within(each, schema.properties?.[key] ?? schema.additionalProperties),
  ]);
  const left = Object.fromEntries(entries.filter((entry) => !entry.includes(undefined)));
  return schema.required?.some((key) => key in value && !(key in left)) ? undefined : left;
}

const rollerOf = (roll) => roll.replace(/\.[a-z_]+(\W?\d+)?$/, "");
