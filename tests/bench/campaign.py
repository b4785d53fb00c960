"""Durable edits through the socket, beside a bare SQLite commit on the same disk."""

import json
import os
import random
import socket
import sqlite3
import statistics
import time
from pathlib import Path

from harness import mapwright, our_processes

SAMPLES = 3000
SUBSCRIBERS = 20
PIPELINED = 50_000
WINDOW = 200
rng = random.Random(1)


class Connection:
    def __init__(self):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.connect(os.environ["MAPWRIGHT_SOCKET"])
        self.lines = self.socket.makefile("rb")

    def read(self):
        line = self.lines.readline()
        assert line and b'"error"' not in line[:60], line
        return line

    def call(self, method, /, **params):
        self.socket.sendall(request(method, **params))
        return json.loads(self.read())["result"]


def request(method, /, **params):
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.dumps(message).encode() + b"\n"


def make_campaign(client, side, nodes):
    """Returns a maker of requests that each paint a random cell of a filled node."""
    campaign = client.call("campaign.create", name="bench")["campaign"]
    for id in range(nodes):
        size = {"width": side, "height": side}
        ops = [
            {"op": "node.create", "id": id, "name": id, "parent": "0" if id else None} | size,
            {"op": "rect", "node": id, "x": 0, "y": 0, "tile": "floor"} | size,
        ]
        client.call("campaign.apply", campaign=campaign, ops=ops)

    def paint():
        op = {"op": "paint", "node": str(rng.randrange(nodes))}
        op |= {"x": rng.randrange(side), "y": rng.randrange(side)}
        op["tile"] = rng.choice(["wall", "water", "grass", "tree", "lava", "door"])
        return request("campaign.apply", campaign=campaign, ops=[op])

    paint.campaign = campaign
    return paint


def time_edit(client, line, listeners=()):
    start = time.perf_counter()
    client.socket.sendall(line)
    for listener in listeners:
        listener.read()
    client.read()
    return time.perf_counter() - start


def time_commit(db):
    start = time.perf_counter()
    db.execute("INSERT INTO log VALUES (?)", [b"x" * 100])
    return time.perf_counter() - start


def time_pipeline(client, paint):
    lines = [paint() for _ in range(PIPELINED)]
    start = time.perf_counter()
    for first in range(0, PIPELINED + WINDOW, WINDOW):
        client.socket.sendall(b"".join(lines[first : first + WINDOW]))
        for _ in range(WINDOW if first else 0):
            client.read()
    return time.perf_counter() - start


def daemon_megabytes():
    status = Path(f"/proc/{our_processes()[0]}/status").read_text()
    return int(status.split("RssAnon:")[1].split()[0]) / 1024


def time_features(count):
    """Returns the milliseconds of each step, and the memory, for a node with that many features."""
    mapwright("stop")
    mapwright("campaign", "list")
    client, figures = Connection(), {}
    campaign = make_campaign(client, 512, 1).campaign

    def step(title, method, /, **params):
        figures[title] = 1000 * time_edit(client, request(method, campaign=campaign, **params))

    def feature(number):
        x, y = number % 100 * 5, number // 100 * 5
        kind = ("room", "door", "treasure", "creature")[number % 4]
        place = (
            {"rects": [[x, y, 4, 4]], "text": "Dust " * 20} if kind == "room" else {"x": x, "y": y}
        )
        return {"op": "feature.set", "node": "0", "id": f"f{number}", "kind": kind} | place

    step("one batch of sets", "campaign.apply", ops=[feature(number) for number in range(count)])
    step("undo it", "campaign.undo")
    step("redo it", "campaign.redo")
    for title, op in {
        "one set": {"op": "feature.set", "id": "f0", "note": "n"},
        "one painted door": {"op": "paint", "x": 5, "y": 0, "tile": "door"},
        "one room": {"op": "room", "x": 20, "y": 20, "width": 8, "height": 8},
    }.items():
        line = request("campaign.apply", campaign=campaign, ops=[op | {"node": "0"}])
        figures[title] = 1000 * statistics.median(time_edit(client, line) for _ in range(50))
    step("node.get", "node.get", node="0")
    step("checkpoint", "checkpoint.create", name="all")
    step(
        "resize", "campaign.apply", ops=[{"op": "resize", "node": "0", "width": 256, "height": 512}]
    )
    step("restore", "checkpoint.restore", name="all")
    step("export", "node.export", node="0", outputs=[{"format": "gemap"}])
    mapwright("stop")
    mapwright("campaign", "list")
    client = Connection()
    empty = daemon_megabytes()
    step("reopen", "party.get")
    return figures | {"MiB once open": daemon_megabytes() - empty}


def run_features():
    few, many = time_features(1000), time_features(10_000)
    print(f"{'features; milliseconds':40} {1000:8,} {10_000:8,}")
    for title in few:
        print(f"{title:40} {few[title]:8.1f} {many[title]:8.1f}")


def run():
    mapwright("campaign", "list")
    client = Connection()
    bare = sqlite3.connect("bare.sqlite", isolation_level=None)
    bare.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE log (data)")
    followed = make_campaign(client, 48, 1)
    listeners = [Connection() for _ in range(SUBSCRIBERS)]
    for listener in listeners:
        listener.call("campaign.subscribe", campaign=followed.campaign)
    small, large, many = (
        make_campaign(client, *shape) for shape in ((48, 1), (2000, 1), (48, 3000))
    )
    cases = {
        "a bare SQLite commit": lambda: time_commit(bare),
        "an edit, one node of 48x48": lambda: time_edit(client, small()),
        "an edit, one node of 2000x2000": lambda: time_edit(client, large()),
        "an edit, 3,000 nodes of 48x48": lambda: time_edit(client, many()),
        f"an edit, to the last of {SUBSCRIBERS} subscribers": lambda: time_edit(
            client, followed(), listeners
        ),
    }
    rounds = [[case() for case in cases.values()] for _ in range(SAMPLES)]
    for name, seconds in zip(cases, zip(*rounds, strict=True), strict=True):
        cuts = statistics.quantiles(seconds, n=100)
        print(f"{name:40} median {cuts[49] * 1000:.2f} ms, p99 {cuts[98] * 1000:.2f} ms")
    for name, paint in ("48x48", small), ("2000x2000", large):
        rate = PIPELINED / time_pipeline(client, paint)
        print(f"{'pipelined, one node of ' + name:40} {rate:,.0f} durable edits a second")
    run_features()
