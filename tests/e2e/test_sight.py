"""Line of sight and light, with libtcod as the outside judge."""

import ctypes
import random

import pytest

from support.play import LEGEND, YES, Game, box, place

SYMMETRIC_SHADOWCAST = 13
ROOMS = (
    "#################",
    "#.......#.......#",
    "#.......+.......#",
    "#.......#.......#",
    "#################",
)
HALL = ("#" * 42, *["#" + "." * 40 + "#"] * 3, "#" * 42)


def libtcod_sees(rows, eye):
    tcod = ctypes.CDLL("libtcod.so.1")
    tcod.TCOD_map_new.restype = ctypes.c_void_p
    tcod.TCOD_map_is_in_fov.restype = ctypes.c_bool
    everywhere = box(0, 0, len(rows[0]), len(rows))
    field = ctypes.c_void_p(tcod.TCOD_map_new(len(rows[0]), len(rows)))
    for x, y in everywhere:
        tcod.TCOD_map_set_properties(field, x, y, rows[y][x] == ".", True)
    assert tcod.TCOD_map_compute_fov(field, *eye, 0, True, SYMMETRIC_SHADOWCAST) == 0
    seen = {(x, y) for x, y in everywhere if tcod.TCOD_map_is_in_fov(field, x, y)}
    tcod.TCOD_map_delete(field)
    return seen


def is_near(eye, cell):
    return (eye[0] - cell[0]) ** 2 + (eye[1] - cell[1]) ** 2 <= 6 * 7


def stamp(game, id, rows, **fields):
    game.add(id, len(rows[0]), len(rows), **{"kind": "interior"} | fields)
    game.do("stamp", node=id, x=0, y=0, rows=[[LEGEND.get(each) for each in row] for row in rows])


def farthest(game, node):
    return max(x for x, y in game.sight(node) if y == 2)


@pytest.mark.parametrize("seed", range(12))
def test_sight_agrees_with_libtcod(game, seed):
    rng = random.Random(seed)
    walls = rng.choice([0.03, 0.1, 0.2, 0.35])
    width, height = rng.randint(5, 40), rng.randint(5, 40)
    rows = ["".join(".#"[rng.random() < walls] for _ in range(width)) for _ in range(height)]
    floor = sorted((x, y) for x, y in box(0, 0, width, height) if rows[y][x] == ".")
    stamp(game, "dark", rows)
    stamp(game, "lit", rows, lit=True)
    for eye in rng.choices(floor, k=20):
        theirs = libtcod_sees(rows, eye)
        near = {cell for cell in theirs if is_near(eye, cell)}
        beside_floor = set().union(*(box(x - 1, y - 1, 3, 3) for x, y in theirs & set(floor)))
        game.put("dark", *eye)
        assert game.sight("dark") == near
        game.put("lit", *eye)
        assert game.sight("lit") == near | (theirs & beside_floor)
        assert game.sight("dark") == set()


def test_a_closed_door_hides_the_room_behind_it(game):
    stamp(game, "a", ROOMS)
    game.put("a", 7, 2)
    assert box(1, 1, 7, 3) | {(8, 2)} <= game.revealed("a") <= box(0, 0, 9, 5)


def test_a_map_without_a_start_does_not_begin_in_a_doorway(game, tmp_path):
    (tmp_path / "rooms.txt").write_text("\n".join(ROOMS))
    node = game.call("node.import", input={"path": tmp_path / "rooms.txt"})["node"]
    assert game.where() == (node, 7, 2)
    assert game.revealed(node) <= box(0, 0, 9, 5)


@pytest.mark.parametrize(("archetype", "sight"), [("world", 2), ("town", 9), ("dungeon", 6)])
def test_a_new_campaign_begins_with_what_the_party_sees(game, archetype, sight):
    game.generate(archetype=archetype)
    party = game.call("party.get")
    assert party["sight"] == sight and party["explored"] > 1
    assert game.sight(party["node"], view="players") == game.sight(party["node"])


