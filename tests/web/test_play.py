import pytest
from msgspec.structs import fields
from playwright.sync_api import expect

from grapple_fsm.engine.moves import Move
from grapple_fsm.engine.registry import NAMES, rule_set
from grapple_fsm.referee.schema import move_types
from tests.support.server import Server
from tests.web.seat import HOSTILE, PHONE, Table

HELD = [{"holder": "Anna", "held": "Bors"}]


def test_two_browsers_play_a_gurps_fight_to_bound(server, visit):
    table = Table.of(server)
    anna, bors = visit(table.link("Anna")), visit(table.link("Bors"), **PHONE)
    anna.play("Torso", {"Anna.attack": "2 3 4"})
    bors.sees("Bors owes a move: defend")
    bors.is_accessible()
    bors.play("Dodge", {"Bors.defense": 15})
    anna.sees("Anna holds Bors’s torso with 2 hands")
    bors.play("Pass")
    anna.play("Takedown", {"Anna.contest": 6, "Bors.contest": 14})
    bors.sees("Lying")
    bors.play("Pass")
    anna.play("Pin", {"Anna.contest": 6, "Bors.contest": 15})
    expect(bors.page.get_by_role("img", name="Now: pinned")).to_be_visible()
    bors.play("Pass")
    anna.play("Bind")
    for seat in (anna, bors):
        seat.at(8)
        seat.sees("bound Anna has bound Bors with ropes")
    assert table.moves()[0]["rolls"] == {"Anna.attack": [2, 3, 4]}


def test_two_browsers_play_an_exalted_clinch_to_a_throw(server, visit):
    fighters = {"Sable": {"strength": 3, "martial_arts": 4}, "Korrin": {}}
    table = Table.of(server, "exalted", fighters=fighters)
    sable, korrin = visit(table.link("Sable"), **PHONE), visit(table.link("Korrin"))
    sable.play("Clinch")
    korrin.play("Dodge")
    expect(korrin.page.locator(".need")).to_contain_text("Successes")
    korrin.roll({"Sable.attack": 5})
    sable.sees("Sable holds Korrin’s torso")
    expect(sable.region("Ruling")).to_contain_text("7 dicerolled 5 successes")
    korrin.page.get_by_text("Not possible now").click()
    expect(korrin.page.locator(".refused")).not_to_contain_text("`")
    korrin.play("Struggle", {"Sable.control": 4, "Korrin.control": "3 7"})
    sable.sees("Sable owes a move: option")
    sable.play("Away", {"Korrin.knockdown": 0})
    for seat in (sable, korrin):
        seat.at(4)
        seat.sees("Nobody is held")
        seat.sees("Prone")


def test_a_restart_in_mid_fight_loses_nothing_and_doubles_nothing(tmp_path, visit):
    with Server(f"sqlite:///{tmp_path}/store.db") as server:
        table = Table.of(server)
        anna, bors = visit(table.link("Anna")), visit(table.link("Bors"))
        anna.play("Torso", {"Anna.attack": 9})
        bors.play("Dodge")
        server.kill()
        for seat in (anna, bors):
            seat.foresee("net::ERR_")
            seat.says("The connection is lost")
        bors.roll({"Bors.defense": 15})
        bors.says("Your move is kept")
        expect(bors.field("Bors.defense result")).to_have_value("15")
        server.start()
        for seat in (anna, bors):
            seat.sees("Anna holds Bors’s torso")
            expect(seat.page.get_by_text("Live", exact=True)).to_be_visible()
        bors.play("Pass")
        anna.at(3)
        assert [move["do"] for move in table.moves()] == ["grapple", "defend", "pass"]
        assert not any(token in server.output for token in table.tokens.values())


def test_a_move_whose_reply_is_lost_is_stored_once(server, visit):
    table = Table.of(server, turns="free")
    anna = visit(table.link("Anna"))
    anna.foresee("net::ERR_")
    anna.page.route("**/moves/1", lambda route: (route.fetch(), route.abort()), times=1)
    with anna.page.expect_response(lambda reply: reply.request.method == "PUT") as again:
        anna.play("Pass")
    assert again.value.status == 200
    assert len(table.moves()) == 1


