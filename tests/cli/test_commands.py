import json
import socket

import pytest
import redis

from grapple_fsm.engine.registry import NAMES
from tests.support.server import GRAPPLE
from tests.support.terminal import on_terminal

OPENING = """\
rules: gurps
fighters:
  Anna: {st: 12, dx: 13, skills: {judo: 15}}
  Bors: {st: 14}
moves:
"""
GRAB = "  - {by: Anna, do: grapple, rolls: {Anna.attack: [2, 3, 4]}}\n"
DODGE = "  - {by: Bors, do: defend, with: dodge, rolls: {Bors.defense: 12}}\n"
TOO_SOON = "  - {by: Anna, do: pin}\n"


@pytest.fixture
def fight(tmp_path):
    def written(*moves):
        (tmp_path / "fight.yaml").write_text(OPENING + "".join(moves))
        return "fight.yaml"

    return written


@pytest.fixture
def bout(grapple, fight):
    assert grapple("play", fight(GRAB, DODGE), "--id", "bout").status == 0
    return "bout"


def stored_ids(grapple):
    return [each["id"] for each in grapple("list", "--json").json["encounters"]]


def test_play_prints_each_ruling_with_its_numbers(grapple, fight):
    out = " ".join(grapple("play", fight(GRAB, DODGE)).out.split())
    assert "Judo 15 = 15 rolled 9 (2 3 4) made by 6" in out
    assert "free → grappled" in out


def test_play_json_holds_the_contract(grapple, fight):
    played = grapple("play", fight(GRAB, DODGE), "--json").json
    (roll,) = played["moves"][0]["rolls"]
    assert (roll["name"], roll["target"], roll["result"]) == ("Anna.attack", 15, 9)
    assert [(move["n"], move["line"]) for move in played["moves"]] == [(1, 6), (2, 7)]
    assert played["moves"][0]["state"]["owed"] == "defend"
    grip = {"holder": "Anna", "held": "Bors", "at": "torso", "hands": 2, "state": "grappled"}
    assert grip.items() <= played["state"]["grapples"][0].items()
    bors = {
        "hp": 14,
        "fp": 10,
        "posture": "standing",
        "conditions": [],
        "holding": [],
        "hex": [0, 0],
    }
    assert bors.items() <= played["state"]["fighters"]["Bors"].items()


def test_play_stops_at_a_refusal_and_stores_the_moves_before_it(grapple, fight):
    ran = grapple("play", fight(GRAB, TOO_SOON, DODGE), "--id", "bout", "--json")
    first, refused, skipped = ran.json["moves"]
    assert (ran.status, first["n"], refused["refused"]["rule"]) == (1, 1, "turn")
    assert skipped["skipped"]
    assert "fight.yaml:7" in ran.err
    assert grapple("show", "bout", "--json").json["n"] == 1


def test_keep_going_plays_past_a_refusal_and_still_fails(grapple, fight):
    ran = grapple("play", fight(GRAB, TOO_SOON, DODGE), "--keep-going", "--json")
    assert (ran.status, ran.json["moves"][2]["n"]) == (1, 2)


def test_a_roll_that_was_not_needed_earns_a_warning(grapple, fight):
    ran = grapple("play", fight("  - {by: Anna, do: pass, rolls: {Anna.attack: 9}}\n"))
    assert ran.status == 0
    assert "Anna.attack was given but not needed" in ran.out


def test_a_dry_run_and_a_misspelt_file_store_nothing(grapple, fight):
    assert grapple("play", fight(GRAB), "--dry-run").status == 0
    ran = grapple("play", fight(GRAB, "  - {by: Bors, do: defnd}\n"))
    assert ran.status == 2
    assert "fight.yaml:7" in ran.err
    assert "Did you mean defend?" in ran.err
    assert stored_ids(grapple) == []


def test_an_id_is_never_overwritten(grapple, fight, bout):
    assert grapple("play", fight(GRAB), "--id", bout).status == 2
    assert grapple("show", bout, "--json").json["n"] == 2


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