@pytest.mark.own_daemon
def test_what_was_seen_is_remembered_and_no_longer_in_sight(daemon, game):
    stamp(game, "a", HALL)
    game.put("a", 1, 2)
    assert farthest(game, "a") == 7
    game.move(20, 2)
    expected = {(x, 2) for x in range(14, 27)}
    assert {cell for cell in game.sight("a") if cell[1] == 2} == expected
    assert box(1, 1, 26, 3) <= game.revealed("a")
    before = game.state()
    assert game.sight("a", view="players") == game.sight("a")
    game.move(30, 2)
    game.call("campaign.undo")
    assert game.state() == before
    daemon.kill()
    assert game.join(daemon.start()).state() == before


@pytest.mark.parametrize(
    ("fields", "reach"),
    [
        ({}, 7),
        ({"environ": "dungeon"}, 7),
        ({"environ": "inn"}, 41),
        ({"environ": "inn", "lit": False}, 7),
        ({"environ": "cave", "lit": True}, 41),
        ({"kind": "region", "scale": "5 ft"}, 41),
    ],
)
def test_inns_and_the_open_air_are_lit(game, fields, reach):
    stamp(game, "a", HALL, **fields)
    game.put("a", 1, 2)
    assert farthest(game, "a") == reach


def test_dawn_shows_what_the_night_hid(game):
    stamp(game, "a", HALL, kind="region", scale="5 ft")
    game.do("clock.set", watch=5)
    game.put("a", 1, 2)
    assert (8, 2) not in game.revealed("a")
    game.do("clock.set", watch=0)
    assert game.revealed("a") == box(0, 0, 42, 5)


def test_a_lit_room_and_a_lamp_are_seen_across_the_dark(game):
    stamp(game, "a", HALL)
    game.put("a", 1, 2)
    game.put_feature("a", "r", kind="room", rects=[[36, 1, 5, 3]], lit=True)
    game.put_feature("a", "l", kind="light", x=20, y=2, radius=2)
    row = {x for x, y in game.revealed("a") if y == 2}
    assert row == {*range(8), *range(18, 23), *range(36, 42)}
    game.do("feature.remove", node="a", id="l")
    game.put_feature("a", "r", lit=False)
    assert farthest(game, "a") == 7
    game.do("paint", node="a", x=30, y=1, tile="lava")
    assert farthest(game, "a") == 35


def test_a_light_behind_a_wall_does_not_show_the_wall(game):
    stamp(game, "a", ROOMS)
    game.put("a", 1, 2)
    before = game.sight("a")
    game.put_feature("a", "l", kind="light", x=9, y=2, radius=9)
    game.put_feature("a", "r", kind="room", rects=[[9, 1, 7, 3]], lit=True)
    assert game.sight("a") == before and (8, 2) not in before


def test_rubbing_out_a_wall_gives_nothing_away_until_the_party_looks(game):
    stamp(game, "a", ROOMS)
    game.put("a", 7, 1)
    game.do("paint", node="a", x=8, y=1, tile="floor")
    assert (9, 1) not in game.revealed("a") | game.sight("a", view="players")
    game.move(7, 1)
    assert (9, 1) in game.revealed("a")


def test_indoors_what_has_no_tile_is_rock(game):
    stamp(game, "a", [".. .."])
    game.put("a", 1, 0)
    assert game.revealed("a") == box(0, 0, 3, 1)


def test_free_walls_and_their_doors_stop_sight_and_walks(game):
    stamp(game, "a", ["." * 10] * 5, lit=True)
    game.put_feature("a", "w", kind="wall", points=[[5, 0], [5, 2.5], [5, 5]])
    game.put("a", 4, 2)
    assert game.revealed("a") == box(0, 0, 5, 5)
    assert "force" in str(game.move(5, 2, answers={})["questions"])
    game.put_feature("a", "d", kind="door", points=[[5, 1], [5, 2]], type="window")
    assert (5, 0) in game.sight("a") and (5, 2) not in game.sight("a")
    assert "force" in str(game.move(5, 2, answers={})["questions"])
    game.put_feature("a", "d", type=None)
    assert game.sight("a") == box(0, 0, 5, 5)
    assert len(game.move(5, 2)["path"]) == 4
    assert game.features("a")["d"]["state"] == "open"


