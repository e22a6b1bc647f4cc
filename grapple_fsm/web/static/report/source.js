// The review's source in a report: parts that were worked out when it was written.

import { learnIdentifiers } from "../lib/identifiers.js";
import { when } from "../lib/words.js";
import { Story } from "../review/story.js";

function unpacked(name) {
  const bytes = Uint8Array.from(atob(document.getElementById(name).textContent), (c) =>
    c.charCodeAt(0),
  );
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

export async function embeddedSource() {
  const summary = await unpacked("summary").json();
  learnIdentifiers([summary.rules, summary.setup_schema]);
  const story = new Story();
  story.add(summary.timeline);
  const id = summary.timeline.encounter;
  const chunks = [];

  async function move(n) {
    const index = Math.floor(n / summary.chunk);
    chunks[index] ??= unpacked(`moves-${index}`).json();
    return (await chunks[index])[n % summary.chunk];
  }

  return {
    id,
    rules: summary.rules,
    schemas: { setup_schema: summary.setup_schema },
    opensAt: summary.at,
    story,
    ruling: async (n) => (await move(n)).ruling,
    async dispute(n) {
      const { dispute } = await move(n);
      if (dispute) return dispute;
      throw new Error(
        `This report holds disputes only from move ${summary.first_disputed} on. ` +
          `For this one, download the archive and run: grapple dispute ${id}.jsonl ${n}`,
      );
    },
    audit: async () => summary.audit,
    archive: () => unpacked("archive").blob(),
    addressOf: (move) => ({ move }),
    auditNote:
      `The audit is as of writing: ${when(summary.written)}, by grapple-fsm ${summary.version}. ` +
      "To check it yourself, download the archive and run grapple audit on it.",
  };
}
