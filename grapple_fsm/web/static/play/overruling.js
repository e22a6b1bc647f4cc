// The form that overrules a move, with what that does to the moves after it.

import { button, fill, h } from "../lib/dom.js";
import { prose } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { rulingSteps } from "../review/ruling.js";
import { consequences, moveList } from "./consequences.js";
import { moveForm } from "./move-form.js";

/** The plan has `rolls`, each with the verdicts that it could be given instead of its own. */
export function overruling(source, plan, composer) {
  const { story } = source;
  const { rolls, playAgain = true } = plan;
  const { n, text, to = n - 1 } = story.scenes[plan.move.move].frame;
  const move = { roll: rolls[0]?.roll, ...plan.move };
  let draft = null;
  const narrowed = {
    roll: { enum: rolls.map((each) => each.roll), "x-names": "roll" },
    verdict: {
      description: "From the side of that roll.",
      choices: () =>
        rolls.find((each) => each.roll === (draft?.read() ?? move).roll)?.verdicts ?? [],
    },
  };
  draft = moveForm(source, { ...plan, move, also: "roll" }, composer, narrowed);
  const again = h("input", { type: "checkbox", checked: playAgain });
  const label = "Play the later moves again with their dice, until the fight goes another way";
  const later = h("label.field.tick", { hidden: n === story.last }, h("span", label), again);
  const outlook = h(".plan", { "aria-live": "polite" });

  async function preview({ target }) {
    if (!target.form.reportValidity()) return;
    const planned = await source
      .overrule({ dry_run: true }, composer.move())
      .catch(composer.refused);
    if (planned) composer.clear();
    fill(outlook, planned && foreseen(planned, again.checked));
  }

  return {
    ...draft,
    title: `Overrule move ${n}`,
    about: () => [
      h("p", prose(`${text}. It is judged again with its dice, and your verdict on one roll.`)),
      consequences(source, to),
    ],
    fields: [draft.fields, later, outlook],
    buttons: button("", preview, "Preview"),
    choices: () => ({ playAgain: again.checked }),
    request: (number, sent) => source.overrule({ n: number, play_again: again.checked }, sent),
    outdated() {
      later.hidden = n === story.last;
      fill(outlook);
    },
    aftermath({ later }) {
      const lost = later.filter((each) => each.status !== "legal");
      const heading = `Overruled. ${counted(lost.length, "later move")} could not be played again`;
      return again.checked && moveList(heading, lost, whyLost);
    },
  };
}

const whyLost = ({ message }) => message && [": ", h("i", prose(message))];

function foreseen({ ruling, later }, playAgain) {
  const kept = playAgain ? later.filter((each) => each.status === "legal") : [];
  const lost = playAgain ? later.filter((each) => each.status !== "legal") : [];
  const changed = kept.filter((each) => !each.same_outcome);
  const fate = playAgain ? `${kept.length.toLocaleString("en")} of them` : "none of them";
  if (!ruling) {
    return h("p", "It needs new fair dice, so nobody can see beforehand what would follow.");
  }
  return [
    h("h4", "It would read"),
    rulingSteps(ruling),
    later.length > 0 &&
      h("p", `It strikes ${counted(later.length, "later move")}, and plays ${fate} again.`),
    moveList(`${counted(changed.length, "move")} would come out differently`, changed),
    moveList(`${counted(lost.length, "move")} would be lost`, lost, whyLost),
  ];
}
