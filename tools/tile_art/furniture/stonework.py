"""Pillars, statues, altars and fountains."""

from random import Random

from ..cutting import cut
from ..palette import INK, Ramp, mix
from ..shapes import dots, ring, rough_ring, rounded
from ..svg import at, box, circle, dashes, glaze, join, oval, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    bowl,
    contact,
    disc,
    drum,
    halo,
    masonry_ring,
    mound,
    polar,
    polygon,
    rock,
    rod,
    slab,
    spokes,
    star,
    strewn,
    studs,
    weathering,
)


def plinth() -> str:
    return contact(box(10, 10, 44, 44), 7) + slab(10, 10, 44, 44, m.GRANITE, 1.5)


def pillar() -> str:
    shaft = Ramp(m.STONE.dark, mix(m.STONE.light, m.STONE.mid, 0.2), m.MARBLE.light)
    return join(
        plinth(),
        halo(disc(32, 32, 19.5)),
        circle(32, 32, 19.5, m.STONE.mid, 0.9),
        contact(disc(32, 32, 15.5), 5),
        at(32, 32, mound(disc(0, 0, 16), shaft, 1.7)),
        dashes(disc(32, 32, 13.5), m.STONE.deep, 3.6, 1.1, 3.14, strength=0.35),
        weathering(23, 23, 18, 18, shaft),
    )


def column() -> str:
    shaft = at(32, 32, mound(disc(0, 0, 10), m.MARBLE, 1))
    return join(contact(disc(32, 32, 13)), drum(32, 32, 13, m.STONE), shaft)


def broken_pillar() -> str:
    rng = Random("broken")
    fallen = "M-9-9-3-11 2-8 9-10V9L4 11-2 8-9 10z"
    return join(
        at(-4, -5, plinth(), drum(32, 32, 17.5, m.MARBLE, 1)),
        spokes(28, 27, 11.5, 15, 16, m.STONE.dark, 1.6),
        rock(rng, 28, 27, 13.5, m.STONE, 1),
        stroke("M20 22l7 4-1 6 5 5M27 26l8-4M8 38l6-2 3-3", m.STONE.deep, 0.8),
        at(
            46,
            47,
            contact(fallen, 3),
            path(fallen, m.MARBLE.dark, 1),
            rect(-6.5, -8, 12, 16, m.MARBLE.mid),
            stroke("M-6-9V8M-2-9V7M2-7V9M6-8V9", m.STONE.dark, 0.7),
            turn=50,
        ),
        *(rock(rng, *at_size, m.MARBLE) for at_size in ((26, 53, 4), (55, 27, 3.5), (18, 56, 2))),
    )


def statue() -> str:
    """A cloaked figure who leans on a sword, foreshortened so that the face shows."""
    stone = m.MARBLE
    cloak = "M-6-13Q-15-13-17-5L-21 14Q-16 18-11 16H11Q16 18 21 14L17-5Q15-13 6-13z"
    robe = "M-10-10H10L8 3 12 19Q0 23-12 19L-8 3z"
    figure = join(
        contact(cloak, 3.6),
        path(cloak, stone.dark, 1),
        paired(
            0,
            stroke("M-15-4-18 13M-12 4-14 14", stone.mid, 1.6),
            oval(-5, 21, 3, 3, stone.mid, FINE),
        ),
        mound(robe, stone, 0.8),
        paired(0, glaze("M-5 6-8 19M-3 10-4 20", stone.dark, 0.9, 0.9)),
        it.sword(0, 5, 0, 0.7, stone),
        paired(0, rod("M-11-8-11.5 1-3 0", stone, 5), ball(-11, -8, 4.6, stone)),
        ball(0, 0, 3, stone, 0.6),
        halo(disc(0, -13, 7, 8)),
        path("M0-23Q9-20 8-11 6-6 0-5-6-6-8-11-9-20 0-23z", stone.mid, 1),
        oval(0, -12, 5, 5.6, stone.dark),
        oval(0, -11, 4, 4.6, stone.light),
        stroke("M-3-12.5h1.8M1.2-12.5H3M0-12v2.4", stone.deep, 0.7),
        stroke("M-4.5-18Q0-22 4.5-18", stone.light, 1.3),
    )
    return join(
        contact(disc(32, 33, 26)),
        drum(32, 33, 26, m.GRANITE),
        stroke(disc(32, 33, 21.5), m.GRANITE.dark, 0.7),
        at(32, 31, figure),
    )


