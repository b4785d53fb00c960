"""Floors and squares: flagstones, boards, cobbles and the earth of caves."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from random import Random

from . import palette as p
from .palette import Ramp, mix
from .shapes import between, dots, rounded, scatter, stamp, territory, wrapped
from .svg import box, flood, join, path, stroke

# A course's height, and where the block that crosses the tile's edge ends and starts again.
Course = tuple[float, float, float]
FLAG_COURSES = ((22, 9, 51), (20, 20, 58), (22, 5, 45))
BOARD_COURSES = ((11, 8, 48), (10, 26, 59), (11, 14, 40), (11, 5, 54), (10, 30, 60), (11, 18, 45))
BEDROCK = ((31, 33), (6, 8), (37, 3), (58, 30), (15, 52), (49, 52), (13, 27))
COBBLE_COURSES = ((8, 3, 57), (8, 8, 61), (8, 5, 58), (8, 9, 62)) * 2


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


def flagstones(variant: int, tones: Ramp = p.FLAGS) -> str:
    rng = Random(f"flags {variant}")
    crack = ("", "M30 23l3 4-1 3", "")[variant]
    return join(
        blocks(rng, FLAG_COURSES, 24, tones, 1.1, 2.4),
        dots(scatter(rng, 7), tones.dark, 1.1, 0.6),
        stroke(crack, tones.dark, 0.7),
    )


def boards(variant: int) -> str:
    rng = Random(f"boards {variant}")
    tones = p.ramp("a8804f d0aa74 dbb884")
    rows = (6, 16, 27, 38, 48, 59)
    grain = "".join(f"M{rng.uniform(3, 42)} {y + rng.uniform(-2, 2)}q5-1 9 0t9 0" for y in rows)
    return blocks(rng, BOARD_COURSES, 70, tones, 0.9, 0.6) + stroke(grain, tones.dark, 0.6, 0.45)


def plaza(variant: int) -> str:
    return blocks(Random(f"plaza {variant}"), COBBLE_COURSES, 11, p.COBBLES, 0.9, 4)


def cave_floor(variant: int) -> str:
    """Worn slabs of bedrock in dust. Only the one in the middle changes between variants."""
    rng = Random(f"cave floor {variant}")
    earth = p.CAVE_FLOOR
    sites = [place for x, y in BEDROCK for place in wrapped(x, y, 64)]
    slabs = [
        [between(site, corner, 0.9) for corner in territory(site, sites)]
        for site in sites
        if all(-22 < value < 86 for value in site) and not (variant and site == BEDROCK[0])
    ]
    spots = scatter(rng, 9, 6)
    return join(
        flood(mix(earth.mid, earth.dark, 0.3)),
        path("".join(map(rounded, slabs)), earth.mid),
        dots([(x + 0.6, y + 0.8) for x, y in spots[:4]], earth.dark, 3),
        dots(spots[:4], earth.light, 2.6),
        dots(spots[4:8], earth.dark, 1.4),
        stroke(stamp(spots[8:], "m-4-1 3 2 2-1 3 2"), earth.dark, 0.7),
    )


def tiles() -> dict[str, str]:
    families: tuple[tuple[str, Callable[[int], str], int], ...] = (
        ("interior-floor", flagstones, 3),
        ("interior-boards", boards, 3),
        ("interior-cave-floor", cave_floor, 2),
        ("plaza", plaza, 5),
    )
    drawn = {f"{name}-{i + 1}": draw(i) for name, draw, count in families for i in range(count)}
    return drawn | {
        "floor": flagstones(0),
        "floorAlt": flagstones(1, p.ramp("8c8672 aea98e bfba9f")),
    }
