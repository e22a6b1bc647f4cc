// Who holds whom, where, and in what state: drawn, and listed in words beneath.

import { h, svg } from "../lib/dom.js";
import { stateChip } from "../lib/widgets.js";
import { counted, shortened, spaced } from "../lib/words.js";
import { piledOn, staged } from "./staging.js";

const MOST_CALLOUTS = 4;
const LETTER_WIDTH = 6.6;

/** A numbered fighter, such as `Guard 2`, is told from the others by the number. */
export const initialOf = (name) => /\D(\d\d?)$/.exec(name)?.[1] ?? [...name][0].toUpperCase();

export function picture(story, scene) {
  const { figures, holds } = staged(scene);
  const middle = (figures.at(-1)?.x ?? 0) / 2;
  const width = Math.max(340, 2 * middle + 200);
  const leading = holds.filter((hold) => !hold.grip.helping);
  const callouts = leading.slice(0, MOST_CALLOUTS).sort((a, b) => a.point[0] - b.point[0]);
  const top = callouts.length > 2 ? -218 : -192;
  const layer = (draw) =>
    figures.map((each) =>
      svg("g.figure", { "--fighter": story.colourOf(each.card.name) }, draw(each)),
    );
  const drawing = svg(
    "svg",
    { viewBox: `${middle - width / 2} ${top} ${width} ${30 - top}`, "aria-hidden": "true" },
    svg("ellipse.ground", { cx: middle, cy: 0, rx: width / 2 - 14, ry: 9 }),
    callouts.map((hold, i) => callout(hold, i, callouts.length)),
    layer(trunk),
    layer(arms),
    holds.map(mark),
  );
  const grips = [...scene.grips.values()];
  const words = grips.length ? h("ul.grips", grips.map(sentence)) : h("p.grips", "Nobody is held.");
  return h("figure.picture", drawing, h("figcaption", words));
}

function sentence(grip) {
  const where = [h("bdi", grip.held), `’s ${spaced(grip.at)}`];
  const what = grip.hands
    ? [" holds ", where, ` with ${counted(grip.hands, "hand")}`]
    : [" has tied ", where];
  const helpers = piledOn(grip).map((each) => [
    ", ",
    h("bdi", each.holder),
    " piles onto ",
    h("bdi", each.held),
  ]);
  return h("li", stateChip(grip.state), " ", h("span", h("bdi", grip.holder), what, helpers));
}

const line = (name, ...points) => svg(`polyline.${name}`, { points: points.join(" ") });

function trunk({ card, x, body }) {
  const [cx, cy] = body.head;
  return [
    line("limb.far", body.shoulder, ...body.arms.left),
    line("limb.leg.far", body.hip, ...body.legs.left),
    line("limb.leg", body.hip, ...body.legs.right),
    line("limb", body.shoulder, body.head),
    line("trunk", body.shoulder, body.hip),
    svg("circle.head", { cx, cy, r: 14 }),
    svg("text.initial", { x: cx, y: cy }, initialOf(card.name)),
    svg("text.name", { x, y: 23 }, shortened(card.name, 10)),
  ];
}

function arms({ body }) {
  const [elbow, hand] = body.arms.right;
  return [line("outline", elbow, hand), line("limb", body.shoulder, elbow, hand)];
}

function mark({ grip, point, tether }) {
  const [cx, cy] = point;
  const rope = [-7, 0, 7].map((dx) => line("rope", [cx + dx - 2, cy + 13], [cx + dx + 2, cy - 13]));
  return svg(
    "g.hold",
    { "data-state": grip.state },
    tether && line("tether", tether, point),
    grip.hands
      ? [svg("circle.halo", { cx, cy, r: 16 }), svg("circle.spot", { cx, cy, r: 7.5 })]
      : rope,
  );
}

/** A label above the figures, on a line down to the grip. Neighbours lean away from each other. */
function callout({ grip, point }, i, count) {
  const text = `${grip.state} · ${shortened(spaced(grip.at), 14)}`;
  const width = text.length * LETTER_WIDTH + 14;
  const lean = count === 1 ? 0 : i < count / 2 ? -1 : 1;
  const x = point[0] + lean * (width / 2 - 6);
  const y = count > 2 && i > 0 && i < 3 ? -202 : -176;
  const shift = count === 2 ? lean * 9 : 0;
  return svg(
    "g.hold",
    { "data-state": grip.state },
    line("leader", [point[0] + shift, y], point),
    svg("rect.tag", { x: x + shift - width / 2, y: y - 11, width, height: 22, rx: 11 }),
    svg("text", { x: x + shift, y }, text),
  );
}
