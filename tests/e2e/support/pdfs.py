"""PDFs as poppler reads them."""

import html
import io
import re
import subprocess

from PIL import Image

from .daemon import contents

PAPERS = {"a4": (595.276, 841.89), "letter": (612, 792)}
UNPRINTED = 18


def printed(client, path, view="gm", **options):
    job = {"input": {"path": str(path)}, "outputs": [{"format": "pdf", "options": options}]}
    return contents(client.call("map.convert", view=view, **job))


def poppler(program, pdf, *flags, out=()):
    done = subprocess.run([program, *flags, "-", *out], input=pdf, capture_output=True, check=True)
    assert not done.stderr
    return done.stdout


def texts(pdf):
    """Returns each page's text in the order that it was written, on one line."""
    pages = poppler("pdftotext", pdf, "-raw", out=["-"]).decode().split("\f")[:-1]
    return [" ".join(page.split()) for page in pages]


def words(pdf):
    """Returns each page's size, and its words as (text, left, top, right, bottom)."""
    found = []
    for page in poppler("pdftotext", pdf, "-bbox", out=["-"]).decode().split("<page ")[1:]:
        size = tuple(map(float, re.findall('"(.*?)"', page)[:2]))
        boxes = re.findall('xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', page)
        found.append((size, [(html.unescape(box[4]), *map(float, box[:4])) for box in boxes]))
    return found


def raster(pdf, page=1, dpi=72):
    flags = ["-r", str(dpi), "-f", str(page), "-l", str(page)]
    return Image.open(io.BytesIO(poppler("pdftoppm", pdf, *flags)))


def bitmaps(pdf):
    """Returns the width, height and encoding of each bitmap that is drawn."""
    rows = [row.split() for row in poppler("pdfimages", pdf, "-list").decode().splitlines()[2:]]
    return [(int(row[3]), int(row[4]), row[8]) for row in rows]


def assert_clear(pdf, paper):
    """No word lies in a printer's margin, or on another."""
    for (width, height), page in words(pdf):
        assert tuple(sorted((round(width, 3), round(height, 3)))) == PAPERS[paper]
        # A word's box has the font's whole height, of which its letters fill the middle.
        cores = sorted(
            (top + (bottom - top) / 4, bottom - (bottom - top) / 4, left + 0.3, right - 0.3, text)
            for text, left, top, right, bottom in page
        )
        for i, (top, bottom, left, right, text) in enumerate(cores):
            assert left >= UNPRINTED and right <= width - UNPRINTED, text
            assert top >= UNPRINTED and bottom <= height - UNPRINTED, text
            for other in cores[i + 1 :]:
                if other[0] >= bottom:
                    break
                assert other[2] >= right or other[3] <= left, (text, other[4])
