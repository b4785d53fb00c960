"""Judges a described map against a label, from its tiles. The report only says where to look.

The labels in descriptions/ are model-labelled. A label has the `text`, and any of:

    archetype       by default plan
    count, levels   of rooms and of maps; a count may be a range
    scale, size     a row of SCALES, or exact sides
    has             tiles in the whole map: a number, "some" or "many"
    each, floors, corridors
                    the same, in every room, on every level, and outside the rooms
    rooms           for a kind (or "*", any), one or a list of: `count`, `has`, `only` (a tile that
                    no other room has), `entrance`, `level`, `least` (a side), `joins` and `behind`
                    (a kind), and a plan's hints with a kind for an id
    banned          kinds of room that it may not have
    rises, theme, title, unused
    shows, lacks    the beginnings of tiles' names, for other archetypes
"""

import json
from collections import Counter
from pathlib import Path

from .maps import flood
from .plans import check_enclosure, check_room, graph_of, inside, sides

# The fewest and the most rooms, and about how large.
SCALES = {"small": (3, 5, (20, 20)), "medium": (6, 10, (40, 30)), "large": (10, 20, (80, 48))}
# What a room must show to be of its kind.
SIGNS = {
    "altar-room": "altar",
    "cell": "cage",
    "crypt": "grave",
    "forge": "lava",
    "fountain-hall": "fountain",
    "garden": "tree",
    "graveyard": "grave",
    "lake": "water",
    "prison": "cage",
    "shop": "shop",
    "throne-room": "throne",
    "trap-room": "trap",
    "vault": "treasure",
    "well-room": "deepWater",
}
SIGNS |= dict.fromkeys(["kitchen", "library", "barracks", "dining-hall", "bedroom"], "table")
RELATIONS = ("northOf", "southOf", "eastOf", "westOf", "near")
LEAST = {"some": 1, "many": 5}


def labels(name):
    path = Path(__file__).parents[1] / "descriptions" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def check_tiles(wanted, counts):
    for tile, amount in wanted.items():
        met = counts[tile] >= LEAST[amount] if amount in LEAST else counts[tile] == amount
        assert met, f"{counts[tile]} of {tile}, for {amount}"


class Rooms:
    def __init__(self, label, maps, report):
        self.maps = maps
        self.boxes = {room["id"]: room for room in report["rooms"]}
        self.graph = graph_of(maps, report, label.get("rises", False))

    def of_kind(self, kind):
        return [box for box in self.boxes.values() if kind in ("*", box["kind"])]

    def tiles(self, box):
        return self.maps[box["map"]].count(inside(box))

    def check(self, box, wish):
        level = self.maps[box["map"]]
        hints = {key: wish[key] for key in ("side", "farthest", "level", "size") if key in wish}
        hints |= {key: self.of_kind(wish[key])[0]["id"] for key in RELATIONS if key in wish}
        check_room(hints | {"id": box["id"]}, self.boxes, level)
        sign = {SIGNS[box["kind"]]: "some"} if box["kind"] in SIGNS else {}
        check_tiles(sign | wish.get("has", {}), self.tiles(box))
        assert min(box["width"], box["height"]) >= wish.get("least", 0)
        if "only" in wish:
            total = sum(each.count()[wish["only"]] for each in self.maps.values())
            assert total == self.tiles(box)[wish["only"]]
        if wish.get("entrance"):
            assert box["level"] == 1 and inside(box) & set(sides(level.start))
        if "joins" in wish:
            pairs = [sorted((box["id"], other["id"])) for other in self.of_kind(wish["joins"])]
            assert any(self.graph[tuple(pair)] for pair in pairs)
        if "behind" in wish:
            rest = level.walkable - inside(self.of_kind(wish["behind"])[0])
            assert not flood(level.start, rest) & inside(box)

    def count(self, kind, wish):
        """How many rooms of the kind meet the wish, and why the others do not."""
        faults = []
        for box in self.of_kind(kind):
            try:
                self.check(box, wish)
            except AssertionError as fault:
                faults.append(f"{box['id']}: {fault}")
        return len(self.of_kind(kind)) - len(faults), faults


def check_rooms(label, maps, report):
    for level in maps.values():
        check_enclosure(level)
        check_tiles(label.get("floors", {}), level.count())
    rooms = Rooms(label, maps, report)
    counts = [label["count"]] if isinstance(label.get("count"), int) else label.get("count")
    for bounds in (counts, SCALES.get(label.get("scale"), ())[:2]):
        assert not bounds or bounds[0] <= len(rooms.boxes) <= bounds[-1], len(rooms.boxes)
    for kind, wishes in label.get("rooms", {}).items():
        listed = wishes if isinstance(wishes, list) else [wishes]
        for wish in listed:
            met, faults = rooms.count(kind, wish)
            assert met == wish.get("count", 1), (kind, wish, met, faults)
        assert kind == "*" or len(rooms.of_kind(kind)) == sum(w.get("count", 1) for w in listed)
    for kind in label.get("banned", []):
        assert not rooms.of_kind(kind)
    outside = total = sum((level.count() for level in maps.values()), Counter())
    for box in rooms.boxes.values():
        check_tiles(label.get("each", {}), rooms.tiles(box))
        outside = outside - rooms.tiles(box)
    check_tiles(label.get("has", {}), total)
    check_tiles(label.get("corridors", {}), outside)


def check_label(label, maps, report):
    top = next(iter(maps.values()))
    assert report["archetype"] == label.get("archetype", "plan")
    assert len(maps) == label.get("levels", len(maps) if "archetype" in label else 1)
    assert top.data.get("themeId") == label.get("theme", top.data.get("themeId"))
    assert top.data["worldName"] == label.get("title", top.data["worldName"])
    if "size" in label:
        width, height = top.extent()[2:]
        if "archetype" in label:
            stated = top.data["mapwright"]
            assert [stated.get("width", width), stated.get("height", height)] == label["size"]
        else:
            assert 0.7 <= width / label["size"][0] <= 1 and 0.7 <= height / label["size"][1] <= 1
    if "archetype" not in label:
        check_rooms(label, maps, report)


def check_names(label, place):
    for prefix in label.get("shows", []):
        assert place.find(prefix), prefix
    for prefix in label.get("lacks", []):
        assert not place.find(prefix), prefix
