"""Exalted character sheets, as Anathema saves them."""

import re
from collections.abc import Iterator
from io import StringIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from grapple_fsm.engine import BadInput, Problem, Sheet
from grapple_fsm.games.exalted.model.fighter import FLOW_LIKE_BLOOD, FighterSpec

MAX_DEPTH = 32
MAX_MARKS = 100_000

_ATTRIBUTES = {
    "strength": "Attributes/Physical/Strength",
    "dexterity": "Attributes/Physical/Dexterity",
    "stamina": "Attributes/Physical/Stamina",
    "wits": "Attributes/Mental/Wits",
    "essence": "Essence",
}
_ABILITIES = {
    "martial_arts": "Abilities/MartialArts",
    "dodge": "Abilities/Dodge",
    "athletics": "Abilities/Athletics",
    "resistance": "Abilities/Resistance",
    "awareness": "Abilities/Awareness",
}
_EXALTS = ("Solar", "Lunar", "Sidereal", "Abyssal", "Infernal", "Alchemical", "Dragon-Blooded")
_FORMS = ("Beastform", "AnimalForm")
_QUALITIES = ("Mutation", "Gift", "Merit", "perk")
# `Category.-1-2x2` is one level at −1 and two at −2.
_LEVELS = re.compile(r"-([0-9])(?:x([0-9]))?")
_OX_BODY_PICK = re.compile(rf"Category\.(?:{_LEVELS.pattern}){{1,5}}")
# Hardened Devil Body is the one choice that is not named for its levels.
_NAMED_PICKS = {"Category.Infernal": "Category.-2x3-4"}
_MAX_LEVELS = 500


def read_sheet(text: str) -> Sheet | None:
    if not text.lstrip().startswith("<"):
        return None
    root = _parsed(text.lstrip())
    if root.tag != "ExaltedCharacter":
        return None
    statistics = root.find("Statistics")
    if statistics is None:
        raise BadInput("This character has only a description. Give it statistics in Anathema.")
    name = root.get("repositoryPrintName") or root.findtext("Description/CharacterName") or ""
    sheet = Sheet(name.strip() or "Unnamed", {}, [], [])
    _copy_traits(sheet, statistics)
    _copy_kind(sheet, statistics)
    charms = statistics.findall("Charms/CharmGroup/Charm")
    sheet.fighter["health"] = _health(sheet, charms)
    if names := dict.fromkeys(_charm_name(charm) for charm in charms if charm.get("name")):
        sheet.fighter["charms"] = list(names)
    _note_omissions(sheet, statistics)
    return sheet


def _parsed(text: str) -> Element:
    if text.count("<") + text.count("=") > MAX_MARKS:
        raise BadInput(f"This has more than {MAX_MARKS:,} tags and attributes.")
    depth = 0
    try:
        for event, element in iterparse(StringIO(text), events=("start", "end")):
            depth += 1 if event == "start" else -1
            if depth > MAX_DEPTH:
                raise BadInput(f"This nests more than {MAX_DEPTH} levels deep.")
            root: Element = element
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise BadInput(
            Problem(f"This is not valid XML: {cause}.", line=error.position[0])
        ) from None
    except DefusedXmlException:
        raise BadInput("This declares XML entities, which no character sheet needs.") from None
    except UnicodeError:
        raise BadInput("This is not valid XML: it has half a character.") from None
    return root


def _dots(trait: Element) -> int:
    """Anathema marks a trait that experience has not changed with −1, or with nothing."""
    raised = trait.get("experiencedValue", "-1").strip()
    value = trait.get("creationValue", "").strip() if raised == "-1" else raised
    if not re.fullmatch("[0-9]{1,3}", value):
        raise BadInput(f"The sheet's {trait.tag} is {value[:40]!r}, which is no number of dots.")
    return int(value)


def _copy_traits(sheet: Sheet, statistics: Element) -> None:
    for key, path in (_ATTRIBUTES | _ABILITIES).items():
        trait, label = statistics.find(path), path.rpartition("/")[2]
        if trait is not None:
            sheet.fighter[key] = _dots(trait)
        elif key in _ATTRIBUTES:
            raise BadInput(f"The sheet has no {label}. Save it again in Anathema.")
        else:
            sheet.assumed.append(f"The sheet has no {label}, so it is 0.")


def _copy_kind(sheet: Sheet, statistics: Element) -> None:
    kind = statistics.findtext("CharacterType", "").strip()
    sheet.fighter["kind"] = "mortal" if kind == "Mortal" else "exalt"
    if kind not in ("Mortal", *_EXALTS):
        sheet.assumed.append(
            f"A {kind or 'character of no type'} rounds DVs and soaks as an exalt does. "
            "If not, set `kind: mortal`."
        )
    edition = statistics.find("Rules/RuleSet")
    if edition is not None and edition.get("name") != "SecondEdition":
        sheet.assumed.append("The sheet is for another edition. Its dots are taken as they are.")


def _charm_name(charm: Element) -> str:
    name = charm.get("name", "")
    return FLOW_LIKE_BLOOD if _bare(name) == "flowlikeblood" else name


def _bare(charm: str) -> str:
    return charm.rpartition(".")[2].replace("-", "").lower()


def _health(sheet: Sheet, charms: list[Element]) -> list[int]:
    track = list(FighterSpec().health)
    for pick in _ox_body_picks(charms):
        levels = _NAMED_PICKS.get(pick.tag, pick.tag)
        if not _OX_BODY_PICK.fullmatch(levels):
            sheet.left_out.append(f"The health levels of the choice {pick.tag} (set `health`).")
            continue
        for penalty, count in _LEVELS.findall(levels):
            track += [-int(penalty)] * int(count or 1) * _dots(pick)
        if len(track) > _MAX_LEVELS:
            raise BadInput(f"The sheet has more than {_MAX_LEVELS} health levels.")
    return sorted(track, reverse=True)


def _ox_body_picks(charms: list[Element]) -> Iterator[Element]:
    """Only Ox-Body Technique has categories, under whatever name a kind of exalt knows it."""
    for charm in charms:
        yield from filter(_dots, charm.findall("Special/Categories/*"))


def _note_omissions(sheet: Sheet, statistics: Element) -> None:
    equipment = statistics.findall("AdditionalModels/Model[@templateId='Equipment']//templateId")
    specialties = [statistics.findall(f"{path}/Specialty") for path in _ABILITIES.values()]
    models = statistics.findall("AdditionalModels//*")
    omissions: dict[str, list[Any]] = {
        "Equipment, whose figures Anathema keeps elsewhere (set `armor` and `weapons`)": [
            each.text for each in equipment if each.text != "Natural"
        ],
        "Specialties": [each.get("name") for found in specialties for each in found],
        "Other forms (to fight in one, set `strength`, `dexterity` and `stamina`)": [
            _form(each) for each in models if each.tag in _FORMS
        ],
        "Mutations, gifts, merits and flaws": [
            each.get("id") for each in models if each.tag in _QUALITIES
        ],
    }
    for what, names in omissions.items():
        if listed := ", ".join(filter(None, dict.fromkeys(names))):
            sheet.left_out.append(f"{what}: {listed}.")


def _form(form: Element) -> str:
    if form.tag == "Beastform":
        return f"beast form ({shape})" if (shape := form.get("shape")) else "beast form"
    return form.get("name") or "animal form"
