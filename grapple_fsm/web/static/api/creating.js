// Making an encounter once, however many replies are lost.

import { slot } from "../lib/storage.js";
import { query, untilAnswered } from "./http.js";
import { postWithKey } from "./key.js";

// It outlasts a reload, so that starting the same fight again finds the one that was made.
const unanswered = slot(sessionStorage, "unanswered");

export const randomText = () =>
  [...crypto.getRandomValues(new Uint32Array(6))]
    .map((n) => n.toString(16).padStart(8, "0"))
    .join("");

/** `said` is a notice, for the wait. */
export async function create(path, body, { said, signal }) {
  const key = unanswered.get() ?? randomText();
  unanswered.set(key);
  const request = () => postWithKey(path, body, { "idempotency-key": key });
  const waiting = (error) => said.say("warn", `${error.message} Trying again…`);
  const made = await untilAnswered(request, waiting, signal);
  unanswered.set(null);
  return made;
}

/** An archive keeps its id, unless this server already has a fight of that name. */
export function importArchive(file, waiting) {
  return create("encounters/import", file, waiting).catch((error) => {
    if (error.status !== 409) throw error;
    const id = `copy-${Date.now().toString(36)}`;
    return create(`encounters/import${query({ id })}`, file, waiting);
  });
}