def idol() -> str:
    """A horned figure that sits cross-legged, with its face turned up and a bowl in its lap."""
    skin = m.VERDIGRIS
    half = join(
        rod("M52 66 28 80 58 98", skin, 16, 1),
        rod("M36 44 25 62 46 78", skin, 11, 1),
        stroke("M25 51l9 5M33 74l6-8", m.GOLD.mid, 2.6),
    )
    horn = join(
        path("M54 40Q34 38 33 14 42 28 58 30z", m.BONE.mid, 1),
        stroke("M48 37l3-7M42 33l4-6M38 27l3-3", m.BONE.dark, 0.8),
    )
    eye = path("M54 42l7.5 3-1 3q-6 0-6.5-6z", "#ff5238", 0.6)
    return join(
        contact(box(8, 6, 112, 114), 6),
        slab(8, 6, 112, 114, m.GRANITE, 3),
        halo(box(15, 13, 98, 98), 2.5),
        slab(15, 13, 98, 98, m.STONE, 2),
        wash(disc(64, 64, 46, 42), m.SHADOW, 0.22),
        paired(64, half),
        at(64, 52, mound("M-31-10Q0-24 31-10 33 6 19 14 0 30-19 14-33 6-31-10z", skin, LINE)),
        dashes("M46 46Q64 84 82 46", m.GOLD.light, 3.4, 3, 1),
        paired(64, horn),
        halo(disc(64, 45, 14, 16), 2.5),
        at(64, 44, mound("M-14-6Q-13-17 0-17T14-6Q14 8 6 15H-6Q-14 8-14-6z", skin, 1)),
        paired(64, eye, stroke("M53 39.5l9 4", INK, 1.2)),
        path("M57 52q7 3 14 0l-2 5H59z", m.DARK),
        path("M58 52l2 5 1.5-4zM70 52l-2 5-1.5-4z", m.WHITE),
        drum(64, 84, 14, m.GOLD),
        bowl(64, 84, 10, m.BLOOD),
        paired(64, ball(49, 81, 5.5, skin)),
        it.coins([(30, 114), (35, 116), (90, 115), (72, 114)]),
    )


def altar_cloth(x: float, y: float, w: float, h: float) -> str:
    return join(
        dashes(f"M{x} {y + h + 1}h{w}", m.GOLD.mid, 3, 0.9, 0.7),
        rect(x, y, w, h, m.RED.mid, FINE),
        wash(box(x, y + h - 5, w, 5) + box(x, y, w, 2), m.RED.dark, 0.6),
        stroke(f"M{x + 2.4} {y + 1}v{h - 2}M{x + w - 2.4} {y + 1}v{h - 2}", m.GOLD.mid, 0.9),
    )


def sunburst(x: float, y: float, r: float) -> str:
    return path(star(x, y, r, r * 0.55, 8), m.GOLD.mid, 0.6) + ball(x, y, r * 0.42, m.GOLD, 0.5)


def altar() -> str:
    return join(
        contact(box(4, 9, 56, 43)),
        slab(4, 9, 56, 43, m.GRANITE, 2),
        halo(box(7, 12, 50, 31), 2),
        slab(7, 12, 50, 31, m.MARBLE),
        altar_cloth(21, 11, 22, 35),
        sunburst(32, 26, 8),
        paired(32, it.candle(14, 26)),
    )


def high_altar() -> str:
    return join(
        contact(box(5, 2, 182, 56)),
        slab(5, 2, 182, 56, m.GRANITE, 2),
        halo(box(16, 4, 160, 44), 2.5),
        slab(16, 4, 160, 44, m.MARBLE),
        stroke(box(21, 15, 150, 28), m.GOLD.dark, 0.8),
        altar_cloth(70, 6, 52, 47),
        block(12, 1, 168, 9, m.MARBLE),
        dashes("M18 5.5H175", m.GOLD.mid, 3, 3, 3),
        sunburst(96, 14, 13),
        it.open_book(96, 37),
        it.goblet(132, 33),
        circle(59, 32, 6, m.GOLD.light, FINE),
        bowl(59, 32, 4.4, m.GOLD),
        paired(96, it.candelabrum(36, 28)),
    )


def font() -> str:
    rim = polygon(ring(32, 32, 20, 20, 8, 0.5))
    return join(
        contact(rim, 5),
        path(rim, m.MARBLE.dark, LINE),
        path(polygon(ring(32, 32, 18, 18, 8, 0.5)), m.MARBLE.mid, 0.8, edge=m.MARBLE.light),
        studs(32, 32, 15.5, 8, m.GOLD),
        it.water(32, 32, 12.5),
    )