def test_a_player_steps_through_a_door_that_is_a_line(daemon, game):
    stamp(game, "a", ["." * 10] * 5)
    game.put_feature("a", "w", kind="wall", points=[[5, 0], [5, 5]])
    game.put_feature("a", "d", kind="door", points=[[5, 1], [5, 2]], state="locked")
    game.character("Ada")
    game.call("party.split")
    game.put("a", 3, 1)
    ada = game.player(daemon)
    assert set(ada.plane("a", "frontier")) == {(5, 1)}
    for cell in (5, 2), (6, 1):
        assert "no known way" in ada.refusal("party.move", x=cell[0], y=cell[1]).message
    assert ada.move(5, 1)["stopped"] == "locked"
    game.put_feature("a", "d", state="closed")
    assert ada.move(5, 1)["x"] == 5 and (9, 1) in ada.sight("a")


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_seen_out_of_a_ring_of_free_walls(game, seed):
    rng = random.Random(seed)
    corners = [[rng.randint(0, 3) + x, rng.randint(0, 3) + y] for x, y in ((2, 2), (15, 2))]
    corners += [[rng.randint(0, 3) + x, rng.randint(0, 3) + y] for x, y in ((15, 15), (2, 15))]
    stamp(game, "a", ["." * 21] * 21, lit=True)
    sides = list(zip(corners, corners[1:] + corners[:1], strict=True))
    for number, side in enumerate(sides):
        game.put_feature("a", f"w{number}", kind="wall", points=rng.sample(side, 2))

    def depth(x, y):
        return min(
            (v[0] - u[0]) * (y + 0.5 - u[1]) - (v[1] - u[1]) * (x + 0.5 - u[0]) for u, v in sides
        )

    for eye in rng.sample(sorted(box(6, 6, 8, 8)), 10):
        game.put("a", *eye)
        seen = game.sight("a")
        assert all((depth(*at) > 0) == (at in seen) for at in box(0, 0, 21, 21) if depth(*at))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.own_daemon
def test_sight_after_any_edits_is_that_of_a_fresh_start(daemon, game, seed):
    rng = random.Random(seed)
    stamp(game, "a", ["." * 40] * 20)
    game.put("a", 20, 10)
    for number in range(60):
        at = place("a", rng.randrange(40), rng.randrange(20))
        feature = rng.choice(
            [
                {"kind": "light", "radius": rng.randint(1, 6)} | at,
                {"kind": "door", "state": rng.choice(["open", "closed"])} | at,
                {"kind": "room", "node": "a", "rects": [[at["x"], at["y"], 1, 1]], "lit": True},
                {"kind": "wall", "node": "a", "points": [[at["x"], at["y"]], [at["x"], 20]]},
            ]
        )
        game.do("paint", **at, tile=rng.choice(["wall", "lava", "floor", "door"]))
        if number % 3 == 0:
            game.do("feature.set", **feature)
        if rng.random() < 0.3:
            game.call("campaign.undo")
        if game.stack(**at)[-1:] != ["wall"]:
            game.move(at["x"], at["y"], preview=True, answers=YES | {"door": "open"})
    before = game.sight("a")
    daemon.kill()
    assert Game(daemon.start().connect(), game.id).sight("a") == before


def test_a_creature_shows_only_while_it_is_in_sight(game):
    stamp(game, "a", ROOMS)
    game.do("marker.set", id="rat", kind="creature", name="Rat", at=place("a", 9, 2))

    def shown():
        return [each["id"] for each in game.call("campaign.get", view="players")["markers"]]

    game.do("reveal", node="a")
    game.put("a", 7, 2)
    assert shown() == []
    game.move(8, 2)
    assert shown() == ["rat"]
    game.move(1, 2)
    assert shown() == []
