"""Tampering with a log, as somebody with write access to its store could."""

import json

from grapple_fsm.log.archive import Archive, archive_lines
from grapple_fsm.log.chain import Entry, digest


def records_of(history):
    return [json.loads(entry.data) for entry in history.entries.read()]


def archive_of(entries):
    return Archive.from_bytes(b"".join(archive_lines(entries)))


def rehashed(records):
    """An archive of these records, with every hash and link recomputed."""
    entries = []
    for n, record in enumerate(records):
        data = json.dumps(record | {"prev": entries[-1].hash} if n else record).encode()
        entries.append(Entry(n, digest(data), data))
    return archive_of(entries)


def first_event(records, kind, start=1):
    """The first event of this type, and the number of its record."""
    return next(
        (record["n"], event)
        for record in records[start:]
        for event in record["events"]
        if event["type"] == kind
    )
