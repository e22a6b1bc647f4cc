"""Throws, bites, cuffs and charms, from their buttons and forms to the picture."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from grapple_fsm.files.examples import example
from tests.web.seat import PHONE, Table

KNIFE = {"knife": {"hand": "right_hand", "skill": 12, "damage": "thr imp", "reach": "C"}}


def label(key):
    return key.replace("_", " ").capitalize()


def enter(form, key, value):
    """Give one field of a move its value, with whatever control the form has for it."""
    if isinstance(value, dict):
        form.get_by_text(label(key), exact=True).click()
        for inner, each in value.items():
            enter(form, inner, each)
    elif isinstance(value, list):
        for place, each in enumerate(value, 1):
            form.get_by_label(f"{label(key)} {place}").fill(str(each))
    elif (box := form.get_by_label(label(key), exact=True)) and value is True:
        box.check()
    elif box.evaluate("(box) => box.tagName") == "SELECT":
        box.select_option(label=str(value).replace("_", " "))
    else:
        box.fill(str(value))


def make(gm, n, by, do, rolls=(), **fields):
    """Make move `n` through its form, typing each roll when it is asked for."""
    gm.page.get_by_label("Move for").select_option(by)
    gm.field("Any move").select_option(f"by_fighter:{do}")
    gm.press("Open")
    form = gm.page.locator("form.composer")
    if "allow" in fields:
        form.get_by_text("More options").click()
    for key, value in fields.items():
        enter(form, key, value)
    while True:
        with gm.page.expect_response(re.compile(f"/moves/{n}$")) as reply:
            gm.press("Send")
        if reply.value.ok:
            return gm.at(n)
        assert reply.value.json().get("needs"), reply.value.text()
        for need in reply.value.json()["needs"]:
            roll = rolls[need["name"]]
            box, typed = ("result", [roll]) if type(roll) is int else ("each die", roll)
            gm.field(f"{need['name']} {box}").fill(" ".join(map(str, typed)))


@pytest.mark.parametrize(
    ("rules", "name"),
    [("gurps", "arrest"), ("gurps", "beast"), ("gurps", "brawl"), ("exalted", "essence")],
)
def test_an_example_typed_into_the_forms_ends_as_its_file_does(server, visit, rules, name):
    text = example(rules, name).path.read_text("utf-8")
    opening = yaml.safe_load(text)
    moves = [move for move in opening.pop("moves") if "refused" not in move.pop("expect", {})]
    table = Table.of(server, **opening)
    gm = visit(table.link("gm"), **PHONE)
    gm.foresee("422")
    for n, move in enumerate(moves, 1):
        make(gm, n, **move)
    assert table.state() == Table.played(server, text).state()


def test_each_kind_of_grip_is_said_and_drawn_as_what_it_is(server, visit):
    grips = {
        "Wolf": ({"with": "mouth", "at": "left_leg"}, "mouth", "’s left leg with the mouth"),
        "Python": ({"with": "body"}, "body", "’s torso with the body"),
        "Judoka": ({"with": "legs"}, "legs", "’s torso with the legs"),
        "Officer": ({"state": "bound", "bond": "cuffs"}, "cuffs", "has bound Bors with cuffs"),
        "Guard": ({"item": "knife", "wrists": 1}, "hands", "the knife, one wrist cuffed"),
    }
    seat = visit(server.url, **PHONE)
    for holder, (grip, drawn, said) in grips.items():
        fighters = {holder: {"traits": ["constriction"]}, "Bors": {"items": KNIFE}}
        grapples = [{"holder": holder, "held": "Bors", **grip}]
        seat.page.goto(Table.of(server, fighters=fighters, grapples=grapples).link("spectator"))
        seat.sees(said)
        expect(seat.page.locator(f".hold[data-means={drawn}]")).to_be_visible()


def test_a_bond_takes_no_hands_in_any_game(server, visit):
    bond = [{"holder": "Anna", "held": "Bors", "state": "bound"}]
    table = Table.of(server, "exalted", fighters={"Anna": {}, "Bors": {}}, grapples=bond)
    seat = visit(table.link("spectator"), **PHONE)
    expect(seat.page.locator(".grips")).to_have_text("bound Anna has bound Bors")
    expect(seat.page.locator(".hold[data-means=rope]")).to_be_visible()


def test_a_grip_on_a_leg_offers_a_leg_lock(server, visit):
    fighters = {"Anna": {"dx": 14, "skills": {"wrestling": 14}}, "Bors": {}}
    grip = [{"holder": "Anna", "held": "Bors", "at": "left_leg"}]
    gm = visit(Table.of(server, fighters=fighters, grapples=grip).link("gm"), **PHONE)
    gm.play("Leg lock", {"Anna.attack": 9})
    gm.at(1)
    gm.play("None")
    gm.sees("locked Anna holds Bors’s left leg")


def test_each_kind_of_move_has_one_row_and_unfolds_to_its_other_forms(server, visit):
    fighters = {"Anna": {"dx": 14, "skills": {"judo": 14}}, "Bors": {"items": KNIFE}, "Cato": {}}
    table = Table.of(server, fighters=fighters)
    anna = visit(table.link("Anna"), **PHONE)
    expect(anna.page.locator(".choice").last).to_be_visible()
    assert len(table.call("GET", "/legal-moves").json()["legal"]) > 40
    assert anna.page.locator(".offered").bounding_box()["height"] < 900
    anna.press("More ways: Attack")
    anna.play("Kick", {"Anna.attack": 14})
    anna.at(1)
    assert table.moves()[0]["with"] == "kick"


def test_in_a_grapple_each_side_is_first_offered_what_to_do_about_it(server, visit):
    table = Table.of(server, grapples=[{"holder": "Anna", "held": "Bors"}])
    gm = visit(table.link("gm"), **PHONE)
    expect(gm.page.locator(".kind").first).to_contain_text("Takedown")
    gm.play("Pass")
    expect(gm.page.locator(".kind").first).to_contain_text("Break free")


def test_a_move_without_dice_unfolds_to_its_forms(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"), **PHONE)
    anna.play("Posture")
    anna.play("Posture: kneeling")
    anna.at(1)
    assert table.state()["fighters"]["Anna"]["posture"] == "kneeling"
