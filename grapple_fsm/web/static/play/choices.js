// The legal moves as buttons with their odds, and the rest with the reason why not.

import { button, folded, h } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";
import { iconButton, prose, ruleTag } from "../lib/widgets.js";
import { capital, namesIn, percent, spaced, titled } from "../lib/words.js";

const VARIANTS_IN_VIEW = 6;
const FOES_IN_VIEW = 2;

/** `take(choice)` makes a legal move, and `open(move)` opens a move's whole form. */
export function choices({ legal, refused, owed }, context) {
  const { take, open, schemaOf, isSample, canWaive, names } = context;
  const kinds = [...Map.groupBy(legal, kindOf).values()];
  const isMain = (kind) => kind.some((choice) => choice.odds || (owed && !isSample(choice)));
  const offer = (selector, choice, label) => {
    const [text, odds] = [plain(choice.text), choice.odds];
    const chance = odds && chanceText(odds);
    const named = {
      "aria-label": [label, text, chance].filter(Boolean).join(". "),
      title: [text, chance].filter(Boolean).join(": "),
    };
    const meter = odds && h("span.odds", { "--share": odds.overall }, percent(odds.overall));
    // The second half of a double click would land on the next list of moves.
    const onclick = ({ detail }) => detail < 2 && take(choice);
    return button(
      selector,
      onclick,
      named,
      h("span", label, choice.presumes && h("small", "on your word")),
      meter,
    );
  };
  const variants = (kind) =>
    variantLabels(kind, schemaOf(kind[0].move.do)).map(
      (label, i) => parties(kind[i], names) ?? label,
    );
  const sole = (choice) => {
    const detail = parties(choice, names) ?? chosenWords(choice, schemaOf(choice.move.do));
    return [titled(kindOf(choice)), detail].filter(Boolean).join(": ");
  };

  /** Where there are several ways to go for each of several foes, each foe gets a heading. */
  function byFoe(kind) {
    const foes = [...Map.groupBy(kind, (choice) => choice.group).values()];
    if (foes.length === 1 || foes.length === kind.length) return main(kind);
    const name = titled(kindOf(kind[0]));
    const groups = foes.map((own) =>
      main(own, [name, own[0].move.target].filter(Boolean).join(": ")),
    );
    const rest = groups.splice(FOES_IN_VIEW);
    return [groups, rest.length > 0 && folded(`${name} someone else`, () => h(".kinds", rest))];
  }

  function main(kind, name = titled(kindOf(kind[0]))) {
    const options = iconButton("options", `${name} with options`, () => open(kind[0].move));
    if (kind.length === 1) return h(".kind", offer(".choice", kind[0], sole(kind[0])), options);
    const isName = (label) => names.some((each) => label.startsWith(each));
    const buttons = variants(kind).map((label, i) =>
      offer(".variant", kind[i], isName(label) ? label : capital(label)),
    );
    const rest = buttons.splice(VARIANTS_IN_VIEW);
    const more = rest.length > 0 && folded(`${rest.length} more`, () => h(".variants", rest));
    const group = { role: "group", "aria-label": name };
    return h(".kind.many", group, h("h3", name), h(".variants", buttons), options, more);
  }

  function minor(kind) {
    const name = titled(kindOf(kind[0]));
    return variants(kind).map((label, i) =>
      offer(
        ".small",
        kind[i],
        kind.length > 1 || parties(kind[i], names) ? `${name}: ${label}` : name,
      ),
    );
  }

  const minors = kinds.filter((kind) => !isMain(kind));
  return [
    h(".kinds", kinds.filter(isMain).map(byFoe)),
    minors.length > 0 && h(".minor", minors.map(minor)),
    whyNot(refused, canWaive && open),
  ];
}

/** A group is one kind of move at one foe. Each of a table's own moves is a kind of its own. */
const kindOf = ({ group, move: { target } }) =>
  target ? group.slice(0, -target.length - 1) : group;

function chanceText({ success, overall, question }) {
  const first = `${percent(success)} that ${plain(question)}`;
  return overall === success ? first : `${first}, and ${percent(overall)} that it then works`;
}

/** Tells moves of one kind apart by the fields in which they differ. */
function variantLabels(kind, schema) {
  const valueIn = (choice, key) => choice.move[key] ?? schema.properties[key].default;
  const keys = [...new Set(kind.flatMap((choice) => Object.keys(choice.move)))];
  const differs = (key) => new Set(kind.map((each) => String(valueIn(each, key)))).size > 1;
  const label = (choice) =>
    worded(
      keys.filter(differs).map((key) => [key, valueIn(choice, key)]),
      schema,
    );
  return kind.map((choice) => label(choice) || "plain");
}

/** The words that a move has chosen, for one that is the only one of its kind: `kick`. */
function chosenWords(choice, schema) {
  const { by, do: _, ...fields } = choice.move;
  const words = Object.entries(fields).filter(
    ([, value]) => typeof value === "string" && value !== kindOf(choice),
  );
  return worded(words, schema);
}

/** Where a move involves a third fighter, its target alone would not say who is on which side. */
function parties({ text, move: { by, target } }, names) {
  const others = namesIn(text, names).filter(({ name }) => name !== by);
  const isThreeSided = target && others.some(({ name }) => name !== target);
  return isThreeSided ? plain(text.slice(others[0].index)) : null;
}

function worded(fields, schema) {
  const isName = (key) => JSON.stringify(schema.properties[key]).includes('"x-names"');
  const word = ([key, value]) => {
    if (value == null || value === false) return [];
    if (typeof value === "string") return isName(key) ? value : spaced(value);
    return typeof value === "number" ? `${spaced(key)} ${value}` : spaced(key);
  };
  return fields.flatMap(word).join(", ");
}

/** Each reason once, with the moves that it rules out. */
function whyNot(refused, open) {
  const row = (alike) => {
    const { message, rule } = alike[0];
    const oneOfEach = (moves) =>
      [...Map.groupBy(moves, (each) => each.move.do).values()].map(([first]) => first);
    const [kinds, waivable] = [alike, alike.filter((each) => each.waivable)].map(oneOfEach);
    const name = ({ move }) => titled(move.do);
    const waive = (each) => [
      " ",
      button(
        ".link",
        () => open(each.move, { also: "allow" }),
        `Allow ${name(each).toLowerCase()}`,
      ),
    ];
    return h(
      "li",
      h("b", kinds.map(name).join(", ")),
      h("p", prose(message), " ", ruleTag(rule)),
      open && h("p.waivers", waivable.map(waive)),
    );
  };
  const reasons = [...Map.groupBy(refused, (each) => each.message).values()];
  return (
    reasons.length > 0 && folded("Not possible now", () => h("ul.plain.refused", reasons.map(row)))
  );
}
