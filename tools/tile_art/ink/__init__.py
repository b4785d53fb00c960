"""The symbols of the ink style, for data/ink: python3 -m tools.tile_art.ink [FOLDER]

Each lies where its painted tile does, with its back to the north. A prop of several cells is one
drawing, named for its family. Plain floors and grounds have none.
"""

from ...catalog import FAMILIES
from . import barriers, camps, dungeon, floors, furniture, land, nature, places, tokens, works
from .pen import document

MODULES = (furniture, dungeon, floors, nature, camps, works, barriers, land, places, tokens)


def files() -> dict[str, str]:
    """The text of each file, by its name."""
    return {
        f"{name}.svg": document(drawing, *FAMILIES.get(name, {}).get("size", (1, 1)))
        for module in MODULES
        for name, drawing in module.symbols().items()
    }
