// A noisy neighbour: sends one request again and again on each of many connections, and ignores
// Retry-After. It prints a line at its first answer, and the count of each status when stdin ends.
const { once } = require("node:events");
const { Agent, request } = require("node:http");

const { url, method, token, body, connections, reads } = JSON.parse(process.argv[2]);
const headers = { authorization: `Bearer ${token}` };
const agent = new Agent({ keepAlive: true });
const statuses = {};

async function pester() {
  do {
    const [reply] = await once(request(url, { method, headers, agent }).end(body), "response");
    if (!Object.keys(statuses).length) console.log("answered");
    statuses[reply.statusCode] = (statuses[reply.statusCode] ?? 0) + 1;
    if (reads) await once(reply.resume(), "end");
  } while (reads);
}

for (let i = 0; i < connections; i++) pester();
process.stdin.resume().on("end", () => {
  process.stdout.write(JSON.stringify(statuses), () => process.exit());
});
