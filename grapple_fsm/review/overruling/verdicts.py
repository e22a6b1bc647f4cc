"""An overruling as a game master says it: `Bors`, `miss`, `won`, `critical failure`."""

from collections.abc import Mapping
from typing import Any, get_args

from grapple_fsm.engine.events import Decided
from grapple_fsm.engine.fields import GM
from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.engine.state import AnyFight
from grapple_fsm.engine.trial import Verdict, from_the_other_side
from grapple_fsm.errors import BadInput, suggestion
from grapple_fsm.files.coerce.words import Roster, Vocabulary, name_key
from grapple_fsm.files.moves import move_from
from grapple_fsm.referee.corrections import decision, earlier_move, fight_before
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moves import Overrule
from grapple_fsm.review.ruling import declaration

_SAYINGS = {
    "success": ("succeeds", "succeeded", "made", "made it", "pass", "passed"),
    "failure": ("fail", "fails", "failed"),
    "tie": ("tied", "draw"),
    "critical_success": ("critical", "crit"),
    "critical_failure": ("fumble", "botch"),
    "hit": ("hits",),
    "miss": ("misses", "missed"),
    "won": ("win", "wins"),
    "lost": ("lose", "loses"),
    "critical_hit": (),
    "critical_miss": (),
}
_WORDS = Vocabulary(_SAYINGS, {other: word for word in _SAYINGS for other in _SAYINGS[word]})
_VERDICTS: dict[str, Verdict] = {verdict: verdict for verdict in get_args(Verdict)}
_OF_A_BLOW: dict[str, Verdict] = {
    "hit": "success",
    "miss": "failure",
    "critical_hit": "critical_success",
    "critical_miss": "critical_failure",
}


def fight_overruled(history: History, n: int) -> AnyFight:
    """The fight that move `n` was judged in. It has any roller who has left since."""
    record, _ = earlier_move(history, history.latest, n, "overrule")
    return fight_before(history, record)


def overruling_move(
    history: History,
    n: int,
    verdict: str,
    *,
    reason: str,
    who: str | None = None,
    roll: str | None = None,
    rolls: Mapping[str, Any] | None = None,
) -> Overrule:
    """The move that overrules move `n`. `rolls` are new dice that the verdict calls for.

    A word is from the side of `roll`, or else of the mover. A fighter's name means that they win.
    """
    record, original = earlier_move(history, history.latest, n, "overrule")
    fight = fight_before(history, record)
    fields = {"by": GM, "do": "overrule", "move": n, "reason": reason, "who": who, "roll": roll}

    def read(**more: object) -> Overrule:
        given = {key: value for key, value in (fields | more).items() if value is not None}
        move = move_from(history.rules, fight, given)
        assert isinstance(move, Overrule)
        return move

    roll = read(verdict="success").roll
    decided = decision(record, roll)
    sides = dict(zip((decided.fighter, decided.against), decided.rolls, strict=False))
    roll = roll or sides.get(original.by, decided.rolls[0])
    roller = next(name for name in sides if sides[name] == roll)
    declared = declaration(record.events)
    parties = Roster(
        name
        for name in fight.fighters
        if name in sides or len(fight.fighters) == 2 or (declared and name in declared.text)
    )
    mover = roller if fields["roll"] or original.by == GM else original.by
    ruled = _verdict(history.rules, verdict, decided, parties, roller == mover, roller)
    return read(verdict=ruled, roll=roll, rolls=dict(rolls or {}))


def _verdict(
    rules: AnyRules,
    text: str,
    decided: Decided,
    parties: Roster,
    mover_rolled: bool,
    roller: str | None,
) -> Verdict:
    word, winner = _WORDS.find(text), parties.find(text)
    if word and winner:
        raise BadInput(
            f"{winner} is both a fighter and a verdict. Say `{winner} wins`, or another word."
        )
    if winner := winner or parties.find(name_key(text).removesuffix(" wins")):
        return "success" if winner == roller else "failure"
    if word is None:
        offer = suggestion(text, [*_SAYINGS, *parties.names])
        raise BadInput(f"{text[:100]!r} is neither a verdict nor a fighter in this move. {offer}")
    if word in _VERDICTS:
        return _VERDICTS[word]
    if word in _OF_A_BLOW:
        defends = decided.purpose in rules.defence_purposes
        return _of_a_defence(word, decided) if defends else _OF_A_BLOW[word]
    won: Verdict = "success" if word == "won" else "failure"
    return won if mover_rolled else from_the_other_side(won)


def _of_a_defence(word: str, decided: Decided) -> Verdict:
    if word not in ("hit", "miss"):
        raise BadInput(
            f"{decided.name} is a defence. To make the blow critical, overrule the attack."
        )
    # A blow hits when the defence against it fails.
    return from_the_other_side(_OF_A_BLOW[word])
