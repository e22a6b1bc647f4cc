from importlib import metadata
from os.path import join

from grapple_fsm.engine.entry_points import entry_points

WRITTEN = """\
[console_scripts]
other = other:main

[games]
# old = gone:RULES
plain=os.path:join\r
  spaced  =  os : path.join  [extra]
"""


def test_entry_points_are_found_as_the_standard_library_finds_them(tmp_path, monkeypatch):
    (tmp_path / "some_game-1.0.dist-info").mkdir()
    (tmp_path / "some_game-1.0.dist-info/entry_points.txt").write_text(WRITTEN)
    monkeypatch.syspath_prepend(tmp_path)
    for group in ("games", "grapple_fsm.rule_sets", "pytest11"):
        expected = {(each.name, each.value) for each in metadata.entry_points(group=group)}
        assert set(entry_points(group)) == expected != set()
    assert [each.load() for each in entry_points("games")] == [join, join]