def jets(x: float, y: float, inner: float, outer: float, count: int) -> str:
    """Water that falls outwards in drops, and the foam where it lands."""
    rng = Random(outer)
    middle, foam = (inner + outer) / 2, rounded(rough_ring(rng, x, y, outer * 1.1, outer * 1.1, 18))
    drops = (polar(x, y, outer * rng.uniform(0.8, 1.2), i * 180 / count) for i in range(2 * count))
    return join(
        glaze(foam, m.WATER.light, outer * 0.34, 0.3),
        dashes(foam, m.WHITE, outer * 0.07 + 0.5, 5, 2, 2, 3, strength=0.6),
        dashes(disc(x, y, middle), m.WATER.light, outer - inner, 2.6, 2, 1.2, 3, strength=0.45),
        dashes(disc(x, y, middle), m.WHITE, (outer - inner) * 0.7, 0.7, 8.1, strength=0.7),
        dots(drops, m.WHITE, 1.2),
    )


def basin() -> str:
    return join(
        contact(disc(32, 32, 27), 4),
        masonry_ring(32, 32, 21, 27.5, m.STONE, 12),
        it.water(32, 32, 21.5),
        halo(disc(32, 32, 8)),
        drum(32, 32, 8.5, m.MARBLE, FINE),
        bowl(32, 32, 5.6, m.WATER),
        jets(32, 32, 7.5, 13.5, 6),
        circle(32, 32, 2.4, m.WHITE),
    )


def great_fountain() -> str:
    return join(
        contact(disc(96, 96, 88), 6),
        masonry_ring(96, 96, 80, 89, m.GRANITE, 24),
        halo(disc(96, 96, 81), 2.5),
        masonry_ring(96, 96, 70, 81, m.MARBLE, 16),
        it.water(96, 96, 70),
        dashes(disc(96, 96, 59), m.WATER.light, 1, 16, 9, 5, 12, strength=0.6),
        dots(strewn(Random("wishes"), 96, 96, 62, 62, 20), m.GOLD.mid, 1.8),
        contact(disc(96, 96, 31), 6),
        masonry_ring(96, 96, 25, 31, m.MARBLE, 8),
        it.water(96, 96, 25),
        jets(96, 96, 27, 42, 14),
        halo(disc(96, 96, 11), 3),
        path(star(96, 96, 13, 9, 8), m.MARBLE.mid, FINE),
        bowl(96, 96, 7, m.WATER),
        jets(96, 96, 9, 17, 7),
        circle(96, 96, 3.5, m.WHITE),
        *(ball(x, y, 7, m.MARBLE, 1) for x, y in ring(96, 96, 76, 76, 4, 0.5)),
    )


def well() -> str:
    return join(
        contact(disc(32, 32, 24)),
        masonry_ring(32, 32, 16, 24.5, m.STONE, 11),
        circle(32, 32, 16.5, m.GRANITE.dark, 1),
        circle(32, 32, 13.5, m.DARK),
        circle(32, 32, 9, "#213c4c"),
        glaze("M27 37q5 3 10-1", m.WATER.light, 0.9, 0.6),
        halo("M7 29H57", 4),
        rod("M8 29H56", m.OAK, 4),
        rect(25, 25.5, 14, 7, m.BURLAP.light, 0.6, 1.5),
        dashes("M26 29H39", m.BURLAP.dark, 6.5, 0.6, 1.4),
        paired(32, block(5, 24.5, 7, 9, m.WALNUT, 1, 0.9)),
        rod("M59 29h2v8", m.IRON, 1.5, 0.5),
        it.rope("M36 32q1 10 8 14", 1.2),
        circle(46, 49, 6, m.OAK.light, 0.9),
        bowl(46, 49, 4.3, m.WATER),
        stroke("M41 46l10 6", m.IRON.mid, 1),
    )


def gong() -> str:
    """It hangs aslant in its frame, so that its face shows."""
    return join(
        contact(disc(32, 28, 19, 16) + box(6, 9, 52, 4), 4),
        paired(32, block(4, 3, 6, 34, m.WALNUT, 2)),
        at(32, 29, mound(disc(0, 0, 19, 17), m.BRONZE, LINE)),
        stroke(disc(32, 29, 15, 13.2) + disc(32, 29, 10, 8.6), m.BRONZE.dark, 0.7),
        dashes(disc(32, 29, 12.5, 11), m.GOLD.light, 1.2, 1.2, 2),
        ball(32, 29, 4.6, m.GOLD),
        stroke("M24 9v6M40 9v6", INK, 1.2),
        rod("M5 8H59", m.RED, 4.6, 1),
        paired(32, ball(5, 8, 3.3, m.GOLD)),
        halo("M22 56 44 52"),
        rod("M22 56 42 52", m.OAK, 2),
        ball(44, 51.6, 4, m.LINEN),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("idol", 2, 2, idol()),
        **cut("high-altar", 3, 1, high_altar()),
        **cut("great-fountain", 3, 3, great_fountain()),
        "pillar": pillar(),
        "column": column(),
        "broken-pillar": broken_pillar(),
        "statue": statue(),
        "altar": altar(),
        "font": font(),
        "basin": basin(),
        "well": well(),
        "gong": gong(),
    }
