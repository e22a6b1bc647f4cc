// Taking a file from the user.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

export function fileButton(label, take) {
  const onchange = ({ target }) => {
    if (target.files.length) take(target.files[0]);
    // So that the same file, once mended, can be chosen again.
    target.value = "";
  };
  return h("label.button", icon("upload"), label, h("input.unseen", { type: "file", onchange }));
}

export function dropZone(take, ...children) {
  const over = (is) => (event) => {
    event.preventDefault();
    node.classList.toggle("over", is);
  };
  const node = h(
    ".drop",
    { ondragover: over(true), ondragleave: over(false), ondrop: over(false) },
    children,
  );
  node.addEventListener(
    "drop",
    ({ dataTransfer }) => dataTransfer.files.length && take(dataTransfer.files[0]),
  );
  return node;
}

export async function isArchive(file) {
  return /^\s*\{\s*"(hash|record)"/.test(await file.slice(0, 100).text());
}
