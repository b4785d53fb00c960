"""A tileset's terrains as a skin. Agreement is judged from the written file, by its Wang sets."""

import itertools
import os

import pytest
from PIL import Image

from support.maps import cells_of, gemap, load, picture, properties, save
from support.places import ROOT, sample

SWEEP = "MAPWRIGHT_SWEEP" in os.environ
MEADOW = ROOT / "data/examples/meadow/meadow.tsx"
CORNERS, EDGES = (1, 3, 5, 7), (0, 2, 4, 6)
FLIP_X, FLIP_Y, FLIP_DIAGONAL, ID = 1 << 31, 1 << 30, 1 << 29, (1 << 28) - 1
ARCHETYPES = ["desert", "dungeon", "scene", "town", "cave", "island", "castle", "wilderness"]


def flipped(colors, gid):
    for flag, axis in (FLIP_DIAGONAL, 6), (FLIP_X, 0), (FLIP_Y, 4):
        if gid & flag:
            colors = [colors[(axis - slot) % 8] for slot in range(8)]
    return colors


def patterns(slots, inside, outside):
    """Every tile of two colours. In a mixed set a corner needs both of its edges, as in a blob."""
    for choice in itertools.product((outside, inside), repeat=len(slots)):
        colors = [dict(zip(slots, choice, strict=True)).get(slot, 0) for slot in range(8)]
        lone = (
            colors[i] == inside and outside in (colors[i - 1], colors[(i + 1) % 8]) for i in CORNERS
        )
        if any(colors) and not (len(slots) == 8 and any(lone)):
            yield colors


def wang_set(kind, names, *pairs, name="Set"):
    slots = {"corner": CORNERS, "edge": EDGES, "mixed": range(8)}[kind]
    tiles = {tuple(colors) for pair in pairs for colors in patterns(slots, *pair)}
    colors = [{"name": each, "color": "#ff0000", "tile": -1, "probability": 1} for each in names]
    return {"name": name, "type": kind, "tile": -1, "colors": colors, "wangtiles": sorted(tiles)}


def tileset(folder, *sets, turns=False, **more):
    """With `turns`, it has one tile of each shape, and allows flips and turns."""
    ids = itertools.count()
    for each in sets:
        kept = [
            colors
            for colors in each["wangtiles"]
            if not turns or list(colors) == min(flipped(list(colors), i << 29) for i in range(8))
        ]
        each["wangtiles"] = [{"tileid": next(ids), "wangid": colors} for colors in kept]
    Image.new("RGB", (8 * 16, 8 * 16), "gray").save(folder / "own.png")
    head = {"type": "tileset", "name": "own", "image": "own.png", "tilewidth": 8, "tileheight": 8}
    size = {"imagewidth": 128, "imageheight": 128, "columns": 16, "tilecount": 256}
    allowed = {"transformations": dict.fromkeys(("hflip", "vflip", "rotate"), turns)}
    return save(folder / "own.tsj", head | size | allowed | {"wangsets": sets} | more)


SKINS = {
    "corner, turned": lambda folder: tileset(
        folder,
        wang_set("corner", ["grass_01", "WATER", "DarkDirt", "Stone Wall"], (2, 1), (3, 1), (4, 1)),
        turns=True,
    ),
    "mixed, turned": lambda folder: tileset(
        folder, wang_set("mixed", ["Sand", "Lake", "Walls"], (2, 1), (3, 1)), turns=True
    ),
    "overlays and edges": lambda folder: tileset(
        folder,
        wang_set("corner", ["Grass", "Water", "Cliff"], (1, 0), (2, 0), (3, 0)),
        wang_set("edge", [""], (1, 0), name="Roads"),
        wang_set("edge", ["Fence"], (1, 0)),
    ),
    "meadow": lambda _: MEADOW,
    "desert": lambda _: sample("tiled/desert.tsx"),
    "outside": lambda _: sample("tiled/orthogonal-outside.tmx"),
    "isometric": lambda _: sample("tiled/isometric_staggered_grass_and_water.tmx"),
}


def write(client, path, method="map.generate", skin=None, match=None, **params):
    options = {"skin": str(skin), "match": match} if skin else {}
    output = {"path": str(path), "alone": True}
    return client.call(method, outputs=[output], outputOptions=options, force=True, **params)


