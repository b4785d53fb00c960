"""A town from straight above, in cells of twenty feet."""

from . import grounds, roofs, streets, things


def tiles() -> dict[str, str]:
    return {
        f"town-{name}": drawing
        for module in (grounds, streets, roofs, things)
        for name, drawing in module.tiles().items()
    }
