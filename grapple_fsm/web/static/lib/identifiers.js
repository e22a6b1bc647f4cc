// The server's sentences may hold a rule set's identifiers. These are read out as words.

import { capital, spaced } from "./words.js";

const JOINED = /(?<![\w./-])[a-z]{2,}(?:[_.][a-z]+)+(?![\w/-]|\.\w)/g;
const known = new Set();

/** Only the words of a rule set's own description are changed, so users' text stays as typed. */
export function learnIdentifiers(description) {
  for (const word of JSON.stringify(description).match(JOINED) ?? []) known.add(word);
}

export const idText = (id) => spaced(id).replaceAll(".", " › ");

export const spoken = (text) => text.replace(JOINED, (id) => (known.has(id) ? idText(id) : id));

/** For a place that takes no markup. The server marks code with backticks. */
export const plain = (text) => text && spoken(text).replaceAll("`", "");

/** `modifiers[0].roll` is `Modifiers › row 1 › roll`, and `A>B@neck` is `A → B, neck`. */
export function pathText(path) {
  const grip = (_, holder, held, at) => `${holder} → ${held}, ${spaced(at)}`;
  const rows = path
    .replace(/^(.+)>(.+)@([a-z_ ]+)/, grip)
    .replace(/\[(\d+)\]/g, (_, index) => `.row ${Number(index) + 1}`);
  return capital(
    rows
      .split(".")
      .map((step) => (/^[a-z_]+$/.test(step) ? spaced(step) : step))
      .join(" › "),
  );
}

/** Any JSON value in words. */
export function valueText(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number") return String(value).replace("-", "−");
  if (typeof value === "string") return spoken(value).replace(/(?<=[a-z]):(?=[a-z])/, " ");
  return partsOf(value ?? []).join(", ") || "none";
}

/** The items of a list, or the entries of an object, each in words. */
export function partsOf(value) {
  const inner = (each) =>
    each && typeof each === "object" ? `(${valueText(each)})` : valueText(each);
  if (Array.isArray(value)) return value.map(inner);
  return Object.entries(value).map(([key, each]) => `${spaced(key)} ${inner(each)}`);
}
