"""TMX files, written as text so that no converter has a hand in them."""

from .scenes import H, V, noise

EXAMPLES = [
    "desert",
    "hexagonal-mini",
    "isometric_staggered_grass_and_water",
    "orthogonal-outside",
    "perspective_walls",
]
CELLS = [1, 0, 2 | H, 6 | H | V, 0, 3]


def tmx(folder, body, tiles="", more=""):
    """A map of 3x2 cells with six tiles. `body` starts on line 4, unless `tiles` has lines."""
    noise(folder / "art.png", 12, 8)
    path = folder / "map.tmx"
    path.write_text(
        f"""<map orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4" {more}>
        <tileset firstgid="1" name="art" tilewidth="4" tileheight="4">
        <image source="art.png"/>{tiles}</tileset>
        {body}
        </map>"""
    )
    return path
