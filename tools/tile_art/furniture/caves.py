"""What is found in caves, mines and lairs."""

from random import Random

from ..cutting import cut
from ..palette import INK, Ramp, mix
from ..shapes import between, blob, dots, puff, ring, rough_ring, rounded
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
    glow,
    halo,
    mound,
    panel,
    polar,
    polygon,
    rivets,
    rock,
    rod,
    star,
    strewn,
    weathering,
)
from .storage import chest

SEAM = Ramp("#38333b", "#57505a", "#847b84")


def sleeper(x: float, y: float, turn: float) -> str:
    wood = rect(-21, -3.5, 42, 7, m.OLD_WOOD.mid, FINE, 1)
    grain = stroke("M-18-1H2M-4 1.5H17", m.OLD_WOOD.dark, 0.6)
    return at(x, y, halo(box(-21, -3.5, 42, 7)), wood, grain, turn=turn)


def track(d: str) -> str:
    return halo(d, 3) + rod(d, m.STEEL, 2.4)


def rails() -> str:
    sleepers = (sleeper(32, y, turn) for y, turn in ((8, 1), (24, -2), (40, 0), (56, 2)))
    return join(*sleepers, track("M20-8V72M44-8V72"))


def rails_bend() -> str:
    sleepers = (
        at(*polar(64, 64, 32, angle), sleeper(0, 0, angle), scale=0.86) for angle in (200, 225, 250)
    )
    return join(*sleepers, track("M20 72V64A44 44 0 0 1 64 20h8M44 72V64A20 20 0 0 1 64 44h8"))


def rails_end() -> str:
    return join(
        *(sleeper(32, y, 0) for y in (24, 40, 56)),
        track("M20 16V72M44 16V72"),
        contact(box(9, 10, 46, 9), 3.4),
        paired(32, block(16, 3, 8, 12, m.WALNUT)),
        panel(9, 10, 46, 9, m.OAK, 1),
        paired(32, block(16, 17, 8, 4, m.IRON, 1, FINE)),
    )


def ore_heap(rng: Random, x: float, y: float, rx: float, ry: float) -> str:
    places = [*ring(x, y, rx * 0.7, ry * 0.72, 7, 0.3), *ring(x, y, rx * 0.25, ry * 0.3, 2, 0.2)]
    size = min(rx, ry) * 0.45
    return join(
        *(rock(rng, px, py, size * rng.uniform(0.85, 1.15), SEAM) for px, py in places),
        *(it.gem(px - 0.5, py - 1, m.GOLD, size * 0.34) for px, py in places[::2]),
        dots(strewn(rng, x, y, rx * 0.8, ry * 0.8, 9), m.GOLD.light, 1.3),
    )


def mine_cart() -> str:
    return join(
        contact(box(15, 9, 34, 46)),
        paired(32, *(block(11, y, 6, 13, m.IRON, 2, 0.9) for y in (13, 38))),
        rod("M32 4V60", m.IRON, 3),
        block(15, 8, 34, 48, m.CLAY, 3),
        rect(19, 12, 26, 40, m.DARK, FINE, 1),
        ore_heap(Random("cart"), 32, 32, 13.5, 20),
        paired(32, path("M15 16V8h8v4H19v4zM15 48v8h8V52H19V48z", m.IRON.light, 0.6)),
    )


def ore() -> str:
    rng = Random("ore")
    heap = blob(rng, 32, 31, 24, 22, 10)
    return join(
        contact(heap, 3.6),
        path(heap, SEAM.deep),
        ore_heap(rng, 32, 31, 22, 20),
        *(rock(rng, x, y, r, SEAM) for x, y, r in ((10, 52, 3), (52, 54, 3.8), (56, 12, 2.4))),
    )


def timber() -> str:
    return join(
        contact(box(20, 20, 24, 24) + "M8 32H56M32 8V56", 5),
        block(28, 8, 8, 48, m.OLD_WOOD),
        block(8, 28, 48, 8, m.OLD_WOOD),
        rivets([(12, 32), (52, 32), (32, 12), (32, 52)]),
        halo(box(19, 19, 26, 26), 2.5),
        block(19, 19, 26, 26, m.IRON, 2),
        block(21.5, 21.5, 21, 21, m.PINE, 1.5, FINE),
        stroke(disc(31, 33, 2) + disc(31.3, 32.6, 4.8) + disc(31.8, 32.2, 7.6), m.PINE.dark, 0.7),
        stroke("M31 33l6-5 4-5", m.PINE.deep, 0.8),
    )


def tools() -> str:
    pick = "M-15 4Q0-8 15 4 0-1.5-15 4z"
    spade = "M-6 0H6V8Q5 14 0 16-5 14-6 8z"
    return join(
        halo(disc(45, 46, 9)),
        it.rope(disc(45, 46, 8.5) + disc(45.5, 45.5, 5.8) + "M38 51q-6 7-13 4"),
        at(
            20,
            38,
            halo(spade + "M0 0V-32", 2.2),
            path(spade, m.STEEL.mid, 0.9),
            rod("M0 4V-32M-3-32h6", m.PINE, 2.4),
            turn=28,
        ),
        at(
            20,
            19,
            halo(pick + "M0 0V34", 2.2),
            rod("M0-4V34", m.OAK, 2.8),
            path(pick, m.STEEL.mid, 0.9),
            rect(-2.6, -3.5, 5.2, 6, m.IRON.light, FINE, 1),
            turn=-62,
        ),
    )


