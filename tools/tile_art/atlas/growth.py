"""What is strewn over the land: trees, reeds, dunes and the like."""

from ..palette import mix
from .coats import Point, Symbol, box, cloud, curve, fill, line, oval, polygon, ring, shown, stroke

# From so many pixels to a cell, a tree has lobes and a trunk; a shadow; and leaves.
NEAR = 15
CLOSE = 44
CLOSEST = 80
SUN = "#f4f0b4"
SHADOW = "#2f3f2a30"


def broadleaf(color: str, dark: str, turn: float, radii: Point = (20, 18)) -> Symbol:
    across, down = radii
    middle, lit = (0.0, -down - 9), (-1.2, -down - 10.4)
    inner = (across - 3.2, down - 3.4)
    shade, light = mix(color, dark, 0.34), mix(color, SUN, 0.38)
    trunk = polygon((-2, -12), (2, -12), (3, 1), (-3, 1))
    top = (-4.5, -down - 13.5)
    leaves = "".join(
        curve((x - 4, y), (x, y + 4.5), (x + 4, y - 1))
        for x, y in ring((1, -down - 8), (9, 8), 3, turn)
    )
    far = [
        fill(polygon(*ring(middle, (across + 4, down + 4), 6, turn)), mix(dark, color, 0.25)),
        fill(polygon(*ring((-2, -down - 12), (across, down), 6, turn)), color),
    ]
    near = [
        fill(cloud(middle, radii, 5, 1.72, turn) + trunk, dark),
        fill(cloud(lit, inner, 5, 1.74, turn), color),
        fill(polygon(*ring((-6, -down - 16), (11, 8), 5, turn)), light),
    ]
    close = [
        fill(cloud(middle, radii, 7, 1.54, turn) + trunk, dark),
        fill(cloud(lit, inner, 7, 1.56, turn), color),
        fill(cloud((top[0] - 1, top[1] - 2), (9, 7), 4, 1.9, turn), light),
    ]
    closest = [
        fill(cloud(middle, radii, 8, 1.48, turn) + trunk, dark),
        fill(cloud((-0.3, -down - 9.4), (across - 2, down - 2), 8, 1.49, turn), shade),
        fill(cloud((-2.8, -down - 12.2), (across - 5, down - 5), 7, 1.56, turn), color),
        fill(cloud((top[0] - 2, top[1] - 3), (8, 6), 4, 1.9, turn), light),
        stroke(leaves, dark + "70", 1.3),
    ]
    return [
        *shown([fill(polygon(*ring((7, 0), (20, 7), 6)), SHADOW)], CLOSE, CLOSEST),
        *shown([fill(oval((7, 0), (19, 6)), SHADOW)], CLOSEST),
        *shown(far, 0, NEAR),
        *shown(near, NEAR, CLOSE),
        *shown(close, CLOSE, CLOSEST),
        *shown(closest, CLOSEST),
    ]


def conifer(color: str, dark: str, height: float) -> Symbol:
    def flank(side: float, inset: float) -> list[Point]:
        steps = ((11, 0.6), (6, 0.61), (17, 0.34), (10, 0.35), (22, 0.1))
        return [(side * (x - inset * 1.4), -height * y - inset * 0.7) for x, y in steps]

    tip, light = (0.0, -height), mix(color, SUN, 0.22)
    trunk = [(2.2, -height * 0.1), (2.5, 1), (-2.5, 1), (-2.2, -height * 0.1)]
    under = (0.0, -height + 5)
    far = [
        fill(polygon(tip, (22, -3), (-22, -3)), mix(dark, color, 0.3)),
        fill(polygon(under, (3, -6), (-18, -6)), light),
    ]
    near = [
        fill(polygon(tip, *flank(1, 0), *trunk, *flank(-1, 0)[::-1]), dark),
        *shown([fill(polygon(under, *flank(1, 2.4), *flank(-1, 2)[::-1]), color)], CLOSE),
        fill(polygon(under, (4, -height * 0.13), *flank(-1, 2)[::-1]), light),
    ]
    return [
        *shown([fill(polygon(*ring((8, 0), (19, 6), 6)), SHADOW)], CLOSE),
        *shown(far, 0, NEAR),
        *shown(near, NEAR),
    ]


