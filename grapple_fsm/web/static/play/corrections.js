// What the game master can do about a ruling. Each button opens a form in the play panel.

import { saveButton } from "../forms/house-rules.js";
import { button } from "../lib/dom.js";
import { pathText, plain, valueText } from "../lib/identifiers.js";
import { GM } from "../lib/words.js";
import { isJudged } from "../review/judgement.js";
import { consequences } from "./consequences.js";
import { moveForm } from "./move-form.js";
import { overruling } from "./overruling.js";

export function correctionsFor(source, composer) {
  const { story } = source;
  // The button has settled what is corrected, so the form says that in words and asks only why.
  const offer = (label, move, more = async () => ({})) => {
    const open = async ({ target }) => {
      target.closest("dialog")?.close();
      composer.open({ move: { by: GM, ...move }, fixed: Object.keys(move), ...(await more()) });
    };
    return button(".small", (event) => open(event).catch(composer.refused), label);
  };
  return {
    of(n) {
      const { frame } = story.scenes[n];
      if (story.log.closed || story.log.read_only || !isJudged(frame)) return null;
      if (story.isStruck(n)) {
        return !story.standInFor(n) && offer("Play again", { do: "play_again", move: n });
      }
      const verdicts = async () => ({ rolls: await source.verdicts(n) });
      return [
        frame.deciding && offer("Overrule", { do: "overrule", move: n }, verdicts),
        offer("Take back", { do: "rewind", to: n - 1 }),
      ];
    },
    adopt({ house_rule, value }, label = "Use this reading from now on") {
      const move = { do: "house_rule", set: { [house_rule]: value } };
      const isOpen = !story.log.closed && !story.log.read_only;
      return isOpen && offer(label, move);
    },
  };
}

function takingBack(source, plan) {
  const { story } = source;
  const draft = moveForm(source, plan);
  const about = () => {
    const { to } = draft.read();
    return to < story.last && story.scenes[to] ? consequences(source, to) : draft.about();
  };
  return { ...draft, about, ...(plan.fixed && { title: `Take back move ${plan.move.to + 1}` }) };
}

function playingAgain(source, plan) {
  const { n, text } = source.story.scenes[plan.move.move].frame;
  const about = () => plain(`${text}. It is played now, with the dice that it had.`);
  return { ...moveForm(source, plan), title: `Play move ${n} again`, about };
}

function adopting(source, plan) {
  if (!plan.fixed) return changingHouseRules(source, plan);
  const draft = moveForm(source, plan);
  const [[key, value]] = Object.entries(plan.move.set);
  const about = () => "This reading holds from now on. Earlier moves stand as they were ruled.";
  return { ...draft, title: `${pathText(key)}: ${valueText(value)}`, about };
}

/** Custom moves are changed one by one, so one that is taken off the form is sent as null. */
function changingHouseRules(source, plan) {
  const inForce = () => source.story.now.houseRules;
  const withMoves = (move, change) =>
    move.set?.custom_moves
      ? { ...move, set: { ...move.set, custom_moves: change(move.set.custom_moves) } }
      : move;
  const kept = (moves) => Object.fromEntries(Object.entries(moves).filter(([, rule]) => rule));
  const removed = () => Object.keys(inForce().custom_moves ?? {}).map((name) => [name, null]);
  const draft = moveForm(source, { ...plan, move: withMoves(plan.move, kept) });
  return {
    ...draft,
    read: () =>
      withMoves(draft.read(), (moves) => ({ ...Object.fromEntries(removed()), ...moves })),
    buttons: saveButton("Save those in force", inForce),
  };
}

export const CORRECTIONS = new Map([
  ["rewind", takingBack],
  ["overrule", overruling],
  ["play_again", playingAgain],
  ["house_rule", adopting],
]);
