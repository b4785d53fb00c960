"""Settings, their blueprints, and the rules that the furnisher keeps."""

import json
import random
import re
from collections import Counter

import pytest

from support.floors import around, cell_of, cells_of_room, make_floors, parts, sides
from support.places import ROOT, rounds

pytestmark = pytest.mark.own_daemon

# What tells each setting at a glance.
SIGNS = {
    "crypt": ("sarcophagus", "open-sarcophagus", "bone-niche"),
    "temple": ("altar", "high-altar", "idol"),
    "prison": ("cage", "chains"),
    "fortress": ("weapon-rack",),
    "mine": ("rails",),
    "sewer": ("outfall",),
    "wizard-tower": ("magic-circle", "bookshelf"),
    "lair": ("bones",),
    "cave": ("stalagmite",),
    "cellar": ("barrel", "barrels"),
}
# The rules let a party climb over these, but the furnisher leaves a way round.
CLIMBED = ("chest", "table", "barrel", "altar", "throne", "hearth", "hoard")
WATER = ("shallows", "deep-water")
PLACINGS = [
    "wall",
    "far-wall",
    "axis",
    "corner",
    "centre",
    "rows",
    "columns",
    "ring",
    "sides",
    "alcoves",
    "doors",
    "along",
    "scatter",
    "heap",
    "patch",
    "beside",
]
COVERINGS = ("floor", "pool", "channel")


def dungeon(client, folder, setting, seed, size="large", **options):
    return make_floors(client, folder, "dungeon", seed, size, setting=setting, **options)[0]


def save(daemon, name, setting):
    path = daemon.data / "settings" / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(setting if isinstance(setting, str) else json.dumps(setting))
    return path


def only_room(*furniture, **fields):
    return {"lit": 0, "blueprints": {"den": {"furniture": furniture, **fields}}}


def check_ways(floor):
    # Treasure gets its chest even in a room that has no place to spare for one.
    chests = floor.tiles("chest") & {cell_of(each) for each in floor.all("treasure")}
    open_cells = floor.walkable - floor.stairs - (floor.tiles(*CLIMBED) - chests)
    obstacles = floor.meanings.keys() - floor.walkable - floor.walls - floor.windows
    assert len(list(parts(floor.walkable - floor.stairs))) == 1
    assert len(list(parts(open_cells))) == 1, (floor.name, sorted(parts(open_cells), key=len)[0])
    for way in (floor.doors.keys() - floor.windows) | floor.stairs:
        assert not obstacles.intersection(around(way)), way
    for cell, (name, meaning) in floor.layers[-1].items():
        if meaning == "obstacle" and not re.search("-[a-i]$", name):
            assert open_cells.intersection(around(cell)), (name, cell)
    for room in floor.rooms:
        assert set(cells_of_room(room)) & open_cells, room


@pytest.mark.parametrize("setting", SIGNS)
def test_each_setting_is_furnished_in_its_own_way_and_leaves_all_ways_open(
    client, tmp_path, setting
):
    catalog = json.loads((ROOT / "data/catalog/tiles.json").read_text())
    families = json.loads((ROOT / "data/catalog/families.json").read_text())
    lamps = {
        name
        for name, tile in catalog.items()
        if (families.get(tile.get("family"), {}) | tile).get("lightRadius")
    } | {"interior-altar", "interior-hearth"}
    kinds = set()
    for seed in range(rounds(5)):
        floor = dungeon(client, tmp_path, setting, seed, levels=1 + seed % 2)
        check_ways(floor)
        assert floor.tiles(*SIGNS[setting])
        types = Counter(room["type"] for room in floor.rooms)
        assert types["kitchen"] <= 1 and types["great-hall"] <= 1
        assert types["stair-room"] <= seed % 2
        assert len({room["name"] for room in floor.rooms}) >= len(floor.rooms) - 1
        lights = {cell for cell, (name, _) in floor.layers[-1].items() if name in lamps}
        lights |= {(light["x"], light["y"]) for light in floor.all("light")}
        for room in floor.rooms:
            cells = set(cells_of_room(room))
            assert not room.get("lit") or cells & lights, room
            assert 4 * len(cells & floor.walkable) >= len(cells), room
        kinds |= types.keys()
    assert len(kinds) >= (12 if rounds(5) == 5 else 6)


