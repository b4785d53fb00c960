"""Reads SVG's shapes and transforms as moves, lines and curves. Points are complex numbers."""

import cmath
import math
import re
from collections.abc import Iterator, Mapping

# One of M, L, C and Z, and its points.
Step = tuple[str, tuple[complex, ...]]
# A point goes to x * the first + y * the second + the third.
Matrix = tuple[complex, complex, complex]

IDENTITY: Matrix = (1, 1j, 0)
NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?")
COMMAND = re.compile(r"([a-df-zA-Z])([^a-df-zA-Z]*)")
# How many numbers each command of a path takes.
ARITY = {"m": 2, "l": 2, "t": 2, "h": 1, "v": 1, "q": 4, "s": 4, "c": 6, "a": 7}


def numbers(text: str) -> list[float]:
    return [float(number) for number in NUMBER.findall(text)]


def apply(matrix: Matrix, point: complex) -> complex:
    return point.real * matrix[0] + point.imag * matrix[1] + matrix[2]


def transformed(matrix: Matrix, transform: str) -> Matrix:
    """Returns the matrix inside an element that has this transform."""
    for name, text in re.findall(r"(\w+)\((.*?)\)", transform):
        values = numbers(text)
        inner: Matrix
        if name == "translate":
            inner = (1, 1j, complex(*values))
        elif name == "scale":
            inner = (values[0], values[-1] * 1j, 0)
        elif name == "rotate":
            turn, pivot = 1j ** (values[0] / 90), complex(*values[1:])
            inner = (turn, turn * 1j, pivot - pivot * turn)
        elif name == "matrix":
            inner = (complex(*values[:2]), complex(*values[2:4]), complex(*values[4:]))
        else:
            raise ValueError(f"the transform {name} is not supported")
        across, down, origin = (apply(matrix, point) for point in inner)
        matrix = (across - matrix[2], down - matrix[2], origin)
    return matrix


def _arc(start: complex, end: complex, given: list[float]) -> Iterator[Step]:
    """As in the SVG standard's appendix on arcs, with a curve for each quarter turn."""
    rx, ry, degrees, large, clockwise = given[:5]
    if start == end:
        return
    if not rx or not ry:
        yield "L", (end,)
        return
    turn = 1j ** (degrees / 90)
    half = (end - start) / 2 / turn
    half = complex(half.real / rx, half.imag / ry)
    # From here on the ellipse is a unit circle. One that is too small for its chord grows.
    growth = max(1, abs(half))
    half /= growth
    rise = math.sqrt(max(0, 1 / abs(half) ** 2 - 1)) * (1 if large != clockwise else -1)
    middle = half * 1j * rise
    at = -half - middle
    sweep = cmath.phase((half - middle) / at) % math.tau - (0 if clockwise else math.tau)
    count = max(1, math.ceil(abs(sweep) / (math.pi / 2) - 1e-6))
    pull = 4j / 3 * math.tan(sweep / count / 4)
    back: Matrix = (rx * growth * turn, ry * growth * turn * 1j, (start + end) / 2)
    for _ in range(count):
        to = at * cmath.rect(1, sweep / count)
        yield "C", tuple(apply(back, middle + p) for p in (at + at * pull, to - to * pull, to))
        at = to


def path_steps(d: str) -> Iterator[Step]:
    pen = start = control = 0j
    last = ""
    for letter, text in COMMAND.findall(d):
        command, values = letter.lower(), numbers(text)
        if command == "z":
            yield "Z", ()
            pen, last = start, command
            continue
        if last == "z" and command != "m":
            yield "M", (pen,)
        for first in range(0, len(values), ARITY[command]):
            given = values[first : first + ARITY[command]]
            origin = pen if letter == command else 0j
            if command == "h":
                points = [complex(origin.real + given[0], pen.imag)]
            elif command == "v":
                points = [complex(pen.real, origin.imag + given[0])]
            else:
                places = range(5 if command == "a" else 0, len(given), 2)
                points = [origin + complex(given[i], given[i + 1]) for i in places]
            if command in "st":
                smooth = last in ("cs" if command == "s" else "qt")
                points.insert(0, 2 * pen - control if smooth else pen)
            end = points[-1]
            if command == "m" and not first:
                start = end
                yield "M", (end,)
            elif command == "a":
                yield from _arc(pen, end, given)
            elif command in "qt":
                yield "C", ((pen + 2 * points[0]) / 3, (end + 2 * points[0]) / 3, end)
            else:
                yield "C" if command in "cs" else "L", tuple(points)
            pen, control, last = end, points[max(len(points) - 2, 0)], command


def path_data(tag: str, attributes: Mapping[str, str]) -> str:
    """Returns the path that draws a shape's element."""

    def value(name: str) -> float:
        return float(attributes.get(name, 0))

    if tag == "path":
        return attributes["d"]
    if tag in ("circle", "ellipse"):
        x, y, rx, ry = value("cx"), value("cy"), value("r") + value("rx"), value("r") + value("ry")
        arc = f"A{rx} {ry} 0 0 1"
        return f"M{x + rx} {y}{arc} {x - rx} {y}{arc} {x + rx} {y}z" if min(rx, ry) > 0 else ""
    if tag != "rect":
        raise ValueError(f"the element <{tag}> is not supported")
    x, y, w, h = value("x"), value("y"), value("width"), value("height")
    rx, ry = min(value("rx"), w / 2), min(value("rx"), h / 2)
    if min(w, h) <= 0:
        return ""
    if rx <= 0:
        return f"M{x} {y}h{w}v{h}h{-w}z"
    arc, across, down = f"a{rx} {ry} 0 0 1", w - 2 * rx, h - 2 * ry
    return (
        f"M{x + rx} {y}h{across}{arc} {rx} {ry}v{down}{arc} {-rx} {ry}"
        f"h-{across}{arc} {-rx} {-ry}v-{down}{arc} {rx} {-ry}z"
    )
