"""Walls and the things fixed to them."""

from .canvas import TILE, Canvas, box, noise
from .palette import CLAY, INK, LEAF, PINK, PLASTER, STONE, THATCH, WOOD, Ramp


def masonry(art: Canvas, left: int, top: int, width: int, height: int) -> None:
    art.rect(left - 1, top - 1, width + 2, height + 2, INK)
    for x, y in box(0, 0, width, height):
        block, across = divmod(x + y // 4 % 2 * 3, 7)
        lit = noise(block, y // 4) > 0.7 or (y % 4 == 0 and across < 4)
        level = 1 if across == 6 or y % 4 == 3 else 3 if lit else 2
        art.put(left + x, top + y, STONE[level - (y < 3 or x >= width - 1)])


def timbering(art: Canvas, left: int, top: int, width: int, height: int, *posts: int) -> None:
    """Plaster in a wooden frame, shaded by the eaves. Posts add to the two at the ends."""
    art.rect(left - 1, top - 1, width + 2, height + 2, INK)
    for x, y in box(left, top, width, height):
        worn = noise(x // 2, y) > 0.94
        art.put(x, y, PLASTER[0 if y < top + 3 else 1 if y < top + 5 or worn else 2])
    for x in (left, *posts, left + width - 2):
        art.rect(x, top, 2, height, WOOD[1])
        art.rect(x, top + 3, 1, height - 3, WOOD[2])
    art.rect(left, top + height - 2, width, 2, WOOD[1])
    art.rect(left, top + height - 2, width, 1, WOOD[2])


def window(art: Canvas, x: int, y: int, shutters: Ramp = (), flowers: bool = False) -> None:
    """A lamplit window, 9 pixels square."""
    panes = ".0000000. 022212220 044313330 043313330 011111110 033314430 033314330 000000000"
    art.stamp(x, y, panes, (WOOD[0], WOOD[1], *THATCH[2:]))
    art.rect(x, y + 8, 9, 1, WOOD[3])
    if shutters:
        for side in (x - 3, x + 9):
            art.stamp(side, y + 1, "332 221 332 221 332 221 000", shutters)
    if flowers:
        blooms = ".41.252.41. 14321412341 05666666650 .055555550."
        art.stamp(x - 1, y + 7, blooms, (WOOD[0], LEAF[2], LEAF[3], *PINK, WOOD[1], WOOD[3]))


def round_window(art: Canvas, cx: int, y: int) -> None:
    panes = "..0000.. .022120. 04431330 01111110 03331430 .033130. ..0000.."
    art.stamp(cx - 4, y, panes, (WOOD[0], WOOD[1], *THATCH[2:]))


def door(art: Canvas, column: int, paint: Ramp) -> None:
    """An arched door and its step, in the given column of the bottom row."""
    x, y = column * TILE, art.rows * TILE - 22
    for inset, drop, color in ((0, 0, STONE[0]), (1, 1, STONE[3]), (2, 2, INK)):
        art.oval(x + 8, y + 7, 8 - inset, 7 - drop, color)
        art.rect(x + inset, y + 7, 16 - 2 * inset, 12, color)
    planks = "213213213"
    rows = ["...0000...", ".00111110.", "0113213211", *["3" + planks] * 13]
    rows[5] = rows[13] = "0001213213"
    rows[9], rows[10] = "3213213443", "3213213003"
    art.stamp(x + 3, y + 3, " ".join(rows), (*paint[:4], THATCH[4]))
    art.stamp(x, y + 19, "0333333333333320 0222222222222210 .00000000000000.", STONE)


def chimney(art: Canvas, x: int, y: int) -> None:
    stack = """
        .########. #33333332# #3######2# #33333322# #11111100# .#221210#. .#332321#.
        .#111110#. .#323321#. .#222211#. .#111110#. .#332321#. .#222210#. .########.
    """
    art.stamp(x, y, stack, STONE)


def lantern(art: Canvas, x: int, y: int) -> None:
    art.stamp(x, y, "..#.. .###. ##### #443# #432# #332# .###.", THATCH)


def barrel(art: Canvas, x: int, y: int) -> None:
    staves = """
        ..######.. .#333332#. #31111112# #23333221# #32322121# #55544444#
        #32322121# #32322121# #55544444# .#222111#. ..######..
    """
    art.stamp(x, y, staves, (*WOOD, *STONE[:2]))


def inn_sign(art: Canvas, cx: int, y: int) -> None:
    art.rect(cx - 10, y, 20, 9, INK)
    art.rect(cx - 9, y + 1, 18, 7, CLAY[1])
    letters = "444.4..4.4..4 .4..44.4.44.4 .4..4.44.4.44 .4..4..4.4..4 444.4..4.4..4"
    art.stamp(cx - 7, y + 2, letters, THATCH)
