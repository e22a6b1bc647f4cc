"""A game server with users of its own, which mounts the referee and moves for an absent player.

pip install fastapi
python examples/fastapi_host.py sqlite:///duels.db --port 8000 --patience 30

Sign in with `POST /login/NAME`, start a duel with `POST /duels?rival=NAME`, and open its `table`.
"""

import argparse
import asyncio
import secrets
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from starlette.requests import HTTPConnection

from grapple_fsm import AsyncEncounter, AsyncReferee, Conflict, NotFound, StoreUnreachable
from grapple_fsm.server import create_app

FIGHTERS = {"Knight": {"st": 12, "dx": 12}, "Ogre": {"st": 16, "dx": 9}}


async def keep_time(fight: AsyncEncounter, patience: float) -> None:
    """Move for whoever lets a whole wait go by, until the fight is over or deleted."""
    with suppress(NotFound):
        while True:
            with suppress(Conflict, StoreUnreachable):
                await asyncio.sleep(0.1)
                seen, offer = await fight.n, await fight.legal()
                if not (moves := [each.move for each in offer.legal]):
                    return
                move = next((each for each in moves if each["do"] == "pass"), moves[0])
                await asyncio.sleep(patience)
                # If the player has moved meanwhile, that number is taken, and this is a Conflict.
                await fight.move(n=seen + 1, seat="timer", **move)


def build(store: str, patience: float) -> FastAPI:
    # A real host keeps these in its database.
    sessions: dict[str, str] = {}
    seats: dict[tuple[str, str], str] = {}
    timers: set[asyncio.Task] = set()
    referee = AsyncReferee(store)

    def user_of(connection: HTTPConnection) -> str | None:
        return sessions.get(connection.cookies.get("session", ""))

    async def seat_of(connection: HTTPConnection, encounter: str | None) -> str | None:
        """Players have their fighters, and other users watch. Only this program opens a duel."""
        user = user_of(connection)
        if user is None or encounter is None:
            return None
        return seats.get((encounter, user), "spectator")

    @asynccontextmanager
    async def lifespan(_: FastAPI):
        async with referee:
            yield
            for timer in timers:
                timer.cancel()

    app = FastAPI(lifespan=lifespan)

    @app.post("/login/{user}")
    async def login(user: str, response: Response) -> None:
        """A real host would ask for a password."""
        session = secrets.token_hex(16)
        sessions[session] = user
        response.set_cookie("session", session, httponly=True)

    @app.post("/duels")
    async def start_duel(rival: str, request: Request) -> dict[str, str]:
        if (user := user_of(request)) is None:
            raise HTTPException(401, "Sign in first.")
        fight = await referee.new({"rules": "gurps", "dice": "fair", "fighters": FIGHTERS})
        seats[fight.id, user], seats[fight.id, rival] = FIGHTERS
        timers.add(timer := asyncio.create_task(keep_time(fight, patience)))
        timer.add_done_callback(timers.discard)
        return {"id": fight.id, "table": f"/grapple/#encounter={fight.id}"}

    app.mount("/grapple", create_app(store, authenticate=seat_of))
    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--patience", type=float, default=30, help="seconds for each move")
    options = parser.parse_args()
    app = build(options.store, options.patience)
    # A feed never ends by itself, so the server must not wait for one for ever when it stops.
    uvicorn.run(app, port=options.port, timeout_graceful_shutdown=2)
