"""The symbols of the atlas in ink, for data/art/ink-symbols.json."""

from . import markers
from .coats import INK, Coat, Point, Symbol, cloud, curve, line, oval, polygon
from .growth import acacia, palm, tuft
from .pen import BLACK, GREY, WHITE, black, dots, drawn, pen

# From so many pixels to a cell, a tree has lobes and shading.
NEAR = 14
DARK = (INK, markers.RED, markers.SLATE, markers.WOOD, "#241c22", "#7a5f9c", "#4a3d28")


def near(coat: Coat) -> Coat:
    return coat | {"least": NEAR}


def far(coat: Coat) -> Coat:
    return coat | {"below": NEAR}


def inked(coats: Symbol) -> Symbol:
    """A painted symbol in ink: roofs are black and walls white, and washes are left out."""
    result: Symbol = []
    for coat in coats:
        fill, stroke = str(coat.get("fill", "")), str(coat.get("stroke", ""))
        own = dict(coat)
        if len(fill) > len(WHITE):
            continue
        if fill:
            own["fill"] = BLACK if fill in DARK else GREY if fill == markers.THATCH else WHITE
        if stroke:
            is_light = stroke in (markers.WALL, markers.STONE, markers.THATCH, "#c9553a")
            own["stroke"] = WHITE if is_light else BLACK
            own["width"] = float(coat["width"]) + (0 if is_light else 0.7)
        result.append(own)
    return result


def marker(coats: Symbol) -> Symbol:
    """It has a white rim, which parts it from the woods round it."""
    own = inked(coats)
    rim: Coat = {"d": "".join(str(coat["d"]) for coat in own), "stroke": WHITE, "width": 11}
    return [rim, *own]


def broadleaf(turn: float, across: float, down: float) -> Symbol:
    middle = (0.0, -down - 9)
    trunk = line((0, 2), (0, -10))
    shade = curve((across * 0.6, -down - 13), (across * 0.75, -15), (-2, -14))
    shade += f"Q{across * 0.35:g} -19 {across * 0.6:g} {-down - 13:g}Z"
    return [
        far(drawn(cloud(middle, (across, down), 4, 1.45, turn) + trunk, 2.8)),
        near(pen(trunk, 4.2)),
        near(drawn(cloud(middle, (across - 1.5, down - 1.5), 7, 1.6, turn), 2.8)),
        near(black(shade)),
    ]


def conifer(height: float, shaded: bool) -> Symbol:
    def flank(side: float) -> list[Point]:
        steps = ((10, 0.58), (5, 0.59), (14, 0.33), (9, 0.34), (19, 0.1))
        return [(side * x, -height * y) for x, y in steps]

    tip, foot = (0.0, -height), (0.0, -height * 0.1)
    trunk = line((0, 2), foot)
    shade = [near(black(polygon(tip, *flank(1), (5, foot[1]))))]
    return [
        far(drawn(polygon(tip, (16, foot[1]), (-16, foot[1])) + trunk, 2.6)),
        near(drawn(polygon(tip, *flank(1), *flank(-1)[::-1]) + trunk, 2.6)),
        *(shade if shaded else []),
    ]


def reeds(shift: float) -> Symbol:
    water = line((-24, 1), (22, 1)) + line((shift - 12, 8), (shift + 12, 8))
    return [pen(water + tuft(shift, 0, 20), 2.2)]


def dune(crest: float) -> Symbol:
    back = curve((-48, 0), (crest - 20, -5), (crest, -17), (crest + 16, -6), (48, 0))
    lee = curve((crest, -17), (crest + 7, -5), (crest - 8, 5))
    grains = ((crest + 11, -4), (crest + 21, 0), (crest + 8, 4), (crest + 17, 7), (crest + 31, 4))
    return [pen(back + lee, 2.2), near(dots(grains, 3))]


def drift(width: float) -> Symbol:
    back = curve((-width, 0), (-width / 3, 0), (0, -6), (width / 3, -10), (width, -1))
    return [pen(back + line((2, 3), (width * 0.6, 3)), 1.8)]


def wave(width: float) -> Symbol:
    return [pen(curve((-width, -3), (-width / 2, 7), (0, -4), (width / 2, 7), (width, -3)), 2)]


def crevasse(bend: float) -> Symbol:
    return [
        black(polygon((-30, -4), (-10, bend - 12), (4, -6), (30, -14), (6, -2), (-9, bend - 8)))
    ]


def symbols() -> dict[str, list[Symbol]]:
    places = {name: [marker(coats[0])] for name, coats in markers.symbols().items()}
    return places | {
        "broadleaf": [broadleaf(i * 0.35, 18, 16 + i % 2) for i in range(4)],
        "rainforest": [broadleaf(i * 0.4, 23, 14) for i in range(3)],
        "conifer": [conifer(height, True) for height in (58, 52, 66)],
        "snowy-conifer": [conifer(height, False) for height in (52, 60)],
        "palm": [inked(palm(lean)) for lean in (-7, 6)],
        "acacia": [
            [pen(str(a["d"]), 2.6), drawn(str(b["d"]), 2.4)] for a, b, _ in map(acacia, (-3, 3))
        ],
        "tuft": [[pen(tuft(0, 0, height), 1.9)] for height in (10, 13)],
        "dry-tuft": [[pen(line((-4, -h), (0, 0), (6, -h * 0.8)), 1.9)] for h in (10, 14)],
        "reeds": [reeds(shift) for shift in (-6, 0, 7)],
        "pool": [[drawn(oval((0, -6), (width, 6)), 2)] for width in (17, 25)],
        "dune": [dune(crest) for crest in (-6, 4, 12)],
        "drift": [drift(width) for width in (24, 32)],
        "grains": [
            [dots(((-12, -4), (3, -12), (11, 0)), 3)],
            [dots(((-9, -12), (-2, 1), (13, -7)), 3)],
        ],
        "furrows": [[pen("".join(line((-36, y), (36, y - 8)) for y in (4, -16, -36, -56)), 1.8)]],
        "crevasse": [crevasse(bend) for bend in (-2, 3)],
        "wave": [wave(width) for width in (20, 27)],
    }
