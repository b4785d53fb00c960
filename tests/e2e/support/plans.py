"""Judges a plan's maps from their tiles, by rules that share no code with the generator."""

import base64
import json
from collections import Counter

from .maps import SIDES, flood

BLOCKING = {"wall", "pillar", "bar", "water", "deepWater", "lava", "tree"}
DOORS = {"door", "doorOpen"}
STANDING = {"altar", "fountain", "grave", "trap", "pillar", "treasure", "shop", "table", "throne"}
STANDING |= {"cage", "blood", "bar", "tree", "grass", "stairsUp", "stairsDown"}
FEATURES = sorted(STANDING - {"stairsUp", "stairsDown"} | {"water", "deepWater", "lava", "bridge"})
PASSAGES = {"corridor-h", "corridor-v", "corridor-wide-h", "t-junction", "cross-junction"}
PASSAGES |= {"corner", "s-corridor", "trap-corridor", "bridge"}
OTHER_END = {"stairsUp": "stairsDown", "stairsDown": "stairsUp"}


def cell_of(entry):
    return entry["x"], entry["y"]


def sides(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in SIDES]


def around(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


def inside(box):
    return {
        (x, y)
        for x in range(box["x"] + 1, box["x"] + box["width"] - 1)
        for y in range(box["y"] + 1, box["y"] + box["height"] - 1)
    }


class Glyphs:
    """A .gemap: its layers, the top tile of each cell, and what it says of itself."""

    def __init__(self, data):
        self.data = data
        self.notes = data.get("mapwright", {})
        tables = data.get("layerTiles")
        self.layers = [
            {tuple(map(int, key.split(","))): tile for key, tile in table.items() if tile}
            for table in (
                [tables[each["id"]] for each in data["layers"] if each.get("visible", True)]
                if tables
                else [data["tiles"]]
            )
        ]
        self.tiles = {cell: tile for layer in self.layers for cell, tile in layer.items()}
        self.walkable = {cell for cell, tile in self.tiles.items() if tile not in BLOCKING}
        self.links = {cell_of(link): link["target"] for link in self.notes.get("links", [])}
        self.start = cell_of(self.notes["start"]) if "start" in self.notes else None

    def extent(self):
        xs, ys = zip(*self.tiles, strict=True)
        return min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1

    def count(self, cells=None):
        return Counter(self.tiles.get(cell) for cell in (self.tiles if cells is None else cells))

    def walks(self):
        found, queue = {self.start: 0}, [self.start]
        for cell in queue:
            for beside in sides(cell):
                if beside in self.walkable and beside not in found:
                    found[beside] = found[cell] + 1
                    queue.append(beside)
        return found


def glyphs_of(entry):
    return Glyphs(json.loads(base64.b64decode(entry["data"])))


def build(client, folder, plan, seed=1, archetype="plan", **params):
    """Returns the maps by name, the top one first, and the report."""
    result = client.ask(
        "map.generate",
        archetype=archetype,
        seed=seed,
        options=plan,
        outputs=[{"path": f"{folder}/made/", "format": "gemap"}],
        **params,
    )
    maps = {}
    for each in result["files"]:
        with open(each["path"]) as file:
            maps[each["map"]] = Glyphs(json.load(file))
    return maps, result["report"]


def check_enclosure(level):
    assert flood(level.start, level.walkable) == level.walkable
    for cell, tile in level.tiles.items():
        if tile != "wall" and not (cell == level.start and tile in DOORS):
            assert all(near in level.tiles for near in around(cell)), (cell, tile)
        if tile in STANDING:
            assert level.layers[0][cell] == "floor"


def corridors(level, rooms):
    """Each stretch of walkable cells outside the rooms, with the rooms that it opens into."""
    owners = {cell: room["id"] for room in rooms for cell in inside(room)}
    assert len(owners) == sum(len(inside(room)) for room in rooms), "rooms overlap"
    left = level.walkable - set(owners)
    while left:
        cells = flood(min(left), left)
        left -= cells
        assert not any(near in left for cell in cells for near in around(cell)), "corridors touch"
        ends = [near for cell in cells for near in sides(cell) if near in level.walkable - cells]
        yield cells, sorted(owners[cell] for cell in ends)


def graph_of(maps, report, rises=False):
    """The connections that the tiles have, as a count of each sorted pair of ids."""
    found = Counter()
    for name, level in maps.items():
        rooms = [room for room in report["rooms"] if room["map"] == name]
        for cells, ids in corridors(level, rooms):
            if cells == {level.start}:
                continue
            for cell in cells - set(level.links):
                assert sum(near in level.walkable for near in sides(cell)) > 1, "a dead end"
            # A staircase may stand in a via.
            assert len(ids) == 2 or cells & set(level.links), ids
            found[tuple(ids)] += len(ids) == 2
    for each in report["connections"]:
        if each["stairs"]:
            ends = [
                next(room for room in report["rooms"] if room["id"] == each[end])
                for end in ("from", "to")
            ]
            foot = cell_of(each["end"])
            upward = (ends[1]["level"] > ends[0]["level"]) != rises
            assert foot in inside(ends[1])
            assert maps[ends[1]["map"]].tiles[foot] == ("stairsUp" if upward else "stairsDown")
            assert maps[ends[1]["map"]].links[foot] == ends[0]["map"]
            heads = inside(each.get("via", ends[0])) & set(maps[ends[0]["map"]].links)
            assert any(maps[ends[0]["map"]].links[cell] == ends[1]["map"] for cell in heads)
            found[tuple(sorted((each["from"], each["to"])))] += 1
    stairs = sum(each["stairs"] for each in report["connections"])
    assert sum(len(level.links) for level in maps.values()) == 2 * stairs
    return +found


def pairs(connections):
    return Counter(tuple(sorted((each["from"], each["to"]))) for each in connections)


def check_amount(wish, count):
    assert count == wish if isinstance(wish, int) else count > 0, (wish, count)


def check_side(side, box, level, company):
    left, top, width, height = level.extent()
    x = 3 * (box["x"] + box["width"] / 2 - left) / width
    y = 3 * (box["y"] + box["height"] / 2 - top) / height
    met = {"north": y <= 1, "south": y >= 2, "west": x <= 1, "east": x >= 2}
    met |= {a + b: met[a] and met[b] for a in ("north", "south") for b in ("east", "west")}
    met["center"] = (1 <= x <= 2 and 1 <= y <= 2) or company < 3
    assert met[side] or company < 2


def gaps(a, b):
    return [
        max(a[at] - b[at] - b[side], b[at] - a[at] - a[side], 0)
        for at, side in (("x", "width"), ("y", "height"))
    ]


def check_room(wish, boxes, level):
    box = boxes[wish["id"]]
    others = [each for each in boxes.values() if each["map"] == box["map"] and each is not box]
    relations = {
        "northOf": lambda other: box["y"] + box["height"] - 1 <= other["y"],
        "southOf": lambda other: other["y"] + other["height"] - 1 <= box["y"],
        "westOf": lambda other: box["x"] + box["width"] - 1 <= other["x"],
        "eastOf": lambda other: other["x"] + other["width"] - 1 <= box["x"],
        "near": lambda other: sum(gaps(box, other)) <= 5,
    }
    for name, holds in relations.items():
        assert name not in wish or holds(boxes[wish[name]]), (wish, name)
    if "side" in wish:
        check_side(wish["side"], box, level, len(others) + 1)
    if wish.get("farthest"):
        walks = level.walks()
        own, *rest = (min(walks.get(c, 1e9) for c in inside(each)) for each in [box, *others])
        assert own > max(rest, default=-1)
    if "x" in wish.get("size", ""):
        assert f"{box['width']}x{box['height']}" == wish["size"]
    assert box["level"] == wish.get("level", box["level"])
    counts = level.count(inside(box))
    for tile, amount in wish.get("features", {}).items():
        check_amount(amount, counts[tile])


def check_plan(plan, maps, report):
    boxes = {room["id"]: room for room in report["rooms"]}
    assert list(boxes) == [room["id"] for room in plan["rooms"]]
    for level in maps.values():
        check_enclosure(level)
    listed = pairs(plan.get("connections", []))
    graph = graph_of(maps, report, plan.get("rises", False))
    assert graph == pairs(report["connections"])
    assert graph == listed or (
        graph >= listed and plan.get("connect", "listed" if listed else "auto") == "auto"
    )
    for wish in plan["rooms"]:
        check_room(wish, boxes, maps[boxes[wish["id"]]["map"]])
    totals = sum((level.count() for level in maps.values()), Counter())
    for tile, amount in plan.get("features", {}).items():
        check_amount(amount, totals[tile])


def random_graph(rng, count):
    """Rooms on a lattice, and some of the links between neighbours: so planar, and the lattice
    shows that hints taken from it can all be met."""
    places, links = [(0, 0)], []
    while len(places) < count:
        old = rng.randrange(len(places))
        new = rng.choice(sides(places[old]))
        if new not in places:
            links.append((old, len(places)))
            places.append(new)
    for a, place in enumerate(places):
        for b in range(a):
            if places[b] in sides(place) and (b, a) not in links and rng.random() < 0.35:
                links.append((b, a))
    return places, links


def random_tree(rng, count):
    return [(rng.randrange(i), i) for i in range(1, count)]


def random_rings(rng, count):
    """Chains and loops of up to five rooms, each hung on a room that has a wall to spare."""
    links, doors, first = [], Counter(), 1
    while first < count:
        old = rng.choice([i for i in range(first) if doors[i] < 3])
        new = range(first, min(first + rng.randint(1, 5), count))
        added = [*zip([old, *new], new, strict=False), *([(new[-1], first)] * (len(new) > 2))]
        links += added
        doors.update(room for link in added for room in link)
        first = new.stop
    return links


def random_features(rng, tiles, most):
    amounts = ["few", "some", "many", 0, rng.randint(1, most)]
    return {tile: rng.choice(amounts) for tile in rng.sample(tiles, rng.randint(0, 2))}


def random_plan(rng, kinds, count):
    places, links = random_graph(rng, count)
    everywhere = random_features(rng, FEATURES, 6)
    listed = rng.random() < 0.6
    rooms = []
    for i in range(count):
        kind = rng.choice([*kinds, *["room"] * 10])
        room = {"id": f"r{i}", "kind": "room" if kind in PASSAGES else kind}
        if rng.random() < 0.15:
            room["size"] = rng.choice(["medium", "large", "9x7", "8x12", "huge"])
        if rng.random() < 0.4 and kind != "small-room":
            room["features"] = random_features(rng, [t for t in FEATURES if t not in everywhere], 4)
        rooms.append(room)
    for a, b in links:
        if rng.random() < 0.25:
            step = (places[b][0] - places[a][0], places[b][1] - places[a][1])
            name = {(0, -1): "northOf", (0, 1): "southOf", (1, 0): "eastOf", (-1, 0): "westOf"}
            rooms[b][rng.choice([name[step]] * 3 + ["near"])] = f"r{a}"
    if count > 2 and rng.random() < 0.4:
        side, axis, sign = rng.choice(
            [("north", 1, -1), ("south", 1, 1), ("west", 0, -1), ("east", 0, 1)]
        )
        rooms[max(range(count), key=lambda i: sign * places[i][axis])]["side"] = side
    if count > 1 and rng.random() < 0.5 and "near" not in rooms[-1]:
        rooms[-1]["farthest"] = True
    plan = {"rooms": rooms, "features": everywhere}
    if listed and links:
        plan["connections"] = [
            {"from": f"r{a}", "to": f"r{b}", "door": rng.choice(["closed", "open", "none"])}
            | ({"via": rng.choice(sorted(PASSAGES))} if rng.random() < 0.05 else {})
            for a, b in links
        ]
    elif count > 3:
        plan["loops"] = rng.choice([0, 0, 2])
    return plan
