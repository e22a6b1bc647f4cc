from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import ItemName, Objections, Score, hint, suggestion
from grapple_fsm.games.exalted.mechanics.attack import Attack
from grapple_fsm.games.exalted.mechanics.targets import require_living_other
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.fighter import PUNCH, Weapon
from grapple_fsm.games.exalted.model.state import Careless, Fight, Scene


class Strike(Attack, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon or a punch."""

    outcome = "A hit does the weapon's damage plus the successes beyond the DV, less soak."
    also_called = ("strike", "hit", "kick", "stab", "slash", "shoot", "bite")

    weapon: Annotated[ItemName, hint("The weapon.")] = field(default=PUNCH, name="with")
    careless: Careless = False

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        for aimed in super().offers(fight, by):
            clinch = fight.clinch_held_by(aimed.target) if aimed.target else None
            for weapon in dict.fromkeys([PUNCH, *fight.fighters[by].weapons]):
                yield replace(aimed, weapon=weapon)
                if clinch and clinch.gives_cover:
                    yield replace(aimed, weapon=weapon, careless=True)

    def presumes(self, fight: Fight) -> bool:
        """Range is the Storyteller's to judge."""
        foe = fight.fighters.get(self.target or "")
        return foe is not None and not fight.within(1, fight.fighters[self.by].hex, foe.hex)

    def check_names(self, fight: Fight) -> None:
        if self.obstacle(fight):
            nearest = suggestion(self.weapon, [PUNCH, *fight.fighters[self.by].weapons])
            raise self.refusal(f"{self.by} has no weapon called {self.weapon}. {nearest}")

    def check(self, fight: Fight) -> Objections:
        self.check_names(fight)
        require_living_other(self, self.foe(fight))
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.by} attacks {self.foe(fight).name} with {self.weapon}"

    def resolve(self, scene: Scene) -> None:
        weapon = self._carried(scene.fight)
        speed = weapon.speed if weapon else scene.fight.number("attack.punch_speed")
        act(scene, speed, dv_penalty=1)
        self.launch(scene)

    def dice(self, fight: Fight) -> Score:
        if weapon := self._carried(fight):
            return Score.of(weapon.pool, self.weapon, "attack")
        mover = fight.fighters[self.by]
        pool = mover.dexterity + mover.martial_arts + fight.number("attack.punch_accuracy")
        return Score().made(pool, fight, "attack.punch_accuracy", PUNCH)

    def hit(self, scene: Scene, victim: str, beyond_dv: int) -> None:
        weapon = self._carried(scene.fight)
        base = weapon.damage if weapon else scene.fight.fighters[self.by].strength
        raw = Score.of(base, self.weapon, "attack")
        self.blow(scene, victim, raw, beyond_dv, weapon.type if weapon else "bashing")

    def obstacle(self, fight: Fight) -> str | None:
        has_it = self.weapon == PUNCH or self._carried(fight)
        return None if has_it else f"{self.by} has no {self.weapon}"

    def _carried(self, fight: Fight) -> Weapon | None:
        """None for the punch that everyone has."""
        return fight.fighters[self.by].weapons.get(self.weapon)
