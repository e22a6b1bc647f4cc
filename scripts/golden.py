"""Write the golden logs of a game's present format: `.venv/bin/python scripts/golden.py gurps`.

Run it when the format is raised, and until that format is released. Released logs never change.
"""

import json
import random
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.registry import rule_set
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.errors import BadInput, Refused
from grapple_fsm.files.examples import examples
from grapple_fsm.files.fight import read_fight
from grapple_fsm.files.moves import move_from
from grapple_fsm.files.writing import sparse
from grapple_fsm.log.archive import archive_lines
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.moves import Close, Salt
from grapple_fsm.referee.schema import event_types, move_types
from grapple_fsm.review.play import play
from grapple_fsm.review.reference import describe_rules

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from tests.support import random_play  # noqa: E402

MOST_FIGHTS = 300


def candidates(rules: AnyRules) -> Iterator[Draft]:
    """The examples, and then random fights with a meddling game master."""
    for example in examples():
        if example.rules == rules.name:
            yield play(read_fight(example.path), f"{rules.name}-{example.name}").draft
    for seed in range(MOST_FIGHTS):
        rng, name = random.Random(seed), f"{rules.name}-random-{seed}"
        dice = {"dice": "fair"} if seed % 2 else {}
        draft = random_play.random_history(rules.name, seed, 0, encounter=name, **dice)
        with suppress(Refused):
            draft.submit(Salt(by="gm", salt="pepper"))
        for _ in range(8):
            random_play.play_randomly(draft, rng, 4, corrections=0.1)
            with suppress(Refused, BadInput):
                draft.submit(random_play.with_table_dice(draft, meddling(draft, rng), rng))
        draft.submit(Close(by="gm", reason="the end"))
        yield draft


def meddling(draft: Draft, rng: random.Random) -> Move:
    """Any move, with an option that nobody is offered."""
    rules, fight = draft.rules, draft.latest.fight
    name, kind = (
        rng.choice(fight.order),
        rng.choice([m for m in describe_rules(rules).moves if m.do in rules.moves]),
    )
    fields: dict[str, Any] = {"by": "gm", "do": kind.do, "reason": "why not"}
    fields |= {"target": "Newcomer" if kind.do == "enter" else name}
    fields |= {each.name: 2 for each in kind.fields if each.required and each.name not in fields}
    if offered := [each for each in rules.candidates(fight, name) if each.do == kind.do]:
        mud = {"roll": f"{name}.damage", "value": -1, "reason": "mud", "carry": True}
        fields = sparse(rng.choice(offered)) | {"allow": "the table agrees", "modifiers": [mud]}
    if choosable := [each for each in kind.fields if each.choices]:
        field = rng.choice(choosable)
        fields[field.name] = rng.choice(field.choices)
    return move_from(rules, fight, fields)


def write(rules: AnyRules) -> None:
    """Keep the examples, and few enough fights to show every move, event and trigger."""
    folder = ROOT / f"events/golden/v{rules.format}"
    folder.mkdir(exist_ok=True)
    wanted = {
        *(("move", do) for do in move_types(rules)),
        *(("event", name) for name in event_types(rules)),
        *(("trigger", name) for name in rules.machine.triggers),
    }
    fights = [(draft, shown(draft)) for draft in candidates(rules)]
    kept = fights[: sum(example.rules == rules.name for example in examples())]
    while missing := wanted.difference(*(has for _, has in kept)):
        best = max(fights, key=lambda fight: len(missing & fight[1]))
        if not missing & best[1]:
            print(f"No fight has these, so add them to an example: {sorted(missing)}")
            break
        kept.append(best)
    for stale in folder.glob(f"{rules.name}-*"):
        stale.unlink()
    for draft, _ in kept:
        path = folder / f"{draft.id}.jsonl"
        path.write_bytes(b"".join(archive_lines(draft.entries.read())))
        state = json.dumps(rules.view(draft.latest.fight), indent=1, ensure_ascii=False)
        path.with_suffix(".state.json").write_text(f"{state}\n", "utf-8")


def shown(draft: Draft) -> set[tuple[str, str]]:
    records = [step.record for step in draft.walk()]
    events = [*draft.opening.events, *(event for each in records for event in each.events)]
    return {
        *(("move", each.move.do) for each in records),
        *(("event", each.type) for each in events),
        *(("trigger", getattr(each, "trigger", "")) for each in events),
    }


if __name__ == "__main__":
    write(rule_set(sys.argv[1]))
