// The forms that the composer opens, built from the rule set's move schema.

import { objectForm } from "../forms/fields.js";
import { formContext, moveSchema, resolved } from "../forms/schema.js";
import { GM, plain, titled } from "../lib/words.js";

/** `move` fills the form in, and `also` names one more field that must be given. */
export function moveDraft(source, move, also) {
  const { schemas, story, seat } = source;
  const schema = moveSchema(schemas, move.do);
  const required = [...schema.required, also, move.by === GM && "reason"];
  const common = schemas.reference.common_fields.map((field) => field.name);
  const context = formContext(schemas, () => [...story.now.fighters.keys()], seat === GM);
  const form = objectForm({ ...schema, required }, move, context, {
    omit: ["by", "do", "rolls", ...(story.log.dice === "fair" ? ["verdicts"] : [])],
    upFront: (key) => !common.includes(key),
    more: "More options",
  });
  return {
    title: move.by === GM ? titled(move.do) : `${move.by}: ${titled(move.do).toLowerCase()}`,
    about: plain(schema.description),
    fields: form.node,
    read: form.read,
  };
}

/** Whether a legal move is only a sample, such as one hex of many, for the player to finish. */
export function isSample(source, { move, odds }) {
  const { properties, required } = moveSchema(source.schemas, move.do);
  const isFreeText = (key) => {
    const schema = resolved(properties[key], source.schemas.move_schema.$defs);
    return schema.type === "string" && !schema["x-names"] && !schema["x-words"];
  };
  const isOpenEnded = !odds && Object.values(move).some(Array.isArray);
  return isOpenEnded || required.some(isFreeText);
}
