"""Writes the examples' sheets and what describes them: python3 -m tools.village_art [FOLDER]"""

import sys
from pathlib import Path

from . import hamlet, village

EXAMPLES = Path(__file__).resolve().parents[2] / "data" / "examples"


def main() -> None:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else EXAMPLES
    for name, write in (("village", village.write), ("hamlet", hamlet.write)):
        (root / name).mkdir(parents=True, exist_ok=True)
        write(root / name)


if __name__ == "__main__":
    main()
