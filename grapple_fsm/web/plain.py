"""Rulings as plain markup, which is all that a viewer with scripts off shows of a report."""

from html import escape

from grapple_fsm.review.ruling import Ruling


def plain_ruling(ruling: Ruling, *notes: str, anchored: bool = True) -> str:
    """Its id is the fragment of a link to the move, so such a link works here too."""
    struck = " (struck)" if ruling.struck else ""
    heading = f"#{ruling.n}{struck} · {ruling.clock.capitalize()} {ruling.time} · {ruling.text}"
    reason = [f"Reason: {ruling.reason}"] if ruling.reason else []
    lines = [*(line.text for line in ruling.lines), *reason, *ruling.warnings, *notes]
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    anchor = f' id="move={ruling.n}"' if anchored else ""
    return f"<article{anchor}><h3>{escape(heading)}</h3><ul>{items}</ul></article>"


def plain_page(title: str, about: str, chosen: str | None, rulings: list[str]) -> str:
    first = [f"<h2>The ruling in question</h2>{chosen}"] if chosen else []
    top = f"<h1>{escape(title)}</h1><p>{escape(about)}</p>"
    parts = "\n".join([top, *first, "<h2>Every ruling</h2>", *rulings])
    return f'<main class="unscripted">{parts}</main>'
