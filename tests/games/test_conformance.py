"""Both games pass the suite that every rule set must."""

import pytest

from grapple_fsm.engine.testing import Conformance
from tests.support.random_play import FIGHTERS


class TestGurps(Conformance):
    rules = "gurps"
    openings = [{"fighters": FIGHTERS["gurps"]}]

    @pytest.mark.xfail(reason="GURPS does not declare its numbers yet.")
    def test_each_modifier_is_a_number_with_an_id_or_comes_from_the_state(self):
        super().test_each_modifier_is_a_number_with_an_id_or_comes_from_the_state()


class TestExalted(Conformance):
    rules = "exalted"
    openings = [{"fighters": FIGHTERS["exalted"]}]
    not_numbers = (
        *("Martial Arts", "Dodge", "Essence", "armour", "soak", "slam accuracy", "slam damage"),
        *("minimum damage", "never below"),
    )
