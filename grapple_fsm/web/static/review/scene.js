// The fight at one move: whose turn it is, the picture, and a card for each fighter.

import { fill, h } from "../lib/dom.js";
import { capital, number, spaced } from "../lib/words.js";
import { initialOf, picture } from "./picture.js";

export function sceneView(story, rules) {
  const [turn, clock, drawing, cards] = [h("h2.turn"), h("p.clock"), h(""), h("ul.fighters")];
  const latest = h("p.latest");
  const stage = h(".stage", h(".scene-head", turn, clock), latest, drawing);
  return {
    node: h("section.panel.scene", { "aria-label": "The fight" }, stage, cards),
    stage,
    show(n) {
      const scene = story.scenes[n];
      const { frame } = scene;
      fill(turn, turnText(scene));
      fill(
        clock,
        n < story.last && h("span.chip.past", story.isStruck(n) ? "Struck" : "In the past"),
        `${capital(rules.clock)} ${frame.time}`,
      );
      fill(latest, h("b", `#${n} ${frame.text}.`), " ", frame.outcome);
      fill(drawing, picture(story, scene));
      const card = (each) => fighterCard(each, rules, story.colourOf(each.name), scene.turn);
      fill(cards, [...scene.fighters.values()].map(card));
    },
  };
}

export function turnText({ frame, turn }) {
  if (frame.do === "close") return "The encounter is closed";
  if (turn === null) return frame.turn === null ? "Nobody is left to move" : "Anyone may move";
  return frame.owed ? `${turn} owes a move: ${spaced(frame.owed)}` : `${turn}’s turn`;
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
    ),
    card.name === turn && h("span.chip.to-move", "to move"),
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
