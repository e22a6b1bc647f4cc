"""Numbers as rulings and refusals say them."""


def counted(count: int, one: str, many: str | None = None) -> str:
    """`1 yard`, `3 yards`"""
    return f"{count} {one if count == 1 else many or f'{one}s'}"


def a_reach(yards: int) -> str:
    return "a yard" if yards == 1 else f"{yards} yards"


def so_many_holds(count: int) -> str:
    return {1: "one Hold", 2: "two Holds"}.get(count, f"{count} Holds")
