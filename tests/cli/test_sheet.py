"""`grapple sheet`, and sheets in a fight."""

import pytest

from grapple_fsm.files.fight import parse_fight, read_fight
from tests.support.sheets import HUMAN, anathema, armed_gcs, foundry, gcs, location, row, weapon


def named(name, **parts):
    return gcs(profile={"name": name}, **parts)


def attributes(**values):
    return [{"attr_id": key, "calc": {"value": value}} for key, value in values.items()]


def carrying(*names, damage="1d cr", reach="1"):
    return [{"description": name, "weapons": [weapon("", damage, reach)]} for name in names]


ODD_BODIES = {
    "slime": gcs(body=[location("body", 2)], attributes=attributes(st=0, dx=0, iq=0, ht=0, hp=0)),
    "kraken": gcs(
        profile={"SM": 9, "weight": "500,000 lb"},
        body=[location(id, 3) for id in ("brain", "arm", "torso", "hand", "torso")],
        attributes=attributes(st=800, hp=16_000, basic_speed=6.125),
        traits=[row("Extra Arm", levels=6), row("Extra Arm", levels=2)],
        calc={"thrust": "81d", "swing": "83d", "move": [0], "dodge": [1]},
    ),
    "swarm": gcs(
        profile={"SM": -13}, body=[location("swarm")], calc={"thrust": "0d", "swing": "1"}
    ),
    "wolf": gcs(body=[location(id, 2) for id in ("skull", "leg", "torso", "leg", "foot", "tail")]),
    "armoury": gcs(
        body=[location(id, 55) for id in HUMAN],
        equipment=[
            *carrying("Punch", "kick", "null", "No", "Colt, .45: #2", "x" * 300, reach="C,1-10*"),
            *carrying("Cannon", damage="6dx3(2) cr ex"),
            *carrying("Bomb", damage="6d×3 cr"),
            *carrying("Twig", "TWIG", damage="1d-5 cr", reach="spec."),
        ],
    ),
}
SHEETS = ODD_BODIES | {
    "gcs": armed_gcs(),
    "foundry": foundry(),
    "anathema": anathema(),
    **{name[:9]: named(name) for name in ("Null", "007", "GM", "[red]a: b[/] #1", "x" * 300, "")},
}


@pytest.mark.parametrize("kind", SHEETS)
def test_what_is_printed_is_a_fight_file_with_the_same_fighter(grapple, tmp_path, kind):
    (tmp_path / "sheet").write_text(SHEETS[kind], encoding="utf-8")
    printed = parse_fight(grapple("sheet", "sheet").out.encode(), "printed.yaml")
    (tmp_path / "f.yaml").write_text(
        f"rules: {printed.rules.name}\nfighters: {{A: {{sheet: sheet}}}}", encoding="utf-8"
    )
    direct = read_fight(tmp_path / "f.yaml").setup.fighters["A"]
    assert printed.setup.fighters == {grapple("sheet", "sheet", "--json").json["name"]: direct}


@pytest.mark.parametrize("kind", ODD_BODIES)
def test_an_odd_body_grapples_once_it_is_given_arms(grapple, tmp_path, kind):
    (tmp_path / "beast.gcs").write_text(ODD_BODIES[kind], encoding="utf-8")
    (tmp_path / "hild.gcs").write_text(armed_gcs(), encoding="utf-8")
    (tmp_path / "f.yaml").write_text(
        """
        rules: gurps
        seed: odd
        fighters: {Beast: {sheet: beast.gcs, arms: 2, dx: 12}, Hild: {sheet: hild.gcs}}
        order: [Beast, Hild]
        moves:
          - {by: Beast, do: grapple, rolls: {Beast.attack: 3}}
          - {by: Hild, do: attack, with: punch, expect: {grapples: {Beast>Hild: grappled}}}
        """,
        encoding="utf-8",
    )
    played = grapple("play", "f.yaml")
    assert played.status == 0, played.err


def test_json_has_the_fighter_and_the_notes(grapple, tmp_path):
    (tmp_path / "s.gcs").write_text(gcs(weight=None, skills=[row("Cooking", 9)]), encoding="utf-8")
    found = grapple("sheet", "s.gcs", "--json").json
    assert (found["name"], found["rules"], found["st"], found["hp"]) == ("Hild", "gurps", 13, 14)
    assert "150 lb" in found["assumed"][0]
    assert found["left_out"] == ["Skills without rules here: Cooking."]


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-8"])
def test_xml_is_read_in_the_encoding_that_it_declares(grapple, tmp_path, encoding):
    text = anathema().replace("UTF-8", encoding).replace("Jade Heron", "Héron")
    (tmp_path / "s.ecg").write_text(text, encoding=encoding)
    assert grapple("sheet", "s.ecg", "--json").json["name"] == "Héron"


def test_a_control_character_in_a_note_is_shown_as_text(grapple, tmp_path):
    (tmp_path / "s.gcs").write_text(gcs(traits=[row("Evil\x1b[2J\nEye")]), encoding="utf-8")
    assert r"Evil\x1b[2J\nEye" in grapple("sheet", "s.gcs").out


@pytest.mark.parametrize("flags", [(), ("--json",)])
@pytest.mark.parametrize("text", [None, "", "rules: gurps", gcs()[:200]], ids=range(4))
def test_what_is_no_sheet_is_one_line_and_exit_2(grapple, tmp_path, text, flags):
    if text is not None:
        (tmp_path / "s.gcs").write_text(text, encoding="utf-8")
    ran = grapple("sheet", "s.gcs", *flags)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert ran.err.startswith("error: s.gcs")


@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_output_writes_what_would_be_printed_but_never_over_the_sheet(grapple, tmp_path, flags):
    (tmp_path / "s.gcs").write_text(named("Zoë Łuk"), encoding="utf-8")
    assert grapple("sheet", "s.gcs", "-o", "out", *flags) == (0, "", "")
    assert grapple("sheet", "s.gcs", "-o", "./s.gcs", *flags).status == 2
    assert (tmp_path / "out").read_bytes() == grapple("sheet", "s.gcs", *flags).out.encode()
