"""Two campaigns with one map, which are played alike while the second is filled with secrets."""

import itertools
import json

from .campaigns import cells
from .daemon import Refusal
from .maps import numbered_sheet, save, tile_layer, tiled_map
from .play import Game, box

NODE = "a"
SIDES = (1, 0), (0, 1), (-1, 0), (0, -1)
WIDTH, HEIGHT = 25, 17
# Of a plan of rooms with walls between them.
PITCH = 6, 4
FLOORS = "floor", "flags", "boards", "marble", "bricks", "slate", "cobbles", "earth"
OWN_TILES = {
    "flags": {"meaning": "floor"},
    "wall-across": {"meaning": "wall"},
    "wall-down": {"meaning": "wall"},
    "pier": {"meaning": "wall"},
    "oak-door": {"meaning": "door"},
    "spikes": {"meaning": "feature", "hiddenUntilFound": True},
}


def op(name, at=None, /, **fields):
    return {"op": name, "node": NODE} | ({"x": at[0], "y": at[1]} if at else {}) | fields


def step(at, side, count=1):
    return at[0] + side[0] * count, at[1] + side[1] * count


def plan(rng):
    """Returns the names of OWN_TILES by cell, for a block of rooms of which some have doors."""
    names = {}
    for x, y in sorted(box(0, 0, WIDTH, HEIGHT)):
        down, across = x % PITCH[0] == 0, y % PITCH[1] == 0
        names[x, y] = ("flags", "wall-across", "wall-down", "pier")[across + 2 * down]
        middle = (x % PITCH[0], y % PITCH[1]) in ((0, 2), (3, 0))
        if middle and 0 < x < WIDTH - 1 and 0 < y < HEIGHT - 1 and rng.random() < 0.75:
            names[x, y] = "oak-door"
    return names


class Generated:
    """A kind of map: how it is made, and the tiles that its secrets are painted with."""

    wall, door, floor, trap = "interior-wall", "interior-door", "interior-boards-1", "trap"

    def __init__(self, **params):
        self.params = params

    def build(self, game, rng, folder):
        game.generate(node=NODE, seed=rng.randrange(1000), **self.params)

    def disguises(self, stacks, at):
        """Whether the wall at a cell is the one that the walls in line with it call for."""
        tiles = {"interior-wall-h": SIDES[0], "interior-wall-v": SIDES[1]}
        side = tiles.get(stacks[at][-1])
        beside = [stacks.get(step(at, side, way)) for way in (-1, 1)] if side else [None]
        # Where a straight wall meets a curved one, either might stand between them.
        return all(
            stack and "round" not in stack[-1] and "slant" not in stack[-1] for stack in beside
        )


class Painted(Generated):
    def __init__(self, wall, door, floor):
        self.wall, self.door, self.floor = wall, door, floor

    def build(self, game, rng, folder):
        tiles = {"flags": self.floor, "oak-door": self.door}
        game.apply(
            *(op("paint", at, tile=tiles.get(name, self.wall)) for at, name in plan(rng).items())
        )

    def disguises(self, stacks, at):
        return stacks[at] == ["wall"] or super().disguises(stacks, at)


class Imported(Generated):
    """A Tiled map with its own tileset, whose walls stand on a floor."""

    wall, door, floor, trap = "pier", "oak-door", "flags", "spikes"

    def build(self, game, rng, folder):
        tileset = numbered_sheet(folder / "own.png", len(OWN_TILES), 1)
        kinds = {str: "string", bool: "bool"}
        tileset["tiles"] = [
            {
                "id": id,
                "properties": [
                    {"name": key, "type": kinds[type(value)], "value": value}
                    for key, value in (fields | {"name": name}).items()
                ],
            }
            for id, (name, fields) in enumerate(OWN_TILES.items())
        ]
        names, gids = plan(rng), {name: id + 1 for id, name in enumerate(OWN_TILES)}
        walls = [gids[names[x, y]] for y in range(HEIGHT) for x in range(WIDTH)]
        layers = [
            tile_layer("ground", WIDTH, [gids["flags"]] * len(walls)),
            tile_layer("walls", WIDTH, [0 if gid == gids["flags"] else gid for gid in walls]),
        ]
        save(folder / "own.tmj", tiled_map(layers, [tileset]))
        game.call("node.import", node=NODE, input={"path": folder / "own.tmj"})

    def disguises(self, stacks, at):
        side = {"wall-across": SIDES[0], "wall-down": SIDES[1]}.get(stacks[at][-1])
        return side and all(stacks.get(step(at, side, way)) == stacks[at] for way in (-1, 1))


