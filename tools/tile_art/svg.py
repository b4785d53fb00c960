"""The few SVG elements that tiles may use. A drawing is a string of them.

`ink` is the width of a shape's dark outline; a shape without it has none.
"""

import re
from collections.abc import Iterable

from .palette import INK

SIZE = 64
Point = tuple[float, float]
PAINT = re.compile(r' (fill|stroke|stroke-width|opacity)="[^"]*"')
DECIMAL = re.compile(r"-?\d+\.\d+(?:e-\d+)?|-?\d+e-\d+")


def _number(value: float) -> str:
    # The nudge keeps halves from rounding either way with the last bit of a sine.
    return f"{round(value + 1e-6, 1) + 0.0:g}"


def _element(tag: str, paint: str, opacity: float, **geometry: float | str) -> str:
    text = " ".join(f'{key}="{value}"' for key, value in geometry.items())
    text = DECIMAL.sub(lambda match: _number(float(match[0])), text).replace(" -", "-")
    faded = f' opacity="{opacity:g}"' if opacity < 1 else ""
    return f"<{tag} {text} {paint}{faded}/>"


def _pen(color: str, width: float) -> str:
    return f' stroke="{color}" stroke-width="{_number(width)}"' if width else ""


def path(d: str, fill: str, ink: float = 0, opacity: float = 1, edge: str = INK) -> str:
    return _element("path", f'fill="{fill}"{_pen(edge, ink)}', opacity, d=d) if d else ""


def stroke(d: str, color: str, width: float, opacity: float = 1) -> str:
    return path(d, "none", width, opacity, color)


def wash(d: str, color: str, strength: float) -> str:
    """A see-through fill. Unlike `opacity`, it needs no layer of its own to be rasterised."""
    return _element("path", f'fill="{color}" fill-opacity="{strength:.2f}"', 1, d=d) if d else ""


def glaze(d: str, color: str, width: float, strength: float) -> str:
    """A see-through line."""
    paint = f'fill="none"{_pen(color, width)} stroke-opacity="{strength:.2f}"'
    return _element("path", paint, 1, d=d) if d else ""


def dashes(d: str, color: str, width: float, *pattern: float, strength: float = 1) -> str:
    """A broken line with square ends. The pattern gives the lengths of dashes and gaps."""
    lengths = " ".join(f"{round(length + 1e-6, 2):g}" for length in pattern)
    paint = f'fill="none"{_pen(color, width)} stroke-linecap="butt" stroke-dasharray="{lengths}"'
    paint += f' stroke-opacity="{strength:.2f}"' if strength < 1 else ""
    return _element("path", paint, 1, d=d)


def cord(d: str, color: str, width: float, ink: float = 0.7) -> str:
    """A thick line with an outline: a post, a rail, a rope."""
    return stroke(d, INK, width + 2 * ink) + stroke(d, color, width)


def rect(x: float, y: float, w: float, h: float, fill: str, ink: float = 0, r: float = 0) -> str:
    corners = {"rx": r} if r else {}
    paint = f'fill="{fill}"{_pen(INK, ink)}'
    return _element("rect", paint, 1, x=x, y=y, width=w, height=h, **corners)


def circle(x: float, y: float, r: float, fill: str, ink: float = 0, opacity: float = 1) -> str:
    return _element("circle", f'fill="{fill}"{_pen(INK, ink)}', opacity, cx=x, cy=y, r=r)


def oval(
    x: float, y: float, rx: float, ry: float, fill: str, ink: float = 0, opacity: float = 1
) -> str:
    paint = f'fill="{fill}"{_pen(INK, ink)}'
    return _element("ellipse", paint, opacity, cx=x, cy=y, rx=rx, ry=ry)


def flood(fill: str) -> str:
    return rect(0, 0, SIZE, SIZE, fill)


def through(points: Iterable[Point]) -> str:
    """Path data for straight lines through the points."""
    return "M" + " ".join(f"{x} {y}" for x, y in points)


def box(x: float, y: float, w: float, h: float) -> str:
    """Path data for a rectangle."""
    return f"M{x} {y}h{w}v{h}h{-w}z"


def join(*parts: str) -> str:
    """Stack drawings, the first at the back."""
    return "".join(parts)


def _moved(transform: str, parts: Iterable[str]) -> str:
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def at(x: float, y: float, *parts: str, scale: float = 1, turn: float = 0) -> str:
    """Put a drawing's origin at x, y."""
    transform = f"translate({_number(x)} {_number(y)})"
    transform += f" rotate({_number(turn)})" if turn else ""
    transform += f" scale({scale:.2f})" if scale != 1 else ""
    return _moved(transform, parts)


def turned(quarters: int, *parts: str) -> str:
    """Turn a tile clockwise. Only for what has no lit side."""
    return _moved(f"rotate({90 * quarters} 32 32)", parts) if quarters else join(*parts)


def transposed(*parts: str) -> str:
    """Swap x and y, which turns east-west into north-south and leaves the light where it is."""
    return _moved("matrix(0 1 1 0 0 0)", parts)


def paired(x: float, *parts: str) -> str:
    """A drawing and its mirror image in the vertical line through x."""
    return join(*parts) + _moved(f"matrix(-1 0 0 1 {_number(2 * x)} 0)", parts)


def silhouette(drawing: str, color: str, width: float) -> str:
    """The drawing's ink lines, all in one colour and width."""
    kept = (
        PAINT.sub("", tag)
        for tag in re.findall("<[^>]+>", drawing)
        if f'stroke="{INK}"' in tag or not tag.endswith("/>")
    )
    return f'<g fill="none"{_pen(color, width)}>{"".join(kept)}</g>'


def document(drawing: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE} {SIZE}">'
        f'<g stroke-linejoin="round" stroke-linecap="round">{drawing}</g></svg>\n'
    )
