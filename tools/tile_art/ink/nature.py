"""Trees, undergrowth, crops, dead wood and rocks, from above."""

import math
from collections.abc import Callable
from random import Random

from ...catalog import FAMILIES
from .barriers import strip
from .dungeon import crystals
from .pen import (
    FAR,
    GREY,
    NEAR,
    PALE,
    WHITE,
    around,
    blob,
    body,
    bold,
    box,
    disc,
    discs,
    down,
    faint,
    line,
    named,
    part,
    put,
    rays,
    rough,
    scallops,
    solid,
    stones,
    wheel,
)
from .things import caps, rock

TUFT = "M-2 0l-4-7M0 0v-10M2 0l4-7"


def crown(seed: int, r: float = 27, lobes: int = 11, fill: str = WHITE, x: float = 32) -> str:
    inner = rough(seed + 1, x, x, r * 0.58, max(4, lobes // 2 - 1), 0.3)
    curl = put("M-5 0q2-4 5-2 3-2 5 2", 0, 0, 90, max(r / 27, 0.7))
    leaves = "".join(put(curl, a, b, _bearing(a - x, b - x)) for a, b in inner)
    return body(scallops(rough(seed, x, x, r, lobes)), fill) + faint(leaves)


def _bearing(x: float, y: float) -> float:
    return math.degrees(math.atan2(y, x))


def conifer(seed: int, fill: str = WHITE) -> str:
    outer = body(scallops(rough(seed, 32, 32, 30, 13, 0.12), -0.55), fill)
    return outer + faint(scallops(rough(seed + 1, 32, 32, 16, 8), -0.5)) + solid(disc(32, 32, 2))


def branches(seed: int, r: float, count: int) -> str:
    rng = Random(seed)
    turns = [(i + rng.uniform(0, 0.4)) * 360 / count for i in range(count)]
    return "".join(
        put("M0 0 12 2 20-2 29 0M12 2l9 8M20-2l5-7", 32, 32, a, r / 29 * rng.uniform(0.8, 1))
        for a in turns
    )


def fronds(seed: int, r: float, count: int) -> str:
    return wheel(put("M0 0Q14-13 29-2 16 5 0 0z", 0, 0, 0, r / 29), 32, 32, count, seed * 23)


def tufts(seed: int, count: int, figure: str = TUFT, r: float = 19) -> str:
    return "".join(put(figure, x, y + 4) for x, y in rough(seed, 32, 32, r, count, 0.4))


def strewn(seed: int, count: int, figure: str) -> str:
    return "".join(put(figure, x, y, x * y) for x, y in rough(seed, 32, 32, 22, count, 0.5))


def rocks(seed: int) -> str:
    return (
        rock(1, 31, 31, 25) + rock(2, 53, 53, 5),
        rock(3, 25, 25, 19) + rock(4, 46, 40, 14) + rock(5, 22, 50, 8),
        rock(6, 34, 30, 24) + rock(8, 15, 48, 10),
    )[seed % 3]


def cactus(seed: int) -> str:
    arms = around(32, 32, 18, 3, seed * 50)
    ribs = rays(32, 32, 4, 15, 10) + "".join(rays(x, y, 3, 9.5, 6) for x, y in arms)
    return part(discs(arms, 7)) + body(disc(32, 32, 11)) + faint(ribs)


# Each draws a variant from its number.
VARIED: dict[str, Callable[[int], str]] = {
    "oak": crown,
    "birch": lambda n: crown(n + 10, 25, 15),
    "autumn-tree": lambda n: crown(n + 20),
    "blossom-tree": lambda n: crown(n + 30, 26, 13),
    "jungle-tree": lambda n: body(scallops(rough(n, 32, 32, 27, 9))) + faint(fronds(n, 18, 6)),
    "acacia": lambda n: body(scallops(rough(n, 32, 32, 29, 16, 0.3))) + faint(branches(n, 18, 4)),
    "fruit-tree": lambda n: (
        body(scallops(rough(n, 32, 32, 26, 10))) + solid(discs(rough(n, 32, 32, 17, 6, 0.5), 2.2))
    ),
    "willow": lambda n: (
        body(scallops(rough(n, 32, 32, 28, 16, 0.1))) + faint(wheel("M5 0q9-4 18 1", 32, 32, 11))
    ),
    "pine": conifer,
    "snowy-pine": lambda n: conifer(n + 10),
    "palm": lambda n: part(fronds(n, 30, 7)) + solid(disc(32, 32, 3.5)),
    "dead-tree": lambda n: bold(branches(n, 29, 5)) + solid(disc(32, 32, 5)),
    "giant-mushroom": lambda n: (
        body(disc(32, 32, 27), PALE)
        + faint(discs(rough(n, 32, 32, 19, 6, 0.2), 4) + disc(32, 32, 5), WHITE)
    ),
    "cactus": cactus,
    "bush": lambda n: (
        part(scallops(rough(n, 32, 32, 20, 9, 0.25))) + faint("M26 36q2 5 6 2 5 2 7-4")
    ),
    "snowy-bush": lambda n: (
        part(scallops(rough(n + 5, 32, 32, 20, 8, 0.25))) + faint("M33 39q5 1 7-4")
    ),
    "dry-bush": lambda n: faint(branches(n, 22, 6)),
    "bramble": lambda n: (
        part(scallops(rough(n, 32, 32, 26, 14, 0.3), -0.4), PALE)
        + faint(wheel("M2 3c14-14 20 4 9 2s0-12 6-13", 32, 32, 4, n * 30))
    ),
    "fern": lambda n: faint(fronds(n, 19, 6), WHITE),
    "reeds": lambda n: (
        faint(tufts(n, 3, "M-2 4l-5-12M0 4v-16M2 4l5-12M-7 6h14"))
        + solid(tufts(n, 3, box(-1.5, -15, 3, 7)))
    ),
    "tall-grass": lambda n: faint(tufts(n, 4, "M-2 3q-1-7-6-11M0 3q-1-8 1-14M2 3q1-6 6-10")),
    "tall-dry-grass": lambda n: faint(tufts(n + 5, 4, "M-2 3l-5-11M0 3l1-14M2 3l6-10")),
    "flowers": lambda n: faint(strewn(n, 3, scallops(around(0, 0, 2.6, 5), 1.1)), WHITE),
    "tufts": lambda n: faint(tufts(n, 2)),
    "toadstools": lambda n: caps((25, 22 + n * 4, 8), (40, 44 - n * 5, 6)),
    "glowing-mushrooms": lambda n: caps((29 + n * 2, 32, 9)) + faint(rays(32, 32, 16, 21, 8)),
    "leaves": lambda n: faint(strewn(n, 3, "M-5 0Q0-5 5 0 0 5-5 0z")),
    "twigs": lambda n: faint(strewn(n, 2, "M-10 0 0 1 10-2M0 1l6 5")),
    "lily-pads": lambda n: faint(strewn(n, 3, "M0 0 7-3A7.6 7.6 0 1 0 7 3z"), WHITE),
    "shells": lambda n: faint(strewn(n, 2, "M0 4-5-1Q0-8 5-1zv-8"), WHITE),
    "gravel": lambda n: faint(stones(n, *((x, y, 2.8) for x, y in rough(n, 32, 32, 22, 4, 0.6)))),
    "rocks": rocks,
    "snowy-rocks": rocks,
    "red-rocks": rocks,
}


def log() -> str:
    bark = "M26 27h37M56 37h43M77 28h25"
    trunk = body("M14 19H112l6 6-5 5 6 6-7 9H14z") + faint(bark)
    return trunk + body(disc(14, 32, 7, 13)) + faint(disc(14, 32, 2.5, 6))


def ribcage() -> str:
    spans = (34, 46, 52, 50, 42, 30)
    ribs = "".join(
        f"M{x} 64q0 {reach * 0.8} 20 {reach}q-13 {-reach * 0.3}-13 {-reach}z"
        for x, span in zip(range(58, 140, 16), spans, strict=True)
        for reach in (-span, span)
    )
    spine = "".join(box(x, 59, 12, 10, 3) for x in range(50, 160, 12))
    skull = body("M6 58 30 47q22-4 22 17T30 81L6 70z") + solid(
        disc(36, 56, 5, 4) + disc(36, 72, 5, 4)
    )
    return part(ribs) + part(spine + "M170 60l17 10-17-2z") + skull


def others() -> dict[str, str]:
    boulder = rock(2, 94, 86, 29) + rock(11, 56, 56, 52) + rock(5, 38, 104, 17)
    heads = [(x, y) for x in (11, 32, 53) for y in (16, 48)]
    boughs = "M120 24l24-18 3 4-14 15M150 39l26 18 3-4-16-15M190 27l22-17 3 4-13 14"
    return {
        "great-tree": crown(3, 88, 19, x=96) + faint(scallops(rough(4, 96, 96, 30, 8))),
        "wheat": faint("".join(f"M{x} {y}q0-9 4-16" for x in range(3, 64, 8) for y in (24, 56))),
        "cabbages": faint(
            "".join(
                scallops(around(x, y, 5.5, 5, x), 0.8) + f"M{x - 2} {y - 2}q5 0 3 4"
                for x, y in heads
            ),
            WHITE,
        ),
        "vines": strip([1, 3], 8, PALE, line, 7)
        + solid(discs([(14, 30), (19, 30), (16.5, 34), (44, 31), (49, 31), (46.5, 35)], 2)),
        "tracks": solid(
            disc(26, 14, 3, 6) + disc(26, 24, 2.5) + disc(38, 42, 3, 6) + disc(38, 52, 2.5), GREY
        ),
        "paw-prints": solid(
            "".join(
                put(disc(0, 0, 3.5) + discs([(-4.5, -5), (0, -7), (4.5, -5)], 1.7), x, y)
                for x, y in ((26, 20), (38, 50))
            ),
            GREY,
        ),
        "stump": part(wheel("M11-7Q18-2 25 0 18 3 11 7z", 32, 32, 5, 10), GREY)
        + body(blob(3, 32, 32, 18, 8, 0.1))
        + faint(disc(32, 32, 9.5) + disc(32, 32, 4)),
        "log": log(),
        "fallen-tree": part(boughs)
        + body("M6 6 20 14 18 4 36 19 250 29v5L36 45 20 60l1-10L6 56l7-14-9-6 9-6-9-8 10-1z")
        + faint("M36 27h50M60 37h60M110 30h60"),
        "driftwood": part(
            "M8 20 28 27 86 25l24-14 3 4-16 14 23 6-1 5-30-3-58 2-18 9-3-5 11-10L6 25z"
        )
        + faint("M38 32h40"),
        "great-boulder": boulder,
        "snowy-great-boulder": boulder,
        "red-great-boulder": boulder,
        "ice-spikes": crystals(PALE),
        "vent": part(blob(2, 32, 32, 26, 8, 0.2), PALE)
        + faint(rays(32, 32, 12, 19, 9))
        + solid(stones(1, (32, 32, 10))),
        "ribcage": ribcage(),
        "stepping-stones": part(blob(1, 28, 16, 15, 6, 0.2) + blob(2, 36, 48, 15, 6, 0.2)),
        "log-bridge": solid(box(18, 0, 28, 64), WHITE)
        + bold(down(NEAR, FAR - NEAR, (18, 46)))
        + faint("M26 6v22M38 20v26M30 40v18"),
    }


def symbols() -> dict[str, str]:
    varied = {
        f"{name}-{number}": draw(number)
        for name, draw in VARIED.items()
        for number in range(1, FAMILIES[f"outdoor-{name}"]["variants"] + 1)
    }
    return named("outdoor-", varied | others()) | {"tree": crown(1), "town-tree": crown(2, 25, 9)}
