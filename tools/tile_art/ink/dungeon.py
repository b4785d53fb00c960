"""Stonework, tombs, cells, caves and the ways between floors."""

from ..furniture.brush import polar, polygon, star
from .pen import (
    BLACK,
    FAR,
    GREY,
    NEAR,
    PALE,
    WHITE,
    across,
    around,
    blob,
    body,
    bold,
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
    rays,
    rough,
    scallops,
    solid,
    stone,
    stones,
    turn,
    wheel,
)
from .things import CROSS, EFFIGY, RIBS, SHIELD, SKULL, SWORD, caps, chest, fire, fire_ring, rock

COFFIN = "M-11-52H11L22-24 12 54H-12L-22-24z"


def statue(x: float, y: float, r: float) -> str:
    """A star in a circle, as dungeon maps have always had it."""
    return body(disc(x, y, r)) + solid(star(x, y, r * 0.86, r * 0.34, 5))


def fountain(x: float, r: float, rim: float, jets: int) -> str:
    joints = rays(x, x, r - rim, r, jets * 2)
    spray = wheel(f"M0 {-r * 0.3}q{r * 0.1} {-r * 0.14} 0 {-r * 0.3}", x, x, jets)
    water = part(disc(x, x, r - rim), GREY) + faint(joints + spray)
    return body(disc(x, x, r)) + water + part(disc(x, x, r * 0.2)) + solid(disc(x, x, r * 0.07))


def crystals(fill: str = WHITE) -> str:
    prism = part("M-5 0-7-30 0-41 7-30 5 0z", fill) + faint("M0-41 2-29 1 0")
    places = ((24, 54, -32, 0.75), (40, 54, 30, 0.85), (32, 55, -3, 1.15))
    return "".join(put(prism, *place) for place in places) + bold("M14 55h36")


def stonework() -> dict[str, str]:
    return {
        "pillar": part(box(10, 10, 44, 44)) + body(disc(32, 32, 16), GREY),
        "column": body(disc(32, 32, 12), GREY),
        "broken-pillar": part(box(7, 7, 40, 40))
        + body(disc(27, 27, 14), GREY)
        + line("M17 18l8 6-1 7 7 9M25 24l13-4")
        + part(put("M-9-8-3-10 2-7 9-9V8L3 10-2 7-9 9z", 49, 49, 35) + stone(3, 16, 55, 4)),
        "statue": statue(32, 32, 21),
        "idol": body(box(8, 8, 112, 112), PALE)
        + body("M64 44C30 44 18 66 22 88q8 20 42 18 34 2 42-18C110 66 98 44 64 44z")
        + line(both("M42 66q-6 18 12 22", 64))
        + part(disc(64, 88, 11), GREY)
        + part(both("M52 42Q32 38 32 16 42 30 58 30z", 64), BLACK)
        + body("M46 46a18 18 0 0 1 36 0Q80 66 64 70 48 66 46 46z")
        + solid(both("M51 43l11 5-8 4z", 64) + "M56 58h16l-8 6z"),
        "altar": body(box(5, 15, 54, 34))
        + part(box(22, 15, 20, 39), PALE)
        + solid(star(32, 32, 9, 3, 4) + discs([(13.5, 32), (50.5, 32)], 3)),
        "high-altar": part(box(4, 4, 184, 56))
        + body(box(16, 8, 160, 40))
        + part(box(74, 8, 44, 46), PALE)
        + solid(star(96, 29, 16, 6, 8) + discs([(x, 28) for x in (32, 54, 138, 160)], 3.5)),
        "font": body(polygon(around(32, 32, 22, 8, 22.5))) + part(disc(32, 32, 13), GREY),
        "basin": fountain(32, 28, 6, 6),
        "great-fountain": fountain(96, 90, 13, 10),
        "well": body(disc(32, 32, 24))
        + faint(rays(32, 32, 15, 24, 10))
        + part(disc(32, 32, 15), GREY)
        + solid(disc(32, 32, 10))
        + part(box(4, 29, 56, 6)),
        "pool": body(blob(4, 32, 32, 31, 8, 0.15), GREY)
        + faint("M18 27q4-4 8 0t8 0M28 39q4-4 8 0t8 0"),
    }


