"""Validation, repair and play on hex and staggered maps. The judge is plane geometry."""

import contextlib
import itertools
import json
import math
import os
import random
import sqlite3
import zlib

import pytest

from support.campaigns import cells
from support.daemon import contents, inline
from support.play import LEGEND, Game, box, walked

SEEDS = range(50 if "MAPWRIGHT_SWEEP" in os.environ else 1)


class Shape:
    """Regular hexes or squares on their corners, with neighbours' middles 1 apart."""

    def __init__(self, kind, axis="y", index="odd"):
        self.projection = {"kind": kind, "staggerAxis": axis, "staggerIndex": index}
        self.name = f"{kind}-{axis}-{index}"
        self.hex, self.columns, self.even = kind == "hexagonal", axis == "x", index == "even"
        self.pitch = (1, math.sqrt(0.75)) if self.hex else (math.sqrt(2), math.sqrt(0.5))

    def middle(self, cell):
        along, line = cell[::-1] if self.columns else cell
        return (along + (line + self.even) % 2 / 2) * self.pitch[0], line * self.pitch[1]

    def apart(self, a, b):
        return math.dist(self.middle(a), self.middle(b))

    def beside(self, cell, within=1.01):
        near = box(cell[0] - 2, cell[1] - 2, 5, 5) - {cell}
        return {each for each in near if self.apart(cell, each) < within}

    def steps(self, start, floor):
        found, ring = {}, {start}
        for distance in itertools.count():
            if not ring:
                return found
            found |= dict.fromkeys(ring, distance)
            ring = set().union(*map(self.beside, ring)) & floor - found.keys()

    def clearance(self, a, b, wall):
        """How near the line between two cells comes to the middle of a third."""
        a, b, wall = (complex(*self.middle(each)) for each in (a, b, wall))
        return abs(a + (b - a) * min(1, max(0, ((wall - a) / (b - a)).real)) - wall)


HEXES, DIAMONDS = Shape("hexagonal"), Shape("staggered")
SHAPES = [
    Shape(*each) for each in itertools.product(("hexagonal", "staggered"), "xy", ("odd", "even"))
]
every_shape = pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)


def stamp(game, shape, rows, id="a", **fields):
    fields = {"kind": "interior", "lit": True, "projection": shape.projection} | fields
    game.add(id, len(rows[0]), len(rows), **fields)
    game.do("stamp", node=id, x=0, y=0, rows=[[LEGEND.get(each) for each in row] for row in rows])


def scatter(rng, share, width=9, height=9):
    rows = ["".join(".#"[rng.random() < share] for _ in range(width)) for _ in range(height)]
    return rows, {(x, y) for x, y in box(0, 0, width, height) if rows[y][x] == "."}


def export(game, path, **params):
    game.call("node.export", node="a", outputs=[{"path": path}], **params)
    return {"path": path}


def as_file(shape, rows):
    """A Tiled map whose tiles have no art, and but for `?` a meaning."""
    meanings = {"#": "wall", ".": "floor", "+": "door"}
    tiles = [
        {"id": id, "properties": [{"name": "meaning", "type": "string", "value": meaning}]}
        for id, meaning in enumerate(meanings.values())
    ]
    size, tile = {"width": len(rows[0]), "height": len(rows)}, {"tilewidth": 8, "tileheight": 8}
    data = ["#.+?".find(letter) + 1 for row in rows for letter in row]
    header = {key.lower(): value for key, value in shape.projection.items()}
    return inline(
        {"type": "map", "orientation": header.pop("kind"), "hexsidelength": 4}
        | header
        | size
        | tile
        | {
            "layers": [{"type": "tilelayer", "name": "a", "data": data} | size],
            "tilesets": [{"firstgid": 1, "name": "t", "tilecount": 4, "tiles": tiles} | tile],
        },
        "in.json",
    )


def findings(client, source, rule, **params):
    found = client.call("map.validate", input=source, **params)["findings"]
    return [(each["x"], each["y"]) for each in found if each["rule"] == rule]


def test_a_projection_reaches_players_and_outlasts_an_export(game, daemon, tmp_path):
    asked = {"kind": "hexagonal", "staggerAxis": "x", "staggerIndex": "even", "tileHeight": 64}
    game.add("a", projection=asked)
    game.do("rect", node="a", x=0, y=0, width=8, height=8, tile="grass-1")
    game.put("a", 3, 3)
    whole = asked | {"tileWidth": 64, "hexSide": 32}
    assert game.player(daemon).call("node.get", node="a")["projection"] == whole
    game.do("resize", node="a", x=1, y=1, width=5, height=5)
    copy = game.call("node.import", input=export(game, tmp_path / "a.tmx", view="players"))["node"]
    assert game.call("node.get", node=copy)["projection"] == whole
    game.add("b", projection="square")
    assert "projection" not in game.call("node.get", node="b")


