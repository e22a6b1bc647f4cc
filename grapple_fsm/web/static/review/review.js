// The review screen, which the web table and the report share. It knows the fight by a source:
//
//   id, story             the encounter's id, and its `Story`
//   rules, schemas        its rule set's reference, and the schemas of its opening
//   ruling(n), dispute(n), audit()    promises of what the HTTP API calls by those names
//   archive()             a promise of the archive, as a Blob
//   report(n)             if it can make one, a promise of a report that opens on move n
//   addressOf(n)          the fragment of a link to move n, or to the latest move for null
//   auditNote             what the audit speaks for

import { linkTo, moveInAddress, rewriteAddress } from "../lib/address.js";
import { button, download, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { masthead } from "../lib/masthead.js";
import { coalesced } from "../lib/pacing.js";
import { holdStill } from "../lib/steady.js";
import { iconButton, notice } from "../lib/widgets.js";
import { auditView } from "./audit.js";
import { diagramView } from "./diagram.js";
import { judgementView } from "./judgement.js";
import { movesView } from "./moves.js";
import { sceneView } from "./scene.js";
import { scrubberView } from "./scrubber.js";
import { timelineView } from "./timeline.js";

// Browsers limit how often a page may rewrite its address.
const ADDRESS_REST_MS = 300;
const GAP_PX = 10;

/** `around` is what the page around it adds. Call `refresh` when the story has grown. */
export function showReview(root, source, around) {
  const { signal, home, tools, banner, play, corrections, opensAt = null } = around;
  const { story, rules } = source;
  // The move in view, or null to follow the latest.
  let chosen = null;
  const [said, heading] = [notice(), h("h1")];
  const views = {
    scene: sceneView(source),
    judgement: judgementView(source, corrections),
    timeline: timelineView(story, rules, go),
    diagram: diagramView(story, rules),
    moves: movesView(story, (n) => linkTo(source.addressOf(n)), openRuling),
    scrubber: scrubberView(story, go, () => views.moves.find(), signal),
  };
  const audit = auditView(source, openRuling);
  const remember = coalesced(
    () => signal?.aborted || rewriteAddress(source.addressOf(chosen)),
    ADDRESS_REST_MS,
  );

  function go(n) {
    chosen = n === null || n >= story.last ? null : Math.max(0, n);
    draw();
    remember();
  }

  /** Goes to a move's ruling. Unlike a scrub to the end, it stays there when others move. */
  function openRuling(n) {
    chosen = n;
    draw();
    remember();
    const { node } = views.judgement;
    const { top } = node.getBoundingClientRect();
    const highest = root.querySelector(".masthead").offsetHeight + GAP_PX;
    holdStill(node, top >= highest && top < innerHeight / 2 ? top : highest)();
  }

  function followLink(n) {
    if (story.scenes[n]) openRuling(n);
    else go(null);
  }

  function draw() {
    for (const view of Object.values(views)) view.show(chosen ?? story.last);
    fill(heading, [...story.cast.keys()].join(" · ") || source.id);
    root.toggleAttribute("data-past", chosen !== null && chosen < story.last);
  }

  function save() {
    said.clear();
    source.archive().then((blob) => download(`${source.id}.jsonl`, blob), said.fail);
  }

  const back = button(".back.primary", () => go(null), "Back to the present to play", icon("last"));
  const title = h(".title", heading, h("p", `${rules.title} · ${source.id}`));
  fill(
    root,
    masthead(home, title, audit.node, tools, iconButton("download", "Download the archive", save)),
    h(
      "main.table",
      h(".banners", banner, said.node),
      views.scene.node,
      h(".side", play && [play, back], views.judgement.node),
      views.timeline.node,
      views.diagram.node,
      views.moves.node,
    ),
    views.scrubber.node,
  );
  document.title = `${source.id} · grapple`;
  followLink(moveInAddress() ?? opensAt);
  addEventListener("hashchange", () => followLink(moveInAddress()), { signal });
  audit.refresh();
  return {
    /** Goes to the latest move, and brings its outcome into view. */
    showLatest() {
      go(null);
      views.scene.stage.scrollIntoView({ block: "nearest" });
    },
    refresh() {
      draw();
      audit.refresh();
    },
  };
}
