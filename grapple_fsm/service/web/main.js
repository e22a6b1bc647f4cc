import { place } from "./lib/address.js";
import { openTable } from "./play/table.js";
import { openStart } from "./start/start.js";

let visit;

function route() {
  visit?.abort();
  visit = new AbortController();
  for (const open of document.querySelectorAll("dialog")) open.close();
  const open = place().has("encounter") ? openTable : openStart;
  open(document.getElementById("app"), visit.signal);
  scrollTo(0, 0);
}

addEventListener("hashchange", route);
route();
