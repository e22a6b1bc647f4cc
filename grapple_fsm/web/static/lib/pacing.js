/** Resolves after so long, or as soon as `signal` is aborted. */
export function pause(ms, signal = null) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    signal?.addEventListener("abort", resolve, { once: true });
  });
}

/** How long to wait after this many failures in a row. */
export const backoff = (failures) =>
  Math.min(250 * 2 ** failures, 4000) * (0.75 + Math.random() / 2);

/** Runs `task` one at a time, `rest` ms apart. Calls made meanwhile earn one more run. */
export function coalesced(task, rest = 0) {
  let running = null;
  let wanted = false;
  async function run() {
    while (wanted) {
      wanted = false;
      await task();
      if (rest) await pause(rest);
    }
  }
  return function call() {
    wanted = true;
    running ??= Promise.resolve()
      .then(run)
      .finally(() => {
        running = null;
        // It may have been called between the last run and now.
        if (wanted) return call();
      });
    return running;
  };
}