@pytest.mark.parametrize("setting", ["crypt", "sewer", "mine", "temple"])
def test_zero_means_no_pillars_rubble_or_water(client, tmp_path, setting):
    for seed in range(2):
        floor = dungeon(client, tmp_path, setting, seed, pillars=0, rubble=0, pools=0)
        assert not floor.tiles("pillar", "broken-pillar", "timber", "rubble", *WATER)


def test_stated_shares_of_water_and_rubble_are_met(client, tmp_path):
    for seed in range(3):
        floor = dungeon(client, tmp_path, "fortress", seed, rubble=10, pools=20)
        area = len(floor.meanings) - len(floor.walls) - len(floor.doors)
        water = floor.tiles(*WATER)
        assert len(water) / area == pytest.approx(0.2, abs=0.02)
        assert len(floor.tiles("rubble")) / area == pytest.approx(0.1, abs=0.02)
        assert max(map(len, parts(water))) >= 14


def test_a_setting_is_found_by_its_name_as_people_type_it(client):
    def made(name):
        return client.generate("dungeon", "gemap", seed=1, options={"setting": name})

    def rooms(name):
        return re.findall(rb'"type": ?"[a-z-]+"', made(name))

    assert rooms("wizard-tower") != rooms("crypt")
    for name in ("wizard's tower", "Wizard’s Tower", "WIZARDS_TOWER", " wizard tower "):
        assert rooms(name) == rooms("wizard-tower")
    refusal = client.refusal(
        "map.generate",
        archetype="dungeon",
        options={"setting": "cript"},
        outputs=[{"format": "gemap"}],
    )
    assert 'did you mean "crypt"' in str(refusal) and "sewer" in str(refusal)


