"""Moves to put in a fight file, and looks at what a command left behind."""

from pathlib import Path

from grapple_fsm.log.archive import archive_lines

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


def stored_ids(grapple):
    return [each["id"] for each in grapple("list", "--json").json["encounters"]]


def last_move(grapple):
    return grapple("show", "lock", "--json").json["n"]


def write_archive(path, entries):
    Path(path).write_bytes(b"".join(archive_lines(entries.read())))
