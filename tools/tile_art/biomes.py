"""The outdoor grounds.

Every tile is one flat colour along its edges and keeps its features whole, so it can lie beside
any other. Variants put their large features in different places, which hides the grid.
"""

from collections.abc import Callable, Sequence
from random import Random

from . import palette as p
from .palette import Ramp, mix
from .plants import (
    acacia,
    broadleaf,
    bush,
    cactus,
    crown,
    flowers,
    fronds,
    pine,
    reeds,
    snag,
    tufts,
)
from .relief import boulder, hill, mesa, peak, volcano
from .shapes import blob, dots, puff, scatter, stamp
from .svg import Point, at, flood, join, path, stroke

# x, y and radius of each crown, from back to front.
WOODS = (
    (
        (33, 10, 10),
        (12, 13, 12),
        (51, 19, 13),
        (28, 29, 14),
        (9, 39, 9),
        (52, 45, 12),
        (22, 50, 11),
    ),
    (
        (52, 12, 12),
        (23, 13, 13),
        (41, 27, 11),
        (12, 31, 12),
        (55, 39, 9),
        (11, 51, 10),
        (36, 46, 14),
    ),
    (
        (10, 10, 10),
        (40, 14, 14),
        (19, 26, 12),
        (53, 31, 10),
        (35, 39, 11),
        (14, 46, 14),
        (51, 50, 11),
    ),
)
# Low growth in the gaps that the crowns leave.
THICKETS = (
    ((57, 6), (7, 28), (39, 43), (38, 57), (7, 56), (56, 58)),
    ((7, 6), (39, 6), (57, 27), (56, 56), (23, 58), (46, 58)),
    ((24, 6), (57, 7), (7, 27), (57, 19), (33, 56), (7, 58)),
)
# x, y and height of each pine.
PINES = (
    (
        (8, 16, 14),
        (39, 15, 13),
        (24, 24, 22),
        (54, 29, 26),
        (10, 40, 26),
        (37, 43, 30),
        (55, 56, 22),
        (21, 61, 27),
    ),
    (
        (23, 15, 13),
        (55, 18, 16),
        (9, 24, 22),
        (38, 29, 27),
        (22, 44, 27),
        (55, 45, 23),
        (8, 61, 20),
        (40, 61, 27),
    ),
    (
        (7, 15, 13),
        (45, 21, 19),
        (21, 30, 28),
        (54, 41, 26),
        (9, 50, 22),
        (33, 54, 29),
        (52, 61, 18),
        (19, 62, 13),
    ),
    (
        (17, 14, 12),
        (33, 23, 21),
        (8, 31, 20),
        (52, 31, 29),
        (27, 46, 24),
        (11, 61, 26),
        (45, 59, 25),
        (58, 50, 14),
    ),
)
# x, y, half-width and height of each peak or mesa.
PEAKS = (
    ((12, 17, 10, 14), (50, 25, 12, 22), (32, 57, 30, 45)),
    ((11, 14, 9, 11), (38, 37, 24, 34), (16, 52, 14, 25), (50, 61, 12, 16)),
    ((53, 15, 9, 12), (23, 33, 21, 30), (42, 50, 20, 29), (13, 61, 11, 16)),
    ((32, 44, 30, 41), (53, 53, 9, 15), (22, 61, 16, 17)),
    ((17, 23, 15, 20), (45, 36, 17, 32), (21, 47, 19, 26), (42, 60, 19, 21)),
)
MESAS = (
    ((27, 30, 25, 22), (49, 57, 12, 12)),
    ((47, 18, 14, 12), (24, 56, 22, 18)),
    ((13, 25, 10, 17), (39, 47, 23, 23)),
    ((35, 20, 20, 14), (15, 47, 13, 17), (46, 59, 9, 17)),
    ((52, 33, 10, 21), (27, 43, 17, 13)),
)
KNOLLS = (
    ((22, 20, 20, 15), (44, 40, 18, 15), (20, 57, 17, 13)),
    ((45, 16, 17, 12), (22, 38, 20, 17), (43, 59, 19, 14)),
    ((16, 14, 13, 9), (41, 30, 21, 17), (27, 52, 24, 16)),
)


