"""The plan generator and the extend optimizer, judged from the tiles."""

import hashlib
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from support.daemon import contents, inline
from support.plans import (
    Glyphs,
    build,
    cell_of,
    check_plan,
    glyphs_of,
    inside,
    random_plan,
    random_rings,
    random_tree,
)
from support.worlds import SEEDS, properties

pytestmark = pytest.mark.optimised

DATA = Path(__file__).parents[2] / "data"
KINDS = sorted(path.stem for path in (DATA / "presets").glob("*.json"))
CRYPT = json.loads((DATA / "examples/crypt.json").read_text())
SIZES = """small-room 5x5 medium-room 7x7 large-room 11x11 wide-room 13x7 cross-room 9x10 l-room 8x8
t-room 9x8 octagon-room 9x9 pillared-hall 9x10 corridor-h 9x3 corridor-v 3x7 corridor-wide-h 9x4
t-junction 6x5 cross-junction 7x7 corner 5x4 s-corridor 5x7 vault 5x5 fountain-hall 7x7 lake 7x7
forest 6x5 graveyard 7x7 altar-room 5x5 entrance-hall 7x7 prison 9x8 bridge 3x7 shop 7x7 kitchen 7x7
throne-room 9x9 stairs-set 5x5 trap-corridor 9x3 trap-room 7x7"""
SMELTER = {"legend": {"!": "lava"}, "rows": ["#####", "#!!!#", "#...#", "#.$.#", "##+##"]}
WING = {"rooms": [{"id": "a", "kind": "vault"}, {"id": "b", "features": {"water": 4}}]}


def rooms(*wishes):
    return {"rooms": [{"id": f"r{i}"} | wish for i, wish in enumerate(wishes)]}


def graph(count, links, first=None):
    connections = [{"from": f"r{a}", "to": f"r{b}"} for a, b in links]
    return rooms(first or {}, *[{}] * (count - 1)) | {"connections": connections}


def errors(client, level):
    return client.ask("map.validate", input=inline(level.data, "a.gemap"))["errorCount"]


def checked(client, folder, plan, seed=1, **params):
    maps, report = build(client, folder, plan, seed, **params)
    check_plan(plan, maps, report)
    return list(maps.values()), report


