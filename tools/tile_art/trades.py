"""A town's homes, shops and workplaces. They are shown over two cells by two."""

from random import Random

from . import palette as p
from . import props
from .architecture import (
    awning,
    chimney,
    cone,
    door,
    drum,
    facade,
    gable,
    hall,
    lancets,
    roof,
    spire,
    steps,
    windows,
)
from .plants import broadleaf, bush, flowers, vine
from .props import barrel, crate, fence, flame, haystack, in_yard, named, plaque, sack, signpost
from .shapes import dots, ring, shade
from .svg import at, box, circle, cord, join, oval, path, rect, stroke, through


def house(rng: Random) -> str:
    return join(
        broadleaf(rng, 53, 33, 8, p.LIME),
        hall(31, 53, 38, 16, 18, p.RED),
        chimney(42, 24, 9),
        gable(23, 55, 18, 17, 9, p.RED),
        windows(35, 23, size=3.4),
        door(23, 55, 6.5, 10, p.BLUE.mid),
        windows(45, 41, shutters=p.BLUE.mid),
        bush(rng, 9, 56, 4),
        fence(36, 59, 17),
    )


def cottage(rng: Random) -> str:
    thatch = "M11 41Q12 22 22 21H42Q52 22 53 41 46 43 39 41 32 33 25 41 18 43 11 41z"
    straws = "M17 33l-1 5M21 27l-1 4M23 33l-1 4M28 27v4M34 28v4M39 26l.5 4M42 33l1 4M47 31l1 6"
    return join(
        shade("M15 54l2 2H54V38L49 33z"),
        facade(32, 54, 34, 18, p.PLASTER, "plain"),
        path(thatch, p.THATCH.mid),
        path("M13 35Q15 22 22 21H42Q46 22 48 25 20 22 16 37z", p.THATCH.light),
        path("M48 25Q52 30 53 41L45 42Q49 34 48 25", p.THATCH.dark, 0, 0.6),
        stroke(straws, p.THATCH.dark, 0.6),
        path(thatch, "none", 0.8),
        chimney(42, 25, 8),
        door(32, 54, 7, 11, p.GREEN.mid),
        windows(47, 21.5, 42.5, shutters=p.GREEN.mid),
        bush(rng, 12, 56, 5, p.LIME),
        bush(rng, 50, 58, 4),
        flowers([(10, 52), (14, 54), (49, 55), (21, 57), (24, 58.5), (41, 58)], "#f6a5b4"),
    )


def inn(rng: Random) -> str:
    return join(
        hall(28, 54, 44, 23, 18, p.BLUE),
        chimney(43, 18, 7),
        gable(20, 55, 19, 24, 9, p.BLUE),
        windows(37, 15.5, 24.5, 36, 45),
        windows(27.5, 20, size=3),
        windows(48, 36),
        door(20, 55, 8, 10),
        steps(20, 55, 9),
        bush(rng, 7, 58, 4),
        signpost(60, 60, props.MOON, p.BLUE.dark),
    )


def tavern(_: Random) -> str:
    return join(
        hall(36, 52, 44, 15, 17, p.WINE, p.STONE, "stone"),
        chimney(50, 25, 10),
        gable(24, 55, 28, 17, 14, p.WINE),
        plaque(24, 34.5, props.MUG, p.GREEN.dark, 1.1),
        door(24, 55, 8, 11),
        windows(47, 15, 33),
        windows(44.5, 47, shutters=p.WINE.mid),
        barrel(44, 59),
        barrel(52, 60, 1.15),
        barrel(7, 59),
    )


def blacksmith(_: Random) -> str:
    return join(
        hall(27, 52, 42, 17, 16, p.SLATE, p.STONE, "stone"),
        chimney(47, 52, 39, 11, p.BRICK, "#77707a"),
        stroke("M43 22h3m2 5h3m-8 5h3m2 4h3", p.BRICK.dark, 1),
        door(47, 52, 8, 10, p.FIRE.dark),
        flame(47, 51.5, 0.8),
        rect(21, 39, 17, 13, p.INK),
        stroke("M25 41v6m-1.5 0h3M30 41v8M34 41v5", p.IRON.light, 1),
        windows(43, 13),
        rect(24, 56, 8, 5, p.WOOD.mid, 0.7, 1),
        at(28.5, 53, props.ANVIL, stroke("M-3-1.6H3", p.IRON.light, 0.7), scale=1.6),
        barrel(10, 59),
    )


