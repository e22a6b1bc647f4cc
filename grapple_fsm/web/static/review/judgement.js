// The panel with the chosen move's ruling, and what can be done about it.

import { linkTo } from "../lib/address.js";
import { button, download, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { pathText, plain, valueText } from "../lib/identifiers.js";
import { coalesced } from "../lib/pacing.js";
import { copyButton, notice, ruleTag } from "../lib/widgets.js";
import { GM, titled, when } from "../lib/words.js";
import { openDispute } from "./dispute.js";
import { rulingSteps } from "./ruling.js";

const UNJUDGED = ["open", "rewind", "salt", "close"];

export const isJudged = (frame) => !UNJUDGED.includes(frame.do);

const CORRECTED = { overrule: "overruled", play_again: "played again" };

/** These frames have the text of the move that they judge again, so they need a mark. */
export const correctionChip = (frame) =>
  CORRECTED[frame.do] && h("span.chip.accent", CORRECTED[frame.do]);

export function struckChip(story, n) {
  const standIn = story.standInFor(n);
  return [h("span.chip.warn", "struck"), standIn && h("span.chip.accent", `now #${standIn}`)];
}

export function judgementView(source, corrections) {
  const { story } = source;
  const [head, body, actions] = [h(".ruling-head"), h(".ruling-body"), h(".actions")];
  const said = notice();
  let at = null;
  let shown = null;
  let drawnFor = null;

  const load = coalesced(async () => {
    const n = at;
    if (n === shown) return;
    try {
      const ruling = await source.ruling(n);
      if (n !== at) return;
      fill(body, rulingSteps(ruling), n === 0 && opening(source), origin(ruling));
      shown = n;
      body.ariaBusy = null;
      said.clear();
    } catch (error) {
      fill(body);
      said.fail(error);
    }
  });

  function choose(n) {
    [at, shown] = [n, null];
    const struck = story.isStruck(n);
    const { frame } = story.scenes[n];
    const dispute = () => openDispute(source, n, corrections);
    const report = async ({ currentTarget: pressed }) => {
      pressed.disabled = true;
      await source.report(n).then((page) => download(`${source.id}.html`, page), said.fail);
      pressed.disabled = false;
    };
    body.ariaBusy = "true";
    fill(
      head,
      h("span.n", `#${n}`),
      h("h3", plain(frame.text)),
      h("span.marks", correctionChip(frame), struck && struckChip(story, n)),
    );
    fill(
      actions,
      isJudged(frame) && button(".small", dispute, icon("scales"), "Dispute"),
      copyButton("Link", () => linkTo(source.addressOf(n)), `Link to move ${n}`),
      source.report &&
        button(
          ".small",
          report,
          { "aria-label": `Report that opens on move ${n}` },
          icon("download"),
          "Report",
        ),
      corrections?.of(n),
    );
  }

  return {
    node: panel("ruling", "Ruling", head, actions, said.node, body),
    show(n) {
      const standing = `${n} ${story.isStruck(n)} ${story.standInFor(n)} ${story.log.closed}`;
      if (standing !== drawnFor) choose(n);
      drawnFor = standing;
      load();
    },
  };
}

function origin({ rule, clock, time, seat, recorded, ref }) {
  const facts = [
    `${titled(clock)} ${time}`,
    `sent by ${seat === GM ? "the game master" : seat}`,
    ref,
    when(recorded),
  ];
  return h("p.origin", facts.filter(Boolean).join(" · "), " · ", ruleTag(rule));
}

const DICE = { fair: "Fair dice", given: "Table dice", seeded: "Seeded dice" };

function opening({ rules, story }) {
  const { houseRules } = story.scenes[0];
  const usual = new Map(rules.house_rules.map((rule) => [rule.key, rule.default]));
  const changed = Object.keys(houseRules).filter((key) => houseRules[key] !== usual.get(key));
  const row = (key) => h("li", `${pathText(key)}: `, h("b", valueText(houseRules[key])));
  const which = changed.length ? "these house rules changed:" : "every house rule at its default.";
  return [
    h("p", `${rules.title}. ${DICE[story.log.dice]}, with ${which}`),
    h("ul.plain", changed.map(row)),
  ];
}
