from grapple_fsm.games.gurps.mechanics.actions import Unhurried


class Concentrate(Unhurried, frozen=True, kw_only=True, tag="concentrate"):
    """Spend the turn on a mental task."""

    page = "B366"
