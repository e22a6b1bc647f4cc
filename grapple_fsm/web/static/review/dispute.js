// One move as it was ruled, beside each other reading of the rules that would change it.

import { fill, folded, h } from "../lib/dom.js";
import { pathText, plain, valueText } from "../lib/identifiers.js";
import { bullets, dialog, notice, prose, ruleTag } from "../lib/widgets.js";
import { counted, titled } from "../lib/words.js";
import { rulingSteps } from "./ruling.js";

// Gravest first.
const EFFECTS = {
  flips: ["bad", "Flips the result"],
  allows: ["bad", "Allows the move"],
  refuses: ["bad", "Refuses the move"],
  needs_die: ["warn", "Needs another die"],
  numbers: ["plain", "Changes only the numbers"],
};

/** `corrections` is the game master's: `{of(n), adopt(reading)}` give buttons. */
export async function openDispute(source, n, corrections) {
  const body = h(".dispute-body", h("p.muted", "Judging it under every reading…"));
  const said = notice();
  const title = `Dispute move ${n}`;
  dialog("dispute", title, h("p.claim", plain(source.story.scenes[n].frame.text)), said.node, body);
  try {
    const inForce = source.story.scenes[n].houseRules;
    fill(body, findings(await source.dispute(n), inForce, corrections));
  } catch (error) {
    fill(body);
    said.fail(error);
  }
}

function findings(dispute, inForce, corrections) {
  const having = (effect) => dispute.readings.filter((each) => each.effect === effect);
  const unchanged = having("unchanged");
  const other = (reading) => otherReading(reading, inForce, corrections);
  const row = (each) => h("li", h("b", readingName(each)), " ", plain(each.question));
  return [
    h("p.notice.answer", { "data-tone": dispute.stands ? "good" : "warn" }, prose(dispute.answer)),
    h(".readings", asRuled(dispute, corrections), Object.keys(EFFECTS).flatMap(having).map(other)),
    dispute.numbers.length > 0 && [
      h("h3", "With other numbers"),
      h(
        "ul.numbers",
        dispute.numbers.map((each) => otherNumber(each, corrections)),
      ),
    ],
    unchanged.length > 0 &&
      folded(`No change under ${counted(unchanged.length, "reading")}`, () =>
        h("ul.plain", unchanged.map(row)),
      ),
  ];
}

const readingName = (reading) => `${titled(reading.house_rule)}: ${valueText(reading.value)}`;

function otherNumber({ id, value, flips_at, meaning, text }, corrections) {
  const use =
    flips_at !== null &&
    corrections?.adopt(
      { house_rule: id, value: flips_at },
      `Use ${valueText(flips_at)} from now on`,
    );
  const name = h("b", `${pathText(id)}: ${valueText(value)}`);
  return h("li", name, h("p.muted", prose(meaning)), h("p", prose(text)), use);
}

function asRuled(dispute, corrections) {
  const head = [h("span.chip.accent", "On the record"), h("h3", "As it was ruled")];
  return column(head, "Under the house rules in force.", dispute, [], corrections?.of(dispute.n));
}

function otherReading(reading, inForce, corrections) {
  const [tone, effect] = EFFECTS[reading.effect];
  const head = [h(`span.chip.${tone}`, effect), h("h3", readingName(reading))];
  const question = `${plain(reading.question)} In force: ${valueText(inForce[reading.house_rule])}.`;
  const contrast = ({ path, was, now }) =>
    `${pathText(path)}: ${valueText(now)} instead of ${valueText(was)}`;
  const notes = [...reading.contrasts.map(contrast), ...reading.dice];
  return column(head, question, reading, notes, corrections?.adopt(reading));
}

function column(head, question, { ruling, refusal, closeness }, notes, actions) {
  const list = (title, items) => items.length > 0 && [h("h4", title), bullets(items)];
  return h(
    "article.reading",
    h(".reading-head", head, h("p.muted", question)),
    h(
      ".reading-body",
      refusal &&
        h("p.notice", { "data-tone": "bad" }, prose(refusal.message), " ", ruleTag(refusal.rule)),
      ruling && rulingSteps(ruling),
      list("What would differ", notes),
      list(
        "How close it was",
        closeness.map((each) => each.text),
      ),
      actions && h(".actions", actions),
    ),
  );
}