def tombs() -> dict[str, str]:
    chest_tomb = body(box(7, 6, 50, 116, 3))
    dead = put(SKULL, 32, 28) + put(RIBS, 32, 53)
    coffin_lid = body(COFFIN) + solid(put(CROSS, 0, -16, 0, 1.5))
    return {
        "sarcophagus": chest_tomb
        + faint(box(12.5, 11.5, 39, 105), PALE)
        + put(EFFIGY, 32, 66, 0, 1.15),
        "open-sarcophagus": chest_tomb
        + part(box(14, 13, 36, 102), GREY)
        + dead
        + put(body(box(-22, -30, 44, 60)) + part(put(SWORD, 0, -1), GREY), 34, 91, -12),
        "coffin": put(coffin_lid, 32, 63),
        "open-coffin": put(body(COFFIN, GREY), 28, 60, 0, 0.98)
        + put(dead, -4, 0)
        + put(coffin_lid, 40, 82, -8, 0.76),
        "tomb": part(box(5, 5, 118, 182))
        + body(box(22, 20, 84, 152))
        + faint(box(29, 27, 70, 138), PALE)
        + put(EFFIGY, 64, 98, 0, 1.6)
        + part(put(SWORD, 64, 108, 0, 1.6), GREY)
        + solid(discs([(x, y) for x in (13.5, 114.5) for y in (13, 179)], 4)),
    }


def cells() -> dict[str, str]:
    posts = around(32, 32, 32.5, 4, 45) + around(32, 32, 23, 4)
    shackle = line("M0 0v5M0 13v4" + disc(0, 9, 2.6, 4.5)) + body(disc(0, 23, 5.5))
    return {
        "cage": part(box(9, 9, 46, 46))
        + faint("M9 32 32 9 55 32 32 55zM9 9 55 55M55 9 9 55")
        + solid(discs(posts, 3.6)),
        "rack": body(box(11, 8, 42, 112))
        + faint(down(24, 80, (25, 39)))
        + part(box(5, 14, 54, 10) + box(5, 104, 54, 10), GREY)
        + line(both("M22 24v15M22 104V89"))
        + part(discs([(x, y) for x in (22, 42) for y in (43, 85)], 4.5)),
        "stocks": part(both(box(8, 12, 7, 40)), GREY)
        + body(box(4, 22, 56, 20))
        + line("M4 32h56")
        + solid(disc(32, 32, 6.5) + discs([(16, 32), (48, 32)], 3.6)),
        "chains": put(shackle, 21, 1, 8) + put(shackle, 43, 1, -10, 1.15),
        "lever": body(box(22, 2, 20, 15), GREY) + bold("M32 9 38 31") + solid(disc(38.5, 33, 5)),
        "pit": body(polygon(rough(2, 32, 32, 30, 10, 0.1)), GREY)
        + faint(rays(32, 32, 14, 26, 10, 10))
        + solid(polygon(rough(2, 32, 32, 16, 10, 0.1))),
        "outfall": faint(blob(3, 32, 38, 27), GREY)
        + body(box(18, 1, 28, 20))
        + line(down(1, 20, (25, 32, 39)))
        + faint("M26 26v10M32 26v16M38 26v10"),
        "ballista": part(box(34, 24, 60, 9) + box(40, 98, 48, 9), GREY)
        + body(box(56, 8, 16, 104))
        + line("M8 70 64 40l56 30")
        + body("M6 68Q64 106 122 68 64 126 6 68z")
        + bold("M64 40v74")
        + solid("M57 112h14l-7 14z"),
    }


def caves() -> dict[str, str]:
    lumps = part(stones(1, (26, 21, 8), (38, 29, 8), (27, 40, 9)))
    cones = ((25, 26, 18), (47, 44, 11), (19, 52, 7))
    twigs = wheel("M-20-42Q4-54 26-46M-12-36Q6-42 20-34", 64, 64, 9)
    coins = [
        (38, 62),
        (48, 84),
        (58, 46),
        (70, 92),
        (44, 48),
        (84, 86),
        (29, 74),
        (35, 82),
        (58, 98),
        (65, 53),
        (52, 60),
        (18, 100),
        (106, 98),
        (64, 114),
        (14, 40),
    ]
    return {
        "mine-cart": solid(both(box(8, 13, 6, 13) + box(8, 38, 6, 13)))
        + body(box(14, 6, 36, 52), GREY)
        + lumps,
        "ore": part(
            stones(5, (22, 24, 14), (43, 27, 13), (31, 43, 15), (53, 50, 5), (9, 45, 4)), GREY
        )
        + solid(stones(2, (20, 22, 4), (45, 25, 4), (32, 44, 5))),
        "timber": part(box(7, 27, 50, 10) + box(27, 7, 10, 50))
        + body(box(19, 19, 26, 26), GREY)
        + line("M19 19l26 26m0-26-26 26"),
        "tools": line("M18 14 48 52M48 12 22 44")
        + part(
            "M8 26Q12 8 32 8 17 14 8 26z" + put("M-6 0H6V8Q5 14 0 16-5 14-6 8z", 23, 43, 39), GREY
        ),
        "crystals": crystals(),
        "mushrooms": caps((23, 27, 13), (44, 40, 10)),
        "stalagmite": body("".join(blob(i, *cone, 7, 0.15) for i, cone in enumerate(cones)))
        + faint(blob(5, 24, 25, 10, 6, 0.2) + blob(6, 46, 43, 5, 5, 0.2), PALE)
        + solid(disc(23, 24, 2.2)),
        "boulder": rock(7, 32, 32, 28),
        "campfire": fire_ring(32, 32, 21, 10) + fire(32, 32, 13),
        "nest": body(scallops(rough(1, 64, 64, 58, 16, 0.1), -0.12))
        + faint(twigs)
        + part(disc(64, 64, 31), GREY)
        + part(
            disc(54, 58, 8, 11)
            + put(disc(0, 0, 8, 11), 74, 58, 30)
            + put(disc(0, 0, 8, 11), 64, 78, 80)
        ),
        "hoard": part(scallops(rough(3, 62, 68, 48, 22, 0.25), 0.5), PALE)
        + chest(90, 34, 28)
        + faint(discs(coins, 4), WHITE)
        + part(put(SWORD, 66, 68, 50, 1.2) + put(SHIELD, 94, 72, -15, 1.2)),
    }


