"""Hearths and lights."""

from random import Random

from ..cutting import cut
from ..palette import Ramp
from ..shapes import blob, dots, ring
from ..svg import at, box, circle, cord, dashes, glaze, join, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    bowl,
    contact,
    disc,
    drum,
    glow,
    halo,
    panel,
    polygon,
    rock,
    rod,
    slab,
    spokes,
    strewn,
    studs,
)

SOOT = "#2a1f20"
CHARRED = Ramp("#241a19", "#45302a", "#6d4c38")


def log_fire(x: float, y: float, r: float) -> str:
    logs = (f"M{x - r * 1.3} {y + r * dy}l{r * 2.6} {-2 * r * dy}" for dy in (0.45, -0.35))
    return join(
        it.embers(strewn(Random(x), x, y, r * 1.25, r * 0.7, 14), 3),
        *(rod(d, CHARRED, r * 0.36) for d in logs),
        it.flames(x, y, r),
    )


def chimney(x: float, w: float, depth: float, stone: Ramp) -> str:
    """The back and the two cheeks of a fireplace."""
    line = f"M{x + 5} {depth}V5H{x + w - 5}V{depth}"
    walls = f"M{x} {depth}V.6h{w}V{depth}h-10V10H{x + 10}V{depth}z"
    return join(
        halo(walls, 2.4),
        path(walls, stone.dark, LINE),
        dashes(line, stone.mid, 7, 8.6, 1, 11, 1),
        dashes(line, stone.light, 5, 0, 1, 6.6, 23, strength=0.55),
    )


def hearth() -> str:
    return join(
        contact(box(4, 0, 56, 46)),
        slab(4, 0, 56, 46, m.STONE, 2),
        stroke("M23 35V46M41 35V46", m.STONE.deep, 0.6),
        rect(13, 8, 38, 27, SOOT, FINE),
        glow(32, 30, 28),
        log_fire(32, 22, 12),
        chimney(4, 56, 36, m.BRICK),
    )


def fireplace() -> str:
    return join(
        contact(box(10, 0, 108, 52)),
        slab(10, 0, 108, 52, m.GRANITE, 2),
        stroke("M37 40V52M64 40V52M91 40V52", m.GRANITE.deep, 0.7),
        rect(26, 8, 76, 32, SOOT, FINE),
        wash(blob(Random("ash"), 64, 28, 33, 12), m.STONE.mid, 0.3),
        glow(64, 30, 33),
        rod("M46 16V38M82 16V38", m.IRON, 2),
        it.flames(51, 26, 9, 6),
        it.flames(77, 26, 9.5, 6),
        log_fire(64, 25, 15),
        chimney(17, 94, 41, m.STONE),
        panel(13, 0.6, 102, 10, m.WALNUT, 1),
        paired(64, circle(24, 5.6, 3, m.GOLD.mid, 0.6), circle(24, 5.6, 1.5, m.WHITE)),
        rod("M29 43H99", m.IRON, 1.6),
        paired(64, ball(29, 43, 2.3, m.GOLD)),
        rod("M114 20l1 26m0-4-3 2", m.IRON, 1.2, 0.5),
    )


def oven() -> str:
    return join(
        contact(box(5, 1, 54, 53)),
        slab(5, 1, 54, 53, m.STONE, 3),
        halo(disc(32, 24, 22), 2.5),
        ball(32, 24, 22.5, m.BRICK, LINE),
        glaze(disc(32, 24, 17) + disc(32, 24, 11.5), m.BRICK.deep, 0.6, 0.8),
        spokes(32, 24, 17, 22, 17, m.BRICK.deep, 0.5),
        spokes(32, 24, 11.5, 17, 12, m.BRICK.deep, 0.5),
        spokes(32, 24, 6, 11.5, 7, m.BRICK.deep, 0.5),
        drum(32, 21, 6, m.STONE, FINE),
        circle(32, 21, 3.2, m.DARK),
        path("M19 49V44Q19 34 32 34T45 44v5z", m.STONE.light, 1),
        path("M23 49V45Q23 38 32 38T41 45v4z", SOOT, 0.6),
        it.embers([(27, 46), (30, 44), (33, 46.5), (36, 44), (37.5, 46.5), (32, 42)], 2.6),
        glow(32, 49, 13),
        it.loaf(52, 47, 60),
    )


def cauldron() -> str:
    brew = Ramp("#4c5a26", "#7c8a36", "#bcc564")
    return join(
        glow(32, 32, 31),
        rod("M12 20 52 44M12 45 52 19M32 8V56", CHARRED, 4.5),
        it.flames(32, 32, 24, 13),
        halo(disc(32, 32, 17)),
        paired(32, rod(disc(13.5, 32, 3.2), m.IRON, 1.3, 0.5)),
        ball(32, 32, 17.5, m.IRON, LINE),
        circle(32, 32, 14.5, m.IRON.light, FINE),
        bowl(32, 32, 12.4, brew),
        it.fruit([(27, 29), (35, 37), (28, 36)], Ramp(brew.dark, brew.light, m.WHITE), 2.6),
        rod("M34 30 47 15", m.PINE, 2.2),
    )


