"""The conformance suite that every rule set passes. It needs no library, and pytest collects it.

    class TestMyGame(Conformance):
        rules = "my_game"

It drives the whole referee, so it alone in the engine imports the layers above.
"""

from grapple_fsm.engine.testing.conformance import Conformance

__all__ = ["Conformance"]
