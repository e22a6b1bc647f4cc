// The legal moves as buttons with their odds: a row to each kind, at one foe at a time.

import { button, fill, folded, h } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";
import { iconButton } from "../lib/widgets.js";
import { capital, percent, titled } from "../lib/words.js";
import { formLabels, kindOf, listed, parties, sharedLabel } from "./labels.js";

const FORMS_IN_VIEW = 4;
const OWED_IN_VIEW = 6;

/**
 * `take(choice)` makes a legal move, and `open(move)` opens a move's whole form. `aim.foes` are the
 * targets to start from, best first, and `aim.choose(foe)` is told of a change.
 */
export function choices({ legal, owed }, context) {
  const { take, open, schemaOf, isSample, isDecisive, isOnGrip, names, aim } = context;
  const isMain = (forms) =>
    forms.some((choice) => choice.odds || isDecisive(choice) || (owed && !isSample(choice)));
  const nameOf = (forms) => titled(kindOf(forms[0]));
  const schemaFor = (forms) => schemaOf(forms[0].move.do);
  const named = (forms, detail) => [nameOf(forms), detail].filter(Boolean).join(": ");
  const labels = (forms) =>
    formLabels(forms, schemaFor(forms)).map((label, i) => parties(forms[i], names) ?? label);
  const usualLabel = (forms) =>
    parties(forms[0], names) ?? listed([sharedLabel(forms, schemaFor(forms)), labels(forms)[0]]);

  function offer(selector, choice, label) {
    const [text, odds] = [plain(choice.text), choice.odds];
    const chance = odds && chanceText(odds);
    const about = {
      "aria-label": [label, text, chance].filter(Boolean).join(". "),
      title: [text, chance].filter(Boolean).join(": "),
    };
    const meter = odds && h("span.odds", { "--share": odds.overall }, percent(odds.overall));
    // The second half of a double click would land on the next list of moves.
    const onclick = ({ detail }) => detail < 2 && take(choice);
    // Without odds to go by, a move says what it is for.
    const purpose = selector === ".choice" && !odds && plain(schemaOf(choice.move.do).description);
    const aside = choice.presumes ? "on your word" : purpose;
    const words = h("span", label, aside && h("small", aside));
    return button(selector, onclick, about, words, meter);
  }

  function variants(forms) {
    const isName = (label) => names.some((each) => label.startsWith(each));
    return labels(forms).map((label, i) =>
      offer(".variant", forms[i], isName(label) ? label : capital(label || "plain")),
    );
  }

  const options = (forms) =>
    iconButton("options", `${nameOf(forms)} with options`, () => open(forms[0].move));

  /** The usual form, and a button that unfolds the others. */
  function row(forms) {
    const usual = offer(".choice", forms[0], named(forms, usualLabel(forms)));
    if (forms.length === 1) return h(".kind", usual, options(forms));
    const others = h(".variants", { hidden: true }, variants(forms).slice(1));
    const toggle = () => {
      others.hidden = !others.hidden;
      more.ariaExpanded = String(!others.hidden);
    };
    const about = { "aria-label": `More ways: ${nameOf(forms)}`, "aria-expanded": "false" };
    const more = button(".more", toggle, about, `+${forms.length - 1}`);
    const group = { role: "group", "aria-label": nameOf(forms) };
    return h(".kind", group, h(".pair", usual, more), options(forms), others);
  }

  function spread(forms) {
    // A usual form that sets nothing has no word of its own to go on a button.
    if (forms.length === 1 || !labels(forms)[0]) return row(forms);
    const name = named(forms, sharedLabel(forms, schemaFor(forms)));
    const buttons = variants(forms);
    const rest = buttons.splice(owed ? OWED_IN_VIEW : FORMS_IN_VIEW);
    const more = rest.length > 0 && folded(`${rest.length} more`, () => h(".variants", rest));
    const group = { role: "group", "aria-label": name };
    return h(".kind.many", group, h("h3", name), h(".variants", buttons), options(forms), more);
  }

  /** A move that no dice decide. Its forms take the place of its button, once that is pressed. */
  function minor(forms) {
    if (forms.length === 1) {
      const label = isSample(forms[0]) ? `${nameOf(forms)}…` : named(forms, usualLabel(forms));
      return offer(".small", forms[0], label);
    }
    const all = labels(forms).map((label, i) => offer(".small", forms[i], named(forms, label)));
    if (parties(forms[0], names)) return all;
    const unfold = () => {
      opener.replaceWith(...all);
      all[0].focus();
    };
    const opener = button(".small", unfold, `${nameOf(forms)}…`);
    return opener;
  }

  const foeOf = (choice) => (parties(choice, names) ? undefined : choice.move.target);
  const foes = [...new Set(legal.map(foeOf).filter(Boolean))];
  const [rows, minors] = [h(".kinds"), h(".minor")];

  function draw(foe) {
    const aimed = legal.filter((choice) => (foeOf(choice) ?? foe) === foe);
    const kinds = [...Map.groupBy(aimed, kindOf).values()];
    // In a grapple, what to do about it comes before starting anything else.
    if (!owed) kinds.sort((a, b) => Number(isOnGrip(b[0])) - Number(isOnGrip(a[0])));
    const [main, rest] = [kinds.filter(isMain), kinds.filter((forms) => !isMain(forms))];
    // Where the sides are in question, no form is the usual one.
    const isSpread = (forms, i) => i === 0 || owed || parties(forms[0], names);
    fill(
      rows,
      main.map((forms, i) => (isSpread(forms, i) ? spread(forms) : row(forms))),
    );
    fill(minors, rest.map(minor));
  }

  const first = aim.foes.find((foe) => foes.includes(foe)) ?? foes[0];
  const onchange = ({ target }) => {
    aim.choose(target.value);
    draw(target.value);
  };
  const option = (foe) => h("option", { value: foe, selected: foe === first }, foe);
  draw(first);
  const inOrder = names.filter((name) => foes.includes(name));
  const chooser = h("label.inline", "Aim at", h("select", { onchange }, inOrder.map(option)));
  return [foes.length > 1 && chooser, rows, minors];
}

function chanceText({ success, overall, question, overall_question }) {
  const first = `${percent(success)} that ${plain(question)}`;
  if (overall === success) return first;
  return `${first}, and ${percent(overall)} that ${plain(overall_question)}`;
}
