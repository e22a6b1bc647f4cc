"""What every move carries, and what the engine asks of it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple, Self, cast

from msgspec import Meta

from grapple_fsm.engine.custom_rule import CustomRule
from grapple_fsm.engine.dice.named import RollName
from grapple_fsm.engine.fields import GM, Data, FighterName, GivenRolls, RollLabel, Text, Time, hint
from grapple_fsm.engine.modifiers import Modifiers
from grapple_fsm.engine.score import Term
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Verdict
from grapple_fsm.errors import Refused

_FITS, _WAIVABLE, _IMPOSSIBLE = range(3)


class Objection(NamedTuple):
    """A refusal that the game master may waive. One that cannot be waived is raised instead."""

    rule: str
    message: str


# Plain text is an objection under the move's own rule.
Objections = Iterable[Objection | str]
Check = Callable[[Any, Any], Objections]


class _OwnName:
    def __get__(self, move: object, kind: type[Data]) -> str:
        return str(kind.__struct_config__.tag)


class Move(Data, frozen=True, kw_only=True, tag_field="do"):
    """What a fighter, or the game master, tries."""

    # The heading of the rules that describes the move, by default its name, and the book's page.
    rule: ClassVar[str] = cast(str, _OwnName())
    page: ClassVar[str | None] = None
    # What comes of it, for the reference.
    outcome: ClassVar[str] = ""
    # Other words for what it does, by which an unknown move is pointed to it.
    also_called: ClassVar[tuple[str, ...]] = ()
    # What it may roll, besides the rule set's `common_purposes`.
    purposes: ClassVar[tuple[str, ...]] = ()
    # Moves are listed by this, lowest first, and then by name.
    rank: ClassVar[int] = 50
    by_fighter: ClassVar[bool] = True
    by_gm: ClassVar[bool] = False
    # Whether it answers an attack, while the fight's `owed` is `defend`.
    defends: ClassVar[bool] = False
    # Whether it is the way to let a turn go by, which plans and advice fall back on.
    passes: ClassVar[bool] = False
    # Whether the rule set's turns have any part in it.
    in_play: ClassVar[bool] = True
    # In a game of `Rounds`: whether it waits for the mover's turn, and whether it uses that up.
    needs_turn: ClassVar[bool] = True
    ends_turn: ClassVar[bool] = True
    # The fields that must be given if more than one of its `forms` is legal.
    blanks: ClassVar[tuple[str, ...]] = ("target",)

    by: Annotated[FighterName, hint("Who moves: a fighter, or `gm`.")]
    rolls: Annotated[GivenRolls, hint("Dice rolled at the table, as results or faces.")] = {}
    modifiers: Annotated[Modifiers, hint("Changes to rolls.", gm_only=True)] = ()
    verdicts: Annotated[
        dict[RollLabel, Verdict],
        Meta(max_length=20),
        hint("What a roll counts as, whatever it shows.", gm_only=True),
    ] = {}
    allow: Annotated[Text | None, hint("Why a refusal is waived.", gm_only=True)] = None
    time: Annotated[Time | None, hint("With free turns, the game time.", gm_only=True)] = None
    reason: Annotated[Text | None, hint("Why. The game master must give one.")] = None
    ref: Annotated[Text | None, hint("The caller's own label for the move.")] = None

    @classmethod
    def offers(cls, fight: Any, by: str) -> Iterable[Self]:
        """The forms worth offering this fighter, legal or not, with the usual one first."""
        return [cls(by=by)]

    def forms(self, fight: Any) -> Sequence[Self]:
        """Each way to fill in what the move leaves out. Raises `Refused` if there is none."""
        return [self]

    def custom_rules(self, fight: Any) -> Mapping[str, CustomRule]:
        """The custom rules that it brings into the fight, by field, for the game to look over."""
        return {}

    def check_names(self, fight: Any) -> None:
        """Refuse a name that would be unknown however the fight had gone. `grapple check` asks."""

    def check(self, fight: Any) -> Objections:
        """Yield what the game master could waive, and raise `Refused` for the rest, in order."""
        return ()

    def describe(self, fight: Any) -> str:
        """What is tried, such as `Anna tries to pin Bors`."""
        raise NotImplementedError

    def goal(self, fight: Any) -> str:
        """What an attack's `overall` odds count after a hit, such as `Bors falls`."""
        return f"{self.by} wins what is rolled next"

    def resolve(self, scene: Any) -> None:
        """Emit the events of a checked move. Only the scene's dice may refuse it now."""

    @property
    def do(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def kind(self) -> str:
        """What its forms are grouped under."""
        return self.do

    def presumes(self, fight: Any) -> bool:
        """Whether its odds rest on a claim that only the mover makes, such as being behind."""
        return False

    @property
    def gives_ground(self) -> bool:
        """Whether this defence pays for a bonus with a step. Odds list those apart."""
        return False

    def completed(self, fight: Any, check: Check | None = None) -> Self:
        """The only form that is legal. If none is, `check` will refuse the one returned."""
        forms = self.forms(fight)
        if len(forms) == 1:
            return forms[0]
        fits = [_fit(form, fight, check or type(self).check) for form in forms]
        best = [form for form, fit in zip(forms, fits, strict=True) if fit == min(fits)]
        if min(fits) == _FITS or (min(fits) == _WAIVABLE and self.allow):
            for field in self.blanks:
                self.only((getattr(form, field) for form in best), field, "")
        return best[0]

    def refusal(self, message: str) -> Refused:
        """To raise, under the move's own rule."""
        return Refused(self.rule, message)

    def only(self, choices: Iterable[str], field: str, if_none: str) -> str:
        """The one value that fits a field which the move left out."""
        fitting = list(dict.fromkeys(choices))
        if len(fitting) != 1:
            several = f"Say which one with `{field}`: {', '.join(fitting)}."
            raise self.refusal(several if fitting else if_none)
        return fitting[0]

    def modifiers_for(
        self, fight: AnyFight, fighter: str, purpose: str, nth: int = 1, external: bool = False
    ) -> list[Term]:
        """The fighter's standing modifiers to one roll of this move, then the game master's."""
        standing = fight.fighters[fighter].modifiers if fighter in fight.fighters else ()
        if not (standing or self.modifiers or fight.carried):
            return []
        names = {self.do, self.kind, fight.awaited}
        roll = str(RollName(fighter, purpose, nth))
        return [
            Term(each.value, each.reason, "fighter", (fighter, "modifiers"))
            for each in standing
            if (each.roll, each.external) == (purpose, external)
            and not (each.move and names.isdisjoint(each.move))
            and (fighter == self.by or not each.as_mover)
        ] + [
            Term(each.value, each.reason, GM)
            for each in (*fight.carried, *self.modifiers)
            if (each.roll, each.external) == (roll, external)
        ]


def _fit(form: Move, fight: Any, check: Check) -> int:
    try:
        return _WAIVABLE if list(check(form, fight)) else _FITS
    except Refused:
        return _IMPOSSIBLE
