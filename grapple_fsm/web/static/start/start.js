// The start page: an example, a file, or fighters of your own.

import { create, importArchive } from "../api/creating.js";
import { get, mistakeText, send } from "../api/http.js";
import { describeRules } from "../api/source.js";
import { isArchive, readFiles } from "../api/uploads.js";
import { dropZone, fileButton } from "../forms/files.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { masthead } from "../lib/masthead.js";
import { slot } from "../lib/storage.js";
import { confirmed, notice, prose } from "../lib/widgets.js";
import { enterNewTable } from "../play/table.js";
import { chooseFighter } from "./alone.js";
import { blankOpening, fightOf, openingOf, withFairDice } from "./opening.js";
import { setupForm } from "./setup.js";
import { yourTables } from "./tables.js";

const PITCH =
  "Run a grapple from everyone’s phone. Every ruling shows its working, and any move can be disputed.";

export async function openStart(root, signal) {
  const [said, ways, setup] = [notice(), h(".ways-in"), h(".stack")];
  const saved = slot(sessionStorage, "opening");
  let queue = Promise.resolve();
  let form = null;
  // One thing at a time, and none is dropped.
  const trying = (task) => (argument) => {
    queue = queue.then(async () => {
      if (signal.aborted) return;
      said.clear();
      root.ariaBusy = "true";
      await task(argument).catch((error) => {
        said.fail(error);
        said.node.scrollIntoView({ block: "center" });
      });
      root.ariaBusy = null;
    });
  };

  /** Resolves to whether it was shown. `opening` is a function of the rules' schemas. */
  async function setUp(rules, opening, file = null) {
    const cost = "The fight that you were setting up will be lost.";
    if (form?.isEdited() && !(await confirmed("Start over?", cost, "Start over"))) return false;
    const schemas = await describeRules(rules, signal);
    const shown = opening(schemas);
    form = setupForm(schemas, shown, { saved, file, signal });
    const heading = h("h2.chosen", { tabindex: -1 }, shown.title);
    fill(setup, heading, form.node);
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
    return true;
  }

  /** Reads all that it can, and then names each file that it did not use. */
  async function take(files, title = undefined) {
    const archived = await Promise.all(files.map(isArchive));
    if (files.length === 1 && archived[0]) {
      return enterNewTable(await importArchive(files[0], { said, signal }));
    }
    const { fights, sheets, problems } = await readFiles(files.filter((_, i) => !archived[i]));
    const unused = (name, why) => problems.push({ message: `${name} was not used: ${why}.` });
    for (const { name } of files.filter((_, i) => archived[i]))
      unused(name, "drop an archive alone");
    const [fight, ...more] = fights;
    for (const { file } of more) unused(file, "one fight is set up at a time");
    if (fight) {
      const whole = files.length === 1 ? files[0] : null;
      const opening = (schemas) => openingOf(fight, schemas, title);
      if (!(await setUp(fight.setup.rules, opening, whole))) return;
    } else if (sheets.length && !sheets.some((sheet) => sheet.rules === form?.rules)) {
      await setUp(sheets[0].rules, blankOpening);
    }
    for (const sheet of sheets) {
      if (sheet.rules === form.rules) form.addSheet(sheet);
      else unused(sheet.file, "it is a sheet for other rules");
    }
    if (!problems.length) return;
    said.say("bad", prose(problems.map(mistakeText).join("\n")));
    said.node.scrollIntoView({ block: "center" });
  }

  async function playAlone(rules, examples) {
    const [schemas, { fight, title }] = await Promise.all([
      describeRules(rules, signal),
      duelAmong(examples),
    ]);
    const opening = withFairDice(openingOf(fight, schemas, title), schemas);
    const automated = await chooseFighter(opening);
    if (!automated) return;
    enterNewTable(await create("encounters", fightOf(opening), { said, signal }), { automated });
  }

  function ruleSet({ name, title }, examples) {
    const example = (each) => {
      const open = trying(async () => take([await exampleFile(each)], each.title));
      return h("li", button(".example", open, h("span", each.title), icon("next")));
    };
    const fresh = trying(() => setUp(name, blankOpening));
    const alone = trying(() => playAlone(name, examples));
    const hasAny = examples.length > 0;
    return panel(
      "rule-set",
      title,
      h(
        ".actions",
        hasAny && button(".primary", alone, { "aria-label": `Play alone: ${title}` }, "Play alone"),
        button("", fresh, { "aria-label": `New ${title} fight` }, icon("plus"), "New fight"),
      ),
      hasAny && [h("h3", "Examples"), h("ul", examples.map(example))],
    );
  }

  document.title = "grapple";
  const invitation = h(
    "p",
    h("b", "Have a fight file, an archive or character sheets?"),
    " Drop them here.",
  );
  fill(
    root,
    masthead("#"),
    h(
      "main.page",
      h(".hero", h("h1", "Who holds whom, and why."), h("p", PITCH)),
      yourTables(),
      ways,
      dropZone(trying(take), signal, invitation, fileButton("Choose a file", trying(take), true)),
      said.node,
      setup,
    ),
  );
  trying(async () => {
    const [{ rules }, { examples }] = await Promise.all([
      get("rules", { signal }),
      get("examples", { signal }),
    ]);
    const own = ({ name }) => examples.filter((each) => each.rules === name);
    fill(
      ways,
      rules.map((each) => ruleSet(each, own(each))),
    );
    const kept = saved.get();
    if (kept?.edited) await setUp(kept.setup.rules, () => kept);
  })();
}

/** The demo if it has two fighters, or else the first example that has, or else the last. */
async function duelAmong(examples) {
  let found = null;
  for (const each of examples.toSorted((a, b) => +(b.name === "demo") - +(a.name === "demo"))) {
    const [fight] = (await readFiles([await exampleFile(each)])).fights;
    found = { fight, title: each.title };
    if (fight.names.length === 2) break;
  }
  return found;
}

async function exampleFile({ rules, name }) {
  return new File([await (await send("GET", `examples/${rules}/${name}`)).blob()], `${name}.yaml`);
}