def crystal(x: float, y: float, length: float, turn: float) -> str:
    return at(
        x,
        y,
        path("M0-2.5 17-4.5 24 0 17 4.5 0 2.5z", m.CRYSTAL.mid, FINE),
        path("M0 1 17 1.5 23 0 17 4 0 2.2z", m.CRYSTAL.dark),
        path("M2-2 17-4 23 0 17-1.5z", m.CRYSTAL.light),
        turn=turn,
        scale=length / 24,
    )


def crystals() -> str:
    rng = Random("crystals")
    shards = ((27, -60), (22, 5), (25, 130), (21, 200), (17, 70), (19, -115), (15, -20), (14, 165))
    return join(
        glow(32, 32, 31, "#7fd0ff", 0.07),
        rock(rng, 31, 34, 17, SEAM, 1),
        *(crystal(31, 34, length, turn) for length, turn in shards),
        path(polygon(ring(31, 34, 5.5, 5.5, 6)), m.CRYSTAL.mid, FINE),
        path("M31 34 26 34 28.4 29.6H33.6z", m.CRYSTAL.light),
        crystal(48, 50, 11, 20),
        crystal(48, 50, 9, 100),
        path(star(43, 15, 4, 0.8, 4) + star(14, 45, 3, 0.7, 4), m.WHITE),
    )


def mushrooms() -> str:
    rng = Random("mushrooms")
    caps = ((38, 36, 6.5, m.RED), (24, 25, 10, m.RED), (44, 20, 5, m.OCHRE), (21, 44, 5.5, m.OCHRE))
    return join(
        wash(blob(rng, 32, 33, 25, 23, 11), m.LEAF.dark, 0.3),
        it.fruit([(50, 28), (31, 49), (35, 52), (12, 36), (47, 46), (51, 43)], m.BONE, 3.6),
        *(
            contact(disc(x, y, r), 2.6)
            + ball(x, y, r, cap, 0.9)
            + dots(rough_ring(rng, x, y, r * 0.62, r * 0.62, 5) + [(x, y)], m.LINEN.light, r * 0.24)
            for x, y, r, cap in caps
        ),
    )


def cone(rng: Random, x: float, y: float, r: float) -> str:
    """Ridges that run up to a pale tip, which leans so that its height shows."""
    rim, tip = rough_ring(rng, x, y, r, r * 0.92, 9), (x - r * 0.2, y - r * 0.5)
    faces = []
    for a, b in zip(rim, [*rim[1:], rim[0]], strict=True):
        light = 0.5 - ((a[0] + b[0]) / 2 - x) / r * 0.55 + rng.uniform(-0.12, 0.12)
        tone = mix(m.ROCK.dark, m.ROCK.light, min(max(light, 0), 1))
        faces.append(path(polygon([tip, a, b]), tone))
    rings = (rounded([between(tip, p, share) for p in rim]) for share in (0.78, 0.52, 0.28))
    return join(
        contact(polygon(rim), 2 + r / 7),
        *faces,
        *(wash(d, m.BONE.light, 0.17) + glaze(d, m.ROCK.deep, 0.5, 0.35) for d in rings),
        stroke(polygon(rim), INK, 1),
        circle(*tip, r * 0.07 + 0.3, m.BONE.light),
    )


def stalagmite() -> str:
    rng = Random("stalagmite")
    return cone(rng, 30, 27, 21) + cone(rng, 47, 45, 12) + cone(rng, 16, 49, 8)


def boulder() -> str:
    rng = Random("boulder")
    rim = "M9 24 19 9 37 6 52 15 57 32 49 49 30 55 12 45z"
    return join(
        contact(rim, 5),
        path(rim, m.ROCK.dark, LINE),
        path("M10.5 24 19.5 10.5 37 7.5 50 16 46 37 30 46 13 43z", m.ROCK.mid),
        path("M17 25 23 15 36 13 44 20 41 33 29 39 19 35z", mix(m.ROCK.mid, m.ROCK.light, 0.6)),
        stroke("M19 35 17 25 23 15 36 13", m.STONE.light, 0.9),
        glaze("M46 37l3 11M30 46v8M46 37l10-5M36 13l-3 9 4 5-2 8", m.ROCK.deep, 0.8, 0.8),
        weathering(15, 13, 30, 30, m.ROCK),
        wash(blob(rng, 20, 42, 8, 5), m.LEAF.mid, 0.55),
        rock(rng, 53, 53, 4.5, m.ROCK),
        rock(rng, 9, 53, 3, m.ROCK),
    )


