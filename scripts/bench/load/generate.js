// Plays the fights given on stdin, all at once, and prints the rate and p99 of moves reaching the
// other player. Any error, or a move that is lost, doubled or out of order, ends it with a failure.
const { EventEmitter, once } = require("node:events");
const { json } = require("node:stream/consumers");
const protocols = require("./protocols.js");

const PATIENCE_SECONDS = 120;

class Player extends EventEmitter {
  last = 0;
  send = null;

  hear = (n) => {
    if (n !== this.last + 1) throw new Error(`Move ${n} came after move ${this.last}.`);
    this.last = n;
    this.emit("move", performance.now());
  };
}

async function open(protocol, url, { setup, moves }) {
  const players = [new Player(), new Player()];
  const second = Object.keys(setup.fighters)[1];
  const seats = await protocol.create(url, setup);
  for (const [i, player] of players.entries()) {
    player.send = await protocol.join(url, seats[i], player.hear);
  }
  // The first player is also the game master.
  return { players, moves, moverOf: (move) => (move.by === second ? 1 : 0) };
}

// Returns, for each move, when it reached the other player and how long that took.
async function play({ players, moves, moverOf }, from, to) {
  const samples = [];
  for (const [i, move] of moves.slice(from, to).entries()) {
    const mover = players[moverOf(move)];
    const other = players[1 - moverOf(move)];
    const heard = [once(other, "move"), once(mover, "move")];
    const sent = performance.now();
    const [[arrived]] = await Promise.all([...heard, mover.send(from + i + 1, move)]);
    samples.push({ arrived, took: arrived - sent });
  }
  return samples;
}

async function main() {
  const { url, protocol, warmUp, fights } = /** @type {any} */ (await json(process.stdin));
  const matches = [];
  for (const fight of fights) matches.push(await open(protocols[protocol], url, fight));
  await Promise.all(matches.map((match) => play(match, 0, warmUp)));

  const began = performance.now();
  const played = await Promise.all(matches.map((match) => play(match, warmUp)));
  // Once one match is over, the rest have an easier time, so the rate counts only until then.
  const ended = Math.min(...played.map((samples) => samples.at(-1).arrived));
  const counted = played.flat().filter(({ arrived }) => arrived <= ended);
  const times = played.flat().map(({ took }) => took);
  times.sort((a, b) => a - b);
  return {
    rate: (counted.length / (ended - began)) * 1000,
    p99: times[Math.ceil(times.length * 0.99) - 1],
    received: matches.flatMap(({ players }) => players).reduce((sum, { last }) => sum + last, 0),
  };
}

setTimeout(() => {
  throw new Error(`Some move had still not arrived after ${PATIENCE_SECONDS} seconds.`);
}, PATIENCE_SECONDS * 1000);

main().then((result) => process.stdout.write(JSON.stringify(result), () => process.exit()));
