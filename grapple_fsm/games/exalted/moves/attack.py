from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import field
from msgspec.structs import replace

from grapple_fsm.engine import (
    ItemName,
    Objections,
    Score,
    hint,
    recast,
    suggestion,
)
from grapple_fsm.games.exalted.mechanics.attack import AttackMove, deal_blow, launch
from grapple_fsm.games.exalted.mechanics.targets import chosen, require_living_other
from grapple_fsm.games.exalted.mechanics.turns import act
from grapple_fsm.games.exalted.model.fighter import PUNCH
from grapple_fsm.games.exalted.model.state import Attack, Careless, Fight, Scene, Stunt


class Strike(AttackMove, frozen=True, kw_only=True, tag="attack"):
    """Attack with a weapon or a punch."""

    armed = True

    weapon: Annotated[ItemName, hint("The weapon.")] = field(default=PUNCH, name="with")
    careless: Careless = False
    stunt: Stunt = 0

    @classmethod
    def offers(cls, fight: Fight, by: str) -> Iterator[Self]:
        for aimed in super().offers(fight, by):
            clinch = fight.clinch_held_by(aimed.target) if aimed.target else None
            for weapon in dict.fromkeys([PUNCH, *fight.fighters[by].weapons]):
                yield replace(aimed, weapon=weapon)
                if clinch and clinch.last_option in ("cover", "slam"):
                    yield replace(aimed, weapon=weapon, careless=True)

    def check(self, fight: Fight) -> Objections:
        attacker = fight.fighters[self.by]
        if not attacker.has_weapon(self.weapon):
            nearest = suggestion(self.weapon, [PUNCH, *attacker.weapons])
            raise self.refusal(f"{self.by} has no weapon called {self.weapon}. {nearest}")
        require_living_other(self, chosen(fight, self, self.target))
        return ()

    def describe(self, fight: Fight) -> str:
        return f"{self.by} attacks {chosen(fight, self, self.target).name} with {self.weapon}"

    def resolve(self, scene: Scene) -> None:
        target = chosen(scene.fight, self, self.target).name
        act(scene, scene.fight.fighters[self.by].weapon(self.weapon).speed, dv_penalty=1)
        launch(scene, recast(self, Attack, attacker=self.by, target=target))

    @classmethod
    def pool(cls, fight: Fight, attack: Attack) -> Score:
        name = attack.weapon or PUNCH
        return Score.of(fight.fighters[attack.attacker].weapon(name).pool, name, "attack")

    @classmethod
    def hit(cls, scene: Scene, attack: Attack, victim: str, beyond_dv: int) -> None:
        name = attack.weapon or PUNCH
        weapon = scene.fight.fighters[attack.attacker].weapon(name)
        raw = Score.of(weapon.damage, name, "attack")
        deal_blow(scene, attack, victim, raw, beyond_dv, weapon.type)

    @classmethod
    def obstacle(cls, fight: Fight, attack: Attack) -> str | None:
        has_it = fight.fighters[attack.attacker].has_weapon(attack.weapon or PUNCH)
        return None if has_it else f"{attack.attacker} has no {attack.weapon}"
