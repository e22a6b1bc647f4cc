// What going back to an earlier move undoes, and what it brings back.

import { same } from "../forms/values.js";
import { h } from "../lib/dom.js";
import { pathText, valueText } from "../lib/identifiers.js";
import { prose } from "../lib/widgets.js";
import { counted } from "../lib/words.js";

const MOST_LISTED = 5;

/** A heading with a count, and the first few of the moves. `note(move)` adds to a move's line. */
export function moveList(heading, moves, note = (_move) => null) {
  const line = (move) => h("li", h("b", `#${move.n} `), prose(move.text), note(move));
  const rest = moves.length - MOST_LISTED;
  return (
    moves.length > 0 && [
      h("h4", heading),
      h(
        "ul.plain",
        moves.slice(0, MOST_LISTED).map(line),
        rest > 0 && h("li", `and ${rest.toLocaleString("en")} more`),
      ),
    ]
  );
}

/** For a correction that goes on from the state after move `to`. */
export function consequences({ story, rules }, to) {
  const [now, then] = [story.standingAt(story.last), story.standingAt(to)];
  const only = (ours, theirs) =>
    [...ours].filter((n) => !theirs.has(n)).map((n) => story.scenes[n].frame);
  const [going, returning] = [only(now, then), only(then, now)];
  const usual = Object.entries(rules.numbers).map(([id, { value }]) => [id, value]);
  const [inForce, earlier] = [story.now, story.scenes[to]].map(({ houseRules }) => ({
    ...Object.fromEntries(usual),
    ...houseRules,
  }));
  const changed = Object.keys({ ...inForce, ...earlier }).filter(
    (key) => !same(inForce[key], earlier[key]),
  );
  const reading = (key) =>
    h(
      "li",
      `${pathText(key)}: ${valueText(earlier[key])} again, in place of ${valueText(inForce[key])}`,
    );
  return [
    moveList(`This takes back ${counted(going.length, "move")}`, going),
    moveList(`This brings back ${counted(returning.length, "struck move")}`, returning),
    changed.length > 0 && [h("h4", "The house rules go back"), h("ul.plain", changed.map(reading))],
  ];
}
