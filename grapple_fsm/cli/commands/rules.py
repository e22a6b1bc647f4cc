"""`rules`."""

from typing import Annotated

from cyclopts import Parameter

from grapple_fsm.cli.options import JsonOption
from grapple_fsm.cli.terminal import answer, warn
from grapple_fsm.engine import registry
from grapple_fsm.render.reference import numbers_lines, reference_lines
from grapple_fsm.review.reference import describe_rules


def rules(
    name: Annotated[
        str, Parameter(name="--rules", help=" or ".join(registry.NAMES), metavar="RULES")
    ] = registry.DEFAULT,
    *,
    numbers: Annotated[bool, Parameter(help="List the numbers that a table may change.")] = False,
    json: JsonOption = False,
) -> None:
    reference = describe_rules(registry.rule_set(name.lower()))
    for fault in registry.faults():
        warn(fault)
    answer(reference, (numbers_lines if numbers else reference_lines)(reference), json)
