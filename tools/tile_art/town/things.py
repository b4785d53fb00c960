"""What stands on a cell of its own."""

from random import Random

from ..palette import COPPER, LEAF, PALE_WOOD, STONE, THATCH, WOOD, Ramp
from ..ramparts import turret
from ..shapes import puff, ring, shadow
from ..svg import circle, cord, join, oval, path, rect, stroke, through


def crown(x: float, y: float, r: float, colors: Ramp) -> str:
    rng = Random(x + r)
    return join(
        shadow(x + r / 6, y + r / 6, r * 0.95, r * 0.95),
        path(puff(rng, x, y, r, r, 9), colors.dark, 1, edge=colors.deep),
        path(puff(rng, x - r / 8, y - r / 8, r * 0.72, r * 0.72, 7), colors.mid),
        path(puff(rng, x - r / 4, y - r / 4, r * 0.36, r * 0.36, 5), colors.light),
    )


def boat() -> str:
    return join(
        path("M32 5Q49 22 41 57H23Q15 22 32 5z", PALE_WOOD.light, 1.2),
        path("M32 11Q44 25 38 53H26Q20 25 32 11z", WOOD.mid),
        cord("M24 28H40M24 42H40", PALE_WOOD.mid, 3.5),
    )


def cart() -> str:
    return join(
        shadow(35, 39, 14, 16),
        cord("M26 24 28 7M38 24 36 7", WOOD.light, 1.6),
        cord("M19 32v14M45 32v14", WOOD.dark, 2.6),
        rect(22, 22, 20, 30, PALE_WOOD.mid, 1.2),
        stroke("M27 23v28M32 23v28M37 23v28", WOOD.dark, 0.7),
    )


def haystack() -> str:
    straws = zip(ring(31, 31, 5, 5, 14), ring(31, 31, 15, 15, 14), strict=True)
    return join(
        shadow(36, 36, 17, 17),
        circle(31, 31, 17, THATCH.mid, 1),
        circle(28, 28, 11, THATCH.light),
        stroke("".join(through(straw) for straw in straws), THATCH.dark, 0.8),
    )


def statue() -> str:
    return join(
        shadow(36, 36, 17, 17),
        rect(17, 17, 30, 30, STONE.mid, 1.2),
        rect(22, 22, 20, 20, STONE.light, 0.8),
        oval(32, 32, 8, 4.5, COPPER.mid, 0.9),
        circle(32, 31, 3.4, COPPER.light, 0.9),
    )


def tiles() -> dict[str, str]:
    drawn = {"tower": turret(30, 30, 27), "tree": crown(30, 30, 26, LEAF)}
    return drawn | {draw.__name__: draw() for draw in (boat, cart, haystack, statue)}
