"""Parts of buildings, seen from the front and above. Each is centred on x and stands on y."""

from typing import Literal

from .palette import CREAM, GOLD, INK, PLASTER, RED, STONE, THATCH, WOOD, Ramp, mix
from .shapes import between, dots, shade, stamp
from .svg import box, circle, join, path, rect, stroke, through

LINE = 0.8
Finish = Literal["plain", "timber", "stone", "plank"]


def cast(x: float, y: float, w: float, h: float) -> str:
    """The shadow of a block, thrown to the right."""
    reach = min(4.5, 62.5 - x - w / 2)
    return shade(
        f"M{x - w / 2} {y}l2 2.2h{w + reach - 2}v{-h * 0.8}l{-reach} {-h * 0.2 - 2}z", 0.24
    )


def texture(x: float, y: float, w: float, h: float, wall: Ramp, finish: Finish) -> str:
    left, top = x - w / 2, y - h
    if finish == "timber":
        bays = max(2, round(w / 9))
        posts = "".join(f"M{left + w * i / bays} {top}v{h}" for i in range(1, bays))
        frame = box(left + 0.7, top + 0.6, w - 1.4, h - 1.2)
        return stroke(
            frame + posts + (f"M{left + 1} {y - h / 2}h{w - 2}" * (h > 16)), WOOD.mid, 1.1
        )
    if finish == "plank":
        count = round(w / 3)
        seams = ((left + w * i / count, top) for i in range(1, count))
        return stroke(stamp(seams, f"v{h}"), wall.dark, 0.5)
    if finish == "stone":
        stones = [
            (left + 1.5 + column * 6.5 + row % 2 * 3, top + 2.5 + row * 3.2)
            for row in range(int((h - 1) / 3.2))
            for column in range(int((w + 1.5 - row % 2 * 3) / 6.5))
        ]
        return stroke(stamp(stones[::2], "h2.2"), wall.dark, 1.3, 0.5) + stroke(
            stamp(stones[1::2], "h2.2"), wall.light, 1.3
        )
    return ""


def facade(x: float, y: float, w: float, h: float, wall: Ramp, finish: Finish) -> str:
    return join(
        rect(x - w / 2, y - h, w, h, wall.mid),
        texture(x, y, w, h, wall, finish),
        shade(box(x - w / 2, y - h, w, min(2.6, h / 4)), 0.22),
        rect(x - w / 2, y - h, w, h, "none", LINE),
    )


def roof(x: float, y: float, w: float, h: float, tiles: Ramp, hip: float = 4) -> str:
    """A roof whose ridge runs east to west, with its eaves at y."""
    half = w / 2 + 2
    corners = [(x - half, y), (x - half + hip, y - h), (x + half - hip, y - h), (x + half, y)]
    rows = max(2, round(h / 3.6))
    lines = ""
    for row in range(1, rows):
        left, top = between(corners[1], corners[0], row / rows)
        count = max(1, round((x - left) / 2) - row % 2)
        step = (2 * (x - left) - 1.6) / count
        mark = f"m{step / 2}-1v2m{step / 2}-1" if tiles == THATCH else f"q{step / 2} 2 {step} 0"
        lines += f"M{left + 0.8} {top}" + mark * count
    ridge = [
        between(corners[1], corners[0], 0.22),
        *corners[1:3],
        between(corners[2], corners[3], 0.22),
    ]
    return join(
        path(through(corners), tiles.mid),
        path(through(ridge), tiles.light),
        path(through([*corners[:2], (x - half + hip * 0.9 + 1, y)]), tiles.light, 0, 0.6),
        path(through([*corners[2:], (x + half - hip * 0.9 - 1, y)]), tiles.dark, 0, 0.7),
        stroke(lines, tiles.dark, 0.55),
        path(through(corners) + "z", "none", LINE),
    )


def hall(
    x: float,
    y: float,
    w: float,
    h: float,
    rise: float,
    tiles: Ramp,
    wall: Ramp = PLASTER,
    finish: Finish = "timber",
) -> str:
    """A building with its long side to the front."""
    return join(
        cast(x, y, w, h + rise * 0.6),
        facade(x, y, w, h, wall, finish),
        roof(x, y - h, w, rise, tiles, min(4, w / 6)),
    )


