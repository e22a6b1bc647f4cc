// The form that overrules a move, with what that does to the moves after it.

import { button, fill, h } from "../lib/dom.js";
import { prose } from "../lib/widgets.js";
import { counted, GM } from "../lib/words.js";
import { rulingSteps } from "../review/ruling.js";
import { moveDraft } from "./drafts.js";

export function overruling(source, composer, n) {
  const { text, deciding } = source.story.scenes[n].frame;
  const roll = { enum: deciding, "x-names": "roll", description: "The verdict is from its side." };
  const move = { by: GM, do: "overrule", move: n, roll: deciding[0] };
  const draft = moveDraft(source, move, { also: "roll", fixed: ["move"], narrowed: { roll } });
  const again = h("input", { type: "checkbox", checked: true });
  const later =
    n < source.story.last &&
    h("label.field.tick", h("span", "Play the later moves again, with their dice"), again);
  const plan = h(".plan", { "aria-live": "polite" });

  async function preview({ target }) {
    if (!target.form.reportValidity()) return;
    const planned = await source
      .overrule({ dry_run: true }, composer.move())
      .catch(composer.refused);
    if (planned) composer.clear();
    fill(plan, planned && outlook(planned, again.checked));
  }

  return {
    ...draft,
    title: `Overrule move ${n}`,
    about: `${text}. It is judged again with its dice, and your verdict on one roll.`,
    fields: [draft.fields, later, plan],
    buttons: button("", preview, "Preview"),
    request: (number, sent) => source.overrule({ n: number, play_again: again.checked }, sent),
    outdated: () => fill(plan),
    aftermath({ later }) {
      const lost = later.filter((each) => each.status !== "legal");
      if (!again.checked || !lost.length) return null;
      return [
        h("p", `Overruled. ${counted(lost.length, "later move")} could not be played again:`),
        h("ul.plain", lost.map(laterMove)),
      ];
    },
  };
}

function laterMove({ n, text, status, same_outcome, message }) {
  const fate = same_outcome ? "the same outcome" : "another outcome";
  const said = status === "legal" ? fate : prose(message ?? "not played again");
  return h("li", h("b", `#${n} `), `${text}: `, h("i", said));
}

function outlook({ ruling, later }, playAgain) {
  const row = (each) => laterMove(playAgain ? each : { n: each.n, text: each.text });
  return [
    h("h4", "It would read"),
    ruling
      ? rulingSteps(ruling)
      : h("p", "It needs new fair dice, which nobody can see beforehand."),
    later.length > 0 && [
      h("h4", `It strikes ${counted(later.length, "later move")}`),
      h("ul.plain", later.map(row)),
    ],
  ];
}
