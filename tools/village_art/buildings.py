"""The three buildings. Each fills its canvas, with the door in the bottom row."""

from dataclasses import dataclass

from . import fittings, roofs
from .canvas import TILE, Canvas
from .foliage import clump
from .palette import CLAY, LEAF, PINE, PINK, PLASTER, SHADOW, SLATE, WOOD


@dataclass(frozen=True)
class Building:
    art: Canvas
    door_column: int

    def shadow(self) -> Canvas:
        """Falls along the foot of the wall and into one extra column on the right."""
        shade = Canvas(self.art.columns + 1, self.art.rows)
        right, bottom = self.art.columns * TILE, self.art.rows * TILE
        shade.rect(6, bottom - 4, right - 12, 4, SHADOW)
        for step in range(17):
            top = 18 + step
            shade.rect(right - 8 + step, top, 1, bottom - top - max(0, step - 10), SHADOW)
        return shade


def roses(art: Canvas, x: int, y: int) -> None:
    """A climbing rose rooted at the given point."""
    plant = art.blank()
    for dx, dy in ((-1, -16), (0, -10), (1, -4)):
        clump(plant, x + dx, y + dy, 4.2, 2.8)
    for dx, dy in ((-3, -17), (0, -12), (-2, -7), (2, -4)):
        plant.stamp(x + dx, y + dy, "11 10", PINK)
    art.paste(plant.outline(LEAF[0]))


def cottage() -> Building:
    art = Canvas(5, 4)
    fittings.masonry(art, 6, 53, 68, 7)
    fittings.timbering(art, 6, 34, 68, 22)
    fittings.window(art, 15, 43, PINE, flowers=True)
    fittings.window(art, 55, 43, PINE, flowers=True)
    art.rect(8, 39, 64, 2, PLASTER[0])
    fittings.door(art, 2, WOOD)
    roofs.thatched(art, 1, 5, 78, 34)
    fittings.chimney(art, 54, 1)
    return Building(art, 2)


def house() -> Building:
    art = Canvas(5, 5)
    fittings.masonry(art, 7, 45, 68, 31)
    roofs.tiled(art, 1, 7, 78, 40, 3, CLAY)
    fittings.chimney(art, 58, 1)
    fittings.masonry(art, 7, 69, 34, 8)
    fittings.timbering(art, 7, 47, 34, 25)
    roofs.gable(art, 24, 31, 22, 17, CLAY)
    art.rect(9, 50, 30, 2, WOOD[1])
    fittings.round_window(art, 24, 40)
    fittings.door(art, 1, SLATE)
    fittings.lantern(art, 33, 58)
    fittings.window(art, 51, 56, SLATE, flowers=True)
    roses(art, 72, 77)
    return Building(art, 1)


def inn() -> Building:
    art = Canvas(7, 7)
    fittings.masonry(art, 7, 79, 98, 29)
    fittings.timbering(art, 5, 53, 102, 25, 21, 37, 73, 89)
    roofs.tiled(art, 1, 8, 110, 45, 12, SLATE)
    fittings.chimney(art, 22, 1)
    fittings.chimney(art, 82, 2)
    for cx in (20, 92):
        fittings.timbering(art, cx - 7, 34, 14, 11)
        roofs.gable(art, cx, 26, 10, 7, SLATE)
        fittings.round_window(art, cx, 35)
    fittings.timbering(art, 37, 52, 38, 27)
    roofs.gable(art, 56, 35, 24, 18, SLATE)
    art.rect(39, 55, 34, 2, WOOD[1])
    fittings.round_window(art, 56, 45)
    for x in (9, 25, 78, 94):
        fittings.window(art, x, 61, flowers=True)
    for x in (44, 59):
        fittings.window(art, x, 63)
    for x in (20, 82):
        fittings.window(art, x, 88, CLAY, flowers=True)
    fittings.door(art, 3, CLAY)
    fittings.inn_sign(art, 56, 80)
    for x in (41, 66):
        fittings.lantern(art, x, 91)
    for x, y in ((3, 100), (99, 99), (91, 101)):
        fittings.barrel(art, x, y)
    return Building(art, 3)