def test_the_example_of_the_manual_works_and_an_edit_shows_at_once(daemon, client, tmp_path):
    example = re.search("```json\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.S)[1]
    save(daemon, "Shrine", example)
    floors = [dungeon(client, tmp_path, "shrine", seed) for seed in range(10)]
    types = {room["type"] for floor in floors for room in floor.rooms}
    assert {"oracle", "library", "tomb"} <= types and "ossuary" not in types
    save(daemon, "Shrine", only_room("anvil"))
    floor = dungeon(client, tmp_path, "shrine", 1)
    assert {room["type"] for room in floor.rooms} == {"den"}
    assert len(floor.tiles("anvil")) == len(floor.rooms)


def test_a_users_setting_hides_and_extends_the_built_in_one(daemon, client, tmp_path):
    own = {"like": "crypt", "blueprints": {"entrance-hall": {"name": "Porch", "names": []}}}
    save(daemon, "crypt", own)
    floor = dungeon(client, tmp_path, "crypt", 1)
    assert floor.rooms[0]["name"] == "Porch" and floor.tiles(*SIGNS["crypt"])


def test_every_built_in_blueprint_can_be_borrowed(daemon, client, tmp_path):
    files = [*ROOT.glob("data/blueprints/*.json"), *ROOT.glob("data/settings/*.json")]
    kinds = {kind for path in files for kind in json.loads(path.read_text()).get("blueprints", {})}
    save(daemon, "all", {"rooms": dict.fromkeys(sorted(kinds), 1)})
    check_ways(dungeon(client, tmp_path, "all", 1, "huge"))


def test_a_formal_room_is_symmetrical(daemon, client, tmp_path):
    furniture = [{"put": "statue", "at": at, "count": 6} for at in ("columns", "corner", "wall")]
    save(daemon, "formal", only_room(*furniture, formal=True) | {"round": 0})
    checked = 0
    for seed in range(3):
        floor = dungeon(client, tmp_path, "formal", seed)
        for room in (room for room in floor.rooms if len(room["rects"]) == 1):
            x, y, width, height = room["rects"][0]
            statues = floor.tiles("statue") & set(cells_of_room(room))
            assert statues in (
                {(2 * x + width - 1 - u, v) for u, v in statues},
                {(u, 2 * y + height - 1 - v) for u, v in statues},
            )
            checked += len(statues) >= 4
    assert checked >= 15


def test_a_drawn_group_turns_as_a_whole(daemon, client, tmp_path):
    group = {"rows": ["BnU", "B. "], "legend": {"B": "single-bed", "n": "anvil", "U": "urns"}}
    save(daemon, "beds", only_room(group | {"count": 3}))
    floor = dungeon(client, tmp_path, "beds", 1)
    turns = set()
    for x, y in floor.tiles("anvil"):
        ((u, v),) = [
            (u, v)
            for u, v in sides((x, y))
            if (u, v) in floor.tiles("urns")
            and (2 * x - u, 2 * y - v) in floor.tiles("single-bed-a")
        ]
        turns.add((u - x, v - y))
    assert len(turns) == 4


def random_arrangement(lot):
    fields = {
        name: lot.choice(values)
        for name, values in {
            "count": (1, 2, [0, 9], 10000),
            "per": (1, 7),
            "gap": (0, 1, 24),
            "margin": (0, 2, 24),
            "facing": ("entrance", "far-wall", "left"),
        }.items()
        if lot.random() < 0.3
    }
    if lot.random() < 0.2:
        return fields | {
            "put": lot.choice(("lava", "deep-water", "rug")),
            "at": lot.choice(COVERINGS),
        }
    things = (
        "crate",
        "statue",
        "tomb",
        "barrel",
        "bar",
        "great-tomb",
        "pit",
        "smithy",
        "chasm",
        "torch",
        "planks",
        "hoard",
    )
    return fields | {"put": "|".join(lot.sample(things, 2)), "at": lot.choice(PLACINGS)}


def test_no_blueprint_can_cut_anything_off(daemon, client, tmp_path):
    for seed in range(rounds(25)):
        lot = random.Random(seed)
        furniture = [random_arrangement(lot) for _ in range(8)]
        setting = only_room(*furniture, bare=10, formal=seed % 2 == 0)
        setting |= {"caverns": 30, "round": 30, "pools": 10, "depths": "lava", "rubble": 9}
        save(
            daemon,
            "odd",
            setting
            | {"litter": "boulder|barrel", "track": "rails", "tracksCrossRooms": seed % 3 == 0},
        )
        check_ways(dungeon(client, tmp_path, "odd", seed, "medium", levels=2))


FAULTS = [
    ('{"like": "crypt",', "line 1"),
    ({"like": "cript"}, 'like: there is no setting "cript" (did you mean "crypt"?)'),
    ({"like": "bad"}, "is like itself"),
    ({"like": 3}, "like is 3"),
    ({"like": "crypt", "flor": "marble"}, 'did you mean "floor"'),
    ({"like": "crypt", "floor": "lava"}, 'floor is "lava"; expected flagstones'),
    ({"like": "crypt", "pools": 101}, "pools"),
    ({"like": "crypt", "track": "lava"}, "track"),
    ({"like": "crypt", "corridors": ["tomb"]}, "corridors[0]"),
    ({"like": "crypt", "imports": ["nothing"]}, 'imports: "nothing"'),
    ({"about": "Nothing"}, "no kind of room"),
    ({"rooms": {"kitchn": 1}}, 'rooms: there is no blueprint "kitchn" (did you mean "kitchen"?)'),
    ({"blueprints": {"a": {"like": "b"}, "b": {"like": "a"}}}, "is like itself"),
    ({"blueprints": {"a": 1}}, "blueprints.a is 1"),
    (only_room("barel"), 'blueprints.den: furniture[0]: put: there is no prop or group "barel"'),
    (only_room("stairs-down"), "no furniture"),
    (only_room({"put": "crate", "at": "roof"}), "furniture[0]: at"),
    (only_room({"put": "crate", "count": [3, 1]}), "count is [3,1]"),
    (only_room({"put": "crate", "at": "channel"}), "cannot be spread"),
    (only_room({"put": []}), "put"),
    (only_room({"at": "wall"}), "just one of put, rows and oneOf"),
    (only_room({"rows": ["ab"], "legend": {"a": "crate"}}), '"b" is not in the legend'),
    (only_room({"rows": ["a"], "legend": {"a": "tomb"}}), "takes 2 across and 3 down"),
    (only_room({"rows": ["é"], "legend": {}}), "plain letters"),
    (only_room({"rows": ["[a]", "a"], "legend": {"a": "crate"}}), "brackets"),
    (only_room(*["crate"] * 201), "more than 200 arrangements"),
    (only_room(*[{"rows": ["[a]"] * 24, "legend": {"a": "crate"}, "longest": 24}] * 200), "MiB"),
    (only_room(names=[""]), "names"),
    (only_room(roles=["boss"]), "roles"),
]


def test_a_fault_is_named_with_its_file_and_member(daemon, client):
    for setting, expected in FAULTS:
        path = save(daemon, "bad", setting)
        job = {
            "archetype": "dungeon",
            "options": {"setting": "bad"},
            "outputs": [{"format": "gemap"}],
        }
        message = str(client.refusal("map.generate", **job))
        assert str(path) in message and expected in message, setting
