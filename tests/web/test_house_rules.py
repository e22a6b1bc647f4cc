"""A table's own numbers, modifiers and moves, and the file that holds them."""

import pytest
import yaml
from playwright.sync_api import expect

from grapple_fsm.engine.registry import rule_set
from grapple_fsm.files.examples import example
from tests.web.seat import PHONE, Table
from tests.web.test_forms import adjusting
from tests.web.test_opening import started

DUEL = "{rules: gurps, fighters: {Anna: {}, Bors: {}}}"
HELD = [{"holder": "Anna", "held": "Bors"}]
TWIST = {"needs": "grip", "roll": ["dx-2"], "against": ["st"], "on_success": {"posture": "sitting"}}
OURS = {"lock_bonus": "replaces", "break_free.two_hands": 2, "custom_moves": {"wrist_twist": TWIST}}


def loading(gm, text):
    file = {"name": "ours.yaml", "mimeType": "text/plain", "buffer": text.encode()}
    gm.page.get_by_label("Load house rules").set_input_files(file)


def saved(gm, button):
    with gm.page.expect_download() as download:
        gm.press(button)
    return yaml.safe_load(download.value.path().read_text("utf-8"))


@pytest.mark.parametrize(("dice", "facing"), [("Fair", "earned"), ("Table", "declared")])
def test_facing_must_be_earned_with_fair_dice(server, visit, dice, facing):
    gm = visit(server.url, **PHONE)
    gm.press("New GURPS")
    expect(gm.field("Facing")).to_have_value('"earned"')
    for place, name in enumerate(("Anna", "Bors")):
        gm.field("Name").nth(place).fill(name)
    gm.page.get_by_role("radio", name=f"{dice} dice").check()
    expect(gm.field("Facing")).to_have_value(f'"{facing}"')
    assert started(gm)["house_rules"]["facing"] == facing


@pytest.mark.parametrize(("own", "facing"), [({}, "earned"), ({"facing": "declared"}, "declared")])
def test_a_file_has_earned_facing_with_fair_dice_unless_it_says_not(server, visit, own, facing):
    gm = visit(server.url, **PHONE)
    gm.drop(duel=yaml.dump(yaml.safe_load(DUEL) | {"house_rules": own}))
    expect(gm.field("Facing")).to_have_value(f'"{facing}"')
    assert started(gm)["house_rules"]["facing"] == facing


def test_a_file_of_the_first_release_shows_and_keeps_the_older_readings(server, visit):
    declared = rule_set("gurps").house_rules.values()
    first = {rule.key: rule.default for rule in declared if rule.older is None}
    gm = visit(server.url, **PHONE)
    gm.drop(old=yaml.dump(yaml.safe_load(DUEL) | {"house_rules": first}))
    expect(gm.field("Close combat")).to_have_value('"basic"')
    gm.page.get_by_text("Readings of the rules").click()
    gm.field("Lock bonus").select_option(label="replaces")
    assert started(gm)["house_rules"]["close_combat"] == "basic"


def test_house_rules_are_loaded_added_to_saved_and_played_by(server, visit):
    gm = visit(server.url, **PHONE)
    gm.drop(duel=DUEL)
    loading(gm, yaml.dump(OURS))
    gm.says("Read the house rules in ours.yaml")
    gm.page.get_by_text("Your own numbers and moves").click()
    gm.press("Add to Numbers")
    gm.field("Numbers: name").last.select_option(label="held › dx")
    gm.field("Numbers: value").last.fill("-3")
    gm.is_accessible()
    ours = OURS | {"held.dx": -3}
    assert ours.items() <= saved(gm, "Save them").items()
    in_force = started(gm)["house_rules"]
    assert ours.items() <= in_force.items()
    assert in_force["facing"] == "earned"