def spiral(descends: bool) -> str:
    """Going down, the steps darken to a hole. Going up, an arrow leads onto them."""

    def wedge(start: float, end: float) -> str:
        ends = *polar(32, 32, 28, start), *polar(32, 32, 28, end)
        return "M32 32L{} {}A28 28 0 0 1 {} {}z".format(*ends)

    well = body(disc(32, 32, 28))
    if descends:
        shade = solid(wedge(-30, 30), GREY) + solid(wedge(30, 90) + disc(32, 32, 5))
        return well + shade + line(rays(32, 32, 4, 28, 12))
    steps = line("".join(rays(32, 32, 4, 28, 1, angle) for angle in range(120, 361, 30)))
    return well + steps + bold("M49 36q-3 12-14 13") + solid(disc(32, 32, 5) + "M25 49l12-7v14z")


def stairs() -> dict[str, str]:
    narrowing = "".join(f"M{8 + i * 3.6} {56 - i * 9.5}h{48 - i * 7.2}" for i in range(6))
    up, descent = (body(box(3, 3, 58, 58)) + bold(d) for d in (turn(narrowing, 180), narrowing))
    return {
        "stairs-up": up,
        "stairs-down": descent,
        "wooden-stairs-up": up,
        "wooden-stairs-down": descent,
        "steps": solid(box(0, 0, 64, 64), WHITE)
        + line(across(NEAR, FAR - NEAR, (1, 13.4, 25.8, 38.2, 50.6, 63))),
        "spiral-up": spiral(False),
        "spiral-down": spiral(True),
        "ladder-up": solid("M18 3H46L42 61H22z", WHITE)
        + bold(both("M18 3l4 58"))
        + line("".join(f"M{18.5 + i * 0.75} {10 + i * 11}h{27 - i * 1.5}" for i in range(5))),
        "ladder-down": body(box(9, 7, 46, 46), GREY)
        + solid(box(9, 7, 46, 13))
        + bold(both("M24 18l-3 43"))
        + line("M23 28h18M22 39h20M21 49h22M21 57h22"),
        "trapdoor": body(box(10, 10, 44, 44))
        + faint(down(10, 44, (21, 32, 43)))
        + solid(box(8, 17, 18, 4) + box(8, 43, 18, 4))
        + part(disc(43, 32, 5)),
    }


def symbols() -> dict[str, str]:
    drawn = stonework() | tombs() | cells() | caves() | stairs()
    spikes = "".join(f"M{x} {y}l5-13 5 13z" for x in (14, 27, 40) for y in (29, 48))
    return named("interior-", drawn) | {
        "altar": drawn["altar"],
        "fountain": drawn["basin"],
        "pillar": drawn["pillar"],
        "cage": drawn["cage"],
        "stairsUp": drawn["stairs-up"],
        "stairsDown": drawn["stairs-down"],
        "grave": body("M17 58V22a15 15 0 0 1 30 0V58z") + solid(put(CROSS, 32, 31, 0, 1.3)),
        "trap": body(box(8, 8, 48, 48)) + solid(spikes),
        "bar": line(f"M{NEAR} 32H{FAR}") + solid(discs([(x, 32) for x in (8, 24, 40, 56)], 4.2)),
    }
