"""`export`, `import` and `delete`."""

from pathlib import Path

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
    assert (Path("kept").read_text(), list(Path().glob(".export*"))) == ("earlier", [])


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
