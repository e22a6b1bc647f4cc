// Who holds whom, where, and in what state: drawn, and listed in words beneath.

import { h, svg } from "../lib/dom.js";
import { stateChip } from "../lib/widgets.js";
import { counted, namesIn, shortened, spaced } from "../lib/words.js";
import { meansOf, piledOn, staged } from "./staging.js";

const MOST_CALLOUTS = 4;
const LETTER_WIDTH = 6.6;
const MARGINS = 190;
const SMALLEST_SCALE = 0.6;
// Below this, a callout cannot be read, and the words beneath say the same.
const CALLOUT_SCALE = 0.8;

/** A numbered fighter, such as `Guard 2`, is told from the others by the number. */
export const initialOf = (name) => /\D(\d\d?)$/.exec(name)?.[1] ?? [...name][0].toUpperCase();

/** `room` is its width on the screen. */
export function picture(story, scene, room) {
  const { figures, holds } = staged(
    scene,
    ownFighters(story, scene),
    room / SMALLEST_SCALE - MARGINS,
  );
  const middle = (figures.at(-1)?.x ?? 0) / 2;
  const width = Math.max(340, 2 * middle + MARGINS);
  const leading = holds.filter((hold) => !hold.grip.helping);
  const callouts = leading
    .slice(0, room / width < CALLOUT_SCALE ? 0 : MOST_CALLOUTS)
    .sort((a, b) => a.point[0] - b.point[0]);
  const top = callouts.length > 2 ? -218 : callouts.length || room >= width ? -192 : -165;
  // Names that would run into each other take turns on two lines.
  const crowded = figures.length > 2 && room < width;
  const layer = (draw) =>
    figures.map((each, i) =>
      svg(
        "g.figure",
        { "--fighter": story.colourOf(each.card.name) },
        draw(each, crowded && i % 2),
      ),
    );
  const drawing = svg(
    "svg",
    {
      viewBox: `${middle - width / 2} ${top} ${width} ${(crowded ? 56 : 34) - top}`,
      "aria-hidden": "true",
      "--shrunk": Math.max(1, width / room),
    },
    svg("ellipse.ground", { cx: middle, cy: 0, rx: width / 2 - 14, ry: 9 }),
    callouts.map((hold, i) => callout(hold, i, callouts.length)),
    layer(trunk),
    layer(arms),
    holds.map(mark),
  );
  const grips = [...scene.grips.values()];
  const words = grips.length ? h("ul.grips", grips.map(sentence)) : h("p.grips", "Nobody is held.");
  const unseen = scene.fighters.size - figures.length;
  const rest = unseen > 0 && h("p.grips", `${counted(unseen, "more fighter")} not drawn.`);
  return h("figure.picture", drawing, h("figcaption", words, rest));
}

/** Who made this move and whom it names, or else the move that it answers. */
function ownFighters(story, { frame, fighters }) {
  const before = story.scenes[frame.n - 1]?.frame;
  const answered = before?.owed && before.turn === frame.by && before.by;
  const named = (text = "") => namesIn(text, fighters.keys()).map(({ name }) => name);
  const own = [frame.by, ...named(frame.text), answered, ...named(frame.outcome)];
  return [...new Set(own.filter((name) => fighters.has(name)))];
}

function sentence(grip) {
  const where = [h("bdi", grip.held), `’s ${spaced(grip.at)}`];
  const means = grip.means ?? (grip.hands > 0 && counted(grip.hands, "hand"));
  const what = [
    grip.hands ? [" holds ", where] : [" has bound ", h("bdi", grip.held)],
    means && ` with ${means}`,
    grip.remarks?.map((each) => `, ${spaced(each)}`),
  ];
  const helpers = piledOn(grip).map((each) => [
    ", ",
    h("bdi", each.holder),
    " piles onto ",
    h("bdi", each.held),
  ]);
  return h("li", stateChip(grip.state), " ", h("span", h("bdi", grip.holder), what, helpers));
}

const line = (name, ...points) => svg(`polyline.${name}`, { points: points.join(" ") });

function trunk({ card, x, body }, isLow) {
  const [cx, cy] = body.head;
  return [
    line("limb.far", body.shoulder, ...body.arms.left),
    line("limb.leg.far", body.hip, ...body.legs.left),
    line("limb.leg", body.hip, ...body.legs.right),
    line("limb", body.shoulder, body.head),
    line("trunk", body.shoulder, body.hip),
    svg("circle.head", { cx, cy, r: 14 }),
    svg("text.initial", { x: cx, y: cy }, initialOf(card.name)),
    svg("text.name", { x, y: isLow ? 44 : 23 }, shortened(card.name, 10)),
  ];
}

/** What is drawn over a foe: the near arm, and a leg that grips. */
function arms({ body, kicksUp }) {
  const [elbow, hand] = body.arms.right;
  return [
    kicksUp && line("limb.leg", body.hip, ...body.legs.right),
    line("outline", elbow, hand),
    line("limb", body.shoulder, elbow, hand),
  ];
}

function mark({ grip, point, tether }) {
  const [cx, cy] = point;
  const turns = (gap) =>
    [-gap, 0, gap].map((dx) => line("rope", [cx + dx - 2, cy + 13], [cx + dx + 2, cy - 13]));
  const halo = svg("circle.halo", { cx, cy, r: 16 });
  const shapes = {
    rope: turns(7),
    cuffs: [-7, 7].map((dx) => svg("circle.cuff", { cx: cx + dx, cy, r: 7.5 })),
    body: [svg("circle.halo", { cx, cy, r: 22 }), turns(11)],
    mouth: [
      halo,
      line("teeth", ...[-10, -5, 0, 5, 10].map((dx, i) => [cx + dx, cy + (i % 2 ? 5 : -5)])),
    ],
  };
  return svg(
    "g.hold",
    { "data-state": grip.state, "data-means": meansOf(grip) },
    tether && line("tether", tether, point),
    shapes[meansOf(grip)] ?? [halo, svg("circle.spot", { cx, cy, r: 7.5 })],
  );
}

/** A label above the figures, on a line down to the grip. Neighbours lean away from each other. */
function callout({ grip, point }, i, count) {
  const text = `${grip.state} · ${shortened((!grip.hands && grip.means) || spaced(grip.at), 14)}`;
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
