"""Every interior, judged from its tiles by rules that share no code with the generators."""

import random
from collections import Counter

import pytest

from support.maps import flood
from support.worlds import PRESETS, SEEDS, STEPS, arms, family, generate, places, step, sweep

pytestmark = pytest.mark.optimised

ENVIRONS = [
    "inn",
    "tavern",
    "shop",
    "temple",
    "academy",
    "barracks",
    "guildhall",
    "warehouse",
    "house",
]
KINDS = [
    ("dungeon", {"levels": 2, "doors": 70}),
    ("cave", {"levels": 2}),
    ("cellar", {"doors": 50}),
    ("castle", {}),
    ("upper-floor", {}),
    ("upper-floor", {"environ": "inn"}),
    *(("building", {"environ": environ}) for environ in ENVIRONS),
]
AROUND = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
OTHER_END = {"stairs-up": "stairs-down", "stairs-down": "stairs-up"}

each_kind = pytest.mark.parametrize(
    ("archetype", "options"), KINDS, ids=[f"{a}-{o.get('environ', '')}" for a, o in KINDS]
)


def least_side(archetype, options):
    return 8 if (archetype, options) == KINDS[5] else 7 if archetype == "castle" else 5


def meaning(place, *meanings):
    return {cell for cell, each in place.meanings.items() if each in meanings}


def tiles(place, *names):
    return set(place.find(*(f"interior-{name}" for name in names)))


def on_border(place, cell):
    return cell[0] in (0, place.width - 1) or cell[1] in (0, place.height - 1)


def room_at(place, cell):
    return flood(cell, set(place.stacks) - meaning(place, "wall", "door"))


def rooms(place):
    left = set(place.stacks) - meaning(place, "wall", "door")
    while left:
        room = flood(min(left), left)
        left -= room
        yield room


def sides(room):
    return [max(axis) - min(axis) + 1 for axis in zip(*room, strict=True)]


def distances(place):
    """Steps from the way in, over the bare ground."""
    floor = set(place.stacks) - meaning(place, "wall")
    found, queue = {place.start: 0}, [place.start]
    for cell in queue:
        for beside in (step(cell, side) for side in STEPS):
            if beside in floor and beside not in found:
                found[beside] = found[cell] + 1
                queue.append(beside)
    return found


def check_walks(place):
    stairs, doors = meaning(place, *OTHER_END), meaning(place, "door")
    obstacles = meaning(place, "obstacle")
    floor = set(place.stacks) - meaning(place, "wall") - obstacles - stairs
    assert flood(min(floor), floor) == floor
    for cell in stairs:
        assert any(step(cell, side) in floor for side in STEPS), cell
        assert not any(step(cell, side) in doors for side in STEPS), cell
    assert not {step(cell, side) for cell in stairs | doors for side in AROUND} & obstacles


def check_walls(place):
    masonry = meaning(place, "wall", "door")
    for x, y in set(place.stacks) - masonry:
        assert all((x + i, y + j) in place.stacks for i in (-1, 0, 1) for j in (-1, 0, 1)), (x, y)
    for cell in masonry:
        (piece,) = place.stacks[cell]
        if piece != "interior-cave-wall":
            joined = {side for side in STEPS if step(cell, side) in masonry}
            # There is no end piece, so a wall that stops is drawn straight.
            ends = len(joined) < 2 and piece in ("interior-wall-h", "interior-wall-v")
            assert joined == arms(piece) or (ends and joined < arms(piece)), (cell, piece)


def check_stack(made):
    top = next(iter(made.values()))
    for place in made.values():
        check_walks(place)
        check_walls(place)
        outer = [cell for cell in meaning(place, "door") if on_border(place, cell)]
        assert outer == ([place.start] if place is top else [])
        assert place is top or place.meanings[place.start] in OTHER_END
        assert set(place.links) == meaning(place, *OTHER_END)
        for cell, target in place.links.items():
            other = made[target]
            (back,) = [at for at, name in other.links.items() if name == place.name]
            assert other.meanings[back] == OTHER_END[place.meanings[cell]]


