"""Tables, desks and counters, with what is left on them."""

from random import Random

from ..cutting import cut
from ..palette import INK, Ramp, mix
from ..shapes import blob, dots
from ..svg import at, box, circle, cord, dashes, glaze, join, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    block,
    contact,
    disc,
    drum,
    grain,
    halo,
    panel,
    rivets,
    rod,
    star,
)


def top(x: float, y: float, w: float, h: float, wood: Ramp, boards: int = 5) -> str:
    """Boards between two battens."""
    batten = rect(x + 1.2, y + 1.2, 4.6, h - 2.4, mix(wood.mid, wood.dark, 0.3))
    joint = stroke(f"M{x + 6} {y + 1}v{h - 2}", wood.deep, 0.6)
    nails = rivets((x + 3.6, y + h * share) for share in (0.12, 0.5, 0.88))
    return join(
        contact(box(x, y, w, h)),
        panel(x, y, w, h, wood, boards),
        paired(x + w / 2, batten, joint, nails),
    )


def table() -> str:
    return join(
        top(5, 6, 54, 52, m.OAK),
        it.plate(23, 21, it.CHEESE),
        it.mug(43, 18, -30),
        it.loaf(40, 44, -25),
        it.candle(22, 43),
    )


def round_table() -> str:
    return join(
        contact(disc(32, 32, 27)),
        drum(32, 32, 27, m.OAK),
        wash("M12 17H52L56 27H8zM8 37H56L52 47H12z", m.OAK.dark, 0.18),
        grain(Random("round"), 12, 15, 40, 34, m.OAK),
        glaze("M12 17H52M7.5 27h49M7.5 37h49M12 47H52", m.OAK.deep, 0.6, 0.8),
        it.plate(22, 41, it.STEW),
        it.mug(21, 21, 200),
        it.mug(46, 38, 30),
        it.jar(41, 19, 4, m.GREEN),
        it.candle(33, 31),
    )


def dining_table() -> str:
    return join(
        top(5, 6, 118, 52, m.OAK),
        it.plate(32, 17, it.STEW),
        it.plate(96, 17, it.CHOP),
        it.plate(32, 47, it.CHEESE),
        it.plate(96, 47),
        it.mug(45, 16, -20),
        it.mug(83, 48, 160),
        it.mug(108, 22, 40),
        it.knife(21, 49, -85),
        it.loaf(48, 34, 20),
        it.jar(81, 30, 5, m.CLAY),
        it.candle(64, 31),
    )


