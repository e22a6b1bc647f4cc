"""Labels, `tail` and `prune`."""

import json
import subprocess
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from msgspec.json import encode
from msgspec.structs import replace

from grapple_fsm import Referee
from grapple_fsm.log.chain import Entry, digest
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee import pruning
from tests.cli.fights import DODGE, GRAB, OPENING, stored_ids
from tests.support.histories import played
from tests.support.server import GRAPPLE

ALL = ("prune", "--older-than", "0s")


def listed(grapple, *labels):
    flags = [word for label in labels for word in ("--label", label)]
    return [each["id"] for each in grapple("list", *flags, "--json").json["encounters"]]


def tailed(grapple, consumer="stats"):
    ran = grapple("tail", "--consumer", consumer, "--until-idle", "--json")
    assert (ran.status, ran.err) == (0, "")
    return [json.loads(line) for line in ran.out.splitlines()]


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


def test_tail_prints_the_stored_records_and_then_only_newer_ones(grapple, bout):
    archive = [json.loads(line) for line in grapple("export", bout).out.splitlines()]
    assert tailed(grapple) == [
        {"encounter": bout, "n": n, "head": line["hash"], "record": line["record"]}
        for n, line in enumerate(archive)
    ]
    grapple("move", bout, "Bors", "pass")
    [line] = grapple("tail", "--consumer", "stats", "--until-idle").out.splitlines()
    assert line.startswith("bout #3  20")
    assert line.endswith("  Bors: pass")


def test_a_tail_that_is_killed_goes_on_from_where_it_was(grapple, bout):
    command = [GRAPPLE, "tail", "--consumer", "stats", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            seen = [json.loads(process.stdout.readline())["n"] for _ in range(3)]
            grapple("move", bout, "Bors", "pass")
            seen.append(json.loads(process.stdout.readline())["n"])
        finally:
            process.kill()
    grapple("move", bout, "Anna", "pass")
    assert seen == [0, 1, 2, 3]
    assert [each["n"] for each in tailed(grapple)] in ([4], [3, 4])


@pytest.mark.parametrize(
    "flags",
    [
        ("--older-than", "0s"),
        ("--older-than", "0s", "--no-archive", "--archive-to", "old"),
        *(("--older-than", age, "--no-archive") for age in ("0", "0M", "0ms", "0 months", "d")),
    ],
)
def test_prune_deletes_nothing_on_a_guess(grapple, bout, flags):
    assert (grapple("prune", *flags).status, stored_ids(grapple)) == (2, [bout])


def test_prune_counts_from_the_last_record(grapple):
    opening = played(OPENING).opening
    with closing(open_store()) as store:
        for name, days in {"idle": 31, "recent": 29, "resumed": 31}.items():
            data = encode(replace(opening, time=opening.time - timedelta(days)))
            store.create(name, [Entry(0, digest(data), data)], {})
    grapple("move", "resumed", "Anna", "pass")
    for age in ("5w", "745 Hours", "44700m", "999999999d"):
        assert (
            grapple("prune", "--older-than", age, "--no-archive").out == "0 encounters deleted.\n"
        )
    grapple("prune", "--older-than", "30d", "--no-archive")
    assert stored_ids(grapple) == ["recent", "resumed"]


def test_prune_can_keep_to_closed_encounters_and_can_only_say_what_would_go(grapple, bout, fight):
    grapple("play", fight(GRAB, DODGE, "  - {by: gm, do: close, reason: Over.}\n"), "--id", "over")
    said = grapple(*ALL, "--closed", "--archive-to", "old", "--dry-run").out
    assert said == "Would delete over.\n1 encounter would be deleted.\n"
    assert (stored_ids(grapple), Path("old").exists()) == ([bout, "over"], False)
    grapple(*ALL, "--closed", "--no-archive")
    assert stored_ids(grapple) == [bout]


def test_an_archive_is_the_export_and_never_replaces_that_of_an_earlier_life(grapple, fight):
    exports = []
    for moves in ([GRAB], [GRAB, DODGE]):
        grapple("play", fight(*moves), "--id", "bout")
        exports.append(grapple("export", "bout").out)
        [deleted] = grapple(*ALL, "--archive-to", "old/2026", "--json").json["deleted"]
        assert Path(deleted["archive"]).read_text() == exports[-1]
    assert Path("old/2026/bout.jsonl").read_text() == exports[0]
    assert (len(list(Path("old/2026").iterdir())), stored_ids(grapple)) == (2, [])


def test_nothing_is_deleted_when_its_archive_cannot_be_written(grapple, bout):
    Path("old").write_text("A file, not a folder.")
    ran = grapple(*ALL, "--archive-to", "old")
    assert (ran.status, stored_ids(grapple)) == (2, [bout])
    assert "old: Cannot write an archive" in ran.err


def test_nothing_is_deleted_when_its_archive_does_not_read_back(grapple, bout, monkeypatch):
    lines = pruning.archive_lines
    monkeypatch.setattr(pruning, "archive_lines", lambda entries: list(lines(entries))[:-1])
    ran = grapple(*ALL, "--archive-to", "old", "--json")
    assert [each["reason"] for each in ran.json["kept"]] == ["unreadable"]
    assert (ran.status, stored_ids(grapple), list(Path("old").iterdir())) == (1, [bout], [])


def test_an_encounter_that_moves_while_it_is_archived_is_kept(grapple, bout, monkeypatch):
    def move_meanwhile(_):
        with Referee() as referee:
            referee.open(bout).move("Bors", "pass")

    monkeypatch.setattr(pruning, "_sync", move_meanwhile)
    ran = grapple(*ALL, "--archive-to", "old", "--force", "--json")
    assert [(each["id"], each["reason"]) for each in ran.json["kept"]] == [(bout, "moved")]
    assert stored_ids(grapple) == [bout]


@pytest.mark.parametrize("way", ["finish", "forget", "force"])
def test_what_a_consumer_has_not_finished_is_kept(grapple, fight, store_url, monkeypatch, way):
    monkeypatch.setenv("GRAPPLE_STORE", store_url)
    grapple("play", fight(GRAB), "--id", "finished")
    tailed(grapple)
    grapple("play", fight(GRAB), "--id", "unseen")
    assert "Kept unseen. Not finished by stats." in grapple(*ALL, "--no-archive").out
    assert stored_ids(grapple) == ["unseen"]
    if way != "force":
        flag = "--forget" if way == "forget" else "--until-idle"
        assert grapple("tail", "--consumer", "stats", flag).status == 0
    grapple(*ALL, "--no-archive", *(["--force"] if way == "force" else []))
    assert stored_ids(grapple) == []
