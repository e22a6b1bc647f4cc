"""`new` and `move`."""

import pytest

from tests.support.redis_servers import RedisServer


def test_a_fight_can_be_played_one_move_at_a_time(grapple, store_url):
    store = ("--store", store_url)
    fighters = ("--fighter", "Anna:dx=13,skills.judo=15", "--fighter", "Bors")
    assert grapple("new", *fighters, "--id", "bout", *store).status == 0
    grab = ("move", "bout", "anna", "grapple", "Bors", "--at", "neck", *store)
    missing = grapple(*grab, "--json")
    assert missing.status == 1
    assert missing.json["refused"]["needs"] == [
        {"name": "Anna.attack", "dice": "3d6", "target": 12}
    ]
    assert "--roll Anna.attack=" in missing.err
    dice = ("--roll", "Anna.attack=2+3+4", "--modifier", "Anna.attack=-1:deep", "mud")
    (roll,) = grapple(*grab, *dice, "--json").json["rolls"]
    assert (roll["target"], roll["faces"], roll["terms"][-1]["label"]) == (
        11,
        [2, 3, 4],
        "deep mud",
    )
    held = grapple("move", "bout", "Bors", "defend", "--with=none", "--json", *store).json["state"]
    assert held["grapples"][0]["at"] == "neck"


def test_the_game_master_sets_fields_from_the_command_line(grapple, bout):
    fields = ("--set", "hp_lost=3", "skills.judo=12", "--reason", "a", "trap")
    moved = grapple("move", bout, "gm", "adjust", "Bors", *fields, "--json").json
    bors = moved["state"]["fighters"]["Bors"]
    assert (bors["hp"], bors["skills"], moved["reason"]) == (11, {"judo": 12}, "a trap")


def test_a_word_that_lacks_its_option_is_not_called_an_unknown_field(grapple, bout):
    assert "its option: --with." in grapple("move", bout, "Bors", "all-out-defense", "parry").err
    assert "Leave it out." in grapple("move", bout, "Bors", "pass", "quietly").err


def test_a_numbered_move_is_safe_to_repeat(grapple, bout):
    assert grapple("move", bout, "Bors", "pass", "--number", 3).status == 0
    assert "already in the log" in grapple("move", bout, "Bors", "pass", "--number", 3).out
    assert grapple("move", bout, "Anna", "pass", "--number", 3).status == 1
    assert grapple("show", bout, "--json").json["n"] == 3


def test_a_dry_run_of_a_move_lists_its_rolls(grapple, bout):
    needs = grapple("move", bout, "Bors", "break-free", "--dry-run", "--json").json["needs"]
    assert [(need["name"], need["target"]) for need in needs] == [
        ("Bors.contest", 14),
        ("Anna.contest", 17),
    ]


def test_a_dry_run_checks_the_number_too(lock):
    statuses = [
        lock("move", "lock", "Anna", "pass", "--dry-run", "--number", n).status for n in (3, 12)
    ]
    assert statuses == [1, 0]


@pytest.mark.parametrize(
    ("rules", "fighter", "change", "field", "after"),
    [
        (
            "gurps",
            "skills.judo=15,skills.sumo=11,skills.karate=9",
            ["skills.Sumo Wrestling=12", "skills.brawling=10"],
            "skills",
            {"judo": 15, "sumo": 12, "karate": 9, "brawling": 10},
        ),
        ("gurps", "skills.judo=15", ["skills="], "skills", {}),
        (
            "exalted",
            "armor.bashing=4,armor.lethal=2",
            ["armour.lethal=3"],
            "armor",
            {"bashing": 4, "lethal": 3, "hardness": 0},
        ),
    ],
)
def test_setting_one_entry_keeps_the_others(grapple, rules, fighter, change, field, after):
    grapple("new", "--id", "x", "--rules", rules, "--fighter", f"A:{fighter}")
    adjust = ["move", "x", "gm", "adjust", "a", "--reason", "r", "--number", "1", "--json"]
    for _retry in range(2):
        adjusted = grapple(*adjust, "--set", *change).json
        assert (adjusted["n"], adjusted["state"]["fighters"]["A"][field]) == (1, after)


def test_setting_a_field_of_an_item_keeps_the_rest_of_it(grapple):
    grapple("new", "--id", "x", "--fighter", "A:items.Dirk.skill=12,items.rope.reach=C,1")
    adjust = ["move", "x", "gm", "adjust", "A", "--reason", "r", "--json"]
    state = grapple(*adjust, "--set", "items.dirk.hand=left").json["state"]
    dirk, rope = (state["fighters"]["A"]["items"][name] for name in ("Dirk", "rope"))
    assert (dirk["skill"], dirk["hand"], rope["reach"]) == (12, "left_hand", "C,1")


def test_a_typed_fighters_value_may_have_commas(grapple):
    opened = grapple("new", "--fighter", "A:hex=1,-2,traits=tireless,constriction,st=9,", "--json")
    a = opened.json["state"]["fighters"]["A"]
    assert (a["hex"], sorted(a["traits"]), a["st"]) == ([1, -2], ["constriction", "tireless"], 9)


def test_a_move_waits_for_the_disk_or_a_replica_when_asked(grapple, tmp_path):
    with RedisServer(tmp_path, appendfsync="everysec") as redis:
        store = ("--store", redis.url)
        grapple("new", "--id", "x", "--fighter", "Anna", *store)
        assert grapple("move", "x", "Anna", "pass", "--wait-for", "disk", *store).status == 0
        assert "cmdstat_waitaof" in redis.client.info("commandstats")
    ran = grapple("move", "x", "Anna", "pass", "--wait-for", "replicas")
    assert (ran.status, "no replicas" in ran.err) == (2, True)
