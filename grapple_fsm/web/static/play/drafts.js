// Which form a move gets, and when that form has had its day.

import { plain } from "../lib/identifiers.js";
import { GM } from "../lib/words.js";
import { CORRECTIONS } from "./corrections.js";
import { moveForm } from "./move-form.js";

/**
 * A plan is JSON: `{move}`, with `text` if it is ready to send, `needs` for the rolls to ask for,
 * `also` for a field that must be given, and `fixed` for those that its button has settled. One
 * that is `unasked` is the referee's, so the page does not scroll to it.
 *
 * A draft is `{title, read}`, and may have `about()`, `fields`, `buttons` and `outdated()`. One that
 * is no plain move has its own `request`, `choices()` to add to its plan, and `aftermath(reply)`.
 */
export function draftOf(source, plan, composer) {
  if (plan.text) return { title: plain(plan.text), read: () => plan.move };
  return (CORRECTIONS.get(plan.move.do) ?? moveForm)(source, plan, composer);
}

/** Why a move that was begun after move `since` can no longer be meant, if that is so. */
export function whyOver(story, move, since) {
  const { by } = move;
  if (story.log.closed) return "The encounter was closed.";
  if (by !== GM && !story.now.fighters.has(by)) return `${by} is no longer in the fight.`;
  const standIn = move.do === "play_again" && story.standInFor(move.move);
  if (standIn) return `It now stands as move ${standIn}.`;
  const owedIn = ({ frame }) => (frame.turn === by ? frame.owed : null);
  const owed = owedIn(story.scenes[since]);
  const settles = (scene) =>
    owedIn(scene) !== owed ||
    "to" in scene.frame ||
    (scene.frame.by === by && scene.frame.do === owed);
  const settled = owed && story.scenes.slice(since + 1).find(settles);
  return settled && `Move ${settled.frame.n} came first: ${settled.frame.text}.`;
}
