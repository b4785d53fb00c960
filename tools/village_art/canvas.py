"""Pixel drawing primitives."""

import zlib
from collections.abc import Iterator

from .palette import CLEAR, INK, SHADOW, Color, Ramp

TILE = 16
Point = tuple[int, int]


def noise(*keys: int) -> float:
    """A repeatable value in [0, 1) for the given integers."""
    value = zlib.crc32(repr(keys).encode())
    return ((value ^ value >> 15) * 2654435761 % 2**32) / 2**32


def box(x: int, y: int, width: int, height: int) -> Iterator[Point]:
    """The points of a rectangle in reading order."""
    return ((x + i, y + j) for j in range(height) for i in range(width))


def oval(cx: float, cy: float, rx: float, ry: float) -> Iterator[Point]:
    """The pixels whose centres lie inside an ellipse."""
    for x, y in box(int(cx - rx) - 1, int(cy - ry) - 1, int(2 * rx) + 3, int(2 * ry) + 3):
        if ((x + 0.5 - cx) / rx) ** 2 + ((y + 0.5 - cy) / ry) ** 2 <= 1:
            yield x, y


class Canvas:
    """A transparent picture measured in tiles. Drawing outside it is ignored."""

    def __init__(self, columns: int = 1, rows: int = 1) -> None:
        self.columns = columns
        self.rows = rows
        self.pixels: dict[Point, Color] = {}

    def put(self, x: int, y: int, color: Color) -> None:
        if 0 <= x < self.columns * TILE and 0 <= y < self.rows * TILE:
            self.pixels[x, y] = color

    def rect(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        for point in box(x, y, width, height):
            self.put(*point, color)

    def oval(self, cx: float, cy: float, rx: float, ry: float, color: Color) -> None:
        for point in oval(cx, cy, rx, ry):
            self.put(*point, color)

    def stamp(self, x: int, y: int, art: str, colors: Ramp) -> None:
        """Draw space-separated rows, where a digit indexes colors, # is ink and . is skipped."""
        for j, row in enumerate(art.split()):
            for i, mark in enumerate(row):
                if mark != ".":
                    self.put(x + i, y + j, INK if mark == "#" else colors[int(mark)])

    def outline(self, color: Color = INK) -> "Canvas":
        """Surround everything drawn so far with a one-pixel line."""
        for x, y in list(self.pixels):
            for point in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
                if point not in self.pixels:
                    self.put(*point, color)
        return self

    def blank(self) -> "Canvas":
        return Canvas(self.columns, self.rows)

    def paste(self, other: "Canvas", dx: int = 0, dy: int = 0) -> None:
        for (x, y), color in other.pixels.items():
            self.put(x + dx, y + dy, color)

    def with_shadow(self, dx: int, dy: int) -> "Canvas":
        """A copy lying on its own shifted silhouette."""
        result = self.blank()
        for x, y in self.pixels:
            result.put(x + dx, y + dy, SHADOW)
        result.paste(self)
        return result

    def tile(self, column: int, row: int) -> bytes:
        """The RGBA bytes of one tile."""
        points = box(column * TILE, row * TILE, TILE, TILE)
        return bytes(channel for point in points for channel in self.pixels.get(point, CLEAR))

    def crop(self, column: int, row: int) -> "Canvas":
        result = Canvas()
        result.paste(self, -column * TILE, -row * TILE)
        return result

    def cells(self) -> set[Point]:
        """The tiles that hold any pixel."""
        return {(x // TILE, y // TILE) for x, y in self.pixels}
