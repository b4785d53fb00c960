"""What lies on the ground of a battle map in ink. It is seen from above, round its middle."""

import math
import random
from collections.abc import Callable

from .coats import Point, Symbol, cloud, curve, line, polygon, ring
from .pen import GREY, PALE, black, dots, drawn, pen

FINE = 2.0
OUTLINE = 3.6
BOLD = 5.5


def polar(middle: Point, angle: float, length: float) -> Point:
    return (middle[0] + length * math.cos(angle), middle[1] + length * math.sin(angle))


def scattered(dice: random.Random, count: int, radius: float) -> list[Point]:
    """Points on a sunflower's spiral, which keeps them apart."""
    turn = dice.uniform(0, math.tau)
    return [
        polar((0, 0), turn + 2.4 * i, radius * math.sqrt((i + dice.uniform(0.2, 0.8)) / count))
        for i in range(count)
    ]


def lump(dice: random.Random, middle: Point, radius: float, corners: int) -> list[Point]:
    turn = dice.uniform(0, math.tau)
    return [
        polar(
            middle,
            turn + (i + dice.uniform(-0.25, 0.25)) * math.tau / corners,
            radius * dice.uniform(0.82, 1.08),
        )
        for i in range(corners)
    ]


def blades(dice: random.Random, at: Point, count: int, height: float) -> str:
    def blade(lean: float) -> str:
        x, top = at[0] + lean * height * 0.3, height * dice.uniform(0.8, 1.1) * (1 - lean**2 * 0.35)
        return curve((x, at[1]), (x, at[1] - top * 0.6), (x + lean * height * 0.4, at[1] - top))

    return "".join(blade(2 * i / (count - 1) - 1 + dice.uniform(-0.2, 0.2)) for i in range(count))


def grass(dice: random.Random) -> Symbol:
    return [pen(blades(dice, (0, 7), 3, dice.uniform(13, 18)), FINE)]


def tall_grass(dice: random.Random) -> Symbol:
    roots = scattered(dice, 3, 32)
    return [pen("".join(blades(dice, (x, y + 14), 4, 30) for x, y in roots), FINE)]


def rushes(dice: random.Random) -> Symbol:
    water = line((-20, 9), (20, 9)) + line((-8, 16), (12, 16))
    return [pen(water + blades(dice, (0, 8), 3, 20), FINE)]


def cattails(dice: random.Random) -> Symbol:
    roots = [(x, y + 18) for x, y in scattered(dice, 2, 27)]
    stalks = "".join(blades(dice, at, 4, 28) + line(at, (at[0] + 2, at[1] - 48)) for at in roots)
    heads = "".join(line((x + 1.3, y - 31), (x + 1.8, y - 43)) for x, y in roots)
    return [pen(stalks, FINE), pen(heads, BOLD)]


def leaves(dice: random.Random, count: int, radius: float) -> Symbol:
    def leaf(at: Point) -> str:
        way = dice.uniform(0, math.tau)
        left, right = (polar(at, way + side * math.pi / 2, 8) for side in (-1, 1))
        tip = polar(at, way, 8)
        return curve(polar(at, way, -12), at, tip, left, polar(at, way, -7), right, tip)

    return [pen("".join(map(leaf, scattered(dice, count, radius))), 1.6)]


def twigs(dice: random.Random, count: int, radius: float) -> Symbol:
    def twig(at: Point) -> str:
        way = dice.uniform(0, math.tau)
        return line(polar(at, way, -11), at, polar(at, way + 0.3, 12)) + line(
            at, polar(at, way - 0.6, 8)
        )

    return [pen("".join(map(twig, scattered(dice, count, radius))), FINE)]


def flowers(dice: random.Random) -> Symbol:
    heads = scattered(dice, 3, 26)
    petals = "".join(cloud(at, (3.5, 3.5), 5, 2.9, dice.random()) for at in heads)
    return [drawn(petals, 1.6), dots(heads, 3.4)]


def pebbles(dice: random.Random, count: int, radius: float, size: float) -> Symbol:
    places = scattered(dice, count, radius)
    stones = (polygon(*lump(dice, at, size * dice.uniform(0.55, 1.1), 5)) for at in places)
    return [drawn("".join(stones), FINE)]


def cobbles(dice: random.Random) -> Symbol:
    places = [(-17, -7), (0, -8), (17, -7), (-9, 7), (9, 7)]
    stones = (polygon(*lump(dice, at, 7.6, 6)) for at in dice.sample(places, dice.randint(3, 4)))
    return [pen("".join(stones), 1.6)]


def joints(dice: random.Random) -> Symbol:
    x = dice.uniform(-14, -4)
    return [
        pen(
            line((-26, -9), (18, -9))
            + line((-12, 11), (26, 11))
            + line((x, -9), (x, -22))
            + line((x + 16, -9), (x + 16, 11)),
            1.6,
        )
    ]


def smears(dice: random.Random) -> Symbol:
    half = dice.uniform(13, 22)
    mud = curve((-half, 0), (-half / 2, -9), (0, -2), (half / 2, 3), (half, -3))
    mud += f"Q{half / 2:.1f} 8 0 3Q{-half / 2:.1f} -3 {-half:.1f} 0Z"
    return [black(mud), dots([(dice.uniform(-14, 0), 10), (dice.uniform(4, 16), -11)], 3.6)]


def ripple(dice: random.Random) -> Symbol:
    half = dice.uniform(14, 24)
    return [pen(curve((-half, 0), (-half / 2, -6), (0, 0), (half / 2, 6), (half, 0)), FINE)]


def swell(dice: random.Random) -> Symbol:
    half = dice.uniform(11, 15)
    points = [(half * i - 3 * half, -6.0 if i % 2 == 0 else 10.0) for i in range(7)]
    return [pen(curve(*points), 2.4)]


