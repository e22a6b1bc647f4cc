// Why a move came out as it did: each roll with its itemised score, then what followed.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { prose, ruleTag } from "../lib/widgets.js";
import { isPool, number, seatName, signed } from "../lib/words.js";

const MOST_FACES = 40;
const SOURCES = { given: "table dice", inherited: "as first rolled" };

export function rulingSteps(ruling) {
  const step = (line) =>
    line.roll == null
      ? h("li.step", { "data-event": line.event }, prose(line.text))
      : roll(ruling.rolls[line.roll]);
  return [
    ruling.lines.length > 0 && h("ul.steps", ruling.lines.map(step)),
    ruling.reason &&
      h("p.reason", `${ruling.who ?? seatName(ruling.seat)}: `, h("q", ruling.reason)),
    ruling.warnings?.map((warning) => h("p.notice", { "data-tone": "warn" }, prose(warning))),
  ];
}

function roll(shown) {
  const { name, dice, terms, target, faces, result, external } = shown;
  const pool = isPool(shown);
  const added = (each) => termRow(signed(each.value), each);
  const term = (each, i) => (i ? added(each) : termRow(number(each.value), each));
  return h(
    "li.roll",
    h(".roll-head", h("b", name), h("span", `${dice}, ${SOURCES[shown.source] ?? shown.source}`)),
    terms.length > 0 && h("ul.terms", terms.map(term)),
    h(
      ".roll-foot",
      target !== null && h("span.target", h("b", `= ${number(target)}`), pool && " dice"),
      h(
        "span.rolled",
        "rolled ",
        h("b", result),
        pool && (result === 1 ? " success" : " successes"),
      ),
      faces &&
        h(
          "span.faces",
          faces.slice(0, MOST_FACES).map((face) => h("span.die", face)),
          faces.length > MOST_FACES && "…",
        ),
      reading(shown),
    ),
    external.length > 0 && h("ul.terms", external.map(added)),
  );
}

function termRow(value, { label, rule, changed }) {
  const mark = changed && [" ", h("span.chip.accent", "house rule")];
  return h("li", h("b", value), h("span", prose(label), mark), ruleTag(rule));
}

function reading({ success, margin, remark }) {
  const tied = success === false && margin === 0;
  const by = tied ? " on a tie" : margin === null ? "" : ` by ${Math.abs(margin)}`;
  const verdict = success !== null && `${success ? "made" : "missed"}${by}`;
  const text = [verdict, remark].filter(Boolean).join(", ");
  if (success === null) return text && h("span.chip", text);
  return h(`span.chip.${success ? "good" : "bad"}`, icon(success ? "pass" : "fail"), text);
}
