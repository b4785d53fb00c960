"""The scale and the light that a map has when it joins a campaign."""

import pytest

from support.campaigns import Table
from support.daemon import contents, inline
from support.maps import gemap, numbered_sheet, save, tile_layer, tiled_map

ROOM = gemap("####", "+..#", "####")


def rules(table, node):
    found = table.call("node.get", node=node)["rules"]
    return found["stepMinutes"], found["lit"]


def imported(client, given):
    table = Table(client)
    return table, table.call("node.import", input=given)["node"]


@pytest.mark.parametrize(
    ("archetype", "expected"),
    [("world", (240, True)), ("town", (1, True)), ("dungeon", (0, False)), ("building", (0, True))],
)
def test_a_map_has_the_same_scale_generated_and_from_a_file(client, tmp_path, archetype, expected):
    table = Table(client)
    assert rules(table, table.generate(archetype=archetype)) == expected
    outputs = [{"path": str(tmp_path / name)} for name in ("a.gemap", "b.tmx")]
    client.call("map.generate", archetype=archetype, seed=1, outputs=outputs)
    for each in outputs:
        assert rules(*imported(client, each)) == expected


def test_a_worlds_maps_get_finer_with_depth(client):
    table = Table(client)
    table.generate(archetype="world", size="small", depth=3, options={"budget": 40})
    nodes = {each["id"]: each for each in table.call("campaign.get")["nodes"]}

    def depth(id):
        return 1 + depth(nodes[id]["parent"]) if nodes[id].get("parent") else 0

    for id, node in nodes.items():
        minutes = 0 if node["kind"] == "interior" else (240, 80, 1)[depth(id)]
        assert rules(table, id)[0] == minutes


def test_a_glyph_map_and_a_game_map_are_no_worlds(client, tmp_path):
    assert rules(*imported(client, inline(gemap('""T"', '"~""')))) == (0, True)
    assert rules(*imported(client, inline(ROOM, "crypt.gemap"))) == (0, False)
    assert rules(*imported(client, inline(ROOM, "old-inn.gemap"))) == (0, True)
    for scale, minutes in ("1.5", 0), ("6 mi", 120):
        sheet = numbered_sheet(tmp_path / "art.png", 1, 1)
        stated = [{"name": "scale", "value": scale}]
        data = tiled_map([tile_layer("a", 2, [1] * 4)], [sheet], properties=stated)
        given = {"path": str(save(tmp_path / "a.json", data))}
        assert rules(*imported(client, given))[0] == minutes


@pytest.mark.parametrize("format", ["gemap", "gemap-v3"])
def test_a_stated_scale_and_light_survive_a_file(client, format):
    table, node = imported(client, inline(ROOM))
    table.do("node.update", node=node, scale="1 mi", lit=True)
    data = contents(table.call("node.export", node=node, outputs=[{"format": format}]))
    assert rules(*imported(client, inline(data))) == (20, True)
    table.call("node.import", node=node, input=inline(ROOM))
    assert rules(table, node) == (20, True)


def test_a_wrong_scale_is_refused(client):
    given = inline(ROOM | {"mapwright": {"scale": "wide"}})
    assert 'scale is "wide"' in Table(client).refusal("node.import", input=given).message
