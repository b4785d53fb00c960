"""A world that 0.1.0 stored, with two regions and a town opened and its other sites not."""

import lzma

import pytest

from support.campaigns import cells
from support.places import ROOT
from support.play import Game

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@pytest.fixture
def old(client, tmp_path):
    path = tmp_path / "world.sqlite"
    path.write_bytes(
        lzma.decompress((ROOT / "tests/fixtures/released/world.sqlite.xz").read_bytes())
    )
    return Game(client, client.call("campaign.import", path=path)["campaign"])


def read(game, node):
    """The node, and the tiles of each cell."""
    found, tiles = game.connection.ask("node.get", campaign=game.id, node=node), {}
    for layer in found["layers"]:
        for at, tile in cells(layer["paint"]):
            tiles.setdefault(at, []).append(str(tile))
    return found, tiles


def has(stack, *families):
    return any(tile.startswith(families) for tile in stack)


def expand(game, node, archetype):
    sites = game.call("node.get", node=node)["sites"]
    for id, site in sites.items():
        if site["archetype"] in archetype:
            game.call("node.expand", node=node, site=id)
            yield id, site


def test_its_maps_stay_as_they_are_when_a_site_opens(old):
    before = {name: read(old, name)[1] for name in ("World", "Barshire", "Lindale")}
    assert len(list(expand(old, "Lindale", ["building"]))) == 9
    assert {name: read(old, name)[1] for name in before} == before
    assert len(before["World"]) == 22 * 22 and len(before["Lindale"]) == 14 * 14


def test_a_town_of_icons_is_still_walked_into_and_out_of(old):
    town = old.call("node.get", node="Lindale")
    (x, y), site = next(cells(town["links"]))
    old.call("party.teleport", node="Lindale")
    assert old.move(x, y)["node"] == site
    door = next(iter(old.exits()))
    assert old.call("party.leave", exit=door, answers={"night": "go"})["node"] == town["id"]


def test_its_regions_show_the_land_and_rivers_of_their_blocks(old):
    world, above = read(old, "World")
    opened = list(expand(old, "World", ["wilderness", "highlands"]))
    assert len(opened) == 2
    for id, site in opened:
        region, tiles = read(old, id)
        assert (region["width"], region["height"]) == (site["width"], site["height"])
        block = [at for at, to in cells(world["links"]) if to == id]
        left, top = (min(at[axis] for at in block) for axis in (0, 1))
        wide, high = (
            max(at[axis] for at in block) - edge + 1 for axis, edge in enumerate((left, top))
        )
        for x, y in block:
            across = int((x - left + 0.5) * site["width"] / wide)
            down = int((y - top + 0.5) * site["height"] / high)
            near = [tiles.get((across + u, down + v), []) for u in (-1, 0, 1) for v in (-1, 0, 1)]
            assert any(stack and not has(stack, "water", "deep") for stack in near), (x, y)
            assert not has(above[x, y], "river") or any(has(stack, "river") for stack in near)


def test_its_towns_are_of_their_rank_with_the_roads_and_the_sea_that_the_region_shows(old):
    opened = [
        each for region in ("Barshire", "Thornwold") for each in expand(old, region, ["town"])
    ]
    assert len(opened) == 3
    for id, site in opened:
        town, tiles = read(old, id)
        assert town["name"] == site["title"] and len(town["sites"]) >= 15
        for side, (u, v) in STEPS.items():
            edge = [stack for (x, y), stack in tiles.items() if (x + u, y + v) not in tiles]
            leaves = any(has(stack, "road", "town-street") for stack in edge)
            wet = sum(has(stack, "water", "deep") for stack in edge)
            assert leaves == (side in site["options"]["ways"])
            assert (wet > 0.9 * len(edge)) == (side == site["options"].get("sea"))
