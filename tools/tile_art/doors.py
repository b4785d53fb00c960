"""Doors and windows, as tiles and as they stand in play, and the marks that go on them.

A fitting lies east to west, over a doorway or any floor. Its `half` is the west leaf of a pair.
Three in a row have a `middle` too.
"""

from .palette import CREAM, GOLD, INK, IRON, PURPLE, ramp
from .paving import flagstones
from .shapes import dots, shade
from .svg import at, box, circle, cord, join, path, rect, stroke, transposed, turned
from .walls import STONE, stone, wall

GLASS = ramp("5d9fc2 a8dcee eefafc")
OAK = ramp("5e3420 a45f2e cf8c48")
# Where a fitting begins and ends between two jambs, and where a half ends.
WEST, EAST, SEAM = 8, 56, 64


def jambs(end: int) -> str:
    sides = (-4, EAST) if end == EAST else (-4,)
    return join(*(stone(x, 20, 12, 24, STONE.light, 2.2) for x in sides))


def doorway(end: int = EAST) -> str:
    sides = (-4, EAST + 4) if end == EAST else (-4,)
    return flagstones(0) + join(*(rect(x, -2, 8, 68, STONE.mid, 1.6) for x in sides))


def leaf(length: float, handle: float) -> str:
    """A planked leaf that runs east from its hinge at 0,0, with a ring on each face."""
    straps = "".join(box(x, -6, 3.4, 12) for x in (5, length - 20))
    return join(
        *(circle(handle, y, 2.8, GOLD.mid, 1.1) for y in (-7.5, 7.5)),
        rect(0, -6, length, 12, OAK.mid),
        rect(0, -6, length, 3.6, OAK.light),
        stroke(f"M0 -2H{length}M0 2H{length}", OAK.dark, 0.7, 0.7),
        path(straps, IRON.dark),
        rect(0, -6, length, 12, "none", 2),
    )


def closed(end: int) -> str:
    length = end - WEST
    return join(
        shade(box(WEST, 38, length, 6), 0.3), at(WEST, 32, leaf(length, length - 8)), jambs(end)
    )


def great_door() -> tuple[str, str]:
    """The west wing and the middle of a pair of leaves that is three cells wide."""
    west = join(shade(box(-56, 38, 88, 6), 0.3), at(-56, 32, leaf(88, 80)))
    return at(64, 0, west) + jambs(SEAM), west + transposed(turned(3, west))


def swung(end: int) -> str:
    """The leaf stands ajar, and a broken arc on the floor shows its sweep."""
    return join(
        stroke("M53 30v4m-.6 4-.9 3.6m-1.4 4-1.6 3.4", INK, 1.3, 0.55),
        shade("M10 34 41 62 33 63 8 42z"),
        at(9, 27, leaf(44, 37), turn=42, scale=0.92),
        jambs(end),
    )


def bars_between(end: int) -> range:
    return range(14, end - 3, 9)


def portcullis(end: int) -> str:
    bars = bars_between(end)
    return join(
        shade("".join(box(x, 34, 4, 13) for x in bars), 0.3),
        cord(f"M6 32H{end + 2}", IRON.mid, 3.4, 1.2),
        *(circle(x, 32, 3.5, IRON.light, 1.5) for x in bars),
        jambs(end),
    )


def raised(end: int) -> str:
    """Only its sockets show, in a groove in the floor."""
    return join(
        shade(box(WEST, 28, end - WEST, 8), 0.2),
        dots([(x, 32) for x in bars_between(end)], INK, 3.6, 0.6),
        jambs(end),
    )


def window(end: int) -> str:
    width = end - WEST + (2 if end == SEAM else 0)
    panes = range(WEST, end, (end - WEST) // 2)
    return join(
        rect(WEST, 20, width, 24, "#c9c3b8", 2),
        rect(WEST, 26, width, 12, GLASS.mid),
        rect(WEST, 34.5, width, 3.5, GLASS.dark),
        stroke("".join(f"M{x + 7} 34l5-5m1 5 3-3" for x in panes), GLASS.light, 1.5),
        stroke(f"M{panes[1]} 26V38M{end} 26V38M6 26H{end + 2}M6 38H{end + 2}", INK, 1.6),
        jambs(end),
    )


def padlock() -> str:
    return join(
        cord("M26.5 30v-5a5.5 5.5 0 0 1 11 0v5", IRON.light, 2.8, 1.4),
        rect(22, 28, 20, 16, GOLD.mid, 1.8, 3),
        stroke("M25.5 31.3h13", GOLD.light, 1.6),
        circle(32, 35.4, 2.2, INK),
        stroke("M32 36v4.4", INK, 2),
    )


def key() -> str:
    shape = "M-4 0H20M12 0v7M19 0v8M-4 0a7 7 0 1 0-14 0 7 7 0 1 0 14 0"
    drawn = at(1.5, 3, stroke(shape, INK, 6, 0.25)), cord(shape, GOLD.mid, 3.6, 1.5)
    return at(29, 37, *drawn, stroke("M-3-1H19", GOLD.light, 1.1), turn=-35, scale=1.1)


def badge(x: float, y: float, radius: float, emblem: str) -> str:
    """In the one colour that says: players do not see this."""
    disc = circle(0, 0, 13.5, CREAM, 1.4) + circle(0, 0, 11.6, PURPLE.mid)
    return at(x, y, disc, emblem, scale=radius / 13.5)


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
    door, pane = doorway() + closed(EAST), wall("ew") + window(EAST)
    return {
        "interior-door-h": door,
        "interior-door-v": transposed(door),
        "interior-window-h": pane,
        "interior-window-v": transposed(pane),
        "door": door,
        "doorOpen": doorway() + swung(EAST),
        "play-doorway": doorway(),
        "play-doorway-half": doorway(SEAM),
        **{f"play-{name}": draw(EAST) for name, draw in fittings.items()},
        **{f"play-{name}-half": draw(SEAM) for name, draw in fittings.items()},
        "play-door-wing": great_door()[0],
        "play-door-middle": great_door()[1],
        "play-portcullis-middle": at(-72, 0, portcullis(2 * SEAM + 14)),
        "play-portcullis-open-middle": at(-72, 0, raised(2 * SEAM + 14)),
        "play-doorway-middle": flagstones(0),
        "play-key": key(),
        "play-locked": at(-14.4, -12, padlock(), scale=1.45),
        "play-secret": badge(32, 30, 23, letter),
        "play-unfound": badge(48.5, 15.5, 14.5, eye + cord("M-6.5 6.5 6.5-6.5", CREAM, 1.8, 0.9)),
    }
