"""What is stored is what the form showed, and a button says what it will do."""

import pytest
from playwright.sync_api import expect

from grapple_fsm.engine.registry import installed
from grapple_fsm.review.reference import setup_schema
from tests.web.seat import PHONE, Table

THREE = {"Anna": {"dx": 13}, "Bors": {"st": 11}, "Cato": {"dx": 12, "st": 16}}


def adjusting(seat, target, field):
    seat.open_form("Adjust")
    seat.field("Reason").fill("because")
    if target:
        seat.field("Target").select_option(label=target)
    seat.press("Add to Set")
    seat.field("Set: name").select_option(label=field)


def test_a_button_to_join_names_both_sides(server, visit):
    fighters = {"Mei": {}, "Tor": {"tick": 5}, "Uma": {"tick": 1}}
    table = Table.of(server, "exalted", fighters=fighters)
    table.move("Mei", "clinch", target="Tor")
    table.move("Tor", "defend", rolls={"Mei.attack": 4}, **{"with": "dodge"})
    uma = visit(table.link("Uma"), **PHONE)
    joins = uma.page.get_by_role("button", name="joins")
    expect(joins).to_have_text(["Join: Tor against Mei", "Join: Mei against Tor"])
    uma.play("Join: Mei")
    uma.sees("Uma joins Mei against Tor")


def test_an_emptied_list_clears_the_field(server, visit):
    table = Table.of(server, fighters={"Anna": {}, "Bors": {"conditions": ["stunned"]}})
    gm = visit(table.link("gm"), **PHONE)
    adjusting(gm, "Bors", "conditions")
    gm.press("Remove from Set: value")
    gm.press("Send")
    gm.at(1)
    assert table.state()["fighters"]["Bors"]["conditions"] == []


@pytest.mark.parametrize("rules", list(installed()), ids=lambda rules: rules.name)
def test_every_list_and_table_of_a_fighter_can_be_sent_empty(server, visit, rules):
    fields = setup_schema(rules)["$defs"][rules.fighter_spec_type.__name__]["properties"]
    empty = {key: own["default"] for key, own in fields.items() if own.get("default") in ([], {})}
    gm = visit(Table.of(server, rules.name, fighters={"Anna": {}, "Bors": {}}).link("gm"))
    adjusting(gm, "Bors", "hex")
    for key in empty:
        gm.field("Add to Set").click()
        gm.field("Set: name").last.select_option(label=key.replace("_", " "))
    with gm.page.expect_response("**/moves/1") as reply:
        gm.press("Send")
    assert reply.value.status == 201
    assert reply.value.request.post_data_json["set"] == {"hex": [0, 0], **empty}


@pytest.mark.parametrize("target_first", [True, False])
def test_adding_a_skill_shows_and_keeps_the_others(server, visit, target_first):
    fighters = {"Anna": {"skills": {"karate": 11}}, "Bors": {"skills": {"judo": 14, "sumo": 12}}}
    table = Table.of(server, fighters=fighters)
    gm = visit(table.link("gm"), **PHONE)
    adjusting(gm, "Bors" if target_first else "Anna", "skills")
    gm.press("Add to Set: value")
    gm.field("Set: value: name").last.fill("wrestling")
    gm.field("Set: value: value").last.fill("15")
    gm.field("Target").select_option(label="Bors")
    expect(gm.field("Set: value: name")).to_have_count(3)
    gm.press("Send")
    gm.at(1)
    assert table.state()["fighters"]["Bors"]["skills"] == {"judo": 14, "sumo": 12, "wrestling": 15}


def test_adding_a_condition_keeps_one_that_came_meanwhile(server, visit):
    table = Table.of(server)
    gm = visit(table.link("gm"))
    adjusting(gm, "Bors", "conditions")
    gm.press("Add to Set: value")
    gm.page.get_by_role("combobox", name="Set: value").select_option(label="crippled left arm")
    table.move("gm", "adjust", target="Bors", set={"conditions": ["stunned"]}, reason="a bang")
    expect(gm.page.get_by_role("combobox", name="Set: value")).to_have_count(2)
    gm.press("Send")
    gm.at(2)
    assert set(table.state()["fighters"]["Bors"]["conditions"]) == {"stunned", "crippled:left_arm"}


