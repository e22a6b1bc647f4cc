from tests.support.gurps import BOW, duel, to_hit


def test_aiming_spends_the_turn_and_gives_no_bonus_by_itself():
    bout = duel({"items": {"bow": BOW}}).do("A", "aim", target="B").do("B", "pass")
    assert to_hit(bout, "attack", with_="bow") == 12


def test_it_cannot_name_someone_who_is_not_there():
    assert duel().refusal("A", "aim", target="Z").rule == "move"
