"""The symbols of the atlas, for data/art/symbols.json. Each has one or more variants."""

import json

from . import growth, markers


def symbols_json() -> str:
    lines = [
        f"{json.dumps(name)}: {json.dumps(variants, separators=(',', ':'))}"
        for name, variants in (growth.symbols() | markers.symbols()).items()
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"
