// The play panel: what this seat may do after the latest move.

import { randomText } from "../api/creating.js";
import { Unreachable } from "../api/http.js";
import { moveSchema } from "../forms/schema.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced } from "../lib/pacing.js";
import { GM, titled } from "../lib/words.js";
import { turnText } from "../review/scene.js";
import { choices } from "./choices.js";
import { newComposer } from "./composer.js";
import { correctionsFor } from "./corrections.js";
import { isSample } from "./move-form.js";

// These have buttons of their own.
const OFFERED_ELSEWHERE = ["salt", "overrule", "play_again"];
const RETRY_MS = 2000;

/** `moved(sent)` is called when the story may have grown, or a move of this seat's has landed. */
export function playPanel(source, { moved, signal }) {
  const { story, seat, rules } = source;
  const status = h(".status", { tabindex: -1 });
  const [salt, offered, anyMove] = [h(""), h(".offered"), h("")];
  const menu = h("fieldset.menu", { "aria-label": "Moves" }, offered, salt, anyMove);
  const composer = newComposer(source, { changed, signal });
  const open = (move, options) => composer.open({ move, ...options });
  // Whom the game master has chosen to move, until the next move.
  let standIn = null;
  let listed = null;
  let seen = story.last;
  const mover = () => (seat === GM ? (standIn ?? story.now.frame.turn) : seat);

  function changed(sent) {
    const lostFocus =
      menu.contains(document.activeElement) || document.activeElement === document.body;
    menu.hidden = composer.isOpen();
    menu.disabled = composer.isSending();
    if (lostFocus) status.focus({ preventScroll: true });
    moved(sent);
  }

  function take(choice, n) {
    if (isSample(source, choice)) return open(choice.move);
    const { move, text, needs } = choice;
    if (story.log.dice === "given" && needs.length) composer.open({ move, text, needs });
    else composer.send({ move, text }, n);
  }

  const list = coalesced(async () => {
    const [n, fighter] = [story.last, mover()];
    const wanted = JSON.stringify([n, fighter]);
    if (wanted === listed) return;
    if (offered.contains(document.activeElement)) status.focus({ preventScroll: true });
    offered.inert = true;
    const canMove = story.now.fighters.has(fighter) && !story.log.closed;
    const moves = canMove
      ? await source.legal(fighter).catch((error) => unlisted(error, n))
      : { legal: [], refused: [] };
    if (!moves || n !== story.last) return;
    const schemaOf = (kind) => moveSchema(source.schemas, kind);
    const owed = moves.turn === fighter && moves.owed;
    const context = {
      take: (choice) => take(choice, n + 1),
      isSample: (choice) => isSample(source, choice),
      canWaive: seat === GM,
      names: [...story.now.fighters.keys()],
    };
    fill(offered, choices({ ...moves, owed }, { ...context, open, schemaOf }));
    composer.retitle(moves.legal);
    listed = wanted;
    offered.inert = false;
  });

  async function unlisted(error, n) {
    if (signal.aborted) return;
    if (error instanceof Unreachable) return void setTimeout(list, RETRY_MS);
    // The fighter may have left by a move that has not reached this page yet.
    await source.catchUp().catch(() => {});
    if (n === story.last) composer.refused(error);
    else moved();
  }

  // It is never replaced, so that it keeps the keyboard's focus.
  const moveFor = h("select", {
    onchange() {
      standIn = moveFor.value;
      drawStatus();
      list();
    },
  });
  const words = h("p");
  fill(status, seat === GM && h("label.inline", "Move for", moveFor), words);

  function drawStatus() {
    const option = (name) => h("option", { value: name, selected: name === mover() }, name);
    const names = [...story.now.fighters.keys()];
    fill(moveFor, mover() === null && h("option", "Nobody"), names.map(option));
    status.classList.toggle("closed", story.log.closed);
    words.className = story.now.turn === seat ? "yours" : "muted";
    fill(words, standing(story.now, seat, mover()));
  }

  function drawSalt() {
    const { dice, rolled, salted, closed } = story.log;
    const add = () => {
      composer.send({ move: { by: seat, do: "salt", salt: randomText() } }, story.last + 1);
    };
    const why = "Mix chance of your own into the fair dice, before the first roll.";
    const offer = dice === "fair" && !rolled && !closed && !salted.includes(seat);
    fill(
      salt,
      offer && h(".salt", h("p", why), button(".small", add, icon("dice"), "Add my salt")),
    );
  }

  fill(
    anyMove,
    picker(rules, seat === GM, (kind, forGm) => open({ by: forGm ? GM : mover(), do: kind })),
  );
  drawStatus();
  drawSalt();
  return {
    node: panel("play", seat === GM ? "Play" : `Play as ${seat}`, status, composer.node, menu),
    corrections: seat === GM ? correctionsFor(source, composer) : null,
    restore: composer.restore,
    isCalled: () => story.now.turn === seat,
    refresh() {
      if (seen !== story.last) {
        [seen, standIn] = [story.last, null];
        if (!composer.isOpen() && !composer.isSending()) composer.clear();
        drawStatus();
        drawSalt();
      }
      composer.catchUp();
      anyMove.hidden = story.log.closed || !(seat === GM || story.now.fighters.has(seat));
      list();
    },
  };
}

function standing(scene, seat, mover) {
  const { frame, turn, fighters } = scene;
  if (frame.do === "close") return "This encounter is closed.";
  if (seat === GM) return turn !== null && turn !== mover && `Out of turn. ${turnText(scene)}.`;
  if (!fighters.has(seat)) return "You are no longer in the fight.";
  if (turn === seat) return "It is your move.";
  return `${turn === null ? "" : "Waiting. "}${turnText(scene)}.`;
}

/** Opens the whole form of any move, legal or not. */
function picker(rules, isGm, open) {
  const group = (label, who) => {
    const kinds = rules.moves.filter((each) => each[who] && !OFFERED_ELSEWHERE.includes(each.do));
    const options = kinds.map((each) =>
      h("option", { value: `${who}:${each.do}` }, titled(each.do)),
    );
    return h("optgroup", { label }, options);
  };
  const groups = [isGm && group("Game master", "by_gm"), group("Fighter", "by_fighter")];
  const select = h(
    "select",
    { "aria-label": "Any move", required: true },
    h("option", { value: "" }, "Any move…"),
    groups,
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const [who, kind] = select.value.split(":");
    open(kind, who === "by_gm");
  };
  return h("form.picker", { onsubmit }, select, h("button", "Open"));
}
