// A move on its way: its form, its dice, and sending it until the server has answered.
//
// Nothing here is redrawn by another's move or by a refusal, so what was entered stays.

import { Unreachable, untilAnswered } from "../api/http.js";
import { diceForm } from "../forms/dice.js";
import { refreshChoices } from "../forms/inputs.js";
import { same } from "../forms/values.js";
import { button, fill, h } from "../lib/dom.js";
import { slot } from "../lib/storage.js";
import { confirmed, notice, prose } from "../lib/widgets.js";
import { draftOf, whyOver } from "./drafts.js";
import { neededRolls } from "./needs.js";

const CONFLICT =
  "Another move came first, so this one was not made. Look at the table, then send it again.";
const STOPPED = "It is no longer being sent. If it did arrive, it shows once the table is live.";

/**
 * It opens and sends plans, which `draftOf` describes. `changed(sent)` is called when it opens,
 * closes, or starts or stops sending.
 */
export function newComposer(source, { changed, signal }) {
  const { story } = source;
  const saved = slot(sessionStorage, `move.${source.id}.${source.seat}`);
  const [holder, said] = [h("fieldset"), notice()];
  const stop = button(".small", () => sending?.abort(), { hidden: true }, "Stop trying");
  // The open form: its plan, draft, dice and nodes, and the last move that it has taken in.
  let open = null;
  let sending = null;

  function show(plan, { typed = [], edited = false, seen = story.last } = {}) {
    const [draft, dice] = [draftOf(source, plan, composer), diceForm(typed)];
    const [heading, about] = [h("h3", { tabindex: -1 }, draft.title), h(".about", draft.about?.())];
    const needs = neededRolls(source, draft, dice);
    open = { plan, draft, dice, needs, heading, about, edited, seen };
    const onsubmit = (event) => {
      event.preventDefault();
      send(plan, story.last + 1);
    };
    const oninput = ({ target }) => {
      open.edited = true;
      if (!dice.node.contains(target)) outdated();
      save();
    };
    const cancel = button(".quiet", () => close(), "Cancel");
    const actions = h(".actions", h("button.primary", "Send"), draft.buttons, cancel);
    const parts = [heading, about, draft.fields, dice.node, said.node, actions];
    fill(holder, h("form.composer", { onsubmit, oninput }, parts));
    said.clear();
    changed();
    heading.focus({ preventScroll: true });
    dice.ask(plan.needs ?? []);
    save();
    holder.firstChild.scrollIntoView({ block: "nearest" });
  }

  /** For a reload. `sentAs` is the number under which the move may already be stored. */
  function save(sentAs = null) {
    if (!open) return saved.set(null);
    const { plan, draft, dice, edited, seen } = open;
    const now = { ...plan, ...draft.choices?.(), move: draft.read(), needs: dice.asked() };
    saved.set({ plan: now, typed: dice.typed(), edited, seen, sentAs });
  }

  /** The form or the fight has changed, so what was worked out from them may be wrong. */
  function outdated() {
    refreshChoices(holder);
    fill(open.about, open.draft.about?.());
    open.draft.outdated?.();
    open.needs.recheck();
  }

  function close(sent = false) {
    open = null;
    save();
    fill(holder);
    node.prepend(said.node);
    said.clear();
    changed(sent);
  }

  function lock(controller) {
    sending = controller;
    holder.disabled = controller !== null;
    stop.hidden = true;
  }

  // The form is locked meanwhile, so that it shows what is sent. The move's number makes it safe to
  // send again: the server stores it at most once.
  async function send(plan, n) {
    if (sending) return;
    const focused = /** @type {HTMLElement} */ (document.activeElement);
    lock(new AbortController());
    changed();
    await open?.needs.settled();
    const [draft, move] = open ? [open.draft, composer.move()] : [null, plan.move];
    const request = () => (draft?.request ?? source.move)(n, move);
    const waiting = (error) => {
      said.say("warn", `${error.message} Your move is kept, and is sent as soon as it can be.`);
      stop.hidden = false;
    };
    save(n);
    const wanted = AbortSignal.any([signal, sending.signal]);
    const reply = await untilAnswered(request, waiting, wanted).catch((error) => error);
    if (signal.aborted) return;
    // Should this fail, the feed catches up when it is back.
    await source.catchUp().catch(() => {});
    lock(null);
    if (!(reply instanceof Error)) {
      close(!plan.unasked);
      return said.say("warn", draft?.aftermath?.(reply));
    }
    const wasOpen = open !== null;
    changed();
    focused.focus({ preventScroll: true });
    // The form may have ended just now, which says more than the refusal does.
    if (open || !wasOpen) refused(reply, plan);
    save(reply instanceof Unreachable ? n : null);
  }

  function refused(error, plan = null) {
    if (error.needs && !open) return show({ ...plan, needs: error.needs, unasked: false });
    if (error.needs) said.say("info", prose(error.message));
    else if (error.status === 409) said.say("warn", CONFLICT);
    else if (error instanceof Unreachable && plan) said.say("warn", STOPPED);
    else said.fail(error);
    if (error.needs) open.needs.add(error.needs);
    (holder.querySelector("form > .actions") ?? said.node).scrollIntoView({ block: "nearest" });
  }

  /** Takes in the moves that were made since the form was opened. */
  function catchUp() {
    if (sending || !open || open.seen === story.last) return;
    const why = whyOver(story, open.plan.move, open.seen);
    if (why) {
      const { title } = open.draft;
      close();
      return said.say("warn", prose(`“${title}” was not sent. ${why}`));
    }
    open.seen = story.last;
    said.say("info", prose(`Meanwhile: ${story.now.frame.text}. What you entered is kept.`));
    outdated();
  }

  const node = h(".composing", said.node, holder, stop);
  const composer = {
    node,
    send,
    refused,
    catchUp,
    move: () => open.dice.addedTo(open.draft.read()),
    clear: said.clear,
    isOpen: () => open !== null,
    isSending: () => sending !== null,
    async open(plan) {
      if (sending) return;
      const cost = `What you entered for “${open?.draft.title}” will be lost.`;
      if (!open?.edited || (await confirmed("Open another form?", cost, "Open it"))) show(plan);
    },
    /** Opens the form that this tab had before a reload, unless its move was stored. */
    restore() {
      const { plan, sentAs, ...state } = saved.get() ?? {};
      const frame = story.scenes[sentAs]?.frame;
      const stored = frame && frame.by === plan.move.by && frame.do === plan.move.do;
      if (!plan || stored || state.seen > story.last) return saved.set(null);
      show(plan, state);
      catchUp();
    },
    /** The same move can come to mean something else, which the legal moves then say. */
    retitle(legal) {
      const now = open?.plan.text && legal.find((each) => same(each.move, open.plan.move));
      if (now) fill(open.heading, prose(now.text));
    },
  };
  return composer;
}
