// What the play panel shows of the fighters who are left to the referee.

import { linkTo } from "../lib/address.js";
import { button, fill, h } from "../lib/dom.js";
import { plain } from "../lib/identifiers.js";

const MOST_RECALLED = 3;
const ABOUT =
  "The referee plays these fighters as well as it can, while this browser has the table open.";

export function automationView(source, referee) {
  const { story } = source;
  const [recap, doing, ticks, summary] = [h("ul.recap"), h(".doing"), h(".stack"), h("summary")];
  const drawnFor = new Map();

  // A control that is being pressed must not be replaced.
  function draw(node, facts, content) {
    if (drawnFor.get(node) !== JSON.stringify(facts)) fill(node, content());
    drawnFor.set(node, JSON.stringify(facts));
  }

  /** Its moves come quickly, so those that have left the top of the page are kept in view. */
  function recalled() {
    const first = Math.max(1, story.last - Math.min(referee.run().length, MOST_RECALLED));
    return story.scenes.slice(first, -1).map(({ frame: { n, text, outcome = "" } }) => {
      const link = h("a", { href: linkTo(source.addressOf(n)) }, `#${n}`);
      return h("li", link, " ", plain(`${text}. ${outcome}`));
    });
  }

  const activity = (due, why) =>
    due &&
    (why
      ? [
          h("p", why, " The referee waits."),
          button(".small", referee.resume, `Go on with ${due}`),
          story.now.frame.winner && h("a", { href: "#" }, "Start another fight"),
        ]
      : h("p.muted", `The referee is moving ${due}…`));

  function tick(name) {
    const onchange = ({ target }) => referee.set(name, target.checked);
    const box = h("input", { type: "checkbox", value: name, onchange });
    return h("label.field.tick", h("span", name), box);
  }

  const settings = h("details", summary, h(".stack", h("small.muted", ABOUT), ticks));
  return {
    recap,
    doing,
    settings,
    draw() {
      const [names, due] = [[...story.now.fighters.keys()], referee.due()];
      const left = referee.names().filter((name) => names.includes(name));
      const why = due && referee.whyWaiting();
      draw(recap, story.last, recalled);
      draw(doing, [due, why], () => activity(due, why));
      draw(ticks, names, () => names.map(tick));
      for (const box of ticks.querySelectorAll("input")) box.checked = left.includes(box.value);
      fill(summary, `Left to the referee: ${left.join(", ") || "nobody"}`);
      settings.hidden = story.log.closed;
    },
  };
}
