"""The colours of the village. Every ramp runs from dark to light."""

Color = tuple[int, int, int, int]
Ramp = tuple[Color, ...]


def ramp(codes: str) -> Ramp:
    """Parse space-separated RRGGBB codes."""
    return tuple((r, g, b, 255) for r, g, b in map(bytes.fromhex, codes.split()))


def tone(colors: Ramp, level: float) -> Color:
    """Pick a colour by index, clamped to the ends of the ramp."""
    return colors[max(0, min(len(colors) - 1, int(level)))]


CLEAR: Color = (0, 0, 0, 0)
SHADOW: Color = (40, 44, 62, 84)
INK: Color = (56, 36, 44, 255)
GRASS = ramp("5f9443 7cab4c 88b652 9ac35c")
LEAF = ramp("233d36 2f5c3c 437d3f 67a044 9cc654 cfe07a")
PINE = ramp("233d36 28524a 356f52 53925a 88b866")
ROAD = ramp("a88558 c6a36f d6b67e e2c690")
WOOD = ramp("52333a 76462f 9e6439 c68d50")
THATCH = ramp("76462f a87235 cf9a42 e8bb58 f8dc84")
CLAY = ramp("63303a 963f3a bd553e d9744a f0a06a")
SLATE = ramp("333a56 435575 567290 7093a8 a0bfc4")
STONE = ramp("5c5058 857878 aca094 d4c8b0")
PLASTER = ramp("c4a383 e6cfa3 faecc6")
WATER = ramp("37688c 4590ac 5cb0bc a4dcd4")
EARTH = ramp("47303a 6b4a40 8c664a ad865a c9a672")
PINK = ramp("c8506a f29ca4")
