"""The markers of places, seen from the front and standing on y = 56."""

from ..furniture.brush import star
from .pen import (
    BLACK,
    GREY,
    PALE,
    body,
    bold,
    both,
    box,
    disc,
    down,
    faint,
    line,
    part,
    put,
    solid,
    wheel,
)
from .things import BOOK, CROSS, SHIELD, SKULL, cartwheel


def door(x: float, y: float = 56, w: float = 8, h: float = 12) -> str:
    return solid(f"M{x - w / 2} {y}v{w / 2 - h}a{w / 2} {w / 2} 0 0 1 {w} 0V{y}z")


def house(x: float, y: float, w: float, h: float) -> str:
    """A gable end, whose foot has its middle at x, y."""
    roof = f"M{x - w / 2 - 3} {y - h}L{x} {y - h - w * 0.6}L{x + w / 2 + 3} {y - h}z"
    return body(box(x - w / 2, y - h, w, h)) + body(roof, GREY) + door(x, y, w * 0.26, h * 0.65)


def spire(x: float, y: float, w: float, h: float) -> str:
    roof = f"M{x - w / 2 - 2} {y - h}L{x} {y - h - w * 1.3}L{x + w / 2 + 2} {y - h}z"
    return body(box(x - w / 2, y - h, w, h)) + body(roof, BLACK) + door(x, y - h + 11, 3.5, 7)


def battlements(x: float, w: float, h: float, merlons: int) -> str:
    step = w / (2 * merlons - 1)
    top = f"h{step}v5h{step}v-5" * (merlons - 1)
    return body(f"M{x - w / 2} 56v{-h}{top}h{step}V56z")


def shop(sign: str) -> str:
    """A building with its trade's sign on the wall. The sign lies about the origin."""
    return body(box(10, 26, 44, 31)) + body("M5 26 15 9H49L59 26z", GREY) + put(sign, 32, 42)


def tent(x: float, y: float, r: float) -> str:
    return body(f"M{x - r} {y}l{r} {-r * 1.5} {r} {r * 1.5}z") + solid(
        f"M{x - r / 3} {y}l{r / 3} {-r} {r / 3} {r}z"
    )


def sites() -> dict[str, str]:
    hill = body("M4 56Q10 30 22 22L34 12 46 22Q56 34 60 56z", PALE)
    palm = bold("M40 48q4-14-1-28") + part(
        "".join(put("M0 0Q9-9 19 1 9-1 0 0z", 39, 20, a) for a in (20, -35, -100, -160, 150))
    )
    return {
        "village": house(43, 44, 20, 13) + house(21, 56, 22, 15),
        "settlement": spire(32, 48, 12, 26) + house(16, 56, 18, 14) + house(47, 56, 18, 14),
        "city": spire(32, 48, 12, 28)
        + house(19, 44, 12, 12)
        + house(45, 44, 12, 12)
        + battlements(32, 44, 18, 5)
        + both(spire(8, 56, 9, 24))
        + door(32, 56, 9, 11),
        "port": house(18, 42, 20, 16)
        + part("M42 42V12Q56 26 56 42z")
        + body("M24 45H61L54 55H31z", GREY)
        + line("M4 57q4-5 8 0t8 0"),
        "castle": battlements(32, 20, 42, 3)
        + battlements(32, 36, 22, 4)
        + both(battlements(12, 15, 34, 2))
        + door(32, 56, 11, 14)
        + line("M32 14V3")
        + solid("M32 2l11 4-11 4z"),
        "dungeon": body("M8 56V32a24 24 0 0 1 48 0V56z")
        + faint("M8 44h10M46 44h10M8 32h10M46 32h10M15 15l7 7M49 15l-7 7M32 8v10")
        + door(32, 56, 28, 38)
        + put(SKULL, 32, 37),
        "ruins": body("M7 56V20l7-5 4 8 7 2 3 10 6 4V56zM43 56V30l5-4 5 6V56z")
        + door(19, 56, 9, 17)
        + bold("M3 56h58")
        + faint("M7 30h9M48 35v17"),
        "cave-entrance": hill + solid("M20 56l3-16 9-8 9 7 4 17z"),
        "mine": hill
        + solid(box(22, 36, 20, 20))
        + part(both(box(18, 34, 5, 22)) + box(15, 30, 34, 6)),
        "camp": tent(43, 42, 17) + tent(23, 56, 19),
        "standing-stones": body(
            "M16 56l2-32h9l1 32zM36 56l1-32h9l2 32zM3 56l1-17 5-3 2 20zM53 56l2-20 5 3 1 17z"
        )
        + body("M13 24l1-10 36-1 1 11z", GREY),
        "watchtower": body("M21 56 24 24H40L43 56z")
        + put(battlements(32, 26, 15, 3), 0, -32)
        + door(32)
        + door(32, 37, 4, 8),
        "graveyard": body("M8 56V38a10 10 0 0 1 20 0V56z", PALE)
        + body(put(CROSS, 44, 36, 0, 1.8))
        + bold("M3 56h58")
        + faint("M13 40h10M13 46h10"),
        "oasis": body(disc(30, 50, 25, 8), GREY) + palm,
        "lighthouse": body("M22 56 27 22H37L42 56z")
        + solid("M25 34H39l1.5 10h-17zM24 13l8-9 8 9z")
        + part(box(27, 13, 10, 9))
        + line(both("M22 15 8 10M22 20 8 24")),
    }


