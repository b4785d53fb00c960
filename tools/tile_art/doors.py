"""Doors as they stand in play, and the marks that go on them.

A fitting lies east to west, over a doorway or any floor. Its `half` is the west leaf of a pair.
"""

from .palette import CREAM, GOLD, INK, IRON, MASONRY, PURPLE, WOOD, ramp
from .paving import flagstones
from .shapes import dots, shade
from .svg import at, box, circle, cord, join, path, rect, stroke
from .walls import doorway, jamb

GLASS = ramp("4f93b8 9fd6ea e6f8fc")
# Where a fitting begins and ends between two jambs, and where a half ends.
WEST, EAST, SEAM = 8, 56, 64


def posts(end: int) -> str:
    """The middle stones of the jambs, which hold a fitting where there is no doorway."""
    sides = (-4, EAST) if end == EAST else (-4,)
    return join(*(rect(x, 21, 12, 22, MASONRY.light, 1.6) for x in sides))


def leaf(length: float, depth: float) -> str:
    """A planked leaf that runs east from its hinge at 0,0."""
    top, bands = -depth / 2, (-depth / 5, depth / 5)
    planks = range(8, int(length) - 2, 8)
    return join(
        rect(0, top, length, depth, WOOD.mid),
        rect(0, top, length, depth / 4.4, WOOD.light),
        stroke("".join(f"M{x} {top}v{depth}" for x in planks), WOOD.dark, 0.9),
        stroke("".join(f"M1 {y}H{length - 1}" for y in bands), IRON.dark, depth / 8.5),
        rect(0, top, length, depth, "none", 1.6),
    )


def closed(end: int) -> str:
    ring = 32 if end == EAST else 55
    return join(
        shade(box(9, 42, end - 9, 6)),
        at(WEST, 32, leaf(end - WEST, 22)),
        circle(ring, 32.5, 4.2, GOLD.mid, 1),
        circle(ring, 32.5, 1.7, WOOD.dark),
        posts(end),
    )


def swung(end: int) -> str:
    """The leaf stands back against its jamb, and an arc on the floor shows its sweep."""
    return join(
        stroke("M52 14A40 40 0 0 1 25 56", INK, 1.2, 0.3),
        shade("M14 12 20 14 31 60 22 61z"),
        posts(end),
        at(12.5, 12, leaf(47, 10), circle(40, -6.5, 2.6, GOLD.mid, 1), turn=79),
        circle(12.5, 12, 3.4, IRON.light, 1.2),
    )


def bars_between(end: int) -> range:
    return range(14, end - 3, 9)


def portcullis(end: int) -> str:
    bars = bars_between(end)
    return join(
        shade("".join(box(x + 1, 20, 4, 34) for x in bars), 0.22),
        cord("".join(f"M{x} 14V45" for x in bars), IRON.mid, 3, 1.1),
        path("".join(f"M{x - 3} 44l3 8 3-8z" for x in bars), IRON.light, 1),
        cord(f"M6 24H{end + 2}M6 38H{end + 2}", IRON.dark, 3, 1),
        dots([(x, y) for x in bars for y in (24, 38)], CREAM, 1.5),
        posts(end),
    )


def raised(end: int) -> str:
    """Only the tips show overhead, and the sockets in the floor."""
    bars = bars_between(end)
    return join(
        dots([(x, 42) for x in bars], INK, 4, 0.55),
        path("".join(f"M{x - 3} 23l3 8 3-8z" for x in bars), IRON.light, 1),
        cord(f"M6 22H{end + 2}", IRON.mid, 3, 1),
        posts(end),
    )


def window(end: int) -> str:
    width = end - WEST + (2 if end == SEAM else 0)
    panes = range(WEST, end, (end - WEST) // 2)
    return join(
        shade(box(WEST, 52, width, 5)),
        rect(WEST, 11, width, 42, MASONRY.light, 1.6),
        rect(WEST + 1, 48, width - 2, 4, MASONRY.mid),
        rect(WEST, 22, width, 20, GLASS.mid),
        rect(WEST, 37, width, 5, GLASS.dark),
        stroke("".join(f"M{x + 6} 35l7-9m-1 9 4-5" for x in panes), GLASS.light, 1.6),
        cord(f"M{panes[1]} 23V41M{end} 23V41M6 22H{end + 2}M6 42H{end + 2}", WOOD.light, 2, 0.8),
        posts(end),
    )


def padlock() -> str:
    return join(
        shade("M25 31h21v18H25z", 0.35),
        cord("M25.5 30v-6a6.5 6.5 0 0 1 13 0v6", IRON.light, 3.2, 1.3),
        rect(20.5, 28, 23, 18, GOLD.mid, 1.6, 3),
        stroke("M24 31.5H40", GOLD.light, 1.8),
        circle(32, 36, 2.6, INK),
        stroke("M32 37v5", INK, 2.2),
    )


def key() -> str:
    shape = "M-4 0H20M12 0v7M19 0v8M-4 0a7 7 0 1 0-14 0 7 7 0 1 0 14 0"
    drawn = at(1.5, 3, stroke(shape, INK, 6, 0.25)), cord(shape, GOLD.mid, 3.6, 1.3)
    return at(32, 32, *drawn, stroke("M-3-1H19", GOLD.light, 1.1), turn=-35)


def secret(emblem: str) -> str:
    """A dashed frame and a badge, in the one colour that says: players do not see this."""
    dashes = "M3 13V3h10M26 3h10M61 28v8M61 51v10H51M38 61H26M13 61H3V51M3 38V26"
    return join(
        cord(dashes, PURPLE.light, 2.6, 0.9),
        at(50, 14, circle(0, 0, 12.5, PURPLE.mid, 1.5), emblem),
    )


def tiles() -> dict[str, str]:
    fittings = {
        "door": closed,
        "door-open": swung,
        "portcullis": portcullis,
        "portcullis-open": raised,
        "window": window,
    }
    letter = stroke(
        "M4.5 -5C1 -9 -6 -7 -4.5 -2.5C-3.5 0.5 3.5 -0.5 4.5 2.5C6 7 -1 9 -4.5 5", CREAM, 2.8
    )
    eye = path("M-9 0q9-10 18 0-9 10-18 0z", CREAM) + circle(0, 0, 3, INK)
    return {
        "play-doorway": doorway(),
        "play-doorway-half": join(flagstones(0), shade(box(8, 0, 4, 64), 0.2), jamb(-4)),
        **{f"play-{name}": draw(EAST) for name, draw in fittings.items()},
        **{f"play-{name}-half": draw(SEAM) for name, draw in fittings.items()},
        "play-key": key(),
        "play-locked": padlock(),
        "play-secret": secret(letter),
        "play-unfound": secret(eye + cord("M-6.5 6.5 6.5-6.5", CREAM, 1.8, 0.9)),
    }
