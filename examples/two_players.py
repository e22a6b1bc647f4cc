"""Two bots grapple through a server, each with its own token and feed.

grapple serve &
python examples/two_players.py http://127.0.0.1:8000
"""

import os
import secrets
import sys
from concurrent.futures import ThreadPoolExecutor

from grapple_fsm.client import Client

FIGHT = {
    "rules": "gurps",
    "fighters": {
        "Anna": {"st": 12, "dx": 13, "skills": {"judo": 15}},
        "Bors": {"st": 14, "dx": 11, "skills": {"wrestling": 13}},
    },
}
FAVOURITES = ("defend", "pin", "takedown", "break_free", "grapple")
LAST_MOVE = 20


def choose(seat):
    legal = [each["move"] for each in seat.legal_moves()["legal"]]
    return next((move for do in FAVOURITES for move in legal if move["do"] == do), legal[0])


def is_over(message):
    state = message["state"]
    pinned = any(grapple["state"] == "pinned" for grapple in state["grapples"])
    return pinned or state["turn"] is None or message["n"] >= LAST_MOVE


def play(name, seat, after):
    """Move whenever the feed says that it is this fighter's turn."""
    for message in seat.follow(after):
        if is_over(message):
            return
        if message["state"]["turn"] == name:
            seat.move(message["n"] + 1, choose(seat))


def main(url):
    with Client(url, key=os.environ.get("GRAPPLE_KEY")) as client, ThreadPoolExecutor() as pool:
        made = client.create(FIGHT)
        seats = {name: client.seat(made["id"], token) for name, token in made["tokens"].items()}
        # With a salt from each player, the server cannot have picked its secret to suit either.
        for n, name in enumerate(FIGHT["fighters"], start=1):
            seats[name].move(n, {"do": "salt", "salt": secrets.token_hex(16)})
        players = [pool.submit(play, name, seats[name], n - 1) for name in FIGHT["fighters"]]
        for message in seats["spectator"].follow():
            print(f"#{message['n']} {message['ruling']['text']}")
            if is_over(message):
                break
        for player in players:
            player.result()
        receipt = seats["gm"].close()["head"]
        audit = seats["spectator"].audit(receipt)
        print(f"Encounter {made['id']}. Dice: {audit['dice']['summary']}")
        return 0 if audit["ok"] else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
