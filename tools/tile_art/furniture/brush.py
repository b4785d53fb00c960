"""How a form is painted from straight above: dark at its rim, and light where it is highest."""

import math
from collections.abc import Iterable
from random import Random

from ..palette import INK, Ramp, mix
from ..shapes import between, blob, dots, ring, rough_ring
from ..svg import (
    Point,
    at,
    box,
    circle,
    dashes,
    glaze,
    join,
    path,
    rect,
    stroke,
    through,
    wash,
)
from .materials import IRON, SHADOW

# The outline of a prop, and that of its parts and of what lies on it.
LINE = 1.2
FINE = 0.7


def disc(x: float, y: float, rx: float, ry: float = 0) -> str:
    """Path data for a circle or an ellipse."""
    rx = round(rx, 1)
    arc = f"a{rx} {ry or rx} 0 1 1"
    return f"M{x - rx} {y}{arc} {2 * rx} 0{arc} {-2 * rx} 0z"


def polygon(points: Iterable[Point]) -> str:
    return through(points) + "z"


def polar(x: float, y: float, r: float, degrees: float) -> Point:
    """The point at that distance and angle, clockwise from the east."""
    return x + r * math.cos(math.radians(degrees)), y + r * math.sin(math.radians(degrees))


def star(x: float, y: float, outer: float, inner: float, points: int, turn: float = -90) -> str:
    return polygon(
        polar(x, y, inner if i % 2 else outer, turn + i * 180 / points) for i in range(2 * points)
    )


def spokes(
    x: float, y: float, inner: float, outer: float, count: int, color: str, width: float = 0.6
) -> str:
    """Lines that cross a ring, such as the joints of a barrel's staves."""
    r = round((inner + outer) / 2, 1)
    return dashes(disc(x, y, r), color, outer - inner, width, math.tau * r / count - width)


def contact(d: str, reach: float = 4.5) -> str:
    """The soft shadow all round an outline."""
    steps = ((2.1, 0.05), (1.65, 0.08), (1.2, 0.12), (0.75, 0.18))
    return join(*(glaze(d, SHADOW, reach * width, strength) for width, strength in steps))


def halo(d: str, reach: float = 1.6) -> str:
    """The shadow of something small or flat."""
    return glaze(d, SHADOW, 2 * reach, 0.2)


def glow(x: float, y: float, r: float, color: str = "#ffb347", strength: float = 0.08) -> str:
    return join(*(wash(disc(x, y, r * (1 - i / 7)), color, strength) for i in range(6)))


def mound(d: str, m: Ramp, ink: float = FINE) -> str:
    """A rounded body whose outline `d` lies about the origin."""
    return join(
        path(d, m.dark, ink),
        at(0, 0, wash(d, m.mid, 0.55), scale=0.91),
        at(-0.2, -0.2, path(d, m.mid), scale=0.77),
        at(-0.5, -0.5, wash(d, m.light, 0.35), scale=0.6),
        at(-0.8, -0.8, wash(d, m.light, 0.5), scale=0.36),
    )


def ball(x: float, y: float, r: float, m: Ramp, ink: float = FINE) -> str:
    return join(
        circle(x, y, r, m.dark, ink),
        circle(x - r * 0.06, y - r * 0.06, r * 0.76, m.mid),
        circle(x - r * 0.16, y - r * 0.16, r * 0.48, mix(m.mid, m.light, 0.5)) if r > 3.5 else "",
        circle(x - r * 0.24, y - r * 0.24, r * 0.27, m.light),
    )


def rod(d: str, m: Ramp, width: float, ink: float = FINE) -> str:
    """Something round that lies along a line: a pole, a log or a limb."""
    return join(
        stroke(d, INK, width + 2 * ink),
        stroke(d, m.dark, width) if width > 2 else "",
        stroke(d, m.mid, width * (0.68 if width > 2 else 1)),
        glaze(d, m.light, width * 0.3, 0.7),
    )


def block(x: float, y: float, w: float, h: float, m: Ramp, r: float = 1, ink: float = LINE) -> str:
    """A flat top with a bevel."""
    b = min(1.7, min(w, h) * 0.22)
    return join(
        rect(x, y, w, h, m.dark, ink, r),
        rect(x + b, y + b, w - 2 * b, h - 2 * b, mix(m.mid, m.light, 0.7), 0, max(r - 1, 0)),
        rect(x + b + 0.7, y + b + 0.7, w - 2 * b - 0.9, h - 2 * b - 0.9, m.mid, 0, max(r - 1, 0)),
    )


def drum(x: float, y: float, r: float, m: Ramp, ink: float = LINE) -> str:
    """A round flat top with a bevel."""
    return join(
        circle(x, y, r, m.dark, ink),
        circle(x, y, r - 1.5, mix(m.mid, m.light, 0.8)),
        circle(x + 0.2, y + 0.2, r - 2.2, m.mid),
    )


def cushion(x: float, y: float, w: float, h: float, m: Ramp, ink: float = FINE) -> str:
    side = min(w, h)
    tones = (0.07, mix(m.dark, m.mid, 0.6)), (0.14, m.mid), (0.28, mix(m.mid, m.light, 0.45))
    return rect(x, y, w, h, m.dark, ink, side * 0.24) + join(
        *(
            rect(x + side * k, y + side * k, w - 2 * side * k, h - 2 * side * k, c, 0, side * 0.22)
            for k, c in tones
        )
    )


