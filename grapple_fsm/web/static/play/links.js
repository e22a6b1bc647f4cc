// The game master's list of seats, each with the link that lets someone sit in it.

import { keep, seatLink, tokensOf } from "../api/seats.js";
import { button, fill, h } from "../lib/dom.js";
import { confirmed, copyButton, dialog, notice } from "../lib/widgets.js";
import { GM, SPECTATOR, seatName } from "../lib/words.js";

const POWERS = new Map([
  [GM, "moves anyone, and corrects"],
  [SPECTATOR, "only watches"],
]);

const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const LOCAL_ONLY =
  "These links work only on this computer. For phones, serve with --host and --key, and open the page by its network address.";

export function openSeats(source, notes = []) {
  const { id, story } = source;
  const said = notice();

  function row(seat) {
    const node = h("li.seat");
    const name = seatName(seat);
    const renew = async () => {
      const cost = "Anyone who has an older link to this seat loses it.";
      if (!(await confirmed(`A new link for ${name}?`, cost, "Make the link"))) return;
      const { token } = await source.newToken(seat);
      keep(id, { [seat]: token });
      draw(token);
      said.say("good", `${name} has a new link. The old one no longer works.`);
    };
    const draw = (token) => {
      const link = token && seatLink(id, token);
      const label = token ? "Replace" : "Make a link";
      fill(
        node,
        h("p", h("b", name), " ", h("span.muted", POWERS.get(seat))),
        link &&
          h("input", {
            readonly: true,
            value: link,
            "aria-label": `Link for ${name}`,
            onfocus: ({ target }) => target.select(),
          }),
        link && copyButton("Copy", () => link, `Copy the link of ${name}`),
        seat !== GM &&
          button(
            link ? ".quiet.small" : ".small",
            () => renew().catch(said.fail),
            { "aria-label": `${label}: ${name}` },
            label,
          ),
      );
    };
    draw(tokensOf(id).get(seat));
    return node;
  }

  dialog(
    "seats",
    "Seats",
    notes.length > 0 && h("p.notice", { "data-tone": "warn" }, notes.join("\n")),
    h(
      "p.muted",
      "Send each player their own link. Whoever has a link can play that seat, and a new link ends the old one.",
    ),
    h("ul.stack", [...story.now.fighters.keys(), SPECTATOR, GM].map(row)),
    said.node,
    LOOPBACK.includes(location.hostname) && h("p.notice", LOCAL_ONLY),
  );
}
