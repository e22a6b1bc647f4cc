// How to talk to each server. `create` makes a match and returns its two seats. `join` connects a
// seat, calls `hear` with the number of each move that it is sent, and returns a `send(n, move)`.
const { once } = require("node:events");
const { Agent, request } = require("node:http");
const { createInterface } = require("node:readline");
const { json } = require("node:stream/consumers");
const WebSocket = require("ws");

const agent = new Agent({ keepAlive: true });

async function ask(method, url, body, headers = {}) {
  const asking = request(url, {
    method,
    agent,
    headers: { "content-type": "application/json", ...headers },
  });
  const [reply] = await once(asking.end(body && JSON.stringify(body)), "response");
  if (reply.statusCode >= 300) throw new Error(`${url}: ${JSON.stringify(await json(reply))}`);
  return reply;
}

/** @returns {Promise<any>} */
async function post(url, body) {
  return json(await ask("POST", url, body));
}

function connect(url, headers) {
  return new WebSocket(url.replace("http", "ws"), { headers, perMessageDeflate: false });
}

async function createEncounter(url, setup) {
  const { id, tokens } = await post(`${url}/encounters`, setup);
  return ["gm", Object.keys(setup.fighters)[1]].map((seat) => ({
    path: `/encounters/${id}`,
    headers: { authorization: `Bearer ${tokens[seat]}` },
  }));
}

exports.http = {
  create: createEncounter,
  async join(url, { path, headers }, hear) {
    const input = await ask("GET", `${url}${path}/feed?after=0`, undefined, headers);
    createInterface({ input }).on("line", (line) => {
      if (line.startsWith("data:")) hear(JSON.parse(line.slice("data:".length)).n);
    });
    return async (n, move) => {
      const reply = await ask("PUT", `${url}${path}/moves/${n}`, move, headers);
      await once(reply.resume(), "end");
    };
  },
};

const overSocket = (query) => ({
  create: createEncounter,
  async join(url, { path, headers }, hear) {
    const socket = connect(`${url}${path}/socket?${query}`, headers);
    socket.on("message", (data) => {
      const message = JSON.parse(data.toString());
      if (!("reply_to" in message)) hear(message.n);
      else if (message.status !== 201) throw new Error(`A move was turned away: ${data}`);
    });
    await once(socket, "open");
    return (n, move) => socket.send(JSON.stringify({ n, move }));
  },
});
exports.socket = overSocket("after=0");
exports.lean = overSocket("after=0&view=lean");

// Socket.IO's frames are written out here, so that its client's cost is not charged to the peer.
const [OPEN, PING, PONG, CONNECT, EVENT] = ["0", "2", "3", "40/bout,", "42/bout,"];

exports.boardgame = {
  async create(url) {
    const { matchID } = await post(`${url}/games/bout/create`, { numPlayers: 2 });
    const seats = [];
    for (const playerID of ["0", "1"]) {
      const joining = { playerID, playerName: `Player ${playerID}` };
      const { playerCredentials } = await post(`${url}/games/bout/${matchID}/join`, joining);
      seats.push({ matchID, playerID, credentials: playerCredentials });
    }
    return seats;
  },
  async join(url, { matchID, playerID, credentials }, hear) {
    const socket = connect(`${url}/socket.io/?EIO=4&transport=websocket`);
    const emit = (...event) => socket.send(EVENT + JSON.stringify(event));
    socket.on("message", (data) => {
      const frame = data.toString();
      if (frame.startsWith(EVENT)) {
        const [name, , state] = JSON.parse(frame.slice(EVENT.length));
        if (name === "update") hear(state._stateID);
        if (name === "sync") socket.emit("synced");
      } else if (frame.startsWith(CONNECT)) emit("sync", matchID, playerID, credentials, 2);
      else if (frame.startsWith(OPEN)) socket.send(CONNECT);
      else if (frame === PING) socket.send(PONG);
    });
    await once(socket, "synced");
    return (n, move) => {
      const payload = { type: "play", args: [move], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, n - 1, matchID, playerID);
    };
  },
};
