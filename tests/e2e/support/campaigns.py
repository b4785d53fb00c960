"""A campaign on a connection, its state read two ways, and random edits."""

from collections import Counter

from .daemon import Refusal, contents

TILES = ["wall", "floor", "water", "grass", "door", "tree"]


def cells(plane):
    for x, y, *runs in plane["rows"]:
        for run in runs:
            index, count = run if isinstance(run, list) else (run, 1)
            for _ in range(count):
                yield (x, y), plane["palette"][index]
                x += 1


def without(record, *names):
    return {key: value for key, value in record.items() if key not in names and value is not None}


def file_of(daemon, table):
    return daemon.data / f"campaigns/{table.id}.sqlite"


class Table:
    def __init__(self, connection, campaign=None):
        self.connection = connection
        self.id = campaign or connection.call("campaign.create", name="Test")["campaign"]
        self.replica = {}
        self.revision = 0
        self.snapshots = 0
        self.unfinished = False

    def join(self, daemon, **hello):
        return Table(daemon.connect(**hello), self.id)

    def call(self, method, /, **params):
        return self.connection.call(method, campaign=self.id, **params)

    def send(self, method, /, **params):
        return self.connection.send(method, campaign=self.id, **params)

    def refusal(self, method, /, **params):
        return self.connection.refusal(method, campaign=self.id, **params)

    def apply(self, *ops, **params):
        return self.connection.ask("campaign.apply", campaign=self.id, ops=ops, **params)

    def do(self, op, /, **fields):
        return self.apply({"op": op} | fields)

    def add(self, id, width=8, height=8, **fields):
        self.do("node.create", id=id, name=id, width=width, height=height, **fields)

    def generate(self, **params):
        return self.call("node.generate", **{"archetype": "dungeon", "seed": 1} | params)["node"]

    def text(self, node):
        result = self.call("node.export", node=node, outputs=[{"format": "text"}])
        return [line.rstrip() for line in contents(result).decode().splitlines()]

    def stack(self, node, x, y):
        layers = self.call("node.get", node=node, area={"x": x, "y": y})["layers"]
        return [tile for layer in layers for _, tile in cells(layer["paint"])]

    def put_feature(self, node, id, /, **fields):
        return self.do("feature.set", node=node, id=id, **fields)

    def features(self, node, **params):
        return {each["id"]: each for each in self.call("node.get", node=node, **params)["features"]}

    def state(self):
        """The campaign by its getters, in the form of a replica."""
        top = self.call("campaign.get")
        own = {key: top[key] for key in ("name", "splitParty") if key in top}
        state = {("campaign",): own, ("clock",): top["clock"], ("party",): top["party"]}
        for marker in top["markers"]:
            state["markers", marker["id"]] = without(marker, "id")
        for namespace in top["namespaces"]:
            for key, entry in self.call("data.get", namespace=namespace)["entries"].items():
                state["data", namespace, key] = entry
        for record in top["nodes"]:
            id = record["id"]
            node = self.connection.ask("node.get", campaign=self.id, node=id)
            state["nodes", id] = without(record, "id")
            for layer in node["layers"]:
                state["layers", id, layer["id"]] = without(layer, "id", "paint")
                state |= {("paint", id, layer["id"], *at): v for at, v in cells(layer["paint"])}
            for table in "tiles", "cells", "sites", "entries", "remembered":
                state |= {(table, id, name): value for name, value in node[table].items()}
            state |= {("features", id, each["id"]): each for each in node["features"]}
            for table in "links", "revealed", "sight":
                state |= {(table, id, *at): value for at, value in cells(node[table])}
        return {key: value for key, value in state.items() if value is not None}

    def follow(self):
        """Folds the notifications that have come into the replica."""
        for message in self.connection.notifications:
            if message["method"] == "campaign.changed":
                self.fold(message["params"])
        self.connection.notifications.clear()

    def fold(self, change):
        if change.get("snapshot"):
            self.replica.clear()
            self.snapshots += 1
        else:
            assert change["revision"] == self.revision + (not self.unfinished)
        self.revision, self.unfinished = change["revision"], change.get("more", False)
        for item in change["changes"]:
            for at, value in cells(item) if "rows" in item else [((), item["value"])]:
                key = (*item["path"], *at)
                assert self.replica.get(key) != value, f"{key} has not changed"
                self.replica[key] = value
                if value is None:
                    del self.replica[key]

    def catch_up(self):
        latest = self.call("campaign.get")["revision"]
        self.follow()
        while self.revision < latest or self.unfinished:
            self.connection.take_one()
            self.follow()
        return self.replica


