// Finding moves by their words, their fighter or their number.

import { spaced } from "../lib/words.js";

const folded = (text) =>
  spaced(text).normalize("NFKD").replace(/\p{M}/gu, "").replace(/[’‘]/g, "'").toLowerCase();

/** The numbers of the moves that have every word. A move of that number comes first. */
export function found(story, typed) {
  const words = folded(typed)
    .split(/[\s,]+/)
    .filter(Boolean);
  // "Guard 1" is not in "Guard 12".
  const tests = words.map((word) => {
    const whole = /^\d+$/.test(word) && new RegExp(`\\b${word}\\b`);
    return (text) => (whole ? whole.test(text) : text.includes(word));
  });
  const fits = ({ frame }) => {
    const text = folded([frame.text, frame.outcome, frame.by, frame.do].join(" "));
    return tests.every((test) => test(text));
  };
  const [, digits] = /^(?:#|move)?\s*(\d+)$/.exec(folded(typed).replaceAll(",", "").trim()) ?? [];
  const numbered = story.scenes[Number(digits)] ? [Number(digits)] : [];
  return [...new Set([...numbered, ...story.scenes.filter(fits).map(({ frame }) => frame.n)])];
}
