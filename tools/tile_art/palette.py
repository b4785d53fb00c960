"""The colours of the tile set. Light falls from the upper left."""

from typing import NamedTuple


def mix(one: str, other: str, share: float) -> str:
    """Move the colour `one` that share of the way to `other`."""
    pairs = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


INK = "#35262e"
SHADE = "#262440"
VOID = "#1d1722"
CREAM = "#fff6dc"


class Ramp(NamedTuple):
    """The three tones of one material."""

    dark: str
    mid: str
    light: str

    @property
    def deep(self) -> str:
        """A tone for outlines and cracks, softer than ink."""
        return mix(self.dark, "#1e1c28", 0.42)


def ramp(codes: str) -> Ramp:
    return Ramp(*(f"#{code}" for code in codes.split()))


# Grounds. The middle tone is the flat colour at the tile's edge.
GRASS = ramp("749f48 93ba58 aecb6c")
FOREST = ramp("3c6e3e 4e8544 5f964a")
JUNGLE = ramp("21583f 2c6e4a 428850")
TAIGA = ramp("47725e 5c876a 82a680")
SAVANNA = ramp("ab9a4a cdbc66 e0d182")
DESERT = ramp("d6ac6a ebcb8a f7e0a8")
SWAMP = ramp("5a7247 778f55 94a662")
SNOW = ramp("bfd0e2 e9f0f3 ffffff")
GLACIER = ramp("86b9d6 c6e3ec effafb")
HILLS = ramp("7c974a a0b85e c5d27a")
SCREE = ramp("7f8270 989b80 b0b094")
FROST = ramp("a6b7cf c9d5e3 e8eff5")
BADLANDS = ramp("b0704a d09562 e2b07a")
ASH = ramp("51444a 6b5b5c 857370")
WATER = ramp("4592b4 52a3c0 8fd0d8")
SHALLOWS = mix(WATER.mid, WATER.light, 0.8)
DEEP = ramp("34759f 3f88b0 68aaca")

# Nature.
LEAF = ramp("39723f 559443 80b452")
LIME = ramp("467c3c 6ca244 9cc45a")
AMBER = ramp("a5622f d5933c efc25c")
PALM = ramp("1f6244 38964f 7cc65c")
TEAL = ramp("1c5648 2a7d5a 52ab6c")
PINE = ramp("265449 3b7659 63a06c")
OLIVE = ramp("56682f 7c903c a9b654")
ROCK = ramp("6b6679 999298 c8bfb2")
COLD_ROCK = ramp("5c6586 8790ab b3bacb")
RED_ROCK = ramp("8c4638 bd6a45 e9ac72")
BASALT = ramp("332b37 594b55 9a8580")
CAVE_ROCK = ramp("3a3039 52444a 6c5a59")
CAVE_FLOOR = ramp("927b62 ab9375 bda686")
SAND = ramp("d2b57a eedaa2 f8ebc0")
DIRT = ramp("a27c4e d7b87f e5cb97")
SOIL = ramp("86603c a67c4a bd955a")
FIRE = ramp("cf3f26 f58a2e ffd95e")

# Things that are built.
WOOD = ramp("6b4330 9c663c c9945a")
PALE_WOOD = ramp("8d623c c0925a e0b97c")
STONE = ramp("857d84 b5aca4 ddd4c2")
MASONRY = ramp("484654 67636f 8f8a92")
FLAGS = ramp("a39682 c6baa2 d5cab3")
COBBLES = ramp("b0a38c c9bda4 d5cab2")
PLASTER = ramp("d3b78e f1dfb4 fcf1d2")
MARBLE = ramp("b4b0bc e8e3da fffaf0")
BRICK = ramp("8d4c3e c0795a d99a74")
IRON = ramp("3e4050 666b7c a3abb8")
GOLD = ramp("b67a26 edb83e ffe388")
THATCH = ramp("ad7a36 dbac52 f2d27c")
RED = ramp("963a35 cc5640 ea8558")
ORANGE = ramp("b05e2c e08b3e f5b662")
BLUE = ramp("34507f 4c77ae 7ba6d2")
SLATE = ramp("434a60 646f88 8e9bae")
GREEN = ramp("2f6350 468c68 78b888")
COPPER = ramp("2d7378 47a39c 88d0ba")
PURPLE = ramp("533a7c 7d58ab ab88d0")
WINE = ramp("6c2740 a33a50 cc626a")
