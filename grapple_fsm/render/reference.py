"""A game's moves, house rules, machine and examples."""

from grapple_fsm.files.examples import examples
from grapple_fsm.render.lines import Lines, heading
from grapple_fsm.review.reference import FieldReference, MoveReference, RulesReference
from grapple_fsm.review.wording import worded


def reference_lines(game: RulesReference) -> Lines:
    yield [(game.title, "bold"), f", revision {game.revision}"]
    yield from _moves("Fighters' moves", [move for move in game.moves if move.by_fighter])
    yield from _moves("The game master's moves", [m for m in game.moves if not m.by_fighter])
    yield f"  Any move also takes: {', '.join(field.name for field in game.common_fields)}."
    yield from heading("House rules, default first")
    for rule in game.house_rules:
        values = [worded(rule.default), "any integer"] if rule.numeric else map(worded, rule.values)
        yield [(f"  {rule.key}: ", "bold"), (", ".join(values), "cyan")]
        yield f"      {rule.question}"
    listing = f"`grapple rules {game.name} --numbers` lists"
    yield f"  So is each of the {len(game.numbers)} numbers that {listing}.", "dim"
    yield from heading("The machine")
    for state in game.states:
        leaving = [arrow for arrow in game.arrows if arrow.source == state]
        for index, arrow in enumerate(leaving):
            source = (f"  {'' if index else state:<9}", "bold cyan")
            if index == 0:
                fork = "┬─" if len(leaving) > 1 else "──"
            else:
                fork = "└─" if arrow is leaving[-1] else "├─"
            yield [source, f"{fork}▶ ", (f"{arrow.to:<9}", "cyan"), ", ".join(arrow.triggers)]
    yield from heading(f"Examples, for `grapple demo NAME --rules {game.name}`")
    for example in examples():
        if example.rules == game.name:
            yield [(f"  {example.name}  ", "bold"), example.title]


def numbers_lines(game: RulesReference) -> Lines:
    yield [(game.title, "bold"), ": each of these is a house rule, set under its id."]
    width = max(map(len, game.numbers), default=0)
    for id, number in game.numbers.items():
        yield [(f"  {id:<{width}}", "bold"), (f"{number.value:>5}", "cyan"), f"  {number.meaning}"]


def _moves(title: str, moves: list[MoveReference]) -> Lines:
    yield from heading(title)
    for move in moves:
        cited = f"{move.rule}, {move.page}" if move.page else move.rule
        yield [(f"  {move.do:<16}", "bold"), f"{move.description} ", (f"({cited})", "magenta")]
        if move.fields:
            yield f"  {'':<16}{', '.join(map(_field, move.fields))}", "dim"


def _field(field: FieldReference) -> str:
    few = 0 < len(field.choices) <= 5
    return f"{field.name} ({'|'.join(map(worded, field.choices))})" if few else field.name
