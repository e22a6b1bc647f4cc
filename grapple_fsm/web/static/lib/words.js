// Numbers and identifiers as people read them.

export const GM = "gm";
export const SPECTATOR = "spectator";

export const spaced = (word) => String(word).replaceAll("_", " ");
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const titled = (word) => capital(spaced(word));
export const number = (value) => String(value).replace("-", "−");
export const signed = (value) => (value < 0 ? number(value) : `+${value}`);
export const counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
export const valueText = (value) => {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return spaced(value);
};

/** Descriptions mark code with backticks, which a form has no use for. */
export const plain = (text) => text?.replaceAll("`", "");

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
