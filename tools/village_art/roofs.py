"""Roofs: tiled, thatched and gabled."""

import math

from .canvas import Canvas, box, noise
from .palette import INK, PLASTER, THATCH, WOOD, Ramp, tone


def tiled(art: Canvas, left: int, top: int, width: int, height: int, hip: int, ramp: Ramp) -> None:
    """Courses of rounded tiles. The ends slope in by hip pixels at the ridge."""
    roof = art.blank()
    for x, y in box(0, 0, width, height):
        inset = round(hip * (1 - y / (height - 1)))
        edge = min(x, width - 1 - x) - inset
        if edge < 0:
            continue
        course, down = divmod(y - 3, 5)
        piece, across = divmod(x + course % 2 * 3, 6)
        level = 2 + (noise(piece, course) + 0.55 * (1 - x / width - y / height) > 0.72)
        if y < 4:
            level = (4, 3, 2, 0)[y] - (x % 6 == 0 and y < 3)
        elif y >= height - 2:
            level = 3 if y == height - 2 else 1
        elif edge < 3:
            level = ((4, 3, 1) if x < width / 2 else (1, 2, 1))[edge]
        elif down == 4 or (down == 3 and across in (0, 5)):
            level = 1
        elif across == 0:
            level -= 1
        elif down == 1 and across in (1, 2):
            level += 1
        roof.put(left + x, top + y, tone(ramp, level))
    art.paste(roof.outline())


def thatched(art: Canvas, left: int, top: int, width: int, height: int) -> None:
    """Layers of straw under a stitched ridge, with the eaves lifted over a central door."""
    roof = art.blank()
    for x, y in box(0, 0, width, height):
        side = (x + 0.5) / width * 2 - 1
        edge = min(x, width - 1 - x) - 11 * (1 - y / height) ** 2.2
        eaves = height - 1 - round(5 * math.exp(-((side * 5) ** 2)))
        if edge < (2 - y if y < 2 else 0) or y > eaves or edge + eaves - y < 2:
            continue
        strand = round(side * width / 2 * (1.25 - 0.25 * y / height))
        layer, down = divmod(eaves - y + int(noise(strand // 2) * 2.4), 9)
        level = 3.5 - side * 0.55 + (noise(strand, layer, down // 4) - 0.5) * 1.1
        level -= {8: 1.7, 7: 0.9, 0: -0.5, 1: -0.5}.get(down, 0) + (edge < 3 and side > 0)
        scallop = 5 + (x % 6 in (1, 2, 3, 4)) + (x % 6 in (2, 3))
        if y < scallop:
            level = 2 if y in (2, 3) and (x + y) % 3 == 0 else 4 - (side > 0.3 or y > 3)
        elif y == scallop or y >= eaves - 1:
            level = 1 + (y == eaves - 1 and x % 3 > 0)
        roof.put(left + x, top + y, tone(THATCH, level))
    art.paste(roof.outline())


def gable(art: Canvas, cx: int, apex: int, half: int, depth: int, ramp: Ramp) -> None:
    """A plastered gable facing the viewer, with its two slopes running back by depth pixels."""
    roof = art.blank()
    bottom = apex + half * 3 // 4 + 3
    for x in range(cx - half, cx + half):
        lit = x < cx
        out = cx - 1 - x if lit else x - cx
        verge = apex + out * 3 // 4
        for y in range(verge - depth + out // 3, verge):
            seam = out % 4 == 3 or (verge - y + out // 4 * 2) % 5 == 0
            roof.put(x, y, ramp[(4 if lit else 2) if out == 0 else (3 if lit else 1) - seam])
        for y in range(verge, bottom if out < half - 3 else verge + 3):
            trim = (WOOD[2 + lit], WOOD[1 + lit], INK, PLASTER[0], PLASTER[0], PLASTER[1])
            roof.put(x, y, trim[y - verge] if y - verge < len(trim) else PLASTER[2])
    for (x, y), color in roof.outline().pixels.items():
        if y < bottom or abs(x + 0.5 - cx) > half - 4:
            art.put(x, y, color)
