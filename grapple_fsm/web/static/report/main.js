import { h } from "../lib/dom.js";
import { showReview } from "../review/review.js";
import { embeddedSource } from "./source.js";

const root = document.getElementById("app");

embeddedSource()
  .then((source) => {
    const head = h("code.hash", source.story.log.head);
    const banner = h("p.provenance", `${source.auditNote} Head: `, head);
    showReview(root, source, { banner, opensAt: source.opensAt });
  })
  .catch(({ message }) => {
    const why = `This report is damaged, or the browser is older than mid-2024. (${message})`;
    // The rulings in plain text stay.
    root.prepend(h("p.notice", { role: "alert", "data-tone": "bad" }, why));
  });
