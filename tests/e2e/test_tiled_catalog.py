"""An export lists the tiles that it uses, and whatever is painted in it still has its name."""

import hashlib

from tools.catalog import TILES

from support.maps import load, properties, save


def export(client, path, **options):
    outputs = [{"path": path, "options": options}]
    client.ask("map.generate", archetype="wilderness", seed=1, size="small", outputs=outputs)
    return load(path)


def names_in(tileset):
    return {tile["id"]: properties(tile)["name"] for tile in tileset["tiles"]}


def read_back(client, path, data):
    """The names of the tiles that the map uses, by their ids."""
    again = path.with_name("again.json")
    save(path, data)
    client.ask("map.convert", input={"path": path}, outputs=[{"path": again}])
    return names_in(load(again)["tilesets"][0])


def test_a_tile_that_was_not_listed_reads_back_by_name(client, tmp_path):
    data = export(client, tmp_path / "map.json")
    tileset, anvil = data["tilesets"][0], list(TILES).index("interior-anvil")
    assert anvil not in names_in(tileset) and len(tileset["tiles"]) < 100
    data["layers"][0]["data"][0] = tileset["firstgid"] + anvil
    assert read_back(client, tmp_path / "map.json", data)[anvil] == "interior-anvil"

    # Tiled lists a tile once it is given a property.
    tileset["tiles"].append({"id": anvil, "type": "Heavy"})
    assert read_back(client, tmp_path / "map.json", data)[anvil] == "interior-anvil"


def test_a_tileset_that_lists_every_tile_keeps_its_own_names(client, tmp_path):
    data = export(client, tmp_path / "map.json", external=True)
    tileset = load(tmp_path / data["tilesets"][0]["source"])
    assert list(names_in(tileset).values()) == list(TILES)
    del tileset["properties"]
    tileset["tiles"][13]["properties"][0]["value"] = "shrine-of-my-own"
    data["tilesets"][0] = tileset | {"firstgid": 1}
    assert read_back(client, tmp_path / "map.json", data)[13] == "shrine-of-my-own"


def test_the_catalog_only_grows_at_its_end():
    """Exports name their unlisted tiles by id. Pin more of it with each release."""
    names = " ".join(list(TILES)[:1150])
    assert hashlib.sha256(names.encode()).hexdigest()[:16] == "73776cb3c773bdd1"
