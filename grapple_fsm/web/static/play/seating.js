// Getting into a seat: by a link, by what this browser holds, or by choosing among those.

import { Problem, untilAnswered } from "../api/http.js";
import { discard, hostSeats, keep, note, sit, tokenFor, tokensOf } from "../api/seats.js";
import { liveSource } from "../api/source.js";
import { linkTo, place, rewriteAddress } from "../lib/address.js";
import { button, fill, h } from "../lib/dom.js";
import { masthead } from "../lib/masthead.js";
import { slot } from "../lib/storage.js";
import { dialog, notice } from "../lib/widgets.js";
import { GM, seatName } from "../lib/words.js";

const NO_SEAT =
  "This browser has no seat at this table. Open your seat link first, or ask the game master for one.";
const DEAD_LINK =
  "This link was replaced or cut short, or its table is gone. Ask the game master for a new one.";

export const whyUnseated = (error) =>
  error.status === 401 && !hostSeats() ? DEAD_LINK : error.message;

// A link to a move waits here while its reader fetches their seat's link, which may open a new tab.
const wanted = slot(localStorage, "wanted");

export function awaitSeat(encounter, move) {
  if (move !== null) wanted.set({ encounter, move });
}

/** Resolves to the source of the table in the address, or else says why not. */
export async function takeSeat(root, signal) {
  const { encounter: id, token: offered, move = null } = Object.fromEntries(place());
  if (offered) {
    sit(id, offered);
    const awaited = wanted.get()?.encounter === id ? wanted.get().move : null;
    rewriteAddress({ encounter: id, move: move ?? awaited });
  }
  const token = hostSeats() ? null : tokenFor(id);
  const [said, others] = [notice(), h(".stack")];
  const home = h("p", h("a", { href: "#" }, "Go to the start page"));
  fill(root, masthead("#"), h("main.page", h("h1", id), said.node, others, home));
  if (!token && !hostSeats()) {
    awaitSeat(id, move);
    return said.say("warn", NO_SEAT);
  }
  said.say("info", "Opening the table…");
  const waiting = (error) => said.say("warn", `${error.message} Trying again…`);
  try {
    const source = await untilAnswered(() => liveSource(id, token, signal), waiting, signal);
    const { seat, story, rules } = source;
    note(id, { seat, game: rules.title, title: [...story.cast.keys()].join(" · ") });
    if (token) {
      keep(id, [[seat, token]]);
      sit(id, token);
    }
    if (wanted.get()?.encounter === id) wanted.set(null);
    return source;
  } catch (error) {
    if (!(error instanceof Problem && error.status === 401)) return said.fail(error);
    awaitSeat(id, move);
    discard(id, [token]);
    said.say("bad", whyUnseated(error));
    const choices = seatButtons(id);
    fill(others, choices && [h("p", "This browser holds other seats at this table."), choices]);
  }
}

/** A button for each seat that this browser holds, but for the one that it is in. */
export function seatButtons(id, seats = [...tokensOf(id).keys()]) {
  const choice = (seat) => {
    const change = () => {
      sit(id, tokensOf(id).get(seat));
      location.reload();
    };
    return button(".small", change, `Sit as ${seatName(seat)}`);
  };
  return seats.length > 0 && h(".actions", seats.map(choice));
}

export function openSeatChoice({ id, seat }) {
  const others = [...tokensOf(id).keys()].filter((each) => each !== seat);
  const more = others.length
    ? "This browser holds other seats too."
    : "To change, open another seat’s link.";
  const about = h("p", "This tab sits as ", h("b", seatName(seat)), ". ", !hostSeats() && more);
  dialog("narrow", "Your seat", about, seatButtons(id, others));
}

/** Keeps a new table's tokens, and goes to it as its game master. */
export function enterTable({ id, tokens }) {
  if (!hostSeats()) {
    keep(id, Object.entries(tokens));
    sit(id, tokens[GM]);
  }
  location.assign(linkTo({ encounter: id }));
}
