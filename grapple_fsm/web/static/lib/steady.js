// Keeping one part of the page where it is on the screen, while the parts above it change size.

let release = () => {};

/** Holds `node` at `top` until the user scrolls, or does anything else. */
export function holdStill(node, top = node.getBoundingClientRect().top) {
  release();
  const held = new AbortController();
  let settled = null;
  function settle() {
    scrollBy(0, node.getBoundingClientRect().top - top);
    settled = { y: scrollY, height: document.body.scrollHeight };
  }
  const sizes = new ResizeObserver(settle);
  for (const part of document.querySelectorAll("main .panel, main > *, .scene > *")) {
    sizes.observe(part);
  }
  release = () => {
    held.abort();
    sizes.disconnect();
  };
  // A browser also scrolls by itself, when the page changes its height.
  const onScroll = () =>
    settled?.height === document.body.scrollHeight && settled.y !== scrollY && release();
  const options = { signal: held.signal, capture: true, passive: true };
  for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, release, options);
  addEventListener("scroll", onScroll, options);
  return settle;
}
