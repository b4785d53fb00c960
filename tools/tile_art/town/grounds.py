"""Yards, gardens and fields. Furrows run east to west."""

from random import Random

from ..palette import CREAM, DIRT, GRASS, LIME, RED, SOIL, STONE, Ramp, mix
from ..shapes import dots, scatter, shade, stamp
from ..svg import flood, join, path, rect, stroke
from .shared import COLORS, ramps
from .things import crown

EARTH = COLORS["lands"]["yard"]["color"]


def field(crop: Ramp) -> str:
    rows = [(-4, y) for y in range(5, 64, 16)]
    return join(
        flood(crop.mid),
        stroke(stamp(rows, "h72"), crop.light, 4),
        stroke(stamp(rows, "m0 6h72"), crop.dark, 2.4),
    )


def yard() -> str:
    grit = scatter(Random("yard"), 12)
    return flood(EARTH) + dots(grit[::2], DIRT.dark, 2, 0.5) + dots(grit[1::2], CREAM, 2, 0.5)


def garden() -> str:
    plants = [[(x, y) for x in range(13, 56, 9)] for y in (14, 23, 41, 50)]
    return join(
        flood(GRASS.mid),
        *(rect(6, y, 52, 22, SOIL.mid, r=2) for y in (7.5, 34.5)),
        dots(plants[0] + plants[1] + plants[2], LIME.dark, 7),
        dots(plants[0] + plants[1], LIME.light, 4),
        dots(plants[3], RED.light, 4.5),
    )


def orchard() -> str:
    trees = ((17, 17), (47, 47))
    fruit = [(x + dx, y + dy) for x, y in trees for dx, dy in ((-4, 2), (3, -4), (4, 4))]
    return join(
        flood(GRASS.mid), *(crown(x, y, 13, LIME) for x, y in trees), dots(fruit, RED.mid, 3)
    )


def pasture() -> str:
    tufts = stamp(scatter(Random("pasture"), 7, 7), "l-1.5-3m3.5 3 1-3")
    return flood(mix(GRASS.mid, GRASS.light, 0.5)) + stroke(tufts, GRASS.dark, 1)


def graves() -> str:
    plots = [(x, y) for x in (8, 28, 48) for y in (8, 38)]
    return join(
        flood(GRASS.mid),
        shade(stamp(plots, "h9v18h-9z"), 0.18),
        path(stamp(plots, "h9v4h-9z"), STONE.light, 0.9),
    )


def tiles() -> dict[str, str]:
    drawn = {name: field(crop) for name, crop in ramps("fields").items()}
    drawn |= {"court": yard(), "court-garden": garden()}
    return drawn | {draw.__name__: draw() for draw in (yard, garden, orchard, pasture, graves)}
