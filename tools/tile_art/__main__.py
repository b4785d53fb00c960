"""Writes every tile, and the data of pictures: python3 -m tools.tile_art [FOLDER]"""

import json
import sys
from pathlib import Path

from . import (
    atlas,
    biomes,
    civic,
    classic,
    coasts,
    docks,
    doors,
    fields,
    furniture,
    landmarks,
    nature,
    paving,
    ramparts,
    settlements,
    terrain,
    tokens,
    town,
    trades,
    walls,
    ways,
    works,
)
from .svg import document

ART = Path(__file__).resolve().parents[2] / "data" / "art"
OUTDOORS = (biomes, fields, coasts, ways, docks, ramparts, settlements, landmarks, trades, civic)
INDOORS = (paving, walls, furniture, classic)
SCENES = (terrain, nature, works)


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else ART
    folder.mkdir(parents=True, exist_ok=True)
    for module in (*OUTDOORS, *INDOORS, *SCENES, doors, tokens, town):
        for name, drawing in module.tiles().items():
            (folder / f"{name}.svg").write_text(document(drawing))
    (folder / "grounds.json").write_text(json.dumps(biomes.ranks(), indent=2) + "\n")
    (folder / "crowns.json").write_text(nature.trees.crowns_json())
    (folder / "symbols.json").write_text(atlas.symbols_json())
    (folder / "ink-symbols.json").write_text(atlas.ink_symbols_json())
    (folder / "hex-symbols.json").write_text(atlas.hex_symbols_json())


if __name__ == "__main__":
    main()
