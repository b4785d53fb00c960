"""The tiles of a pond that can take any shape."""

from .canvas import TILE, Canvas, Point, box
from .ground import road_depth
from .palette import EARTH, GRASS, LEAF, PINK, ROAD, THATCH, WATER

FRAMES = 4


def bank(wet: set[Point]) -> Canvas:
    """Open water, shallows and a sandy shore. The far shore shows its earth."""
    art = Canvas()
    for x, y in box(0, 0, TILE, TILE):
        depth = road_depth(wet, x, y) + 3
        faces_us = road_depth(wet, x, y + 1) - road_depth(wet, x, y - 1) > 1
        shore = (EARTH[2], EARTH[1], WATER[0]) if faces_us else (ROAD[2], ROAD[1], WATER[3])
        bands = (GRASS[0], ROAD[0], *shore, WATER[2], WATER[2], WATER[2 - (x + y) % 2])
        if depth >= -1:
            art.put(x, y, bands[int(depth + 1)] if depth + 1 < len(bands) else WATER[1])
    return art


def ripples(frame: int) -> Canvas:
    art = Canvas()
    art.rect(0, 0, TILE, TILE, WATER[1])
    for phase, x, y in ((0, 1, 3), (2, 9, 11)):
        art.stamp(x, y, ("..22..", ".2332.", "22..22", "2....2")[(frame + phase) % FRAMES], WATER)
    return art


def lily(frame: int, blooms: bool) -> Canvas:
    """A pad that bobs by a pixel."""
    art = Canvas()
    pad = "..22211.. .222211.1 222111111 211111111 01111111. .0000000."
    art.stamp(3, 5 + frame, pad, (WATER[0], LEAF[3], LEAF[4]))
    if blooms:
        art.stamp(5, 4 + frame, "..1.. 1.1.1 11211 .000.", (*PINK, THATCH[4]))
    return art
