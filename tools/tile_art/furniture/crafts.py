"""The gear of workshops, stables and armouries."""

from ..cutting import cut
from ..palette import INK
from ..svg import at, box, circle, dashes, glaze, join, oval, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    contact,
    disc,
    drum,
    halo,
    mound,
    panel,
    rivets,
    rod,
    star,
)


def loom() -> str:
    return join(
        contact(box(9, 6, 46, 46)),
        wash(box(9, 6, 46, 46), m.SHADOW, 0.45),
        dashes("M15 20H50", m.LINEN.light, 24, 0.9, 1.2),
        rect(14.5, 30, 35, 20, m.BLUE.mid, 0.6),
        stroke("M15.5 34H48.5M15.5 46H48.5", m.LINEN.mid, 1.2),
        stroke("M16 42l4-4 4 4 4-4 4 4 4-4 4 4 4-4 4 4", m.OCHRE.light, 1.3),
        rod("M10 8H54", m.LINEN, 5.5),
        rod("M10 52H54", m.BLUE, 6),
        paired(32, block(6, 3, 6, 54, m.OAK)),
        rod("M5 19H59", m.OAK, 3),
        path("M28 27q9-5 18-1-9 5-18 1z", m.PINE.light, FINE),
        stroke("M34 26.7l6-.4", m.RED.mid, 1.6),
    )


def anvil() -> str:
    face = "M5 30Q14 24 24 24V22H54V38H24V36Q14 36 5 30z"
    return join(
        contact(disc(35, 32, 19)),
        circle(35, 32, 19, m.FUR.dark, LINE),
        circle(35, 32, 16.5, m.PINE.mid),
        stroke(disc(35, 32, 13.5) + disc(35, 32, 10.5), m.PINE.dark, 0.6),
        path("M24 17q5 3 11 3t11-3V43q-5-3-11-3t-11 3z", m.IRON.dark, FINE),
        halo(face, 2),
        path(face, m.IRON.mid, LINE),
        stroke("M9 30 23 29", m.STEEL.mid, 2.2),
        block(24, 22, 30, 16, m.STEEL, 1, FINE),
        glaze("M30 34l6-8M35 34l5-6", m.WHITE, 1.4, 0.6),
        rect(46, 28, 3.6, 3.6, m.DARK),
        it.hammer(42, 47, 70),
    )


def trough() -> str:
    return join(
        contact(box(4, 5, 56, 26)),
        paired(32, block(11, 1.5, 6, 33, m.OLD_WOOD, 1, 0.9)),
        block(4, 5, 56, 26, m.OAK, 2),
        rect(8.5, 9.5, 47, 17, m.WATER.dark, FINE, 1.5),
        rect(10.5, 12, 43, 13, m.WATER.mid, 0, 2),
        glaze("M15 17q4-2 8 0t8 0M33 21q4-2 8 0t8 0", m.WATER.light, 0.9, 0.8),
        rivets((x, y) for x in (14, 50) for y in (7.3, 28.7)),
    )


def grindstone() -> str:
    return join(
        contact(box(19, 10, 26, 45)),
        rect(23, 14, 18, 30, m.WATER.dark),
        block(18, 8, 28, 5, m.OAK),
        paired(32, block(18, 6, 5.5, 48, m.OAK)),
        panel(20, 47, 24, 12, m.PINE, 2, 4),
        rod("M13 27H52V36h7", m.IRON, 2.2),
        halo(box(26, 9, 12, 36), 2),
        rect(26, 9, 12, 36, m.STONE.dark, LINE, 4),
        rect(27, 14, 10, 26, m.STONE.mid, 0, 2),
        rect(27, 20, 10, 13, m.STONE.light, 0, 1),
        dashes("M29 12V43M32 43V11M35 13V42", m.STONE.dark, 0.5, 5, 3, 2, 4),
        rod("M55 36h5", m.PINE, 3),
    )


def weapon_rack() -> str:
    spear = rod("M0 3V28", m.PINE, 2) + path("M0 26q5 4 0 14-5-10 0-14z", m.STEEL.light, FINE)
    axe = path("M0 26q5 0 8-4 4 7 0 14-3-4-8-4z", m.STEEL.light, FINE) + rod("M0 4V35", m.OAK, 2.2)
    return join(
        contact(box(5, 2, 54, 22), 4),
        wash(box(5, 2, 54, 22), m.SHADOW, 0.35),
        block(4, 1, 56, 6, m.WALNUT),
        block(4, 19, 56, 5, m.WALNUT),
        paired(32, block(3, 0.6, 5, 27, m.WALNUT)),
        at(13, 0, spear),
        it.sword(23, 12),
        it.sword(34, 13, 0, 0.9),
        at(42, 0, axe, turn=2),
        at(53, 2, spear, turn=-3),
    )


