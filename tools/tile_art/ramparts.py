"""A town's walls, towers and gates. Pieces are drawn east to west and transposed."""

from .palette import INK, IRON, RED, STONE, WOOD, mix
from .shapes import JUNCTIONS, ring, shade, shadow, stamp
from .svg import box, circle, cord, join, path, rect, stroke, through, transposed
from .ways import river, road

WALK = mix(STONE.mid, STONE.dark, 0.15)


def curtain(start: int = -8, end: int = 72) -> str:
    """A length of wall: the walk between two rows of merlons, and the face in shade."""
    w = end - start
    bays = range(start, end, 8)
    merlons = stamp(((x + 1.5, y) for x in bays for y in (19, 34)), "h5v5h-5z")
    courses = f"M{start} 42.5h{w}" + stamp(((x + 2, 39) for x in bays), "v3.5m4 0v3.5")
    return join(
        shade(box(start, 46, w, 5)),
        rect(start, 38, w, 8, STONE.dark, 1),
        stroke(courses, STONE.deep, 0.5, 0.7),
        rect(start, 21, w, 17, WALK, 1),
        shade(box(start, 21, w, 5.5), 0.16),
        stroke(stamp(((x + 4, 26) for x in bays), "v6"), STONE.dark, 0.6),
        path(merlons, STONE.light, 0.8),
    )


def turret(x: float, y: float, r: float) -> str:
    """A round tower from above, with a tiled cone inside its battlements."""
    rim = zip(ring(x, y, r, r, 12, 0.5), ring(x, y, r * 0.74, r * 0.74, 12, 0.5), strict=True)
    eaves = ring(x, y, r * 0.68, r * 0.68, 8)
    return join(
        shadow(x + 4 + r / 14, y + 5.5, r, r + 1),
        circle(x + 3, y + 3, r, STONE.dark, 1),
        circle(x, y, r, STONE.light),
        stroke("".join(through(pair) for pair in rim), STONE.dark, r * 0.11),
        circle(x, y, r, "none", 1),
        circle(x, y, r * 0.76, STONE.deep),
        path(through(eaves), RED.mid),
        path(through([(x, y), *eaves[4:7]]), RED.light),
        path(through([(x, y), *eaves[:3]]), RED.dark),
        stroke("".join(through([(x, y), corner]) for corner in eaves), RED.deep, 0.5),
        path(through(eaves) + "z", "none", 0.8),
    )


def tower(sides: str) -> str:
    """With a stretch of wall to each of those sides."""
    halves = {"w": curtain(-8, 32), "e": curtain(32, 72)}
    halves |= {"n": transposed(halves["w"]), "s": transposed(halves["e"])}
    return "".join(half for side, half in halves.items() if side in sides) + turret(30, 30, 21)


def gate() -> str:
    return join(
        transposed(road()),
        curtain(-8, 16),
        curtain(48, 72),
        rect(20, 23, 24, 17, STONE.mid, 0.7),
        stroke("M20 29H44M20 34.5H44M32 23v6m-3 0v5.5m4 0V40", STONE.dark, 0.6),
        cord("M24 36 22 51M41 36l2 15", WOOD.light, 2.4),
        turret(14, 30, 11),
        turret(47, 30, 11),
    )


def water_gate() -> str:
    return join(
        transposed(river()),
        curtain(),
        path("M21 47Q21 39 32 39T43 47z", INK),
        stroke("M24 42.5V49M28 40.5V49M32 40v9M36 40.5V49M40 42.5V49M23 45H41", IRON.light, 1),
        *(rect(x, 16, 8, 33, STONE.dark, 1) + rect(x, 16, 8, 25, STONE.light, 1) for x in (12, 44)),
    )


def tiles() -> dict[str, str]:
    drawn = {f"town-wall-{name}": tower(sides) for name, sides in JUNCTIONS.items()}
    for name, piece in (("wall", curtain()), ("gate", gate()), ("water-gate", water_gate())):
        drawn |= {f"town-{name}-h": piece, f"town-{name}-v": transposed(piece)}
    return drawn