def test_a_mistake_in_a_house_rules_file_is_named_and_changes_nothing(server, visit):
    gm = visit(server.url, **PHONE)
    gm.drop(duel=DUEL)
    loading(gm, "lock_bonus: replaces\nbreak_free.too_hands: 2\n")
    gm.says("In 'ours.yaml', line 2")
    assert started(gm)["house_rules"]["lock_bonus"] == "stacks"


def test_a_number_that_flips_a_ruling_is_adopted_marked_and_saved(server, visit):
    table = Table.of(server, grapples=HELD, order=["Bors", "Anna"])
    rolls = {"Bors.contest": 7, "Anna.contest": 13}
    table.move("Bors", "break_free", rolls=rolls)
    gm = visit(table.link("gm"), **PHONE)
    gm.press("Dispute")
    expect(gm.dialog.locator(".numbers")).to_contain_text("Break free › two hands: 5")
    gm.press("Use 3 from now on")
    gm.field("Reason").fill("as we always play it")
    gm.press("Send")
    gm.play("Pass")
    gm.at(3)
    gm.play("Break free", rolls)
    expect(gm.region("Ruling")).to_contain_text("+3two hands house rule")
    gm.sees("Nobody is held")
    gm.open_form("House rule")
    assert saved(gm, "Save those in force")["break_free.two_hands"] == 3


def test_a_standing_modifier_is_set_by_adjusting_and_shows_on_card_and_roll(server, visit):
    gm = visit(Table.of(server, grapples=HELD).link("gm"), **PHONE)
    adjusting(gm, "Bors", "modifiers")
    gm.press("Add to Set: value")
    row = gm.page.get_by_role("group", name="Set: value").last
    for name, value in {"Roll": "contest", "Value": "3", "Reason": "Slippery"}.items():
        row.get_by_label(name, exact=True).fill(value)
    gm.press("Send")
    gm.at(1)
    gm.play("Takedown", {"Anna.contest": 10, "Bors.contest": 10})
    expect(gm.region("Ruling")).to_contain_text("+3Slippery")
    gm.press("Bors", gm.region("The fight"))
    expect(gm.dialog).to_contain_text("Slippery")


def test_a_named_move_has_a_button_with_odds_or_else_its_reason(server, visit):
    table = Table.of(server, house_rules=OURS, grapples=HELD)
    anna, bors = (visit(table.link(name), **PHONE) for name in ("Anna", "Bors"))
    expect(anna.page.get_by_role("button", name="Wrist twist: Bors")).to_contain_text("%")
    anna.play("Wrist twist", {"Anna.contest": 6, "Bors.contest": 12})
    bors.sees("Sitting")
    bors.page.get_by_text("Not possible now").click()
    expect(bors.page.locator(".refused")).to_contain_text("Wrist twist")


def test_the_game_master_makes_a_move_up_on_the_spot(server, visit):
    table = Table.of(server)
    gm = visit(table.link("gm"), **PHONE)
    gm.foresee("422")
    gm.open_form("Custom")
    gm.field("Target").select_option(label="Bors")
    gm.press("Add to Roll")
    gm.page.get_by_role("textbox", name="Roll").fill("DX - 2")
    gm.page.get_by_text("On success", exact=True).click()
    gm.field("Posture").first.fill("lying")
    gm.is_accessible()
    gm.press("Send")
    expect(gm.page.locator(".need")).to_contain_text("against 11")
    gm.roll({"Anna.attack": 11})
    gm.at(1)
    assert table.state()["fighters"]["Bors"]["posture"] == "lying"


def test_a_custom_move_of_an_example_can_be_dropped_in_mid_fight(server, visit):
    table = Table.played(server, example("exalted", "arena").path.read_text("utf-8"))
    gm = visit(table.link("gm"), **PHONE)
    gm.open_form("House rule")
    gm.press("Add to Set")
    gm.field("Set: name").select_option(label="custom moves")
    gm.press("Remove from Set: value")
    gm.field("Reason").fill("too strong")
    with gm.page.expect_response(lambda reply: reply.status == 201):
        gm.press("Send")
    assert "custom_moves" not in table.state()["house_rules"]
