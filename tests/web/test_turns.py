"""What a seat is told about the fight as it goes on, and that it never goes stale."""

from playwright.sync_api import expect

from tests.web.seat import PHONE, Table

HELD = [{"holder": "Anna", "held": "Bors"}]


def test_on_a_phone_the_moves_and_their_outcome_need_no_scrolling(server, visit):
    crowd = {"Anna": {"dx": 14}, "Bors": {}} | {f"Guard {n}": {} for n in range(1, 9)}
    anna = visit(Table.of(server, fighters=crowd, grapples=HELD).link("Anna"), **PHONE)
    expect(anna.page.locator(".kinds button").first).to_be_in_viewport(ratio=1)
    anna.play("Takedown")
    expect(anna.page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    anna.roll({"Anna.contest": 6, "Bors.contest": 14})
    expect(anna.region("The fight").get_by_text("Anna wins by 12")).to_be_in_viewport(ratio=1)
    expect(anna.region("Moves")).to_contain_text("Anna wins by 12")
    anna.is_accessible()


def test_with_free_turns_nobody_is_told_to_wait_unless_a_move_is_owed(server, visit):
    bors = visit(Table.of(server, turns="free").link("Bors"))
    expect(bors.page.locator(".status")).to_have_text("Anyone may move.")
    expect(bors.page.get_by_text("to move", exact=True)).to_have_count(0)
    bors.play("Torso", {"Bors.attack": 9})
    expect(bors.page.locator(".status")).to_have_text("Waiting. Anna owes a move: defend.")


def test_a_player_who_is_looking_back_is_called_to_move(server, visit):
    table = Table.of(server)
    for name in ("Anna", "Bors"):
        table.move(name, "pass")
    bors = visit(table.link("Bors", move=0))
    bors.at(0, 2)
    table.move("Anna", "pass")
    expect(bors.page.get_by_text("It is your move")).to_be_visible()
    expect(bors.page).to_have_title(f"Your move · {table.id} · grapple")
    bors.at(0, 3)


def test_a_closed_fight_offers_no_turn_and_no_correction(server, visit):
    table = Table.of(server)
    table.move("Anna", "pass")
    table.move("Bors", "pass")
    gm = visit(table.link("gm", move=1))
    expect(gm.page.get_by_role("button", name="Take back")).to_be_visible()
    table.move("gm", "close", reason="supper")
    expect(gm.page.get_by_role("button", name="Take back")).to_have_count(0)
    gm.press("Go to the latest")
    gm.sees("The encounter is closed")
    expect(gm.page.get_by_text("to move", exact=True)).to_have_count(0)


def test_a_fighter_who_left_is_told_so(server, visit):
    table = Table.of(server)
    bors = visit(table.link("Bors"))
    expect(bors.page.get_by_text("Not possible now")).to_be_visible()
    table.move("gm", "leave", target="Bors", reason="flees")
    expect(bors.page.locator(".status")).to_have_text("You are no longer in the fight.")


def test_the_number_to_roll_against_follows_the_form_and_the_fight(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"))
    anna.foresee("422")
    anna.press("Grapple with options")
    anna.press("Send")
    need = anna.page.locator(".need legend")
    expect(need).to_have_text("Anna.attack roll 3d6 against 13")
    anna.field("At").select_option(label="neck")
    expect(need).to_have_text("Anna.attack roll 3d6 against 10")
    table.move("gm", "adjust", target="Anna", set={"dx": 6}, reason="poison")
    expect(need).to_have_text("Anna.attack roll 3d6 against 3")


def test_a_double_click_makes_one_move(server, visit):
    table = Table.of(server)
    gm = visit(table.link("gm"))
    gm.play("Pass")
    gm.at(1)
    passing = gm.page.get_by_role("button", name="Pass. Bors")
    passing.dispatch_event("click", {"detail": 2})
    gm.play("Wait")
    gm.at(2)
    assert [move["do"] for move in table.moves()] == ["pass", "wait"]


def test_a_move_link_to_the_open_table_keeps_what_was_entered(server, visit):
    table = Table.of(server)
    table.move("Anna", "pass")
    bors = visit(table.link("Bors"))
    bors.play("Torso")
    bors.field("Bors.attack result").fill("7")
    bors.page.goto(f"{server.url}/#encounter={table.id}&move=0")
    bors.at(0, 1)
    expect(bors.field("Bors.attack result")).to_have_value("7")


def test_a_phone_that_loses_its_network_says_so_at_once(server, visit):
    table = Table.of(server)
    bors = visit(table.link("Bors"), **PHONE)
    bors.foresee("net::ERR_")
    expect(bors.page.get_by_text("Live", exact=True)).to_be_visible()
    bors.page.context.set_offline(True)
    expect(bors.page.get_by_text("Offline", exact=True)).to_be_visible(timeout=10_000)
    table.move("Anna", "pass")
    bors.page.context.set_offline(False)
    bors.at(1)


def test_names_on_buttons_are_as_typed(server, visit):
    fighters = {"Anna": {"dx": 14}, "de_Vries": {}, "constructor": {}, "Bors": {}}
    anna = visit(Table.of(server, fighters=fighters, grapples=HELD).link("Anna"))
    aim = anna.page.get_by_label("Aim at")
    expect(aim.locator("option")).to_have_text(["de_Vries", "constructor", "Bors"])
    expect(aim).to_have_value("Bors")
    aim.select_option("de_Vries")
    expect(anna.page.locator(".kinds")).to_contain_text("Attack: de_Vries")


def test_with_many_foes_the_buttons_are_for_the_one_aimed_at(server, visit):
    table = Table.of(server, fighters={"Anna": {"dx": 14}, "Bors": {}, "Cato": {}, "Dara": {}})
    anna = visit(table.link("Anna"))
    anna.page.get_by_label("Aim at").select_option("Dara")
    expect(anna.page.locator(".kinds")).not_to_contain_text("Bors")
    anna.press("Neck", anna.page.get_by_role("group", name="Grapple: Dara"))
    anna.roll({"Anna.attack": 9})
    anna.sees("Anna tries to grapple Dara's neck")


def test_a_move_is_made_and_disputed_by_keyboard_alone(server, visit):
    gm = visit(Table.of(server, grapples=HELD).link("gm"))
    keys = gm.page.keyboard
    expect(gm.page.locator(".kinds")).to_be_visible()
    gm.tab_to("Takedown")
    keys.press("Enter")
    keys.type("6")
    gm.tab_to("Bors.contest result")
    keys.type("14\n")
    gm.at(1)
    gm.tab_to("Dispute")
    keys.press("Enter")
    expect(gm.dialog).to_contain_text("As it was ruled")
    keys.press("Escape")
    expect(gm.page.get_by_role("button", name="Dispute")).to_be_focused()
    gm.tab_to("All moves")
    keys.press("ArrowUp")
    gm.at(0, 1)
