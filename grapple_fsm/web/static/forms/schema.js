// Reading the JSON Schemas that the server publishes for a rule set.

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

/** The house rules as one object's schema, each described by the question that it settles. */
export function houseRulesSchema({ reference }) {
  const property = (rule) => [
    rule.key,
    {
      description: rule.question,
      default: rule.default,
      ...(rule.numeric ? { type: "integer" } : { enum: rule.values }),
    },
  ];
  return { type: "object", properties: Object.fromEntries(reference.house_rules.map(property)) };
}

/** What a field needs to know besides its own schema. `fighters` gives the present names. */
export function formContext(schemas, fighters, isGm) {
  return {
    defs: { ...schemas.setup_schema.$defs, ...schemas.move_schema.$defs },
    partials: { fighter: fighterSchema(schemas), house_rules: houseRulesSchema(schemas) },
    purposes: schemas.reference.roll_purposes,
    fighters,
    isGm,
  };
}
