"""Both games pass the suite that every rule set must."""

from grapple_fsm.engine.testing import Conformance
from tests.support import exalted
from tests.support.gurps import NOT_NUMBERS
from tests.support.random_play import FIGHTERS


class TestGurps(Conformance):
    rules = "gurps"
    openings = [{"fighters": FIGHTERS["gurps"]}]
    not_numbers = NOT_NUMBERS


class TestExalted(Conformance):
    rules = "exalted"
    openings = [{"fighters": FIGHTERS["exalted"]}]
    not_numbers = exalted.NOT_NUMBERS
