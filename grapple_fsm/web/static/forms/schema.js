// Reading the JSON Schemas that the server publishes for a rule set.

import { titled } from "../lib/words.js";

const MAIN_SCORES = 6;

/** Two letters for a number, or for a table of them, are an abbreviation. */
export function labelOf(key, schema, defs) {
  const [first, ...rest] = key.split("_");
  const numeric = ["integer", "object"].includes(resolved(schema, defs).type);
  return first.length === 2 && numeric && !["to", "on"].includes(first)
    ? [first.toUpperCase(), ...rest].join(" ")
    : titled(key);
}

/** One schema, with its reference followed. Of a union, the choice that suits `value`. */
export function resolved(schema, defs, value) {
  const { $ref, anyOf, ...own } = schema;
  if ($ref) return { ...defs[$ref.split("/").at(-1)], ...own };
  if (!anyOf) return own;
  const choices = anyOf
    .map((each) => resolved(each, defs, value))
    .filter((each) => each.type !== "null");
  return { ...(choices.find((each) => suits(each, value)) ?? choices[0]), ...own };
}

function suits({ type }, value) {
  if (Array.isArray(value)) return type === "array";
  return typeof value === (type === "integer" ? "number" : type);
}

export function moveSchema({ move_schema }, kind) {
  return resolved({ $ref: move_schema.discriminator.mapping[kind] }, move_schema.$defs);
}

export const setupSchema = ({ setup_schema }) => resolved(setup_schema, setup_schema.$defs);

export function fighterSchema(schemas) {
  const { additionalProperties } = setupSchema(schemas).properties.fighters;
  return resolved(additionalProperties, schemas.setup_schema.$defs);
}

/** A rule set lists a fighter's main scores before their other numbers. */
export function mainScores(schemas) {
  const isScore = ([, own]) => resolved(own, schemas.setup_schema.$defs).type === "integer";
  const scores = Object.entries(fighterSchema(schemas).properties).filter(isScore);
  return scores.slice(0, MAIN_SCORES).map(([key]) => key);
}

/** The house rules as one object's schema, each described by the question that it settles. */
function houseRulesSchema({ reference, move_schema }) {
  const readings = reference.house_rules.map(
    ({ key, question, default: usual, numeric, values }) => [
      key,
      {
        description: question,
        default: usual,
        ...(numeric ? { type: "integer" } : { enum: values }),
      },
    ],
  );
  const numbers = Object.entries(reference.numbers).map(([id, { value, meaning, least, most }]) => [
    id,
    { description: meaning, default: value, type: "integer", minimum: least, maximum: most },
  ]);
  const rule = move_schema.$defs.CustomRule;
  const moves = {
    type: "object",
    additionalProperties: rule,
    description: "Moves of your own, by name.",
  };
  const all = [...readings, ...numbers, ...(rule ? [["custom_moves", moves]] : [])];
  return { type: "object", properties: Object.fromEntries(all) };
}

/**
 * What a field needs to know besides its own schema. `fighters` gives the present names, and
 * `present` may have a function for a partial, which gives its values as they are now.
 */
export function formContext(schemas, fighters, isGm) {
  const { reference } = schemas;
  const defs = { ...schemas.setup_schema.$defs, ...schemas.move_schema.$defs };
  const fieldOf = (schema, key) =>
    resolved(resolved(schema ?? {}, defs).properties?.[key] ?? {}, defs);
  return {
    defs,
    partials: { fighter: fighterSchema(schemas), house_rules: houseRulesSchema(schemas) },
    words: {
      purpose: reference.roll_purposes,
      move: reference.moves.map((each) => each.do),
      posture: fieldOf(fighterSchema(schemas), "posture").enum,
      place: fieldOf(fieldOf(setupSchema(schemas), "grapples").items, "at").enum,
      trigger: [...new Set(reference.arrows.flatMap((arrow) => arrow.triggers))],
    },
    present: {},
    fighters,
    isGm,
  };
}
