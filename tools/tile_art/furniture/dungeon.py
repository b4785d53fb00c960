"""What holds or harms a prisoner, and the ironwork of dungeons and sewers."""

from random import Random

from ..cutting import cut
from ..palette import INK, Ramp
from ..shapes import between, blob, dots, rough_ring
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
    halo,
    panel,
    polygon,
    rivets,
    rock,
    rod,
    spokes,
    strewn,
)


def cage() -> str:
    rng = Random("cage")
    bars = "".join(f"M{x} 9V55" for x in (16.7, 24.3, 32, 39.7, 47.3))
    return join(
        contact(box(8, 8, 48, 48)),
        rect(8, 8, 48, 48, m.OLD_WOOD.dark),
        it.stalks(rng, strewn(rng, 32, 34, 18, 16, 27), 8),
        it.skull(28, 22, -25),
        it.bones((37, 42, 14, 30)),
        at(1.5, 1.5, glaze(bars, m.SHADOW, 2.4, 0.4)),
        rod(bars, m.STEEL, 1.6, 0.6),
        rod(box(9, 9, 46, 46) + "M9 32H55", m.IRON, 3.2, 0.8),
        *(ball(x, y, 3, m.IRON) for x in (9, 55) for y in (9, 55)),
        block(28, 53, 8, 7, m.GOLD, 1.5, FINE),
    )


def cuff(x: float, y: float, r: float = 3.6) -> str:
    return halo(disc(x, y, r)) + rod(disc(x, y, r), m.STEEL, 1.7, 0.6)


def rack() -> str:
    def roller(y: float) -> str:
        return join(
            rod(f"M6 {y}H58", m.IRON, 2.4),
            rod(f"M18 {y}H46", m.OAK, 9),
            dashes(f"M19 {y}h7M38 {y}h7", m.BURLAP.light, 9, 1.3, 0.5),
        )

    return join(
        contact(box(11, 8, 42, 112)),
        wash(box(11, 8, 42, 112), m.SHADOW, 0.5),
        panel(14, 27, 36, 74, m.OLD_WOOD, 9),
        wash(blob(Random("rack"), 34, 62, 10, 14, 11), m.BLOOD.mid, 0.6),
        roller(17),
        roller(111),
        paired(
            32,
            block(9, 6, 6.5, 116, m.WALNUT),
            rivets((12.2, y) for y in (17, 45, 83, 111)),
            it.rope("M22 20l1 18M23 108l3-17"),
            cuff(23, 42),
            cuff(26, 87),
        ),
        rod("M59 5V29", m.PINE, 3),
        ball(59, 17, 3, m.IRON),
    )


def stocks() -> str:
    """The board is tilted, so that its holes show."""
    return join(
        contact(box(8, 10, 48, 44)),
        panel(8, 10, 48, 44, m.OLD_WOOD, 6),
        contact(box(5, 21, 54, 19), 3.5),
        panel(5, 21, 54, 19, m.PINE, 1),
        stroke("M5 30.5H59", INK, 1),
        circle(32, 30.5, 6, m.DARK, FINE),
        paired(32, circle(18, 30.5, 3.4, m.DARK, FINE), block(3, 18, 7, 25, m.WALNUT)),
        rect(50.5, 26, 3, 9, m.IRON.light, 0.6),
        it.fruit([(22, 47), (43, 49)], m.RED),
    )


def chains() -> str:
    return join(
        halo("M19 4Q12 14 20 25M45 4q5 10-3 13t-1 12", 2),
        it.chain("M19 4Q12 14 20 25"),
        it.chain("M45 4q5 10-3 13t-1 12"),
        cuff(22, 29, 4.4),
        cuff(43, 33, 4.4),
        paired(32, block(14, -1, 10, 5.5, m.IRON, 1, FINE)),
    )


def lever() -> str:
    return join(
        contact(box(20, 0, 24, 17), 3.4),
        block(20, -1, 24, 18, m.BRONZE, 2),
        rect(29.5, 2.5, 5, 12, m.DARK, 0, 2),
        rivets(((x, y) for x in (24.5, 39.5) for y in (4, 13)), m.GOLD),
        glaze("M33 16l2 18", m.SHADOW, 4, 0.25),
        rod("M32 9V29", m.STEEL, 3),
        ball(32, 31, 4.6, m.RED, 0.9),
    )


