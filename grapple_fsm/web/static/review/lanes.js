// The rows of the timeline, for a window of moves: `{from, size}`.

import { h, svg } from "../lib/dom.js";
import { number, spaced } from "../lib/words.js";

// Runs closer together than one part in this many cannot be told apart, so only one is drawn.
const RESOLUTION = 400;
const MOST_METER_ROWS = 8;

const row = (label, track) => h(".lane", h(".lane-name", label), h(".track", track));

function span(selector, { from, to }, window, attributes, text) {
  const start = Math.max(from, window.from);
  const length = Math.min(to, window.from + window.size) - start;
  const place = {
    "--start": (start - window.from) / window.size,
    "--length": length / window.size,
  };
  return h(selector, { ...place, ...attributes }, length / window.size > 0.04 && h("span", text));
}

function visible(runs, window) {
  let drawn = -Infinity;
  const grain = window.size / RESOLUTION;
  return runs.filter(({ from, to }) => {
    if (to <= window.from || from >= window.from + window.size) return false;
    if (to - drawn < grain) return false;
    drawn = to;
    return true;
  });
}

export function gripRows(story, window) {
  return [...story.lanes.values()].flatMap(({ grip, runs }) => {
    const bar = (run) =>
      span(".run", run, window, { "data-state": run.state, title: run.state }, run.state);
    const bars = visible(runs, window).map(bar);
    // Kept apart, or two names that read from the right would swap ends of the arrow.
    const label = h(
      "span",
      h("bdi", grip.holder),
      " → ",
      h("bdi", grip.held),
      `, ${spaced(grip.at)}`,
    );
    label.title = label.textContent;
    return bars.length ? row(label, bars) : [];
  });
}

export function struckRow(story, window) {
  const runs = story.log.struck.map(([from, last]) => ({ from, to: last + 1 }));
  const bars = visible(runs, window).map((run) => span(".run.struck", run, window, {}, "struck"));
  return bars.length > 0 && row("Struck moves", bars);
}

/** A row for each fighter, with a line for each meter. The second meter's line is dashed. */
export function meterRows(story, rules, window) {
  const scenes = story.scenes.slice(window.from, window.from + window.size);
  const present = [...story.cast.keys()].filter((name) =>
    scenes.some((each) => each.fighters.has(name)),
  );
  return present.slice(0, MOST_METER_ROWS).map((name) => {
    const lines = rules.meters.map((_, i) => meterLine(scenes, name, i));
    const box = { viewBox: `0 0 ${window.size} 100`, preserveAspectRatio: "none" };
    const chart = svg("svg.chart", { ...box, "--fighter": story.colourOf(name) }, lines);
    return row(h("span", { title: name }, name), chart);
  });
}

function meterLine(scenes, name, index) {
  const readings = scenes.map((scene) => scene.fighters.get(name)?.meters[index]);
  const known = readings.filter(Boolean);
  const lowest = known.reduce((least, [left]) => Math.min(least, left), 0);
  const highest = known.reduce((most, [left, full]) => Math.max(most, left, full), 1);
  const y = ([left]) => (100 * (highest - left)) / (highest - lowest);
  // The line runs only while the fighter is in the fight.
  const stretches = [];
  readings.forEach((reading, i) => {
    const before = readings[i - 1];
    if (!reading) return;
    if (!before) stretches.push({ from: i, d: `M${i} ${y(reading)}` });
    else if (reading[0] !== before[0]) stretches.at(-1).d += `H${i}V${y(reading)}`;
    if (!readings[i + 1]) stretches.at(-1).d += `H${i + 1}`;
  });
  const path = (close) => stretches.map(({ from, d }) => d + close(from)).join("");
  return [
    index === 0 && svg("path.area", { d: path((from) => `V100H${from}Z`) }),
    svg(
      `path.meter-${index}`,
      { d: path(() => "") },
      svg("title", `From ${number(lowest)} to ${highest}`),
    ),
  ];
}
