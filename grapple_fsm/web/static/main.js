import { place } from "./lib/address.js";
import { openTable } from "./play/table.js";
import { openStart } from "./start/start.js";

let visit;
let shown = null;

function route() {
  const encounter = place().get("encounter");
  // The open table follows a link to one of its own moves, and so keeps its forms.
  if (encounter !== null && encounter === shown && !place().has("token")) return;
  shown = encounter;
  visit?.abort();
  visit = new AbortController();
  for (const open of document.querySelectorAll("dialog")) open.close();
  const open = encounter === null ? openStart : openTable;
  open(document.getElementById("app"), visit.signal);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
