"""`rules`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption
from grapple_fsm.cli.render.differences import print_heading
from grapple_fsm.cli.render.terminal import print_json, say
from grapple_fsm.engine import registry
from grapple_fsm.files.examples import examples
from grapple_fsm.review.reference import FieldReference, RulesReference, describe_rules
from grapple_fsm.review.values import worded


def rules(
    name: Annotated[
        str, Parameter(name="--rules", help=" or ".join(registry.NAMES), metavar="RULES")
    ] = registry.DEFAULT,
    *,
    json: JsonOption = False,
) -> None:
    reference = describe_rules(registry.rule_set(name.lower()))
    if json:
        print_json(reference)
        return
    say((reference.title, "bold"), f", revision {reference.revision}")
    _print_moves(reference)
    print_heading("House rules, default first")
    for rule in reference.house_rules:
        values = [worded(rule.default), "any integer"] if rule.numeric else map(worded, rule.values)
        say((f"  {rule.key}: ", "bold"), (", ".join(values), "cyan"))
        say(f"      {rule.question}")
    print_heading("The machine")
    for state in reference.states:
        leaving = [arrow for arrow in reference.arrows if arrow.source == state]
        for index, arrow in enumerate(leaving):
            source = f"  {'' if index else state:<9}"
            fork = ("──", "┬─", "└─", "├─")[2 * (index > 0) + (index < len(leaving) - 1)]
            say(
                (source, "bold cyan"),
                f"{fork}▶ ",
                (f"{arrow.to:<9}", "cyan"),
                ", ".join(arrow.triggers),
            )
    print_heading(f"Examples, for `grapple demo NAME --rules {reference.name}`")
    for example in examples():
        if example.rules == reference.name:
            say((f"  {example.name}  ", "bold"), example.title)


def _print_moves(reference: RulesReference) -> None:
    for heading, by_fighter in (("Fighters' moves", True), ("The game master's moves", False)):
        print_heading(heading)
        for move in reference.moves:
            if move.by_fighter == by_fighter:
                say(
                    (f"  {move.do:<16}", "bold"),
                    f"{move.description} ",
                    (f"({move.rule})", "magenta"),
                )
                if move.fields:
                    say((f"  {'':<16}{', '.join(map(_field, move.fields))}", "dim"))
    say(f"  Any move also takes: {', '.join(field.name for field in reference.common_fields)}.")


def _field(field: FieldReference) -> str:
    few = 0 < len(field.choices) <= 5
    return f"{field.name} ({'|'.join(map(worded, field.choices))})" if few else field.name