def test_a_form_is_locked_while_its_move_waits_and_can_be_taken_back_to_correct(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"), **PHONE)
    anna.foresee("net::ERR_")
    anna.play("Torso")
    anna.page.context.set_offline(True)
    anna.roll({"Anna.attack": 18})
    anna.says("Your move is kept")
    expect(anna.field("Anna.attack result")).to_be_disabled()
    anna.press("Stop trying")
    anna.roll({"Anna.attack": 8})
    anna.page.context.set_offline(False)
    anna.at(1)
    assert [move["rolls"] for move in table.moves()] == [{"Anna.attack": 8}]


def test_a_defence_ends_when_another_answers_the_attack(server, visit):
    table = Table.of(server, fighters=THREE, turns="free")
    table.move("Anna", "attack", target="Bors", rolls={"Anna.attack": 9})
    bors = visit(table.link("Bors"), **PHONE)
    bors.play("Dodge")
    bors.field("Bors.defense result").fill("7")
    # Away meanwhile, so that the page never sees a moment with nothing owed.
    bors.foresee("net::ERR_")
    bors.page.context.set_offline(True)
    table.move("Bors", "defend", rolls={"Bors.defense": 6})
    table.move("Cato", "attack", target="Bors", rolls={"Cato.attack": 9})
    bors.page.context.set_offline(False)
    bors.says("was not sent. Move 2 came first")
    expect(bors.page.locator(".composer")).to_have_count(0)
    expect(bors.page.get_by_role("button", name="Dodge").first).to_be_visible()


def test_rolls_that_are_no_longer_needed_are_not_asked_for_or_sent(server, visit):
    table = Table.of(server, fighters=THREE)
    gm = visit(table.link("gm"), **PHONE)
    gm.foresee("422")
    gm.open_form("Injure")
    gm.field("Target").select_option(label="Bors")
    gm.field("Damage").fill("8")
    gm.field("Reason").fill("a falling tile")
    gm.press("Send")
    gm.field("Bors.knockdown result").fill("12")
    gm.field("Target").select_option(label="Cato")
    gm.field("Damage").fill("9")
    expect(gm.page.locator(".need legend b")).to_have_text(["Cato.knockdown"])
    gm.field("Damage").fill("1")
    expect(gm.page.locator(".need")).to_have_count(0)
    gm.press("Send")
    gm.at(1)
    assert not table.moves()[0].get("rolls")


def test_a_roll_that_followed_from_a_corrected_one_goes_with_it(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"))
    anna.foresee("422")
    anna.play("Attack", {"Anna.attack": 3})
    expect(anna.page.locator(".dice")).to_contain_text("with spaces between them")
    anna.field("Anna.damage result").fill("2")
    anna.roll({"Anna.attack": 10})
    anna.at(1)
    assert table.moves()[0]["rolls"] == {"Anna.attack": 10}


def test_a_move_being_typed_outlasts_a_reload_the_logo_and_back(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"), **PHONE)
    anna.foresee("422")
    anna.press("Grapple with options")
    anna.field("At").select_option(label="neck")
    anna.press("Send")
    anna.field("Anna.attack each die").fill("2 3 4")
    anna.page.reload()
    expect(anna.field("Anna.attack each die")).to_have_value("2 3 4")
    anna.page.get_by_role("link", name="start page").click()
    expect(anna.region("Your tables")).to_be_visible()
    anna.page.go_back()
    anna.press("Send")
    anna.at(1)
    assert [(move["at"], move["rolls"]) for move in table.moves()] == [
        ("neck", {"Anna.attack": [2, 3, 4]})
    ]
    anna.page.reload()
    anna.at(1)
    expect(anna.page.locator(".composer")).to_have_count(0)


def test_a_move_that_was_stored_before_a_reload_does_not_come_back(server, visit):
    table = Table.of(server, turns="free")
    anna = visit(table.link("Anna"))
    anna.foresee("net::ERR_")
    anna.page.route("**/moves/1", lambda route: (route.fetch(), route.abort()))
    anna.play("Torso", {"Anna.attack": 16})
    anna.says("Your move is kept")
    anna.page.reload()
    anna.at(1)
    expect(anna.page.locator(".composer")).to_have_count(0)


def test_another_form_replaces_a_typed_one_only_after_a_question(server, visit):
    table = Table.of(server)
    table.move("Anna", "pass")
    gm = visit(table.link("gm"))
    gm.open_form("Injure")
    gm.field("Damage").fill("8")
    gm.press("Take back")
    gm.press("Cancel", gm.dialog)
    expect(gm.field("Damage")).to_have_value("8")


def test_allow_is_offered_only_where_it_would_let_the_move_through(server, visit):
    table = Table.of(server, grapples=[{"holder": "Anna", "held": "Bors"}])
    gm = visit(table.link("gm"))
    gm.page.get_by_text("Not possible now").click()
    expect(gm.page.get_by_role("button", name="Allow pin")).to_be_visible()
    expect(gm.page.locator(".refused")).to_contain_text("Break free")
    expect(gm.page.get_by_role("button", name="Allow break free")).to_have_count(0)
    gm.open_form("Close")
    gm.page.get_by_text("More options").click()
    expect(gm.field("Ref")).to_be_visible()
    expect(gm.field("Allow")).to_have_count(0)


def test_a_new_move_offers_only_the_verdicts_that_its_rolls_can_have(server, visit):
    gm = visit(Table.of(server, grapples=[{"holder": "Anna", "held": "Bors"}]).link("gm"))
    gm.press("Takedown with options")
    gm.page.get_by_text("More options").click()
    gm.press("Add to Verdicts")
    gm.field("Verdicts: name").select_option(label="Bors.contest")
    offered = gm.field("Verdicts: value").locator("option")
    expect(offered).to_have_text(["Choose…", "success", "tie", "failure"])


@pytest.mark.parametrize(
    ("rules", "attack", "roll"),
    [("gurps", "Grapple", "Bors.defense"), ("exalted", "Clinch", "Anna.attack")],
)
def test_a_modifier_put_on_an_attack_reaches_the_roll_that_settles_it(
    server, visit, rules, attack, roll
):
    table = Table.of(server, rules, fighters={"Anna": {}, "Bors": {}})
    gm = visit(table.link("gm"), **PHONE)
    gm.foresee("422")
    gm.press(f"{attack} with options")
    gm.page.get_by_text("More options").click()
    gm.press("Add to Modifiers")
    gm.field("Roll").fill(roll)
    gm.field("Value").fill("-1")
    gm.field("Reason").first.fill("sun in the eyes")
    gm.press("Send")
    if rules == "gurps":
        gm.roll({"Anna.attack": 9})
    gm.at(1)
    bors = visit(table.link("Bors"), **PHONE)
    bors.play("Dodge", {roll: 3 if rules == "gurps" else 0})
    bors.at(2)
    expect(bors.region("Ruling").locator(".terms")).to_contain_text("−1sun in the eyes")