class Lined(Generated):
    """A floor whose walls and doors are lines, as on a picture."""

    def build(self, game, rng, folder):
        ops = [op("rect", (0, 0), width=WIDTH, height=HEIGHT, tile=self.floor)]
        for (x, y), name in plan(rng).items():
            down = x % PITCH[0] == 0
            ends = [(x, y + 1)] * down + [(x + 1, y)] * (y % PITCH[1] == 0)
            door = {"kind": "door", "state": rng.choice(["open", "open", "closed"])}
            fields = door if name == "oak-door" else {"kind": "wall"}
            for end in ends:
                ops.append(op("feature.set", id=f"{x},{y}-{end}", points=[(x, y), end], **fields))
        game.apply(*ops)

    def disguises(self, stacks, at):
        return False


class Twin:
    """One of the two, with a record of all that its player is sent."""

    def __init__(self, daemon, kind, rng, folder):
        self.game = Game(daemon.connect())
        self.game.add("lobby", 1, 1)
        self.game.add(NODE, WIDTH, HEIGHT, kind="interior", environ="dungeon")
        self.game.character("Ada")
        self.game.call("party.split")
        kind.build(self.game, rng, folder)
        self.node = self.truth()
        self.stacks = {}
        for layer in self.node["layers"]:
            for at, tile in cells(layer["paint"]):
                self.stacks.setdefault(at, []).append(
                    tile if isinstance(tile, str) else tile["tile"]
                )
        self.sent = []
        self.join(daemon)

    def truth(self):
        return self.game.connection.ask("node.get", campaign=self.game.id, node=NODE)

    def join(self, daemon):
        self.player = self.game.player(daemon)
        self.ask("campaign.subscribe", since=0)
        self.ask("campaign.get")

    def ask(self, method, **params):
        """Makes a request as the player. Returns its result, which is empty if it is refused."""
        try:
            result = reply = self.player.connection.ask(method, campaign=self.game.id, **params)
        except Refusal as refusal:
            result, reply = {}, [refusal.kind, refusal.message]
        self.sent.append([method, params, reply])
        return result

    def look(self):
        """Asks for all that there is to know of the node, and for every picture of it."""
        whole = {key: self.node[key] for key in ("x", "y", "width", "height")}
        for method in "campaign.get", "party.get", "party.exits":
            self.ask(method)
        self.ask("node.get", node=NODE)
        pictures = [self.ask("node.draw", node=NODE, scale=32, areas=[whole])] + [
            self.ask("node.render", node=NODE, format=format, scale=8)
            for format in ("png", "svg", "text")
        ]
        assert all(pictures), self.sent[-4:]

    def transcript(self):
        """Returns what has been sent since the last call, a message to a line."""
        self.ask("campaign.get")
        sent, self.sent = self.sent + self.player.connection.notifications, []
        self.player.connection.notifications.clear()
        return [json.dumps(each).replace(f'"{self.game.id}"', "ID") for each in sent]

    def place(self):
        """Where the player's character is."""
        party = self.game.call("party.get", character="ada")
        return party["x"], party["y"]

    def holding(self, *words):
        """Returns the cells whose top tile has one of the words in its name."""
        return {at for at, stack in self.stacks.items() if any(w in stack[-1] for w in words)}


