"""Small things that stand about outdoors, and the emblems on signs."""

from collections.abc import Callable
from random import Random

from .architecture import arch
from .palette import (
    CREAM,
    DIRT,
    FIRE,
    GOLD,
    INK,
    IRON,
    PALE_WOOD,
    PLASTER,
    STONE,
    THATCH,
    WOOD,
)
from .shapes import blob, shadow
from .svg import at, circle, cord, join, oval, path, rect, silhouette, stroke

# Emblems fit a circle of radius 4 about the origin.
MUG = join(
    stroke("M1.5-1h2v3h-2", INK, 0.9),
    rect(-2.6, -2, 4.4, 5, GOLD.mid, 0.6),
    path("M-3-1.5q-.8-2.4 1.4-2 1.2-1 2.2 0 2.2-.2 1.5 2z", "#ffffff", 0.5),
)
MOON = path("M1-3.4A3.4 3.4 0 1 0 3.3 1.4 2.9 2.9 0 0 1 1-3.4z", GOLD.light, 0.4)
ANVIL = path("M-4.5-2.2H3.6V-.2L1.4.4V1.5L3 3H-2.4L-.8 1.5V.3Q-3.5 0-4.5-2.2z", IRON.mid, 0.6)
LOAF = oval(0, 0, 3.8, 2.3, THATCH.mid, 0.6) + stroke(
    "M-2 .4l1-1.6M-.3.6l1-1.6M1.4.6l.8-1.4", CREAM, 0.6
)
FLASK = path("M-1-3.5h2v2.3L3 2q.4 1.4-1 1.4H-2Q-3.4 3.4-3 2L-1-1.2z", "#7fe08a", 0.6)
SWORDS = cord("M-3-3 3 3M3-3-3 3", CREAM, 0.9, 0.4) + stroke("M1 3 3 1M-1 3-3 1", GOLD.mid, 0.9)
BOOK = path("M0-1.8Q-2-3-3.8-2.2V2.2Q-2 1.5 0 2.6 2 1.5 3.8 2.2V-2.2Q2-3 0-1.8V2.6", CREAM, 0.6)
STAR = path("M0-4 1.1-1.2 4-1.1 1.7.8 2.5 3.6 0 2-2.5 3.6-1.7.8-4-1.1-1.1-1.2z", GOLD.mid, 0.5)
HORSESHOE = cord("M-1.8-2.4Q-4 2.6 0 2.6T1.8-2.4", IRON.light, 1.1, 0.5)
SCALES = stroke("M0-3V3M-1.5 3h3M-2.6 0V-2H2.6V0", INK, 0.7) + path(
    "M-4 0h2.8q-1.4 2.6-2.8 0M1.2 0H4Q2.6 2.6 1.2 0", GOLD.mid, 0.4
)


def plaque(x: float, y: float, emblem: str, field: str = CREAM, scale: float = 1) -> str:
    return at(x, y, circle(0, 0, 5.2, field, 0.8), emblem, scale=scale)


def signpost(x: float, y: float, emblem: str, field: str = CREAM) -> str:
    """A post on x, y with a board hanging to its left."""
    return join(
        shadow(x + 1, y, 2.5, 1),
        cord(f"M{x} {y}v-23m0 2h-11", WOOD.mid, 1.2),
        stroke(f"M{x - 9.5} {y - 20}v2m6 0v-2", INK, 0.6),
        rect(x - 11.6, y - 18.5, 10, 10, field, 0.8, 1.5),
        at(x - 6.6, y - 13.5, emblem),
    )


def barrel(x: float, y: float, scale: float = 1) -> str:
    return at(
        x,
        y,
        shadow(1.2, 0, 3.8, 1.5),
        path("M-2.6 0Q-4-3.5-2.6-7H2.6Q4-3.5 2.6 0 0 1.2-2.6 0z", WOOD.mid, 0.7),
        stroke("M-3-2Q0-.8 3-2M-3-4.8Q0-3.6 3-4.8", IRON.dark, 0.6),
        oval(0, -7, 2.6, 1.1, WOOD.light, 0.6),
        scale=scale,
    )


