"""Small things that several symbols show. Those without a place lie about the origin."""

from ..furniture.brush import polar, polygon
from .pen import (
    GREY,
    PALE,
    WHITE,
    around,
    body,
    bold,
    both,
    box,
    disc,
    discs,
    faint,
    line,
    part,
    put,
    rays,
    rough,
    solid,
    stone,
)

BOOK = "M0-5Q-4-8-10-6V6Q-4 4 0 7Q4 4 10 6V-6Q4-8 0-5zv12"
BONE = "M-7-1.5C-11-7-15-2-11.5 0C-15 2-11 7-7 1.5H7C11 7 15 2 11.5 0C15-2 11-7 7-1.5z"
SWORD = "M0 22-2.5 17V-9H-8v-3h6.5v-8h3v8H8v3H2.5V17z"
SHIELD = "M-8-9H8V0Q8 7 0 11Q-8 7-8 0z"
CROSS = "M-2-10h4v5h5v4H2V11H-2V-1H-7v-4h5z"
HEAD = "M-4 9V5.5A8 8 0 1 1 4 5.5V9z"
SKULL = part(HEAD) + solid(discs([(-3.2, -0.5), (3.2, -0.5)], 2.2))
SACK = part("M-3-11Q-13-9-12 4T0 14 12 4 3-11L6-16H-6z", PALE) + line("M-4-11h8")
# Someone laid out, with the head to the north.
EFFIGY = part("M-5-25Q-13-25-13-16L-8 36H8L13-16Q13-25 5-25z" + disc(0, -32, 7.5)) + line(
    "M-12-8 0-14 12-8M0 6V36"
)
RIBS = line("M0-14V14" + both("M0-11q6-2 9 2M0-5q6-2 9 2M0 1q5-2 7 2M0 13l5 3 1 22", 0))


def fire(x: float, y: float, r: float) -> str:
    """A burst, which reads the same however its prop is turned."""
    reaches = (
        1.15,
        0.55,
        0.85,
        0.5,
        1.1,
        0.5,
        0.8,
        0.55,
        1.15,
        0.5,
        0.9,
        0.5,
        1.05,
        0.55,
        0.8,
        0.5,
    )
    burst = polygon(polar(x, y, r * reach, i * 22.5 - 80) for i, reach in enumerate(reaches))
    return part(burst) + solid(stone(3, x, y, r * 0.3))


def fire_ring(x: float, y: float, r: float, count: int) -> str:
    ring = (stone(i, *at, r * 3.1 / count) for i, at in enumerate(around(x, y, r, count)))
    return solid(disc(x, y, r), WHITE) + part("".join(ring), GREY)


def barrel(x: float, y: float, r: float) -> str:
    """Only a large one has room for its hoop."""
    inner = r - 4.5 if r > 15 else r
    half = inner * 0.94
    staves = "".join(f"M{x + side * inner / 3} {y - half}v{2 * half}" for side in (-1, 1))
    return body(disc(x, y, r)) + faint(staves + (disc(x, y, inner) if inner < r else ""))


def crate(x: float, y: float, side: float, degrees: float = 0) -> str:
    """Only a large one has room for its frame."""
    half = side / 2
    inner = half - 5 if side > 30 else half
    brace = f"M{-inner} {-inner}L{inner} {inner}M{inner} {-inner}L{-inner} {inner}"
    frame = box(-inner, -inner, 2 * inner, 2 * inner) if inner < half else ""
    return put(body(box(-half, -half, side, side)) + faint(brace + frame), x, y, degrees)


def chest(x: float, y: float, degrees: float = 0, scale: float = 1) -> str:
    straps = part(both(box(-14, -14, 6, 28), 0), GREY)
    lid = body(box(-21, -14, 42, 28)) + faint("M-21 0h42") + straps
    return put(lid + solid(box(-4, 9, 8, 9)), x, y, degrees, scale)


def rock(seed: int, x: float, y: float, r: float) -> str:
    """A boulder with a shaded side."""
    if r < 9:
        return part(stone(seed, x, y, r))
    rim = rough(seed, x, y, r, 7 if r < 20 else 9, 0.2)
    first = min(range(len(rim)), key=lambda i: rim[i][1] - rim[i][0])
    side = (rim + rim)[first : first + len(rim) // 2 + 1]
    ridge = [(x + (a - x) * 0.55 - r * 0.05, y + (b - y) * 0.55 - r * 0.05) for a, b in side[1:-1]]
    facets = "".join("M{} {}L{} {}".format(*a, *b) for a, b in zip(ridge, side[1:], strict=False))
    shade = polygon([*side, *ridge[::-1]])
    return solid(polygon(rim), WHITE) + faint(shade + facets, PALE) + bold(polygon(rim))


def cartwheel(x: float, y: float, r: float) -> str:
    spokes = line(disc(x, y, r - 4) + rays(x, y, 0, r - 4, 8))
    return body(disc(x, y, r)) + spokes + solid(disc(x, y, 3.5))


def caps(*places: tuple[float, float, float]) -> str:
    """Mushrooms from the side, since from above they would pass for pots."""
    mushroom = "M-10 1C-10-12 10-12 10 1zM-3 1-4 10H4L3 1z"
    return part("".join(put(mushroom, x, y, x - 30, r / 10) for x, y, r in places))
