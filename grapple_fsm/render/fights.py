"""A fight file, played."""

from shlex import quote
from typing import Any

import msgspec

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.fight import FightFile
from grapple_fsm.render.lines import INDENT, Lines, indented
from grapple_fsm.render.moves import accepted_json
from grapple_fsm.render.rulings import ruling_lines
from grapple_fsm.render.states import ending_lines
from grapple_fsm.review.play import PlayedFile, PlayedMove
from grapple_fsm.review.replay import replay_at
from grapple_fsm.review.ruling import ruling
from grapple_fsm.review.search import ruling_at


def played_lines(fight: FightFile, played: PlayedFile, *, stored: bool = True) -> Lines:
    draft = played.draft
    yield from ruling_lines(ruling_at(draft, 0))
    yield from indented(fight.notes, "dim")
    struck = draft.struck()
    for typed, accepted, refusal, unmet, surprise in played.moves:
        if accepted:
            judged = ruling(draft.rules, accepted.record, accepted.entry.hash, struck)
            yield from ruling_lines(judged)
        elif refusal:
            label = ("refused", "bold red") if surprise else ("refused, as expected", "dim")
            place = "" if typed.line is None else f"line {typed.line}, "
            yield [("--   ", "dim"), f"{place}{typed.move.by} {typed.move.do}: ", label]
            message = (refusal.message, "" if surprise else "dim")
            yield [INDENT, message, " ", (f"({refusal.rule})", "magenta")]
        yield from indented(unmet, "bold red")
    if skipped := sum(not (each.accepted or each.refusal) for each in played.moves):
        yield f"Stopped, with {skipped} more to play. --keep-going plays on.", "yellow"
    if not played.ok and fight.setup.dice != "fair":
        command = f"grapple blame {quote(fight.name)}" if fight.name else "`Referee.blame`"
        yield f"To look for an earlier slip that explains it: {command}", "yellow"
    yield from ending_lines(draft.rules, replay_at(draft, draft.latest), stored=stored)


def played_json(fight: FightFile, played: PlayedFile) -> dict[str, Any]:
    draft = played.draft
    # Encoded one by one, since a long fight's states are far larger as objects.
    moves = (msgspec.json.encode(_move_json(draft.rules, each)) for each in played.moves)
    return {
        "encounter": draft.id,
        "ok": played.ok,
        "n": draft.latest.n,
        "head": draft.latest.head,
        "notes": fight.notes,
        "opening": ruling_at(draft, 0),
        "moves": list(map(msgspec.Raw, moves)),
        "state": draft.rules.view(draft.latest.fight),
    }


def _move_json(rules: AnyRules, move: PlayedMove) -> dict[str, Any]:
    common = {"line": move.typed.line, "unmet": move.unmet}
    if move.accepted:
        return accepted_json(rules, move.accepted) | common
    if move.refusal:
        return {"refused": move.refusal, "expected": not move.surprise} | common
    return {"skipped": True} | common
