"""Entering and leaving nodes, on small maps and in generated worlds."""

import random

import pytest

from support.campaigns import cells, check_sound
from support.kits import Kit
from support.places import rounds, sample
from support.play import YES, Game, asked
from support.worlds import SEEDS

HALL = ("##+##", "#...#", "#.>.+", "#<..#", "#####")


@pytest.fixture
def realm(game):
    """A world whose two regions meet along part of a side."""
    game.field("world", 12, 12)
    game.field("west", 20, 20, parent="world")
    game.field("east", 10, 10, parent="world")
    game.link("world", "west", 0, 2, 4, 4)
    game.link("world", "east", 4, 4, 2, 2)
    return game


@pytest.mark.parametrize(
    ("start", "link", "landing"),
    [((1, 1), (1, 2), (7, 0)), ((3, 6), (3, 5), (17, 19)), ((4, 2), (3, 2), (19, 2))],
)
def test_a_party_lands_on_the_side_that_it_came_from_and_returns_there(realm, start, link, landing):
    realm.put("world", *start)
    realm.move(*link)
    assert realm.where() == ("west", *landing)
    assert realm.call("party.get")["miniMap"] == {
        "node": "world", "x": link[0], "y": link[1],
        "block": {"x": 0, "y": 2, "width": 4, "height": 4},
    }  # fmt: skip
    side = "north" if landing[1] == 0 else "south" if landing[1] == 19 else "east"
    realm.call("party.leave", exit=side)
    assert realm.where() == ("world", *start)


def test_edges_need_ground_beyond_and_cross_where_a_region_lies(daemon, realm):
    realm.put("west", 15, 2)
    exits = realm.exits()
    assert {name: each["inReach"] for name, each in exits.items()} == {
        "north": True, "east": True, "south": False,
    }  # fmt: skip
    assert (exits["east"]["to"], exits["east"]["crosses"]) == ("world", False)
    assert asked(realm.call("party.leave")) == {"exit": ["north", "east", "south"]}
    realm.put("west", 19, 18)
    assert (realm.exits()["east"]["to"], realm.exits()["east"]["crosses"]) == ("east", True)
    assert "to" not in realm.exits(view="players")["east"]
    realm.call("party.leave", exit="east")
    assert realm.where() == ("east", 2, 7)
    assert realm.call("node.get", node="east")["entries"] == {"party": {"x": 4, "y": 5}}
    assert realm.exits(view="players")["west"]["name"] == "west"


def test_one_who_leaves_towards_the_open_sea_stays_on_their_own_shore(realm):
    realm.do("rect", node="world", x=0, y=0, width=12, height=11, tile="deep-water-1")
    realm.do("rect", node="world", x=0, y=2, width=4, height=4, tile="grass-1")
    realm.put("west", 7, 0)
    realm.call("party.leave", exit="north")
    assert realm.where() == ("world", 1, 2)


def test_a_player_leaves_only_by_an_edge_within_reach(daemon, realm):
    realm.character("Ada")
    realm.call("party.split")
    realm.put("west", 10, 10)
    ada = realm.player(daemon)
    assert "within reach" in ada.refusal("party.leave", exit="north").message
    realm.put("west", 19, 15, character="ada")
    assert ada.call("party.leave", exit="east")["node"] == "east"
    assert realm.where() == ("west", 10, 10)


def test_each_traveller_leaves_by_the_mouth_that_they_came_in_by(game):
    game.field("a", 20, 9)
    game.draw("cave", *HALL, parent="a", kind="interior")
    game.link("a", "cave", 3, 4)
    game.link("a", "cave", 15, 4, 2, 2)
    game.character("Ada")
    game.put("a", 3, 3)
    game.move(3, 4)
    assert game.where() == ("cave", 2, 0)
    game.call("party.split")
    game.put("a", 17, 5, character="ada")
    game.move(16, 5, character="ada")
    assert game.where(character="ada") == ("cave", 4, 2)
    assert game.exits().keys() == {"2,0", "4,2"}
    game.move(2, 0, character="ada")
    assert game.where(character="ada") == ("a", 16, 3)
    game.move(4, 2)
    assert game.where() == ("a", 4, 4)


