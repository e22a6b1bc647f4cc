import { button, fill, h, newId } from "./dom.js";
import { icon } from "./icons.js";
import { idText, spoken } from "./identifiers.js";
import { spaced } from "./words.js";

export function iconButton(name, label, onclick) {
  return button(".quiet.square", onclick, { "aria-label": label, title: label }, icon(name));
}

export const stateChip = (state) => h("span.state", { "data-state": state }, spaced(state));

export const ruleTag = (rule) => h("span.rule", { title: "The rule that applies" }, idText(rule));

/** A message from the server, which marks code with backticks. */
export const prose = (text) =>
  spoken(text)
    .split(/`([^`]+)`/)
    .map((part, i) => (i % 2 ? h("code", part) : part));

const bullet = (text) => h("li", prose(text));
export const bullets = (texts) => h("ul.plain", texts.map(bullet));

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
    fail: (error) => say("bad", prose(error.message), error.rule && [" ", ruleTag(error.rule)]),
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

/** Asks before something that cannot be undone. Resolves to whether to go on. */
export function confirmed(question, consequence, label) {
  const answer = (value) => () => node.close(value);
  const buttons = [
    button(".primary", answer("yes"), label),
    button(".quiet", answer(""), "Cancel"),
  ];
  const node = dialog("narrow", question, h("p", consequence), h(".actions", buttons));
  return new Promise((resolve) =>
    node.addEventListener("close", () => resolve(node.returnValue === "yes")),
  );
}

/** Phones reach a server over plain HTTP, where only the older way of copying is open. */
async function toClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  if (!copied) throw new Error("The clipboard is closed.");
}

/** Copies `text()`. Where the clipboard is closed, it shows the text instead. */
export function copyButton(label, text, name = label) {
  const caption = h("span", { "aria-live": "polite" }, label);
  async function copy() {
    try {
      await toClipboard(text());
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
