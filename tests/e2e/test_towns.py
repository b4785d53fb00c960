"""Towns, judged from the tiles and notes of their Tiled files over a sweep of seeds."""

import math
import statistics
from collections import Counter, defaultdict

import pytest

from support.daemon import Refusal
from support.maps import flood, load
from support.worlds import OPPOSITE, SEEDS, STEPS, Place, arms, generate, step

SIDES = {"small": 28, "medium": 40, "large": 64, "huge": 88, "vast": 116}
BUILDINGS = {"small": 8, "medium": 25, "large": 80, "huge": 160, "vast": 300}
SIDE_NAMES = {"north": "n", "east": "e", "south": "s", "west": "w"}
# By Tiled's flip bits: horizontal, vertical and diagonal.
DOOR_SIDES = {0b000: "s", 0b010: "n", 0b001: "e", 0b101: "w"}
CORNERS = ("ne", "se", "sw", "nw")
ODD_SIZES = ["1x1", "2x3", "1x40", "7x7", "14x14", "9x60", "23x31", "50x22"]
ROUNDS = max(1, SEEDS // 40)
SOLID = ("town-court", "town-wall-", "town-tower")


def across(piece):
    return set("nesw") - arms(piece)


class Town(Place):
    def __init__(self, client, folder, seed, size=None, **options):
        path = folder / "town.tmj"
        result = client.call(
            "map.generate",
            archetype="town",
            seed=seed,
            options=options,
            outputs=[{"path": str(path)}],
            **({"size": size} if size else {}),
        )
        super().__init__(path)
        self.path, self.report, self.warnings = path, result["report"], result.get("warnings")
        [doors] = [layer for layer in load(path)["layers"] if layer["name"] == "doors"]
        self.doors = {
            (i % self.width, i // self.width): DOOR_SIDES[gid >> 29]
            for i, gid in enumerate(doors["data"])
            if gid
        }
        self.by_name = defaultdict(set)
        for cell, stack in self.stacks.items():
            for name in stack:
                self.by_name[name].add(cell)
        self.water = set(self.find("water-", "deep-water-"))
        self.plaza = set(self.find("plaza-"))
        self.roofs = self.find(
            *(f"town-{m}-" for m in ("thatch", "tile", "slate", "shingle", "flat"))
        )
        self.ramparts = self.find("town-wall-", "town-gate-", "town-water-gate-")
        ways = self.find("road-", "town-street-", "town-bridge-")
        self.streets = {
            **{cell: arms(piece) for cell, piece in ways.items()},
            **{cell: across(piece) for cell, piece in self.find("town-gate-").items()},
            **{cell: {OPPOSITE[piece[-1]]} for cell, piece in self.find("dock-quay-").items()},
        }

    def find(self, *prefixes):
        return {
            cell: name
            for name, cells in self.by_name.items()
            if name.startswith(prefixes)
            for cell in cells
        }

    def exits(self):
        return {
            side: cell
            for cell, sides in self.streets.items()
            for side in sides
            if not self.holds(step(cell, side))
        }

    def footprints(self):
        cells = defaultdict(set)
        for cell, target in self.links.items():
            cells[target].add(cell)
        return cells

    def kinds(self):
        """A building's tile lies under its roof and its door."""
        return Counter(self.stacks[cell][-3] for cell in self.doors)

    def side_of(self, cells):
        x = statistics.mean(x for x, _ in cells) / self.width - 0.5
        y = statistics.mean(y for _, y in cells) / self.height - 0.5
        return ("w" if x < 0 else "e") if abs(x) > abs(y) else ("n" if y < 0 else "s")


def check_streets(town):
    """Every street is reached from the start, and every door opens on one."""
    streets, squares = town.streets, town.plaza - town.streets.keys() - town.roofs.keys()
    reached, front = {town.start}, [town.start]
    for cell in front:
        for side in STEPS if cell in squares else streets.get(cell, ()):
            beyond = step(cell, side)
            is_joined = beyond in squares or OPPOSITE[side] in streets.get(beyond, ())
            assert is_joined or cell in squares or not town.holds(beyond), cell
            if is_joined and beyond not in reached:
                reached.add(beyond)
                front.append(beyond)
    assert reached >= streets.keys()
    assert {step(door, side) for door, side in town.doors.items()} <= reached - town.water
    assert streets.keys() & town.water == town.find("town-bridge-").keys()


def check_walking(town):
    closed = town.find("deep-water-").keys() - town.find("dock-").keys()
    closed |= town.find(*SOLID).keys() | (town.roofs.keys() - town.doors.keys())
    walkable = town.stacks.keys() - closed
    assert len(town.stacks) == town.width * town.height
    assert flood(town.start, walkable) == walkable


def check_water(town):
    expected = {}
    for cell in {step(wet, way) for wet in town.water for way in (*STEPS, *CORNERS)} - town.water:
        sides = {side for side in STEPS if step(cell, side) in town.water}
        pieces = [
            f"inner-{c}" for c in CORNERS if step(cell, c) in town.water and not sides & set(c)
        ]
        if sides:
            pieces.append("corner-" * (len(sides) > 1) + "".join(sorted(sides, key="nsew".index)))
        if town.holds(cell):
            [expected[cell]] = [f"coast-{piece}" for piece in pieces]
    assert town.find("coast-") == expected
    dry = set(town.water)
    for cell in town.water:
        if cell in dry and not all(town.holds(step(cell, side)) for side in STEPS):
            dry -= flood(cell, town.water)
    assert not dry, "all water leaves the map"
    for cell, quay in town.find("dock-quay").items():
        side = quay[-1]
        assert expected[cell] == f"coast-{side}"
        while f"dock-pier-head-{side}" not in town.stacks[cell := step(cell, side)]:
            assert f"dock-pier-{'v' if side in 'ns' else 'h'}" in town.stacks[cell]
        assert cell in town.water


def check_wall(town):
    """It is one line, which is closed or ends at water, and keeps the start from the square."""
    wall = {cell: arms(piece) for cell, piece in town.ramparts.items()}
    if not wall:
        return
    ends = {
        cell
        for cell, sides in wall.items()
        for side in sides
        if OPPOSITE[side] not in wall.get(step(cell, side), ())
    }
    assert len(ends) in (0, 2) and all(len(sides) == 2 for sides in wall.values())
    assert all(any(step(end, side) in town.water for side in STEPS) for end in ends)
    assert flood(next(iter(wall)), wall.keys()) == wall.keys()
    assert wall.keys() & town.water == town.find("town-water-gate-").keys()
    assert town.find("town-gate-") and set() < town.by_name["town-tower"] <= wall.keys()
    outside = flood(town.start, town.stacks.keys() - wall.keys() - town.water)
    assert not outside & (town.by_name["market"] | town.by_name["fountain"]) & town.plaza


def check_buildings(town):
    footprints = town.footprints()
    assert footprints.keys() == town.sites.keys() and town.links.keys() == town.roofs.keys()
    assert not town.roofs.keys() & {*town.streets, *town.water, *town.ramparts}
    assert len(town.doors) == len(footprints)
    for name, cells in footprints.items():
        site = town.sites[name]
        xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
        rows = ["".join(".#"[(x, y) in cells] for x in xs) for y in ys]
        assert site["options"].get("footprint", ["#" * len(xs)] * len(ys)) == rows
        assert (site["width"], site["height"]) == (4 * len(xs) + 1, 4 * len(ys) + 1)
        door = site["options"]["door"]
        at = (xs[door["at"] % len(xs)], ys[door["at"] // len(xs)])
        assert at in cells and town.doors[at] == SIDE_NAMES[door["side"]]
        for cell in cells:
            assert arms(town.roofs[cell]) == {side for side in STEPS if step(cell, side) in cells}


def drawn_streets(town):
    """Where the picture puts each cell of street between two others: six passes of relaxation."""
    points = {cell: complex(*cell) + 0.5 + 0.5j for cell in town.streets}
    fixed = town.find("town-bridge-", "town-gate-", "dock-")
    paved = town.find("town-street-") | fixed
    through = {}
    for cell, sides in town.streets.items():
        straight = {side for side in sides if OPPOSITE[side] in sides}
        main = {side for side in sides if step(cell, side) in paved}
        pairs = [each for each in (sides, main, straight) if len(each) == 2]
        if pairs and cell not in fixed:
            through[cell] = [
                (step(cell, side), points[cell] + complex(*STEPS[side]) / 2) for side in pairs[0]
            ]
    for _ in range(6):
        points |= {
            cell: points[cell] / 2 + sum(points.get(*each) for each in beside) / 4
            for cell, beside in through.items()
        }
    return {cell: points[cell] for cell in through}


def check_poses(town, lap=0.15):
    """No corner of a posed building lies within another. Returns the few cells of street whose
    middles are drawn under a roof."""
    poses, near = {}, defaultdict(list)
    footprints = town.footprints()
    for door in town.doors:
        name = town.links[door]
        degrees, east, south = town.notes["cells"]["{},{}".format(*door)].get("pose", (0, 0, 0))
        assert abs(degrees) <= 45 and max(abs(east), abs(south)) <= 100
        xs, ys = zip(*footprints[name], strict=True)
        middle = complex(min(xs) + max(xs) + 1, min(ys) + max(ys) + 1) / 2
        turn = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
        poses[name] = (middle, turn, middle + complex(east, south) / 100)
        for block in {
            ((x + d) // 4, (y + e) // 4) for x in xs for y in ys for d in (-1, 1) for e in (-1, 1)
        }:
            near[block].append(name)

    def covering(point):
        for name in near[point.real // 4, point.imag // 4]:
            middle, turn, drawn = poses[name]
            own = middle + (point - drawn) / turn
            if (own.real // 1, own.imag // 1) in footprints[name]:
                yield name

    for name, (middle, turn, drawn) in poses.items():
        for cell in footprints[name]:
            for corner in CORNERS:
                if not arms(town.roofs[cell]) & set(corner):
                    own = complex(*cell) + 0.5 + 0.5j + (0.5 - lap) * complex(*step((0, 0), corner))
                    assert set(covering(drawn + (own - middle) * turn)) <= {name}, cell
    covered = [cell for cell, point in drawn_streets(town).items() if any(covering(point))]
    assert len(covered) <= 3, covered
    return covered


def check_town(town):
    for check in (check_streets, check_walking, check_water, check_wall, check_buildings):
        check(town)
    assert town.notes["scale"] == "20 ft"
    return check_poses(town)


def about(found, expected):
    """Whether the share that is true is within three and a half standard deviations."""
    spread = (expected * (1 - expected) / len(found)) ** 0.5
    return abs(statistics.mean(found) - expected) < 3.5 * spread


@pytest.mark.parametrize("size", SIDES)
def test_towns_are_sound_and_keep_their_figures(client, tmp_path, size):
    counts, walls, rivers, lapped, shapes = [], [], [], [], set()
    first = list(SIDES).index(size) + 1
    for seed in range(first, (SEEDS if SEEDS > 25 else 5) + 1, len(SIDES)):
        print(f"seed {seed}", end="\r")
        is_port = seed % 2 == 0
        town = Town(client, tmp_path, seed, size, environ="coast" if is_port else "grassland")
        lapped.append(bool(check_town(town)))
        assert (town.width, town.warnings or []) == (SIDES[size], [])
        kinds = town.kinds()
        assert kinds.keys() >= {"inn", "tavern", "blacksmith"}
        assert size == "small" or kinds.keys() >= {"general-store", "temple"}
        assert kinds.items() <= town.report["buildings"].items()
        exits = town.exits()
        assert len(exits) == min({"small": 2, "medium": 3}.get(size, 4), 4 - is_port)
        assert town.start == exits["s"]
        for side, cell in exits.items():
            assert abs(cell[side in "ew"] / town.width - 0.5) < 0.25
        assert bool(town.find("dock-quay")) == is_port
        districts = {district["kind"] for district in town.report["districts"]}
        if BUILDINGS[size] >= 80:
            assert len(districts) >= 3 and ("docks" in districts or not is_port)
            walls.append(bool(town.ramparts))
        else:
            assert not districts and not town.ramparts
        counts.append(len(town.doors))
        rivers += [] if is_port else [bool(town.water)]
        shapes |= {
            (s["width"], s["height"], str(s["options"].get("footprint")))
            for s in town.sites.values()
        }
    median = statistics.median(counts)
    print(
        f"{size}: {min(counts)} to {max(counts)} buildings, median {median}; {len(shapes)} "
        f"footprints; walls {sum(walls)} of {len(walls)}; rivers {sum(rivers)} of {len(rivers)}; "
        f"a roof over a street in {sum(lapped)}"
    )
    assert 0.85 * BUILDINGS[size] <= median <= 1.1 * BUILDINGS[size] + 2
    assert sum(lapped) <= 1 + len(lapped) / 20
    assert len(shapes) >= math.sqrt(BUILDINGS[size])
    assert (not walls or about(walls, 0.5)) and (not rivers or about(rivers, 0.6))


def test_any_size_works(client, tmp_path):
    for seed in range(ROUNDS):
        for i, size in enumerate(ODD_SIZES):
            print(seed, size, end="\r")
            options = {"environ": "coast", "wallChance": 100} if (seed + i) % 2 else {}
            town = Town(client, tmp_path, seed, size, **options)
            assert f"{town.width}x{town.height}" == size
            check_town(town)


def test_a_capital_lies_as_it_is_asked_to(client, tmp_path):
    for seed in range(ROUNDS):
        print(seed, end="\r")
        asked = {"sea": "south", "river": "west", "ways": "north,west", "piers": 4}
        town = Town(client, tmp_path, seed, "large", castle=True, wallChance=100, **asked)
        check_town(town)
        assert town.exits().keys() == {"n", "w"} and len(town.find("dock-quay")) == 4
        assert town.side_of(town.find("deep-water")) == "s" and town.find("town-bridge-h")
        assert max(x for x, y in town.water if y < 10) < town.width / 2
        assert town.kinds()["castle"] == 1 and town.ramparts
    assert client.ask("map.validate", input={"path": town.path})["valid"]
    labels = defaultdict(set)
    for feature in client.call("map.features", input={"path": str(town.path)})["features"]:
        if feature["kind"] == "label":
            labels[feature["type"]].add(feature["name"])
    assert labels["district"] == {district["name"] for district in town.report["districts"]}
    assert len(labels["gate"]) == len(town.find("town-gate-")) and labels["street"]


def test_a_town_lies_as_its_parent_shows_it(client, tmp_path):
    seen = 0
    for seed in range(ROUNDS):
        made = generate(client, tmp_path, ("island", "wetlands")[seed % 2], seed, "large")
        [parent] = made.values()
        roads = parent.find("road-")
        for cell in parent.find("settlement", "village", "city", "port"):
            site = parent.sites[parent.links[cell]]
            options = site["options"]
            town = Town(client, tmp_path, site["seed"], site["size"], **options)
            check_town(town)
            assert cell not in roads or town.exits().keys() == arms(roads[cell])
            assert bool(town.water) == ("sea" in options or options["river"] != "none")
            if "sea" in options:
                assert {quay[-1] for quay in town.find("dock-quay").values()} == {options["sea"][0]}
            elif town.water:
                assert town.side_of(town.water) == options["river"][0]
            seen += 1
    assert seen


def test_figures_are_options(client, tmp_path):
    def make(**options):
        return Town(client, tmp_path, 3, "medium", **{"river": "none", **options})

    def bends(town):
        return len(town.find("road-corner", "town-street-corner"))

    def reach(town):
        return statistics.median(math.dist(door, (20, 20)) for door in town.doors)

    plain = make(lanes=0, farms=0, bendCost=0)
    assert "farm" not in plain.kinds() and len(plain.streets) < len(make(farms=0).streets)
    assert bends(make(lanes=0, farms=0, bendCost=100)) < bends(plain)
    homes = make(cellsPerBuilding=20, extraShare=0, farms=3).kinds()
    assert (homes.total(), homes["farm"]) == (45 + 3 + 1, 3) and "bakery" not in homes
    assert not make(extraShare=1).kinds().keys() & {"house", "cottage"}
    small, wide = (make(core=core, wallChance=100) for core in (0.2, 0.35))
    assert len(small.ramparts) < len(wide.ramparts)
    desert = make(ground="desert", graveyardChance=100)
    assert desert.find("town-flat") and not desert.find("town-thatch", "grass", "forest")
    assert desert.find("town-graves") and reach(desert) < 12


@pytest.mark.parametrize(
    ("size", "options", "words"),
    [
        ("2049x10", {}, "the most is 2048x2048"),
        ("large", {"sea": "west", "ways": "west"}, "the sea lies to the west"),
        ("large", {"environ": "coast", "ways": "north,east,south,west"}, "no side for"),
        (None, {"houses": 100000, "buildings": {"inn": 1}}, "the most is 100000"),
    ],
)
def test_impossible_wishes_are_refused(client, tmp_path, size, options, words):
    with pytest.raises(Refusal, match=words):
        generate(client, tmp_path, "town", 1, size, **options)
