"""The key as Markdown, and what a generator writes when it is given no output."""

import re

from support.daemon import contents
from support.feature_files import tomb
from support.maps import load, picture

ROWS = [
    "#############",
    "#...#.#.....#",
    "+...+.+...>.#",
    "#...#.#.....#",
    "#####+#######",
    "   #...#     ",
    "   #####     ",
]


def room(number, rect, **fields):
    return {"id": f"r{number}", "kind": "room", "number": number, "rects": [rect]} | fields


FEATURES = [
    room(2, [7, 1, 5, 3], name="Vault", text="Cold.\nStill.", note="Three Ghouls feed."),
    room(1, [1, 1, 3, 3], name="Porch", lit=True),
    room(3, [4, 5, 3, 1], name="Cache", text="Hidden gold."),
    {"id": "d1", "kind": "door", "x": 6, "y": 2, "state": "locked", "key": "k"},
    {"id": "d2", "kind": "door", "x": 5, "y": 4, "secret": True},
    {"id": "k", "kind": "key", "x": 1, "y": 1, "name": "brass key"},
    {"id": "c", "kind": "creature", "x": 8, "y": 1, "name": "ghoul", "count": 3},
    {"id": "t", "kind": "trap", "x": 5, "y": 1, "name": "pit", "note": "Ten feet."},
]

KEY = """\
# tomb

Nobody came back.

## 1. Porch

15 by 15 ft, lit.

- **Key:** brass key, at 1,1.

Ways out:

- **East:** door, then a passage to the locked door of room 2 (Vault), and to the secret
  door of room 3 (Cache).
- **West:** door to the outside.

## 2. Vault

25 by 15 ft.

> Cold.
>
> Still.

Three Ghouls feed.

Ways out:

- **West:** locked door, then a passage to room 1 (Porch), and to the secret door of
  room 3 (Cache). Key: brass key, in room 1 (Porch).
- **Down:** stairs.

## 3. Cache

15 by 5 ft.

> Hidden gold.

Ways out:

- **North:** secret door, then a passage to room 1 (Porch), and to the locked door of
  room 2 (Vault).

## Outside the rooms

- **Trap:** pit, at 5,1. Ten feet.
"""


def key_of(client, path, **params):
    job = {"input": {"path": str(path)}, "outputs": [{"format": "md"}]}
    return contents(client.call("map.convert", **job, **params)).decode()


def test_a_key_has_each_room_with_its_text_notes_and_ways(client, tmp_path):
    path = tomb(tmp_path, FEATURES, ROWS, story="Nobody came back.", scale="5 ft")
    assert key_of(client, path) == KEY


def test_the_players_key_has_no_secret(client, tmp_path):
    key = key_of(client, tomb(tmp_path, FEATURES, ROWS, story="Nobody"), view="players")
    assert "## 2. Room" in key and "door to the outside" in key
    assert not re.findall("(?i)nobody|ghoul|secret|lock|brass|pit|hidden|cache|vault", key)


def test_a_users_text_is_never_markup(client, tmp_path):
    text = "<b>x</b> &lt; *a* [b](c) `d` \\\n# e\n- f\n    1. g\n===\n\x1b[2J"
    key = key_of(client, tomb(tmp_path, [room(1, [1, 1, 3, 3], name="_a_\n# b", note=text)], ROWS))
    assert "## 1. \\_a\\_ \\# b\n" in key and "\x1b" not in key
    assert (
        "\\<b\\>x\\</b\\> \\&lt; \\*a\\* \\[b\\](c) \\`d\\` \\\\\n\n"
        "\\# e\n\n\\- f\n\n1\\. g\n\n\\===\n"
    ) in key


def test_without_an_output_a_gm_gets_all_that_is_needed(daemon, tmp_path):
    words = ["generate", "dungeon", "--size", "small", "--seed", "7", "--set", "levels=2"]
    said = daemon.cli(*words).stdout
    floors = ["dungeon-7", "dungeon-7-level-2"]
    names = {f"{floor}.{ending}" for floor in floors for ending in ("png", "json")}
    names |= {"dungeon-7.md", "mapwright-tiles.png"}
    assert {path.name for path in tmp_path.iterdir()} == names
    assert set(re.findall("wrote (.*?): ", said)) == names
    key = (tmp_path / "dungeon-7.md").read_text()
    listed = [daemon.json("features", f"{floor}.json")["features"] for floor in floors]
    rooms = [each for floor in listed for each in floor if each["kind"] == "room"]
    assert sorted(re.findall(r"\n### (\d+)\. ", key)) == sorted(str(r["number"]) for r in rooms)
    assert "\n## Level 2\n" in key and re.search(r"\*\*Down:\*\* .* to Level 2", key)
    assert picture(tmp_path / "dungeon-7.png").width > load(tmp_path / "dungeon-7.json")["width"]

    assert daemon.cli(*words).stdout == said
    (tmp_path / "dungeon-7.md").write_text("My own notes")
    assert "dungeon-7.md: it exists" in daemon.cli(*words, status=1).stderr
    assert (tmp_path / "dungeon-7.md").read_text() == "My own notes"


def test_without_an_output_a_format_is_all_that_is_written(daemon, tmp_path):
    daemon.cli("describe", "two rooms", "--format", "md")
    daemon.cli("generate", "cave", "--seeds", "1..2", "--format", "md")
    assert [path.suffix for path in tmp_path.iterdir()] == [".md"] * 3


def place(name, x, **fields):
    return {"id": f"p{x}", "kind": "place", "name": name, "x": x, "y": 1} | fields


NAMED = [
    place("Pit", 1, type="cave-entrance", secret=True),
    place("Ash*", 2, type="village", realm="Mark", text="Quiet."),
    place("Oak", 3, type="city", realm="Mark", capital=True),
    place("The Fox", 7, number=1, type="inn", district="Quays", text="Loud.", keeper="Ada")
    | {"trait": "Sly.", "rumours": ["Wolves.", "Bears."]},
    {"id": "a", "kind": "label", "name": "Mark", "type": "realm", "text": "Old."}
    | {"points": [[1, 1], [3, 1]]},
    {"id": "b", "kind": "label", "name": "Wend", "type": "river", "points": [[1, 2], [5, 2]]},
]

GAZETTEER = """\
## Quays

### 1. The Fox

Inn, at 7,1.

> Loud.

- **Keeper:** Ada. Sly.
- **Rumour:** Wolves.
- **Rumour:** Bears.

## Mark

Old.

- **Oak:** Capital, at 3,1.
- **Ash\\*:** Village, at 2,1. Quiet.

## Elsewhere

- **Pit:** Secret cave, at 1,1.

## Names on the map

- **Wend:** River, around 3,2.
"""


def test_places_are_listed_by_district_and_realm(daemon, client, tmp_path):
    path = tomb(tmp_path, NAMED, ROWS)
    assert GAZETTEER in key_of(client, path)
    assert (
        "Quays\n1. The Fox (inn) at 7,1  [p7]\n   Loud.\n   Keeper: Ada. Sly.\n   Rumour: Wolves.\n"
    ) in daemon.cli("features", path).stdout
    for_players = key_of(client, path, view="players")
    assert "- **The Fox:** Inn, at 7,1." in for_players
    assert not re.findall("Ada|Sly|Wolves|Loud|Quiet|Old|Pit", for_players)


def test_a_town_lists_its_homes_after_its_notable_places(client):
    key = client.generate("town", "md", seed=1, size="medium").decode()
    notable, homes = key.split("## Other places")
    assert "\nInn, at " in notable and "(inn)" not in homes and "(house), at " in homes
