from grapple_fsm.engine import Score, signed
from grapple_fsm.games.exalted.mechanics.options import Option
from grapple_fsm.games.exalted.mechanics.wording import so_many_holds
from grapple_fsm.games.exalted.model.events import OptionTaken
from grapple_fsm.games.exalted.model.state import Fight, Grapple, Scene


class Hold(Option, frozen=True, kw_only=True, tag="hold"):
    """Option: hamper the foe's next control roll. Two in a row pin."""

    outcome = (
        "The foe loses a success on the next control roll, or from the third Hold in a row as "
        "many as the holder's Strength."
    )
    also_called = ("pin", "restrain", "immobilize", "immobilise", "subdue")
    rank = 19

    def describe(self, fight: Fight) -> str:
        return f"{self.by} holds {self.clinch(fight).held}"

    def resolve(self, scene: Scene) -> None:
        clinch = self.clinch(scene.fight)
        holds = clinch.holds + 1
        if clinch.state != "pinned" and holds >= scene.fight.number("hold.to_pin"):
            scene.trigger(clinch, "second_hold")
        scene.emit(OptionTaken(clinch.key, "hold", holds))
        penalty = hold_penalty(scene.fight, self.clinch(scene.fight))
        cost = f"{signed(penalty.total)} to the successes of {clinch.held}'s next control roll"
        scene.note(f"Hold {holds} in a row: {cost}.", "hold")


def hold_penalty(fight: Fight, clinch: Grapple) -> Score:
    """What the latest Hold does to the foe's successes."""
    cause = (*clinch.key, "holds")
    if clinch.holds < fight.number("hold.strength_from"):
        return Score().modified(fight, "hold.penalty", "Hold", cause=cause)
    why = f"{clinch.holder}'s Strength after {so_many_holds(clinch.holds)}"
    strength = fight.fighters[clinch.holder].strength
    return Score().modified(fight, "hold.per_strength", why, strength, cause)
