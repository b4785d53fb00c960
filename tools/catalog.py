"""The built-in tiles and their families, as core/map/catalog-files.c reads them."""

import json
from pathlib import Path
from string import ascii_lowercase
from typing import Any

Entries = dict[str, dict[str, Any]]

FOLDER = Path(__file__).resolve().parents[1] / "data" / "catalog"
# The files that have one entry for a whole family, and the prefix of their names.
SHORT_FORMS = {
    **{FOLDER / "outdoor" / f"{name}.json": "outdoor-" for name in ("terrain", "nature", "works")},
    FOLDER / "town.json": "town-",
    FOLDER / "interior.json": "interior-",
}
FILES = [FOLDER / "tiles.json", FOLDER / "families.json", *SHORT_FORMS]
JOINED = [
    *("post", "h", "v", "cross"),
    *(f"corner-{sides}" for sides in ("ne", "nw", "se", "sw")),
    *(f"{shape}-{side}" for shape in ("tee", "end") for side in "nesw"),
]


def _read(path: Path) -> Entries:
    entries: Entries = json.loads(path.read_bytes())
    return entries


def _suffixes(entry: dict[str, Any]) -> list[str]:
    if "size" in entry:
        return [f"-{letter}" for letter in ascii_lowercase[: entry["size"][0] * entry["size"][1]]]
    if "variants" in entry:
        return [f"-{number + 1}" for number in range(entry["variants"])]
    if entry.get("straight"):
        return ["-h", "-v"]
    return [f"-{piece}" for piece in JOINED] if entry.get("pieces") else [""]


_SHORT = {
    prefix + name: entry
    for path, prefix in SHORT_FORMS.items()
    for name, entry in _read(path).items()
}
FAMILIES = _read(FOLDER / "families.json") | _SHORT
TILES = _read(FOLDER / "tiles.json") | {
    family + suffix: {**entry, "family": family}
    for family, entry in _SHORT.items()
    for suffix in _suffixes(entry)
}
