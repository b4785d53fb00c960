"""Play and drawing go by what tiles do, be they built in or a node's own."""

from support.campaigns import cells
from support.play import box, walked


def define(game, name, **traits):
    game.do("tile.define", node="a", name=name, traits=traits)


def test_a_party_goes_round_what_is_costly_and_over_it_if_it_must(game):
    game.draw("a", ".....", ".....", kind="interior")
    define(game, "mud", moveCost=9)
    define(game, "rubble", crossing="climb", moveCost=5)
    for tile in "table", "interior-table", "water", "mud", "rubble":
        game.do("rect", node="a", x=2, y=0, height=2, tile="floor")
        game.do("paint", node="a", x=2, y=0, tile=tile, overlay=True)
        game.put("a", 0, 0)
        assert (2, 1) in walked(game.move(4, 0, answers={})), tile
        game.do("paint", node="a", x=2, y=1, tile="wall")
        assert walked(game.move(0, 0, answers={})) == [(x, 0) for x in (4, 3, 2, 1, 0)], tile
    define(game, "rubble", crossing="none")
    assert game.call("node.get", node="a")["tiles"]["rubble"]["meaning"] == "wall"
    assert game.move(4, 0, answers={})["questions"][0]["id"] == "force"
    assert "stand" in game.refusal("party.teleport", x=2, y=0).message


def test_a_curtain_ends_a_room_and_a_pillar_does_not(game):
    game.draw("a", "#######", "#0....#", "#######", kind="interior")
    define(game, "curtain", crossing="walk", blocksSight=True)
    game.do("paint", node="a", x=3, y=1, tile="curtain")
    game.do("reveal", node="a", x=2, y=1, room=True)
    assert game.revealed("a") == box(0, 0, 4, 3)


def test_pieces_reach_out_to_a_foreign_tile_that_joins_them(game):
    game.field("a", 7, 5)
    define(game, "hedge", crossing="climb", joins="wall")
    define(game, "cobbles", crossing="walk", joins="road")
    game.do("paint", node="a", x=1, y=0, tile="hedge")
    game.do("rect", node="a", x=1, y=1, width=2, tile="interior-wall")
    game.do("paint", node="a", x=4, y=3, tile="cobbles")
    game.do("rect", node="a", x=2, y=3, width=2, tile="road")
    assert game.stack("a", 1, 1) == ["interior-wall-corner-ne"]
    assert game.stack("a", 3, 3)[-1] == "road-h" != game.stack("a", 2, 3)[-1]


def test_traits_are_checked_and_go_through_files(daemon, game):
    game.field("a", 3, 3)
    for traits in {"crossing": "hop"}, {"lightColor": "warm"}, {"cost": 2}:
        ops = [{"op": "tile.define", "node": "a", "name": "pit", "traits": traits}]
        assert next(iter(traits)) in game.refusal("campaign.apply", ops=ops).message
    known = {"crossing": "climb", "moveCost": 7}
    define(game, "pit", **known, hiddenUntilFound=True)
    game.do("paint", node="a", x=1, y=1, tile="pit")
    game.do("reveal", node="a")
    assert game.call("node.get", node="a", view="players")["tiles"] == {}
    game.put_feature("a", "pit", kind="trap", x=1, y=1, found=True)
    assert game.call("node.get", node="a", view="players")["tiles"]["pit"]["traits"] == known
    for name in "a.tmx", "a.gemap":
        daemon.cli("campaign", "write", game.id, "a", "-o", name)
        node = game.call(
            "node.get", node=daemon.json("campaign", "add", game.id, name, "--name", name)["node"]
        )
        tile = node["tiles"][dict(cells(node["layers"][0]["paint"]))[1, 1]]
        assert (tile["meaning"], tile["traits"]) == ("obstacle", known | {"hiddenUntilFound": True})
