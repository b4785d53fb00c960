"""Where a composite's elements go, the frame round them, and the layers that they end in."""

import pytest

from support.kits import Kit
from support.maps import difference, flood, properties, rasterize
from support.towns import box


def boxes(made):
    return {name: box({"": made.cells(f"^{name}$")}) for name in made.layers if name != "ground"}


def test_in_order_fills_the_rows_from_the_top_left(client, kit):
    kit.element("rug-01", "bb", quantity=2).element("rug-02", "bbb", "bbb", quantity=1)
    options = {"placeElementsOrder": "inOrder", "size": "8x8"}
    assert boxes(kit.make(client, **options)) == {
        "rug-020-base": (1, 1, 3, 2),
        "rug-010-base": (4, 1, 5, 1),
        "rug-011-base": (4, 2, 5, 2),
    }
    assert boxes(kit.make(client, orderElementsBySize=False, **options))["rug-010-base"][0] == 1


def test_shuffled_turns_are_numbered_across_elements(client, kit):
    kit.element("rug-01", "b", quantity=3).element("rug-02", "b", quantity=3)
    options = {"placeElementsOrder": "inOrder", "randomizeQuantities": True, "size": "9x3"}
    orders = set()
    for seed in range(8):
        placed = boxes(kit.make(client, seed=seed, **options))
        assert all(int(name[6]) + 1 == left for name, (left, *_) in placed.items())
        orders.add(frozenset(placed))
    assert len(orders) > 3


def test_closer_to_borders_takes_the_corners_first(client, kit):
    kit.element("rug-01", "b", quantity=4)
    made = kit.make(client, placeElementsCloserToBorders=True, size="20x10")
    assert made.cells("rug") == {(1, 1), (18, 1), (1, 8), (18, 8)}


def test_small_things_leave_room_for_the_large_one_to_come(client, kit):
    kit.element("pebble-01", "b", quantity=36).element("rug-01", *["b" * 8] * 8, quantity=1)
    for seed in range(10):
        made = kit.make(client, seed=seed, orderElementsBySize=False, mapSize=size(12, 12))
        assert len(made.cells("pebble|rug")) == 100


def size(width, height):
    return {"mapWidth": width, "mapHeight": height}


def test_a_map_does_not_grow_while_a_cell_is_free(client, kit):
    made = kit.element("pebble-01", "b", quantity=900).make(client)
    assert made.size == (32, 32) and len(made.cells("pebble")) == 900


def test_auto_grow_adds_rows_where_move_elements_makes_room(client, kit):
    kit.element("rug-01", *["bbb"] * 3, quantity=49)
    grown = kit.make(client, mapSize=size(23, 23), placeRejectResolver="autoGrow")
    assert grown.width == 23 < grown.height and "grew from its mapSize" in kit.warnings
    moved = kit.make(client, mapSize=size(23, 23), placeRejectResolver="moveElements")
    assert moved.size == (23, 23) and not kit.warnings
    assert len(grown.cells("rug")) == len(moved.cells("rug")) == 49 * 9
    assert "ask for a larger size" in kit.refusal(client, mapSize=size(22, 23))


@pytest.mark.parametrize("order", ["random", "inOrder"])
def test_elements_with_no_gap_seal_off_no_ground(client, kit, order):
    kit.block("wall-01", 4, 1, quantity=12).block("wall-02", 1, 4, quantity=12)
    options = {"minimumDistanceFromBorders": 0, "blockMapBorder": True, "randomizeQuantities": True}
    for seed in range(15):
        made = kit.make(client, seed=seed, size="18x18", placeElementsOrder=order, **options)
        ground = made.open_cells()
        assert flood(min(ground), ground) == ground, seed


