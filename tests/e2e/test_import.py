"""Campaign Builder exports."""

import base64
import io
import json
import math
import random
import re

import pytest
from PIL import Image

from support.builder import VARIANTS, decode, encode, point
from support.campaigns import Table, check_sound
from support.daemon import contents
from support.maps import load, save
from support.places import sample

KEPT = "campaign-builder"
OPAQUE = re.compile(rf"({'|'.join(VARIANTS)})-\d|interior-(wall|door)-.*")


@pytest.fixture
def bring(client, tmp_path):
    def bring(data=None, **members):
        path = save(tmp_path / "campaign.json", data or {"version": 9} | members)
        result = client.call("campaign.import", path=path)
        table = Table(client, result["campaign"])
        table.warnings = result["warnings"]
        check_sound(table.state())
        return table

    return bring


def node(id="a", width=4, height=2, **more):
    return {"id": id, "width": width, "height": height, "refs": ["grass"]} | (
        {"cells": [[0, width * height]]} | more
    )


def row(*refs, **more):
    return node(width=len(refs), height=1, refs=refs, cells=list(range(len(refs))), **more)


def kept(table, part=""):
    entries = table.call("data.get", namespace=KEPT + part)["entries"]
    return {key: whole(table, entry.get("value")) for key, entry in entries.items()}


def whole(table, value):
    if not isinstance(value, dict) or "$parts" not in value:
        return value
    parts = (table.call("data.get", namespace=name)["entries"] for name in value["$parts"])
    return json.loads("".join(part["text"]["value"] for part in parts))


def part(state, *path):
    return {key[len(path) :]: value for key, value in state.items() if key[: len(path)] == path}


def stacks(state, id):
    found = {}
    for (_, *at), tile in sorted(part(state, "paint", id).items()):
        found.setdefault(tuple(at), []).append(tile)
    return found


def check_nodes(state, data):
    assert len(part(state, "nodes")) == len(data["nodes"])
    for given in data["nodes"]:
        id, tiles = given["id"], decode(given, data.get("strings"))
        record, ours = state["nodes", id], stacks(state, id)
        for key in "name", "kind", "environ", "width", "height":
            assert record.get(key) == given[key]
        assert record.get("parent") == given["parentId"]
        assert ours.keys() == tiles.keys()
        stated = {at for at in tiles if tiles[at].get("revealed")}
        party = state["party",]["x"], state["party",]["y"]
        if id == state["party",]["node"] and party not in stated:
            stated |= {at for at in tiles if math.dist(at, party) <= 2}
        assert part(state, "revealed", id).keys() == stated
        for at, tile in tiles.items():
            assert OPAQUE.fullmatch(ours[at][0])
            assert ours[at][not OPAQUE.fullmatch(tile["stack"][0]) :] == tile["stack"]
            assert state.get(("links", id, *at)) == tile.get("childNodeId")
            names = {"poiType": "poi", "notes": "note"}
            notes = {names.get(k, k): v for k, v in tile.get("metadata", {}).items()}
            notes = {k: v for k, v in (notes | {"span": tile.get("span")}).items() if v}
            assert state.get(("cells", id, "{},{}".format(*at)), {}) == notes


def place(location):
    x, y = point(location["tileId"])
    return {"node": location["nodeId"], "x": x, "y": y}


@pytest.mark.own_daemon
def test_a_real_export_comes_whole(daemon, client):
    path = sample("campaign-builder/campaign.json")
    data, done = load(path), daemon.cli("campaign", "import", path, "--name", "Old King")
    assert (done.stdout, done.stderr) == ("old-king\n", "")
    daemon.stop()
    table = Table(daemon.start().connect(), "old-king")
    state = table.state()
    check_sound(state)
    check_nodes(state, data)
    assert state["party",] == place(data["party"])
    assert state["clock",] == data["clock"] | {"minutes": 0}
    for each in data["creatures"]:
        marker = state["markers", each["id"]]
        assert (marker["name"], marker["note"]) == (each["name"], each["notes"])
        assert marker.get("disposition") == each.get("disposition")
        assert marker.get("at") == (each["location"] and place(each["location"]))
    for each in data["handouts"]:
        marker = state["markers", each["id"]]
        assert (marker["name"], marker["text"]) == (each["title"], each["body"])
        assert marker["hidden"] and marker.get("data", {}).get("nodeId") == each["nodeId"]
    seen = table.join(daemon, role="player").state()
    party = state["party",]
    near = [
        each
        for each in data["creatures"]
        if (at := each["location"] and place(each["location"]))
        and at["node"] == party["node"]
        and (at["x"] - party["x"]) ** 2 + (at["y"] - party["y"]) ** 2 <= 4
    ]
    assert part(seen, "markers").keys() == {(each["id"],) for each in data["characters"] + near}
    assert part(seen, "nodes").keys() == {("world",)}


