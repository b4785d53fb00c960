"""Grass, road, hedge and the small decorations scattered on the grass."""

import math

from .canvas import TILE, Canvas, Point, box, oval
from .foliage import clump
from .palette import CLAY, GRASS, LEAF, PINK, PLASTER, ROAD, SLATE, STONE, THATCH, WOOD, Color

NW, NE, SW, SE = (0, 0), (TILE, 0), (0, TILE), (TILE, TILE)
WET_CORNERS: dict[str, set[Point]] = {
    "top-left": {SE},
    "top-center": {SW, SE},
    "top-right": {SW},
    "middle-left": {NE, SE},
    "pathTile": {NW, NE, SW, SE},
    "middle-right": {NW, SW},
    "bottom-left": {NE},
    "bottom-center": {NW, NE},
    "bottom-right": {NW},
    "corner-top-left": {NE, SW, SE},
    "corner-top-right": {NW, SW, SE},
    "corner-bottom-left": {NW, NE, SE},
    "corner-bottom-right": {NW, NE, SW},
}
HEDGE_CELLS: dict[str, Point] = {
    "border-top-left": (0, 0),
    "border-top": (1, 0),
    "border-top-right": (2, 0),
    "border-left": (0, 1),
    "border-right": (2, 1),
    "border-bottom-left": (0, 2),
    "border-bottom": (1, 2),
    "border-bottom-right": (2, 2),
}
COBBLES = """
    1333321133321111 3322222132222133 2222222122222132 2222221112221122
    2111111331111112 1133311322133311 1322221111322222 1222222131222222
    1222222121222221 1122221111122211 3111111333311113 2213313222221332
    2213221222221222 2212221222221222 2111211122211122 1111111111111111
"""


def grass() -> Canvas:
    art = Canvas()
    art.rect(0, 0, TILE, TILE, GRASS[2])
    for x, y in ((1, 2), (10, 6), (4, 12)):
        art.stamp(x, y, "1.1 .1.", GRASS)
    for x, y in ((8, 1), (3, 7), (13, 12)):
        art.stamp(x, y, "3. 31", GRASS)
    return art


def road_depth(wet: set[Point], x: int, y: int) -> float:
    """How far inside the road a pixel lies; negative on the dry side."""

    def distance(corner: Point) -> float:
        return math.hypot(x + 0.5 - corner[0], y + 0.5 - corner[1])

    if len(wet) == 4:
        return TILE
    if len(wet) == 3:
        return distance(({NW, NE, SW, SE} - wet).pop()) - TILE / 2
    if len(wet) == 1:
        return TILE / 2 - distance(min(wet))
    (ax, ay), (bx, _) = wet
    across, along = (abs(x + 0.5 - ax), y) if ax == bx else (abs(y + 0.5 - ay), x)
    return TILE / 2 - across + {3: 1, 4: 1, 5: 1, 10: -1, 11: -1}.get(along, 0)


def road(wet: set[Point]) -> Canvas:
    """Cobbles that give way to bare earth and then to a fringe of darker grass."""
    art = Canvas()
    art.stamp(0, 0, COBBLES, ROAD)
    for x, y in box(0, 0, TILE, TILE):
        depth = road_depth(wet, x, y)
        if depth < -1:
            del art.pixels[x, y]
        elif depth < 3:
            art.put(x, y, GRASS[0] if depth < 0 else ROAD[0] if depth < 1 else ROAD[1])
    return art


def hedge() -> Canvas:
    """A closed frame of 3x3 tiles whose sides repeat."""
    art = Canvas(3, 3)
    for column, row in box(1, 1, 5, 5):
        if {column, row} & {1, 5}:
            cx, cy = column * 8, row * 8 - 1
            shrub = art.blank()
            shrub.oval(cx, cy, 6, 6, LEAF[1])
            clump(shrub, cx, cy, 6, 2.7)
            for point in oval(cx, cy, 6, 6):
                art.put(*point, shrub.pixels[point])
    return art.outline(LEAF[0]).with_shadow(1, 2)


def keyed_tiles() -> dict[str, Canvas]:
    """Every annotated tile by the value of its `key` property."""
    frame = hedge()
    return (
        {"groundTile": grass()}
        | {key: road(wet) for key, wet in WET_CORNERS.items()}
        | {key: frame.crop(*cell) for key, cell in HEDGE_CELLS.items()}
    )


def decorations() -> list[Canvas]:
    def scatter(sprite: str, colors: tuple[Color, ...], *spots: Point) -> Canvas:
        art = Canvas()
        for x, y in spots:
            art.stamp(x, y, sprite, (GRASS[0], LEAF[2], *colors))
        return art

    daisy = ".2. 232 020 .1."
    tuft = "...2... .2.0..2 .0.0.0. ..010.. ..111.."
    return [
        scatter(daisy, (PLASTER[2], THATCH[2]), (2, 3), (10, 6), (5, 10)),
        scatter(daisy, (PINK[1], PINK[0]), (9, 2), (4, 8)),
        scatter(daisy, (THATCH[4], CLAY[3]), (3, 4), (10, 9)),
        scatter("3.3 322 .2. 01. .10", (CLAY[2], CLAY[3]), (4, 3), (9, 7)),
        scatter(".3. 32. .23 .1. 01.", (SLATE[2], SLATE[4]), (3, 7), (7, 4), (11, 8)),
        scatter(tuft, (LEAF[4],), (4, 6)),
        scatter(tuft, (LEAF[4],), (1, 2), (8, 9)),
        scatter("0...0 .0.0. .0.0.", (), (2, 9), (9, 4)),
        scatter("20.20 00.00 ..1.. .20.. .00..", (LEAF[4],), (2, 3), (9, 8)),
        scatter(".554...... 54443..... 244320.54. .2220..330", STONE, (3, 7)),
        scatter(
            "..333.. .35333. 3333532 .22222. ..454.. .04540.",
            (WOOD[0], CLAY[2], PLASTER[0], PLASTER[2]),
            (5, 5),
        ),
    ]
