"""Compiles every file of the editor's page into C, so that the gateway needs none at run time.

Usage: page_resource.py FOLDER OUT.c OUT.d
"""

import subprocess
import sys
from pathlib import Path
from xml.sax.saxutils import escape


def main(folder: Path, output: Path, depfile: Path) -> None:
    found = sorted(path for path in folder.rglob("*") if not path.name.startswith("."))
    files = "".join(
        f"<file>{escape(str(path.relative_to(folder)))}</file>" for path in found if path.is_file()
    )
    listing = output.with_suffix(".xml")
    listing.write_text(f'<gresources><gresource prefix="/page">{files}</gresource></gresources>')
    subprocess.run(
        ["glib-compile-resources", "--generate-source", "--c-name=page"]
        + [f"--sourcedir={folder}", f"--target={output}", str(listing)],
        check=True,
    )
    # A folder changes when a file is added to it.
    sources = " ".join(str(path).replace(" ", "\\ ") for path in [folder, *found])
    depfile.write_text(f"{output}: {sources}\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