def mottle(rng: Random, ground: Ramp, strength: float = 0.25) -> str:
    """Faint patches that keep a flat ground from looking painted on."""
    parts = []
    for i, (x, y) in enumerate(scatter(rng, 5, 7)):
        rx, ry = min(15, x - 2, 62 - x), min(8, y - 2, 62 - y)
        tone = mix(ground.mid, ground.light if i % 2 else ground.dark, strength)
        parts.append(path(blob(rng, x, y, rx, min(ry, rx * 0.7), 7), tone))
    return join(*parts)


def grass(rng: Random, variant: int) -> str:
    spots = scatter(rng, 9, 5)
    x, y = spots[8]
    blooms = flowers([(x - 2, y), (x + 2, y + 2)]) if variant == 1 else ""
    return tufts(spots[:4], p.GRASS.dark) + tufts(spots[4:8], p.GRASS.light) + blooms


def thickets(rng: Random, places: Sequence[Point], leaf: Ramp) -> str:
    """Lit like the crowns, or the tile's rim would show as a dark band."""
    clumps = "".join(puff(rng, x, y, 6, 4.8, 6) for x, y in places)
    tops = "".join(puff(rng, x - 1, y - 1.2, 3.4, 2.5, 4) for x, y in places)
    return path(clumps, leaf.mid, 0.8, edge=leaf.dark) + path(tops, leaf.light)


def forest(rng: Random, variant: int) -> str:
    leaves = (p.LEAF, p.LIME, p.LEAF, p.LEAF, p.LIME)
    trees = (
        broadleaf(rng, x, y, r - 0.9, leaves[(i + variant) % 5])
        for i, (x, y, r) in enumerate(WOODS[variant])
    )
    behind = [place for place in THICKETS[variant] if place[1] < 50]
    before = [place for place in THICKETS[variant] if place[1] >= 50]
    return join(thickets(rng, behind, p.LEAF), *trees, thickets(rng, before, p.LEAF))


def jungle(rng: Random, variant: int) -> str:
    layout = [(64 - x, y + (y > 40), r - 1.1) for x, y, r in WOODS[variant]]
    canopy = (crown(rng, x, y, r, p.TEAL) for x, y, r in layout[::2])
    palms = (fronds(x, y, r, p.PALM, rng.random()) for x, y, r in layout[1::2])
    ferns = (fronds(x - 1, y - 2, r * 0.8, p.LIME, rng.random()) for x, y, r in layout[4:5])
    depths = path("".join(puff(rng, x, y, r, r * 0.9) for x, y, r in layout[1::2]), p.TEAL.dark)
    blooms = dots(scatter(rng, 3, 8), (p.RED.light, p.GOLD.mid, "#f08aa0")[variant], 2)
    growth = thickets(rng, [(64 - x, y) for x, y in THICKETS[variant]], p.TEAL)
    return join(growth, depths, *canopy, *ferns, *palms, blooms)


def taiga(rng: Random, variant: int) -> str:
    trees = (
        pine(x, y, h, snowy=i % 3 == variant % 3) for i, (x, y, h) in enumerate(PINES[variant])
    )
    return join(tufts(scatter(rng, 7), p.TAIGA.light), *trees)


def savanna(rng: Random, variant: int) -> str:
    spots = scatter(rng, 10, 5)
    growth = (acacia(rng, 24, 29, 14), acacia(rng, 46, 57, 10), bush(rng, 14, 46, 4, p.OLIVE))[
        variant
    ]
    return tufts(spots[:6], p.SAVANNA.dark) + tufts(spots[6:], p.SAVANNA.light) + growth


def drift(x: float, y: float, w: float, ground: Ramp) -> str:
    """A dune of sand or snow, with its crest above x, y."""
    h = w * 0.45
    crest = f"M{x - w} {y}q{w * 0.5} {-h * 0.2} {w * 0.95} {-h}"
    spine = f"q{w * 0.25} {h * 0.6} {-w * 0.15} {h * 1.25}"
    lee = f"M{x - w * 0.05} {y - h}{spine}Q{x + w * 0.4} {y + h * 0.3} {x + w} {y}"
    return path(crest + spine, ground.light) + path(
        f"{lee}q{-w * 0.5} {-h * 0.8} {-w * 1.05} {-h}", mix(ground.dark, ground.mid, 0.25)
    )


