"""Packs pictures into a tile sheet and describes it as a Tiled tileset."""

from pathlib import Path

from PIL import Image

from .canvas import TILE, Canvas, Point

Json = dict[str, object]
Cells = dict[Point, int]
FRAME_MILLISECONDS = 280


class Sheet:
    """Pictures keep their shape and are laid left to right on shelves."""

    def __init__(
        self, name: str, firstgid: int, columns: int, margin: int = 0, spacing: int = 0
    ) -> None:
        self.name = name
        self.firstgid = firstgid
        self.columns = columns
        self.margin = margin
        self.spacing = spacing
        self.rows = 0
        self.cursor = (0, 0)
        self.pictures: dict[int, bytes] = {}
        self.annotations: dict[int, Json] = {}

    @property
    def next_firstgid(self) -> int:
        return self.firstgid + self.columns * self.rows

    def add(self, art: Canvas) -> Cells:
        """Store a picture and return the gid of each of its non-empty cells."""
        left, top = self.cursor
        if left + art.columns > self.columns:
            left, top = 0, self.rows
        self.cursor = (left + art.columns, top)
        self.rows = max(self.rows, top + art.rows)
        cells = {}
        for x, y in sorted(art.cells()):
            index = (top + y) * self.columns + left + x
            self.pictures[index] = art.tile(x, y)
            cells[x, y] = self.firstgid + index
        return cells

    def add_keyed(self, key: str, art: Canvas) -> int:
        """Store one tile with a `key` property and return its gid."""
        gid = self.add(art)[0, 0]
        self.annotations[gid - self.firstgid] = {
            "id": gid - self.firstgid,
            "properties": [{"name": "key", "type": "string", "value": key}],
        }
        return gid

    def add_animated(self, frames: list[Canvas]) -> Cells:
        """Store all frames and return the first, whose changing tiles become animations."""
        placed = [self.add(frame) for frame in frames]
        for cell in placed[0]:
            ids = [cells[cell] - self.firstgid for cells in placed]
            if len({self.pictures[index] for index in ids}) > 1:
                self.annotations[ids[0]] = {
                    "id": ids[0],
                    "animation": [{"duration": FRAME_MILLISECONDS, "tileid": i} for i in ids],
                }
        return placed[0]

    def extent(self, tiles: int) -> int:
        return 2 * self.margin + tiles * (TILE + self.spacing) - self.spacing

    def save(self, folder: Path) -> None:
        image = Image.new("RGBA", (self.extent(self.columns), self.extent(self.rows)))
        step = TILE + self.spacing
        for index, picture in self.pictures.items():
            row, column = divmod(index, self.columns)
            corner = (self.margin + column * step, self.margin + row * step)
            image.paste(Image.frombytes("RGBA", (TILE, TILE), picture), corner)
        image.save(folder / f"{self.name}.png", optimize=True)

    def tileset(self) -> Json:
        tiles = [self.annotations[index] for index in sorted(self.annotations)]
        return {
            "name": self.name,
            "firstgid": self.firstgid,
            "image": f"{self.name}.png",
            "imagewidth": self.extent(self.columns),
            "imageheight": self.extent(self.rows),
            "tilewidth": TILE,
            "tileheight": TILE,
            "margin": self.margin,
            "spacing": self.spacing,
            "columns": self.columns,
            "tilecount": self.columns * self.rows,
            **({"tiles": tiles} if tiles else {}),
        }
