"""Checks the rooms and doors that a generator recorded against the tiles that it laid."""

from .floors import cells_of_room
from .plans import DOORS, cell_of

NO_FLOOR = DOORS | {"wall", None}


def features(level, kind):
    return [each for each in level.notes.get("features", []) if each["kind"] == kind]


def check_floor(level):
    """Returns the rooms by number."""
    rooms = sorted(features(level, "room"), key=lambda room: room["number"])
    cells = [cell for room in rooms for cell in cells_of_room(room)]
    assert len(cells) == len(set(cells)), "rooms overlap"
    assert not [cell for cell in cells if level.tiles.get(cell) in NO_FLOOR]
    doors = [door for door in features(level, "door") if door["type"] != "window"]
    assert sorted(map(cell_of, doors)) == sorted(c for c, t in level.tiles.items() if t in DOORS)
    for door in doors:
        assert (door["state"] == "open") == (level.tiles[cell_of(door)] == "doorOpen")
    for kind in "trap", "treasure", "key":
        assert all(level.tiles.get(cell_of(each)) not in NO_FLOOR for each in features(level, kind))
    return rooms


def check_place(levels, numbers_run_on=False):
    ids = [each["id"] for level in levels for each in level.notes["features"]]
    keys = {key["id"] for level in levels for key in features(level, "key")}
    doors = [door for level in levels for door in features(level, "door")]
    assert len(ids) == len(set(ids))
    assert {door.get("key") for door in doors if door["state"] == "locked"} == keys
    first = 1
    for level in levels:
        rooms, walks = check_floor(level), level.walks()
        steps = [min(walks[c] for c in cells_of_room(room) if c in walks) for room in rooms]
        assert rooms and steps == sorted(steps)
        assert [room["number"] for room in rooms] == list(range(first, first + len(rooms)))
        assert all(room["name"] and room["type"] and "lit" in room for room in rooms)
        first += len(rooms) * numbers_run_on
