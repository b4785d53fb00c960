"""From a sheet to a composite: tileset detect, build and merge, and the hamlet example."""

import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from support.daemon import inline
from support.maps import cells_of, export_by_tiled, load, picture, properties, save
from support.places import HAMLET, ROOT
from support.sheets import (
    CORNERS,
    STATE,
    Files,
    animations_of,
    art_of,
    element,
    gids_on,
    grid,
    layers_of,
    marks_of,
    sheet,
    state_of,
    terrains_of,
)

GROUND = {"groundTile": 0}
CORNER_PLACES = ["-1,-1", "-1,1", "1,-1", "1,1"]
# Reldens' names and wangids, in reading order.
RING = {
    "top-left": "00010000",
    "top-center": "00010100",
    "top-right": "00000100",
    "middle-left": "01010000",
    "middle-center": "01010101",
    "middle-right": "00000101",
    "bottom-left": "01000000",
    "bottom-center": "01000001",
    "bottom-right": "00000001",
    "corner-top-left": "01010100",
    "corner-top-right": "00010101",
    "corner-bottom-left": "01010001",
    "corner-bottom-right": "01000101",
}
RED, BLUE, PINK = (200, 0, 0, 255), (0, 0, 200, 255), (255, 0, 255, 255)


@pytest.fixture
def build(client, tmp_path):
    def run(*sheets, options=None, **members):
        state = state_of(tmp_path, *sheets, **members)
        return Files(client.call("tileset.build", state=state, options=options or {}))

    return run


def things(path, background=(0, 0, 0, 0), margin=0, spacing=0):
    """Tiles of 8 pixels: a post, two neighbours that do not touch, two colours joined, and dust."""
    plain = Image.new("RGBA", (32, 24), background)
    plain.paste(RED, (2, 2, 6, 14))
    plain.paste(RED, (17, 1, 24, 4))
    plain.paste(RED, (24, 5, 30, 7))
    plain.paste(RED, (10, 18, 16, 22))
    plain.paste(BLUE, (16, 18, 20, 22))
    plain.putpixel((28, 20), (250, 0, 240, 255 if background[3] else 10))
    step = 8 + spacing
    image = Image.new("RGBA", [2 * margin + n * step - spacing for n in (4, 3)], BLUE)
    for x in range(4):
        for y in range(3):
            tile = plain.crop((8 * x, 8 * y, 8 * x + 8, 8 * y + 8))
            image.paste(tile, (margin + x * step, margin + y * step))
    image.save(path)
    return path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("drawn", "flags"),
    [
        ({}, []),
        ({"background": PINK}, ["--background", "#f0f"]),
        ({"margin": 1, "spacing": 2}, ["--margin", 1, "--spacing", 2]),
    ],
)
def test_detect_finds_the_tiles_that_ink_joins(daemon, tmp_path, drawn, flags):
    things(tmp_path / "Old Town.png", **drawn)
    done = daemon.cli("tileset", "detect", "Old Town.png", "--tile-size", 8, *flags, "-o", "work")
    (found,) = load(tmp_path / "work" / STATE)["tilesets"]
    assert not done.stderr
    assert (found["mapName"], found["tilesetColumns"], found["tileRows"]) == ("old-town", 4, 3)
    assert [(each["name"], each["type"], each["layers"]) for each in found["elements"]] == [
        (name, kind, [{"type": "collisions", "tiles": tiles}])
        for name, kind, tiles in [
            ("element-001", "element", [[0, 0], [1, 0]]),
            ("element-002", "element", [[0, 2]]),
            ("element-003", "element", [[0, 3]]),
            ("element-004", "cluster", [[2, 1], [2, 2]]),
        ]
    ]


def test_the_annotated_picture_gives_every_tile_a_label_of_its_own(client, tmp_path):
    Image.new("RGBA", (64, 48), RED).save(tmp_path / "plain.png")
    sheets = [inline((tmp_path / "plain.png").read_bytes(), "plain.png")]
    files = Files(client.call("tileset.detect", sheets=sheets, tileSize="16"))
    annotated = files.picture("plain-annotated.png")
    corners = [
        (annotated.width - 48 * x, annotated.height - 48 * y)
        for x in (4, 3, 2, 1)
        for y in (3, 2, 1)
    ]
    assert len({annotated.crop((x + 4, y + 4, x + 40, y + 16)).tobytes() for x, y in corners}) == 12
    assert all(annotated.getpixel((x + 24, y + 24)) == RED for x, y in corners)
    assert "background" in files.warnings[0]


