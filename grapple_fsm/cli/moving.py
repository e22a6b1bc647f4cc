"""`move`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.common import IdArgument, JsonOption, StoreOption, opened_stored
from grapple_fsm.cli.output import print_json, say
from grapple_fsm.cli.playing import accepted_json, print_ending
from grapple_fsm.cli.rulings import print_ruling
from grapple_fsm.cli.typed_move import MoveWords, move_fields
from grapple_fsm.errors import NeededRoll, Refused
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.judge import needed_rolls
from grapple_fsm.review.account import Refusal
from grapple_fsm.review.ruling import ruling


def move(
    encounter: IdArgument,
    by: Annotated[str, Parameter(help="Who moves: a fighter, or gm.")],
    do: Annotated[str, Parameter(help="The move.")],
    /,
    *words: MoveWords,
    number: Annotated[
        int | None, Parameter(help="The number that the move must get, which makes a retry safe.")
    ] = None,
    dry_run: Annotated[bool, Parameter(help="Only check it, and list its rolls.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    fields = move_fields(by, do, words)
    with opened_stored(encounter, store) as stored:
        rules = stored.rules
        try:
            if dry_run:
                now = stored.latest
                _print_needs(needed_rolls(stored, now, move_from(rules, now.fight, fields)), json)
                return
            accepted = stored.submit(lambda fight: move_from(rules, fight, fields), n=number)
        except Refused as refused:
            if json:
                print_json({"refused": Refusal.of(refused)})
            if not refused.needs:
                raise
            options = " ".join(f"--roll {need.name}=N" for need in refused.needs)
            raise Refused(refused.rule, f"{refused.message} Add {options}.") from None
        if json:
            print_json({"encounter": stored.id} | accepted_json(rules, accepted))
            return
        print_ruling(ruling(rules, accepted.record, accepted.entry.hash))
        if accepted.repeated:
            say(("This move was already in the log, so nothing was added.", "dim"))
        print_ending(stored)


def _print_needs(needs: tuple[NeededRoll, ...], json: bool) -> None:
    if json:
        print_json({"needs": needs})
        return
    say("The move is legal. Nothing was stored.")
    for need in needs:
        target = "" if need.target is None else f", target {need.target}"
        say(f"  It needs {need.name}: {need.dice}{target}")