def random_node(rng, id, ids):
    bases = [*VARIANTS, "grass-2", "inn", "interior-bed", "interior-wall-h", "fountain"]
    overlays = [None, None, "road-h", ["coast-n", "river-v"], "assets/tiles/road/road-v.svg"]
    width, height, tiles = rng.randint(1, 12), rng.randint(1, 12), []
    for x, y in ((x, y) for y in range(height) for x in range(width) if rng.random() < 0.8):
        if not tiles or rng.random() < 0.5:
            look = {"imageRef": rng.choice(bases), "overlayRef": rng.choice(overlays)}
        notes = {"poiType": "shop", "discoverable": True, "discovered": x > 3, "notes": f"n{x}"}
        extras = {"childNodeId": rng.choice(ids), "span": 2, "metadata": notes}
        extras = {key: value for key, value in extras.items() if rng.random() < 0.15}
        tiles.append({"id": f"{x},{y}", "revealed": rng.random() < 0.5} | look | extras)
    return {"id": id, "name": id.title(), "parentId": rng.choice([None, *ids[: ids.index(id)]])} | {
        "kind": rng.choice(["region", "interior"]),
        "environ": rng.choice([None, "bog"]),
        "width": width,
        "height": height,
        "tiles": tiles,
    }


def test_travellers_see_where_they_stand_in_a_file_without_fog(daemon, tmp_path):
    def node(id, parent=None, **more):
        land = {"width": 9, "height": 9, "refs": ["grass"], "cells": [[0, 81]]}
        return {"id": id, "parentId": parent} | land | more

    def character(id, at, **more):
        return {"id": id, "location": {"nodeId": at, "tileId": "4,4"}} | more

    data = {
        "nodes": [node("top", links=["vale"], linkCells=[0]), node("vale", "top")]
        + [node("moor"), node("lair")],
        "party": {"nodeId": "vale", "tileId": "4,4"},
        "splitParty": True,
        "characters": [character("scout", "moor"), character("spy", "lair", hidden=True)],
    }
    daemon.cli("campaign", "import", save(tmp_path / "old.json", data))
    seen = Table(daemon.connect(role="player"), "old").state()
    assert part(seen, "nodes").keys() == {("top",), ("vale",), ("moor",)}
    assert part(seen, "revealed", "top").keys() == {(0, 0)}
    assert (4, 6) in part(seen, "revealed", "vale") and (4, 6) in part(seen, "revealed", "moor")


def test_whole_tiles_and_run_lists_give_one_campaign(bring):
    rng, ids, strings = random.Random(1), [f"map{i}" for i in range(12)], []
    plain = {"version": 7, "nodes": [random_node(rng, id, ids) for id in ids]}
    packed = {"version": 9, "nodes": [encode(n, strings) for n in plain["nodes"]]}
    for data in plain, packed | {"strings": strings}:
        table = bring(data)
        check_nodes(table.state(), plain)
        check_nodes(table.state(), data)
        assert table.warnings == [] and kept(table, ".nodes") == {}


def test_bare_families_have_the_stated_variants(bring):
    table = bring(nodes=[node(width=8, height=1)])
    assert [table.stack("a", x, 0)[0][-1] for x in range(8)] == list("32131221")


def test_a_marker_or_a_furnishing_gets_the_ground_around_it(bring):
    land = row("grass-1", "grass-1", "grass-1", "water-1", "oasis", "desert-2", "dock-pier-h")
    cave = row("interior-stairs-up", "interior-cave-floor-1", id="b", kind="interior")
    state = bring(nodes=[land, cave, row("interior-bed", id="c", kind="interior")]).state()
    below = [stacks(state, id)[x, 0][0][:-2] for id, x in [("a", 4), ("a", 6), ("b", 0), ("c", 0)]]
    assert below == ["desert", "water", "interior-cave-floor", "interior-floor"]


def png_url(color):
    out = io.BytesIO()
    Image.new("RGB", (10, 10), color).save(out, "PNG")
    return "data:image/png;base64," + base64.b64encode(out.getvalue()).decode()


