"""What a move and an encounter cost Redis: the inputs of a capacity estimate."""

from collections import Counter
from time import process_time
from typing import Any

from bench.fights import Fight, play, stored_entries_of
from bench.lab import OPENING_MOVES, Lab
from bench.rows import Row, Section, row
from grapple_fsm import Referee
from tests.support.redis_servers import RedisServer, wait_until


def cost_in_redis(lab: Lab) -> Section:
    rows = []
    for game, fight in lab.medium_fights.items():
        with lab.new_redis("everysec") as server, Referee(server.url) as referee:
            rows += _of_an_encounter(server, referee, lab.openings[game])
            rows += _of_a_move(server, referee, fight, lab.sizes.medium)
    method = (
        f"One pass of {lab.sizes.medium:,} moves among three fighters, through the library, with "
        "appendfsync everysec and no watcher. Memory is MEMORY USAGE with every item sampled, "
        "and the rest is from INFO. A whole encounter is the mean of "
        f"{lab.sizes.openings}, with all its keys."
    )
    return Section("what Redis spends", None, method, rows)


def _of_an_encounter(server: RedisServer, referee: Referee, fights: list[Fight]) -> list[Row]:
    encounters = [referee.new(fight.setup) for fight in fights]
    opened = _memory(server).total()
    for encounter, fight in zip(encounters, fights, strict=True):
        play(encounter, fight.moves(0, OPENING_MOVES))
    sizes = {"just opened": opened, f"of {OPENING_MOVES} moves": _memory(server).total()}
    game = fights[0].wanted.game
    return [
        row(f"{game}, an encounter {when}: memory", "bytes", [size / len(fights)])
        for when, size in sizes.items()
    ]


def _of_a_move(server: RedisServer, referee: Referee, fight: Fight, count: int) -> list[Row]:
    encounter, moves = referee.new(fight.setup), fight.moves(0, count)
    memory, before = _memory(server), _meters(server)
    play(encounter, moves)
    after, grown = _meters(server), _memory(server) - memory
    records = sum(len(entry.data) for entry in stored_entries_of(server.url, encounter.id))
    totals = [
        ("the record itself", "bytes", records),
        ("memory of the log", "bytes", grown["log"]),
        ("memory of snapshots", "bytes", grown["snapshots"]),
        *((*meter, after[meter] - before[meter]) for meter in after),
    ]
    game = fight.wanted.game
    return [row(f"{game}, a move: {name}", unit, [total / count]) for name, unit, total in totals]


def _memory(server: RedisServer) -> Counter[str]:
    """Bytes, by the last part of the key."""
    used: Counter[str] = Counter()
    client: Any = server.client
    for key in client.keys("*"):
        used[key.decode().rpartition(":")[2]] += client.memory_usage(key, samples=0)
    return used


def _meters(server: RedisServer) -> dict[tuple[str, str], float]:
    """Running totals, by name and unit."""
    wait_until(lambda: server.client.info("persistence")["aof_buffer_length"] == 0)
    info = server.client.info()
    return {
        ("AOF", "bytes"): info["aof_current_size"],
        ("sent to Redis", "bytes"): info["total_net_input_bytes"],
        ("round trips", "replies"): info["total_writes_processed"],
        ("commands, with those in Lua", "commands"): info["total_commands_processed"],
        ("Redis's CPU", "µs"): (info["used_cpu_user"] + info["used_cpu_sys"]) * 1e6,
        ("the library's CPU", "µs"): process_time() * 1e6,
    }
