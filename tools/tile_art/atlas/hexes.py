"""The symbols that only hex maps have, in hundredths of a hex. Those in ink are named ink-NAME."""

from ..palette import mix
from .coats import INK, Point, Symbol, curve, fill, line, numbers, oval, polygon, stroke
from .growth import tuft
from .pen import GREY, PALE, WHITE, black, dots, drawn, pen

SNOW = "#ffffff"
LAVA = "#e2582a"


def leant(points: list[Point], lean: float) -> list[Point]:
    return [(x - lean * y / 50, y) for x, y in points]


def peak_parts(lean: float) -> tuple[list[Point], list[Point], list[Point], list[Point]]:
    """Its outline from the left foot, its ridge, its shaded side and its cap."""
    left: list[Point] = [(-34, 0), (-21, -20), (-16, -22), (-9, -38), (0, -52)]
    right: list[Point] = [(9, -37), (14, -34), (22, -17), (34, 0)]
    ridge: list[Point] = [(0, -52), (-2, -38), (4, -27), (0, -15), (7, 3)]
    hem: list[Point] = [(16.5, -29), (9, -23), (4, -30), (-3, -22), (-7, -30), (-14.5, -25)]
    cap = [*left[3:], *right[:2], *hem]
    return (
        leant(left + right, lean),
        leant(ridge, lean),
        leant(ridge + right[::-1], lean),
        leant(cap, lean),
    )


def peak(lean: float, face: str, shade: str, snowy: bool = False) -> Symbol:
    outline, ridge, side, cap = peak_parts(lean)
    gullies = line(*leant([(-16, -22), (-13, -12), (-17, -4)], lean))
    snow = [fill(polygon(*cap), SNOW)] if snowy else []
    return [
        fill(polygon(*outline, ridge[-1]), face),
        *snow,
        fill(polygon(*side), shade),
        stroke(line(*ridge[:4]) + gullies, INK + "a0", 1.2),
        stroke(line(*outline), INK, 2),
    ]


def ink_peak(lean: float, snowy: bool = False) -> Symbol:
    outline, ridge, side, cap = peak_parts(lean)
    dark = [*cap[4:7], *ridge[2:], outline[-1], outline[-2]] if snowy else side
    hem = [pen(line(*cap[4:]), 1.4)] if snowy else []
    return [
        {"d": polygon(*outline, ridge[-1]), "fill": WHITE},
        black(polygon(*dark)),
        *hem,
        pen(line(*outline), 2.2),
    ]


CONE: list[Point] = [(-34, 0), (-19, -17), (-9, -39), (9, -39), (18, -19), (34, 0)]
CONE_SIDE: list[Point] = [(3, -38), *CONE[3:], (9, 3), (9, -16)]
FLOW = polygon((-6, -38), (1, -38), (-2, -27), (-6, -22), (-7, -10), (-10, -23))
PUFFS = oval((2, -47), (5, 4)) + oval((10, -53), (7, 5))


def volcano() -> Symbol:
    crater = oval((0, -39), (9, 2.6))
    return [
        fill(polygon(*CONE, (9, 3)), "#8d7c76"),
        fill(polygon(*CONE_SIDE), "#2e223070"),
        fill(FLOW, LAVA),
        stroke(line(*CONE), INK, 2),
        fill(crater, "#f5a03a") | stroke(crater, INK, 1.4),
        fill(PUFFS, "#f0e8e0d0"),
    ]


def ink_volcano() -> Symbol:
    return [
        {"d": polygon(*CONE, (9, 3)), "fill": WHITE},
        black(polygon(*CONE_SIDE) + FLOW),
        pen(line(*CONE), 2.2),
        drawn(oval((0, -39), (9, 2.6)) + PUFFS, 1.5),
    ]


def hill_parts(top: float) -> tuple[str, str]:
    back = curve((-27, 0), (top - 15, -22), (top, -22), (top + 14, -22), (27, 0))
    lee = curve((top, -22), (top + 14, -22), (27, 0), (18, 2), (top + 6, 1))
    return back, lee + f"Q{numbers((top + 13, -12), (top, -22))}Z"


