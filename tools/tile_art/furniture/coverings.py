"""Rugs, daises and mosaics. A corner is the north-west one, and an edge the north one."""

from collections.abc import Callable, Iterable
from random import Random

from ..cutting import cut
from ..palette import INK, Ramp, mix
from ..shapes import dots, ring, rounded, stamp
from ..svg import Point, at, box, circle, dashes, glaze, join, oval, paired, path, stroke
from . import materials as m
from .brush import FINE, ball, contact, disc, halo, mound, polar, polygon, star, strewn

# Path data for what is left of a piece inside a margin.
Inset = Callable[[float], str]
CORNERS: list[Point] = [(0, 0), (64, 0), (0, 64), (64, 64)]
WOOL = mix(m.RED.mid, m.CLAY.dark, 0.3)
THREAD = mix(m.OCHRE.light, m.OCHRE.mid, 0.5)


def corner(margin: float) -> str:
    return box(margin, margin, 80 - margin, 80 - margin)


def edge(margin: float) -> str:
    return box(-16, margin, 96, 80 - margin)


def middle(_: float) -> str:
    return box(-16, -16, 96, 96)


def diamonds(places: Iterable[Point], r: float, color: str) -> str:
    return path(stamp(places, f"m0 {-r}l{r} {r} {-r} {r} {-r} {-r}z"), color)


def medallion(x: float, y: float) -> str:
    """Tone on tone, since a large rug has many."""
    return join(
        path(star(x, y, 21, 14, 8), mix(WOOL, m.RED.dark, 0.7), 0.7, edge=mix(WOOL, THREAD, 0.3)),
        path(star(x, y, 10, 6, 8), WOOL),
        diamonds([(x, y)], 3, mix(WOOL, THREAD, 0.6)),
    )


def rug(inset: Inset, border: list[Point], medallions: list[Point]) -> str:
    """Medallions lie where four cells meet, so the pieces match however they are turned."""
    bands = ((10, THREAD), (11.2, m.BLUE.dark), (21, THREAD), (22.2, m.RED.dark), (24, WOOL))
    sprigs = {(32, 32)} | {p for x, y in medallions for p in ((x, 32), (32, y))}
    return join(
        halo(inset(8)),
        path(inset(8), m.RED.dark, FINE),
        *(path(inset(margin), color) for margin, color in bands),
        diamonds(border, 3.2, THREAD),
        diamonds(border, 1.4, WOOL),
        *(medallion(x, y) for x, y in medallions),
        diamonds(sorted(sprigs), 4.5, m.RED.dark),
        diamonds(sorted(sprigs), 2.2, mix(WOOL, THREAD, 0.5)),
    )


def runner(top: float = -16) -> str:
    """A carpet from north to south that begins at `top`."""
    bands = ((2, THREAD), (4, m.RED.dark), (7, THREAD), (7.8, m.RED.mid))
    motifs = [(32, y) for y in (0, 32, 64) if y >= top + 16]
    return join(
        halo(box(10, top, 44, 96)),
        dashes(f"M10.5 {top - 2}H54", THREAD, 4.5, 1, 1),
        path(box(10, top, 44, 96), m.RED.dark, FINE),
        *(path(box(10 + k, top + k, 44 - 2 * k, 96), color) for k, color in bands),
        diamonds(motifs, 10, m.RED.dark),
        diamonds(motifs, 6.5, THREAD),
        diamonds(motifs, 4.5, m.RED.mid),
        dots([(x, y) for x in (23, 41) for y in (16, 48) if y > top + 12], THREAD, 1.8),
    )


def round_rug() -> str:
    bands = ((53, THREAD), (51.5, m.RED.dark), (42, THREAD), (40.5, m.BLUE.mid))
    return join(
        dashes(disc(64, 64, 57), m.LINEN.dark, 5, 1, 1.2),
        halo(disc(64, 64, 55)),
        circle(64, 64, 55.5, m.BLUE.dark, FINE),
        *(circle(64, 64, r, color) for r, color in bands),
        diamonds(ring(64, 64, 46.7, 46.7, 24), 3, THREAD),
        path(star(64, 64, 37, 27, 12), m.BLUE.dark, 0.9, edge=THREAD),
        dots(ring(64, 64, 28, 28, 12), m.LINEN.dark, 3),
        path(star(64, 64, 21, 14, 8), WOOL, 0.9, edge=THREAD),
        path(star(64, 64, 10, 5, 8), THREAD),
    )


