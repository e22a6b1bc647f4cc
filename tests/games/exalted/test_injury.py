import pytest


@pytest.fixture
def hit(bout):
    """Mei, of Essence 3, hits Tor with one success and a weapon of this raw damage in all."""

    def strike(raw, kind, **fields):
        blade = {"pool": 4, "damage": raw - 1, "type": kind}
        fight = bout(Mei={"weapons": {"blade": blade}}, **fields).do("Mei", "attack", with_="blade")
        return fight.do("Tor", "defend", {"Mei.attack": 1, "Mei.damage": 1}, with_="none")

    return strike


def test_a_punch_is_dexterity_and_martial_arts_plus_one_for_strength_bashing(bout):
    fight = bout().do("Mei", "attack")
    fight.do("Tor", "defend", {"Mei.attack": 8, "Mei.damage": 2}, with_="dodge")
    assert fight.targets == {"Mei.attack": 8, "Mei.damage": 3 + 5 - 3}
    assert fight.fighter("Tor")["bashing"] == 2


def test_an_unknown_weapon_is_refused_with_the_nearest(bout):
    refusal = bout().refusal("Mei", "attack", with_="punhc")
    assert (refusal.rule, "punch?" in refusal.message) == ("attack", True)


@pytest.mark.parametrize(
    ("kind", "tor", "soak"),
    [("bashing", "exalt", 7), ("lethal", "exalt", 3), ("lethal", "mortal", 2)],
)
def test_soak_is_armour_and_stamina_by_the_kind_of_damage(hit, kind, tor, soak):
    fight = hit(12, kind, Tor={"kind": tor, "armor": {"bashing": 4, "lethal": 2}})
    assert (fight.targets["Mei.damage"], fight.fighter("Tor")[kind]) == (12 - soak, 1)


@pytest.mark.parametrize(
    ("minimum", "raw", "dice"), [("essence", 4, 3), ("essence", 2, 2), ("one", 3, 1)]
)
def test_damage_is_at_least_the_minimum_and_at_most_the_raw(hit, minimum, raw, dice):
    fight = hit(raw, "bashing", house_rules={"minimum_damage": minimum})
    assert fight.targets["Mei.damage"] == dice


@pytest.mark.parametrize(("raw", "lost"), [(6, 0), (7, 1)])
def test_raw_damage_must_exceed_hardness(hit, raw, lost):
    assert hit(raw, "lethal", Tor={"armor": {"hardness": 6}}).fighter("Tor")["lethal"] == lost


@pytest.mark.parametrize(
    ("before", "levels", "kind", "after", "conditions"),
    [
        ((3, 2), 1, "bashing", (4, 2), []),
        ((3, 2), 2, "lethal", (3, 4), ["incapacitated"]),
        ((3, 2), 4, "bashing", (3, 4), ["incapacitated"]),
        ((3, 2), 4, "lethal", (1, 6), ["incapacitated"]),
        ((1, 6), 1, "bashing", (0, 7), ["incapacitated"]),
        ((0, 7), 1, "bashing", (0, 8), ["dead"]),
        ((0, 0), 15, "bashing", (0, 8), ["dead"]),
    ],
)
def test_a_full_track_turns_bashing_lethal_then_kills(
    bout, before, levels, kind, after, conditions
):
    fight = bout(Tor={"bashing": before[0], "lethal": before[1]})
    tor = fight.do("gm", "injure", target="Tor", levels=levels, type=kind).fighter("Tor")
    assert ((tor["bashing"], tor["lethal"]), tor["conditions"]) == (after, conditions)
    assert tor["posture"] == ("prone" if conditions else "standing")
    assert (tor["health_left"], tor["max_health"]) == (0 if conditions else 1, 7)


def test_a_lone_holders_incapacity_ends_a_clinch_but_not_bonds(clinched):
    fight = clinched({"tick": 6}, Pip={}).do("gm", "injure", target="Mei", levels=7)
    assert (fight.pairs, fight.fighter("Tor")["tick"]) == ({}, 6)
    fight = clinched({"state": "bound"}).do("gm", "injure", target="Mei", levels=20)
    assert (fight.pairs, fight.state["turn"]) == ({"Mei>Tor": "bound"}, None)


@pytest.mark.parametrize("state", ["grappled", "pinned", "bound"])
def test_the_held_fighters_death_frees_any_grapple(clinched, state):
    fight = clinched({"state": state}).do("gm", "injure", target="Tor", levels=7, type="lethal")
    assert fight.pairs == {"Mei>Tor": state}
    assert fight.do("gm", "injure", target="Tor", levels=1).pairs == {}


def test_a_killing_option_frees_the_holder_for_the_clinchs_next_tick(clinched):
    fight = clinched(Tor={"lethal": 7}).do("Tor", "struggle", {"Mei.control": 1})
    assert fight.do("Mei", "wrench", {"Mei.damage": 1}).up_next == ("Mei", None, 6)
