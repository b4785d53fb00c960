"""Small things that lie on tables, shelves and floors. `turn` is in degrees, clockwise."""

from collections.abc import Iterable
from random import Random

from ..palette import INK, Ramp, mix
from ..shapes import dots
from ..svg import Point, at, box, circle, cord, dashes, glaze, join, oval, path, rect, stroke, wash
from . import materials as m
from .brush import FINE, ball, bowl, disc, glow, halo, polar, rod


def flames(x: float, y: float, r: float, tongues: int = 8) -> str:
    """A fire from above: curling tongues, hotter towards the middle."""
    rng = Random(f"fire {x} {r}")

    def layer(size: float) -> str:
        step, start = 360 / tongues, rng.uniform(0, 90)
        d = "M{} {}Q".format(*polar(x, y, size * 0.55, start))
        for i in range(tongues):
            tip = size * rng.uniform(0.8, 1.15)
            for far, share in ((tip * 0.9, 0.1), (tip, 0.75), (size * 0.66, 0.6), (size * 0.55, 1)):
                d += "{} {} ".format(*polar(x, y, far, start + (i + share) * step))
        return d.rstrip() + "z"

    return join(
        path(layer(r), m.FIRE.dark),
        path(layer(r * 0.78), m.FIRE.mid),
        path(layer(r * 0.52), m.FIRE.light),
        circle(x, y, r * 0.17, m.WHITE),
    )


def embers(places: list[Point], size: float = 3.6) -> str:
    return join(
        dots(places, m.FIRE.dark, size + 1.6),
        dots(places[::2], "#3a2524", size),
        dots(places[1::2], m.FIRE.mid, size * 0.8),
        dots(places[1::4], m.FIRE.light, size * 0.4),
    )


def wick(x: float, y: float) -> str:
    flame = path(
        f"M{x} {y + 1.8}c-3.4-.6-1.4-4 1-6 .3 2.4 2.6 5.2-1 6z", m.FIRE.mid, 0.4, edge=m.FIRE.dark
    )
    return flame + circle(x, y, 1, m.FIRE.light)


def candle(x: float, y: float, r: float = 2.5) -> str:
    return join(
        wash(disc(x, y, r * 3.8), "#ffc860", 0.13),
        wash(disc(x, y, r * 2.7), "#ffd880", 0.2),
        circle(x, y, r + 1.9, m.BRONZE.mid, FINE),
        circle(x, y, r, m.LINEN.light),
        wick(x, y),
    )


def candelabrum(x: float, y: float) -> str:
    arms = [polar(x, y, 5.5, angle) for angle in (-90, 30, 150)]
    return join(
        glow(x, y, 15, strength=0.05),
        cord("".join(f"M{x} {y}L{ax} {ay}" for ax, ay in arms), m.GOLD.mid, 1.4, 0.5),
        *(candle(*arm, 1.7) for arm in arms),
    )


def plate(x: float, y: float, food: str = "", r: float = 6.2) -> str:
    return join(
        circle(x, y, r, m.LINEN.light, FINE),
        circle(x, y, r * 0.68, mix(m.LINEN.dark, m.LINEN.mid, 0.6)),
        at(x, y, food) if food else "",
    )


STEW = circle(0, 0, 3.6, m.CLAY.dark) + dots([(-1, -1), (1.5, 0), (-0.5, 1.6)], m.OCHRE.light, 1.4)
CHEESE = path("M-3.5 2 3-3Q5 0 3.5 3z", m.GOLD.light, 0.5) + dots([(2, 0), (0, 1)], m.GOLD.mid, 1)
CHOP = join(
    cord("M0 0 4 3", m.BONE.light, 1.2, 0.4),
    oval(-1, -0.8, 3, 2.5, m.CLAY.mid, 0.5),
    dots([(-2, 3), (-0.5, 3.4)], m.LEAF.mid, 1.6),
)
ROAST = join(
    dots([(-7, 3), (7, -3), (-5, -5), (6, 4), (0, 7)], m.LEAF.mid, 3),
    cord("M2-3 8-4M2 3 8 4", m.BONE.light, 1.3, 0.4),
    oval(-1, 0, 6, 4.6, m.CLAY.mid, 0.6),
    cord("M0-3 3-3.3M0 3 3 3.3", m.CLAY.dark, 2.6, 0.4),
    stroke("M-4.5-.5h4", m.CLAY.light, 1.4),
)


def fruit(places: Iterable[Point], skin: Ramp, size: float = 4) -> str:
    points = list(places)
    shine = ((x - size * 0.12, y - size * 0.12) for x, y in points)
    return join(
        dots(points, INK, size + 1),
        dots(points, skin.mid, size),
        dots(shine, skin.light, size * 0.45),
    )


