// The moves that are not possible now, with the reason why not.

import { button, folded, h } from "../lib/dom.js";
import { prose, ruleTag } from "../lib/widgets.js";
import { titled } from "../lib/words.js";

/** Each of a table's own moves is known by its name. */
const kindOf = (move) => (move.do === "custom" && move.name) || move.do;

/** Each reason once, with the moves that it rules out. */
export function whyNot(refused, open) {
  const row = (alike) => {
    const { message, rule } = alike[0];
    const oneOfEach = (moves) =>
      [...Map.groupBy(moves, (each) => kindOf(each.move)).values()].map(([first]) => first);
    const [kinds, waivable] = [alike, alike.filter((each) => each.waivable)].map(oneOfEach);
    const name = ({ move }) => titled(kindOf(move));
    const waive = (each) => [
      " ",
      button(
        ".link",
        () => open(each.move, { also: "allow" }),
        `Allow ${name(each).toLowerCase()}`,
      ),
    ];
    return h(
      "li",
      h("b", kinds.map(name).join(", ")),
      h("p", prose(message), " ", ruleTag(rule)),
      open && h("p.waivers", waivable.map(waive)),
    );
  };
  const reasons = [...Map.groupBy(refused, (each) => each.message).values()];
  return (
    reasons.length > 0 && folded("Not possible now", () => h("ul.plain.refused", reasons.map(row)))
  );
}
