// The fighters who are left to the referee. The game master's tab makes the moves that it advises.

import { untilAnswered } from "../api/http.js";
import { note, tableOf } from "../api/seats.js";
import { coalesced, pause } from "../lib/pacing.js";

// Long enough to read the move before.
const PACE_MS = 900;
// So that a tab left open on a stalemate does not fill the log.
const MOST_IN_A_ROW = 100;

export const leaveToReferee = (id, names) => note(id, { automated: names });

/** `changed()` is called when the referee's fighters change, or it starts or stops waiting. */
export function automation(source, composer, { changed, signal }) {
  const { id, story } = source;
  const names = () => tableOf(id).automated ?? [];
  // The move after which it was last told to go on, and the one after which it could not.
  let resumed = 0;
  let failed = null;

  /** Whom it is to move now, if anyone. */
  function due() {
    const { turn } = story.now.frame;
    return !story.log.closed && names().includes(turn) ? turn : null;
  }

  /** The frames of the moves that it has made since anyone else moved. */
  function run() {
    const own = names();
    const start = story.scenes.findLastIndex(({ frame }) => !own.includes(frame.by));
    return story.scenes.slice(start + 1).map(({ frame }) => frame);
  }

  /** Why it waits for the game master's word, if it does. */
  function whyWaiting() {
    const { frame } = story.now;
    if (failed === frame.n) return `${due()}’s move was not made.`;
    if (resumed === frame.n) return null;
    if (frame.winner && frame.winner !== story.scenes[resumed].frame.winner) {
      return `The fight is won by ${frame.winner}.`;
    }
    // Otherwise a move that was taken back would at once be made again.
    if ("to" in frame || "of" in frame) return "The log was just corrected.";
    const tired = run().filter(({ n }) => n > resumed).length >= MOST_IN_A_ROW;
    return tired ? `It has made ${MOST_IN_A_ROW} moves in a row.` : null;
  }

  const isFree = () =>
    due() !== null && !whyWaiting() && !composer.isOpen() && !composer.isSending();

  const step = coalesced(async () => {
    if (signal.aborted || !isFree()) return;
    const [n, fighter] = [story.last, due()];
    const asked = untilAnswered(
      () => source.advice(fighter),
      () => {},
      signal,
    );
    const [advice] = await Promise.all([asked.catch((error) => error), pause(PACE_MS)]);
    // Whatever has changed meanwhile calls for another step.
    if (signal.aborted || n !== story.last || advice.n > n || !isFree()) return;
    const best = advice.moves?.[0];
    if (advice instanceof Error) composer.refused(advice);
    else if (best) await composer.send({ move: best.move, text: best.text, unasked: true }, n + 1);
    failed = story.last === n ? n : null;
    changed();
  });

  return {
    names,
    due,
    run,
    whyWaiting,
    step,
    resume() {
      [resumed, failed] = [story.last, null];
      changed();
    },
    set(name, isLeft) {
      const others = names().filter((each) => each !== name);
      leaveToReferee(id, isLeft ? [...others, name] : others);
      changed();
    },
  };
}
