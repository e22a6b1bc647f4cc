// The page keeps its place in the URL's fragment, which a browser never sends to a server.

export const place = (url = location.href) => new URLSearchParams(new URL(url).hash.slice(1));

export function linkTo(parts) {
  const given = Object.entries(parts).filter(([, value]) => value != null);
  const url = new URL(location.href);
  url.hash = String(new URLSearchParams(given));
  return url.href;
}

export const rewriteAddress = (parts) => history.replaceState(null, "", linkTo(parts));

export function moveInAddress() {
  const move = place().get("move");
  return /^\d+$/.test(move) ? Number(move) : null;
}
