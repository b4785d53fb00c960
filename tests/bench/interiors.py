"""a large dungeon, a building, and ten times the rooms"""

import json
import random
import subprocess
import sys
import time
from functools import partial
from statistics import median

from campaign import Connection, request
from harness import ROOT, mapwright

sys.path.append(str(ROOT / "tests/e2e"))
from support.plans import random_rings, random_tree  # noqa: E402

SEEDS = 201
# A shared host has slow spells, so each figure is taken this often.
PASSES = 5
ENVIRONS = ["house", "inn", "tavern", "shop", "temple"]
# Each has its size, its options and the milliseconds that it may take.
TARGETS = {
    "A large dungeon": ("dungeon", "large", {}, 3),
    "A large cave": ("cave", "large", {}, None),
    **{
        f"A building: {environ}": ("building", None, {"environ": environ, "cellar": 0}, 1)
        for environ in ENVIRONS
    },
    "A castle": ("castle", None, {"dungeon": 0}, None),
}
MOST_GROWTH = 15


def dungeon(count):
    return {"rooms": count}


def plan(count, graph=None):
    links = graph(random.Random(1), count) if graph else []
    rooms = {"rooms": [{"id": f"r{i}"} for i in range(count)]}
    return (
        rooms | {"connections": [{"from": f"r{a}", "to": f"r{b}"} for a, b in links]}
        if links
        else rooms
    )


# The label, the archetype, what makes its options, the fewer rooms, and the seeds.
GROWTH = [
    ("A dungeon", "dungeon", dungeon, 20, 41),
    ("A dungeon", "dungeon", dungeon, 200, 5),
    ("A plan", "plan", plan, 20, 21),
    ("A plan of a tree", "plan", partial(plan, graph=random_tree), 20, 11),
    ("A plan of rings", "plan", partial(plan, graph=random_rings), 20, 11),
]


def in_process(archetype, size, options, seeds):
    """The median milliseconds of the first floor alone."""
    module = ROOT / f"build/plugins/{'plan' if archetype == 'plan' else 'interior'}.so"
    words = [module, size or "0", str(seeds), archetype, json.dumps(options)]
    words.insert(0, ROOT / "build/tests/bench-generate")
    return float(subprocess.check_output(words).split()[1]) * 1000


def through_daemon(archetype, size, options, seeds):
    """The same for a request that makes all of its floors and writes nothing."""
    client = Connection()
    job = {"archetype": archetype, "options": options} | ({"size": size} if size else {})

    def milliseconds(seed):
        line = request("map.generate", **job, seed=seed, outputs=[])
        start = time.perf_counter()
        client.socket.sendall(line)
        client.read()
        return (time.perf_counter() - start) * 1000

    return median(map(milliseconds, range(1, seeds + 1)))


def verdict(figure, most):
    return "" if most is None else f"  (at most {most}: {'met' if figure <= most else 'MISSED'})"


def run():
    mapwright("plugins", "list")
    for measure in in_process, through_daemon:
        print(f"{measure.__name__.replace('_', ' ').capitalize()}: ms, best and worst pass")
        for label, (*job, most) in TARGETS.items():
            best, *_, worst = sorted(measure(*job, SEEDS) for _ in range(PASSES))
            print(f"  {label:36}{best:8.2f}{worst:8.2f}{verdict(best, most)}", flush=True)
        for label, archetype, options, rooms, seeds in GROWTH:
            # In turn, so that a slow spell meets both.
            passes = [
                [measure(archetype, None, options(n), seeds) for n in (rooms, 10 * rooms)]
                for _ in range(PASSES)
            ]
            few, many = map(min, zip(*passes, strict=True))
            print(
                f"  {f'{label}, {rooms} and {10 * rooms} rooms':36}{few:8.2f}{many:8.2f}",
                f"{many / few:5.1f} times{verdict(many / few, MOST_GROWTH)}",
                flush=True,
            )
