"""Numbers as rulings and refusals say them."""

from grapple_fsm.engine import Score


def counted(count: int, noun: str) -> str:
    """`one hand`, `two hands`, `5 hands`"""
    return f"one {noun}" if count == 1 else f"{'two' if count == 2 else count} {noun}s"


def worked(score: Score) -> str:
    """`2 (DX 10, −4 lying, −4 shock)`, for a refusal that turns on a number."""
    total = str(score.total).replace("-", "−")
    return f"{total} ({str(score).replace('  ', ', ')})"
