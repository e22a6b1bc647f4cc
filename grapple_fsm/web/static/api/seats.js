// The seat tokens that this browser holds. Each tab sits in one seat.

import { linkTo } from "../lib/address.js";
import { slot } from "../lib/storage.js";
import { GM } from "../lib/words.js";

const TABLE = "grapple.table.";
const SEAT = "grapple.seat.";

/**
 * `{id, tokens, title, game, seat, seen, automated}`. `seat` is the last that was sat in, and
 * `automated` names the fighters who are left to the referee.
 */
export const tableOf = (id) => slot(localStorage, `table.${id}`).get() ?? { id, tokens: [] };

export function note(id, facts) {
  slot(localStorage, `table.${id}`).set({ ...tableOf(id), ...facts, seen: Date.now() });
}

export const tokensOf = (id) => new Map(tableOf(id).tokens);

/** Takes `[seat, token]` pairs. */
export const keep = (id, tokens) =>
  note(id, { tokens: [...new Map([...tokensOf(id), ...tokens])] });

export function discard(id, dead) {
  const { tokens } = tableOf(id);
  const live = tokens.filter(([, token]) => !dead.includes(token));
  if (live.length < tokens.length) note(id, { tokens: live });
}

export function forget(id) {
  localStorage.removeItem(TABLE + id);
  sessionStorage.removeItem(SEAT + id);
}

export function knownTables() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(TABLE));
  return ids.map((key) => tableOf(key.slice(TABLE.length))).sort((a, b) => b.seen - a.seen);
}

export const sit = (id, token) => sessionStorage.setItem(SEAT + id, token);

/** This tab's token, even if it has been replaced: nobody is put in another seat unasked. */
export function tokenFor(id) {
  const held = tokensOf(id);
  const best = held.get(GM) ?? held.get(tableOf(id).seat) ?? [...held.values()][0];
  return sessionStorage.getItem(SEAT + id) ?? best ?? null;
}

export const seatLink = (encounter, token) => linkTo({ encounter, token });

/** A server inside another program may leave it to that program to say who sits where. */
export const hostSeats = () => document.documentElement.dataset.seats === "host";