def test_a_node_that_the_release_stored_gets_its_projection(game, client, tmp_path):
    node = game.call("node.import", input=as_file(HEXES, ["..", ".."]))["node"]
    expected = game.call("node.get", node=node)["projection"]
    game.call("campaign.export", path=tmp_path / "old.sqlite")
    with contextlib.closing(sqlite3.connect(tmp_path / "old.sqlite")) as old:
        where = "WHERE kind = 'nodes' AND scope = ?"
        record = json.loads(old.execute(f"SELECT value FROM records {where}", [node]).fetchone()[0])
        del record["projection"]
        text = json.dumps(record)
        checksum = zlib.crc32(f"nodes\0{node}\0\0{text}\0".encode())
        old.execute(f"UPDATE records SET value = ?, sum = ? {where}", [text, checksum, node])
        old.commit()
    again = Game(client, client.call("campaign.import", path=tmp_path / "old.sqlite")["campaign"])
    assert again.call("node.get", node=node)["projection"] == expected


@pytest.mark.parametrize(
    ("shape", "rows", "cut_off"),
    [
        (HEXES, ["####", "#.##", "##.#", "####"], []),
        (HEXES, ["####", "##.#", "#.##", "####"], [(1, 2)]),
        (DIAMONDS, ["####", "#.##", "##.#", "####"], []),
        (DIAMONDS, ["####", "#..#", "####"], [(2, 1)]),
    ],
)
def test_connectivity_goes_by_shared_sides(client, shape, rows, cut_off):
    assert findings(client, as_file(shape, rows), "connectivity") == cut_off


def test_six_hexes_enclose_a_seventh(client):
    assert not findings(client, as_file(HEXES, [" ##", "#.#", " ##"]), "enclosure")
    assert findings(client, as_file(HEXES, ["## ", "#.#", "###"]), "enclosure") == [(1, 1)]


@every_shape
def test_repair_joins_and_encloses_what_validation_finds(client, shape):
    for seed in SEEDS:
        rows, floor = scatter(random.Random(f"{shape.name} {seed}"), 0.6)
        areas = {frozenset(shape.steps(cell, floor)) for cell in floor}
        source = as_file(shape, rows)
        assert len(findings(client, source, "connectivity")) == len(areas) - 1
        result = client.call(
            "map.optimize", optimizer="repair", input=source, outputs=[{"format": "tiled-json"}]
        )
        solid = box(0, 0, 9, 9) - floor
        for change in result["report"]["changes"]:
            cell, is_wall = (change["x"], change["y"]), change["rule"] == "enclosure"
            (solid if is_wall else floor).add(cell)
        assert shape.steps(min(floor), floor).keys() == floor
        assert client.call("map.validate", input=inline(contents(result)))["valid"]


def test_explain_finds_hex_rooms_and_names_their_sides(client):
    shape = Shape("hexagonal", index="even")
    rows = ["#########", "##..##..#", "#...+...#", "##..##..#", "#########"]
    result = client.call("map.render", input=as_file(shape, rows), outputs=[{"format": "explain"}])
    assert [
        (room["cells"], room["shape"], [way["side"] for way in room["ways"]])
        for room in result["report"]["rooms"]
    ] == [(7, "rounded", ["east"]), (7, "rounded", ["west"])]
    assert "hexes with six neighbours" in contents(result).decode()


@every_shape
def test_walks_are_shortest_and_sight_is_true(game, shape):
    for seed in SEEDS:
        rng, node = random.Random(f"{shape.name} {seed}"), f"n{seed}"
        rows, floor = scatter(rng, 0.2)
        walls, eyes, seen = box(0, 0, 9, 9) - floor, rng.sample(sorted(floor), 5), {}
        stamp(game, shape, rows, node)
        for eye in eyes:
            game.put(node, *eye)
            seen[eye] = game.sight(node)
            for cell in floor - {eye}:
                nearest = min(shape.clearance(eye, cell, wall) for wall in walls)
                # Between these, the line cuts a wall's corner.
                assert nearest > 0.24 or cell not in seen[eye]
                assert nearest < (0.58 if shape.hex else 0.71) or cell in seen[eye]
        assert all((a in seen[b]) == (b in seen[a]) for a in eyes for b in eyes)
        steps = shape.steps(eyes[-1], floor)
        for goal in rng.sample(sorted(steps), min(3, len(steps))):
            path = walked(game.move(*goal, preview=True))
            assert len(path) == steps[goal] + 1 and set(path) <= floor
            assert all(b in shape.beside(a) for a, b in itertools.pairwise(path))