@pytest.mark.own_daemon
def test_a_new_user_gets_from_a_sheet_to_a_map(daemon, tmp_path):
    things(tmp_path / "things.png")
    Image.new("RGBA", (8, 8), (0, 150, 0, 255)).save(tmp_path / "lawn.png")
    assert "detect" in daemon.cli("tileset", "build", "things.png", "-o", "kit", status=1).stderr
    detect = ["tileset", "detect", "--tile-size", 8, "-o", "work"]
    daemon.cli(*detect, "things.png")
    assert "--force" in daemon.cli(*detect, "lawn.png", status=1).stderr
    daemon.cli(*detect, "lawn.png", "--add-to", f"work/{STATE}")
    build = ["tileset", "build", f"work/{STATE}", "-o", "kit"]
    assert "set tileOptions.groundTile" in daemon.cli(*build).stderr
    state = load(tmp_path / "work" / STATE)
    state["tilesets"][1]["tileOptions"]["groundTile"] = 0
    save(tmp_path / "work" / STATE, state)
    assert '"element-005" makes an obstacle of the ground' in daemon.cli(*build).stderr
    state["tilesets"][1]["elements"] = []
    save(tmp_path / "work" / STATE, state)
    done = daemon.cli(*build)
    assert not done.stderr
    daemon.cli(*done.stdout.partition("Next: mapwright ")[2].split())
    assert sum("element-" in name for name in layers_of(load(tmp_path / "maps/things.json"))) == 4


def test_an_element_keeps_its_arrangement_and_its_path_gets_the_path_tile(build, tmp_path):
    layers = {"over-player": [[1, 2], [1, 3]], "collisions": [[2, 2]], "path": [[3, 3]]}
    house = element("house-001", layers, quantity=3, freeSpaceAround=2, mapCentered=1)
    house["layers"][1]["properties"] = {"elementTitle": "Home", "upperFloors": 2}
    first = sheet(tmp_path, tileOptions=GROUND | {"pathTile": 5})
    files = build(first, sheet(tmp_path, "b", elements=[house]))
    drawn = layers_of(files.composite)
    x, y = min(cells_of(drawn["house-001-over-player"]))
    assert [cells_of(drawn[f"house-001-{kind}"]) for kind in layers] == [
        {(x, y): 49 + 10, (x + 1, y): 49 + 11},
        {(x, y + 1): 49 + 18},
        {(x + 1, y + 2): 1 + 5},
    ]
    assert properties(drawn["house-001-over-player"]) == {
        "quantity": 3,
        "freeSpaceAround": 2,
        "allowPathsInFreeSpace": True,
        "mapCentered": 1,
    }
    assert properties(drawn["house-001-collisions"]) == house["layers"][1]["properties"]
    assert layers_of(files.json("b-house-001.json"))["collisions"]["data"] == [0, 0, 19, 0, 0, 0]
    assert files.picture("cropped-elements/b-house-001.png").size == (8, 12)


def test_every_tile_option_is_marked_and_parked(build, tmp_path):
    options = {
        "groundTile": 40,
        "groundTiles": [40, 41],
        "pathTile": 42,
        "randomGroundTiles": [44, 43],
        "surroundingTiles": grid(0),
        "corners": grid(9, CORNER_PLACES),
        "borderTile": 13,
        "bordersTiles": {"top": 14},
        "borderCornersTiles": grid(15, CORNERS),
        "borderInnerCornersTiles": grid(19, CORNERS),
        "mapBorderWallsTiles": dict(list(grid(23).items())[:6]),
    }
    files = build(sheet(tmp_path, tileOptions=options))
    ids = (
        grid(0, RING)
        | {"pathTile": 42, "border-top": 14}
        | {f"border-{side}": 13 for side in ("left", "right", "bottom")}
        | grid(15, [f"border-{corner}" for corner in CORNERS])
        | grid(19, [f"border-inner-corner-{corner}" for corner in CORNERS])
    )
    wall = ["middle-right", "middle-center", "middle-left"]
    wall += ["corner-top-right", "top-center", "corner-top-left"]
    composite = files.composite
    assert marks_of(composite) == {key: [id + 1] for key, id in ids.items()} | {
        "groundTile": [41, 42]
    }
    assert terrains_of(composite["tilesets"][0]) == {
        "map-border-inner-walls": grid(23, [RING[name] for name in wall])
    }
    assert gids_on(composite, "ground-variations") == [45, 44]
    assert sorted(gids_on(composite, "tileset-ref")) == [*range(1, 30), 41, 42, 43]
    assert files.config["tileOptions"]["corners"] == grid(10, CORNER_PLACES)
    assert not files.warnings