def pelt() -> str:
    """A bear's skin, with its head to the north."""
    rng = Random("pelt")
    side = [(-7, -17), (-13, -17), (-20, -23), (-27, -18), (-21, -10), (-14, -5), (-17, 2)]
    side += [(-14, 9), (-22, 14), (-26, 22), (-19, 27), (-11, 20), (-4, 21)]
    hide = rounded([*side, (0, 28), *((-x, y) for x, y in reversed(side))])
    claws = "M-24-19l-3-1.5M-22-21l-2-2.5M-24-17h-3M-23 23l-2.5 2M-21 25l-1.5 2.5M-24 21l-3 1"
    head = "M-8 1Q-7-3-3.5-5L-3-9Q0-11.5 3-9l.5 4Q7-3 8 1 7 8 0 8T-8 1z"

    def hairs(color: str) -> str:
        roots = strewn(rng, 0, 2, 13, 19, 30)
        return glaze("".join(f"M{x} {y}l{x / 5} 2.6" for x, y in roots), color, 0.7, 0.7)

    return at(
        32,
        34,
        halo(hide),
        paired(0, stroke(claws, m.BONE.light, 1)),
        dashes(hide, m.FUR.deep, 2.4, 0.7, 1.7, 1, 2.6),
        mound(hide, m.FUR),
        hairs(m.FUR.dark),
        hairs(m.FUR.light),
        paired(0, ball(-6.5, -16.5, 2.8, m.FUR)),
        at(0, -21, mound(head, m.FUR), oval(0, -6, 2.4, 3.4, m.BURLAP.mid)),
        dots([(0, -30)], INK, 2.8),
        dots([(-3.4, -23), (3.4, -23)], INK, 1.4),
        scale=0.95,
    )


def dais(inset: Inset, inlays: list[Point], joints: str) -> str:
    """Two steps up to a floor of polished slabs."""
    top = mix(m.MARBLE.mid, m.PINE.light, 0.25)
    return join(
        contact(inset(5), 4.5),
        path(inset(5), m.STONE.light, 1),
        path(inset(6.6), m.STONE.mid),
        contact(inset(15), 3.6),
        path(inset(15), m.MARBLE.light, 1),
        path(inset(16.8), top),
        stroke(inset(21), m.GOLD.dark, 1),
        glaze(joints, m.STONE.deep, 0.7, 0.4),
        glaze("M28 55q7-3 10-10t12-9l7-7M40 42l9 6 8 1", m.STONE.dark, 0.6, 0.16),
        diamonds(inlays, 6, m.GRANITE.mid),
        diamonds(inlays, 2.6, m.GOLD.mid),
    )


def mosaic() -> str:
    """A compass rose in small stones."""
    ground = mix(m.LINEN.mid, m.LINEN.dark, 0.4)

    def rays(r: float, turn: float, color: Ramp) -> str:
        halves = "".join(
            polygon([(96, 96), polar(96, 96, r, a), polar(96, 96, r * 0.3, a + 45)])
            for a in (turn + 90 * i for i in range(4))
        )
        return path(star(96, 96, r, r * 0.3, 4, turn), color.mid, FINE) + path(halves, color.dark)

    courses = range(12, 90, 6)
    return join(
        circle(96, 96, 90, m.BLUE.dark, 1),
        circle(96, 96, 84, ground),
        path(star(96, 96, 84, 72, 24), m.CLAY.mid),
        circle(96, 96, 72, m.BLUE.dark),
        circle(96, 96, 66, ground),
        stroke(disc(96, 96, 45), m.VERDIGRIS.mid, 6),
        rays(54, 45, m.OCHRE),
        rays(68, 0, m.BLUE),
        circle(96, 96, 12, m.CLAY.mid, FINE),
        circle(96, 96, 6, m.GOLD.light),
        glaze("".join(disc(96, 96, r) for r in courses), m.ROCK.dark, 0.6, 0.35),
        *(dashes(disc(96, 96, r + 3), m.ROCK.dark, 6, 0.6, 5.2, strength=0.35) for r in courses),
        *(
            dashes(disc(96, 96, r + 3), m.WHITE, 6, 5.8, 17.4, 5.8, 29, strength=0.13)
            for r in courses
        ),
    )


def tiles() -> dict[str, str]:
    along = [(float(x), 16.0) for x in range(0, 72, 8)]
    bend = along[2:] + [(y, x) for x, y in along[3:]]
    return {
        **cut("round-rug", 2, 2, round_rug()),
        **cut("mosaic", 3, 3, mosaic()),
        "rug-corner": rug(corner, bend, CORNERS[3:]),
        "rug-edge": rug(edge, along, CORNERS[2:]),
        "rug-middle": rug(middle, [], CORNERS),
        "runner": runner(),
        "runner-end": runner(9),
        "pelt": pelt(),
        "dais-corner": dais(corner, CORNERS[3:], "M64 5V64H5"),
        "dais-edge": dais(edge, CORNERS[2:], "M64 5V64H0V5"),
        "dais-middle": dais(middle, CORNERS, box(0, 0, 64, 64)),
    }