def general_store(_: Random) -> str:
    return join(
        hall(31, 53, 44, 21, 17, p.GREEN, p.PALE_WOOD, "plank"),
        gable(31, 32, 16, 4, 6, p.GREEN, finish="plain"),
        plaque(31, 28, props.SCALES, scale=0.9),
        door(31, 53, 7, 10),
        windows(47, 16, 20.5, 41.5, 46, size=4.5),
        awning(31, 41, 48, p.GREEN),
        crate(13, 60),
        dots([(11, 52.5), (13.4, 52), (15.4, 52.8)], p.RED.mid, 2.4),
        sack(21, 60),
        sack(43, 60),
        barrel(51, 60),
    )


def alchemist(_: Random) -> str:
    return join(
        spire(45, 52, 14, 25, p.PURPLE),
        gable(25, 55, 26, 18, 14, p.PURPLE),
        chimney(16, 25, 10, smoke="#9fe89a"),
        plaque(25, 34, props.FLASK, p.PURPLE.dark),
        door(30, 55, 7, 11, p.PURPLE.mid),
        lancets(51, 17, 21.5, glass="#9fe89a"),
        vine([(50, 50), (48, 46), (50.5, 43), (49, 39)]),
        path("M42 53q-2 8 6 8t6-8z", p.IRON.dark, 0.8),
        oval(48, 53, 6, 2, "#7fe08a", 0.8),
        dots([(46, 50), (50, 48)], "#c8f7b8", 2),
    )


def bakery(_: Random) -> str:
    return join(
        chimney(51, 44, 13, wall=p.BRICK),
        path("M40 55Q40 39 50 39T60 55z", p.BRICK.mid, 0.8),
        stroke("M46 43h3m3 2h3m1 5h2", p.BRICK.light, 1.1),
        door(51, 55, 7, 7, p.FIRE.mid),
        gable(25, 55, 32, 18, 12, p.ORANGE, finish="plain"),
        plaque(25, 32.5, props.LOAF, p.WOOD.dark, 1.15),
        door(34, 55, 6.5, 11),
        rect(12, 45, 15, 7, p.WOOD.dark, 0.7),
        *(at(x, 50, props.LOAF, scale=0.8) for x in (16, 23)),
        awning(19.5, 44.5, 20, p.RED, 4.5),
        sack(7, 59),
    )


def warehouse(_: Random) -> str:
    return join(
        hall(32, 52, 52, 18, 20, p.WOOD, p.BRICK, "stone"),
        gable(32, 54, 24, 22, 10, p.WOOD, p.PALE_WOOD, "plank"),
        rect(24, 40, 16, 14, p.WOOD.mid, 0.8),
        stroke("M32 40v14M24 40l8 14 8-14M24 54l8-14 8 14", p.WOOD.deep, 0.7),
        rect(29, 27, 6, 7, p.INK),
        cord("M32 25v10", p.SAND.mid, 0.5, 0.3),
        crate(32, 39, 4),
        windows(41, 13, 51, size=3),
        crate(9, 59),
        crate(17, 60),
        crate(13, 53.5, 6),
        barrel(47, 60),
        crate(55, 59),
    )


def horse(x: float, y: float) -> str:
    body = "M-7 0V-5Q-9-10-4-10H2L5-15 6-17 7-15 11-12 10-10.5 7-11.5 5-6V0H3.4L2.6-5H-4L-5.4 0z"
    return at(
        x,
        y,
        path(body, p.PLASTER.light, 0.7),
        stroke("M5-15 1.5-10M-7-9Q-10-8-9.5-3", p.WOOD.dark, 1.5),
        dots([(7.4, -13.4)], p.INK, 0.8),
    )


def stables(_: Random) -> str:
    stalls = (
        rect(x, 36, 9, 12, p.INK) + rect(x, 42, 9, 6, p.WOOD.mid, 0.7) for x in (10, 22, 34, 46)
    )
    return join(
        hall(32, 48, 52, 16, 16, p.THATCH, p.PALE_WOOD, "plank"),
        *stalls,
        gable(32, 32, 15, 3, 6, p.WOOD, finish="plain"),
        at(32, 29, props.HORSESHOE),
        horse(23, 59),
        haystack(52, 58),
        fence(36, 61, 22),
        fence(5, 61, 6),
    )


