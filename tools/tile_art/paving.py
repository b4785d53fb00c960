"""Floors and squares. A floor keeps to a few close tones, so that what stands on it stands out."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from random import Random

from . import palette as p
from .palette import Ramp, mix, ramp
from .shapes import between, blob, dots, rounded, scatter, stamp, territory, wrapped
from .svg import Point, box, flood, join, path, stroke, through

# A course's height, and where the block that crosses the tile's edge ends and starts again.
Course = tuple[float, float, float]
# x, y, width and height.
Slab = tuple[float, float, float, float]
COBBLE_COURSES = ((8, 3, 57), (8, 8, 61), (8, 5, 58), (8, 9, 62)) * 2
BRICK_COURSES = ((8, 4, 52), (8, 12, 60)) * 4
# The stones of a cobbled floor that cross the tile's edges.
COBBLE_RIM = ((1, 2), (16, 0), (33, 2), (48, -1), (-1, 17), (2, 33), (0, 48))
# The ways in which one cell is paved. Most are a slab or two, which shows the grid.
PAVINGS: tuple[tuple[Slab, ...], ...] = (
    ((0, 0, 64, 64),),
    ((0, 0, 64, 27), (0, 27, 38, 37), (38, 27, 26, 37)),
    ((0, 0, 36, 64), (36, 0, 28, 35), (36, 35, 28, 29)),
    ((0, 0, 64, 64),),
    ((0, 0, 26, 38), (26, 0, 38, 38), (0, 38, 64, 26)),
    ((0, 0, 64, 35), (0, 35, 64, 29)),
    ((0, 0, 29, 27), (0, 27, 29, 37), (29, 0, 35, 64)),
    ((0, 0, 37, 30), (37, 0, 27, 30), (0, 30, 25, 34), (25, 30, 39, 34)),
)
FLAGS = ramp("776d60 aca28e c4baa4")
MOSSY_FLAGS = ramp("666650 979878 adad8c")
SLATES = ramp("4c5260 7f8794 99a1ac")
BOARDS = ramp("6f5238 b08a5c c4a070")
BRICKS = ramp("7d6558 a67c66 b8917a")
COBBLES = ramp("736c62 9d968a b4ad9e")
EARTH = ramp("7a634a 9c8262 b09673")
CAVE = ramp("756a5e 988b79 ada08b")
MARBLE = ramp("9c9598 cbc5bd dfdad0")


def blocks(
    rng: Random, courses: Sequence[Course], length: float, tones: Ramp, gap: float, bevel: float
) -> str:
    """Blocks in a running bond. Those that cross an edge are the same whatever `rng` gives."""
    shades = (tones.mid, mix(tones.mid, tones.light, 0.55), mix(tones.mid, tones.dark, 0.22))
    faces, lit = ["", "", ""], ""
    tops = accumulate((height for height, _, _ in courses), initial=0.0)
    inset = gap / 2 + bevel / 2
    for row, (y, (height, first, last)) in enumerate(zip(tops, courses, strict=False)):
        count = max(1, int((last - first) / length + rng.random()))
        step = (last - first) / count
        cuts = [first + step * (i + rng.uniform(-0.2, 0.2)) for i in range(1, count)]
        for left, right in pairwise([last - 64, first, *cuts, last, first + 64]):
            tone = int(rng.random() * 3) if left > 0 and right < 64 else row % 4 // 3
            w, h = right - left - 2 * inset, height - 2 * inset
            faces[tone] += box(left + inset, y + inset, w, h)
            lit += f"M{left + inset} {y + inset + h}v{-h}h{w}"
    return join(
        flood(tones.dark),
        *(path(d, tone, bevel, edge=tone) for d, tone in zip(faces, shades, strict=True)),
        stroke(lit, tones.light, 1, 0.8) if gap > 1 else "",
    )


def shades(tones: Ramp) -> tuple[str, ...]:
    return tones.mid, mix(tones.mid, tones.light, 0.22), mix(tones.mid, tones.dark, 0.1)


def mottles(rng: Random, tones: Ramp, count: int, size: float, strength: float) -> str:
    """Faint patches of dark and light, clear of the tile's edges."""

    def patches() -> str:
        reaches = [rng.uniform(0.5, 1) * size for _ in range(count)]
        places = [(rng.uniform(r, 64 - r), rng.uniform(r, 64 - r), r) for r in reaches]
        return "".join(blob(rng, x, y, r, r * rng.uniform(0.55, 0.9), 6) for x, y, r in places)

    return join(
        path(patches(), tones.dark, opacity=strength * 0.6),
        path(patches(), tones.light, opacity=strength * 1.5),
    )


