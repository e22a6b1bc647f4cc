"""The opening, the order of turns and the game master's moves of a game of rounds."""

from collections.abc import Iterator
from typing import Any, cast, get_args

from grapple_fsm.engine.fields import GM, recast
from grapple_fsm.engine.house_rules import H
from grapple_fsm.engine.moves import Move, Objection, Objections
from grapple_fsm.engine.rounds.moves import RELEASE, Adjust, Enter, Leave, Pass, Release
from grapple_fsm.engine.rounds.specs import derived, setup_type
from grapple_fsm.engine.rule_set import RuleSet, tag_of
from grapple_fsm.engine.scene import Scene
from grapple_fsm.engine.state import AnyFight, F, Fight, G
from grapple_fsm.errors import BadInput, Problem, Refused


class Rounds(RuleSet[Fight[F, G, H], Any]):
    """A game subclasses `Rounds[Fighter, Grapple, HouseRules]`, and adds a machine and moves.

    Each field that it adds to the first two needs a default, as do `posture`, `at` and `hands`.
    All may be set in a fight file. The machine needs `release` from each state to `free`.
    """

    clock = "round"

    def __init__(self) -> None:
        types = get_args(cast(Any, self).__orig_bases__[0])
        if len(types) != 3:
            raise TypeError("Subclass `Rounds[Fighter, Grapple, HouseRules]`, with all three.")
        self._fighter, self._grapple, _ = types
        for state in self.machine.held_states:
            if (state, RELEASE, "free") not in self.machine.arrows():
                raise ValueError(f"The machine needs `{RELEASE}` from {state} to free.")
        module = self._fighter.__module__
        self.fight_type = derived("Fight", cast(Any, Fight)[types], module, {}, Fight.__doc__)
        self.setup_type = setup_type(self._fighter, self._grapple, self.machine)
        spec, self._grapple_spec = get_args(self.setup_type.__orig_bases__[0])
        adjust = derived("Adjust", Adjust, module, {}, Adjust.__doc__, tag="adjust")
        enter = derived("Enter", cast(Any, Enter)[spec], module, {}, Enter.__doc__, tag="enter")
        adjust.spec_type = enter.spec_type = spec
        enter.fighter_type = self._fighter
        # A game's own move takes the place of one of these that has its name.
        moves: tuple[Any, ...] = (Pass, Release, adjust, enter, Leave, *self.own_moves)
        self.own_moves = tuple({tag_of(move): move for move in moves}.values())
        super().__init__()

    def lasts(self, fight: Fight[F, G, H], grapple: G) -> bool:
        """Whether a grip, which is not a bond, can go on. Both fighters are in the fight."""
        return not fight.fighters[grapple.holder].out

    def starting_state(self, setup: Any, house_rules: H) -> Fight[F, G, H]:
        specs = setup.fighters
        fight = recast(
            setup,
            self.fight_type,
            house_rules=house_rules,
            time=setup.round,
            owed=None,
            order=setup.order or tuple(specs),
            fighters={name: recast(specs[name], self._fighter, name=name) for name in specs},
            grapples=tuple(recast(each, self._grapple) for each in setup.grapples),
        )
        if found := list(self._problems(fight, setup.left)):
            raise BadInput(*found)
        return fight

    def begin(self, scene: Scene[Any], setup: Any) -> None:
        if scene.fight.turn is None:
            _hand_on(scene, scene.fight.order, ())

    def fields_of(self, fight: Fight[F, G, H]) -> Any:
        spec = self.fighter_spec_type
        return recast(
            fight,
            self.setup_type,
            rules=self.name,
            house_rules={},
            round=fight.time,
            fighters={name: recast(each, spec) for name, each in fight.fighters.items()},
            grapples=tuple(recast(each, self._grapple_spec) for each in fight.grapples),
        )

    def check(self, fight: Fight[F, G, H], move: Move) -> Objections:
        if move.by != GM:
            if fight.fighters[move.by].out:
                raise Refused("turn", f"{move.by} is unconscious or dead, and cannot act.")
            if fight.turns == "ordered" and move.needs_turn and move.by != fight.turn:
                yield Objection("turn", f"It is {fight.turn}'s turn, not {move.by}'s.")
        yield from move.completed(fight).check(fight)

    def resolve(self, scene: Scene[Fight[F, G, H]], move: Move) -> None:
        fight, move = scene.fight, move.completed(scene.fight)
        ends_turn = move.by != GM and move.ends_turn
        if fight.turns == "free" and ends_turn:
            scene.start_free_turn(advance=int(move.by in fight.acted))
        elif move.time is not None and move.time != fight.time:
            scene.set_clock(move.time)
        turn = scene.fight.turn
        scene.declare(move)
        move.resolve(scene)
        self._release(scene)
        now = scene.fight
        if turn is None:
            _hand_on(scene, now.order, ())
        elif (ends_turn and move.by == turn) or turn not in now.fighters or now.fighters[turn].out:
            _hand_on(scene, fight.order[fight.order.index(turn) + 1 :], now.order)

    def _release(self, scene: Scene[Any]) -> None:
        """One at a time, since each may bear on the next."""
        while ended := next((g for g in scene.fight.grapples if self._ends(scene.fight, g)), None):
            scene.trigger(ended, RELEASE)

    def _ends(self, fight: AnyFight, grapple: G) -> bool:
        if grapple.held not in fight.fighters:
            return True
        if grapple.state == "bound":
            return False
        return grapple.holder not in fight.fighters or not self.lasts(fight, grapple)

    def _problems(self, fight: AnyFight, left: tuple[str, ...]) -> Iterator[Problem]:
        able = [name for name, each in fight.fighters.items() if not (each.out or name in left)]
        if fight.turn is not None and fight.turn not in able:
            yield Problem(f"Name one who can act: {', '.join(able) or 'nobody can'}.", "turn")
        seen = set()
        for index, grapple in enumerate(fight.grapples):
            if grapple.key in seen:
                yield Problem(f"{grapple.in_words} is listed twice.", f"grapples[{index}]")
            elif self._ends(fight, grapple):
                yield Problem(f"{grapple.in_words} could not last.", f"grapples[{index}]")
            seen.add(grapple.key)


def _hand_on(scene: Scene[Any], this_round: tuple[str, ...], next_round: tuple[str, ...]) -> None:
    """With free turns the next in order is only a suggestion, and the clock is the caller's."""
    fight = scene.fight
    for names, later in ((this_round, 0), (next_round, int(fight.turns == "ordered"))):
        for name in names:
            if name in fight.fighters and not fight.fighters[name].out:
                scene.pass_turn(name, time=fight.time + later)
                return
    if fight.turn is not None:
        scene.pass_turn(None)
