import json
import subprocess

from tests.support.server import GRAPPLE


def tailed(grapple, consumer="stats"):
    ran = grapple("tail", "--consumer", consumer, "--until-idle", "--json")
    assert (ran.status, ran.err) == (0, "")
    return [json.loads(line) for line in ran.out.splitlines()]


def test_tail_prints_the_stored_records_and_then_only_newer_ones(grapple, bout):
    archive = [json.loads(line) for line in grapple("export", bout).out.splitlines()]
    assert tailed(grapple) == [
        {"encounter": bout, "n": n, "head": line["hash"], "record": line["record"]}
        for n, line in enumerate(archive)
    ]
    grapple("move", bout, "Bors", "pass")
    [line] = grapple("tail", "--consumer", "stats", "--until-idle").out.splitlines()
    assert line.startswith("bout #3  20")
    assert line.endswith("  Bors: pass")


def test_a_tail_that_is_killed_goes_on_from_where_it_was(grapple, bout):
    command = [GRAPPLE, "tail", "--consumer", "stats", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            seen = [json.loads(process.stdout.readline())["n"] for _ in range(3)]
            grapple("move", bout, "Bors", "pass")
            seen.append(json.loads(process.stdout.readline())["n"])
        finally:
            process.kill()
    grapple("move", bout, "Anna", "pass")
    assert seen == [0, 1, 2, 3]
    assert [each["n"] for each in tailed(grapple)] in ([4], [3, 4])
