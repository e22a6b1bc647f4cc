// Calls to the public HTTP API. Paths are relative, so it can be served under any prefix.

import { pathText } from "../lib/identifiers.js";
import { backoff, pause } from "../lib/pacing.js";

/** The server answered, and said no. It carries the reply's `status`, `rule` and `needs`. */
export class Problem extends Error {
  constructor({ detail, status, rule = null, needs = null, errors = null }) {
    super(errors?.map(mistakeText).join("\n") ?? detail);
    this.status = status;
    this.rule = rule;
    this.needs = needs;
  }
}

export function mistakeText({ file, line, field, message }) {
  const place = [file, line].filter(Boolean).join(":");
  return [place, field && pathText(field), message].filter(Boolean).join(": ");
}

/** No answer came, so a write may or may not have landed. */
export class Unreachable extends Error {
  constructor(detail = "The server cannot be reached.") {
    super(detail);
  }
}

const TRY_AGAIN = [429, 502, 503, 504];
const FITS_A_HEADER = /^[ -~]*$/;

export const query = (fields) =>
  `?${new URLSearchParams(Object.entries(fields).filter(([, v]) => v != null))}`;

/** `body` is a file, or a value to send as JSON. Resolves to the `Response`. */
export async function send(method, path, options = {}) {
  const { token, body, signal } = options;
  if (token && !FITS_A_HEADER.test(token)) {
    throw new Problem({ status: 401, detail: "No key or link has such a character." });
  }
  const headers = { ...options.headers, ...(token && { authorization: `Bearer ${token}` }) };
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers["content-type"] = "application/json";
  const request = { method, headers, signal, body: raw ? body : json(body) };
  const response = await fetch(path, request).catch(lost);
  if (response.ok) return response;
  const { status, statusText } = response;
  const problem = await response
    .json()
    .catch(() => ({ status, detail: `${status} ${statusText}` }));
  throw TRY_AGAIN.includes(status) ? new Unreachable(problem.detail) : new Problem(problem);
}

export async function call(method, path, options) {
  return (await send(method, path, options)).json().catch(lost);
}

export const get = (path, options) => call("GET", path, options);

/** Repeats a request that is safe to repeat. `waiting(error)` is told of each lost one. */
export async function untilAnswered(request, waiting, signal) {
  for (let failures = 0; ; failures++) {
    try {
      return await request();
    } catch (error) {
      if (!(error instanceof Unreachable) || signal.aborted) throw error;
      waiting(error);
      await pause(backoff(failures), signal);
      if (signal.aborted) throw error;
    }
  }
}

/** A `Map` keeps its order. An object would put keys such as "2" first. */
export function json(value) {
  if (!(value instanceof Map)) return JSON.stringify(value);
  const given = [...value].filter(([, each]) => each !== undefined);
  return `{${given.map(([key, each]) => `${JSON.stringify(key)}:${json(each)}`)}}`;
}

/** @returns {never} */
function lost() {
  throw new Unreachable();
}