def gable(
    x: float,
    y: float,
    w: float,
    h: float,
    depth: float,
    tiles: Ramp,
    wall: Ramp = PLASTER,
    finish: Finish = "timber",
) -> str:
    """A building with its gable to the front, and a roof that runs `depth` back."""
    half, top, rise = w / 2 + 1.8, y - h, w * 0.48
    front = f"M{x - w / 2} {y}v{-h}L{x} {top - rise}L{x + w / 2} {top}v{h}z"
    apex, drop = top - rise, rise + 1.6
    slopes = [f"M{x} {apex}l{side} {drop}v{-depth}l{-side} {-drop}z" for side in (-half, half)]
    count = max(2, round(half / 3))
    laths = (
        (x + side * half * i / count, apex + drop * i / count)
        for side in (-1, 1)
        for i in range(1, count)
    )
    verge = f"M{x - half} {apex + drop}l{half} {-drop} {half} {drop}"
    return join(
        cast(x, y, w, h + depth * 0.7),
        path(front, wall.mid),
        texture(x, y, w, h, wall, finish),
        shade(
            f"M{x - w / 2} {top}l{w / 2} {-rise} {w / 2} {rise}v3L{x} {apex + 3}l{-w / 2} {rise}z"
        ),
        path(front, "none", LINE),
        path(slopes[0], mix(tiles.mid, tiles.light, 0.55), LINE),
        path(slopes[1], mix(tiles.mid, tiles.dark, 0.45), LINE),
        stroke(stamp(laths, f"v{-depth}"), tiles.deep, 0.5, 0.5),
        stroke(verge, INK, 2.2),
        stroke(verge, tiles.light, 0.9),
    )


def drum(x: float, y: float, w: float, h: float, wall: Ramp = STONE, taper: float = 0) -> str:
    """The shaft of a round tower."""
    r, bow = w / 2, w * 0.25
    body = f"M{x - r} {y}q{r} {bow} {w} 0l{-taper} {-h}h{2 * taper - w}z"
    lee = f"M{x + r * 0.35} {y + bow * 0.43}L{x + r} {y}l{-taper} {-h}H{x + (r - taper) * 0.35}z"
    return join(
        cast(x, y + 0.5, w - 2, h * 0.5),
        path(body, mix(wall.mid, wall.light, 0.5)),
        texture(x, y, w - 2 * taper, h, wall, "stone" if wall == STONE else "plain"),
        shade(lee, 0.22),
        path(body, "none", LINE),
    )


def cone(x: float, y: float, w: float, h: float, tiles: Ramp) -> str:
    r = w / 2
    flank = f"Q{x + r * 0.35} {y - h * 0.4} {x} {y - h}"
    body = f"M{x - r} {y}q{r} {r * 0.55} {w} 0{flank}Q{x - r * 0.35} {y - h * 0.4} {x - r} {y}z"
    return join(
        path(body, tiles.mid),
        path(f"M{x + r * 0.3} {y + r * 0.25}L{x + r} {y}{flank}z", tiles.dark),
        path(f"M{x - r * 0.8} {y}L{x} {y - h * 0.85} {x - r * 0.35} {y + r * 0.2}z", tiles.light),
        path(body, "none", LINE),
    )


def spire(x: float, y: float, w: float, h: float, tiles: Ramp, wall: Ramp = STONE) -> str:
    """A round tower under a pointed roof."""
    return join(
        drum(x, y, w, h, wall),
        slit(x - 0.5, y - h + 8),
        cone(x, y - h, w + 4, w * 1.15, tiles),
    )


def battlement(x: float, y: float, w: float, wall: Ramp = STONE) -> str:
    """A parapet whose foot is at y."""
    count = max(2, round(w / 5.5))
    step = w / (2 * count - 1)
    teeth = f"h{step}v2.4h{step}v-2.4" * (count - 1)
    return path(f"M{x - w / 2} {y}v-5.5{teeth}h{step}v5.5z", wall.light, LINE)


