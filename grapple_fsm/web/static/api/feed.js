// Following an encounter's feed, and coming back to it after any break.

import { backoff, pause } from "../lib/pacing.js";
import { Problem } from "./http.js";

// The server says something every 15 seconds.
const SILENCE_MS = 40_000;
const HIDDEN_POLL_MS = 2000;

/**
 * Calls `changed` whenever the story may have grown, and `status` with "live", "lost", or the
 * `Problem` that ends it. The timeline has all that the page needs, so the feed is only a bell.
 */
export async function follow(source, { changed, status, signal }) {
  for (let failures = 0; !signal.aborted; failures++) {
    const line = new AbortController();
    const hangUp = () => line.abort();
    let switched = false;
    const switchOver = () => {
      switched = true;
      hangUp();
    };
    document.addEventListener("visibilitychange", switchOver, { signal: line.signal });
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    addEventListener("offline", hangUp, { signal: line.signal });
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    try {
      const rung = await bell(source, line.signal);
      await source.catchUp();
      changed();
      status("live");
      failures = 0;
      while (await rung()) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        if (await source.catchUp()) changed();
      }
    } catch (error) {
      if (error instanceof Problem && error.status < 500) return status(error);
    } finally {
      clearTimeout(watchdog);
      hangUp();
    }
    if (switched || signal.aborted) continue;
    status("lost");
    await pause(backoff(failures));
  }
}

/** Gives a function that waits until it is time to look, and resolves to false once it never is. */
async function bell(source, signal) {
  // Browsers allow few connections to one server, so a tab in the background holds none.
  if (document.hidden) return () => pause(HIDDEN_POLL_MS, signal).then(() => !signal.aborted);
  const reader = (await source.feed(signal)).body.getReader();
  return async () => !(await reader.read()).done;
}
