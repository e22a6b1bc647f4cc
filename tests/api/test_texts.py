"""`str()` of a result is what its command prints."""

import copy
import inspect
import json
import pickle
import re
import shlex
from pathlib import Path
from typing import get_args, get_type_hints

import msgspec
import pytest
import yaml

from grapple_fsm import Encounter, Referee, open_archive
from grapple_fsm.engine.registry import installed
from grapple_fsm.files.examples import example
from tests.support.histories import ARM_LOCK

READINGS = {
    "show ID": lambda fight: fight.state(),
    "show ID --at 2": lambda fight: fight.state(at=2),
    "replay ID --to 3": lambda fight: fight.replay(to=3),
    "advise ID": lambda fight: fight.advise(),
    "legal ID": lambda fight: fight.legal(),
    "odds ID --at 1": lambda fight: fight.odds(1),
    "log ID --from 2 --to 2": lambda fight: next(fight.log(start=2)),
    "audit ID": lambda fight: fight.audit(),
    "explain ID 2": lambda fight: fight.explain(2),
    "trace ID turn": lambda fight: fight.trace("turn"),
    "diff ID 1 3": lambda fight: fight.diff(1, 3),
    "diff ID ID": lambda fight: fight.compare(fight),
    "dispute ID 2": lambda fight: fight.dispute(2),
    "whatif ID --move 1:pass": lambda fight: fight.whatif(moves={1: {"do": "pass"}}),
}


@pytest.fixture
def referee(grapple):
    """It shares its store with `grapple`."""
    with Referee() as opened:
        yield opened


@pytest.fixture
def lock(referee):
    Path("lock.yaml").write_text(ARM_LOCK)
    return referee.play("lock.yaml", id="lock").encounter


@pytest.fixture
def printed(grapple):
    return lambda command: grapple(*shlex.split(command)).out.removesuffix("\n")


def unhashed(result):
    """A record holds its time, so no two runs give the same receipt."""
    return re.sub("[0-9a-f]{64}", "HASH", str(result))


@pytest.mark.parametrize("rules", [each.name for each in installed()])
def test_a_review_prints_as_its_command_does(referee, printed, rules):
    fight = referee.play(example(rules, "demo").path, id="duel").encounter
    for command, ask in READINGS.items():
        assert str(ask(fight)) == printed(command.replace("ID", "duel")) != ""


def test_a_dispute_names_its_encounter_its_archive_or_its_file(referee, lock, printed):
    printed("export lock -o 'my lock.jsonl'")
    assert str(lock.dispute(9)) == printed("dispute lock 9")
    assert str(open_archive("my lock.jsonl").dispute(9)) == printed("dispute 'my lock.jsonl' 9")
    assert str(referee.dispute("lock.yaml", 9)) == printed("dispute lock.yaml 9")
    assert "whatif 'my lock.jsonl'" in printed("dispute 'my lock.jsonl' 9")


def test_a_move_prints_as_it_does_when_made_and_when_repeated(referee, lock, printed):
    printed("export lock -o lock.jsonl")
    elsewhere = "--store sqlite:///other.db"
    printed(f"import lock.jsonl {elsewhere}")
    judged = lock.move("Anna", "pass", n=12)
    lock.move("gm", "rewind", to=3, reason="later")
    assert unhashed(judged) == unhashed(printed(f"move lock Anna pass {elsewhere}"))
    assert str(judged.state) == printed("show lock --at 12")
    assert str(lock.move("Anna", "pass", n=12)) == printed("move lock Anna pass --number 12")


@pytest.mark.parametrize("dry_run", [False, True])
def test_a_played_file_prints_with_its_refusals(referee, printed, dry_run):
    Path("slip.yaml").write_text(ARM_LOCK + "  - {by: Bors, do: pin}\n" * 2)
    shown = printed(f"play slip.yaml --id slip --store sqlite:///other.db {'--dry-run' * dry_run}")
    assert unhashed(referee.play("slip.yaml", id="slip", dry_run=dry_run)) == unhashed(shown)
    assert "Stopped, with 1 more" in shown


def test_a_fight_that_is_no_file_has_no_line_to_name(referee):
    fight = {"rules": "gurps", "fighters": {"A": {}, "B": {}}, "moves": [{"by": "B", "do": "pass"}]}
    assert "--   B pass: refused" in str(referee.play(fight))


def test_an_overruling_prints_its_plan_and_what_was_stored(referee, lock, printed):
    overrule = "overrule lock 9 tie --who Ida --store sqlite:///other.db"
    printed("play lock.yaml --id lock --store sqlite:///other.db")
    plan = str(lock.plan_overruling(9, "tie")).replace("Reason:", "Ida:")
    assert plan == printed(f"{overrule} --reason 'a preview' --dry-run")
    done = lock.overrule(9, "tie", reason="mud", who="Ida", play_again=True)
    assert unhashed(done) == unhashed(printed(f"{overrule} --reason mud --play-again"))


def test_the_encounters_print_as_a_list_and_one_by_one(referee, printed):
    assert str(referee.encounters()) == printed("list")
    referee.new({"rules": "gurps", "fighters": {"Åsa": {}}}, id="one")
    assert str(referee.encounters()[0]) == printed("list")
    referee.new({"rules": "exalted", "fighters": {"Bo": {}}}, id="another")
    assert str(referee.encounters()) == printed("list")


def test_a_result_inside_another_prints_too(lock, printed):
    assert str(lock.explain(9).ruling) == printed("log lock --from 9 --to 9")
    takedown = next(each for each in lock.legal().legal if each.move["do"] == "takedown")
    assert str(takedown.odds) == printed("odds lock Anna takedown")


def test_every_kind_of_result_has_a_text():
    methods = [
        method
        for owner in (Referee, Encounter)
        for name, method in inspect.getmembers(owner, inspect.isfunction)
        if not name.startswith("_")
    ]
    returned = [get_type_hints(method)["return"] for method in methods]
    kinds = {kind for each in returned for kind in (each, *get_args(each))}
    structs = {kind for kind in kinds if isinstance(kind, msgspec.StructMeta)}
    assert len(structs) > 10
    assert [kind for kind in structs if kind.__str__ is object.__str__] == []


def test_a_text_adds_nothing_to_the_json(lock, grapple):
    for command, ask in READINGS.items():
        if not command.startswith(("show", "log")):
            shown = grapple(*command.replace("ID", "lock").split(), "--json").json
            assert json.loads(msgspec.json.encode(ask(lock))) == shown


def test_a_copy_of_a_result_is_equal_and_still_prints(lock):
    for ask in READINGS.values():
        result = ask(lock)
        for twin in (copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
            assert twin == result
            assert str(twin) in (str(result), repr(result))


def test_the_state_is_still_a_dict_to_whatever_writes_one(lock):
    state, plain = lock.state(), lock.replay().state
    for write in (json.dumps, yaml.safe_dump, yaml.dump, msgspec.json.encode, repr):
        assert write(state) == write(plain)
    del state["fighters"]
    assert str(state) == repr(state)
