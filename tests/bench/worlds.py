"""the generators of open country, towns and interiors"""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from statistics import median

from campaign import Connection, request
from harness import CLI, ROOT, mapwright, spread, time_command

SEEDS_BY_SIDE = {48: 1001, 256: 21, 512: 7, 1024: 3, 2048: 3}


def time_generators():
    seconds = defaultdict(dict)
    for module in ("outdoors", "interior"):
        for side, seeds in SEEDS_BY_SIDE.items():
            words = [ROOT / f"build/plugins/{module}.so", str(side), str(seeds)]
            lines = subprocess.check_output(
                [ROOT / "build/tests/bench-generate", *words], text=True
            )
            for archetype, figure in map(str.split, lines.splitlines()):
                seconds[archetype][side] = float(figure)
    print("One map: ms at 48x48, and then ns a cell at", *SEEDS_BY_SIDE)
    for archetype, by_side in seconds.items():
        each = (f"{figure / side**2 * 1e9:6.0f}" for side, figure in by_side.items())
        print(f"{archetype:12}{by_side[48] * 1000:5.2f}", *each)


def time_requests(label, seeds, **params):
    client, seconds, counts = Connection(), [], []
    for seed in range(1, seeds + 1):
        line = request("map.generate", seed=seed, size="vast", outputs=[], **params)
        start = time.perf_counter()
        client.socket.sendall(line)
        reply = client.read()
        seconds.append(time.perf_counter() - start)
        counts.append(len(json.loads(reply)["result"]["maps"]))
    print(f"{label}, {median(counts)} maps:".ljust(52), spread(seconds))


def run():
    time_generators()
    mapwright("plugins", "list")
    time_requests("A request for a vast wilderness", 201, archetype="wilderness")
    time_requests("For a vast world", 21, archetype="world", depth=9)
    time_requests("On one thread", 21, archetype="world", depth=9, options={"threads": 1})
    whole = []
    for seed in range(1, 8):
        shutil.rmtree("out", ignore_errors=True)
        words = f"generate world --size vast --depth 9 --seed {seed} -o out/".split()
        whole.append(time_command(CLI, *words, stderr=subprocess.DEVNULL)[0])
    print("As a command that writes its Tiled files:".ljust(52), spread(whole))