def drawn(table):
    result = table.call("node.export", node="a", outputs=[{"format": "png"}])
    return Image.open(io.BytesIO(contents(result))).convert("RGB")


def test_only_built_in_art_has_a_meaning(bring):
    own = ["my/interior-wall-h.svg", "=interior-wall-h", "wall", "assets/tiles/x/wall.svg", "0:1"]
    own += ["assets/tiles/mine/interior-wall-h.svg", "=grass", "x" * 300]
    table = bring(nodes=[row(*own, "=assets/tiles/interior/interior-wall-h.svg")])
    tiles, tops = table.call("node.get", node="a")["tiles"], stacks(table.state(), "a")
    names = [tops[x, 0][-1] for x in range(len(own))]
    assert tiles == dict.fromkeys(names, {}) and len(tiles) == len(own)
    assert tops[len(own), 0] == ["interior-wall-h"]
    renamed = kept(table, ".nodes")["a"]["$art"]
    assert [renamed.get(name, name) for name in names] == [name.lstrip("=") for name in own]


def test_png_assets_become_tile_art(bring):
    assets = {"red": png_url("red"), "photo": "data:image/jpeg;base64,/9j/4AAQ"}
    table = bring(nodes=[row("asset:red", png_url("blue"), "asset:photo")], assets=assets)
    image = drawn(table)
    middles = [image.getpixel((image.width * x // 6, image.height // 2)) for x in (1, 3)]
    assert middles == [(255, 0, 0), (0, 0, 255)]
    assert len(table.warnings) == 1 and "asset:photo" in table.warnings[0]
    assert kept(table, ".assets") == assets


def test_a_twin_is_its_marker_in_darker_colours(bring):
    names = ["inn", "assets/tiles/inn/ruined-inn.svg", "burned-inn"]
    tables = [bring(nodes=[row(name)]) for name in names]
    light = [sum(drawn(table).convert("L").getdata()) for table in tables]
    assert light[0] > light[1] > light[2] and not tables[2].warnings
    assert [table.stack("a", 0, 0)[1:] for table in tables[1:]] == [["ruined-inn"], ["burned-inn"]]


def test_damage_is_tolerated_and_kept(bring):
    refs = ["grass-1", 7, ["snow-1", [0, {}]], None, [0, 0]]
    lists = {"refs": refs, "cells": [0, 1, 2, 3, 4, 9, -1, 0, [0, "x"], 0], "fog": [0, 2, 2, 1, -1]}
    lists |= {"links": ["gone", "b"], "linkCells": [1, 1, -1, -1, 0]}
    extras = [{"id": "1,0", "span": 2}, {"id": "entrance"}]
    extras += [{"id": "0,0", "imageRef": "inn", "revealed": False, "childNodeId": "c"}]
    nodes = [node("a", 12, 1, parentId="a", tiles=extras, **lists), node("b", parentId="c")]
    nodes += [node("c", parentId="b"), node("d", parentId="gone"), node("b"), 5]
    table = bring(nodes=nodes, strings=["road-h"], party={"nodeId": "gone", "tileId": "3,1"})
    state = table.state()
    assert {x: stack[-1] for (x, _), stack in stacks(state, "a").items()} == (
        {0: "grass-1", 4: "road-h", 7: "grass-1"}
    )
    assert part(state, "revealed", "a").keys() == {(0, 0), (4, 0)}
    assert part(state, "links", "a") == {(0, 0): "b"} and not part(state, "cells")
    assert [state["nodes", id].get("parent") for id in "abcd"] == [None, None, "b", None]
    assert state["party",] == {"node": "a", "x": 0, "y": 0}
    assert kept(table, ".nodes")["a"] == lists | {"parentId": "a", "tiles": extras}
    assert kept(table)["nodes"] == nodes[-2:] and len(table.warnings) == 7


def test_what_is_not_modelled_is_kept_from_players_alone(daemon, bring):
    here = {"nodeId": "a", "tileId": "1,0"}
    tile = {"id": "1,0", "childNodeId": "b", "trap": "SECRET"}
    tile["metadata"] = {"notes": "SECRET", "loot": ["SECRET"]}
    others = {"quests": [{"id": "q", "notes": "SECRET"}], "bestiary": {"imp": "SECRET"}}
    others |= {"travelog": [{"message": "SECRET", "gm": True}], "combat": None}
    others |= {"library": ['SECRET é"\\' * 200_000]}
    lock = {"requires": "SECRET key", "open": False}
    table = bring(
        nodes=[
            node(fog=[0, 8], tiles=[tile], music="SECRET"),
            node("b", name="SECRET", parentId="a", lock=lock | {"dc": 15}),
        ],
        party=here | {"facing": "SECRET"},
        clock={"day": 3, "watch": 4, "minutes": 5, "moon": "SECRET"},
        splitParty=True,
        entryTiles={"party": {"b": "1,0"}, "c:party": {"b": "1,0"}, "c:gone": {"b": "1,0"}},
        characters=[{"id": "party", "name": "Ada", "location": here, "sheet": {"vow": "SECRET"}}],
        creatures=[
            {"id": "1", "name": "Imp", "location": here, "notes": "SECRET", "hp": 3},
            {"id": "2", "name": "SECRET", "location": {"nodeId": "b", "tileId": "0,0"}},
        ],
        handouts=[{"id": "1", "title": "SECRET", "body": "SECRET"} | here],
        **others,
    )
    state = table.state()
    markers = {
        marker["name"] + marker["kind"]: marker for marker in part(state, "markers").values()
    }
    ada = next(id for (id,), each in part(state, "markers").items() if each["name"] == "Ada")
    assert len(markers) == 4 and all("at" in marker for marker in markers.values())
    assert markers["Adacharacter"]["data"] == {"id": "party", "sheet": {"vow": "SECRET"}}
    assert markers["Impcreature"]["data"] == {"hp": 3}
    assert part(state, "entries", "b") == {(id,): {"x": 1, "y": 0} for id in ("party", ada)}
    assert state["clock",] == {"day": 3, "watch": 4, "minutes": 5}
    assert state["campaign",]["splitParty"] and state["nodes", "b"]["lock"] == lock
    assert kept(table) == others | {
        "version": 9,
        "party": {"facing": "SECRET"},
        "clock": {"moon": "SECRET"},
        "entryTiles": {"c:gone": {"b": "1,0"}},
    }
    left = {"id": "1,0", "trap": "SECRET", "metadata": {"loot": ["SECRET"]}}
    assert kept(table, ".nodes") == {
        "a": {"music": "SECRET", "tiles": [left]},
        "b": {"lock": {"dc": 15}},
    }
    player = table.join(daemon, role="player")
    player.call("campaign.subscribe", since=0)
    seen = repr([player.state(), player.catch_up(), kept(player), kept(player, ".nodes")])
    assert "Imp" in seen and "Ada" in seen and "SECRET" not in seen
    table.call("campaign.subscribe", since=0)
    assert table.catch_up() == state


def test_a_node_past_the_limits_loads_empty(client, tmp_path):
    sparse = [node(id, 1000, 1000, cells=[0]) for id in "abc"]
    chain = [node(f"n{i}", 1, 1, parentId=f"n{i - 1}" if i else None) for i in range(10_000)]
    path = save(tmp_path / "big.json", {"nodes": [node("huge", 10**9, 10**9), *sparse, *chain]})
    table = Table(client, client.call("campaign.import", path=path)["campaign"])
    assert [len(table.stack(id, 0, 0)) for id in ("huge", "a", "b", "c")] == [0, 1, 1, 0]
    assert len(table.call("campaign.get")["nodes"]) == 10_000
    assert kept(table)["nodes"] == chain[-4:] and kept(table, ".nodes")["c"]["cells"] == [0]


@pytest.mark.own_daemon
def test_a_bad_file_is_named_and_leaves_no_campaign(daemon, client, tmp_path):
    path = tmp_path / "bad.json"
    for data, cause in [
        (b'{"nodes": [{"id": "a"', "the text ends too early"),
        ('{"nodes": []}'.encode("utf-16"), "save the file as UTF-8"),
        (b"[]", "expected a JSON object"),
        ({"nodes": []}, "no Campaign Builder export"),
        ({"nodes": [{}]}, "a map with an id"),
        ({"nodes": [node() | {"width": "wide"}]}, 'node "a": width is "wide"'),
        ({"nodes": [{"id": "a", "width": 1}]}, 'node "a": height is'),
        ({"nodes": [row(["grass", ["road-h"] * 16])]}, "stacks 17 images"),
    ]:
        path.write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
        message = client.refusal("campaign.import", path=path).message
        assert message.startswith(f"{path}: ") and cause in message
    save(path, {"nodes": [node()]})
    assert "name is empty" in client.refusal("campaign.import", path=path, name=" ").message
    assert list((daemon.data / "campaigns").iterdir()) == []
