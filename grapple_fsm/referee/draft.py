"""A new encounter, built in memory so that it reaches a store whole or not at all."""

import secrets
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime

from grapple_fsm.engine.dice.derive import commitment
from grapple_fsm.engine.dice.rollers import Given
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.opening import completed, opening_events
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnySetup
from grapple_fsm.log.chain import Entry
from grapple_fsm.log.ids import checked_id, new_id
from grapple_fsm.log.record import Opening, Parent, sealed
from grapple_fsm.log.store import Store
from grapple_fsm.referee.corrections import looked_up
from grapple_fsm.referee.history import History
from grapple_fsm.referee.judge import Accepted, Judge, KeptDice, kept_first, own_dice
from grapple_fsm.referee.live import SECRET, LiveHistory
from grapple_fsm.referee.moment import Ledger
from grapple_fsm.referee.saving import save_log
from grapple_fsm.referee.schema import opening_decoder


class _InMemory(list[Entry]):
    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self))[start:stop])


class Draft(History):
    """A fork names its `parent`, and passes the dice that it keeps as `inherited`."""

    def __init__(
        self,
        rules: AnyRules,
        setup: AnySetup,
        encounter: str | None = None,
        parent: Parent | None = None,
        inherited: KeptDice | None = None,
    ) -> None:
        encounter = new_id() if encounter is None else checked_id(encounter)
        setup = completed(rules, setup)
        self._secret = secrets.token_hex(32) if setup.dice == "fair" else None
        dice = kept_first(inherited, own_dice(setup, Ledger(), 0, self._secret))
        opening = Opening(
            n=0,
            format=rules.format,
            encounter=encounter,
            rules=rules.name,
            revision=rules.revision,
            time=datetime.now(UTC),
            commitment=commitment(self._secret) if self._secret else None,
            parent=parent,
            setup=setup,
            events=opening_events(rules, setup, Given(setup.rolls, dice)),
        )
        self._entries = _InMemory([sealed(opening, opening_decoder(rules))])
        super().__init__(self._entries)

    def submit(
        self, move: Move, *, line: int | None = None, inherited: KeptDice | None = None
    ) -> Accepted:
        now = self.latest
        judge = Judge(self.rules, self.opening, self._secret)
        accepted = judge.decide(now, move, GM, looked_up(self, now, move), line, inherited)
        self._entries.append(accepted.entry)
        self._latest = accepted.moment
        self.snapshots.keep(accepted.moment)
        return accepted

    def save(self, store: Store, private: Mapping[str, str] | None = None) -> LiveHistory:
        secret = {SECRET: self._secret} if self._secret else {}
        return save_log(store, self.id, self, self._entries, {**(private or {}), **secret})
