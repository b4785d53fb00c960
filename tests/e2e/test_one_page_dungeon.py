"""Watabou's One Page Dungeon JSON as a map."""

import json

import pytest

from support.daemon import contents, inline
from support.places import sample

# Each of the file's door types lies between two rooms of a row, which begins at -20,-3.
TYPES = [0, 1, 2, 4, 5, 6, 7, 9]
PICTURE = [
    "                                 #####  ",
    "##################################...## ",
    "#∼∼.#...#...#...#...#...#...#...#.οο..##",
    "#.......+.......+...+...+...+...,.....>#",
    "#...#...#...#...#...#...#...#...#.....##",
    "##<###############################...## ",
    " ###                             #####  ",
]


def rect(x, y, w=1, h=1, **more):
    return {"x": x, "y": y, "w": w, "h": h} | more


def door(x, y, type, way=(1, 0)):
    return {"x": x, "y": y, "dir": {"x": way[0], "y": way[1]}, "type": type}


def note(ref, x, y, text):
    return {"ref": ref, "pos": {"x": x, "y": y}, "text": text}


def dungeon():
    doors = [door(-17 + 4 * i, -2, type) for i, type in enumerate(TYPES)]
    doors += [door(-19, 0, 3, (0, -1)), door(17, -2, 8)]
    return {
        "title": "The Row",
        "story": "Nine rooms.",
        "rects": [rect(-20 + 4 * i, -3, 3, 3) for i in range(8)]
        + [rect(12, -4, 5, 5, rotunda=True, ending=True)]
        + [rect(each["x"], each["y"]) for each in doors],
        "doors": doors,
        "notes": [note("2", -18.5, -1.5, "A cold hearth."), note("1", 14.5, -1.5, "A <b>wyrm.")],
        "columns": [{"x": 14, "y": -2}, {"x": 14.2, "y": -2.3}],
        "water": [{"x": -20, "y": -3}, {"x": -19, "y": -3}, {"x": -40, "y": -40}],
    }


def source(data):
    return inline(json.dumps(data).encode())


def features(client, data, kind):
    found = client.call("map.features", input=source(data))["features"]
    return [each for each in found if each["kind"] == kind]


def convert(client, data, format, **params):
    return client.call("map.convert", input=source(data), outputs=[{"format": format}], **params)


def test_floor_walls_water_and_stairs_lie_where_the_file_has_them(client):
    text = contents(convert(client, dungeon(), "text")).decode()

    assert text.splitlines() == PICTURE
    assert client.call("map.validate", input=source(dungeon()))["findings"] == []


def test_every_kind_of_door_comes_in(client):
    doors = {(each["x"] - 4) // 4: each for each in features(client, dungeon(), "door")}
    by_type = {TYPES[place]: each for place, each in doors.items()}

    assert set(by_type) == {1, 4, 5, 6, 7}
    assert [type for type, each in by_type.items() if each.get("secret")] == [6]
    assert by_type[4]["type"] == "portcullis"
    assert "double" in by_type[5]["note"] and "steel" in by_type[7]["note"]


def test_notes_number_their_rooms_and_stay_the_gms(client):
    rooms = {each["number"]: each for each in features(client, dungeon(), "room")}
    handout = contents(convert(client, dungeon(), "md", view="players")).decode()

    assert sorted(rooms) == list(range(1, 10))
    assert (rooms[2]["note"], rooms[2]["rects"]) == ("A cold hearth.", [[1, 2, 3, 3]])
    assert (rooms[1]["note"], rooms[1]["name"]) == ("A <b>wyrm.", "Final room")
    assert sum(w * h for _, _, w, h in rooms[1]["rects"]) == 21
    assert "hearth" not in handout and "Nine rooms" not in handout


def test_columns_are_drawn_where_they_stand(client):
    tiled = json.loads(contents(convert(client, dungeon(), "gemap")))
    notes = tiled["mapwright"]["cells"]
    stands = [
        [
            int(part) + 0.5 + move / 100
            for part, move in zip(cell.split(","), each["pose"][1:], strict=True)
        ]
        for cell, each in notes.items()
    ]

    assert sorted(stands) == [pytest.approx([35, 3]), pytest.approx([35.2, 2.7])]


def test_without_stairs_down_the_way_out_is_a_door(client):
    data = dungeon()
    data["doors"].pop()
    data["rects"].pop()
    outer = [each for each in features(client, data, "door") if each["state"] == "open"]

    assert [(each["x"], each["y"]) for each in outer] == [(2, 5)]
    assert features(client, data, "start") == [{"kind": "start", "x": 2, "y": 5}]
    assert client.call("map.validate", input=source(data))["findings"] == []


def test_what_is_odd_is_kept_or_warned_of(client):
    data = dungeon()
    data["doors"][0]["type"] = 42
    data["doors"].append(door(99, 99, 1))
    data["notes"] += [note("A", -18, -2, "Ash."), note("3", 70, 70, "A rumour.")]
    result = client.call("map.features", input=source(data))
    hearth = next(each for each in result["features"] if each.get("number") == 2)

    assert result["story"] == "Nine rooms.\n3. A rumour."
    assert hearth["note"] == "A cold hearth.\nA. Ash."
    assert any(each["kind"] == "door" and each["x"] == 4 for each in result["features"])
    assert "unknown type 42" in result["warnings"][0] and "99,99" in result["warnings"][1]


@pytest.mark.parametrize(
    "change, message",
    [
        ({"rects": []}, "it has no rects"),
        ({"rects": [{"x": 0, "y": 0, "w": 3}]}, "rects: entry 1: it has no h"),
        ({"rects": [rect(0, 0, "wide")]}, 'rects: entry 1: w is "wide"'),
        ({"rects": [rect(-(10**9), 0), rect(10**9, 0)]}, "1024 cells a side"),
        ({"doors": [door(0, 0, 1) | {"dir": {"x": 1}}]}, "doors: entry 1: dir: it has no y"),
        ({"notes": "none"}, 'notes is "none"'),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(client, change, message):
    data = dungeon() | change

    assert message in client.refusal("map.validate", input=source(data)).message


def test_real_exports_are_sound_and_whole(client):
    paths = sorted(sample("one-page-dungeon").glob("*.json"))

    assert paths
    for path in paths:
        data = json.loads(path.read_text())
        result = client.call("map.validate", input=source(data))
        notes = {str(each["number"]): each.get("note") for each in features(client, data, "room")}

        assert result["valid"] and not result.get("warnings")
        assert all(notes[each["ref"]] == each["text"] for each in data["notes"])
        assert sum(bool(each.get("secret")) for each in features(client, data, "door")) == sum(
            each["type"] == 6 for each in data["doors"]
        )
