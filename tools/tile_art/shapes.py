"""Irregular outlines as path data, soft shadows, and places to put things."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from random import Random

from .palette import SHADE
from .svg import SIZE, Point, oval, path, stroke

SIDES = "nesw"
CORNERS = ("ne", "se", "sw", "nw")
# The pieces of a wall that bend or branch, and the sides on which each runs on.
JUNCTIONS = (
    {"cross": SIDES}
    | {f"corner-{corner}": corner for corner in CORNERS}
    | {f"tee-{side}": SIDES.replace(SIDES[i - 2], "") for i, side in enumerate(SIDES)}
)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def ring(x: float, y: float, rx: float, ry: float, count: int, phase: float = 0) -> list[Point]:
    """Evenly spaced points, clockwise from the east."""
    angles = (math.tau * (i + phase) / count for i in range(count))
    return [(x + rx * math.cos(a), y + ry * math.sin(a)) for a in angles]


def rough_ring(rng: Random, x: float, y: float, rx: float, ry: float, count: int) -> list[Point]:
    points = ring(x, y, rx, ry, count, rng.random())
    return [between((x, y), point, rng.uniform(0.78, 1.04)) for point in points]


def rounded(points: Sequence[Point]) -> str:
    """A closed curve that cuts the corners of a polygon."""
    x, y = between(points[-1], points[0])
    d = f"M{x} {y}Q"
    for point, after in zip(points, [*points[1:], points[0]], strict=True):
        x, y = between(point, after)
        d += f"{point[0]} {point[1]} {x} {y} "
    return d.rstrip() + "z"


def flowing(points: Sequence[Point]) -> str:
    """An open curve from the first point to the last that cuts the corners between."""
    d = f"M{points[0][0]} {points[0][1]}Q"
    for i in range(1, len(points) - 1):
        x, y = points[-1] if i == len(points) - 2 else between(points[i], points[i + 1])
        d += f"{points[i][0]} {points[i][1]} {x} {y} "
    return d.rstrip()


def blob(rng: Random, x: float, y: float, rx: float, ry: float, count: int = 8) -> str:
    return rounded(rough_ring(rng, x, y, rx, ry, count))


def puff(rng: Random, x: float, y: float, rx: float, ry: float, lobes: int = 8) -> str:
    """A scalloped outline, for leaves."""
    points = ring(x, y, rx * 0.86, ry * 0.86, lobes, rng.random())
    points = [(round(px + rng.uniform(-0.07, 0.07) * rx, 1), round(py, 1)) for px, py in points]
    d = f"M{points[-1][0]} {points[-1][1]}"
    for (ax, ay), (bx, by) in pairwise([points[-1], *points]):
        r = math.hypot(bx - ax, by - ay) * 0.6
        r = round(r) if r > 3 else r
        d += f"a{r} {r} 0 0 1 {bx - ax} {by - ay}"
    return d + "z"


def scatter(rng: Random, count: int, margin: float = 4) -> list[Point]:
    """Points that keep apart, also from their copies in the tiles around."""

    def gap(a: Point, b: Point) -> float:
        dx, dy = abs(a[0] - b[0]), abs(a[1] - b[1])
        return math.hypot(min(dx, SIZE - dx), min(dy, SIZE - dy))

    def anywhere() -> Point:
        return rng.uniform(margin, SIZE - margin), rng.uniform(margin, SIZE - margin)

    points = [anywhere()]
    while len(points) < count:
        tries = [anywhere() for _ in range(5)]
        points.append(max(tries, key=lambda p: min(gap(p, q) for q in points)))
    return points


def wrapped(x: float, y: float, reach: float) -> list[Point]:
    """A point and those of its copies in the tiles around that reach into this one."""
    copies = ((x + dx, y + dy) for dy in (-SIZE, 0, SIZE) for dx in (-SIZE, 0, SIZE))
    return [c for c in copies if all(-reach < value < SIZE + reach for value in c)]


def territory(site: Point, sites: Iterable[Point]) -> list[Point]:
    """The corners of the area that is nearer to `site` than to any other of `sites`."""
    corners = ring(*site, SIZE, SIZE, 4)
    for other in sites:
        beyond = [math.dist(c, site) ** 2 - math.dist(c, other) ** 2 for c in corners]
        kept = []
        for i, corner in enumerate(corners):
            if (beyond[i - 1] > 0) != (beyond[i] > 0):
                share = beyond[i - 1] / (beyond[i - 1] - beyond[i])
                kept.append(between(corners[i - 1], corner, share))
            if beyond[i] <= 0:
                kept.append(corner)
        corners = kept
    return corners


def stamp(points: Iterable[Point], mark: str) -> str:
    """Repeat relative path data at each point."""
    return "".join(f"M{x} {y}{mark}" for x, y in points)


def dots(points: Iterable[Point], color: str, size: float, opacity: float = 1) -> str:
    return stroke(stamp(points, "h.1"), color, size, opacity)


def shade(d: str, opacity: float = 0.26) -> str:
    return path(d, SHADE, opacity=opacity)


def shadow(x: float, y: float, rx: float, ry: float) -> str:
    return oval(x, y, rx, ry, SHADE, opacity=0.24)
