"""Paved streets, their bridges, and hedges."""

from random import Random

from ..palette import COBBLES, LEAF, STONE
from ..shapes import dots, shade, stamp
from ..svg import Point, box, dashes, join, rect, stroke, transposed
from .shared import PIECES

WIDTH = 46
STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}


def centre_line(sides: str) -> str:
    ends = [f"{32 + 40 * STEPS[side][0]} {32 + 40 * STEPS[side][1]}" for side in sides]
    if len(ends) == 2:
        return f"M{ends[0]} 32 32 {ends[1]}"
    return "".join(f"M32 32 {end}" for end in ends) or "M32 32h.1"


def stations(sides: str, step: int) -> list[Point]:
    """Points along the arms, from the middle out to the edges."""
    reaches = range(step, 33, step)
    return [
        (32, 32),
        *((32 + STEPS[s][0] * r, 32 + STEPS[s][1] * r) for s in sides for r in reaches),
    ]


def street(sides: str) -> str:
    rng = Random(sides)
    line = centre_line(sides)
    spots = [
        (round(x + rng.uniform(-13, 13)), round(y + rng.uniform(-13, 13)))
        for x, y in stations(sides, 8) * 3
    ]
    setts = [(x, y) for x, y in spots if 5 < x < 57 and 5 < y < 59]
    return join(
        stroke(line, STONE.dark, WIDTH + 2),
        stroke(line, STONE.light, WIDTH),
        stroke(line, COBBLES.dark, WIDTH - 5),
        stroke(line, COBBLES.mid, WIDTH - 7),
        stroke(stamp(setts[::2], "h2"), COBBLES.dark, 3),
        stroke(stamp(setts[1::2], "h2"), COBBLES.light, 3),
    )


def bridge() -> str:
    return join(
        shade(box(0, 56, 64, 7), 0.35),
        street("ew"),
        *(rect(-4, y, 72, 7, STONE.light, 1.2) for y in (6, 51)),
        dashes("M0 9.5H64M0 54.5H64", STONE.dark, 6, 0, 7.5, 1, 7.5),
    )


def hedge(sides: str) -> str:
    bushes = stations(sides, 8)
    return join(
        dots(bushes, LEAF.deep, 15),
        dots(bushes, LEAF.dark, 12.5),
        dots([(x - 1, y - 1) for x, y in bushes], LEAF.mid, 8.5),
        dots([(x - 2, y - 2) for x, y in bushes], LEAF.light, 3),
    )


def tiles() -> dict[str, str]:
    drawn = {"bridge-h": bridge(), "bridge-v": transposed(bridge())}
    for piece, sides in PIECES.items():
        drawn |= {f"street-{piece}": street(sides), f"hedge-{piece}": hedge(sides)}
    return drawn