def palm(lean: float, at: Point = (0, 0)) -> Symbol:
    x, y = at[0] + lean, at[1] - 42
    tips = ((-27, 12), (-25, -8), (-7, -19), (13, -18), (27, -4), (24, 14))
    fronds = "".join(
        curve(
            (x, y),
            (x + dx * 0.55, y + dy * 0.5 - 14),
            (x + dx, y + dy),
            (x + dx * 0.5, y + dy * 0.5),
            (x, y),
        )
        + "Z"
        for dx, dy in tips
    )
    return [
        stroke(curve(at, (at[0] - lean * 0.2, y + 18), (x, y)), "#4a3d28", 3.6),
        fill(fronds, "#86b45e") | stroke(fronds, "#2b4c36", 1.8),
    ]


def acacia(lean: float) -> Symbol:
    boughs = line((0, 0), (lean, -12), (lean - 9, -23)) + line((lean, -12), (lean + 9, -23))
    return [
        stroke(boughs, "#5a4630", 2.4),
        fill(cloud((lean, -27), (21, 7), 5, 1.4), "#5c6238"),
        fill(cloud((lean - 1, -28.5), (18, 5), 5, 1.4), "#a5ad62"),
    ]


def tuft(x: float, y: float, height: float) -> str:
    blades = ((-3, -8, 0.62), (0, -1, 1), (3, 7, 0.72))
    return "".join(
        line((x + foot, y), (x + tip, y - height * share)) for foot, tip, share in blades
    )


def reeds(shift: float) -> Symbol:
    ripples = line((-22, 1), (20, 1)) + line((shift - 12, 7), (shift + 12, 7))
    return [stroke(ripples, "#4f7f86b0", 1.9), stroke(tuft(shift, 0, 19), "#465c3cd0", 1.9)]


def pool(width: float) -> Symbol:
    water = oval((0, -6), (width, 7))
    return [fill(water, "#b3d2cb") | stroke(water, "#5b868690", 1.5)]


def dune(crest: float, dark: str, ink: str) -> Symbol:
    lee = curve((crest, -17), (crest + 16, -6), (48, 0), (crest + 14, 5), (crest - 8, 4))
    lee += "Q" + f"{crest + 7} -5 {crest} -17Z"
    back = curve((-48, 0), (crest - 20, -5), (crest, -17), (crest + 16, -6), (48, 0))
    return [fill(lee, dark), stroke(back, ink, 1.8)]


def grains(turn: float, color: str) -> Symbol:
    dots = ring((0, -8), (13, 6), 3, turn)
    return [fill("".join(box(x, y, x + 2.6, y + 2.4) for x, y in dots), color)]


def crevasse(bend: float) -> Symbol:
    crack = polygon((-30, -4), (-10, bend - 12), (4, -6), (30, -14), (6, 0), (-9, bend - 7))
    return [fill(crack, "#86b0c490")]


def wave(width: float) -> Symbol:
    crests = curve((-width, 0), (-width / 2, 6), (0, -3), (width / 2, 6), (width, 0))
    return [stroke(crests, "#4a7c9260", 1.9)]


def symbols() -> dict[str, list[Symbol]]:
    greens = ("#8fab5f", "#9db667", "#82a15c", "#8fab5f", "#aab868")
    lush = ("#5f9a62", "#70a662", "#548e66")
    return {
        "broadleaf": [broadleaf(color, "#3f5233", i * 0.45) for i, color in enumerate(greens)],
        "rainforest": [broadleaf(c, "#274734", i * 0.4, (24, 17)) for i, c in enumerate(lush)],
        "conifer": [
            conifer(color, "#2f4a3e", height)
            for color, height in (("#5f8868", 62), ("#6c936c", 54), ("#5f8868", 70))
        ],
        "snowy-conifer": [conifer("#c3d6cf", "#4a645c", height) for height in (52, 60)],
        "palm": [palm(lean) for lean in (-7, 6)],
        "acacia": [acacia(lean) for lean in (-3, 3)],
        "tuft": [[stroke(tuft(0, 0, height), "#6c784080", 1.7)] for height in (9, 12)],
        "dry-tuft": [[stroke(tuft(0, 0, height), "#94804490", 1.7)] for height in (10, 14)],
        "reeds": [reeds(shift) for shift in (-6, 0, 7)],
        "pool": [pool(width) for width in (17, 25)],
        "dune": [dune(crest, "#c9a36870", "#a37c48c0") for crest in (-6, 4, 12)],
        "drift": [dune(crest, "#a9bdd050", "#8fa4b880") for crest in (-4, 8)],
        "grains": [grains(turn, "#a37c4890") for turn in (0.3, 1.2)],
        "crevasse": [crevasse(bend) for bend in (-2, 3)],
        "wave": [wave(width) for width in (20, 27)],
    }
