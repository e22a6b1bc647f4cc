"""`demo`."""

from contextlib import closing
from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.commands.audit import print_audit
from grapple_fsm.cli.commands.play import played_json, print_ending, print_played
from grapple_fsm.cli.options import IdOption, JsonOption, StoreOption
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.engine import registry
from grapple_fsm.files import examples
from grapple_fsm.files.fight import read_fight
from grapple_fsm.log.ids import new_id
from grapple_fsm.log.urls import open_store
from grapple_fsm.referee.history import History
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
        print_played(fight, played)
        print_ending(played.draft)
        say()
        verdict = ("the same state", "bold green") if agrees else ("another state", "bold red")
        say(f"Replayed {replayed.n} moves from the store: ", verdict, ".")
        print_audit(audited)
        _suggest(played.draft, store)
    return 0 if played.ok and agrees and audited.ok else 1


def _suggest(history: History, store: str | None) -> None:
    if found := most_open_to_dispute(history):
        say()
        close = [each for each in found.closeness if each.distance]
        nearest = min(close, key=lambda each: each.distance or 0, default=None)
        why = nearest.text if found.stands and nearest else found.answer
        say(f"Move {found.n} is worth an argument. {why}")
        elsewhere = " (with the same --store)" if store else ""
        say("Next, try ", (f"grapple dispute {history.id} {found.n}", "bold"), f"{elsewhere}.")
