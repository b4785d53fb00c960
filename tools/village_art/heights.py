"""Raised ground: the keep's ramparts and the wooded cliff around the map.

A wall's face hangs on the cells below a ring, so the top of the wall fills the ring's whole tile,
and the low ground begins at the edges whose corners are wet.
"""

from .canvas import TILE, Canvas, Point, box, noise
from .foliage import clump
from .ground import NE, NW, SE, SW
from .palette import (
    CLAY,
    EARTH,
    GRASS,
    INK,
    LEAF,
    PINK,
    ROAD,
    SHADOW,
    STONE,
    THATCH,
    WOOD,
    Color,
    tone,
)

FACE_HEIGHT = 27


def brink(wet: set[Point], x: int, y: int) -> tuple[int, int, bool]:
    """How far a pixel is from the drop, how far along it, and whether the drop faces us."""
    left, right, up, down = x, TILE - 1 - x, y, TILE - 1 - y
    drops = (
        ({SW, SE}, down, x, True),
        ({NW, NE}, up, x, False),
        ({NW, SW}, left, y, False),
        ({NE, SE}, right, y, False),
        ({SW}, max(left, down), 0, down > left),
        ({SE}, max(right, down), 0, down > right),
        ({NW}, max(left, up), 0, False),
        ({NE}, max(right, up), 0, False),
    )
    near = ((far, along, faces) for corners, far, along, faces in drops if corners <= wet)
    return min(near, key=lambda drop: drop[0], default=(TILE, 0, False))


