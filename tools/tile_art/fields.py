"""Farmland: hedged plots on grass, which make a patchwork wherever they lie together."""

from random import Random

from . import palette as p
from .palette import Ramp
from .plants import bush
from .props import haystack
from .shapes import between, dots, stamp
from .svg import Point, flood, join, path, stroke, through

WHEAT = p.ramp("c9a84c dec262 ecd680")
BARLEY = p.ramp("94b04c b2c660 c8d678")
LOAM = p.ramp("94784a ad9058 bca268")
# The corners of a plot. Its furrows follow the side from the first to the second.
Plot = tuple[Point, Point, Point, Point]


def furrows(plot: Plot, count: int) -> list[tuple[Point, Point]]:
    shares = ((i + 0.5) / count for i in range(count))
    return [(between(plot[0], plot[3], s), between(plot[1], plot[2], s)) for s in shares]


def tilled(plot: Plot, count: int, crop: Ramp) -> str:
    outline = through(plot) + "z"
    rows = furrows(plot, count)
    return join(
        path(outline, crop.dark, 6, edge=p.GRASS.dark),
        path(outline, crop.mid, 4, edge=crop.mid),
        stroke("".join(through((x + 1, y + 1) for x, y in row) for row in rows), crop.dark, 2.6),
        stroke("".join(through(row) for row in rows), crop.light, 2.6),
    )


def planted(rng: Random, plot: Plot, count: int, per_row: int) -> list[Point]:
    return [
        between(*row, (i + rng.uniform(0.35, 0.65)) / per_row)
        for row in furrows(plot, count)
        for i in range(per_row)
    ]


def wheat(rng: Random) -> str:
    plot: Plot = ((5, 8), (57, 4.5), (59, 56), (7, 59.5))
    ears = stamp(planted(rng, plot, 6, 5), "m-1 1-.6-2.6m2.2 2.6.6-2.6")
    return tilled(plot, 6, WHEAT) + stroke(ears, WHEAT.dark, 0.8) + haystack(46, 52, 1.1)


def cabbages(rng: Random) -> str:
    plot: Plot = ((5, 4.5), (59, 6), (58, 30), (6, 25))
    heads = planted(rng, plot, 3, 6)
    return join(
        tilled(plot, 3, LOAM),
        dots(heads, p.LIME.dark, 6.2),
        dots([(x - 0.4, y - 0.5) for x, y in heads], p.LIME.light, 4.4),
        tilled(((5, 33), (57, 38), (59, 59.5), (6, 58)), 3, BARLEY),
        bush(rng, 49, 37, 5, p.LIME),
    )


def seedlings(rng: Random) -> str:
    plot: Plot = ((35, 5), (30, 59), (58, 58), (59.5, 7))
    return join(
        tilled(((6, 5), (4.5, 57), (22, 59), (27, 4.5)), 3, WHEAT),
        tilled(plot, 3, BARLEY),
        dots(planted(rng, plot, 3, 7), p.LIME.mid, 4),
        bush(rng, 27, 47, 5),
        bush(rng, 26, 54, 4, p.LIME),
    )


def tiles() -> dict[str, str]:
    crops = enumerate((wheat, cabbages, seedlings), 1)
    return {f"farmland-{i}": flood(p.GRASS.mid) + crop(Random(i)) for i, crop in crops}