def crack(rng: Random, start: Point, way: Point, steps: int) -> str:
    turns = (
        f"{way[0] + rng.uniform(-2.5, 2.5)} {way[1] + rng.uniform(-2.5, 2.5)} "
        for _ in range(steps)
    )
    return f"M{start[0]} {start[1]}l{''.join(turns).strip()}"


def slab_outline(rng: Random, slab: Slab) -> list[Point]:
    """Clockwise from the top left, with chipped corners. Joints are widest between cells."""
    x, y, w, h = slab
    left, top = (v + (0.4 if v else 1) for v in (x, y))
    right, bottom = (v - (0.4 if v < 64 else 1) for v in (x + w, y + h))
    a, b, c, d, e, f, g, i = (0.8 + 3 * rng.random() ** 3 for _ in range(8))
    return [
        *((left + a, top), (right - b, top), (right, top + c), (right, bottom - d)),
        *((right - e, bottom), (left + f, bottom), (left, bottom - g), (left, top + i)),
    ]


def flagstones(variant: int, tones: Ramp = FLAGS) -> str:
    rng = Random(f"flags {variant} {tones.mid}")
    slabs = [slab_outline(rng, slab) for slab in PAVINGS[variant]]
    lit = "".join(through((x + 0.9, y + 0.9) for x, y in (s[6], s[7], s[0], s[1])) for s in slabs)
    cracks = crack(rng, (rng.uniform(22, 44), 2), (1, 5), 4) if variant in (3, 5) else ""
    return join(
        flood(mix(tones.dark, tones.mid, 0.12)),
        *(path(through(s) + "z", shades(tones)[(i + variant) % 3]) for i, s in enumerate(slabs)),
        mottles(rng, tones, 3, 17, 0.11),
        stroke(lit, tones.light, 1, 0.6),
        dots(scatter(rng, 9), tones.dark, 1, 0.4),
        stroke(cracks, tones.dark, 0.6, 0.6),
    )


def slate(variant: int) -> str:
    return flagstones((1, 2, 4, 7, 5, 6)[variant], SLATES)


def marble(variant: int) -> str:
    """Two light and two dark squares to a cell."""
    rng = Random(f"marble {variant}")
    veins = "".join(
        crack(rng, (rng.uniform(8, 30), rng.uniform(6, 34)), (5, 4), 4) for _ in range(3)
    )
    return join(
        flood(MARBLE.mid),
        path(box(32, 0, 32, 32) + box(0, 32, 32, 32), mix(MARBLE.mid, MARBLE.dark, 0.42)),
        mottles(rng, MARBLE, 3, 16, 0.14),
        stroke(veins, MARBLE.dark, 0.6, 0.5),
        stroke("M32 0v64M0 32h64", MARBLE.dark, 0.6, 0.7),
        stroke(box(0, 0, 64, 64), MARBLE.dark, 2),
    )


def boards(variant: int) -> str:
    """Long planks, whose tone depends on their row alone, so that they run on from tile to tile."""
    rng = Random(f"boards {variant}")
    tops = [i * 64 / 6 for i in range(6)]
    ends = [(rng.uniform(8, 56), y) for y in rng.sample(tops, 2)]
    grain = "".join(
        f"M{rng.uniform(2, 34)} {y + rng.uniform(2.5, 8)}q7 {rng.uniform(-1, 1)} 14 0t14 0"
        for y in tops * 2
    )
    knots = [(rng.uniform(8, 56), rng.choice(tops) + 5)] * (variant % 3 == 1)
    return join(
        *(path(box(0, y, 64, 64 - y), shades(BOARDS)[i % 3]) for i, y in enumerate(tops)),
        mottles(rng, BOARDS, 2, 18, 0.08),
        stroke(grain, BOARDS.dark, 0.5, 0.25),
        stroke("".join(f"M0 {y + 1.2}h64" for y in tops), BOARDS.light, 0.8, 0.5),
        stroke("".join(f"M0 {y}h64" for y in (*tops, 64)), BOARDS.dark, 0.9, 0.7),
        stroke(stamp(ends, "v10.6"), BOARDS.dark, 0.8, 0.7),
        dots(
            [(x + u, y + v) for x, y in ends for u in (-2, 2) for v in (3, 8)],
            BOARDS.dark,
            0.9,
            0.6,
        ),
        stroke(stamp(knots, "h1.5"), BOARDS.dark, 2.4, 0.4),
    )


