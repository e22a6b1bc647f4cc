import pytest

from tests.support.served import Served, http
from tests.support.tables import TABLES, anna_holds, both_games


def served(server, fight):
    return Served(server, dice="given", **{key: fight[key] for key in fight.keys() - {"moves"}})


@both_games
def test_a_changed_number_is_judged_disputed_supposed_and_audited(table, server):
    fight = served(server, table.played_by_the_house())
    assert not anna_holds(fight.play("gm", table.move)["state"])
    numbers = {each["id"]: each for each in fight.get("/moves/1/dispute").json()["numbers"]}
    assert numbers[table.id]["flips_at"] == table.flips_from_house
    by_the_book = {"house_rules": {table.id: table.book}}
    assert fight.request("POST", "/whatif", json=by_the_book).json()["first_difference"] == 1
    assert fight.get("/audit").json()["ok"]


@both_games
def test_a_player_makes_a_named_move_but_cannot_make_one_up(table, server):
    fight = served(server, table.ready_for_anna(custom_moves={"trip": table.custom}))
    offers = fight.get("/legal-moves", "Anna").json()["legal"]
    (trip,) = [each["move"] for each in offers if each["move"]["do"] == "custom"]
    assert fight.put(1, "Anna", {"do": "custom", "rule": table.custom}).status_code == 403
    state = fight.play("Anna", trip | {"rolls": table.winning})["state"]
    assert state["fighters"]["Bors"]["posture"] != "standing"


def test_a_file_of_house_rules_is_sent_as_text(server):
    fight = Served(server, house_rules={"from": {"text": "held.dx: -2\n"}})
    assert fight.get().json()["state"]["house_rules"]["held.dx"] == -2


@pytest.mark.parametrize("inside_a_text", [False, True])
def test_the_server_opens_no_path(server, given, tmp_path, inside_a_text):
    (path := tmp_path / "ours.yaml").write_text("held.dx: -2\n")
    named = {"from": {"text": f"from: {path}"} if inside_a_text else str(path)}
    for reply in (
        http.post(
            f"{server.url}/encounters", json=TABLES["gurps"].opening | {"house_rules": named}
        ),
        given.put(1, "gm", {"do": "house_rule", "set": named, "reason": "x"}),
        given.request("POST", "/whatif", json={"house_rules": named}),
    ):
        assert reply.status_code == 400
        assert "A path is not opened here" in reply.text
