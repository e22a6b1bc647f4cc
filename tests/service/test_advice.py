from grapple_fsm.client import Client
from tests.support.served import Served


def test_a_host_can_play_both_fighters_on_advice_alone(server):
    table = Served(server, seed="npc")
    with Client(server.url) as client:
        gm = client.seat(table.id, table.tokens["gm"])
        for n in range(1, 5):
            advice = gm.advice()
            assert advice["n"] == n - 1
            assert gm.move(n, advice["moves"][0]["move"])["n"] == n


def test_advice_is_for_any_seat_and_for_nobody_else(server):
    table = Served(server)
    replies = [table.get("/advice", seat, fighter="anna") for seat in ("Bors", "spectator")]
    assert replies[0].json() == replies[1].json()
    assert replies[0].json()["fighter"] == "Anna"
    assert table.get("/advice", "no-token").status_code == 401


def test_advice_for_a_stranger_is_refused_as_their_legal_moves_are(server):
    table = Served(server)
    advice, legal = (table.get(path, fighter="Zed") for path in ("/advice", "/legal-moves"))
    assert (advice.status_code, advice.json()) == (legal.status_code, legal.json())
    assert "Anna, Bors" in advice.json()["detail"]
