// The form for the opening of a fight: its fighters, house rules and dice.

import { create } from "../api/creating.js";
import { json, query } from "../api/http.js";
import { diceForm } from "../forms/dice.js";
import { objectForm, redrawn } from "../forms/fields.js";
import { houseRulesForm } from "../forms/house-rules.js";
import { refreshChoices } from "../forms/inputs.js";
import { formContext, moveSchema, setupSchema } from "../forms/schema.js";
import { renamed } from "../forms/values.js";
import { button, h, panel } from "../lib/dom.js";
import { notice, prose } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { enterNewTable } from "../play/table.js";
import { chooseFighter } from "./alone.js";
import { fightersForm } from "./fighters.js";
import { fightOf, houseRulesOf, suitedTo } from "./opening.js";

const DICE = [
  ["fair", "Fair dice", "The server rolls. Once the fight is closed, anyone can check every die."],
  ["given", "Table dice", "You roll real dice, and type in only the rolls that are needed."],
  ["seeded", "Seeded dice", "The file’s seed supplies every roll, the same each time."],
];
const OWN_PANELS = ["rules", "fighters", "house_rules", "dice", "seed", "rolls"];

/** `saved` is kept up with the form, until the fight starts. `file` is the opening's own, if any. */
export function setupForm(schemas, opening, { saved, file, signal }) {
  let { moves = [], edited = false } = opening;
  let roster = null;
  const context = formContext(
    schemas,
    () => roster?.names() ?? opening.fighters.map(([name]) => name),
    true,
  );
  const schema = { ...setupSchema(schemas), required: [] };
  const houseRules = houseRulesForm(schemas, context, (fight) =>
    houseRulesOf(fight, form.elements.dice.value, schemas.reference),
  );
  const more = () => "Turn order, positions and grapples already made";
  const others = redrawn((value) =>
    objectForm(schema, value, context, { omit: OWN_PANELS, upFront: (key) => key in value, more }),
  );
  const rolls = redrawn((value) =>
    objectForm(
      { properties: value.rolls ? { rolls: schema.properties.rolls } : {} },
      value,
      context,
    ),
  );
  const [said, needed] = [notice(), diceForm(opening.typed)];

  function showSetup({ house_rules, rolls: given, ...rest }) {
    houseRules.show(house_rules);
    others.show(rest);
    rolls.show({ rolls: given });
  }
  const readSetup = () => ({ ...others.read(), ...rolls.read(), house_rules: houseRules.read() });

  function follow(from, to) {
    const setup = readSetup();
    if (!from) return showSetup({ ...setup, order: setup.order && [...setup.order, to] });
    showSetup(renamed(setup, schema, context.defs, from, to));
    const moved = (move) => renamed(move, moveSchema(schemas, move.do), context.defs, from, to);
    // A move of someone who was removed stays, so that play stops there and says why.
    moves = moves.map((move) => (to ? moved(move) : move));
  }

  function read() {
    const [setup, fighters, dice] = [readSetup(), roster.read(), form.elements.dice.value];
    return { ...opening, setup, fighters, dice, moves, edited, typed: needed.typed() };
  }

  function oninput({ target }) {
    edited = true;
    const { setup, dice } = read();
    if (target.name === "dice")
      houseRules.show(suitedTo(dice, setup.house_rules, schemas.reference));
    // Other fighters or other dice need other rolls, and Start asks for those.
    if (!needed.node.contains(target)) needed.show([]);
    rolls.node.hidden = dice === "fair";
    refreshChoices(form);
    saved.set(read());
  }

  async function start(send, automated = null) {
    const now = read();
    all.disabled = true;
    try {
      const [created, notes] = await send(fightOf({ ...now, setup: needed.addedTo(now.setup) }));
      saved.set(null);
      enterNewTable(created, { notes, automated });
    } catch (error) {
      all.disabled = false;
      said.fail(error);
      needed.ask(error.needs ?? []);
      said.node.scrollIntoView({ block: "nearest" });
    }
  }

  const afresh = async (fight) => [await create("encounters", fight, { said, signal })];

  // The file itself also has its lines and what it expects, which an edit makes void.
  async function withMoves(fight) {
    const sent = file && !edited ? file : new File([json(fight.set("moves", moves))], "fight.json");
    const path = `uploads/play${query({ name: sent.name })}`;
    const played = await create(path, sent, { said, signal });
    return [played.encounter, shortfall(played, moves.length, sent === file)];
  }

  roster = fightersForm(schemas, opening.fighters, context, follow);
  showSetup(opening.setup);
  rolls.node.hidden = opening.dice === "fair";
  const option = ([value, name, about]) => {
    const radio = h("input", {
      type: "radio",
      name: "dice",
      value,
      checked: value === opening.dice,
    });
    return (
      (value !== "seeded" || opening.setup.seed) &&
      h("label.option", radio, h("b", name), h("span", about))
    );
  };
  const onsubmit = (event) => {
    event.preventDefault();
    start(afresh);
  };
  async function alone() {
    const automated = form.reportValidity() && (await chooseFighter(read()));
    if (automated) start(afresh, automated);
  }
  const played = h(
    ".panel.played",
    h(
      "p",
      `This fight comes with ${counted(moves.length, "move")}. They are played from the opening below, with your changes.`,
    ),
    button(
      ".primary",
      () => form.reportValidity() && start(withMoves),
      "Open with its moves played",
    ),
  );
  const choice = h(".options", { role: "radiogroup", "aria-label": "Dice" }, DICE.map(option));
  const form = h(
    "form.stack.setup",
    { onsubmit, oninput },
    moves.length > 0 && played,
    opening.notes?.map((note) => h("p.muted", prose(note))),
    panel("cast", "Fighters", roster.node, others.node),
    panel("house", "House rules", houseRules.node),
    panel("which-dice", "Dice", choice, rolls.node, needed.node),
    said.node,
    h(
      ".actions",
      h("button.primary.large", "Start the fight", moves.length > 0 && " afresh"),
      button(".large", alone, "Start it alone"),
    ),
  );
  const all = h("fieldset", form);
  saved.set(read());
  return {
    node: all,
    rules: opening.setup.rules,
    addSheet: roster.addSheet,
    isEdited: () => edited,
  };
}

function shortfall({ stopped_at, problems }, total, hasLines) {
  const stop =
    stopped_at &&
    `Play stopped at move ${stopped_at} of ${total}, so that and the rest were not played.`;
  const lines = problems.map(({ line, message }) =>
    hasLines && line ? `Line ${line}: ${message}` : message,
  );
  return [stop, ...lines.slice(-3)].filter(Boolean).join("\n");
}
