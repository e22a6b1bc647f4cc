from grapple_fsm.games.gurps.mechanics.actions import Unhurried


class Aim(Unhurried, frozen=True, kw_only=True, tag="aim"):
    """Spend the turn aiming. Any bonus is one of the game master's modifiers."""

    page = "B364"
