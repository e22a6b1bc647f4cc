// The fight at one move: whose turn it is, the picture, and a card for each fighter.

import { fill, h } from "../lib/dom.js";
import { capital, number, spaced } from "../lib/words.js";
import { initialOf, picture } from "./picture.js";

export function sceneView(story, rules) {
  const [turn, clock, stage, cards] = [h("h2.turn"), h("p.clock"), h(""), h("ul.fighters")];
  const latest = h("p.latest");
  const head = h(".scene-head", turn, clock, latest);
  return {
    node: h("section.panel.scene", { "aria-label": "The fight" }, head, stage, cards),
    show(n) {
      const scene = story.scenes[n];
      const past = n < story.last;
      fill(turn, story.log.closed && !past ? "The encounter is closed" : turnText(scene.frame));
      fill(
        clock,
        past && h("span.chip.past", "In the past"),
        `${capital(rules.clock)} ${scene.frame.time}`,
      );
      fill(latest, `#${n} ${scene.frame.text}`);
      fill(stage, picture(story, scene));
      const card = (each) => fighterCard(each, rules, story.colourOf(each.name), scene.frame.turn);
      fill(cards, [...scene.fighters.values()].map(card));
    },
  };
}

export function turnText({ turn, owed }) {
  if (turn === null) return "Nobody is left to move";
  return owed ? `${turn} owes a move: ${spaced(owed)}` : `${turn}’s turn`;
}

function fighterCard(card, rules, colour, turn) {
  const facts = [
    spaced(card.posture),
    card.hex && `hex ${card.hex.map(number).join(", ")}`,
    card.holding.length > 0 && `holding ${card.holding.join(", ")}`,
  ];
  return h(
    "li.fighter",
    { "--fighter": colour, "aria-current": card.name === turn && "true" },
    h(
      ".fighter-head",
      h("span.avatar", { "aria-hidden": "true" }, initialOf(card.name)),
      h("h3", card.name),
      card.name === turn && h("span.chip.accent", "to move"),
    ),
    rules.meters.map((each, i) => meter(each.label, ...card.meters[i])),
    h(
      "p.facts",
      capital(facts.filter(Boolean).join(" · ")),
      card.conditions.map((each) => [" ", h("span.chip.bad", spaced(each).replace(":", " "))]),
    ),
  );
}

function meter(label, left, full) {
  const share = full > 0 ? Math.min(1, Math.max(0, left / full)) : 0;
  return h(
    ".meter",
    h("span", label),
    h("span.bar", { "--share": share }),
    h("span.amount", h("b", number(left)), ` / ${full}`),
  );
}
