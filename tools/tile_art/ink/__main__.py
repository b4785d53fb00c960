"""Writes every symbol: python3 -m tools.tile_art.ink [FOLDER]"""

import sys
from pathlib import Path

from . import files

INK = Path(__file__).resolve().parents[3] / "data" / "ink"


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else INK
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files().items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main()
