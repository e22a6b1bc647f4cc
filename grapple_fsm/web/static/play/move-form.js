// The form of any move, built from the rule set's move schema.

import { objectForm } from "../forms/fields.js";
import { fighterCard } from "../forms/fighter.js";
import { refreshChoices } from "../forms/inputs.js";
import { formContext, moveSchema, resolved } from "../forms/schema.js";
import { plain } from "../lib/identifiers.js";
import { coalesced } from "../lib/pacing.js";
import { GM, titled } from "../lib/words.js";

// The game master's own moves break no rule that could be waived, and those on the log make no roll.
const UNUSED_BY_GM = ["allow"];
const UNUSED_ON_THE_LOG = ["modifiers", "verdicts", "time"];
const ON_THE_LOG = ["rewind", "overrule", "play_again", "close"];

const FIRST = ["name", "target", "with", "at"];

/** The same fields, with those that say what the move is ahead of its options. */
function firstOf(properties) {
  const leading = FIRST.filter((key) => key in properties).map((key) => [key, null]);
  return { ...Object.fromEntries(leading), ...properties };
}

/** Makes a plan's draft. `narrowed` has schemas that stand in for those of some fields. */
export function moveForm(source, { move, also = "", fixed = [] }, _composer, narrowed = {}) {
  const { schemas, story, seat } = source;
  const schema = moveSchema(schemas, move.do);
  const required = [...schema.required, also, move.by === GM && "reason"];
  const common = schemas.reference.common_fields.map((field) => field.name);
  const omit = [
    ...["by", "do", "rolls", ...fixed],
    ...(story.log.dice === "fair" ? ["verdicts"] : []),
    ...(move.by === GM ? UNUSED_BY_GM : []),
    ...(ON_THE_LOG.includes(move.do) ? UNUSED_ON_THE_LOG : []),
    ...(move.do === "enter" ? ["target", "fighter"] : []),
  ];
  if (move.do === "custom") {
    // It is one of the table's own moves, or else made up on the spot.
    const named = Object.keys(story.now.houseRules.custom_moves ?? {});
    narrowed = { ...narrowed, name: { enum: named, description: "One of the table’s own." } };
    if (move.name) omit.push("rule");
    else if (seat === GM && !named.length) {
      omit.push("name");
      required.push("rule");
    }
  }
  let form = null;
  const context = formContext(schemas, () => [...story.now.fighters.keys()], seat === GM);
  context.present = {
    fighter: () => story.now.fields.get((form?.read() ?? move).target),
    house_rules: () => story.now.houseRules,
  };
  context.words.item = [...story.now.fighters.values()].flatMap((card) => card.holding);
  context.partials.verdicts = { properties: {} };
  const recruit = move.do === "enter" && fighterCard(schemas, context, move.target, move.fighter);
  // What the move does comes before why.
  const { reason, who, ...others } = { ...firstOf(schema.properties), ...narrowed };
  others.verdicts = { ...others.verdicts, "x-partial": "verdicts" };
  // A modifier may be for a roll that comes later, such as the defence against this attack.
  if (move.by !== GM) others.modifiers = { ...others.modifiers, newRow: { carry: true } };
  const properties = { ...others, reason, ...(who && { who }) };
  form = objectForm({ properties, required }, move, context, {
    omit,
    upFront: (key) => key in move || !(common.includes(key) || key === "who"),
    more: () => "More options",
  });
  const entering = () => recruit && { target: recruit.name.value.trim(), fighter: recruit.read() };
  const read = () => ({ ...form.read(), ...entering() });

  const findVerdicts = coalesced(async () => {
    if (seat !== GM || omit.includes("verdicts")) return;
    const rolls = await source.verdictsFor({ ...read(), verdicts: {} }).catch(() => []);
    const property = ({ roll, verdicts }) => [roll, { enum: verdicts }];
    context.partials.verdicts.properties = Object.fromEntries(rolls.map(property));
    refreshChoices(form.node);
  });
  findVerdicts();

  return {
    title: move.by === GM ? titled(move.do) : `${move.by}: ${titled(move.do).toLowerCase()}`,
    about: () => plain(schema.description),
    fields: [recruit?.node, form.node],
    outdated: findVerdicts,
    read,
  };
}

/** Whether a legal move is only a sample, such as one hex of many, for the player to finish. */
export function isSample(source, { move, odds }) {
  const { properties, required } = moveSchema(source.schemas, move.do);
  const isFreeText = (key) => {
    const schema = resolved(properties[key], source.schemas.move_schema.$defs);
    const isNamed = schema["x-names"] || schema["x-words"] || schema.enum;
    return schema.type === "string" && !isNamed;
  };
  const isOpenEnded = !odds && Object.values(move).some(Array.isArray);
  return isOpenEnded || required.some(isFreeText);
}
