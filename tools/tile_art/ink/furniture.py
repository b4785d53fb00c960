"""What stands in houses, inns and workshops."""

from ..furniture.brush import star
from .pen import (
    BLACK,
    FAR,
    GREY,
    NEAR,
    PALE,
    WHITE,
    across,
    around,
    bar,
    body,
    bold,
    both,
    box,
    disc,
    discs,
    down,
    faint,
    line,
    mirror,
    named,
    part,
    put,
    rays,
    solid,
    turn,
    wheel,
)
from .things import BONE, BOOK, SACK, SHIELD, SKULL, barrel, chest, crate, fire


def bed(x: float, w: float, length: float, pillows: int = 1) -> str:
    step, fold = (w - 6) / pillows, 28 if length > 70 else 22
    cushions = "".join(box(x + 6 + i * step, 9, step - 6, fold - 15, 3) for i in range(pillows))
    return (
        solid(box(x, 3, w, length), WHITE)
        + part(box(x, fold + 7, w, length - fold - 4), PALE)
        + line(cushions + f"M{x} {fold}h{w}")
        + bold(box(x, 3, w, length))
    )


def table(x: float, y: float, w: float, h: float) -> str:
    return body(box(x, y, w, h))


def seats() -> dict[str, str]:
    return {
        "chair": body("M20 38h24v15q0 4-4 4H24q-4 0-4-4z") + solid(box(17.5, 33.5, 29, 5)),
        "stool": body(disc(32, 45, 10)),
        "armchair": body("M14 58V33q0-9 9-9H41q9 0 9 9V58z", PALE) + part(box(22, 34, 20, 25)),
        "bench": body(box(3, 43, 58, 15)) + faint("M9 50.5h46"),
        "side-bench": body(box(3, 4, 58, 15)) + faint("M9 11.5h46"),
        "pew": body(box(5, 17, 118, 28))
        + part(box(5, 17, 118, 8), GREY)
        + line("M11 25v20M117 25v20"),
        "throne": body(box(8, 8, 48, 48))
        + part("M14 26 12 10l11 7 9-13 9 13 11-7-2 16z", BLACK)
        + part(box(21, 26, 22, 24), GREY)
        + part(both(box(13, 26, 8, 26, 3))),
    }


def tables() -> dict[str, str]:
    plates = [(x, y) for x in (32, 96, 160) for y in (19, 45)]
    return {
        "table": body(box(8, 8, 48, 48)) + faint(box(12.5, 12.5, 39, 39)),
        "round-table": body(disc(32, 32, 27)) + faint(disc(32, 32, 22.5)),
        "dining-table": table(5, 8, 118, 48)
        + faint(discs([(38, 21), (90, 21), (38, 43), (90, 43)], 6)),
        "long-table": table(5, 8, 182, 48) + faint(discs(plates, 6)),
        "worktable": table(5, 5, 118, 42)
        + faint(put(box(-14, -9, 28, 18), 42, 26, 8) + disc(73, 19, 6))
        + part(put("M-2 14V-5H-8v-7H8v7H2V14z", 94, 28, 50), GREY),
        "desk": body(box(4, 24, 56, 34))
        + part(put(BOOK, 27, 41, -6, 1.3))
        + solid(disc(50, 34, 3)),
        "map-table": body(box(8, 8, 112, 112, 3))
        + part("M22 26 104 22l3 80-83 4z", PALE)
        + faint("M36 46q8-14 26-10t28 6-2 24-8 24-26-4-14-20-4-20z", WHITE)
        + line("M46 58l6-10 6 10m-2-4 6-9 8 13M68 72l9 9m0-9-9 9"),
        "alchemy-table": table(5, 5, 118, 42)
        + part(put(BOOK, 92, 26, 8, 1.3))
        + part("".join(put("M-2-12h4v7a8 8 0 1 1-4 0z", x, 26) for x in (36, 60)), GREY),
        "display": body(box(5, 11, 118, 42))
        + faint(box(11, 17, 106, 30) + down(17, 30, (46, 82)) + down(22, 20, (20, 28, 36)))
        + part(disc(64, 32, 7) + star(100, 32, 9, 6, 4), GREY),
        "lectern": body(box(14, 18, 36, 27), GREY)
        + part(put(BOOK, 32, 31, 0, 1.35))
        + bold("M32 45v7M22 52h20"),
        "nightstand": body(box(18, 4, 28, 26)) + line(disc(32, 17, 4)),
        "washstand": body(box(11, 4, 42, 30))
        + part(disc(29, 19, 9.5), GREY)
        + line(disc(45, 12, 2.5)),
    }


