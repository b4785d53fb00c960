"""Small maps from rows of characters, and a table that plays on them."""

from .campaigns import Table, cells

LEGEND = {
    "#": "wall",
    ".": "floor",
    '"': "grass-1",
    "+": "door",
    "<": "stairsUp",
    ">": "stairsDown",
    "~": "water-1",
    "=": "deep-water-1",
    "0": "pillar",
    "'": "doorOpen",
    "^": "trap",
    "!": "lava",
}
YES = {"force": "go", "fogged": "go", "night": "go"}


class Game(Table):
    def draw(self, id, *rows, **fields):
        self.add(id, len(rows[0]), len(rows), **fields)
        self.apply(
            *(
                {"op": "paint", "node": id, "x": x, "y": y, "tile": LEGEND[letter]}
                for y, row in enumerate(rows)
                for x, letter in enumerate(row)
                if letter != " "
            )
        )

    def field(self, id, width, height, **fields):
        self.add(id, width, height, kind="region", **fields)
        self.do("rect", node=id, x=0, y=0, width=width, height=height, tile="grass-1")

    def link(self, node, to, x, y, width=1, height=1):
        self.do("link", node=node, to=to, x=x, y=y, width=width, height=height)

    def put(self, node, x, y, **params):
        return self.call("party.teleport", node=node, x=x, y=y, **params)

    def move(self, x, y, **params):
        return self.call("party.move", x=x, y=y, **{"answers": YES} | params)

    def where(self, **params):
        party = self.call("party.get", **params)
        return party["node"], party["x"], party["y"]

    def exits(self, **params):
        return {each["exit"]: each for each in self.call("party.exits", **params)["exits"]}

    def plane(self, node, name, **params):
        return dict(cells(self.call("node.get", node=node, **params)[name]))

    def revealed(self, node):
        return set(self.plane(node, "revealed"))

    def sight(self, node, **params):
        return set(self.plane(node, "sight", **params))

    def character(self, name, **fields):
        self.do("marker.set", id=name.lower(), kind="character", name=name, **fields)

    def player(self, daemon, character="ada"):
        return Game(daemon.connect(role="player", character=character), self.id)


def place(node, x, y):
    return {"node": node, "x": x, "y": y}


def disc(x, y, radius):
    span = range(-radius, radius + 1)
    return {(x + u, y + v) for u in span for v in span if u * u + v * v <= radius * radius}


def box(x, y, width, height):
    return {(x + u, y + v) for u in range(width) for v in range(height)}


def walked(result):
    return [(cell["x"], cell["y"]) for cell in result["path"]]


def asked(result):
    return {
        question["id"]: [choice["answer"] for choice in question["choices"]]
        for question in result.get("questions", [])
    }
