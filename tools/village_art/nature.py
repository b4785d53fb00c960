"""Trees, bushes, rocks, the well and the pond."""

from . import roofs
from .canvas import Canvas, box, noise, oval
from .foliage import clump
from .palette import CLAY, GRASS, LEAF, PINE, PINK, ROAD, SHADOW, STONE, THATCH, WATER, WOOD, tone

POND_FRAMES = 4


def shadow(art: Canvas, rx: float, ry: float) -> Canvas:
    """An oval at the foot of a picture, pushed away from the light."""
    shade = art.blank()
    shade.oval(art.columns * 8 + 2, art.rows * 16 - ry, rx, ry, SHADOW)
    return shade


def trunk() -> Canvas:
    art = Canvas(3, 4)
    bark = (
        "..#000000#.. " * 9
        + """
        ..#110100#.. ..#211110#.. ..#321210#.. ..#321210#.. ..#322110#.. ..#312110#..
        ..#312210#.. .#32212110#. #3221221110# #21#2211#10# .##.#21#.##. .....##.....
    """
    )
    art.stamp(18, 39, bark, WOOD)
    return art


def oak() -> Canvas:
    art, crown = trunk(), Canvas(3, 4)
    for x, y, radius, light in (
        (24, 38, 9, 1.6),
        (35, 36, 9, 1.8),
        (13, 36, 9, 2.3),
        (38, 26, 8, 2.1),
        (10, 26, 8, 2.9),
        (25, 29, 10, 2.6),
        (33, 17, 9, 2.7),
        (14, 17, 9, 3.3),
        (23, 13, 10, 3.4),
    ):
        clump(crown, x, y, radius, light)
    art.paste(crown.outline(LEAF[0]))
    return art


def pine() -> Canvas:
    art, crown = trunk(), Canvas(3, 4)
    for top, height, half in ((26, 21, 20), (17, 20, 16), (9, 18, 12), (1, 15, 8)):
        for x, y in box(-half, 0, 2 * half, height):
            side = (x + 0.5) / half
            hem = height - 1 - 4 * side**2 - (2, 1, 0, 0, 1)[int(abs(x + 0.5) + 2) % 5]
            reach = half * min(1, (y + 1) / (height - 4))
            if abs(x + 0.5) > reach or y > hem:
                continue
            needle = noise(round(x / reach * half / 1.5), y // 3, top)
            level = 1.2 + 2 * y / height - 1.2 * x / reach + (needle - 0.5) * 0.9
            crown.put(24 + x, top + y, tone(PINE, max(1, level)))
            for drop in (1, 2):
                if y + 1 > hem and (24 + x, top + y + drop) in crown.pixels:
                    crown.put(24 + x, top + y + drop, PINE[drop - 1])
    art.paste(crown.outline(PINE[0]))
    return art


def bush() -> Canvas:
    art = Canvas(2, 2)
    for x, y, radius, light in ((22, 20, 7, 2.2), (9, 20, 7, 2.7), (15, 15, 8, 3.1)):
        clump(art, x, y, radius, light)
    clump(art, 16, 23, 5, 2.5)
    for x, y in ((7, 18), (12, 11), (19, 14), (14, 21), (23, 20)):
        art.stamp(x, y, "42 21", CLAY)
    return art.outline(LEAF[0])


def rock() -> Canvas:
    art = Canvas(2, 1)
    boulder = """
        ......333332............ ....3333333322.......... ...355433333221.........
        ..35544333322211........ ..34443333222111........ .223333332221111........
        .222233222121110........ 2222222222101110...332.. 2212222221101100..33321.
        1221222211111000.2322110 1111121111110000.1221100 .10111110000000...10000.
    """
    art.stamp(3, 1, boulder, (*STONE, LEAF[3], LEAF[4]))
    return art.outline()


def well() -> Canvas:
    art = Canvas(2, 3)
    for drop in range(9, 0, -1):
        for x, y in oval(16, 29 + drop, 12, 6):
            joint = drop % 3 == 0 or (x + drop // 3 * 3) % 6 == 0
            art.put(x, y, STONE[(2 if x < 21 else 1) - joint])
    art.oval(16, 29, 12, 6, STONE[3])
    art.oval(16, 29, 9, 4, STONE[0])
    art.oval(16, 31, 7, 2, WATER[0])
    art.rect(12, 31, 3, 1, WATER[2])
    for x in (4, 26):
        art.stamp(x, 14, "10 " * 4 + "31 " * 12 + "00", WOOD)
    art.rect(6, 19, 20, 1, WOOD[1])
    art.outline()
    art.stamp(13, 18, ".4444. .4444. ..4... ..4... .####. #3221# #3221# .####.", (*WOOD, THATCH[3]))
    roofs.tiled(art, 1, 2, 30, 14, 3, CLAY)
    return art


def pond(frame: int) -> Canvas:
    art = Canvas(4, 3)
    for grow, drop, color in (
        (3, 0, GRASS[0]),
        (2, 0, ROAD[0]),
        (1, 0, WOOD[1]),
        (0, 1, WATER[0]),
        (-1, 2, WATER[2]),
        (-4, 1, WATER[1]),
    ):
        for cx, cy, rx, ry in ((26, 21, 21, 14), (39, 29, 20, 13)):
            art.oval(cx, cy + drop, rx + grow, ry + grow, color)
    for phase, (x, y) in enumerate(((22, 17), (35, 21), (27, 27), (41, 35), (50, 28), (33, 14))):
        ripple = ("..22..", ".2332.", "23..32", "2....2")[(frame + phase) % POND_FRAMES]
        art.stamp(x - 3, y, ripple, WATER)
    pad = (WATER[0], LEAF[3], LEAF[4])
    for x, y in ((11, 22), (29, 32), (40, 25)):
        art.stamp(x, y, ".2221.. 22211.1 2111111 .11111. ..0000.", pad)
    art.stamp(41, 23, "1.1.1 11211 .000.", (*PINK, THATCH[4]))
    for x, y in ((45, 6), (50, 10), (3, 21)):
        reeds = "..3.... ..3..3. ..3..3. ..1..3. 2.1..1. 2.1.21. .1121.2 .11211. ..000.."
        art.stamp(x, y, reeds, (LEAF[1], LEAF[2], LEAF[4], WOOD[1]))
    for x, y in ((10, 32), (16, 35), (52, 37), (14, 5)):
        art.stamp(x, y, ".0000. 033320 032210 .0000.", STONE)
    return art
