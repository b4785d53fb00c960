"""The set pieces of scenes: the built-in ones, what a request asks of them, and a user's own."""

import json
import re
from functools import partial
from pathlib import Path

import pytest

from support.battle_maps import make_scene
from support.floors import cell_of, cells_of_room, read_floor, sides
from support.soundness import check_floor, check_stairs
from support.worlds import SEEDS

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs/set-pieces.md").read_text()
KINDS = sorted(path.stem for path in ROOT.glob("data/scenes/pieces/*.json"))
COMMON = [
    "camp",
    "ambush",
    "ruins",
    "graveyard",
    "shrine",
    "farm",
    "village",
    "docks",
    "ship",
    "inn",
]
TENTS = ["tent", "patched-tent", "bell-tent"]
# In a sweep, each piece takes every seed.
SEEDS_EACH = SEEDS if SEEDS > 40 else 1


@pytest.fixture
def make(client, tmp_path):
    """Returns a scene that is sound."""
    return partial(make_scene, client, tmp_path)


def reported(scene, kind):
    return [piece for piece in scene.report["pieces"] if piece["kind"] == kind]


def room_of(scene, kind):
    return next(room for room in scene.floor.rooms if room["type"] == kind)


def save(daemon, name, piece):
    path = daemon.data / "pieces" / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(piece if isinstance(piece, str) else json.dumps(piece))
    return path


def refusal(client, *pieces, **job):
    options = {"pieces": list(pieces)}
    return client.refusal(
        "map.generate", archetype="scene", options=options, outputs=[], **job
    ).message


@pytest.mark.parametrize("kind", KINDS)
def test_every_piece_is_sound_and_keyed(make, kind):
    assert f"`{kind}`" in MANUAL
    for seed in range(SEEDS_EACH):
        size = "30x20" if kind in COMMON and seed % 2 == 0 else None
        scene = make(seed + KINDS.index(kind), size, seed % 10 == 9, pieces=[kind])
        assert len(reported(scene, kind)) == 1
        assert any(room["type"] == kind and "lit" not in room for room in scene.floor.rooms)
        assert all(room["name"] and room["text"] for room in scene.floor.rooms)
        assert scene.floor.links.keys() == scene.floor.stairs
        for trap in scene.floor.all("trap"):
            assert cell_of(trap) in scene.walkable


