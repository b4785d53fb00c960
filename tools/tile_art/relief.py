"""Peaks, hills, mesas and stones. Each stands on x, y and reaches `w` to either side."""

from random import Random

from .palette import ASH, BASALT, CREAM, FIRE, RED_ROCK, ROCK, SNOW, Ramp, mix
from .shapes import shade, shadow
from .svg import Point, at, join, oval, path, stroke, through


def peak(rng: Random, x: float, y: float, w: float, h: float, rock: Ramp, snow: float = 0) -> str:
    """A mountain whose top `snow` share is white."""
    lean = rng.uniform(-0.14, 0.14)

    def spot(across: float, up: float, play: float = 0.04) -> Point:
        across += rng.uniform(-play, play) + lean * up
        return x + across * w, y - (up + rng.uniform(-play, play)) * h

    top = spot(0, 1, 0)
    left = [spot(-0.3, 0.66), spot(-0.45, 0.6), spot(-0.68, 0.25), spot(-1, 0, 0)]
    right = [spot(0.24, 0.76), spot(0.42, 0.5), spot(0.58, 0.45), spot(1, 0, 0)]
    ridge = [spot(-0.05, 0.7), spot(0.13, 0.5), spot(-0.03, 0.28), spot(0.2, -0.08, 0)]
    skyline = [*left[::-1], top, *right]
    gully = [left[1], spot(-0.36, 0.34), spot(-0.44, 0.06), spot(-0.2, 0.3)]
    spur = [right[2], spot(0.42, 0.26), spot(0.52, 0.02), spot(0.6, 0.22)]
    parts = [
        path(through([*skyline, ridge[-1], spot(-0.5, -0.05, 0)]), rock.light),
        path(through([top, *right, spot(0.6, -0.05, 0), *ridge[::-1]]), rock.dark),
        path(through(gully) + through(spur), rock.mid),
    ]
    if snow:
        low = 1 - snow
        reach = 2 if snow > 0.45 else 1
        hem = [
            spot(-snow * 0.75, low - 0.1),
            spot(-snow * 0.45, low + 0.04),
            spot(-0.12, low - 0.1),
        ]
        lee = [spot(snow * 0.75, low - 0.04), spot(snow * 0.5, low + 0.06), spot(0.18, low - 0.08)]
        parts += [
            path(through([top, *left[:reach], *hem, *ridge[:reach][::-1]]), SNOW.light),
            path(through([top, *right[:reach], *lee, *ridge[:reach][::-1]]), SNOW.dark),
        ]
    return join(*parts, stroke(through(skyline), rock.deep, 1.1))


def hill(x: float, y: float, w: float, h: float, turf: Ramp, line: str) -> str:
    skyline = f"M{x - w} {y}c{w * 0.35} {-h * 0.3} {w * 0.5} {-h} {w * 0.95} {-h}"
    fall = f"c{w * 0.5} 0 {w * 0.65} {h * 0.7} {w * 1.05} {h}"
    lit = f"q{w * 0.3} {h * 0.3} {-w * 0.15} {h * 0.62}T{x - w} {y}"
    lee = (
        f"q{-w * 0.5} {h * 0.2} {-w * 1.1} {h * 0.05}q{w * 0.75} {-h * 0.35} {w * 0.05} {-h * 1.05}"
    )
    return join(
        path(f"{skyline}{fall}z", mix(turf.mid, turf.light, 0.35)),
        path(skyline + lit, turf.light),
        path(f"M{x - w * 0.05} {y - h}{fall}{lee}", turf.dark),
        stroke(skyline + fall, line, 0.9),
    )


def mesa(x: float, y: float, w: float, h: float) -> str:
    """A banded cliff with a lower step to one side, on a slope of its own rubble."""

    def shape(*points: Point) -> str:
        return through((x + px * w, y - py * h) for px, py in points)

    step = ((-0.74, 0.26), (-0.7, 0.58), (-0.46, 0.62))
    cap = ((-0.42, 0.92), (-0.22, 1.04), (0.46, 1.04), (0.62, 0.94))
    skyline = ((-1, 0), *step, *cap, (0.68, 0.32), (1, 0))
    talus = ((-1, 0), (-0.74, 0.26), (-0.3, 0.2), (0.22, 0.24), (0.68, 0.32), (1, 0), (0.3, -0.1))
    lee = ((0.24, 0.84), (0.62, 0.94), (0.68, 0.32), (1, 0), (0.42, -0.08), (0.2, 0.24))
    strata = shape((-0.42, 0.72), (0.22, 0.67), (0.62, 0.76))
    strata += shape((-0.68, 0.44), (0.22, 0.44), (0.64, 0.54))
    return join(
        path(shape(*skyline), RED_ROCK.mid),
        stroke(strata, RED_ROCK.light, h / 14, 0.75),
        path(shape(*talus), mix(RED_ROCK.light, RED_ROCK.mid, 0.2)),
        path(shape(*lee), RED_ROCK.dark, opacity=0.8),
        path(shape(*cap, (0.24, 0.84), (-0.1, 0.88)), mix(RED_ROCK.light, CREAM, 0.3)),
        stroke(
            shape((-0.46, 0.62), (-0.42, 0.3)) + shape((-0.1, 0.86), (-0.08, 0.5)),
            RED_ROCK.dark,
            0.7,
        ),
        stroke(shape(*skyline), RED_ROCK.deep, 0.9),
    )


def volcano(x: float, y: float, scale: float) -> str:
    skyline = "M-24 0Q-11-10-6-27H6Q11-10 24 0"
    lava = "M-2-26Q-5-19-3-15T-7-5M-3-15Q1-11 0-7"
    return at(
        x,
        y,
        path(skyline + "Q0 5-24 0", BASALT.light),
        path("M2-27H6Q11-10 24 0L6 2.5 8-7 3-13zM-9-17-11-7-16 1-9-3z", BASALT.mid),
        stroke(skyline, BASALT.deep, 1),
        stroke(lava, FIRE.dark, 3),
        stroke(lava, FIRE.mid, 1.3),
        oval(0, -27, 6.2, 2.4, FIRE.dark, 0.9),
        oval(0, -26.8, 3.8, 1.2, FIRE.light),
        stroke("M1-33q4-1 3-4t5-3", mix(ASH.light, SNOW.mid, 0.3), 4, 0.6),
        scale=scale,
    )


def boulder(x: float, y: float, w: float, rock: Ramp = ROCK) -> str:
    def facet(*points: Point) -> str:
        return through((x + px * w, y + py * w) for px, py in points) + "z"

    whole = facet((-1, 0), (-0.75, -0.8), (0, -1.15), (0.75, -0.75), (1, 0), (0.1, 0.25))
    return join(
        shadow(x + w * 0.35, y + w * 0.1, w, w * 0.38),
        path(whole, rock.mid, min(1, 0.4 + w / 10), edge=rock.deep),
        path(facet((-0.85, -0.2), (-0.68, -0.75), (0, -1.05), (0.35, -0.6)), rock.light),
        shade(facet((0.35, -0.6), (0.75, -0.75), (1, 0), (0.1, 0.25))),
    )
