"""Files of GURPS programs that are known but not read, and how to get one that is."""

import re

from grapple_fsm.engine import BadInput

_BY_ROOT_ELEMENT = {
    r"character\b[^>]*\bversion=": (
        "This is a GURPS Character Sheet (GCS) file in the XML of releases before 4.20. Convert "
        "it with the converter on the GCS website, then save it again in a current GCS."
    ),
    r"gca5\b": (
        "This is a GURPS Character Assistant (GCA) file, which is not read. Export it from GCA "
        "for Foundry VTT, import that into Foundry, and export the actor as JSON."
    ),
    r"root\b[^>]*>\s*<character\b": (
        "This is an XML export from GCS or GCA, which is not read. Load the .gcs file itself, or "
        "import this into Foundry VTT and export the actor as JSON."
    ),
}
_PROLOGUE = r"\s*(?:<[?!][^>]*>\s*)*<"
_HEAD = 2000


def refuse_if_known(text: str) -> None:
    head = text[:_HEAD]
    for root, message in _BY_ROOT_ELEMENT.items():
        if re.match(_PROLOGUE + root, head):
            raise BadInput(message)
    if re.match(r"\s*\[\s*\{", head) and '"attributes"' in head:
        raise BadInput("This is a list of actors. In Foundry VTT, export one actor by itself.")
