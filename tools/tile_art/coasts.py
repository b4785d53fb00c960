"""Shores: bands of sand, foam and sea laid over a land tile."""

import math
from collections.abc import Callable
from random import Random

from .palette import CREAM, SAND, SHALLOWS, WATER, mix
from .shapes import CORNERS, SIDES, dots, flowing, rounded
from .svg import Point, join, path, stroke, turned

# Gives the point that lies `depth` inland, a share of the way along the shore.
Shore = Callable[[float, float], Point]
WATERLINE = 10
# Each band's depth at the tile's edge and its colour, from the land outward.
BANDS = (
    (17, SAND.mid),
    (12, SAND.dark),
    (WATERLINE, CREAM),
    (8.7, SHALLOWS),
    (5.6, mix(WATER.mid, WATER.light, 0.35)),
    (2.4, WATER.mid),
)


def straight(along: float, depth: float) -> Point:
    """The sea is to the north."""
    return 64 * along, depth


def headland(along: float, depth: float) -> Point:
    """The sea is to the north and east. The curve is wide, so that steps read as a slant."""
    angle = along * math.pi / 2
    return (64 - depth) * math.sin(angle), 64 - (64 - depth) * math.cos(angle)


def cove(along: float, depth: float) -> Point:
    """The sea touches the north-east corner."""
    angle = along * math.pi / 2
    return 64 - depth * math.cos(angle), depth * math.sin(angle)


def cape(along: float, depth: float) -> Point:
    """The sea is on every side but the south."""
    angle = along * math.pi
    # Fuller than an ellipse, to leave some land.
    across = math.copysign(abs(math.cos(angle)) ** 0.8, math.cos(angle))
    return 32 - (32 - depth) * across, 64 - (64 - depth) * abs(math.sin(angle)) ** 0.6


def islet() -> str:
    """The sea is all around."""
    rng = Random("islet")
    swell = [rng.uniform(-1.3, 1.3) for _ in range(10)]

    def ring(depth: float) -> list[Point]:
        radii = (32 - depth * 0.85 + lift * min(1, depth / 8) for lift in swell)
        angles = (i * math.tau / len(swell) for i in range(len(swell)))
        # Against the clock, so that it is a hole in the square.
        return [
            (32 + r * math.sin(a), 32 + r * math.cos(a)) for r, a in zip(radii, angles, strict=True)
        ]

    return join(*(path("M0 0H64V64H0z" + rounded(ring(depth)), color) for depth, color in BANDS))


def beach(rng: Random, shore: Shore, seaward: str, sway: float, steps: int) -> str:
    """`seaward` closes each band around the sea's side of the tile."""
    # Only the middle sways, so that every piece meets every other.
    sign = 1 if rng.random() < 0.5 else -1
    swell = [sign * sway * (-1) ** (i // 2) * rng.uniform(0.4, 1) for i in range(steps - 1)]
    shares = [(i + 1) / steps for i in range(steps - 1)]
    parts = []
    for depth, color in BANDS:
        inner = [
            shore(share, depth + (lift + rng.uniform(-0.3, 0.3) * sway) * min(1, depth / 8))
            for share, lift in zip(shares, swell, strict=True)
        ]
        line = [shore(0, depth), shore(0.06, depth), *inner, shore(0.94, depth), shore(1, depth)]
        parts.append(path(flowing(line) + seaward, color))
    grains = [shore(rng.uniform(0.15, 0.85), rng.uniform(13.5, 15)) for _ in range(steps // 2)]
    surf = flowing([shore(share, 5) for share in (0.35, 0.43, 0.51)]) if sway else ""
    return join(*parts, dots(grains, SAND.dark, 1), stroke(surf, CREAM, 0.8, 0.6))


def tiles() -> dict[str, str]:
    drawn = {"coast-islet": islet()}
    for turn, (side, corner) in enumerate(zip(SIDES, CORNERS, strict=True)):
        pieces = {
            side: beach(Random(side), straight, "V0H0z", 1.7, 6),
            f"corner-{corner}": beach(Random(corner), headland, "H64V0H0z", 1.6, 8),
            f"inner-{corner}": beach(Random(corner), cove, "V0z", 0, 3),
            f"cape-{side}": beach(Random(side), cape, "H64V0H0V64z", 1.1, 12),
        }
        drawn |= {f"coast-{name}": turned(turn, piece) for name, piece in pieces.items()}
    return drawn
