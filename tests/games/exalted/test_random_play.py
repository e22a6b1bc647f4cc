"""Seeded random fights, with waivers, overrulings and a meddling game master."""

import random

import msgspec
import pytest
from msgspec.structs import replace

from grapple_fsm.engine import judging, opening
from grapple_fsm.engine.dice.rollers import Derived, Given
from grapple_fsm.engine.registry import rule_set
from tests.support.bout import Bout

RULES = rule_set("exalted")
NAMES = ("Ash", "Birch", "Cedar", "Damson", "Elm")


def random_fighter(rng):
    traits = ("strength", "dexterity", "stamina", "martial_arts", "dodge")
    return {trait: rng.randint(0, 5) for trait in traits} | {
        "kind": rng.choice(["exalt", "mortal"]),
        "can_carry": rng.random() < 0.5,
        "charms": ["flow_like_blood"] * rng.randint(0, 1),
        "weapons": {"club": {"pool": 5, "damage": 2, "type": "bashing", "speed": 3}},
    }


def random_bout(rng):
    return Bout(
        "exalted",
        fighters={name: random_fighter(rng) for name in NAMES[: rng.randint(2, 5)]},
        house_rules={key: rng.choice(rule.values) for key, rule in RULES.house_rules.items()},
        turns=rng.choice(["ordered", "free"]),
        positions=rng.random() < 0.3,
    )


def random_rule(rng):
    def effects():
        return {
            "damage": rng.choice([None, "strength bashing", "20 lethal"]),
            "posture": rng.choice([None, "prone", "standing"]),
            "trigger": rng.choice([None, rng.choice(RULES.machine.triggers)]),
        }

    rule = {"roll": ["strength+martial_arts"], "against": rng.choice([[], ["dexterity"]])}
    return rule | {rng.choice(["on_success", "on_failure"]): effects() | {"self": effects()}}


def random_number(rng):
    id, number = rng.choice(list(RULES.numbers.items()))
    return {id: rng.choice([number.least, min(number.value + 1, number.most), number.most])}


def interruption(rng, bout):
    name = rng.choice(NAMES)
    changes = [{"bashing": 0, "lethal": 0}, {"strength": 7}, {"weapons": {}}, {"bashing": 7}]
    charm = {"name": "Knack", "type": rng.choice(["reflexive", "simple"]), "clinch": True}
    by, do, fields = rng.choice(
        [
            ("gm", "injure", {"target": name, "levels": rng.choice([1, 7, 15])}),
            ("gm", "adjust", {"target": name, "set": rng.choice(changes)}),
            ("gm", "adjust", {"target": name, "set": changes[0]}),
            ("gm", "house_rule", {"set": random_number(rng)}),
            ("gm", "enter", {"target": name, "fighter": random_fighter(rng)}),
            ("gm", rng.choice(["leave", "release", "untie"]), {"target": name}),
            (name, "charm", charm | {"dice": rng.randint(0, 2), "dv": rng.choice([None, "parry"])}),
        ]
    )
    return bout.move(by, do, **fields)


def random_move(rng, bout):
    fight, luck = bout.fight, rng.random()
    if fight.turn is None or luck < 0.15:
        return interruption(rng, bout)
    if luck < 0.25:
        return bout.move(fight.turn, "custom", rule=random_rule(rng), target=rng.choice(NAMES))
    if luck < 0.4:
        by = rng.choice(fight.order)
        move = rng.choice(list(RULES.candidates(fight, by)))
        return replace(move, allow="why not", verdicts={f"{by}.control": "success"})
    offered = list(RULES.candidates(fight, fight.turn))
    rng.shuffle(offered)
    if luck < 0.7:
        offered.sort(key=lambda move: move.do not in ("clinch", "join", "hold", "bound"))
    # Whoever is named to move always has a move that is more than a charm.
    return next(
        move for move in offered if move.do != "charm" and judging.is_legal(RULES, fight, move)
    )


def assert_one_side_controls_each_clinch(fight):
    retuned = "hold.to_pin" in fight.house_rules.numbers
    clinches = [each for each in fight.grapples if each.state != "bound"]
    engaged = [name for clinch in clinches for name in clinch.members]
    engaged += [each.held for each in fight.grapples if each.state == "bound"]
    assert len(engaged) == len(set(engaged))
    for clinch in clinches:
        assert not fight.fighters[clinch.holder].incapacitated
        assert not any(fight.fighters[name].incapacitated for name in clinch.dogpile)
        assert (clinch.state == "pinned") == (
            clinch.holds >= fight.number("hold.to_pin")
        ) or retuned
        if clinch.dogpile:
            assert (clinch.holder in clinch.dogpile) != (clinch.held in clinch.dogpile)


def assert_a_fight_can_open_here(fight):
    setup = msgspec.json.decode(msgspec.json.encode(RULES.setup_of(fight)), type=RULES.setup_type)
    events = opening.opening_events(RULES, opening.completed(RULES, setup), Given({}))
    assert judging.fold(None, events) == fight


def play(seed, moves):
    """Yield the events of each accepted move, having checked the state that it leaves."""
    rng = random.Random(seed)
    bout = random_bout(rng)
    for n in range(moves):
        before, move = bout.fight, random_move(rng, bout)
        if not judging.is_legal(RULES, before, move):
            continue
        events, bout.fight = judging.judge(RULES, before, move, Derived(str(seed), (), n, "seeded"))
        assert [event.type for event in events].count("declared") == 1
        assert bout.fight.time >= before.time
        assert_one_side_controls_each_clinch(bout.fight)
        assert_a_fight_can_open_here(bout.fight)
        yield events


@pytest.fixture(scope="module")
def events():
    return [event for seed in range(40) for move in play(seed, 120) for event in move]


def test_random_play_stays_coherent_and_fires_every_trigger(events):
    fired = {event.trigger for event in events if event.type == "grapple_changed"}
    assert fired == {arrow.trigger for arrow in RULES.machine.arrows()}


def test_every_event_describes_itself_without_gendered_pronouns(events):
    words = {word for event in events for word in event.describe().lower().split()}
    assert words
    assert not words & {"he", "she", "his", "her", "him"}
