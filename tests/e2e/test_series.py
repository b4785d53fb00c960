"""Jobs of several maps: by name, in a chain, and behind doors."""

import random

import pytest

from support.kits import Kit, Made, check_links
from support.maps import export_by_tiled, load, properties
from support.places import reldens, rounds
from support.towns import check_town, wishes

TOWNS = [{"mapName": f"t{i}", "mapTitle": f"Town {i}"} for i in range(4)]


@pytest.fixture
def town(tmp_path):
    return Kit(tmp_path).terrain("path").frame()


@pytest.fixture
def inside(tmp_path):
    kit = Kit(tmp_path, "inside").frame().block("bed-01", 2, 1, quantity=3)
    for stairs in "stairs-up", "stairs-down":
        kit.element(stairs, "###", "#D#", " r ")
    kit.write()
    return kit


def with_doors(town, **door):
    return town.house(quantity=2, freeSpaceAround=2, door={"compositeFileNames": "inside"} | door)


def test_each_name_gets_a_map_of_its_own(client, town):
    maps = town.house(quantity=3).make_all(client, mapNames=["a", "b", "c"], mainPathSize=3)
    assert list(maps) == ["a", "b", "c"]
    assert [made.tileset["image"] for made in maps.values()] == ["a.png", "b.png", "c.png"]
    assert len({frozenset(made.cells("house")) for made in maps.values()}) == 3
    assert 'two maps are called "A"' in town.refusal(client, mapNames=["a", "A"])


def test_interiors_and_floors_are_linked_both_ways(client, town, inside):
    with_doors(town, upperFloors=2, downFloors=3, elementTitle="Inn", entryPosition="top-left")
    options = {"mapsInformation": TOWNS[:1], "mainPathSize": 3, "blockMapBorder": True}
    for seed in range(10):
        maps = town.make_all(client, seed=seed, **options)
        assert (len(maps), check_links(maps)) == (13, 24) and not town.warnings
    house = "t0-house-01-n1"
    cellars = [house, *(f"{house}-downFloor-n{k}" for k in (1, 2, 3))]
    for number, (above, below) in enumerate(zip(cellars, cellars[1:], strict=False), 1):
        departure = maps[above].links("change-point-for-")[below]
        assert set(departure) <= maps[above].cells("^stairs-down")
        assert maps[below].links("change-point-for-")[above] == departure
        assert set(departure) <= maps[below].cells("^stairs-up")
        assert properties(maps[below].file).items() >= {
            ("mapTitle", f"Town 0 - Inn-1 - Down Floor {number}"),
            ("currentFloor", number),
            ("floorKey", "down"),
        }
    assert not maps[cellars[-1]].cells("^stairs-down|return-to-main")
    assert maps[house].links("change-point-for-")["t0"] == [(1, 0), (2, 0)]


def test_a_doors_properties_override_those_for_all_interiors(client, town, inside):
    with_doors(town, subMapName="shop", factor=3, upperFlors=1)
    town.house("house-02", quantity=1, door={"compositeFileNames": "inside, inside.json"})
    town.house("house-03", quantity=1)
    shared = {"factor": 2, "blockMapBordr": True}
    maps = town.make_all(client, mapsInformation=TOWNS[:1], associationsProperties=shared)
    assert {name: made.file["tilewidth"] for name, made in maps.items()} == {
        "t0": 4,
        "t0-shop-n0": 12,
        "t0-shop-n1": 12,
        "t0-house-02-n0": 8,
    }
    assert check_links(maps) == 6
    for said in '"upperFloors"?', '"blockMapBorder"?', '"house-03-change-points" leads nowhere':
        assert said in town.warnings


def test_a_dry_run_makes_no_interiors(client, town, inside):
    shared = {"dryRun": True}
    maps = with_doors(town).make_all(client, mapsInformation=TOWNS, associationsProperties=shared)
    assert list(maps) == ["t0", "t1", "t2", "t3"] and not town.warnings


def test_interiors_that_cannot_be_made_say_why(client, town, inside, tmp_path):
    with_doors(town, upperFloors=1)
    inside.house("closet-01", quantity=1, door={"compositeFileNames": "inside"}).write()
    assert "and so on without end" in town.refusal(client, mapsInformation=TOWNS)
    Kit(tmp_path, "inside").write()
    assert '"stairs-up-change-points"' in town.refusal(client, mapsInformation=TOWNS)
    (tmp_path / "inside.json").unlink()
    assert "inside.json" in town.refusal(client, mapsInformation=TOWNS)
    assert not (tmp_path / "out").exists()


def edge_and_offset(made, cells):
    x, y = min(cells)
    if len({x for x, _ in cells}) == 1:
        return "west" if x < made.width / 2 else "east", y
    return "north" if y < made.height / 2 else "south", x


OPPOSITE = {"west": "east", "east": "west", "north": "south", "south": "north"}


@pytest.mark.parametrize("frame", [{}, {"blockMapBorder": True, "applyMapBorderInnerWalls": True}])
def test_chained_maps_meet_edge_to_edge(client, town, inside, frame):
    with_doors(town).terrain("map-border-inner-walls")
    options = {"mapsInformation": TOWNS, "chainMainPaths": True, "size": "24x24"} | frame
    for seed in range(10):
        maps = town.make_all(client, seed=seed, mainPathSize=3, **options)
        assert check_links(maps) == 6 + 16
        assert ("inside.json: the frame has no wall" in town.warnings) == bool(frame)
        for left, entered in ("t0", "t1"), ("t1", "t2"), ("t2", "t3"):
            way_out = maps[left].links("change-point-for-")[entered]
            way_in = maps[entered].links("change-point-for-")[left]
            edge, offset = edge_and_offset(maps[left], way_out)
            assert edge_and_offset(maps[entered], way_in) == (OPPOSITE[edge], offset)
            assert len(way_out) == 3 and set(way_out) <= maps[left].cells("^path$")
    assert "set mainPathSize" in town.refusal(client, **options)


