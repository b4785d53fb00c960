"""Features and traits in a .gemap, and the version of our data in other programs' files."""

import json
import shutil

import pytest

from support import voxels
from support.daemon import inline
from support.feature_files import FEATURES, STORY, as_gemap, convert, features_of, notes_of, tomb
from support.maps import cells_of, gemap, load, numbered_sheet, save, tile_layer, tiled_map
from support.places import ROOT

RELEASED = ROOT / "tests/fixtures/released"


def repair(client, path, **given):
    outputs = [{"path": str(path)}]
    given = {"path": str(path)} | given
    client.call("map.optimize", input=given, optimizer="repair", outputs=outputs)


def stack(folder, **notes):
    """Two floors far from 0,0, of which the lower has a hole in its wall."""
    rows = {"upper": ["####", "#.>#", "####"], "lower": ["####", "#.<#", "# ##"]}
    tables = {name: gemap(*(" " * 9 + row for row in rows[name]))["tiles"] for name in rows}
    layers = [{"id": "lower", "name": "a", "visible": False}, {"id": "upper", "name": "b"}]
    own = {"layerZ": {"lower": -1, "upper": 0}} | notes
    return save(folder / "in.gemap", {"layers": layers, "layerTiles": tables, "mapwright": own})


def floor(name):
    return {"story": name, "features": [{"id": name, "kind": "key", "x": 10, "y": 1}]}


def lore(notes):
    return {key: notes[key] for key in ("story", "features") if key in notes}


def test_features_survive_both_versions(client, tmp_path):
    convert(client, tomb(tmp_path), tmp_path / "3.gemap", format="gemap-v3")
    manifest = json.loads(voxels.entries_of((tmp_path / "3.gemap").read_bytes())["manifest.json"])
    wanted = {"story": STORY, "features": FEATURES}
    assert lore(manifest["metadata"]["mapwright"]) == wanted
    assert lore(notes_of(client, tmp_path / "3.gemap")) == wanted
    for name in "features.gemap", "features-v3.gemap", "features.tmx", "features.json":
        assert features_of(client, ROOT / "tests/fuzz/seeds" / name) == FEATURES


@pytest.mark.parametrize("format", ["gemap", "gemap-v3"])
def test_each_level_keeps_its_own_through_a_repair(client, tmp_path, format):
    path = tmp_path / "stack.gemap"
    for lower in floor("lower"), {}:
        levels = {"levels": {"-1": lower}} if lower else {}
        convert(client, stack(tmp_path, **floor("upper"), **levels), path, format=format)
        for z in -1, 0:
            repair(client, path, z=z)
        assert as_gemap(client, path, z=-1)["tiles"]["10,2"] == "wall"
        assert lore(notes_of(client, path)) == lore(notes_of(client, path, z=0)) == floor("upper")
        assert lore(notes_of(client, path, z=-1)) == lower


def test_a_generated_stack_has_each_floors_features(client, tmp_path):
    recipe = {"archetype": "castle", "seed": 3, "size": "large"}
    outputs = [{"path": str(tmp_path / "all.gemap"), "format": "gemap-v3"}]
    client.call("map.generate", **recipe, outputs=outputs)
    client.call("map.generate", **recipe, outputs=[{"path": str(tmp_path / "each/a.gemap")}])
    apart = [features_of(client, path) for path in (tmp_path / "each").iterdir()]
    levels = [0, *map(int, notes_of(client, tmp_path / "all.gemap")["levels"])]
    stacked = [features_of(client, tmp_path / "all.gemap", z=z) for z in levels]
    assert len(stacked) > 1 and all(each and each in apart for each in stacked)


def test_a_malformed_feature_on_any_level_is_named(client, tmp_path):
    broken = {"features": [{"id": "k", "kind": "key", "x": "left", "y": 1}]}
    for notes, place in (broken, ""), ({"levels": {"-1": broken}}, "levels: -1: "):
        given = {"path": str(stack(tmp_path, **notes))}
        refusal = client.refusal("map.convert", input=given, outputs=[{"format": "text"}])
        assert f'in.gemap: mapwright: {place}features[0]: feature "k": x is "left"' in str(refusal)


