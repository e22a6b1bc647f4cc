// Building the page. Text only ever becomes a text node or an attribute, never markup.

const SVG = "http://www.w3.org/2000/svg";
let lastId = 0;

export const newId = () => `id${++lastId}`;

/** `h("button.primary", {onclick}, "Send")`. Children that are null or false are left out. */
export function h(selector, ...rest) {
  return built((tag) => document.createElement(tag || "div"), selector, rest);
}

export function svg(selector, ...rest) {
  return built((tag) => document.createElementNS(SVG, tag), selector, rest);
}

export function fill(node, ...children) {
  node.replaceChildren(...present(children));
  return node;
}

export function button(selector, onclick, ...rest) {
  const node = h(`button${selector}`, ...rest);
  node.type = "button";
  node.addEventListener("click", onclick);
  return node;
}

/** A card with a heading that names it for screen readers. */
export function panel(name, title, ...children) {
  const id = newId();
  return h(`section.panel.${name}`, { "aria-labelledby": id }, h("h2", { id }, title), children);
}

/** A `details` whose content is made when it is first opened. */
export function folded(summary, content) {
  const node = h("details", h("summary", summary));
  node.addEventListener("toggle", () => node.append(...present([content()])), { once: true });
  // A browser cannot point at a mistake in a field that is folded away.
  node.addEventListener("invalid", () => (node.open = true), { capture: true });
  return node;
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function built(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag);
  if (classes.length) node.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    // The content security policy allows custom properties set this way, but no style attribute.
    else if (key.startsWith("--")) node.style.setProperty(key, value);
    else node.setAttribute(key, value === true ? "" : value);
  }
  return fill(node, rest);
}

const present = (children) =>
  children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");
