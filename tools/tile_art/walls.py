"""Walls, doors and lava, seen from above. Each fills its cell."""

from random import Random

from .palette import CAVE_ROCK, FIRE, GOLD, INK, IRON, MASONRY, WOOD, Ramp, mix
from .paving import blocks, cave_floor, flagstones
from .shapes import (
    CORNERS,
    JUNCTIONS,
    SIDES,
    between,
    dots,
    rough_ring,
    rounded,
    shade,
    territory,
    wrapped,
)
from .svg import Point, box, circle, flood, join, path, rect, stroke, through, transposed

COURSES = ((16, 10, 52), (16, 20, 60), (16, 6, 48), (16, 17, 58))
COPING = 10
# x, y and radius of each rock of a cave wall. The pattern wraps around the tile's edges.
ROCKS = ((4, 6, 14), (30, 2, 13), (49, 14, 14), (22, 23, 15), (0, 33, 13), (42, 38, 15))
ROCKS_BELOW = ((17, 48, 14), (56, 54, 12), (36, 55, 8))


def masonry() -> str:
    tones = Ramp(MASONRY.deep, mix(MASONRY.dark, MASONRY.mid, 0.45), MASONRY.mid)
    return blocks(Random("masonry"), COURSES, 21, tones, 1.6, 3)


def bevel(far: bool, x: float, w: float) -> str:
    """The lit edge of a north face or the shaded edge of a south one, from x."""
    if far:
        return rect(x, 60, w, 4, MASONRY.mid)
    return rect(x, 2, w, 2, mix(MASONRY.light, "#ffffff", 0.25))


def coping(far: bool) -> str:
    """The dressed stones along a wall's north face, or along its south face if `far`."""
    y = 64 - COPING if far else 0
    joints = stroke("".join(f"M{x} {y}v{COPING}" for x in (11, 32, 53)), MASONRY.deep, 1)
    return rect(0, y, 64, COPING, MASONRY.light) + bevel(far, 0, 64) + joints


def quoin(corner: str) -> str:
    """The stone that turns the coping round an inner corner."""
    south, east = "s" in corner, "e" in corner
    edges = [bevel(south, 60 * east, 4), transposed(bevel(east, 60 * south, 4))]
    stone = rect((64 - COPING) * east, (64 - COPING) * south, COPING, COPING, MASONRY.light)
    return join(stone, *(edges if south else edges[::-1]))


def wall(joined: str) -> str:
    """Masonry that runs on to the `joined` sides and shows a face on the others."""
    faces = {"n": coping(False), "s": coping(True)}
    faces |= {"w": transposed(faces["n"]), "e": transposed(faces["s"])}
    parts = [masonry(), *(faces[side] for side in SIDES if side not in joined)]
    near, far = COPING, 64 - COPING
    # The core's outline: a notch at every corner, and arms that reach out through joined sides.
    n, e, s, w = (side in joined for side in SIDES)
    core = f"M{near} {near}V{-4 if n else near}H{far}V{near}H{68 if e else far}V{far}H{far}"
    core += f"V{68 if s else far}H{near}V{far}H{-4 if w else near}V{near}z"
    parts += [quoin(corner) for corner in CORNERS if set(corner) <= set(joined)]
    outer = {
        "n": box(0, 0, 64, 2),
        "e": box(62, 0, 2, 64),
        "s": box(0, 62, 64, 2),
        "w": box(0, 0, 2, 64),
    }
    rim = "".join(outer[side] for side in SIDES if side not in joined)
    rim += "".join(box(x, y, 2, 2) for x in (0, 62) for y in (0, 62))
    return join(*parts, stroke(core, MASONRY.deep, 1.4), path(rim, INK))


def jamb(x: int) -> str:
    return join(
        rect(x, 1, 12, 62, MASONRY.light, 2),
        path(box(x + 1, 57, 10, 5), MASONRY.mid),
        stroke(f"M{x} 21h12m-12 22h12", MASONRY.deep, 1),
    )


