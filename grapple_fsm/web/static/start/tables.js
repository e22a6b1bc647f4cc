// The tables at which this browser holds a seat.

import { forget, knownTables } from "../api/seats.js";
import { linkTo } from "../lib/address.js";
import { h, panel } from "../lib/dom.js";
import { confirmed, iconButton } from "../lib/widgets.js";

export function yourTables() {
  const row = ({ id, title }) => {
    const drop = async () => {
      const cost = "You will need a seat link to come back.";
      if (!(await confirmed(`Forget your seats at ${id}?`, cost, "Forget"))) return;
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
