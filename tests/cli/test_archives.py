"""`export`, `import` and `delete`."""

import json
import re
from pathlib import Path

import pytest

from tests.cli.fights import stored_ids


def test_an_archive_needs_no_store_and_imports_byte_for_byte(grapple, bout, redis_url, tmp_path):
    archive = grapple("export", bout).out
    (tmp_path / "bout.jsonl").write_text(archive)
    assert grapple("replay", "bout.jsonl", "--json").json == grapple("show", bout, "--json").json
    assert grapple("audit", "bout.jsonl", "--store", "nonsense://").status == 0
    assert grapple("import", "bout.jsonl", "--store", redis_url).status == 0
    assert grapple("export", bout, "--store", redis_url).out == archive
    assert "--id" in grapple("import", "bout.jsonl").err
    assert grapple("import", "-", "--id", "twin", stdin=archive).status == 0
    assert stored_ids(grapple) == ["bout", "twin"]


def test_a_tampered_archive_fails_its_audit_and_is_not_imported(grapple, bout, tmp_path):
    (tmp_path / "bad.jsonl").write_text(grapple("export", bout).out.replace("[2,3,4]", "[1,1,1]"))
    audited = grapple("audit", "bad.jsonl", "--json")
    assert (audited.status, audited.json["ok"], audited.json["first_bad"]) == (1, False, 1)
    assert grapple("replay", "bad.jsonl").status == 1
    assert grapple("import", "bad.jsonl", "--id", "bad").status == 2
    assert stored_ids(grapple) == ["bout"]


def test_the_archive_goes_to_standard_output_and_audits(lock):
    Path("copy.jsonl").write_text(lock("export", "lock").out, encoding="utf-8")
    assert lock("audit", "copy.jsonl").status == 0


def test_a_failed_export_leaves_the_earlier_file(lock):
    Path("broken.jsonl").write_text(lock("export", "lock").out + "junk\n", encoding="utf-8")
    Path("kept").write_text("earlier")
    assert lock("export", "broken.jsonl", "-o", "kept").status == 1
    assert (Path("kept").read_text(), list(Path().glob(".grapple*"))) == ("earlier", [])


def test_an_exported_fight_plays(lock):
    lock("export", "lock", "--format", "fight", "--from", 6, "-o", "part.yaml")
    ran = lock("play", "part.yaml", "--json")
    assert (ran.status, len(ran.json["moves"])) == (0, 6)
    assert ran.json["state"] == lock("show", "lock", "--json").json["state"]


def test_an_archive_saved_as_json_can_be_disputed(lock):
    lock("export", "lock", "-o", "lock.json")
    assert (
        lock("dispute", "lock.json", 9, "--json").json == lock("dispute", "lock", 9, "--json").json
    )


def test_an_empty_id_is_not_taken_for_none(lock):
    lock("export", "lock", "-o", "lock.jsonl")
    lock("delete", "lock", "--yes")
    assert lock("import", "lock.jsonl", "--id", "").status == 2


def test_delete_asks_first(grapple, bout):
    assert grapple("delete", bout).status == 2
    assert grapple("delete", bout, stdin="no\n").status == 2
    assert stored_ids(grapple) == [bout]
    assert grapple("delete", bout, stdin="y\n").status == 0
    assert stored_ids(grapple) == []


NO_ARCHIVES = {
    "chat": (lambda _: b"[20:01] maud: I grab him\n[20:02] ida: {no}\n", "first lines"),
    "picture": (lambda _: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "first lines"),
    "empty": (lambda _: b"", "empty"),
    "blank": (lambda _: b"\xef\xbb\xbf\r\n", "empty"),
    "utf-16": (lambda lock: lock("export", "lock").out.encode("utf-16"), "-o FILE"),
    "report": (lambda lock: lock("report", "lock", "-o", "-").out.encode(), "a report"),
    "fight": (lambda _: Path("lock.yaml").read_bytes(), "`grapple play`"),
    "fight as JSON": (lambda _: b'{"fighters": {"A": {}}, "rules": "gurps"}', "`grapple play`"),
    "rulings": (lambda lock: lock("log", "lock", "--json").out.encode(), "first lines"),
    "indented": (
        lambda lock: json.dumps(
            json.loads(lock("export", "lock").out.split("\n")[0]), indent=2
        ).encode(),
        "reformatted",
    ),
}


@pytest.mark.parametrize("kind", NO_ARCHIVES)
def test_a_file_that_is_no_archive_is_told_what_it_is(lock, kind):
    contents, advice = NO_ARCHIVES[kind]
    Path("file").write_bytes(contents(lock))
    for command in ("show", "audit", "export", "import"):
        ran = lock(command, "file")
        assert (ran.status, ran.out, "damaged" in ran.err) == (2, "", False)
        assert re.fullmatch("error: file: .*not an archive.*\n", ran.err)
        assert advice in ran.err


FIRST_LINES = {
    "cut short": lambda first, rest: first[:200],
    "cut very short": lambda first, rest: first[:4],
    "its start changed": lambda first, rest: b"x" + first[1:],
    "zeroed": lambda first, rest: bytes(len(first)) + b"\n" + rest,
    "under other text": lambda first, rest: b"Here it is:\n" + first + b"\n" + rest,
    "missing": lambda first, rest: rest,
}


@pytest.mark.parametrize("damage", FIRST_LINES)
def test_an_archive_whose_first_line_is_damaged_is_still_an_archive(lock, damage):
    first, rest = lock("export", "lock").out.encode().split(b"\n", 1)
    Path("file").write_bytes(FIRST_LINES[damage](first, rest))
    assert "damaged at record 0" in lock("show", "file").err
    audited = lock("audit", "file", "--json")
    assert (audited.status, audited.json["first_bad"]) == (1, 0)
