import pytest


@pytest.fixture
def knifed(clinched):
    """Pip attacks Mei, who has taken an option with Tor as cover."""

    def start(option="cover", careless=False, **fields):
        fight = clinched({"last_option": option, "tick": 6}, Pip={}, **fields)
        return fight.do("Pip", "attack", target="Mei", with_="knife", careless=careless)

    return start


@pytest.mark.parametrize(
    ("option", "careless", "dv", "hits_cover"),
    [
        ("cover", False, 5, {1, 2}),
        ("cover", True, 4, {1, 2, 3}),
        ("slam", False, 4, {1}),
        ("slam", True, 3, {1, 2}),
    ],
)
def test_an_attack_hits_the_holder_the_cover_or_nobody(knifed, option, careless, dv, hits_cover):
    for successes in range(8):
        fight = knifed(option, careless)
        fight.do("Mei", "defend", {"Pip.attack": successes, "Pip.damage": 1}, with_="cover")
        hurt = [event.fighter for event in fight.of_type("injured")]
        if successes > dv:
            assert (hurt, fight.reckoned("raw damage")) == (["Mei"], 3 + successes - dv)
        elif successes in hits_cover:
            assert (hurt, fight.reckoned("raw damage")) == (["Tor"], 3 + successes)
        else:
            assert hurt == []


def test_cover_allows_only_cover_or_none(knifed):
    for defence in ("dodge", "parry", "grapple"):
        assert knifed().refused_under("Mei", "defend", with_=defence) == "defend"
    fight = knifed().do("Mei", "defend", {"Pip.attack": 1, "Pip.damage": 1}, with_="none")
    assert fight.fighter("Mei")["lethal"] == 1


def test_cover_is_the_holders_and_ends_at_the_next_control_roll(winning):
    fight = winning(Pip={"tick": 5}).do("Mei", "cover")
    assert fight.do("Pip", "attack", {"Pip.attack": 0}, target="Tor").state["owed"] == "struggle"
    fight.control(1, 1)
    assert fight.refused_under("Pip", "attack", target="Mei") == "dice"


def test_flow_like_blood_is_never_hit_as_cover(knifed):
    fight = knifed(Tor={"active_charms": ["flow_like_blood"]})
    assert fight.do("Mei", "defend", {"Pip.attack": 1}, with_="cover").of_type("injured") == []


@pytest.mark.parametrize(("accuracy", "damage"), [(0, 0), (-2, 4), (2, -1)])
def test_a_slam_is_an_attack_with_the_foe_as_the_weapon(winning, accuracy, damage):
    fight = winning(Pip={}, house_rules={"slam_accuracy": accuracy, "slam_damage": damage})
    assert fight.do("Mei", "slam", stunt=1).up_next == ("Pip", "defend", 0)
    fight.do("Pip", "defend", {"Mei.attack": 5, "Mei.damage": 2}, with_="dodge")
    assert fight.targets == {"Mei.attack": 8 + accuracy, "Mei.damage": 3 + damage + 4 - 2}
    assert [fight.fighter(name)["bashing"] for name in ("Pip", "Tor")] == [2, 0]
    assert (fight.fighter("Mei")["dv_penalty"], fight.clinch.last_option) == (0, "slam")


def test_a_slam_needs_a_target_outside_the_clinch(winning):
    assert winning(Pip={}).refused_under("Mei", "slam", target="Tor") == "slam"
    assert winning().refused_under("Mei", "slam") == "slam"
