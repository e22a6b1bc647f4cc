from grapple_fsm.games.gurps.mechanics.actions import Unhurried


class Wait(Unhurried, frozen=True, kw_only=True, tag="wait"):
    """Spend the turn waiting for an opening."""

    page = "B366"
