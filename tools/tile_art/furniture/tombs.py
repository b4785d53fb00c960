"""Where the dead lie, with their heads to the north."""

from random import Random

from ..cutting import cut
from ..palette import Ramp
from ..shapes import dots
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
    grain,
    halo,
    mound,
    rivets,
    rock,
    rod,
    slab,
    strewn,
    weathering,
)
from .litter import ribs

COFFIN = "M-10-48H10L20-22 11 48H-11L-20-22z"
COFFIN_INSIDE = "M-8.5-45.5H8.5L17.3-22 9 45.5H-9L-17.3-22z"


def effigy(stone: Ramp, trim: Ramp) -> str:
    """A crowned knight 84 units long, about the origin, whose hands are folded on a sword."""
    robe = "M-5-26Q-13-25-13-18L-9 0-11 31Q0 34 11 31L9 0 13-18Q13-25 5-26z"
    return join(
        cushion(-12, -43, 24, 16, stone),
        contact(robe, 2.6),
        paired(0, rod("M-4.5 30l-1 8", stone, 5)),
        mound(robe, stone, 0.9),
        glaze("M-6 3-8 29M6 3 8 29M-3 8-4 30M3 8 4 30", stone.dark, 0.8, 0.9),
        cord("M-8.5 0h17", trim.mid, 1.6, 0.4),
        it.sword(0, -4, 0, 1.15, trim),
        paired(0, rod("M-11-20-12.5-10-3-11", stone, 4.4), ball(-1.8, -11, 2.4, stone, 0.5)),
        oval(0, -32, 5.8, 7, stone.mid, 0.9),
        oval(0, -32, 3.8, 5, stone.light),
        stroke("M-3.5-32.5h2M1.5-32.5h2M0-32v2.5M-1.3-27.8h2.6", stone.deep, 0.6),
        path("M-6-35-7-41-3.5-38.5 0-42 3.5-38.5 7-41 6-35z", trim.mid, 0.6),
    )


def sarcophagus() -> str:
    return join(
        contact(box(7, 8, 50, 112)),
        block(7, 8, 50, 112, m.GRANITE, 2),
        halo(box(10.5, 12, 43, 104)),
        slab(10.5, 12, 43, 104, m.STONE, 2),
        stroke(box(14.5, 16, 35, 96), m.STONE.dark, 0.7),
        at(32, 63, effigy(m.MARBLE, m.MARBLE), scale=1.04),
        dashes("M22 108H43", m.STONE.deep, 1.8, 0.7, 0.8, 1.6, 0.8, 0.7, 1.8),
        stroke("M53 88l-5 3-1 5-3 2M11 30l4 2 1 4", m.STONE.deep, 0.6),
    )


def coffin_lid() -> str:
    nails = [(-7, -44), (-16, -22), (-12.5, 10), (-8, 44)]
    return join(
        path(COFFIN, m.WALNUT.dark, LINE),
        path(COFFIN_INSIDE, m.WALNUT.mid, 0.8, edge=m.OAK.mid),
        wash(box(-5, -45, 10, 90), m.WALNUT.light, 0.3),
        at(0, 0, grain(Random("coffin"), -42, -9, 84, 18, m.WALNUT), turn=90),
        glaze("M-5-45V45M5-45V45", m.WALNUT.deep, 0.6, 0.8),
        paired(0, rivets(nails, m.STEEL)),
        path("M0-33 7-22 0-4-7-22z", m.STEEL.mid, FINE),
        path("M0-31V-7L-5.5-22z", m.STEEL.light),
        it.gem(0, -21, m.RED),
    )


def coffin() -> str:
    handles = cord("M-19-12l-3 1 1 9 3 0M-15 18l-3 1 1 9 3 0", m.GOLD.dark, 1.2, 0.5)
    return at(32, 62, contact(COFFIN), paired(0, handles), coffin_lid())


def remains() -> str:
    """A skeleton laid out straight, with its chest at the origin."""
    limbs = it.bones((-10, 1, 13, 97), (-7, 14, 11, 55), (-4, 27, 16, 88), (-3.5, 45, 15, 90))
    return paired(0, limbs) + at(0, 2, ribs(), scale=1.2) + it.skull(0, -16, -10, 1.35)


def open_coffin() -> str:
    return at(
        27,
        60,
        contact(COFFIN),
        path(COFFIN, m.WALNUT.light, LINE),
        path(COFFIN_INSIDE, m.RED.deep, FINE),
        at(0, -18, remains()),
        at(12, 18, contact(COFFIN, 3), coffin_lid(), turn=9, scale=0.92),
    )


