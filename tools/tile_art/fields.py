"""Farmland: hedged plots on grass, which make a patchwork wherever they lie together."""

from random import Random

from . import palette as p
from .palette import Ramp
from .plants import bush
from .props import haystack
from .shapes import dots, stamp
from .svg import Point, box, flood, join, path, stroke, transposed

WHEAT = p.ramp("c49a42 e2bf5c f4dc86")
BARLEY = p.ramp("86a440 b3c65c d2dc80")


def plot(x: float, y: float, w: float, h: float, crop: Ramp) -> str:
    """Furrows that run east to west."""
    count = round(h / 6.5)
    rows = [(x + 1, y + h * (i + 0.5) / count) for i in range(count)]
    return join(
        path(box(x, y, w, h), crop.dark, 5, edge=p.GRASS.dark),
        path(box(x, y, w, h), crop.mid, 3, edge=crop.mid),
        stroke(stamp(rows, f"m0 1.8h{w - 2}"), crop.dark, 1.5),
        stroke(stamp(rows, f"m0-.6h{w - 2}"), crop.light, 2),
    )


def planted(rng: Random, x: float, y: float, columns: int, rows: int) -> list[Point]:
    return [
        (x + 7 * i + rng.uniform(-0.6, 0.6), y + 6.5 * j)
        for j in range(rows)
        for i in range(columns)
    ]


def wheat(rng: Random) -> str:
    ears = stamp(planted(rng, 10, 10, 7, 8)[::2], "m-1 0-.6-2.4m2.2 2.4.6-2.4")
    return join(plot(5, 5, 54, 54, WHEAT), stroke(ears, WHEAT.dark, 0.8), haystack(49, 55, 0.9))


def cabbages(rng: Random) -> str:
    heads = planted(rng, 11, 7.5, 7, 4)
    return join(
        plot(5, 5, 54, 26, p.SOIL),
        dots(heads, p.LEAF.dark, 5.4),
        dots([(x - 0.4, y - 0.5) for x, y in heads], p.LIME.light, 3.8),
        plot(5, 39, 54, 20, BARLEY),
    )


def seedlings(rng: Random) -> str:
    shoots = dots(planted(rng, 11, 29, 7, 5), p.LIME.light, 3.2)
    strips = transposed(plot(5, 5, 54, 13, WHEAT), plot(5, 26, 54, 33, p.SOIL), shoots)
    return strips + bush(rng, 22, 50, 4.5) + bush(rng, 21, 57, 3.6, p.LIME)


def tiles() -> dict[str, str]:
    crops = enumerate((wheat, cabbages, seedlings), 1)
    return {f"farmland-{i}": flood(p.GRASS.mid) + crop(Random(i)) for i, crop in crops}
