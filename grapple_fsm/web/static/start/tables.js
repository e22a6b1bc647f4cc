// The tables at which this browser holds a seat.

import { forget, knownTables, tokenFor } from "../api/seats.js";
import { linkTo } from "../lib/address.js";
import { h, panel } from "../lib/dom.js";
import { confirmed, iconButton } from "../lib/widgets.js";
import { seatName, when } from "../lib/words.js";

export function yourTables() {
  const tables = knownTables();
  return tables.length > 0 && panel("tables", "Your tables", h("ul", tables.map(row)));
}

function row({ id, title, game, tokens, seat, seen }) {
  const drop = async () => {
    const cost = "You will need a seat link to come back.";
    if (!(await confirmed(`Forget your seats at ${title || id}?`, cost, "Forget"))) return;
    forget(id);
    node.remove();
  };
  const [opensAs] = tokens.find(([, token]) => token === tokenFor(id)) ?? [seat];
  const facts = [game, opensAs && seatName(opensAs), when(seen)].filter(Boolean).join(" · ");
  const link = h(
    "a",
    { href: linkTo({ encounter: id }) },
    h("b", title || id),
    h("small.muted", facts),
  );
  const node = h("li", link, iconButton("fail", `Forget ${id}`, drop));
  return node;
}
