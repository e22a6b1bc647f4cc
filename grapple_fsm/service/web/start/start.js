// The start page: an example, a file, or fighters of your own.

import { get, query, send } from "../api/http.js";
import { postWithKey } from "../api/key.js";
import { forget, knownTables } from "../api/seats.js";
import { linkTo } from "../lib/address.js";
import { button, fill, h, panel } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { iconButton, masthead, notice } from "../lib/widgets.js";
import { counted } from "../lib/words.js";
import { enterNewTable } from "../play/table.js";
import { dropZone, fileButton, isArchive } from "./files.js";
import { setupForm } from "./setup.js";

export async function openStart(root, signal) {
  const [said, ways, setup] = [notice(), h(".ways-in"), h(".stack")];
  let busy = false;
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

  async function setUp(title, opening, ...extras) {
    const form = setupForm(await get(`rules/${opening.rules}`), opening);
    const heading = h("h2.chosen", { tabindex: -1 }, title);
    fill(setup, heading, extras, form);
    heading.focus({ preventScroll: true });
    heading.scrollIntoView();
  }

  async function read(file, title = file.name) {
    if (await isArchive(file)) return enterNewTable(await imported(file));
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
      notes.map((note) => h("p.muted", note)),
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
    const fresh = trying(() => setUp(`A new ${title} fight`, { rules: name }));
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
        trying(read),
        h("p", h("b", "Have a fight file or an archive?"), " Drop it here."),
        fileButton("Choose a file", trying(read)),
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

function yourTables() {
  const row = ({ id, title }) => {
    const drop = () => {
      if (!confirm(`Forget your seats at ${id}? You will need a seat link to come back.`)) return;
      forget(id);
      node.remove();
    };
    const link = h(
      "a",
      { href: linkTo({ encounter: id }) },
      h("b", title || id),
      " ",
      h("span.muted", id),
    );
    const node = h("li", link, iconButton("fail", `Forget ${id}`, drop));
    return node;
  };
  const tables = knownTables();
  return tables.length > 0 && panel("tables", "Your tables", h("ul", tables.map(row)));
}