def test_global_options_reach_across_sheets_and_fill_the_gaps(build, tmp_path):
    shared = {
        "groundTile": {"tilesetKey": "b.png", "flatIndex": 2},
        "pathTile": {"tilesetKey": "b.png", "flatIndex": 3},
        "randomGroundTiles": [
            {"tilesetIndex": 1, "flatIndex": 4},
            {"tilesetKey": "a.png", "flatIndex": 5},
        ],
    }
    sheets = sheet(tmp_path, tileOptions={"pathTile": 7}), sheet(tmp_path, "b")
    composite = build(*sheets, globalTileOptions=shared).composite
    assert marks_of(composite) == {"groundTile": [49 + 2], "pathTile": [1 + 7]}
    assert gids_on(composite, "ground-variations") == [49 + 4, 1 + 5]


def test_a_walled_spot_gets_keys_terrain_sets_and_the_flags_that_walls_need(build, tmp_path):
    spot = {
        "name": "old-cave",
        "spotTile": 5,
        "spotTileVariations": [46, 47],
        "surroundingTiles": grid(1),
        "corners": grid(10, CORNER_PLACES),
        "innerWallsTiles": grid(14),
        "innerWallsCornerTiles": grid(23, CORNERS),
        "outerWallsTiles": grid(27),
        "outerWallsCornerTiles": grid(36, CORNERS),
        "borderOuterWalls": True,
    }
    files = build(sheet(tmp_path, tileOptions=GROUND, spots=[spot]))
    composite = files.composite
    assert marks_of(composite) == {"groundTile": [1]} | {
        f"old_cave-{name}": [gid] for name, gid in grid(2, RING).items()
    }
    assert marks_of(composite, "groundSpots") == {"old_cave": [6]}
    assert terrains_of(composite["tilesets"][0]) == {
        "old_cave": grid(1, RING.values()),
        "old_cave-inner-walls": grid(14, RING.values()),
        "old_cave-outer-walls": grid(27, RING.values()),
    }
    for terrain in composite["tilesets"][0]["wangsets"]:
        assert terrain["type"] == "mixed"
        assert [color["name"] for color in terrain["colors"]] == [terrain["name"]]
    assert gids_on(composite, "spot-layer-ground-variations-old_cave") == [47, 48]
    assert sorted(gids_on(composite, "tileset-ref")) == list(range(1, 41))
    wanted = {"tilesKey": "old_cave", "layerName": "old_cave", "spotTile": 0} | dict.fromkeys(
        ["applyCornersTiles", "splitBordersInLayers", "borderInnerWalls", "borderOuterWalls"], True
    )
    assert files.config["groundSpots"]["old_cave"].items() >= wanted.items()


def test_a_plain_spot_gets_corners_of_its_own_tile_and_sizes_for_null(build, tmp_path):
    spots = [
        {"name": "a", "spotTile": 0, "width": None, "height": 0, "freeSpaceAround": None},
        {"name": "b", "spotTile": None, "width": 7, "depth": None, "isElement": False},
        {"name": "border", "spotTile": 3, "depth": "ground-variations"},
    ]
    files = build(sheet(tmp_path, tileOptions=GROUND, spots=spots))
    keys = ["middle-center", *(f"corner-{corner}" for corner in CORNERS)]
    assert marks_of(files.composite) == {"groundTile": [1]} | {
        f"{spot}-{key}": [gid] for spot, gid in (("a", 1), ("border_spot", 4)) for key in keys
    }
    names = ["width", "height", "freeSpaceAround", "isElement", "depth", "spotTile"]
    assert {
        key: [spot.get(name) for name in names] for key, spot in files.config["groundSpots"].items()
    } == {
        "a": [5, 5, 1, True, True, 0],
        "b": [7, 5, 1, False, False, None],
        "border_spot": [5, 5, 1, True, "ground-variations", 0],
    }


