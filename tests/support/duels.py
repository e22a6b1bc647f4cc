"""Duels of equals, between advice and random legal play."""

import random

from grapple_fsm.engine import judging
from grapple_fsm.engine.dice.rollers import Derived
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.files.fight import fight_from
from grapple_fsm.referee.draft import Draft
from grapple_fsm.review.advice import ranked
from tests.support.random_play import FIGHTERS

MOST_MOVES = 300


def opening(game, seed):
    """The seed goes through the default fighter and each of the usual ones, in both orders."""
    builds = [{}, *FIGHTERS.get(game, {}).values()]
    names = ["advised", "random"][:: 1 if seed % 2 else -1]
    fighters = dict.fromkeys(names, builds[seed // 2 % len(builds)])
    return {"rules": game, "seed": f"duel {seed}", "fighters": fighters}


def duel(game, seed):
    """Who wins: `advised`, `random` or None."""
    file, rng = fight_from(opening(game, seed)), random.Random(seed)
    rules, fight = file.rules, Draft(file.rules, file.setup).latest.fight
    for n in range(1, MOST_MOVES + 1):
        if fight.winner or fight.turn is None:
            break
        if fight.turn == "advised":
            move = ranked(rules, fight, "advised")[0][0][0]
        else:
            offered = rules.candidates(fight, "random")
            move = rng.choice([each for each in offered if is_legal(rules, fight, each)])
        fight = judging.judge(rules, fight, move, Derived(file.setup.seed, (), n, "seeded")).fight
    return fight.winner
