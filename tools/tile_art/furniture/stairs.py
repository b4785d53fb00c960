"""Ways to another floor, entered from the south. Higher steps are paler, lower ones darker."""

from ..palette import INK, Ramp, mix
from ..svg import at, box, circle, cord, glaze, join, paired, path, rect, stroke, transposed, wash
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
    masonry_ring,
    planks,
    polar,
    polygon,
    rivets,
    rod,
)


def stairs_up(steps: Ramp = m.STONE, frame: Ramp = m.STONE) -> str:
    """Each step is nearer to the eye, and so wider, and shades the one below it."""
    parts = [contact("M4 0H60L53 60H11z")]
    for i in range(6):
        y, half = 51 - i * 10.2, 20 + i * 1.5
        tread = mix(steps.mid, mix(steps.light, m.WHITE, 0.45), i / 5)
        parts += [
            wash(box(33.5 - half, y + 10, 2 * half - 3, 4.2), m.SHADOW, 0.2),
            wash(box(33.5 - half, y + 10, 2 * half - 3, 2.2), m.SHADOW, 0.25),
            rect(32 - half, y, 2 * half, 10.2, tread, 0.9),
            glaze(f"M{34 - half} {y + 8.7}h{2 * half - 4}", m.WHITE, 1.1, 0.7),
            glaze(f"M{22 + i * 13 % 21} {y + 1}v8", steps.dark, 0.5, 0.6),
        ]
    string = path("M1 .6H8L14.5 58H9.5z", frame.mid, LINE)
    shine = stroke("M4.5 2 12 55", frame.light, 1.8)
    return join(*parts, paired(32, string, shine, ball(12, 58, 4, frame, 1)))


def flight() -> str:
    """They rise to the north, and run on into the steps on either side."""
    return join(
        *(
            rect(-1, 48 - i * 16, 66, 15.5, mix(m.STONE.mid, m.STONE.light, 0.3 + i * 0.23), 0.9)
            + wash(box(0, 48.5 - i * 16, 64, 3.5), m.SHADOW, 0.25 if i < 3 else 0.05)
            + glaze(f"M0 {61.8 - i * 16}h64", m.WHITE, 1.1, 0.6)
            for i in range(4)
        )
    )


def stairs_down(steps: Ramp = m.STONE, frame: Ramp = m.STONE) -> str:
    """Each step is farther from the eye, and so narrower, until the dark hides them."""
    parts = [contact(box(3, 2, 58, 58), 3), rect(7, 5, 50, 57, m.DARK, LINE)]
    y = 62.0
    for i in range(6):
        deep, half = 10.4 - i * 0.9, 24 - i * 1.7
        y -= deep
        tread = mix(steps.light, m.DARK, (0.02, 0.24, 0.44, 0.61, 0.76, 0.88)[i])
        parts += [
            rect(32 - half, y + 1, 2 * half, deep - 1, tread),
            wash(box(32 - half, y + deep - 2.4, 2 * half, 2.4), m.SHADOW, 0.25 if i else 0),
            stroke(f"M{33 - half} {y + 1.5}h{2 * half - 2}", mix(tread, m.WHITE, 0.4 - i / 16), 1),
        ]
    side = wash("M8 62V7l9 8z", frame.deep, 0.6)
    curb = block(2, 2, 7, 59, frame) + stroke("M2 21h7M2 41h7", frame.deep, 0.6)
    return join(
        *parts,
        paired(32, side, curb),
        block(2, 1, 60, 7, frame),
        stroke("M22 1v7M42 1v7", frame.deep, 0.6),
        paired(32, block(1, 54, 9, 9, frame)),
    )


def winder(start: float, end: float, r: float, tone: str) -> str:
    (ax, ay), (bx, by) = polar(32, 32, r, start), polar(32, 32, r, end)
    return path(f"M32 32 {ax} {ay}A{r} {r} 0 0 1 {bx} {by}z", tone, FINE)


def shaded_edge(start: float, end: float, r: float) -> str:
    return wash(polygon([(32, 32), polar(32, 32, r, start), polar(32, 32, r, end)]), m.SHADOW, 0.25)


