"""The figures of a floor and of a place, from what their files say."""

from .floors import around, cell_of, parts, sides, steps_from
from .solver import goal_of

# An island of wall with no more cells than this is a pier, and the way round it is no loop.
LARGEST_PIER = 2


def count_loops(open_cells, room_at):
    """The independent cycles of the graph of rooms and corridor junctions.

    That graph is planar, so by Euler's formula it has one cycle for each face but the outer one.
    A face is an island of rock, unless one room lies all round it, as round a pillar.
    """
    rim = {cell for each in open_cells for cell in around(each)} - open_cells
    outside, loops = min(rim), 0
    for island in parts(rim, around):
        if outside not in island and len(island) > LARGEST_PIER:
            shore = (cell for each in island for cell in sides(each) if cell in open_cells)
            owners = {room_at.get(cell) for cell in shore}
            loops += len(owners) > 1 or owners == {None}
    return loops


def open_cells(floor):
    """Furniture and water are no walls, so they make no loops and shorten no corridor."""
    return floor.meanings.keys() - floor.walls - floor.windows


def loops(floor):
    return count_loops(open_cells(floor), {at: room["id"] for at, room in floor.room_at.items()})


def corridor_lengths(floor):
    """The longest walk in each piece of floor that is in no room, with its doors."""
    lengths = []
    for corridor in parts(open_cells(floor) - floor.room_at.keys()):
        *_, end = steps_from(min(corridor), corridor)
        lengths.append(max(steps_from(end, corridor).values()) + 1)
    return lengths


def doors_where(floor, **fields):
    return [door for door in floor.doors.values() if fields.items() <= door.items()]


def locks_with_keys_elsewhere(floors):
    """The ids of the keys that open a door, and lie in no room that has one of their doors."""
    beside = {}
    for floor in floors:
        for door in doors_where(floor, state="locked"):
            rooms = [floor.room_at[at]["id"] for at in sides(cell_of(door)) if at in floor.room_at]
            beside.setdefault(door.get("key"), set()).update(rooms)
    return [
        key["id"]
        for floor in floors
        for key in floor.all("key")
        if key["id"] in beside
        and (room := floor.room_at.get(cell_of(key)))
        and room["id"] not in beside[key["id"]]
    ]


def goal_distance(floors, play):
    """The steps to the goal, and their share of those to the farthest room."""
    steps = play.steps_to(*goal_of(floors))
    farthest = max(play.steps_to(floor, room) or 0 for floor in floors for room in floor.rooms)
    return steps, steps / farthest if farthest else 1


def distinct_share(texts):
    return len(set(texts)) / len(texts)