def desert(rng: Random, variant: int) -> str:
    dunes = (drift(x, y, w, p.DESERT) for x, y, w, _ in KNOLLS[variant][variant % 2 :][:2])
    ripples = stroke(stamp(scatter(rng, 5, 6), "m-4 0q2-1.4 4 0t4 0"), p.DESERT.dark, 0.7, 0.6)
    return join(ripples, *dunes, cactus(49, 20) if variant == 1 else "")


def snow(rng: Random, variant: int) -> str:
    x, y, w, _ = KNOLLS[variant][(0, 2, 1)[variant]]
    spots = scatter(rng, 9, 6)
    return join(
        stroke(stamp(spots[:4], "m-4 0q4-2 8 0"), p.SNOW.dark, 0.9, 0.7),
        dots(spots[4:], p.SNOW.light, 2),
        drift(x, y, w * 0.75, p.SNOW),
    )


def glacier(rng: Random, variant: int) -> str:
    ice = p.GLACIER
    parts = [stroke(stamp(scatter(rng, 6, 6), "m-3 2 5-4m0 3 2-1.6"), ice.light, 1)]
    for i, (x, y, w, _) in enumerate(KNOLLS[variant]):
        if i == variant:
            spires = "M-10 0-7-9-3-5 1-15 6-6 8-8 11 0"
            lee = "M1-15 6-6 8-8 11 0 2 2 3-5zM-7-9-3-5-5 1z"
            body = path(spires + "L2 2z", ice.light) + path(lee, ice.dark)
            parts.append(at(x, y + 3, body, stroke(spires, p.DEEP.light, 0.9)))
        else:
            crack = "M-16 0-8-4-2-2 6-5 16-2 7-1-1 2-8-1z"
            lip = stroke("M-15 1-8 0-1 3 7 0 15-1", ice.light, 1.2)
            parts.append(
                at(x, y - 4, path(crack, ice.dark), lip, scale=w / 20, turn=rng.uniform(-22, 22))
            )
    return join(*parts)


def swamp(rng: Random, variant: int) -> str:
    parts = [tufts(scatter(rng, 8), p.SWAMP.dark)]
    for i, (x, y, w, h) in enumerate(KNOLLS[variant]):
        pond = blob(rng, x, y - 4, w * 0.92, h * 0.55, 9)
        parts += [
            path(pond, "#4f8884", 1.4, edge=p.SWAMP.dark),
            stroke(f"M{x - 6} {y - 5}h6m-2 2.5h4", "#9cc8b8", 0.8),
            dots([(x + 5, y - 6), (x + 8, y - 4)][i % 2 :], p.LIME.mid, 2.8),
            reeds([(x + (w * 0.6 if i % 2 else -w * 0.6), y + 1)]),
        ]
    extra = (snag(52, 24, 1), bush(rng, 52, 40, 7, p.OLIVE), snag(11, 38, 0.85))[variant]
    return join(*parts, extra)


def hills(rng: Random, variant: int) -> str:
    line = mix(p.HILLS.dark, p.HILLS.deep, 0.55)
    knolls = (hill(*knoll, p.HILLS, line) for knoll in KNOLLS[variant])
    return join(tufts(scatter(rng, 7), p.HILLS.dark), *knolls)


def snow_hills(_: Random, variant: int) -> str:
    knolls = (hill(*knoll, p.SNOW, "#8fa3c0") for knoll in KNOLLS[variant])
    return join(*knolls, (pine(54, 21, 13, snowy=True), pine(10, 58, 14, snowy=True), "")[variant])


def mountain(rng: Random, variant: int) -> str:
    peaks = (peak(rng, x, y, w, h, p.ROCK, 0.3 * (h > 40)) for x, y, w, h in PEAKS[variant])
    return join(stroke(stamp(scatter(rng, 9, 5), "m-2 1 2-2.5 2 2.5"), p.SCREE.dark, 1), *peaks)


