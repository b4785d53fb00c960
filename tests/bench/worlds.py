"""the generators of open country, towns and worlds"""

import itertools
import json
import shutil
import subprocess
import time
from collections import defaultdict
from statistics import median

from campaign import Connection, request
from harness import CLI, ROOT, mapwright, spread, time_command

SEEDS_BY_SIDE = {48: 201, 256: 11, 512: 3, 1024: 1, 2048: 1}
# A shared host has slow spells, so each figure is taken this often.
PASSES = 7
PRESETS = "small", "medium", "large", "huge", "vast"
# What a town's report counts among its buildings, though it has no inside.
OPEN_PLACES = {"well", "fountain", "market", "graveyard"}


def time_generators():
    seconds = defaultdict(lambda: defaultdict(list))
    for _, side in itertools.product(range(PASSES), SEEDS_BY_SIDE):
        words = [ROOT / "build/plugins/outdoors.so", str(side), str(SEEDS_BY_SIDE[side])]
        lines = subprocess.check_output([ROOT / "build/tests/bench-generate", *words], text=True)
        for archetype, figure in map(str.split, lines.splitlines()):
            seconds[archetype][side].append(float(figure))
    print("One map: ms at 48x48, best and worst pass; then the best ns a cell at", *SEEDS_BY_SIDE)
    for archetype, by_side in seconds.items():
        each = (f"{min(figures) / side**2 * 1e9:6.0f}" for side, figures in by_side.items())
        print(f"{archetype:12}{min(by_side[48]) * 1000:5.2f}{max(by_side[48]) * 1000:5.2f}", *each)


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


def time_town():
    words = [ROOT / "build/plugins/outdoors.so", "vast", "51", "town", "{}"]
    command = [ROOT / "build/tests/bench-generate", *words]
    seconds = [float(subprocess.check_output(command).split()[1]) for _ in range(PASSES)]
    print("A vast town, the median of each pass:".ljust(52), spread(seconds))


def count_buildings():
    client, medians = Connection(), []
    for size in PRESETS:
        counts = []
        for seed in range(1, 52):
            client.socket.sendall(
                request("map.generate", archetype="town", seed=seed, size=size, outputs=[])
            )
            kinds = json.loads(client.read())["result"]["report"]["buildings"]
            counts.append(sum(count for kind, count in kinds.items() if kind not in OPEN_PLACES))
        medians.append(f"{size} {median(counts)}")
    print("Buildings in the median town:".ljust(52), ", ".join(medians))


def run():
    time_generators()
    time_town()
    mapwright("plugins", "list")
    count_buildings()
    time_requests("A request for a vast wilderness", 201, archetype="wilderness")
    time_requests("For a vast world", 21, archetype="world", depth=9)
    time_requests("On one thread", 21, archetype="world", depth=9, options={"threads": 1})
    whole = []
    for seed in range(1, 8):
        shutil.rmtree("out", ignore_errors=True)
        words = f"generate world --size vast --depth 9 --seed {seed} -o out/".split()
        whole.append(time_command(CLI, *words, stderr=subprocess.DEVNULL)[0])
    print("As a command that writes its Tiled files:".ljust(52), spread(whole))