@pytest.mark.parametrize(("stairs", "back"), [((2, 2), (1, 3)), ((1, 3), (2, 2))])
def test_stairs_lead_back_only_the_way_that_they_came(game, stairs, back):
    game.draw("ground", *HALL, kind="interior")
    game.draw("other", *(row.replace("+", "#") for row in HALL), parent="ground", kind="interior")
    game.link("ground", "other", *stairs)
    game.put("ground", 1, 1)
    game.move(*stairs)
    assert game.where() == ("other", *back)
    assert list(game.exits()) == ["{},{}".format(*back)]
    assert game.move(*stairs)["node"] == "other"
    game.move(*back)
    assert game.where() == ("ground", *stairs)


def test_a_forced_move_stops_in_the_doorway(game):
    game.field("a", 9, 9)
    game.draw("cell", "##+##", "#####", "#...#", "#####", parent="a", kind="interior")
    game.link("a", "cell", 4, 4)
    game.put("cell", 2, 2)
    assert game.move(2, 0)["node"] == "cell"
    game.move(2, 0)
    assert game.where() == ("a", 4, 3)


def test_warnings_come_in_the_order_to_mend_them_and_nobody_is_stranded(game):
    def warnings():
        return {
            each["node"]: (each["kind"], each["message"].split("paint ")[-1][:9])
            for each in game.call("campaign.warnings")["warnings"]
        }

    game.draw("top", '>  "', kind="region")
    game.draw("crypt", "###", "#.#", "###", parent="top", kind="interior")
    game.field("isle", 3, 3, parent="top")
    assert {kind for kind, _ in warnings().values()} == {"unlinked"}
    game.link("top", "crypt", 0, 0)
    game.link("top", "isle", 3, 0)
    assert warnings() == {"crypt": ("sealed", "stairs up"), "isle": ("stranded", "ground in")}
    game.put("crypt", 1, 1)
    assert list(game.exits()) == ["fallback"] and game.exits(view="players") == {}
    assert game.call("party.leave")["node"] == "top"
    game.do("paint", node="top", x=0, y=0, tile="grass")
    game.do("paint", node="top", x=2, y=0, tile="grass")
    assert warnings() == {"crypt": ("sealed", "a door on")}
    game.do("paint", node="crypt", x=1, y=2, tile="door")
    assert warnings() == {}


@pytest.mark.own_daemon
def test_walking_into_a_site_generates_it_in_the_same_change(daemon, game):
    top = game.generate(archetype="town", size="medium")
    game.character("Ada")
    game.call("party.split")
    game.do("reveal", node=top)
    before = game.state()
    (x, y), site = next(iter(game.plane(top, "links").items()))
    assert game.move(x, y, preview=True)["site"] == site
    ada = game.player(daemon)
    result = ada.move(x, y)
    assert (result["node"], result["name"]) == (site, before["sites", top, site]["title"])
    check_sound(game.state())
    game.call("campaign.undo", revision=result["revision"])
    assert game.state() == before
    game.connection.call("plugins.unload", id="building")
    assert "building" not in ada.refusal("party.move", x=x, y=y).message
    assert "building" in game.refusal("party.move", x=x, y=y, answers=YES).message


def test_a_change_point_leads_into_a_house_and_back(game, tmp_path):
    Kit(tmp_path, "inside").frame().block("bed-01", 2, 1, quantity=3).write()
    town = Kit(tmp_path).terrain("path").frame()
    town.house(quantity=2, freeSpaceAround=2, door={"compositeFileNames": "inside"})
    request = town.request(mapsInformation=[{"mapName": "t", "mapTitle": "T"}], mainPathSize=3)
    top = game.generate(archetype="composite", optionsFile=request["optionsFile"])
    (x, y), house = next(iter(game.plane(top, "links").items()))
    result = game.move(x, y, answers={"fogged": "go", "night": "go"})
    assert result["node"] == house
    back = game.call("party.leave", exit=next(iter(game.exits())))
    assert (back["node"], abs(back["x"] - x) + abs(back["y"] - y)) == (top, 1)


