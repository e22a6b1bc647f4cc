// What the game master can do about a ruling. Each button opens a form in the play panel.

import { button } from "../lib/dom.js";
import { GM, titled, valueText } from "../lib/words.js";
import { isJudged } from "../review/judgement.js";
import { moveDraft } from "./drafts.js";
import { overruling } from "./overruling.js";

export function correctionsFor(source, composer) {
  const { story } = source;
  const offer = (label, draft) =>
    button(
      ".small",
      ({ target }) => {
        target.closest("dialog")?.close();
        composer.open(draft());
      },
      label,
    );
  // The button has settled what is corrected, so the form says that in words and asks only why.
  const correction = (label, title, about, move) =>
    offer(label, () => {
      const draft = moveDraft(source, { by: GM, ...move }, { fixed: Object.keys(move) });
      return { ...draft, title, about };
    });
  return {
    of(n) {
      const { frame } = story.scenes[n];
      if (story.log.closed || !isJudged(frame)) return null;
      if (story.isStruck(n)) {
        const about = `${frame.text}. It is played now, with the dice that it had.`;
        return correction("Play again", `Play move ${n} again`, about, {
          do: "play_again",
          move: n,
        });
      }
      const about = `${frame.text}. It is struck, and so is every move after it.`;
      return [
        frame.deciding && offer("Overrule", () => overruling(source, composer, n)),
        correction("Take back", `Take back move ${n}`, about, { do: "rewind", to: n - 1 }),
      ];
    },
    adopt({ house_rule, value }) {
      const title = `${titled(house_rule)}: ${valueText(value)}`;
      const about = "This reading holds from now on. Earlier moves stand as they were ruled.";
      const move = { do: "house_rule", set: { [house_rule]: value } };
      return !story.log.closed && correction("Use this reading from now on", title, about, move);
    },
  };
}
