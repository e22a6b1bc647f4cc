"""A history for a forum or a chat. It uses no tables, which most chats do not draw."""

import re
from collections.abc import Iterator
from itertools import chain

from grapple_fsm.engine.rule_set import AnyRules
from grapple_fsm.files.mistakes import CONTROL
from grapple_fsm.referee.history import History
from grapple_fsm.referee.moment import AnyMoment
from grapple_fsm.review.ruling import Ruling
from grapple_fsm.review.search import Filter, rulings
from grapple_fsm.review.wording import worded

# An underscore inside a word is plain text in Markdown, but not in every chat.
_MARKUP = re.compile(r"[\\`*_~|\[\]<>&#$^{}]|:(?=\w)|^[-+=]")
_NUMBERED_ITEM = re.compile(r"^\d+(?=[.)] )")
# No backslash stops a mention or a bare link, and older renderers let HTML through after one.
_ACTED_ON = re.compile(r"[@<]|:(?=//)|(?<=www)(?=\.)", re.IGNORECASE)
_ZERO_WIDTH_SPACE = "\u200b"


def markdown(history: History, start: int | None = None, end: int | None = None) -> Iterator[str]:
    """Lines with their newlines: the rulings in a range, struck ones too, then the state."""
    rules, shown = history.rules, rulings(history, Filter(start=start, end=end))
    first = history.moment_at(start - 1) if start else history.start
    last = history.latest if end is None else history.moment_at(end)
    lines = chain(
        [f"## {escaped(rules.title)}: {escaped(history.id)}", "", _house_rules(rules, first), ""],
        chain.from_iterable(map(_ruling, shown)),
        _state(rules, last),
    )
    return (f"{line}\n" for line in lines)


def escaped(text: str) -> str:
    """Text on one line that no renderer reads as markup, HTML, a link or a mention."""
    line = " ".join(CONTROL.sub(" ", text).split())
    line = _MARKUP.sub(r"\\\g<0>", _ACTED_ON.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", line))
    return _NUMBERED_ITEM.sub(r"\g<0>\\", line)


def _house_rules(rules: AnyRules, moment: AnyMoment) -> str:
    chosen = [
        escaped(f"{key}: {', '.join(value)}")
        if isinstance(value, dict)
        else f"`{key}: {worded(value)}`"
        for key, value in moment.fight.house_rules.flat().items()
        if key not in rules.house_rules or value != rules.house_rules[key].default
    ]
    return f"House rules: {', '.join(chosen) or 'the defaults'}."


def _ruling(ruling: Ruling) -> Iterator[str]:
    number = f"**Move {ruling.n}**" if ruling.n else "**Opening**"
    text = escaped(ruling.text)
    if ruling.struck:
        text = f"~~{text}~~ (struck)"
    yield f"{number}, {ruling.clock} {ruling.time}: {text} ({escaped(ruling.rule)})"
    reason = [f"{ruling.who or 'Reason'}: {ruling.reason}"] if ruling.reason else []
    if details := [*reason, *(line.text for line in ruling.lines)]:
        yield ""
        yield from (f"- {escaped(detail)}" for detail in details)
    yield ""


def _state(rules: AnyRules, moment: AnyMoment) -> Iterator[str]:
    state = rules.view(moment.fight)
    turn = f"{escaped(state['turn'])} to move" if state["turn"] else "nobody can move"
    yield f"**After move {moment.n}**, {rules.clock} {state['time']}: {turn}."
    yield ""
    for name, fighter in state["fighters"].items():
        meters = [f"{label} {fighter[left]}/{fighter[full]}" for label, left, full in rules.meters]
        about = ", ".join([*meters, fighter["posture"], *fighter["conditions"]])
        yield f"- {escaped(f'{name}: {about}')}"
    for grapple in moment.fight.grapples:
        grip = f"{grapple.holder} has {grapple.held} {grapple.state}"
        yield f"- {escaped(grip)} ({escaped(grapple.at.replace('_', ' '))})"
    yield ""
    yield f"Receipt: `{moment.head}`"
