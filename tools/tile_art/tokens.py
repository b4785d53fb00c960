"""What lies on a map in play: fog, tokens and the badges of exits."""

from .palette import CREAM, INK, SHADE, Ramp, ramp
from .svg import at, circle, flood, join, oval, path, rect, stroke, turned

FOG = "#2b2735"
FRONTIER = "#474156"
REMEMBERED = "#16204e"
PARTY = ramp("b07d1e eab63c fbe28a")
FRIEND = ramp("2f5f9e 4a86cc 9cc4ee")
STRANGER = ramp("3b7a58 58a878 a8dcae")
FOE = ramp("8e2a30 cc4444 f09a86")
WAY = "#7fe0b0"


def counter(tones: Ramp, emblem: str) -> str:
    return join(
        oval(34, 36, 22, 21, SHADE, opacity=0.4),
        circle(32, 32, 21, CREAM, 1.6),
        circle(32, 32, 17.5, tones.dark),
        circle(31.3, 31.3, 16.3, tones.mid),
        stroke("M19 28a14 14 0 0 1 10-10", tones.light, 2),
        emblem,
    )


def bust() -> str:
    return path("M-8.5 11q0-10 8.5-10t8.5 10z", CREAM, 1.2) + circle(0, -4.5, 5.2, CREAM, 1.2)


def skull() -> str:
    return join(
        path("M22 31a10 10 0 0 1 20 0q0 5-4 6.5v5h-12v-5q-4-1.5-4-6.5z", CREAM, 1.2),
        circle(27.8, 31.5, 2.7, INK),
        circle(36.2, 31.5, 2.7, INK),
        stroke("M30 39v3M34 39v3", INK, 1.1),
    )


def note() -> str:
    lines = stroke("M-5-5h10M-5 0h10M-5 5h6", INK, 1.3)
    return at(47, 17, rect(-9, -11, 18, 22, CREAM, 1.4, 2), lines, turn=10)


def arrow() -> str:
    """Points north, from the edge of its cell."""
    return path("M32 2l15 13h-8l-7-5-7 5h-8z", WAY, 1.5)


def stairs_badge(turn: float) -> str:
    chevron = stroke("M-5 2.5l5-5 5 5", INK, 2.6)
    return at(52, 12, circle(0, 0, 10, WAY, 1.5), chevron, turn=turn)


def tiles() -> dict[str, str]:
    company = join(
        at(24, 30, bust(), scale=0.72),
        at(40, 30, bust(), scale=0.72),
        at(32, 34, bust(), scale=0.85),
    )
    sides = ("north", "east", "south", "west")
    return {
        "fog": flood(FOG),
        "fog-frontier": flood(FRONTIER),
        "fog-remembered": flood(REMEMBERED),
        "token-party": counter(PARTY, company),
        "token-character": counter(FRIEND, at(32, 31, bust())),
        "token-creature": counter(STRANGER, at(32, 31, bust())),
        "token-foe": counter(FOE, skull()),
        "token-handout": note(),
        **{f"exit-{side}": turned(i, arrow()) for i, side in enumerate(sides)},
        "exit-stairs-up": stairs_badge(0),
        "exit-stairs-down": stairs_badge(180),
    }
