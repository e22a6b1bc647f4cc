// Making encounters needs the server's key, if it has one. It is asked for when first refused.

import { h } from "../lib/dom.js";
import { dialog } from "../lib/widgets.js";
import { call } from "./http.js";
import { hostSeats } from "./seats.js";

const KEY = "grapple.key";

export async function postWithKey(path, body, headers = {}) {
  for (;;) {
    const token = sessionStorage.getItem(KEY);
    try {
      return await call("POST", path, { token, body, headers });
    } catch (error) {
      if (error.status !== 401 || hostSeats()) throw error;
      sessionStorage.setItem(KEY, await askForKey(token !== null));
    }
  }
}

function askForKey(again) {
  const field = h("input", { type: "password", required: true, autocomplete: "off" });
  const form = h(
    "form.stack",
    h(
      "p",
      "This server starts fights only for those who have its key. Players need just their links.",
    ),
    again && h("p.notice", { role: "alert", "data-tone": "bad" }, "That is not this server’s key."),
    h("label.field", h("span", "Server key"), field),
    h(".actions", h("button.primary", "Continue")),
  );
  const node = dialog("narrow", "The server’s key", form);
  field.focus();
  return new Promise((resolve, reject) => {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      resolve(field.value.trim());
      node.close();
    });
    node.addEventListener("close", () =>
      reject(new Error("Nothing was started: this server needs its key.")),
    );
  });
}
