"""What players are shown of doors, traps, walls and art that spans."""

import pytest

from support.campaigns import cells
from support.maps import numbered_sheet, save, tile_layer, tiled_map
from support.play import box

TWO_ROOMS = "#########", "#...#...#", "#...+...#", "#...#...#", "#########"
PLAYERS = {"view": "players"}


def seen(game, node="a"):
    """The stacks that players get, by cell."""
    stacks = {}
    for layer in game.call("node.get", node=node, **PLAYERS)["layers"]:
        for at, tile in cells(layer["paint"]):
            stacks.setdefault(at, []).append(tile)
    return stacks


def paint(game, x, y, tile, **fields):
    game.do("paint", node="a", x=x, y=y, tile=tile, **fields)


def reveal(game, x, y, width=1, height=1):
    game.do("reveal", node="a", x=x, y=y, width=width, height=height)


def known(game, kind):
    return [each for each in game.features("a", **PLAYERS).values() if each["kind"] == kind]


@pytest.fixture
def away(game):
    """A campaign whose party is elsewhere, so that only the GM lifts the fog."""
    game.add("lobby", 1, 1)
    return game


def test_neither_the_room_behind_a_closed_door_nor_a_trap_is_sent(daemon, away):
    rows = "#############", "#.....#.....#", "#.....#.....#", "#.....+.....#", "#############"
    away.draw("a", *rows, kind="interior", environ="dungeon")
    paint(away, 4, 1, "trap")
    paint(away, 7, 3, "trap")
    away.put("a", 5, 3)
    player = away.player(daemon)
    stacks = seen(player)
    assert set(stacks) == player.revealed("a") == box(0, 0, 7, 5)
    assert {tile for stack in stacks.values() for tile in stack} == {"wall", "floor", "door"}
    assert list(player.features("a").values()) == [
        {"id": "door@6,3", "kind": "door", "state": "closed", "type": "door", "x": 6, "y": 3}
    ]


def test_a_secret_door_shows_only_while_it_is_not_secret(daemon, away):
    away.draw("a", *TWO_ROOMS, kind="interior")
    away.add("vault", parent="a")
    away.do("reveal", node="vault")
    paint(away, 4, 2, "wall")
    reveal(away, 0, 0, 5, 5)
    player = away.player(daemon)
    player.call("campaign.subscribe", since=0)
    walled = dict(player.catch_up())
    at = {"node": "a", "x": 4, "y": 2}
    away.apply(
        {"op": "tile.define", "node": "a", "name": "panel", "meaning": "door"},
        {"op": "paint", "tile": "panel"} | at,
        {"op": "link", "to": "vault"} | at,
        {"op": "cell", "poi": "quest"} | at,
        {"op": "feature.set", "id": "hush", "kind": "door", "secret": True} | at,
    )
    assert player.catch_up() == walled
    away.put_feature("a", "hush", secret=None)
    shown = dict(player.catch_up())
    assert shown["paint", "a", "1", 4, 2] == "panel" and shown["links", "a", 4, 2] == "vault"
    assert ("features", "a", "door@4,2") in shown and ("tiles", "a", "panel") in shown
    away.put_feature("a", "hush", secret=True)
    assert player.catch_up() == walled
    for expected in shown, walled:
        away.call("campaign.undo")
        assert player.catch_up() == expected


def test_a_shelf_stays_before_a_secret_door_and_a_torch_is_not_copied(away):
    away.draw("a", *TWO_ROOMS, kind="interior")
    away.do("tile.define", node="a", name="torch")
    for y, tile in (1, "torch"), (2, "interior-shelf"), (3, "torch"):
        paint(away, 4, y, tile, overlay=True)
    away.put_feature("a", "hush", kind="door", x=4, y=2, secret=True)
    away.do("reveal", node="a")
    assert seen(away)[4, 2] == ["wall", "interior-shelf"]


def test_a_hidden_door_tile_is_a_wall_until_it_is_found(away):
    away.draw("a", *TWO_ROOMS, kind="interior")
    away.do(
        "tile.define", node="a", name="panel", meaning="door", traits={"hiddenUntilFound": True}
    )
    paint(away, 4, 2, "panel")
    away.do("reveal", node="a")
    assert seen(away)[4, 2] == ["wall"] and known(away, "door") == []
    away.put_feature("a", "found", kind="trap", x=4, y=2, found=True)
    assert seen(away)[4, 2] == ["panel"] and len(known(away, "door")) == 1


def test_traps_keep_the_pattern_of_a_generated_floor(away):
    away.add("a")
    away.generate(node="a", size="24x18", options={"setting": "crypt", "danger": 0})
    away.do("reveal", node="a")
    before = seen(away)
    floors = [at for at, stack in before.items() if "floor" in stack[-1] and sum(at) % 3 == 0]
    away.apply(*({"op": "paint", "node": "a", "x": x, "y": y, "tile": "trap"} for x, y in floors))
    assert len({before[at][0] for at in floors}) >= 3 and seen(away) == before


def test_a_trap_takes_the_floor_of_its_own_room_until_it_is_found(away):
    away.draw("a", "#######", "#..#..#", "#######", kind="interior")
    away.do("rect", node="a", x=4, y=0, width=3, height=3, tile="interior-boards-1")
    paint(away, 2, 1, "trap")
    away.do("reveal", node="a")
    assert seen(away)[2, 1] == ["floor"]
    paint(away, 1, 1, "floorAlt")
    away.put_feature("a", "pit", kind="trap", x=2, y=1, name="Pit", note="hush", mine=1)
    assert seen(away)[2, 1] == ["floorAlt"] and away.features("a", **PLAYERS) == {}
    away.put_feature("a", "pit", found=True)
    assert seen(away)[2, 1] == ["trap"]
    assert known(away, "trap") == [
        {"id": "trap@2,1", "kind": "trap", "name": "Pit", "found": True, "x": 2, "y": 1}
    ]


