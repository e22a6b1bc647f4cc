"""The examples in the docs run, and print what the docs say."""

import re
import shlex

import pytest

from tests.support.docs import ROOT, blocks, pattern

PAGES = [ROOT / "README.md", ROOT / "events/README.md", *sorted((ROOT / "docs").glob("*.md"))]
# Examples that need a running server are tested with the server.
NEEDS_A_SERVER = "grapple_fsm.client"

# A block that starts with the path of a source file is not a program.
SOURCE = re.compile(r"# (\S+\.(?:py|toml))\n")
RULE_SETS = ROOT / "docs/rule-sets.md"


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("console")
def test_commands_print_what_the_page_shows(page, grapple, tmp_path, install_d20):
    if page == RULE_SETS:
        install_d20()
    (tmp_path / "grapple_fsm").symlink_to(ROOT / "grapple_fsm")
    for block in blocks(page, "yaml"):
        if named := re.match(r"# (\S+\.yaml)\n", block):
            (tmp_path / named[1]).write_text(block, "utf-8")
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            program, *arguments = shlex.split(command, comments=True)
            assert program.endswith("grapple")
            ran = grapple(*arguments)
            assert re.fullmatch(pattern(shown), ran.out + ran.err), f"{command}\n{ran.out}{ran.err}"


@pages_with("python")
def test_python_examples_run(page, grapple):
    for block in blocks(page, "python"):
        if SOURCE.match(block):
            continue
        code = compile(block, page.name, "exec")
        if NEEDS_A_SERVER not in block:
            exec(code, {})


def test_the_code_that_the_walk_through_quotes_is_in_its_files():
    for block in blocks(RULE_SETS, "(?:python|toml)"):
        named = SOURCE.match(block)
        quoted = pattern(block[named.end() :])
        assert re.search(quoted, (ROOT / named[1]).read_text("utf-8")), block


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
