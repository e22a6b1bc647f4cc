from grapple_fsm.engine import Score
from grapple_fsm.games.exalted.mechanics.attack import Attack
from grapple_fsm.games.exalted.mechanics.defences import halved, penalised, with_magic
from grapple_fsm.games.exalted.mechanics.options import Option, take_option
from grapple_fsm.games.exalted.mechanics.trials import beats
from grapple_fsm.games.exalted.mechanics.wording import counted
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Cover(Option, frozen=True, kw_only=True, tag="cover"):
    """Option: shelter behind the foe until the next control roll."""

    outcome = (
        "The holder may `defend` with `cover`, and an attack that falls short may hit the foe."
    )
    also_called = ("shield", "human_shield", "shelter", "hostage")

    def describe(self, fight: Fight) -> str:
        return f"{self.by} uses {self.clinch(fight).held} as cover"

    def resolve(self, scene: Scene) -> None:
        take_option(scene, self.clinch(scene.fight), "cover")
        scene.note(f"{self.by} may defend with cover until the next control roll.", "cover")


def defend_with_cover(scene: Scene, attack: Attack, careless: bool, stunt: int) -> None:
    fight = scene.fight
    holder = attack.foe(fight)
    clinch = fight.the_clinch(holder.name)
    bare = halved(fight, holder, _parry_with(fight, clinch, careless))
    guarded = with_magic(scene, holder, bare, stunt)
    dv = scene.reckon(holder.name, "Parry DV behind cover", penalised(fight, holder, guarded))
    outcome = beats(scene, attack.do, attack.pool(scene), dv)
    if outcome.won:
        attack.land(scene, holder.name, outcome.margin)
        return
    # Charms and stunts guard only the holder.
    bare_dv = dv
    if guarded != bare:
        what = "Parry DV without charms and stunts"
        bare_dv = scene.reckon(holder.name, what, penalised(fight, holder, bare))
    least = fight.number("cover.least_successes")
    percent = fight.number("cover.careless_percent" if careless else "cover.careful_percent")
    share = {50: "half of ", 100: ""}.get(percent, f"{percent}% of ")
    window = (
        f"at least {counted(least, 'success', 'successes')}, and fewer than {share}DV {bare_dv}"
    )
    successes, cover = dv + outcome.margin, fight.fighters[clinch.held]
    if not least <= successes < bare_dv * percent / 100:
        misses = f"The {attack.do} does not beat DV {dv}, and misses {cover.name} too"
        scene.note(f"{misses}: hitting cover takes {window}.", "cover")
    elif cover.flows_like_blood:
        scene.note(f"{cover.name} flows aside, and the {attack.do} misses.", "flow_like_blood")
    else:
        scene.note(f"With {window}, it strikes the cover, who has DV 0.", "cover")
        attack.land(scene, cover.name, successes)


def _parry_with(fight: Fight, clinch: Grapple, careless: bool) -> Score:
    """The foe's Defense takes the place of bare hands', and no stated DV replaces this."""
    holder, cause = fight.fighters[clinch.holder], (*clinch.key, "last_option")
    dv = Score.of(holder.dexterity, "Dexterity", "defend")
    dv = dv.plus(holder.martial_arts, "Martial Arts", "defend")
    if careless:
        dv = dv.modified(fight, "cover.careless", f"behind {clinch.held}", cause=cause)
    else:
        dv = dv.modified(fight, "cover.careful", f"attacker spares {clinch.held}", cause=cause)
    if clinch.last_option == "slam":
        dv = dv.modified(fight, "slam.cover", f"swinging {clinch.held}", cause=cause)
    return dv
