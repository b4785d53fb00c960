"""Play in the streets of a town, and what players learn of places and labels."""

import json

import pytest

from support.campaigns import cells
from support.play import box, disc

STEPS = (0, -1), (1, 0), (0, 1), (-1, 0)


@pytest.fixture
def street(game):
    """Two houses wall to wall, of which the western has its door to the north."""
    game.field("town", 40, 30, scale="20 ft")
    game.draw("home", "##+##", "#...#", "#####", parent="town", kind="interior")
    for layer in "roofs", "doors":
        game.do("layer.add", node="town", id=layer, name=layer)
    pieces = ("corner-se", "tee-s", "corner-sw"), ("corner-ne", "tee-n", "corner-nw")
    roof = {"op": "paint", "node": "town", "layer": "roofs"}
    game.apply(
        *(
            roof | {"x": 20 + u, "y": 10 + v, "tile": f"town-tile-{pieces[v][u % 3]}"}
            for u, v in box(0, 0, 6, 2)
        )
    )
    game.do("paint", node="town", layer="doors", x=21, y=10, tile="town-door")
    game.link("town", "home", 20, 10, 3, 2)
    return game


def test_a_house_is_seen_whole_and_without_the_next(street):
    street.put("town", 11, 10)
    assert street.revealed("town") == disc(11, 10, 9) | box(20, 10, 3, 2)


def test_a_walk_to_a_roof_goes_in_by_the_door_and_comes_out_before_it(daemon, street):
    street.character("Ada")
    street.put("town", 21, 14)
    street.call("party.split")
    ada = street.player(daemon)
    assert ada.move(22, 11, preview=True)["path"][-1] == {"x": 21, "y": 10}
    assert ada.move(22, 11)["node"] == "home"
    ada.move(2, 1)
    ada.move(2, 0)
    assert ada.where() == ("town", 21, 9)
    assert ada.refusal("party.move", x=24, y=11).kind == "invalid-input"


def test_a_walk_through_town_takes_minutes(street):
    street.put("town", 0, 25)
    assert [street.move(x, 25)["minutes"] for x in (1, 39)] == [1, 4]


def test_a_generated_house_is_left_onto_the_street_at_its_door(game):
    top = game.generate(archetype="town", size="small", seed=2)
    town = game.call("node.get", node=top)
    layers = {layer["name"]: dict(cells(layer["paint"])) for layer in town["layers"]}
    links = dict(cells(town["links"]))
    game.call("party.teleport", node=top)
    assert len(layers["doors"]) == len(town["sites"]) >= 5
    for x, y in layers["doors"]:
        site = links[x, y]
        assert game.move(*max(at for at in links if links[at] == site))["node"] == site
        door = next(iter(game.exits()))
        out = game.call("party.leave", exit=door, answers={"night": "go"})
        at = out["x"], out["y"]
        assert out["node"] == top and (at[0] - x, at[1] - y) in STEPS
        assert at in layers["ways"] or layers["ground"][at].startswith("plaza")


INN = {"kind": "place", "x": 21, "y": 10, "name": "The Ladle", "type": "inn"}
WARD = {"kind": "label", "name": "Docks", "type": "district", "points": [[15.5, 10], [40, 30]]}


def known(game):
    features = game.features("town", view="players").values()
    return [{key: each[key] for key in each if key != "id"} for each in features]


def test_players_learn_a_name_where_they_have_been_and_nothing_else_of_it(street):
    hush = {"text": "hush", "note": "hush"}
    street.put_feature("town", "hush-1", **INN, **hush, keeper="hush", rumours=["hush"], number=7)
    street.put_feature("town", "hush-2", **WARD, **hush, culture="hush")
    street.put("town", 2, 2)
    assert known(street) == []
    street.put("town", 15, 10)
    assert known(street) == [INN]
    street.do("reveal", node="town", x=39, y=29)
    assert known(street) == [WARD, INN]
    assert "hush" not in json.dumps(street.call("node.get", node="town", view="players"))
    street.put_feature("town", "hush-2", name="Quays")
    assert known(street) == [WARD | {"name": "Quays"}, INN]
    street.do("hide", node="town", x=39, y=29)
    assert known(street) == [INN]


def test_a_secret_or_undiscovered_place_has_no_name_for_players(street):
    street.put("town", 15, 10)
    street.put_feature("town", "inn", **INN, secret=True)
    assert known(street) == []
    street.put_feature("town", "inn", secret=None)
    assert known(street) == [INN]
    street.do("cell", node="town", x=21, y=10, poi="shop", discoverable=True)
    assert known(street) == []
