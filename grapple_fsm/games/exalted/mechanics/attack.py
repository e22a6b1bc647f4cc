"""What attacks share: waiting for a defence, and the roll against a DV."""

from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

import msgspec

from grapple_fsm.engine import Move, Score
from grapple_fsm.games.exalted.mechanics.actions import Aimed
from grapple_fsm.games.exalted.mechanics.defences import open_to
from grapple_fsm.games.exalted.mechanics.injury import damage
from grapple_fsm.games.exalted.mechanics.pools import Pool, combat_pool
from grapple_fsm.games.exalted.mechanics.trials import beats
from grapple_fsm.games.exalted.model.events import AttackDeclared
from grapple_fsm.games.exalted.model.fighter import DamageType
from grapple_fsm.games.exalted.model.state import Fight, PendingAttack, Scene, Stunt

# The fields of a move that a pending attack has keys for. Any other goes in its `details`.
_KEYS = ("target", "weapon", "stunt", "careless")


class Attack(Aimed, frozen=True, kw_only=True):
    """A move that waits for its target's `defend`, which then carries its dice."""

    purposes: ClassVar[tuple[str, ...]] = ("attack", "damage")
    rank = 10
    # The defences that it allows someone who is in no clinch.
    answers: ClassVar[tuple[str, ...]] = ("dodge", "parry")

    stunt: Stunt = 0

    def dice(self, fight: Fight) -> Score:
        """What it rolls, before the modifiers of every attack."""
        raise NotImplementedError

    def hit(self, scene: Scene, victim: str, beyond_dv: int) -> None:
        """What a hit does. The victim is the target, or their living cover."""
        raise NotImplementedError

    def countered(self, scene: Scene, stunt: int) -> None:
        """What comes of it when the target grapples back, if that is among its `answers`."""
        raise NotImplementedError

    def obstacle(self, fight: Fight) -> str | None:
        """Why it can no longer be rolled, although both fighters are still able."""
        return None

    def defences(self, fight: Fight) -> list[str]:
        return open_to(fight, self.foe(fight).name, self.answers)

    def launch(self, scene: Scene) -> None:
        """Wait for the defence, or roll at once against someone who has none."""
        target = self.foe(scene.fight).name
        if self.defences(scene.fight):
            scene.emit(AttackDeclared(self._pending(target)))
        else:
            scene.note(f"{target} has no DV.", "defend")
            self.roll_against(scene, 0)

    def pool(self, scene: Scene) -> Pool:
        return combat_pool(scene, self.by, "attack", self.dice(scene.fight), self.stunt)

    def roll_against(self, scene: Scene, dv: int) -> None:
        outcome = beats(scene, self.do, self.pool(scene), dv)
        if outcome.won:
            self.land(scene, self.foe(scene.fight).name, outcome.margin)
        else:
            scene.note(f"The {self.do} misses: it needs more successes than DV {dv}.", self.do)

    def land(self, scene: Scene, victim: str, beyond_dv: int) -> None:
        scene.note(f"The {self.do} hits {victim}.", self.do)
        scene.hit()
        self.hit(scene, victim, beyond_dv)

    def blow(self, scene: Scene, victim: str, raw: Score, beyond_dv: int, kind: DamageType) -> None:
        fight = scene.fight
        raw = raw.modified(fight, "attack.extra_successes", "successes beyond the DV", beyond_dv)
        damage(scene, fight.fighters[self.by], fight.fighters[victim], raw, kind)

    def _pending(self, target: str) -> PendingAttack:
        keyed, others = _fields(type(self))
        details = {
            field.encode_name: msgspec.to_builtins(value)
            for field in others
            if (value := getattr(self, field.name)) != field.default
        }
        kept: dict[str, Any] = {key: getattr(self, key) for key in keyed} | {"target": target}
        return PendingAttack(kind=self.do, attacker=self.by, **kept, details=details)


def move_of(attack: PendingAttack) -> Attack:
    """The move that is waiting. Raises `ValidationError` for `details` that it cannot have."""
    kind = _attack_type(attack.kind)
    keyed, others = _fields(kind)
    kept = {key: value for key in keyed if (value := getattr(attack, key)) is not None}
    if not (attack.details or others):
        return kind(by=attack.attacker, **kept)
    if unknown := attack.details.keys() - {field.encode_name for field in others}:
        raise msgspec.ValidationError(f"Object contains unknown field `{min(unknown)}`")
    move = msgspec.convert({"by": attack.attacker, **attack.details}, kind)
    return msgspec.structs.replace(move, **kept)


def attack_types(base: type[Attack] = Attack) -> Iterator[tuple[str, type[Attack]]]:
    for kind in base.__subclasses__():
        if (tag := str(kind.__struct_config__.tag)) != kind.__name__:
            yield tag, kind
        yield from attack_types(kind)


@cache
def _attack_type(tag: str) -> type[Attack]:
    return dict(attack_types())[tag]


@cache
def _fields(kind: type[Attack]) -> tuple[list[str], list[Any]]:
    """The names of its own fields that have a key, and the other fields."""
    own = [each for each in msgspec.structs.fields(kind) if each.name not in Move.__struct_fields__]
    keyed = [each.name for each in own if each.name in _KEYS]
    return keyed, [each for each in own if each.name not in _KEYS]