def rampart(wet: set[Point]) -> Canvas:
    """A plank walk behind battlements."""

    def is_merlon(x: int, y: int) -> bool:
        far, along, _ = brink(wet, min(max(x, 0), TILE - 1), min(max(y, 0), TILE - 1))
        return far < 6 and along % 8 not in (3, 4, 5)

    art = Canvas()
    for x, y in box(0, 0, TILE, TILE):
        far, along, faces_us = brink(wet, x, y)
        joint = y % 4 == 3 or (x + y // 4 * 12) % TILE == 7
        if far == 0:
            color = STONE[1] if faces_us else INK
        elif far < 5 and is_merlon(x, y):
            color = STONE[3] if is_merlon(x, y + 1) and not (faces_us and far == 1) else STONE[2]
        elif far < 5:
            color = STONE[1] if is_merlon(x, y - 1) or along % 8 == 3 else STONE[0]
        elif far == 5:
            color = WOOD[0]
        else:
            color = WOOD[1 if far == 6 or joint else 3 if y % 4 == 0 and x % 8 < 5 else 2]
        art.put(x, y, color)
    return art


def flagstones() -> Canvas:
    art = Canvas()
    slabs = """
        3333333133333331 3222222132222221 3222222132222221 3222222132222221
        3222222132222221 3222222132222221 2222222122222221 1111111111111111
        3331333333313333 2221322222213222 2221322222213222 2221322222213222
        2221322222213222 2221322222213222 2221222222212222 1111111111111111
    """
    art.stamp(0, 0, slabs, (STONE[0], ROAD[0], STONE[2], STONE[3]))
    return art


def weeds() -> list[Canvas]:
    """What grows between the flagstones."""
    sprites = (
        (2, 5, ".....1.... ....121... 0112211100 ..00.10... .....1...."),
        (7, 9, "..2.... 2.1..2. .1121.. 0111100"),
        (4, 3, ".3...... 343..3.. .31.343. ..1..3.. .0121100"),
    )
    tiles = [Canvas() for _ in sprites]
    for art, (x, y, sprite) in zip(tiles, sprites, strict=True):
        art.stamp(x, y, sprite, (GRASS[0], LEAF[3], LEAF[4], PINK[1], THATCH[4]))
    return tiles


def finish_face(art: Canvas) -> Canvas:
    """Outlines both ends and the foot of a face, and lays its shadow on the ground."""
    art.rect(0, FACE_HEIGHT, 3 * TILE, 1, INK)
    art.rect(1, FACE_HEIGHT + 1, 3 * TILE - 1, 3, SHADOW)
    for x in (0, 3 * TILE - 1):
        art.rect(x, 0, 1, FACE_HEIGHT, INK)
    return art


def stone_face() -> Canvas:
    """Three tiles by two: the left end, the middle that repeats, and the right end."""
    art = Canvas(3, 2)
    for x, y in box(0, 0, 3 * TILE, FACE_HEIGHT):
        block, across = divmod((x + y // 4 % 2 * 4) % TILE, 8)
        lit = noise(block, y // 4, 5) > 0.75 or (y % 4 == 0 and across < 4)
        level = 1 if across == 7 or y % 4 == 3 else 3 if lit else 2
        art.put(x, y, tone(STONE, level - (y < 3 or y > 23 or x > 3 * TILE - 5)))
    return finish_face(art)


def inner_face() -> Canvas:
    art = stone_face()
    banner = "00000000 .#3332#. .#3222#. .#2442#. .#2442#. .#2222#. .#2221#. .#2##1#. .##..##."
    art.stamp(TILE + 4, 5, banner, (WOOD[1], *CLAY[1:4], THATCH[3]))
    return art


def outer_face() -> Canvas:
    art = stone_face()
    art.stamp(TILE + 6, 7, ".33. 3##2 " + "2##1 " * 5 + "3332", STONE)
    for x in range(1, 3 * TILE - 1):
        moss = int(noise(x % TILE // 2, 3) * 4)
        art.rect(x, FACE_HEIGHT - moss, 1, moss + 1, LEAF[2])
        art.put(x, FACE_HEIGHT - moss, LEAF[3] if moss else GRASS[0])
    return art


def thicket() -> Canvas:
    """Leaves that repeat in every direction."""
    art = Canvas(3, 3)
    art.rect(0, 0, 3 * TILE, 3 * TILE, LEAF[0])
    for column, row in box(0, 0, 4, 7):
        clump(art, column * TILE + row % 2 * 8, row * 8, 7, 2.3)
    return art.crop(1, 1)


def cliff_top(wet: set[Point]) -> Canvas:
    """A thicket that ends in a strip of turf and a rocky edge."""
    art = thicket()
    for x, y in box(0, 0, TILE, TILE):
        far, along, faces_us = brink(wet, x, y)
        sway = (0, 0, 1, 1, 1, 0, 0, 0)[along % 8]
        edge: tuple[Color, ...] = (INK, EARTH[2], EARTH[3], GRASS[3], GRASS[1], LEAF[0])
        if faces_us:
            edge = (GRASS[0], GRASS[3], GRASS[2], GRASS[1], GRASS[0], LEAF[0])
        if far - sway < len(edge):
            art.put(x, y, edge[max(0, far - sway)])
    return art


def cliff_face() -> Canvas:
    """Crags lit from the left, under a fringe of turf. The layout is that of stone_face()."""
    crags = """
        0011100000111000 0122210012221100 1233221023322110 2343321234332210
        2333221233332210 2333221233322210 2332210233322110 2332210123322110
        1322110123222101 1222110123221102 0121100112221023 0011003311110233
        2100234432110233 2102343332210233 2102333322210232 2102333322110232
        2101333222110122 1101233222110122 1001233221100121 0320122221103011
        3432012211023300 3332101110233220 3322110002332221 3222110202322211
        2222101221222111 1221101211122110 0111000110011100
    """
    turf = "1111111111111111 0110.011110..001 .00...0110...... .......00......."
    art = Canvas(3, 2)
    for column in range(3):
        art.stamp(column * TILE, 0, crags, EARTH)
        art.stamp(column * TILE, 0, turf, GRASS)
        art.stamp(column * TILE + 10, 24, "..2.. 2.1.2 11011", GRASS)
    return finish_face(art)
