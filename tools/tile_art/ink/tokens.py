"""Tokens, and the marks of play. Tokens differ in shape, since they have no colours."""

from .pen import BLACK, GREY, body, bold, both, box, disc, faint, part, put, solid, turn
from .things import SKULL

PERSON = disc(0, -7, 6.5) + "M-12 13Q-12 1 0 1T12 13z"


def symbols() -> dict[str, str]:
    ring = body(disc(32, 32, 25))
    paw = "M32 31q11 6 10 13-10 1-20 0-1-7 10-13z" + both(
        disc(27, 22, 3.8, 5) + disc(18.5, 30, 3.4, 4.4)
    )
    arrow = part("M32 3 47 15 43 19 32 12 21 19 17 15z", BLACK)
    badge = part(disc(50, 14, 11))
    sides = ("north", "east", "south", "west")
    return {f"exit-{side}": turn(arrow, 90 * i) for i, side in enumerate(sides)} | {
        "exit-stairs-up": badge + bold("M44 17l6-7 6 7"),
        "exit-stairs-down": badge + bold("M44 11l6 7 6-7"),
        "token-party": ring
        + part(both(put(PERSON, 21, 29, 0, 0.7)), GREY)
        + solid(put(PERSON, 32, 34, 0, 0.95)),
        "token-character": ring + solid(put(PERSON, 32, 31, 0, 1.15)),
        "token-creature": ring + solid(paw),
        "token-foe": body("M32 3 61 32 32 61 3 32z", GREY) + put(SKULL, 32, 31, 0, 1.55),
        "token-handout": put(
            part(box(-9, -11, 18, 22)) + faint("M-5-5H5M-5 0H5M-5 5H2"), 48, 16, 10
        ),
    }
