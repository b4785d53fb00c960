"""A world's realms, towns, roads and names, and how each region agrees with them."""

from collections import Counter

import pytest

from support.campaigns import cells
from support.daemon import Refusal
from support.maps import flood
from support.worlds import (
    OPPOSITE,
    SEEDS,
    STEPS,
    arms,
    family,
    generate,
    step,
)
from test_outdoors import follow, loose_ends, roads, water

TOWNS = ("city", "settlement", "port", "village")
HEIGHTS = {"mountain", "snow-mountain", "volcanic", "hills", "snow-hills", "badlands"}
GROUNDS = {
    **dict.fromkeys(("sea", "bay", "lake"), frozenset({"water", "deep-water"})),
    "range": HEIGHTS,
    "forest": {"forest", "taiga", "jungle"},
    "marsh": {"swamp"},
    "desert": {"desert", "badlands"},
}
SIZES = ("medium", "small", "large", "medium", "huge")


def worlds(client, folder, depth):
    """Two of them, and in a sweep a fifth as many as it has seeds."""
    for seed in range(1, (SEEDS // 5 if SEEDS > 25 else 2) + 1):
        made = generate(client, folder, "world", seed, SIZES[(seed - 1) % 5], depth=depth)
        yield seed, next(iter(made.values())), made


def of_kind(features, kind):
    return [each for each in features if each["kind"] == kind]


def cell_of(feature):
    return feature["x"], feature["y"]


def named(place):
    return {each["name"]: each for each in of_kind(place.features, "place")}


def labels(place):
    return {each["name"]: each for each in of_kind(place.features, "label")}


class Block:
    """The cells of a world that lead to a region, and where they lie in it."""

    def __init__(self, links, target, width):
        self.cells = {cell for cell, to in links.items() if to == target}
        self.origin = tuple(min(axis) for axis in zip(*self.cells, strict=True))
        self.factor = width // (max(x for x, _ in self.cells) - self.origin[0] + 1)

    def parent(self, cell):
        return tuple(start + at // self.factor for start, at in zip(self.origin, cell, strict=True))

    def gate(self, cell, side):
        """The region's cell in the middle of one side of a world's cell."""
        within = {-1: 0, 0: self.factor // 2, 1: self.factor - 1}
        return tuple(
            (at - start) * self.factor + within[way]
            for at, start, way in zip(cell, self.origin, STEPS[side], strict=True)
        )


def test_each_realm_has_a_capital_and_roads_join_those_of_a_land_mass(client, tmp_path):
    for seed, world, _ in worlds(client, tmp_path, 0):
        land, network = world.stacks.keys() - water(world), roads(world)
        assert land <= world.links.keys(), seed
        assert not loose_ends(network)
        places = named(world).values()
        assert {cell_of(each): each["type"] for each in places} == world.find(
            *TOWNS, "castle", "ruins"
        )
        capitals = {each["realm"]: cell_of(each) for each in places if each.get("capital")}
        realms = {name: each for name, each in labels(world).items() if each["type"] == "realm"}
        assert capitals.keys() == realms.keys() == {s["title"] for s in world.sites.values()}
        assert len(realms) > 1 and any(name.removeprefix("The ") in world.story for name in realms)
        for each in places:
            cell = cell_of(each)
            assert world.sites[world.links[cell]]["title"] == each["realm"]
            if each["type"] == "port":
                assert any(step(cell, side) in water(world) for side in STEPS)
            if each.get("capital"):
                assert each["name"] in realms[each["realm"]]["text"]
                mass = flood(cell, land)
                served = {cell_of(p) for p in places if p["type"] != "ruins"} & mass
                assert follow(network, cell) >= served, seed


def test_a_realms_text_names_just_its_neighbours(client, tmp_path):
    world = next(iter(generate(client, tmp_path, "world", 3, "medium", regions=5).values()))
    wet = water(world)
    owners = {at: world.sites[to]["title"] for at, to in world.links.items() if at not in wet}
    met = {(own, owners.get(step(at, side), own)) for at, own in owners.items() for side in STEPS}
    realms = {name: labels(world)[name]["text"] for name in set(owners.values())}
    assert len(realms) >= 5
    for name, text in realms.items():
        told = text.partition("It borders")[2]
        assert {other for other in realms if other.removeprefix("The ") in told} == {
            other for own, other in met if own == name != other
        }


def test_a_label_lies_on_what_it_names(client, tmp_path):
    maps = [world for _, world, _ in worlds(client, tmp_path, 0)]
    maps += generate(client, tmp_path, "highlands", 1, "vast").values()
    seen = Counter()
    for place in maps:
        for label in labels(place).values():
            kind = label["type"]
            seen[kind] += 1
            for x, y in label["points"]:
                stack = place.stacks[int(x), int(y)]
                if kind == "realm":
                    assert place.sites[place.links[int(x), int(y)]]["title"] == label["name"]
                elif kind == "river":
                    assert any(tile.startswith("river-") for tile in stack)
                elif kind in GROUNDS:
                    assert family(stack[0]) in GROUNDS[kind], label
                else:
                    assert "water" not in stack[0], label
    assert seen.keys() >= {"realm", "sea", "river", "range", "forest"}


def check_region(world, region):
    block = Block(world.links, region.name, region.width)
    here = named(region)
    theirs = {name: each for name, each in named(world).items() if cell_of(each) in block.cells}
    for name, each in theirs.items():
        cell = cell_of(here[name])
        assert block.parent(cell) == cell_of(each)
        assert [here[name].get(key) for key in ("type", "capital", "realm", "text")] == [
            each.get(key) for key in ("type", "capital", "realm", "text")
        ]
        assert region.sites[region.links[cell]]["title"] == name
    own = Counter(each["type"] for name, each in here.items() if name not in theirs)
    assert own["village"] and not own.keys() & {"city", "settlement", "port"}

    # Neighbours both use the middle of the side that they share, so their roads meet.
    above, network = roads(world), roads(region)
    gates = {
        (block.gate(cell, side), side): cell
        for cell in above.keys() & block.cells
        for side in above[cell]
        if step(cell, side) not in block.cells
    }
    assert loose_ends(network) == {(cell, step(cell, side)) for cell, side in gates}
    inside = {cell: sides for cell, sides in above.items() if cell in block.cells}
    ends = {cell: parent for (cell, _), parent in gates.items()}
    ends |= {cell_of(here[name]): cell_of(each) for name, each in theirs.items()}
    for cell, parent in ends.items():
        joined = follow(inside, parent)
        assert follow(network, cell) >= {end for end, at in ends.items() if at in joined}
    shown = {block.parent(cell) for cell in network}
    assert all(
        cell in shown or any(step(cell, side) in shown for side in OPPOSITE) for cell in inside
    )


def test_a_region_has_the_places_roads_and_names_of_its_realm(client, tmp_path):
    repeated = 0
    for seed, world, made in worlds(client, tmp_path, 1):
        for name in world.sites:
            print(seed, name)
            check_region(world, made[name])
            assert made[name].story == labels(world)[made[name].title]["text"]
            for title, label in labels(world).items():
                within = {world.links.get((int(x), int(y))) for x, y in label["points"]} == {name}
                if within and label["type"] in ("forest", "range", "marsh", "desert"):
                    assert labels(made[name])[title]["type"] == label["type"]
                    repeated += 1
    assert repeated


def test_no_name_repeats_in_a_world_and_towns_follow_their_rank(client, tmp_path):
    made = generate(
        client, tmp_path, "world", 4, "14x14", depth=2, culture="norse", regions=2, regionCells=30
    )
    world = next(iter(made.values()))
    above = {each["name"] for each in world.features}
    names = [world.title, *(each["name"] for each in world.features)]
    sizes = {"city": ("large", "huge"), "village": ("small", "medium")}
    for region in (made[name] for name in world.sites):
        names += [each["name"] for each in region.features if each["name"] not in above]
        for place in named(region).values():
            if place["type"] not in TOWNS:
                continue
            site = region.sites[region.links[cell_of(place)]]
            town, options = made[site["name"]], site["options"]
            names += [each["title"] for each in town.sites.values()]
            names += labels(town)
            assert options["culture"] == "norse"
            if place.get("capital"):
                assert site["size"] in ("huge", "vast")
                assert town.find("castle") and town.find("town-wall")
            else:
                assert site["size"] in sizes.get(place["type"], ("medium", "large"))
            assert options["nearby"]
            for near in options["nearby"]:
                other = named(region)[near["name"]]
                dx, dy = other["x"] - place["x"], other["y"] - place["y"]
                assert near["miles"] == round(4 * (dx * dx + dy * dy) ** 0.5)
                wrong = [("east", -dx), ("west", dx), ("south", -dy), ("north", dy)]
                assert not any(word in near["direction"] and off >= 0 for word, off in wrong)
    assert len(names) > 300 and len(world.sites) > 1
    assert [name for name, count in Counter(names).items() if count > 1] == []


@pytest.mark.parametrize(
    ("options", "least", "most"),
    [({"regions": 1}, 1, 1), ({"regions": 6}, 5, 6), ({"regionCells": 30, "regions": 40}, 12, 40)],
)
def test_options_set_the_number_of_realms(client, tmp_path, options, least, most):
    made = generate(client, tmp_path, "world", 1, "medium", islandCells=10**6, **options)
    assert least <= len(next(iter(made.values())).sites) <= most


def test_a_guide_without_roads_or_places_gets_settlements_of_its_own(client, tmp_path):
    guide = [
        "-grass grass grass forest",
        *["grass grass grass grass"] * 2,
        "water grass hills -hills",
    ]
    (region,) = generate(client, tmp_path, "wilderness", 1, "large", guide=guide).values()
    assert len(region.find(*TOWNS)) == 2 and not loose_ends(roads(region))
    stray = [{"kind": "place", "type": "city", "x": 4, "y": 0}]
    with pytest.raises(Refusal, match=r"guideFeatures\[0\] needs an x and a y within the guide"):
        generate(client, tmp_path, "wilderness", 1, "large", guide=guide, guideFeatures=stray)


def test_a_region_that_a_campaign_makes_anew_follows_the_world_as_it_is_now(table):
    def find(node, kind):
        return {each["name"]: each for each in of_kind(table.features(node).values(), kind)}

    def exits(node):
        ways = dict(cells(table.call("node.get", node=node)["layers"][2]["paint"]))
        ground = dict(cells(table.call("node.get", node=node)["layers"][0]["paint"]))
        return {
            cell
            for cell, tile in ways.items()
            if tile.startswith("road-")
            and any(step(cell, side) not in ground for side in arms(tile))
        }

    top = table.generate(archetype="world", seed=2, size="small", depth=1)
    links = dict(cells(table.call("node.get", node=top)["links"]))
    capital = next(each for each in find(top, "place").values() if each.get("capital"))
    region = links[cell_of(capital)]
    inherited = find(region, "label").keys() & find(top, "label").keys()
    before = exits(region)
    table.do("feature.set", node=top, id=capital["id"], name="Newhaven")
    table.generate(node=region, archetype="frontier", seed=9)
    block = Block(links, region, table.call("node.get", node=region)["width"])
    again = find(region, "place")
    assert again["Newhaven"]["capital"] and capital["name"] not in again
    for name, each in find(top, "place").items():
        if cell_of(each) in block.cells:
            assert block.parent(cell_of(again[name])) == cell_of(each)
    assert inherited and find(region, "label").keys() >= inherited
    assert exits(region) == before

    at = {"x": capital["x"] - 1, "y": capital["y"] - 1, "width": 3, "height": 3}
    close = table.generate(parent=top, at=at, archetype="wilderness", seed=1)
    third = table.call("node.get", node=close)["width"] // 3
    assert [each // third for each in cell_of(find(close, "place")["Newhaven"])] == [1, 1]
    assert exits(close)
