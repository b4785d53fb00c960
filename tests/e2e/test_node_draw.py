"""The display lists that node.draw gives."""

import json

from PIL import Image


def draw(table, node, *areas, **params):
    return table.call("node.draw", node=node, areas=areas, **{"scale": 32} | params)


def area(x, y, width, height, **more):
    return {"x": x, "y": y, "width": width, "height": height} | more


def tiles_of(listed):
    """Each image's sprite, by its corner in cells."""
    return {
        (listed["x"] + (item["x"] + i * item["width"]) / 32, listed["y"] + item["y"] / 32): (
            listed["sprites"][(cell >> 4) - 1]
        )
        for item in listed["layers"].get("tiles", [])
        for i, cell in enumerate(item.get("cells", []))
        if cell
    }


def texts_of(result):
    return [item["text"] for each in result["lists"] for item in each["layers"].get("names", [])]


def icon_town(game):
    """Land with a well and no roofs is drawn tile by tile."""
    game.field("a", 16, 8, scale="250 ft")
    game.do("paint", node="a", x=0, y=7, tile="well")


def test_lists_follow_changes_and_are_not_sent_twice(game):
    icon_town(game)
    game.field("Wood", 4, 4, parent="a")
    game.link("a", "Wood", 9, 1, 6, 6)
    west, east = area(0, 0, 8, 8), area(8, 0, 100, 100)
    first = draw(game, "a", west, east)
    assert len(tiles_of(first["lists"][1])) == 64 and "WOOD" in texts_of(first)
    assert "regions" in first["lists"][1]["layers"]

    game.do("paint", node="a", x=2, y=2, tile="forest-1")
    tags = [each["tag"] for each in first["lists"]]
    changed, same = draw(game, "a", west | {"tag": tags[0]}, east | {"tag": tags[1]})["lists"]
    assert same == {"tag": tags[1]} and tiles_of(changed)[2, 2]["builtIn"] == "forest-1"
    assert any(item["type"] == "path" for item in changed["layers"]["tiles"])

    game.do("node.rename", node="Wood", name="Holt")
    assert texts_of(draw(game, "a", east)) == ["HOLT"]
    game.do("tile.define", node="a", name="sign", glyph="S")
    game.do("paint", node="a", x=1, y=1, tile="sign")
    assert tiles_of(draw(game, "a", west)["lists"][0])[1, 1]["glyph"]["text"] == "S"
    glyphs = tiles_of(draw(game, "a", west, theme="cogmind")["lists"][0])
    assert all("paper" in sprite for sprite in glyphs.values())
    assert draw(game, "a", area(50, 50, 2, 2))["lists"][0]["layers"] == {}

    game.add("vast", 2000, 2000)
    for params, word in [
        ({"node": "a", "areas": [west] * 65}, "the most is 64"),
        ({"node": "vast", "areas": [area(0, 0, 2000, 2000)]}, "at once"),
        ({"node": "a", "areas": [west], "theme": "sepia"}, "sepia"),
    ]:
        assert word in game.refusal("node.draw", **params).message


def test_a_players_list_holds_nothing_from_under_fog(daemon, game):
    icon_town(game)
    game.put("a", 1, 1)
    game.do("hide", node="a")
    game.do("reveal", node="a", x=0, y=0, width=6, height=8)
    player = game.join(daemon, role="spectator")

    def seen(table, **params):
        result = draw(table, "a", area(0, 0, 16, 8), highlight="Lair", **params)
        return {key: value for key, value in result.items() if key != "revision"}

    before = seen(player)
    assert {x for x, _ in tiles_of(before["lists"][0])} == set(range(6))

    # Each of these would reach into the seen cells: a border, a span, an outline and a name.
    game.field("Lair", 4, 4, parent="a")
    game.link("a", "Lair", 4, 0, 12, 4)
    game.do("rect", node="a", x=6, y=0, width=2, height=8, tile="forest-1")
    game.do("paint", node="a", x=13, y=5, tile="castle", overlay=True, span=8)
    game.do("cell", node="a", x=2, y=6, poi="quest", discoverable=True, note="trapdoor")
    assert seen(player) == before == seen(game, view="players")
    assert seen(player, view="gm") == before
    assert all(word in json.dumps(seen(game)) for word in ("forest", "castle", "LAIR", "points"))


def test_an_older_built_in_sheet_gives_way_to_the_catalogs_art(table, tmp_path):
    """An earlier version wrote fewer tiles, and so other bytes. A repainted sheet is the user's."""
    path, sheet = tmp_path / "map.tmx", tmp_path / "mapwright-tiles.png"
    table.connection.call(
        "map.generate", archetype="world", seed=1, size="small", outputs=[{"path": path}]
    )
    # With an object layer, the sheet stays with the node.
    text = path.read_text().replace("</map>", '<objectgroup id="99" name="Things"/></map>')
    path.write_text(text)
    image = Image.open(sheet).convert("RGBA")

    def has_own_grass():
        node = table.call("node.import", input={"path": path})["node"]
        names = table.call("node.art", node=node)["tiles"]
        # At this scale a world is drawn tile by tile.
        sprites = draw(table, node, area(0, 0, 99, 99), scale=3)["lists"][0]["sprites"]
        grass = next(each for each in sprites if each["tile"] == "grass-1")
        assert "0:0" in names and ("grass-1" in names) == ("art" in grass) != ("builtIn" in grass)
        return "art" in grass

    image.crop((0, 0, image.width, image.height - 64)).save(sheet)
    assert not has_own_grass()
    image.putpixel((0, 0), (1, 2, 3, 255))
    image.save(sheet)
    assert has_own_grass()
