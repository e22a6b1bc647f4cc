"""`grapple serve`."""

import sys
from typing import Annotated

from cyclopts import Parameter, validators

from grapple_fsm.cli.options import StoreOption, whole_number
from grapple_fsm.cli.terminal import say
from grapple_fsm.log.store import WaitFor
from grapple_fsm.service.settings import Settings

_DEFAULT = Settings()
Port = Annotated[
    int, whole_number("A port"), Parameter(validator=validators.Number(gte=0, lte=65535))
]
Count = Annotated[int, whole_number("A count"), Parameter(validator=validators.Number(gte=1))]


def _option(name: str, text: str) -> Parameter:
    return Parameter(env_var=f"GRAPPLE_{name}", help=text)


def serve(
    *,
    host: Annotated[str, _option("HOST", "Beyond loopback, it needs --key.")] = _DEFAULT.host,
    port: Annotated[Port, _option("PORT", "0 takes any free port.")] = _DEFAULT.port,
    store: StoreOption = None,
    workers: Annotated[Count, _option("WORKERS", "How many processes serve.")] = _DEFAULT.workers,
    key: Annotated[
        str | None, _option("KEY", "The bearer token that creating and listing need.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, _option("ALLOW_ORIGIN", "Let in pages from this origin. Repeatable.")
    ] = None,
    wait_for: Annotated[
        WaitFor | None, _option("WAIT_FOR", "Acknowledge a move only once it is there.")
    ] = None,
    max_rate: Annotated[
        Count, _option("MAX_RATE", "Requests a second from one address, for each worker.")
    ] = _DEFAULT.max_rate,
    max_watchers: Annotated[
        Count, _option("MAX_WATCHERS", "Open feeds, for each worker.")
    ] = _DEFAULT.max_watchers,
    max_seat_watchers: Annotated[
        Count, _option("MAX_SEAT_WATCHERS", "Open feeds of one seat, for each worker.")
    ] = _DEFAULT.max_seat_watchers,
    max_whatif_moves: Annotated[
        Count, _option("MAX_WHATIF_MOVES", "Moves that one what-if may judge.")
    ] = _DEFAULT.max_whatif_moves,
    access_log: Annotated[bool, _option("ACCESS_LOG", "Log every request.")] = False,
) -> None:
    """Run the multiplayer server and the web table, until Ctrl-C or SIGTERM."""
    from grapple_fsm.service.standalone.run import checked, listening, run, url_of

    settings = Settings(
        store=store,
        wait_for=wait_for,
        host=host,
        port=port,
        workers=workers,
        key=key,
        allow_origins=tuple(allow_origin or ()),
        max_rate=max_rate,
        max_watchers=max_watchers,
        max_seat_watchers=max_seat_watchers,
        max_whatif_moves=max_whatif_moves,
        access_log=access_log,
    )
    settings = checked(settings)
    with listening(settings) as listener:
        say("Serving on ", (url_of(listener), "bold"), " (the API is described at /docs)")
        sys.stdout.flush()
        run(settings, listener)
