"""A wizard's instruments."""

from random import Random

from ..cutting import cut
from ..palette import Ramp
from ..shapes import dots, ring
from ..svg import at, circle, dashes, glaze, join, oval, path, rect, stroke, wash
from . import materials as m
from .brush import (
    FINE,
    ball,
    contact,
    disc,
    drum,
    glow,
    polar,
    polygon,
    rod,
    spokes,
    star,
    strewn,
)

RUNES = (
    "M0-4V4M0-4l3 2-3 2",
    "M-2 4V-4l4 3v5",
    "M0-4V4M-3-3 0 0 3-3",
    "M2-4-2 0 2 4M2 0h.1",
    "M0-4 3 0 0 4-3 0z",
    "M-3-4 3 4M3-4-3 4M-3-4h6",
    "M-2-4V4M2-4V4M-2-1l4 2",
)


def orrery() -> str:
    planets = (
        (10, 200, 2.4, m.CLAY),
        (16, -50, 3.6, m.WATER),
        (22, 70, 4.4, m.RED),
        (22, 160, 3, m.MARBLE),
    )
    return join(
        contact(disc(32, 32, 25)),
        drum(32, 32, 25.5, m.WALNUT),
        circle(32, 32, 21, m.BLUE.dark),
        dots(strewn(Random("stars"), 32, 32, 20, 20, 18), m.LINEN.mid, 0.8),
        rod(disc(32, 32, 22), m.GOLD, 1.6, 0.4),
        stroke(disc(32, 32, 10) + disc(32, 32, 16), m.GOLD.mid, 0.9),
        *(
            rod("M32 32 {} {}".format(*polar(32, 32, far, angle)), m.BRONZE, 1.2, 0.4)
            + ball(*polar(32, 32, far, angle), r, color)
            for far, angle, r, color in planets
        ),
        path(star(32, 32, 8, 5, 10), m.GOLD.light, 0.5),
        ball(32, 32, 5, m.GOLD, 0.5),
    )


def crystal_ball() -> str:
    glass = Ramp("#7a6cc4", "#aea6ec", "#f2eeff")
    return join(
        contact(disc(32, 32, 22)),
        dashes(disc(32, 32, 23), m.GOLD.mid, 2.6, 0.9, 0.9),
        drum(32, 32, 22, m.PURPLE),
        spokes(32, 32, 17, 21.5, 11, m.PURPLE.dark, 1.2),
        glow(32, 32, 24, "#d8ccff"),
        path(star(32, 32, 15, 9, 4, 45), m.GOLD.mid, FINE),
        ball(32, 32, 10.5, glass, 0.9),
        glaze("M27 36q7 5 10-2t-5-5", m.WHITE, 1, 0.6),
        circle(28, 27.5, 1.8, m.WHITE),
    )


def telescope() -> str:
    legs = "".join("M32 32 {} {}".format(*polar(32, 32, 22, angle)) for angle in (15, 135, 255))
    tubes = ((-27, 10, 4), (-18, 16, 7), (-3, 24, 10), (20, 6, 13))
    return join(
        contact(legs, 4),
        rod(legs, m.WALNUT, 3.4),
        drum(32, 32, 8, m.IRON, FINE),
        at(
            32,
            32,
            glaze("M-22 4H22", m.SHADOW, 9, 0.22),
            *(
                rect(x, -w / 2, length, w, m.GOLD.dark, 0.9, 0.8)
                + rect(x + 0.5, -w * 0.36, length - 1, w * 0.58, m.GOLD.mid)
                + rect(x + 0.5, -w * 0.25, length - 1, w * 0.2, m.GOLD.light)
                for x, length, w in tubes
            ),
            rect(2, -5.2, 12, 10.4, m.BLUE.mid, 0.6),
            stroke("M3.5-1.5h9", m.BLUE.light, 2),
            oval(26, 0, 2.4, 5.6, m.CRYSTAL.light, FINE),
            turn=-42,
        ),
    )


def magic_circle() -> str:
    points = ring(96, 96, 66, 66, 7, -1.75)
    lines = join(
        *(disc(96, 96, r) for r in (86, 66, 20)), polygon(points[i * 3 % 7] for i in range(7))
    )
    runes = join(
        *(
            at(
                *polar(96, 96, 76, i * 360 / 21),
                f'<path d="{RUNES[i * 3 % 7 - i // 7]}"/>',
                turn=i * 360 / 21 + 90,
            )
            for i in range(21)
        )
    )
    return join(
        wash(disc(96, 96, 86), "#24123c", 0.42),
        glaze(lines, "#9a5cf0", 9, 0.16),
        glaze(lines, "#9a5cf0", 4.5, 0.5),
        stroke(lines, "#eadcff", 1.5),
        f'<g fill="none" stroke="#eadcff" stroke-width="1.4">{runes}</g>',
        glow(96, 96, 20, "#c8a4ff", 0.1),
        stroke("M84 96q12-12 24 0-12 12-24 0" + disc(96, 96, 3), "#eadcff", 1.4),
        dots(points, "#eadcff", 8),
        dots(points, m.PURPLE.mid, 5),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("magic-circle", 3, 3, magic_circle()),
        "orrery": orrery(),
        "crystal-ball": crystal_ball(),
        "telescope": telescope(),
    }
