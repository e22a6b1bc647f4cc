// A live table: the review screen, a seat to play from, and the line to the server.

import { follow } from "../api/feed.js";
import { hostSeats, tokensOf } from "../api/seats.js";
import { place } from "../lib/address.js";
import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { plain } from "../lib/identifiers.js";
import { iconButton, notice, prose } from "../lib/widgets.js";
import { GM, SPECTATOR, seatName } from "../lib/words.js";
import { showReview } from "../review/review.js";
import { turnText } from "../review/scene.js";
import { leaveToReferee } from "./automation.js";
import { openSeats } from "./links.js";
import { playPanel } from "./panel.js";
import { enterTable, openSeatChoice, seatButtons, takeSeat, whyUnseated } from "./seating.js";

const READ_ONLY =
  "This copy is read-only: its fair dice are kept by the server that it came from. You can review it, but not play on.";

// How the table that this tab has just made is to open.
let arrival = null;

/** `notes` say what did not go as its file had it. Someone who plays alone has `automated` foes. */
export function enterNewTable(created, { notes = null, automated = null } = {}) {
  arrival = { id: created.id, notes, alone: automated !== null };
  if (automated) leaveToReferee(created.id, automated);
  enterTable(created);
}

export async function openTable(root, signal) {
  const byLink = place().has("token");
  const source = await takeSeat(root, signal);
  if (source && !signal.aborted) showTable(root, source, byLink, signal);
}

function showTable(root, source, byLink, signal) {
  const { id, seat, story } = source;
  const { notes = null, alone = true } = arrival?.id === id ? arrival : {};
  arrival = null;
  const [said, line, news] = [notice(), h("span.line"), h("p.unseen", { "aria-live": "polite" })];
  const plays = seat !== SPECTATOR && !story.log.read_only;
  const play = plays ? playPanel(source, { moved, signal }) : null;
  const givesLinks = seat === GM && !hostSeats();
  const seatsLabel = [{ "aria-label": "Seats" }, icon("seats"), h("span", "Seats")];
  const ownSeat = [{ title: "Your seat" }, h("b", seatName(seat)), line];
  const review = showReview(root, source, {
    signal,
    home: "#",
    tools: [
      button(".presence.quiet", () => openSeatChoice(source), ...ownSeat),
      givesLinks && button(".seats", () => openSeats(source), ...seatsLabel),
    ],
    banner: [
      said.node,
      news,
      story.log.read_only && remark(READ_ONLY),
      notes && remark(prose(notes)),
      byLink &&
        seat !== GM &&
        tokensOf(id).has(GM) &&
        remark(`This link is the seat of ${seatName(seat)}.`, seatButtons(id, [GM])),
    ],
    play: play?.node,
    corrections: play?.corrections,
  });
  let told = story.last;

  function moved(sent) {
    if (signal.aborted) return;
    if (sent) review.showLatest();
    review.refresh();
    play?.refresh();
    document.title = `${play?.isCalled() ? "Your move · " : ""}${id} · grapple`;
    if (told === story.last) return;
    told = story.last;
    const { text, outcome = "" } = story.now.frame;
    fill(news, plain(`${text}. ${outcome} ${turnText(story.now)}.`));
  }

  function status(now) {
    line.dataset.status = now === "live" ? "live" : "lost";
    fill(line, now !== "live" ? "Offline" : story.log.read_only ? "Read-only" : "Live");
    if (now === "live") said.clear();
    else if (now !== "lost") said.say("bad", "This table no longer updates. ", whyUnseated(now));
    else if (!said.node.firstChild)
      said.say("warn", "The connection is lost. Reconnecting… What you entered is kept.");
  }

  play?.restore();
  moved();
  follow(source, { changed: moved, status, signal });
  if (givesLinks && !alone && !notes && !story.log.read_only) openSeats(source);
}

function remark(...children) {
  const dismiss = iconButton("fail", "Dismiss", () => node.remove());
  const node = h(
    ".notice.remark",
    { role: "alert", "data-tone": "warn" },
    h("", children),
    dismiss,
  );
  return node;
}
