"""What lies flat on a floor. It is faint and mostly unfilled, so that a room reads as open."""

from ..furniture.brush import polygon, star
from .pen import (
    FAR,
    GREY,
    NEAR,
    PALE,
    WHITE,
    around,
    band,
    bar,
    blob,
    both,
    box,
    disc,
    discs,
    down,
    faint,
    line,
    named,
    part,
    put,
    solid,
    stones,
    turn,
    wheel,
)
from .things import BONE, BOOK, HEAD, SKULL

RUNES = (
    "M-3 5V-5L3-1-3 2",
    "M0 5V-5M-4-4 0 0 4-4",
    "M3-5-3-1 3 1-3 5",
    "M-3 5V-5L3 5V-5",
    "M-4 5 0-5 4 5",
)


def web() -> str:
    ends = [(48, 2), (38, 21), (22, 37), (2, 48)]
    d = "".join(f"M2 2L{x} {y}" for x, y in ends)
    for share in (0.42, 0.76):
        points = [(2 + (x - 2) * share, 2 + (y - 2) * share) for x, y in ends]
        d += "M{} {}".format(*points[0])
        for (a, b), (x, y) in zip(points, points[1:], strict=False):
            d += f"Q{(a + x) * 0.42} {(b + y) * 0.42} {x} {y}"
    return faint(d)


def litter() -> dict[str, str]:
    limbs = (
        both("M0-10q5-2 8 2M0-5q5-2 7 2M0 0q4-2 6 2", 0)
        + "M0-13V8M-4 8h8M-4 8-9 18l2 11M4 8l7 8-1 12M-7-11l-9 6-1 9M7-11l10 3 5-8"
    )
    return {
        "skeleton": put(line(limbs) + put(SKULL, 0, -21, 0, 0.8), 32, 32, -30),
        "bones": faint(put(BONE, 37, 42, -25) + put(HEAD, 24, 23, -20, 0.8), WHITE)
        + solid(discs([(21.4, 23.5), (26.2, 21.7)], 1.6)),
        "rubble": part(stones(1, (26, 28, 10), (42, 38, 7), (24, 45, 5)))
        + faint(stones(9, (44, 20, 4), (11, 36, 3), (38, 52, 3), (54, 46, 2.5)), WHITE),
        "debris": faint(
            bar(12, 20, 40, 14, 6) + bar(16, 50, 48, 28, 6) + bar(44, 44, 52, 52, 4), WHITE
        ),
        "stones": faint(
            put(box(-8, -5, 16, 10), 24, 26, 25)
            + put(box(-6, -5, 12, 10), 41, 41, -20)
            + stones(2, (21, 45, 4), (45, 21, 3)),
            WHITE,
        ),
        "potsherds": faint(
            "M18 30q2-12 15-12l-1 7-6 2-1 6zM38 30l9-3-3 10zM26 42l9-2-2 8zM44 44l5 1-3 4z", WHITE
        ),
        "books": faint(
            put(BOOK, 38, 41, -15) + put(box(-6, -8, 12, 16) + "M-3-8v16", 21, 23, 25), WHITE
        ),
        "web": web(),
        "straw": faint(
            "M14 30l16-8M20 38l18-5M28 18l14 9M36 42l14-8M22 46l12 2M42 20l8 7M16 22l6 11"
        ),
        "moss": solid(blob(2, 29, 30, 19) + blob(3, 48, 46, 7, 5), PALE)
        + faint("M20 27h2M27 22h2M26 32h2M34 27h2M33 37h2M22 37h2M47 46h2"),
        "cracks": faint("M13 20l9 3 2 7 10 2 3 8 9 1 5 6M34 32l6-6 6-1"),
        "puddle": faint(blob(5, 31, 33, 22), PALE) + faint("M24 32q3-3 6 0t6 0"),
        "stain": solid(
            blob(8, 29, 30, 17, 9, 0.6) + disc(46, 42, 4) + disc(17, 46, 2.5) + disc(46, 19, 2),
            GREY,
        ),
        "pebbles": faint(stones(4, (22, 25, 4), (42, 36, 3.2), (27, 44, 2.4)), WHITE),
        "grate": part(disc(32, 32, 17), PALE) + line("M23 18v28M32 15v34M41 18v28M15 32h34"),
    }


def rails() -> dict[str, str]:
    sleepers = "".join(box(12, y, 40, 6) for y in (5, 21, 37, 53))
    bent = "".join(turn(box(12, 61, 40, 6), angle, 64, 64) for angle in (14, 45, 76))
    return {
        "rails": solid(sleepers, GREY) + line(down(NEAR, FAR - NEAR, (20, 44))),
        "rails-bend": solid(bent, GREY)
        + line(f"M20 {FAR}V64A44 44 0 0 1 64 20H{FAR}M44 {FAR}V64A20 20 0 0 1 64 44H{FAR}"),
        "rails-end": solid(sleepers, GREY)
        + line(down(10, FAR - 10, (20, 44)))
        + part(box(9, 4, 46, 10)),
    }


def coverings() -> dict[str, str]:
    def edge(inset: float) -> str:
        return f"M{NEAR} {inset}H{FAR}"

    def corner(inset: float) -> str:
        return f"M{inset} {FAR}V{inset}H{FAR}"

    def sides(inset: float) -> str:
        return down(NEAR, FAR - NEAR, (inset, 64 - inset))

    def end(inset: float) -> str:
        return f"M{inset} {FAR}V{inset}H{64 - inset}V{FAR}"

    half = "M0-27Q6-26 7-16L21-21 24-15Q14-9 14 0T24 17L20 23 7 17Q3 19 0 27"
    points = around(96, 96, 70, 5)
    runes = "".join(turn(put(RUNES[i % 5], 96, 16.5), i * 24, 96, 96) for i in range(15))
    return {
        "rug-edge": band(edge(15), 5, PALE) + faint(edge(8)),
        "rug-corner": band(corner(15), 5, PALE) + faint(corner(8)),
        "runner": band(sides(16), 4, PALE) + faint(sides(10)),
        "runner-end": band(end(16), 4, PALE) + faint(end(10) + down(4, 6, range(12, 53, 5))),
        "round-rug": band(disc(64, 64, 49), 5, PALE)
        + band(star(64, 64, 30, 18, 8), 2.4, PALE)
        + faint(disc(64, 64, 56)),
        "pelt": faint(both(put(half, 32, 32)), PALE),
        "dais-edge": line(edge(3) + edge(13)),
        "dais-corner": line(corner(3) + corner(13)),
        "mosaic": band(disc(96, 96, 82), 6, PALE)
        + solid(wheel("M0 0V-72L13-13z", 96, 96, 4) + wheel("M0 0V-46L8-19z", 96, 96, 4, 45), PALE)
        + band(star(96, 96, 72, 18.4, 4), 1.6)
        + faint(disc(96, 96, 90)),
        "magic-circle": band(polygon(points[i * 2 % 5] for i in range(5)), 2.8)
        + faint(disc(96, 96, 89) + disc(96, 96, 70) + runes),
    }


def symbols() -> dict[str, str]:
    drawn = litter() | rails() | coverings()
    return named("interior-", drawn) | {"blood": drawn["stain"]}