class Bot:
    """Walks into and back out of every node, and never lets the GM force its way."""

    def __init__(self, game, seed, breadth):
        """It takes up to `breadth` of the ways on from each node."""
        self.game, self.rng, self.breadth = game, random.Random(seed), breadth
        self.entered = set()
        game.call("campaign.subscribe")
        game.revision = game.call("campaign.get")["revision"]

    def act(self, method, **params):
        game = self.game
        origin = game.where()[0]
        result = game.connection.ask(
            method, campaign=game.id, answers={"fogged": "go", "night": "go"}, **params
        )
        assert result["moved"], result
        node, x, y = result["node"], result["x"], result["y"]
        stack = game.stack(node, x, y)
        assert stack and not any("wall" in tile or "deep" in tile for tile in stack), stack
        self.check_fog(origin, node)
        return node

    def check_fog(self, *own):
        """Fog lifts only where the party was and is, and from links down to it."""
        game = self.game
        changes = [each["params"] for each in game.connection.notifications]
        game.connection.notifications.clear()
        assert len(changes) == 1
        for item in changes[0]["changes"]:
            if item["path"][0] == "revealed" and (node := item["path"][1]) not in own:
                links = game.plane(node, "links")
                assert {links[cell] for cell, _ in cells(item)} <= {*own, *self.above(own[1])}

    def above(self, node):
        while node := self.game.call("node.get", node=node, area={"x": 0, "y": 0}).get("parent"):
            yield node

    def clear_the_way(self, node):
        """Locks, portcullises and traps would stop a walk, and have tests of their own."""
        game = self.game
        features = game.connection.ask("node.get", campaign=game.id, node=node)["features"]
        changes = {"door": {"state": "open"}, "trap": {"found": True}}
        ops = [
            {"op": "feature.set", "node": node, "id": each["id"]} | changes[each["kind"]]
            for each in features
            if each["kind"] == "trap"
            or each.get("state") == "locked"
            or each.get("type") == "portcullis"
        ]
        if ops:
            game.apply(*ops)
            game.connection.notifications.clear()

    def explore(self, node):
        self.entered.add(node)
        self.clear_the_way(node)
        doors = {}
        for cell, to in self.game.plane(node, "links").items():
            doors.setdefault(to, []).append(cell)
        doors.pop(next(self.above(node), None), None)
        for child, block in self.rng.sample(list(doors.items()), min(self.breadth, len(doors))):
            x, y = self.rng.choice(block)
            assert self.act("party.move", x=x, y=y) == child
            self.explore(child)
            self.leave(node)

    def leave(self, parent):
        """By any exit; after a few borders, by one that leads to the parent."""
        for turn in range(50):
            exits = list(self.game.exits().values())
            assert exits and all(each["kind"] != "fallback" for each in exits)
            home = [each for each in exits if not each["crosses"]]
            exit = self.rng.choice(home if home and turn else exits)
            if exit["kind"] == "tile":
                here = self.act("party.move", x=exit["x"], y=exit["y"])
            else:
                here = self.act("party.leave", exit=exit["exit"])
            assert here == exit["to"]
            if here == parent:
                return
        raise AssertionError("it never got out")


@pytest.mark.parametrize("seed", range(max(rounds(20), 4)))
def test_a_bot_walks_into_and_out_of_the_nodes_of_a_world(daemon, seed):
    game = Game(daemon.connect())
    size = ("medium", "large", "vast")[seed % 3] if SEEDS > 40 else "small"
    top = game.generate(archetype="world", seed=seed, size=size, depth=seed % 2)
    game.call("party.teleport", node=top)
    bot = Bot(game, seed, 5 if SEEDS > 40 else 2)
    bot.explore(top)
    nodes = game.call("campaign.get")["nodes"]
    assert bot.entered <= {node["id"] for node in nodes} and len(bot.entered) > 4
    assert game.call("campaign.warnings")["warnings"] == []
    print(f"seed {seed}: {len(bot.entered)} nodes")


def test_a_bot_walks_a_campaign_builder_export(daemon):
    connection = daemon.connect()
    path = sample("campaign-builder/campaign.json")
    game = Game(connection, connection.call("campaign.import", path=path)["campaign"])
    bot = Bot(game, 1, 7)
    bot.explore("world")
    assert len(bot.entered) == 7