def fruit_bowl(x: float, y: float, skin: Ramp = m.RED, r: float = 7) -> str:
    places = (polar(x, y, r * 0.45, angle) for angle in range(10, 370, 72))
    return circle(x, y, r, m.PINE.mid, FINE) + bowl(x, y, r - 1.4, m.OAK) + fruit(places, skin)


def mug(x: float, y: float, turn: float = 0) -> str:
    return at(
        x,
        y,
        cord("M2 0H5", m.STEEL.mid, 1.3, 0.5),
        circle(0, 0, 3, m.STEEL.mid, 0.6),
        circle(0, 0, 2, m.OCHRE.dark),
        circle(-0.4, -0.4, 1.1, m.LINEN.mid),
        turn=turn,
    )


def goblet(x: float, y: float) -> str:
    return circle(x, y, 2.8, m.GOLD.light, 0.6) + circle(x, y, 1.7, m.RED.dark)


def loaf(x: float, y: float, turn: float = 0) -> str:
    cuts = stroke("M-3.5-1.5l1 3M-.5-2l1 4M2.5-1.5l1 3", m.LINEN.mid, 0.8)
    crust = oval(0, 0, 6.5, 3.6, m.OCHRE.dark, 0.6) + oval(0, -0.2, 5.4, 2.6, m.OCHRE.mid)
    return at(x, y, crust, cuts, turn=turn)


def jar(x: float, y: float, r: float, body: Ramp, lid: str = m.DARK) -> str:
    """A pot or a bottle, standing."""
    return ball(x, y, r, body) + join(
        circle(x, y, r * 0.5, body.light, 0.5), circle(x, y, r * 0.32, lid)
    )


def flask(x: float, y: float, liquid: Ramp, turn: float = 0) -> str:
    """A bottle on its side."""
    return at(
        x,
        y,
        rect(-1, -9, 2, 3, m.PINE.mid, 0.5),
        path("M-1.2-7h2.4v3Q3-3 3-1V6H-3V-1Q-3-3-1.2-4z", liquid.mid, 0.6),
        stroke("M-1.4-1V4", liquid.light, 0.9),
        turn=turn,
    )


def book(x: float, y: float, cover: Ramp, turn: float = 0) -> str:
    return at(
        x,
        y,
        rect(-4.5, -6, 10, 12.6, m.LINEN.mid, 0.6),
        rect(-5, -6.5, 9.4, 12, cover.mid, 0.6),
        stroke("M-3.7-5.5V4.5", cover.dark, 1.4),
        stroke("M-1.5-4h4v7h-4z", m.GOLD.mid, 0.5),
        turn=turn,
    )


def writing(x: float, y: float, w: float, lines: int) -> str:
    rows = "".join(f"M{x} {y + i * 1.9}h{w - i % 3 * 0.7}" for i in range(lines))
    return dashes(rows, m.WALNUT.mid, 0.6, 2.2, 0.6, 1.2, 0.5)


