"""Lays groups of layers side by side and writes them as a Tiled JSON map."""

import json
import re

from .canvas import TILE, box
from .sheet import Cells, Json, Sheet


class Composite:
    def __init__(self, width: int) -> None:
        self.width = width
        self.height = 0
        self.cursor = (0, 0)
        self.layers: list[tuple[str, Cells, dict[str, int]]] = []

    def add(self, name: str, layers: dict[str, Cells], properties: dict[str, int]) -> None:
        """Add layers named `<name>-<type>`. The properties go on the first."""
        width = 1 + max(x for cells in layers.values() for x, _ in cells)
        height = 1 + max(y for cells in layers.values() for _, y in cells)
        left, top = self.cursor
        if left + width > self.width:
            left, top = 0, self.height
        self.cursor = (left + width, top)
        self.height = max(self.height, top + height)
        for index, (kind, cells) in enumerate(layers.items()):
            moved = {(left + x, top + y): gid for (x, y), gid in cells.items()}
            self.layers.append((f"{name}-{kind}", moved, {} if index else properties))

    def layer(self, index: int) -> Json:
        name, cells, properties = self.layers[index]
        typed = [
            {"name": key, "type": type(value).__name__, "value": value}
            for key, value in sorted(properties.items())
        ]
        return {
            "id": index + 1,
            "name": name,
            "type": "tilelayer",
            "x": 0,
            "y": 0,
            "width": self.width,
            "height": self.height,
            "opacity": 1,
            "visible": True,
            **({"properties": typed} if typed else {}),
            "data": [cells.get(cell, 0) for cell in box(0, 0, self.width, self.height)],
        }

    def dumps(self, sheets: list[Sheet]) -> str:
        """The map as indented JSON, with each data array on one line."""
        document = {
            "type": "map",
            "version": "1.10",
            "orientation": "orthogonal",
            "renderorder": "right-down",
            "infinite": False,
            "width": self.width,
            "height": self.height,
            "tilewidth": TILE,
            "tileheight": TILE,
            "nextlayerid": len(self.layers) + 1,
            "nextobjectid": 1,
            "tilesets": [sheet.tileset() for sheet in sheets],
            "layers": [self.layer(index) for index in range(len(self.layers))],
        }
        text = json.dumps(document, indent=2)
        return re.sub(r"\[[\d,\s]+\]", lambda match: "".join(match[0].split()), text) + "\n"