def spiral_up() -> str:
    parts = [contact(disc(32, 32, 27), 4), circle(32, 32, 24, m.GRANITE.dark, LINE)]
    for i in range(11):
        angle, r = 75 + i * 30, 24 + i * 0.65
        parts += [
            shaded_edge(angle - 9, angle, r - 1) if i else "",
            winder(angle, angle + 30, r, mix(m.STONE.dark, m.MARBLE.light, 0.2 + i * 0.08)),
        ]
    rail = "M20 53A24.5 24.5 0 0 1 12 15 28 28 0 0 1 52 11 30 30 0 0 1 53 53"
    return join(*parts, rod(rail, m.OAK, 2.2), halo(disc(32, 32, 5.5)), ball(32, 32, 5.5, m.STONE))


def spiral_down() -> str:
    parts = [contact(disc(32, 32, 29), 3), masonry_ring(32, 32, 24, 30, m.STONE, 14)]
    parts.append(circle(32, 32, 25, m.DARK, FINE))
    for i in reversed(range(9)):
        angle, r = 70 + i * 33, 25 - i * 0.6 if i else 30
        tone = mix(m.STONE.light, m.DARK, i * 0.11)
        parts += [shaded_edge(angle + 33, angle + 42, 24), winder(angle, angle + 33, r, tone)]
    return join(*parts, ball(32, 32, 5, m.STONE))


def ladder_up() -> str:
    """It stands in the light of the hatch above."""
    rungs = ((52, 7), (44, 7.8), (35, 8.8), (25, 9.8), (14, 11), (4, 12))
    return join(
        glow(32, 28, 30, "#fff2c4", 0.06),
        glaze(
            "M24 56V2M40 56V2" + "".join(f"M24 {y}h16" for y in range(9, 56, 8)), m.SHADOW, 3, 0.22
        ),
        *(rod(f"M{32 - half} {y}h{2 * half}", m.PINE, 4 - y / 36) for y, half in rungs),
        paired(
            32,
            path("M23.5 58h3L22 .6H16.5z", m.PINE.mid, 1),
            stroke("M24.8 55 19.3 2", m.PINE.light, 1.3),
        ),
    )


def hatch_frame() -> str:
    return contact(box(8, 8, 48, 48), 3) + join(
        block(8, 8, 48, 48, m.WALNUT), stroke("M8 8l5 5M56 8l-5 5M8 56l5-5M56 56l-5-5", INK, 0.6)
    )


def ladder_down() -> str:
    rungs = ((47, 9.5, 0), (38, 8.4, 0.25), (30.5, 7.4, 0.5), (24, 6.6, 0.7), (19, 6, 0.85))
    rails = ((57, 10.5), (43, 9), (34, 8), (27, 7), (21, 6.3), (16, 5.6))
    parts = [hatch_frame(), rect(13, 13, 38, 38, "#30262a", FINE), rect(17, 15, 30, 31, m.DARK)]
    for i, (y, half, depth) in reversed(list(enumerate(rungs))):
        tone, ((y1, x1), (y2, x2)) = mix(m.PINE.light, m.DARK, depth), rails[i : i + 2]
        sides = f"M{32 - x1} {y1} {32 - x2} {y2}M{32 + x1} {y1} {32 + x2} {y2}"
        parts.append(cord(f"M{32 - half} {y}h{2 * half}{sides}", tone, 3.2 - i * 0.35, 0.5))
    return join(*parts)


def trapdoor() -> str:
    strap = "M10 {}h24l4 2.2-4 2.2H10z"
    return join(
        hatch_frame(),
        rect(12.5, 12.5, 39, 39, m.OAK.mid, 1),
        transposed(planks(13, 13, 38, 38, m.OAK, 5)),
        path(strap.format(18) + strap.format(41.6), m.IRON.mid, FINE),
        rivets((x, y) for x in (14, 23, 32) for y in (20.2, 43.8)),
        rect(42, 29, 6, 6, m.IRON.mid, 0.6, 1),
        at(41, 32, halo(disc(0, 0, 4.5)), rod(disc(0, 0, 4.5), m.STEEL, 1.5, 0.6)),
    )


def tiles() -> dict[str, str]:
    return {
        "stairs-up": stairs_up(),
        "stairs-down": stairs_down(),
        "wooden-stairs-up": stairs_up(m.PINE, m.WALNUT),
        "wooden-stairs-down": stairs_down(m.PINE, m.WALNUT),
        "steps": flight(),
        "spiral-up": spiral_up(),
        "spiral-down": spiral_down(),
        "ladder-up": ladder_up(),
        "ladder-down": ladder_down(),
        "trapdoor": trapdoor(),
    }
