"""Small Tiled maps, each with one thing that is easy to draw or to pack wrongly."""

import random

from PIL import Image

from .maps import numbered_sheet, save, tile_layer, tiled_map

WIDTH, HEIGHT = 7, 6
H, V, D, HEX = (1 << bit for bit in (31, 30, 29, 28))
SHOWN = {"visible": True, "opacity": 1}
ANCHORS = [y + x or "center" for y in ("top", "", "bottom") for x in ("left", "", "right")]


def noise(path, width, height, alphas=(255,), key=None):
    """Writes a picture that no shift or flip leaves as it was. A third of it is `key`."""
    rng = random.Random(path.name)
    image = Image.new("RGBA", (width, height))
    pixels = [(*rng.randbytes(3), rng.choice(alphas)) for _ in range(width * height)]
    image.putdata([(*key, 255) if key and rng.random() < 1 / 3 else each for each in pixels])
    image.save(path)
    return {"image": path.name, "imagewidth": width, "imageheight": height}


def sheet(folder, name, width=4, height=4, alphas=(255,), key=None, **more):
    """Three tiles by two."""
    image = noise(folder / f"{name}.png", 3 * width, 2 * height, alphas, key)
    grid = {"tilewidth": width, "tileheight": height, "columns": 3, "tilecount": 6}
    return {"name": name, "margin": 0, "spacing": 0} | grid | image | more


def scatter(name, gids, count=WIDTH * HEIGHT, flips=(H, V, D)):
    rng = random.Random(name)
    cells = (rng.choice([0, *gids]) for _ in range(count))
    return [gid and gid | sum(bit for bit in flips if rng.random() < 0.4) for gid in cells]


def cells(name, gids=range(1, 7), flips=(H, V, D), **more):
    return tile_layer(name, WIDTH, scatter(name, gids, flips=flips)) | more


def floor():
    return tile_layer("floor", WIDTH, [1 + i % 5 for i in range(WIDTH * HEIGHT)])


def layer(kind, **more):
    return {"type": kind, "name": kind} | SHOWN | more


def objects(*items, **more):
    numbered = [{"id": i + 1, "visible": True} | item for i, item in enumerate(items)]
    return layer("objectgroup", objects=numbered, **more)


def thing(gid, x, y, width=4, height=4, **more):
    return {"gid": gid, "x": x, "y": y, "width": width, "height": height} | more


def over_floor(folder, layers, tilesets=(), **more):
    """The floor has gids 1 to 6, so the other tilesets start at 7."""
    return tiled_map([floor(), *layers], [sheet(folder, "floor"), *tilesets], **more)


def flips(folder):
    return over_floor(folder, [cells("flipped", flips=(H, V, D, HEX))])


def oversize(folder, order="right-down"):
    tall = sheet(folder, "tall", 6, 10, alphas=(0, 255), tileoffset={"x": -3, "y": 2})
    small = sheet(folder, "small", 3, 2)
    return over_floor(folder, [cells("trees", range(7, 19))], [tall, small], renderorder=order)


def leftwards_and_up(folder):
    return oversize(folder, "left-up")


def offsets(folder):
    moved = [
        cells("whole", offsetx=5, offsety=-3),
        cells("fraction", offsetx=-2.25, offsety=1.75),
        cells("hidden", offsetx=9, offsety=9, visible=False),
    ]
    return over_floor(folder, moved)


def opacity(folder):
    glass = sheet(folder, "glass", alphas=(0, 30, 128, 200, 255))
    layers = [cells("glass", range(7, 13)), cells("faint", range(1, 13), opacity=0.37, offsetx=6)]
    return over_floor(folder, layers, [glass])


def tint(folder):
    """Tiled 1.8 darkens an opaque sheet where it should fade it, so only glass fades."""
    glass = sheet(folder, "glass", alphas=(0, 128, 255))
    layers = [
        cells("red", tintcolor="#ff6020"),
        cells("faint", range(7, 13), tintcolor="#8040c0ff"),
        objects(thing(2, 3, 9), tintcolor="#20ff80"),
    ]
    return over_floor(folder, layers, [glass])


def groups(folder):
    inner = layer("group", layers=[cells("deep", offsetx=1)], offsety=2, tintcolor="#80ffff")
    outer = layer(
        "group",
        layers=[inner, objects(thing(3, 8, 8))],
        offsetx=3,
        opacity=0.5,
        tintcolor="#ffff40",
    )
    return over_floor(folder, [outer, layer("group", layers=[cells("unseen")], visible=False)])


