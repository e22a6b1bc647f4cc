import pytest

from grapple_fsm.errors import BadInput
from grapple_fsm.files.sheets import parse_sheet
from tests.support.sheets import foundry

XML = '\ufeff<?xml version="1.0"?>\r\n<!-- saved -->\r\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'{XML}<character id="1" version="4"><ST>9</ST></character>', "Character Sheet.*save it"),
        ('<gca5 xmlns="gca5"><character/></gca5>', "Character Assistant.*Foundry"),
        (f'{XML}<root release="Foundry">\n<character/></root>', "XML export.*Load the .gcs"),
        (f"[{foundry()}, {foundry()}]", "list of actors.*export one"),
        (foundry(hitlocationsV2=[{"where": "Torso", "import": 3}]), "Foundry.*hitlocationsV2"),
        (foundry(hitlocationsV2={"a1": {"where": "Torso"}}), "Load the .gcs"),
        ("<characters/>", "not a character sheet"),
    ],
    ids=range(7),
)
def test_a_file_that_is_known_but_not_read_says_how_to_get_one_that_is(text, message):
    with pytest.raises(BadInput, match=message):
        parse_sheet(text.encode(), "osk")