def keep(x: float, y: float, w: float, h: float, wall: Ramp = STONE) -> str:
    return join(
        cast(x, y, w, h),
        facade(x, y, w, h, wall, "stone"),
        rect(x - w / 2, y - h - 7, w, 5, wall.dark, LINE),
        battlement(x, y - h, w + 2, wall),
    )


def arch(x: float, y: float, w: float, h: float) -> str:
    """Path data for a round-headed opening."""
    return f"M{x - w / 2} {y}v{w / 2 - h}a{w / 2} {w / 2} 0 0 1 {w} 0v{h - w / 2}z"


def door(x: float, y: float, w: float = 6, h: float = 9, fill: str = WOOD.mid) -> str:
    return join(
        path(arch(x, y, w, h), fill, LINE),
        stroke(f"M{x} {y}v{-h}", INK, 0.5, 0.6),
        dots([(x + w * 0.24, y - h * 0.42)], GOLD.light, 0.9),
    )


def windows(y: float, *xs: float, size: float = 4, shutters: str = "") -> str:
    """Lit windows, centred on y."""
    r = size / 2
    corners = [(x - r, y - r) for x in xs]
    return join(
        path(stamp(corners, f"m-1.5 0h{size + 3}v{size}h{-size - 3}z"), shutters, 0.5)
        if shutters
        else "",
        path(stamp(corners, f"h{size}v{size}h{-size}z"), GOLD.light, 0.7),
        stroke(stamp(corners, f"m{r} 0v{size}m{-r} {-r}h{size}"), WOOD.dark, 0.5)
        if size > 3
        else "",
    )


def lancets(y: float, *xs: float, glass: str = GOLD.light, h: float = 7) -> str:
    return path("".join(arch(x, y, 3.2, h) for x in xs), glass, 0.7)


def slit(x: float, y: float) -> str:
    return path(arch(x, y, 2.2, 4.2), INK)


def chimney(
    x: float, y: float, h: float = 8, w: float = 4.5, wall: Ramp = STONE, smoke: str = CREAM
) -> str:
    top = y - h
    return join(
        circle(x + 1, top - 3, 1.9, smoke, opacity=0.85),
        circle(x + 3.6, top - 5.4, 2.5, smoke, opacity=0.65),
        rect(x - w / 2, top, w, h, wall.mid, LINE),
        shade(box(x + w * 0.15, top, w * 0.35, h)),
        rect(x - w / 2 - 0.6, top - 0.6, w + 1.2, 2, wall.light, LINE),
    )


def pennant(x: float, y: float, h: float = 7, cloth: Ramp = RED) -> str:
    return stroke(f"M{x} {y}v{-h}", INK, 0.8) + path(
        f"M{x} {y - h}q2-.6 3.5.6t4 .8q-2 2-4 1.5t-3.5.9z", cloth.mid, 0.6
    )


def banner(x: float, y: float, cloth: Ramp) -> str:
    """Hangs from y."""
    return path(f"M{x - 2.2} {y}h4.4v9l-2.2-2-2.2 2z", cloth.mid, 0.6) + dots(
        [(x, y + 3.2)], GOLD.light, 2
    )


def awning(x: float, y: float, w: float, cloth: Ramp, h: float = 6) -> str:
    """Striped cloth whose scalloped hem is at y."""
    count = round(w / 7) * 2 + 1
    step, left = w / count, x - w / 2
    hem = f"q{step / 2} 2.6 {step} 0"
    whole = f"M{left} {y}{hem * count}l-1.5 {-h}h{3 - w}z"
    back = (w - 3) / count
    stripes = "".join(
        f"M{left + i * step} {y}{hem}L{left + 1.5 + (i + 1) * back} {y - h}h{-back}z"
        for i in range(0, count, 2)
    )
    return path(whole, CREAM) + path(stripes, cloth.mid) + path(whole, "none", LINE)


def steps(x: float, y: float, w: float) -> str:
    """Two steps down from y."""
    return rect(x - w / 2 - 1.5, y + 1.8, w + 3, 2, STONE.mid, 0.6) + rect(
        x - w / 2, y, w, 2, STONE.light, 0.6
    )
