"""Furniture, seen from above with a little of its front showing."""

from random import Random

from . import palette as p
from . import props
from .architecture import arch, texture
from .props import flame
from .shapes import dots, shade, shadow
from .svg import at, box, circle, join, oval, path, rect, stroke

LINE = 1.3
SPINES = (p.RED.mid, p.BLUE.mid, p.GOLD.mid, p.GREEN.mid, p.PLASTER.mid, p.PURPLE.mid, p.WINE.mid)


def slab(x: float, y: float, w: float, h: float, front: float, material: p.Ramp) -> str:
    """A block whose top is w by h, above a face `front` high."""
    return join(
        shade(box(x + 3, y + 4, w, h + front - 1)),
        rect(x, y, w, h + front, material.dark, LINE, 1.5),
        rect(x, y, w, h, material.mid, LINE, 1.5),
        stroke(f"M{x + 1.8} {y + h - 2}V{y + 1.8}H{x + w - 2}", material.light, 1.4),
    )


def candle(x: float, y: float) -> str:
    return (
        oval(x, y, 3.4, 1.8, p.GOLD.mid, 0.8)
        + rect(x - 1.4, y - 7, 2.8, 7, p.CREAM, 0.7)
        + flame(x, y - 7, 0.55)
    )


def coins(*places: tuple[float, float]) -> str:
    return (
        dots(places, p.GOLD.deep, 5)
        + dots(places, p.GOLD.mid, 3.6)
        + dots(places, p.GOLD.light, 1.5)
    )


def table() -> str:
    """Nearly fills its cell, so that several make one long table in either direction."""
    return join(
        rect(4, 52, 6, 10, p.WOOD.dark, LINE),
        rect(54, 52, 6, 10, p.WOOD.dark, LINE),
        slab(1, 1.5, 62, 53, 4, p.WOOD),
        stroke("M2 15H62M2 28H62M2 41H62", p.WOOD.dark, 0.8),
        stroke("M12 11h12M36 22h14M10 45h9m18 1h12", p.WOOD.light, 0.7, 0.7),
        shadow(24, 33, 10, 9),
        circle(22.5, 31, 9.5, p.MARBLE.mid, 1),
        at(22.5, 31, props.LOAF, scale=1.6, turn=-20),
        at(45, 38, props.MUG, scale=1.6),
        candle(43, 21),
    )


def bed() -> str:
    return join(
        slab(12, 5, 39, 50, 4, p.WOOD),
        rect(15, 10, 33, 42, p.PLASTER.light, 1, 2),
        rect(20, 12.5, 23, 10, "#ffffff", 0.9, 4),
        rect(13.5, 26, 36, 27, p.WINE.mid, 1.1, 2),
        path("M43 27h6V52H43z", p.WINE.dark),
        path("M30 35l6 7-6 7-6-7z", p.GOLD.mid),
        stroke("M17 34V50", p.WINE.light, 1.6),
        rect(13.5, 25, 36, 6, p.PLASTER.mid, 1, 2),
        *(rect(10, y, 43, 5.5, p.WOOD.light, LINE, 2.5) for y in (3, 52)),
    )


def case() -> str:
    """An open cupboard with shelves at y 33 and 53."""
    return join(
        slab(4, 5, 55, 8, 44, p.WOOD),
        rect(4, 13, 55, 44, p.WOOD.mid, LINE),
        *(rect(8, y, 47, 17, p.WOOD.deep) for y in (16, 36)),
    )


def bookshelf() -> str:
    rng = Random("books")
    books, bands = [], ""
    for floor in (33, 53):
        for i in range(8):
            x, h = 8.6 + i * 5.8, rng.uniform(11, 15.5)
            books.append(rect(x, floor - h, 5.2, h, SPINES[(i * 3 + floor) % 7], 0.6))
            bands += f"M{x + 1.4} {floor - h + 3}h2.4"
    return join(case(), *books, stroke(bands, p.GOLD.light, 0.9))


def shelf() -> str:
    jar = "M-3-11h6v2q3 1 3 4T3 0H-3Q-6-2-6-5T-3-9z"
    jars = (
        at(x, y, path(jar, glaze.mid, 0.7), stroke("M-3.5-4q0-2 1.5-3", glaze.light, 1.2))
        for x, y, glaze in ((16, 33, p.ORANGE), (47, 33, p.COPPER), (32, 53, p.BLUE))
    )
    return join(
        case(),
        *jars,
        at(31, 27, props.FLASK, scale=1.8),
        at(16, 53, props.sack(0, 0), scale=1.8),
        props.crate(47, 53, 11),
    )


def counter(start: float = -8, end: float = 72) -> str:
    panels = "".join(box(x, 42, 12, 7) for x in (2, 18, 34, 50) if start < x < end - 12)
    return join(
        slab(start, 14, end - start, 25, 13, p.WOOD),
        stroke(f"M{start + 1} 23H{end - 1}M{start + 1} 31H{end - 1}", p.WOOD.dark, 0.7),
        path(panels, p.WOOD.mid, 0.6),
    )


