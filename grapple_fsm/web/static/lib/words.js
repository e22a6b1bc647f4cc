// Numbers and identifiers as people read them.

export const GM = "gm";
export const SPECTATOR = "spectator";

export const spaced = (word) => String(word).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (word) => capital(spaced(word));
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value < 0 ? number(value) : `+${value}`);
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const when = (time) =>
  new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

export function seatName(seat) {
  if (seat === GM) return "Game master";
  return seat === SPECTATOR ? "Spectator" : seat;
}

/** Never rounds a chance to certainty. */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

export function shortened(text, most) {
  const letters = [...text];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
}

/** Whether a roll's target is the size of its pool, so that its result is a count of successes. */
export const isPool = ({ dice, target }) => dice === `${target}d10`;

/** The names that a sentence holds, as `{name, index}` in order. Guard 1 is not in Guard 12. */
export function namesIn(text, names) {
  const present = [...names].filter((name) => text.includes(name));
  if (!present.length) return [];
  const escaped = (name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  const any = present
    .sort((a, b) => b.length - a.length)
    .map(escaped)
    .join("|");
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])(?:${any})(?![\\p{L}\\p{N}])`, "gu");
  return [...text.matchAll(whole)].map(({ 0: name, index }) => ({ name, index }));
}
