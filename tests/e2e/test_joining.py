"""Walls, roads, rivers and shores that pick their own pieces, and the room op."""

import random
import re
import shlex

import pytest

from support.campaigns import Table, cells
from support.places import ROOT

STEPS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
OPPOSITE = dict(zip("nesw", "swne", strict=True))
CROSSINGS = {
    "river-bridge": ("road", "river"),
    "river-ford": ("road", "river"),
    "town-gate": ("town-wall", "road"),
    "town-water-gate": ("town-wall", "river"),
}


@pytest.fixture
def field(table):
    table.add("a", 16, 12, kind="region")
    rect(table, "grass-1", 0, 0, 16, 12)
    return table


@pytest.fixture
def cellar(table):
    table.add("a", 14, 9, kind="interior")
    return table


def rect(table, tile, x, y, width=1, height=1, **keys):
    table.do("rect", node="a", x=x, y=y, width=width, height=height, tile=tile, **keys)


def room(table, x, y, width, height, **keys):
    table.do("room", node="a", x=x, y=y, width=width, height=height, **keys)


def stacks(table, node="a"):
    found = {}
    for layer in table.call("node.get", node=node)["layers"]:
        for at, tile in cells(layer["paint"]):
            found.setdefault(at, []).append(tile)
    return found


def tops(table, *places):
    found = stacks(table)
    return [found[at][-1] for at in places]


def arms_of(stack):
    """The sides on which each kind of way runs on from a cell."""
    arms = {}
    for tile in stack:
        piece = re.fullmatch(r"(.+?)-(h|v|cross|post|(corner|tee|end)-(\w+))", tile)
        if not piece or tile.startswith("coast"):
            continue
        sides = piece[4] or {"h": "ew", "v": "ns", "cross": "nesw", "post": ""}[piece[2]]
        sides = set("nesw") - {OPPOSITE[sides]} if piece[3] == "tee" else set(sides)
        over, under = CROSSINGS.get(piece[1], (piece[1], None))
        assert over not in arms and under not in arms, stack
        arms |= {over: sides} | ({under: set("nesw") - sides} if under else {})
    return arms


def test_ways_bend_branch_cross_and_run_off_the_map(field):
    rect(field, "river", 4, 0, 1, 10)
    rect(field, "road", 0, 3, 10)
    rect(field, "road", 9, 1, 1, 6)
    rect(field, "town-wall", 2, 5, 10, 3, outline=True)
    assert tops(field, (0, 3), (4, 0), (4, 3), (9, 3), (9, 1), (4, 9)) == [
        *("road-h", "river-v", "river-bridge-h", "road-tee-w", "road-end-s", "river-end-n")
    ]
    assert tops(field, (9, 5), (4, 5), (2, 5)) == [
        *("town-gate-h", "town-water-gate-h", "town-wall-corner-se")
    ]
    assert field.stack("a", 4, 3) == ["grass-1", "river-bridge-h"]
    assert len(field.call("node.get", node="a")["layers"]) == 2

    rect(field, "river-ford", 4, 3)
    rect(field, "road", 3, 3, 3)
    assert tops(field, (4, 3)) == ["river-ford-h"]
    rect(field, "grass-1", 7, 3, join=True)
    field.do("erase", node="a", x=9, y=2, join=True)
    assert tops(field, (6, 3), (8, 3), (9, 3)) == ["road-end-w", "road-end-e", "road-corner-sw"]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_strokes_every_seam_agrees_and_undo_takes_all_back(field, seed):
    rng = random.Random(seed)
    before = stacks(field)
    tiles = ["road", "river", "town-wall", "grass-1", "sea", "river-ford", "town-gate"]
    for _ in range(40):
        width, height = rng.choice([(rng.randint(1, 6), 1), (1, rng.randint(1, 6)), (2, 2)])
        place = rng.randint(0, 16 - width), rng.randint(0, 12 - height)
        rect(field, rng.choice(tiles), *place, width, height, join=True)
        found = stacks(field)
        arms = {at: arms_of(stack) for at, stack in found.items()}
        for (x, y), side in ((at, side) for at in arms for side in "es"):
            other = x + STEPS[side][0], y + STEPS[side][1]
            for way in arms[x, y].keys() & arms.get(other, {}).keys():
                assert side in arms[x, y][way] and OPPOSITE[side] in arms[other][way], (x, y)
        for (x, y), stack in found.items():
            near = [found.get((x + i, y + j), [""])[0] for i in (-1, 0, 1) for j in (-1, 0, 1)]
            ashore = stack[0] == "grass-1" and any(tile.startswith("water") for tile in near)
            assert ashore == stack[min(1, len(stack) - 1)].startswith("coast-"), (x, y)
    for _ in range(40):
        field.call("campaign.undo")
        if stacks(field) == before:
            break
    assert stacks(field) == before


