"""Trees and smaller growth. Each stands on x, y unless it says otherwise."""

from collections.abc import Iterable
from random import Random

from .palette import CREAM, GOLD, LEAF, OLIVE, PALM, PINE, SNOW, WOOD, Ramp
from .shapes import dots, puff, ring, shadow, stamp
from .svg import Point, at, join, path, stroke, through


def crown(rng: Random, x: float, y: float, r: float, leaf: Ramp, squash: float = 0.92) -> str:
    """A ball of leaves centred on x, y."""
    ry = r * squash
    marks = [(x + r * 0.1, y + ry * 0.1), (x - r * 0.45, y + ry * 0.25)] if r > 8 else []
    return join(
        path(puff(rng, x, y, r, ry, 9 if r > 7 else 7), leaf.dark, 0.9, edge=leaf.deep),
        path(puff(rng, x - r * 0.12, y - ry * 0.17, r * 0.8, ry * 0.74, 7), leaf.mid),
        path(puff(rng, x - r * 0.28, y - ry * 0.38, r * 0.46, ry * 0.38, 5), leaf.light),
        stroke(stamp(marks, "q1.5 1.6 3.2 0"), leaf.dark, 0.8),
    )


def broadleaf(rng: Random, x: float, y: float, r: float, leaf: Ramp = LEAF) -> str:
    """A tree whose crown is centred on x, y."""
    foot = y + r * 1.12
    trunk = f"M{x - r * 0.2} {foot}l{r * 0.08} {-r * 0.6}h{r * 0.24}l{r * 0.08} {r * 0.6}z"
    return join(
        shadow(x + r * 0.15, y + r * 0.9, r * 0.62, r * 0.3),
        path(trunk, WOOD.mid, 0.7, edge=WOOD.deep),
        crown(rng, x, y, r, leaf),
    )


def bush(rng: Random, x: float, y: float, r: float, leaf: Ramp = LEAF) -> str:
    return shadow(x + r * 0.25, y, r, r * 0.4) + crown(rng, x, y - r * 0.6, r, leaf, 0.8)


def pine(x: float, y: float, height: float, leaf: Ramp = PINE, snowy: bool = False) -> str:
    """A conifer six tenths as wide as it is high."""
    lit = "M0-25-4-17-1-18zM-2.6-15.5-6-10-1.5-11.5zM-4-8.5-7.5-3.6-2-5z"
    outline = "M0-26 5-16.5H3L7-9.5H4.8L8.5-3Q0-.5-8.5-3L-4.8-9.5H-7L-3-16.5H-5z"
    return at(
        x,
        y,
        shadow(1.5, -0.8, 7, 2.2),
        stroke("M0-3V0", WOOD.dark, 2.2),
        path(outline, leaf.dark, 0.9, edge=leaf.deep),
        path("M0-25 1-17 0-16 1.5-10 0-9 1.5-2.4-7.8-3.3-3.8-10H-6L-2-17H-4z", leaf.mid),
        path(lit, SNOW.light if snowy else leaf.light),
        scale=height / 26,
    )


def fronds(x: float, y: float, r: float, leaf: Ramp, phase: float = 0.3) -> str:
    """A star of drooping leaves centred on x, y."""
    blades = ribs = ""
    for tx, ty in ring(0, r * 0.12, r, r * 0.78, 7, phase):
        nx, ny = -ty * 0.36, tx * 0.36
        mx, my = tx * 0.6, ty * 0.6 - r * 0.22
        blades += f"M{x} {y}q{mx + nx} {my + ny} {tx} {ty}Q{x + mx - nx} {y + my - ny} {x} {y}"
        ribs += f"M{x} {y}q{mx * 0.8} {my * 0.8} {tx * 0.78} {ty * 0.78 - r * 0.08}"
    return path(blades, leaf.mid, 0.8, edge=leaf.deep) + stroke(ribs, leaf.light, r * 0.1)


def palm(x: float, y: float, height: float, lean: float, leaf: Ramp = PALM) -> str:
    trunk = f"M{x} {y}q0 {-height * 0.6} {lean} {-height}"
    return join(
        shadow(x + 2, y, height * 0.3, 1.8),
        stroke(trunk, WOOD.deep, 3.4),
        stroke(trunk, WOOD.light, 2),
        fronds(x + lean, y - height, height * 0.4 + 4, leaf),
    )


def acacia(rng: Random, x: float, y: float, r: float) -> str:
    h = r * 0.5
    limbs = f"M{x} {y}v{-h}l{-h} {-h}m{h} {h}l{h * 0.9} {-h}"
    return join(
        shadow(x + 2, y, r * 0.85, r * 0.2),
        stroke(limbs, WOOD.dark, 1.7),
        crown(rng, x, y - r * 1.2, r, OLIVE, 0.38),
    )


def snag(x: float, y: float, scale: float, color: str = WOOD.deep) -> str:
    """A dead tree."""
    return at(
        x,
        y,
        path("M-3 0Q-1-3-1-11L1-12Q1-3 3 0z", color),
        stroke("M0-10-4-14-4-18M-4-14-8-15M0-11 2-17 5-19M1-7 6-10 7-13", color, 1.3),
        scale=scale,
    )


def cactus(x: float, y: float) -> str:
    arms = f"M{x} {y}v-11m0 7q-3.5 0-3.5-4m3.5 2q3.5 0 3.5-3.5"
    return (
        shadow(x + 3, y + 0.5, 4, 1.3) + stroke(arms, LEAF.dark, 3) + stroke(arms, "#7fae5c", 1.6)
    )


def tufts(points: Iterable[Point], color: str) -> str:
    return stroke(stamp(points, "m-1.2 0-1-2m2.2 2v-3m1.2 3 1-2"), color, 0.9)


def reeds(points: list[Point]) -> str:
    heads = stamp(points, "m0-6v-1.6m2.6 2.6.3-1.4")
    stalks = stamp(points, "v-6m-1.2 6-1.4-5m3.8 5 1.4-5")
    return stroke(stalks, OLIVE.light, 0.9) + stroke(heads, WOOD.dark, 1.5)


def flowers(points: list[Point], color: str = CREAM) -> str:
    return dots(points, color, 2.2) + dots(points, GOLD.mid, 0.9)


def vine(points: list[Point]) -> str:
    return stroke(through(points), LEAF.dark, 1) + dots(points, LEAF.mid, 2.8)
