// The start page: an example, a file, or fighters of your own.

import { get, query, send } from "../api/http.js";
import { postWithKey } from "../api/key.js";
import { readSheet } from "../forms/fighter.js";
import { dropZone, fileButton, kindOf } from "../forms/files.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { masthead } from "../lib/masthead.js";
import { confirmed, notice, prose } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { enterNewTable } from "../play/table.js";
import { setupForm } from "./setup.js";
import { yourTables } from "./tables.js";

export async function openStart(root, signal) {
  const [said, ways, setup] = [notice(), h(".ways-in"), h(".stack")];
  let busy = false;
  let form = null;
  const trying = (task) => async (argument) => {
    if (busy) return;
    busy = true;
    said.clear();
    root.ariaBusy = "true";
    await task(argument).catch((error) => {
      said.fail(error);
      said.node.scrollIntoView({ block: "nearest" });
    });
    root.ariaBusy = null;
    busy = false;
  };

  const mayLeaveForm = () =>
    !form?.isEdited() ||
    confirmed("Start over?", "The fight that you were setting up will be lost.", "Start over");

  async function setUp(title, opening, ...extras) {
    if (!(await mayLeaveForm())) return;
    const schemas = await get(`rules/${opening.rules}`);
    form = setupForm(schemas, opening);
    const heading = h(
      "h2.chosen",
      { tabindex: -1 },
      title ?? `A new ${schemas.reference.title} fight`,
    );
    fill(setup, heading, extras, form.node);
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }

  async function take(files) {
    for (const file of files) {
      const kind = await kindOf(file);
      if (kind === "fight") await read(file);
      else if (kind === "sheet") await recruit(await readSheet(file));
      else if (await mayLeaveForm()) return enterNewTable(await imported(file));
    }
  }

  async function recruit(sheet) {
    if (form?.rules !== sheet.rules) await setUp(null, { rules: sheet.rules });
    if (form.rules === sheet.rules) form.addSheet(sheet);
  }

  async function read(file, title = file.name) {
    const upload = (route) => postWithKey(`uploads/${route}${query({ name: file.name })}`, file);
    const { setup, moves, notes } = await upload("fight");
    const play = async () => {
      const { encounter, problems } = await upload("play");
      enterNewTable(
        encounter,
        problems.map(({ line, message }) => (line ? `Line ${line}: ${message}` : message)),
      );
    };
    const played = h(
      ".panel.played",
      h(
        "p",
        `This fight comes with ${counted(moves, "move")}. Open it as it was played, or start it afresh below.`,
      ),
      button(".primary", trying(play), "Open with its moves played"),
    );
    await setUp(
      title,
      setup,
      moves > 0 && played,
      notes.map((note) => h("p.muted", prose(note))),
    );
  }

  async function readExample({ rules, name, title }) {
    const text = await (await send("GET", `examples/${rules}/${name}`)).blob();
    await read(new File([text], `${name}.yaml`), title);
  }

  function ruleSet({ name, title }, examples) {
    const example = (each) =>
      h(
        "li",
        button(".example", () => trying(readExample)(each), h("span", each.title), icon("next")),
      );
    const fresh = trying(() => setUp(null, { rules: name }));
    return panel(
      "rule-set",
      title,
      h("ul", examples.filter((each) => each.rules === name).map(example)),
      button(".primary", fresh, icon("plus"), `New ${title} fight`),
    );
  }

  document.title = "grapple";
  fill(
    root,
    masthead("#"),
    h(
      "main.page",
      h(
        ".hero",
        h("h1", "Who holds whom, and why."),
        h(
          "p",
          "Run a grapple from everyone’s phone. Every ruling shows its working, and any move can be disputed.",
        ),
      ),
      yourTables(),
      ways,
      dropZone(
        trying(take),
        signal,
        h("p", h("b", "Have a fight file, an archive or character sheets?"), " Drop them here."),
        fileButton("Choose a file", trying(take), true),
      ),
      said.node,
      setup,
    ),
  );
  trying(async () => {
    const [{ rules }, { examples }] = await Promise.all([
      get("rules", { signal }),
      get("examples", { signal }),
    ]);
    fill(
      ways,
      rules.map((each) => ruleSet(each, examples)),
    );
  })();
}

/** An archive keeps its id, unless this server already has a fight of that name. */
async function imported(file) {
  try {
    return await postWithKey("encounters/import", file);
  } catch (error) {
    if (error.status !== 409) throw error;
    return postWithKey(
      `encounters/import${query({ id: `copy-${Date.now().toString(36)}` })}`,
      file,
    );
  }
}