def pool() -> str:
    rng = Random("pool")
    shore = blob(rng, 0, 0, 29, 26, 11)
    return join(
        at(
            32,
            32,
            glaze(shore, m.SHADOW, 5, 0.2),
            path(shore, mix(m.WATER.mid, m.WATER.light, 0.4), 1),
            at(0, 0, path(shore, m.WATER.mid), scale=0.87),
            at(0, 0, wash(shore, m.WATER.dark, 0.5), scale=0.66),
            at(0, 0, wash(shore, m.WATER.dark, 0.7), scale=0.42),
        ),
        dashes(disc(36, 29, 4) + disc(36, 29, 9), m.WATER.light, 0.7, 11, 5, strength=0.7),
        *(rock(rng, x, y, r, m.ROCK) for x, y, r in ((13, 47, 6), (21, 54, 3.5), (51, 17, 4.5))),
    )


def nest() -> str:
    rng = Random("nest")

    def twigs(count: int, near: float, far: float) -> str:
        d = ""
        for i in range(count):
            angle = (i + rng.random()) * 360 / count
            start = polar(64, 64, rng.uniform(near, far), angle)
            end = polar(64, 64, rng.uniform(near, far), angle + rng.uniform(22, 40))
            d += "M{} {} {} {}".format(*(round(value) for value in (*start, *end)))
        return d

    shell = Ramp("#7f9488", "#bfcfb8", "#eef3dc")
    egg = mound("M0-11C6-11 9 0 8 4 7 12-7 12-8 4-9 0-6-11 0-11z", shell, 0.9)
    specks = dots([(-3, -3), (3, 1), (-1, 5), (2, -6), (-5, 3)], m.FUR.light, 1.3)
    return join(
        contact(disc(64, 64, 50), 7),
        circle(64, 64, 50, m.FUR.dark),
        circle(64, 64, 33, m.STRAW.dark),
        it.stalks(rng, strewn(rng, 64, 64, 30, 30, 60), 13),
        glaze(disc(64, 64, 34), m.SHADOW, 14, 0.3),
        cord(twigs(40, 42, 60), m.FUR.mid, 2.2, 0.6),
        cord(twigs(34, 34, 53), m.OAK.mid, 2, 0.6),
        cord(twigs(24, 36, 50), m.PINE.mid, 1.5, 0.5),
        it.bones((98, 92, 22, 130), (28, 44, 16, 100)),
        *(
            at(x, y, egg, specks, turn=turn)
            for x, y, turn in ((55, 58, -25), (74, 60, 35), (63, 76, 100))
        ),
    )


def coin_heap(rng: Random, x: float, y: float, r: float) -> str:
    outline = puff(rng, 0, 0, r * 1.12, r, 15)
    rim = rough_ring(rng, 0, 0, r * 1.1, r, int(r * 0.9))
    coins = [(round(cx), round(cy)) for cx, cy in rim + strewn(rng, 0, 0, r, r * 0.9, int(r * 1.3))]
    return at(
        x,
        y,
        halo(outline, 2.6),
        path(outline, mix(m.GOLD.dark, m.GOLD.mid, 0.5), 0.6),
        path(blob(rng, 0, 0, r * 0.95, r * 0.85), m.GOLD.mid),
        wash(blob(rng, -1, -2, r * 0.6, r * 0.55), m.GOLD.light, 0.55),
        it.coins(coins, 3),
    )


def hoard() -> str:
    rng = Random("hoard")
    heaps = ((88, 88, 24), (34, 84, 22), (44, 46, 22), (64, 66, 34))
    jewels = ((44, 74, m.RED), (78, 88, m.CRYSTAL), (62, 48, m.GREEN), (30, 58, m.PURPLE))
    crown = path(star(0, 0, 10, 6.5, 7), m.GOLD.light, FINE) + ball(0, 0, 5, m.RED)
    loose = [(round(x), round(y)) for x, y in strewn(rng, 64, 68, 58, 54, 40)]
    return join(
        it.coins(loose, 3),
        at(0, 0, chest(112, 44, 24), scale=0.8),
        *(coin_heap(rng, *heap) for heap in heaps),
        it.sword(40, 42, -25, 1.2),
        it.shield(94, 80, 11, m.BLUE),
        at(64, 70, crown),
        *(it.gem(x, y, color, 4) for x, y, color in jewels),
        dashes("M40 88q6 12 16 6t10 6", m.WHITE, 2.2, 2, 0.6),
        path(star(52, 58, 5, 1, 4) + star(76, 60, 4, 0.8, 4) + star(34, 80, 4, 0.8, 4), m.WHITE),
    )


def tiles() -> dict[str, str]:
    return {
        **cut("nest", 2, 2, nest()),
        **cut("hoard", 2, 2, hoard()),
        "rails": rails(),
        "rails-bend": rails_bend(),
        "rails-end": rails_end(),
        "mine-cart": mine_cart(),
        "ore": ore(),
        "timber": timber(),
        "tools": tools(),
        "crystals": crystals(),
        "mushrooms": mushrooms(),
        "stalagmite": stalagmite(),
        "boulder": boulder(),
        "pool": pool(),
    }
