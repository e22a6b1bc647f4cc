"""Seeded play that knows nothing of a game but what the game offers."""

import random
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from grapple_fsm.engine.events import Event
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.game_master import Adjust, ChangeHouseRules, Enter, Leave
from grapple_fsm.engine.judging import is_legal
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight, AnySetup
from grapple_fsm.errors import Refused
from grapple_fsm.files.writing import sparse
from grapple_fsm.referee.draft import Draft
from grapple_fsm.referee.moves import Overrule, PlayAgain, Rewind

_BY_GM: dict[str, Any] = {"by": GM, "reason": "random play"}
_GAME_MASTERS_SHARE = 0.08


class Played(NamedTuple):
    """One accepted move. `encoded` is the state after it, taken before any later move."""

    place: str
    before: AnyFight
    move: Move
    events: list[Event]
    after: AnyFight
    encoded: bytes


class RandomFight:
    """Odd seeds have free turns, and all but the first two have house rules of their own."""

    def __init__(self, rules: AnyRules, name: str, setup: AnySetup, seed: int) -> None:
        self.rules = rules
        self.name = f"{name}, seed {seed}"
        self._rng = random.Random(seed)
        readings = rules.house_rules.items() if seed > 1 else ()
        self.draft = Draft(
            rules,
            replace(
                setup,
                dice="given",
                seed=str(seed),
                turns="free" if seed % 2 else setup.turns,
                house_rules=setup.house_rules
                | {key: self._rng.choice(rule.values) for key, rule in readings},
            ),
        )
        self.played: list[Played] = []
        self._made: Counter[str] = Counter()

    def play(self, moves: int) -> None:
        """It stops early if nobody can move."""
        while len(self.played) < moves and self.draft.latest.fight.turn is not None:
            if self._rng.random() < _GAME_MASTERS_SHARE:
                with suppress(Refused):
                    self._submit(self._rng.choice(list(self._game_masters_moves())))
                continue
            move = self._fighters_move()
            try:
                self._submit(move)
            except Refused as refused:
                raise AssertionError(
                    f"{self._place(move)} passed its check, and was then refused: {refused}"
                ) from None

    def _place(self, move: Move) -> str:
        return f"{self.name}, move {self.draft.latest.n + 1}: {sparse(move)}"

    def _submit(self, move: Move) -> None:
        before, place = self.draft.latest.fight, self._place(move)
        try:
            _, record, now, _ = self.draft.submit(move)
        except Refused as refused:
            if refused.rule == "record":
                raise AssertionError(f"{place}: {refused}") from None
            raise
        except Exception as error:
            error.add_note(f"At {place}")
            raise
        encoded = msgspec.json.encode(now.fight)
        self.played.append(Played(place, before, move, record.events, now.fight, encoded))

    def _fighters_move(self) -> Move:
        """Favours moves that are seldom legal, which are those that take a grapple further."""
        fight, rng = self.draft.latest.fight, self._rng
        anyone = fight.turns == "free" and not fight.owed and rng.random() < 0.3
        for name in (rng.choice(fight.order) if anyone else fight.turn, fight.turn):
            kinds: dict[str, list[Move]] = {}
            for move in self.rules.candidates(fight, name):
                kinds.setdefault(move.kind, []).append(move)
            for kind in sorted(kinds, key=lambda kind: rng.expovariate(self._weight(kinds[kind]))):
                for move in rng.sample(kinds[kind], len(kinds[kind])):
                    if is_legal(self.rules, fight, move):
                        self._made[kind] += 1
                        return move
        raise AssertionError(
            f"{self.name}, after move {self.draft.latest.n}: "
            f"{fight.turn} is to move, but no move on offer is legal."
        )

    def _weight(self, forms: list[Move]) -> float:
        return (8 if forms[0].rank < Move.rank else 1) / (1 + self._made[forms[0].kind])

    def _game_masters_moves(self) -> Iterator[Move]:
        rng, now = self._rng, self.draft.latest
        recent = rng.randint(max(now.n - 4, 0), now.n)
        target = rng.choice(now.fight.order)
        if recent:
            yield Rewind(to=recent - 1, **_BY_GM)
            yield Overrule(move=recent, verdict=rng.choice(("success", "failure")), **_BY_GM)
            yield PlayAgain(move=recent, **_BY_GM)
        if readings := list(self.rules.house_rules.values()):
            rule = rng.choice(readings)
            yield ChangeHouseRules(set={rule.key: rng.choice(rule.values)}, **_BY_GM)
        for kind in self.rules.moves.values():
            if issubclass(kind, Enter):
                yield kind(target=f"Newcomer {now.n}", **_BY_GM)
            elif issubclass(kind, Leave) and len(now.fight.order) > 2:
                yield kind(target=target, **_BY_GM)
            elif issubclass(kind, Adjust):
                yield kind(target=target, set={"side": rng.choice(("red", "blue"))}, **_BY_GM)
