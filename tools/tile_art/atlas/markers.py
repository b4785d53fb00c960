"""Vignettes of places, by the names of their tiles."""

from .coats import (
    INK,
    Point,
    Symbol,
    box,
    cloud,
    curve,
    fill,
    inked,
    line,
    oval,
    polygon,
    shown,
    stroke,
)
from .growth import palm

WALL = "#fbf3dc"
STONE = "#e6dcc4"
ROCK = "#c4b394"
RED = "#c0553a"
SLATE = "#5d7891"
THATCH = "#c9994f"
GOLD = "#e6b23c"
WOOD = "#8a6038"
SHADE = "#4a38504a"
# From so many pixels to a cell, windows show.
NEAR = 20


def ground(half: float) -> Symbol:
    return [fill(oval((4, 0), (half + 9, 9)), "#4a3c2438")]


def opening(x: float, y: float, half: float, height: float, color: str = INK) -> Symbol:
    top = y - height
    arch = curve(
        (x - half, top + half), (x - half, top), (x, top), (x + half, top), (x + half, top + half)
    )
    return [fill(f"{arch}L{x + half:g} {y:g}L{x - half:g} {y:g}Z", color)]


def flag(x: float, y: float, color: str = RED) -> Symbol:
    cloth = polygon((x, y - 19), (x + 19, y - 14), (x, y - 8))
    return [stroke(line((x, y), (x, y - 19))), fill(cloth, color) | stroke(cloth, INK, 1.6)]


def house(x: float, y: float, width: float = 32, roof: str = RED) -> Symbol:
    """Its gable is on the left, in the light."""
    left, right, eaves = x - width / 2, x + width / 2, y - 15
    corner, ridge = left + 17, y - 29
    return [
        inked(box(corner, eaves, right, y), "#d9c8a6"),
        inked(
            polygon((left, y), (left, eaves), (left + 8.5, ridge), (corner, eaves), (corner, y)),
            WALL,
        ),
        inked(
            polygon((left + 8.5, ridge), (right - 6, ridge), (right + 2, eaves), (corner, eaves)),
            roof,
        ),
        *shown(opening(left + 8.5, y, 2.4, 10), NEAR),
    ]


def battlements(left: float, right: float, top: float) -> list[Point]:
    count = 2 * max(1, round((right - left) / 13 - 0.5)) + 1
    step = (right - left) / count
    return [(left + step * (i + end), top + 5 * (i % 2)) for i in range(count) for end in (0, 1)]


def rampart(left: float, right: float, y: float, height: float) -> Symbol:
    return [inked(polygon((left, y), *battlements(left, right, y - height), (right, y)), STONE)]


def tower(
    x: float, y: float, half: float, height: float, roof: str = "", pitch: float = 2.5
) -> Symbol:
    """With battlements, unless it has a roof."""
    top = y - height
    if roof:
        tip = (x, top - half * pitch)
        body = [
            inked(box(x - half, top, x + half, y), WALL),
            inked(polygon((x - half - 3, top), tip, (x + half + 3, top)), roof),
        ]
        shade = polygon(
            tip,
            (x + half + 3, top),
            (x + half, top),
            (x + half, y),
            (x + half * 0.3, y),
            (x + half * 0.3, top),
        )
    else:
        head = battlements(x - half - 2.5, x + half + 2.5, top)
        neck = [(x + half + 2.5, top + 11), (x + half, top + 14), (x + half, y)]
        body = [inked(polygon(*head, *neck, *((2 * x - a, b) for a, b in neck[::-1])), WALL)]
        shade = box(x + half * 0.3, top + 5, x + half, y)
    window = opening(x - 1.5, top + (14 if roof else 25), 1.9, 8)
    return [*body, fill(shade, SHADE), *shown(window, NEAR)]


def cone(x: float, half: float, height: float, color: str) -> Symbol:
    return [
        inked(polygon((x - half, 0), (x, -height), (x + half, 0)), color),
        fill(polygon((x, -height), (x + half, 0), (x + half * 0.3, 0)), SHADE),
    ]


def crag() -> Symbol:
    outline = ((-42, 0), (-31, -27), (-16, -35), (-5, -52), (17, -43), (28, -23), (42, 0))
    return [
        *ground(36),
        inked(polygon(*outline), ROCK),
        fill(polygon(*outline[3:], (18, 0), (11, -30)), SHADE),
    ]