def counters() -> dict[str, str]:
    top = solid(box(0, 14, 64, 36), WHITE) + bold(across(NEAR, FAR - NEAR, (14, 50)))
    straight = top + faint(f"M{NEAR} 43H{FAR}")
    end = body(f"M{NEAR} 14H58V50H{NEAR}") + faint(f"M{NEAR} 43H58")
    outer = f"M{NEAR} 14H22Q50 14 50 42V{FAR}"
    return {
        "counter": straight,
        "counter-till": straight
        + part(box(14, 20, 22, 16), GREY)
        + faint(discs([(46, 25), (50, 33)], 3)),
        "counter-end-e": end,
        "counter-end-w": mirror(end),
        "counter-corner": solid("M0 14H22Q50 14 50 42V64H14V50H0z", WHITE)
        + bold(f"{outer}M{NEAR} 50H14V{FAR}")
        + faint(f"M{NEAR} 43H21V{FAR}"),
    }


def storage() -> dict[str, str]:
    case = body(box(3, 3, 58, 24))
    keg = (
        body("M-13 6H13Q23 28 13 50H-13Q-23 28-13 6z")
        + line("M-16 17h32M-16 39h32")
        + bold("M0 50v8")
    )
    bale = (
        body(box(-20, -11, 40, 22, 4))
        + faint("M-16-4h9M-2 3h12M-17 5h6M3-5h13")
        + line("M-9-11v22M9-11v22")
    )
    return {
        "chest": chest(32, 22),
        "bookshelf": case + line(down(3, 17, (10, 16, 23, 29, 47, 54)) + "M34 3l7 17M3 20h58"),
        "shelf": case + faint(disc(15, 15, 6) + disc(30, 14, 4) + box(40, 9, 14, 12)),
        "cupboard": case
        + line("M3 20h58M32 20v7")
        + faint(discs([(17, 11.5), (32, 11.5), (47, 11.5)], 4)),
        "wardrobe": body(box(4, 3, 56, 28)) + line("M32 3v28M4 31l24 9M60 31l-24 9"),
        "wine-rack": case
        + solid("".join(f"M{x} 7h7v12l-2 3v10h-3V22l-2-3z" for x in (10, 22.5, 35, 47.5))),
        "barrel": barrel(32, 32, 18),
        "barrels": barrel(18, 19, 14) + barrel(47, 21, 14) + barrel(31, 46, 14),
        "crate": crate(32, 32, 38, 4),
        "crates": crate(18, 18, 26, -4) + crate(47, 21, 24, 8) + crate(30, 47, 25, 3),
        "sacks": put(SACK, 19, 22, -25) + put(SACK, 45, 22, 30) + put(SACK, 32, 46, 100),
        "keg-rack": bold("M2 12h124M2 44h124") + "".join(put(keg, x, 0) for x in (24, 64, 104)),
        "woodpile": part(
            "".join(box(7 + i * 10, 4 + i % 2 * 3, 10, 33, 3) for i in range(5))
            + bar(20, 54, 46, 47, 9)
        )
        + faint(down(12, 12, (12, 32, 52)) + down(22, 11, (22, 42))),
        "hay": put(bale, 28, 18, -5) + put(bale, 36, 45, 8),
        "urns": part(disc(21, 22, 12) + disc(46, 26, 9) + disc(33, 46, 10.5))
        + faint(disc(21, 22, 5.5) + disc(46, 26, 4) + disc(33, 46, 5), GREY),
        "weapon-rack": body(box(4, 4, 56, 10))
        + line("M14 8V32M32 8V36M50 8V32M9 20h10M45 20h10")
        + solid("M12 20h4V38l-2 5-2-5zM48 20h4V38l-2 5-2-5zM32 48l-4.5-11L32 32l4.5 5z"),
        "bone-niche": case + put(SKULL, 19, 14.5, 0, 0.9) + faint(put(BONE, 43, 15, -20, 0.95)),
    }


def household() -> dict[str, str]:
    return {
        "bed": bed(13, 38, 57),
        "single-bed": bed(8, 48, 100),
        "double-bed": bed(22, 84, 102, 2),
        "bunk": bed(7, 44, 100)
        + line("M51 64h9M51 74h9M51 84h9M60 58v32")
        + solid(discs([(x, y) for x in (7, 51) for y in (5, 103)], 4)),
        "bedroll": turn(
            part(box(19, 8, 26, 50, 4), PALE)
            + part(box(17, 6, 30, 13, 6))
            + faint("M19 28h16l10 9"),
            -6,
        ),
        "tub": body(disc(32, 32, 20, 28)) + part(disc(32, 32, 14, 22), GREY),
        "privy": body(box(8, 3, 48, 34))
        + solid(disc(32, 20, 8, 9))
        + faint(disc(32, 20, 12, 12.5)),
        "plant": part(disc(32, 32, 14), GREY)
        + part(wheel("M0 0Q-9-13 0-24Q9-13 0 0z", 32, 32, 6, 12)),
        "mirror": body("M9 4H55Q52 20 32 20T9 4z", PALE) + line("M22 15l7-8M31 16l8-9"),
        "banner": part("M17 6H47V38L32 28 17 38z", PALE)
        + bold("M10 6h44")
        + solid(star(32, 17, 7, 3, 4)),
        "loom": body(both(box(8, 5, 6, 54)))
        + faint(down(12, 24, range(19, 48, 5)))
        + part(box(14, 34, 36, 16), GREY)
        + part(box(5, 8, 54, 6) + box(5, 50, 54, 6)),
        "trough": body(box(4, 5, 56, 28)) + part(box(10, 11, 44, 16), GREY),
    }


