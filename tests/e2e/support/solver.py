"""Plays a place from its files, by rules that share no code with the generators or the validator.

The party walks by sides and climbs nothing. It takes a key by stepping on it or beside the
furniture that it lies on, and a locked door opens only to its own key. It must reach the goal
without using a secret door or lifting a portcullis.
"""

from collections import defaultdict, deque

from .floors import STAIRS, cell_of, cells_of_room, sides


class Unfinished(AssertionError):
    pass


def within_reach(floor, thing):
    """The cells from which a thing is taken."""
    cell = cell_of(thing)
    if cell in floor.walkable:
        return [cell]
    return sides(cell) if floor.meanings.get(cell) == "obstacle" else []


def must_be_lifted(door):
    return door.get("type") == "portcullis" and door.get("state", "closed") == "closed"


def arrival(floor, cell, below):
    """Where the stairs on a cell come out: on stairs that run the other way, and lead back."""
    wanted = STAIRS[floor.meanings[cell]]
    ends = [
        end
        for end, target in below.links.items()
        if target == floor.name and below.meanings.get(end) == wanted
    ]
    return cell if cell in ends else ends[0] if ends else None


class Play:
    """A breadth-first search from the first floor's start, which waits at a lock for its key.

    `steps` has, for each floor's name, the step at which each cell was reached.
    """

    def __init__(self, floors, secret_doors=False, locks="keys", lifts=True):
        """`locks` is "keys", "open" if all are picked, or "shut" if none ever opens.

        Unless it `lifts`, the party is stopped by a portcullis that no key opens.
        """
        self.floors = {floor.name: floor for floor in floors}
        self.secret_doors, self.locks, self.lifts = secret_doors, locks, lifts
        self.steps = {floor.name: {} for floor in floors}
        self.keys, self.waiting, self.lying = set(), defaultdict(list), defaultdict(list)
        for floor in floors:
            for key in floor.all("key"):
                for cell in within_reach(floor, key):
                    self.lying[floor.name, cell].append(key["id"])
        self.queue = deque()
        self.enter(floors[0], floors[0].start, 0)
        while self.queue:
            self.stand(*self.queue.popleft())

    def enter(self, floor, cell, step):
        if cell in self.steps[floor.name] or cell not in floor.walkable:
            return
        door = floor.doors.get(cell)
        if door and door.get("secret") and not self.secret_doors:
            return
        if door and not self.lifts and must_be_lifted(door):
            return
        locked = door and door.get("state") == "locked" and self.locks != "open"
        if locked and (self.locks == "shut" or door.get("key") not in self.keys):
            self.waiting[door.get("key")].append((floor, cell))
            return
        self.steps[floor.name][cell] = step
        self.queue.append((floor, cell, step + 1))

    def stand(self, floor, cell, step):
        for key in self.lying.get((floor.name, cell), ()):
            self.keys.add(key)
            for door in self.waiting.pop(key, ()):
                self.enter(*door, step)
        if cell in floor.stairs and (below := self.floors.get(floor.links.get(cell))):
            self.enter(below, arrival(floor, cell, below), step)
        steps = self.steps[floor.name]
        for beside in sides(cell):
            if beside not in steps:
                self.enter(floor, beside, step)

    def steps_to(self, floor, room):
        """None, if it was not reached."""
        steps = self.steps[floor.name]
        return min((steps[cell] for cell in cells_of_room(room) if cell in steps), default=None)

    def takes(self, floor, thing):
        return any(cell in self.steps[floor.name] for cell in within_reach(floor, thing))

    def rooms(self):
        """The ids of the rooms that were reached."""
        return {
            floor.room_at[cell]["id"]
            for name, floor in self.floors.items()
            for cell in self.steps[name].keys() & floor.room_at.keys()
        }


def goal_of(floors):
    """The room that holds the prize, and its floor."""
    goals = [(floor, room) for floor in floors for room in floor.rooms if room.get("goal")]
    if len(goals) != 1 or goals[0][0] is not floors[-1]:
        raise Unfinished(f"the last floor alone should have a goal; {[g['id'] for _, g in goals]}")
    return goals[0]


def solve(floors, goal=True):
    """Returns the play that uses no secret door, or raises Unfinished."""
    doors = [door for floor in floors for door in floor.doors.values()]
    play = Play(floors)
    if goal:
        last, room = goal_of(floors)
        weakest = Play(floors, lifts=False) if any(map(must_be_lifted, doors)) else play
        if weakest.steps_to(last, room) is None:
            raise Unfinished(f"the goal, {room['id']}, is not reached")
        prizes = [each for each in last.all("treasure") if last.room_at.get(cell_of(each)) is room]
        if not any(play.takes(last, prize) for prize in prizes):
            raise Unfinished(f"the goal, {room['id']}, has no prize to take")
    if play.waiting and (missed := Play(floors, locks="open").rooms() - play.rooms()):
        raise Unfinished(f"{min(missed)} is behind a lock whose key is not reached")

    whole = Play(floors, secret_doors=True) if any(door.get("secret") for door in doors) else play
    reached = whole.rooms()
    for floor in floors:
        if missed := floor.walkable - whole.steps[floor.name].keys():
            raise Unfinished(f"{floor.name}: cell {min(missed)} is not reached")
        for room in floor.rooms:
            if room["id"] not in reached:
                raise Unfinished(f"{floor.name}: {room['id']} has no floor to stand on")
        for thing in floor.all("key") + floor.all("treasure"):
            if not whole.takes(floor, thing):
                raise Unfinished(f"{floor.name}: {thing['id']} is out of reach")
    return play
