// The forms that the composer opens, built from the rule set's move schema.

import { objectForm } from "../forms/fields.js";
import { fighterCard } from "../forms/fighter.js";
import { formContext, moveSchema, resolved } from "../forms/schema.js";
import { GM, plain, titled } from "../lib/words.js";

/**
 * `move` fills the form in. `also` names one more field that must be given, `fixed` those that are
 * not shown, and `narrowed` has schemas that stand in for those of some fields.
 */
export function moveDraft(source, move, { also = "", fixed = [], narrowed = {} } = {}) {
  const { schemas, story, seat } = source;
  const schema = moveSchema(schemas, move.do);
  const required = [...schema.required, also, move.by === GM && "reason"];
  const common = schemas.reference.common_fields.map((field) => field.name);
  const context = formContext(schemas, () => [...story.now.fighters.keys()], seat === GM);
  const recruit = move.do === "enter" && fighterCard(schemas, context);
  // What the move does comes before why.
  const { reason, who, ...others } = { ...schema.properties, ...narrowed };
  const properties = { ...others, reason, ...(who && { who }) };
  const form = objectForm({ properties, required }, move, context, {
    omit: [
      ...["by", "do", "rolls", ...fixed],
      ...(story.log.dice === "fair" ? ["verdicts"] : []),
      ...(recruit ? ["target", "fighter"] : []),
    ],
    upFront: (key) => key in move || !(common.includes(key) || key === "who"),
    more: "More options",
  });
  const entering = () => recruit && { target: recruit.name.value.trim(), fighter: recruit.read() };
  return {
    title: move.by === GM ? titled(move.do) : `${move.by}: ${titled(move.do).toLowerCase()}`,
    about: plain(schema.description),
    fields: [recruit?.node, form.node],
    read: () => ({ ...form.read(), ...entering() }),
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
