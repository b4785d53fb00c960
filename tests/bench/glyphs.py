"""GlyphWeave's sample maps drawn in glyphs, and a picture read back"""

import os
from pathlib import Path

from harness import CLI, spread, stop_daemon, time_command

RUNS = 21
CASES = [
    ("dungeon-80x48", "--scale 24", "dungeon.png"),
    ("dungeon-80x48", "--scale 24", "dungeon.svg"),
    ("badlands-wadi", "--z 0", "badlands.png"),
    ("badlands-wadi", "--z 0", "badlands.svg"),
    ("badlands-wadi", "--z 0 --scale 24", "badlands-24.png"),
]


def report(label, words, out, cold=False):
    seconds = []
    for _ in range(1 + RUNS):
        if cold:
            stop_daemon()
        seconds.append(time_command(CLI, *words)[0])
    print(label.ljust(48), spread(seconds[1:]), f"{Path(out).stat().st_size / 1000:.0f} kB")


def run():
    samples = Path(os.environ.get("MAPWRIGHT_SAMPLES", "")) / "gemap"
    if not samples.is_absolute() or not samples.is_dir():
        print("Skipped: MAPWRIGHT_SAMPLES is not the full path of a folder that holds gemap/")
        return
    for name, flags, out in CASES:
        words = ["render", samples / f"{name}.gemap", *flags.split(), "-o", out]
        report(f"{name} {flags} as {Path(out).suffix}", words, out)
    words = ["convert", "dungeon.png", "back.gemap", "--set", "width=80"]
    report("The dungeon's PNG to a map", words, "back.gemap")
    words = ["render", samples / "dungeon-80x48.gemap", "-o", "cold.png"]
    report("The dungeon's PNG, with no daemon running", words, "cold.png", cold=True)
