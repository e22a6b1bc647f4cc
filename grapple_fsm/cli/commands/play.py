"""`play`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import msgspec
from cyclopts import Parameter

from grapple_fsm.cli.options import IdOption, JsonOption, StoreOption
from grapple_fsm.cli.render.rulings import INDENT, print_refusal, print_ruling
from grapple_fsm.cli.render.states import print_receipt, print_state
from grapple_fsm.cli.render.terminal import complain, print_json, progress, say
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.fight import FightFile, read_fight
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted
from grapple_fsm.review import play as playing
from grapple_fsm.review.ruling import opening_ruling, ruling


def play(
    file: Annotated[Path, Parameter(help="A fight file, in YAML or JSON.")],
    /,
    *,
    id: IdOption = None,
    dry_run: Annotated[bool, Parameter(help="Store nothing.")] = False,
    keep_going: Annotated[bool, Parameter(help="Play on after an unexpected refusal.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    fight = read_fight(file)
    with progress("Judging", len(fight.moves)) as advance:
        played = playing.play(fight, id, keep_going, advance)
    if not dry_run:
        with closing(open_store(store)) as opened_store:
            played.draft.save(opened_store)
    if json:
        print_json(played_json(fight, played) | {"stored": not dry_run})
    else:
        print_played(fight, played)
        print_ending(played.draft, stored=not dry_run)
    complain(*map(str, played.problems(fight.name)))
    return 0 if played.ok else 1


def played_json(fight: FightFile, played: playing.PlayedFile) -> dict[str, Any]:
    draft, latest = played.draft, played.draft.latest
    return {
        "encounter": draft.id,
        "ok": played.ok,
        "n": latest.n,
        "head": latest.head,
        "notes": fight.notes,
        "opening": opening_ruling(draft.rules, draft.opening, draft.start.head),
        # Encoded one by one, since a long fight's states are far larger as objects.
        "moves": [
            msgspec.Raw(msgspec.json.encode(_attempt_json(draft.rules, attempt)))
            for attempt in played.moves
        ],
        "state": draft.rules.view(latest.fight),
    }


def accepted_json(rules: AnyRules, accepted: Accepted) -> dict[str, Any]:
    shown = msgspec.structs.asdict(ruling(rules, accepted.record, accepted.entry.hash))
    return shown | {"state": rules.view(accepted.moment.fight)}


def _attempt_json(rules: AnyRules, attempt: playing.PlayedMove) -> dict[str, Any]:
    common = {"line": attempt.typed.line, "unmet": attempt.unmet}
    if attempt.accepted:
        return accepted_json(rules, attempt.accepted) | common
    if attempt.refusal:
        return {"refused": attempt.refusal, "expected": not attempt.surprise} | common
    return {"skipped": True} | common


def print_played(fight: FightFile, played: playing.PlayedFile) -> None:
    draft = played.draft
    print_ruling(opening_ruling(draft.rules, draft.opening, draft.start.head))
    for note in fight.notes:
        say(INDENT, (str(note), "dim"))
    struck = draft.latest.ledger.struck()
    skipped = 0
    for step, accepted, refusal, unmet, surprise in played.moves:
        if accepted:
            print_ruling(ruling(draft.rules, accepted.record, accepted.entry.hash, struck))
        elif refusal:
            heading = f"line {step.line}, {step.move.by} {step.move.do}"
            print_refusal(heading, refusal.rule, refusal.message, expected=not surprise)
        else:
            skipped += 1
        for each in unmet:
            say(INDENT, (each, "bold red"))
    if skipped:
        say((f"Stopped, with {skipped} more to play. --keep-going plays on.", "yellow"))


def print_ending(history: History, *, stored: bool = True) -> None:
    latest = history.latest
    say()
    print_state(history.rules, history.rules.view(latest.fight))
    if stored:
        print_receipt(history.id, latest.n, latest.head)
    else:
        say(("A dry run: nothing was stored.", "dim"))