@pytest.mark.parametrize("shape", SHAPES[:4], ids=lambda shape: shape.name)
def test_players_see_nothing_through_a_wall_of_hexes(game, shape):
    for seed in SEEDS:
        rng, node = random.Random(f"{shape.name} {seed}"), f"n{seed}"
        rows, floor = scatter(rng, 0.45)
        stamp(game, shape, rows, node)
        for eye in rng.sample(sorted(floor), 5):
            game.put(node, *eye)
            inside = shape.steps(eye, floor).keys()
            assert game.sight(node, view="players") <= {eye}.union(*map(shape.beside, inside))


@pytest.mark.parametrize("shape", [HEXES, SHAPES[4]], ids=lambda shape: shape.name)
def test_a_free_wall_stops_walks_and_sight(game, shape):
    stamp(game, shape, ["." * 6] * 6)
    game.put_feature("a", "w", kind="wall", points=[[0, 0.1], [6, 5.9]])
    game.put("a", 4, 1)
    upper = {cell for cell in box(0, 0, 6, 6) if cell[0] > cell[1]}
    side = game.sight("a")
    assert upper <= side <= upper | {(n, n) for n in range(6)}
    for n in range(6):
        asked = game.call("party.move", x=n, y=n, preview=True).get("questions")
        assert bool(asked) == ((n, n) not in side)


def test_a_hex_crawl_counts_and_reveals_by_hexes(game):
    game.field("a", 12, 12, projection="hexagonal", scale="6 mi")
    everywhere = box(0, 0, 12, 12)

    def within(radius, cell):
        return {each for each, steps in HEXES.steps(cell, everywhere).items() if steps <= radius}

    game.put("a", 5, 5)
    assert game.sight("a") == within(3, (5, 5))
    assert game.move(7, 1)["minutes"] == 4 * 120
    game.do("hide", node="a")
    game.do("reveal", node="a", x=3, y=9, radius=2)
    assert game.revealed("a") == within(2, (3, 9))


def test_a_drawn_room_of_diamonds_keeps_sight_and_fog_in(game):
    stamp(game, DIAMONDS, ["." * 9] * 14)
    game.do("room", node="a", x=2, y=3, width=5, height=8, merge=False)
    game.do("hide", node="a")
    game.put("a", 4, 6)
    assert box(3, 5, 3, 4) < game.sight("a") <= box(2, 3, 5, 8)


def test_a_secret_room_of_hexes_stays_out_of_a_players_file(game, tmp_path):
    # 2,1 and 3,2 are neighbours, which they would not be on squares.
    stamp(game, HEXES, ["########", "#..##.##", "###.+..#", "########"], start={"x": 1, "y": 1})
    game.put_feature("a", "d", kind="door", x=4, y=2, secret=True)
    source, shown = export(game, tmp_path / "a.tmx"), {"path": tmp_path / "players.tmx"}
    game.connection.call("map.convert", input=source, view="players", outputs=[shown])
    node = game.call("node.import", input=shown)["node"]
    layers = game.call("node.get", node=node)["layers"]
    floor = {at for layer in layers for at, tile in cells(layer["paint"]) if tile == "floor"}
    assert floor == {(1, 1), (2, 1), (3, 2)}


def test_a_copy_keeps_the_stagger(game):
    stamp(game, HEXES, ["." * 6] * 6)
    copy = {"op": "copy", "node": "a", "from": {"node": "a", "x": 0, "y": 0, "height": 2}, "x": 3}
    game.apply(copy | {"y": 2})
    assert "make y one more or less" in str(game.refusal("campaign.apply", ops=[copy | {"y": 3}]))


def test_a_wall_of_diamonds_joins_by_their_sides(game):
    stamp(game, DIAMONDS, ["." * 4] * 6)
    for x, y in (1, 1), (2, 2), (2, 3):
        game.do("paint", node="a", x=x, y=y, tile="interior-wall")
    game.add("b", kind="interior", projection="isometric")
    game.do("rect", node="b", x=1, y=1, width=3, height=1, tile="interior-wall")
    assert game.stack("a", 2, 2)[-1] == game.stack("b", 2, 1)[-1] != game.stack("b", 1, 1)[-1]


def test_imported_hexes_without_walls_are_countryside(game):
    for rows, scale in (["??", "??"], "12 mi"), ([".#", ".."], "5 ft"):
        node = game.call("node.import", input=as_file(HEXES, rows))["node"]
        game.put(node, 0, 0)
        assert game.call("party.get")["scale"] == scale
