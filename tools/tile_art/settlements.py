"""The markers of places where people live. Each takes one cell of an outdoor map."""

from random import Random

from . import palette as p
from .architecture import (
    arch,
    banner,
    battlement,
    cone,
    door,
    facade,
    gable,
    hall,
    keep,
    lancets,
    pennant,
    spire,
    windows,
)
from .plants import broadleaf
from .props import fence, haystack, in_clearing, named
from .svg import at, cord, join, path, stroke


def home(x: float, y: float, tiles: p.Ramp, w: float = 15) -> str:
    return gable(x, y, w, 9, 8, tiles, finish="plain") + door(x, y, 4.5, 7)


def longhouse(x: float, y: float, tiles: p.Ramp, w: float = 22) -> str:
    return join(
        hall(x, y, w, 10, 12, tiles, finish="plain"),
        door(x - w * 0.2, y, 4.5, 7),
        windows(y - 4.8, x + w * 0.22, size=3),
    )


def village(rng: Random) -> str:
    return join(
        broadleaf(rng, 50, 22, 9, p.LIME),
        longhouse(24, 35, p.THATCH, 24),
        home(45, 52, p.THATCH, 18),
        haystack(13, 50),
        fence(18, 57, 14),
    )


def settlement(_: Random) -> str:
    return join(
        facade(33, 36, 11, 18, p.STONE, "plain"),
        lancets(27, 33, h=5.5),
        cone(33, 18, 15, 15, p.BLUE),
        home(15, 40, p.ORANGE),
        home(50, 40, p.RED),
        longhouse(23, 57, p.RED),
        home(45, 58, p.BLUE),
    )


def gatehouse(x: float, y: float, w: float, h: float) -> str:
    """A stretch of wall with a portcullis."""
    return join(
        facade(x, y, w, h, p.STONE, "stone"),
        battlement(x, y - h + 1, w),
        path(arch(x, y, 10, 11), p.INK),
        stroke(f"M{x - 2.5} {y - 9}v6m2.5-7v7m2.5-6v6m-6.5-3h8", p.WOOD.light, 0.8),
    )


def city(_: Random) -> str:
    return join(
        spire(21, 36, 9, 19, p.RED, p.PLASTER),
        spire(35, 38, 13, 21, p.GOLD, p.MARBLE),
        home(48, 37, p.BLUE, 13),
        home(13, 40, p.BLUE, 12),
        longhouse(25, 48, p.RED, 17),
        home(41, 49, p.ORANGE, 13),
        gatehouse(32, 58, 44, 12),
        spire(9, 57, 10, 15, p.RED),
        spire(55, 57, 10, 15, p.RED),
    )


def castle(_: Random) -> str:
    return join(
        pennant(32, 14, 11),
        keep(32, 46, 22, 27),
        lancets(30, 27.5, 36.5, h=6),
        gatehouse(32, 57, 36, 15),
        *(spire(x, 57, 13, 26, p.BLUE) + banner(x - 0.5, 43, p.RED) for x in (11, 53)),
    )


def ship(x: float, y: float) -> str:
    return at(
        x,
        y,
        cord("M0-5V-33", p.WOOD.mid, 1, 0.5),
        pennant(0, -31, 5),
        path("M-9-28H9Q13-19 9-10H-9Q-6-19-9-28z", p.CREAM, 0.9),
        path("M-2-27.5H3Q6.5-19 3-10.5H-2Q1.5-19-2-27.5", p.RED.mid),
        path("M-15-9h7v2H9l7-3Q14 1 7 1H-8Q-14 0-15-9z", p.WOOD.mid, 0.9),
        stroke("M-12-4.5H12", p.GOLD.mid, 1),
        stroke("M-13 1.5q3-2 6 0t6 0 6 0 6 0", p.CREAM, 1.1),
    )


def port(_: Random) -> str:
    return join(
        path(
            "M22 50Q30 36 48 38 63 39 62 51 60 62 42 62 20 62 22 50z",
            p.WATER.mid,
            1.2,
            edge=p.CREAM,
        ),
        longhouse(27, 29, p.RED),
        home(13, 46, p.BLUE, 16),
        cord("M19 53v5m8-5v5", p.WOOD.dark, 1.2),
        facade(21, 54, 20, 5, p.PALE_WOOD, "plank"),
        ship(45, 55),
    )


def tiles() -> dict[str, str]:
    return named(in_clearing, village, settlement, city, castle, port)