@pytest.mark.parametrize(("count", "words"), [(0, None), (5, "Five tents"), (20, "Twenty tents")])
def test_a_camp_has_the_tents_that_are_asked_for_and_says_so(make, count, words):
    for seed in range(SEEDS_EACH // 10 + 1):
        scene = make(seed, pieces=[{"kind": "camp", "features": {"tent": count}}])
        assert sum(scene.counts[name] for name in TENTS) == count
        text = room_of(scene, "camp")["text"]
        assert words in text if words else "tent" not in text


def test_counts_reach_pieces_walls_finds_and_furniture(make):
    village = make(1, pieces=[{"kind": "village", "features": {"house": 9, "smithy": 1}}])
    assert [len(reported(village, kind)) for kind in ("house", "smithy")] == [9, 1]
    features = {"palisade": 1, "trap": 3, "treasure": 0, "catapult": 2}
    camp = make(1, pieces=[{"kind": "camp", "features": features}])
    assert [len(camp.floor.all(kind)) for kind in ("trap", "treasure")] == [3, 0]
    assert camp.counts["catapult"] == 2 and camp.cells["palisade-corner-ne"]
    shop = make(1, pieces=[{"kind": "shop", "features": {"barrel": 4, "wagon": 1}}])
    assert (shop.counts["barrel"], shop.counts["wagon"]) == (4, 1)


def test_creatures_follow_danger_and_the_request_and_reach_no_player(client, make, tmp_path):
    assert not make(1, pieces=["ambush"], danger=0).floor.all("creature")
    piece = {
        "kind": "ambush",
        "name": "Dead Man's Bend",
        "creatures": [{"name": "orc", "count": 7}],
    }
    scene = make(1, pieces=[piece])
    orcs = scene.floor.all("creature")
    assert {orc["name"] for orc in orcs} == {"orc"} and sum(orc["count"] for orc in orcs) == 7
    assert room_of(scene, "ambush")["name"] == "Dead Man's Bend"
    path = tmp_path / "players.json"
    job = {"archetype": "scene", "seed": 1, "options": {"pieces": [piece]}, "view": "players"}
    client.ask("map.generate", **job, outputs=[{"path": path}])
    assert not re.search(r"\borc\b|ambush|Dead Man", path.read_text(), re.I)


@pytest.mark.parametrize(
    ("kind", "count"), [("inn", 2), ("ship", 2), ("boarding", 3), ("tower", 3)]
)
def test_other_floors_are_sound_and_line_up(client, tmp_path, kind, count):
    for seed in range(SEEDS_EACH // 10 + 1):
        job = {"archetype": "scene", "seed": seed, "options": {"pieces": [kind]}}
        result = client.ask("map.generate", **job, outputs=[{"path": f"{tmp_path}/"}])
        paths = [Path(each["path"]) for each in result["files"] if "map" in each]
        floors = [read_floor(path) for path in paths]
        assert len(floors) == count and len({(each.width, each.height) for each in floors}) == 1
        check_stairs(floors)
        numbers = [room["number"] for floor in floors for room in floor.rooms]
        assert sorted(numbers) == list(range(1, len(numbers) + 1))
        for floor in floors[1:]:
            for number, room in enumerate(floor.rooms, 1):
                room["number"] = number
            check_floor(floor)
        verdict = client.ask("map.validate", input={"path": paths[0]})
        assert verdict["valid"], verdict
        for path in paths:
            path.unlink()


def test_pieces_stand_where_they_belong(make):
    docks = make(2, pieces=["docks"])
    assert {at for cell in docks.of("pier") for at in sides(cell)} & docks.of("paving")
    assert docks.of("pier") <= docks.of("water", "deep-water", "shallows")
    caravan = make(2, pieces=["caravan"])
    assert caravan.of("wagon", "goods-wagon", "painted-wagon") & caravan.of("road")
    both = make(2, pieces=[{"kind": "shrine", "side": "west"}, {"kind": "camp", "side": "east"}])
    shrine, camp = (cells_of_room(room_of(both, kind)) for kind in ("shrine", "camp"))
    assert max(shrine)[0] < both.width // 2 <= min(camp)[0]


def test_what_cannot_be_had_is_refused_by_name(client):
    assert 'no set piece "cmap" (did you mean "camp"?)' in refusal(client, "cmap")
    assert '"manor" finds no room' in refusal(client, "manor", size="12x12")
    crowd = {"kind": "camp", "features": {"tent": 60}}
    assert "no room for tent" in refusal(client, crowd, size="16x14")
    assert "at most 200" in refusal(client, *[{"kind": "well", "count": 100}] * 3)


@pytest.mark.own_daemon
def test_the_example_of_the_manual_works_and_an_edit_shows_at_once(daemon, make):
    path = save(daemon, "Beacon", re.search("```json\n(.*?)```", MANUAL, re.S)[1])
    scene = make(1, pieces=["beacon"])
    assert scene.report["ground"] == "hills" and scene.counts["bonfire"] == 1
    assert re.match(
        "A beacon burns on the hilltop. T.* tents stand", room_of(scene, "Beacon")["text"]
    )
    save(daemon, "Beacon", {"like": "shrine", "more": [{"put": "totem", "count": 2}]})
    assert make(1, pieces=["beacon"]).counts["totem"] == 2
    path.unlink()


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("{", "line 1"),
        ({}, "expected either size or drawings"),
        ({"like": "faulty"}, "is like itself"),
        ({"size": ["9-5", 5]}, 'size: "9-5" is no whole number'),
        ({"size": [5, 5], "steps": [{"put": "tnet"}]}, 'steps[0]: put: "tnet" is no ground or'),
        ({"size": [5, 5], "steps": [{"put": "tent", "lay": "dirt"}]}, "expected just one of"),
        ({"size": [5, 5], "steps": [{"put": "ladder-down"}]}, "no ground or prop of the open"),
        ({"drawings": [["ab"]], "legend": {"a": "dirt"}}, 'row 1 has "b", which is not in'),
        ({"size": [5, 5], "text": ["{tent"]}, 'text[0]: a "}" is missing'),
        ({"size": [5, 5], "steps": [{"lay": "dirt"}] * 101}, "the most is 100"),
        ({"size": [5, 5], "steps": [{"piece": "faulty"}]}, "over 4 deep"),
        ({"size": [5, 5], "steps": [{"piece": "nowhere"}]}, 'no set piece "nowhere"'),
        ({"size": [9, 9], "steps": [{"piece": "hut", "size": [3, 3]}]}, "needs 5 cells each way"),
        ({"size": [5, 5], "ground": ["moon"]}, 'ground is "moon"'),
        ({"size": [7, 7], "building": {"setting": "house", "room": "x"}}, 'no blueprint "x"'),
    ],
)
@pytest.mark.own_daemon
def test_a_faulty_piece_is_refused_with_its_cause(daemon, client, piece, words):
    path = save(daemon, "faulty", piece)
    message = refusal(client, "faulty")
    path.unlink()
    assert words in message and "faulty" in message
