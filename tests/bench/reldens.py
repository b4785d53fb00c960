"""Reldens' examples as whole commands: Reldens and Mapwright in turn."""

import json
import os
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from harness import (
    CLI,
    PEER,
    mapwright,
    our_processes,
    peak_megabytes,
    proportional_megabytes,
    spread,
    stop_daemon,
    time_command,
)

EXAMPLE = PEER / "examples/layer-elements-composite"
ROUNDS = 11


def time_peer(script):
    before = set((EXAMPLE / "generated").iterdir())
    figures = time_command("node", script, cwd=EXAMPLE)
    made = set((EXAMPLE / "generated").iterdir()) - before
    assert any(path.suffix == ".json" for path in made), "Reldens made no map"
    for path in made:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return figures


def time_ours(config, seed, *more):
    shutil.rmtree("out", ignore_errors=True)
    words = ["generate", "composite", "--options", EXAMPLE / config, "--seed", seed, *more]
    return time_command(CLI, *words, "-o", "out/")[0]


def our_megabytes():
    return sum(map(peak_megabytes, our_processes()))


def compare(peer, cold, warm):
    for name, ours in ("no daemon running", cold), ("a daemon running", warm):
        print(f"{name:20} {spread(ours)}  {median(peer) / median(ours):.1f} times as fast")


@dataclass
class Race:
    script: str
    config: str
    peer_rounds: int = ROUNDS

    def run(self):
        peer, cold, warm, memory = [], [], [], []
        for turn in range(ROUNDS):
            if turn < self.peer_rounds:
                peer.append(time_peer(self.script))
            stop_daemon()
            cold.append(time_ours(self.config, turn))
            warm.append(time_ours(self.config, ROUNDS + turn))
            memory.append(our_megabytes())
        seconds, megabytes = zip(*peer, strict=True)
        print(f"Reldens 0.31.0       {spread(seconds)}")
        compare(seconds, cold, warm)
        print(f"peak memory: Reldens {median(megabytes):.0f} MB", end="; ")
        print(f"the daemon and its workers {max(memory):.0f} MB")


town = Race("generate-with-loader.js", "map-composite-data.json").run
dungeon = Race("generate-with-loader-dungeon.js", "map-composite-data-dungeon.json", 3).run
associations = Race(
    "generate-with-loader-multiples-with-associations.js",
    "map-composite-data-with-associations.json",
    3,
).run


def picture():
    time_ours("map-composite-data.json", 1)
    (town,) = Path("out").glob("*.json")
    # Its bytes differ, or a warm worker would not have to parse it.
    twin = town.with_name("twin.tmj")
    twin.write_bytes(town.read_bytes() + b"\n")
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    peer, cold, warm = [], [], []
    for _ in range(ROUNDS):
        words = ["tmxrasterizer", "--no-smoothing", town, "theirs.png"]
        peer.append(time_command(*words, env=offscreen, stderr=subprocess.DEVNULL)[0])
        stop_daemon()
        for ours, path in (cold, town), (warm, twin):
            ours.append(time_command(CLI, "render", path, "-o", "ours.png")[0])
    print(f"tmxrasterizer        {spread(peer)}")
    compare(peer, cold, warm)
    for name in "theirs.png", "ours.png":
        print(f"{name}: {Path(name).stat().st_size / 1000:.0f} kB")


def idle():
    def report(label):
        pids = our_processes()
        total = sum(map(proportional_megabytes, pids))
        print(f"{label:44} {total:5.1f} MB in {len(pids)} processes")

    mapwright("plugins", "list")
    report("just started")
    time_ours("map-composite-data.json", 1, "-o", "town.png")
    report("after Reldens' town and its picture")
    mapwright("generate", "world", "--size", "2048x2048", "-o", "world.json")
    mapwright("generate", "town", "--seeds", "1..20", "-o", "town-{seed}.png")
    time.sleep(15)
    report("15 s after a huge world and 20 drawn towns")


def tenfold_quantities():
    for layer in json.loads((EXAMPLE / "reldens-town-composite.json").read_text())["layers"]:
        element = "-".join(layer["name"].split("-")[:2])
        for each in layer.get("properties", []):
            if each["name"] == "quantity":
                yield element, 10 * each["value"]


def time_plain_write(data):
    start = time.perf_counter()
    Path("out/copy").write_bytes(data)
    return time.perf_counter() - start


def tenfold():
    config, quantities = "map-composite-data.json", dict(tenfold_quantities())
    settings = [f"--set=elementsQuantity.{name}={count}" for name, count in quantities.items()]
    request = {
        "archetype": "composite",
        "optionsFile": str(EXAMPLE / config),
        "options": {"elementsQuantity": quantities},
        "outputs": [],
    }
    time_ours(config, 0)
    ours, unwritten, plain, sizes = [], [], [], []
    for seed in range(ROUNDS):
        words = ["call", "map.generate", json.dumps(request | {"seed": seed})]
        unwritten.append(time_command(CLI, *words)[0])
        ours.append(time_ours(config, seed, *settings))
        data = b"".join(path.read_bytes() for path in Path("out").iterdir())
        plain.append(time_plain_write(data))
        sizes.append(len(data) / 1e6)
    print(f"the whole command    {spread(ours)}")
    print(f"with no output       {spread(unwritten)}")
    print(f"a plain write        {spread(plain)}  of {median(sizes):.0f} MB")
    print(f"peak memory: the daemon and its workers {our_megabytes():.0f} MB")