def check_sound(state):
    """Nothing belongs to, lies outside of or leads to what is not there."""
    nodes = {key[1]: value for key, value in state.items() if key[0] == "nodes"}

    def inside(node, x, y):
        box = nodes[node]
        return 0 <= x - box["x"] < box["width"] and 0 <= y - box["y"] < box["height"]

    assert (("party",) in state) == bool(nodes)
    for (table, *path), value in state.items():
        if table in ("paint", "links", "revealed", "sight"):
            assert inside(path[0], *path[-2:])
            assert table != "paint" or ("layers", *path[:2]) in state
            assert table != "links" or value in nodes or ("sites", path[0], value) in state
        elif table == "cells":
            assert inside(path[0], *map(int, path[1].split(",")))
        elif table in ("layers", "tiles", "sites", "remembered"):
            assert path[0] in nodes
        elif table == "features":
            corners = [(x, y) for x, y, _, _ in value.get("rects", [])]
            corners += [(x + w - 1, y + h - 1) for x, y, w, h in value.get("rects", [])]
            corners += [(value["x"], value["y"])] if "x" in value else []
            assert path[0] in nodes and all(inside(path[0], *at) for at in corners)
            assert value["id"] == path[1] and value["kind"] != "creature"
        elif table == "entries":
            assert state["links", nodes[path[0]]["parent"], value["x"], value["y"]] == path[0]
            assert path[1] == "party" or ("markers", path[1]) in state
        elif table == "party" or (table == "markers" and "at" in value):
            assert inside(**value.get("at", value))
    for node in nodes:
        for _ in nodes:
            node = node and nodes[node].get("parent")
        assert node is None


def random_op(rng, state):
    def by_name(id, table="nodes"):
        """Made ids are random, so a seed repeats only if they are not gone by."""
        record = state.get((table, id), {})
        return record.get("name", ""), record.get("origin", {}).get("seed", 0), id

    def ids(table):
        found = (key[1] for key in state if key[0] == table)
        return sorted(found, key=lambda id: by_name(id, table)) or ["none"]

    def area(node):
        return place(node) | {"width": rng.randint(1, 3), "height": rng.randint(1, 3)}

    def place(node):
        return {"node": node, "x": rng.randrange(6), "y": rng.randrange(6)}

    def flag():
        return rng.random() < 0.5

    node, other, word = rng.choice(ids("nodes")), rng.choice(ids("nodes")), f"w{rng.randrange(999)}"
    layer = rng.choice(sorted(key[2] for key in state if key[:2] == ("layers", node)) or ["none"])
    links = [(key, to) for key, to in state.items() if key[0] == "links"]
    links.sort(key=lambda link: (by_name(link[0][1]), link[0][2:]))
    link, target = rng.choice(links or [((0, 0), node)])
    brush = {"tile": rng.choice(TILES + ["own"]), "overlay": flag()}
    size = {"width": rng.randint(6, 10), "height": rng.randint(6, 10)}
    kind = rng.choice(["character", "creature", "handout"])
    data = {"namespace": rng.choice("ab"), "key": rng.choice("xy")}
    features = sorted(key[2] for key in state if key[:2] == ("features", node))
    feature = {"node": node, "id": rng.choice(features or ["none"])}
    thing = {"id": rng.choice("abcdef"), "kind": rng.choice(["door", "door", "key", "creature"])}
    floor = [[rng.randrange(4), rng.randrange(4), rng.randint(1, 3), 2]]
    menu = [
        (4, "feature.set", place(node) | thing | {"key": rng.choice("abcdef")}),
        (1, "feature.set", {"node": node, "kind": "room", "rects": floor, "name": word}),
        (2, "feature.set", feature | {rng.choice(["note", "mine"]): rng.choice([word, None])}),
        (1, "feature.remove", feature),
        (
            2,
            "node.update",
            {"node": node, "story": word, "kind": rng.choice(["interior"] * 3 + ["region"])},
        ),
        (8, "paint", place(node) | brush | {"span": rng.choice([1, 1, 2])}),
        (3, "paint", place(node) | brush | {"layer": layer, "flips": rng.choice([0, 8])}),
        (2, "erase", area(node)),
        (3, "rect", area(node) | brush | {"outline": flag()}),
        (2, "fill", place(node) | brush),
        (2, "rect", area(node) | {"tile": rng.choice(["road", "river", "interior-wall", "sea"])}),
        (2, "room", place(node) | {"width": 3, "height": 4, "merge": flag()}),
        (2, "stamp", place(node) | {"rows": [["wall", None], [["floor", "table"], []]]}),
        (2, "copy", place(node) | {"from": area(other)}),
        (4, "link", area(node) | {"to": other}),
        (1, "unlink", area(node)),
        (6, "reveal", area(node)),
        (2, "hide", area(node) if flag() else {"node": node}),
        (2, "note", place(node) | {"text": rng.choice([word, ""])}),
        (3, "cell", place(node) | {"poi": "shop", "discoverable": flag(), "discovered": flag()}),
        (1, "tile.define", {"node": node, "name": "own", "glyph": rng.choice("@%")}),
        (1, "layer.add", {"node": node, "name": word, "index": rng.randrange(3)}),
        (2, "layer.update", {"node": node, "layer": layer, "visible": flag(), "index": 0}),
        (1, "layer.remove", {"node": node, "layer": layer}),
        (3, "node.create", size | {"name": word, "parent": rng.choice([node, node, None])}),
        (1, "node.rename", {"node": node, "name": word}),
        (1, "node.update", {"node": node, "environ": word, "lock": {"open": flag()}}),
        (2, "node.move", {"node": node, "parent": rng.choice([other, None])}),
        (1, "node.delete", {"node": node}),
        (2, "resize", size | {"node": node, "x": rng.choice([0, -2, 1])}),
        (1, "campaign.update", {"splitParty": flag()}),
        (2, "party.place", place(node)),
        (3, "marker.set", {"id": kind, "kind": kind, "name": word, "at": place(node)}),
        (1, "marker.set", {"id": kind, "hidden": flag()}),
        (1, "marker.remove", {"id": kind}),
        (4, "entry.set", {"node": target, "x": link[-2], "y": link[-1]}),
        (1, "clock.set", {"watch": rng.randrange(6)}),
        (1, "data.set", data | {"value": [word], "shared": flag()}),
        (1, "data.remove", data),
    ]
    _, op, fields = rng.choices(menu, [weight for weight, _, _ in menu])[0]
    return {"op": op} | fields