def buildings() -> dict[str, str]:
    signs = {
        "inn": solid("M-14-8h3V2H14V9H11V6H-11V9H-14zM-2-4H10q4 0 4 5H-2z" + disc(-6.5, -2, 3)),
        "tavern": solid(box(-9, -9, 13, 18)) + bold("M4-5h6v9H4"),
        "blacksmith": solid("M-15-7H13v5L5 0V4l5 5H-8l5-5V0Q-12-1-15-7z"),
        "general-store": line("M0-10V9M-11-7h22M-6 9H6") + solid(both("M-11-7-16 3q5 4 10 0z", 0)),
        "alchemist": solid("M-4-11H4V-4L11 10H-11L-4-4z"),
        "academy": part(put(BOOK, 0, 0, 0, 1.4)),
        "barracks": bold(both("M-10-10 10 10M2 9 9 2", 0)),
        "guildhall": solid(put(SHIELD, 0, -1)),
        "bakery": part("M-14 6C-16-10 16-10 14 6z", GREY) + line("M-7-3l2 5M-1-5l2 6M5-4l2 5"),
        "warehouse": part(box(-10, -9, 20, 20)) + line("M-10-9 10 11M10-9-10 11"),
        "stables": solid("M-4 10H-10V7Q-16-10 0-11 16-10 10 7v3H4Q12-6 0-6-12-6-4 10z"),
    }
    sails = part(wheel("M0 0H25V8H7V0z", 32, 27, 4, 35))
    return {name: shop(sign) for name, sign in signs.items()} | {
        "house": house(32, 56, 38, 24),
        "cottage": body(box(13, 38, 38, 18))
        + body("M8 40Q10 18 22 18H42Q54 18 56 40z", GREY)
        + door(32),
        "farm": house(22, 46, 26, 18)
        + body("M42 46V26a7 7 0 0 1 14 0V46z")
        + line("M6 53h52M6 59h52"),
        "temple": body("M6 24 32 8 58 24z" + box(6, 51, 52, 6), GREY)
        + part("".join(box(x, 24, 6, 27) for x in (11, 23, 35, 47))),
        "shrine": house(32, 56, 24, 20) + solid(star(32, 13, 10, 3, 4)),
        "town-hall": body(box(6, 38, 52, 18))
        + body("M4 38l6-10H54l6 10z", GREY)
        + body(box(24, 18, 16, 38))
        + body("M22 18 32 4 42 18z", BLACK)
        + line(disc(32, 28, 4))
        + door(32),
        "wizard-tower": spire(30, 58, 18, 31) + door(30, 58) + solid(star(51, 15, 8, 2.5, 4)),
        "well": line(down(20, 22, (18, 46)) + "M32 22v12")
        + body(box(15, 40, 34, 16))
        + body("M11 23 20 10H44L53 23z", GREY)
        + faint("M15 48h34M26 40v8M38 40v8M32 48v8"),
        "market": line(down(28, 16, (12, 52)))
        + body(box(10, 42, 44, 14))
        + body("M6 26 13 11H51L58 26" + "q-6.5 9-13 0" * 4 + "z")
        + solid("M22.5 11H32V26q-6.5 9-13 0zM41.5 11H51l7 15q-6.5 9-13 0z", GREY),
        "watermill": house(24, 56, 30, 24) + cartwheel(47, 44, 13),
        "windmill": body("M21 58 26 26 32 19 38 26 43 58z", GREY) + door(32, 58) + sails,
    }


def symbols() -> dict[str, str]:
    return sites() | buildings()