def farm(_: Random) -> str:
    crops = [(x, y) for x in range(8, 30, 5) for y in (53, 58)]
    return join(
        drum(53, 44, 12, 22),
        cone(53, 22, 15, 10, p.SLATE),
        hall(16, 45, 22, 11, 12, p.THATCH),
        door(12, 45, 4.5, 7),
        windows(40, 20, size=3.2),
        gable(39, 50, 23, 15, 12, p.SLATE, p.RED, "plank"),
        rect(33, 39, 12, 11, p.RED.dark, 0.8),
        stroke(box(33.8, 39.8, 10.4, 9.4) + "l10.4 9.4m0-9.4-10.4 9.4", p.CREAM, 0.9),
        windows(32, 39, size=3),
        rect(4, 49.5, 28, 12, p.SOIL.dark, 0, 2),
        dots(crops, p.LIME.mid, 3.8),
        dots(crops, p.LIME.light, 1.6),
        haystack(53, 59),
    )


def watermill(rng: Random) -> str:
    spokes = "".join(through([(48, 44), point]) for point in ring(48, 44, 13, 13, 10))
    return join(
        path("M41 50Q50 45 60 49 64 58 56 61H38Q33 57 41 50z", p.WATER.mid, 1, edge=p.SAND.dark),
        gable(24, 54, 30, 19, 14, p.COPPER, p.STONE, "stone"),
        door(21, 54, 7, 11),
        windows(31, 24),
        windows(45, 31),
        circle(48, 44, 10, p.SHADE, opacity=0.3),
        cord(spokes, p.WOOD.light, 1.2, 0.6),
        cord("M38 44a10 10 0 1 0 20 0 10 10 0 1 0-20 0", p.WOOD.mid, 2),
        circle(48, 44, 2.4, p.IRON.mid, 0.7),
        stroke("M40 56q2-2 4 0t4 0 4 0 4-1", p.CREAM, 1.6),
        sack(12, 59),
        bush(rng, 6, 54, 3.5),
    )


def windmill(_: Random) -> str:
    sail = join(
        rect(0, -25, 7, 19, p.CREAM, 0.7),
        stroke("M3.5-25v19M0-20h7M0-15.5h7M0-11h7", p.PALE_WOOD.dark, 0.5),
        cord("M0 0V-26", p.WOOD.mid, 1, 0.5),
    )
    return join(
        drum(32, 56, 26, 30, p.PLASTER, 5),
        cone(32, 26, 21, 14, p.RED),
        door(31, 59, 7, 10),
        windows(42, 31, size=3.2),
        *(at(32, 27, sail, turn=40 + 90 * i) for i in range(4)),
        circle(32, 27, 2.4, p.WOOD.light, 0.8),
        sack(17, 60),
        sack(49, 60),
    )


def stall(x: float, y: float, cloth: p.Ramp, wares: str, w: float = 22) -> str:
    left = x - w / 2
    goods = [(left + 3.5 + i * (w - 7) / 4, y - 6.6) for i in range(5)]
    return join(
        shade(box(left + 2, y - 12, w + 1, 14)),
        cord(f"M{left + 1.5} {y}v-14m{w - 3} 0v14", p.WOOD.mid, 1, 0.5),
        facade(x, y, w - 2, 5.5, p.PALE_WOOD, "plank"),
        dots(goods, p.INK, 4),
        dots(goods, wares, 3),
        awning(x, y - 13, w + 2, cloth, 8),
    )


def market(_: Random) -> str:
    return join(
        stall(17, 27, p.BLUE, p.GOLD.mid),
        stall(46, 30, p.GOLD, p.LIME.mid),
        stall(30, 58, p.RED, p.ORANGE.mid, 28),
        barrel(8, 54),
        crate(53, 55),
        sack(52, 61),
    )


def well(rng: Random) -> str:
    return join(
        oval(32, 48, 23, 12, p.COBBLES.light),
        drum(32, 51, 26, 9),
        oval(32, 42, 13, 5.5, p.STONE.light, 0.8),
        oval(32, 42, 9.5, 3.4, p.DEEP.dark, 0.7),
        cord("M21 43V24M43 43V24M21 31H47v4", p.WOOD.mid, 1.8),
        cord("M32 31v5", p.SAND.mid, 0.6, 0.4),
        path("M29 36h6l-1 5h-4z", p.WOOD.light, 0.7),
        roof(32, 26, 28, 11, p.RED),
        barrel(50, 56, 0.85),
        bush(rng, 14, 54, 4),
    )


def tiles() -> dict[str, str]:
    homes = (house, cottage, farm, well)
    shops = (inn, tavern, general_store, alchemist, bakery, market)
    works = (blacksmith, warehouse, stables, watermill, windmill)
    return named(in_yard, *homes, *shops, *works)
