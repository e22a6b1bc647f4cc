"""A log as a JSON Lines file: one record and its hash to a line, in the exact stored bytes."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import islice
from os import PathLike, fstat
from pathlib import Path
from typing import BinaryIO, Self

import msgspec

from grapple_fsm.errors import BadInput, DamagedLog, Problem
from grapple_fsm.log.chain import Entry

MAX_LINE_BYTES = 16 * 2**20
# The offset of one line in this many is remembered.
_STRIDE = 256
_LINE_START = b'{"hash"'
# Damage may have taken the first lines of an archive whole.
_LINES_TRIED = 100


class _Line(msgspec.Struct, gc=False):
    hash: str
    record: msgspec.Raw


_decode_line = msgspec.json.Decoder(_Line).decode


def archive_lines(entries: Iterable[Entry]) -> Iterator[bytes]:
    """Each line ends with its newline."""
    for entry in entries:
        yield b'{"hash":%b,"record":%b}\n' % (msgspec.json.encode(entry.hash), entry.data)


class Archive:
    """An entry's `n` is its place among the lines that are not blank."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._source: Path | bytes = Path(path)
        self._offsets = {0: 0}
        self._indexed_version: tuple[int, int] | None = None
        self._open().close()

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        archive = cls.__new__(cls)
        archive._source, archive._offsets = bytes(data), {0: 0}
        return archive

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[Entry]:
        """Raises `DamagedLog` on reaching a line that cannot be read, if this is an archive."""
        if stop is not None and stop <= max(start, 0):
            return
        with self._open() as file:
            if start <= 0:
                self._check_kind(file)
            for n, line in self._lines(file, start):
                if n >= start:
                    yield _entry(n, line)
                if n + 1 == stop:
                    return

    def _open(self) -> BinaryIO:
        if isinstance(self._source, bytes):
            return BytesIO(self._source)
        try:
            if self._source.exists() and not self._source.is_file():
                raise self._unreadable("it is not a regular file")
            file = self._source.open("rb")
        except OSError as error:
            raise self._unreadable(error.strerror) from None
        status = fstat(file.fileno())
        if (version := (status.st_mtime_ns, status.st_size)) != self._indexed_version:
            self._offsets, self._indexed_version = {0: 0}, version
        return file

    def _check_kind(self, file: BinaryIO) -> None:
        if not any(_is_archived(line) for _, line in islice(self._lines(file, 0), _LINES_TRIED)):
            file.seek(0)
            name = None if isinstance(self._source, bytes) else str(self._source)
            raise BadInput(Problem(_what_instead(file.read(4096)), file=name))

    def _unreadable(self, why: str | None) -> BadInput:
        return BadInput(Problem(f"Cannot read the archive: {why}.", file=str(self._source)))

    def _lines(self, file: BinaryIO, near: int) -> Iterator[tuple[int, bytes]]:
        """From the last remembered line that is not past `near`. A long line is cut short."""
        offsets = self._offsets
        stride = max(0, min(near // _STRIDE, len(offsets) - 1))
        n = stride * _STRIDE
        file.seek(offsets[stride])
        while line := file.readline(MAX_LINE_BYTES + 1):
            too_long = len(line) > MAX_LINE_BYTES
            text = line if too_long else line.removeprefix(BOM_UTF8)
            if not too_long and (not text or text.isspace()):
                continue
            yield n, text
            while too_long and line and not line.endswith(b"\n"):
                line = file.readline(MAX_LINE_BYTES)
            n += 1
            if n % _STRIDE == 0:
                offsets[n // _STRIDE] = file.tell()


def _is_archived(line: bytes) -> bool:
    """Whether it is a line of an archive, or what damage has left of one."""
    if (
        line.startswith(_LINE_START)
        or _LINE_START.startswith(line)
        or b'","record":' in line[64:90]
    ):
        return True
    try:
        _entry(0, line)
    except DamagedLog:
        return False
    return True


def _what_instead(start: bytes) -> str:
    """What a file that starts so is, and what to do."""
    export = "`grapple export ID -o FILE` writes one."
    start = start.removeprefix(BOM_UTF8).strip()
    if not start:
        return f"This is empty, so it is not an archive. {export}"
    if start.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return f"This is UTF-16 text, as PowerShell's `>` makes, and not an archive. {export}"
    if start.lower().startswith(b"<!doctype html"):
        return f"This is a report or another page for a browser, and not an archive. {export}"
    if re.match(rb'\[?\s*{\s*"hash"', start):
        return f"This has been reformatted, so it is not an archive any more. {export}"
    if re.search(rb'(?im)(^|[{,])\s{0,8}"?rules"? ?:', start):
        return "This looks like a fight file, and not an archive. `grapple play` plays it."
    return f"This is not an archive: none of its first lines holds a hash and a record. {export}"


def _entry(n: int, text: bytes) -> Entry:
    if len(text) > MAX_LINE_BYTES:
        raise DamagedLog(n, f"its line is longer than {MAX_LINE_BYTES // 2**20} MiB")
    try:
        line = _decode_line(text)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise DamagedLog(n, f"its line is not a hash and a record in JSON ({error})") from None
    return Entry(n, line.hash, bytes(line.record))
