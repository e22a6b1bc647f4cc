import { place } from "./lib/address.js";
import { awaitSeat } from "./play/seating.js";
import { openTable } from "./play/table.js";
import { openStart } from "./start/start.js";

let visit;
let shown = null;

function route({ oldURL = location.href } = {}) {
  const encounter = place().get("encounter");
  // The open table follows a link to one of its own moves, and so keeps its forms.
  if (encounter !== null && encounter === shown) {
    if (!place().has("token")) return;
    awaitSeat(encounter, place(oldURL).get("move"));
  }
  shown = encounter;
  visit?.abort();
  visit = new AbortController();
  for (const open of document.querySelectorAll("dialog")) open.close();
  const open = encounter === null ? openStart : openTable;
  open(document.getElementById("app"), visit.signal);
  scrollTo(0, 0);
}

// The page itself scrolls to what a link names.
history.scrollRestoration = "manual";
addEventListener("hashchange", route);
route();