@pytest.mark.parametrize(
    ("position", "column", "ends", "plain_ends"),
    [
        ("down-middle", 5, ("inner top-right", "inner top-left"), ("bottom-right", "bottom-left")),
        ("down-left", 1, ("inner bottom-right", "inner top-left"), ("bottom-right", "bottom-left")),
        (
            "down-right",
            9,
            ("inner top-right", "inner bottom-left"),
            ("bottom-right", "bottom-left"),
        ),
        ("top-middle", 5, ("inner bottom-right", "inner bottom-left"), ("top-right", "top-left")),
        ("top-left", 1, ("inner top-right", "inner bottom-left"), ("top-right", "top-left")),
        ("top-right", 9, ("inner bottom-right", "inner top-left"), ("top-right", "top-left")),
    ],
)
def test_an_entry_gap_has_its_end_tiles(client, tmp_path, position, column, ends, plain_ends):
    row, inside, facing = (0, 1, "down") if position.startswith("top") else (8, 7, "up")
    gap = [(column, row), (column + 1, row)]
    options = {"entryPosition": position, "entryPositionSize": 2, "entryPositionFrom": "town"}
    for inner, expected in (True, ends), (False, plain_ends):
        made = Kit(tmp_path).frame(inner).make(client, size="12x9", blockMapBorder=True, **options)
        frame = made.read("collisions-map-border")
        assert len(frame) == 38 - 2 and not frame.keys() & gap
        assert (frame[column - 1, row], frame[column + 2, row]) == expected
    assert made.links("change-point-for-") == {"town": gap}
    assert made.links("return-point-for-") == {"town": [(column, inside)]}
    link = properties(made.layers["return-to-main-map-change-points"])
    assert (link["return-point-position-town"], link["return-point-isDefault-town"]) == (
        facing,
        True,
    )


def test_the_frames_wall_opens_under_a_gap(client, kit):
    kit.frame().terrain("map-border-inner-walls").element("rug-01", "b", quantity=20)
    options = {"entryPosition": "top-middle", "entryPositionSize": 2, "blockMapBorder": True}
    made = kit.make(client, size="10x8", applyMapBorderInnerWalls=True, **options)
    wall = made.read("map-border-inner-walls-collisions")
    rows = [[wall.get((x, y), "- -").split()[1] for x in range(1, 9)] for y in (1, 2)]
    first = ["middle-right", "middle-center", "middle-left"]
    second = ["corner-top-right", "top-center", "corner-top-left"]
    assert rows == [[*first, "-", "-", *first], [*second, "-", "-", *second]]
    assert min(y for _, y in made.cells("rug")) >= 3


def test_fused_layers_give_the_same_picture_and_the_same_game(client, kit, tmp_path):
    kit.terrain("path").house(quantity=5, freeSpaceAround=2).block("rock-01", 2, 2, quantity=9)
    apart = kit.make(client, mainPathSize=3)
    before = rasterize(apart.path, tmp_path)
    fused = kit.make(client, mainPathSize=3, autoMergeLayersByKeys=["collisions", "house"])
    assert list(fused.layers) == [
        "ground",
        "path",
        *(f"merge-house-010-{part}" for part in ("collisions", "over-player", "path")),
        "merge-house-010-change-points",
    ]
    assert difference(before, rasterize(fused.path, tmp_path)) == 0
    assert fused.open_cells() == apart.open_cells()
    assert fused.links("change-point-for-") == apart.links("change-point-for-")


def test_the_aids_that_options_ask_for_are_maps(client, kit):
    kit.terrain("path").house(quantity=1)
    flags = dict.fromkeys(
        ["debugPathsGrid", "shouldDebugAdjacentSpots", "writeCroppedElementsFiles"], True
    )
    result = client.ask(
        "map.generate", **kit.request(removeOptimizedMapFilesAfterGeneration=False, **flags)
    )
    sizes = {each["name"]: (each["width"], each["height"]) for each in result["maps"]}
    assert sizes["map"] == sizes["map-paths-grid"] == sizes["map-spots"]
    assert (sizes["house-01"], sizes["optimized-composite"]) == ((3, 4), (64, 64))


def test_the_header_takes_its_options(client, kit):
    header = {"mapVersion": "1.9", "mapCompressionLevel": 3, "mapBackgroundColor": "#102030"}
    file = kit.make(client, factor=3, **header).file
    names = ["version", "compressionlevel", "backgroundcolor", "tilewidth"]
    assert [file[name] for name in names] == [*header.values(), 12]
