"""one step of the party, on a small map and a large one"""

import subprocess
import time
from statistics import median

from campaign import Connection
from harness import ROOT, mapwright

SIDES = (48, 2000)
ROUNDS = 50
ANSWERS = {"night": "go", "force": "go"}


def make_town(client, side):
    """Returns its campaign, which a player follows, and the cells of a walk up its first street."""
    campaign = client.call("campaign.create", name="bench")["campaign"]
    client.call("node.generate", campaign=campaign, archetype="town", seed=1, size=f"{side}x{side}")
    party = client.call("party.get", campaign=campaign)
    goal = {"x": party["x"], "y": party["y"] - 20, "enter": False, "preview": True}
    path = client.call("party.move", campaign=campaign, answers=ANSWERS, **goal)["path"]
    player = Connection()
    player.call("hello", role="player")
    player.call("campaign.subscribe", campaign=campaign)
    return campaign, party["node"], player, path


def run():
    for side in SIDES:
        command = [ROOT / "build/tests/bench-step", str(side)]
        runs = [float(subprocess.check_output(command)) for _ in range(7)]
        print(f"The rule, {side}x{side}: {min(runs):.1f} to {max(runs):.1f} µs")
    mapwright("plugins", "list")
    client = Connection()
    towns = {side: make_town(client, side) for side in SIDES}
    seconds = {side: [] for side in SIDES}
    for _ in range(ROUNDS):
        for side, (campaign, node, player, path) in towns.items():
            ops = [{"op": "hide", "node": node}, {"op": "party.place", "node": node} | path[0]]
            client.call("campaign.apply", campaign=campaign, ops=ops)
            player.read()
            for cell in path[1:]:
                start = time.perf_counter()
                client.call("party.move", campaign=campaign, enter=False, answers=ANSWERS, **cell)
                player.read()
                seconds[side].append(time.perf_counter() - start)
    for side, samples in seconds.items():
        print(f"On disk and with a player, {side}x{side}: {median(samples) * 1000:.2f} ms")