def test_a_river_ends_in_the_sea_and_a_road_goes_under_a_house(field):
    rect(field, "house", 6, 7, overlay=True)
    rect(field, "sea", 0, 8, 16, 4)
    rect(field, "river", 3, 5, 1, 5)
    rect(field, "road", 6, 5, 1, 3)
    assert field.stack("a", 3, 7) == ["grass-1", "coast-s", "river-v"]
    assert re.fullmatch(r"water-\d", *field.stack("a", 3, 8))
    assert field.stack("a", 6, 7) == ["grass-1", "coast-s", "road-end-n", "house"]
    field.do("fill", node="a", x=0, y=11, tile="desert-1", join=True)
    assert field.stack("a", 3, 7) == ["grass-1", "river-end-n"]
    assert field.stack("a", 6, 7) == ["grass-1", "road-end-n", "house"]


@pytest.mark.parametrize("archetype", ["world", "town"])
def test_joining_leaves_a_generated_map_as_its_generator_drew_it(table, archetype):
    options = {"environ": "coast", "wallChance": 100} if archetype == "town" else {}
    node = table.generate(archetype=archetype, size="large", options=options)
    before = stacks(table, node)
    bare = [
        (at, stack[0])
        for at, stack in before.items()
        if len(stack) == 1 and isinstance(stack[0], str)
    ]
    op = {"op": "paint", "node": node, "join": True}
    table.apply(*(op | {"x": x, "y": y, "tile": tile} for (x, y), tile in bare))
    after = stacks(table, node)
    assert [(at, stack, after[at]) for at, stack in before.items() if after[at] != stack] == []


def test_a_named_piece_an_own_tile_and_a_locked_layer_are_left_as_they_are(field):
    rect(field, "road", 1, 1, 3)
    rect(field, "road-cross", 4, 1, overlay=True)
    rect(field, "water-1", 1, 2)
    assert tops(field, (3, 1), (4, 1), (2, 2)) == ["road-end-w", "road-cross", "grass-1"]
    field.do("layer.update", node="a", layer="Layer 2", locked=True)
    rect(field, "road", 2, 0)
    assert tops(field, (2, 1)) == ["road-h"]
    field.do("tile.define", node="a", name="river", glyph="r")
    rect(field, "river", 8, 8)
    assert field.stack("a", 8, 8) == ["river"]
    typo = {"op": "paint", "node": "a", "x": 0, "y": 0, "tile": "raod"}
    assert '"road"' in str(field.refusal("campaign.apply", ops=[typo]))


def test_with_a_layer_only_that_layer_is_touched(field):
    field.do("layer.add", node="a", name="Walls")
    rect(field, "interior-wall", 1, 1, 3, 3, outline=True, layer="Walls")
    rect(field, "sea", 6, 6, layer="Ground")
    assert field.stack("a", 1, 1) == ["grass-1", "interior-wall-corner-se"]
    assert field.stack("a", 5, 6) == ["grass-1"]


def test_a_door_turns_to_fit_its_wall(cellar):
    room(cellar, 0, 0, 5, 5)
    for x, y in (2, 0), (0, 2):
        rect(cellar, "interior-door", x, y)
    rect(cellar, "door", 4, 2, join=True)
    assert tops(cellar, (2, 0), (0, 2), (4, 2), (1, 0)) == [
        *("interior-door-h", "interior-door-v", {"tile": "door", "flips": 2}, "interior-wall-h")
    ]


