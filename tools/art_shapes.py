"""Compiles SVG drawings into the file that core/draw/shape-file.c reads.

The file begins with the offset of a drawing for each tile of the catalog. Every other record is
stored once, at a multiple of four bytes. Numbers have their lowest byte first.

    drawing  u16 count, u16 upright, and the u32 offsets of each shape's path, paint and matrix
    path     u16 count, u16 parts of a unit, and for each step its verb and its points, all as i16
    paint    RGBA fill, RGBA stroke, f32 width, u16 round caps, u16 count, f32 dashes
    matrix   six f32, as in SVG
"""

import argparse
import struct
import sys
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path

from .art_paths import IDENTITY, Matrix, numbers, path_data, path_steps, transformed
from .catalog import FAMILIES, FILES, TILES

# The most parts that a unit is divided into. A path that reaches far has fewer.
FINEST = 200
# core/draw/shape-file.c has the same figure.
MAX_DASHES = 8
# What a shape inherits, and its value at the root.
STYLE = {
    "fill": "#000000",
    "fill-opacity": "1",
    "stroke": "none",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-linecap": "butt",
    "stroke-dasharray": "",
    "opacity": "1",
}


def _color(style: dict[str, str], role: str) -> bytes:
    if style[role] == "none":
        return bytes(4)
    # An element's opacity is that of each paint, which is exact unless the two overlap.
    alpha = float(style[f"{role}-opacity"]) * float(style["opacity"])
    return struct.pack("4B", *bytes.fromhex(style[role][1:]), round(255 * alpha))


def _paint(style: dict[str, str], matrix: Matrix) -> bytes:
    zoom = abs((matrix[0].conjugate() * matrix[1]).imag) ** 0.5
    dashes = [length * zoom for length in numbers(style["stroke-dasharray"])]
    if len(dashes) > MAX_DASHES:
        raise ValueError(f"a pattern of dashes may have {MAX_DASHES} lengths")
    line = float(style["stroke-width"]) * zoom, style["stroke-linecap"] == "round", len(dashes)
    colors = _color(style, "fill") + _color(style, "stroke")
    return colors + struct.pack(f"<fHH{len(dashes)}f", *line, *dashes)


def _path(d: str) -> bytes:
    steps, values = list(path_steps(d)), []
    reach = max(abs(point) for _, points in steps for point in points)
    parts = min(FINEST, int(32767 / (reach + 1)))
    for verb, points in steps:
        values.append(ord(verb))
        for point in points:
            values += round(point.real * parts), round(point.imag * parts)
    return struct.pack(f"<HH{len(values)}h", len(steps), parts, *values)


class ShapeFile:
    def __init__(self, count: int) -> None:
        self.data = bytearray(4 * count)
        self._records: dict[bytes, int] = {}
        self._paths: dict[str, int] = {}

    def _store(self, record: bytes) -> int:
        if record not in self._records:
            self._records[record] = len(self.data)
            self.data += record + bytes(-len(record) % 4)
        return self._records[record]

    def _shapes(self, group: ET.Element, style: dict[str, str], matrix: Matrix) -> Iterator[bytes]:
        for element in group:
            tag, own = element.tag.rpartition("}")[2], element.attrib
            inner = transformed(matrix, own["transform"]) if "transform" in own else matrix
            if tag == "g":
                yield from self._shapes(element, style | own, inner)
            elif d := path_data(tag, own):
                if d not in self._paths:
                    self._paths[d] = self._store(_path(d))
                place = struct.pack("<6f", *(part for p in inner for part in (p.real, p.imag)))
                paint = _paint(style | own, inner)
                yield struct.pack("<3I", self._paths[d], self._store(paint), self._store(place))

    def add(self, index: int, source: Path | None) -> None:
        """Without a source, the tile has no shapes."""
        try:
            root = ET.parse(source).getroot() if source else ET.Element("svg")
            shapes = list(self._shapes(root, STYLE, IDENTITY))
        except (OSError, ET.ParseError, KeyError, ValueError, struct.error) as error:
            sys.exit(f"{source}: {error}")
        head = struct.pack("<HH", len(shapes), root.get("class") == "upright")
        drawing = self._store(head + b"".join(shapes))
        struct.pack_into("<I", self.data, 4 * index, drawing)


def find_symbol(folder: Path, name: str) -> Path | None:
    """In ink, the pieces of a large prop share one drawing, and a plain ground has none."""
    family = TILES[name].get("family", name)
    path = folder / f"{family if 'size' in FAMILIES.get(family, {}) else name}.svg"
    return path if path.is_file() else None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ink", action="store_true")
    for name in ("folder", "output", "depfile"):
        parser.add_argument(name, type=Path)
    given = parser.parse_args()
    sources = [
        find_symbol(given.folder, name) if given.ink else given.folder / f"{name}.svg"
        for name in TILES
    ]
    file = ShapeFile(len(sources))
    for index, source in enumerate(sources):
        file.add(index, source)
    # Left untouched, it spares the build from rasterising the tiles again.
    if not given.output.is_file() or given.output.read_bytes() != file.data:
        given.output.write_bytes(file.data)

    # The folder changes when a file is added to it.
    needs = (*FILES, *([given.folder] if given.ink else []), *filter(None, sources))
    listed = " ".join(str(path).replace(" ", "\\ ") for path in needs)
    given.depfile.write_text(f"{given.output}: {listed}\n", "utf-8")


if __name__ == "__main__":
    main()
