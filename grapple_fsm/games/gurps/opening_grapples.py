"""The grapples that an opening states: what they leave out, and what cannot be right."""

from collections.abc import Iterator

from grapple_fsm.engine import GrappleState, Problem, recast
from grapple_fsm.games.gurps.mechanics.conditions import hand_with
from grapple_fsm.games.gurps.mechanics.grips import described, hands_counted
from grapple_fsm.games.gurps.mechanics.hands import empty_hands
from grapple_fsm.games.gurps.mechanics.wording import counted
from grapple_fsm.games.gurps.model.body import ARMS, IN_THE_TORSO, LEGS, LEGS_AND_FEET
from grapple_fsm.games.gurps.model.setup import GrappleSpec, Setup
from grapple_fsm.games.gurps.model.state import Fight, Grapple

_USUAL_PLACES = {"choked": "neck", "locked": "right_arm"}


def stated_grapples(setup: Setup, fight: Fight) -> Iterator[Grapple]:
    """A grip with no `hands` has two, if that leaves enough for the holder's other grips."""
    left = {name: empty_hands(fight, fighter) for name, fighter in fight.fighters.items()}
    for spec in setup.grapples:
        if spec.with_ == "hands":
            left[spec.holder] -= _fewest_hands(spec) if spec.hands is None else spec.hands
    for spec in setup.grapples:
        holder, held = fight.fighters[spec.holder], fight.fighters[spec.held]
        state, hands = _state(spec), spec.hands
        if hands is None and spec.with_ != "hands":
            hands = hands_counted(spec.with_, holder, held)
        elif hands is None:
            hands = _fewest_hands(spec)
            if hands == 1 and left[spec.holder] > 0:
                hands, left[spec.holder] = 2, left[spec.holder] - 1
        at = (
            spec.at
            or (spec.item and hand_with(held, spec.item))
            or _USUAL_PLACES.get(state, "torso")
        )
        yield recast(spec, Grapple, state=state, hands=hands, at=at)


def grapple_problems(fight: Fight) -> Iterator[Problem]:
    seen: set[object] = set()
    used = dict.fromkeys(fight.fighters, 0)
    for index, grip in enumerate(fight.grapples):
        holder = fight.fighters[grip.holder]
        flaws = [
            *_flaws(fight, grip),
            *(_hand_flaws if grip.with_ == "hands" else _other_flaws)(fight, grip),
        ]
        if grip.key in seen:
            flaws.append(
                ("at", f"{grip.holder} already has a grapple on this part of {grip.held}.")
            )
        if holder.out and grip.state != "bound":
            flaws.append(("holder", f"{grip.holder} is unconscious or dead, and can grip nobody."))
        elif grip.with_ != "hands":
            if (grip.holder, grip.with_) in seen:
                flaws.append(("with", f"{grip.holder} already has a grip by the {grip.with_}."))
        elif grip.hands:
            used[grip.holder] += grip.hands
            if used[grip.holder] > (most := empty_hands(fight, holder)):
                has = f"{grip.holder} has {counted(most, 'hand')} to grip with"
                flaws.append(("hands", f"{has}, and this makes {used[grip.holder]}."))
        seen |= {grip.key, (grip.holder, grip.with_)}
        for field, message in flaws:
            yield Problem(message, f"grapples[{index}].{field}")


def _state(spec: GrappleSpec) -> GrappleState:
    return spec.state or (
        "choked" if spec.choke_hold else "bound" if spec.bond == "cuffs" else "grappled"
    )


def _fewest_hands(spec: GrappleSpec) -> int:
    if _state(spec) == "bound":
        return 0
    return 2 if spec.state == "locked" or spec.choke_hold else 1


def _flaws(fight: Fight, grip: Grapple) -> Iterator[tuple[str, str]]:
    if grip.at in IN_THE_TORSO:
        yield "at", f"The {grip.at} can be struck, but not gripped."
    if grip.state == "locked" and grip.at not in (*ARMS, *LEGS):
        yield "at", "Only an arm or a leg can be locked."
    if grip.state == "choked" and grip.at not in ("neck", "torso"):
        yield "at", "Only a neck or a torso can be choked."
    if grip.choke_hold and (grip.state, grip.at) != ("choked", "neck"):
        yield "choke_hold", "A choke hold is `state: choked` and `at: neck`."
    if grip.lost_attempts and grip.state != "locked":
        yield "lost_attempts", "Lost attempts count only against a lock."
    if grip.pain and grip.state != "locked":
        yield "pain", "Only a lock causes pain."
    if grip.bond == "cuffs" and grip.state != "bound":
        yield "bond", "Cuffs are `state: bound`. For one cuffed wrist, give `wrists: 1`."
    if grip.wrists and grip.state == "bound":
        yield "wrists", "A bond has no loose wrist. Leave this out."
    if grip.item and hand_with(fight.fighters[grip.held], grip.item) != grip.at:
        yield "item", f"{described(grip)} holds no {grip.item}."


def _hand_flaws(fight: Fight, grip: Grapple) -> Iterator[tuple[str, str]]:
    if grip.state == "bound":
        if grip.hands:
            yield "hands", "A bond uses no hands. Leave this out."
    elif grip.hands < 2 and grip.choke_hold:
        yield "hands", "A choke hold takes two hands."
    elif not grip.hands:
        yield "hands", "A grip takes at least one hand."


def _other_flaws(fight: Fight, grip: Grapple) -> Iterator[tuple[str, str]]:
    if grip.state in ("locked", "bound") or grip.choke_hold or grip.item:
        yield "with", "Only hands make a lock, a choke hold, a bond or a grab for an item."
    if grip.hands not in ((1, 2) if grip.with_ == "mouth" else (2,)):
        yield "hands", f"The `hands` of a grip by the {grip.with_} follow from it. Leave this out."
    if grip.with_ == "legs" and fight.fighters[grip.holder].crippled(*LEGS_AND_FEET):
        yield "with", f"{grip.holder} cannot grip with a crippled leg or foot."
