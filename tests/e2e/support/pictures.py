"""Pictures as map makers and cameras save them."""

import io
import random

from PIL import Image, ImageDraw

# What stands each EXIF orientation's stored picture on its side, to be undone by the reader.
STORED = {
    2: Image.FLIP_LEFT_RIGHT,
    3: Image.ROTATE_180,
    4: Image.FLIP_TOP_BOTTOM,
    5: Image.TRANSPOSE,
    6: Image.ROTATE_90,
    7: Image.TRANSVERSE,
    8: Image.ROTATE_270,
}


def terrain(width, height, seed=1):
    """Soft blotches of colour, with no lines in them."""
    small = max(2, width // 23), max(2, height // 23)
    noise = bytes(60 + n // 2 for n in random.Random(seed).randbytes(small[0] * small[1] * 3))
    return Image.frombytes("RGB", small, noise).resize((width, height), Image.BICUBIC)


def ruled(image, cell, offset=(0, 0), ink=(0, 0, 0, 60)):
    """With lines of two pixels, centred on the grid."""
    pen = ImageDraw.Draw(image, "RGBA")
    for line in range(int(max(image.size) / cell) + 1):
        x, y = (round(start + line * cell) for start in offset)
        pen.rectangle((x - 1, 0, x, image.height), fill=ink)
        pen.rectangle((0, y - 1, image.width, y), fill=ink)
    return image


def encoded(image, format, orientation=1, **options):
    out = io.BytesIO()
    if orientation > 1:
        exif = Image.Exif()
        exif[0x0112] = orientation
        image, options["exif"] = image.transpose(STORED[orientation]), exif.tobytes()
    image.save(out, format, **options)
    return out.getvalue()