class Tally(Counter):
    def attempt(self, names, call, *args, **params):
        """Counts the names if the call succeeds. A refusal must be for a reason of the state."""
        try:
            call(*args, **params)
        except Refusal as refusal:
            assert refusal.kind in ("not-found", "invalid-input", "conflict", "invalid-params")
            return False
        self.update(names)
        return True


def fill_every_field(table):
    table.add("land", 12, 12, kind="interior", environ="cave", start={"x": 1, "y": 2})
    table.add("cellar", parent="land", lock={"requires": "key", "open": True})
    at = {"node": "land", "x": 2, "y": 3}
    cell = {"note": "n", "poi": "quest", "discoverable": True, "discovered": True, "span": 2}
    layer = {"visible": False, "locked": True, "opacity": 0.5, "meaning": "wall"}
    marker = {"hidden": True, "text": "t", "note": "n", "disposition": "sly", "data": {"hp": 3}}
    ops = {
        "resize": {"node": "land", "x": -1, "y": -2, "width": 13, "height": 14},
        "tile.define": {"node": "land", "name": "moss", "meaning": "ground", "glyph": "苔"},
        "paint": at | {"tile": "moss", "flips": 10},
        "layer.add": {"node": "land", "id": "top", "name": "Top"} | layer,
        "link": at | {"to": "cellar"},
        "reveal": at,
        "cell": at | cell,
        "entry.set": at | {"node": "cellar"},
        "party.place": at | {"node": "cellar"},
        "marker.set": {"id": "imp", "kind": "creature", "name": "Imp", "at": at} | marker,
        "clock.set": {"day": 3, "watch": 4, "minutes": 5},
        "campaign.update": {"name": "Renamed", "splitParty": True},
        "data.set": {"namespace": "dice", "key": "k", "value": [1.5, None], "shared": True},
    }
    table.apply(*({"op": op} | fields for op, fields in ops.items()))
    return {
        ("campaign",): ops["campaign.update"],
        ("clock",): ops["clock.set"],
        ("party",): ops["party.place"],
        ("markers", "imp"): without(ops["marker.set"], "id"),
        ("data", "dice", "k"): {"value": [1.5, None], "shared": True},
        ("nodes", "land"): without(ops["resize"], "node")
        | {"name": "land", "kind": "interior", "environ": "cave", "start": {"x": 1, "y": 2}},
        ("nodes", "cellar"): {"x": 0, "y": 0, "width": 8, "height": 8, "kind": "region"}
        | {"name": "cellar", "parent": "land", "lock": {"requires": "key", "open": True}},
        ("layers", "land", "2-1"): {"name": "Ground", "order": 0},
        ("layers", "land", "top"): {"name": "Top", "order": 1} | layer,
        ("layers", "cellar", "3-1"): {"name": "Ground", "order": 0},
        ("tiles", "land", "moss"): {"meaning": "ground", "glyph": "苔"},
        ("cells", "land", "2,3"): cell,
        ("entries", "cellar", "party"): {"x": 2, "y": 3},
        ("paint", "land", "2-1", 2, 3): {"tile": "moss", "flips": 10},
        ("links", "land", 2, 3): "cellar",
        ("revealed", "land", 2, 3): True,
    } | {
        ("sight", "cellar", 2 + u, 3 + v): True
        for u in range(-2, 3)
        for v in range(-2, 3)
        if u * u + v * v <= 4
    }
