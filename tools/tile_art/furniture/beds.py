"""Beds, with their heads to the north, and what else a bedroom or a washroom holds."""

from random import Random

from ..cutting import cut
from ..palette import Ramp, mix
from ..shapes import blob, dots
from ..svg import at, box, circle, cord, dashes, glaze, join, oval, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    contact,
    cushion,
    disc,
    halo,
    panel,
    rivets,
    rod,
    star,
)


def pillow(x: float, y: float, w: float, h: float, turn: float = 0) -> str:
    creases = glaze(f"M{2 - w / 2} {2 - h / 2}l3 2M{w / 2 - 2} {h / 2 - 2}l-3-2", "#998a70", 0.6, 1)
    return at(x, y, cushion(-w / 2, -h / 2, w, h, m.LINEN), creases, turn=turn)


def blanket(x: float, y: float, w: float, h: float, cloth: Ramp) -> str:
    """It falls away at the sides, and the sheet is turned down over it."""
    folds = (
        f"M{x + 3} {y + h * 0.3}q{w * 0.3} 1 {w * 0.5} {h * 0.14}"
        f"M{x + w - 3} {y + h * 0.5}q{-w * 0.2} 1 {-w * 0.4} {h * 0.13}"
        f"M{x + 3} {y + h * 0.62}q{w * 0.15} 0 {w * 0.28} {h * 0.08}"
    )
    hem = f"M{x} {y}q{w / 2} -2 {w} 1v7q{-w / 2} -2.5 {-w} 0z"
    return join(
        rect(x, y, w, h, cloth.dark, 0.9, 3),
        rect(x + 1.6, y, w - 3.2, h - 1.5, mix(cloth.dark, cloth.mid, 0.6), 0, 3),
        rect(x + 3.8, y, w - 7.6, h - 3.5, cloth.mid, 0, 4),
        wash(disc(x + w / 2, y + h / 2, w * 0.3, h * 0.38), cloth.light, 0.16),
        glaze(folds, cloth.dark, 1.5, 0.55),
        at(0, -1.4, glaze(folds, cloth.light, 1.2, 0.55)),
        glaze(f"M{x + 1} {y + h * 0.8}h{w - 2}m0 3h{2 - w}", m.LINEN.mid, 1.2, 0.65),
        halo(hem, 1),
        path(hem, m.LINEN.light, FINE),
    )


def bed(x: float, w: float, length: float, wood: Ramp, cloth: Ramp, post: float = 3) -> str:
    foot = 2 + length
    pillows = 2 if w > 60 else 1
    each, deep = (w - 8) / pillows, min(16, length * 0.18)
    return join(
        contact(box(x, 2, w, length)),
        block(x, 2, w, length, wood),
        cushion(x + 2.5, 4, w - 5, length - 5, m.LINEN),
        *(
            pillow(x + 4 + each * (i + 0.5), 9 + deep / 2, each - 7, deep, 5 * i - 3)
            for i in range(pillows)
        ),
        blanket(x + 0.5, 13 + deep, w - 1, length - 14 - deep, cloth),
        block(x, 1, w, 5.5, wood, 1, 1),
        block(x, foot - 4, w, 4.5, wood, 1, 1),
        paired(x + w / 2, ball(x + 1, 4, post, wood, 0.9), ball(x + 1, foot - 2, post, wood, 0.9)),
    )


def double_bed() -> str:
    return join(
        bed(22, 84, 104, m.WALNUT, m.RED, 4.2),
        path(star(64, 61, 15, 7, 8), m.GOLD.mid, 0.5, edge=m.RED.dark),
        circle(64, 61, 5.5, m.RED.dark),
        circle(64, 61, 2.5, m.GOLD.light),
        contact(box(38, 110, 52, 12), 3),
        block(38, 110, 52, 13, m.WALNUT, 2),
        cushion(41, 112, 46, 9, m.OCHRE),
    )


def bunk() -> str:
    rungs = "".join(f"M51 {y}h9" for y in (66, 74, 82))
    return join(
        at(4, 5, contact(box(10, 2, 40, 92)), block(10, 2, 40, 92, m.OLD_WOOD)),
        rect(48, 24, 5, 70, m.OCHRE.dark, 0.5),
        bed(7, 41, 92, m.PINE, m.GREEN),
        rod("M7.5 26V62M47.5 26V56", m.PINE, 2.6),
        halo("M51 61V87M60 61V87"),
        rod(rungs, m.PINE, 2),
        rod("M50 61V87M60 61V87", m.PINE, 2.2),
    )


