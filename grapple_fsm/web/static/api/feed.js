// Following an encounter's feed, and coming back to it after any break.

import { backoff, pause } from "../lib/pacing.js";
import { Problem } from "./http.js";

// The server says something every 15 seconds.
const SILENCE_MS = 40_000;

/**
 * Calls `changed` whenever the story may have grown, and `status` with "live", "lost", or the
 * `Problem` that ends it. The timeline has all that the page needs, so the feed is only a bell.
 */
export async function follow(source, { changed, status, signal }) {
  for (let failures = 0; !signal.aborted; failures++) {
    await visible();
    const line = new AbortController();
    const hangUp = () => line.abort();
    // Browsers allow few connections to one server, so a tab in the background gives up its own.
    document.addEventListener("visibilitychange", hangUp, { signal: line.signal });
    signal.addEventListener("abort", hangUp, { signal: line.signal });
    addEventListener("offline", hangUp, { signal: line.signal });
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    try {
      const reader = (await source.feed(line.signal)).body.getReader();
      await source.catchUp();
      changed();
      status("live");
      failures = 0;
      while (!(await reader.read()).done) {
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
    if (!document.hidden && !signal.aborted) status("lost");
    await pause(backoff(failures));
  }
}

function visible() {
  if (!document.hidden) return null;
  return new Promise((resolve) =>
    document.addEventListener("visibilitychange", resolve, { once: true }),
  );
}
