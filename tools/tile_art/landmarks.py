"""The markers of places in the wild. Each takes one cell of an outdoor map."""

from random import Random

from . import palette as p
from .architecture import (
    arch,
    battlement,
    cone,
    door,
    drum,
    facade,
    gable,
    pennant,
    slit,
    steps,
    texture,
)
from .plants import bush, palm, reeds, snag, tufts, vine
from .props import crate, fence, flame, headstone, in_clearing, named
from .relief import boulder
from .shapes import blob, dots, shade, shadow
from .svg import at, circle, cord, join, oval, path, rect, stroke


def skull(x: float, y: float, scale: float = 1) -> str:
    return at(
        x,
        y,
        path("M-2.6 5V3Q-5 2-5-1A5 4.6 0 0 1 5-1Q5 2 2.6 3V5z", p.CREAM, 0.7),
        dots([(-2, -0.2), (2, -0.2)], p.INK, 2.5),
        stroke("M-.9 3.4V5M.9 3.4V5", p.INK, 0.5),
        scale=scale,
    )


def dungeon(_: Random) -> str:
    return join(
        shade("M10 54l3 3H60V34L54 28z"),
        path("M10 54V28l6-2V19L32 9 48 19v7l6 2V54z", p.MASONRY.mid, 1.1),
        texture(32, 54, 42, 27, p.MASONRY, "stone"),
        stroke("M11.5 29l6-2V20L32 11", p.MASONRY.light, 1.6),
        path(arch(32, 54, 26, 29), p.MASONRY.light, 0.9),
        path(arch(32, 54, 18, 24), p.VOID),
        path("M24 54l2-7H38l2 7z", p.FIRE.dark, opacity=0.55),
        skull(32, 22, 1.3),
        steps(32, 54, 22),
        *(cord(f"M{x} 49v-7", p.WOOD.mid, 1.4) + flame(x, 42, 0.9) for x in (13.5, 50.5)),
    )


def ruins(rng: Random) -> str:
    wall = "M8 46V22l4-2V14H27l2 5 5 1 1 7 4 2v7l5 3v7H29V33a5.5 5.5 0 0 0-11 0V46z"
    return join(
        shade("M8 46l3 3H49V38L40 33V46z"),
        path(wall, p.STONE.light, 1),
        stroke(
            "M8 28h8M12 21H28M31 28h4M29 36H39M8 38H18M20 14v7M13 28v10M34 36v10M25 21v6",
            p.STONE.dark,
            0.7,
        ),
        vine([(11, 44), (10, 39), (12, 35), (10, 31), (13, 24)]),
        shadow(53, 50, 7, 2.4),
        path("M47 48V24l3 3 2-4 3 4V48z", p.MARBLE.mid, 1),
        stroke("M50 30V47M53 30V47", p.MARBLE.dark, 0.9),
        rect(45, 47, 12, 3.5, p.STONE.mid, 0.9),
        at(
            29,
            54,
            rect(-8, -3, 16, 6.5, p.MARBLE.mid, 0.9, 1),
            stroke("M-7-.8H7M-7 1.5H7", p.MARBLE.dark, 0.7),
            turn=-12,
        ),
        boulder(15, 55, 3.5, p.STONE),
        bush(rng, 43, 57, 4),
    )


def outcrop(rock: p.Ramp) -> str:
    outline = "M5 53 9 34 17 27 21 16 33 10 44 16 48 26 56 33 59 53Q32 57 5 53z"
    return join(
        shadow(35, 53, 27, 5),
        path(outline, rock.mid),
        path("M9 34 17 27 21 16 33 10 35 19 26 24 22 32 13 38 6 50z", rock.light),
        path("M33 10 44 16 48 26 56 33 59 53 47 54.5 47 36 40 25z", rock.dark),
        path(outline, "none", 1.2),
    )


def cave_entrance(rng: Random) -> str:
    return join(
        outcrop(p.ROCK),
        path("M18 55Q18 37 25 31L33 28 40 33Q45 41 45 55z", p.VOID, 1),
        path("M24 31l3 7 2-8zM33 28l2.5 8L38 31z", p.ROCK.light),
        dots([(29, 45), (34, 45)], p.GOLD.mid, 1.8),
        boulder(50, 57, 5),
        bush(rng, 11, 56, 5),
    )


def mine(_: Random) -> str:
    return join(
        outcrop(p.ramp("7c5a4c a98264 d2b088")),
        rect(19, 33, 20, 22, p.VOID),
        stroke("M24 53h10M22 57H36M20 60H37", p.WOOD.mid, 1.5),
        stroke("M26 49 22 61M32 49l3 12", p.IRON.light, 1.1),
        cord("M19 54V33M39 54V33", p.WOOD.light, 3),
        cord("M15 32H43", p.WOOD.light, 3.4),
        path("M43 48q1-5 5-4 3-3 5 0 4-1 5 4z", p.GOLD.mid, 0.8),
        path("M41 48H59L57 56H43z", p.IRON.mid, 0.9),
        *(circle(x, 57, 2.3, p.IRON.light, 0.9) for x in (46, 54)),
    )


