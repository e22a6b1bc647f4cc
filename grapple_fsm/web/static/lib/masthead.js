// The bar at the top of every screen, with its switch between light and dark.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { iconButton } from "./widgets.js";

const THEME = "grapple.theme";
const { dataset } = document.documentElement;

export function masthead(home, ...children) {
  const brand = [icon("logo"), h("span", "grapple")];
  return h(
    "header.masthead",
    home
      ? h("a.brand", { href: home, "aria-label": "grapple: start page" }, brand)
      : h(".brand", brand),
    children,
    iconButton("theme", "Switch between light and dark", switchTheme),
  );
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  localStorage.setItem(THEME, dataset.theme);
}

try {
  if (localStorage.getItem(THEME)) dataset.theme = localStorage.getItem(THEME);
} catch {
  // A mail program may show a report without any storage.
}
