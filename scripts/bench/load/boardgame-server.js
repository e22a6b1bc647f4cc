// The peer: a game with no rules, in memory, on a free loopback port. It prints its URL.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const bout = {
  name: "bout",
  disableUndo: true,
  setup: () => ({ last: null }),
  // In a fight, either player may be the next to move.
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { play: (_, fields) => ({ last: fields }) },
};

Server({ games: [bout], origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => {
    const { address, port } = appServer.address();
    console.log(`http://${address}:${port}`);
  });
