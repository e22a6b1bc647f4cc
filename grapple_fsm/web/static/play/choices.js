// The legal moves as buttons with their odds, and the rest with the reason why not.

import { button, folded, h } from "../lib/dom.js";
import { iconButton, prose, ruleTag } from "../lib/widgets.js";
import { capital, percent, spaced, titled } from "../lib/words.js";

const VARIANTS_IN_VIEW = 6;
const FOES_IN_VIEW = 2;

/** `take(choice)` makes a legal move, and `open(move)` opens a move's whole form. */
export function choices({ legal, refused, owed }, { take, open, schemaOf, isSample, canWaive }) {
  const kinds = [...Map.groupBy(legal, (choice) => choice.move.do).values()];
  const isMain = (kind) => kind.some((choice) => choice.odds || (owed && !isSample(choice)));
  const offer = (selector, choice, label) => {
    const { text, odds } = choice;
    const chance = odds && `${percent(odds.success)} that ${odds.question}`;
    const named = {
      "aria-label": [label, text, chance].filter(Boolean).join(". "),
      title: [text, chance].filter(Boolean).join(": "),
    };
    const meter = odds && h("span.odds", { "--share": odds.success }, percent(odds.success));
    // The second half of a double click would land on the next list of moves.
    const onclick = ({ detail }) => detail < 2 && take(choice);
    return button(selector, onclick, named, h("span", label), meter);
  };
  const variants = (kind) => variantLabels(kind, schemaOf(kind[0].move.do));

  /** Where there are several ways to go for each of several foes, each foe gets a heading. */
  function byFoe(kind) {
    const foes = [...Map.groupBy(kind, (choice) => choice.move.target).values()];
    if (foes.length === 1 || foes.length === kind.length) return main(kind);
    const name = titled(kind[0].move.do);
    const groups = foes.map((own) =>
      main(own, [name, own[0].move.target].filter(Boolean).join(": ")),
    );
    const rest = groups.splice(FOES_IN_VIEW);
    return [groups, rest.length > 0 && folded(`${name} someone else`, () => h(".kinds", rest))];
  }

  function main(kind, name = titled(kind[0].move.do)) {
    const options = iconButton("options", `${name} with options`, () => open(kind[0].move));
    if (kind.length === 1)
      return h(
        ".kind",
        offer(".choice", kind[0], soleLabel(kind[0], schemaOf(kind[0].move.do))),
        options,
      );
    const isName = (label, { target }) => target && label.startsWith(target);
    const buttons = variants(kind).map((label, i) =>
      offer(".variant", kind[i], isName(label, kind[i].move) ? label : capital(label)),
    );
    const rest = buttons.splice(VARIANTS_IN_VIEW);
    const more = rest.length > 0 && folded(`${rest.length} more`, () => h(".variants", rest));
    const group = { role: "group", "aria-label": name };
    return h(".kind.many", group, h("h3", name), h(".variants", buttons), options, more);
  }

  function minor(kind) {
    const name = titled(kind[0].move.do);
    return variants(kind).map((label, i) =>
      offer(".small", kind[i], kind.length > 1 ? `${name}: ${label}` : name),
    );
  }

  const minors = kinds.filter((kind) => !isMain(kind));
  return [
    h(".kinds", kinds.filter(isMain).map(byFoe)),
    minors.length > 0 && h(".minor", minors.map(minor)),
    whyNot(refused, canWaive && open),
  ];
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

/** A move that is the only one of its kind, with the words that it has chosen: `Attack: kick`. */
function soleLabel({ move: { by, do: kind, ...fields } }, schema) {
  const detail = worded(
    Object.entries(fields).filter(([, value]) => typeof value === "string"),
    schema,
  );
  return detail ? `${titled(kind)}: ${detail}` : titled(kind);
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
    const kinds = [...Map.groupBy(alike, (each) => each.move.do).values()].map(([first]) => first);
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
      open && h("p.waivers", kinds.map(waive)),
    );
  };
  const reasons = [...Map.groupBy(refused, (each) => each.message).values()];
  return (
    reasons.length > 0 && folded("Not possible now", () => h("ul.plain.refused", reasons.map(row)))
  );
}