def crate(x: float, y: float, w: float = 7) -> str:
    left = x - w / 2
    return join(
        shadow(x + 1.5, y, w * 0.65, 1.5),
        rect(left, y - w * 1.15, w, w * 0.4, PALE_WOOD.light, 0.7),
        rect(left, y - w * 0.8, w, w * 0.8, PALE_WOOD.mid, 0.7),
        stroke(f"M{left} {y}l{w} {-w * 0.8}m{-w} 0l{w} {w * 0.8}", WOOD.dark, 0.6),
    )


def sack(x: float, y: float) -> str:
    return at(
        x,
        y,
        path("M-2.6 0Q-4-3-1-5.2L-2-7H2L1-5.2Q4-3 2.6 0z", PLASTER.mid, 0.7),
        stroke("M-1-5h2", WOOD.dark, 0.9),
    )


def haystack(x: float, y: float, scale: float = 1) -> str:
    return at(
        x,
        y,
        shadow(1.5, 0, 6.5, 2),
        path("M-6 0Q-6-8 0-10 6-8 6 0 0 2-6 0z", THATCH.mid, 0.7),
        path("M-5-2Q-4.5-7.5 0-9-2-6-2-2z", THATCH.light),
        stroke("M2-6l1 3M0-3v2M4-2v1.5", THATCH.dark, 0.6),
        scale=scale,
    )


def fence(x: float, y: float, w: float, color: str = PALE_WOOD.light) -> str:
    """Runs east from x."""
    count = max(1, round(w / 5.5))
    posts = "".join(f"M{x + w * i / count} {y}v-5" for i in range(count + 1))
    return cord(f"M{x} {y - 3.6}h{w}m0 2.2h{-w}{posts}", color, 0.9, 0.5)


def flame(x: float, y: float, scale: float = 1) -> str:
    return at(
        x,
        y,
        circle(0, -3, 6.5, FIRE.light, opacity=0.22),
        path(
            "M0 0C-5 0-4.5-4-2.5-6.5L-1.5-4.5Q-1.5-8 1-10C1-7 4-6 4-3Q4 0 0 0z",
            FIRE.mid,
            0.6,
            edge=FIRE.dark,
        ),
        path("M0-.5Q-3-1 .3-5.5 3-1 0-.5", FIRE.light),
        scale=scale,
    )


def headstone(x: float, y: float, scale: float = 1, cross: bool = False) -> str:
    if cross:
        body = path("M-1.2 0V-5.5H-3.5V-8H-1.2V-10.5H1.2V-8H3.5V-5.5H1.2V0z", STONE.light, 0.7)
    else:
        body = path(arch(0, 0, 6.4, 8.5), STONE.light, 0.7) + stroke(
            "M-1.5-5h3m-3 2h3", STONE.dark, 0.6
        )
    return at(x, y, shadow(1.5, 0.3, 4, 1.4), body, scale=scale)


def in_clearing(name: str, picture: str) -> str:
    """A marker on bare ground that roads run into, rimmed so that it shows among peaks or trees."""
    ground = path(blob(Random(name), 32, 39, 30.5, 23, 12), DIRT.mid, 2.4, edge=DIRT.mid)
    rim = silhouette(picture, CREAM, 5.4) + silhouette(picture, INK, 2)
    return ground + at(1.9, 2.2, rim, picture, scale=0.94)


def in_yard(name: str, picture: str) -> str:
    """A town building behind a patch of trodden ground."""
    return path(blob(Random(name), 32, 53, 30, 10, 12), DIRT.mid, opacity=0.55) + picture


def named(setting: Callable[[str, str], str], *painters: Callable[[Random], str]) -> dict[str, str]:
    """Each painter's picture in its setting, under the painter's name."""
    names = {paint.__name__.replace("_", "-"): paint for paint in painters}
    return {name: setting(name, paint(Random(name))) for name, paint in names.items()}
