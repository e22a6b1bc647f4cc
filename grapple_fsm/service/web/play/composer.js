// A move on its way: its form, its dice, and sending it until the server has answered.
//
// Nothing here is redrawn by another's move or by a refusal, so what was entered stays.

import { Unreachable } from "../api/http.js";
import { diceForm } from "../forms/dice.js";
import { button, fill, h } from "../lib/dom.js";
import { backoff, pause } from "../lib/pacing.js";
import { notice } from "../lib/widgets.js";

const CONFLICT =
  "Another move came first, so this one was not made. Look at the table, then send it again.";

/** `changed(sent)` is called when it opens, closes, or starts or stops sending. */
export function composer(source, { changed, signal }) {
  const [holder, said] = [h(""), notice()];
  let draft = null;
  let sending = false;

  /** A draft is `{title, read}`, and may have `about`, `fields`, `buttons`, `needs`, `request`. */
  function open(opened) {
    draft = { dice: diceForm(), ...opened };
    const onsubmit = (event) => {
      event.preventDefault();
      send(draft, source.story.last + 1);
    };
    const heading = h("h3", { tabindex: -1 }, draft.title);
    const cancel = button(".quiet", () => sending || close(), "Cancel");
    const actions = h(".actions", h("button.primary", "Send"), draft.buttons, cancel);
    const about = draft.about && h("p.muted", draft.about);
    fill(
      holder,
      h("form.composer", { onsubmit }, heading, about, draft.fields, draft.dice.node, actions),
    );
    actions.before(said.node);
    said.clear();
    changed();
    heading.focus({ preventScroll: true });
    holder.scrollIntoView({ block: "nearest" });
    draft.dice.ask(draft.needs ?? []);
  }

  function close(sent = false) {
    draft = null;
    fill(holder);
    node.prepend(said.node);
    said.clear();
    changed(sent);
  }

  async function send(sent, n) {
    if (sending) return;
    const move = sent.dice?.addedTo(sent.read()) ?? sent.read();
    const request = sent.request ?? source.move;
    sending = true;
    changed();
    const error = await untilAnswered(() => request(n, move)).then(
      () => null,
      (refusal) => refusal,
    );
    // Should this fail, the feed catches up when it is back.
    await source.catchUp().catch(() => {});
    sending = false;
    if (!error) return close(true);
    changed();
    refused(sent, error);
  }

  function refused(sent, error) {
    if (!error.needs) return error.status === 409 ? said.say("warn", CONFLICT) : said.fail(error);
    if (!draft) return open({ ...sent, needs: error.needs });
    said.say("info", error.message);
    draft.dice.ask(error.needs);
  }

  // The move's number makes it safe to send again: the server stores it at most once.
  async function untilAnswered(request) {
    for (let failures = 0; ; failures++) {
      try {
        return await request();
      } catch (error) {
        if (!(error instanceof Unreachable) || signal.aborted) throw error;
        if (!failures)
          said.say("warn", `${error.message} Your move is kept, and is sent as soon as it can be.`);
        await pause(backoff(failures));
      }
    }
  }

  const node = h(".composing", said.node, holder);
  return {
    node,
    send,
    open: (opened) => sending || open(opened),
    fail: said.fail,
    isOpen: () => draft !== null,
    isSending: () => sending,
    overtaken(frame) {
      if (draft && !sending)
        said.say("info", `Meanwhile: ${frame.text}. What you entered is kept.`);
    },
  };
}