def bricks(variant: int) -> str:
    rng = Random(f"bricks {variant}")
    return blocks(rng, BRICK_COURSES, 16, BRICKS, 0.9, 1.2) + mottles(rng, BRICKS, 3, 16, 0.14)


def plaza(variant: int) -> str:
    return blocks(Random(f"plaza {variant}"), COBBLE_COURSES, 11, p.COBBLES, 0.9, 4)


def cobbles(variant: int) -> str:
    """The stones that cross an edge have the same shape in every variant."""
    rng = Random(f"cobbles {variant}")
    rim = [place for x, y in COBBLE_RIM for place in wrapped(x, y, 24)]
    even = [(x, y) for x in (16, 32, 48) for y in (16, 32, 48)]
    inner = [(x + rng.uniform(-4, 4), y + rng.uniform(-4, 4)) for x, y in even]
    around = [place for x, y in even for place in wrapped(x, y, 24)]
    faces, lit = ["", "", ""], ""
    for site in (site for site in rim + inner if all(-10 < value < 74 for value in site)):
        corners = territory(site, rim + (inner if site in inner else around))
        corners = [c for a, b in pairwise([*corners, corners[0]]) for c in (a, between(a, b))]
        tone = int(site[0] % 64 * 7 + site[1] % 64 * 5) % 3
        faces[tone] += rounded([between(site, corner, 0.93) for corner in corners])
        lit += f"M{site[0] - 4.5} {site[1] - 1}q0-3.5 4-3.8"
    return join(
        flood(mix(COBBLES.dark, COBBLES.mid, 0.25)),
        *(path(d, tone) for d, tone in zip(faces, shades(COBBLES), strict=True)),
        stroke(lit, COBBLES.light, 1.4, 0.5),
    )


def loose_ground(rng: Random, tones: Ramp, pebbles: int) -> str:
    spots = scatter(rng, 14, 4)
    return join(
        flood(tones.mid),
        mottles(rng, tones, 3, 21, 0.1),
        mottles(rng, tones, 4, 10, 0.1),
        dots(spots[3:10], tones.dark, 1.1, 0.5),
        dots(spots[10:], tones.light, 1.3, 0.7),
        dots([(x + 0.6, y + 0.8) for x, y in spots[:pebbles]], tones.dark, 3, 0.7),
        dots(spots[:pebbles], tones.light, 2.5),
        # A mark at each corner lets a GM count cells.
        stroke("M0 4V0h4M60 0h4v4M64 60v4h-4M4 64H0v-4", tones.dark, 1.2, 0.5),
    )


def earth(variant: int) -> str:
    return loose_ground(Random(f"earth {variant}"), EARTH, variant % 2)


def cave_floor(variant: int) -> str:
    rng = Random(f"cave floor {variant}")
    start = (rng.uniform(14, 28), rng.uniform(18, 40))
    cracks = crack(rng, start, (5, rng.uniform(-2, 2)), 4) if variant % 3 == 1 else ""
    return loose_ground(rng, CAVE, variant % 3) + stroke(cracks, CAVE.dark, 0.7, 0.7)


def drop() -> str:
    """A yard, far below."""
    return cobbles(0) + path(box(0, 0, 64, 64), "#2c3044", opacity=0.66)


def tiles() -> dict[str, str]:
    families: tuple[tuple[str, Callable[[int], str], int], ...] = (
        ("interior-floor", flagstones, 8),
        ("interior-boards", boards, 6),
        ("interior-cave-floor", cave_floor, 7),
        ("interior-marble", marble, 4),
        ("interior-bricks", bricks, 4),
        ("interior-slate", slate, 6),
        ("interior-cobbles", cobbles, 4),
        ("interior-earth", earth, 6),
        ("plaza", plaza, 5),
    )
    drawn = {f"{name}-{i + 1}": draw(i) for name, draw, count in families for i in range(count)}
    return drawn | {
        "floor": flagstones(0),
        "floorAlt": flagstones(0, MOSSY_FLAGS),
        "interior-drop": drop(),
    }
