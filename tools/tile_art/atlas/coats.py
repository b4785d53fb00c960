"""A symbol is a list of coats. It is seen from the side, in hundredths of a cell from its foot."""

import math

Point = tuple[float, float]
Coat = dict[str, str | float]
Symbol = list[Coat]
INK = "#3b2f26"


def numbers(*points: Point) -> str:
    return " ".join(f"{round(value, 1) + 0:g}" for point in points for value in point)


def line(*points: Point) -> str:
    return "M" + "L".join(numbers(point) for point in points)


def polygon(*points: Point) -> str:
    return line(*points) + "Z"


def curve(start: Point, *points: Point) -> str:
    """Quadratic curves: after the start, a control point and an end by turns."""
    pairs = zip(points[::2], points[1::2], strict=True)
    return line(start) + "".join("Q" + numbers(*pair) for pair in pairs)


def box(left: float, top: float, right: float, bottom: float) -> str:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


def ring(middle: Point, radii: Point, count: int, turn: float = 0) -> list[Point]:
    angles = [turn + math.tau * i / count for i in range(count)]
    return [
        (middle[0] + radii[0] * math.cos(a), middle[1] + radii[1] * math.sin(a)) for a in angles
    ]


def cloud(middle: Point, radii: Point, lobes: int, bulge: float, turn: float = 0) -> str:
    """A round shape whose lobes are pulled out to `bulge` times its radii."""
    dents = ring(middle, radii, lobes, turn)
    pulls = ring(middle, (radii[0] * bulge, radii[1] * bulge), lobes, turn + math.pi / lobes)
    steps = zip(pulls, [*dents[1:], dents[0]], strict=True)
    return curve(dents[0], *(point for step in steps for point in step)) + "Z"


def oval(middle: Point, radii: Point) -> str:
    return cloud(middle, radii, 6, 1.15)


def alpha_first(color: str) -> str:
    """From #rrggbbaa to the order of Tiled, which the core reads."""
    return "#" + color[7:] + color[1:7]


def fill(d: str, color: str) -> Coat:
    return {"d": d, "fill": alpha_first(color)}


def stroke(d: str, color: str = INK, width: float = 2.4) -> Coat:
    return {"d": d, "stroke": alpha_first(color), "width": width}


def inked(d: str, color: str) -> Coat:
    return fill(d, color) | stroke(d)


def shown(coats: Symbol, least: float = 0, below: float = 0) -> Symbol:
    """The same coats, drawn only where a cell of the symbol has so many pixels."""
    limits: Coat = {name: value for name, value in (("least", least), ("below", below)) if value}
    return [coat | limits for coat in coats]
