"""Isometric, staggered and hexagonal maps drawn by Tiled and by Mapwright"""

import json
import os
import random
import subprocess
from pathlib import Path
from statistics import median

from PIL import Image

from harness import CLI, spread, stop_daemon, time_command

ROUNDS = int(os.environ.get("ROUNDS", "7"))
STAGGER = {"staggeraxis": "y", "staggerindex": "odd"}
DIAMONDS = {"tilewidth": 64, "tileheight": 32}
HEXES = {"tilewidth": 14, "tileheight": 12, "hexsidelength": 6} | STAGGER
# Tiled's own example sheets: the file, the side of a tile, and its offset.
GRASS = ("isometric_grass_and_water.png", 64, 16)
HEX_MINI = ("hexmini.png", 18, 1)
MAPS = [
    ("isometric", DIAMONDS, GRASS, [(25, 25), (100, 100)]),
    ("staggered", DIAMONDS | STAGGER, GRASS, [(25, 50), (100, 200)]),
    ("hexagonal", HEXES, HEX_MINI, [(20, 20), (300, 300)]),
]


def make_map(orientation, cells, art, size):
    """Every cell has any tile of the sheet, which is the hardest picture to compress."""
    name, side, offset = art
    sheet = Path(os.environ["MAPWRIGHT_SAMPLES"]) / "tiled" / name
    pixels = Image.open(sheet).size
    count = (pixels[0] // side) * (pixels[1] // side)
    tileset = {"firstgid": 1, "name": "art", "image": str(sheet), "tilecount": count}
    tileset |= {"imagewidth": pixels[0], "imageheight": pixels[1], "columns": pixels[0] // side}
    tileset |= {"tilewidth": side, "tileheight": side, "tileoffset": {"x": 0, "y": offset}}
    extent = {"width": size[0], "height": size[1]}
    data = random.Random(1).choices(range(1, count + 1), k=size[0] * size[1])
    layer = {"type": "tilelayer", "name": "land", "data": data, "visible": True, "opacity": 1}
    head = {"type": "map", "orientation": orientation, "tilesets": [tileset]}
    return json.dumps(head | cells | extent | {"layers": [layer | extent]})


def race(text):
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    peer, cold, warm = [], [], []
    # Their bytes differ, or a warm worker would not have to parse the second.
    Path("cold.tmj").write_text(text)
    Path("warm.tmj").write_text(text + "\n")
    for _ in range(ROUNDS):
        words = ["tmxrasterizer", "--no-smoothing", "cold.tmj", "theirs.png"]
        peer.append(time_command(*words, env=offscreen, stderr=subprocess.DEVNULL)[0])
        stop_daemon()
        for ours, path in (cold, "cold.tmj"), (warm, "warm.tmj"):
            ours.append(time_command(CLI, "render", path, "-o", "ours.png")[0])
    print(f"  tmxrasterizer      {spread(peer)}  {Path('theirs.png').stat().st_size // 1000} kB")
    for name, ours in ("no daemon running", cold), ("a daemon running", warm):
        print(f"  {name:18} {spread(ours)}  {median(peer) / median(ours):.1f} times", end=", ")
        print(f"{Path('ours.png').stat().st_size // 1000} kB")


def run():
    if "MAPWRIGHT_SAMPLES" not in os.environ:
        print("set MAPWRIGHT_SAMPLES to a folder whose tiled/ holds Tiled's example sheets")
        return
    for orientation, cells, art, sizes in MAPS:
        for size in sizes:
            print(f"{orientation} {size[0]}x{size[1]}")
            race(make_map(orientation, cells, art, size))