def hill(top: float, face: str, shade: str, ink: str) -> Symbol:
    back, lee = hill_parts(top)
    return [fill(back + "Q0 4 -27 0Z", face), fill(lee, shade), stroke(back, ink, 1.8)]


def ink_hill(top: float, snowy: bool = False) -> Symbol:
    back, _ = hill_parts(top)
    hatching = "".join(line((top + x, y), (top + x - 3, y + 8)) for x, y in ((8, -17), (14, -12)))
    marks = (
        dots(((top - 6, -9), (top + 2, -13), (top + 8, -6)), 2.4) if snowy else pen(hatching, 1.4)
    )
    return [{"d": back + "Z", "fill": WHITE}, pen(back, 2), marks]


def mesa_parts(half: float) -> tuple[list[Point], str, str]:
    outline: list[Point] = [(-half - 13, 0), (-half - 3, -10), (-half, -27)]
    outline += [(-x, y) for x, y in outline[::-1]]
    side = polygon((half * 0.3, -27), *outline[3:], (half * 0.6, 2), (half * 0.4, -10))
    return outline, side, line((-half - 1, -20), (half * 0.2, -20)) + line((-half, -12), (0, -12))


def mesa(half: float) -> Symbol:
    outline, side, strata = mesa_parts(half)
    return [
        fill(polygon(*outline, (half * 0.6, 2)), "#e9b27e"),
        fill(side, "#7a3a2880"),
        stroke(strata, "#9a5636", 1.3),
        stroke(line(*outline), "#5a2f20", 1.8),
    ]


def ink_mesa(half: float) -> Symbol:
    outline, side, strata = mesa_parts(half)
    return [
        {"d": polygon(*outline), "fill": WHITE},
        {"d": side, "fill": GREY},
        pen(strata, 1.2),
        pen(line(*outline), 2),
    ]


def field_parts(across: bool) -> tuple[str, str]:
    def at(u: float, v: float) -> Point:
        return (u * 15 - v * 4, v * 10 - 10)

    rows = (-0.5, 0, 0.5)
    furrows = [(at(-0.8, t), at(0.8, t)) if across else (at(t, -0.75), at(t, 0.75)) for t in rows]
    return polygon(at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)), "".join(line(*f) for f in furrows)


def field(across: bool, color: str) -> Symbol:
    edge, furrows = field_parts(across)
    return [
        fill(edge, color) | stroke(edge, "#6b7541", 1.3),
        stroke(furrows, mix(color, "#5a4a20", 0.5), 1.1),
    ]


def ink_field(across: bool) -> Symbol:
    edge, furrows = field_parts(across)
    return [drawn(edge, 1.4, WHITE if across else PALE), pen(furrows, 1)]


def cattails(shift: float) -> tuple[str, str, str]:
    """Ripples, stalks and heads."""
    heads = "".join(oval((shift + x, y), (1.9, 4.4)) for x, y in ((-1, -23), (8, -18)))
    return line((-18, 1), (18, 1)) + line((-9, 6), (11, 6)), tuft(shift, 0, 22), heads


def marsh(shift: float) -> Symbol:
    ripples, stalks, heads = cattails(shift)
    return [stroke(ripples, "#3f7480", 1.8), stroke(stalks, "#35492c", 1.8), fill(heads, "#5a3d22")]


def ink_marsh(shift: float) -> Symbol:
    ripples, stalks, heads = cattails(shift)
    return [pen(ripples + stalks, 1.6), black(heads)]


def floe(lean: float) -> tuple[str, str]:
    top: list[Point] = [(-20, 0), (-13, -15), (-6, -11), (lean, -26), (10, -12), (14, -15), (21, 0)]
    return polygon(*top), polygon(*top[3:], (4, 0))


def ice(lean: float) -> Symbol:
    outline, side = floe(lean)
    return [fill(outline, "#f6fcff"), fill(side, "#9cc6dc"), stroke(outline, "#5b8aa6", 1.5)]


