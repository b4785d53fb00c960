"""What an element blocks and shows, from its detection on a sheet to its place on a map."""

import re

import pytest

from support.daemon import inline
from support.maps import cells_of, flood, load
from support.places import HAMLET
from support.sheets import STATE, Files, layers_of, sheet, state_of
from support.towns import road_of


@pytest.fixture
def state():
    return load(HAMLET / STATE)


def named(items, name):
    return next(each for each in items if each["name"] == name)


def tiles_on(element, kind):
    layers = [each for each in element["layers"] if each["type"] == kind]
    return {tuple(tile) for each in layers for tile in each["tiles"]}


def generate(client, folder, state, seed=1, **options):
    """The map of a state of the hamlet, and its report's elements."""
    sheets = [inline((HAMLET / "hamlet.png").read_bytes(), "hamlet.png")]
    given = {"data": inline(state)["data"], "sheets": sheets}
    client.call("tileset.build", state=given, folder=folder / "kit")
    result = client.call(
        "map.generate",
        archetype="composite",
        seed=seed,
        optionsFile=folder / "kit/map-generator-config.json",
        options={"reportElements": True} | options,
        outputs=[{"path": folder / "map.json"}],
    )
    assert not result["warnings"]
    return load(folder / "map.json"), result["report"]["elements"]


def layers_for(town, placed):
    start = rf"{placed['element']}(-collisions)?(-s)?{placed['number']}\b"
    return {name: each for name, each in layers_of(town).items() if re.match(start, name)}


def test_a_found_tree_blocks_at_its_trunk_and_no_shadow_blocks(client, state):
    sheets = [inline((HAMLET / "hamlet.png").read_bytes(), "hamlet.png")]
    found = Files(client.call("tileset.detect", sheets=sheets, tileSize="16")).json(STATE)
    blocked = [tiles_on(each, "collisions") for each in found["tilesets"][0]["elements"]]
    for name in "oak-001", "pine-001":
        tree = named(state["tilesets"][0]["elements"], name)
        match = found["tilesets"][0]["elements"][blocked.index(tiles_on(tree, "collisions"))]
        assert tiles_on(match, "over-player") == tiles_on(tree, "over-player")
    for name in "cottage-001", "house-001", "well-001":
        built = named(state["tilesets"][0]["elements"], name)
        (match,) = (each for each in blocked if each >= tiles_on(built, "collisions"))
        assert not match & tiles_on(built, "base")


def test_a_further_sheets_elements_take_no_name_that_is_in_use(client, tmp_path):
    kept = [{"name": "element-002", "layers": []}]
    sheets = [inline((HAMLET / "hamlet.png").read_bytes(), "hamlet.png")]
    state = state_of(tmp_path, sheet(tmp_path, elements=kept))
    both = Files(client.call("tileset.detect", sheets=sheets, tileSize="16", state=state))
    names = [each["name"] for one in both.json(STATE)["tilesets"] for each in one["elements"]]
    assert len(set(names)) == len(names) > 2


@pytest.mark.parametrize("marked", [[[9, 7]], [[8, 7]], [[8, 7], [9, 7], [10, 7]]])
@pytest.mark.parametrize("door_layer", ["collisions", "below-player"])
def test_a_path_that_is_marked_on_a_door_does_not_hide_it(
    client, tmp_path, state, marked, door_layer
):
    house = named(state["tilesets"][0]["elements"], "house-001")
    door = [[8, 7], [9, 7]]
    house["layers"][1]["tiles"] = [at for at in house["layers"][1]["tiles"] if at not in door]
    house["layers"][3:] = [{"type": door_layer, "tiles": door}, {"type": "path", "tiles": marked}]
    town, report = generate(client, tmp_path, state)
    road, links = road_of(town)
    streets = flood((links["return-point-x-hamlet"], links["return-point-y-hamlet"]), road)
    houses = [each for each in report if each["element"] == "house-001"]
    assert len(houses) == house["quantity"]
    for placed in houses:
        for y in 3, 4:
            cell = placed["x"] + 1, placed["y"] + y
            top = [name for name, each in layers_of(town).items() if cell in cells_of(each)][-1]
            assert top == f"house-001{placed['number']}-{door_layer}"
        assert (placed["x"] + 1, placed["y"] + 5) in streets


def test_a_road_ends_at_the_doorway_of_a_spot_that_lies_under_the_roads(client, tmp_path, state):
    del named(state["tilesets"][0]["spots"], "keep")["depth"]
    town, report = generate(client, tmp_path, state)
    (keep,) = (each for each in report if each["element"] == "keep")
    tiles = {cell for each in layers_for(town, keep).values() for cell in cells_of(each)}
    assert not tiles & cells_of(layers_of(town)["path"]).keys()
    road, _ = road_of(town)
    assert any(abs(x - a) + abs(y - b) == 1 for x, y in road for a, b in tiles)


@pytest.mark.parametrize("moved", [[], ["keep", "house-001", "oak-001"]])
def test_the_report_frames_what_is_drawn_and_lists_what_blocks(client, tmp_path, state, moved):
    edits = [{"element": name, "x": 12 * i + 4, "y": 8} for i, name in enumerate(moved)]
    walls = load(HAMLET / "options.json")["groundSpots"]
    town, report = generate(client, tmp_path, state, edits=edits, groundSpots=walls)

    def cells(placed, rect):
        xs, ys = (
            range(placed[at] + rect[at], placed[at] + rect[at] + rect[side])
            for at, side in (("x", "width"), ("y", "height"))
        )
        return {(x, y) for x in xs for y in ys}

    def bounds(cells):
        return [pick(axis) for axis in zip(*cells, strict=True) for pick in (min, max)]

    for placed in report:
        own = {name: cells_of(each) for name, each in layers_for(town, placed).items()}
        drawn = {cell for name in own if not name.endswith("-path") for cell in own[name]}
        solid = {cell for name in own if "collisions" in name for cell in own[name]}
        assert bounds(cells(placed, placed["frame"])) == bounds(drawn)
        assert {cell for run in placed["blocked"] for cell in cells(placed, run)} == solid != set()
