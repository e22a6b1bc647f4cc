// Keeping a form's dice to the rolls that its move needs, as the form and the fight change.

import { coalesced } from "../lib/pacing.js";

export function neededRolls(source, draft, dice) {
  let everAsked = false;
  let checking = null;

  // Each roll can call for the next, so the server is asked again with what is entered so far.
  const check = coalesced(async () => {
    const needs = [];
    try {
      for (let more = null; !more || (more.length && more.every(dice.isEntered)); ) {
        more = await source.needs(dice.addedTo(draft.read(), needs));
        needs.push(...more);
      }
      dice.show(needs);
    } catch {
      // A move that is now refused says why when it is sent.
    }
  });

  function recheck() {
    everAsked ||= dice.asked().length > 0;
    if (everAsked && !dice.node.closest("form:invalid")) checking = check();
  }

  return {
    recheck,
    settled: () => checking,
    add(needs) {
      // These follow from the rolls before them, which may yet be corrected.
      if (dice.asked().length) dice.node.addEventListener("change", recheck);
      dice.ask(needs);
    },
  };
}
