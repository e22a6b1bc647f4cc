import { moveInAddress } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { showReview } from "../review/review.js";
import { embeddedSource } from "./source.js";

embeddedSource().then((source) => {
  const head = h("code.hash", source.story.log.head);
  const banner = h("p.provenance", `${source.auditNote} Head: `, head);
  const review = showReview(document.getElementById("app"), source, { banner });
  addEventListener("hashchange", () => review.go(moveInAddress()));
});
