// The play panel: what this seat may do after the latest move.

import { randomText } from "../api/creating.js";
import { Unreachable } from "../api/http.js";
import { moveSchema } from "../forms/schema.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced } from "../lib/pacing.js";
import { GM, titled } from "../lib/words.js";
import { turnText } from "../review/scene.js";
import { automation } from "./automation.js";
import { automationView } from "./automation-view.js";
import { choices } from "./choices.js";
import { newComposer } from "./composer.js";
import { correctionsFor } from "./corrections.js";
import { isSample } from "./move-form.js";
import { whyNot } from "./refusals.js";

// These have buttons of their own.
const OFFERED_ELSEWHERE = ["salt", "overrule", "play_again"];
const SUBDUED = ["pinned", "bound"];
const RETRY_MS = 2000;

/** `moved(sent)` is called when the story may have grown, or a move of this seat's has landed. */
export function playPanel(source, { moved, signal }) {
  const { story, seat, rules } = source;
  const status = h(".status", { tabindex: -1 });
  const [salt, offered, anyMove] = [h(""), h(".offered"), h("")];
  const composer = newComposer(source, { changed, signal });
  const referee = seat === GM ? automation(source, composer, { changed: moved, signal }) : null;
  const automated = referee && automationView(source, referee);
  const extras = [salt, anyMove, automated?.settings];
  const menu = h("fieldset.menu", { "aria-label": "Moves" }, offered, extras);
  const open = (move, options) => composer.open({ move, ...options });
  // Whom the game master has chosen to move, until the next move.
  let standIn = null;
  let listed = null;
  // Whom each fighter last chose to aim at.
  const aims = new Map();
  // These get a full row even when no dice decide them.
  const decisive = rules.arrows
    .filter(({ source: from, to }) => from !== to && SUBDUED.includes(to))
    .flatMap(({ triggers }) => triggers);
  let seen = story.last;
  const mover = () => (seat === GM ? (standIn ?? story.now.frame.turn) : seat);

  const isRefereeToMove = () => standIn === null && Boolean(referee?.due());
  // A game master who has left the others to the referee is a player too.
  function own() {
    if (seat !== GM) return seat;
    const left = referee.names();
    const rest = [...story.cast.keys()].filter((name) => !left.includes(name));
    return left.length > 0 && rest.length === 1 ? rest[0] : GM;
  }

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
    const [n, fighter] = [story.last, isRefereeToMove() ? null : mover()];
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
      isDecisive: ({ move }) => decisive.includes(move.do),
      isOnGrip: (choice) => isOnGrip(story.now, rules, choice),
      aim: {
        foes: [...partnersOf(story.now, fighter), aims.get(fighter)],
        choose: (foe) => aims.set(fighter, foe),
      },
      names: [...story.now.fighters.keys()],
    };
    fill(
      offered,
      choices({ ...moves, owed }, { ...context, open, schemaOf }),
      whyNot(moves.refused, seat === GM && open),
    );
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
      drawWords();
      list();
    },
  });
  const words = h("p");
  const standsIn = seat === GM && h("label.inline", "Move for", moveFor);
  fill(status, automated?.recap, standsIn, words, automated?.doing);

  function drawMovers() {
    const option = (name) => h("option", { value: name, selected: name === mover() }, name);
    const names = [...story.now.fighters.keys()];
    fill(moveFor, mover() === null && h("option", "Nobody"), names.map(option));
  }

  function drawWords() {
    if (standsIn) standsIn.hidden = story.log.closed || own() !== GM;
    words.className = story.now.turn === own() ? "yours" : "muted";
    fill(words, !isRefereeToMove() && standing(story.now, own(), mover()));
    automated?.draw();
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
  drawMovers();
  drawSalt();
  return {
    node: panel("play", seat === GM ? "Play" : `Play as ${seat}`, status, composer.node, menu),
    corrections: seat === GM ? correctionsFor(source, composer) : null,
    restore: composer.restore,
    isCalled: () => story.now.turn === own(),
    refresh() {
      if (seen !== story.last) {
        [seen, standIn] = [story.last, null];
        if (!composer.isOpen() && !composer.isSending()) composer.clear();
        drawMovers();
        drawSalt();
      }
      drawWords();
      salt.hidden = own() !== seat;
      composer.catchUp();
      anyMove.hidden = story.log.closed || !(seat === GM || story.now.fighters.has(seat));
      list();
      referee?.step();
    },
  };
}

function partnersOf({ grips }, name) {
  const pairs = [...grips.values()].map(({ holder, held }) => [holder, held]);
  return pairs.filter((pair) => pair.includes(name)).flat();
}

/** Whether a move goes on from a grip of the mover's, or gets them out of another's. */
function isOnGrip({ grips }, { arrows }, { move }) {
  const leaves = (state) =>
    arrows.some(
      (each) => each.source === state && each.to === "free" && each.triggers.includes(move.do),
    );
  return [...grips.values()].some(({ holder, held, at, state }) =>
    holder === move.by ? held === move.target && at === move.at : held === move.by && leaves(state),
  );
}

function standing(scene, seat, mover) {
  const { frame, turn, fighters } = scene;
  if (frame.do === "close") return "This encounter is closed.";
  if (seat === GM) return turn !== null && turn !== mover && `Out of turn. ${turnText(scene)}.`;
  if (!fighters.has(seat)) return "You are no longer in the fight.";
  if (turn === seat)
    return frame.winner ? `The fight is won by ${frame.winner}.` : "It is your move.";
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