def ink_ice(lean: float) -> Symbol:
    outline, side = floe(lean)
    return [drawn(outline, 1.6), drawn(side, 1.1, PALE)]


def dune_parts(crest: float) -> tuple[str, str]:
    back = curve((-28, 0), (crest - 12, -4), (crest, -14), (crest + 10, -5), (28, 0))
    lee = curve((crest, -14), (crest + 10, -5), (28, 0), (crest + 9, 4), (crest - 5, 4))
    return back, lee + f"Q{numbers((crest + 5, -4), (crest, -14))}Z"


def dune(crest: float, shade: str, ink: str) -> Symbol:
    back, lee = dune_parts(crest)
    return [fill(lee, shade), stroke(back, ink, 1.6)]


def ink_dune(crest: float) -> Symbol:
    grains = ((crest + 5, -3), (crest + 12, 1), (crest + 2, 3), (crest + 8, 6), (crest + 18, 5))
    return [pen(dune_parts(crest)[0], 1.7), dots(grains, 2)]


def swell(width: float) -> str:
    return curve((-width, -3), (-width / 2, 4), (0, -4), (width / 2, 4), (width, -3))


def symbols() -> dict[str, list[Symbol]]:
    leans, tops, shifts, crests = (-4, 0, 4), (-4, 0, 3), (-4, 0, 3), (-4, 2, 6)
    crops = ((True, "#ecd276"), (False, "#a9c06a"), (False, "#d9b070"), (True, "#c5d17a"))
    return {
        "peak": [peak(lean, "#e2d6bc", "#4b3f5590") for lean in leans],
        "snowy-peak": [peak(lean, "#bdb8b4", "#3f466680", True) for lean in leans],
        "volcano": [volcano()],
        "hill": [hill(top, "#dcd394", "#6b5a3060", "#5f5230") for top in tops],
        "snowy-hill": [hill(top, SNOW, "#7f9cbc70", "#62788f") for top in tops],
        "mesa": [mesa(half) for half in (9, 13)],
        "field": [field(*crop) for crop in crops],
        "marsh": [marsh(shift) for shift in shifts],
        "ice": [ice(lean) for lean in (0, 3)],
        "sand": [dune(crest, "#cf9f5890", "#9a6f38") for crest in crests],
        "snowdrift": [dune(crest, "#a9c0d890", "#8aa2ba") for crest in crests],
        "grass": [[stroke(tuft(0, 0, height), "#5f7d38c0", 1.6)] for height in (11, 14)],
        "dry-grass": [[stroke(tuft(0, 0, height), "#8f7632c0", 1.6)] for height in (10, 13)],
        "swell": [[stroke(swell(width), "#eaf6f870", 1.8)] for width in (13, 16)],
        "ink-peak": [ink_peak(lean) for lean in leans],
        "ink-snowy-peak": [ink_peak(lean, True) for lean in leans],
        "ink-volcano": [ink_volcano()],
        "ink-hill": [ink_hill(top) for top in tops],
        "ink-snowy-hill": [ink_hill(top, True) for top in tops],
        "ink-mesa": [ink_mesa(half) for half in (9, 13)],
        "ink-field": [ink_field(across) for across in (True, False)],
        "ink-marsh": [ink_marsh(shift) for shift in shifts],
        "ink-ice": [ink_ice(lean) for lean in (0, 3)],
        "ink-sand": [ink_dune(crest) for crest in crests],
        "ink-snowdrift": [
            [
                pen(
                    "".join(
                        line((x, y - 8), (-x, -y - 8)) for x, y in ((0, 7), (6, 3.5), (6, -3.5))
                    ),
                    1.3,
                )
            ]
        ],
        "ink-grass": [[pen(tuft(0, 0, height), 1.3)] for height in (10, 13)],
        "ink-dry-grass": [[pen(line((-4, -h), (0, 0), (6, -h * 0.8)), 1.3)] for h in (9, 12)],
        "ink-swell": [[pen(swell(width), 1.2)] for width in (12, 15)],
    }
