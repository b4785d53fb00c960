"""What things are kept in: chests, casks, crates, sacks, shelves and cupboards."""

from random import Random

from ..cutting import cut
from ..palette import INK, Ramp, mix
from ..shapes import blob, dots
from ..svg import at, box, circle, cord, dashes, glaze, join, paired, path, rect, stroke, wash
from . import items as it
from . import materials as m
from .brush import (
    FINE,
    LINE,
    ball,
    block,
    contact,
    disc,
    grain,
    halo,
    mound,
    panel,
    planks,
    polar,
    rivets,
    rod,
    spokes,
    strewn,
)


def chest(x: float = 32, y: float = 22, turn: float = 0) -> str:
    lid = ((-11.5, 23, mix(m.OAK.dark, m.OAK.mid, 0.5)), (-8, 16, m.OAK.mid), (-4, 6.5, "#b3824e"))
    band = rect(-14, -14.5, 5, 29, m.IRON.mid, FINE) + stroke("M-11.5-6V3", m.IRON.light, 2.4)
    corners = path("M-21-8v-6h6zM-21 8v6h6z", m.GOLD.mid, 0.6)
    return at(
        x,
        y,
        contact(box(-21, -14, 42, 28)),
        paired(0, cord("M-21-4h-2.5v8H-21", m.IRON.light, 1.1, 0.5)),
        rect(-21, -14, 42, 28, m.OAK.dark, LINE, 1.5),
        *(rect(-20, top, 40, h, tone) for top, h, tone in lid),
        grain(Random("lid"), -20, -11, 40, 22, m.OAK),
        glaze("M-20-9H20M-20-3H20M-20 4H20M-20 10H20", m.OAK.deep, 0.5, 0.8),
        paired(0, band, corners, rivets(((-11.5, dy) for dy in (-11, -4, 4, 11)), m.GOLD)),
        path("M-4.5 7h9v7L0 17.5-4.5 14z", m.GOLD.mid, FINE),
        stroke("M-3 8.5h6", m.GOLD.light, 1),
        stroke("M0 11.5v2.5", INK, 1.6),
        turn=turn,
    )


def barrel(x: float, y: float, r: float, wood: Ramp = m.OAK, turn: float = 0) -> str:
    head = r * 0.68
    joints = "".join(
        f"M{-head * w} {head * dy}h{2 * head * w}" for dy, w in ((-0.36, 0.9), (0.36, 0.9))
    )
    return at(
        x,
        y,
        contact(disc(0, 0, r), 3.8),
        circle(0, 0, r, wood.dark, LINE),
        circle(0, 0, r * 0.9, wood.mid),
        circle(0, 0, r * 0.79, wood.light),
        spokes(0, 0, head, r, 16, wood.deep, 0.5),
        stroke(disc(0, 0, r * 0.86), m.IRON.mid, r * 0.12),
        dashes(disc(0, 0, r * 0.86), m.STEEL.mid, 0.6, r * 1.1, r * 1.6),
        circle(0, 0, head, wood.dark, FINE),
        circle(0.3, 0.3, head - 1.3, mix(wood.mid, wood.light, 0.35)),
        stroke(joints, wood.dark, 0.6),
        circle(head * 0.4, 0, r * 0.11, wood.deep),
        turn=turn,
    )


def crate(x: float, y: float, side: float, turn: float = 0, wood: Ramp = m.PINE) -> str:
    half, inner = side / 2, side / 2 - 4.2
    return at(
        x,
        y,
        contact(box(-half, -half, side, side), 3.8),
        block(-half, -half, side, side, wood),
        rect(-inner, -inner, 2 * inner, 2 * inner, mix(wood.mid, wood.dark, 0.55), FINE),
        planks(-inner, -inner, 2 * inner, 2 * inner, wood, 4),
        path(f"M{-inner} {inner}v-3L{inner - 3} {-inner}h3v3L{3 - inner} {inner}z", wood.mid, 0.6),
        rivets((dx, dy) for dx in (2.5 - half, half - 2.5) for dy in (2.5 - half, half - 2.5)),
        turn=turn,
    )


