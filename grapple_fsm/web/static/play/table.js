// A live table: the review screen, a seat to play from, and the line to the server.

import { follow } from "../api/feed.js";
import { Problem, Unreachable } from "../api/http.js";
import { keep, sit, stand, tokensToTry } from "../api/seats.js";
import { liveSource } from "../api/source.js";
import { linkTo, place, rewriteAddress } from "../lib/address.js";
import { button, fill, h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { masthead } from "../lib/masthead.js";
import { backoff, pause } from "../lib/pacing.js";
import { notice } from "../lib/widgets.js";
import { GM, SPECTATOR, seatName } from "../lib/words.js";
import { showReview } from "../review/review.js";
import { turnText } from "../review/scene.js";
import { openSeats } from "./links.js";
import { playPanel } from "./panel.js";

const DEAD_LINK =
  "This link was replaced or cut short, or its table is gone. Ask the game master for a new one.";

// Notes for the tables that this tab has just made. They open on their seats.
const justMade = new Map();

export function enterNewTable({ id, tokens }, notes = []) {
  keep(id, tokens);
  sit(id, tokens[GM]);
  justMade.set(id, notes);
  location.assign(linkTo({ encounter: id }));
}

export async function openTable(root, signal) {
  const { encounter: id, token: offered, move } = Object.fromEntries(place());
  if (offered) {
    sit(id, offered);
    rewriteAddress({ encounter: id, move });
  }
  const tokens = offered ? [offered] : tokensToTry(id);
  const said = notice();
  fill(
    root,
    masthead("#"),
    h("main.page", h("h1", id), said.node, h("p", h("a", { href: "#" }, "Go to the start page"))),
  );
  if (!tokens.length)
    return said.say(
      "warn",
      "This browser has no seat at this table. Open your seat link first, or ask the game master for one.",
    );
  said.say("info", "Opening the table…");
  for (let failures = 0; !signal.aborted; failures++) {
    const [token] = tokens;
    const source = await liveSource(id, token, signal).catch((error) => error);
    if (signal.aborted) return;
    if (!(source instanceof Error)) return seated(root, source, token, signal);
    if (source instanceof Problem && source.status === 401) {
      stand(id);
      tokens.shift();
      if (tokens.length) continue;
      return said.say("bad", DEAD_LINK);
    }
    if (!(source instanceof Unreachable)) return said.fail(source);
    said.say("warn", `${source.message} Trying again…`);
    await pause(backoff(failures));
  }
}

function seated(root, source, token, signal) {
  const { id, seat, story } = source;
  keep(id, { [seat]: token }, [...story.cast.keys()].join(" · "));
  sit(id, token);
  const [said, line, news] = [notice(), h("span.line"), h("p.unseen", { "aria-live": "polite" })];
  const play = seat === SPECTATOR ? null : playPanel(source, { moved, signal });
  const seats =
    seat === GM &&
    button(
      ".seats",
      () => openSeats(source),
      { "aria-label": "Seats" },
      icon("seats"),
      h("span", "Seats"),
    );
  const review = showReview(root, source, {
    signal,
    home: "#",
    tools: [h(".presence", h("b", seatName(seat)), line), seats],
    banner: [said.node, news],
    play: play?.node,
    corrections: play?.corrections,
  });
  let told = story.last;

  function moved(sent) {
    if (signal.aborted) return;
    if (sent) review.showLatest();
    review.refresh();
    play?.refresh();
    document.title = `${story.now.turn === seat ? "Your move · " : ""}${id} · grapple`;
    if (told === story.last) return;
    told = story.last;
    const { text, outcome = "" } = story.now.frame;
    fill(news, `${text}. ${outcome} ${turnText(story.now)}.`);
  }

  function status(now) {
    line.dataset.status = now === "live" ? "live" : "lost";
    fill(line, now === "live" ? "Live" : "Offline");
    if (now === "live") said.clear();
    else if (now !== "lost")
      said.say(
        "bad",
        "This table no longer updates. ",
        now.status === 401 ? DEAD_LINK : now.message,
      );
    else if (!said.node.firstChild)
      said.say("warn", "The connection is lost. Reconnecting… What you entered is kept.");
  }

  play?.refresh();
  follow(source, { changed: moved, status, signal });
  if (justMade.has(id)) openSeats(source, justMade.get(id));
  justMade.delete(id);
}