def bedroll() -> str:
    mat = "M-13-24Q0-27 13-24L14 25Q0 28-14 25z"
    return at(
        32,
        32,
        contact(mat, 2.6),
        path(mat, m.LEATHER.mid, 1),
        dashes("M-11-22V24M11-22V24", m.BURLAP.light, 0.6, 1.5, 1.5),
        blanket(-13, -11, 26, 36, m.GREEN),
        path("M13-10V5L-1-11z", m.BURLAP.mid, FINE),
        rod("M-9-20H9", m.BURLAP, 8),
        stroke("M-6-24v8M6-24v8", m.LEATHER.dark, 1.2),
        turn=5,
    )


def nightstand() -> str:
    return join(
        contact(box(18, 2, 28, 25), 4),
        ball(32, 28, 1.8, m.GOLD, 0.5),
        panel(18, 2, 28, 25, m.OAK, 2),
        it.book(38, 16, m.BLUE, 12),
        it.candle(25.5, 11),
    )


def washstand() -> str:
    return join(
        contact(box(11, 2, 42, 27), 4),
        panel(11, 2, 42, 27, m.OAK, 3),
        circle(26, 15.5, 10, m.MARBLE.light, FINE),
        it.water(26, 15.5, 7.5),
        cord("M45 10l4-3", m.MARBLE.mid, 1.5, 0.5),
        it.jar(44, 11, 4.6, m.MARBLE, m.WATER.dark),
        rect(39, 20, 10, 14, m.LINEN.light, FINE, 1),
        stroke("M40 29h8M40 31h8", m.BLUE.light, 0.8),
    )


def tub() -> str:
    return join(
        contact(disc(32, 31, 20, 27)),
        oval(32, 31, 20, 27, m.IRON.mid, LINE),
        oval(32, 31, 18.6, 25.6, m.OAK.light),
        dashes(disc(32, 31, 17, 24), m.OAK.dark, 3.4, 0.6, 5.3),
        oval(32, 31, 15.4, 22.4, m.WATER.dark, FINE),
        oval(32, 31, 13, 20, m.WATER.mid),
        glaze("M24 31q4 3 9 1M29 40q5 2 10-2M26 45q3 2 7 2", m.WATER.light, 0.9, 0.8),
        wash(blob(Random("suds"), 31, 18, 10, 7, 10), m.WHITE, 0.7),
        dots([(25, 24), (39, 23), (36, 27), (29, 16), (34, 19)], m.WHITE, 2.6),
        at(49, 36, rect(-6, -6, 12, 12, m.LINEN.light, FINE, 1.5), turn=12),
        stroke("M52.5 32l-2 9", m.RED.light, 1),
    )


def privy() -> str:
    return join(
        contact(box(8, 1, 48, 31)),
        panel(8, 1, 48, 31, m.OLD_WOOD, 4),
        oval(28, 17, 10.5, 11.5, m.PINE.mid, FINE),
        oval(28, 17, 7, 8, m.DARK, FINE),
        circle(47, 12, 6, m.OAK.mid, FINE),
        rod("M44 12h6", m.WALNUT, 1.6),
        rivets((x, y) for x in (12, 52) for y in (4.5, 28)),
    )


def mirror() -> str:
    """It leans back, so that its glass shows from above."""
    return join(
        contact(disc(32, 17, 19, 13), 4),
        paired(32, rod("M11 6V28", m.WALNUT, 3.6)),
        rod("M11 17H53", m.GOLD, 2),
        oval(32, 17, 18, 14, m.GOLD.mid, LINE),
        dashes(disc(32, 17, 16.2, 12.2), m.GOLD.light, 1.6, 1.5, 1.5),
        oval(32, 17, 14.5, 10.5, "#8fb3c4", FINE),
        oval(32, 17, 12, 8.3, "#b9d6df"),
        stroke("M24 20l8-9M30 23l9-10", m.WHITE, 1.6),
        it.gem(32, 3.8, m.GOLD, 3.2),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("single-bed", 1, 2, bed(9, 46, 96, m.OAK, m.BLUE)),
        **cut("double-bed", 2, 2, double_bed()),
        **cut("bunk", 1, 2, bunk()),
        "bed": bed(14, 36, 57, m.OAK, m.RED, 2.6),
        "bedroll": bedroll(),
        "nightstand": nightstand(),
        "washstand": washstand(),
        "tub": tub(),
        "privy": privy(),
        "mirror": mirror(),
    }
