export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** How long to wait after this many failures in a row. */
export const backoff = (failures) =>
  Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/** Runs `task` one at a time, `rest` ms apart. Calls made meanwhile earn one more run. */
export function coalesced(task, rest = 0) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
        if (rest) await pause(rest);
      }
    } finally {
      running = false;
    }
  };
}
