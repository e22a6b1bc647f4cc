// The fight at one move: whose turn it is, the picture, and a card for each fighter.

import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { plain, valueText } from "../lib/identifiers.js";
import { capital, number, spaced } from "../lib/words.js";
import { openFighter } from "./fighter.js";
import { initialOf, picture } from "./picture.js";

export function sceneView({ story, rules, schemas }) {
  const [turn, tense, drawing, cards] = [h("h2.turn"), h(""), h(""), h("ul.fighters")];
  const latest = h("p.latest");
  let drawn = null;
  const stage = h(".stage", h(".scene-head", turn, tense), latest, drawing);
  return {
    node: h("section.panel.scene", { "aria-label": "The fight" }, stage, cards),
    stage,
    show(n) {
      const scene = story.scenes[n];
      const { frame } = scene;
      fill(
        tense,
        frame.winner && h("span.chip.good", `Won by ${frame.winner}`),
        n < story.last && h("span.chip.past", story.isStruck(n) ? "Struck" : "In the past"),
      );
      // A card that is being pressed must not be replaced.
      if (scene === drawn) return;
      drawn = scene;
      fill(turn, turnText(scene));
      const clock = h(
        "span.clock",
        `#${n} · ${capital(rules.clock)} ${frame.made_at ?? frame.time}`,
      );
      fill(latest, clock, " ", h("b", `${plain(frame.text)}.`), " ", plain(frame.outcome));
      fill(drawing, picture(story, scene, drawing.clientWidth));
      const card = (each) => {
        const open = () => openFighter(schemas, scene, each.name);
        return fighterCard(each, rules, story.colourOf(each.name), scene.turn, open);
      };
      fill(cards, [...scene.fighters.values()].map(card));
    },
  };
}

export function turnText({ frame, turn }) {
  if (frame.do === "close") return "The encounter is closed";
  if (turn === null) return frame.turn === null ? "Nobody is left to move" : "Anyone may move";
  return frame.owed ? `${turn} owes a move: ${spaced(frame.owed)}` : `${turn}’s turn`;
}

function fighterCard(card, rules, colour, turn, open) {
  const facts = [
    spaced(card.posture),
    card.hex && `hex ${card.hex.map(number).join(", ")}`,
    card.holding.length > 0 && `holding ${spaced(card.holding.join(", "))}`,
  ];
  return h(
    "li.fighter",
    { "--fighter": colour, "aria-current": card.name === turn && "true" },
    h(
      ".fighter-head",
      h("span.avatar", { "aria-hidden": "true" }, initialOf(card.name)),
      h(
        "h3",
        button(
          ".opener",
          open,
          { "aria-haspopup": "dialog", title: "Show the whole fighter" },
          card.name,
        ),
      ),
      icon("next"),
    ),
    card.name === turn && h("span.chip.to-move", "to move"),
    rules.meters.map((each, i) => meter(each.label, ...card.meters[i])),
    h(
      "p.facts",
      capital(facts.filter(Boolean).join(" · ")),
      card.conditions.map((each) => [" ", h("span.chip.bad", valueText(spaced(each)))]),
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