def test_every_second_unchained_map_mirrors_the_one_before(client, town):
    maps = town.make_all(client, mapsInformation=TOWNS, mainPathSize=3, size="20x20")
    stubs = [
        edge_and_offset(made, [k for k, v in made.read("path").items() if "middle-center" in v])
        for made in maps.values()
    ]
    assert stubs[1::2] == [(OPPOSITE[edge], offset) for edge, offset in stubs[::2]]
    assert not any(made.links("change-point-for-") for made in maps.values())


def test_room_data_goes_into_an_import_file(client, town, inside, tmp_path):
    rooms = {"allRooms": {"customData": {"enabled": True}}, "rooms": {"t0": {"title": "Home"}}}
    options = {"mapsInformation": TOWNS[:1], "roomData": rooms, "automaticallyExtrudeMaps": 1}
    maps = with_doors(town).make_all(client, **options)
    assert load(tmp_path / "out/import.json") == {
        "maps": {name: name for name in maps},
        "importAssociationsForChangePoints": True,
        "automaticallyExtrudeMaps": 1,
        "roomData": rooms,
    }


def run_example(daemon, tmp_path, config, *words):
    made = daemon.json("generate", "composite", "--options", config, *words, "-o", "out/")
    assert not made["warnings"]
    return {each["name"]: tmp_path / f"out/{each['name']}.json" for each in made["maps"]}


@pytest.mark.parametrize(
    ("config", "count"),
    [
        ("layer-elements-object/map-data.json", 1),
        ("layer-elements-composite/map-composite-data-dungeon.json", 1),
        ("layer-elements-composite/map-composite-data-with-names.json", 3),
        ("layer-elements-composite/map-composite-data-with-associations.json", 76),
    ],
)
def test_reldens_examples_are_sound_and_tiled_opens_them(daemon, client, tmp_path, config, count):
    paths = run_example(daemon, tmp_path, reldens(config), "--seed", 1)
    assert len(paths) == count
    for path in paths.values():
        assert client.ask("map.validate", input={"path": path})["valid"]
    # The rest are more houses of the same kinds.
    for path in list(paths.values())[:: 1 + count // 8]:
        reopened = load(export_by_tiled(path, tmp_path / "again.json"))
        assert [each["data"] for each in reopened["layers"]] == [
            each["data"] for each in load(path)["layers"]
        ]


def test_every_link_of_reldens_associations_has_its_return_point(daemon, tmp_path):
    config = reldens("layer-elements-composite/map-composite-data-with-associations.json")
    paths = run_example(daemon, tmp_path, config, "--seed", 2)
    assert check_links({name: Made(path) for name, path in paths.items()}) == 144


def test_nothing_is_dropped_from_a_tenfold_town(daemon, tmp_path):
    config = reldens("layer-elements-composite/map-composite-data.json")
    elements = wishes(load(config.parent / "reldens-town-composite.json"))
    for each in elements.values():
        each["quantity"] *= 10
    words = [f"--set=elementsQuantity.{name}={each['quantity']}" for name, each in elements.items()]
    (path,) = run_example(daemon, tmp_path, config, "--seed", 1, *words).values()
    assert sum(each["quantity"] for each in elements.values()) == 260
    check_town(load(path), elements)


def draw_options(rng):
    choices = {
        "mainPathSize": [1, 2, 5],
        "pathSize": [1, 1, 2, 3],
        "minimumDistanceFromBorders": [0, 1, 3],
        "minimumElementsFreeSpaceAround": [0, 1, 2],
        "freeSpaceTilesQuantity": [0, 2],
        "expandElementsSize": [0, 1],
        "placeElementsOrder": ["random", "inOrder"],
        "placeRejectResolver": ["autoGrow", "moveElements"],
        "entryPosition": ["", "top-left", "down-middle", "down-right"],
        "entryPositionSize": [1, 3],
        "splitBordersLayerSuffix": ["", "-borders"],
        "autoMergeLayersByKeys": [[], ["collisions", "house"]],
    }
    flags = """blockMapBorder isBorderWalkable applyMapBorderInnerWalls chainMainPaths
        orderElementsBySize randomizeQuantities placeElementsCloserToBorders generateElementsPath
        allowPlacePathOverElementsFreeArea defaultElementsAllowPathsInFreeSpace splitBordersInLayers
        cleanPathBorderTilesFromElements applyPathsInnerWalls applyPathsOuterWalls"""
    spot = {"width": [3, 6, 11], "height": [3, 8], "markPercentage": [1, 60, 100], "quantity": [2]}
    spot_flags = "walkable isElement depth placeRandomPath borderInnerWalls borderOuterWalls"

    def draw(choices, flags):
        table = choices | dict.fromkeys(flags.split(), (False, True))
        return {name: rng.choice(values) for name, values in table.items()}

    return draw(choices, flags) | {"groundSpots": {"pond": draw(spot, spot_flags)}}


@pytest.mark.optimised
def test_any_mix_of_options_gives_maps_that_can_be_walked(client, town, inside):
    with_doors(town, upperFloors=1).block("rock-01", 2, 2, quantity=6).walled("pond")
    town.terrain("map-border-inner-walls").terrain("path-inner-walls").terrain("path-outer-walls")
    # In the last four, walls and corners leave a street or a player the least room.
    for seed in [*range(rounds(40)), 169, 187, 504, 1100]:
        options = draw_options(random.Random(seed))
        maps = town.make_all(client, seed=seed, mapsInformation=TOWNS[:3], **options)
        assert check_links(maps) == 24 + 4 * options["chainMainPaths"], seed
