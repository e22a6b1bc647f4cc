// What the game master can do about a ruling. Each button opens a form in the play panel.

import { button, fill, h } from "../lib/dom.js";
import { GM, counted, spaced } from "../lib/words.js";
import { isJudged } from "../review/judgement.js";
import { rulingSteps } from "../review/ruling.js";
import { moveDraft } from "./drafts.js";

export function correctionsFor(source, composer) {
  const { story } = source;
  const offer = (label, draft) =>
    button(
      ".small",
      ({ target }) => (target.closest("dialog")?.close(), composer.open(draft())),
      label,
    );
  const correction = (label, move) => offer(label, () => moveDraft(source, { by: GM, ...move }));
  return {
    of(n) {
      if (story.log.closed || !isJudged(story.scenes[n].frame)) return null;
      if (story.isStruck(n)) return correction("Play again", { do: "play_again", move: n });
      return [
        offer("Overrule", () => overruling(source, composer, n)),
        correction("Take back", { do: "rewind", to: n - 1 }),
      ];
    },
    adopt({ house_rule, value }) {
      const move = { do: "house_rule", set: { [house_rule]: value } };
      return !story.log.closed && correction("Use this reading from now on", move);
    },
  };
}

function overruling(source, composer, n) {
  const draft = moveDraft(source, { by: GM, do: "overrule", move: n });
  const again = h("input", { type: "checkbox", checked: true });
  const later =
    n < source.story.last &&
    h("label.field.tick", h("span", "Play the later moves again, with their dice"), again);
  const plan = h(".plan", { "aria-live": "polite" });

  function preview({ target }) {
    if (!target.form.reportValidity()) return;
    source.overrule({ dry_run: true }, draft.read()).then(
      (planned) => fill(plan, outlook(planned)),
      (error) => (fill(plan), composer.fail(error)),
    );
  }

  return {
    ...draft,
    fields: [draft.fields, later, plan],
    buttons: button("", preview, "Preview"),
    request: (number, move) => source.overrule({ n: number, play_again: again.checked }, move),
  };
}

function outlook({ ruling, later }) {
  const fate = (each) => {
    if (each.status !== "legal") return each.message ?? spaced(each.status);
    return each.same_outcome ? "the same outcome" : "another outcome";
  };
  const row = (each) => h("li", h("b", `#${each.n} `), `${each.text}: `, h("i", fate(each)));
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