def terrain_layers(data):
    """For each layer of Wang tiles, the names of each cell's eight colours."""
    known = {}
    for sheet in data["tilesets"]:
        for each in sheet.get("wangsets", []):
            names = [None, *(color["name"] or each["name"] for color in each["colors"])]
            for tile in each["wangtiles"]:
                known[sheet["firstgid"] + tile["tileid"]] = [names[i] for i in tile["wangid"]]
    layers = {each["name"]: cells_of(each) for each in data["layers"] if "data" in each}
    return {
        name: {at: flipped(known[gid & ID], gid) for at, gid in cells.items()}
        for name, cells in layers.items()
        if any(gid & ID in known for gid in cells.values())
    }


def filled(data):
    return {at for each in data["layers"] if "data" in each for at in cells_of(each)}


def collisions(data):
    layer = next(each for each in data["layers"] if each["name"] == "Collisions")
    isometric = data["orientation"] == "isometric"
    width, height = data["tileheight" if isometric else "tilewidth"], data["tileheight"]
    return {
        (x, y)
        for box in layer["objects"]
        for x in range(box["x"] // width, (box["x"] + box["width"]) // width)
        for y in range(box["y"] // height, (box["y"] + box["height"]) // height)
    }


def check_agreement(data, plain):
    layers = terrain_layers(data)
    assert filled(plain) <= layers["ground"].keys(), "a hole"
    for name, cells in layers.items():
        for (x, y), own in cells.items():
            for (dx, dy), mine, theirs in (
                ((1, 0), (1, 2, 3), (7, 6, 5)),
                ((0, 1), (3, 4, 5), (1, 0, 7)),
            ):
                other = cells.get((x + dx, y + dy))
                if other:
                    assert [own[i] for i in mine] == [other[i] for i in theirs], (name, x, y)


def check_blocks_are_seen(data, blocked, folder):
    """Each blocked cell has a blocking terrain, or a tile with pixels that is not the ground."""
    extras = next((each for each in data["tilesets"] if each["name"] == "extras"), None)
    seen = {
        at
        for cells in terrain_layers(data).values()
        for at, colors in cells.items()
        if {"water", "lake", "stone wall", "walls", "cliff", "fence", "brick"}
        & {str(each).lower() for each in colors}
    }
    if extras:
        sheet, width, height = (
            picture(folder / extras["image"]),
            extras["tilewidth"],
            extras["tileheight"],
        )
        for layer in data["layers"]:
            for at, gid in cells_of(layer).items() if "data" in layer else ():
                row, column = divmod((gid & ID) - extras["firstgid"], extras["columns"])
                box = column * width, row * height, (column + 1) * width, (row + 1) * height
                if at in blocked and row >= 0 and sheet.crop(box).getbbox():
                    seen.add(at)
    assert blocked <= seen


@pytest.mark.parametrize("name", SKINS)
def test_tiles_agree_and_the_rules_stay(client, tmp_path, name):
    skin = SKINS[name](tmp_path)
    first = list(SKINS).index(name)
    for seed in range(100) if SWEEP else [first]:
        recipe = {
            "archetype": ARCHETYPES[seed % len(ARCHETYPES)],
            "seed": seed,
            "size": "48x48" if SWEEP else "20x20",
        }
        paths = tmp_path / "plain.tmj", tmp_path / "skinned.tmj"
        write(client, paths[0], **recipe)
        write(client, paths[1], skin=skin, **recipe)
        plain, data = map(load, paths)
        check_agreement(data, plain)
        blocked = collisions(plain) & filled(plain)
        assert collisions(data) & filled(plain) == blocked, recipe
        check_blocks_are_seen(data, blocked, tmp_path)
        for method in "map.validate", "map.features":
            before, after = (client.call(method, input={"path": str(path)}) for path in paths)
            for member in "valid", "errorCount", "features":
                assert after.get(member) == before.get(member), recipe
        assert (data["orientation"] == "isometric") == (name == "isometric")


def test_the_map_keeps_what_the_skin_has(daemon, tmp_path):
    frames = [{"tileid": 0, "duration": 90}, {"tileid": 1, "duration": 90}]
    shapes = {
        "type": "objectgroup",
        "objects": [{"id": 1, "x": 0, "y": 0, "width": 8, "height": 2}],
    }
    tiles = [
        {
            "id": 0,
            "animation": frames,
            "objectgroup": shapes,
            "properties": [{"name": "sound", "value": "soft"}],
        },
        {"id": 200, "properties": [{"name": "name", "value": "pillar"}]},
    ]
    skin = tileset(tmp_path, wang_set("corner", ["Floor", "Wall"], (2, 1)), tiles=tiles)
    rows = {(x, y): "floor" for x in range(5) for y in range(3)} | {
        (1, 1): "pillar",
        (3, 1): "tree",
    }
    save(
        tmp_path / "a.gemap",
        {"version": 2, "tiles": {f"{x},{y}": tile for (x, y), tile in rows.items()}},
    )
    daemon.cli(
        "convert", "a.gemap", "--skin", skin, "--match", "tree=#201", "-o", "b.tmj", "-o", "b.png"
    )
    data = load(tmp_path / "b.tmj")
    own = data["tilesets"][0]
    assert (data["tilewidth"], own["wangsets"][0]["wangtiles"]) == (
        8,
        load(skin)["wangsets"][0]["wangtiles"],
    )
    first = own["tiles"][0]
    assert (first["animation"], first["objectgroup"]["objects"][0]["height"]) == (frames, 2)
    assert properties(first) == {"sound": "soft", "meaning": "floor"}
    assert cells_of(data["layers"][1]) == {(1, 1): 201, (3, 1): 202}
    assert collisions(data) == {(1, 1), (3, 1)}
    assert picture(tmp_path / "b.png").size == (40, 24)


def test_matches_are_reported_and_corrected(daemon, client, tmp_path):
    names = ["Thing 1", "Thing 2"]
    skin = tileset(tmp_path, wang_set("corner", names, (2, 1)))
    words = "generate", "island", "--seed", 1, "--size", "12x12", "--skin", skin, "-o", "a.tmj"
    refusal = daemon.cli(*words, status=None)
    assert refusal.returncode and not (tmp_path / "a.tmj").exists()
    assert '"Thing 1", "Thing 2"' in refusal.stderr and "--match" in refusal.stderr
    assert 'no terrain "Mud"' in daemon.cli(*words, "--match", "grass=Mud", status=None).stderr
    told = daemon.cli(*words, "--match", "grass=thing 2", "--match", "Thing 1=water").stdout
    assert "Thing 2 is grass" in told and "Thing 1 stands in for shallows" in told
    assert [None, "Thing 1"] * 4 in terrain_layers(load(tmp_path / "a.tmj"))["ground"].values()

    recipe = {"archetype": "desert", "seed": 1, "size": "16x16"}
    report = write(client, tmp_path / "b.tmj", skin=MEADOW, match={"road": "none"}, **recipe)[
        "report"
    ]
    assert {"kind": "sand", "terrain": "Sand", "by": "name"} in report["skin"]["matches"]
    assert {"kind": "road", "by": "drawn"} in report["skin"]["matches"]


def test_no_tile_that_players_see_tells_of_a_secret_room(client, tmp_path):
    skin = tileset(tmp_path, wang_set("corner", ["Floor", "Wall"], (2, 1)))
    source = gemap("#########", "#...#...#", "#...+...#", "#...#...#", "#########")
    plain = tmp_path / "plain.tmj"
    write(client, plain, "map.convert", input={"path": str(save(tmp_path / "a.gemap", source))})
    features = [
        {"kind": "start", "x": 1, "y": 1},
        {"id": "d", "kind": "door", "x": 4, "y": 2, "secret": True},
    ]
    write(client, plain, "map.annotate", input={"path": str(plain)}, features=features)
    write(client, tmp_path / "b.tmj", "map.convert", input={"path": str(plain)}, skin=skin)
    ground = terrain_layers(load(tmp_path / "b.tmj"))["ground"]
    assert {(ground[4, y][1], ground[4, y][3]) for y in range(5)} == {("Wall", "Wall")}


def test_a_campaign_keeps_skinned_nodes(daemon, tmp_path):
    daemon.cli("campaign", "create", "c")
    words = "c", "cellar", "--seed", 1, "--size", "9x9", "--name", "N", "--skin", MEADOW
    assert "Cobblestone" in daemon.cli("campaign", "generate", *words).stdout
    daemon.cli("campaign", "write", "c", "N", "-o", "n.tmj")
    data = load(tmp_path / "n.tmj")
    assert data["tilewidth"] == 16
    check_agreement(data, data)