def tent(x: float, y: float, cloth: p.Ramp, scale: float) -> str:
    return at(
        x,
        y,
        shadow(5, 0, 17, 3.5),
        path("M-2-20 10-23 20-4 10 0z", cloth.dark, 0.9),
        path("M-14 0-2-20 10 0z", cloth.light, 0.9),
        path("M-6.5 0-2-13 2.5 0z", p.INK),
        stroke("M-2-20v-3M10-23v-3", p.INK, 1),
        scale=scale,
    )


def camp(_: Random) -> str:
    return join(
        tent(41, 36, p.RED, 0.95),
        tent(19, 47, p.PLASTER, 1.05),
        cord("M38 57l12-4M38 53l12 4", p.WOOD.mid, 1.8),
        flame(44, 54, 1.25),
        crate(24, 58, 6),
    )


def menhir(x: float, y: float, h: float) -> str:
    outline = f"M{x - 4.5} {y}l.8 {2.5 - h} 3.2-2.5 3.8 1.6 1.2 {h - 1.6}q-4.5 1.6-9 0z"
    return join(
        shadow(x + 3, y + 0.5, 6, 2),
        path(outline, p.STONE.light),
        path(f"M{x + 1} {y + 0.7}v{-h}l2.3 1 1.2 {h - 1.6}z", p.STONE.dark),
        path(outline, "none", 1),
    )


def standing_stones(_: Random) -> str:
    return join(
        oval(32, 43, 24, 14, p.GRASS.mid),
        oval(32, 44, 10, 5, "#a5ecea", opacity=0.8),
        menhir(24, 34, 19),
        menhir(40, 34, 19),
        path("M17 17 18 10 46 9 47 16z", p.STONE.light, 1),
        menhir(10, 44, 18),
        menhir(54, 44, 19),
        boulder(32, 45, 4.5, p.STONE),
        menhir(21, 57, 15),
        menhir(43, 57, 14),
    )


def watchtower(rng: Random) -> str:
    return join(
        drum(32, 55, 22, 32, taper=3),
        pennant(32, 16, 13),
        rect(22, 15, 20, 5, p.STONE.dark, 0.8),
        battlement(32, 23, 23),
        shade("M24 23H40v3H24z"),
        slit(31, 34),
        path("M27 37h8v4q0 3-4 4.5Q27 44 27 41z", p.RED.mid, 0.7),
        door(31, 57.5, 7, 9),
        bush(rng, 15, 54, 5),
        boulder(48, 55, 4),
    )


def graveyard(rng: Random) -> str:
    return join(
        rect(5, 22, 54, 37, p.SCREE.light, 0, 7),
        fence(9, 27, 46, p.IRON.mid),
        snag(50, 33, 1.35),
        gable(21, 36, 18, 12, 7, p.SLATE, p.STONE, "stone"),
        door(21, 36, 7, 10, p.VOID),
        headstone(21, 11, 0.7, cross=True),
        headstone(40, 39, 1.1),
        headstone(13, 50, 1.1),
        headstone(27, 52, 1.25, cross=True),
        headstone(39, 53, 1),
        headstone(51, 49, 1.15, cross=True),
        tufts([(20, 46), (46, 44), (33, 43)], p.GRASS.dark),
        fence(12, 59, 13, p.IRON.mid),
        fence(39, 59, 13, p.IRON.mid),
    )


def oasis(rng: Random) -> str:
    return join(
        path(blob(rng, 32, 44, 32, 19, 12), p.GRASS.mid, 1, edge=p.GRASS.dark),
        path(blob(rng, 33, 47, 22, 11, 9), p.WATER.mid, 1.6, edge=p.SAND.light),
        stroke("M25 46q2-1.5 4 0t4 0M35 51q2-1.5 4 0t4 0", p.WATER.light, 1),
        palm(48, 40, 19, -3),
        palm(14, 44, 26, 7),
        reeds([(53, 53)]),
        bush(rng, 12, 54, 4, p.PALM),
    )


def lighthouse(_: Random) -> str:
    return join(
        path("M32 15 2 7V23zM32 15 62 7V23z", p.GOLD.light, opacity=0.6),
        boulder(20, 55, 8),
        boulder(44, 56, 9),
        drum(32, 55, 20, 34, p.MARBLE, 4),
        path(
            "M25.4 27H38.6l.8 7Q32 36 24.6 34zM23.7 41Q32 43 40.3 41l.8 7Q32 50 22.9 48z",
            p.RED.mid,
            0.6,
        ),
        door(32, 57.5, 5, 7),
        facade(32, 20, 10, 9, p.Ramp(p.GOLD.mid, p.GOLD.light, p.CREAM), "plain"),
        circle(32, 16, 2.4, "#ffffff"),
        rect(23.5, 19.5, 17, 3, p.IRON.mid, 0.8),
        cone(32, 11, 15, 8, p.RED),
        boulder(22, 60, 4),
    )


def tiles() -> dict[str, str]:
    cleared = (dungeon, ruins, cave_entrance, mine, camp, standing_stones, watchtower)
    # These bring their own ground. The graveyard also stands in towns, where nothing has a rim.
    grounded = (graveyard, oasis, lighthouse)
    return named(in_clearing, *cleared) | named(lambda _, picture: picture, *grounded)
