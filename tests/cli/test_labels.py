from pathlib import Path

import pytest

from grapple_fsm import Referee
from tests.cli.fights import DODGE, GRAB, OPENING, stored_ids


def listed(grapple, *labels):
    flags = [word for label in labels for word in ("--label", label)]
    return [each["id"] for each in grapple("list", *flags, "--json").json["encounters"]]


@pytest.fixture
def labelled(grapple):
    labels = "labels: {guild: 007, Game Night: Cafe\u0301 = fun}\n"
    Path("labelled.yaml").write_text(labels + OPENING + GRAB + DODGE)
    assert grapple("play", "labelled.yaml", "--id", "labelled").status == 0


def test_labels_are_kept_as_written_and_filter_the_list(grapple, labelled, bout):
    assert [each["labels"] for each in grapple("list", "--json").json["encounters"]] == [
        {},
        {"guild": "007", "Game Night": "Café = fun"},
    ]
    assert listed(grapple, " guild = 007", "Game Night=Cafe\u0301 = fun") == ["labelled"]
    assert "guild=007" in grapple("list").out
    assert grapple("list", "--label", "guild=7").out == "No encounter has those labels.\n"


def test_a_fork_and_an_import_keep_the_labels(grapple, labelled):
    grapple("export", "labelled", "-o", "copy.jsonl")
    assert grapple("import", "copy.jsonl", "--id", "copy").status == 0
    with Referee() as referee:
        referee.save(referee.open("labelled").fork(id="fork"))
    assert listed(grapple, "guild=007") == ["copy", "fork", "labelled"]


@pytest.mark.parametrize(
    ("labels", "message"),
    [("{a=b: c}", "no `=`"), ("{a: [1]}", "labels.a"), (str(dict.fromkeys(range(21), 1)), "20")],
)
def test_a_label_that_could_not_be_asked_for_is_refused(grapple, labels, message):
    Path("bad.yaml").write_text(f"labels: {labels}\n{OPENING}")
    ran = grapple("new", "bad.yaml")
    assert (ran.status, stored_ids(grapple)) == (2, [])
    assert message in ran.err


@pytest.mark.parametrize("labels", [["guild"], ["guild="], ["=42"], ["guild=1", "guild=2"]])
def test_a_filter_that_cannot_be_right_is_bad_input(grapple, labels):
    assert grapple("list", *(f"--label={each}" for each in labels)).status == 2
