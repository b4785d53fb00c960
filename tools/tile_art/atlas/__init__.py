"""The symbols of the atlas and of the ink style. Each has one or more variants."""

import json

from . import growth, hexes, ink, ink_ground, markers
from .coats import Symbol


def as_json(symbols: dict[str, list[Symbol]]) -> str:
    lines = [
        f"{json.dumps(name)}: {json.dumps(variants, separators=(',', ':'))}"
        for name, variants in symbols.items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def symbols_json() -> str:
    return as_json(growth.symbols() | markers.symbols())


def ink_symbols_json() -> str:
    return as_json(ink.symbols() | ink_ground.symbols())


def hex_symbols_json() -> str:
    return as_json(hexes.symbols())
