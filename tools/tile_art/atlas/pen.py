"""The coats of a symbol in ink."""

from collections.abc import Iterable

from .coats import Coat, Point, polygon

BLACK = "#000000"
GREY = "#cccccc"
PALE = "#e6e6e6"
WHITE = "#ffffff"


def pen(d: str, width: float) -> Coat:
    return {"d": d, "stroke": BLACK, "width": width}


def black(d: str) -> Coat:
    return {"d": d, "fill": BLACK}


def drawn(d: str, width: float, color: str = WHITE) -> Coat:
    """An outline that hides what lies behind it."""
    return pen(d, width) | {"fill": color}


def dots(places: Iterable[Point], width: float) -> Coat:
    """A closed line of next to no length is all round joins."""
    return pen("".join(polygon((x, y), (x + 0.4, y)) for x, y in places), width)