def test_a_tiles_own_traits_go_where_its_meaning_does(client, tmp_path):
    traits = {"crossing": "wade", "moveCost": 3, "blocksSight": True, "lightColor": "#102030"}
    stated = [{"name": "reeds", "meaning": "ground", "lightRadius": "far"} | traits]
    stated += [{"name": "interior-bed", "blocksSight": True}, {"moveCost": "high"}]
    sheet = numbered_sheet(tmp_path / "art.png", 2, 2)
    sheet["tiles"] = [
        {"id": i, "properties": [{"name": key, "value": value} for key, value in each.items()]}
        for i, each in enumerate(stated)
    ]
    path = save(tmp_path / "in.json", tiled_map([tile_layer("a", 3, [1, 2, 3])], [sheet]))
    [warning] = (each for each in convert(client, path, tmp_path / "a.gemap") if "effect" in each)
    assert 'tileset "art": tile 0: lightRadius is "far"' in warning
    convert(client, tmp_path / "a.gemap", tmp_path / "b.gemap", format="gemap-v3")
    convert(client, tmp_path / "b.gemap", tmp_path / "c.tmx")
    assert notes_of(client, tmp_path / "c.tmx")["tiles"] == {
        "reeds": {"meaning": "ground", "traits": traits},
        "interior-bed": {"traits": {"blocksSight": True}},
    }


def test_files_of_the_first_release_open_whole(client):
    whole = load(RELEASED / "vault.gemap")
    assert "version" not in whole["mapwright"]
    for name in "vault.gemap", "vault-v3.gemap", "vault.tmx", "vault.json":
        read = as_gemap(client, RELEASED / name)
        assert (read["worldName"], read["tiles"]) == ("Vault", whole["tiles"])
        assert read["mapwright"].items() >= (whole["mapwright"] | {"version": 1}).items()


def test_a_later_version_is_refused_and_left_as_it_is(client, tmp_path):
    later = {"version": 2, "links": "of a new form"}
    own = [{"name": "mapwright", "value": json.dumps(later)}]
    archive = voxels.zipped(voxels.world(manifest={"metadata": {"mapwright": later}}))
    (tmp_path / "3.gemap").write_bytes(archive)
    for path in [
        save(tmp_path / "2.gemap", gemap("#.") | {"mapwright": later}),
        save(tmp_path / "a.json", tiled_map([tile_layer("a", 1, [0])], [], properties=own)),
        tmp_path / "3.gemap",
    ]:
        before, place = path.read_bytes(), {"path": str(path)}
        refusal = client.refusal("map.optimize", input=place, optimizer="repair", outputs=[place])
        assert f"{path.name}: " in str(refusal) and "as version 2, and this one" in str(refusal)
        assert path.read_bytes() == before


def test_an_editor_state_has_a_version(client, tmp_path):
    shutil.copy(RELEASED / "sheet.png", tmp_path)
    old = load(RELEASED / "session-editor-state.json")
    state = {"path": str(save(tmp_path / "state.json", old))}
    client.call("tileset.open", state=state, folder=str(tmp_path / "new"))
    new = load(tmp_path / "new/session-editor-state.json")
    assert "mapwright" not in old and new["mapwright"] == {"version": 1}
    assert new["tilesets"][0]["elements"] == old["tilesets"][0]["elements"]
    later = inline(old | {"mapwright": {"version": 2}}, "state.json")
    assert "as version 2, and this one" in str(client.refusal("tileset.build", state=later))


@pytest.mark.parametrize("version", ["gemap", "gemap-v3"])
def test_turned_tiles_stay_turned(table, tmp_path, version):
    table.add("A")
    stack = {"interior-floor-1": 0, "interior-rug-corner": 12, "interior-single-bed-a": 10}
    for tile, flips in stack.items():
        table.do("paint", node="A", x=1, y=1, tile=tile, flips=flips, overlay=True)
    table.do("paint", node="A", x=2, y=1, tile="interior-single-bed-a", flips=6)
    outputs = [{"path": str(tmp_path / "a.gemap"), "format": version}]
    table.call("node.export", node="A", outputs=outputs)
    convert(table.connection, tmp_path / "a.gemap", tmp_path / "a.json")
    layers = [cells_of(each) for each in load(tmp_path / "a.json")["layers"] if "data" in each]
    assert [layer[1, 1] >> 28 for layer in layers if (1, 1) in layer] == [0, 12, 10]
    assert [layer[2, 1] >> 28 for layer in layers if (2, 1) in layer] == [6]
