"""Tents, carts, stalls, boats and beasts."""

from ..furniture.brush import polygon, star
from .pen import (
    GREY,
    PALE,
    WHITE,
    across,
    around,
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
    wheel,
)
from .things import SACK, SHIELD, SKULL, barrel, cartwheel, crate, fire, fire_ring


def ridge_tent() -> str:
    return (
        line(both("M22 16 7 6M24 64H6M22 112 7 122", 64))
        + body("M22 16Q64 22 106 16 101 64 106 112H22Q27 64 22 16z")
        + part("M64 19Q86 19 106 16 101 64 106 112L64 94z", PALE)
        + line("M22 112 64 94")
        + solid("M64 94l13 18H51z")
    )


def round_tent(x: float, sides: int, striped: bool = False) -> str:
    r, start = x - 12, 90 + 180 / sides
    rim = around(x, x, r, sides, start)
    stripes = "".join(polygon([(x, x), rim[i], rim[i + 1]]) for i in range(0, sides, 2))
    seams = faint(stripes, PALE) if striped else faint(rays(x, x, 0, r, sides, start))
    door = f"M{x} {x + r * 0.55}L{x + r * 0.2} {x + r * 0.96}H{x - r * 0.2}z"
    cloth = solid(polygon(rim), WHITE) + seams + bold(polygon(rim))
    return line(rays(x, x, r, x - 2, sides, start)) + cloth + solid(door + disc(x, x, 4.5))


def cart(load: str) -> str:
    wheels = solid(both(box(3, 24, 6, 40)))
    return wheels + part(both(box(16, 80, 5, 42))) + body(box(11, 8, 42, 74)) + load


def wagon(top: str) -> str:
    wheels = solid(both(box(12, 18, 7, 42) + box(12, 98, 7, 38), 64))
    pole = bold("M14 39h100M14 117h100") + part(box(61, 150, 6, 38) + box(42, 170, 44, 5))
    return wheels + pole + body(box(32, 130, 64, 22)) + body(box(25, 8, 78, 126, 4)) + top


def stall(wares: str) -> str:
    hem = "q-7 12-14 0" * 8
    stripes = "".join(f"M{x} 8h14V70q-7 12-14 0z" for x in range(8, 120, 28))
    awning = f"M8 8H120V70{hem}z"
    return (
        body(box(14, 70, 100, 44))
        + wares
        + solid(awning, WHITE)
        + faint(stripes, GREY)
        + bold(awning)
    )


def rowboat() -> str:
    hull = body("M14 8H50Q66 70 32 122-2 70 14 8z") + faint(
        "M19 14H45Q58 68 32 111 6 68 19 14z", PALE
    )
    return hull + part(box(13, 36, 38, 9) + box(16, 70, 32, 9))


def horse(fill: str) -> str:
    return (
        solid("M32 16Q24 8 31 1 40 8 32 16z")
        + body(
            "M32 13C52 13 50 34 47 48 52 72 42 80 39 92H25C22 80 12 72 17 48 14 34 12 13 32 13z",
            fill,
        )
        + body("M25 92l-2-7 7 4h4l7-4-2 7q3 10-2 27-5 4-10 0-5-17-2-27z", fill)
        + part(box(17, 44, 30, 18, 4), GREY)
        + solid("M32 64q6 14 0 32-5-18 0-32z")
    )


def haystack(x: float) -> str:
    straws = wheel(
        f"M{x * 0.14} 0q{x * 0.14}-2 {x * 0.28} 0M{x * 0.48} {x * 0.1}l{x * 0.24} {x * 0.06}",
        x,
        x,
        7 + int(x) // 8,
    )
    return (
        body(scallops(rough(2, x, x, x * 0.86, 14, 0.08), 0.15))
        + faint(straws)
        + solid(disc(x, x, 3))
    )


