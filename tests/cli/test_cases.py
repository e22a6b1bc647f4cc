"""The bundled examples and the outside acceptance cases, through the command line."""

import copy
import json

import pytest
import yaml

from grapple_fsm.engine.registry import NAMES
from grapple_fsm.files.examples import examples


def plays_replays_and_audits(grapple, path, store_url):
    played = grapple("play", path, "--store", store_url, "--json")
    assert (played.status, played.err) == (0, ""), path
    encounter, head, state = (played.json[key] for key in ("encounter", "head", "state"))
    replayed = grapple("replay", encounter, "--store", store_url, "--json").json
    assert (replayed["head"], replayed["state"]) == (head, state)
    audited = grapple("audit", encounter, "--store", store_url, "--receipt", head, "--json")
    assert (audited.status, audited.json["ok"], audited.json["first_bad"]) == (0, True, None)


def values_by_path(value, path=()):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from values_by_path(inner, (*path, key))
    else:
        yield path, value


def changed(value, fighters):
    if isinstance(value, list):
        return value[1:] if value and isinstance(value[0], str) else [*value[1:], 99]
    if value is None:
        return 1
    if isinstance(value, int):
        return value + 1
    other_words = [*fighters] if value in fighters else ["free", "pinned"]
    return next(word for word in other_words if word != value)


def every_changed_expectation_fails(grapple, path, tmp_path):
    fight = yaml.safe_load(path.read_bytes())
    for index, move in enumerate(fight["moves"]):
        for (*keys, last), value in values_by_path(move.get("expect", {})):
            wrong = copy.deepcopy(fight)
            place = wrong["moves"][index]["expect"]
            for key in keys:
                place = place[key]
            place[last] = changed(value, fight["fighters"])
            (tmp_path / "wrong.json").write_text(json.dumps(wrong))
            assert grapple("play", "wrong.json", "--dry-run").status == 1, (path, index, keys, last)


@pytest.mark.parametrize("example", examples(), ids=lambda each: f"{each.rules}/{each.name}")
def test_each_example_plays_replays_and_audits(grapple, example, store_url):
    plays_replays_and_audits(grapple, example.path, store_url)


@pytest.mark.parametrize("rules", NAMES)
def test_changing_any_expectation_of_a_demo_fails_it(grapple, rules, tmp_path):
    (demo,) = [each for each in examples() if (each.rules, each.name) == (rules, "demo")]
    every_changed_expectation_fails(grapple, demo.path, tmp_path)


@pytest.fixture(params=[f"{kind}/{name}" for kind in ("cases", "acceptance") for name in NAMES])
def cases(request, shared):
    paths = sorted((shared / request.param).glob("*.yaml"))
    assert paths
    return paths


def test_each_acceptance_case_plays_replays_and_audits(grapple, cases, store_url):
    for path in cases:
        plays_replays_and_audits(grapple, path, store_url)


def test_changing_any_expectation_of_a_case_fails_it(grapple, cases, tmp_path):
    for path in cases:
        every_changed_expectation_fails(grapple, path, tmp_path)
