"""a 48x48 map laid with a skin's terrains"""

import os
import subprocess
from pathlib import Path

from harness import ROOT
from interiors import verdict

MOST = 5
SEEDS = 25
SAMPLES = Path(os.environ.get("MAPWRIGHT_SAMPLES", ROOT.parent / "shared/samples"))
PLUGINS = ROOT / "build/plugins"
MAPS = {
    "desert": "outdoors",
    "wilderness": "outdoors",
    "town": "outdoors",
    "scene": "scene",
    "dungeon": "interior",
}


def held(tileset):
    """Returns a map that refers to a tileset, since the loader reads only maps."""
    path = Path(f"{tileset.stem}.tmx")
    side = 'tilewidth="1" tileheight="1"'
    path.write_text(
        f'<map width="1" height="1" {side}><tileset firstgid="1" source="{tileset}"/></map>'
    )
    return path


def run():
    print("Median ms of processor time, in process")
    for skin in ROOT / "data/examples/meadow/meadow.tsx", SAMPLES / "tiled/desert.tsx":
        for archetype, module in MAPS.items() if skin.exists() else ():
            words = [
                PLUGINS / f"{module}.so",
                archetype,
                "48",
                str(SEEDS),
                PLUGINS / "tiled.so",
                held(skin),
            ]
            time = float(subprocess.check_output([ROOT / "build/tests/bench-skin", *words])) * 1000
            print(f"  {skin.name:12}{archetype:12}{time:8.2f}{verdict(time, MOST)}", flush=True)
