"""Rasterises the tiles: each row alone, so that a picture decodes only the rows that it shows, and
then the whole sheet from those rows.

The file of strips has each row's PNG after its length, as four bytes with the lowest first.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path

from .catalog import TILES

# core/draw/built-in-art.c has the same figures.
SIDE = 64
COLUMNS = 16
ROWS_ABREAST = 2


def document(width: int, height: int, content: str) -> str:
    size = f'width="{width}" height="{height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>\n{content}</svg>\n'


def row_of(files: list[Path]) -> str:
    """Each tile gets a viewport of its own, which clips it."""
    place = '<svg x="{}" y="0" width="{side}" height="{side}">'
    tiles = (
        re.sub(r"<svg\b[^>]*>", place.format(i * SIDE, side=SIDE), file.read_text("utf-8"), count=1)
        for i, file in enumerate(files)
    )
    return document(COLUMNS * SIDE, SIDE, "".join(tiles))


def write_sheet(rasteriser: str, rows: list[bytes], side: int, sheet: str) -> None:
    width = COLUMNS * side
    height = -(-len(rows) // ROWS_ABREAST) * side
    images = "".join(
        f'<image href="{i}.png" x="{i % ROWS_ABREAST * width}" y="{i // ROWS_ABREAST * side}" '
        f'width="{width}" height="{side}"/>'
        for i in range(len(rows))
    )
    with tempfile.TemporaryDirectory() as folder:
        for i, png in enumerate(rows):
            Path(folder, f"{i}.png").write_bytes(png)
        source = Path(folder, "rows.svg")
        source.write_text(document(ROWS_ABREAST * width, height, images), "utf-8")
        subprocess.check_call([rasteriser, "--output", sheet, source])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("rasteriser", "zoom", "folder", "strips", "sheet"):
        parser.add_argument(name)
    given = parser.parse_args()
    files = [Path(given.folder, f"{name}.svg") for name in TILES]
    rows = [
        subprocess.check_output(
            [given.rasteriser, "--zoom", given.zoom], input=row_of(files[i : i + COLUMNS]).encode()
        )
        for i in range(0, len(files), COLUMNS)
    ]
    Path(given.strips).write_bytes(b"".join(len(png).to_bytes(4, "little") + png for png in rows))
    write_sheet(given.rasteriser, rows, SIDE * int(given.zoom), given.sheet)


if __name__ == "__main__":
    main()
