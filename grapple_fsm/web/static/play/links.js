// The game master's list of seats, each with the link that lets someone sit in it.

import { discard, keep, seatLink, tokensOf } from "../api/seats.js";
import { button, fill, h } from "../lib/dom.js";
import { confirmed, copyButton, dialog, notice } from "../lib/widgets.js";
import { GM, SPECTATOR, seatName } from "../lib/words.js";

const POWERS = new Map([
  [GM, "moves anyone, and corrects"],
  [SPECTATOR, "only watches"],
]);

const ABOUT =
  "Send each player their own link. Whoever has a link can play that seat, and a new link ends the old one.";
const LOOPBACK = ["localhost", "127.0.0.1", "[::1]"];
const LOCAL_ONLY =
  "These links work only on this computer. For phones, serve with --host and --key, and open the page by its network address.";

export function openSeats(source, notes = null) {
  const { id, story } = source;
  const [list, said] = [h("ul.stack"), notice()];

  // Another device may have replaced a link, so only the server knows which still work.
  async function draw() {
    const held = [...tokensOf(id).values()];
    const linked = new Map((await source.seats(held)).map(({ seat, token }) => [seat, token]));
    const live = [...linked.values()];
    discard(
      id,
      held.filter((token) => !live.includes(token)),
    );
    const players = [...story.now.fighters.keys(), ...linked.keys()].filter(
      (seat) => !POWERS.has(seat),
    );
    fill(
      list,
      [...new Set(players), SPECTATOR, GM].map((seat) => row(seat, linked)),
    );
  }

  async function renew(seat, isLinked) {
    const name = seatName(seat);
    const cost = isLinked
      ? "Anyone who has the old link loses the seat."
      : "Whoever has it can sit there.";
    if (!(await confirmed(`A new link for ${name}?`, cost, "Make the link"))) return;
    keep(id, [[seat, (await source.newToken(seat)).token]]);
    await draw();
    said.say("good", `${name} has a new link.`, isLinked && " The old one no longer works.");
  }

  function row(seat, linked) {
    const name = seatName(seat);
    const link = linked.get(seat) && seatLink(id, linked.get(seat));
    const left = !story.now.fighters.has(seat) && "is out of the fight, but can still watch";
    const label = link ? "Replace" : "Make a link";
    const onfocus = ({ target }) => target.select();
    const unknown = linked.has(seat) ? "Its link is on another device." : "It has no link yet.";
    return h(
      "li.seat",
      h("p", h("b", name), " ", h("span.muted", POWERS.get(seat) ?? left)),
      link
        ? [
            h("input", { readonly: true, value: link, "aria-label": `Link for ${name}`, onfocus }),
            copyButton("Copy", () => link, `Copy the link of ${name}`),
          ]
        : h("small.muted", unknown),
      seat !== GM &&
        button(
          link ? ".quiet.small" : ".small",
          () => renew(seat, linked.has(seat)).catch(said.fail),
          { "aria-label": `${label}: ${name}` },
          label,
        ),
    );
  }

  const local = LOOPBACK.includes(location.hostname) && h("p.notice", LOCAL_ONLY);
  const warning = notes && h("p.notice", { "data-tone": "warn" }, notes);
  dialog("seats", "Seats", warning, h("p.muted", ABOUT), list, said.node, local);
  draw().catch(said.fail);
}
