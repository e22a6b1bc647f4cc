// The bar that moves through the fight. It stays at the foot of the window.

import { fill, h } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";
import { iconButton } from "../lib/widgets.js";

const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const ENDS = { Home: -Infinity, End: Infinity };
const ROWS = { ArrowUp: -1, ArrowDown: 1 };

function stepOf({ target, key }) {
  if (target.closest(".viewport")) return STEPS[key] ?? ENDS[key] ?? ROWS[key];
  if (target.closest(".plot, .scrubber")) return STEPS[key] ?? ENDS[key];
  return !target.closest("input, select, textarea, dialog") && STEPS[key];
}

export function scrubberView(story, go, find, signal) {
  let at = 0;
  const oninput = () => go(slider.valueAsNumber);
  const slider = h("input", { type: "range", min: 0, step: 1, "aria-label": "Move", oninput });
  const position = h("span.position");

  function onKey(event) {
    const { altKey, ctrlKey, metaKey, shiftKey } = event;
    const step = stepOf(event);
    if (!step || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    go(at + step * (shiftKey ? 10 : 1));
  }
  addEventListener("keydown", onKey, { signal });

  return {
    node: h(
      "nav.scrubber",
      { "aria-label": "Move through the fight" },
      iconButton("first", "Go to the opening", () => go(0)),
      iconButton("previous", "Previous move", () => go(at - 1)),
      slider,
      position,
      iconButton("next", "Next move", () => go(at + 1)),
      iconButton("last", "Go to the latest move", () => go(story.last)),
      iconButton("search", "Search the moves", find),
    ),
    show(n) {
      at = n;
      slider.max = story.last;
      slider.value = n;
      slider.setAttribute(
        "aria-valuetext",
        `Move ${n} of ${story.last}: ${plain(story.scenes[n].frame.text)}`,
      );
      fill(position, h("b", n), ` / ${story.last}`);
    },
  };
}
