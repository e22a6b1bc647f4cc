"""`tail`."""

import sys
from contextlib import closing, nullcontext, suppress
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption, StoreOption
from grapple_fsm.cli.terminal import answer
from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.log.store import Store
from grapple_fsm.log.tail import Tail
from grapple_fsm.log.urls import open_store
from grapple_fsm.render.listings import delivery_lines


def tail(
    *,
    consumer: Annotated[str, Parameter(help="The name under which the store keeps your place.")],
    until_idle: Annotated[bool, Parameter(help="Stop on catching up.")] = False,
    rescan: Annotated[
        bool, Parameter(help="First look for encounters that Redis's index lacks.")
    ] = False,
    forget: Annotated[bool, Parameter(help="Only remove this consumer and its place.")] = False,
    store: StoreOption = None,
    json: JsonOption = False,
) -> None:
    with closing(open_store(store)) as opened_store:
        records = Tail(opened_store, consumer).deliveries(until_idle)
        if forget:
            _forget(opened_store, consumer, json)
            return
        if rescan:
            opened_store.consumers.rescan()
        # Only a tail that was to finish has failed when it is stopped.
        stopping = nullcontext() if until_idle else suppress(KeyboardInterrupt)
        with stopping, closing(records):
            for each in filter(None, records):
                answer(each, delivery_lines(each), json)
                # Asking for the next counts this one as finished.
                sys.stdout.flush()


def _forget(store: Store, consumer: str, json: bool) -> None:
    if consumer not in (names := store.consumers.names()):
        raise BadInput(f"The store has no consumer {consumer}. {suggestion(consumer, names)}")
    store.consumers.forget(consumer)
    answer({"forgotten": consumer}, [f"Forgot {consumer}."], json)
