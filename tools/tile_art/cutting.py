"""Cuts a large drawing into tiles, each of which keeps only the shapes that reach into it."""

import math
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from string import ascii_lowercase

from ..art_paths import ARITY, numbers
from .svg import SIZE, at

# A point is a complex number, and comes with the radius within which it may be painted.
Spot = tuple[complex, float]


def _path_spots(d: str) -> Iterator[Spot]:
    """Spots whose convex hull holds the path."""
    pen = start = control = 0j
    for letter, text in re.findall(r"([a-zA-Z])([^a-zA-Z]*)", d):
        command, values = letter.lower(), numbers(text)
        if command == "z":
            pen = start
            continue
        for first in range(0, len(values), ARITY[command]):
            given = values[first : first + ARITY[command]]
            origin = pen if letter.islower() else 0j
            if command == "h":
                points = [complex(origin.real + given[0], pen.imag)]
            elif command == "v":
                points = [complex(pen.real, origin.imag + given[0])]
            else:
                pairs = given[5:] if command == "a" else given
                points = [origin + complex(*pairs[i : i + 2]) for i in range(0, len(pairs), 2)]
            if command == "a":
                half_chord = abs(points[0] - pen) / 2
                r = max(given[0], given[1], half_chord)
                yield (pen + points[0]) / 2, r + math.sqrt(r * r - half_chord * half_chord)
            if command in "st":
                points.insert(0, 2 * pen - control)
            yield from ((point, 0) for point in points)
            pen, control = points[-1], points[max(len(points) - 2, 0)]
            if command == "m" and first == 0:
                start = pen


def _transformed(spot: Spot, transform: str) -> Spot:
    point, radius = spot
    for name, text in reversed(re.findall(r"(\w+)\((.*?)\)", transform)):
        values = numbers(text)
        if name == "translate":
            point += complex(*values)
        elif name == "scale":
            point, radius = point * values[0], radius * values[0]
        elif name == "rotate":
            pivot = complex(*values[1:])
            point = pivot + (point - pivot) * 1j ** (values[0] / 90)
        else:
            across, down, shift = (complex(*values[i : i + 2]) for i in (0, 2, 4))
            point = point.real * across + point.imag * down + shift
    return point, radius


def _shape_spots(shape: ET.Element) -> list[Spot]:
    def value(name: str) -> float:
        return float(shape.get(name, 0))

    if shape.tag == "path":
        spots = list(_path_spots(shape.attrib["d"]))
    elif shape.tag == "rect":
        corner, w, h = complex(value("x"), value("y")), value("width"), value("height")
        spots = [(corner + complex(x, y), 0) for x in (0, w) for y in (0, h)]
    else:
        spots = [(complex(value("cx"), value("cy")), max(value("r"), value("rx"), value("ry")))]
    # A unit more allows for rounding, and for a thin line whose width is set by its group.
    return [(point, radius + value("stroke-width") / 2 + 1) for point, radius in spots]


def _reaches_tile(spots: list[Spot]) -> bool:
    xs = [point.real + side * radius for point, radius in spots for side in (-1, 1)]
    ys = [point.imag + side * radius for point, radius in spots for side in (-1, 1)]
    return min(xs) < SIZE and max(xs) > 0 and min(ys) < SIZE and max(ys) > 0


def _visible(element: ET.Element, transform: str = "") -> str:
    transform += element.get("transform", "")
    tag = element.tag + "".join(f' {key}="{value}"' for key, value in element.items())
    if element.tag == "g":
        content = "".join(_visible(child, transform) for child in element)
        return f"<{tag}>{content}</g>" if content else ""
    spots = [_transformed(spot, transform) for spot in _shape_spots(element)]
    return f"<{tag}/>" if _reaches_tile(spots) else ""


def cut(name: str, columns: int, rows: int, drawing: str) -> dict[str, str]:
    """The tiles NAME-a, NAME-b and so on, in reading order."""
    views = (at(-SIZE * x, -SIZE * y, drawing) for y in range(rows) for x in range(columns))
    return {
        f"{name}-{letter}": _visible(ET.fromstring(view))
        for letter, view in zip(ascii_lowercase, views, strict=False)
    }
