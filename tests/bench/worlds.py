"""generated maps, from the request to its answer, with nothing to write"""

import json
import shutil
import subprocess
import time
from statistics import median

from campaign import Connection, request
from harness import CLI, mapwright, spread, time_command

ARCHETYPES = [
    *["wilderness", "highlands", "frontier", "desert", "wetlands", "island", "world", "town"],
    *["dungeon", "cave", "castle", "building"],
]
SIDES = [48, 256, 512, 1024, 2048]


def run():
    mapwright("plugins", "list")
    client = Connection()

    def generate(archetype, seed, side, **more):
        params = {"archetype": archetype, "seed": seed, "size": f"{side}x{side}", "outputs": []}
        line = request("map.generate", **params, **more)
        start = time.perf_counter()
        client.socket.sendall(line)
        reply = client.read()
        seconds = time.perf_counter() - start
        return seconds, len(json.loads(reply)["result"]["maps"])

    print("Median ms at 48x48, and ns a cell at", *SIDES[1:])
    for archetype in ARCHETYPES:
        first, *rest = (
            median(generate(archetype, seed, side)[0] for seed in range(201 if side == 48 else 3))
            for side in SIDES
        )
        each = (
            f"{seconds / side**2 * 1e9:7.0f}" for seconds, side in zip(rest, SIDES[1:], strict=True)
        )
        print(f"{archetype:12}{first * 1000:6.2f}", *each)
    print(
        f"A 1x1 town, for the round trip: {spread([generate('town', n, 1)[0] for n in range(201)])}"
    )
    for options in ({}, {"threads": 1}):
        runs = [generate("world", seed, 48, depth=9, options=options) for seed in range(1, 22)]
        print(
            f"A vast world {options}, {median(n for _, n in runs)} maps:",
            spread([s for s, _ in runs]),
        )
    whole = []
    for seed in range(1, 6):
        shutil.rmtree("out", ignore_errors=True)
        words = f"generate world --size vast --depth 9 --seed {seed} -o out/".split()
        whole.append(time_command(CLI, *words, stderr=subprocess.DEVNULL)[0])
    print("The same as a command that writes Tiled files:", spread(whole))
