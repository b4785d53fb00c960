"""Monuments, graves, engines, ships' gear and what stands by a road."""

from ..furniture.brush import polygon, star
from .dungeon import statue
from .floors import RUNES
from .pen import (
    BLACK,
    GREY,
    PALE,
    WHITE,
    across,
    around,
    bar,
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
    solid,
    stone,
    stones,
    turn,
    wheel,
)
from .things import CROSS, SACK, SHIELD, SKULL, SWORD, cartwheel, crate, fire, rock


def runes(x: float, y: float, count: int) -> str:
    return line(
        "".join(put(RUNES[i % 5], x + (i - (count - 1) / 2) * 17, y, 0, 1.3) for i in range(count))
    )


def monuments() -> dict[str, str]:
    return {
        "portal": body(disc(96, 32, 62, 21), GREY)
        + line("M96 32c8-5 18 3 4 6s-34-4-16-12 58 2 44 13M96 48c-30 0-52-10-42-20")
        + body(both(box(6, 11, 40, 42), 96))
        + solid(both(star(26, 32, 13, 7, 4), 96)),
        "trilithon": body(stone(1, 30, 32, 30) + stone(2, 162, 32, 30), PALE)
        + body("M16 18 96 15l80 3 3 14-4 15-79 2-80-3-3-13z")
        + runes(96, 32, 5),
        "dolmen": body(stones(3, (26, 92, 25), (102, 92, 25), (64, 26, 24)), GREY)
        + body("M26 24 88 16l20 18 2 50-18 12-62-2-12-16z")
        + runes(64, 56, 3),
        "stone-table": body("M16 9H112L122 20V44L112 55H16L6 44V20z")
        + faint("M19 16h90l6 7v18l-6 7H19l-6-7V23z", PALE)
        + runes(64, 32, 4),
        "great-statue": body(polygon(around(64, 64, 62, 8, 22.5)), PALE) + statue(64, 64, 44),
        "fallen-pillar": body(
            box(6, 10, 14, 44)
            + "M20 16H84l-5 10 7 9-5 13H20z"
            + "M94 17l40 3-5 12 4 20-42-3 4-14zM146 17l34 8-7 31-33-9 7-12z"
        )
        + faint("M26 26h46M26 38h48M101 28l22 2M100 39l24 2M152 29l20 5M150 39l20 5"),
        "standing-stone-1": rock(12, 32, 32, 23) + line(put(RUNES[0], 29, 29)),
        "standing-stone-2": rock(13, 32, 32, 22) + line(put(RUNES[1], 29, 29)),
        "standing-stone-3": rock(14, 32, 32, 24) + line(put(RUNES[2], 29, 29)),
        "obelisk": part(box(8, 8, 48, 48))
        + body(box(17, 17, 30, 30))
        + part("M47 17V47H17z", GREY)
        + line("M17 17 47 47"),
        "totem": part(both("M24 24 3 18l4 10 5 1-2 6 6 0 0 6 9-2z"), GREY)
        + body(disc(32, 32, 13))
        + solid(discs([(27, 28), (37, 28)], 2.5) + "M27 35h10l-5 16z"),
        "wayside-shrine": part(box(18, 42, 28, 14))
        + body(box(12, 8, 40, 36))
        + part(box(32, 8, 20, 36), PALE)
        + part(put(CROSS, 32, 26, 0, 1.1), BLACK),
        "cairn": body(disc(32, 48, 21, 8), GREY)
        + body(disc(30, 35, 15, 7))
        + body(disc(33, 24, 10, 6), GREY)
        + body(disc(31, 15, 6, 4.5)),
    }


def graves() -> dict[str, str]:
    arch = "M17 50V26a15 15 0 0 1 30 0V50z"
    foot = part(box(12, 48, 40, 7), GREY)
    head = body(box(12, 8, 40, 13, 3), GREY)
    return {
        "headstone-1": body(arch) + foot + solid(put(CROSS, 32, 30)),
        "headstone-2": body("M27 50V31H15V21H27V9H37V21H49V31H37V50z") + foot,
        "headstone-3": body("M17 50V22L32 10 47 22V50z")
        + foot
        + faint(across(24, 16, (28, 34, 40))),
        "headstone-4": body("M17 50V20l9 5 6-7 6 12 9-2V50z")
        + foot
        + faint(across(24, 16, (36, 42))),
        "grave": part(box(14, 28, 36, 90, 16), PALE)
        + faint("M24 50l5 2M35 68l5-2M25 88l5 2M35 102h5")
        + head,
        "slab-grave": body(box(13, 27, 38, 92)) + solid(put(CROSS, 32, 62, 0, 1.8)) + head,
        "open-grave": part(blob(2, 52, 62, 12) + blob(3, 52, 88, 13), PALE)
        + body(box(9, 28, 34, 90), GREY)
        + faint(box(17, 37, 18, 72) + both("M9 28l8 9M9 118l8-9", 26))
        + put(head, -6, 0),
    }