def sack(x: float, y: float, turn: float, cloth: Ramp = m.BURLAP, scale: float = 1) -> str:
    body = "M-3-12Q-12-9-11 3L-11.5 13Q0 16 11.5 13L11 3Q12-9 3-12z"
    return at(
        x,
        y,
        contact(body, 3),
        path("M-2-11l-4-6q3 1 6-1 3 2 6 1l-4 6z", cloth.mid, FINE),
        mound(body, cloth, 1),
        glaze("M-1-11q-4 3-5 8M1-11q4 3 4 7M0-11v5M-9 11l3-3M9 11 6 8", cloth.dark, 0.7, 0.9),
        cord("M-3-12h6", m.LEATHER.mid, 1.4, 0.4),
        turn=turn,
        scale=scale,
    )


def sacks() -> str:
    return join(
        sack(18, 21, -15),
        sack(43, 18, 70, m.LINEN, 0.95),
        sack(22, 42, -115, scale=0.95),
        contact(disc(45, 43, 10), 3),
        ball(45, 43, 11, m.BURLAP, 1),
        circle(45, 43, 8.5, m.BURLAP.light, 0.6),
        ball(45, 43, 6.5, m.STRAW, 0.5),
        dots(strewn(Random("grain"), 46, 51, 9, 8, 14), m.STRAW.light, 1.1),
    )


def shelving(wood: Ramp, *wares: str) -> str:
    """An open case as wide as its cell, so that a row of them is one."""
    return join(
        contact(box(-8, -8, 80, 37)),
        block(-8, -8, 80, 37, wood),
        rect(-8, 4, 80, 20.5, mix(wood.dark, wood.deep, 0.5)),
        *wares,
        wash(box(-8, 4, 80, 3), m.SHADOW, 0.3),
        block(-8, -2, 80, 6.5, wood, 0, FINE),
        *(block(x - 2.4, -2, 4.8, 31.5, wood, 0, FINE) for x in (0, 64)),
    )


def bookshelf() -> str:
    rng = Random("books")
    books, bands, shine, x = [], "", "", 3.0
    for i, w in enumerate((4.5, 3.5, 5, 4, 3.5, 5.5, 4, 3.5, 5, 4, 4.5)):
        h, cover = rng.uniform(16, 22), (*m.DYES, m.LINEN)[i * 3 % 7]
        books.append(rect(x, 3, w, h, mix(cover.mid, cover.light, 0.25), 0.5, 0.8))
        bands += f"M{x + 0.9} {h}h{w - 1.8}m0 -2h{1.8 - w}"
        shine += f"M{x + w / 2} 8v{h - 12}"
        x += w
    leaning = at(53, 4, rect(0, 0, 4, 19, m.GREEN.light, 0.5, 0.8), turn=-13)
    return shelving(
        m.OAK, *books, leaning, stroke(bands, m.GOLD.light, 0.6), glaze(shine, m.WHITE, 1.2, 0.2)
    )


def shelf() -> str:
    return shelving(
        m.PINE,
        it.jar(10.5, 15, 6.5, m.CLAY),
        it.jar(21, 11, 3.4, m.GREEN, m.PINE.mid),
        it.jar(22, 20, 3.8, m.BLUE, m.PINE.mid),
        block(28, 8, 12, 15, m.OAK, 1, FINE),
        stroke("M34 8V23M28 15.5H40", m.LINEN.mid, 0.7),
        it.plate(47, 18, it.CHEESE, 5.8),
        it.jar(56, 11.5, 4.4, m.LINEN, m.RED.mid),
    )


