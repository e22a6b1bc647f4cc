"""d20 gets every feature from the core, which knows nothing of it."""

import pytest

from grapple_fsm import BadInput, Referee, Refused
from tests.support.plugins import D20

DEMO = D20 / "grapple_d20/examples/demo.yaml"
HELD = {"fighters": {"Ana": {}, "Bo": {}}, "grapples": [{"holder": "Ana", "held": "Bo"}]}


@pytest.fixture
def arrest(install_d20, grapple):
    install_d20()
    assert grapple("play", DEMO, "--id", "arrest").status == 0
    return lambda command, *arguments: grapple(command, "arrest", *arguments, "--json").json


def test_the_core_never_names_it():
    files = (D20.parents[1] / "grapple_fsm").rglob("*")
    code = [path for path in files if path.suffix in (".py", ".js")]
    assert [path for path in code if "d20" in path.read_text("utf-8")] == []


def test_its_log_audits_clean(arrest):
    audit = arrest("audit")
    assert (audit["chain"]["status"], audit["rules"]["status"]) == ("pass", "pass")


def test_odds_count_a_standing_modifier_only_in_the_move_that_it_names(arrest):
    grab, escape = arrest("odds", "4"), arrest("odds", "5")
    assert (grab["exact"], escape["exact"]) == ("19/40", "21/40")


def test_a_custom_move_has_odds_and_does_its_damage(arrest):
    assert arrest("odds", "7")["exact"] == "9/20"
    assert arrest("show")["state"]["fighters"]["Marta"]["hp_left"] == 22


def test_a_dispute_finds_the_reading_and_the_number_that_would_change_a_ruling(
    arrest, grapple, tmp_path
):
    assert [(n["id"], n["flips_at"]) for n in arrest("dispute", "9")["numbers"]] == [
        ("escape.manacles", 19)
    ]
    (tmp_path / "no-feat.yaml").write_text(DEMO.read_text().replace("grappler: true, ", ""))
    assert "pin_needs: grip" in grapple("dispute", "no-feat.yaml", "6").out


def test_a_what_if_parts_where_a_changed_number_first_counts(arrest):
    assert arrest("whatif", "--house-rule", "escape.manacles=19")["first_difference"] == 9


def test_a_simulated_grab_agrees_with_its_exact_odds(arrest):
    plans = ("--plan", "Marta=grapple", "--plan", "Finch=pass")
    goal = ("--until", "Marta>Finch=grappled", "--within", "1")
    low, high = arrest("simulate", "--at", "0", "--cores", "1", *goal, *plans)["interval"]
    assert 0.4 < low < 19 / 40 < high < 0.55


def test_advice_is_to_manacle_a_pinned_foe(arrest, grapple):
    assert grapple("rewind", "arrest", "7", "--reason", "again").status == 0
    assert arrest("advise")["moves"][0]["move"]["do"] == "manacle"


def test_a_record_that_could_not_be_read_back_is_never_stored(install_d20, store_url):
    install_d20(("moves.py", 'PostureChanged(self.foe, "prone")', "Hurt(self.foe, 0.5)"))
    with Referee(store_url) as referee:
        fight = referee.new({"rules": "d20", **HELD})
        with pytest.raises(Refused, match=r"could not be read back.*nothing was stored"):
            fight.move("Ana", "shove", rolls={"Ana.contest": 20, "Bo.contest": 1})
        again = referee.open(fight.id)
        assert again.n == 0
        again.move("Ana", "pass")
        assert again.audit().ok


def test_an_opening_that_could_not_be_read_back_is_never_stored(install_d20):
    install_d20(("model.py", "hands: Literal[0, 1] = 1", "hands: Literal[0, 1] = 2"))
    with Referee("memory:") as referee:
        with pytest.raises(Refused, match="could not be read back"):
            referee.new({"rules": "d20", **HELD})
        assert referee.encounters() == []


@pytest.mark.parametrize(("typed", "kept"), [("1D6 + 2", "1d6+2"), ("d6", "1d6"), ("2d8", "2d8")])
def test_a_custom_moves_damage_keeps_the_sides_that_the_game_writes(install_d20, typed, kept):
    install_d20()
    punch = {"roll": "strength", "on_success": {"damage": typed}}
    fight = {"rules": "d20", "fighters": {"A": {}}, "house_rules": {"custom_moves": {"a": punch}}}
    with Referee("memory:") as referee:
        moves = referee.new(fight).state()["house_rules"]["custom_moves"]
    assert moves["a"]["on_success"]["damage"] == kept


def test_tracing_a_bare_name_gets_advice_in_a_game_with_no_meters(install_d20):
    install_d20(("__init__.py", '(Meter("HP", "hp_left", "hp"),)', "()"))
    with Referee("memory:") as referee, pytest.raises(BadInput, match=r"such as Ana\.posture"):
        referee.new({"rules": "d20", **HELD}).trace("Ana")
