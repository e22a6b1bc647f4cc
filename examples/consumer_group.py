"""Read an encounter's Redis stream in a consumer group, with no grapple-fsm code.

python examples/consumer_group.py redis://localhost:6379 ENCOUNTER

It prints each change of a grapple until the encounter closes. Stop it and start it again, and it
goes on where it was. A record is acknowledged after it is handled, so one can come twice after a
crash: make your own handler safe to repeat, by the record's number.
"""

import json
import sys
from hashlib import sha256

import redis

GROUP, CONSUMER = "commentary", "first"


def handle(record):
    for event in record["events"]:
        if event["type"] == "grapple_changed":
            grapple = event["grapple"]
            print(f"#{record['n']} {grapple['holder']} > {grapple['held']}: {event['after']}")
        elif event["type"] == "closed":
            print(f"#{record['n']} closed")


def entries(client, stream):
    """First what was delivered but never acknowledged, then what is new."""
    for start in ("0", ">"):
        while True:
            # The wait must be shorter than the client's socket timeout.
            reply = client.xreadgroup(GROUP, CONSUMER, {stream: start}, count=100, block=2000)
            page = reply[0][1] if reply else []
            if start == "0" and not page:
                break
            yield from page


def main(url, encounter):
    client = redis.Redis.from_url(url, protocol=2)
    stream = f"grapple:{{{encounter}}}:log"
    if not client.exists(stream):
        return f"There is no encounter {encounter}."
    if not any(group["name"] == GROUP.encode() for group in client.xinfo_groups(stream)):
        client.xgroup_create(stream, GROUP, id="0")
    for entry_id, fields in entries(client, stream):
        if sha256(fields[b"record"]).hexdigest().encode() != fields[b"hash"]:
            return f"Entry {entry_id.decode()} does not have its hash."
        record = json.loads(fields[b"record"])
        handle(record)
        sys.stdout.flush()
        # The close stays unacknowledged, so that a later run finds it and stops too.
        if record["events"][-1]["type"] == "closed":
            break
        client.xack(stream, GROUP, entry_id)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
