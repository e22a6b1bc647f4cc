"""The manual's curl commands, the FastAPI host and the TypeScript client."""

import json
import runpy
import shlex
import shutil
import subprocess
from itertools import islice
from string import Template

import httpx

from tests.support.docs import ROOT, blocks
from tests.support.host import running

TYPESCRIPT = ROOT / "examples/typescript"
# Each line must fail to compile, or the types would be saying nothing.
MISTAKES = """
import type { components } from "./api.js";
declare const state: components["schemas"]["Encounter"]["state"];
declare const record: components["schemas"]["exalted.Record"];
// @ts-expect-error
export const turn: number = state.turn;
// @ts-expect-error
export const misspelt = state.trun;
// @ts-expect-error
export const dance: components["schemas"]["LegalMove"]["move"] = { do: "dance" };
// @ts-expect-error
export const wrongGame: components["schemas"]["exalted.Move"] = { do: "arm_lock" };
// @ts-expect-error
export const unnarrowed = record.events[0].faces;
export const faces = record.events.map((event) => (event.type === "rolled" ? event.faces : null));
export const grips: string[] = state.grapples.map((grapple) => grapple.state);
"""


def test_the_manuals_curl_commands_open_move_and_follow(server):
    [block] = blocks(ROOT / "docs/server.md", "sh")
    opening, _, *seated = block.replace("localhost:8000", server.url).splitlines()
    tokens = json.loads(subprocess.check_output(shlex.split(opening)))["tokens"]
    variables = {seat.upper(): token for seat, token in tokens.items()}
    move, feed = (shlex.split(Template(line).substitute(variables)) for line in seated)
    answer = subprocess.check_output(move)
    with subprocess.Popen([*feed, "--max-time", "60"], stdout=subprocess.PIPE) as curl:
        _, sent = islice((line for line in curl.stdout if line.startswith(b"data: ")), 2)
        curl.terminate()
    assert sent == b"data: %b\n" % answer


def test_a_generated_typescript_client_compiles_strictly_and_plays(server, tmp_path):
    folder = tmp_path / "example"
    shutil.copytree(TYPESCRIPT, folder, ignore=shutil.ignore_patterns("node_modules"))
    (folder / "mistakes.ts").write_text(MISTAKES)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    tools = TYPESCRIPT / "node_modules/.bin"

    def run(*command):
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
        assert ran.returncode == 0, ran.stdout + ran.stderr
        return ran.stdout

    run(tools / "openapi-typescript", f"{server.url}/openapi.json", "-o", "api.d.ts")
    config = folder / "tsconfig.json"
    config.write_text(config.read_text().replace('"client.ts"', '"client.ts", "mistakes.ts"'))
    run(tools / "tsc", "--strict")
    said = run("node", "client.js", server.url).splitlines()
    assert said[0].startswith("#1 grapple: Anna tries to grapple")
    assert [line.split()[0] for line in said] == [*(f"#{n}" for n in range(1, 7)), "Anna", "Bors"]


def test_the_fastapi_host_seats_its_own_users_and_moves_for_an_absent_one(redis_url):
    build = runpy.run_path(str(ROOT / "examples/fastapi_host.py"))["build"]

    def signed_in(host, user):
        client = httpx.Client(base_url=host.url, timeout=30)
        client.post(f"/login/{user}")
        return client

    with running(build(redis_url, patience=600)) as host:
        ann, bob, eve = (signed_in(host, user) for user in ("ann", "bob", "eve"))
        duel = f"/grapple/encounters/{ann.post('/duels?rival=bob').json()['id']}"
        assert [each.get(duel).json()["seat"] for each in (ann, bob, eve)] == [
            "Knight",
            "Ogre",
            "spectator",
        ]
        assert (
            httpx.get(host.url + duel).status_code
            == eve.get("/grapple/encounters").status_code
            == 401
        )
        moves = [each.put(f"{duel}/moves/1", json={"do": "grapple"}) for each in (eve, bob, ann)]
        assert [each.status_code for each in moves] == [403, 422, 201]

    with running(build(redis_url, patience=0.05)) as host:
        ann = signed_in(host, "ann")
        duel = f"/grapple/encounters/{ann.post('/duels?rival=bob').json()['id']}"
        with ann.stream("GET", f"{duel}/feed?after=0&view=lean") as feed:
            data = (line[6:] for line in feed.iter_lines() if line.startswith("data: "))
            records = [json.loads(each)["record"] for each in islice(data, 2)]
        made = [(each["seat"], each["move"]["by"], each["move"]["do"]) for each in records]
        assert made == [("timer", "Knight", "pass"), ("timer", "Ogre", "pass")]
