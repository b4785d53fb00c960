"""Walls and liquids as tiles that fill their cells, for Tiled. Pictures draw them from outlines."""

from itertools import pairwise
from random import Random

from .palette import FIRE, INK, WOOD, Ramp, mix, ramp
from .paving import cave_floor
from .shapes import (
    JUNCTIONS,
    SIDES,
    between,
    dots,
    rough_ring,
    rounded,
    shade,
    stamp,
    territory,
    wrapped,
)
from .svg import Point, box, flood, join, path, rect, stroke, through, transposed

# The colours of core/draw/interior/masonry.c and rock.c.
STONE = ramp("7a7780 8c8990 9e9a9d")
CAVE_ROCK = ramp("463f49 584e52 6c6062")
PARTITION_CORE = "#64554e"
# Where the courses of a wall begin and end, across it; and the joints in each.
COURSES = (0, 21, 43, 64)
JOINTS = ((0, 21, 43, 64), (-11, 11, 32, 53, 75), (0, 21, 43, 64))
# x, y and radius of each rock of a cave wall. The pattern wraps around the tile's edges.
ROCKS = ((4, 6, 14), (30, 2, 13), (49, 14, 14), (22, 23, 15), (0, 33, 13), (42, 38, 15))
ROCKS_BELOW = ((17, 48, 14), (56, 54, 12), (36, 55, 8))


def stone(x: float, y: float, w: float, h: float, tone: str, ink: float = 1.4) -> str:
    lit = f"M{x + 2} {y + h - 2}V{y + 2}H{x + w - 2}"
    return rect(x, y, w, h, tone, ink) + stroke(lit, mix(tone, "#fffaeb", 0.28), 2)


def masonry() -> str:
    return join(
        *(
            stone(left, top, right - left, bottom - top, STONE[(row + i % 3) % 3])
            for row, (top, bottom) in enumerate(pairwise(COURSES))
            for i, (left, right) in enumerate(pairwise(JOINTS[row]))
        )
    )


def wall(joined: str, core: str = CAVE_ROCK.mid) -> str:
    """Dressed stones round a core, which runs on to the `joined` sides."""
    hollow = {(1, 1)} | {
        {"n": (1, 0), "e": (2, 1), "s": (1, 2), "w": (0, 1)}[side] for side in joined
    }
    spans = list(enumerate(pairwise(COURSES)))
    faces = {"n": "M0 0h64", "e": "M64 0v64", "s": "M0 64h64", "w": "M0 0v64"}
    return join(
        flood(core),
        *(
            stone(
                left, top, right - left, bottom - top, STONE[1 if i % 2 == j % 2 else (i + j) % 3]
            )
            for i, (left, right) in spans
            for j, (top, bottom) in spans
            if (i, j) not in hollow
        ),
        stroke("".join(faces[side] for side in SIDES if side not in joined), INK, 2),
    )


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
    """A gap in the rock."""
    rocks = (crag(x + y, x, y, 12) for x in (-2, 66) for y in (6, 58, 23, 41))
    return join(cave_floor(0), *rocks)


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


def ripples(color: str) -> str:
    return stroke(stamp(((8, 16), (36, 30), (14, 50)), "q4-3 9 0t9 0"), color, 1.4, 0.5)


def planks() -> str:
    """It runs north to south."""
    tones = (WOOD.mid, mix(WOOD.mid, WOOD.light, 0.5), mix(WOOD.mid, WOOD.light, 0.2))
    lefts = (6, 8, 5, 7, 6, 8)
    return join(
        shade(box(10, 0, 53, 64), 0.3),
        rect(12, -2, 5, 68, WOOD.dark, 1),
        rect(47, -2, 5, 68, WOOD.dark, 1),
        *(rect(x, 0.8 + i * 64 / 6, 51, 9, tones[i % 3], 1, 0.8) for i, x in enumerate(lefts)),
        dots([(x, 5.3 + i * 64 / 6) for x in (14.5, 49.5) for i in range(6)], INK, 1.5, 0.7),
    )


def tiles() -> dict[str, str]:
    joins = {"h": "ew", "v": "ns", "post": ""} | JUNCTIONS
    joins |= {f"end-{side}": side for side in SIDES}
    return {
        **{f"interior-wall-{name}": wall(sides) for name, sides in joins.items()},
        **{
            f"interior-partition-{name}": wall(sides, PARTITION_CORE)
            for name, sides in joins.items()
        },
        "interior-cave-mouth-h": cave_mouth(),
        "interior-cave-mouth-v": transposed(cave_mouth()),
        "interior-cave-wall": cave_wall(),
        "interior-round-wall": masonry(),
        "interior-slant-wall": masonry(),
        "wall": masonry(),
        "lava": lava(),
        "interior-lava": lava(),
        "interior-shallows": path(box(0, 0, 64, 64), "#2c8496", opacity=0.62) + ripples("#e2f8f6"),
        "interior-deep-water": flood("#1f4c76") + ripples("#96c8e0"),
        "interior-chasm": flood("#110f18")
        + dots(((12, 20), (44, 12), (30, 46), (54, 52)), "#26212d", 2),
        "interior-planks": planks(),
    }
