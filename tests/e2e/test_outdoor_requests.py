"""Towns and open country that are asked for by what they hold."""

from collections import Counter

import pytest

from support.daemon import Refusal
from support.maps import flood
from support.worlds import family, generate

SEEDS = range(1, 6)
RAMPARTS = ("town-wall-", "town-gate-", "town-water-gate-")


def make(client, folder, archetype, seed, size=None, **options):
    return next(iter(generate(client, folder, archetype, seed, size, **options).values()))


def count(place, name):
    return sum(tile == name for tile in place.find(name).values())


@pytest.mark.parametrize("houses", [0, 3, 12, 80])
def test_a_village_has_exactly_its_houses(client, tmp_path, houses):
    for seed in SEEDS:
        village = make(client, tmp_path, "town", seed, houses=houses, environ="coast")
        assert count(village, "house") + count(village, "cottage") == houses


def test_buildings_are_counted_by_kind(client, tmp_path):
    asked = {"temple": 3, "inn": 0, "farm": 1, "windmill": 2, "graveyard": 2, "cottage": 4}
    for seed in SEEDS:
        town = make(client, tmp_path, "town", seed, buildings=asked)
        assert {kind: count(town, kind) for kind in asked} == asked


def test_a_castle_stands_within_the_walls_and_opens_into_one(client, tmp_path):
    for seed in SEEDS:
        city = make(client, tmp_path, "town", seed, "large", castle=True, wallChance=100)
        [(x, y)] = city.find("castle")
        outside = flood(city.start, city.stacks.keys() - city.find(*RAMPARTS).keys())
        assert (x, y) not in outside and city.sites[city.links[x, y]]["archetype"] == "castle"
    assert len(generate(client, tmp_path, "town", 1, depth=1, houses=0, farms=0, castle=True)) > 3


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ("12x12", {"houses": 60}, r"house: only \d+ of 60 find room"),
        ("4x4", {"castle": True}, "the castle finds no room"),
        (None, {"buildings": {"casino": 1}}, 'no "casino"; it has: inn, tavern'),
        (None, {"houses": 3, "buildings": {"cottage": 1}}, "cannot count them too"),
        (None, {"river": "none", "buildings": {"watermill": 1}}, "they need a river"),
    ],
)
def test_what_a_town_cannot_hold_is_refused(client, tmp_path, size, options, message):
    with pytest.raises(Refusal, match=message):
        make(client, tmp_path, "town", 1, size, **options)


@pytest.mark.parametrize(
    ("archetype", "options", "biome"),
    [("wetlands", {}, "swamp"), ("wilderness", {"biome": "jungle"}, "jungle")],
)
def test_a_main_biome_covers_most_of_the_land(client, tmp_path, archetype, options, biome):
    for seed in SEEDS:
        place = make(client, tmp_path, archetype, seed, **options)
        grounds = Counter(family(stack[0]) for stack in place.stacks.values())
        assert grounds[biome] > (grounds.total() - grounds["water"] - grounds["deep-water"]) / 2


def test_lands_and_places_lie_where_they_are_asked_for(client, tmp_path):
    lands = {"north": "mountain", "southwest": "swamp", "east": "water"}
    places = [{"kind": "city", "side": "center"}, {"kind": "port", "count": 2}]
    places += [{"kind": "mine", "side": "west"}, {"kind": "dungeon", "side": "south"}]
    for seed in SEEDS:
        realm = make(client, tmp_path, "wilderness", seed, "36x36", lands=lands, places=places)
        assert sum(y < 12 for _, y in realm.find("mountain-")) > 100
        assert sum(x < 12 and y >= 24 for x, y in realm.find("swamp-")) > 70
        assert sum(x >= 24 for x, _ in realm.find("water-", "deep-water-")) > 200
        assert any(12 <= x < 24 and 12 <= y < 24 for x, y in realm.find("city"))
        assert count(realm, "port") >= 2
        assert any(x < 12 for x, _ in realm.find("mine"))
        assert any(y >= 24 for _, y in realm.find("dungeon"))
    with pytest.raises(Refusal, match='no room for 1 of "port"'):
        make(client, tmp_path, "desert", 1, water=0, rivers=0, places=[{"kind": "port"}])
