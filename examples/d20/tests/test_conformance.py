from grapple_fsm.engine.testing import Conformance


class TestD20(Conformance):
    rules = "d20"
