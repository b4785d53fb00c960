"""Worlds and regions as hex maps. Neighbours are worked out here from the hexes' middles."""

import io
import json
import math
import os
import re

import pytest
from PIL import Image

from support.daemon import contents
from support.maps import flood, load, rasterize
from support.worlds import Place, family

SWEEP = int(os.environ.get("MAPWRIGHT_SWEEP", 0)) // 10
SIZES = ("small", "medium", "large")
CHOICES = ({}, {"hexTop": "pointy"}, {"hexSize": "2"}, {"hexSize": "0.7", "hexTop": "pointy"})
WATER = ("water", "deep-water")
BEARINGS = {
    "flat": {"n": 0, "ne": 60, "se": 120, "s": 180, "sw": 240, "nw": 300},
    "pointy": {"ne": 30, "e": 90, "se": 150, "sw": 210, "w": 270, "nw": 330},
}


class HexMap(Place):
    def __init__(self, path):
        super().__init__(path)
        self.top = "flat" if load(path)["staggeraxis"] == "x" else "pointy"
        self.land = {at for at, stack in self.stacks.items() if family(stack[0]) not in WATER}

    def middle(self, cell):
        x, y = cell
        if self.top == "flat":
            return x * math.sqrt(0.75), y + x % 2 / 2
        return x + y % 2 / 2, y * math.sqrt(0.75)

    def beside(self, cell, side):
        angle, (x, y) = math.radians(BEARINGS[self.top][side]), self.middle(cell)
        x, y = x + math.sin(angle), y - math.cos(angle)
        if self.top == "flat":
            column = round(x / math.sqrt(0.75))
            return column, round(y - column % 2 / 2)
        row = round(y / math.sqrt(0.75))
        return round(x - row % 2 / 2), row

    def network(self, name):
        """The hexes that each piece leads to."""
        pieces = self.find(f"hex-{name}-")
        return {
            at: {self.beside(at, s) for s in piece.split("-")[2:]} for at, piece in pieces.items()
        }


def parts(network):
    left = set(network)
    while left:
        part, ring = set(), {left.pop()}
        while ring:
            part |= ring
            ring = set().union(*(network[at] for at in ring)) & network.keys() - part
        left -= part
        yield part


def places_of(client, path):
    found = client.call("map.features", input={"path": str(path)})["features"]
    return {each["name"]: each for each in found if each["kind"] == "place"}


def cell_of(feature):
    return feature["x"], feature["y"]


def convert(client, path, out, **params):
    job = {"input": {"path": str(path)}, "outputs": [{"path": str(out)}]}
    return client.call("map.convert", **job, **params)


def world(client, folder, seed=1, size="small"):
    path = folder / "world.json"
    client.call(
        "map.generate", archetype="world", seed=seed, size=size, outputs=[{"path": str(path)}]
    )
    return path


def check_ways(square, hexes, before, after):
    rivers, roads = hexes.network("river"), hexes.network("road")
    for network in (rivers, roads):
        assert network.keys() <= hexes.land
        for at, ends in network.items():
            assert all(at in network.get(end, ()) for end in ends & hexes.land), at
    is_whole = len(square.stacks) == square.width * square.height
    for river in parts(rivers):
        ends = [end for at in river for end in rivers[at]]
        assert sum(end in river for end in ends) == 2 * (len(river) - 1), "it has a loop"
        assert not is_whole or set(ends) - hexes.land, f"the river at {min(river)} has no mouth"
    road_of = {at: min(part) for part in parts(roads) for at in part}
    paved = square.find("road-", "river-bridge", "river-ford").keys()
    for name, place in before.items():
        if cell_of(place) in paved:
            joined = flood(cell_of(place), paved)
            others = [other for other in before if cell_of(before[other]) in joined]
            found = {road_of.get(cell_of(after[other]), other) for other in others}
            assert len(found) == 1, f"{name} has lost a road"


def check(client, path, **params):
    out = path.with_name("hexes.json")
    convert(client, path, out, hex=True, **params)
    square, hexes = Place(path), HexMap(out)
    before, after = places_of(client, path), places_of(client, out)
    assert client.call("map.validate", input={"path": str(out)})["valid"]
    assert after.keys() == before.keys()
    assert len({cell_of(place) for place in after.values()}) == len(after)
    for name, place in after.items():
        old, new = cell_of(before[name]), cell_of(place)
        assert new in hexes.land and place.get("text") == before[name].get("text")
        assert hexes.stacks[new][-1] == square.stacks[old][-1]
        assert hexes.links.get(new) == square.links.get(old)
        assert abs(new[0] / hexes.width - old[0] / square.width) < 3.5 / hexes.width
    assert set(hexes.links.values()) == set(square.links.values())
    assert hexes.sites == square.sites and hexes.start in hexes.land
    land = sum(family(stack[0]) not in WATER for stack in square.stacks.values())
    share = len(hexes.land) / hexes.width / hexes.height
    assert share == pytest.approx(land / square.width / square.height, abs=0.06)
    check_ways(square, hexes, before, after)
    return hexes