def open_book(x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return at(
        x,
        y,
        rect(-10, -6.5, 20, 13.5, m.RED.mid, 0.6),
        path("M0-5.5Q-4-7.5-9-6V5.5Q-4 4.5 0 6 4 4.5 9 5.5V-6Q4-7.5 0-5.5z", m.LINEN.light, 0.5),
        glaze("M0-4.5V5", m.LINEN.dark, 2.2, 0.6),
        writing(-7.5, -4, 5.8, 5),
        writing(2, -4, 5.8, 5),
        stroke("M0-5V6l1 3", m.RED.light, 0.7),
        turn=turn,
        scale=scale,
    )


def paper(x: float, y: float, turn: float = 0) -> str:
    sheet = path("M-5-6.5H5V4L2.5 6.5H-5z", m.LINEN.mid, 0.5)
    return at(x, y, sheet, writing(-3.4, -4, 7, 5), turn=turn)


def scroll(x: float, y: float, turn: float = 0) -> str:
    roll = rect(-7, -1.9, 14, 3.8, m.LINEN.dark, 0.6, 1) + stroke("M-6-.3H6", m.LINEN.light, 1.7)
    return at(x, y, roll, stroke("M0-1.5v3", m.RED.mid, 1.4), turn=turn)


def quill(x: float, y: float) -> str:
    feather = path("M0 0Q2-8 10-10 8-3 0 0z", m.WHITE, 0.5) + stroke("M0 0 7-7", m.LINEN.dark, 0.4)
    return at(x, y, jar(0, 0, 2.6, m.IRON), feather)


def coins(places: Iterable[Point], size: float = 2.6) -> str:
    points = list(places)
    return join(
        dots(points, m.GOLD.deep, size + 0.9),
        dots(points[::2], m.GOLD.mid, size),
        dots(points[1::2], m.GOLD.light, size),
    )


def gem(x: float, y: float, color: Ramp, r: float = 2.5) -> str:
    return path(f"M{x} {y - r}l{r} {r} {-r} {r} {-r} {-r}z", color.mid, 0.5) + path(
        f"M{x} {y - r * 0.8}V{y}h{-r * 0.8}z", color.light
    )


def skull(x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return at(
        x,
        y,
        path(
            "M-2.6 5.5V3.5Q-4.8 2.5-4.6-1a4.6 4.6 0 0 1 9.2 0Q4.8 2.5 2.6 3.5v2z", m.BONE.mid, 0.6
        ),
        oval(-0.4, -2.6, 2.8, 1.8, m.BONE.light),
        dots([(-2, 0.7), (2, 0.7)], INK, 2.4),
        stroke("M0 2.4v.5M-.9 4.3v1M.9 4.3v1", INK, 0.6),
        turn=turn,
        scale=scale,
    )


def bones(*places: tuple[float, float, float, float]) -> str:
    """Long bones, each given by its middle, its length and its direction."""
    shafts, knobs = "", []
    for x, y, length, turn in places:
        ends = [polar(x, y, length / 2, turn + side) for side in (0, 180)]
        shafts += "M{} {} {} {}".format(*ends[0], *ends[1])
        knobs += [polar(*end, 0.8, turn + side) for end in ends for side in (90, -90)]
    return join(
        dots(knobs, INK, 3.8), cord(shafts, m.BONE.light, 2, 0.65), dots(knobs, m.BONE.light, 2.5)
    )


def sword(x: float, y: float, turn: float = 0, scale: float = 1, stone: Ramp | None = None) -> str:
    """Its guard is at x, y, and it points south. A statue's is all of `stone`."""
    blade, guard, grip = (stone,) * 3 if stone else (m.STEEL, m.GOLD, m.LEATHER)
    return at(
        x,
        y,
        path("M-1.9 0V24L0 28 1.9 24V0z", blade.mid, 0.6),
        path("M-1.5 0V24L0 27V0z", blade.light),
        cord("M0 0V-6", grip.mid, 1.7, 0.5),
        cord("M-4.5 0h9", guard.mid, 1.5, 0.5),
        circle(0, -7, 1.6, guard.light, 0.5),
        turn=turn,
        scale=scale,
    )


def knife(x: float, y: float, turn: float = 0) -> str:
    blade = path("M0-1.2H10Q7 2.4 0 2z", m.STEEL.light, 0.5)
    return at(x, y, blade, cord("M0 0H-5", m.WALNUT.mid, 1.7, 0.5), turn=turn)


def hammer(x: float, y: float, turn: float = 0) -> str:
    head = rect(-4.5, -2.4, 9, 4.8, m.IRON.light, 0.6, 0.8) + wash(
        box(-4, 0, 8, 2), m.IRON.mid, 0.7
    )
    return at(x, y, rod("M0 0V14", m.PINE, 1.8, 0.5), head, turn=turn)


def shield(x: float, y: float, r: float, field: Ramp) -> str:
    return join(
        halo(disc(x, y, r)),
        circle(x, y, r, m.STEEL.dark, FINE),
        circle(x, y, r - 1.3, field.mid),
        dashes(disc(x, y, r / 2), m.LINEN.mid, r - 2.6, r * 0.785),
        ball(x, y, r * 0.3, m.STEEL, 0.5),
    )


def chain(d: str) -> str:
    return join(
        stroke(d, INK, 1.6),
        dashes(d, INK, 3.4, 3.4, 1.4),
        dashes(d, m.STEEL.mid, 2.2, 0, 0.4, 2.6, 1.8),
        dashes(d, m.IRON.dark, 0.8, 0, 1, 1.4, 2.4),
    )


def rope(d: str, width: float = 1.8) -> str:
    return cord(d, m.BURLAP.light, width, 0.5) + dashes(d, m.BURLAP.dark, width, 0.6, 1.3)


def water(x: float, y: float, r: float) -> str:
    """A round pool with ripples."""
    return join(
        bowl(x, y, r, m.WATER),
        dashes(disc(x, y, r * 0.62), m.WATER.light, 0.8, r * 0.7, r * 0.4, strength=0.7),
        dashes(disc(x, y, r * 0.32), m.WATER.light, 0.7, r * 0.6, r * 0.3, strength=0.6),
    )


def stalks(rng: Random, places: Iterable[Point], length: float, stuff: Ramp = m.STRAW) -> str:
    """Loose straw that lies in all directions."""
    lines = [
        "M{} {}l{} {}".format(
            *(round(value) for value in (x - dx / 2, y - dy / 2, dx, dy)),
        )
        for x, y in places
        for dx, dy in [polar(0, 0, length * rng.uniform(0.6, 1.2), rng.uniform(0, 360))]
    ]
    tones = stuff.dark, stuff.mid, stuff.light
    return join(*(stroke("".join(lines[i::3]), tone, 0.9) for i, tone in enumerate(tones)))
