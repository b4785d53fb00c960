"""Everything that stands or lies in a room, seen from straight above in a cell of five feet.

A prop has its back to the north. Maps turn it, so its shadow falls all round.
"""

from . import (
    arcana,
    beds,
    caves,
    coverings,
    crafts,
    dungeon,
    fires,
    litter,
    seats,
    stairs,
    stonework,
    storage,
    tables,
    tombs,
)

FURNITURE = (seats, tables, beds, storage, fires, crafts, arcana)
FIXTURES = (stairs, stonework, tombs, dungeon, caves, litter, coverings)


def tiles() -> dict[str, str]:
    return {
        f"interior-{name}": drawing
        for module in (*FURNITURE, *FIXTURES)
        for name, drawing in module.tiles().items()
    }