@pytest.mark.parametrize(
    ("fewest", "most", "size"), [(3, 5, (20, 20)), (6, 10, (40, 30)), (11, 20, (80, 48))]
)
def test_random_plans_are_met_at_their_scale(client, tmp_path, fewest, most, size):
    extents = []
    for seed in range(SEEDS // 2):
        rng = random.Random(100 * seed + fewest)
        plan = random_plan(rng, KINDS, rng.randint(fewest, most))
        (level,), _ = checked(client, tmp_path, plan, seed)
        assert errors(client, level) == 0
        extents.append(level.extent()[2:])
    for sides, wanted in zip(zip(*extents, strict=True), size, strict=True):
        assert 0.8 <= sorted(sides)[len(sides) // 2] / wanted <= 1.1


def test_graphs_with_many_loops_are_drawn(client, tmp_path):
    wheel = [(0, i) for i in range(1, 9)] + [(i, i % 8 + 1) for i in range(1, 9)]
    cube = [(a, a ^ bit) for a in range(8) for bit in (1, 2, 4) if a < a ^ bit]
    for seed in range(3):
        checked(client, tmp_path, graph(9, wheel), seed)
        checked(client, tmp_path, graph(8, cube), seed)


@pytest.mark.parametrize("count", [6, 12])
def test_loops_that_do_not_fit_are_left_out(client, tmp_path, count):
    first = [{"kind": "tavern"}, {"kind": "grotto"}, {}, {"kind": "lake", "westOf": "r2"}]
    for seed in range(3):
        _, report = checked(
            client, tmp_path, rooms(*first, *[{}] * (count - 4)) | {"loops": 20}, seed
        )
        assert len(report["connections"]) >= count


def test_levels_are_joined_by_stairs_and_differ_by_seed(client, tmp_path):
    dealt = rooms(*[{}] * 6, {"farthest": True}) | {"levels": 3}
    starts = set()
    for seed in range(6):
        levels, _ = checked(client, tmp_path, CRYPT, seed)
        starts.add(frozenset(levels[0].tiles))
        assert [errors(client, level) for level in levels] == [0, 0]
        assert {"note": "Flooded shrine"} in levels[0].notes["cells"].values()
        levels, report = checked(client, tmp_path, dealt, seed)
        assert (len(levels), report["rooms"][-1]["level"]) == (3, 3)
    assert len(starts) == 6


@pytest.mark.parametrize("size", [{}, {"size": "40x30"}])
def test_stairs_line_up_and_levels_have_one_size(client, tmp_path, size):
    tower = rooms(*[{}] * 11, {"farthest": True}) | {"levels": 4, "rises": True}
    for seed in range(4):
        for plan in tower, *([] if size else [CRYPT]):
            levels, report = checked(client, tmp_path, plan, seed, **size)
            stairs = [each for each in report["connections"] if each["stairs"]]
            assert len(stairs) == len(levels) - 1
            assert all(each["start"] == each["end"] for each in stairs)
        outputs = [{"path": f"{tmp_path}/tiled/", "format": "tiled-json"}]
        made = client.ask(
            "map.generate", archetype="plan", seed=seed, options=tower, outputs=outputs, **size
        )
        maps = [
            json.loads(Path(x["path"]).read_text())
            for x in made["files"]
            if x["path"].endswith(".json")
        ]
        assert len(maps) == 4 and len({(each["width"], each["height"]) for each in maps}) == 1


@pytest.mark.parametrize("make", [random_tree, random_rings])
def test_large_graphs_are_drawn(client, tmp_path, make):
    checked(client, tmp_path, graph(100, make(random.Random(1), 100)))


def features(level, kind):
    return [each for each in level.notes["features"] if each["kind"] == kind]


def test_each_room_gets_a_true_text_and_keeps_its_own(client, tmp_path):
    wet = {"name": "Wet", "features": {"fountain": 1, "trap": 2}}
    plan = rooms({"text": "Mine."}, wet, {"kind": "vault"}, {"name": "Dry"})
    for seed in range(5):
        (level,), _ = checked(client, tmp_path, plan, seed)
        texts = {room["name"]: room["text"].lower() for room in features(level, "room")}
        assert level.notes["story"] and texts["R0"] == "mine." and all(texts.values())
        assert [name for name, text in texts.items() if "fountain" in text] == ["Wet"]
        assert "trap" not in texts["Wet"]


def furnished(client, folder, plan, seed):
    """Returns the tiles that lie on each cell, the features and the report."""
    path = folder / "furnished.json"
    made = client.ask(
        "map.generate",
        archetype="plan",
        seed=seed,
        options=plan,
        outputs=[{"path": path}, {"path": folder / "a.gemap"}],
    )
    assert client.ask("map.validate", input={"path": path})["errorCount"] == 0
    data = json.loads(path.read_text())
    names = {
        tileset["firstgid"] + tile["id"]: properties(tile)["name"]
        for tileset in data["tilesets"]
        for tile in tileset["tiles"]
    }
    tiles = [
        ((i % data["width"], i // data["width"]), names[gid & 0xFFFFFFF])
        for layer in data["layers"]
        for i, gid in enumerate(layer.get("data", []))
        if gid
    ]
    return tiles, Glyphs(json.loads((folder / "a.gemap").read_text())), made["report"]


def test_a_setting_furnishes_rooms_and_counts_stay_exact(client, tmp_path):
    counted = {
        "table": r"interior-(table|round-table|(dining-|long-)table-a)",
        "water": "interior-shallows",
        "pillar": "interior-(broken-)?pillar",
    }
    plan = rooms(
        {"kind": "dining-hall", "features": {"table": 1}},
        {"kind": "ossuary", "features": {"water": 5}},
        {"kind": "library"},
        {"kind": "vault"},
        {"size": "large", "features": {"pillar": 3, "table": 0}},
        {},
    ) | {"presets": {"vault": SMELTER}, "features": {"treasure": 3, "trap": 2}}
    creatures = Counter()
    for seed in range(6):
        more = {"setting": ["crypt", "sewer", "inn"][seed % 3], "danger": seed % 2 * 100}
        tiles, level, report = furnished(client, tmp_path, plan | more, seed)

        def count(pattern, room=None, tiles=tiles, report=report):
            cells = room is not None and inside(report["rooms"][room])
            return sum(
                bool(re.fullmatch(pattern, name)) for at, name in tiles if not cells or at in cells
            )

        for i, room in enumerate(plan["rooms"]):
            for feature, wanted in room.get("features", {}).items():
                assert count(counted[feature], i) == wanted
        assert len(features(level, "treasure")) == 3
        assert len(features(level, "trap")) == 2
        assert count("interior-bookshelf", 2) and count("interior-lava", 3)
        assert not count("wall|floor|door")
        assert report["rooms"][1]["kind"] == "ossuary" and report["rooms"][5]["kind"] != "room"
        creatures[more["danger"]] += len(features(level, "creature"))
    assert creatures[0] == 0 < creatures[100]


def test_a_party_walks_down_the_stairs(client, tmp_path):
    (top, below), _ = checked(client, tmp_path, CRYPT)
    campaign = client.ask("campaign.create", name="Crypt")["campaign"]
    made = client.ask("node.generate", campaign=campaign, archetype="plan", seed=1, options=CRYPT)
    ((x, y),) = top.links
    client.ask("party.move", campaign=campaign, x=x, y=y, answers={"fogged": "go"})
    party = client.ask("campaign.get", campaign=campaign)["party"]
    assert party["node"] != made["node"]
    assert cell_of(party) == below.start


def test_pools_leave_ways_that_lead_over_traps(client, tmp_path):
    plan = rooms({"kind": "trap-room"}, {}) | {"features": {"water": "many", "lava": 6}}
    plan["connections"] = [{"from": "r0", "to": "r1", "via": "trap-corridor"}]
    for seed in range(4):
        checked(client, tmp_path, plan, seed)


def test_closets_take_stairs_and_passages_join_each_other(client, tmp_path):
    checked(client, tmp_path, rooms({"size": "3x3"}, {"size": "3x3"}) | {"levels": 2})
    checked(client, tmp_path, rooms({"kind": "corridor-v"}, {"kind": "corner"}, {"kind": "bridge"}))


def test_a_size_is_a_bound(client, tmp_path):
    for seed in range(5):
        (level,), _ = checked(client, tmp_path, rooms(*[{}] * 5), seed, size="24x14")
        assert all(0 <= x < 24 and 0 <= y < 14 for x, y in level.tiles)


def test_every_preset_is_sound_at_its_own_size_and_others(client, tmp_path):
    sizes = dict(re.findall(r"(\S+)\s(\S+)", SIZES))
    assert set(sizes) < set(KINDS)
    for kind in KINDS:
        for size in ({}, {"size": "small"}, {"size": "huge"}):
            (level,), report = checked(client, tmp_path, rooms({"kind": kind} | size))
            assert errors(client, level) == 0
            if kind in sizes and not size:
                assert "{width}x{height}".format(**report["rooms"][0]) == sizes[kind]


@pytest.mark.own_daemon
def test_users_add_and_override_presets(daemon, client, tmp_path):
    def lava(kind, **more):
        return checked(client, tmp_path, rooms({"kind": kind}) | more)[0][0].count()["lava"]

    (tmp_path / "own.json").write_text(json.dumps({"vault": SMELTER}))
    assert lava("vault") == 0
    assert lava("smelter", presets={"smelter": SMELTER}) == 3
    assert lava("vault", presetFile=tmp_path / "own.json") == 3
    (daemon.data / "presets").mkdir(parents=True)
    (daemon.data / "presets/vault.json").write_text(json.dumps(SMELTER))
    assert lava("vault") == 3


def test_a_wish_that_cannot_be_met_is_named(client):
    star = [(0, i) for i in range(1, 10)]
    cases = {
        "data/examples/crypt.json": {},
        'did you mean "vault"': rooms({"kind": "valut"}),
        'near is "r7", which is no room\'s id': rooms({}, {"near": "r7"}),
        "contradict each other": rooms({"northOf": "r1"}, {"northOf": "r0"}),
        'the side of "r0" is north': rooms({"side": "north"}, {"side": "south", "northOf": "r0"}),
        '"r4" to "r3" would have to cross': graph(5, [(a, b) for a in range(5) for b in range(a)]),
        '"r2" to "r5" would have': graph(6, [(a, b) for a in range(3) for b in range(3, 6)]),
        "needs 10 doors": graph(10, star, {"size": "small"}),
        "only 9 cells of floor": rooms({"size": "5x5", "features": {"trap": 10}}),
        'leads from "r0" to "r2"': graph(3, [(0, 1)]),
        'size is "three"': rooms({"size": "three"}),
        "asks for more lava": rooms({"features": {"lava": 2}}) | {"features": {"lava": 0}},
        "no room is left for level 2": rooms({}) | {"levels": 2},
        "row 2, column 2": rooms({}) | {"presets": {"x": {"rows": ["###", "#?#", "###"]}}},
        "danger needs a setting": rooms({}) | {"danger": 5},
        "crypt": rooms({}) | {"setting": "cript"},
        'no kind "ossuary"': rooms({"kind": "ossuary"}),
        "may have 200": rooms(*[{}] * 201),
    }
    given = {"archetype": "plan", "outputs": [{"format": "gemap"}]}
    for words, plan in cases.items():
        assert words in client.refusal("map.generate", options=plan, **given).message
    crowd = rooms(*[{"size": "large"}] * 5)
    refusal = client.refusal("map.generate", options=crowd, size="20x20", **given)
    assert "do not fit in 20x20" in refusal.message


def extension(old, **options):
    return {
        "input": inline(old.data, "old.gemap"),
        "optimizer": "extend",
        "options": WING | options,
        "outputs": [{"format": "gemap"}],
    }


def extend(client, old, **options):
    result = client.ask("map.optimize", **extension(old, **options))
    new, report = glyphs_of(result["files"][0]), result["report"]
    changed = {cell for cell, tile in old.tiles.items() if new.tiles[cell] != tile}
    assert changed == {cell_of(each) for each in report["changed"]}
    assert {old.tiles[cell] for cell in changed} <= {"wall"}
    assert new.count(inside(report["rooms"][1]))["water"] == 4
    assert errors(client, new) == 0
    return new, report


def drawn(*rows):
    names = {"#": "wall", ".": "floor", "+": "door"}
    cells = {f"{x - 9},{y - 9}": names[c] for y, row in enumerate(rows) for x, c in enumerate(row)}
    return Glyphs({"tiles": cells})


def test_extending_changes_one_wall_and_keeps_the_way_out(client, tmp_path):
    for seed in range(SEEDS // 4):
        (level,), _ = checked(client, tmp_path, random_plan(random.Random(seed), KINDS, 6), seed)
        for side in ("north", "east", "south", "west"):
            level, report = extend(client, level, seed=seed, side=side)
            assert (len(report["changed"]), report["joined"]["side"]) == (1, side)
            assert cell_of(report["joined"]) != level.start


def test_extending_prefers_a_door_to_the_void(client):
    old = drawn("#####", "#...#", "#...+", "#...#", "#####")
    new, report = extend(client, old)
    assert (cell_of(report["joined"]), report["changed"], len(new.layers)) == ((-5, -7), [], 1)
    assert extend(client, old, at="-7,-9")[1]["changed"] == [
        {"x": -7, "y": -9, "from": "wall", "to": "door"}
    ]


def test_thick_walls_are_dug_only_when_asked(client):
    old = drawn(*["#" * 9] * 3, *["###...###"] * 3, *["#" * 9] * 3)
    assert "overwrite" in client.refusal("map.optimize", **extension(old)).message
    assert len(extend(client, old, at="-3,-5")[1]["changed"]) == 3
    assert len(extend(client, old, overwrite=True)[1]["changed"]) >= 3


@pytest.mark.parametrize(("seed", "digest"), [(1, "d0750e484885e6b2"), (2, "8e970cbf0084ff8a")])
def test_a_seed_gives_the_same_map(client, seed, digest):
    plan = random_plan(random.Random(seed), ["vault", "prison", "lake"], 9)
    result = client.ask(
        "map.generate", archetype="plan", seed=seed, options=plan, outputs=[{"format": "text"}]
    )
    # The digests are of the glyphs in pictures, where lava has water's.
    glyphs = contents(result).decode().replace("≋", "~").encode()
    assert (result["version"], hashlib.sha256(glyphs).hexdigest()[:16]) == (5, digest)
