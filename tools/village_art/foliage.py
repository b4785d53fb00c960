"""Leaf clumps, shared by trees, bushes, ivy and the hedge."""

from .canvas import TILE, Canvas, noise, oval
from .palette import LEAF, tone


def clump(art: Canvas, cx: int, cy: int, radius: float, light: float) -> None:
    """A ball of small leaves lit from the upper left. The texture repeats every tile."""
    art.oval(cx, cy + 0.5, radius - 0.5, radius - 0.5, tone(LEAF, max(1, light - 1.2)))
    for x, y in oval(cx, cy - 0.5, radius - 0.6, radius - 0.8):
        if y % 2 or (x + y) % 4:
            continue
        jitter = noise(x % TILE, y % TILE)
        level = light - ((x - cx) * 0.8 + (y - cy) * 1.3) / radius + jitter * 0.6
        leaf = ".00. 0000 .00." if jitter < 0.6 else "000. 0000 ..00"
        art.stamp(x - 2, y - 1, leaf, (tone(LEAF, max(1, level)),))
        if jitter > 0.55 and y < cy + 1:
            art.rect(x - 1, y - 1, 2, 1, tone(LEAF, level + 1))
