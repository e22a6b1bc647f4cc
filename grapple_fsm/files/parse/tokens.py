"""YAML and JSON as one flat stream of tokens. Nothing here recurses, and no scalar is guessed."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal

from grapple_fsm.files.mistakes import Mistake, Wrong, shown
from grapple_fsm.files.parse.limits import TOO_DEEP, PastLimit

Kind = Literal["scalar", "mapping", "list", "end", "alias"]
# The kind, the value of a scalar or the name of an alias, the anchor, and the line.
Token = tuple[Kind, Any, str | None, int]


class Blank(str):
    """What YAML would read as null. It stays text, because `Null` may be somebody's name."""

    __slots__ = ()


def is_blank(value: object) -> bool:
    return value is None or type(value) is Blank


class Merge(str):
    """YAML's unquoted `<<`."""

    __slots__ = ()


_PLAIN: dict[str, str] = {text: Blank(text) for text in ("", "~", "null", "Null", "NULL")}
_PLAIN["<<"] = Merge("<<")
_TAG_PREFIX = "tag:yaml.org,2002:"
_TAGS = {_TAG_PREFIX + tag for tag in ("str", "int", "float", "bool", "null", "map", "seq")}
# YAML forbids these, or takes them for line breaks.
_RAW_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
# Text pasted from a web page has no-break spaces where YAML needs plain ones.
_PASTED_SPACES = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.MULTILINE)
_SLIPS = {
    r"\t+[^\s#]": "Indent with spaces, not tabs",
    "```": "Take out the lines with ```",
    r"[–—•] |-\w+:": "Start an entry of a list with a plain `-` and a space",
    r"(- +)?\w[\w. ]*(:[^\s/]|：)[^:]*$": "Put a plain colon and a space after the key",
    r"(- +)?\w[\w. ]*: +[^\s\"'{[#][^#]*: ": "Put quotes around text that has a colon",
}
_JSON_TOKEN = re.compile(r'\n|[][{}]|"[^"\\]*+(?:\\.[^"\\]*+)*+"|[^][{}\s,:"]+')
_JSON_BRACKETS: dict[str, Kind] = {"{": "mapping", "[": "list", "}": "end", "]": "end"}
_JSON_WORDS = {"true": True, "false": False, "null": None}


def yaml_tokens(text: str) -> Iterator[Token]:
    import yaml

    if found := _RAW_CONTROL.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise Wrong(Mistake(f"Take out the control character {shown(found[0])}.", line=line))
    if "\xa0" in text:
        text = _PASTED_SPACES.sub(lambda found: " " * len(found[0]), text)
    parser = yaml.CSafeLoader(text)
    try:
        event: Any
        for event in iter(parser.get_event, None):
            kind, line = type(event), event.start_mark.line + 1
            if kind is yaml.ScalarEvent:
                value = event.value
                if event.tag is not None:
                    value = None if _known_tag(event.tag, line) == "null" else value
                elif not event.style:
                    value = _PLAIN.get(value, value)
                yield "scalar", value, event.anchor, line
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                yield "end", None, None, line
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                if event.tag is not None:
                    _known_tag(event.tag, line)
                opens: Kind = "mapping" if kind is yaml.MappingStartEvent else "list"
                yield opens, None, event.anchor, line
            elif kind is yaml.AliasEvent:
                yield "alias", event.anchor, None, line
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except UnicodeError:
        raise Wrong("This is not valid YAML: an escape in it is no character.") from None


def _known_tag(tag: str, line: int) -> str:
    if tag not in _TAGS:
        message = f"The YAML tag {shown(tag)} means nothing here. Quote text that starts with `!`."
        raise Wrong(Mistake(message, line=line))
    return tag.removeprefix(_TAG_PREFIX)


def _syntax_error(error: Any, text: str) -> Wrong:
    if "nesting depth" in error.problem:
        return PastLimit(TOO_DEEP, error.problem_mark.line + 1)
    line = min(error.problem_mark.line + 1, text.rstrip("\n").count("\n") + 1)
    message = f"This is not valid YAML: {error.problem}"
    if error.context_mark and error.context_mark.line + 1 < line:
        message += f", {error.context} from line {error.context_mark.line + 1}"
    # A line that lacks something often makes sense until the next one is read.
    lines = text.split("\n", line)
    for at in (line, max(1, line - 1)):
        for slip, advice in _SLIPS.items():
            if re.match(slip, lines[at - 1][:1000].lstrip(" ")):
                return Wrong(Mistake(f"{message}. {advice}.", line=at))
    return Wrong(Mistake(f"{message}.", line=line))


def check_json(text: str) -> None:
    try:
        json.loads(text, object_pairs_hook=len, parse_int=len)
    except json.JSONDecodeError as error:
        raise Wrong(json_mistake(error)) from None
    except RecursionError:
        raise Wrong(TOO_DEEP) from None


def json_mistake(error: json.JSONDecodeError) -> Mistake:
    cause = error.msg.removesuffix(" at")
    return Mistake(f"This is not valid JSON: {cause} at column {error.colno}.", line=error.lineno)


def json_tokens(text: str) -> Iterator[Token]:
    """The tokens of text that passed `check_json`. Python's own parser keeps no lines."""
    line = 1
    for found in _JSON_TOKEN.finditer(text):
        token = found[0]
        if token == "\n":
            line += 1
        elif token in _JSON_BRACKETS:
            yield _JSON_BRACKETS[token], None, None, line
        elif token[0] == '"':
            yield "scalar", json.loads(token) if "\\" in token else token[1:-1], None, line
        else:
            yield "scalar", _JSON_WORDS.get(token, token), None, line
