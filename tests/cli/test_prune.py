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

ALL = ("prune", "--older-than", "0s")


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
    assert grapple("tail", "--consumer", "stats", "--until-idle").status == 0
    grapple("play", fight(GRAB), "--id", "unseen")
    assert "Kept unseen. Not finished by stats." in grapple(*ALL, "--no-archive").out
    assert stored_ids(grapple) == ["unseen"]
    if way != "force":
        flag = "--forget" if way == "forget" else "--until-idle"
        assert grapple("tail", "--consumer", "stats", flag).status == 0
    grapple(*ALL, "--no-archive", *(["--force"] if way == "force" else []))
    assert stored_ids(grapple) == []