def pit() -> str:
    rng = Random("pit")
    rim = rough_ring(rng, 32, 32, 29, 29, 15)
    tones = ((0.88, m.ROCK.dark), (0.74, "#352c2d"), (0.6, m.DARK), (0.42, "#0d090c"))
    clefts = "".join("M{} {} {} {}".format(*p, *between(p, (32, 32), 0.4)) for p in rim)
    return join(
        contact(polygon(rim), 2.6),
        path(polygon(rim), m.ROCK.mid, LINE),
        *(path(polygon(between((32, 32), p, share) for p in rim), tone) for share, tone in tones),
        glaze(clefts, m.DARK, 0.8, 0.7),
        *(rock(rng, x, y, r, m.STONE) for x, y, r in ((9, 12, 3), (55, 51, 3.6), (50, 57, 2))),
    )


def outfall() -> str:
    slime = Ramp("#3c4a26", "#66783a", "#b4c27c")
    rng = Random("outfall")
    pool = blob(rng, 32, 42, 25, 17, 11)
    return join(
        glaze(pool, slime.dark, 4, 0.35),
        path(pool, slime.mid),
        dashes(disc(32, 40, 14, 9) + disc(32, 39, 8, 5), slime.light, 0.9, 9, 5, strength=0.8),
        contact(box(19, 0, 26, 24)),
        rect(19, -2, 26, 24, m.IRON.dark, LINE),
        rect(22, -2, 19, 24, m.IRON.mid),
        rect(26, -2, 6, 24, m.IRON.light),
        wash(blob(rng, 36, 13, 7, 6), m.CLAY.mid, 0.6),
        block(15, -1, 34, 6, m.IRON),
        oval(32, 23, 15, 7, m.IRON.light, 1),
        oval(32, 23.5, 11.5, 4.6, m.DARK),
        path("M25 25q7-2 14 0l-2 14H27z", slime.mid),
        stroke("M28 26l1 11M32 26v13M36 26l-1 10", slime.light, 0.9),
        dots([(26, 39), (30, 41), (35, 41), (38, 38)], m.LINEN.mid, 2.4),
    )


def trap() -> str:
    places = [(x, y) for y in (20, 32, 44) for x in (20, 32, 44)]
    spike = path("M0-6 4.5 4H-4.5z", m.STEEL.dark, 0.6) + path("M0-5V3.6H-3.8z", m.STEEL.light)
    tip = path("M0-6 2-1.5H-2z", m.BLOOD.light)
    return join(
        contact(box(7, 7, 50, 50), 3),
        block(7, 7, 50, 50, m.STONE),
        rect(11.5, 11.5, 41, 41, "#352c2d", 1),
        rect(15, 15, 34, 34, m.DARK),
        *(at(x, y, spike, tip if i % 4 == 1 else "") for i, (x, y) in enumerate(places)),
    )


def bars() -> str:
    """A row of iron bars from west to east."""
    return join(
        contact(box(-8, 27, 80, 10), 3.4),
        block(-8, 26, 80, 12, m.STONE),
        rod("M-8 32H72", m.IRON, 3),
        *(ball(x, 32, 3.8, m.IRON, 0.9) for x in (6.4, 19.2, 32, 44.8, 57.6)),
    )


def grate() -> str:
    return join(
        glaze(disc(32, 32, 18), m.LEAF.dark, 8, 0.18),
        circle(32, 32, 17.5, m.STONE.mid, FINE),
        spokes(32, 32, 13, 17.5, 8, m.STONE.deep),
        circle(32, 32, 13, m.DARK, FINE),
        stroke("M24.5 22V42M29.5 20V44M34.5 20V44M39.5 22V42M20 32H44", m.IRON.light, 1.8),
        rod(disc(32, 32, 12.5), m.IRON, 2, 0.5),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("rack", 1, 2, rack()),
        "cage": cage(),
        "stocks": stocks(),
        "chains": chains(),
        "lever": lever(),
        "pit": pit(),
        "outfall": outfall(),
        "grate": grate(),
    }
