// The audit's three verdicts, always in view. Each opens the detail.

import { button, fill, folded, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced, pause } from "../lib/pacing.js";
import { dialog, prose } from "../lib/widgets.js";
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
  // Why the last audit did not come, if it did not.
  let failure = null;
  const verdicts = h("span.verdicts");
  const open = () => (audit && !failure ? openDetail(source, audit, go) : retry());

  function draw() {
    const behind = audit?.n != null && audit.ok && audit.n < source.story.last;
    const verdict = (key) => chip(audit?.[key].status ?? "waiting", `${capital(key)} `);
    if (failure) {
      const reach = audit ? `Not audited after #${audit.n}` : "The audit did not arrive";
      return fill(
        verdicts,
        h("span.chip.warn", { title: failure.message }, reach),
        h("u", "Try again"),
      );
    }
    const label = behind ? h("span", `Audit to #${audit.n}`) : h("span.label", "Audit");
    fill(verdicts, label, Object.keys(QUESTIONS).map(verdict));
  }

  async function fetchAudit() {
    try {
      audit = await source.audit();
      failure = null;
    } catch (error) {
      failure = error;
    }
    draw();
  }

  const check = coalesced(async () => {
    if (audit?.n === source.story.last) return;
    await fetchAudit();
    await pause(REST_MS_PER_MOVE * source.story.last);
  });

  function retry() {
    if (!failure) return;
    failure = null;
    draw();
    fetchAudit();
  }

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
    return h("li", button(".link", visit, `Move ${n}`), ": ", prose(message));
  };
  const verdict = ([key, question]) =>
    h(
      ".verdict",
      h("h3", question, " ", chip(audit[key].status)),
      h("p", prose(audit[key].summary)),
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
    audit.n < source.story.last &&
      audit.ok &&
      h(
        "p.notice",
        `This reaches move ${audit.n} of ${source.story.last}. A long fight is audited less often.`,
      ),
    Object.entries(QUESTIONS).map(verdict),
    struck.length > 0 &&
      folded(`${counted(struck.length, "roll")} struck by corrections`, () =>
        h("ul.plain", struck.map(finding)),
      ),
    h("p.muted", `Head of the log at move ${audit.n}: `, h("code.hash", audit.head)),
  );
}
