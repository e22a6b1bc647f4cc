// The seat tokens that this browser holds. Each tab sits in one seat.

import { linkTo } from "../lib/address.js";
import { GM } from "../lib/words.js";

const TABLE = "grapple.table.";
const SEAT = "grapple.seat.";

const tableOf = (id) => JSON.parse(localStorage.getItem(TABLE + id)) ?? { id, tokens: [] };

export const tokensOf = (id) => new Map(tableOf(id).tokens);

/** Keeps tokens by seat, and the title under which the start page lists the table. */
export function keep(id, tokens, title = tableOf(id).title) {
  const all = [...new Map([...tokensOf(id), ...Object.entries(tokens)])];
  localStorage.setItem(TABLE + id, JSON.stringify({ id, title, tokens: all, seen: Date.now() }));
}

export function forget(id) {
  localStorage.removeItem(TABLE + id);
  stand(id);
}

export function knownTables() {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(TABLE));
  return ids.map((key) => tableOf(key.slice(TABLE.length))).sort((a, b) => b.seen - a.seen);
}

export const stand = (id) => sessionStorage.removeItem(SEAT + id);

export const sit = (id, token) => sessionStorage.setItem(SEAT + id, token);

/** The tokens to try, since any may have been replaced: this tab's own, then the best seat's. */
export function tokensToTry(id) {
  const held = tokensOf(id);
  const all = [sessionStorage.getItem(SEAT + id), held.get(GM), ...held.values()];
  return [...new Set(all.filter(Boolean))];
}

export const seatLink = (encounter, token) => linkTo({ encounter, token });
