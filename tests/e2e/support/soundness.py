"""What holds of every generated interior, judged from its files."""

import re

from .floors import STAIRS, around, cell_of, cells_of_room, parts, sides
from .solver import solve

# What a template leaves behind when it is filled in wrongly.
MISPRINT = re.compile(r"[~{}<>|#\[\]_]|\(null\)|  | [,.;]|[,;][,.;]|\b[Aa]n? an? |\b[Tt]he the ")


def check_walks(floor):
    """Stairs are in nobody's way, and nothing stands before them or before a door."""
    ground = floor.walkable - floor.stairs
    assert len(list(parts(ground))) == 1, "stairs or furniture cut the floor in two"
    doors = floor.meaning("door") - floor.windows
    for cell in floor.stairs:
        assert ground.intersection(sides(cell)), f"the stairs at {cell} are hemmed in"
        assert doors.isdisjoint(sides(cell)), f"a door opens on the stairs at {cell}"
    for cell in doors:
        north, east, south, west = (at in floor.walkable for at in sides(cell))
        outer = not all(at in floor.meanings for at in sides(cell))
        assert north and south or east and west or outer, f"the door at {cell} leads nowhere"


def check_walls(floor):
    masonry = floor.walls | floor.meaning("door")
    inside = floor.meanings.keys() - masonry
    void = {at for cell in inside for at in around(cell)} - floor.meanings.keys()
    assert not void, f"floor touches the void at {min(void)}"
    for cell in floor.meaning("door"):
        north, east, south, west = (at in masonry for at in sides(cell))
        assert north and south or east and west, f"the door at {cell} hangs in no wall"
    for layer in floor.layers[1:]:
        assert masonry.isdisjoint(layer), f"a prop is in the wall at {min(masonry & layer.keys())}"


def check_features(floor):
    masonry = floor.walls | floor.meaning("door")
    assert [room["number"] for room in floor.rooms] == list(range(1, len(floor.rooms) + 1))
    assert sum(len(cells_of_room(room)) for room in floor.rooms) == len(floor.room_at), "overlap"
    for room in floor.rooms:
        cells = cells_of_room(room)
        assert all(room.get(field) for field in ("name", "type", "text")), f"{room} is not keyed"
        assert masonry.isdisjoint(cells), f"{room['id']} has wall in it"
        assert len(list(parts(cells))) == 1, f"{room['id']} is in pieces"
    assert len(floor.doors) == len(floor.all("door")), "two doors share a cell"
    assert floor.doors.keys() - floor.windows == floor.meaning("door"), "doors and tiles differ"
    barred = floor.walls | floor.stairs
    for kind in "key", "treasure", "trap", "creature":
        for thing in floor.all(kind):
            assert cell_of(thing) not in barred, f"{thing} is in a wall or on stairs"
            assert thing["name"], f"{thing} has no name"


def check_words(floor):
    words = [each.get(field, "") for each in floor.features for field in ("name", "text", "note")]
    for text in floor.title, floor.notes.get("story", ""), *words:
        assert not MISPRINT.search(text), f"a misprint in: {text}"


def check_stairs(floors):
    """Stairs lead to stairs back; and on the same cell, if the two floors are of one size."""
    by_name = {floor.name: floor for floor in floors}
    for floor in floors:
        assert floor.links.keys() == floor.stairs, f"{floor.name}: links and stairs differ"
        assert floor is floors[0] or floor.start in floor.stairs
        for cell, target in floor.links.items():
            other = by_name[target]
            back = [at for at, name in other.links.items() if name == floor.name]
            assert STAIRS[floor.meanings[cell]] in [other.meanings[at] for at in back]
            if (floor.width, floor.height) == (other.width, other.height):
                assert cell in back, f"{floor.name}: the stairs at {cell} come out at {back}"


def check_floor(floor):
    check_walls(floor)
    check_walks(floor)
    check_features(floor)
    check_words(floor)


def check_place(floors, goal=True):
    """Returns the solver's play."""
    for floor in floors:
        check_floor(floor)
    check_stairs(floors)
    ids = [each["id"] for floor in floors for each in floor.features]
    assert len(ids) == len(set(ids)), "two features have one id"
    keys = {key["id"] for floor in floors for key in floor.all("key")}
    doors = [door for floor in floors for door in floor.doors.values()]
    assert {door.get("key") for door in doors if door.get("state") == "locked"} == keys
    return solve(floors, goal)
