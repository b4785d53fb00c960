"""The solver that judges interiors: it finishes sound maps, and no map that is broken."""

import pytest

from support import measures
from support.floors import WALKED, Floor, cells_of_room, parts
from support.maps import load
from support.places import sample
from support.solver import Play, Unfinished, solve

MEANINGS = {"#": "wall", "T": "obstacle", "K": "obstacle", "~": "water", ",": "shallows"}
MEANINGS |= {"<": "stairs-up", ">": "stairs-down"} | dict.fromkeys("+SLWP", "door")
FEATURES = {
    "+": {"kind": "door"},
    "S": {"kind": "door", "secret": True},
    "L": {"kind": "door", "state": "locked", "key": "key"},
    "P": {"kind": "door", "type": "portcullis"},
    "W": {"kind": "door", "type": "window"},
    "k": {"kind": "key", "id": "key"},
    "K": {"kind": "key", "id": "key"},
    "j": {"kind": "key", "id": "another key"},
    "$": {"kind": "treasure"},
}


def place(*drawings):
    """Floors from rows of glyphs. `:` is corridor, `@` the start, and the goal has the `$`."""
    floors = []
    for level, drawing in enumerate(drawings):
        rows = drawing.split()
        glyphs = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
        features = [
            {"id": f"{glyph} at {x},{y}", "x": x, "y": y} | FEATURES[glyph]
            for (x, y), glyph in glyphs.items()
            if glyph in FEATURES
        ]
        rooms = sorted(parts(at for at, glyph in glyphs.items() if glyph not in "#:+SLWP"), key=min)
        for number, room in enumerate(rooms, 1):
            features.append(
                {"id": f"room {level}.{number}", "kind": "room", "number": number}
                | {"rects": [[*at, 1, 1] for at in room], "goal": "$" in map(glyphs.get, room)}
            )
        links = [
            {"x": x, "y": y, "target": f"level {level + (1 if glyph == '>' else -1)}"}
            for (x, y), glyph in glyphs.items()
            if glyph in "<>"
        ]
        x, y = next((at for at, glyph in glyphs.items() if glyph in "@<"), (0, 0))
        ground = {at: (glyph, MEANINGS.get(glyph, "floor")) for at, glyph in glyphs.items()}
        notes = {"start": {"x": x, "y": y}, "links": links}
        floors.append(Floor(f"level {level}", (len(rows[0]), len(rows)), [ground], features, notes))
    return floors


@pytest.mark.parametrize(
    "drawings",
    [
        ["@.+.$"],
        ["k.+.@.L.$"],
        ["K.@.L.$"],
        ["@,,,$"],
        ["..P.@.$"],
        ["..S.@.+.$"],
        ["..L.k.S.@.+.$"],
        ["@.> .k.", "<.L.$"],
        ["@.>", "<.k.L.>", "<.$"],
    ],
)
def test_a_sound_place_is_finished(drawings):
    floors = place(*drawings)
    assert solve(floors).takes(floors[-1], *floors[-1].all("treasure"))


@pytest.mark.parametrize(
    ("drawings", "words"),
    [
        (["@.#.$"], "the goal, room 0.2, is not reached"),
        (["@.S.$"], "the goal, room 0.2, is not reached"),
        (["@.P.$"], "the goal, room 0.2, is not reached"),
        (["@.W.$"], "the goal, room 0.2, is not reached"),
        (["@# #$"], "the goal, room 0.2, is not reached"),
        (["@.+T.$"], "the goal, room 0.2, is not reached"),
        (["@.+~.$"], "the goal, room 0.2, is not reached"),
        (["@.L.k$"], "the goal, room 0.2, is not reached"),
        (["j@.L.$"], "the goal, room 0.2, is not reached"),
        (["k.S.@.L.$"], "the goal, room 0.3, is not reached"),
        (["KT.@.L.$"], "the goal, room 0.2, is not reached"),
        (["@.>", "..$"], "the goal, room 1.1, is not reached"),
        (["@.L.>", "<.k$"], "the goal, room 1.1, is not reached"),
        (["@.T$"], "has no prize to take"),
        (["@.+.."], "should have a goal"),
        (["@$.>", "<.."], "should have a goal"),
        (["$@.L.k"], "room 0.2 is behind a lock"),
        (["k.S.$@.L.."], "room 0.3 is behind a lock"),
        (["$@.S.L.k"], r"cell \(5, 0\) is not reached"),
        (["$@.#.."], r"cell \(4, 0\) is not reached"),
        (["$@.T."], r"cell \(4, 0\) is not reached"),
        (["$@.#T"], "room 0.2 has no floor to stand on"),
        (["$@.TK"], "key is out of reach"),
    ],
)
def test_a_broken_place_is_not(drawings, words):
    with pytest.raises(Unfinished, match=words):
        solve(place(*drawings))


def test_a_key_may_lie_on_another_floor():
    assert "room 0.2" in Play(place(">.@.L..", "<.k")).rooms()
    assert "room 0.2" not in Play(place(">.@.L..", "<.k"), locks="shut").rooms()


def test_the_meanings_that_it_walks_need_no_climbing(client):
    for tile in client.call("catalog.get")["tiles"]:
        if tile["name"].startswith("interior-"):
            walked = tile["traits"]["crossing"] in ("walk", "wade")
            assert (tile["meaning"] in WALKED) == walked, tile["name"]


@pytest.mark.parametrize(
    ("drawing", "loops"),
    [
        ("@.+..+..", 0),
        ("@...... .T.###. ...###. .......", 0),
        ("@.+.. ..+..", 0),
        ("@.+.. ..#.. ..+..", 0),
        ("@.+.. ..#.. ..#.. ..#.. ..+..", 1),
        ("@.+.. ..#.. ..W.. ..#.. ..#..", 0),
        ("@.+::::: ..#:###: ..#:::::", 1),
        ("@.+:::+.. ..##:##.. ..##:##.. ..S:::+..", 2),
    ],
)
def test_loops_are_counted_and_pillars_are_not(drawing, loops):
    assert measures.loops(*place(drawing)) == loops


def test_locks_corridors_and_the_way_to_the_goal_are_measured():
    near, far = place("@.k.L.$"), place("k.+::+.@.L.$.+..")
    assert measures.locks_with_keys_elsewhere(near) == []
    assert measures.locks_with_keys_elsewhere(far) == ["key"]
    assert sorted(measures.corridor_lengths(*far)) == [1, 1, 4]
    assert measures.goal_distance(far, solve(far)) == (9, 9 / 13)
    assert measures.distinct_share(["a", "b", "a", "c"]) == 0.75


@pytest.mark.parametrize(
    "name",
    ["hold_of_the_scarlet_beast", "hidden_abbey_of_the_black_prince", "tomb_of_death_cross"],
)
def test_loops_agree_with_the_graph_of_a_one_page_dungeon(name):
    """Its rects are a graph's nodes. Those that touch are joined, so E - V + 1 are its cycles."""
    rects = load(sample(f"one-page-dungeon/{name}.json"))["rects"]
    owner = {
        cell: i
        for i, rect in enumerate(rects)
        for cell in cells_of_room({"rects": [[rect[field] for field in "xywh"]]})
    }
    edges = {
        frozenset((i, owner[beside]))
        for (x, y), i in owner.items()
        for beside in ((x + 1, y), (x, y + 1))
        if owner.get(beside, i) != i
    }
    rooms = {cell: i for cell, i in owner.items() if min(rects[i]["w"], rects[i]["h"]) > 1}
    assert measures.count_loops(set(owner), rooms) == len(edges) - len(rects) + 1