def animation(base, *frames, duration=None):
    listed = [{"tile": tile, "duration": milliseconds} for tile, milliseconds in frames]
    return {"name": f"of-{base}", "baseTile": base, "defaultDuration": duration, "frames": listed}


@pytest.mark.parametrize(("usual", "expected"), [(150, 150), (0, 200), (None, 200), ("", 200)])
def test_a_frame_lasts_the_first_duration_that_is_set(build, tmp_path, usual, expected):
    members = {
        "tileOptions": GROUND | {"randomGroundTiles": [1]},
        "elements": [element("fire-001", {"base": [[0, 2]]})],
        "animationsDefaultDuration": usual,
        "tileAnimations": [
            animation(0, (0, None), (10, 300)),
            animation(1, (11, 0), (12, 40), duration=90),
            animation(2, (2, ""), ("13", 50), ("x", 5), (14, None), duration=0),
            animation(3, (3, None), (15, None)),
        ],
    }
    files = build(sheet(tmp_path, **members))
    assert animations_of(files.composite["tilesets"][0]) == {
        0: [(0, expected), (10, 300)],
        1: [(1, 90), (11, 90), (12, 40)],
        2: [(2, expected), (13, 50), (14, expected)],
    }
    assert marks_of(files.composite) == {"groundTile": [1]}
    assert [("of-2" in each, "of-3" in each) for each in files.warnings] == [(1, 0), (0, 1)]
    skipped = build(sheet(tmp_path, **members, skipTileAnimations=True))
    assert not animations_of(skipped.composite["tilesets"][0])


def test_each_tile_size_gets_a_composite_and_a_config(build, tmp_path):
    files = build(
        sheet(tmp_path, tileOptions=GROUND),
        sheet(tmp_path, "b", side=6, tileOptions=GROUND, spots=[{"name": "mud", "spotTile": 1}]),
        sheet(tmp_path, "c"),
    )
    assert files.configs == [f"map-generator-config{size}.json" for size in ("", "-4x4", "-6x6")]
    configs = [files.json(name) for name in files.configs]
    assert [
        [each["image"] for each in files.json(config["compositeElementsFile"])["tilesets"]]
        for config in configs
    ] == [["a-6x6.png", "b.png", "c-6x6.png"], ["a.png", "c.png"], ["b.png"]]
    assert [list(config.get("groundSpots", {})) for config in configs] == [["mud"], [], ["mud"]]


@pytest.mark.own_daemon
def test_options_are_checked_and_laid_over_the_config(daemon, tmp_path):
    sheets = [sheet(tmp_path, name, tileOptions=GROUND, mapName=f"{name}-town") for name in "ab"]
    save(tmp_path / STATE, {"tilesets": sheets})
    save(tmp_path / "mine.json", {"factor": 2, "mainPathSize": 1, "pathSise": 2})
    words = ["tileset", "build", STATE, "-o", "kit", "--options", "mine.json", "--set"]
    done = daemon.cli(*words, "factor=3", "--set", "generatorType=multiple-by-loader")
    config = load(tmp_path / "kit/map-generator-config.json")
    assert 'did you mean "pathSize"' in done.stderr and "rootFolder" not in config
    assert (config["factor"], config["mainPathSize"]) == (3, 1)
    assert config["mapNames"] == ["a-town", "b-town"]
    assert 'factor is "big"' in daemon.cli(*words, "factor=big", status=2).stderr


