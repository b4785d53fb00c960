"""Roofs. A piece slopes down to each side where its building ends, so pieces make a hipped roof."""

from ..palette import INK, STONE, WOOD, Ramp, mix
from ..shapes import SIDES, shade
from ..svg import SIZE, Point, box, flood, glaze, join, path, rect, stroke, through
from .shared import PIECES, ramps

# How far a slope is from its material's colour towards the light one, or the dark one.
LIGHT = {"n": 0.6, "w": 0.3, "e": -0.4, "s": -0.65}
COURSE = 8
PARAPET = 7


def depth(side: str, point: Point) -> float:
    x, y = point
    return {"n": y, "e": SIZE - x, "s": SIZE - y, "w": x}[side]


def nearer(corners: list[Point], side: str, other: str) -> list[Point]:
    """The part of a polygon that is nearer to one side of the tile than to another."""
    kept = []
    for a, b in zip([corners[-1], *corners], corners, strict=False):
        before, after = (depth(side, p) - depth(other, p) for p in (a, b))
        if before * after < 0:
            share = before / (before - after)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        if after <= 0:
            kept.append(b)
    return kept


def along(side: str, inset: float) -> list[Point]:
    """The ends of a line across the tile, at that distance from a side."""
    at = inset if side in "nw" else SIZE - inset
    return [(0, at), (SIZE, at)] if side in "ns" else [(at, 0), (at, SIZE)]


def slope(side: str, eaves: str, colors: Ramp) -> str:
    def own(corners: list[Point]) -> list[Point]:
        for other in eaves.replace(side, ""):
            corners = corners and nearer(corners, side, other)
        return corners

    tone = mix(colors.mid, colors.light if LIGHT[side] > 0 else colors.dark, abs(LIGHT[side]))
    lines = (own(along(side, inset))[:2] for inset in range(COURSE, SIZE + 1, COURSE))
    courses = "".join(through(line) for line in lines if len(set(line)) == 2)
    face = through(own([(0, 0), (SIZE, 0), (SIZE, SIZE), (0, SIZE)])) + "z"
    return path(face, tone) + glaze(courses, colors.deep, 1, 0.3)


def outline(eaves: str) -> str:
    return stroke("".join(through(along(side, 0)) for side in eaves), INK, 4)


def pitched(eaves: str, colors: Ramp) -> str:
    if not eaves:
        rings = "".join(box(i, i, SIZE - 2 * i, SIZE - 2 * i) for i in range(0, 32, COURSE))
        return flood(colors.mid) + glaze(rings, colors.deep, 1, 0.3)
    return join(flood(colors.mid), *(slope(side, eaves, colors) for side in eaves), outline(eaves))


def flat(eaves: str, colors: Ramp) -> str:
    def rim(sides: str, width: float, color: str) -> str:
        return stroke("".join(through(along(s, 0)) for s in eaves if s in sides), color, 2 * width)

    return join(
        flood(colors.mid),
        rim("nw", PARAPET + 4, mix(colors.mid, colors.dark, 0.6)),
        rim(SIDES, PARAPET + 1, colors.deep),
        rim(SIDES, PARAPET, colors.light),
        outline(eaves),
    )


def door() -> str:
    """A porch on the south side, over whatever roof lies below."""
    return join(
        shade("M14 52V33L32 19 50 33V52z", 0.3),
        rect(19, 52, 26, 11, STONE.light, 1.2),
        path("M17 54V34L32 23 47 34V54z", WOOD.mid, 1.4),
        path("M18 53V34.5L32 24V53z", WOOD.light),
        stroke("M32 24V54", WOOD.deep, 1.2),
    )


def tiles() -> dict[str, str]:
    drawn = {"door": door()}
    for material, colors in ramps("roofs").items():
        for piece, sides in PIECES.items():
            eaves = "".join(side for side in SIDES if side not in sides)
            drawn[f"{material}-{piece}"] = (flat if material == "flat" else pitched)(eaves, colors)
    return drawn
