"""A scene made for a cell of a region or a town agrees with it, and joins the campaign."""

import random
from collections import Counter

import pytest

from support.campaigns import cells
from support.play import walked
from support.worlds import SEEDS, family

WET = ("outdoor-water", "outdoor-deep-water", "outdoor-shallows")


class Scene:
    def __init__(self, game, parent, x, y, **params):
        at = {"x": x, "y": y}
        self.result = game.call(
            "node.generate", **{"archetype": "scene", "seed": 1} | params, parent=parent, at=at
        )
        self.id = self.result["node"]
        self.node = game.call("node.get", node=self.id)
        self.tiles = [each for layer in self.node["layers"] for each in cells(layer["paint"])]

    def find(self, *prefixes):
        return {at for at, tile in self.tiles if name_of(tile).startswith(prefixes)}

    def sides(self, *prefixes):
        """How many of their cells lie on each border."""
        borders = Counter()
        for x, y in self.find(*prefixes):
            on = (y == 0, x == self.node["width"] - 1, y == self.node["height"] - 1, x == 0)
            borders.update(side for side, hit in zip("nesw", on, strict=True) if hit)
        return borders

    def room_types(self):
        return {each.get("type") for each in self.node["features"] if each["kind"] == "room"}


def name_of(tile):
    return tile if isinstance(tile, str) else tile["tile"]


def paint(game, x, y, tile, **fields):
    game.do("paint", node="vale", x=x, y=y, tile=tile, **fields)


@pytest.fixture
def vale(game):
    game.field("vale", 7, 7)
    return game


def test_it_has_the_ground_the_ways_and_the_neighbours_of_its_cell(vale):
    paint(vale, 3, 3, "forest-1")
    paint(vale, 3, 3, "river-bridge-h", overlay=True)
    paint(vale, 2, 3, "desert-1")
    bridge = Scene(vale, "vale", 3, 3)
    assert set(bridge.sides("outdoor-road")) == {"w", "e"}
    assert set(bridge.sides(*WET)) == {"n", "s"}
    assert bridge.find("outdoor-bridge") and len(bridge.find("outdoor-oak", "outdoor-birch")) > 10
    assert bridge.sides("outdoor-sand", "outdoor-dune", "outdoor-cracked")["w"] > 15

    paint(vale, 5, 5, "road-corner-nw", overlay=True)
    paint(vale, 5, 6, "water-1")
    paint(vale, 4, 5, "ruins", overlay=True)
    bend = Scene(vale, "vale", 5, 5)
    assert set(bend.sides("outdoor-road")) == {"n", "w"}
    assert bend.sides(*WET)["s"] == bend.node["width"] and not bend.sides(*WET)["n"]
    assert "ruins" not in bend.room_types()
    assert "ruins" in Scene(vale, "vale", 4, 5).room_types()
    assert Scene(vale, "vale", 1, 1, options={"ground": "snow"}).find("outdoor-snow")


def test_the_party_walks_in_and_out_and_later_past(vale):
    vale.put("vale", 2, 3)
    scene = Scene(vale, "vale", 3, 3)
    vale.move(3, 3)
    assert vale.where()[:2] == (scene.id, 0)
    vale.call("party.leave", exit="east")
    assert vale.where() == ("vale", 4, 3)
    assert walked(vale.move(2, 3))[-2:] == [(3, 3), (2, 3)]
    assert vale.where() == ("vale", 2, 3)


def test_a_cell_that_leads_somewhere_still_does(vale):
    vale.add("hall", parent="vale")
    vale.link("vale", "hall", 2, 2, 2, 2)
    scene = Scene(vale, "vale", 3, 3)
    links = vale.plane("vale", "links")
    assert Counter(links.values()) == {"hall": 4, scene.id: 1}
    assert scene.id in (links.get((4, 3)), links.get((3, 4)))

    vale.link("vale", "hall", 0, 0, 7, 7)
    assert "none leads to this one" in Scene(vale, "vale", 3, 3).result["warnings"][0]
    assert set(vale.plane("vale", "links").values()) == {"hall"}


def test_a_town_shows_the_next_building_unless_that_is_undiscovered(vale):
    vale.do("node.update", node="vale", scale="250 ft")
    paint(vale, 3, 1, "inn", overlay=True)
    vale.do("cell", node="vale", x=3, y=1, span=2, poi="settlement")
    scene = Scene(vale, "vale", 4, 3)
    walls = scene.find("interior-wall")
    assert walls and sum(y for _, y in walls) / len(walls) < scene.node["height"] / 2
    vale.do("cell", node="vale", x=3, y=1, discoverable=True)
    assert not Scene(vale, "vale", 3, 3).find("interior-wall")


@pytest.mark.parametrize(
    ("archetype", "options"),
    [("island", {}), ("town", {"environ": "coast", "wallChance": 100, "riverChance": 100})],
)
def test_every_sort_of_cell_gives_a_scene(game, archetype, options):
    top = game.generate(archetype=archetype, size="48x48", options=options)
    stacks = {}
    for layer in game.call("node.get", node=top)["layers"]:
        for at, tile in cells(layer["paint"]):
            stacks[at] = (*stacks.get(at, ()), family(name_of(tile)))
    places = list(stacks)
    random.Random(1).shuffle(places)
    sorts = list({stacks[at]: at for at in places}.values())
    for x, y in sorts + places[:SEEDS]:
        at = {"x": x, "y": y}
        outputs = [{"format": "text", "alone": True}]
        made = game.call(
            "node.preview", archetype="scene", seed=x + y, parent=top, at=at, outputs=outputs
        )
        assert made["files"] and not made.get("warnings"), (at, stacks[x, y])


def test_the_command_takes_the_partys_cell(daemon, vale):
    paint(vale, 2, 3, "swamp-1")
    vale.put("vale", 2, 3)
    made = daemon.json("campaign", "scene", vale.id, "--seed", "1", "--enter")
    assert vale.where()[0] == vale.plane("vale", "links")[2, 3] == made["node"]
    assert "outdoor-bog" in str(vale.call("node.get", node=made["node"])["layers"])
    other = daemon.json("campaign", "scene", vale.id, "vale", "5,5", "--name", "Field")
    assert (other["name"], vale.plane("vale", "links")[5, 5]) == ("Field", other["node"])
