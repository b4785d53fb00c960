"""Buildings that are told their shape, their door and their keeper."""

import random
from itertools import product

import pytest

from support.floors import around, cell_of, make_floors, parts, sides
from support.soundness import check_place
from support.worlds import SEEDS

SIDES = ("north", "east", "south", "west")
SHAPES = {
    "square": "## ##",
    "oblong": "#### #### ####",
    "ell": "##.. ##.. #### ####",
    "tee": "###### ###### ..##.. ..##..",
    "you": "##..## ##..## ###### ######",
    "cross": "..###.. ..###.. ####### ####### ..###.. ..###.. ..###..",
    "court": "###### ###### ##..## ##..## ###### ######",
}
ENVIRONS = ["house", "manor", "inn", "temple", "stable", "bakery", "tower", "jail", "castle"]
if SEEDS > 25:
    ENVIRONS += [
        "hut",
        "tavern",
        "shop",
        "smithy",
        "guildhall",
        "academy",
        "barracks",
        "warehouse",
        "mill",
        "alchemist",
        "lighthouse",
        "library",
        "theatre",
        "bathhouse",
        "monastery",
        "bank",
        "gambling-den",
        "longhouse",
        "palace",
        "hospital",
        "museum",
        "courthouse",
    ]
PRIVATE = {"bedroom", "dormitory", "privy", "strongroom", "secret-closet", "cell", "kitchen"}


def plots_of(rows):
    return {(x, y) for y, row in enumerate(rows) for x, letter in enumerate(row) if letter == "#"}


def outside_of(rows):
    ring = set(product(range(-1, len(rows[0]) + 1), range(-1, len(rows) + 1))) - plots_of(rows)
    return next(part for part in parts(ring) if (-1, -1) in part)


def cells_under(plots):
    return {(4 * x + i, 4 * y + j) for x, y in plots for i, j in product(range(5), repeat=2)}


def doors_of(rows):
    """Each door that a footprint may have: the option, and its cell on the map."""
    outside = outside_of(rows)
    return [
        ({"side": side, "at": y * len(rows[0]) + x}, (2 * (x + far[0] + 1), 2 * (y + far[1] + 1)))
        for x, y in sorted(plots_of(rows))
        for side, far in zip(SIDES, sides((x, y)), strict=True)
        if far in outside
    ]


def random_shape(draw):
    plots = {(0, 0), (1, 0), (0, 1), (1, 1)}
    for _ in range(draw.randint(1, 14)):
        plots.add(draw.choice(sides(draw.choice(sorted(plots)))))
    xs, ys = (range(min(each), max(each) + 1) for each in zip(*plots, strict=True))
    return ["".join(".#"[(x, y) in plots] for x in xs) for y in ys]


def build(client, folder, environ, seed, rows, door, **options):
    size = f"{4 * len(rows[0]) + 1}x{4 * len(rows) + 1}"
    options |= {"door": door} | ({"footprint": rows} if "." in "".join(rows) else {})
    if environ == "castle":
        return make_floors(client, folder, "castle", seed, size, dungeon=0, **options)
    options = {"environ": environ, "cellar": 0} | options
    return make_floors(client, folder, "building", seed, size, **options)


def check_fit(floors, rows, start):
    check_place(floors, goal=False)
    built = cells_under(plots_of(rows))
    courts = cells_under(set(product(range(len(rows[0])), range(len(rows)))) - outside_of(rows))
    shell = {cell for cell in built if not built.issuperset(around(cell))}
    rim = {cell for cell in courts if not courts.issuperset(around(cell))}
    ground = floors[0]
    for floor in floors:
        if floor.title.endswith("(cellar)"):
            assert floor.meanings.keys() <= courts, "the cellar is not under the building"
            continue
        assert floor.meanings.keys() == courts, f"{floor.name} has another outline"
        assert shell.isdisjoint(floor.room_at), "a room crosses the outer wall"
        ways_in = list(parts(rim & floor.walkable))
        assert len(ways_in) == (floor is ground) and all(start in way for way in ways_in)
    assert len(built) < 200 or len(floors) > 2 or len(ground.rooms) > 1, "it is one room"
    assert ground.start == start and start in ground.doors
    (first,) = {ground.room_at[cell]["type"] for cell in sides(start) if cell in ground.room_at}
    assert first not in PRIVATE


def try_fit(client, folder, environ, rows, draw, **options):
    door, start = draw.choice(doors_of(rows))
    seed = draw.randrange(1000)
    try:
        floors = build(client, folder, environ, seed, rows, door, **options)
        check_fit(floors, rows, start)
    except AssertionError as fault:
        raise AssertionError(f"{environ}, seed {seed}, {rows}, {door}") from fault
    return floors


