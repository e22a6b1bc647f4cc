"""GURPS character sheets: GURPS Character Sheet files, and Foundry VTT actors."""

import re

import msgspec

from grapple_fsm.engine import BadInput, Problem, Sheet
from grapple_fsm.games.gurps.sheets import foundry, gcs
from grapple_fsm.games.gurps.sheets.unread import refuse_if_known

MAX_VALUES = 250_000


def read_sheet(text: str) -> Sheet | None:
    if not text.lstrip().startswith("{"):
        refuse_if_known(text)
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
    except msgspec.DecodeError as error:
        raise BadInput(_malformed(text, error)) from None
    except UnicodeError:
        raise BadInput("This is not valid JSON: it has half a character.") from None
    except RecursionError:
        raise BadInput("This sheet nests too deeply.") from None
    return None


def _malformed(text: str, error: msgspec.DecodeError) -> Problem:
    """msgspec names the byte at fault, unless the text ends too soon."""
    found = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(error))
    data = text.encode(errors="replace")
    cause, end = (found[1], int(found[2])) if found else ("it is cut short", len(data))
    return Problem(f"This is not valid JSON: {cause}.", line=data.count(b"\n", 0, end) + 1)
