"""GURPS character sheets: GURPS Character Sheet files, and Foundry VTT actors."""

import json

import msgspec

from grapple_fsm.errors import BadInput, Problem
from grapple_fsm.rules.gurps.sheets import foundry, gcs
from grapple_fsm.rules.protocol import Sheet

MAX_VALUES = 250_000


def read_sheet(text: str) -> Sheet | None:
    if not text.lstrip().startswith("{"):
        return None
    if text.count(",") > MAX_VALUES:
        raise BadInput(f"This sheet has more than {MAX_VALUES:,} values.")
    try:
        keys = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
        if "system" in keys or "data" in keys:
            return foundry.read(text)
        if "version" in keys and ("profile" in keys or "attributes" in keys):
            return gcs.read(text)
    except msgspec.ValidationError as error:
        raise BadInput(f"This sheet is damaged: {error}.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise BadInput(_malformed(text)) from None
    except RecursionError:
        raise BadInput("This sheet nests too deeply.") from None
    return None


def _malformed(text: str) -> Problem:
    """Python's own parser is slower, but knows the line."""
    try:
        json.loads(text, object_pairs_hook=len, parse_int=len)
    except json.JSONDecodeError as error:
        return Problem(
            f"This is not valid JSON: {error.msg.removesuffix(' at')}.", line=error.lineno
        )
    except RecursionError:
        pass
    return Problem("This is not valid JSON.")