def open_sarcophagus() -> str:
    """Half of the lid is gone, and the rest is pushed askew."""
    rng = Random("looted")
    lid = "M-21-22-12-27-5-19 4-26 11-21 21-28V26H-21z"
    return join(
        contact(box(7, 8, 50, 112)),
        block(7, 8, 50, 112, m.GRANITE, 2),
        block(10.5, 12, 43, 104, m.STONE, 2),
        rect(16, 17.5, 32, 93, "#3a3133", FINE),
        rect(19, 21, 26, 86, m.DARK),
        at(32, 47, remains()),
        at(
            35,
            93,
            contact(lid, 3.4),
            path(lid, m.STONE.mid, LINE),
            weathering(-18, -18, 36, 42, m.STONE),
            stroke("M-17-21V22H17V-21", m.STONE.dark, 0.7),
            it.sword(0, -12, 0, 1.1, m.MARBLE),
            turn=-11,
        ),
        *(rock(rng, x, y, r, m.STONE) for x, y, r in ((56, 52, 5), (7, 62, 3.5), (58, 41, 2.5))),
    )


def tomb() -> str:
    corner = block(7, 8, 19, 19, m.STONE) + ball(16.5, 17.5, 6, m.BRONZE)
    return join(
        contact(box(7, 8, 114, 176), 6),
        block(7, 8, 114, 176, m.STONE, 2),
        dashes(box(12, 13, 104, 166), m.STONE.deep, 9, 0.6, 21.9),
        halo(box(17, 18, 94, 156), 2.5),
        block(17, 18, 94, 156, m.STONE),
        contact(box(27, 24, 74, 144)),
        slab(27, 24, 74, 144, m.GRANITE, 2),
        stroke(box(31.5, 28.5, 65, 135), m.GOLD.dark, 0.7),
        dashes(box(34, 31, 60, 130), m.GOLD.mid, 1.8, 2.5, 2.5),
        at(64, 94, effigy(m.MARBLE, m.GOLD), scale=1.38),
        rect(50, 152, 28, 6, m.GOLD.mid, 0.6),
        dashes("M53 155H76", m.GOLD.deep, 2, 0.7, 0.8, 1.6, 0.8),
        paired(64, corner, at(0, 157, corner)),
    )


def urn(x: float, y: float, r: float, body: Ramp, lid: bool) -> str:
    return at(
        x,
        y,
        contact(disc(0, 0, r), 3.2),
        rod(f"M{-r - 1.4} 0H{r + 1.4}", body, 2.6),
        mound(disc(0, 0, r), body, 1),
        dashes(disc(0, 0, r * 0.74), body.deep, 1.3, 1.6, 1.1),
        circle(0, 0, r * 0.5, body.light, FINE),
        ball(0, 0, r * 0.2, m.GOLD, 0.5) if lid else circle(0, 0, r * 0.34, m.DARK),
        turn=x * 7,
    )


def urns() -> str:
    return join(
        urn(20, 18, 12, m.CLAY, False),
        urn(45, 17, 10, m.VERDIGRIS, True),
        urn(35, 39, 9.5, m.BONE, True),
        urn(15, 41, 6.5, m.CLAY, False),
        path("M48 42q5-3 8 2l-5 2zM46 51l5-1-1 4z", m.CLAY.mid, 0.6),
    )


def bone_niche() -> str:
    return join(
        contact(box(-8, -8, 80, 38)),
        block(-8, -8, 80, 38, m.STONE),
        path("M7 25V13Q7 4 18 4H46Q57 4 57 13V25z", "#30282b", 1),
        it.bones((20, 21, 17, 4), (43, 21.5, 18, -5), (32, 18, 20, 10)),
        it.skull(16, 13, -14, 1.15),
        it.skull(32, 11, 3, 1.2),
        it.skull(47.5, 13, 16, 1.1),
        stroke("M22 25v5M42 25v5", m.STONE.deep, 0.6),
        *(block(x - 4.5, -2, 9, 34, m.STONE, 1, 0.9) for x in (0, 64)),
    )


def grave() -> str:
    rng = Random("grave")
    headstone = "M17 21V12Q17 3 32 3T47 12v9z"
    earth = "M-12-18Q0-23 12-18 15 0 12 19 0 25-12 19-15 0-12-18z"
    return join(
        at(32, 37, contact(earth, 3), mound(earth, m.FUR, 0.9)),
        dots(strewn(rng, 32, 38, 10, 18, 16), m.FUR.dark, 1.3),
        *(rock(rng, x, y, 2.6, m.STONE) for x in (17, 47) for y in (27, 36, 45, 54)),
        contact(headstone, 2.6),
        path(headstone, m.STONE.dark, LINE),
        path("M19 18V12Q19 5 32 5T45 12v6z", m.STONE.light),
        stroke("M32 7v9M28.5 10h7", m.STONE.deep, 1.4),
        stroke("M28 42l6-8M32 43l-2-10", m.LEAF.light, 1),
        it.fruit([(34, 33), (30, 32)], m.LINEN, 3),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("sarcophagus", 1, 2, sarcophagus()),
        **cut("coffin", 1, 2, coffin()),
        **cut("open-sarcophagus", 1, 2, open_sarcophagus()),
        **cut("open-coffin", 1, 2, open_coffin()),
        **cut("tomb", 2, 3, tomb()),
        "urns": urns(),
        "bone-niche": bone_niche(),
    }
