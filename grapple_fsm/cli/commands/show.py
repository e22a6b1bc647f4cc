"""`show` and `replay`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import MOVE_NUMBER, EncounterArgument, JsonOption, StoreOption, opened
from grapple_fsm.cli.terminal import answer
from grapple_fsm.render.states import replay_lines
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
        shown = replaying.replay_at(history, moment)
    answer(shown, replay_lines(history.rules, shown), json)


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
    answer(replayed, replay_lines(history.rules, replayed), json)
