"""Spots, and the rings and walls that they share with paths."""

import itertools

import pytest

from support.kits import PIECES, ring_of
from support.maps import flood, load
from support.towns import box

WALLS = {"borderInnerWalls": True, "borderOuterWalls": True, "applyCornersTiles": True}


def pond(**more):
    usual = {"layerName": "pond", "width": 12, "height": 9, "isElement": True, "walkable": True}
    return {"pond": usual | {"applyCornersTiles": True, "splitBordersInLayers": True} | more}


def rows_of(labels):
    left, top, right, bottom = box({"": set(labels)})
    cells = [[labels.get((x, y)) for x in range(left, right + 1)] for y in range(top, bottom + 1)]
    return [[label and label.split()[1] for label in row] for row in cells]


@pytest.mark.parametrize("source", ["keys", "terrain set", "spot's gids", "mappers"])
def test_each_source_of_tiles_gives_the_same_spot(client, kit, source):
    options = {"groundSpots": pond()}
    if source == "keys":
        kit.keyed_ring("pond")
    elif source == "terrain set":
        kit.terrain("pond")
    elif source == "mappers":
        options["groundSpotsPropertiesMappers"] = {"pond": kit.ring_options("pond")}
    else:
        options["groundSpots"] = pond(**kit.ring_options("pond"))
    made = kit.make(client, **options)
    floor = made.read("pond-s0")
    assert rows_of(floor) == [["middle-center"] * 10] * 7
    assert made.read("pond-s0-borders") == ring_of(set(floor), "pond")


@pytest.mark.parametrize("share", [15, 50, 85])
def test_a_spot_is_one_blob_of_its_share_that_the_ring_can_draw(client, kit, share):
    spots = pond(width=26, height=22, markPercentage=share, quantity=12)
    made = kit.terrain("pond").make(client, groundSpots=spots)
    shapes = set()
    for number in range(12):
        floor = set(made.read(f"pond-s{number}"))
        assert flood(min(floor), floor) == floor
        assert share - 0.2 <= len(floor) / (24 * 20) * 100 <= share + 4
        assert made.read(f"pond-s{number}-borders") == ring_of(floor, "pond")
        shapes.add(str(rows_of(made.read(f"pond-s{number}"))))
    assert len(shapes) == 12


def test_variations_cover_their_share_of_the_fill(client, kit):
    lilies = {(i, 0): kit.tile(f"lily {i}") for i in range(2)}
    kit.terrain("pond").layer("spot-layer-ground-variations-pond", lilies)
    made = kit.make(client, groundSpots=pond(variableTilesPercentage=30))
    varied = made.read("pond-s0-spot-variations")
    assert len(varied) == 21 and set(varied) <= set(made.read("pond-s0"))
    assert set(varied.values()) == {"lily 0", "lily 1"}


@pytest.mark.parametrize(
    ("given", "order"),
    [
        ({"isElement": False}, "pond-s0 ground ground-variations path rock-010-collisions"),
        ({}, "ground ground-variations path rock-010-collisions pond-s0"),
        ({"depth": True}, "ground pond-s0 ground-variations path rock-010-collisions"),
        ({"depth": "path"}, "ground ground-variations path pond-s0 rock-010-collisions"),
        (
            {"depth": "ground-variations", "isElement": False, "walkable": False},
            "ground ground-variations pond-collisions-s0 path rock-010-collisions",
        ),
    ],
)
def test_depth_puts_a_spot_among_the_layers(client, kit, given, order):
    kit.terrain("pond").terrain("path").block("rock-01", 1, 1, quantity=1)
    kit.layer("ground-variations", {(0, 0): kit.tile("weed")})
    spots = pond(splitBordersInLayers=False, **given)
    made = kit.make(client, groundSpots=spots, mainPathSize=2, variableTilesPercentage=50)
    assert list(made.layers) == order.split() and not kit.warnings


def test_a_depth_that_names_no_layer_is_reported(client, kit):
    made = kit.terrain("pond").make(client, groundSpots=pond(depth="grond"))
    assert list(made.layers)[:2] == ["ground", "pond-s0"]
    assert 'no layer "grond" (did you mean "ground"?)' in kit.warnings


def test_invisible_spots_never_overlap(client, kit):
    spots = {"zone": {"width": 6, "height": 4, "quantity": 30, "walkable": True}}
    for seed in range(10):
        made = kit.make(client, groundSpots=spots, seed=seed)
        assert len(made.cells("^ground-spot-zone-s")) == 30 * 24


def test_a_walled_room_has_the_pieces_of_reldens_tables(client, kit):
    made = kit.walled("pond").make(client, groundSpots=pond(width=5, height=6, **WALLS))
    assert list(made.layers)[1:] == [
        f"pond-s0{part}" for part in ("", "-inner-walls", "-borders", "-outer-walls")
    ]
    assert rows_of(made.read("pond-s0-inner-walls")) == [["middle-center"] * 3, ["top-center"] * 3]
    outer = rows_of(made.read("pond-s0-outer-walls"))
    assert outer[0] == ["corner-bottom-right", *["bottom-center"] * 5, "corner-bottom-left"]
    assert outer[2] == ["middle-right", "middle-left", *[None] * 3, "middle-right", "middle-left"]
    assert outer[7:] == [
        ["corner-top-right", *["top-center"] * 5, "corner-top-left"],
        ["middle-left", *["middle-center"] * 5, "middle-right"],
        ["corner-top-right", *["top-center"] * 5, "corner-top-left"],
    ]