def glint(dice: random.Random) -> Symbol:
    half = dice.uniform(12, 20)
    return [pen(line((-half, half), (half, -half)) + line((2, 10), (15, -3)), 1.6)]


def bush(dice: random.Random) -> Symbol:
    turn = dice.uniform(0, math.tau)
    inner = "".join(
        curve(polar((-2, -2), a - 0.4, 17), polar((-2, -2), a, 31), polar((-2, -2), a + 0.4, 17))
        for a in (dice.uniform(-0.5, -0.1), 0.7, dice.uniform(1.6, 2))
    )
    return [drawn(cloud((0, 0), (31, 30), 9, 1.42, turn), 3, PALE), pen(inner, FINE)]


def spiky(dice: random.Random, points: int, inner: float) -> str:
    corners = ring((0, 0), (1, 1), 2 * points, dice.random())
    radii = [dice.uniform(36, 44) if i % 2 else inner for i in range(2 * points)]
    return polygon(*((x * r, y * r) for (x, y), r in zip(corners, radii, strict=True)))


def bramble(dice: random.Random) -> Symbol:
    return [drawn(spiky(dice, 11, 28), 2.8, PALE), twigs(dice, 3, 17)[0]]


def dry_bush(dice: random.Random) -> Symbol:
    def bough(way: float) -> str:
        fork = polar((0, 0), way, dice.uniform(14, 22))
        return line((0, 0), fork, polar(fork, way + 0.4, 18)) + line(
            fork, polar(fork, way - 0.6, 15)
        )

    return [pen("".join(bough(i * math.tau / 6 + dice.uniform(-0.3, 0.3)) for i in range(6)), 2.6)]


def fern(dice: random.Random) -> Symbol:
    def frond(way: float) -> str:
        left, right = (polar((0, 0), way + side * 0.55, 25) for side in (-1, 1))
        return curve((0, 0), left, polar((0, 0), way + 0.15, dice.uniform(32, 40)), right, (0, 0))

    turn = dice.uniform(0, math.tau)
    return [drawn("".join(frond(turn + i * math.tau / 7) + "Z" for i in range(7)), FINE, PALE)]


def rock(dice: random.Random, middle: Point, radius: float) -> Symbol:
    """A worn outline, a lit top that lies towards the light, and strokes down the shaded side."""
    is_great = radius > 50
    foot = lump(dice, middle, radius, 11 if is_great else 7)
    peak = (middle[0] - radius * 0.75, middle[1] - radius * 0.85)
    shares = [dice.uniform(0.68, 0.8) for _ in foot]

    def inwards(at: Point, to: Point, share: float) -> Point:
        return (to[0] + (at[0] - to[0]) * share, to[1] + (at[1] - to[1]) * share)

    top = [inwards(inwards(at, middle, 0.92), peak, s) for at, s in zip(foot, shares, strict=True)]
    strokes = ""
    for i, at in enumerate(foot):
        if at[0] + foot[i - 1][0] + at[1] + foot[i - 1][1] < 2 * (middle[0] + middle[1]):
            continue
        strokes += line(at, top[i])
        for share in (0.33, 0.66) if is_great else ():
            edge = inwards(at, foot[i - 1], share)
            brink = inwards(top[i], top[i - 1], share)
            strokes += line(edge, inwards(brink, edge, dice.uniform(0.35, 0.7)))
    if is_great:
        bend = inwards(top[0], inwards(middle, peak, 0.75), 0.5)
        strokes += line(top[0], bend, polar(bend, dice.uniform(0, math.tau), 18))
    return [
        drawn(polygon(*foot), BOLD * 1.3 if is_great else OUTLINE * 1.2, GREY),
        drawn(polygon(*top) + strokes, FINE),
    ]


def rocks(dice: random.Random) -> Symbol:
    way = dice.uniform(0, math.tau)
    return [
        *rock(dice, polar((0, 0), way + 2.8, 27), 17),
        *rock(dice, polar((0, 0), way, 8), 30),
    ]


def mound(dice: random.Random) -> Symbol:
    half = dice.uniform(24, 32)
    back = curve((-half, 8), (-half * 0.6, -16), (0, -4), (half * 0.6, -14), (half, 8))
    return [drawn(back, FINE)]


def symbols() -> dict[str, list[Symbol]]:
    makers: dict[str, Callable[[random.Random], Symbol]] = {
        "grass": grass,
        "tall-grass": tall_grass,
        "rushes": rushes,
        "cattails": cattails,
        "leaf": lambda dice: leaves(dice, 1, 4),
        "leaves": lambda dice: leaves(dice, 3, 28),
        "twig": lambda dice: twigs(dice, 1, 4),
        "twigs": lambda dice: twigs(dice, 2, 26),
        "flowers": flowers,
        "speck": lambda dice: [dots(scattered(dice, 1, 4), 3.2)],
        "sand": lambda dice: [dots(scattered(dice, 4, 24), 2.8)],
        "cinders": lambda dice: [dots(scattered(dice, 3, 20), 4.4)],
        "pebble": lambda dice: pebbles(dice, 1, 3, 7),
        "gravel": lambda dice: pebbles(dice, 4, 30, 6.5),
        "scree": lambda dice: pebbles(dice, 2, 18, 11),
        "cobbles": cobbles,
        "joints": joints,
        "mud": smears,
        "ripple": ripple,
        "swell": swell,
        "mound": mound,
        "glint": glint,
        "bush": bush,
        "bramble": bramble,
        "dry-bush": dry_bush,
        "fern": fern,
        "rocks": rocks,
        "boulder": lambda dice: rock(dice, (0, 0), 96),
    }
    return {
        name: [make(random.Random(f"{name}{i}")) for i in range(4)] for name, make in makers.items()
    }
