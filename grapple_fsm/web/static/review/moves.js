// Every move as a link. Only the rows in view exist, so a long fight costs no more than a short one.

import { fill, h, panel } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";
import { stateChip } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { found } from "./finding.js";
import { correctionChip, struckChip } from "./judgement.js";

const ROW_HEIGHT = 44;
const ROWS_IN_VIEW = 8;
const SPARE_ROWS = 6;

export function movesView(story, linkOf, go) {
  let at = 0;
  let drawnFor = null;
  // The numbers of the moves that were found, or null for all.
  let listed = null;
  const rows = new Map();
  const list = h("ol", { "--row": `${ROW_HEIGHT}px` });
  // The list is one stop for the Tab key, however long the fight. Arrow keys move within it.
  const stop = { tabindex: 0, role: "group", "aria-label": "All moves. Arrow keys scrub." };
  const height = `${ROW_HEIGHT * ROWS_IN_VIEW}px`;
  const viewport = h(".viewport", { ...stop, "--height": height, onscroll: draw }, list);
  const tally = h("span.muted", { role: "status" });
  const search = h("input", {
    type: "search",
    "aria-label": "Find a move",
    placeholder: "Words, a fighter or a number",
    oninput() {
      drawnFor = null;
      draw();
      viewport.scrollTop = listed ? 0 : at * ROW_HEIGHT;
    },
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (!listed?.length) return;
    viewport.focus({ preventScroll: true });
    go(listed[0]);
  };
  const count = () => listed?.length ?? story.last + 1;
  const moveAt = (place) => listed?.[place] ?? place;

  function row(place) {
    const n = moveAt(place);
    const { frame } = story.scenes[n];
    const struck = story.isStruck(n);
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      viewport.focus({ preventScroll: true });
      go(n);
    };
    const outcome = frame.outcome && h("span.muted", `. ${plain(frame.outcome)}`);
    const link = h(
      "a",
      { href: linkOf(n), tabindex: -1, onclick },
      h("span.n", n),
      h(struck ? "s.text" : "span.text", plain(frame.text), outcome),
      h(
        "span.marks",
        correctionChip(frame),
        struck ? struckChip(story, n) : frame.grapples && stateChip(frame.grapples.at(-1).state),
      ),
    );
    return h("li", { "--n": place, "aria-posinset": place + 1, "aria-setsize": count() }, link);
  }

  // Rows that stay in view are left alone, so that scrolling stays smooth.
  function draw() {
    if (drawnFor !== story.log) {
      drawnFor = story.log;
      listed = search.value.trim() ? found(story, search.value) : null;
      fill(tally, listed && `${counted(listed.length, "move")} found`);
      list.style.setProperty("--count", count());
      fill(list);
      rows.clear();
    }
    const top = Math.floor(viewport.scrollTop / ROW_HEIGHT);
    const first = Math.max(0, top - SPARE_ROWS);
    const last = Math.min(count() - 1, top + ROWS_IN_VIEW + SPARE_ROWS);
    for (const [place, node] of rows) {
      if (place >= first && place <= last) continue;
      node.remove();
      rows.delete(place);
    }
    for (let i = last; i >= first; i--) {
      if (!rows.has(i)) rows.set(i, list.insertBefore(row(i), rows.get(i + 1) ?? null));
      rows.get(i).firstChild.ariaCurrent = moveAt(i) === at ? "true" : null;
    }
  }

  const node = panel(
    "moves",
    "Moves",
    h("form.find", { role: "search", onsubmit }, search, tally),
    viewport,
  );
  return {
    node,
    find() {
      search.focus({ preventScroll: true });
      node.scrollIntoView();
    },
    show(n) {
      const isNew = n !== at;
      at = n;
      draw();
      const place = listed ? listed.indexOf(n) : n;
      // Another's move must not pull the list away from someone who is reading it.
      if (!isNew || place < 0) return;
      const [lowest, highest] = [(place + 1 - ROWS_IN_VIEW) * ROW_HEIGHT, place * ROW_HEIGHT];
      viewport.scrollTop = Math.min(highest, Math.max(lowest, viewport.scrollTop));
      draw();
    },
  };
}
