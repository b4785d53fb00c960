"""Buildings and castles, judged from their files: people could live in them."""

import json
import random
import re
from collections import Counter

import pytest

from support.floors import around, cells_of_room, make_floors, parts, sides
from support.measures import loops
from support.soundness import check_place
from support.worlds import SEEDS

# For each environ: a size that suits it, and the types of room that it then has, with a prop each.
NEEDS = {
    "house": ("13x11", {"parlour": None, "kitchen": None, "bedroom": None}),
    "manor": ("25x19", {"dining-hall": None, "kitchen": None, "bedroom": None}),
    "inn": ("21x17", {"tavern": "counter", "kitchen": None, "storeroom": None, "privy": "privy"}),
    "tavern": ("17x15", {"tavern": "counter", "kitchen": None, "storeroom": None}),
    "shop": ("13x12", {"shop": "counter-till", "storeroom": None}),
    "smithy": ("14x11", {"smithy": "anvil", "bedroom": None}),
    "stable": ("17x12", {"stable": None, "stall": None}),
    "mill": ("13x12", {"mill": "grindstone", "granary": "sacks"}),
    "warehouse": ("17x13", {"loading-floor": None, "office": "desk"}),
    "temple": ("19x23", {"altar-room": "pew", "sanctuary": None, "vestry": None}),
    "academy": ("23x20", {"lecture-hall": "lectern", "library": "bookshelf"}),
    "barracks": ("22x17", {"dormitory": "bunk", "armoury": "weapon-rack", "dining-hall": None}),
    "guildhall": ("19x17", {"meeting-hall": None, "office": "desk"}),
    "castle": (
        "35x35",
        {"throne-room": "throne", "gatehouse": None, "tower": None, "courtyard": "well"}
        | {"kitchen": None, "altar-room": "altar", "dormitory": "bunk", "armoury": None},
    ),
}
PRIVATE = {"bedroom", "dormitory", "privy", "strongroom", "secret-closet", "cell"}
BEDS = ("single-bed", "double-bed", "bed", "bedroll")

each_environ = pytest.mark.parametrize("environ", NEEDS)


def build(client, folder, environ, seed, size, **options):
    if environ == "castle":
        return make_floors(client, folder, "castle", seed, size, **{"dungeon": 0} | options)
    options = {"environ": environ, "cellar": 0} | options
    return make_floors(client, folder, "building", seed, size, **options)


def rooms_of(floor, kind):
    return [room for room in floor.rooms if room["type"] == kind]


def holds(floor, room, *props):
    return not floor.tiles(*props).isdisjoint(cells_of_room(room))


def ways_out(floor, room):
    """The doorways of a room. A wide one counts once."""
    cells = set(cells_of_room(room))
    ways = {at for cell in cells for at in sides(cell)} - cells
    return len(list(parts(ways & floor.walkable)))


def check_building(floors):
    check_place(floors, goal=False)
    ground = floors[0]
    assert ground.on_border(ground.start) and ground.start in ground.doors
    for floor in floors:
        assert floor.meanings.keys() == ground.meanings.keys(), "the outlines differ"
        for room in floor.rooms:
            if room["type"] in PRIVATE:
                assert ways_out(floor, room) == 1, f"{room['name']} is a through-way"
                assert floor.stairs.isdisjoint(cells_of_room(room)), f"stairs in {room['name']}"
            if room["type"] == "bedroom":
                assert holds(floor, room, *BEDS), f"{room['name']} has no bed"
    for upper in floors[1:]:
        assert not any(upper.on_border(cell) for cell in upper.doors.keys() - upper.windows)


