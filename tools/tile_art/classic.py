"""The tiles of glyph maps that stand on a floor. Most are drawn as the props that they resemble."""

from random import Random

from . import palette as p
from .docks import deck, pile
from .furniture import dungeon, items, litter, seats, stairs, stonework, storage, tables, tombs
from .furniture.brush import strewn
from .plants import broadleaf
from .svg import at, cord, join


def bridge() -> str:
    piles = (pile(x, y) for x in (8, 32, 56) for y in (11, 51))
    return join(deck(-8, 10, 80, 42), cord("M-4 11H68M-4 51H68", p.WOOD.mid, 2.4), *piles)


def treasure() -> str:
    return items.coins(strewn(Random("treasure"), 32, 45, 24, 13, 44), 3) + storage.chest(32, 25)


def tiles() -> dict[str, str]:
    return {
        "tree": at(0, 0, broadleaf(Random("tree"), 16, 13.5, 12.5), scale=2),
        "bridge": bridge(),
        "stairsUp": stairs.stairs_up(),
        "stairsDown": stairs.stairs_down(),
        "altar": stonework.altar(),
        "pillar": stonework.pillar(),
        "grave": tombs.grave(),
        "trap": dungeon.trap(),
        "cage": dungeon.cage(),
        "bar": dungeon.bars(),
        "treasure": treasure(),
        "shop": tables.stall(),
        "table": tables.table(),
        "throne": seats.throne(),
        "blood": litter.stain(),
    }
