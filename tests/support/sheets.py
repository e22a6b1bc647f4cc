"""Small character sheets in each format."""

import json

HUMAN = ("skull", "face", "neck", "torso", "arm", "arm", "hand", "leg", "leg", "foot")
_ATTRIBUTES = {"st": 13, "dx": 12, "iq": 9, "ht": 11, "will": 10, "basic_speed": 5.75}


def location(id, dr=0, **more):
    return {"id": id, "calc": {"dr": {"all": dr + 2 * (id == "skull")}}, **more}


def gcs(*, body=None, pools=None, weight="180 lb", **parts):
    pools = {"hp": (14, 14), "fp": (11, 11)} if pools is None else pools
    attributes = [{"attr_id": id, "calc": {"value": value}} for id, value in _ATTRIBUTES.items()]
    attributes += [
        {"attr_id": id, "calc": {"value": full, "current": left}}
        for id, (full, left) in pools.items()
    ]
    sheet = {
        "version": 5,
        "profile": {"name": "Hild", "weight": weight},
        "settings": {"body_type": {"locations": body or [location(id) for id in HUMAN]}},
        "attributes": attributes,
        "calc": {"thrust": "1d", "swing": "2d-1", "move": [5, 4], "dodge": [9, 8]},
    }
    return json.dumps(sheet | parts, indent=1)


def row(name, level=None, **more):
    return {"name": name, "calc": {} if level is None else {"level": level}, **more}


def weapon(usage, damage, reach="1", st="thr", **calc):
    calc = {"level": 13, "damage": damage, **calc}
    return {"usage": usage, "reach": reach, "damage": {"st": st}, "calc": calc}


def bonus(amount, *attributes, **more):
    return [
        {"type": "attribute_bonus", "attribute": a, "amount": amount, **more} for a in attributes
    ]


def dr_bonus(amount, *locations, **more):
    return {"type": "dr_bonus", "amount": amount, "locations": locations, **more}


def gear(name, *weapons, pounds=0, **more):
    calc = {"extended_weight": f"{pounds} lb"}
    return {"description": name, "weapons": weapons, "equipped": True, "calc": calc, **more}


def armed_gcs():
    axe = {"description": "Axe", "weapons": [weapon("Swung", "2d+1 cut", st="sw")]}
    return gcs(
        skills=[row("Wrestling", 14), row("Judo", 12)],
        traits=[row("Combat Reflexes")],
        equipment=[axe],
    )


def foundry(key="system", **parts):
    values = {"ST": 12, "DX": 13, "IQ": 10, "HT": 11, "WILL": 9}
    system = {
        "attributes": {name: {"import": value, "value": value} for name, value in values.items()},
        "HP": {"value": 12, "max": 12},
        "FP": {"value": 11, "max": 11},
        "basicspeed": {"value": "6"},
        "basicmove": {"value": "6"},
        "currentdodge": 9,
        "thrust": "1d-1",
        "swing": "1d+2",
        "traits": {"sizemod": "+1", "weight": "160 lb"},
    }
    return json.dumps({"name": "Osk", key: system | parts}, indent=1)


def table(*entries):
    """Rows as Foundry numbers them."""
    return {f"{index:05}": entry for index, entry in enumerate(entries)}


def anathema(kind="Solar", charms="", strength='creationValue="3"', prologue=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>{prologue}
<ExaltedCharacter repositoryPrintName="Jade Heron">
  <Statistics>
    <CharacterType>{kind}</CharacterType>
    <Essence creationValue="2"/>
    <Attributes>
      <Physical>
        <Strength {strength}/><Dexterity creationValue="4"/><Stamina creationValue="2"/>
      </Physical>
      <Mental><Wits creationValue="3"/></Mental>
    </Attributes>
    <Abilities>
      <MartialArts creationValue="4"><Specialty name="Holds" creationValue="1"/></MartialArts>
      <Dodge creationValue="1"/><Athletics creationValue="2"/><Resistance creationValue="0"/>
    </Abilities>
    <Charms>
      <CharmGroup>{charms}</CharmGroup>
      <Combos><Combo><Charm name="Solar.OnlyInACombo"/></Combo></Combos>
    </Charms>
  </Statistics>
</ExaltedCharacter>"""
