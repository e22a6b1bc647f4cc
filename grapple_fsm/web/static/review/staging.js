// Who stands where in the picture, and where each arm reaches.

import { between, joints, pointOf, poseOf } from "./poses.js";

const MOST_FIGURES = 6;
const MOST_OWN = 4;
const SIDES = ["right", "left"];
const ARM = 66;
const LONGEST_REACH = 105;

/** How a grip is drawn, by the words that its game has for what holds. */
export function meansOf({ means = "", hands }) {
  if (!hands) return /cuff|manacle|shackle/.test(means) ? "cuffs" : "rope";
  return /legs|mouth|body/.exec(means)?.[0] ?? "hands";
}

/** `{figures: [{card, x, body}], holds: [{grip, point, tether}]}`, at most `room` wide. */
export function staged(scene, own, room) {
  const grips = [...scene.grips.values()].flatMap((grip) => [grip, ...piledOn(grip)]);
  const figures = cast(scene, own, grips, room);
  const byName = new Map(figures.map((figure) => [figure.card.name, figure]));
  const shown = grips.filter((grip) => byName.has(grip.holder) && byName.has(grip.held));
  const target = (grip) =>
    pointOf(byName.get(grip.held).body, meansOf(grip) === "cuffs" ? "hand" : grip.at);
  const tethers = new Map();
  for (const figure of figures) {
    const { body } = figure;
    const by = (means) =>
      shown.filter((grip) => grip.holder === figure.card.name && meansOf(grip) === means);
    for (const grip of by("legs")) {
      for (const side of SIDES) body.legs[side] = reaching(body.hip, target(grip), side);
      figure.kicksUp = true;
      tethers.set(grip, body.hip);
    }
    for (const grip of by("body")) tethers.set(grip, body.hip);
    for (const grip of by("mouth")) tethers.set(grip, body.head);
    const theirs = by("hands");
    const sides = [...SIDES];
    theirs.forEach((grip, i) => {
      // Keep an arm back for each grip still to be drawn.
      const spare = Math.max(1, sides.length - (theirs.length - 1 - i));
      for (const side of sides.splice(0, Math.min(grip.hands, spare))) {
        body.arms[side] = reaching(body.shoulder, target(grip), side);
      }
      tethers.set(grip, body.shoulder);
    });
  }
  const holds = shown.map((grip) => {
    const [point, from] = [target(grip), tethers.get(grip)];
    const byLimb = ["hands", "legs"].includes(meansOf(grip));
    if (!from || !byLimb) return { grip, point, tether: from };
    return { grip, point, tether: distance(from, point) > LONGEST_REACH && within(from, point) };
  });
  return { figures, holds };
}

/** The others in a dogpile each have their hands on the lone fighter. */
export function piledOn({ holder, held, at, hands, state, dogpile = [] }) {
  const lone = dogpile.includes(holder) ? held : holder;
  const others = dogpile.filter((name) => name !== holder && name !== held);
  return others.map((name) => ({ holder: name, held: lone, at, hands, state, helping: true }));
}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) || 1;
const within = (from, to) => between(from, to, Math.min(1, LONGEST_REACH / distance(from, to)));
const joins = (grip, name) => grip.holder === name || grip.held === name;

/** A move's own fighters are always drawn. In a crowd, bystanders give way first. */
function cast(scene, own, grips, room) {
  const partnersOf = (name) =>
    grips.filter((grip) => joins(grip, name)).flatMap((grip) => [grip.holder, grip.held]);
  const engaged = grips.flatMap((grip) => [grip.holder, grip.held]);
  const { turn } = scene.frame;
  const waiting = [...own, ...own.flatMap(partnersOf), turn, ...engaged, ...scene.fighters.keys()];
  const names = [...new Set(waiting)]
    .filter((name) => scene.fighters.has(name))
    .slice(0, MOST_FIGURES);
  const fewest = Math.min(Math.max(own.length, 2), MOST_OWN);
  for (;;) {
    const figures = placed(lineUp(scene, names, grips), grips);
    if (names.length <= fewest || figures.at(-1).x <= room) return figures;
    names.pop();
  }
}

/** Those who grapple each other stand side by side, and the rest keep the order of the cards. */
function lineUp(scene, shown, grips) {
  const names = [...scene.fighters.keys()].filter((name) => shown.includes(name));
  const partners = (name) =>
    names.filter((other) => other !== name && grips.some((g) => joins(g, name) && joins(g, other)));
  const line = new Set();
  const visit = (name) => {
    if (line.has(name)) return;
    line.add(name);
    partners(name).forEach(visit);
  };
  for (const name of names) {
    // Someone with two partners belongs between them.
    const around = partners(name);
    visit(around.length > 1 ? around[0] : name);
  }
  return [...line].map((name) => scene.fighters.get(name));
}

function placed(cards, grips) {
  const holds = (a, b) => grips.some((g) => g.hands && g.holder === a?.name && g.held === b?.name);
  const linked = (a, b) => holds(a, b) || holds(b, a);
  const isDown = (card) => poseOf(card) === "down";
  let x = 0;
  return cards.map((card, i) => {
    const [before, after] = [cards[i - 1], cards[i + 1]];
    if (before) {
      const lying = [before, card].filter(isDown).length;
      x += linked(before, card) ? [84, 80, 150][lying] : 150 + 30 * lying;
    }
    const looksBack = holds(card, before) || (linked(card, before) && !holds(card, after));
    const facing = looksBack || (before && !linked(card, after) && i >= cards.length / 2) ? -1 : 1;
    const foe = facing === 1 ? after : before;
    const uses = (means) => grips.some((g) => g.holder === card.name && meansOf(g) === means);
    const stoops = poseOf(card) === "upright" && holds(card, foe) && (isDown(foe) || uses("mouth"));
    // Someone who holds on from the ground lies with their head toward the foe, or their legs.
    const turned = isDown(card) && holds(card, foe) && !uses("legs") ? -1 : 1;
    return { card, x, body: joints(stoops ? "stooping" : poseOf(card), x, facing * turned) };
  });
}

/** A limb from its root toward a point. The two of a pair bend apart, so that both show. */
function reaching(shoulder, point, side) {
  const hand = within(shoulder, point);
  const length = distance(shoulder, hand);
  const slack = Math.max(9, Math.sqrt(Math.max(0, ARM ** 2 - length ** 2)) / 2);
  const bend =
    (slack / length) * (side === "right" ? 1 : -0.7) * Math.sign(hand[0] - shoulder[0] || 1);
  const [x, y] = between(shoulder, hand);
  return [[x - (hand[1] - shoulder[1]) * bend, y + (hand[0] - shoulder[0]) * bend], hand];
}
