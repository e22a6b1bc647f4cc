"""`demo`."""

from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import IdOption, JsonOption, StoreOption
from grapple_fsm.cli.terminal import print_json, print_lines
from grapple_fsm.engine import registry
from grapple_fsm.files import examples
from grapple_fsm.files.fight import read_fight
from grapple_fsm.log.ids import new_id
from grapple_fsm.log.urls import open_store
from grapple_fsm.render.audits import rechecked_lines
from grapple_fsm.render.disputes import suggestion_lines
from grapple_fsm.render.fights import played_json, played_lines
from grapple_fsm.review.audit import audit
from grapple_fsm.review.dispute import most_open_to_dispute
from grapple_fsm.review.play import play
from grapple_fsm.review.replay import replay


def demo(
    example: Annotated[str, Parameter(help="Which fight. `grapple rules` lists them.")] = "demo",
    /,
    *,
    rules: Annotated[str, Parameter(help=" or ".join(registry.NAMES))] = registry.DEFAULT,
    id: IdOption = None,
    store: StoreOption = None,
    json: JsonOption = False,
) -> int:
    fight = read_fight(examples.example(rules.lower(), example).path)
    played = play(fight, f"demo-{new_id()}" if id is None else id)
    live = played.draft.latest
    with closing(open_store(store)) as opened_store:
        stored = played.draft.save(opened_store)
        replayed = replay(stored)
        audited = audit(stored.entries, receipt=live.head)
    agrees = replayed.state == fight.rules.view(live.fight)
    if json:
        print_json(played_json(fight, played) | {"replay": replayed, "audit": audited})
    else:
        print_lines(played_lines(fight, played))
        print_lines(rechecked_lines(replayed.n, agrees, audited))
        if found := most_open_to_dispute(played.draft):
            print_lines(suggestion_lines(found, stored.id, store))
    return 0 if played.ok and agrees and audited.ok else 1
