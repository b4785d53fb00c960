"""Seats. Each has its back to the north, and is drawn up to whatever stands to its south."""

from ..cutting import cut
from ..shapes import dots
from ..svg import at, box, circle, glaze, join, paired, path, stroke, wash
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    contact,
    cushion,
    disc,
    drum,
    panel,
    rivets,
    rod,
    slab,
)
from .items import book, gem


def chair() -> str:
    seat = "M22 39H42L44.5 58q0 3-3 3h-19q-3 0-3-3z"
    return join(
        contact(seat, 3.4),
        path(seat, m.OAK.dark, LINE),
        path("M23.3 40H40.7L43 58q0 1.5-2 1.5H23q-2 0-2-1.5z", m.OAK.light),
        cushion(23.5, 43, 17, 15, m.RED, 0.6),
        glaze("M23 42Q32 39 41 42", m.SHADOW, 3, 0.3),
        rod("M21 39Q32 34 43 39", m.OAK, 3.6, 0.9),
        paired(32, ball(20.5, 39.3, 2.7, m.OAK, 0.9)),
    )


def stool() -> str:
    return join(
        contact(disc(32, 48, 10), 3.6),
        rod("M23.5 39.5l17 17M40.5 39.5l-17 17", m.WALNUT, 3.2),
        drum(32, 48, 10, m.PINE),
        glaze("M25 45q7-2 14 0M24.5 49q7 1.5 15 0M27 53q5 1 10 0", m.PINE.dark, 0.6, 0.7),
    )


def armchair() -> str:
    return join(
        contact(box(15, 25, 34, 33)),
        block(16, 26, 32, 33, m.WALNUT, 3),
        cushion(21, 34, 22, 26, m.GREEN),
        paired(32, rod("M17.5 32V55", m.GREEN, 6.4, 0.9), ball(17.5, 57, 2.6, m.WALNUT)),
        glaze("M22 35Q32 31 42 35", m.SHADOW, 4, 0.25),
        rod("M18 31Q32 22 46 31", m.GREEN, 8.5, 1),
        dots([(24, 28.3), (32, 26.6), (40, 28.3)], m.GOLD.mid, 1.4),
        dots([(28, 43), (36, 43), (28, 51), (36, 51)], m.GREEN.dark, 1.4),
    )


def bench() -> str:
    """As long as its cell, so that a row of them is one bench."""
    return join(
        contact(box(-8, 43, 80, 16), 3.6),
        block(-8, 43, 80, 16, m.OAK),
        wash(box(-8, 45, 80, 6), m.OAK.light, 0.25),
        stroke("M-8 51H72", m.OAK.deep, 0.6),
        glaze("M14 47q9 1 20 0M30 55q9-1 21 0M39 48.5h12M13 54h9", m.OAK.dark, 0.5, 0.7),
        *(block(x - 3.5, 42, 7, 18, m.WALNUT, 1.5, 1) for x in (0, 64)),
        rivets((x, y) for x in (8, 56) for y in (47.5, 54.5)),
    )


def pew() -> str:
    return join(
        contact(box(5, 17, 118, 27)),
        block(14, 49, 100, 6, m.RED, 2, FINE),
        panel(6, 20, 116, 24, m.OAK, 3),
        glaze("M8 25H120", m.SHADOW, 5, 0.25),
        block(5, 16, 118, 7, m.WALNUT, 2),
        paired(64, block(3.5, 15, 6.5, 31, m.WALNUT, 3), ball(6.7, 18.5, 3.6, m.WALNUT)),
        book(92, 34, m.BLUE, 75),
    )


def throne() -> str:
    crest = "M13 17V9l6 2 3-6 5 3 5-6 5 6 5-3 3 6 6-2v8Q32 22 13 17z"
    return join(
        contact(box(7, 5, 50, 53)),
        slab(7, 5, 50, 53, m.GRANITE, 2),
        block(15, 12, 34, 36, m.GOLD, 2),
        cushion(20, 19, 24, 28, m.RED),
        dots([(28, 30), (36, 30), (28, 38), (36, 38)], m.RED.dark, 1.5),
        cushion(24, 50, 16, 6.5, m.RED),
        paired(32, rod("M16 18V44", m.GOLD, 5.5), ball(16, 46, 4.2, m.GOLD)),
        rod("M22 21Q32 23 42 21", m.RED, 5),
        path(crest, m.GOLD.mid, LINE),
        stroke("M15 15.5Q32 20 49 15.5", m.GOLD.dark, 1.4),
        stroke("M15 12l5 1.4 3-6 4.5 3L32 5l4.5 5.4 4.5-3 3 6L49 12", m.GOLD.light, 0.9),
        gem(32, 12.5, m.CRYSTAL, 3),
        paired(32, circle(23, 13.5, 1.5, m.RED.light, 0.5)),
    )


def tiles() -> dict[str, str]:
    return cut("pew", 2, 1, pew()) | {
        "chair": chair(),
        "stool": stool(),
        "armchair": armchair(),
        "bench": bench(),
        "side-bench": at(0, -41, bench()),
        "throne": throne(),
    }
