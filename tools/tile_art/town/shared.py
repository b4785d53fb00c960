"""The colours that tiles share with pictures, and the sides on which each piece goes on."""

import json
from pathlib import Path

from ..palette import Ramp
from ..shapes import JUNCTIONS, SIDES

COLORS = json.loads((Path(__file__).resolve().parents[3] / "data/art/town.json").read_bytes())
PIECES = {"post": "", "h": "ew", "v": "ns"} | JUNCTIONS | {f"end-{side}": side for side in SIDES}


def ramps(group: str) -> dict[str, Ramp]:
    return {
        name: Ramp(tones["dark"], tones["color"], tones["light"])
        for name, tones in COLORS[group].items()
    }
