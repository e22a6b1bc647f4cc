// Calls to the public HTTP API. Paths are relative, so a proxy can serve it under a prefix.

/** The server answered, and said no. It carries the reply's `status`, `rule` and `needs`. */
export class Problem extends Error {
  constructor({ detail, status, rule, needs }) {
    super(detail);
    this.status = status;
    this.rule = rule;
    this.needs = needs;
  }
}

/** No answer came, so a write may or may not have landed. */
export class Unreachable extends Error {
  constructor(detail = "The server cannot be reached.") {
    super(detail);
  }
}

const TRY_AGAIN = [429, 502, 503, 504];

export const query = (fields) =>
  `?${new URLSearchParams(Object.entries(fields).filter(([, v]) => v != null))}`;

/** `body` is a file, or a value to send as JSON. Resolves to the `Response`. */
export async function send(method, path, { token = null, body = undefined, signal = null } = {}) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const raw = body === undefined || body instanceof Blob;
  if (!raw) headers["content-type"] = "application/json";
  const request = { method, headers, signal, body: raw ? body : JSON.stringify(body) };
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

/** @returns {never} */
function lost() {
  throw new Unreachable();
}
