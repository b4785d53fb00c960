"""A town's public buildings. They are shown over two cells by two."""

from random import Random

from . import palette as p
from . import props
from .architecture import (
    arch,
    banner,
    cone,
    door,
    drum,
    facade,
    gable,
    hall,
    keep,
    lancets,
    pennant,
    spire,
    steps,
    windows,
)
from .plants import broadleaf, bush, flowers, pine, vine
from .props import flame, in_yard, named, plaque
from .shapes import dots, ring, shade, shadow
from .svg import at, circle, cord, join, oval, path, rect, stroke, through


def dome(x: float, y: float, r: float, metal: p.Ramp) -> str:
    shell = "M-10 0C-11-9-3-11 0-13 3-11 11-9 10 0Q0 3-10 0z"
    return at(
        x,
        y,
        path(shell, metal.mid),
        path("M0-13C3-11 11-9 10 0L4 1.3Q6-7 0-13", metal.dark),
        stroke("M-7-2Q-7-7-3-9", metal.light, 1.8),
        path(shell, "none", 8 / r),
        circle(0, -14, 1.3, p.GOLD.light, 0.5),
        scale=r / 10,
    )


def temple(_: Random) -> str:
    rays = "".join(through([(32, 32.5), point]) for point in ring(32, 32.5, 3.6, 3.6, 8))
    return join(
        hall(32, 52, 52, 15, 9, p.GOLD, p.MARBLE, "plain"),
        lancets(49, 10.5, 53.5, glass=p.BLUE.light),
        drum(32, 30, 23, 10, p.MARBLE),
        dome(32, 20, 12, p.GOLD),
        rect(16, 37, 32, 18, p.MARBLE.dark, 0.8),
        door(32, 55, 7, 12, p.GOLD.dark),
        cord("M18 39V54M25 39V54M39 39V54M46 39V54", p.MARBLE.light, 2.4, 0.6),
        path("M13 37 32 25 51 37v2.5H13z", p.MARBLE.light, 0.8),
        path("M19 36.5 32 28 45 36.5z", p.BLUE.mid),
        stroke(rays, p.GOLD.light, 0.9),
        circle(32, 32.5, 1.9, p.GOLD.mid),
        steps(32, 55, 35),
    )


def shrine(rng: Random) -> str:
    blossom = p.ramp("c0607e ec9cae fcd0d4")
    return join(
        broadleaf(rng, 49, 25, 11, blossom),
        gable(29, 51, 22, 17, 9, p.COPPER, p.MARBLE, "plain"),
        path(arch(29, 51, 12, 19), p.BLUE.dark, 0.8),
        circle(29, 39, 4, p.GOLD.mid),
        path("M25.5 51 27.5 41.5h3L32.5 51z", p.MARBLE.light, 0.6),
        circle(29, 39.5, 2, p.MARBLE.light, 0.6),
        steps(29, 51, 24),
        *(rect(x - 2, 51, 4, 7, p.STONE.light, 0.7) + flame(x, 51, 0.6) for x in (11, 47)),
        flowers([(21, 58), (25, 59), (36, 58.5)], blossom.mid),
    )


def town_hall(_: Random) -> str:
    return join(
        hall(32, 54, 52, 19, 15, p.RED, p.PLASTER, "plain"),
        windows(41, 12, 19, 45, 52),
        windows(49, 12, 19, 45, 52),
        facade(32, 55, 16, 37, p.STONE, "stone"),
        cone(32, 18, 21, 15, p.COPPER),
        plaque(32, 28, stroke("M0-3.4V0L2.4 1.4", p.INK, 0.9)),
        lancets(41, 29.5, 34.5, h=5.5),
        door(32, 55, 9, 11),
        steps(32, 55, 14),
    )


def guildhall(_: Random) -> str:
    crest = "M-5-5H5V1Q5 5 0 7-5 5-5 1z"
    stepped = "M17 55V30h3v-5h4v-5h4v-6h8v6h4v5h4v5h3V55z"
    return join(
        hall(32, 53, 52, 18, 17, p.COPPER),
        windows(44, 11.5, 52.5),
        path(stepped, p.BRICK.mid, 0.8),
        stroke("M17.5 30.5h3m0-5h4m0-5h4m0-6h7m0 6h4m0 5h4m0 5h3M18 39H46", p.PLASTER.light, 1.3),
        pennant(32, 14, 9, p.GOLD),
        at(32, 29, path(crest, p.BLUE.mid, 0.8), props.STAR),
        banner(22, 41, p.GOLD),
        banner(42, 41, p.GOLD),
        door(32, 55, 9, 12),
        steps(32, 55, 12),
    )


