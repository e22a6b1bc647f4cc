import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.sheets import parse_sheet
from tests.support.sheets import anathema


def read(text):
    return parse_sheet(text.encode(), "jade.ecg")[1]


def ox_body(spelling, picks):
    chosen = "".join(f'<Category.{pick} creationValue="{n}"/>' for pick, n in picks.items())
    special = f"<Special><Categories>{chosen}</Categories></Special>"
    return f'<Charm name="Solar.{spelling}">{special}</Charm>'


def test_dots_are_copied_and_omissions_are_said():
    sheet = read(anathema())
    assert sheet.name == "Jade Heron"
    assert sheet.fighter == {
        **{"strength": 3, "dexterity": 4, "stamina": 2, "wits": 3, "essence": 2, "kind": "exalt"},
        **{"martial_arts": 4, "dodge": 1, "athletics": 2, "resistance": 0},
        "health": [0, -1, -1, -2, -2, -4],
    }
    assert sheet.assumed == ["The sheet has no Awareness, so it is 0."]
    assert sheet.left_out == ["Specialties: Holds."]


@pytest.mark.parametrize(("raised", "dots"), [("5", 5), ("-1", 3)])
def test_a_trait_raised_by_experience_has_its_later_value(raised, dots):
    text = anathema(strength=f'creationValue="3" experiencedValue="{raised}"')
    assert read(text).fighter["strength"] == dots


@pytest.mark.parametrize(("kind", "taken_for"), [("Mortal", "mortal"), ("Ghost", "exalt")])
def test_only_a_mortal_is_a_mortal(kind, taken_for):
    sheet = read(anathema(kind))
    assert sheet.fighter["kind"] == taken_for
    assert any(kind in note for note in sheet.assumed) == (kind == "Ghost")


@pytest.mark.parametrize("spelling", ["Ox-BodyTechnique", "OxBodyTechnique"])
def test_ox_body_picks_lengthen_the_track(spelling):
    charm = ox_body(spelling, {"-0": 1, "-1x2": 0, "-1-2x2": 2})
    assert read(anathema(charms=charm)).fighter["health"] == [0] * 2 + [-1] * 4 + [-2] * 6 + [-4]


def test_hardened_devil_body_is_an_infernal_s_ox_body():
    charm = ox_body("HardenedDevilBody", {"Infernal": 3})
    track = read(anathema("Infernal", charm)).fighter["health"]
    assert track == [0, -1, -1] + [-2] * 11 + [-4] * 4


def test_health_levels_that_cannot_be_told_from_a_choice_s_name_are_said_to_be_left_out():
    sheet = read(anathema(charms=ox_body("StoneHide", {"Granite": 1})))
    assert len(sheet.fighter["health"]) == 6
    assert "Category.Granite (set `health`)" in sheet.left_out[0]


def test_a_lunar_fights_in_human_form_and_the_rest_is_said_to_be_left_out():
    models = """<AdditionalModels>
      <Model><Content><Mutations><Mutation id="Tail"/></Mutations></Content></Model>
      <Model><Content><Beastform shape="Otter">
        <BeastAttributes><Strength creationValue="5"/></BeastAttributes>
        <Gifts><Gift id="Fur"/></Gifts>
      </Beastform></Content></Model>
      <Model><Content><HeartsBlood><AnimalForm name="Crow"/></HeartsBlood></Content></Model>
    </AdditionalModels></Statistics>"""
    sheet = read(anathema("Lunar").replace("</Statistics>", models))
    assert sheet.fighter["strength"] == 3
    assert sheet.left_out[1].endswith(": beast form (Otter), Crow.")
    assert sheet.left_out[2].endswith(": Tail, Fur.")


def test_flow_like_blood_is_recognised_and_combos_add_nothing():
    charms = '<Charm name="Solar.FlowLikeBlood"/><Charm name="Solar.ReedInTheWind"/>'
    assert read(anathema(charms=charms)).fighter["charms"] == [
        "flow_like_blood",
        "Solar.ReedInTheWind",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (anathema(prologue='<!DOCTYPE x [<!ENTITY a "aaaa">]>'), "entities"),
        (anathema(charms="<a>" * 1000), "levels deep"),
        (anathema(charms='<a b=""/>' * 60_000), "100,000 tags and attributes"),
        (anathema()[:300], r"jade.ecg:\d+: This is not valid XML"),
        (anathema(strength='creationValue="many"'), "Strength is 'many'"),
        ("<ExaltedCharacter/>", "only a description"),
        ("<html/>", "not a character sheet"),
    ],
    ids=range(7),
)
def test_a_sheet_that_cannot_be_read_says_why(text, message):
    with pytest.raises(BadInput, match=message):
        read(text)