def fires() -> dict[str, str]:
    return {
        "hearth": solid(box(10, 8, 44, 36), GREY)
        + body("M4 3H60V44H51V12H13V44H4z")
        + fire(32, 29, 14),
        "fireplace": part(box(14, 8, 100, 46))
        + solid(box(24, 8, 80, 36), GREY)
        + body("M6 3H122V44H102L94 13H34L26 44H6z")
        + part(bar(40, 37, 88, 28, 6))
        + fire(64, 31, 15),
        "oven": body("M6 54V30a26 26 0 0 1 52 0V54z")
        + faint("M15 54V30a17 17 0 0 1 34 0V54M6 30h9M49 30h9M14 12l6 6M50 12l-6 6M32 4v9")
        + solid("M22 54V44a10 10 0 0 1 20 0V54z"),
        "cauldron": bold(rays(32, 32, 18, 27, 3))
        + body(disc(32, 32, 20))
        + part(disc(32, 32, 14), GREY)
        + faint(disc(27, 29, 3.5) + disc(37, 36, 2.5), WHITE),
        "forge": body("M82 30 106 14q14 2 14 16t-14 16z")
        + line("M106 14v32M98 20v20M120 30h6")
        + body(box(5, 4, 78, 52))
        + part(box(14, 12, 60, 36, 5), GREY)
        + fire(44, 30, 16),
        "brazier": bold(rays(32, 32, 16, 24, 4, 45))
        + body(disc(32, 32, 17), GREY)
        + fire(32, 32, 13),
        "candles": faint(disc(32, 32, 11), WHITE)
        + faint(rays(32, 32, 14, 19, 8))
        + solid(discs(around(32, 32, 5.5, 3), 2.6)),
        "torch": solid("M25 0H39V4H34.5V13h-5V4H25z") + fire(32, 19, 10),
        "lantern": solid("M26 0H38V4H33.5V13h-3V4H26z")
        + part(star(32, 21, 9, 9, 3))
        + solid(disc(32, 21, 3)),
    }


def crafts() -> dict[str, str]:
    return {
        "anvil": body("M6 19H56v7l-13 4v8l9 9H20l9-9V31Q12 30 6 19z", GREY),
        "grindstone": part(both(box(16, 8, 6, 48)))
        + bold("M12 30H56v12")
        + body(box(26, 10, 12, 40, 3), GREY),
        "armour-stand": body(box(8, 23, 48, 20, 10), GREY)
        + line("M19 23v20M45 23v20")
        + body(disc(32, 32, 10))
        + line("M32 22v13M24 36h16"),
        "dummy": body(box(6, 29, 48, 6))
        + body(disc(30, 32, 12))
        + line("M25 27l10 10m0-10-10 10")
        + part(put(SHIELD, 51, 38), GREY),
        "orrery": body(disc(32, 32, 26))
        + faint(disc(32, 32, 19) + disc(32, 32, 11))
        + solid(disc(32, 32, 5))
        + part(disc(46, 19, 4) + disc(23, 38, 3) + disc(38, 50, 3), GREY),
        "crystal-ball": body(disc(32, 32, 21), GREY)
        + body(disc(32, 32, 12))
        + solid(star(32, 32, 8, 2.5, 4)),
        "telescope": bold(rays(32, 32, 0, 24, 3, 100))
        + put(
            body("M-26-3h14v-2H6v-2H26V7H6V5H-12V3H-26z") + line("M-12-3v6M6-5v10M21-7v14"),
            32,
            32,
            -40,
        ),
        "gong": body(disc(32, 31, 19), PALE)
        + line(disc(32, 31, 7) + "M22 8v7M42 8v7")
        + body("M4 4H60V30H55V9H9V30H4z"),
    }


def symbols() -> dict[str, str]:
    drawn = seats() | tables() | counters() | storage() | household() | fires() | crafts()
    coins = faint(discs([(14, 50), (25, 55), (37, 50), (49, 54)], 3.5), WHITE)
    return named("interior-", drawn) | {
        "table": drawn["table"],
        "throne": drawn["throne"],
        "treasure": chest(32, 26) + coins,
    }
