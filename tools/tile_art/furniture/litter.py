"""What lies about on a floor. It is off centre, so that it looks different when it is turned."""

from random import Random

from ..palette import INK
from ..shapes import blob, dots, stamp
from ..svg import Point, at, box, circle, cord, glaze, join, paired, path, stroke, wash
from . import items as it
from . import materials as m
from .brush import FINE, block, contact, halo, mound, polar, rock, rod, strewn


def rubble() -> str:
    rng = Random("rubble")
    large = ((19, 35, 7), (40, 19, 6), (28, 24, 10), (36, 37, 6.5), (49, 47, 4.5))
    return join(
        wash(blob(rng, 31, 31, 28, 24, 11), m.ROCK.dark, 0.14),
        wash(blob(rng, 29, 29, 20, 17, 9), m.ROCK.dark, 0.22),
        dots(strewn(rng, 32, 33, 28, 27, 26), m.ROCK.dark, 1.2),
        *(
            rock(rng, x, y, rng.uniform(1.8, 3.6), m.STONE)
            for x, y in strewn(rng, 32, 34, 27, 25, 13)
        ),
        *(rock(rng, *stone, m.STONE, 1) for stone in large),
        at(15, 18, block(-6, -4, 12, 8, m.STONE, 1, FINE), turn=-32),
    )


def pebbles() -> str:
    rng = Random("pebbles")
    places = (
        (17, 20, 3.6),
        (23, 24, 2.2),
        (14, 27, 1.8),
        (45, 43, 2.8),
        (50, 39, 1.6),
        (30, 52, 2),
    )
    return join(
        glaze("".join(f"M{x} {y}h.1" for x, y, _ in places), m.SHADOW, 7, 0.12),
        dots(strewn(rng, 22, 26, 16, 14, 8) + strewn(rng, 44, 44, 13, 11, 5), m.ROCK.mid, 1.2),
        *(rock(rng, *stone, m.STONE, 0.5) for stone in places),
    )


def ribs() -> str:
    """A rib cage about the origin, with the spine from north to south."""
    half = "M0-6q-6-2-6.5 2M0-3q-7-2-7 2.5M0 0q-6.5-1.5-6.5 2.5M0 3q-5-1-5 2"
    return paired(0, cord(half, m.BONE.light, 1.5, 0.5)) + cord("M0-9V10", m.BONE.light, 1.6, 0.45)


def skeleton() -> str:
    arms = (-10, -9, 9, 115), (-14, -1, 8, 100), (11, -14, 9, -15), (17, -20, 8, -70)
    legs = (-5, 12, 11, 105), (-6, 23, 10, 85), (7, 11, 11, 55), (9, 21, 10, 105)
    return at(
        32,
        33,
        wash(blob(Random("remains"), 0, -3, 13, 22), m.SHADOW, 0.2),
        path("M-8-3 7-4 10 9 5 6 2 12-2 7-8 11z", m.OLD_WOOD.dark),
        it.bones(*arms, *legs),
        at(0, -7, ribs()),
        path("M0 3q-6-3-5 1l3 3h4l3-3q1-4-5-1z", m.BONE.mid, 0.5),
        stroke(
            "M-15 4l-2 3m2-3v3.5m0-3.5 2 3M19-25l-1-3m1 3 2-3M-6 29l-4 1M8 27l4 2", m.BONE.light, 1
        ),
        it.skull(-1, -22, -18, 1.25),
        turn=32,
        scale=0.88,
    )


def bones() -> str:
    return join(
        wash(blob(Random("bones"), 29, 29, 20, 16), m.SHADOW, 0.1),
        it.bones((24, 38, 17, 20), (47, 46, 10, -60)),
        it.bones((28, 35, 14, 105), (14, 20, 8, 140)),
        cord("M44 30q6 0 7 5M47 26q6 0 7 4M17 49q2 5 7 5", m.BONE.mid, 1.1, 0.45),
        dots([(38, 51), (24, 15), (11, 40)], m.BONE.mid, 1.8),
        it.skull(35, 21, 25, 1.35),
    )