@pytest.mark.parametrize("command", [("show", "--at"), ("replay", "--to")])
def test_a_past_state_and_the_range_of_moves(grapple, bout, command):
    name, option = command
    assert grapple(name, bout, option, 1, "--json").json["state"]["owed"] == "defend"
    for number in (3, -1):
        ran = grapple(name, bout, option, number)
        assert (ran.status, "0 to 2" in ran.err) == (2, True)


def test_an_archive_needs_no_store_and_imports_byte_for_byte(grapple, bout, redis_url, tmp_path):
    archive = grapple("export", bout).out
    (tmp_path / "bout.jsonl").write_text(archive)
    assert grapple("replay", "bout.jsonl", "--json").json == grapple("show", bout, "--json").json
    assert grapple("audit", "bout.jsonl", "--store", "nonsense://").status == 0
    assert grapple("import", "bout.jsonl", "--store", redis_url).status == 0
    assert grapple("export", bout, "--store", redis_url).out == archive
    assert "--id" in grapple("import", "bout.jsonl").err
    assert grapple("import", "-", "--id", "twin", stdin=archive).status == 0
    assert stored_ids(grapple) == ["bout", "twin"]


def test_a_tampered_archive_fails_its_audit_and_is_not_imported(grapple, bout, tmp_path):
    (tmp_path / "bad.jsonl").write_text(grapple("export", bout).out.replace("[2,3,4]", "[1,1,1]"))
    audited = grapple("audit", "bad.jsonl", "--json")
    assert (audited.status, audited.json["ok"], audited.json["first_bad"]) == (1, False, 1)
    assert grapple("replay", "bad.jsonl").status == 1
    assert grapple("import", "bad.jsonl", "--id", "bad").status == 2
    assert stored_ids(grapple) == ["bout"]


def test_the_stream_is_readable_with_plain_xrange(grapple, fight, redis_url):
    head = grapple("play", fight(GRAB, DODGE), "--id", "x", "--store", redis_url, "--json").json[
        "head"
    ]
    stream = redis.Redis.from_url(redis_url, decode_responses=True).xrange("grapple:{x}:log")
    assert [key for key, _ in stream] == ["0-1", "1-0", "2-0"]
    assert stream[-1][1]["hash"] == head
    assert "grapple_changed" in [
        each["type"] for each in json.loads(stream[-1][1]["record"])["events"]
    ]


def test_delete_asks_first(grapple, bout):
    assert grapple("delete", bout).status == 2
    assert grapple("delete", bout, stdin="no\n").status == 2
    assert stored_ids(grapple) == [bout]
    assert grapple("delete", bout, stdin="y\n").status == 0
    assert stored_ids(grapple) == []


def test_an_unreachable_store_is_one_line_with_no_password(grapple, fight):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"redis://:hunter2@127.0.0.1:{unheard.getsockname()[1]}"
        ran = grapple("play", fight(GRAB), "--store", url)
    assert (ran.status, ran.out, ran.err.count("\n")) == (3, "", 1)
    assert "hunter2" not in ran.err


@pytest.mark.parametrize(
    "arguments",
    [
        ["paly"],
        ["play"],
        ["play", "missing.yaml"],
        ["play", "."],
        ["show", "nobody"],
        ["show", "no/such.jsonl"],
        ["show", ""],
        ["replay", "fight.yaml"],
        ["show", "bout", "--at", "first"],
        ["new"],
        ["new", "--fighter", "gm"],
        ["new", "--fighter", "Anna", "--id", "{x}"],
        ["new", "--fighter", "Anna", "--house-rule", "lock=1"],
        ["new", "--fighter", "Anna", "--dice", "fair", "--seed", "1"],
        ["move", "bout", "Bros", "pass"],
        ["move", "bout", "Bors", "pass", "--roll", "9"],
        ["move", "bout", "Bors", "pass", "--ref", "\udcff"],
        ["demo", "--rules", "chess"],
        ["list", "--store", "postgres://x"],
    ],
)
def test_bad_usage_is_exit_2_with_a_message(grapple, bout, arguments):
    ran = grapple(*arguments)
    assert (ran.status, ran.err.startswith("error: ")) == (2, True)