def long_table() -> str:
    meals = (it.CHOP, "", it.STEW, it.CHEESE, it.STEW, it.CHOP)
    return join(
        top(4, 5, 184, 54, m.WALNUT),
        rect(3, 23, 186, 18, m.RED.mid, FINE),
        stroke("M4 25.5H188M4 38.5H188", m.GOLD.mid, 0.8),
        *(it.plate(32 + i % 3 * 64, 14 + i // 3 * 36, meal) for i, meal in enumerate(meals)),
        *(it.goblet(x + 12, 16) + it.goblet(x - 12, 48) for x in (32, 96, 160)),
        it.plate(96, 32, it.ROAST, 10.5),
        it.fruit_bowl(32, 32, m.LEAF),
        it.loaf(160, 32, -15),
        it.candle(64, 32),
        it.candle(128, 32),
    )


def worktable() -> str:
    return join(
        top(4, 3, 120, 44, m.PINE, 3),
        at(38, 27, block(-15, -10, 30, 20, m.OAK, 3, FINE), it.knife(-3, 4, -12), turn=-6),
        it.fruit([(30, 22), (35, 21)], m.OCHRE, 3.6),
        it.jar(17, 13, 5, m.CLAY),
        wash(blob(Random("dust"), 70, 27, 14, 11), m.WHITE, 0.3),
        circle(68, 15, 7, m.STEEL.mid, FINE),
        circle(68, 15, 5.2, m.STEEL.dark),
        at(92, 34, path("M-9-6Q0-8 9-5L8 6Q0 4-8 7z", m.LINEN.mid, 0.6), turn=14),
        stroke("M88 28l-2 11M96 30l-3 10", m.BLUE.light, 1),
        it.hammer(62, 35, -105),
        it.jar(96, 12, 4, m.GREEN, m.PINE.mid),
        it.jar(108, 15, 5.5, m.BLUE),
    )


def desk() -> str:
    return join(
        contact(box(4, 22, 56, 36)),
        panel(4, 22, 56, 36, m.WALNUT, 1),
        rect(15, 27, 34, 26, m.GREEN.dark, 0.5, 1),
        stroke(box(17, 29, 30, 22), m.GOLD.dark, 0.5),
        it.paper(27, 39, -14),
        it.paper(34, 38, 8),
        it.book(12, 47, m.RED, 10),
        it.scroll(38, 52, -6),
        it.quill(46, 40),
        it.candle(12, 30),
    )


def map_table() -> str:
    rng = Random("chart")
    land = blob(rng, 55, 62, 27, 25, 15) + blob(rng, 90, 78, 10, 9) + blob(rng, 86, 46, 7, 5)
    chart = "M22 29Q64 26 106 29l-1 33 2 3-1 34Q64 102 22 99z"
    return join(
        top(7, 9, 114, 110, m.WALNUT, 8),
        halo(chart),
        path(chart, m.LINEN.mid, FINE),
        wash(box(26, 33, 76, 62), m.WATER.mid, 0.35),
        glaze(land, m.WHITE, 4, 0.4),
        path(land, m.BURLAP.light, 0.6),
        stroke("M42 54l3-5 3 5m1-2 3-6 3 6m1 2 3-5 3 5", m.WALNUT.mid, 0.8),
        stroke("M52 57q-3 8 3 12t2 15", m.BLUE.light, 1),
        dots([(40, 68), (43, 72), (45, 67), (38, 72)], m.LEAF.mid, 3),
        dashes("M44 78Q60 72 66 60T90 78", m.RED.mid, 0.9, 2, 1.5),
        path(star(95, 56, 6, 1.5, 4), m.WALNUT.mid),
        it.fruit([(44, 78), (50, 76), (48, 82)], m.RED),
        it.fruit([(68, 57), (72, 62)], m.BLUE),
        rod("M22 28V100M106 28V100", m.LINEN, 4),
        it.knife(78, 109, -8),
        it.scroll(42, 109, 6),
        it.goblet(42, 19),
        it.candle(92, 19),
    )


def lectern() -> str:
    return join(
        contact(box(16, 20, 32, 23)),
        rod("M32 32V49M23 50H41M32 32V15", m.WALNUT, 4),
        panel(16, 20, 32, 23, m.WALNUT, 1),
        it.open_book(32, 31, scale=1.3),
    )


def display() -> str:
    bolts = ((19, m.BLUE), (28, m.RED), (37, m.OCHRE))
    return join(
        top(5, 10, 118, 44, m.OAK, 4),
        rect(48, 9, 38, 46, m.GREEN.mid, FINE),
        dashes("M48 55.5h38M48 8.5h38", m.GOLD.mid, 2.4, 0.8, 1),
        *(rod(f"M{x} 20V44", cloth, 7) for x, cloth in bolts),
        stroke(disc(59, 23, 6, 7), m.GOLD.light, 1),
        it.gem(59, 30, m.CRYSTAL),
        it.goblet(76, 20),
        it.knife(60, 43, -10),
        it.coins([(77, 33), (80, 37), (75, 37)]),
        it.fruit_bowl(98, 23, m.RED, 8),
        it.jar(109, 41, 5.5, m.BLUE),
        it.jar(95, 43, 4.5, m.CLAY),
    )


def alchemy_table() -> str:
    potions = ((70, 12, 4, m.RED), (80, 15, 3, m.CRYSTAL), (89, 11, 4.4, m.PURPLE))
    return join(
        top(4, 3, 120, 46, m.WALNUT, 4),
        wash(blob(Random("spill"), 50, 36, 10, 6), "#8fe06a", 0.45),
        circle(24, 23, 11.5, m.IRON.dark, FINE),
        dashes(disc(24, 23, 10), m.FIRE.mid, 2, 2, 2.5),
        it.jar(24, 23, 8.5, m.BRONZE),
        rod("M24 23Q34 6 40 14t5 2 5 0 4 6", m.BRONZE, 1.8),
        it.jar(54, 24, 6.5, Ramp("#3f8a3c", "#7ed25c", "#d8ffb0"), "#3f8a3c"),
        *(it.jar(x, y, r, color, m.PINE.mid) for x, y, r, color in potions),
        it.open_book(82, 34, -8),
        it.skull(108, 15, 20),
        circle(107, 36, 5.5, m.STONE.light, FINE),
        circle(107, 36, 3.6, m.LEAF.dark),
        cord("M107 36l6-6", m.STONE.mid, 2, 0.5),
        it.flask(30, 41, m.CRYSTAL, 80),
    )


def stall() -> str:
    """Wares on a table, under a striped awning."""
    valance = "M4 4H60V26" + "a4 4 0 0 1-8 0" * 7 + "z"
    return join(
        top(7, 12, 50, 43, m.OAK),
        it.fruit_bowl(19, 43),
        it.fruit_bowl(45, 43, m.LEAF),
        it.coins([(32, 39), (31, 44), (34, 47)]),
        contact(valance, 3.6),
        path(valance, m.LINEN.light),
        path("".join(f"M{x} 4h8V26a4 4 0 0 1-8 0z" for x in (4, 20, 36, 52)), m.RED.mid),
        wash(box(4, 4, 56, 8), m.SHADOW, 0.2),
        stroke(valance, INK, 1.1),
    )


def counter_along(d: str) -> str:
    """A polished top that follows a line. Its edges are the same wherever it leaves the cell."""
    bands = (
        (34.4, INK),
        (32, m.WALNUT.dark),
        (29, m.WALNUT.light),
        (27.4, m.WALNUT.mid),
        (22, m.WALNUT.deep),
        (20.8, m.OAK.mid),
        (7.4, m.OAK.dark),
        (6.2, "#a67445"),
    )
    shade = (dashes(d, m.SHADOW, width, 200, 0, strength=0.13) for width in (43, 40, 37))
    return join(*shade, *(dashes(d, color, width, 200, 0) for width, color in bands))


def counter(start: float = -8, end: float = 72) -> str:
    caps = (x for x in (start, end) if 0 < x < 64)
    return join(
        counter_along(f"M{start} 32H{end}"),
        grain(Random("counter"), 10, 22, 44, 20, m.OAK),
        *(halo(box(x - 3, 15, 6, 34)) + block(x - 3, 15, 6, 34, m.WALNUT, 2) for x in caps),
    )


def till() -> str:
    return join(
        counter(),
        halo(box(11, 21, 22, 18)),
        block(11, 21, 22, 18, m.IRON),
        rect(14, 24, 16, 12, m.RED.dark),
        it.coins([(17, 27), (21, 28), (26, 27), (18, 32), (23, 33), (27, 31), (38, 41), (42, 39)]),
        it.open_book(47, 28, 186, 0.85),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("dining-table", 2, 1, dining_table()),
        **cut("long-table", 3, 1, long_table()),
        **cut("worktable", 2, 1, worktable()),
        **cut("map-table", 2, 2, map_table()),
        **cut("display", 2, 1, display()),
        **cut("alchemy-table", 2, 1, alchemy_table()),
        "table": table(),
        "round-table": round_table(),
        "desk": desk(),
        "lectern": lectern(),
        "counter": counter(),
        "counter-till": till(),
        "counter-end-e": counter(end=56) + it.mug(24, 36, 40) + it.mug(37, 28, -50),
        "counter-end-w": counter(start=8) + it.candle(26, 31) + it.jar(43, 29, 4, m.GREEN),
        "counter-corner": counter_along("M-8 32H12Q32 32 32 52V72") + it.mug(25, 37, 20),
    }