def snow_mountain(rng: Random, variant: int) -> str:
    return join(*(peak(rng, *place, p.COLD_ROCK, 0.5) for place in PEAKS[variant]))


def badlands(rng: Random, variant: int) -> str:
    cracks = stamp(scatter(rng, 6, 6), "m-4 0 3 1 2-2 3 1m-5 1v2")
    return join(stroke(cracks, p.BADLANDS.dark, 0.7), *(mesa(*place) for place in MESAS[variant]))


def volcanic(rng: Random, variant: int) -> str:
    fissures = ("M5 12l5 3 4-2 4 5", "M6 44l8-4 7 4 9-3 6 6m-15-3-1 8", "M26 52l9 3 8-5 12 3")
    features = (
        volcano(29, 55, 1.1),
        peak(rng, 42, 30, 18, 24, p.BASALT) + boulder(52, 56, 4, p.BASALT),
        peak(rng, 19, 34, 16, 20, p.BASALT) + boulder(50, 18, 5, p.BASALT),
    )
    return join(
        dots(scatter(rng, 8), p.ASH.light, 1.5),
        stroke(fissures[variant], p.FIRE.dark, 5, 0.25),
        stroke(fissures[variant], p.FIRE.dark, 2.2),
        stroke(fissures[variant], p.FIRE.mid, 0.9),
        features[variant],
    )


def waves(rng: Random, sea: Ramp) -> str:
    spots = scatter(rng, 4, 8)
    crests = stamp(spots[:2], "m-6 0q3 1.5 6-1.5 3 3 6 1.5")
    return stroke(crests, sea.light, 1, 0.7) + stroke(
        stamp(spots[2:], "m-3 0q3 1.2 6 0"), sea.light, 0.9, 0.4
    )


Painter = Callable[[Random, int], str]
# Family, colours, painter and number of variants, by rising rank: a ground spills a fringe onto
# those before it, so the ones with the most to cover come last.
Ground = tuple[str, Ramp, Painter, int]
LAND: tuple[Ground, ...] = (
    ("grass", p.GRASS, grass, 3),
    ("savanna", p.SAVANNA, savanna, 3),
    ("desert", p.DESERT, desert, 3),
    ("snow", p.SNOW, snow, 3),
    ("glacier", p.GLACIER, glacier, 3),
    ("swamp", p.SWAMP, swamp, 3),
    ("hills", p.HILLS, hills, 3),
    ("snow-hills", p.SNOW, snow_hills, 3),
    ("badlands", p.BADLANDS, badlands, 5),
    ("volcanic", p.ASH, volcanic, 3),
    ("mountain", p.SCREE, mountain, 5),
    ("snow-mountain", p.FROST, snow_mountain, 5),
    ("taiga", p.TAIGA, taiga, 4),
    ("forest", p.FOREST, forest, 3),
    ("jungle", p.JUNGLE, jungle, 3),
)
SEA: tuple[Ground, ...] = (
    ("water", p.WATER, lambda rng, _: waves(rng, p.WATER), 3),
    ("deep-water", p.DEEP, lambda rng, _: waves(rng, p.DEEP), 3),
)


def ranks() -> dict[str, list[dict[str, str]]]:
    return {
        realm: [{"family": family, "color": colors.mid} for family, colors, _, _ in grounds]
        for realm, grounds in (("land", LAND), ("sea", SEA))
    }


def tiles() -> dict[str, str]:
    drawn = {}
    for family, colors, paint, count in LAND + SEA:
        for variant in range(count):
            name = f"{family}-{variant + 1}"
            rng = Random(name)
            patches = mottle(rng, colors, 0.06 if "water" in family else 0.14)
            drawn[name] = flood(colors.mid) + patches + paint(rng, variant)
    plain = {"grass": "grass-1", "water": "water-1", "deepWater": "deep-water-1"}
    return drawn | {name: drawn[twin] for name, twin in plain.items()}
