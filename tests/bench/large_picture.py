"""Writes a large battle map for the pan benchmark: `large_picture.py OUT.jpg [SIDE]`."""

import sys
from random import Random

from PIL import Image, ImageChops, ImageDraw

CELL = 100
GRAIN = 1000


def draw(side: int) -> Image.Image:
    """Flagstones of many colours, under a grain that compresses as a painted map does."""
    random = Random(1)
    cells = side // CELL
    stones = Image.frombytes("RGB", (cells, cells), random.randbytes(3 * cells * cells))
    image = stones.point(lambda value: 80 + value // 4).resize((side, side), Image.NEAREST)
    noise = Image.frombytes("L", (GRAIN // 3,) * 2, random.randbytes((GRAIN // 3) ** 2))
    grain = noise.point(lambda value: value // 8).resize((GRAIN,) * 2, Image.BICUBIC).convert("RGB")
    for y in range(0, side, GRAIN):
        for x in range(0, side, GRAIN):
            box = (x, y, x + GRAIN, y + GRAIN)
            image.paste(ImageChops.add(image.crop(box), grain), box)
    pen = ImageDraw.Draw(image)
    for at in range(0, side, CELL):
        pen.line((at, 0, at, side), fill=(50, 45, 40), width=3)
        pen.line((0, at, side, at), fill=(50, 45, 40), width=3)
    return image


if __name__ == "__main__":
    side = int(sys.argv[2]) if len(sys.argv) > 2 else 10_000
    draw(side).save(sys.argv[1], quality=90, compress_level=1)
