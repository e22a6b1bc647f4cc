"""`show` and `replay`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.render.states import print_receipt, print_state
from grapple_fsm.cli.render.terminal import print_json
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.review import replay as replaying


def show(
    encounter: EncounterArgument,
    /,
    *,
    at: Annotated[int | None, MOVE_NUMBER, Parameter(help="The state after this move.")] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        moment = history.latest if at is None else history.moment_at(at)
        _print(history.rules, replaying.shown(history, moment), json)


def replay(
    encounter: EncounterArgument,
    /,
    *,
    to: Annotated[int | None, MOVE_NUMBER, Parameter(help="Stop after this move.")] = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with opened(encounter, store) as history:
        replayed = replaying.replay(history, to)
    _print(history.rules, replayed, json)


def _print(rules: AnyRules, replayed: replaying.Replay, json: bool) -> None:
    if json:
        print_json(replayed)
    else:
        print_receipt(replayed.encounter, replayed.n, replayed.head)
        print_state(rules, replayed.state)