def doorway() -> str:
    return join(flagstones(0), shade(box(8, 0, 4, 64), 0.2), jamb(-4), jamb(56))


def door() -> str:
    return join(
        doorway(),
        shade(box(9, 42, 46, 6)),
        rect(8, 21, 48, 22, WOOD.mid),
        rect(8, 21, 48, 5, WOOD.light),
        stroke("M16 21v22m8-22v22m8-22v22m8-22v22m8-22v22", WOOD.dark, 0.9),
        stroke("M9 28H55M9 37H55", IRON.dark, 2.6),
        dots([(x, y) for x in (12, 20, 44, 52) for y in (28, 37)], IRON.light, 1.3),
        rect(8, 21, 48, 22, "none", 1.6),
        circle(32, 32.5, 4.2, GOLD.mid, 1),
        circle(32, 32.5, 1.7, WOOD.dark),
    )


def open_door() -> str:
    leaves = (
        shade(box(x + 3, 22, 8, 30))
        + rect(x, 20, 8, 29, WOOD.light, 1.4)
        + stroke(f"M{x + 1} 26h6m-6 17h6", IRON.dark, 2.4)
        for x in (9, 47)
    )
    return join(doorway(), *leaves)


def crag(seed: int, x: float, y: float, r: float, rock: Ramp = CAVE_ROCK) -> str:
    """A lump of rock from above. The same seed gives the same shape anywhere."""
    rim = rough_ring(Random(seed), x, y, r * 1.15, r * 1.1, 7)
    light: Point = (x - r * 0.5, y - r * 0.6)
    return join(
        path(through(rim) + "z", rock.dark, 1.2, edge=rock.deep),
        path(through(between(light, point, 0.8) for point in rim), rock.mid),
        path(through(between(light, point, 0.42) for point in rim), rock.light),
    )


def cave_wall() -> str:
    rocks = (
        crag(seed, *place, r)
        for seed, (x, y, r) in enumerate(ROCKS + ROCKS_BELOW)
        for place in wrapped(x, y, r * 1.25)
    )
    return join(flood(CAVE_ROCK.deep), *rocks)


def cave_mouth() -> str:
    """A gap in the rock, propped with a beam."""
    rocks = (crag(x + y, x, y, 12) for x in (1, 63) for y in (6, 58, 23, 41))
    return join(
        cave_floor(0),
        shade(box(0, 32, 64, 11), 0.22),
        *rocks,
        rect(6, 26, 52, 9, WOOD.mid, 1.3, 1),
        stroke("M9 28.5H55", WOOD.light, 1.6),
        *(rect(x, 23, 9, 15, WOOD.light, 1.3, 1) for x in (7, 48)),
    )


def lava() -> str:
    """Plates of crust adrift on the melt."""
    sites = [place for x, y, _ in ROCKS + ROCKS_BELOW for place in wrapped(x, y, 48)]
    plates = cores = ""
    for site in sites:
        if all(-16 < value < 80 for value in site):
            rim = territory(site, sites)
            plates += through(between(site, corner, 0.74) for corner in rim) + "z"
            cores += rounded([between(site, corner, 0.66) for corner in rim])
    return join(
        flood(FIRE.light),
        path(plates, FIRE.mid, 5, edge=FIRE.mid),
        path(plates, FIRE.dark, 1.6, edge=FIRE.dark),
        path(cores, mix(FIRE.dark, INK, 0.4)),
    )


def tiles() -> dict[str, str]:
    joins = {"h": "ew", "v": "ns", "post": ""} | JUNCTIONS
    joins |= {f"end-{side}": side for side in SIDES}
    drawn = {f"interior-wall-{name}": wall(sides) for name, sides in joins.items()}
    for name, piece in (("door", door()), ("cave-mouth", cave_mouth())):
        drawn |= {f"interior-{name}-h": piece, f"interior-{name}-v": transposed(piece)}
    return drawn | {
        "interior-cave-wall": cave_wall(),
        "wall": masonry(),
        "door": door(),
        "doorOpen": open_door(),
        "lava": lava(),
    }