def engines() -> dict[str, str]:
    ribs = "".join(
        f"M{x} 0q4-22 16-30l2 4Q{x + 9}-18 {x + 6} 0q3 14 10 20l-3 4Q{x + 3} 18 {x} 0z"
        for x in (-44, -26, -8)
    )
    return {
        "gallows": part(box(44, 98, 40, 26))
        + faint(across(44, 40, (107, 116)))
        + body(box(8, 8, 112, 90))
        + faint(across(8, 112, range(23, 98, 15)))
        + part(box(45, 44, 38, 40), GREY)
        + body(box(14, 28, 100, 10))
        + bold("M64 38v18" + disc(64, 65, 7, 9))
        + solid(both(box(16, 26, 13, 14), 64)),
        "catapult": solid(both(box(16, 16, 7, 28) + box(16, 84, 7, 28), 60))
        + part(box(24, 26, 72, 9) + box(24, 94, 72, 9) + box(30, 62, 60, 14), GREY)
        + body(both(box(26, 8, 10, 112), 60) + box(56, 30, 8, 62))
        + body(disc(60, 22, 14))
        + solid(disc(60, 22, 7))
        + part(discs([(114, 60), (116, 74)], 6), GREY),
        "lookout": line(down(106, 20, (54, 74)) + across(54, 20, (114, 121)))
        + body(box(14, 12, 100, 94))
        + faint(across(22, 84, range(34, 98, 13)))
        + line("M54 106v-8H22V20h84V98H74v8")
        + body(discs([(x, y) for x in (16, 112) for y in (14, 104)], 8), GREY),
        "crane": body(box(18, 8, 92, 60))
        + faint(across(18, 92, (23, 38, 53)))
        + crate(64, 106, 30, 12)
        + cartwheel(100, 30, 17)
        + body("M44 16h10L64 84 74 16H84L68 106H60z", PALE)
        + solid(disc(64, 104, 5)),
        "water-wheel": bold("M0 96h64")
        + body(box(13, 6, 38, 180), PALE)
        + line(
            down(6, 180, (19, 45))
            + across(19, 26, (12, 22, 36, 54, 74, 96, 118, 138, 156, 170, 180))
        ),
        "wreckage": put(part(ribs) + body(box(-52, -4, 84, 8)), 58, 50, 25)
        + part("M66 100 112 76l4 30-12-2-4 12-12-6-8 8z", PALE)
        + part(bar(50, 108, 120, 70, 6) + bar(12, 98, 38, 114, 7) + bar(90, 16, 114, 28, 7)),
        "cannon": solid(both(box(12, 12, 6, 15) + box(12, 34, 6, 15)))
        + part(box(18, 10, 28, 40))
        + body("M24 16a8 9 0 0 1 16 0L37 56h2v5H25v-5h2z", GREY)
        + line("M24 22h16M26 42h12"),
    }


def gear() -> dict[str, str]:
    mesh = "M12 24 40 54M20 14 52 46M34 10 54 30M10 38 38 10M16 48 50 16M30 54 54 30"
    return {
        "mast": part(box(13, 13, 38, 38)) + body(disc(32, 32, 12), GREY) + solid(disc(32, 32, 4)),
        "helm": part(box(25, 30, 14, 26), GREY)
        + bold(rays(32, 29, 15, 24, 8))
        + cartwheel(32, 29, 17),
        "capstan": part(wheel(box(8, -2.5, 21, 5), 32, 32, 6))
        + body(disc(32, 32, 14), PALE)
        + solid(disc(32, 32, 4)),
        "hatch": body(box(8, 8, 48, 48))
        + part(box(14, 14, 36, 36), GREY)
        + line(down(14, 36, (23, 32, 41)) + across(14, 36, (23, 32, 41))),
        "rope-coil": solid(disc(31, 32, 17), WHITE)
        + line(
            "M32 32a3 3 0 0 0-6 0 6 6 0 0 0 12 0 9 9 0 0 0-18 0"
            + "a12 12 0 0 0 24 0 15 15 0 0 0-30 0q0 20 24 18t16 4"
        ),
        "bollard": part(disc(32, 32, 13)) + solid(disc(32, 32, 7.5)),
        "nets": faint(mesh + "M12 24 20 14 34 10 50 16 54 30 52 46 40 54 16 48 10 38z")
        + faint(discs([(20, 14), (54, 30), (40, 54), (10, 38)], 3), WHITE),
        "anchor": turn(
            bold("M32 16V56M21 23h22M13 40q4 16 19 16t19-16" + disc(32, 11, 4.5))
            + solid(both("M11 32l10 12-12 2z")),
            20,
        ),
    }