def test_table_dice_are_asked_for_only_as_they_are_needed(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"))
    anna.foresee("422")
    anna.play("Attack")
    expect(anna.page.locator(".need")).to_have_count(1)
    anna.roll({"Anna.attack": 3})
    anna.roll({"Anna.damage": 2})
    anna.at(1)
    assert table.moves()[0]["rolls"] == {"Anna.attack": 3, "Anna.damage": 2}


def test_a_refusal_and_another_move_both_keep_what_was_entered(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"))
    anna.foresee("422")
    anna.press("Grapple with options")
    anna.field("At").select_option(label="neck")
    anna.field("Hands").fill("3")
    anna.press("Send")
    anna.says("hands")
    injure = {"by": "gm", "do": "injure", "target": "Bors", "damage": 1, "reason": "a bee"}
    table.call("PUT", "/moves/1", json=injure)
    anna.says("What you entered is kept")
    expect(anna.field("Hands")).to_have_value("3")
    anna.field("Hands").fill("1")
    anna.press("Send")
    anna.roll({"Anna.attack": 16})
    anna.at(2)
    assert (table.moves()[1]["at"], table.moves()[1]["hands"]) == ("neck", 1)


def test_refused_moves_say_why_and_only_the_game_master_gets_their_fields(server, visit):
    table = Table.of(server, grapples=HELD)
    anna, gm = visit(table.link("Anna")), visit(table.link("gm"), color_scheme="dark")
    anna.page.get_by_text("Not possible now").click()
    expect(anna.page.locator(".refused li", has_text="cannot be pinned")).to_be_visible()
    for seat, count in ((anna, 0), (gm, 1)):
        seat.press("Attack with options")
        seat.page.get_by_text("More options").click()
        expect(seat.field("Reason")).to_be_visible()
        expect(seat.field("Allow")).to_have_count(count)
        expect(seat.page.get_by_role("option", name="unseen")).to_have_count(count)
    gm.is_accessible()


def test_fair_dice_take_a_salt_on_request_and_pass_the_audit_once_closed(server, visit):
    table = Table.of(server, dice="fair", grapples=HELD)
    anna, gm = visit(table.link("Anna")), visit(table.link("gm"))
    anna.play("Add my salt")
    anna.at(1)
    anna.play("Takedown")
    expect(gm.region("Ruling")).to_contain_text("3d6, fair")
    expect(gm.page.get_by_role("button", name="Add my salt")).to_have_count(0)
    expect(gm.page.get_by_text("Dice unverifiable")).to_be_visible()
    gm.open_form("Close")
    gm.field("Reason").fill("supper")
    gm.press("Send")
    anna.sees("The encounter is closed")
    expect(anna.page.get_by_text("Dice pass")).to_be_visible()


def test_the_game_master_adjusts_a_fighter_through_the_schema(server, visit):
    gm = visit(Table.of(server).link("gm"))
    gm.open_form("Adjust")
    gm.field("Target").select_option(label="Bors")
    gm.field("Reason").fill("an old wound")
    gm.press("Add to Set")
    gm.field("Set: name").select_option(label="hp lost")
    gm.field("Set: value").fill("4")
    gm.press("Send")
    gm.sees("6 / 10")


def test_tokens_stay_out_of_the_address_and_of_move_links(server, visit):
    table = Table.of(server)
    anna = visit(table.link("Anna"), permissions=["clipboard-read", "clipboard-write"])
    anna.play("Pass")
    anna.at(1)
    anna.press("Link to move 1")
    expect(anna.page.get_by_text("Copied")).to_be_visible()
    link = anna.page.evaluate("navigator.clipboard.readText()")
    assert link == f"{server.url}/#encounter={table.id}&move=1"
    assert not any(table.tokens["Anna"] in url for url in [anna.page.url, *anna.requests])
    anna.page.reload()
    anna.at(1)
    visit(link).says("no seat at this table")


def test_a_replaced_link_stops_working_and_says_so(server, visit):
    table = Table.of(server)
    watcher, gm = visit(table.link("spectator")), visit(table.link("gm"))
    watcher.foresee("401")
    watcher.at(0)
    expect(watcher.region("Play")).to_have_count(0)
    gm.press("Seats")
    gm.press("Make a link: Spectator")
    gm.press("Cancel")
    expect(gm.field("Link for Spectator")).to_have_count(0)
    gm.press("Make a link: Spectator")
    gm.press("Make the link")
    watcher.says("no longer updates")
    watcher.page.reload()
    watcher.says("Ask the game master for a new one")
    visit(gm.field("Link for Spectator").input_value()).at(0)


def test_a_name_that_looks_like_markup_shows_as_typed(server, visit):
    fighters = {HOSTILE: {"dx": 14}, "Bors": {}}
    table = Table.of(server, fighters=fighters, grapples=[{"holder": HOSTILE, "held": "Bors"}])
    seat = visit(table.link(HOSTILE), **PHONE)
    seat.play("Takedown", {f"{HOSTILE}.contest": 6, "Bors.contest": 14})
    expect(seat.region("Ruling")).to_contain_text(f"{HOSTILE} wins by")
    seat.sees(f"{HOSTILE} holds Bors’s torso")
    expect(seat.page.locator("img")).to_have_count(0)
    seat.is_accessible()


@pytest.mark.parametrize("name", NAMES)
def test_every_move_has_a_form_with_each_of_its_own_fields(server, visit, name):
    gm = visit(Table.of(server, name, fighters={"Anna": {}, "Bors": {}}).link("gm"))
    gm.at(0)
    # Within the page, because this is some hundreds of clicks.
    counts = gm.page.evaluate("""() => {
        const [select, open] = document.querySelector(".picker").elements;
        return Object.fromEntries([...select.options].slice(1).map(({ value }) => {
            select.value = value;
            open.click();
            for (const add of document.querySelectorAll(".composer .rows > button")) add.click();
            const fields = document.querySelectorAll(".composer > .stack > .fields > .field");
            return [value, fields.length];
        }));
    }""")
    common = len(fields(Move))
    own = {do: len(fields(move)) - common for do, move in move_types(rule_set(name)).items()}
    offered = [key.split(":") for key in counts]
    assert set(own) - {do for _, do in offered} == {"salt", "overrule", "play_again"}
    # A new fighter's name and fields are on a card of their own, and `who` is folded away.
    own |= {do: own[do] - 1 for do in ("rewind", "house_rule")} | {"enter": 0}
    own["custom"] -= 1  # This table has none to name.
    # The game master must also give a reason.
    assert list(counts.values()) == [own[do] + (who == "by_gm") for who, do in offered]
