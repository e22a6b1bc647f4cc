"""A log that the first release wrote, in which a stunt on a dodge counted for nothing."""

from pathlib import Path

import pytest

from grapple_fsm import Referee

LOG = Path(__file__).with_name("format-1-stunt.jsonl")


@pytest.fixture
def older(store_url):
    with Referee(store_url) as referee:
        yield referee.import_archive(LOG)


def test_it_reads_as_stunt_dv_none_and_audits_clean(older):
    assert older.state()["house_rules"]["stunt_dv"] == "none"
    audit = older.audit()
    assert (audit.ok, audit.rules.status, audit.drift) == (True, "pass", [])


def test_a_dispute_shows_that_todays_reading_would_have_saved_the_defender(older):
    effects = {each.label: each.effect for each in older.dispute(4).readings}
    assert effects["stunt_dv: added"] == "flips"


def test_it_takes_what_is_new_and_still_audits(older):
    older.move("gm", "adjust", target="Tor", set={"motes": 3}, reason="a hearthstone")
    older.move("Tor", "charm", name="Sway", type="reflexive", cost={"motes": 2})
    assert older.state()["fighters"]["Tor"]["motes"] == 1
    assert older.audit().ok
