from grapple_fsm.games.gurps.mechanics.actions import Unhurried


class Feint(Unhurried, frozen=True, kw_only=True, tag="feint"):
    """Spend the turn on a feint. Any penalty is one of the game master's modifiers."""

    page = "B365"
