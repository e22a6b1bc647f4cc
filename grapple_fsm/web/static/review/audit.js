// The audit's three verdicts, always in view. Each opens the detail.

import { button, fill, folded, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced, pause } from "../lib/pacing.js";
import { dialog } from "../lib/widgets.js";
import { capital, counted } from "../lib/words.js";

const QUESTIONS = {
  chain: "Is the chain whole?",
  dice: "Are the dice honest?",
  rules: "Do today’s rules judge each move the same?",
};
const STATUS = {
  pass: ["good", "pass"],
  fail: ["bad", "fail"],
  unverifiable: ["warn", "unverifiable"],
  waiting: ["plain", null],
};
// An audit reads the whole log, so the longer that is, the less often it is asked for.
const REST_MS_PER_MOVE = 10;

export function auditView(source, go) {
  let audit = null;
  const verdicts = h("span.verdicts");
  const open = () => audit && openDetail(source, audit, go);

  function draw() {
    const behind = audit?.n != null && audit.ok && audit.n < source.story.last;
    const verdict = (key) => chip(audit?.[key].status ?? "waiting", `${capital(key)} `);
    fill(
      verdicts,
      h("span.label", "Audit", behind && ` to #${audit.n}`),
      Object.keys(QUESTIONS).map(verdict),
    );
  }

  const check = coalesced(async () => {
    if (audit?.n === source.story.last) return;
    // The verdicts in view say how far they reach, and a lost connection is said elsewhere.
    audit = await source.audit().catch(() => audit);
    draw();
    await pause(REST_MS_PER_MOVE * source.story.last);
  });

  return {
    node: button(".audit.quiet", open, verdicts),
    refresh() {
      draw();
      check();
    },
  };
}

function chip(status, name) {
  const [tone, word] = STATUS[status];
  return h(
    `span.chip.${tone}`,
    icon(status),
    h("span", name && h("b", name), word ?? h("span.unseen", "checking")),
  );
}

function openDetail(source, audit, go) {
  const finding = ({ n, message }) => {
    const visit = () => {
      node.close();
      go(n);
    };
    return h("li", button(".link", visit, `Move ${n}`), `: ${message}`);
  };
  const verdict = ([key, question]) =>
    h(
      ".verdict",
      h("h3", question, " ", chip(audit[key].status)),
      h("p", audit[key].summary),
      h("ul.plain", [...audit[key].findings, ...(key === "rules" ? audit.drift : [])].map(finding)),
    );
  const struck = audit.struck_dice.map(({ n, name, result }) => ({
    n,
    message: `${name} rolled ${result}`,
  }));
  const node = dialog(
    "narrow",
    "Audit",
    h("p.muted", source.auditNote),
    Object.entries(QUESTIONS).map(verdict),
    struck.length > 0 &&
      folded(`${counted(struck.length, "roll")} struck by corrections`, () =>
        h("ul.plain", struck.map(finding)),
      ),
    h("p.muted", `Head of the log at move ${audit.n}: `, h("code.hash", audit.head)),
  );
}
