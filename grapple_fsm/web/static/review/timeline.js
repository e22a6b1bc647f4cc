// Grapples and meters over time. A long fight is shown through a window that follows the cursor.

import { fill, h, panel, svg } from "../lib/dom.js";
import { holdStill } from "../lib/steady.js";
import { iconButton } from "../lib/widgets.js";
import { gripRows, meterRows, struckRow } from "./lanes.js";

const FIRST_ZOOM = 80;
const CLOSEST_ZOOM = 20;
const SIDEWAYS_PX = 16;

export function timelineView(story, rules, go) {
  let zoom = FIRST_ZOOM;
  let window = { from: 0, size: 0 };
  let at = 0;
  let drawnFor = null;
  const [rows, cursor, axis] = [h(".rows"), h(".cursor"), h(".axis")];
  const pointing = { onpointerdown: grab, onpointermove: drag, onpointerup: seek };
  const surface = h(".surface", pointing, cursor);
  let grabbedAt = 0;
  const zoomIn = iconButton("plus", "Zoom in", () =>
    zoomTo(Math.max(CLOSEST_ZOOM, window.size / 4)),
  );
  const zoomOut = iconButton("minus", "Zoom out", () => zoomTo(window.size * 4));

  function grab(event) {
    surface.setPointerCapture(event.pointerId);
    grabbedAt = event.clientX;
    drag(event);
  }

  // A finger may be about to scroll the page, so it scrubs only once it has gone sideways.
  function drag(event) {
    if (event.pointerType === "touch" && Math.abs(event.clientX - grabbedAt) < SIDEWAYS_PX) return;
    grabbedAt = Infinity;
    seek(event);
  }

  function seek(event) {
    if (!surface.hasPointerCapture(event.pointerId)) return;
    const { left, width } = surface.getBoundingClientRect();
    const share = Math.min(0.9999, Math.max(0, (event.clientX - left) / width));
    const settle = holdStill(plot);
    go(window.from + Math.floor(share * window.size));
    settle();
  }

  function zoomTo(size) {
    zoom = Math.round(size);
    show(at);
  }

  function show(n) {
    at = n;
    const size = Math.min(zoom, story.last + 1);
    const outside = n < window.from || n >= window.from + size;
    if (outside || size !== window.size || drawnFor !== story.log) {
      const from = outside || size !== window.size ? n - Math.floor(size / 2) : window.from;
      window = { from: Math.max(0, Math.min(from, story.last + 1 - size)), size };
      draw();
    }
    cursor.style.setProperty("--start", (n - window.from + 0.5) / size);
  }

  function draw() {
    drawnFor = story.log;
    const grips = gripRows(story, window);
    const none = h(".lane", h(".lane-name", "Grapples"), h(".track.empty", "None in these moves"));
    fill(
      rows,
      grips.length ? grips : none,
      struckRow(story, window),
      meterRows(story, rules, window),
    );
    fill(axis, ticks(window));
    zoomIn.hidden = zoomOut.hidden = story.last < CLOSEST_ZOOM;
  }

  const legend = rules.meters.map(({ label }, i) =>
    h(
      "span",
      svg("svg.chart", { viewBox: "0 0 22 6" }, svg(`path.meter-${i}`, { d: "M0 3H22" })),
      label,
    ),
  );
  const tools = h(".tools", h(".legend", { "aria-hidden": "true" }, legend), zoomOut, zoomIn);
  const label =
    "Each grapple's state, and each fighter's reserves, move by move. Arrow keys scrub.";
  const plot = h(
    ".plot",
    { role: "img", "aria-label": label, tabindex: 0 },
    h(".sheet", axis, rows, surface),
  );
  return { node: panel("timeline", "Timeline", tools, plot), show };
}

function ticks({ from, size }) {
  const magnitude = 10 ** Math.max(0, Math.floor(Math.log10(size / 8)));
  const step = [1, 2, 5, 10].map((each) => each * magnitude).find((each) => size / each <= 8);
  const marks = [];
  for (let n = Math.ceil(from / step) * step; n < from + size; n += step) {
    marks.push(h("span", { "--start": (n - from + 0.5) / size }, n));
  }
  return marks;
}