def forge() -> str:
    rng = Random("forge")
    bellows = "M0-3Q12-14 24-13 31 0 24 13 12 14 0 3z"
    return join(
        contact(box(5, 1, 80, 53)),
        slab(5, 1, 80, 53, m.GRANITE, 2),
        dashes(box(10, 6, 70, 43), m.GRANITE.deep, 9, 0.7, 12),
        rect(15, 11, 60, 33, SOOT, 1, 3),
        dots(strewn(rng, 45, 28, 27, 13, 26), m.IRON.dark, 5),
        it.embers(strewn(rng, 45, 28, 23, 11, 40)),
        glow(45, 30, 30, "#ff8030"),
        it.flames(45, 27, 10),
        block(24, 0.6, 42, 13, m.BRICK),
        rect(31, 3.5, 28, 6, m.DARK),
        rod("M56 33 68 57", m.IRON, 2),
        stroke("M54 29l4 8", m.FIRE.light, 2),
        at(
            90,
            27,
            contact(bellows, 3.4),
            rod("M-14 0H2", m.BRONZE, 3.4),
            rod("M24 0H34", m.OAK, 3.4),
            path(bellows, m.LEATHER.dark, LINE),
            path("M2-2Q13-10 22-9 27 0 22 9 13 10 2 2z", m.OAK.mid, 0.6),
            dashes("M4-4Q13-12 23-11 29 0 23 11 13 12 4 4", m.GOLD.mid, 1, 1, 2.4),
            circle(17, 0, 2.2, m.OAK.deep),
        ),
    )


def brazier() -> str:
    return join(
        glow(32, 32, 31),
        contact(disc(32, 32, 15), 3.4),
        rod("M18 18 46 46M46 18 18 46", m.IRON, 3.6),
        drum(32, 32, 16, m.BRONZE),
        studs(32, 32, 14, 12, m.GOLD),
        circle(32, 32, 12, SOOT, FINE),
        it.embers(ring(32, 32, 8.6, 8.6, 12), 3),
        it.flames(32, 32, 10.5),
    )


def campfire() -> str:
    rng = Random("campfire")
    return join(
        wash(blob(rng, 32, 32, 22, 22), SOOT, 0.85),
        *(rock(rng, x, y, rng.uniform(4.6, 6), m.ROCK) for x, y in ring(32, 32, 20, 20, 11)),
        glow(32, 32, 31, strength=0.06),
        rod("M29 18l6 28", CHARRED, 4.4),
        log_fire(32, 32, 11.5),
    )


def candles() -> str:
    """Five on an iron stand."""
    arms = ring(32, 28, 13, 13, 4)
    scrolls = "M32 19q0 9 9 9-9 0-9 9 0-9-9-9 9 0 9-9"
    return join(
        glow(32, 28, 28, "#ffd070", 0.07),
        contact("M19 28H45M32 15V41", 4),
        rod(disc(32, 28, 8.5), m.IRON, 1.5, 0.5),
        rod(scrolls + "M19 28H45M32 15V41", m.IRON, 2, 0.6),
        *(
            circle(x, y, 4.6, m.GOLD.dark, 0.9) + circle(x, y, 3, m.WHITE) + it.wick(x, y)
            for x, y in (*arms, (32, 28))
        ),
    )


def torch() -> str:
    return join(
        glow(32, 22, 22, strength=0.1),
        halo("M26 1h12M32 2V18", 3),
        block(25, -1, 14, 5, m.IRON, 1, FINE),
        rod("M32 3V18", m.OAK, 4),
        cord("M28.5 9h7", m.IRON.light, 1.8, 0.6),
        circle(32, 20, 5.5, m.IRON.dark, FINE),
        it.flames(32, 21, 9.5, 7),
    )


def lantern() -> str:
    corners = ring(32, 20, 9, 9, 6)
    return join(
        glow(32, 21, 21, "#ffd070", 0.1),
        halo(polygon(corners)),
        path(polygon(corners), m.FIRE.light, LINE),
        circle(32, 20, 6, "#fff3c0"),
        stroke("".join(f"M32 20 {x} {y}" for x, y in corners), m.IRON.dark, 1.1),
        ball(32, 20, 3.6, m.BRONZE),
        block(26, -1, 12, 4.5, m.IRON, 1, FINE),
        rod("M32 3V19", m.IRON, 1.8, 0.5),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("fireplace", 2, 1, fireplace()),
        **cut("forge", 2, 1, forge()),
        "hearth": hearth(),
        "oven": oven(),
        "cauldron": cauldron(),
        "brazier": brazier(),
        "campfire": campfire(),
        "candles": candles(),
        "torch": torch(),
        "lantern": lantern(),
    }