def symbols() -> dict[str, str]:
    boards = faint(down(8, 74, (25, 39)))
    trays = faint(down(80, 34, (47, 81)))
    fish = "M-12 0Q-3-8 7-1L12-5V5L7 1Q-3 8-12 0z"
    hides = "".join(
        put("M-13-17Q0-11 13-17 8 0 13 17 0 11-13 17-8 0-13-17z", x, 32) for x in (30, 64, 98)
    )
    middles = (31, 64, 97)
    drawn = {
        "tent": ridge_tent(),
        "patched-tent": ridge_tent() + faint(put(box(-8, -8, 16, 16), 43, 48, 12), GREY),
        "bell-tent": round_tent(64, 10),
        "hide-tent": round_tent(64, 8) + bold(rays(64, 64, 0, 17, 8)),
        "horned-tent": round_tent(64, 8)
        + part(wheel("M22-4Q46-8 60 4 44 0 22 4z", 64, 64, 4, 45))
        + put(SKULL, 64, 62, 0, 1.7),
        "pavilion": round_tent(96, 16, True),
        "blue-pavilion": round_tent(96, 12, True),
        "cart": cart(boards + barrel(31, 27, 13) + put(SACK, 33, 62, 20)),
        "hay-cart": cart(
            part(
                scallops(
                    [
                        (14, 10),
                        (32, 6),
                        (50, 10),
                        (53, 32),
                        (53, 56),
                        (50, 78),
                        (32, 82),
                        (14, 78),
                        (11, 56),
                        (11, 32),
                    ],
                    0.2,
                )
            )
            + faint("M22 18l3 14M38 16l-2 13M43 38l-2 15M30 40v14M20 54l3 15M36 60l2 13")
        ),
        "overturned-cart": put(cart(boards), 6, 22, -28, 0.9)
        + cartwheel(30, 36, 20)
        + cartwheel(102, 100, 19)
        + crate(102, 28, 24, 25),
        "wagon": wagon(line("".join(f"M25 {y}q39-9 78 0" for y in (36, 62, 88, 114)))),
        "goods-wagon": wagon(
            barrel(46, 29, 15)
            + barrel(82, 29, 15)
            + part(box(30, 50, 68, 40, 5), PALE)
            + faint("M30 52 98 88M98 52 30 88")
            + crate(47, 111, 28)
            + put(SACK, 82, 113, 20)
        ),
        "painted-wagon": wagon(
            faint(box(32, 15, 64, 112), PALE)
            + part(box(52, 36, 24, 70))
            + solid(disc(86, 26, 5) + "".join(star(64, y, 8, 3.5, 5) for y in (52, 71, 90)))
        ),
        "carriage": wagon(
            part(box(33, 26, 62, 92, 12), PALE)
            + part(put(SHIELD, 64, 70, 0, 1.7))
            + line("M25 20h78")
        ),
        "stall": stall(
            trays
            + faint(
                discs(
                    [(x + dx, 97 + dy) for x in middles for dx, dy in ((-6, 5), (6, 5), (0, -6))], 5
                )
            )
        ),
        "cloth-stall": stall(part("".join(box(x, 72, 13, 47) for x in range(23, 100, 23)), PALE)),
        "fish-stall": stall(
            trays + faint("".join(put(fish, x, y) for x in middles for y in (89, 103)), PALE)
        ),
        "pottery-stall": stall(
            part(discs([(x, 96) for x in middles], 11))
            + solid(discs([(x, 96) for x in middles], 4))
        ),
        "rowboat": rowboat(),
        "haystack": haystack(64),
        "horse": horse(PALE),
        "grey-horse": horse(WHITE),
        "bonfire": fire_ring(64, 64, 50, 17)
        + part(wheel(box(8, -3, 29, 6), 64, 66, 7), GREY)
        + fire(64, 62, 28),
        "cold-fire": fire_ring(32, 32, 20, 10) + bold("M23 26l18 12M40 24 25 40"),
        "spit": fire_ring(64, 32, 23, 11)
        + bold("M6 32H122v12M16 20v24M112 20v24")
        + body(disc(64, 32, 24, 11))
        + faint(down(25, 14, (54, 64, 74))),
        "log-pile": part("".join(box(6 + i % 2 * 5, 8 + i * 12, 111, 12, 4) for i in range(4)))
        + faint("M36 14h30M60 26h34M34 38h24M66 50h26")
        + bold(down(4, 56, (24, 104))),
        "drying-rack": bold(across(4, 120, (13, 51)) + down(8, 48, (10, 118))) + part(hides, PALE),
    }
    return named("outdoor-", drawn) | {
        "shop": put(drawn["stall"], 0, 0, 0, 0.5),
        "town-boat": put(rowboat(), 48, 64, 180, 0.5),
        "town-cart": put(cart(boards), 48, 64, 180, 0.5),
        "town-haystack": put(haystack(32), 8, 8, 0, 0.75),
    }