def types_of(floor):
    return [room["type"] for room in floor.rooms]


@pytest.mark.parametrize("environ", ENVIRONS)
def test_the_walls_follow_the_footprint_and_the_door_is_where_it_was_asked(
    client, tmp_path, environ
):
    draw = random.Random(environ)
    for _ in range(max(SEEDS // 25, 1)):
        rows = draw.choice([*SHAPES.values(), " ".join(random_shape(draw))]).split()
        try_fit(client, tmp_path, environ, rows, draw, validate=SEEDS > 25)


def test_cellars_and_rooms_that_are_asked_for_keep_within_it(client, tmp_path):
    draw = random.Random(1)
    for _ in range(max(SEEDS // 25, 1)):
        rows = SHAPES[draw.choice(["ell", "tee", "you", "court"])].split()
        assert len(try_fit(client, tmp_path, "house", rows, draw, cellar=100)) == 2
        rooms = [{"kind": "library", "level": 3}, {"kind": "cellar"}]
        floors = try_fit(client, tmp_path, "inn", rows, draw, rooms=rooms)
        assert len(floors) == 4 and "library" in types_of(floors[2])


def test_a_cross_shaped_temple_has_a_nave_and_transepts(client, tmp_path):
    rows = SHAPES["cross"].split()
    (floor,) = build(client, tmp_path, "temple", 1, rows, {"side": "south", "at": 45})
    names = [floor.room_at[cell]["name"] for cell in ((14, 24), (3, 12), (25, 12))]
    assert names == ["Nave", "Transept", "Transept"]
    assert floor.room_at[14, 6]["type"] == "sanctuary" and "vestry" in types_of(floor)


def test_a_castle_fills_an_oblong_and_has_its_gate_on_the_given_side(client, tmp_path):
    rows = ["#" * 9] * 7
    floors = build(client, tmp_path, "castle", 1, rows, {"side": "east", "at": 35})
    check_fit(floors, rows, (36, 14))
    assert floors[0].room_at[35, 14]["type"] == "gatehouse"
    assert {"courtyard", "throne-room", "tower"} <= set(types_of(floors[0]))


def test_a_footprint_stretches_and_a_door_may_be_just_a_side(client, tmp_path):
    options = {"footprint": ["#.", "##"], "door": "west", "cellar": 0}
    (floor,) = make_floors(client, tmp_path, "building", 1, "19x15", **options)
    assert floor.meanings.keys() == set(product(range(19), range(15))) - set(
        product(range(10, 19), range(7))
    )
    assert floor.start[0] == 0
    (floor,) = make_floors(client, tmp_path, "building", 1, **options)
    assert floor.start[0] == 0 and (floor.width - 1, 0) not in floor.meanings


@pytest.mark.parametrize("environ", ["inn", "temple", "tower"])
def test_the_keeper_is_in_the_main_room_and_in_every_floors_story(client, tmp_path, environ):
    name = "Ysolde {of} O'Dare"
    floors = build(client, tmp_path, environ, 2, ["####"] * 4, "north", keeper=name, cellar=100)
    (keeper,) = [each for each in floors[0].all("creature") if each["name"].startswith(name)]
    room = floors[0].room_at[cell_of(keeper)]
    assert room["name"] in {"Common room", "Nave", "Entrance hall"}
    assert all(name in str(floor.notes) for floor in floors[:2])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"footprint": []}, "footprint has no #"),
        ({"footprint": ["#x"]}, "footprint[0] has a letter other than # and ."),
        ({"footprint": ["##", "#"]}, "footprint[1] has 1 letters, and the first row has 2"),
        ({"footprint": ["#.", ".#"]}, "footprint is in 2 pieces"),
        ({"footprint": ["#.", "#."]}, "a row or a column without #"),
        ({"footprint": ["#" * 33]}, "the most is 32 a side"),
        ({"footprint": ["#####"]}, "the footprint needs at least 21x5 cells"),
        ({"door": "up"}, "north"),
        ({"door": {"side": "south", "at": 9}}, "has the cells 0 to 8"),
        ({"door": {"side": "south", "at": 4}}, "is not an outer wall"),
        ({"footprint": ["#.", "##"], "door": {"side": "east", "at": 1}}, "not part of the"),
        ({"footprint": ["###", "#.#", "###"], "door": {"side": "south", "at": 1}}, "courtyard"),
        ({"keeper": ""}, "a name of 1 to 60 characters"),
    ],
)
def test_a_bad_footprint_door_or_keeper_is_refused(client, options, message):
    job = {"archetype": "building", "size": "13x13", "options": options, "outputs": []}
    assert message in str(client.refusal("map.generate", **job))