def debris() -> str:
    def board(x: float, y: float, length: float, turn: float) -> str:
        d = f"M0-3H{length}l-4 2 3 1.5-4 1 2 1.5H0z"
        grain = stroke(f"M2-1h{length / 2}m-4 2h7", m.OAK.dark, 0.5)
        return at(x, y, halo(d), path(d, m.OAK.mid, FINE), grain, turn=turn)

    seat = "M-9-9H9V0L4 2 5 6 0 5-2 9H-9z"
    return join(
        stroke("M12 30l4-2M50 30l3 4M28 55l5-1M40 10l4 1M22 47l-2 4", m.PINE.mid, 1.2),
        board(12, 45, 36, -14),
        at(
            26,
            23,
            halo(seat),
            rod("M-7-7l-8-5M7-7l6-7", m.WALNUT, 2.6),
            path(seat, m.OLD_WOOD.light, 0.9),
            stroke("M-3-9V8M3-9V1", m.OLD_WOOD.dark, 0.6),
            turn=-20,
        ),
        board(46, 52, 33, -105),
        rod("M48 20l8 5", m.WALNUT, 2.6),
        path("M13 53q3-4 7 0l-3 3zM53 43l5-1-2 5z", m.CLAY.mid, 0.6),
    )


def books() -> str:
    return join(
        it.paper(47, 24, 30),
        it.paper(17, 46, -20),
        halo(box(16, 14, 12, 14), 2.6),
        it.book(21, 22, m.GREEN, -25),
        it.book(22, 21, m.BLUE, 5),
        it.book(23, 20, m.OCHRE, 28),
        it.open_book(38, 42, -16),
        it.scroll(38, 12, 12),
    )


