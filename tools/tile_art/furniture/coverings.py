"""Rugs, daises and mosaics. A corner is the north-west one, and an edge the north one."""

from collections.abc import Callable, Iterable

from ..palette import INK, Ramp, mix
from ..shapes import dots, ring, stamp
from ..svg import Point, at, box, circle, dashes, glaze, join, paired, path, stroke
from . import materials as m
from .brush import FINE, contact, cut, disc, halo, mound, polar, polygon, star, weathering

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
    return join(
        path(star(x, y, 23, 15, 8), m.BLUE.dark, 0.9, edge=THREAD),
        path(star(x, y, 12, 7, 8), mix(m.LINEN.dark, THREAD, 0.4)),
        diamonds([(x, y)], 5, WOOL),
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
        diamonds(sorted(sprigs), 2.2, THREAD),
    )


def runner(top: float = -16) -> str:
    """A carpet from north to south that begins at `top`."""
    bands = ((2, THREAD), (4, m.RED.dark), (7, THREAD), (7.8, m.RED.mid))
    motifs = [(32, y) for y in (0, 32, 64) if y > top + 16]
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
    hide = (
        "M0-19Q-6-19-9-15L-17-21-24-20-23-14-15-7-16-3-13 0-15 4-13 8-22 17-23 24-16 24-8 19-3 22"
        " 0 27 3 22 8 19 16 24 23 24 22 17 13 8 15 4 13 0 16-3 15-7 23-14 24-20 17-21 9-15Q6-19 0-19z"
    )
    claws = "M-24-20l-2-2m2 5h-3m6-4-1-2.5M-23 24l-2 2m2-5-3 1m6 2-1 3"
    return at(
        32,
        35,
        halo(hide),
        paired(0, stroke(claws, m.BONE.light, 1.1)),
        mound(hide, m.FUR, 0.9),
        glaze("M0-14V20", m.FUR.dark, 4, 0.35),
        paired(
            0,
            glaze("M-5-9l-3 3M-4-2l-4 4M-5 6l-3 4M-9 12l-5 5M-12-12l-5-4", m.FUR.light, 0.7, 0.8),
            circle(-6, -18, 2.8, m.FUR.mid, FINE),
        ),
        at(0, -23, mound("M-7 2Q-7-3-3.5-5V-8Q0-11 3.5-8v3Q7-3 7 2 6 8 0 8T-7 2z", m.FUR, 0.9)),
        dots([(0, -31.5)], INK, 3),
        dots([(-3, -24), (3, -24)], INK, 1.5),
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
        weathering(26, 26, 34, 34, m.MARBLE),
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
