"""Draws the tilesets of hex maps, for the build.

Usage: hex_sheets.py RSVG-CONVERT ART-FOLDER FLAT.png POINTY.png LIST.json

The list has the sheets' layout and the names of their tiles, for core/draw/hex/tileset.c. The first
128 tiles have no names there: they are the rivers and then the roads, by their arms.
"""

import itertools
import json
import math
import subprocess
import sys
from pathlib import Path
from typing import Any

from .catalog import TILES

Point = tuple[float, float]

# As mw_hex_projection() has them.
SIDE, ACROSS = 52, 90
COLUMNS, MARGIN, SPACING = 16, 2, 4
# A ground reaches this far under its neighbours, so that no gap shows at any zoom.
BLEED = 1.0
# A river and a road cross a side this far from its middle, on opposite hands.
APART = 0.17


def between(a: Point, b: Point, share: float) -> Point:
    return (a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share)


def numbers(*points: Point) -> str:
    return " ".join(f"{value:.2f}" for point in points for value in point)


def paint(name: str, color: str | None) -> str:
    """A colour with an alpha has it first."""
    if not color:
        return f'{name}="none"'
    alpha = int(color[1:3], 16) / 255 if len(color) == len("#aarrggbb") else 1
    return f'{name}="#{color[-6:]}" {name}-opacity="{alpha:.3f}"'


def shape(d: str, fill: str | None = None, stroke: str | None = None, width: float = 0) -> str:
    return (
        f'<path d="{d}" {paint("fill", fill)} {paint("stroke", stroke)} stroke-width="{width:g}"/>'
    )


def darker(color: str, share: float) -> str:
    return "#" + "".join(f"{round(int(color[i : i + 2], 16) * share):02x}" for i in (1, 3, 5))


class Sheet:
    """Tiles are drawn round their middles."""

    def __init__(self, art: Path, pointy: bool) -> None:
        self.look = json.loads((art / "hex.json").read_bytes())
        self.symbols: dict[str, Any] = {}
        for name in ("symbols.json", "hex-symbols.json"):
            self.symbols |= json.loads((art / name).read_bytes())
        half, point = ACROSS / 2, SIDE / 2
        flat = [
            (-point, -half),
            (point, -half),
            (SIDE, 0),
            (point, half),
            (-point, half),
            (-SIDE, 0),
        ]
        tall = [
            (-half, -point),
            (0, -SIDE),
            (half, -point),
            (half, point),
            (0, SIDE),
            (-half, point),
        ]
        self.corners: list[Point] = [(x, y) for x, y in (tall if pointy else flat)]
        self.size = (ACROSS, 2 * SIDE) if pointy else (2 * SIDE, ACROSS)

    def figure(self, name: str, foot: Point, size: float, variant: int) -> str:
        variants = self.symbols[name]
        coats = "".join(
            shape(coat["d"], coat.get("fill"), coat.get("stroke"), coat.get("width", 0) / size)
            for coat in variants[variant % len(variants)]
            if coat.get("least", 0) <= ACROSS < coat.get("below", math.inf)
        )
        at = numbers((foot[0] * ACROSS, foot[1] * ACROSS))
        return f'<g transform="translate({at}) scale({size * ACROSS / 100:.4f})">{coats}</g>'

    def ground(self, name: str) -> str:
        terrain = self.look["terrains"][TILES[name]["family"]]
        variant = int(name.rsplit("-", 1)[1])
        outline = "M" + numbers(*self.corners) + "Z"
        figures = terrain.get("figures", []) if variant == 1 or "share" not in terrain else []
        mirror = 1 if variant % 2 else -1
        return shape(
            outline, terrain["color"], darker(terrain["color"], 0.84), 2 * BLEED
        ) + "".join(
            self.figure(symbol, (x * mirror, y - 0.05), size, variant + i)
            for i, (symbol, x, y, size) in enumerate(figures)
        )

    def place(self, name: str) -> str:
        wide = name in ("city", "port")
        return self.figure(name, (0, 0.24), 0.78 if wide else 0.9, 0)

    def way(self, arms: int, is_road: bool) -> str:
        """It meets each side at a right angle, and runs on a little beyond it."""
        ends: list[tuple[Point, Point, Point]] = []
        for side in range(6):
            a, b = self.corners[side], self.corners[(side + 1) % 6]
            at = between(a, b, 0.5 + (APART if is_road == (side < 3) else -APART))
            middle = between(a, b, 0.5)
            inner, outer = ((at[0] + middle[0] * t, at[1] + middle[1] * t) for t in (-0.55, 0.02))
            if arms >> side & 1:
                ends.append((outer, at, inner))
        colors = self.look["colors"]
        coats = [("verge", 10.0), ("road", 5.0)] if is_road else [("bank", 11.0), ("river", 7.4)]
        if len(ends) == 2:
            d = "M{} L{} C{} {} {} L{}".format(*map(numbers, (*ends[0], *ends[1][::-1])))
        else:
            d = "".join(f"M{numbers(a)} L{numbers(b)} Q{numbers(c)} 0 0" for a, b, c in ends)
        hub = "" if len(ends) == 2 else "M0 0L0.1 0Z"
        return "".join(
            shape(d, None, colors[color], width)
            + shape(hub, None, colors[color], width + (0 if ends else 14))
            for color, width in coats
        )

    def names(self) -> list[str]:
        grounds = [
            name
            for name, tile in TILES.items()
            if tile.get("family") in self.look["terrains"] and name[-1].isdigit()
        ]
        return grounds + [name for name in self.look["places"] if name in TILES]

    def svg(self) -> str:
        ways = itertools.product((False, True), range(64))
        tiles = [self.way(arms, is_road) for is_road, arms in ways]
        tiles += [
            (self.place if n in self.look["places"] else self.ground)(n) for n in self.names()
        ]
        across, down = (side + SPACING for side in self.size)
        width = COLUMNS * across - SPACING + 2 * MARGIN
        height = math.ceil(len(tiles) / COLUMNS) * down - SPACING + 2 * MARGIN
        body = "".join(
            f'<svg x="{i % COLUMNS * across}" y="{i // COLUMNS * down}" width="{across}" '
            f'height="{down}"><g transform="translate({across / 2} {down / 2})">{tile}</g></svg>'
            for i, tile in enumerate(tiles)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'stroke-linejoin="round">{body}</svg>'
        )


def main() -> None:
    program, art, flat, pointy, listing = sys.argv[1:]
    for path in (flat, pointy):
        sheet = Sheet(Path(art), path == pointy)
        subprocess.run([program, "-o", path], input=sheet.svg().encode(), check=True)
    layout = {"columns": COLUMNS, "margin": MARGIN, "spacing": SPACING, "names": sheet.names()}
    Path(listing).write_text(json.dumps(layout))


if __name__ == "__main__":
    main()