@pytest.mark.parametrize("seed", range(1, 3 + SWEEP))
def test_a_world_keeps_its_places_rivers_and_roads(client, tmp_path, seed):
    path = world(client, tmp_path, seed, SIZES[seed % 3] if seed > 2 else "small")
    check(client, path, **CHOICES[seed % 4])
    if seed > 1:
        region = tmp_path / "region.json"
        site = next(iter(Place(path).sites.values()))["title"]
        client.call(
            "map.expand", input={"path": str(path)}, site=site, outputs=[{"path": str(region)}]
        )
        check(client, region, **CHOICES[seed // 4 % 4])


def test_tiled_draws_it_without_gaps_and_it_reads_back(client, tmp_path):
    path = world(client, tmp_path)
    for name in ("a.tmx", "b.tmx"):
        convert(client, path, tmp_path / name, hexSize="24mi")
    convert(client, tmp_path / "a.tmx", tmp_path / "c.tmx")
    convert(client, tmp_path / "c.tmx", tmp_path / "c.json")
    convert(client, path, tmp_path / "a.json", hexSize="24mi")
    assert (tmp_path / "a.tmx").read_bytes() == (tmp_path / "b.tmx").read_bytes()
    first, last = HexMap(tmp_path / "a.json"), HexMap(tmp_path / "c.json")
    assert (first.stacks, first.notes) == (last.stacks, last.notes)
    assert first.notes["scale"] == "24 mi"
    drawn = rasterize(tmp_path / "a.tmx", tmp_path)
    inside = drawn.crop((52, 45, drawn.width - 52, drawn.height - 45))
    assert inside.getchannel("A").getextrema() == (255, 255)


def test_the_key_and_the_picture_have_the_same_hex_numbers(client, tmp_path):
    path, out = world(client, tmp_path), tmp_path / "hexes.json"
    convert(client, path, out, hexSize="2")

    def written(format, **options):
        job = {"input": {"path": str(out)}, "outputs": [{"format": format, "options": options}]}
        return contents(client.call("map.convert", **job))

    key, drawing = " ".join(written("key").decode().split()), written("art-svg").decode()
    for name, place in places_of(client, out).items():
        number = f"{place['x'] + 1:02}{place['y'] + 1:02}"
        assert re.search(rf"{re.escape(name)}:\*\* \w+, at hex {number}\.", key)
        assert f">{number}<" in drawing
    assert ">1 hex = 24 miles<" in drawing and ">Capital<" in drawing
    assert Image.open(io.BytesIO(written("png", style="ink", scale=20))).mode in "LP"


def test_players_get_the_same_hexes_and_no_secret(client, tmp_path):
    path, noted = world(client, tmp_path), tmp_path / "noted.json"
    x, y = cell_of(next(iter(places_of(client, path).values())))
    lair = {"id": "lair", "kind": "place", "x": x + 1, "y": y, "name": "Wyrmhole", "secret": True}
    features = client.call("map.features", input={"path": str(path)})["features"]
    job = {"input": {"path": str(path)}, "outputs": [{"path": str(noted)}]}
    client.call("map.annotate", features=[*features, lair], **job)
    seen = {}
    for name, source, view in (
        ("gm", noted, "gm"),
        ("a", noted, "players"),
        ("b", path, "players"),
    ):
        out = tmp_path / name / "hexes.json"
        convert(client, source, out, hexSize="2", view=view)
        seen[name] = HexMap(out), {n: cell_of(p) for n, p in places_of(client, out).items()}
    assert seen["gm"][1].pop("Wyrmhole") not in seen["gm"][1].values()
    assert seen["gm"][1] == seen["a"][1]
    assert seen["a"][0].stacks == seen["b"][0].stacks
    assert not re.search("Wyrmhole|seed", (tmp_path / "a/hexes.json").read_text())


def test_painted_roads_join_their_hex_neighbours(table, tmp_path):
    table.add("land", 5, 5, projection={"kind": "hexagonal", "staggerAxis": "x"})
    grass = {"op": "paint", "node": "land", "tile": "grass-1"}
    table.apply(*(grass | {"x": i % 5, "y": i // 5} for i in range(25)))
    road = [(0, 1), (1, 1), (2, 2), (3, 2), (3, 3)]
    for x, y in road:
        table.do("paint", node="land", x=x, y=y, tile="road-h", overlay=True)
    table.call("node.export", node="land", outputs=[{"path": str(tmp_path / "land.json")}])
    data = load(tmp_path / "land.json")
    own = next(each for each in data["properties"] if each["name"] == "mapwright")
    own["value"] = json.dumps(json.loads(own["value"]) | {"start": {"x": 0, "y": 0}})
    (tmp_path / "land.json").write_text(json.dumps(data))
    found = HexMap(tmp_path / "land.json").network("road")
    assert found == {at: set(road[max(i - 1, 0) : i + 2]) - {at} for i, at in enumerate(road)}


def test_what_cannot_be_hexes_is_refused(client, tmp_path):
    def refusal(archetype, **params):
        job = {"archetype": archetype, "seed": 1, "size": "small", "outputs": [{"format": "text"}]}
        return str(client.refusal("map.generate", **job, **params))

    assert "this map is indoors" in refusal("dungeon", hex=True)
    assert "expected a length such as 6mi" in refusal("world", hexSize="wide")
    assert "choose a larger hex size" in refusal("world", hexSize="1ft")
    assert "choose a smaller hex size" in refusal("world", hexSize="40")
    path = world(client, tmp_path)
    job = {"input": {"path": str(path)}, "outputs": [{"path": str(path)}]}
    assert "would destroy it" in str(client.refusal("map.convert", hex=True, **job))