def wine_rack() -> str:
    glass = (m.GREEN, m.RED, m.GREEN, m.OCHRE, None, m.GREEN, m.RED)
    return shelving(
        m.WALNUT,
        *(
            at(7.4 + i * 8.2, 14 + i % 2 * 2, it.flask(0, 0, color, 180), scale=1.25)
            for i, color in enumerate(glass)
            if color
        ),
        stroke("".join(f"M{11.5 + i * 8.2} 5V24" for i in range(6)), m.OAK.mid, 0.9),
    )


def wardrobe() -> str:
    """One door is ajar, and shows what hangs inside."""
    return join(
        contact(box(5, 1, 54, 29)),
        *(rod(f"M{36 + i * 5.5} 26v{7 - i}", cloth, 4.4) for i, cloth in enumerate(m.DYES[:4])),
        at(57, 30, block(-25, -1.8, 25, 3.6, m.OAK, 1, FINE), ball(-21, 3, 1.6, m.GOLD), turn=-32),
        block(7, 28, 25, 4.6, m.OAK, 1, FINE),
        ball(28, 34, 1.6, m.GOLD),
        panel(5, 1, 54, 29, m.WALNUT, 1),
        block(10, 5.5, 44, 20, m.WALNUT, 1, 0.6),
        grain(Random("wardrobe"), 12, 7, 40, 17, m.WALNUT),
        stroke("M32 10l9 5.5-9 5.5-9-5.5z", m.OAK.light, 0.9),
    )


def cupboard() -> str:
    return join(
        contact(box(5, 1, 54, 28)),
        *(ball(x, 30, 1.7, m.GOLD, 0.5) for x in (16, 32, 48)),
        panel(5, 1, 54, 28, m.OAK, 3),
        *(it.plate(x, 10, circle(0, 0, 2.4, m.BLUE.light), 5.5) for x in (14, 26, 38, 50)),
        halo(box(5, 1, 54, 7)),
        block(4, 0.6, 56, 7, m.WALNUT, 1, 1),
        it.mug(15, 22, 20),
        it.mug(25, 22.5, 60),
        it.jar(47, 21.5, 4.4, m.CLAY),
    )


def keg(x: float) -> str:
    """A cask on its side, with its tap to the south."""
    staves = "M-13.5-20Q-22 0-13.5 20H13.5Q22 0 13.5-20z"
    hoops = "M-14.6-16q14.6-2 29.2 0M-17-7q17-1 34 0M-17 7q17 1 34 0M-14.6 16q14.6 2 29.2 0"
    return at(
        x,
        23,
        rod("M0 20v6M-2.5 25h5", m.GOLD, 2),
        path(staves, m.OAK.dark, LINE),
        path("M-11-19Q-17 0-11 19H11Q17 0 11-19z", m.OAK.mid),
        wash("M-5-19Q-8 0-5 19H4Q6 0 4-19z", m.OAK.light, 0.6),
        glaze(
            "M-8-19Q-13 0-8 19M-3-19Q-4 0-3 19M3-19Q4 0 3 19M8-19Q13 0 8 19", m.OAK.deep, 0.5, 0.8
        ),
        stroke(hoops, m.IRON.mid, 2.2),
        stroke("M-5-17h8M-5-7.5h8M-5 7.5h8M-5 17h8", m.STEEL.mid, 0.8),
        circle(0, 0, 2, m.PINE.mid, 0.5),
    )


def keg_rack() -> str:
    return join(
        contact(box(6, 5, 116, 36)),
        wash(box(6, 5, 116, 36), m.SHADOW, 0.5),
        *(block(2, y, 124, 6, m.WALNUT) for y in (7, 33)),
        wash(blob(Random("drip"), 65, 54, 7, 4), m.OCHRE.dark, 0.5),
        *(keg(x) for x in (25, 64, 103)),
    )


