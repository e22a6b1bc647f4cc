// A table's house rules: its readings, numbers and own moves, and the file that holds them.

import { readFiles } from "../api/uploads.js";
import { button, download, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { confirmed, notice } from "../lib/widgets.js";
import { objectForm, redrawn } from "./fields.js";
import { fileButton } from "./files.js";
import { announceInput } from "./rows.js";

/**
 * Gives `{node, show, read}`, for house rules as a fight file has them. `suited(fight)` gives
 * those to show for a file that is loaded.
 */
export function houseRulesForm({ reference }, context, suited) {
  const { properties: all } = context.partials.house_rules;
  const isNumber = ([key]) => key in reference.numbers;
  const only = (values, wanted) => Object.fromEntries(Object.entries(values).filter(wanted));
  const partials = { ...context.partials, numbers: { properties: only(all, isNumber) } };
  const numbers = {
    type: "object",
    "x-partial": "numbers",
    description: "Modifiers and thresholds that you play at another value.",
  };
  const properties = { ...only(all, (each) => !isNumber(each)), numbers };
  const readings = new Map(reference.house_rules.map((rule) => [rule.key, rule]));
  const more = (key) =>
    readings.has(key) ? "Readings of the rules" : "Your own numbers and moves";
  const form = redrawn((values) => {
    const changed = only(values, isNumber);
    const shown = {
      ...only(values, (each) => !isNumber(each)),
      ...(Object.keys(changed).length > 0 && { numbers: changed }),
    };
    // One that follows the dice is always in view, so that it never changes unseen.
    const upFront = (key) => {
      const { default: usual, with_fair_dice: fair = null } = readings.get(key) ?? {};
      return readings.has(key) && (fair !== null || (values[key] ?? usual) !== usual);
    };
    return objectForm({ properties }, shown, { ...context, partials }, { upFront, more });
  });
  const said = notice();
  let typed = false;
  form.node.addEventListener("input", () => (typed = true));

  function read() {
    const { numbers: changed, ...rest } = form.read();
    return { ...rest, ...changed };
  }

  async function load([file]) {
    const fight = await asFight(file, reference.name);
    const cost = `Those in ${file.name} replace the ones that you have set.`;
    if (typed && !(await confirmed("Replace the house rules?", cost, "Replace"))) return;
    form.show(suited(fight));
    typed = false;
    said.say("good", `Read the house rules in ${file.name}.`);
    announceInput(said.node);
  }

  const loader = fileButton("Load house rules", (files) => load(files).catch(said.fail));
  const saver = saveButton(
    "Save them",
    () => (form.node.querySelector(":invalid")?.reportValidity() ?? true) && read(),
  );
  return { node: [form.node, h(".actions", loader, saver), said.node], show: form.show, read };
}

/** The server reads such a file as part of a fight, so it is sent with an empty one. */
async function asFight(file, rules) {
  const fight = JSON.stringify({ rules, fighters: {}, house_rules: { from: file.name } });
  const { fights, problems } = await readFiles([new File([fight], ""), file]);
  if (problems.length) throw new Error(problems.map((each) => each.message).join("\n"));
  return fights[0];
}

export function saveButton(label, read) {
  function save() {
    const values = read();
    if (!values) return;
    const lines = Object.entries(values).map(
      ([key, value]) => `${key}: ${JSON.stringify(value)}\n`,
    );
    download("house-rules.yaml", new Blob(lines.length ? lines : ["{}\n"]));
  }
  return button("", save, icon("download"), label);
}
