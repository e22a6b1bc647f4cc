// Every move as a link. Only the rows in view exist, so a long fight costs no more than a short one.

import { h, panel } from "../lib/dom.js";
import { stateChip } from "../lib/widgets.js";
import { correctionChip } from "./judgement.js";

const ROW_HEIGHT = 36;
const ROWS_IN_VIEW = 9;
const SPARE_ROWS = 6;

export function movesView(story, linkOf, go) {
  let at = 0;
  let drawnFor = null;
  const rows = new Map();
  const list = h("ol", { "--row": `${ROW_HEIGHT}px` });
  // The list is one stop for the Tab key, however long the fight. Arrow keys move within it.
  const stop = { tabindex: 0, role: "group", "aria-label": "All moves. Arrow keys scrub." };
  const height = `${ROW_HEIGHT * ROWS_IN_VIEW}px`;
  const viewport = h(".viewport", { ...stop, "--height": height, onscroll: draw }, list);

  function row(n) {
    const { frame } = story.scenes[n];
    const struck = story.isStruck(n);
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      viewport.focus({ preventScroll: true });
      go(n);
    };
    const outcome = frame.outcome && h("span.muted", `. ${frame.outcome}`);
    const link = h(
      "a",
      { href: linkOf(n), tabindex: -1, onclick },
      h("span.n", n),
      h(struck ? "s.text" : "span.text", frame.text, outcome),
      correctionChip(frame),
      struck ? h("span.chip", "struck") : frame.grapples && stateChip(frame.grapples.at(-1).state),
    );
    return h("li", { "--n": n, "aria-posinset": n + 1, "aria-setsize": story.last + 1 }, link);
  }

  // Rows that stay in view are left alone, so that scrolling stays smooth.
  function draw() {
    const top = Math.floor(viewport.scrollTop / ROW_HEIGHT);
    const first = Math.max(0, top - SPARE_ROWS);
    const last = Math.min(story.last, top + ROWS_IN_VIEW + SPARE_ROWS);
    for (const [n, node] of rows) {
      if (n >= first && n <= last && drawnFor === story.log) continue;
      node.remove();
      rows.delete(n);
    }
    drawnFor = story.log;
    for (let n = last; n >= first; n--) {
      if (!rows.has(n)) rows.set(n, list.insertBefore(row(n), rows.get(n + 1) ?? null));
      rows.get(n).firstChild.ariaCurrent = n === at ? "true" : null;
    }
  }

  return {
    node: panel("moves", "Moves", viewport),
    show(n) {
      list.style.setProperty("--count", story.last + 1);
      // Another's move must not pull the list away from someone who is reading it.
      if (n === at) return draw();
      at = n;
      const [lowest, highest] = [(n + 1 - ROWS_IN_VIEW) * ROW_HEIGHT, n * ROW_HEIGHT];
      viewport.scrollTop = Math.min(highest, Math.max(lowest, viewport.scrollTop));
      draw();
    },
  };
}
