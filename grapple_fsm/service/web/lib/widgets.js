import { button, fill, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { spaced } from "./words.js";

export function iconButton(name, label, onclick) {
  return button(".quiet.square", onclick, { "aria-label": label, title: label }, icon(name));
}

export const stateChip = (state) => h("span.state", { "data-state": state }, spaced(state));

export const ruleTag = (rule) => h("code.rule", { title: "The rule that applies" }, rule);

/** A place for a message that screen readers announce. It takes no room while empty. */
export function notice() {
  const node = h(".notice", { role: "alert" });
  const say = (tone, ...message) => {
    node.dataset.tone = tone;
    fill(node, message);
  };
  return {
    node,
    say,
    clear: () => fill(node),
    fail: (error) => say("bad", error.message, error.rule && [" ", ruleTag(error.rule)]),
  };
}

/** Opens a modal dialog, which leaves the page when it closes. */
export function dialog(name, title, ...children) {
  const id = newId();
  const close = iconButton("fail", "Close", () => node.close());
  const node = h(
    `dialog.${name}`,
    { "aria-labelledby": id, onclose: () => node.remove() },
    h(".dialog-head", h("h2", { id }, title), close),
    children,
  );
  document.body.append(node);
  node.showModal();
  return node;
}

/** Copies `text()`. Where the clipboard is closed, as on plain HTTP, it shows the text instead. */
export function copyButton(label, text, name = label) {
  const caption = h("span", { "aria-live": "polite" }, label);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text());
      fill(caption, "Copied");
      setTimeout(() => fill(caption, label), 2000);
    } catch {
      const field = h("input", { readonly: true, value: text(), "aria-label": "Link" });
      dialog("narrow", "Copy this link", field);
      field.select();
    }
  }
  return button(".small", copy, { "aria-label": name }, icon("link"), caption);
}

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
  const { dataset } = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
}