def academy(rng: Random) -> str:
    return join(
        hall(32, 53, 40, 18, 15, p.BLUE, p.PLASTER, "stone"),
        *(drum(x, 54, 13, 29, p.PLASTER) + dome(x, 25, 8, p.BLUE) for x in (11, 53)),
        cord("M54 19l6-6", p.GOLD.mid, 1.8),
        lancets(37, 10.5, 52.5),
        lancets(49, 10.5, 52.5, 20.5, 43.5),
        gable(32, 55, 17, 24, 8, p.BLUE, p.MARBLE, "plain"),
        plaque(32, 35, props.BOOK, p.WINE.mid),
        door(32, 55, 8, 11),
        steps(32, 55, 11),
        bush(rng, 20, 59, 3),
        bush(rng, 44, 59, 3),
    )


def barracks(_: Random) -> str:
    return join(
        hall(38, 50, 42, 15, 14, p.SLATE, p.STONE, "stone"),
        pennant(16, 17, 12),
        keep(16, 53, 21, 31),
        plaque(16, 32, props.SWORDS, p.RED.dark, 1.1),
        door(16, 53, 9, 12),
        *(banner(x, 37, p.RED) for x in (33, 43, 53)),
        cord("M31 60V50m4 10V50m4 10V50M29 56H41", p.WOOD.light, 0.7, 0.5),
        stroke("M31 50v-2m4 2v-2m4 2v-2", p.IRON.light, 1.5),
        cord("M49 61l3-7 3 7", p.WOOD.mid, 1, 0.5),
        circle(52, 54, 4.4, p.CREAM, 0.7),
        circle(52, 54, 2.9, p.RED.mid),
        circle(52, 54, 1.3, p.GOLD.light),
    )


def wizard_tower(rng: Random) -> str:
    hat = "M18 25Q27 18 29 8 32 1 41 4 36 5 36 10 38 19 46 25 32 30 18 25z"
    return join(
        pine(12, 54, 20),
        spire(45, 45, 8, 11, p.PURPLE),
        drum(32, 57, 22, 32, taper=2),
        path(hat, p.PURPLE.mid),
        path("M36 10Q38 19 46 25L37 27.2Q34 18 34 8z", p.PURPLE.dark),
        stroke("M23 23Q29 17 31 8", p.PURPLE.light, 1.4),
        path(hat, "none", 0.8),
        at(32, 20, props.STAR, scale=0.8),
        lancets(38, 31, glass="#8fe6f0"),
        door(31, 59.5, 7, 11, p.PURPLE.dark),
        vine([(23, 55), (24.5, 51), (23, 47), (25, 43)]),
        path(
            "M14 14l1 3 3 1-3 1-1 3-1-3-3-1 3-1zM51 11l.7 2 2 .7-2 .7-.7 2-.7-2-2-.7 2-.7z",
            p.GOLD.light,
        ),
        bush(rng, 47, 59, 4),
    )


def fountain() -> str:
    return join(
        shadow(35, 45, 27, 16),
        path("M6 38v6a26 15 0 0 0 52 0v-6z", p.STONE.mid, 1),
        stroke("M12 48v5M22 52v5.5M42 52v5.5M52 48v5M32 53v6", p.STONE.dark, 0.7),
        oval(32, 38, 26, 15, p.STONE.light, 1),
        oval(32, 38, 21.5, 11.5, p.WATER.mid, 0.8),
        shade("M10.5 38a21.5 11.5 0 0 1 43 0 21.5 8.5 0 0 0-43 0", 0.2),
        stroke("M17 41q3 2 6 0M41 41q3 2 6 0M27 45q5 1.5 10 0", p.WATER.light, 1),
        path("M27 40q3-3 3-13h4q0 10 3 13-5 2.5-10 0z", p.STONE.light, 0.8),
        path("M22 23q1 7 10 7t10-7z", p.STONE.mid, 0.8),
        oval(32, 23, 10, 3.8, p.WATER.light, 0.8),
        stroke(
            "M32 22V11M32 13q-5-6-8 7M32 13q5-6 8 7M23 25q-3 4-3 14M41 25q3 4 3 14", "#d8f4f6", 1.6
        ),
        dots([(20, 39), (44, 39), (32, 9)], "#ffffff", 3),
    )


def tiles() -> dict[str, str]:
    drawn = named(in_yard, temple, shrine, town_hall, guildhall, academy, barracks, wizard_tower)
    return drawn | {"fountain": fountain()}
