// The play panel: what this seat may do after the latest move.

import { Unreachable } from "../api/http.js";
import { moveSchema } from "../forms/schema.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { coalesced } from "../lib/pacing.js";
import { GM, titled } from "../lib/words.js";
import { turnText } from "../review/scene.js";
import { choices } from "./choices.js";
import { composer as newComposer } from "./composer.js";
import { correctionsFor } from "./corrections.js";
import { isSample, moveDraft } from "./drafts.js";

// These have buttons of their own.
const OFFERED_ELSEWHERE = ["salt", "overrule", "play_again"];
const RETRY_MS = 2000;

/** `moved(sent)` is called when the story may have grown, or a move of this seat's has landed. */
export function playPanel(source, { moved, signal }) {
  const { story, seat, rules } = source;
  const [status, salt, offered, anyMove] = [
    h(".status", { tabindex: -1 }),
    h(""),
    h(".offered"),
    h(""),
  ];
  const menu = h("fieldset.menu", { "aria-label": "Moves" }, salt, offered, anyMove);
  const composer = newComposer(source, { changed, signal });
  const open = (move, also) => composer.open(moveDraft(source, move, also));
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
    const draft = { title: choice.text, read: () => choice.move, needs: choice.needs };
    if (story.log.dice === "given" && choice.needs.length) composer.open(draft);
    else composer.send(draft, n);
  }

  const list = coalesced(async () => {
    const [n, fighter] = [story.last, mover()];
    const wanted = JSON.stringify([n, fighter]);
    if (wanted === listed) return;
    offered.inert = true;
    const canMove = story.now.fighters.has(fighter) && !story.log.closed;
    const moves = canMove
      ? await source.legal(fighter).catch(unlisted)
      : { legal: [], refused: [] };
    if (!moves || n !== story.last) return;
    const schemaOf = (kind) => moveSchema(source.schemas, kind);
    const owed = moves.turn === fighter && moves.owed;
    fill(
      offered,
      choices(
        { ...moves, owed },
        { take: (choice) => take(choice, n + 1), open, schemaOf, canWaive: seat === GM },
      ),
    );
    listed = wanted;
    offered.inert = false;
  });

  function unlisted(error) {
    if (!(error instanceof Unreachable)) composer.fail(error);
    else if (!signal.aborted) setTimeout(list, RETRY_MS);
  }

  function drawStatus() {
    const { frame, fighters } = story.now;
    if (story.log.closed) return fill(status, h("p", "This encounter is closed."));
    if (seat !== GM) {
      const yours = frame.turn === seat;
      return fill(
        status,
        h(
          `p.${yours ? "yours" : "muted"}`,
          yours ? "It is your move." : `Waiting. ${turnText(frame)}.`,
        ),
      );
    }
    const option = (name) => h("option", { value: name, selected: name === mover() }, name);
    const onchange = ({ target }) => ((standIn = target.value), list());
    const select = h(
      "select",
      { onchange },
      mover() === null && h("option", "Nobody"),
      [...fighters.keys()].map(option),
    );
    fill(status, h("label.inline", "Move for", select));
  }

  function drawSalt() {
    const { dice, rolled, salted, closed } = story.log;
    const add = () => {
      const move = {
        by: seat,
        do: "salt",
        salt: crypto.getRandomValues(new Uint32Array(4)).join("-"),
      };
      composer.send({ read: () => move }, story.last + 1);
    };
    const why =
      "Before the first roll, you can mix chance of your own into the fair dice. It takes a move number, but no turn.";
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
    refresh() {
      if (seen !== story.last) {
        [seen, standIn] = [story.last, null];
        composer.overtaken(story.now.frame);
        drawStatus();
        drawSalt();
      }
      anyMove.hidden = story.log.closed;
      list();
    },
  };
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
    h("option", { value: "" }, "Any move, with all its options…"),
    groups,
  );
  const onsubmit = (event) => {
    event.preventDefault();
    const [who, kind] = select.value.split(":");
    open(kind, who === "by_gm");
  };
  return h("form.picker", { onsubmit }, select, h("button", "Open"));
}