@pytest.mark.parametrize(
    ("members", "advice"),
    [
        ({"tileOptions": {}}, 'set tileOptions.groundTile of "a.png"'),
        ({"tileOptions": GROUND | {"pathTyle": 1}}, 'did you mean "pathTile"'),
        ({"tileOptions": GROUND | {"bordersTiles": {"botom": 1}}}, 'did you mean "bottom"'),
        ({"tileOptions": GROUND | {"surroundingTiles": {"-1,0": 1}}}, 'add "-1,-1" "-1,1"'),
        ({"spots": [{"name": "s", "spotTile": 1, "widht": 3}]}, 'did you mean "width"'),
        ({"spots": [{"name": "s"}]}, "set its spotTile"),
        (
            {"spots": [{"name": "s", "surroundingTiles": grid(1), "borderInnerWalls": True}]},
            "of innerWallsTiles",
        ),
        ({"elements": [element("e-1", {"colisions": [[1, 1]]})]}, 'did you mean "collisions"'),
        ({"elements": [element("e-1", {"Path": [[1, 1]]})]}, 'did you mean "path"'),
        ({"elements": [element("e-1", {" path ": [[1, 1]]})]}, "set tileOptions.pathTile"),
        ({"elements": [element("e-1", {"base": [[1, 1]]})] * 2}, 'this one is "e-001"'),
        ({"filename": "upload.png", "mapName": "a"}, "a.png is taken for it"),
        ({"imageWidth": 64}, "the picture is 32x24"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_doubtful_state_gets_one_warning_that_says_what_to_do(build, tmp_path, members, advice):
    (warning,) = build(sheet(tmp_path, **{"tileOptions": GROUND} | members)).warnings
    assert STATE in warning and advice in warning


def test_a_state_that_is_no_file_gets_advice_without_its_keys(client, tmp_path):
    members = {
        "tileOptions": {"surroundingTiles": {"-1,0": 1}},
        "spots": [{"name": "s", "borderInnerWalls": True}],
        "elements": [element("e-1", {"path": [[1, 1]]})],
        "tileAnimations": [animation(20, (10, None))],
    }
    state = {"data": inline({"tilesets": [sheet(tmp_path, **members)]})["data"]}
    state["sheets"] = [inline((tmp_path / "a.png").read_bytes(), "a.png")]
    warnings = client.call("tileset.build", state=state)["warnings"]
    assert len(warnings) == 7 and not re.search(r"[a-z][A-Z]|state|json", " ".join(warnings))


def test_a_wrong_state_is_refused_with_its_file_place_and_cause(client, tmp_path):
    (tmp_path / "text.png").write_text("no picture")
    door = {"type": "change-points", "tiles": [[0, 0]], "properties": {"upperFloors": [1]}}
    for members, kind, message in [
        ({"tileOptions": {"pathTile": 48}}, "invalid-input", "tileOptions.pathTile is 48"),
        ({"spots": [{"name": "s", "corners": [1]}]}, "invalid-input", "spots[0].corners is"),
        ({"elements": [element("e", {"base": [[6, 0]]})]}, "invalid-input", "[0,0] to [5,7]"),
        ({"elements": [element("e", {"base": [9]})]}, "invalid-input", "expected [row, column]"),
        ({"elements": [{"name": "e", "layers": [door]}]}, "invalid-input", "properties.upper"),
        ({"tileAnimations": [animation(0, (1, -5))]}, "invalid-input", "frames[0].duration"),
        ({"tileWidth": 33}, "invalid-input", "not one tile fits"),
        ({"filename": "text.png"}, "unsupported", "text.png"),
        ({"filename": "gone.png"}, "not-found", "gone.png"),
        ({"elements": [{}] * 4097}, "limit", "the most is 4096"),
    ]:
        state = state_of(tmp_path, sheet(tmp_path) | members)
        refusal = client.refusal("tileset.build", state=state, folder=tmp_path / "kit")
        assert refusal.kind == kind and STATE in refusal.message and message in refusal.message
    assert not (tmp_path / "kit").exists()


def test_names_in_a_state_stay_inside_the_folder(client, tmp_path):
    home = tmp_path / "deep/er"
    home.mkdir(parents=True)
    names = ["../../up-1", f"{tmp_path}/top-1", "..\\back-1", ".."]
    elements = [element(name, {"base": [[1, 1]]}) for name in names]
    state = state_of(home, sheet(home, mapName="../out", elements=elements))
    before = contents(tmp_path)
    result = client.call("tileset.build", state=state, folder=home / "kit")
    written = contents(tmp_path).keys() - before.keys()
    assert len(written) == len(result["files"]) == 5 + 2 * len(names)
    assert all(home / "kit" in path.parents for path in written)


@pytest.mark.own_daemon
def test_no_output_replaces_an_input_or_goes_through_a_link(daemon, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "kit/cropped-elements").symlink_to("../elsewhere")
    rock = element("rock-1", {"base": [[1, 1]]})
    sheets = [sheet(tmp_path, mapName="b", elements=[rock]), sheet(tmp_path, "b", mapName="c")]
    save(tmp_path / STATE, {"tilesets": sheets})
    before = contents(tmp_path)
    for command, folder, cause in [
        ("build", "kit", "a link may lead out of the folder"),
        ("merge", ".", "--force"),
    ]:
        assert cause in daemon.cli("tileset", command, STATE, "-o", folder, status=1).stderr
        assert contents(tmp_path) == before
    daemon.cli("tileset", "build", STATE, "-o", ".")
    assert before.items() <= contents(tmp_path).items()
    assert load(tmp_path / "composite.json")["tilesets"][0]["image"] == "b-a.png"
    daemon.cli("tileset", "merge", STATE, "-o", ".", "--force")
    assert [each["filename"] for each in load(tmp_path / STATE)["tilesets"]] == ["merged.png"]


def looks(files):
    """All that a composite says, with pixels in the place of tile numbers."""
    composite = files.composite

    def art(gids):
        return [art_of(files, composite, gid) for gid in gids]

    found = {name: art(gids_on(composite, name)) for name in layers_of(composite)}
    found |= {key: art(gids) for key, gids in marks_of(composite).items()}
    for tileset in composite["tilesets"]:
        first = tileset["firstgid"]
        for name, tiles in terrains_of(tileset).items():
            found[name] = {wangid: art([first + tile]) for wangid, tile in tiles.items()}
        for base, frames in animations_of(tileset).items():
            found[art([first + base])[0]] = [(art([first + tile]), ms) for tile, ms in frames]
    return found


def test_merged_sheets_build_what_they_built_apart(client, tmp_path):
    tree = element("tree-001", {"collisions": [[1, 1], [2, 1]]})
    pond = {"name": "pond", "spotTile": 5, "surroundingTiles": grid(1), "spotTileVariations": [11]}
    lily = animation(11, (12, None), (13, 70))
    state = state_of(
        tmp_path,
        sheet(tmp_path, tileOptions=GROUND, elements=[tree]),
        sheet(tmp_path, "b", 5, 3, margin=1, spacing=2, elements=[tree], spots=[pond])
        | {"tileAnimations": [lily], "animationsDefaultDuration": 333},
        sheet(tmp_path, "c", 2, 2),
        globalTileOptions={
            "pathTile": {"tilesetKey": "b.png", "flatIndex": 14},
            "borderTile": {"tilesetIndex": 2, "flatIndex": 3},
        },
    )
    merged = Files(client.call("tileset.merge", state=state, only=["a.png", "b.png"], name="ab"))
    pictures = [inline(merged.bytes[name], name) for name in ("ab.png", "c.png")]
    after = {"data": inline(merged.bytes[STATE])["data"], "sheets": pictures}
    apart, together = (Files(client.call("tileset.build", state=each)) for each in (state, after))
    assert len(together.composite["tilesets"]) == 2
    assert looks(together) == looks(apart)


def test_sheets_of_two_tile_sizes_merge_once_a_size_is_chosen(client, tmp_path):
    state = state_of(tmp_path, sheet(tmp_path, side=8), sheet(tmp_path, "b", 2, 2))
    assert "--tile-size" in client.refusal("tileset.merge", state=state).message
    merged = Files(client.call("tileset.merge", state=state, tileSize="8")).picture("merged.png")
    doubled = picture(tmp_path / "b.png").resize((16, 16), Image.NEAREST)
    assert merged.crop((0, 0, 64, 48)).tobytes() == picture(tmp_path / "a.png").tobytes()
    assert merged.crop((0, 48, 16, 64)).tobytes() == doubled.tobytes()


def test_sheets_of_two_tile_sizes_build_what_they_would_once_merged(client, tmp_path):
    tree = element("tree-001", {"collisions": [[1, 1], [2, 1]]})
    pond = {"name": "pond", "spotTile": 5, "surroundingTiles": grid(1), "spotTileVariations": [11]}
    state = state_of(
        tmp_path,
        sheet(tmp_path, margin=1, spacing=2, elements=[tree], spots=[pond])
        | {"tileAnimations": [animation(11, (12, None), (13, 70))]},
        sheet(tmp_path, "b", side=8, tileOptions=GROUND, elements=[tree | {"name": "oak-001"}]),
        globalTileOptions={"pathTile": {"tilesetKey": "a.png", "flatIndex": 14}},
    )
    merged = Files(client.call("tileset.merge", state=state, tileSize="8"))
    pictures = [inline(merged.bytes["merged.png"], "merged.png")]
    after = {"data": inline(merged.bytes[STATE])["data"], "sheets": pictures}
    apart, together = (Files(client.call("tileset.build", state=each)) for each in (state, after))
    assert looks(apart) == looks(together) and not apart.warnings
    client.call("tileset.build", state=state, folder=tmp_path / "kit")
    result = client.call(
        "map.generate",
        archetype="composite",
        optionsFile=tmp_path / "kit" / apart.configs[0],
        options={"reportElements": True},
        outputs=[{"path": tmp_path / "map.json"}],
    )
    placed = {each["element"] for each in result["report"]["elements"]}
    assert placed == {"tree-001", "oak-001", "pond"} and not result["warnings"]
    assert load(tmp_path / "map.json")["tilewidth"] == 8


def test_the_examples_are_what_their_tool_draws(tmp_path):
    subprocess.run(
        [sys.executable, "-B", "-m", "tools.village_art", tmp_path], cwd=ROOT, check=True
    )
    drawn = contents(tmp_path)
    assert tmp_path / "hamlet" / STATE in drawn
    for path in drawn:
        read = picture if path.suffix == ".png" else load
        assert read(path) == read(HAMLET.parent / path.relative_to(tmp_path)), path.name


@pytest.fixture
def hamlet(daemon, tmp_path):
    kit = shutil.copytree(HAMLET, tmp_path / "kit")
    done = daemon.cli("tileset", "build", kit / STATE, "--options", kit / "options.json", "-o", kit)
    assert not done.stderr
    return kit


@pytest.mark.parametrize("name", ["composite.json", "hamlet-house-001.json"])
def test_tiled_reads_the_hamlets_files_as_they_are_meant(hamlet, name):
    ours = load(hamlet / name)
    theirs = load(export_by_tiled(hamlet / name, hamlet / "by-tiled.json"))
    assert [each["data"] for each in theirs["layers"]] == [each["data"] for each in ours["layers"]]
    for read in (terrains_of, animations_of):
        assert read(theirs["tilesets"][0]) == read(ours["tilesets"][0])


@pytest.mark.parametrize(
    ("config", "parts"),
    [
        ("map-generator-config.json", ["pond", "inner-walls", "outer-walls", "map-border-inner"]),
        ("elements-config.json", ["pond"]),
    ],
)
def test_the_hamlet_has_all_that_its_state_asks_for(daemon, tmp_path, hamlet, config, parts):
    words = ["generate", "composite", "--options", hamlet / config, "--seed", 1, "-o", "map.json"]
    assert not daemon.cli(*words).stderr
    town = load(export_by_tiled(tmp_path / "map.json", tmp_path / "by-tiled.json"))
    names = list(layers_of(town))
    for each in load(hamlet / STATE)["tilesets"][0]["elements"]:
        placed = [name for name in names if name.startswith(each["name"]) and "collisions" in name]
        assert len(placed) == each["quantity"]
    assert all(any(part in name for name in names) for part in parts)
    used = {gid - 1 for name in names for gid in gids_on(town, name)}
    animated = animations_of(town["tilesets"][0])
    assert sorted(len(frames) for tile, frames in animated.items() if tile in used) == [2, 4]