@pytest.mark.parametrize("rules", NAMES)
def test_the_demo_plays_replays_and_audits(grapple, rules):
    ran = grapple("demo", "--rules", rules)
    assert ran.status == 0
    assert "the same state" in ran.out
    assert "The audit passes." in ran.out


@pytest.mark.parametrize(
    ("rules", "house_rule"), [("gurps", "lock_bonus"), ("exalted", "piercing")]
)
def test_rules_lists_moves_house_rules_and_the_diagram(grapple, rules, house_rule):
    out = grapple("rules", rules).out
    assert all(word in out for word in ("untie", house_rule, "▶ bound"))
    keys = [
        each["key"] for each in grapple("rules", "--rules", rules, "--json").json["house_rules"]
    ]
    assert house_rule in keys


def test_the_reference_keeps_a_field_called_type(grapple):
    (injure,) = [
        each for each in grapple("rules", "--json").json["moves"] if each["do"] == "injure"
    ]
    assert {field["name"] for field in injure["fields"]} == {"target", "damage", "type", "at"}


def test_check_reports_every_mistake_and_plays_nothing(grapple, fight):
    assert grapple("check", fight(TOO_SOON)).status == 0
    ran = grapple(
        "check", fight("  - {by: Ana, do: pass}\n", "  - {by: Anna, do: pas}\n"), "--json"
    )
    assert (ran.status, [each["line"] for each in ran.json["problems"]]) == (2, [6, 7])


def test_a_terminal_gets_colour_but_never_a_users_markup_or_escapes(grapple):
    grapple("new", "--fighter", "[red]Anna[/]", "--id", "bout")
    move = ["move", "bout", "[red]Anna[/]", "pass", "--reason", "[/b] :smile:"]
    shown = on_terminal(GRAPPLE, *move, streams=["stdout"], TERM="xterm")
    assert "\x1b[1m" in shown
    assert "[red]Anna[/]" in shown
    assert "[/b] :smile:" in shown
    assert "\x1b" not in grapple("show", "\x1b[2J").err


def test_a_roll_given_a_move_too_early_is_pointed_out(grapple, fight):
    punch = "  - {by: Anna, do: attack, rolls: {Anna.attack: 9, Anna.damage: 4}}\n"
    advice = "Bring Anna.damage here from the move before"
    assert advice in grapple("play", fight(punch, DODGE)).err
    refusal = grapple("play", fight(punch.replace(", Anna.damage: 4", ""), DODGE)).err
    assert "give Anna.damage" in refusal
    assert advice not in refusal


@pytest.mark.parametrize(
    ("command", "missing"),
    [
        *((command, "FILE") for command in ("play", "check", "sheet", "import")),
        *((command, "ENCOUNTER") for command in ("show", "log", "audit", "export", "delete")),
        *((f"{command} bout", "MOVE") for command in ("explain", "dispute", "overrule")),
        ("trace bout", "PATH"),
    ],
)
def test_a_missing_argument_is_not_called_an_option(grapple, command, missing):
    ran = grapple(*command.split())
    assert (ran.status, f"parameter {missing} " in ran.err) == (2, True)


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


def test_an_example_of_the_other_game_is_pointed_to(grapple):
    assert "Add --rules exalted." in grapple("demo", "dogpile").err


@pytest.mark.parametrize("rules", NAMES)
def test_the_reference_explains_every_field_and_lists_the_defences(grapple, rules):
    moves = {move["do"]: move for move in grapple("rules", rules, "--json").json["moves"]}
    fields = {(do, field["name"]): field for do in moves for field in moves[do]["fields"]}
    assert [key for key, field in fields.items() if not field["description"]] == []
    assert {"dodge", "parry", "none"} <= {*fields["defend", "with"]["choices"]}