def roadside() -> dict[str, str]:
    pennant = "M10 18Q24 12 36 19T60 22L50 31 60 42Q46 46 36 40T10 42z"
    pole = bold("M10 12V56") + solid(disc(10, 11, 4))
    fallen = part(
        "M-6-12-20-4l2 5 10-5V8l-5 18 6 1 7-17 6 17 6-2L8 8V-5l12-5-2-6-12 4z", PALE
    ) + part(disc(0, -18, 6.5))
    return {
        "signpost": bold("M32 6V58M24 58h16") + part("M20 11H48l8 6-8 6H20zM44 28H16l-8 6 8 6H44z"),
        "notice-board": bold(down(40, 14, (14, 50)))
        + body(box(6, 14, 52, 28), PALE)
        + faint(box(12, 20, 11, 15) + box(27, 22, 11, 14) + box(42, 19, 10, 13), WHITE),
        "scarecrow": bold("M5 28h54M32 40v20")
        + part("M12 23H52V33H41l2 15H21l2-15H12z", GREY)
        + body(disc(32, 20, 10))
        + faint(disc(32, 20, 4.5)),
        "beehive": part(box(4, 19, 56, 26), PALE)
        + body(discs([(19, 32), (45, 32)], 11))
        + faint(discs([(19, 32), (45, 32)], 6.5) + discs([(19, 32), (45, 32)], 2.5)),
        "target": bold(rays(32, 32, 18, 29, 3))
        + body(disc(32, 32, 20))
        + part(disc(32, 32, 12), GREY)
        + solid(disc(32, 32, 4.5)),
        "stakes": part(box(0, 20, 64, 7), GREY)
        + part("".join(f"M{x} 8h7V42l-3.5 15L{x} 42z" for x in (7.2, 28.5, 49.8))),
        "flag-1": part(pennant) + pole + solid(star(30, 29, 7, 4, 4)),
        "flag-2": part(pennant, GREY) + pole,
        "black-flag": part(pennant, BLACK) + pole + put(SKULL, 29, 28, 0, 0.9),
        "lamp-post": body(box(23, 23, 18, 18))
        + faint(rays(32, 32, 16, 23, 8))
        + solid(disc(32, 32, 4)),
        "standing-torch": bold("M32 34V54M24 54h16") + fire(32, 24, 12),
        "fallen-soldier-1": put(fallen, 30, 31, -35) + faint(put(SWORD, 52, 24, 10, 0.7), WHITE),
        "fallen-soldier-2": put(fallen, 31, 27, 70)
        + line("M6 54l44 2")
        + solid("M48 52l12 4-12 4z"),
        "fallen-soldier-3": put(fallen, 34, 31, 150) + part(put(SHIELD, 13, 48, 20)),
        "cargo-1": crate(26, 26, 26, 20)
        + faint(bar(36, 52, 56, 36, 5) + discs([(22, 50), (50, 22)], 3), WHITE),
        "cargo-2": solid(blob(3, 40, 45, 16), GREY)
        + put(
            body("M-10-15H10Q17 0 10 15H-10Q-17 0-10-15z") + line("M-13-7h26M-13 7h26"), 26, 26, -35
        ),
        "cargo-3": faint(blob(4, 44, 47, 14), PALE)
        + put(SACK, 20, 24, -20)
        + put(SACK, 40, 28, 160),
    }


def symbols() -> dict[str, str]:
    drawn = monuments() | graves() | engines() | gear() | roadside()
    return named("outdoor-", drawn) | {"town-statue": statue(32, 32, 16)}
