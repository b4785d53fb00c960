"""The pens of the ink style, and figures as path data.

A drawing is a string of paths. Each costs a fill and a stroke, so figures that do not overlap
share one. Lines have flat ends, as in a display list.
"""

import math
import re
from collections.abc import Iterable
from random import Random

from ...art_paths import Matrix, apply, path_data, path_steps
from ..furniture.brush import polar, polygon
from ..svg import SIZE, Point, path

# As in core/draw/ink/ink.h.
BLACK, WHITE, PALE, GREY = "#000000", "#ffffff", "#e6e6e6", "#cccccc"
OUTLINE, DETAIL, FAINT = 2.8, 1.6, 1.1
# A line that runs on into the next cell goes from NEAR to FAR, so that no seam shows in it.
NEAR, FAR = -0.6, 64.6


def body(d: str, fill: str = WHITE) -> str:
    """The outline of a thing."""
    return path(d, fill, OUTLINE, edge=BLACK)


def part(d: str, fill: str = WHITE) -> str:
    """The outline of a part, or of something small."""
    return path(d, fill, DETAIL, edge=BLACK)


def bold(d: str) -> str:
    return body(d, "none")


def line(d: str) -> str:
    return part(d, "none")


def faint(d: str, fill: str = "none") -> str:
    """For litter and textures, which a small picture leaves out."""
    return path(d, fill, FAINT, edge=BLACK)


def solid(d: str, fill: str = BLACK) -> str:
    return path(d, fill)


def band(d: str, width: float, color: str = GREY) -> str:
    """A grey line, for patterns on a floor."""
    return path(d, "none", width, edge=color)


def box(x: float, y: float, w: float, h: float, r: float = 0) -> str:
    sizes = {"x": x, "y": y, "width": w, "height": h, "rx": r}
    return path_data("rect", {name: str(value) for name, value in sizes.items()})


def disc(x: float, y: float, rx: float, ry: float = 0) -> str:
    rx, ry = round(rx, 1), round(ry or rx, 1)
    return f"M{x - rx} {y}a{rx} {ry} 0 0 1 {2 * rx} 0a{rx} {ry} 0 0 1 {-2 * rx} 0z"


def discs(points: Iterable[Point], r: float) -> str:
    return "".join(disc(x, y, r) for x, y in points)


def around(x: float, y: float, r: float, count: int, turn: float = -90) -> list[Point]:
    return [polar(x, y, r, turn + i * 360 / count) for i in range(count)]


def rays(x: float, y: float, inner: float, outer: float, count: int, turn: float = -90) -> str:
    ends = zip(around(x, y, inner, count, turn), around(x, y, outer, count, turn), strict=True)
    return "".join(f"M{a} {b}L{c} {d}" for (a, b), (c, d) in ends)


def across(x: float, length: float, ys: Iterable[float]) -> str:
    return "".join(f"M{x} {y}h{length}" for y in ys)


def down(y: float, length: float, xs: Iterable[float]) -> str:
    return "".join(f"M{x} {y}v{length}" for x in xs)


def bar(x1: float, y1: float, x2: float, y2: float, width: float) -> str:
    """A beam between two points."""
    k = width / 2 / math.hypot(x2 - x1, y2 - y1)
    dx, dy = (y2 - y1) * k, (x1 - x2) * k
    return polygon([(x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)])


def rough(seed: int, x: float, y: float, r: float, count: int, spread: float = 0.16) -> list[Point]:
    """Points round an uneven circle."""
    rng = Random(seed)
    turn = rng.uniform(0, 360)
    angles = [turn + (i + rng.uniform(-0.25, 0.25)) * 360 / count for i in range(count)]
    return [polar(x, y, r * (1 - rng.uniform(0, spread)), angle) for angle in angles]


def stone(seed: int, x: float, y: float, r: float) -> str:
    return polygon(rough(seed, x, y, r, 5 if r < 7 else 7 if r < 20 else 9, 0.24))


def stones(seed: int, *places: tuple[float, float, float]) -> str:
    return "".join(stone(seed + i, *place) for i, place in enumerate(places))


def scallops(points: list[Point], bulge: float = 0.6) -> str:
    """Joins clockwise points with curves that bulge outwards, or inwards if `bulge` is negative."""
    d = "M{} {}".format(*points[-1])
    for (a, b), (x, y) in zip([points[-1], *points], points, strict=False):
        d += f"Q{(a + x) / 2 + (y - b) * bulge} {(b + y) / 2 - (x - a) * bulge} {x} {y}"
    return d + "z"


def blob(seed: int, x: float, y: float, r: float, count: int = 7, spread: float = 0.4) -> str:
    points = rough(seed, x, y, r, count, spread)
    d = f"M{(points[-1][0] + points[0][0]) / 2} {(points[-1][1] + points[0][1]) / 2}"
    for (a, b), (c, e) in zip(points, [*points[1:], points[0]], strict=True):
        d += f"Q{a} {b} {(a + c) / 2} {(b + e) / 2}"
    return d + "z"


def mapped(figure: str, matrix: Matrix) -> str:
    """Transforms path data, or all the paths of a drawing. Lines keep their widths."""
    if figure.startswith("<"):
        return re.sub(r'(?<= d=")[^"]*', lambda found: mapped(found[0], matrix), figure)

    def text(point: complex) -> str:
        at = apply(matrix, point)
        return " ".join(f"{round(value + 1e-6, 1) + 0.0:g}" for value in (at.real, at.imag))

    return "".join(verb + " ".join(map(text, points)) for verb, points in path_steps(figure))


def put(figure: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    """Moves a figure's origin to x, y."""
    east = scale * 1j ** (turn / 90)
    return mapped(figure, (east, east * 1j, complex(x, y)))


def turn(figure: str, degrees: float, x: float = 32, y: float = 32) -> str:
    east, pivot = 1j ** (degrees / 90), complex(x, y)
    return mapped(figure, (east, east * 1j, pivot - pivot * east))


def mirror(figure: str, x: float = 32) -> str:
    return mapped(figure, (-1, 1j, 2 * x))


def both(figure: str, x: float = 32) -> str:
    """A figure and its mirror image in the vertical line through x."""
    return figure + mirror(figure, x)


def wheel(figure: str, x: float, y: float, count: int, start: float = 0) -> str:
    """Copies of a figure, turned about its origin, which goes to x, y."""
    return "".join(put(figure, x, y, start + i * 360 / count) for i in range(count))


def named(prefix: str, symbols: dict[str, str]) -> dict[str, str]:
    return {prefix + name: drawing for name, drawing in symbols.items()}


def document(drawing: str, size: list[int], upright: bool) -> str:
    view = f'viewBox="0 0 {size[0] * SIZE} {size[1] * SIZE}"' + ' class="upright"' * upright
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {view} stroke-linejoin="round">{drawing}</svg>\n'
    )