def web() -> str:
    angles, reach = (0, 17, 36, 54, 73, 90), (54, 46, 44, 47, 43, 52)
    threads = "".join(
        "M0 0 {} {}".format(*polar(0, 0, r, a)) for a, r in zip(angles, reach, strict=True)
    )
    for r in (9, 16, 23, 31, 40):
        threads += f"M{r * 1.12} 0Q"
        for angle in angles[1:]:
            ends = (
                *polar(0, 0, r * 0.84, angle - 9),
                *polar(0, 0, r * (1 + angle // 90 * 0.12), angle),
            )
            threads += "{} {} {} {} ".format(*ends)
    return join(
        wash("M0 0H44Q30 30 0 44z", m.WHITE, 0.14),
        wash("M0 0H24Q14 14 0 24z", m.WHITE, 0.22),
        glaze(threads, m.SHADOW, 1.6, 0.22),
        glaze(threads, m.WHITE, 0.8, 0.9),
        at(
            24,
            19,
            paired(0, stroke("M0 0l-3-2-1-2M0 0h-3l-2-1M0 0l-3 1.5-1 2M0 0l-2 3v2", INK, 0.6)),
            turn=30,
        ),
        circle(24, 19, 1.9, INK),
    )


def straw() -> str:
    rng = Random("straw")
    return join(
        wash(blob(rng, 28, 30, 21, 16, 11), m.STRAW.dark, 0.35),
        wash(blob(rng, 27, 29, 14, 10, 9), m.STRAW.mid, 0.5),
        it.stalks(rng, strewn(rng, 28, 30, 21, 18, 66) + strewn(rng, 45, 47, 12, 10, 12), 9),
    )


def moss() -> str:
    rng = Random("moss")
    patches = ((24, 24, 17), (38, 35, 12), (48, 47, 7), (19, 50, 5))

    def cover(share: float) -> str:
        return "".join(blob(rng, x, y, r * share, r * share * 0.85, 13) for x, y, r in patches)

    def tufts(density: float, spread: float) -> list[Point]:
        return [
            p
            for x, y, r in patches
            for p in strewn(rng, x, y, r * spread, r * spread, int(r * density))
        ]

    return join(
        wash(cover(1.3), m.LEAF.dark, 0.1),
        wash(cover(1), m.LEAF.dark, 0.16),
        wash(cover(0.7), m.LEAF.mid, 0.3),
        glaze(stamp(tufts(1.3, 1.15), "h.3"), m.LEAF.dark, 1.7, 0.5),
        dots(tufts(1, 0.8), m.LEAF.mid, 2),
        dots(tufts(0.7, 0.7), m.LEAF.light, 1),
    )


def cracks() -> str:
    """A paving stone that has broken into sunken pieces."""
    lines = (
        "M8 30l10-3 7-9 12 2 5-9M18 27l5 11 13 3 7-10-6-11M23 38l-6 10M36 41l5 10 9 3M43 31l11 1"
    )
    return join(
        wash("M18 27l7-9 5 11-7 9z", m.SHADOW, 0.16),
        wash("M30 29l13 2-7 10-13-3z", m.SHADOW, 0.08),
        wash("M25 18l12 2 6 11-13-2z", m.WHITE, 0.1),
        at(0.6, 0.8, glaze(lines, m.WHITE, 0.7, 0.2)),
        glaze(lines + "M25 18l5 11-7 9M30 29l13 2", m.SHADOW, 0.8, 0.36),
        dots([(46, 25), (31, 46)], m.ROCK.mid, 1.5),
        rock(Random("chip"), 26, 45, 2.4, m.STONE, 0.5),
    )


def stones() -> str:
    """Dressed blocks that have fallen from a wall or a vault."""
    rng = Random("stones")
    blocks = ((24, 38, 21, 13, 18), (41, 27, 15, 12, -38), (20, 19, 10, 8, 55))
    return join(
        wash(blob(rng, 30, 31, 25, 21, 11), m.ROCK.dark, 0.18),
        dots(strewn(rng, 32, 33, 27, 25, 20), m.ROCK.dark, 1.2),
        *(rock(rng, x, y, rng.uniform(2, 3.8), m.STONE) for x, y in strewn(rng, 36, 38, 21, 20, 8)),
        *(
            at(
                x,
                y,
                contact(box(-w / 2, -h / 2, w, h), 2.6),
                block(-w / 2, -h / 2, w, h, m.STONE, 1.5, 1),
                turn=turn,
            )
            for x, y, w, h, turn in blocks
        ),
        stroke("M25 32l-2 5 2 3-2 4", m.STONE.deep, 0.7),
    )


def potsherds() -> str:
    pot = "M-4-12H4L3-8Q11-5 10 3L6 1 4 6 0 2-4 7-6 2-10 4Q-11-5-3-8z"
    sherd = path("M-4-2Q0-5 5-2L1 4z", m.CLAY.mid, 0.6) + stroke(
        "M-2-2q2-1.4 5 0", m.CLAY.light, 0.8
    )
    places = ((38, 38, 20, 1.2), (29, 45, 140, 0.9), (47, 31, 250, 0.8), (46, 48, 80, 0.7))
    return join(
        wash(blob(Random("ashes"), 34, 36, 15, 11), m.ROCK.dark, 0.25),
        at(
            25,
            26,
            halo(pot),
            mound(pot, m.CLAY),
            stroke("M-7-3q7 2 14 0", m.CLAY.deep, 1),
            turn=-48,
        ),
        *(at(x, y, sherd, turn=turn, scale=scale) for x, y, turn, scale in places),
    )


def puddle() -> str:
    rng = Random("puddle")
    d = "M10 27C8 15 22 13 29 17S47 14 50 24 42 33 41 39 30 48 24 42 11 37 10 27z"
    d += blob(rng, 49, 48, 6, 4.5) + blob(rng, 16, 49, 3, 2.4, 5)
    return join(
        glaze(d, m.SHADOW, 5, 0.08),
        wash(d, m.WATER.deep, 0.3),
        wash(blob(rng, 28, 28, 14, 9), m.WATER.light, 0.2),
        glaze(d, m.WATER.light, 0.6, 0.5),
        stroke("M16 25q2-5 8-4M47 47h3", m.WATER.light, 1),
    )


def stain() -> str:
    rng = Random("blood")
    pool = blob(rng, 27, 28, 17, 14, 15) + blob(rng, 41, 39, 8, 6)
    return join(
        glaze("M30 33q10 8 21 19M33 30q10 7 22 15", m.BLOOD.mid, 2.6, 0.35),
        wash(pool, m.BLOOD.mid, 0.78),
        path(blob(rng, 26, 27, 10, 8, 9), m.BLOOD.dark),
        dots([(10, 42), (46, 17), (17, 11)], m.BLOOD.mid, 3),
        dots(strewn(rng, 30, 30, 26, 25, 16), m.BLOOD.mid, 1.4),
        glaze("M20 25q2-3 6-3", m.BLOOD.light, 1.1, 0.8),
    )


def tiles() -> dict[str, str]:
    loose = rubble, stones, potsherds, skeleton, bones, debris, books, web
    flat = pebbles, straw, moss, cracks, puddle, stain
    return {draw.__name__: draw() for draw in (*loose, *flat)}
