// Plays a few moves with types that are generated from the server's own description.
//
//   grapple serve &
//   npm install
//   npx openapi-typescript http://127.0.0.1:8000/openapi.json -o api.d.ts
//   npx tsc && node client.js http://127.0.0.1:8000
import createClient from "openapi-fetch";
import type { components, paths } from "./api.js";

type Schemas = components["schemas"];

const LAST_MOVE = 6;
const api = createClient<paths>({ baseUrl: process.argv[2] });

function answer<T>({ data, error }: { data?: T; error?: { detail: string } }): T {
  if (data === undefined) throw new Error(error?.detail);
  return data;
}

const { id, tokens } = answer(
  await api.POST("/encounters", {
    body: { rules: "gurps", seed: "mud", fighters: { Anna: { dx: 13 }, Bors: { st: 14 } } },
  }),
);
const as = (seat: string) => ({ Authorization: `Bearer ${tokens[seat]}` });

async function send(n: number, seat: string, move: Schemas["AnyMove"]) {
  const params = { path: { id, n } };
  const reply = answer(
    await api.PUT("/encounters/{id}/moves/{n}", { params, headers: as(seat), body: move }),
  );
  if (!("ruling" in reply)) throw new Error("Only a dry run or a lean reply has no ruling.");
  if ("move" in reply.record) console.log(`#${n} ${reply.record.move.do}: ${reply.ruling.text}`);
  return reply.state;
}

let state = await send(1, "Anna", { do: "grapple", target: "Bors" });
for (let n = 2; n <= LAST_MOVE && state.turn !== null; n++) {
  const { legal } = answer(
    await api.GET("/encounters/{id}/legal-moves", {
      params: { path: { id } },
      headers: as(state.turn),
    }),
  );
  state = await send(n, state.turn, legal[0].move);
}

// Every game's state has `turn`, `fighters` and `grapples`. The rest needs that game's own type.
for (const fighter of Object.values((state as Schemas["gurps.State"]).fighters)) {
  console.log(`${fighter.name} has ${fighter.hp} of ${fighter.max_hp} HP.`);
}
