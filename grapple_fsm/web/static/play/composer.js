// A move on its way: its form, its dice, and sending it until the server has answered.
//
// Nothing here is redrawn by another's move or by a refusal, so what was entered stays.

import { Unreachable } from "../api/http.js";
import { diceForm } from "../forms/dice.js";
import { button, fill, h } from "../lib/dom.js";
import { backoff, coalesced, pause } from "../lib/pacing.js";
import { notice, prose } from "../lib/widgets.js";

const CONFLICT =
  "Another move came first, so this one was not made. Look at the table, then send it again.";

/** `changed(sent)` is called when it opens, closes, or starts or stops sending. */
export function newComposer(source, { changed, signal }) {
  const [holder, said] = [h(""), notice()];
  let draft = null;
  let sending = false;

  const moveOf = ({ dice, read }) => dice?.addedTo(read()) ?? read();

  /**
   * A draft is `{title, read}`, and may have `about`, `fields`, `buttons` and `needs`. One that is
   * no plain move has its own `request`, `outdated()`, and `aftermath(reply)` to say what it did.
   */
  function open(opened) {
    draft = { dice: diceForm(), ...opened };
    const onsubmit = (event) => {
      event.preventDefault();
      send(draft, source.story.last + 1);
    };
    const oninput = ({ target }) => draft.dice.node.contains(target) || outdated();
    const heading = h("h3", { tabindex: -1 }, draft.title);
    const cancel = button(".quiet", () => sending || close(), "Cancel");
    const actions = h(".actions", h("button.primary", "Send"), draft.buttons, cancel);
    const about = draft.about && h("p.muted", draft.about);
    fill(
      holder,
      h(
        "form.composer",
        { onsubmit, oninput },
        heading,
        about,
        draft.fields,
        draft.dice.node,
        actions,
      ),
    );
    actions.before(said.node);
    said.clear();
    changed();
    heading.focus({ preventScroll: true });
    draft.dice.ask(draft.needs ?? []);
    holder.firstChild.scrollIntoView({ block: "nearest" });
  }

  /** The form or the fight has changed, so what was worked out from them may be wrong. */
  function outdated() {
    if (draft.outdated) draft.outdated();
    else if (draft.dice.isAsking()) retarget();
  }

  const retarget = coalesced(async () => {
    const asking = draft;
    // A move that is now refused says why when it is sent.
    asking?.dice.update(await source.needs(asking.read()).catch(() => []));
  });

  function close(sent = false) {
    draft = null;
    fill(holder);
    node.prepend(said.node);
    said.clear();
    changed(sent);
  }

  async function send(sent, n) {
    if (sending) return;
    const move = moveOf(sent);
    const request = sent.request ?? source.move;
    sending = true;
    node.classList.add("sending");
    changed();
    const reply = await untilAnswered(() => request(n, move)).catch((error) => error);
    // Should this fail, the feed catches up when it is back.
    await source.catchUp().catch(() => {});
    sending = false;
    node.classList.remove("sending");
    if (reply instanceof Error) {
      changed();
      return refused(reply, sent);
    }
    close(true);
    said.say("warn", sent.aftermath?.(reply));
  }

  function refused(error, sent) {
    if (error.needs && !draft) return open({ ...sent, needs: error.needs });
    if (error.needs) said.say("info", prose(error.message));
    else if (error.status === 409) said.say("warn", CONFLICT);
    else said.fail(error);
    if (error.needs) draft.dice.ask(error.needs);
    (holder.querySelector("form > .actions") ?? said.node).scrollIntoView({ block: "nearest" });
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
    move: () => moveOf(draft),
    refused,
    clear: said.clear,
    isOpen: () => draft !== null,
    isSending: () => sending,
    overtaken(frame) {
      if (sending) return;
      if (!draft) return said.clear();
      said.say("info", `Meanwhile: ${frame.text}. What you entered is kept.`);
      outdated();
    },
  };
}