def check_seams(ring):
    """Neighbouring ring tiles agree on the corners that they share."""
    wet = {cell: PIECES[label.split()[1]][0] for cell, label in ring.items()}
    shared = [(1, 0, "NE", "NW"), (1, 0, "SE", "SW"), (0, 1, "SW", "NW"), (0, 1, "SE", "NE")]
    for ((x, y), mine), (dx, dy, own, other) in itertools.product(wet.items(), shared):
        if (x + dx, y + dy) in wet:
            assert (own in mine) == (other in wet[x + dx, y + dy]), (x, y)


@pytest.mark.parametrize("path_size", [1, 2, 4])
def test_caves_and_corridors_share_one_outline(client, kit, path_size):
    kit.walled("cave")
    suffixes = dict.fromkeys(
        ["borderLayerSuffix", "wallsLayerSuffix", "outerWallsLayerSuffix"], "-collisions"
    )
    room = pond(tilesKey="cave", markPercentage=70, quantity=4, width=14, height=14, **WALLS)
    room["pond"] |= suffixes | {"placeRandomPath": True, "freeSpaceAround": 6}
    options = kit.ring_options("cave") | {
        "groundSpots": room,
        "pathSize": path_size,
        "mainPathSize": 2,
        "freeTilesMultiplier": 2,
        "freeSpaceTilesQuantity": 4,
        "splitBordersInLayers": True,
        "splitBordersLayerSuffix": "-collisions",
        "applyPathsInnerWalls": True,
        "applyPathsOuterWalls": True,
        "pathsInnerWallsTilesKey": "cave",
        "pathsOuterWallsTilesKey": "cave",
    }
    for seed in range(8):
        made = kit.make(client, seed=seed, **options)
        floor = made.cells(r"^path$|^pond-s\d$")
        drawn = {}
        for name in made.layers:
            if "borders-collisions" in name or "outer" in name:
                drawn |= {k: v for k, v in made.read(name).items() if v.startswith("cave ")}
        on_map = {
            (x, y): label
            for (x, y), label in ring_of(floor, "cave").items()
            if 0 <= x < made.width and 0 <= y < made.height
        }
        assert on_map.items() <= drawn.items(), seed
        check_seams(drawn)
        (spawn,) = made.links("return-point-for-default-")["map"]
        reached = flood(spawn, made.open_cells())
        assert reached <= floor, seed
        assert made.cells(r"^pond-s\d$") - made.cells("collisions") <= reached, seed


def test_a_path_leads_through_the_doorway_of_a_walled_spot(client, kit):
    kit.walled("pond").terrain("path")
    solid = {"borderLayerSuffix": "-collisions", "outerWallsLayerSuffix": "-collisions"}
    spots = pond(placeRandomPath=True, quantity=4, wallsLayerSuffix="-collisions", **WALLS, **solid)
    for seed in range(10):
        made = kit.make(client, seed=seed, groundSpots=spots, mainPathSize=3)
        (spawn,) = made.links("return-point-for-default-")["map"]
        floors = made.cells(r"^pond-s\d$") - made.cells("collisions")
        assert floors <= flood(spawn, made.open_cells() & (floors | made.cells("^path$"))), seed


def test_a_map_is_a_composite_for_more_maps(client, kit, tmp_path):
    kit.walled("pond").terrain("path").terrain("unused").house(quantity=2)
    options = {"groundSpots": pond(**WALLS), "mainPathSize": 3}
    first = kit.make(client, **options)
    names = ["pond", "pond-inner-walls", "pond-outer-walls", "path"]
    assert [each["name"] for each in first.tileset["wangsets"]] == names
    (tmp_path / "out").rename(tmp_path / "first")
    second = kit.make(client, compositeElementsFile="first/map.json", **options)
    for name in (name for name in first.layers if name.startswith("pond")):
        assert rows_of(second.read(name)) == rows_of(first.read(name))
    assert len(second.links("change-point-for-")) == 2 and "path top-center" in str(
        second.read("path")
    )
    bare = kit.make(client, includeSpotsAsTerrains=False, **options)
    assert "wangsets" not in bare.tileset


@pytest.mark.parametrize(
    ("spots", "advice"),
    [
        (pond(tilesKey="lake"), 'add a terrain set called "lake"'),
        (pond(borderInnerWalls=True), 'add a terrain set called "pond-inner-walls"'),
        (pond(spotTile=999), "no tileset has the gid 999"),
        (pond(width=2), "each must be 3 or more"),
        (pond(quantity=20000, width=1000), "more than the largest map"),
    ],
)
def test_a_spot_that_cannot_be_drawn_says_why(client, kit, spots, advice):
    assert advice in kit.terrain("pond").refusal(client, groundSpots=spots)


def test_a_missing_ground_tile_says_what_to_add(client, kit):
    kit.tile("ground")
    assert 'called "key" with the value "groundTile"' in kit.refusal(client)
    assert set(kit.make(client, groundTile=1).read("ground").values()) == {"ground"}


def test_a_misspelt_option_gets_the_nearest_name(client, kit):
    kit.terrain("pond").make(client, groundSpots=pond(markPercentag=5), mainPathSise=1)
    assert 'did you mean "markPercentage"' in kit.warnings
    assert 'did you mean "mainPathSize"' in kit.warnings
    assert load(kit.folder / "out/map.json")["layers"]
