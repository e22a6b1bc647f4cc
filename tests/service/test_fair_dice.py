import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from grapple_fsm.review.audit import audit
from tests.support.forging import first_event, rehashed
from tests.support.served import GRAB, Served, bearer, http

DOC = Path(__file__).parents[2] / "docs" / "fair-dice.md"


@pytest.fixture
def records(fair):
    """Those of a closed fair encounter."""
    fair.play("Bors", {"do": "salt", "salt": "pepper ✓"})
    fair.play("gm", {"do": "salt", "salt": "thyme"})
    fair.play("Anna", GRAB)
    fair.request("POST", "/close")
    return [json.loads(line)["record"] for line in fair.get("/export").content.splitlines()]


@pytest.mark.parametrize("seat", ["Anna", "gm"])
def test_nobody_can_supply_a_fair_roll(fair, seat):
    reply = fair.put(1, seat, GRAB | {"by": "Anna", "rolls": {"Anna.attack": 3}})
    assert (reply.status_code, reply.json()["rule"]) == (422, "dice")


def test_the_dice_are_checkable_only_after_the_close_which_lists_the_struck_ones(fair):
    fair.play("Anna", GRAB)
    fair.play("gm", {"do": "rewind", "to": 0, "reason": "again"})
    assert fair.get("/audit").json()["dice"]["status"] == "unverifiable"
    receipt = fair.request("POST", "/close").json()["head"]
    report = fair.get("/audit", receipt=receipt).json()
    assert (report["ok"], report["dice"]["status"]) == (True, "pass")
    assert report["struck_dice"][0]["n"] == 1


def test_the_secret_is_in_no_reply_or_log_before_the_close(pair):
    table = Served(pair[0])
    replies = [table.put(1, "Anna", GRAB), table.put(2, "Anna", GRAB)]
    replies.append(table.put(2, "gm", {"do": "close", "reason": "x"}, dry_run="true"))
    replies.append(table.request("POST", "/whatif", json={"fighters": {"Anna": {"dx": 9}}}))
    paths = ["", "/records", "/export", "/legal-moves", "/advice", "/audit", "/refusals"]
    paths += [f"/moves/1/{each}" for each in ("explain", "odds", "dispute")]
    replies += [table.get(path, "gm") for path in paths]
    assert [each.status_code for each in replies if not each.is_success] == [422]
    secret = table.request("POST", "/close").json()["record"]["events"][-1]["secret"]
    assert sha256(secret.encode()).hexdigest() == table.made["commitment"]
    assert secret not in "".join([str(table.made), pair[0].output, *(r.text for r in replies)])


def test_the_documented_derivation_gives_the_dice_that_were_rolled(records):
    documented = {}
    exec(re.search(r"```python\n(.*?)```", DOC.read_text(), re.DOTALL)[1], documented)
    n, roll = first_event(records, "rolled")
    secret, salts = first_event(records, "closed")[1]["secret"], ["pepper ✓", "thyme"]
    name = (roll["fighter"], roll["purpose"], roll["nth"])
    assert [documented["face"](secret, salts, n, *name, i, 6) for i in range(3)] == roll["faces"]


@pytest.mark.parametrize("source", ["fair", "given", "seeded", "inherited"])
def test_a_doctored_die_fails_the_audit_with_hashes_recomputed_and_any_label(records, source):
    assert audit(rehashed(records)).dice.status == "pass"
    n, roll = first_event(records, "rolled")
    roll.update(faces=[roll["faces"][0] % 6 + 1, *roll["faces"][1:]], source=source)
    roll["result"] = sum(roll["faces"])
    if source == "given":
        records[n]["move"]["rolls"] = {"Anna.attack": roll["faces"]}
    report = audit(rehashed(records))
    assert (report.chain.status, report.dice.status) == ("pass", "fail")
    assert (report.ok, report.first_bad) == (False, n)


def test_an_open_fair_encounter_is_read_only_where_it_is_imported(server, fair):
    url = f"{server.url}/encounters"
    made = http.post(f"{url}/import?id=c{fair.id}", content=fair.get("/export").content).json()
    reply = http.put(f"{url}/c{fair.id}/moves/1", json=GRAB, headers=bearer(made["tokens"]["Anna"]))
    assert (reply.status_code, reply.json()["rule"]) == (422, "dice")
    closing = http.post(f"{url}/c{fair.id}/close", headers=bearer(made["tokens"]["gm"]))
    assert closing.status_code == 422