@each_environ
def test_each_environ_has_the_rooms_that_it_needs(client, tmp_path, environ):
    size, needs = NEEDS[environ]
    for seed in range(max(SEEDS // 8, 2)):
        floors = build(client, tmp_path, environ, seed, size, validate=seed == 0)
        check_building(floors)
        assert all(floor.windows for floor in floors), seed
        for kind, prop in needs.items():
            found = [(floor, room) for floor in floors for room in rooms_of(floor, kind)]
            assert any(not prop or holds(*each, prop) for each in found), (seed, kind)


@each_environ
def test_any_size_is_exact_and_sound(client, tmp_path, environ):
    least = 7 if environ == "castle" else 5
    draw = random.Random(environ)
    sizes = [(least, least), (8, 8), (least, 30), (30, least)]
    sizes += [(draw.randint(least, 44), draw.randint(least, 44)) for _ in range(SEEDS // 10)]
    for seed, size in enumerate(sizes):
        floors = build(client, tmp_path, environ, seed, "{}x{}".format(*size))
        assert {(floor.width, floor.height) for floor in floors} == {size}
        try:
            check_building(floors)
        except AssertionError as fault:
            raise AssertionError(f"seed {seed}, size {size}") from fault


@pytest.mark.parametrize("environ", ["inn", "castle"])
def test_a_larger_building_has_more_rooms(client, tmp_path, environ):
    floors = build(client, tmp_path, environ, 1, "110x96")
    check_building(floors)
    assert len(floors[0].rooms) > 150


@pytest.mark.parametrize("size", ["8x8", "14x14", "17x15"])
def test_a_tavern_has_a_bar_a_kitchen_and_beds_upstairs(client, tmp_path, size):
    for seed in range(max(SEEDS // 8, 2)):
        ground, upper = build(client, tmp_path, "tavern", seed, size)
        (taproom,) = rooms_of(ground, "tavern")
        bar = ground.tiles("counter") & set(cells_of_room(taproom))
        behind = [
            cell
            for cell in bar
            for one, other in (sides(cell)[::2], sides(cell)[1::2])
            if {one, other} <= ground.walkable
        ]
        assert behind, f"seed {seed}: nobody can get behind the bar"
        assert rooms_of(ground, "kitchen") and rooms_of(upper, "bedroom"), seed
        assert size == "8x8" or rooms_of(ground, "storeroom") or rooms_of(ground, "pantry"), seed


def test_outlines_vary_and_some_houses_have_loops_locks_and_secrets(client, tmp_path):
    seen, outlines = Counter(), set()
    for seed in range(20):
        floors = build(client, tmp_path, "manor", seed, "25x19")
        doors = [door for floor in floors for door in floor.doors.values()]
        outer = [at for at in floors[0].meaning("door") if floors[0].on_border(at)]
        outlines.add(frozenset(floors[0].meanings))
        seen["lock"] += any(door.get("state") == "locked" for door in doors)
        seen["secret"] += any(door.get("secret", False) for door in doors)
        seen["loop"] += loops(floors[0]) > 0
        seen["back door"] += len(list(parts(outer))) > 1
    assert len(outlines) >= 8 and min(seen.values()) >= 2 and seen["secret"] < 20, seen


def test_a_castle_has_a_portcullis_towers_and_a_prison(client, tmp_path):
    floors = make_floors(client, tmp_path, "castle", 3, validate=True, dungeon=2)
    check_place(floors)
    ground = floors[0]
    assert len(floors) == 4 and (ground.width, ground.height) == (35, 35)
    assert ground.doors[ground.start]["type"] == "portcullis"
    corners = [(3, 4), (31, 4), (3, 31), (31, 31)]
    assert len({ground.room_at[cell]["id"] for cell in corners}) == 4
    (hall,) = rooms_of(ground, "throne-room")
    doors = {at for cell in cells_of_room(hall) for at in around(cell)} & ground.meaning("door")
    assert max(map(len, parts(doors))) > 1


def test_about_three_buildings_in_ten_have_a_cellar(client):
    counts = [
        len(client.ask("map.generate", archetype="building", seed=seed, outputs=[])["maps"])
        for seed in range(300)
    ]
    assert set(counts) == {1, 2} and 0.22 < counts.count(2) / len(counts) < 0.38


@pytest.mark.parametrize("size", ["5x5", "8x8", "16x13"])
def test_a_cellar_lies_under_its_trapdoor_and_moves_no_furniture(client, tmp_path, size):
    for seed in range(4):
        (plain,) = build(client, tmp_path, "house", seed, size)
        ground, cellar = build(client, tmp_path, "house", seed, size, cellar=100)
        check_place([ground, cellar], goal=False)
        assert ground.tiles("trapdoor") == {cellar.start}
        del ground.layers[-1][cellar.start]
        assert ground.layers == plain.layers


def test_options(client, tmp_path):
    for floor in build(client, tmp_path, "barracks", 1, "60x50", leastRoom=6):
        for room in floor.rooms:
            if room["type"] != "corridor":
                assert min(len(set(axis)) for axis in zip(*cells_of_room(room), strict=True)) >= 6
    assert len(build(client, tmp_path, "inn", 1, "14x14", leastPlan=15)) == 1
    assert len(build(client, tmp_path, "inn", 1, "14x14", leastRoom=9)[0].rooms) > 3
    for danger in 0, 100:
        floors = build(client, tmp_path, "inn", 1, "21x17", danger=danger)
        assert any(floor.all("creature") for floor in floors) == bool(danger)


@pytest.mark.parametrize(("archetype", "least"), [("building", 5), ("castle", 7)])
def test_a_size_too_small_is_refused(client, archetype, least):
    job = {"archetype": archetype, "size": f"{least - 1}x20", "outputs": []}
    assert f"at least {least}x{least}" in client.refusal("map.generate", **job).message


@each_environ
def test_an_upper_floor_alone_has_a_door(client, tmp_path, environ):
    for size in "5x5", "14x14", "30x27":
        check_building(make_floors(client, tmp_path, "upper-floor", 2, size, environ=environ))


@pytest.mark.parametrize(
    ("archetype", "options", "start"),
    [
        # As release 0.2 stored them, and where it put the stairs below.
        ("upper-floor", {"environ": "inn"}, (20, 11)),
        ("upper-floor", {"leastRoom": 3}, (1, 1)),
        ("upper-floor", {"landing": "9,6", "storySeed": 4}, (9, 6)),
        ("castle", {}, None),
        ("building", {"environ": "tavern"}, None),
    ],
)
def test_a_floor_behind_stairs_has_stairs_back(table, archetype, options, start):
    table.generate(name="Crypt", size="22x22", options={"levels": 2})
    level = table.call("node.get", node="Crypt (level 2)")["id"]
    table.generate(node=level, archetype=archetype, options=options, size="22x22")
    at = table.call("node.get", node=level)["start"]
    assert re.search("(stairs|spiral)-up", str(table.stack(level, **at)[-1]))
    assert start in (None, (at["x"], at["y"]))


def save_setting(daemon, building):
    folder = daemon.data / "settings"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "own.json").write_text(json.dumps({"like": "house", "building": building}))


@pytest.mark.own_daemon
def test_a_user_can_write_a_programme(daemon, tmp_path):
    tower = {"columns": ["5-9"], "rows": ["5-9"], "ground": ["M"], "upper": ["M"], "round": "M"}
    den = {"blueprint": "study", "name": "Den", "access": "public"}
    building = {"layouts": [tower], "upperFrom": 7, "rooms": {"den": den}, "ground": {"M": "den"}}
    save_setting(daemon, building)
    floors = build(daemon.connect(), tmp_path, "house", 1, "9x9", setting="own")
    check_building(floors)
    assert [[room["name"] for room in floor.rooms] for floor in floors] == [["Den"], ["Landing"]]


@pytest.mark.own_daemon
def test_a_faulty_programme_gets_an_error_that_names_the_fault(daemon):
    client = daemon.connect()
    job = {"archetype": "building", "options": {"setting": "own"}, "outputs": []}
    grid = {"columns": ["3-9"], "rows": ["3-9"], "ground": ["M"]}
    for building, words in [
        ({"layouts": ["palace"]}, '"palace"'),
        ({"layouts": [grid | {"rows": ["9-3"]}]}, '"9-3"'),
        ({"layouts": [grid | {"ground": ["MM"]}]}, "a letter or a dot"),
        ({"layouts": [grid | {"upper": ["."]}]}, "same dots"),
        ({"layouts": [grid | {"ground": ["Q"]}]}, "no room for its Q"),
        ({"ground": {"rooms": ["hangar"]}}, '"hangar"'),
        ({"ground": {"M": "privy"}}, "M must be a room to walk through"),
        ({"rooms": {"kitchen": {"area": -1}}}, 'room "kitchen": area'),
        ({"rooms": {"kitchen": {"colour": 1}}}, '"colour"'),
        ({"rooms": {"parlour": {"blueprint": "nothing"}}}, 'no blueprint "nothing"'),
        ({"upperFrom": "high"}, "upperFrom"),
        ({"floors": 3}, '"floors"'),
    ]:
        save_setting(daemon, building)
        assert words in client.refusal("map.generate", **job).message
    job["options"]["setting"] = "crypt"
    assert "not that of a building" in client.refusal("map.generate", **job).message
