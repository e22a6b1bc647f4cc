import { fill, h } from "../lib/dom.js";
import { showReview } from "../review/review.js";
import { embeddedSource } from "./source.js";

const root = document.getElementById("app");

embeddedSource()
  .then((source) => {
    const head = h("code.hash", source.story.log.head);
    showReview(root, source, { banner: h("p.provenance", `${source.auditNote} Head: `, head) });
  })
  .catch(({ message }) => {
    const why = `This report is damaged, or the browser is older than mid-2024. (${message})`;
    fill(root, h("p.notice", { role: "alert", "data-tone": "bad" }, why));
  });
