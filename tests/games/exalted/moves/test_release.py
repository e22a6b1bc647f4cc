import pytest


@pytest.mark.parametrize("which", [{"holder": "Pip"}, {"target": "Zed"}, {"target": "Pip"}])
def test_release_singles_out_one_grapple(bout, which):
    grapples = [{"holder": "Mei", "held": "Tor"}, {"holder": "Pip", "held": "Zed"}]
    fight = bout(Pip={}, Zed={}, grapples=grapples)
    assert fight.refused_under("gm", "release") == "turn.gm"
    assert fight.do("gm", "release", **which).pairs == {"Mei>Tor": "grappled"}


def test_a_clinch_that_is_released_with_its_struggle_owed_had_already_come_up(clinched):
    fight = clinched(tick=4).do("gm", "release", target="Mei")
    assert (fight.fighter("Tor")["tick"], fight.state["tick"]) == (10, 10)