def town() -> Symbol:
    return [
        *ground(48),
        *tower(2, -8, 8, 44, SLATE, 3.6),
        *house(-22, -13),
        *house(27, -11),
        *house(-33, 1),
        *house(34, 3, 30),
        *house(0, 5, 36),
    ]


def walled(half: float) -> Symbol:
    return [
        *rampart(-half, half, 3, 23),
        *tower(-half, 4, 9, 33, RED),
        *tower(half, 4, 9, 33, RED),
        *rampart(-15, 15, 6, 34),
        *opening(0, 6, 7, 19),
    ]


def city() -> Symbol:
    return [
        *ground(64),
        *tower(-15, -14, 8, 52, SLATE, 3.8),
        *tower(17, -14, 11, 46, RED, 2.1),
        *house(-34, -19),
        *house(36, -18),
        *house(0, -22, 34),
        *walled(56),
    ]


def capital() -> Symbol:
    return [
        *ground(80),
        *tower(-27, -20, 9, 54, SLATE, 3),
        *tower(27, -20, 9, 54, SLATE, 3),
        *flag(0, -114, GOLD),
        *tower(0, -20, 13, 64, SLATE),
        *rampart(-24, 24, -20, 38),
        *house(-50, -20),
        *house(51, -20),
        *house(-24, -16),
        *house(25, -15),
        *flag(-72, -50),
        *flag(72, -50),
        *walled(72),
        *tower(-36, 5, 7, 32),
        *tower(36, 5, 7, 32),
    ]


def port() -> Symbol:
    sail = curve((36, -56), (60, -34), (56, -12)) + "L36 -12Z"
    hull = curve((14, -8), (20, 6), (28, 6), (38, 6), (48, 6), (57, 4), (62, -9)) + "Z"
    return [
        *ground(48),
        *tower(-12, -8, 8, 42, SLATE, 3.4),
        *house(-35, -11),
        *house(8, -10, 30),
        *house(-42, 3, 30),
        *house(-11, 5),
        inked(polygon((33, -48), (33, -12), (18, -12)), WALL),
        inked(sail, "#ffffff"),
        stroke(line((35, -62), (35, -6))),
        inked(hull, WOOD),
    ]


def castle() -> Symbol:
    return [
        *ground(42),
        *flag(0, -64),
        *tower(0, -4, 14, 66),
        *rampart(-32, 32, 2, 28),
        *tower(-33, 4, 9, 47),
        *tower(33, 4, 9, 47),
        *opening(0, 2, 7, 17),
    ]


def ruins() -> Symbol:
    wall = (
        (-32, 0),
        (-32, -50),
        (-24, -56),
        (-19, -44),
        (-11, -46),
        (-8, -31),
        (3, -27),
        (7, -12),
        (14, 0),
    )
    return [
        *ground(34),
        inked(polygon(*wall), STONE),
        fill(polygon((-14, -45), *wall[4:], (-14, 0)), SHADE),
        *opening(-21, -24, 3, 13),
        *opening(-6, 0, 5, 16),
        inked(polygon((20, 0), (20, -36), (26, -29), (31, -32), (31, 0)), STONE),
        inked(polygon((33, 4), (36, -5), (44, -3), (45, 4)), STONE),
    ]


def dungeon() -> Symbol:
    portal = polygon((-21, 2), (-19, -34), (0, -47), (19, -34), (21, 2))
    bars = "".join(line((x, -28), (x, -12)) for x in (-5, 0, 5))
    return [
        *crag(),
        inked(portal, "#8e8794"),
        *opening(0, 2, 11, 33, "#241c22"),
        *shown([stroke(bars, "#c9553a", 1.8)], NEAR),
        inked(box(-25, 2, 25, 7), STONE),
    ]


def mine() -> Symbol:
    frame = line((-12, 1), (-11, -25)) + line((12, 1), (11, -25)) + line((-17, -25), (17, -25))
    picks = line((-13, -50), (11, -74)) + line((13, -50), (-11, -74))
    heads = curve((0, -80), (14, -78), (19, -64)) + curve((0, -80), (-14, -78), (-19, -64))
    return [
        *crag(),
        fill(box(-11, -25, 11, 1), "#241c22"),
        stroke(frame, INK, 7),
        stroke(frame, THATCH, 3.6),
        stroke(picks + heads, INK, 3.6),
    ]


