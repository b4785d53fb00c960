"""The symbols of the ink style, for data/ink: python3 -m tools.tile_art.ink [FOLDER]

Each lies where its painted tile does, with its back to the north. A prop of several cells is one
drawing, named for its family. Plain floors and grounds have none.
"""

import re

from ...catalog import FAMILIES
from . import barriers, camps, dungeon, floors, furniture, land, nature, places, tokens, works
from .pen import document

MODULES = (furniture, dungeon, floors, nature, camps, works, barriers, land, places, tokens)
# What is seen from the side, and would lie on its back if it turned with its cell.
UPRIGHT = re.compile(
    r"grave|interior-(anvil|mushrooms|crystals)|outdoor-(ice-spikes"
    r"|toadstools|glowing-mushrooms|reeds|tall-.*grass|tufts"
    r"|cairn|headstone|signpost|notice-board|scarecrow|(black-)?flag|standing-torch)(-\d)?"
)


def files() -> dict[str, str]:
    """The text of each file, by its name."""
    drawings = {name: drawing for module in MODULES for name, drawing in module.symbols().items()}
    return {
        f"{name}.svg": document(
            drawing, FAMILIES.get(name, {}).get("size", [1, 1]), bool(UPRIGHT.fullmatch(name))
        )
        for name, drawing in drawings.items()
    }
