// The rules' state machine, with the present states lit and the last move's arrows drawn bold.

import { fill, h, panel, svg } from "../lib/dom.js";
import { stateChip } from "../lib/widgets.js";
import { spaced } from "../lib/words.js";
import { gripKey } from "./story.js";

// Around the ring in this order, the commonest arrows are the shortest.
const RING = ["free", "grappled", "choked", "locked", "pinned", "bound"];
const NODE = { width: 80, height: 28 };

export function diagramView(story, { arrows }) {
  const used = RING.filter((state) => arrows.some((arrow) => arrow.to === state));
  const at = new Map(used.map((state, i) => [state, onRing(i / used.length)]));
  const body = h("");
  return {
    node: panel("diagram", "Grapple states", body),
    show(n) {
      const { grips, frame } = story.scenes[n];
      const lit = new Set(grips.size ? [...grips.values()].map((grip) => grip.state) : ["free"]);
      const before = (grip) => story.scenes[n - 1]?.grips.get(gripKey(grip))?.state ?? "free";
      const taken = new Set(frame.grapples?.map((grip) => `${before(grip)}>${grip.state}`));
      const edges = arrows.map(({ source, to }) => {
        const weight = taken.has(`${source}>${to}`) ? "taken" : lit.has(source) ? "open" : "idle";
        return source !== to && edge(at.get(source), at.get(to), weight);
      });
      const nodes = used.map((state) => node(state, at.get(state), lit.has(state)));
      const label = `State diagram. Now: ${[...lit].join(", ")}.`;
      const drawing = svg(
        "svg",
        { viewBox: "-135 -118 270 236", role: "img", "aria-label": label },
        edges,
        nodes,
      );
      fill(body, drawing, waysOut([...lit].at(-1), arrows));
    },
  };
}

/** @returns {[number, number]} */
function onRing(share) {
  const angle = 2 * Math.PI * share;
  return [Math.sin(angle) * (share % 0.25 ? 104 : 90), -Math.cos(angle) * 98];
}

function node(state, [x, y], lit) {
  const { width, height } = NODE;
  return svg(
    "g.node",
    { "data-state": state, "data-lit": lit },
    lit &&
      svg("rect.glow", {
        x: x - width / 2 - 4,
        y: y - height / 2 - 4,
        width: width + 8,
        height: height + 8,
        rx: 18,
      }),
    svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 14 }),
    svg("text", { x, y }, state),
  );
}

/** An arrow between the rims of two nodes, kept to its own side so that the way back shows too. */
function edge([x1, y1], [x2, y2], weight) {
  const length = Math.hypot(x2 - x1, y2 - y1);
  const [dx, dy] = [(x2 - x1) / length, (y2 - y1) / length];
  const rim = Math.min(NODE.width / 2 / Math.abs(dx), NODE.height / 2 / Math.abs(dy)) + 7;
  const point = (along, aside) => [x1 + dx * along - dy * aside, y1 + dy * along + dx * aside];
  const tip = length - rim;
  return svg(
    `g.edge.${weight}`,
    svg("polyline", { points: [point(rim, 4), point(tip - 5, 4)].join(" ") }),
    svg("polygon", { points: [point(tip, 4), point(tip - 7, 0.8), point(tip - 7, 7.2)].join(" ") }),
  );
}

function waysOut(state, arrows) {
  const row = ({ to, triggers }) => [
    h("dt", stateChip(to)),
    h("dd", triggers.map(spaced).join(", ")),
  ];
  const ways = arrows.filter((arrow) => arrow.source === state);
  return h(".ways", h("h3", `From ${state} to`), h("dl", ways.map(row)));
}
