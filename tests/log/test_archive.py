import json

import pytest

from grapple_fsm.errors import BadInput, DamagedLog
from grapple_fsm.log.archive import MAX_LINE_BYTES, Archive, archive_lines
from grapple_fsm.log.chain import Entry
from tests.log.entries import entry, log_of


def archived(entries):
    return b"".join(archive_lines(entries))


def test_a_line_holds_the_hash_and_the_exact_bytes():
    odd = Entry(0, 'a"b', b'{"z": 1.50,  "a":"\\u00e5"}')
    assert archived([odd]) == b'{"hash":"a\\"b","record":{"z": 1.50,  "a":"\\u00e5"}}\n'
    assert json.loads(archived([odd]))["record"]["a"] == "å"
    assert list(Archive.from_bytes(archived([odd])).read()) == [odd]


def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path):
    lines = [b'{ "record" : %b , "hash": "%b" }' % (e.data, e.hash.encode()) for e in log_of(3)]
    path = tmp_path / "fight.jsonl"
    path.write_bytes(b"\xef\xbb\xbf\r\n" + b"\r\n \t\r\n".join(lines))
    assert list(Archive(path).read()) == log_of(3)


def test_any_range_reads_the_same_in_any_order():
    archive = Archive.from_bytes(archived(log_of(1100)).replace(b"\n", b"\n\n"))
    ranges = [(600, 603), (0, 0), (255, 258), (1024, None), (512, 513), (5000, None), (9, 2)]
    for start, stop in ranges * 2:
        assert list(archive.read(start, stop)) == log_of(1100)[start:stop]


def test_a_file_that_has_changed_is_read_afresh(tmp_path):
    path = tmp_path / "fight.jsonl"
    path.write_bytes(archived(log_of(600)))
    archive = Archive(path)
    list(archive.read())
    path.write_bytes(archived(entry(n, "Somebody else") for n in range(600)))
    assert next(archive.read(599)) == entry(599, "Somebody else")


BAD_LINES = {
    "cut short": b'{"hash":"a","record":{"n"',
    "no record": b'{"hash":"a"}',
    "not an object": b"[]",
    "not text": b'{"hash":"\xff","record":1}',
    "too deep": b'{"hash":"a","record":' + b"[" * 200_000,
    "too long": b" " * (MAX_LINE_BYTES + 9) + b'{"hash":"a","record":1}',
}


@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_is_damage_only_when_it_is_reached(kind):
    data = archived(log_of(2)) + BAD_LINES[kind] + b"\n" + archived([entry(3)])
    archive = Archive.from_bytes(data)
    assert list(archive.read(0, 2)) == log_of(2)
    assert list(archive.read(3)) == [entry(3)]
    with pytest.raises(DamagedLog, match="at record 2"):
        list(archive.read())


@pytest.mark.parametrize(("name", "why"), [("gone.jsonl", "No such file"), ("", "regular file")])
def test_a_path_that_cannot_be_read_is_bad_input(tmp_path, name, why):
    with pytest.raises(BadInput, match=why) as raised:
        Archive(tmp_path / name)
    assert str(tmp_path) in str(raised.value)