class Secrets:
    """What may be hidden in a map, given where the party has been in the other campaign."""

    def __init__(self, kind, twin, revealed, trodden):
        self.kind, self.stacks = kind, twin.stacks
        walls = twin.holding("wall", "pier")
        floors = twin.holding(*FLOORS)
        # What lies beside open, revealed ground may shape sight without being revealed itself.
        near = {at for x, y in revealed - walls for at in box(x - 1, y - 1, 3, 3)}
        self.walls = [at for at in sorted(walls & revealed) if kind.disguises(self.stacks, at)]
        self.floors = [at for at in sorted(floors & revealed - trodden) if self.is_plain(at)]
        self.doors = sorted(twin.holding("door") - twin.holding("trapdoor") - trodden)
        self.doors = [at for at in self.doors if at in revealed]
        bounds = box(*(twin.node[key] for key in ("x", "y", "width", "height")))
        self.unseen = sorted(bounds - revealed - near)
        self.door_ids = {
            (each["x"], each["y"]): each["id"]
            for each in twin.node["features"]
            if each["kind"] == "door" and "x" in each
        }
        self.lines = [
            each
            for each in twin.node["features"]
            if each["kind"] == "wall" and tuple(map(int, each["points"][0])) in near
        ]
        self.ids = (f"hush-{number}" for number in itertools.count())

    def is_plain(self, at):
        """Whether a cell has a bare floor, of the same kind as those beside it."""
        stems = [self.stacks.get(step(at, side), [""])[0].rstrip("0123456789") for side in SIDES]
        others = {stem for stem in stems if any(word in stem for word in FLOORS)}
        return len(self.stacks[at]) == 1 and others == {self.stacks[at][0].rstrip("0123456789")}

    def feature(self, kind, at, **fields):
        return op("feature.set", at, id=next(self.ids), kind=kind, note="hush", **fields)

    def secret_door(self, rng):
        """Never beside another, so that each has a wall to follow."""
        if self.lines:
            wall = self.lines.pop(rng.randrange(len(self.lines)))
            return [
                op("feature.remove", id=wall["id"]),
                self.feature("door", None, points=wall["points"][::-1], secret=True),
            ]
        at = rng.choice(self.walls)
        self.walls = [each for each in self.walls if each not in box(at[0] - 2, at[1] - 2, 5, 5)]
        return [
            op("paint", at, tile=self.kind.door),
            self.feature("door", at, secret=True, state=rng.choice(["closed", "locked", "open"])),
        ]

    def trap(self, rng):
        at = rng.choice(self.floors)
        self.floors = [each for each in self.floors if each not in box(at[0] - 1, at[1] - 1, 3, 3)]
        tile = op("paint", at, tile=self.kind.trap, overlay=rng.random() < 0.5)
        feature = self.feature(rng.choice(["trap", "trap", "key", "treasure"]), at, name="hush")
        return rng.choice([[tile], [tile], [tile, feature], [feature]])

    def lock(self, rng):
        at = self.doors.pop(rng.randrange(len(self.doors)))
        id = self.door_ids.get(at) or next(self.ids)
        return [op("feature.set", at, id=id, kind="door", state="locked", note="hush")]

    def unseen_cell(self, rng):
        at = rng.choice(self.unseen)
        kind = self.kind
        return [
            rng.choice(
                [
                    op("paint", at, tile=kind.wall),
                    op("paint", at, tile=kind.wall),
                    op("paint", at, tile=kind.floor),
                    op("paint", at, tile=kind.door),
                    op("erase", at),
                    op("note", at, text="hush"),
                    self.feature("treasure", at, name="hush", found=True),
                    self.feature("room", None, rects=[[*at, 1, 1]], text="hush"),
                ]
            )
        ]

    def elsewhere(self, rng):
        name = next(self.ids)
        return [
            rng.choice(
                [
                    {"op": "node.create", "name": name, "width": 3, "height": 3, "parent": NODE},
                    {"op": "data.set", "namespace": "hush", "key": name, "value": 1},
                    op("node.update", story=name),
                    op("layer.add", name=name, visible=False),
                    op("tile.define", name=name, meaning="wall"),
                    self.feature("creature", rng.choice(sorted(self.stacks)), name=name),
                ]
            )
        ]

    def some(self, rng, count):
        """Returns up to that many edits, each with the name of its kind."""
        edits = []
        for _ in range(count):
            menu = [self.secret_door] * bool(self.walls or self.lines) + [self.trap] * bool(
                self.floors
            )
            menu += [self.lock] * bool(self.doors) + [self.unseen_cell] * 4 * bool(self.unseen)
            make = rng.choice([*menu, self.elsewhere])
            edits.append((make.__name__, make(rng)))
        return edits
