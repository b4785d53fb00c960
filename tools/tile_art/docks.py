"""Piers and quays, seen from above."""

from .palette import CREAM, PALE_WOOD, SAND, STONE, WOOD, mix
from .props import barrel, crate
from .shapes import SIDES, dots, shade
from .svg import at, box, circle, join, path, rect, stroke, transposed, turned
from .ways import Course, road

APPROACH: Course = ("M32-4V44", [(32, 9), (32, 20), (32, 30)])


def deck(x: int, y: float, w: int, h: float) -> str:
    """Planks laid across a walk that runs east to west. `x` and `w` are whole planks."""
    planks = range(x, x + w, 4)
    worn = "".join(box(px, y, 4, h) for px in planks if px % 64 in (12, 24, 28, 44))
    return join(
        shade(box(x + 2, y + 3, w, h + 1)),
        rect(x, y, w, h, PALE_WOOD.mid),
        path(worn, mix(PALE_WOOD.mid, PALE_WOOD.light, 0.6)),
        stroke("".join(f"M{px} {y}v{h}" for px in planks), PALE_WOOD.dark, 0.7),
        rect(x, y, w, h, "none", 1),
    )


def pile(x: float, y: float) -> str:
    return circle(x, y, 2.7, WOOD.mid, 1) + circle(x - 0.5, y - 0.5, 1.3, WOOD.light)


def pier() -> str:
    return join(deck(-8, 23, 80, 18), *(pile(x, y) for x in (16, 48) for y in (23, 41)))


def rowboat(x: float, y: float) -> str:
    return at(
        x,
        y,
        shade("M-10-2Q6-5 14 2 6 9-10 6z"),
        path("M-11-4Q4-7 12 0 4 7-11 4z", WOOD.light, 1),
        path("M-9-2.5Q3-4.6 8.5 0 3 4.6-9 2.5z", WOOD.dark),
        stroke("M-4-3v6M2-3v6", WOOD.light, 1.8),
    )


def pier_head(east: bool) -> str:
    """The end of a pier that points east or west."""
    walk, stage, boat = (-8, 28, 14) if east else (32, 8, 51)
    return join(
        deck(walk, 23, 40, 18),
        deck(stage, 15, 28, 34),
        *(pile(x, y) for x in (stage, stage + 28) for y in (15, 49)),
        circle(stage + 14, 24, 3.6, SAND.mid, 0.7),
        circle(stage + 14, 24, 1.5, SAND.dark, 0.6),
        rowboat(boat, 53),
    )


def quay(turn: int) -> str:
    """A stone landing with the sea to the north, before it is turned."""
    joints = "M4 12h56M4 20h56M12 4v8m10-8v8m20-8v8m10-8v8M17 12v8m10-8v8m10-8v8m10-8v8"
    landing = turned(
        turn,
        turned(2, road(APPROACH)),
        stroke("M4 3h56", CREAM, 2.4, 0.6),
        rect(4, 4, 56, 24, STONE.mid, 1, 2),
        rect(5, 5, 54, 7, STONE.light),
        stroke(joints + "M12 20v8m10-8v8m10-8v8m10-8v8m10-8v8", STONE.dark, 0.6),
        dots([(10, 8), (54, 8)], STONE.deep, 3.6),
    )
    (ax, ay), (bx, by) = (
        ((13, 25), (51, 25)),
        ((45, 19), (45, 54)),
        ((13, 49), (51, 49)),
        ((20, 19), (20, 54)),
    )[turn]
    jetty = deck(52 if turn in (1, 2) else -8, 23, 20, 18)
    return (
        landing
        + (jetty if turn % 2 else transposed(jetty))
        + crate(ax, ay, 8)
        + barrel(bx, by, 1.1)
    )


def tiles() -> dict[str, str]:
    return {
        "dock-pier-h": pier(),
        "dock-pier-v": transposed(pier()),
        "dock-pier-head-e": pier_head(True),
        "dock-pier-head-w": pier_head(False),
        "dock-pier-head-s": transposed(pier_head(True)),
        "dock-pier-head-n": transposed(pier_head(False)),
    } | {f"dock-quay-{side}": quay(turn) for turn, side in enumerate(SIDES)}