def generate_sound(client, folder, archetype, seed, size, options):
    job = {"archetype": archetype, "seed": seed, "size": size, "options": options}
    result = client.ask("map.generate", **job, outputs=[{"path": f"{folder}/"}])
    made = places(result)
    try:
        check_stack(made)
        for name in made:
            path = folder / f"{name}.json"
            report = client.ask("map.validate", input={"path": path})
            assert report["valid"] and report["setting"] == "indoor", report
            path.unlink()
    except AssertionError as failure:
        raise AssertionError(job) from failure
    return made


def check_dungeon(top, below):
    assert not tiles(top, "chest") and len(tiles(below, "chest")) == 1
    assert (below.name, below.title) == (f"{top.name}-level-2", f"{top.title} (level 2)")
    assert (below.width, below.height) == (top.width, top.height)
    steps = distances(top)
    (down,) = top.links
    assert steps[down] == max(steps.values())


def check_cave(top, below):
    check_dungeon(top, below)
    ground = {family(stack[0]) for stack in below.stacks.values()}
    assert ground == {"interior-cave-floor", "interior-cave-wall"}
    assert tiles(top, "cave-mouth") == {top.start}


def check_castle(keep, upper, dungeon):
    assert [each.notes["environ"] for each in (upper, dungeon)] == ["castle", "dungeon"]
    assert keep.start == (keep.width // 2, keep.height - 1)
    assert tiles(keep, "stairs-up") == {upper.start}
    assert all(min(sides(room)) >= 3 for place in (keep, upper) for room in rooms(place))
    (throne,) = tiles(keep, "throne")
    hall = room_at(keep, throne)
    assert len(hall) == max(map(len, rooms(keep)))
    assert throne[1] <= min(y for _, y in hall) + 1
    west, east = sorted({x for x, _ in tiles(keep, "pillar") & hall})
    assert west < throne[0] < east


def back_wall(place):
    """Its row, and the column of its door."""
    masonry = meaning(place, "wall", "door")
    (row,) = [
        y for y in range(1, place.height - 1) if all((x, y) in masonry for x in range(place.width))
    ]
    (door,) = [x for x, y in tiles(place, "door") if y == row]
    return row, door


def check_guest_floor(floor):
    corridor = room_at(floor, step(floor.start, "w"))
    beds, doors = tiles(floor, "bed"), tiles(floor, "door")
    guest_rooms = [room for room in rooms(floor) if room != corridor]
    assert {min(room)[1] < floor.start[1] for room in guest_rooms} == {True, False}
    for room in guest_rooms:
        (door,) = {step(cell, side) for cell in room for side in "ns"} & doors
        assert room & beds and {step(door, "n"), step(door, "s")} & corridor


def check_inn(inn, upper, *_):
    row, door = back_wall(inn)
    kitchen, pantry = room_at(inn, (1, 1)), room_at(inn, (inn.width - 2, 1))
    assert door == 1 and kitchen != pantry
    assert kitchen & tiles(inn, "hearth")
    # The smallest pantry has room only for its door and the trapdoor.
    assert len(pantry) == 4 or pantry & tiles(inn, "barrel", "shelf")
    assert {(x, row + 2) for x in (1, 2, 3)} <= tiles(inn, "table")
    assert any(y > row + 2 for _, y in tiles(inn, "table"))
    assert tiles(inn, "stairs-up") == {upper.start} and upper.start[0] == inn.width - 2
    assert upper.notes["environ"] == "inn"
    check_guest_floor(upper)


def check_shop(shop, *_):
    row, door = back_wall(shop)
    counter = shop.find("interior-counter")
    pieces = [counter[x + 1, row + 2].removeprefix("interior-") for x in range(len(counter))]
    assert door == 1 and pieces[-1] == "counter-end-e"
    assert Counter(pieces[:-1]) == {"counter": len(pieces) - 2, "counter-till": 1}
    assert pieces[(len(pieces) - 1) // 2] == "counter-till"
    assert {x for x, _ in tiles(shop, "shelf")} >= {1, shop.width - 2}
    store = room_at(shop, (1, 1))
    assert store & tiles(shop, "barrel") and store & tiles(shop, "chest")
    assert len(list(rooms(shop))) == 2


def check_tavern(tavern, *below):
    row, door = back_wall(tavern)
    bar = tavern.width - 4
    tables = {cell for cell in tiles(tavern, "table") if cell[1] > row}
    assert door == tavern.width - 2 and not tiles(tavern, "stairs")
    assert {(bar, y) for y in range(row + 1, tavern.height - 3)} <= tables
    long = {cell for cell in tables if cell[0] != bar}
    assert long and all(x < bar - 1 for x, _ in long)
    assert all((step(cell, "e") in long) != (step(cell, "w") in long) for cell in long)
    assert any(x < bar and y == row + 1 for x, y in tiles(tavern, "hearth"))
    assert tiles(tavern, "trapdoor") <= room_at(tavern, (1, 1))


PLANS = {
    "dungeon": check_dungeon,
    "cave": check_cave,
    "castle": check_castle,
    "inn": check_inn,
    "shop": check_shop,
    "tavern": check_tavern,
}
# What the room behind the door must hold.
MAIN_ROOMS = {
    "temple": "altar",
    "academy": "bookshelf",
    "barracks": "table",
    "guildhall": "table",
    "warehouse": "barrel",
    "house": "hearth",
}


@each_kind
def test_each_preset_is_sound_and_holds_what_it_should(client, tmp_path, archetype, options):
    environ = options.get("environ", "castle" if archetype == "upper-floor" else archetype)
    for seed, size in sweep():
        top, *rest = generate_sound(client, tmp_path, archetype, seed, size, options).values()
        assert (top.width, top.height) == (PRESETS[size],) * 2
        assert top.notes["environ"] == environ and top.title
        if archetype == "upper-floor":
            assert tiles(top, "bed") and not rest
        elif environ in PLANS:
            PLANS[environ](top, *rest)
        elif environ in MAIN_ROOMS:
            assert room_at(top, step(top.start, "n")) & tiles(top, MAIN_ROOMS[environ]), seed
            assert all(min(sides(room)) >= 2 for room in rooms(top))


@each_kind
def test_odd_sizes_are_sound(client, tmp_path, archetype, options):
    rng = random.Random(archetype + str(options))
    least = least_side(archetype, options)
    sizes = [(least, least), (least, 90), (90, least), (8, 49), (49, 8), (53, 61)]
    sizes += [
        (rng.randint(least, most), rng.randint(least, most)) for most in [11, 30] * (SEEDS // 10)
    ]
    if archetype == "building":
        options = options | {"cellar": 100}
    for seed, (width, height) in enumerate(sizes):
        made = generate_sound(client, tmp_path, archetype, seed, f"{width}x{height}", options)
        top = next(iter(made.values()))
        assert (top.width, top.height) == (width, height)


@each_kind
def test_a_size_too_small_is_refused_in_words(client, archetype, options):
    least = least_side(archetype, options)
    job = {"archetype": archetype, "options": options, "size": f"20x{least - 1}", "outputs": []}
    assert f"at least {least}x{least}" in client.refusal("map.generate", **job).message


def test_about_three_buildings_in_ten_have_a_cellar(client):
    counts = [
        len(client.ask("map.generate", archetype="building", seed=seed, outputs=[])["maps"])
        for seed in range(600)
    ]
    assert set(counts) == {1, 2} and 0.25 < counts.count(2) / len(counts) < 0.35


@pytest.mark.parametrize("environ", ["house", "shop"])
def test_a_cellar_is_far_from_the_door_and_moves_no_furniture(client, tmp_path, environ):
    for seed in range(8):
        (plain,) = generate(client, tmp_path, "building", seed, environ=environ, cellar=0).values()
        top, cellar = generate(
            client, tmp_path, "building", seed, environ=environ, cellar=100
        ).values()
        (trapdoor,) = tiles(top, "trapdoor")
        assert plain.stacks == top.stacks | {trapdoor: top.stacks[trapdoor][:1]}
        steps = distances(top)
        assert steps[trapdoor] >= max(steps.values()) - 2
        assert (cellar.name, cellar.width, cellar.height) == (f"{top.name}-cellar", 8, 8)
        assert cellar.notes["environ"] == "cellar" and tiles(cellar, "barrel")


def test_an_inn_past_the_presets_has_wings_and_more_corridors(client, tmp_path):
    options = {"environ": "inn", "cellar": 0}
    inn, upper = generate_sound(client, tmp_path, "building", 1, "90x70", options).values()
    assert max(map(len, rooms(inn))) < 500 and tiles(inn, "bed")
    assert tiles(inn, "stairs-up") == {upper.start}
    check_guest_floor(upper)


def test_options_reach_the_last_of_ten_levels(client, tmp_path):
    options = {"levels": 10, "rubble": 0, "pools": 0, "rock": 0}
    made = generate_sound(client, tmp_path, "cave", 7, "20x20", options)
    assert list(made) == ["cave-7"] + [f"cave-7-level-{n}" for n in range(2, 11)]
    for place in made.values():
        assert not tiles(place, "rubble", "pool") and len(tiles(place, "cave-floor")) > 300


def test_solid_rock_leaves_a_room_in_the_middle(client, tmp_path):
    _, below = generate_sound(
        client, tmp_path, "cave", 1, "15x15", {"rock": 100, "levels": 2}
    ).values()
    assert {(x, y) for x in (6, 7, 8) for y in (6, 7, 8)} <= tiles(below, "cave-floor")
    assert len(tiles(below, "cave-floor")) <= 17


def test_figures_are_options(client, tmp_path):
    def first(archetype, **options):
        return next(iter(generate(client, tmp_path, archetype, 3, "64x64", **options).values()))

    def floor(archetype, **options):
        return len(tiles(first(archetype, **options), "floor", "cave-floor"))

    assert floor("dungeon", roomsPerLoop=0) < floor("dungeon") < floor("dungeon", roomsPerLoop=1)
    assert floor("dungeon", round=100) < floor("dungeon") < floor("dungeon", round=0)
    assert tiles(first("dungeon", pillars=100), "pillar")
    assert not tiles(first("dungeon", pillars=0), "pillar")
    assert floor("cave", rock=55) < floor("cave") < floor("cave", rock=35)
    assert floor("cave", rounds=0) < floor("cave") < floor("cave", closes=7)
    assert floor("cave", rock=55, tries=1) < floor("cave", rock=55, tries=20, cover=100)
    assert min(min(sides(room)) for room in rooms(first("castle", leastRoom=6))) == 6
    assert not tiles(first("castle", dungeon=0), "stairs-down")
    assert not tiles(first("building", environ="shop", leastPlan=65), "counter")


@pytest.mark.parametrize(("archetype", "options"), [KINDS[3], *KINDS[6:10]])
def test_a_hall_in_place_of_a_level_keeps_its_stairs_back(table, archetype, options):
    table.generate(name="Crypt", size="medium", options={"levels": 2})
    level = table.call("node.get", node="Crypt (level 2)")["id"]
    table.generate(node=level, archetype=archetype, options=options)
    assert (
        table.stack(level, **table.call("node.get", node=level)["start"])[-1]
        == "interior-stairs-up"
    )
    assert table.stack(level, x=7, y=13)[0].startswith("interior-wall")