def hollow(d: str, color: str, depth: float = 3) -> str:
    """A sunken area. Its shade also darkens the lip round it."""
    return path(d, color) + glaze(d, SHADOW, depth, 0.2) + stroke(d, INK, FINE)


def bowl(x: float, y: float, r: float, m: Ramp) -> str:
    """The inside of something round, shaded by its rim."""
    return join(
        circle(x, y, r, m.dark, FINE),
        circle(x, y, r - min(r * 0.12, 2), mix(m.dark, m.mid, 0.55)),
        circle(x, y, r - min(r * 0.27, 4.5), m.mid),
    )


def grain(rng: Random, x: float, y: float, w: float, h: float, m: Ramp) -> str:
    """Streaks that run from west to east."""

    def streaks() -> str:
        d = ""
        for _ in range(max(2, int(w * h / 190))):
            length = rng.uniform(0.15, 0.45) * min(w, 70)
            left, top = x + 1 + rng.random() * (w - length - 2), y + 1 + rng.random() * (h - 2)
            d += f"M{left} {top}q{round(length / 2)} {rng.uniform(-1, 1)} {round(length)} 0"
        return d

    return glaze(streaks(), m.dark, 0.5, 0.55) + glaze(streaks(), m.light, 0.7, 0.4)


def planks(x: float, y: float, w: float, h: float, m: Ramp, count: int) -> str:
    """Boards from west to east, each of its own tone."""
    rng, step = Random(f"{x} {y} {w} {m.mid}"), h / count
    tones = ((m.light, 0.2), (m.dark, 0.1), (m.light, 0.06), (m.dark, 0.24), (m.light, 0.13))
    return join(
        *(wash(box(x, y + i * step, w, step), *tones[i % 5]) for i in range(count)),
        grain(rng, x, y, w, h, m),
        glaze("".join(f"M{x} {y + i * step}h{w}" for i in range(1, count)), m.deep, 0.6, 0.8),
    )


def panel(x: float, y: float, w: float, h: float, m: Ramp, count: int, r: float = 1.5) -> str:
    """A top made of boards."""
    return block(x, y, w, h, m, r) + planks(x + 1.5, y + 1.5, w - 3, h - 3, m, count)


def weathering(x: float, y: float, w: float, h: float, m: Ramp) -> str:
    """Blotches and pits on stone."""
    rng = Random(f"{x} {y} {w} {m.mid}")
    r = min(w, h) * 0.24

    def spot(margin: float) -> Point:
        return rng.uniform(x + margin, x + w - margin), rng.uniform(y + margin, y + h - margin)

    return join(
        *(
            wash("".join(blob(rng, *spot(r), r, r * 0.8, 6) for _ in range(2)), tone, 0.2)
            for tone in (m.dark, m.light)
        ),
        glaze("".join("M{} {}h.3".format(*spot(1)) for _ in range(9)), m.dark, 0.8, 0.6),
    )


def slab(x: float, y: float, w: float, h: float, m: Ramp, r: float = 1) -> str:
    """A dressed stone."""
    return block(x, y, w, h, m, r) + weathering(x + 2, y + 2, w - 4, h - 4, m)


def masonry_ring(x: float, y: float, inner: float, outer: float, m: Ramp, count: int) -> str:
    middle = round((inner + outer) / 2, 1)
    stone = math.tau * middle / count
    line = disc(x, y, middle)
    return join(
        drum(x, y, outer, m),
        dashes(line, m.dark, outer - inner, stone, 2 * stone, strength=0.3),
        dashes(line, m.light, outer - inner - 1, 0, stone, stone, 3 * stone, strength=0.4),
        spokes(x, y, inner, outer, count, m.deep, 0.7),
    )


def rock(rng: Random, x: float, y: float, r: float, m: Ramp, ink: float = FINE) -> str:
    """A broken stone, with facets if it is large enough to show them."""
    rim = rough_ring(rng, x, y, r, r * rng.uniform(0.78, 1), 7 if r > 4 else 5)
    top = [between((x - r * 0.15, y - r * 0.2), corner, 0.62) for corner in rim]
    if r <= 4:
        return path(polygon(rim), m.dark, ink * 0.8) + path(polygon(top), mix(m.mid, m.light, 0.4))
    return join(
        halo(polygon(rim)),
        path(polygon(rim), m.dark, ink),
        wash(polygon([*rim[3:], *top[:2:-1]]), m.mid, 0.75),
        path(polygon(top), mix(m.mid, m.light, 0.35)),
        stroke(through(top[3:]), m.light, 0.7),
    )


def rivets(points: Iterable[Point], m: Ramp = IRON, size: float = 1.7) -> str:
    places = list(points)
    return dots(places, m.deep, size) + dots(places, m.light, size * 0.55)


def studs(x: float, y: float, r: float, count: int, m: Ramp = IRON) -> str:
    return rivets(ring(x, y, r, r, count, 0.5), m)


def strewn(rng: Random, x: float, y: float, rx: float, ry: float, count: int) -> list[Point]:
    """Points in an ellipse, thickest at its middle."""
    offsets = (polar(0, 0, rng.random() ** 0.6, rng.uniform(0, 360)) for _ in range(count))
    return [(x + dx * rx, y + dy * ry) for dx, dy in offsets]