def log(x: float, y: float, length: float, turn: float = 0, width: float = 8) -> str:
    half, r = length / 2, width / 2
    return at(
        x,
        y,
        rect(-r, -half, width, length, m.FUR.dark, 0.8, 1.5),
        rect(1.2 - r, 1 - half, width - 2.8, length - 2, m.FUR.mid),
        dashes(f"M-1 {2 - half}V{half}M1.2 {half}V{2 - half}", m.FUR.light, 0.7, 6, 3, 3, 4),
        path(disc(0, half - 0.6, r, 2.4), m.PINE.light, 0.6),
        stroke(disc(0, half - 0.6, r / 2, 1), m.PINE.dark, 0.5),
        turn=turn,
    )


def woodpile() -> str:
    rng = Random("logs")
    return join(
        contact(box(7, 3, 50, 30)),
        *(log(11 + i * 8.4, 18, rng.uniform(28, 33), rng.uniform(-3, 3)) for i in range(6)),
        wash(box(10, 4, 44, 25), m.SHADOW, 0.25),
        *(log(18 + i * 9.2, 15.5, rng.uniform(23, 27), rng.uniform(-6, 6)) for i in range(4)),
        log(38, 44, 22, 68, 7),
        stroke("M15 42l4 2M21 48l3-2M52 39l2 3", m.PINE.light, 1.3),
    )


def bale(x: float, y: float, turn: float) -> str:
    rows = "".join(f"M{-21 - i % 3} {i * 2.3 - 10.4}h{43 + i % 2 * 2}" for i in range(10))
    return at(
        x,
        y,
        contact(box(-21, -12, 42, 24), 3.6),
        rect(-21, -12, 42, 24, m.STRAW.dark, 1, 4),
        rect(-19, -10, 38, 20, m.STRAW.mid, 0, 4),
        dashes(rows, m.STRAW.light, 0.8, 7, 4, 3, 9, 11, 5),
        at(1, 1, dashes(rows[rows.index("M", 1) :], m.STRAW.dark, 0.5, 0, 5, 6, 8, 4, 3)),
        stroke("M-10-12q1.5 12 0 24M10-12q-1.5 12 0 24", m.LEATHER.dark, 1.1),
        turn=turn,
    )


def hay() -> str:
    rng = Random("hay")
    return it.stalks(rng, strewn(rng, 32, 38, 26, 20, 54), 9) + bale(29, 17, -2) + bale(35, 40, 10)


def plant() -> str:
    def leaf(angle: float, scale: float, tone: str) -> str:
        blade = path("M0 0Q9-8 22 0 9 8 0 0z", tone, 0.6) + wash("M2 0H21Q9 7 2 0z", m.SHADOW, 0.2)
        return at(32, 30, blade, turn=angle, scale=scale)

    return join(
        contact(disc(32, 30, 14)),
        ball(32, 30, 14, m.CLAY, LINE),
        circle(32, 30, 11, m.FUR.dark, FINE),
        *(leaf(angle, 1 + angle % 7 / 50, m.LEAF.mid) for angle in range(10, 370, 60)),
        *(leaf(angle, 0.66, m.LEAF.light) for angle in range(35, 395, 72)),
        it.fruit((polar(32, 30, 2.6, angle) for angle in (0, 120, 240)), m.RED, 3),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("keg-rack", 2, 1, keg_rack()),
        "chest": chest(),
        "barrel": barrel(32, 29, 17, turn=20),
        "barrels": join(
            barrel(17.5, 18, 14, turn=30),
            barrel(46.5, 19, 13.5, m.WALNUT, 100),
            barrel(31, 44, 14.5, turn=-25),
        ),
        "crate": crate(32, 28, 37, 4),
        "crates": join(
            crate(18, 18, 28, -2, m.OAK),
            crate(47, 18, 25, 5),
            crate(22, 46, 25, 3),
            crate(37, 33, 24, 24),
        ),
        "sacks": sacks(),
        "bookshelf": bookshelf(),
        "shelf": shelf(),
        "wine-rack": wine_rack(),
        "wardrobe": wardrobe(),
        "cupboard": cupboard(),
        "woodpile": woodpile(),
        "hay": hay(),
        "plant": plant(),
    }