def till() -> str:
    return join(
        counter(),
        slab(12, 13, 21, 12, 7, p.GOLD),
        stroke("M18 19h9", p.INK, 1.5),
        coins((42, 31), (48, 27), (50, 33), (43, 22)),
    )


def altar() -> str:
    return join(
        slab(4, 40, 55, 14, 4, p.STONE),
        slab(9, 18, 45, 20, 12, p.MARBLE),
        path("M23 18H40V47l-8.5 5L23 47z", p.WINE.mid, 1),
        stroke("M25.5 19V45M37.5 19V45", p.GOLD.mid, 1),
        at(31.5, 43, props.STAR),
        path("M25 13H38q0 8-5 9v5l3 2H27l3-2V22q-5-1-5-9z", p.GOLD.mid, 1),
        stroke("M28 15q0 3 2 4", p.GOLD.light, 1.3),
        candle(15.5, 29),
        candle(47.5, 29),
    )


def throne() -> str:
    return join(
        slab(7, 36, 49, 19, 4, p.STONE),
        path("M17 44V12l5 3 3-7 7-5 7 5 3 7 5-3V44z", p.GOLD.mid, LINE),
        path(arch(32, 38, 20, 24), p.WINE.mid, 1),
        dots([(28, 24), (36, 24), (32, 30)], p.WINE.dark, 1.6),
        circle(32, 9.5, 2.2, p.BLUE.light, 0.7),
        rect(19, 44, 26, 8, p.GOLD.dark, LINE),
        rect(20, 35, 24, 11, p.WINE.light, 1, 3),
        *(
            rect(x, 30, 7, 22, p.GOLD.mid, LINE, 3) + circle(x + 3.5, 45, 2, p.GOLD.light)
            for x in (13, 44)
        ),
    )


def hearth() -> str:
    return join(
        slab(5, 44, 53, 11, 3, p.STONE),
        rect(8, 12, 47, 36, p.BRICK.mid, LINE),
        texture(31.5, 48, 47, 34, p.BRICK, "stone"),
        slab(5, 5, 53, 8, 3, p.STONE),
        path(arch(31.5, 48, 30, 28), p.VOID, LINE),
        oval(31.5, 50, 19, 6, p.FIRE.mid, opacity=0.4),
        flame(31.5, 46, 2.2),
        stroke("M22 47l19-2M23 45l18 3", p.WOOD.dark, 3),
    )


def barrel() -> str:
    staves = "M17 17Q10 35 18 52 32 61 46 52 54 35 47 17z"
    return join(
        shadow(36, 52, 19, 8),
        path(staves, p.WOOD.mid),
        path("M40 20Q44 38 39 55.5L46 52Q54 35 47 17z", p.WOOD.dark),
        stroke("M20 24Q17 37 21 50", p.WOOD.light, 2.4),
        stroke("M25 24Q23 40 26 55M33 25V56", p.WOOD.dark, 0.8),
        stroke("M15 28Q32 39 49 28M16 44Q32 55 48 44", p.IRON.dark, 3),
        path(staves, "none", LINE),
        oval(32, 17, 15, 8.5, p.WOOD.mid, LINE),
        oval(32, 17, 12, 6.2, p.WOOD.light, 0.6),
        stroke("M22 14.5H42M22 19.5H42", p.WOOD.mid, 0.8),
    )


def chest() -> str:
    lid = "M10 33V25Q10 14 19 14H45Q54 14 54 25v8z"
    return join(
        shade("M13 52l2 4H58V26L54 22z"),
        rect(10, 32, 44, 20, p.WOOD.dark, LINE, 1.5),
        stroke("M11 39H53M11 45H53", p.WOOD.deep, 0.7),
        path(lid, p.WOOD.mid, LINE),
        stroke("M14 20H50", p.WOOD.light, 3),
        stroke("M11 26H53", p.WOOD.dark, 0.7),
        *(rect(x, 14, 5, 38, p.GOLD.mid, 0.9) for x in (16, 43)),
        rect(10, 31, 44, 3.5, p.GOLD.dark, 0.9),
        rect(27.5, 29, 9, 11, p.GOLD.light, 1, 2),
        stroke("M32 33v3.5", p.INK, 1.8),
    )


def tiles() -> dict[str, str]:
    pieces = {
        "table": table(),
        "bed": bed(),
        "bookshelf": bookshelf(),
        "shelf": shelf(),
        "counter": counter(),
        "counter-till": till(),
        "counter-end-e": counter(end=56) + at(36, 24, props.MUG, scale=1.6),
        "counter-end-w": counter(start=8) + candle(28, 28),
        "altar": altar(),
        "throne": throne(),
        "hearth": hearth(),
        "barrel": barrel(),
        "chest": chest(),
    }
    hoard = chest() + coins((9, 54), (15, 57), (21, 54), (44, 56), (50, 58), (55, 53))
    return (
        {f"interior-{name}": piece for name, piece in pieces.items()}
        | {name: pieces[name] for name in ("table", "altar", "throne")}
        | {"treasure": hoard}
    )