def tile_objects(folder):
    items = [
        thing(7, 2, 12, 6, 4),
        thing(8 | H, 4, 10, 6, 4),
        thing(9 | V, 12.25, 7.75, 6, 4),
        thing(10 | H | V, 14, 22, 12, 8),
        thing(11, 2, 14, 6, 4, rotation=90),
        thing(7, 0, 24, 28, 24, visible=False),
    ]
    stacked = objects(thing(7, 20, 13, 6, 4), thing(8, 21, 11, 6, 4), draworder="index")
    wide = sheet(folder, "wide", 6, 4, tileoffset={"x": 1, "y": -1})
    return over_floor(folder, [objects(*items), stacked], [wide])


def anchors(folder):
    sheets = [sheet(folder, name, objectalignment=name) for name in ANCHORS]
    items = [thing(7 + 6 * i, 5 + i % 3 * 9, 5 + i // 3 * 7) for i in range(len(ANCHORS))]
    return over_floor(folder, [objects(*items)], sheets)


def images(folder):
    cloud = noise(folder / "cloud.png", 9, 5, key=(255, 0, 255)) | {"transparentcolor": "#ff00ff"}
    rain = noise(folder / "rain.png", 5, 3, alphas=(0, 0, 255))
    layers = [
        layer("imagelayer", offsetx=3, offsety=2, **cloud),
        layer("imagelayer", offsetx=2, offsety=12, opacity=0.5, **rain),
        layer("imagelayer", offsetx=-4, offsety=20, tintcolor="#ff8000", **cloud),
        layer("imagelayer", image=""),
    ]
    return over_floor(folder, layers)


def infinite(folder):
    chunks = [
        {"x": x, "y": y, "width": 16, "height": 16, "data": scatter(f"{x}", range(1, 7), 256)}
        for x, y in [(-32, -16), (0, 0), (16, -16)]
    ]
    land = layer("tilelayer", chunks=chunks, startx=-32, starty=-16, width=64, height=32)
    return tiled_map([land, objects(thing(2, -50, 20))], [sheet(folder, "land")], infinite=True)


def collection(folder):
    sizes = {0: (4, 4), 3: (7, 9), 5: (6, 3), 9: (2, 2)}
    tiles = [{"id": i} | noise(folder / f"prop-{i}.png", *size) for i, size in sizes.items()]
    props = {"name": "props", "tilewidth": 7, "tileheight": 9, "columns": 0, "tilecount": 4}
    layers = [cells("props", (7, 10)), objects(thing(12, 9, 9, 6, 3))]
    return over_floor(folder, layers, [props | {"tiles": tiles}])


def color_key(folder):
    """The key hides its colour in one sheet, and not in the other."""
    keyed = sheet(folder, "keyed", key=(255, 0, 255), transparentcolor="#ff00ff")
    pink = sheet(folder, "pink", key=(255, 0, 255))
    return over_floor(folder, [cells("both", range(7, 19))], [keyed, pink])


def ragged_sheet(folder):
    """It has a margin, spacing, and pixels to spare on two sides."""
    ragged = numbered_sheet(folder / "ragged.png", 3, 2, margin=2, spacing=1)
    ragged |= noise(folder / "ragged.png", 19, 14)
    return over_floor(folder, [cells("cut", range(7, 13))], [ragged])


def animation(folder):
    frames = [{"tileid": 4, "duration": 100}, {"tileid": 5, "duration": 100}]
    water = sheet(folder, "water", tiles=[{"id": 1, "animation": frames}])
    return over_floor(folder, [cells("water", (8,))], [water])


def many_bands(folder):
    """The picture is drawn in several bands, and tiles and objects lie across their edges."""
    trees = tile_layer("trees", 300, scatter("trees", range(1, 7), 300 * 20))
    tall = sheet(folder, "tall", 16, 70, alphas=(0, 255), tileoffset={"x": 0, "y": 25})
    return tiled_map([trees, objects(thing(1, 90, 300, 64, 280))], [tall], side=16)


def slanted(folder, orientation, **more):
    art = sheet(folder, "art", 16, 12, alphas=(0, 255), tileoffset={"x": 0, "y": 2})
    turns = (H, V, D, HEX) if orientation == "hexagonal" else (H, V)
    layers = [cells("land", (2, 4, 6), turns), objects(thing(3, 20, 20, 16, 12))]
    return tiled_map(layers, [art], side=16, tileheight=8, orientation=orientation, **more)


def isometric(folder):
    return slanted(folder, "isometric")


def staggered(folder):
    return slanted(folder, "staggered", staggeraxis="y", staggerindex="even")


def hexagonal(folder):
    return slanted(folder, "hexagonal", staggeraxis="x", staggerindex="odd", hexsidelength=6)


ORTHOGONAL = [
    flips,
    oversize,
    leftwards_and_up,
    offsets,
    opacity,
    tint,
    groups,
    tile_objects,
    anchors,
    images,
    infinite,
    collection,
    color_key,
    ragged_sheet,
    animation,
    many_bands,
]
SLANTED = [isometric, staggered, hexagonal]


def stage(scene, folder):
    return save(folder / "scene.json", scene(folder))
