// What the button of a legal move says.

import { plain } from "../lib/identifiers.js";
import { namesIn, spaced } from "../lib/words.js";

// A field of such a name reads well before its value: `with legs`.
const PREPOSITIONS = ["with", "at", "from"];

/** A group is one kind of move at one foe. Each of a table's own moves is a kind of its own. */
export const kindOf = ({ group, move: { target } }) =>
  target ? group.slice(0, -target.length - 1) : group;

/** Where a move involves a third fighter, its target alone would not say who is on which side. */
export function parties({ text, move: { by, target } }, names) {
  const others = namesIn(text, names).filter(({ name }) => name !== by);
  const isThreeSided = target && others.some(({ name }) => name !== target);
  return isThreeSided ? plain(text.slice(others[0].index)) : null;
}

/** Tells the forms of one kind apart, by the field that varies most and by what else each sets. */
export function formLabels(forms, schema) {
  const valueIn = ({ move }, key) => move[key] ?? schema.properties[key].default;
  const variety = (key) => new Set(forms.map((each) => String(valueIn(each, key)))).size;
  const keys = [...new Set(forms.flatMap(({ move }) => Object.keys(move)))];
  const [main, ...others] = keys
    .filter((key) => variety(key) > 1)
    .sort((a, b) => variety(b) - variety(a));
  return forms.map((choice) => {
    const own = others.filter((key) => key in choice.move);
    // What a move is made with always holds. Another default may give way to what else is set.
    const leads = main && (main in choice.move || main === "with" || !own.length);
    const aside = (key) =>
      `${PREPOSITIONS.includes(key) ? `${key} ` : ""}${word(key, choice.move[key], schema)}`;
    return listed([leads && word(main, valueIn(choice, main), schema), ...own.map(aside)]);
  });
}

/** The words that all the forms of a kind have chosen, such as their target. */
export function sharedLabel(forms, schema) {
  const { by, do: _, ...fields } = forms[0].move;
  const isShared = ([key, value]) =>
    (value === true || typeof value === "string") &&
    value !== kindOf(forms[0]) &&
    forms.every(({ move }) => move[key] === value);
  const shared = Object.entries(fields).filter(isShared);
  const lead = (key) => (key === "with" && fields.target ? "with " : "");
  return listed(shared.map(([key, value]) => lead(key) + word(key, value, schema)));
}

export const listed = (words) => words.filter(Boolean).join(", ");

function word(key, value, schema) {
  if (value == null || value === false) return "";
  const isFighter = JSON.stringify(schema.properties[key]).includes('"x-names":"fighter"');
  if (typeof value === "string") return isFighter ? value : spaced(value);
  return typeof value === "number" ? `${spaced(key)} ${value}` : spaced(key);
}