def standing_stones() -> Symbol:
    def stone(x: float, y: float, height: float) -> Symbol:
        shape = ((x - 7, y), (x - 5, y - height), (x + 4, y - height - 2), (x + 7, y))
        return [inked(polygon(*shape), STONE), fill(polygon((x + 1, y), *shape[2:]), SHADE)]

    return [
        *ground(36),
        *stone(-31, -1, 24),
        *stone(31, -1, 27),
        *stone(-11, 3, 36),
        *stone(11, 3, 36),
        inked(box(-20, -43, 20, -33), STONE),
    ]


def graveyard() -> Symbol:
    cross = line((0, 0), (0, -44)) + line((-12, -31), (12, -31))
    stones: Symbol = [
        opening(x, 2, 8, 24)[0] | {"fill": STONE, "stroke": INK, "width": 2.4} for x in (-23, 23)
    ]
    return [*ground(28), stroke(cross, INK, 9), stroke(cross, STONE, 4.6), *stones]


def lighthouse() -> Symbol:
    rays = polygon((0, -62), (-40, -73), (-40, -53)) + polygon((0, -62), (40, -53), (40, -73))
    return [
        *ground(14),
        fill(rays, "#ffdf70b0"),
        inked(polygon((-12, 2), (-7, -54), (7, -54), (12, 2)), WALL),
        fill(polygon((-9.4, -16), (-8, -32), (8, -32), (9.4, -16)), RED),
        fill(polygon((2, -54), (7, -54), (12, 2), (4, 2)), SHADE),
        inked(box(-6, -67, 6, -55), GOLD),
        inked(polygon((-10, -67), (0, -79), (10, -67)), RED),
    ]


def windmill() -> Symbol:
    sails = line((-24, -62), (24, -14)) + line((24, -62), (-24, -14))
    return [
        *ground(16),
        *tower(0, 2, 11, 34, THATCH, 1.5),
        stroke(sails, INK, 8),
        stroke(sails, WALL, 4),
    ]


def symbols() -> dict[str, list[Symbol]]:
    water = oval((4, -2), (32, 11))
    vignettes = {
        "capital": capital(),
        "city": city(),
        "settlement": town(),
        "port": port(),
        "village": [
            *ground(34),
            *house(2, -11, 32, THATCH),
            *house(-20, 2, 30, THATCH),
            *house(21, 4, 30, THATCH),
        ],
        "castle": castle(),
        "ruins": ruins(),
        "dungeon": dungeon(),
        "cave-entrance": [*crag(), *opening(-2, 0, 14, 29, "#241c22")],
        "mine": mine(),
        "camp": [
            *ground(34),
            *flag(16, -34),
            *cone(16, 22, 36, RED),
            *cone(-14, 24, 40, WALL),
            fill(polygon((-21, 0), (-14, -22), (-8, 0)), INK),
        ],
        "standing-stones": standing_stones(),
        "watchtower": [*ground(14), *flag(0, -56), *tower(0, 2, 11, 60), *opening(-1, 2, 4, 13)],
        "wizard-tower": [
            *ground(14),
            *tower(13, -26, 5, 20, "#7a5f9c", 3),
            *tower(0, 2, 10, 56, "#7a5f9c", 3.2),
        ],
        "graveyard": graveyard(),
        "oasis": [
            *palm(-8, (-14, -8)),
            *palm(7, (16, -10)),
            fill(water, "#8fc3cc") | stroke(water, "#3f6f86"),
        ],
        "lighthouse": lighthouse(),
        "temple": [*ground(32), *house(12, 2, 46, SLATE), *tower(-18, 3, 9, 38, GOLD, 3.4)],
        "shrine": [
            *ground(16),
            inked(cloud((0, -24), (13, 15), 6, 1.15), GOLD),
            inked(box(-15, -24, 15, 2), WALL),
            *opening(0, 2, 5, 17),
        ],
        "inn": [*ground(24), *flag(20, -24, GOLD), *house(0, 2, 46)],
        "farm": [*ground(28), *house(-10, 0, 38, THATCH), *cone(24, 10, 21, GOLD)],
        "windmill": windmill(),
    }
    return {name: [coats] for name, coats in vignettes.items()}
