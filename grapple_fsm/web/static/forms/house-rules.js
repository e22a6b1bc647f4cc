// A table's house rules: its readings, numbers and own moves, and the file that holds them.

import { readFiles } from "../api/uploads.js";
import { button, download, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { confirmed, notice } from "../lib/widgets.js";
import { objectForm, redrawn } from "./fields.js";
import { fileButton } from "./files.js";
import { announceInput } from "./rows.js";

/** Gives `{node, show, read}`, for house rules as a fight file has them. */
export function houseRulesForm({ reference }, context) {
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
  const folding = {
    upFront: (key) => reference.house_rules.some((rule) => rule.key === key),
    more: "Your own numbers and moves",
  };
  const form = redrawn((values) => {
    const changed = only(values, isNumber);
    const shown = {
      ...only(values, (each) => !isNumber(each)),
      ...(Object.keys(changed).length > 0 && { numbers: changed }),
    };
    return objectForm({ properties }, shown, { ...context, partials }, folding);
  });
  const said = notice();
  let typed = false;
  form.node.addEventListener("input", () => (typed = true));

  function read() {
    const { numbers: changed, ...rest } = form.read();
    return { ...rest, ...changed };
  }

  async function load([file]) {
    const values = await houseRulesIn(file, reference.name);
    const cost = `Those in ${file.name} replace the ones that you have set.`;
    if (typed && !(await confirmed("Replace the house rules?", cost, "Replace"))) return;
    form.show(values);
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
async function houseRulesIn(file, rules) {
  const fight = JSON.stringify({ rules, fighters: {}, house_rules: { from: file.name } });
  const { fights, problems } = await readFiles([new File([fight], ""), file]);
  if (problems.length) throw new Error(problems.map((each) => each.message).join("\n"));
  return fights[0].setup.house_rules;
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