def test_an_undiscovered_point_that_is_its_cells_only_tile_is_floor(away):
    away.draw("a", *TWO_ROOMS, kind="interior")
    paint(away, 2, 2, "altar")
    away.do("cell", node="a", x=2, y=2, poi="quest", discoverable=True)
    away.do("reveal", node="a")
    assert seen(away)[2, 2] == ["floor"]


def test_a_trap_on_a_picture_leaves_the_picture(away, tmp_path):
    numbered_sheet(tmp_path / "hall.png", 4, 4)
    image = {"type": "imagelayer", "name": "hall", "image": "hall.png"}
    layers = [image, tile_layer("things", 4, [0] * 16)]
    save(tmp_path / "hall.tmj", tiled_map(layers, [], width=4, height=4))
    away.add("a")
    away.call("node.import", node="a", input={"path": tmp_path / "hall.tmj"})
    paint(away, 1, 1, "trap")
    paint(away, 1, 0, "wall")
    reveal(away, 1, 0, 2, 2)
    bare = ["picture#0"]
    assert seen(away) == {(1, 0): [*bare, "wall"], (2, 0): bare, (1, 1): bare, (2, 1): bare}


def test_a_wall_does_not_point_to_a_room_under_fog(away):
    away.add("a", 9, 9, kind="interior")
    away.do("rect", node="a", x=0, y=0, width=9, height=9, tile="floor")
    away.do("rect", node="a", x=0, y=4, width=9, height=1, tile="interior-wall")
    away.do("rect", node="a", x=4, y=0, width=1, height=4, tile="interior-wall")
    reveal(away, 2, 4, 5, 2)
    assert {seen(away)[x, 4][0] for x in range(2, 7)} == {"interior-wall-h"}
    reveal(away, 4, 3)
    assert seen(away)[4, 4] == away.stack("a", 4, 4) == ["interior-wall-tee-n"]


@pytest.mark.parametrize("slope", [0, 0.5, 1 / 3])
def test_free_walls_tell_nothing_of_how_they_were_drawn(away, slope):
    def line(*xs):
        return [[x, 3 + slope * x] for x in xs]

    away.add("a", 24, 16, kind="interior")
    reveal(away, 2, 3, 18, 12)
    away.put_feature("a", "whole", kind="wall", points=line(0, 24))
    whole = known(away, "wall")
    assert {x for each in whole for x, _ in each["points"]} >= {2, 20}
    assert all(2 <= x <= 20 for each in whole for x, _ in each["points"])
    away.put_feature("a", "whole", points=line(7.25, 3.5, 0), note="hush")
    away.put_feature("a", "rest", kind="wall", points=line(8.5, 17, 24))
    away.put_feature("a", "twice", kind="wall", points=line(10.1, 12.7))
    away.put_feature("a", "behind", kind="wall", points=[[0, 0], [5, 0], [5, 3]])
    away.put_feature("a", "hush", kind="door", points=line(7.25, 8.5), secret=True)
    assert list(away.features("a", **PLAYERS).values()) == whole
    away.put_feature("a", "hush", secret=None, state="locked")
    [door] = known(away, "door")
    assert (door["points"], door["state"]) == (line(7.25, 8.5), "closed")
    assert known(away, "wall") != whole
    away.do("hide", node="a", x=0, y=0, width=12, height=16)
    assert known(away, "door") == []


def test_art_that_spans_is_sent_once_a_cell_under_it_is_revealed(away):
    away.field("a", 8, 8)
    paint(away, 2, 2, "castle", overlay=True, span=3)
    away.do("cell", node="a", x=2, y=2, poi="landmark", note="hush")
    reveal(away, 5, 5)
    assert set(seen(away)) == {(5, 5)}
    reveal(away, 4, 4)
    node = away.call("node.get", node="a", **PLAYERS)
    assert seen(away)[2, 2] == ["castle"] and node["cells"] == {"2,2": {"span": 3}}
    assert set(dict(cells(node["revealed"]))) == {(4, 4), (5, 5)}
    away.do("cell", node="a", x=2, y=2, discoverable=True)
    assert (2, 2) not in seen(away) and away.call("node.get", node="a", **PLAYERS)["cells"] == {}
    away.call("campaign.undo")
    away.do("hide", node="a", x=4, y=4)
    assert set(seen(away)) == {(5, 5)}


def test_players_get_the_rules_of_a_node_whose_parent_they_do_not_know(away):
    away.field("world", 4, 4)
    away.field("land", 4, 4, parent="world")
    away.field("a", 4, 4, parent="land")
    away.do("reveal", node="a")
    for change in {"node": "land", "parent": "world"}, {"node": "land", "parent": None}:
        away.do("node.move", **change)
        shown = away.call("node.get", node="a", **PLAYERS)
        assert shown["rules"] == away.call("node.get", node="a")["rules"] and not shown["parent"]


def test_art_that_spans_follows_the_fog_after_a_trip_through_tiled(daemon, away):
    away.field("a", 8, 8)
    paint(away, 2, 2, "castle", overlay=True, span=3)
    daemon.cli("campaign", "write", away.id, "a", "-o", "a.tmx")
    node = daemon.json("campaign", "add", away.id, "a.tmx", "--name", "Back")["node"]
    away.do("reveal", node=node, x=4, y=4)
    assert seen(away, node)[2, 2] == away.stack(node, 2, 2)[-1:]
