"""Reldens' town example as a whole command: Reldens and Mapwright in turn."""

import json
import shutil
from statistics import median

from harness import CLI, PEER, mapwright, peak_megabytes, spread, stop_daemon, time_command

ROUNDS = 11
EXAMPLE = PEER / "examples/layer-elements-composite"


def time_peer():
    before = set((EXAMPLE / "generated").iterdir())
    figures = time_command("node", "generate-with-loader.js", cwd=EXAMPLE)
    made = set((EXAMPLE / "generated").iterdir()) - before
    assert any(path.suffix == ".json" for path in made), "Reldens made no map"
    for path in made:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    return figures


def time_ours(seed):
    options = EXAMPLE / "map-composite-data.json"
    words = ["generate", "composite", "--options", options, "--seed", seed, "-o", "out/"]
    seconds, megabytes = time_command(CLI, *words)
    shutil.rmtree("out")
    return seconds, megabytes


def run():
    peer, cold, warm, peer_memory, our_memory = [], [], [], [], []
    for turn in range(ROUNDS):
        seconds, megabytes = time_peer()
        peer.append(seconds)
        peer_memory.append(megabytes)
        stop_daemon()
        cold.append(time_ours(turn)[0])
        warm.append(time_ours(ROUNDS + turn)[0])
        status = json.loads(mapwright("status", "--json"))
        our_memory.append(sum(peak_megabytes(each["pid"]) for each in [status, *status["workers"]]))
    print(f"Reldens 0.31.0       {spread(peer)}")
    for name, ours in ("no daemon running", cold), ("a daemon running", warm):
        print(f"{name:20} {spread(ours)}  {median(peer) / median(ours):.1f} times as fast")
    print(f"peak memory: Reldens {median(peer_memory):.0f} MB", end="; ")
    print(f"the daemon and its workers {median(our_memory):.0f} MB")
