"""sight, and one step of the party until twenty players have heard of it"""

import json
import subprocess
import time
from statistics import median, quantiles

from campaign import Connection, request
from harness import ROOT, mapwright

SIDES = (48, 2000)
PILLARS = (0, 5, 20)
PLAYERS = 20
MOVES = 2000
ANSWERS = {"night": "go", "force": "go", "door": "open"}


def time_in_process(*words):
    """Returns the best and the worst of seven runs, for each figure that the program prints."""
    command = [ROOT / "build/tests/bench-step", *map(str, words)]
    runs = [list(map(float, subprocess.check_output(command).split())) for _ in range(7)]
    return [f"{min(each):.1f} to {max(each):.1f} µs" for each in zip(*runs, strict=True)]


def find_walk(client, campaign):
    """Returns the cells of a long walk: to the farthest room, or up a town's first street."""
    party = client.call("party.get", campaign=campaign)
    goals = [(party["x"], party["y"] - 20)]
    if party["lineOfSight"]:
        features = client.call("node.get", campaign=campaign, node=party["node"])["features"]
        rects = [each["rects"][0] for each in features if each["kind"] == "room"]
        goals = [(x + width // 2, y + height // 2) for x, y, width, height in rects]
    options = {"campaign": campaign, "answers": ANSWERS, "enter": False, "preview": True}
    walks = []
    for x, y in goals:
        client.socket.sendall(request("party.move", x=x, y=y, **options))
        # Furniture may stand there.
        walks.append(json.loads(client.lines.readline()).get("result", {}).get("path", []))
    return party["node"], max(walks, key=len)


def time_moves(client, archetype, side):
    campaign = client.call("campaign.create", name="bench")["campaign"]
    client.call(
        "node.generate", campaign=campaign, archetype=archetype, seed=1, size=f"{side}x{side}"
    )
    node, path = find_walk(client, campaign)
    client.call("party.teleport", campaign=campaign, node=node, **path[0])
    players = [Connection() for _ in range(PLAYERS)]
    for player in players:
        player.call("hello", role="player")
        player.call("campaign.subscribe", campaign=campaign)
    seconds = []
    while len(seconds) < MOVES:
        for cell in path[1:]:
            start = time.perf_counter()
            client.call("party.move", campaign=campaign, enter=False, answers=ANSWERS, **cell)
            for player in players:
                read_change(player)
            seconds.append(time.perf_counter() - start)
        for _ in path[1:]:
            client.call("campaign.undo", campaign=campaign)
            for player in players:
                read_change(player)
    return seconds


def read_change(player):
    while b"campaign.changed" not in player.read()[:60]:
        pass


def run():
    for percent in PILLARS:
        sight, step = time_in_process("sight", percent)
        print(f"Radius 24, lit, {percent}% pillars: sight {sight}; the whole step {step}")
    for side in SIDES:
        print(f"An overland step, {side}x{side}: {time_in_process('walk', side)[0]}")
    mapwright("plugins", "list")
    client = Connection()
    for archetype, side in ("dungeon", 96), ("castle", 48), ("town", 48), ("town", 2000):
        seconds = time_moves(client, archetype, side)
        print(
            f"To {PLAYERS} players, {archetype} {side}x{side}: median"
            f" {median(seconds) * 1000:.2f} ms, p99 {quantiles(seconds, n=100)[98] * 1000:.2f} ms"
        )