def armour_stand() -> str:
    """A suit of plate that leans on its stand, so that its front shows."""
    plates = join(
        *(oval(-12 - i * 1.6, -5 + i * 3.5, 6.5 - i * 0.7, 5.5, m.STEEL.mid, FINE) for i in (2, 1))
    )
    return at(
        32,
        25,
        contact(disc(0, 4, 18)),
        drum(0, 4, 18, m.WALNUT),
        path("M-9 8-11 19Q0 23 11 19L9 8z", m.RED.mid, FINE),
        stroke("M-9.5 17.5Q0 21 9.5 17.5", m.GOLD.mid, 1),
        paired(0, rod("M-16 2-15 13", m.STEEL, 4.6), plates),
        mound("M-11-9H11Q13 5 7 12H-7Q-13 5-11-9z", m.STEEL, 0.9),
        stroke("M0 2V11", m.STEEL.light, 1),
        paired(0, ball(-12, -6, 6, m.STEEL)),
        halo(disc(0, -7, 7)),
        ball(0, -7, 7.5, m.STEEL, 0.9),
        stroke("M-4.5-4Q0-2 4.5-4M0-3V0", INK, 1.4),
        rod("M0-9Q1-16-2-20", m.RED, 3.6),
    )


def dummy() -> str:
    tuft = "M9 30l-4-3m4 3H4m5 0-4 3"
    return join(
        contact(disc(32, 33, 13) + "M10 30H54", 4),
        rod("M19 19 45 47M45 19 19 47", m.OLD_WOOD, 4),
        paired(32, stroke(tuft, m.STRAW.light, 1.2)),
        rod("M10 30H54", m.PINE, 4),
        rod("M17 30H47", m.BURLAP, 7.5),
        at(32, 35, mound(disc(0, 0, 11.5, 12.5), m.BURLAP, 1)),
        stroke(disc(32, 39, 5), m.RED.mid, 1.8),
        circle(32, 39, 1.6, m.RED.mid),
        paired(32, stroke("M17 26.5v7", m.LEATHER.dark, 1.2)),
        ball(32, 25, 7, m.BURLAP, 0.9),
        paired(32, stroke("M28 25l2.4 2.4m0-2.4L28 27.4", INK, 0.7)),
        it.shield(52, 36, 8, m.BLUE),
    )


def ballista() -> str:
    """It shoots to the south."""
    limb = "M56 90Q30 90 10 70"
    return join(
        contact(box(38, 30, 52, 72) + limb + "M72 90q26 0 46-20", 5),
        rod("M30 42H98", m.IRON, 4),
        paired(
            64,
            block(26, 27, 9, 30, m.IRON, 3),
            block(38, 26, 8, 78, m.OLD_WOOD),
            rivets([(42, 32), (42, 62)]),
        ),
        *(block(38, y, 52, 8, m.OLD_WOOD) for y in (28, 58)),
        halo(box(56, 7, 16, 104), 3),
        rod("M43 16H85M45 8V24M83 8V24", m.PINE, 3),
        block(56, 6, 16, 106, m.OAK, 2),
        stroke("M64 12V110", m.OAK.deep, 4),
        paired(
            64, it.rope("M10 70 64 44", 1.4), rod(limb, m.WALNUT, 6.5, 1), ball(10, 70, 3.6, m.IRON)
        ),
        block(42, 83, 44, 14, m.OAK),
        paired(64, drum(50, 90, 6, m.BRONZE, FINE), stroke("M46 90h8", m.IRON.dark, 2)),
        it.rope("M64 16V42"),
        path("M64 60l-5-5V45l5 4 5-4V55z", m.RED.light, FINE),
        rod("M64 44V110", m.PINE, 3),
        path("M64 124l-6-17 6 3 6-3z", m.STEEL.light, 0.9),
    )


def banner() -> str:
    """It hangs out from the wall, so that its device shows."""
    cloth = "M18 4H46V35L32 28 18 35z"
    return join(
        contact(cloth, 3),
        path(cloth, m.RED.mid, 1),
        glaze("M23 6V29M41 6V29", m.RED.dark, 3, 0.45),
        glaze("M27 6V28M37 6V28", m.RED.light, 2, 0.35),
        stroke("M20.5 5V31L32 25.3 43.5 31V5", m.GOLD.mid, 1),
        path(star(32, 15.5, 7, 3, 4), m.GOLD.light, 0.5),
        rod("M13 3.5H51", m.WALNUT, 3),
        paired(32, ball(12.5, 3.5, 2.6, m.GOLD)),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("ballista", 2, 2, ballista()),
        "loom": loom(),
        "anvil": anvil(),
        "trough": trough(),
        "grindstone": grindstone(),
        "weapon-rack": weapon_rack(),
        "armour-stand": armour_stand(),
        "dummy": dummy(),
        "banner": banner(),
    }
