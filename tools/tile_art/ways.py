"""Roads and rivers, and the places where one crosses the other."""

from random import Random

from .palette import CREAM, DIRT, SAND, SHALLOWS, STONE, WATER, mix
from .plants import reeds
from .relief import boulder
from .shapes import CORNERS, SIDES, blob, dots, shade, stamp
from .svg import Point, join, oval, path, rect, stroke, transposed, turned

ROAD_WIDTH = 14
RIVER_WIDTH = 20
# The centre line of each kind of piece, and points on it. All leave the tile at right angles.
Course = tuple[str, list[Point]]
STRAIGHT: Course = (
    "M-4 32H3C13 32 14 30.4 22 30.4S34 33.6 42 33.6 52 32 61 32H68",
    [(10, 32), (22, 30.4), (34, 32.5), (44, 33.5), (54, 32)],
)
BEND: Course = (
    "M32-4V3C32 21 43 32 61 32H68",
    [(32.5, 10), (35, 18), (40, 24.5), (47, 29.5), (55, 31.5)],
)
TEE: Course = (
    "M-4 32H68M32-4V12Q32 32 52 32M32 12Q32 32 12 32",
    [(10, 32), (32, 10), (28, 29), (40, 32), (54, 32)],
)
CROSS: Course = (
    "M-4 32H68M32-4V68M32 14Q32 32 50 32 32 32 32 50 32 32 14 32 32 32 32 14",
    [(10, 32), (32, 10), (31, 31), (32, 54), (54, 32)],
)
END: Course = ("M32-4V4Q32 12 31 18T32 31", [(32, 9), (31, 18), (32, 29)])
# Where sand shows from under a river's edge, on the inside of its curves.
SANDBARS = {
    STRAIGHT[0]: "M10 37Q14 40.5 22 40T36 38M30 26Q36 24.5 42 24T54 27",
    BEND[0]: "M37 10Q48 16 54 27",
    TEE[0]: "M26 12 22 22 12 26M22 37Q34 44 46 37",
    CROSS[0]: "M26 12 22 22 12 26M38 52 42 42 52 38",
    END[0]: "",
}


def road(course: Course = STRAIGHT) -> str:
    line, points = course
    rng = Random(line)
    grit = [(x + rng.uniform(-4, 4), y + rng.uniform(-4, 4)) for x, y in points * 2]
    return join(
        stroke(line, DIRT.dark, ROAD_WIDTH + 5, 0.22),
        stroke(line, DIRT.dark, ROAD_WIDTH + 1.6),
        stroke(line, DIRT.mid, ROAD_WIDTH),
        stroke(line, DIRT.light, ROAD_WIDTH * 0.5, 0.7),
        dots(grit[::2], DIRT.dark, 1.3, 0.7),
        dots(grit[1::2], SAND.light, 1.5),
    )


def river(course: Course = STRAIGHT) -> str:
    """Only the colours of the sea and its shallows reach the edge, to suit a river's mouth."""
    line, points = course
    ripples = [(x, y + (2.5 if i % 2 else -2.5)) for i, (x, y) in enumerate(points)]
    return join(
        stroke(line, WATER.mid, RIVER_WIDTH + 5, 0.35),
        stroke(SANDBARS[line], SAND.dark, 8, 0.6),
        stroke(line, SHALLOWS, RIVER_WIDTH + 1),
        stroke(line, mix(WATER.mid, WATER.light, 0.3), RIVER_WIDTH - 2),
        stroke(line, WATER.mid, RIVER_WIDTH - 7),
        stroke(stamp(ripples[1:-1], "m-3.5 0q1.8-1.3 3.5 0t3.5 0"), WATER.light, 0.9),
    )


def spring(turn: int) -> str:
    pool = blob(Random("spring"), 32, 34, 16, 15, 9)
    stones = ((19, 44, 4.5), (45, 43, 3.5), (29, 50, 5), (39, 50, 3))
    places = [(x - 32, y - 32, w) for x, y, w in stones]
    for _ in range(turn):
        places = [(-y, x, w) for x, y, w in places]
    return join(
        turned(turn, path(pool, SAND.mid, 5, edge=SAND.mid), river(END)),
        turned(turn, path(pool, WATER.mid, 1.5, edge=SHALLOWS), stroke("M32 4V24", WATER.mid, 13)),
        path("M26 33a6 4.5 0 1 1 6 4.5", "none", 1, edge=WATER.light),
        oval(32, 33, 2.4, 1.7, CREAM, opacity=0.8),
        *(boulder(32 + x, 34 + y, w) for x, y, w in sorted(places, key=lambda place: place[1])),
    )


def bridge() -> str:
    """A stone bridge that carries a road east to west."""
    parapet = "M13 {0}Q32 {1} 51 {0}v4Q32 {2} 13 {3}z"
    joints = "M20 23v18M26 22v20M32 22v20M38 22v20M44 23v18M14 32h6m6-4h6m-6 8h6m6-5h6m-24-4h6"
    return join(
        transposed(river()),
        road(),
        shade("M18 42H49L46 50Q34 47 21 50z", 0.32),
        path("M13 23Q32 19 51 23V41Q32 45 13 41z", mix(STONE.mid, STONE.light, 0.5)),
        stroke(joints, STONE.dark, 0.6, 0.7),
        shade("M13 24Q32 20 51 24v2.5Q32 22.5 13 26.5z", 0.2),
        path(parapet.format(20, 16, 20, 24), STONE.light, 1),
        path(parapet.format(40, 44, 48, 44), STONE.mid, 1),
        *(rect(x, y, 5.5, 6, STONE.light, 1, 1) for x in (10, 48.5) for y in (19, 39)),
    )


def ford() -> str:
    """Stepping stones where a road runs east to west through a river."""
    stones = [(23, 29), (29, 34.5), (35, 29), (41, 34.5)]
    return join(
        road(),
        transposed(river()),
        path("M19 24Q32 27 45 24V40Q32 37 19 40z", SAND.mid, opacity=0.45),
        stroke(stamp(stones, "m-3.5 3q3.5 2.5 7 0"), CREAM, 0.9),
        *(
            path(blob(Random(x), x, y, 4, 3.6, 6), STONE.light, 0.8, edge=STONE.deep)
            for x, y in stones
        ),
    )


def tiles() -> dict[str, str]:
    drawn: dict[str, str] = {}
    for kind, draw in (("road", road), ("river", river)):
        drawn |= {f"{kind}-h": draw(), f"{kind}-v": transposed(draw())}
        drawn[f"{kind}-cross"] = draw(CROSS)
        for turn, (side, corner) in enumerate(zip(SIDES, CORNERS, strict=True)):
            drawn[f"{kind}-corner-{corner}"] = turned(turn, draw(BEND))
            drawn[f"{kind}-tee-{side}"] = turned(turn, draw(TEE))
    for turn, side in enumerate(SIDES):
        drawn[f"road-end-{side}"] = turned(turn, road(END))
        drawn[f"river-end-{side}"] = spring(turn)
    drawn["river-corner-ne"] += reeds([(24, 34), (29, 40)])
    drawn["river-corner-sw"] += reeds([(39, 31)])
    for kind, crossing in (("bridge", bridge()), ("ford", ford())):
        drawn |= {f"river-{kind}-h": crossing, f"river-{kind}-v": transposed(crossing)}
    return drawn
