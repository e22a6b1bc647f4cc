// Taking files from the user. `take` is called with a list of them.

import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

export function fileButton(label, take, multiple = false) {
  const onchange = ({ target }) => {
    if (target.files.length) take([...target.files]);
    // So that the same file, once mended, can be chosen again.
    target.value = "";
  };
  const input = h("input.unseen", { type: "file", multiple, onchange });
  return h("label.button", icon("upload"), label, input);
}

/** Takes drops anywhere on the page, which a browser would otherwise leave to show the file. */
export function dropZone(take, signal, ...children) {
  const node = h(".drop", children);
  function onDrag(event) {
    const { type, dataTransfer } = event;
    if (!dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    node.classList.toggle("over", type === "dragover");
    if (type === "drop") take([...dataTransfer.files]);
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
  return node;
}
