"""Stairs, pillars, hazards and the other things that lie on a floor but are not furniture."""

from random import Random

from . import palette as p
from .docks import deck, pile
from .furnishings import LINE, slab
from .landmarks import skull
from .palette import mix
from .plants import broadleaf, flowers
from .props import headstone
from .relief import boulder
from .shapes import blob, dots, scatter, shade, stamp
from .svg import at, box, cord, join, oval, path, rect, stroke
from .trades import stall


def stairs_up() -> str:
    """Steps that widen and brighten as they climb."""
    parts = [shade("M50 60 62 52V9L58 5z")]
    for i in range(5):
        y, half = 49 - i * 11.2, 19 + i * 2
        tread = mix(p.STONE.mid, p.CREAM, i / 4)
        parts += [
            rect(32 - half, y, 2 * half, 11.2, mix(p.STONE.dark, p.STONE.deep, 0.4 - i / 10), LINE),
            rect(32.6 - half, y + 0.6, 2 * half - 1.2, 6.6, tread),
        ]
    return join(*parts, path("M32 19 43 32H36V42H28V32H21z", p.GOLD.mid, 1.2))


def stairs_down() -> str:
    """Steps that narrow and sink into the dark."""
    parts = [rect(4, 4, 56, 56, p.STONE.light, LINE, 2), rect(9, 9, 46, 46, p.VOID, 1)]
    for i in range(5):
        inset, tread = i * 2, mix(p.STONE.mid, p.VOID, 0.1 + i * 0.19)
        parts.append(rect(10 + inset, 10 + i * 9, 44 - 2 * inset, 7.4, tread))
    return join(*parts, path("M32 47 43 34H36V24H28V34H21z", p.GOLD.mid, 1.2))


def trapdoor() -> str:
    return join(
        rect(8, 8, 48, 48, p.WOOD.deep, LINE, 2),
        rect(12, 12, 40, 40, p.WOOD.mid, 1),
        stroke("M13.5 50V13.5H50", p.WOOD.light, 1.4),
        stroke("M20 12V52M28 12V52M36 12V52M44 12V52", p.WOOD.dark, 0.9),
        *(rect(9, y, 28, 5, p.IRON.mid, 0.9, 2) for y in (18, 41)),
        dots([(x, y) for x in (14, 23, 32) for y in (20.5, 43.5)], p.IRON.light, 1.6),
        cord("M38 32a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0", p.GOLD.mid, 1.8),
    )


def pillar() -> str:
    return join(
        shade("M46 24 60 36V60H20L14 56z", 0.2),
        slab(12, 40, 38, 13, 5, p.STONE),
        path("M19 16V45q12 8 24 0V16z", p.STONE.light, LINE),
        shade("M35 16V48.5Q40 47 43 45V16z"),
        stroke("M24 24V45M30 24V47M36 24V46", p.STONE.dark, 1),
        slab(13, 4, 36, 13, 5, p.MARBLE),
    )


def rubble() -> str:
    stones = ((36, 27, 8), (20, 34, 7), (48, 40, 6), (32, 45, 10), (14, 50, 4), (47, 54, 3.5))
    return join(
        shade(blob(Random("dust"), 32, 39, 28, 20), 0.12),
        dots(scatter(Random("rubble"), 12, 9), p.STONE.dark, 2.4),
        *(boulder(*stone) for stone in stones),
    )


def pool() -> str:
    rng = Random("pool")
    rim = blob(rng, 32, 33, 29, 25, 11)
    return join(
        path(rim, p.SHADE, 5, 0.2, p.SHADE),
        path(rim, p.DEEP.dark, 1.2),
        at(4.5, 6.5, path(rim, p.WATER.mid), scale=0.88),
        stroke("M19 30q3-2 6 0t6 0M31 41q3-2 6 0t6 0M38 25h6", p.WATER.light, 1.3),
        boulder(13, 49, 5, p.STONE),
        boulder(21, 55, 3.5, p.STONE),
        boulder(51, 19, 4, p.STONE),
    )


def trap() -> str:
    spikes = [(x, y) for y in (24, 37, 50) for x in (19, 32, 45)]
    return join(
        rect(8, 8, 48, 48, p.IRON.mid, LINE, 2),
        rect(11.5, 11.5, 41, 41, p.VOID),
        path(stamp(spikes, "m-4 0 4-11 4 11z"), p.IRON.light, 0.7),
        path(stamp(spikes, "v-11l4 11z"), p.IRON.mid),
        path(stamp(spikes[1::3] + spikes[:1], "m-1.5-7 1.5-4 1.5 4z"), p.RED.mid),
    )


def cage() -> str:
    bars = "".join(f"M{x} 18V53" for x in (12, 20, 28, 36, 44, 52))
    return join(
        slab(9, 42, 46, 12, 4, p.IRON),
        shade(box(11, 16, 42, 28), 0.35),
        skull(32, 45, 1.2),
        cord(bars + "M12 34H52", p.IRON.light, 1.5),
        slab(9, 6, 46, 10, 4, p.IRON),
        rect(44, 31, 7, 7, p.GOLD.mid, 0.9, 1),
    )


def bars() -> str:
    uprights = "".join(f"M{x} 9V57" for x in range(8, 64, 16))
    return join(
        shade(box(0, 56, 64, 5), 0.2),
        cord("M-4 20H68M-4 47H68", p.IRON.mid, 3.4, 1),
        cord(uprights, p.IRON.light, 3.4, 1),
        path(stamp(((x, 11) for x in range(8, 64, 16)), "m-4 0 4-8 4 8z"), p.IRON.light, 1),
    )


def blood() -> str:
    rng = Random("blood")
    return join(
        path(blob(rng, 30, 33, 20, 15, 13) + blob(rng, 45, 44, 9, 7), p.WINE.dark),
        path(blob(rng, 28, 31, 13, 9), p.WINE.mid, opacity=0.7),
        dots([(12, 48), (51, 20), (20, 14)], p.WINE.dark, 4.5),
        dots([(56, 15), (8, 53), (33, 54), (42, 14)], p.WINE.dark, 2.4),
    )


def grave() -> str:
    return join(
        oval(32, 48, 17, 11, p.SOIL.dark, 1),
        oval(30.5, 46, 13, 7.5, p.SOIL.mid),
        headstone(32, 41, 3.6),
        flowers([(25, 49), (29, 52), (37, 50)]),
    )


def tiles() -> dict[str, str]:
    piles = (pile(x, y) for x in (8, 32, 56) for y in (11, 51))
    rails = cord("M-4 11H68M-4 51H68", p.WOOD.mid, 2.4)
    return {
        "interior-stairs-up": stairs_up(),
        "interior-stairs-down": stairs_down(),
        "interior-trapdoor": trapdoor(),
        "interior-pillar": pillar(),
        "interior-rubble": rubble(),
        "interior-pool": pool(),
        "stairsUp": stairs_up(),
        "stairsDown": stairs_down(),
        "pillar": pillar(),
        "tree": at(0, 0, broadleaf(Random("tree"), 16, 13.5, 12.5), scale=2),
        "bridge": join(deck(-8, 10, 80, 42), rails, *piles),
        "shop": at(0, 0, stall(15, 27, p.RED, p.GOLD.mid), scale=2.05),
        "grave": grave(),
        "trap": trap(),
        "cage": cage(),
        "bar": bars(),
        "blood": blood(),
    }
