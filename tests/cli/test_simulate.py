import json
from pathlib import Path

from grapple_fsm import Referee
from tests.review.test_simulation import JADE, OGRE, PINNED
from tests.support.server import GRAPPLE
from tests.support.terminal import on_terminal

ASKED = ("--until", PINNED, "--within", 4, "--runs", 40, "--seed", 7, "--cores", 1)
ASKED += ("--plan", "Ogre=pin, takedown, grapple", "--plan", "Knight=break_free")


def written(fight):
    Path("fight.json").write_text(json.dumps(fight))
    return "fight.json"


def test_a_file_an_encounter_and_python_give_one_answer(grapple):
    from_file = grapple("simulate", written(OGRE), *ASKED)
    assert not Path("store.db").exists()
    grapple("new", "fight.json", "--id", "x")
    plans = {"Ogre": ["pin", "takedown", "grapple"], "Knight": ["break_free"]}
    with Referee() as referee:
        found = referee.open("x").simulate(PINNED, within=4, runs=40, seed=7, plans=plans, cores=1)
    assert from_file.out == grapple("simulate", "x", *ASKED).out == f"{found}\n"
    assert grapple("simulate", "x", *ASKED, "--json").json["interval"] == list(found.interval)


def test_each_run_rolls_the_dice_of_the_opening_that_the_file_leaves_out(grapple):
    asked = ("--until", "Jade>Ox=grappled", "--within", 1, "--runs", 200, "--cores", 1, "--json")
    asked += ("--plan", "Jade=clinch", "--plan", "Ox=pass")
    jade, ox = "Jade.join_battle", "Ox.join_battle"
    late, unknown, first = (
        grapple("simulate", written(JADE | {"join_battle": True, "rolls": rolls}), *asked).json[
            "probability"
        ]
        for rolls in ({jade: 0, ox: 2}, {}, {jade: 2, ox: 0})
    )
    assert 0 == late < unknown < first


def test_a_file_that_stops_can_be_simulated_only_from_before_it_does(grapple):
    moves = [{"by": "Ogre", "do": "pass"}, {"by": "Knight", "do": "pin"}]
    stopped = grapple("simulate", written(OGRE | {"moves": moves}), *ASKED)
    assert (stopped.status, "--at" in stopped.err) == (2, True)
    assert grapple("simulate", "fight.json", *ASKED, "--at", 1, "--json").json["n"] == 1


def test_a_terminal_is_shown_how_many_runs_are_done(grapple):
    assert "run 40 of 40" in on_terminal(GRAPPLE, "simulate", written(OGRE), *map(str, ASKED))