@pytest.mark.parametrize(
    ("x", "merge", "rows"),
    [
        (2, True, ["#######", "#.....#", "#######"]),
        (3, True, ["########", "#......#", "########"]),
        (4, True, ["#########", "#.......#", "#########"]),
        (5, True, ["#### #####", "#..# #...#", "#### #####"]),
        (3, False, ["########", "#..#...#", "########"]),
    ],
)
def test_a_room_merges_with_one_that_it_overlaps_or_touches(cellar, x, merge, rows):
    room(cellar, 0, 0, 4, 3)
    room(cellar, x, 0, 5, 3, merge=merge)
    assert cellar.text("a")[:3] == rows


def test_a_room_keeps_furniture_and_doors_and_divides_a_hall(cellar):
    room(cellar, 0, 0, 9, 5)
    rect(cellar, "interior-chest", 2, 2, overlay=True)
    rect(cellar, "interior-door", 0, 2)
    room(cellar, 0, 0, 5, 5, floor="interior-boards-1")
    assert cellar.text("a")[:5] == ["#########", "#...#...#", "+.$.#...#", "#...#...#", "#########"]
    assert cellar.stack("a", 2, 2)[0].startswith("interior-boards")
    assert tops(cellar, (4, 0), (4, 2)) == ["interior-wall-tee-s", "interior-wall-v"]


def test_open_floor_is_no_room_and_a_sliver_is_refused(cellar):
    rect(cellar, "floor", 0, 0, 14, 9)
    room(cellar, 1, 1, 4, 3, floor="floor", wall="wall")
    room(cellar, 3, 1, 4, 3, floor="floor", wall="wall")
    assert [row[:8] for row in cellar.text("a")[1:4]] == [".######.", ".#....#.", ".######."]
    sliver = {"op": "room", "node": "a", "x": 0, "y": 0, "width": 2, "height": 5}
    assert "at least 3 cells" in str(cellar.refusal("campaign.apply", ops=[sliver]))


@pytest.mark.parametrize("seed", range(6))
def test_any_rooms_are_closed_and_their_walls_meet(table, seed):
    rng = random.Random(seed)
    table.add("a", 24, 18, kind="interior")
    for _ in range(12):
        width, height = rng.randint(3, 9), rng.randint(3, 8)
        place = rng.randint(0, 24 - width), rng.randint(0, 18 - height)
        room(table, *place, width, height, merge=rng.random() < 0.8)
        found = stacks(table)
        walls = {at for at, (tile,) in found.items() if "wall" in tile}
        for x, y in found.keys() - walls:
            assert all((x + i, y + j) in found for i in (-1, 0, 1) for j in (-1, 0, 1))
        for x, y in walls:
            beside = {side for side, (i, j) in STEPS.items() if (x + i, y + j) in walls}
            assert arms_of(found[x, y]) == {"interior-wall": beside}


def test_the_manuals_commands_draw_its_picture(daemon, tmp_path):
    manual = (ROOT / "docs/drawing.md").read_text()
    for line in re.findall(r"^mapwright (.*)", manual, re.MULTILINE):
        daemon.cli(*shlex.split(line))
    table = Table(daemon.connect(), "vale")
    assert table.stack("Field", 3, 3) == ["grass-1", "river-bridge-h"]
    assert table.stack("Field", 9, 3) == ["interior-door-v"]
    assert (tmp_path / "drawing.png").exists()
    daemon.cli("campaign", "room", "vale", "Field", "12,3,4,5", "--set", "wall=wall")
    daemon.cli("campaign", "paint", "vale", "Field", "1,3", "grass-1", "--join")
    assert table.stack("Field", 15, 5) == ["wall"]
    assert table.stack("Field", 2, 3) == ["grass-1", "road-end-e"]


def test_partitions_join_walls_and_windows_lie_along_them(cellar):
    room(cellar, 0, 0, 7, 5)
    rect(cellar, "interior-partition", 3, 1, 1, 3)
    rect(cellar, "interior-partition", 4, 2, 2, 1)
    for x, y in (0, 2), (1, 0), (3, 1):
        rect(cellar, "interior-window", x, y)
    pieces = {
        (3, 0): "wall-tee-s",
        (3, 1): "window-v",
        (3, 2): "partition-tee-e",
        (5, 2): "partition-h",
        (6, 2): "wall-tee-w",
        (0, 2): "window-v",
        (1, 0): "window-h",
        (2, 0): "wall-h",
    }
    assert tops(cellar, *pieces) == [f"interior-{piece}" for piece in pieces.values()]
