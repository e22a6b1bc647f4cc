// The review's source on a server, and the calls that only a live table makes.

import { learnIdentifiers } from "../lib/identifiers.js";
import { Story } from "../review/story.js";
import { call, get, query, send } from "./http.js";

const PATIENCE_MS = 15_000;

/** A rule set's `reference`, `move_schema` and `setup_schema`. */
export async function describeRules(name, signal) {
  const described = await get(`rules/${name}`, { signal });
  learnIdentifiers(described);
  return described;
}

export async function liveSource(id, token, signal) {
  const base = `encounters/${encodeURIComponent(id)}`;
  const study = (path) => get(base + path, { token, signal });
  // A phone that changes network leaves its requests hanging, and the next ones wait for them.
  const read = (path) =>
    get(base + path, {
      token,
      signal: AbortSignal.any([signal, AbortSignal.timeout(2 * PATIENCE_MS)]),
    });
  // A write that hangs counts as lost, and is then sent again under its number.
  const write = (method, path, body) =>
    call(method, base + path, { token, body, signal: AbortSignal.timeout(PATIENCE_MS) });
  const story = new Story();

  /** Resolves to whether there was anything new. */
  async function catchUp() {
    const had = story.last;
    do {
      const page = await read(`/timeline${query({ after: story.last < 0 ? null : story.last })}`);
      if (page.frames.at(-1)?.n > story.last) story.add(page);
    } while (story.last < story.log.n);
    return story.last > had;
  }

  const { seat, rules } = await read("");
  const [described] = await Promise.all([describeRules(rules, signal), catchUp()]);
  return {
    id,
    rules: described.reference,
    schemas: described,
    story,
    ruling: async (n) => (await read(`/moves/${n}`)).ruling,
    dispute: (n) => study(`/moves/${n}/dispute`),
    audit: () => study(`/audit${query({ receipt: story.log.head })}`),
    archive: async () => (await send("GET", `${base}/export`, { token })).blob(),
    report: async (at) => (await send("GET", `${base}/report${query({ at })}`, { token })).blob(),
    addressOf: (move) => ({ encounter: id, move }),
    auditNote:
      "The server checked its own log. For a check of your own, download the archive and run grapple audit on it.",

    seat,
    catchUp,
    feed: (signal) => send("GET", `${base}/feed${query({ after: story.last })}`, { token, signal }),
    legal: (fighter) => read(`/legal-moves${query({ fighter })}`),
    advice: (fighter) => read(`/advice${query({ fighter })}`),
    move: (n, move) => write("PUT", `/moves/${n}`, move),
    needs: async (move) =>
      (await write("PUT", `/moves/${story.last + 1}?dry_run=true`, move)).needs,
    overrule: (options, move) => write("POST", `/overrule${query(options)}`, move),
    verdicts: async (n) => (await read(`/moves/${n}/verdicts`)).rolls,
    verdictsFor: async (move) => (await write("POST", "/verdicts", move)).rolls,
    seats: async (tokens) => (await write("POST", "/seats", { tokens })).seats,
    newToken: (seat) => write("POST", `/tokens/${encodeURIComponent(seat)}`),
  };
}
