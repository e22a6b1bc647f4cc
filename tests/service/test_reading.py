import pytest

from tests.support.served import FIGHT, GRAB, Served, bearer, http


def test_the_log_comes_in_pages_of_the_same_messages_that_moves_got(fair):
    replies = fair.wait(5)
    first = fair.get("/records", limit=4).json()
    rest = fair.get("/records", after=first["next"]).json()
    assert [each["n"] for each in first["records"]] == [0, 1, 2, 3]
    assert first["records"][1:] + rest["records"] == replies
    assert (rest["next"], rest["n"], rest["head"]) == (None, 5, replies[-1]["head"])
    assert fair.get("/records", after=99).json()["records"] == []
    assert fair.get("/moves/2").json() == replies[1]
    assert fair.get("/moves/0").json() == first["records"][0]


def test_a_past_state_comes_with_its_own_head(fair):
    past, _ = fair.wait(2)
    shown = fair.get(at=1).json()
    assert (shown["n"], shown["last"]) == (1, 2)
    assert (shown["head"], shown["state"]) == (past["head"], past["state"])
    assert fair.get(at=3).status_code == fair.get(at="x").status_code == 400


def test_a_move_can_be_explained_priced_disputed_and_supposed_otherwise(given):
    given.play("Anna", GRAB | {"rolls": {"Anna.attack": 9}})
    assert "Anna.attack" in given.get("/moves/1/explain").text
    assert given.get("/moves/1/odds").json()["success"] > 0
    assert given.get("/moves/1/dispute").json()["n"] == 1
    clumsy = {"fighters": {"Anna": {"dx": 8}}}
    assert given.request("POST", "/whatif", "Bors", json=clumsy).json()["first_difference"] == 1


def test_an_export_imports_as_the_same_log_with_tokens_of_its_own(server, given):
    given.wait(3)
    archive = given.get("/export").content
    imported = http.post(f"{server.url}/encounters/import?id=copy-{given.id}", content=archive)
    made = imported.json()
    copy = f"{server.url}/encounters/{made['id']}/export"
    assert (imported.status_code, made["n"]) == (201, 3)
    assert http.get(copy, headers=bearer(made["tokens"]["Anna"])).content == archive
    assert http.get(copy, headers=bearer(given.tokens["Anna"])).status_code == 401
    assert http.post(f"{server.url}/encounters/import", content=archive).status_code == 409


@pytest.mark.parametrize("damage", [lambda _: b"", lambda text: text.replace(b"waits", b"wails")])
def test_a_damaged_archive_is_not_imported(server, given, damage):
    given.wait(2)
    body = damage(given.get("/export").content)
    assert http.post(f"{server.url}/encounters/import?id=bad", content=body).status_code == 400
    assert "bad" not in http.get(f"{server.url}/encounters").json()["encounters"]


def test_encounters_are_listed_in_pages(server):
    for name in ("zz1", "zz2", "zz3"):
        Served(server, id=name)
    page = http.get(f"{server.url}/encounters?after=zz1&limit=1").json()
    assert page == {"encounters": ["zz2"], "next": "zz2"}
    assert http.post(f"{server.url}/encounters?id=zz1", json=FIGHT).status_code == 409


def test_encounters_are_listed_by_every_label_given(pair):
    one, other, _ = pair
    for name, labels in {"a": {"room": "é=1"}, "b": {}, "c": {"room": "é=1"}}.items():
        Served(one, id=f"guild-{name}", labels={"guild": 42, **labels})
    Served(one, labels={"guild": "420", "room": "é=1"})

    def listed(*labels, **query):
        return http.get(f"{other.url}/encounters", params={"label": labels, **query})

    assert listed("guild=42").json()["encounters"] == ["guild-a", "guild-b", "guild-c"]
    assert listed("guild=42", "room=é=1").json()["encounters"] == ["guild-a", "guild-c"]
    page = listed("guild=42", after="guild-a", limit=1).json()
    assert page == {"encounters": ["guild-b"], "next": "guild-b"}
    assert listed("guild=7").json()["encounters"] == []
    assert listed("guild").status_code == listed("guild=1", "guild=2").status_code == 400


def test_a_large_fight_is_opened_like_a_small_one(server):
    body = b" " * 400_000 + b'{"rules": "gurps", "fighters": {"Anna": {}}}'
    assert http.post(f"{server.url}/encounters", content=body).status_code == 201


def test_each_rule_set_comes_with_its_reference_and_schemas(server):
    for listed in http.get(f"{server.url}/rules").json()["rules"]:
        full = http.get(f"{server.url}/rules/{listed['name']}").json()
        assert full["reference"]["title"] == listed["title"]
        assert full["move_schema"] != full["setup_schema"]
    assert http.get(f"{server.url}/rules/chess").status_code == 404
