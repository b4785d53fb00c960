"""Stories, room texts and notes, checked against the tiles and features of the same maps."""

import json
import re
from collections import Counter

import pytest

from support.daemon import Refusal
from support.floors import cell_of, cells_of_room, make_floors, sides
from support.places import ROOT, rounds

SETTINGS = ["crypt", "temple", "prison", "fortress", "mine", "sewer", "wizard-tower", "lair"]
BUILDINGS = ["house", "inn", "tavern", "shop", "temple", "academy", "barracks", "warehouse"]
SIDES = ["north", "east", "south", "west"]
UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: i + 1 for i, word in enumerate(UNITS.split())}
TILES = json.loads((ROOT / "data/catalog/tiles.json").read_text())
FAMILIES = json.loads((ROOT / "data/catalog/families.json").read_text())
PROPS = """altar anvil ballista banner barrel bed bench bookshelf boulder brazier bunk cage candle
cauldron chair chasm chest cobweb coffin crate cupboard dais desk fireplace font forge fountain gong
hearth hoard idol ladder lantern lava lectern lever loom mirror mosaic moss nest orrery oven pew
pillar pit pool puddle rubble rug skeleton stairs stalagmite statue stool straw table throne tomb
torch trapdoor trough tub urn wardrobe well"""
# A word of a text, and a part of the noun that one of the room's tiles must then have.
THINGS = {word: word for word in PROPS.split()}
THINGS |= {"sarcophag(?:us|i)": "sarcophagus", "bones": "bone", "shel(?:f|ves)": "shelf"}
COUNTED = ["pillar", "statue", "chest", "coffin", "barrel", "bunk", "brazier", "altar", "pew"]


def noun_of(name):
    """A tile's noun, and the cells that one such prop covers."""
    family = FAMILIES.get(name.rpartition("-")[0], {}) if "noun" not in TILES[name] else {}
    width, depth = family.get("size", (1, 1))
    return TILES[name].get("noun") or family.get("noun", name), width * depth


def props_in(floor, room):
    """The cells of each noun in a room, and how many such props there are."""
    cells, counts = {}, Counter()
    for cell in cells_of_room(room):
        for layer in floor.layers:
            if cell in layer:
                noun, area = noun_of(layer[cell][0])
                cells.setdefault(noun, []).append(cell)
                counts[noun] += 1 / area
    return cells, counts


def sentences(text):
    return re.split(r'(?<=\.) (?=[A-Z"])', text)


def note_of(floor, number):
    return next(room for room in floor.rooms if room["number"] == number).get("note", "")


def rooms_beside(floor, door):
    """Each room that a door opens on, with the side of it that the door is on."""
    for i, cell in enumerate(sides(cell_of(door))):
        if cell in floor.room_at:
            yield floor.room_at[cell], SIDES[(i + 2) % 4]


@pytest.fixture(scope="module")
def make(shared_daemon, tmp_path_factory):
    client, folder = shared_daemon.connect(), tmp_path_factory.mktemp("keys")
    yield lambda *job, **options: make_floors(client, folder, *job, **options)
    client.close()


@pytest.fixture(scope="module")
def dungeons(make):
    seeds = range(max(rounds(40), 40))
    return [make("dungeon", seed, "large", setting=SETTINGS[seed % 8])[0] for seed in seeds]


@pytest.fixture(scope="module")
def floors(make, dungeons):
    places = [make("building", i, environ=name, cellar=50) for i, name in enumerate(BUILDINGS)]
    places += [make(name, seed) for name in ("cave", "castle") for seed in range(rounds(2))]
    return dungeons + [floor for place in places for floor in place]


@pytest.fixture(scope="module")
def rooms(floors):
    return [(floor, room) for floor in floors for room in floor.rooms]


def test_a_text_names_only_what_is_in_its_room(rooms):
    pattern = re.compile("|".join(rf"\b({word})(?:e?s)?\b" for word in THINGS))
    parts, named = list(THINGS.values()), 0
    for floor, room in rooms:
        nouns = " ".join(props_in(floor, room)[0])
        for match in pattern.finditer(room["text"].lower()):
            assert parts[match.lastindex - 1] in nouns, (match[0], room["text"])
            named += 1
    assert named > len(rooms)


def test_counts_and_walls_are_true(rooms):
    number = "|".join(NUMBERS)
    counted = re.compile(rf"(?<!-)\b({number}) (?:[\w-]+ ){{0,2}}?({'|'.join(COUNTED)})s\b")
    placed = re.compile(rf"\b({'|'.join(COUNTED)})s? \w+ (?:against|along) the (\w+) wall\b")
    checked = Counter()
    for floor, room in rooms:
        (cells, counts), text = props_in(floor, room), room["text"].lower()
        for match in counted.finditer(text):
            if not re.search("rows|and|broken|open", match[0]):
                assert NUMBERS[match[1]] == round(counts[match[2]]), text
                checked["count"] += 1
        for match in placed.finditer(text):
            if match[2] in SIDES and not text[: match.start()].endswith(
                ("broken ", "open ", "high ")
            ):
                beyond = [sides(cell)[SIDES.index(match[2])] for cell in cells[match[1]]]
                outside = sum(floor.room_at.get(cell) is not room for cell in beyond)
                assert outside >= round(counts[match[1]]), text
                checked["wall"] += 1
    assert min(checked["count"], checked["wall"]) > 50


def test_sizes_are_true(rooms):
    tens = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70}
    words, checked = NUMBERS | tens, 0
    for _, room in rooms:
        match = re.search(r"(?<!hundred and) ([a-z-]+) feet\b", room["text"])
        if match and all(word in words for word in match[1].split("-")):
            longest = max(
                max(axis) - min(axis) + 1 for axis in zip(*cells_of_room(room), strict=True)
            )
            assert sum(words[word] for word in match[1].split("-")) == 5 * longest, room["text"]
            checked += 1
    assert checked > len(rooms) / 6


def test_a_text_tells_of_each_plain_door_and_of_no_secret(floors):
    for floor in floors:
        seen = {room["number"]: set() for room in floor.rooms}
        for door in floor.all("door"):
            for room, side in rooms_beside(floor, door) if not door.get("secret") else []:
                seen[room["number"]].add(door.get("type", "door"))
                assert side in room["text"] or "every side" in room["text"], room["text"]
        creatures = [each["name"].lower() for each in floor.all("creature")]
        for room in floor.rooms:
            text = room["text"].lower()
            for kind in "door", "portcullis", "window":
                assert kind in seen[room["number"]] or not re.search(rf"\b{kind}(e?s)?\b", text), (
                    text
                )
            assert not re.search(r"\b(secret|hidden|trap|key|locked)s?\b", text), text
            assert not any(re.search(rf"\b{re.escape(name)}\b", text) for name in creatures), text


def test_prose_is_well_formed(floors):
    faults = re.compile(
        r"[{}\[\]|~#]|  | [,.;]|[,;.][,;.]|\b[Aa] (?!one|use|uni|eu)[aeiou]"
        r"|\b[Aa]n (?!h|L-)[^aeiouAEIOU]|\. [a-z]|\b(\w+) \1\b"
    )
    for floor in floors:
        assert 3 <= len(sentences(floor.notes["story"])) <= 4, floor.notes["story"]
        assert all(2 <= len(sentences(room["text"])) <= 3 for room in floor.rooms)
        prose = [each[name] for each in floor.features for name in ("text", "note") if name in each]
        for line in "\n".join([floor.notes["story"], *prose]).split("\n"):
            assert (
                line.lstrip('"')[0].isupper() and line[-1] in '.")' and not faults.search(line)
            ), line


def test_texts_vary(make, dungeons, floors):
    texts = [room["text"] for floor in dungeons[:40] for room in floor.rooms]
    assert len(set(texts)) > 0.99 * len(texts)
    assert len({floor.notes["story"] for floor in dungeons}) == len(dungeons)
    for floor in floors + make("dungeon", 1, "vast") + make("cave", 1, "vast"):
        said = Counter(each for room in floor.rooms for each in sentences(room["text"]))
        assert max(said.values()) == 1, said.most_common(1)


def test_notes_agree_with_features(floors):
    for floor in floors:
        everything = "\n".join(room.get("note", "") for room in floor.rooms)
        for kind in "creature", "treasure", "trap", "key":
            for thing in floor.all(kind):
                room = floor.room_at.get(cell_of(thing))
                note = room["note"] if room else everything
                assert thing["name"].lower() in note.lower() and thing["note"] in note, thing
        for kind in "Trap", "Treasure", "Key":
            assert len(re.findall(rf"^{kind}\b(?! hunter)", everything, re.M)) == len(
                floor.all(kind.lower())
            )


def test_each_lock_and_its_key_tell_of_each_other(dungeons):
    clues = 0
    for floor in dungeons:
        keys = {key["id"]: key for key in floor.all("key")}
        assert len({key["name"] for key in keys.values()}) == len(keys)
        for door in (door for door in floor.all("door") if "key" in door):
            name = keys[door["key"]]["name"].lower()
            home = floor.room_at[cell_of(keys[door["key"]])]["number"]
            lock, _, opener = door["note"].partition(". ")
            assert all(word in lock for word in name.split()[:-1]), door
            assert f"{name} from room {home} opens" in opener
            for room, side in rooms_beside(floor, door):
                assert re.search(rf"Locked \w+, {side}, .*{name}", room["note"]), room
            clued = [
                r["number"] for r in floor.rooms if f"{name}, room {home}.)" in r.get("note", "")
            ]
            assert len(clued) == 1 and (clued != [home] or home == 1), (floor.title, name)
            clues += 1
    assert clues >= len(dungeons)


def test_each_secret_door_is_noted_and_hinted_at(dungeons):
    for floor in dungeons:
        everything = "\n".join(room.get("note", "") for room in floor.rooms)
        hints = [int(n) for n in re.findall(r"secret door (?:in|near) room (\d+)", everything)]
        doors = [door for door in floor.all("door") if door.get("secret")]
        for door in doors:
            assert door["note"] in everything
            for room, side in rooms_beside(floor, door):
                assert f"Secret door, {side} wall" in room["note"]
        # A secret passage has a door at each end, and one clue.
        assert len(doors) / 2 <= len(hints) <= len(doors)
        assert all("secret door" in note_of(floor, number).lower() for number in hints)


def test_danger_sets_how_much_is_stocked(make, dungeons):
    def stocked(danger):
        made = [make("dungeon", seed, "medium", danger=danger)[0] for seed in range(4)]
        assert all(floor.all("treasure") for floor in made)
        return [
            sum(each.get("count", 1) for floor in made for each in floor.all(kind))
            for kind in ("creature", "trap")
        ]

    none, usual, most = map(stocked, (0, 50, 100))
    assert none == [0, 0] and all(0 < a < b for a, b in zip(usual, most, strict=True))
    notes = [room.get("note", "") for floor in dungeons for room in floor.rooms]
    busy = sum(
        len(
            {
                floor.room_at[cell_of(each)]["id"]
                for kind in ("creature", "trap", "treasure", "key")
                for each in floor.all(kind)
                if cell_of(each) in floor.room_at
            }
        )
        for floor in dungeons
    )
    assert 0.25 < 1 - busy / len(notes) < 0.45


def test_all_levels_have_one_story_and_the_last_its_prize(make):
    for seed in range(rounds(4)):
        levels = make("dungeon", seed, "small", levels=3)
        (story,) = {floor.notes["story"] for floor in levels}
        assert [floor.title for floor in levels[1:]] == [
            f"{levels[0].title} (level {n})" for n in (2, 3)
        ]
        prizes = [
            sum(each["name"].lower() in story.lower() for each in floor.all("treasure"))
            for floor in levels
        ]
        assert prizes == [0, 0, 1], story
        said = [
            each for floor in levels for room in floor.rooms for each in sentences(room["text"])
        ]
        assert len(set(said)) > 0.95 * len(said)


def test_the_smallest_dungeon_has_its_prize(make):
    (floor,) = make("dungeon", 1, "5x5", danger=0)
    (prize,) = floor.all("treasure")
    assert prize["name"].lower() in floor.notes["story"].lower()


def test_a_building_has_one_keeper_whom_its_other_floors_know(make):
    ground, *others = make("building", 2, environ="inn", cellar=100)
    (keeper,) = [each for each in ground.all("creature") if "innkeeper" in each["name"]]
    name = keeper["name"].partition(",")[0]
    assert len(others) == 2 and not ground.all("trap")
    for floor in ground, *others:
        assert name in floor.notes["story"]
    assert not [each for floor in others for each in floor.all("creature") if name in each["name"]]


def test_a_plan_without_a_setting_is_keyed_and_keeps_its_own_words(make):
    plan = json.loads((ROOT / "data/examples/crypt.json").read_text())
    floors = make("plan", 2, **plan)
    rooms = [room for floor in floors for room in floor.rooms]
    assert floors[0].title == plan["title"] and all(room["text"] for room in rooms)
    for name in "text", "note":
        own = {room[name] for room in plan["rooms"] if name in room}
        assert own and own <= {room.get(name) for room in rooms}
    traps = [trap for floor in floors for trap in floor.all("trap")]
    assert traps and all(trap["name"] and trap["note"] for trap in traps)


@pytest.fixture
def with_words(daemon, tmp_path):
    def make(words, **setting):
        folder = daemon.data / "settings"
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "own.json").write_text(json.dumps({"like": "crypt", "words": words} | setting))
        return make_floors(daemon.connect(), tmp_path, "dungeon", 1, "medium", setting="own")[0]

    return make


@pytest.mark.own_daemon
def test_the_words_in_the_manual_are_used(with_words):
    manual = (ROOT / "docs/room-keys.md").read_text()
    floor = with_words(json.loads(re.search(r"```json\n(.*?)```", manual, re.S)[1])["words"])
    assert floor.title.endswith(" Hive") and "Now the Wax Abbess" in floor.notes["story"]
    assert "The Wax Abbess" in [each["name"] for each in floor.all("creature")]
    assert any("honey" in room["text"] for room in floor.rooms)


@pytest.mark.own_daemon
def test_words_stay_text_and_cannot_run_away(with_words):
    floor = with_words(
        {"title": "%s <b>é</b> a/b", "story": "é{story}{story}", "text": "{text}{text}x"}
    )
    assert floor.title == "%s <b>é</b> a/b"
    assert floor.notes["story"].startswith("Éé") and len(floor.notes["story"]) < 3000
    assert all(len(room["text"]) < 3000 for room in floor.rooms)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"detail": []}, "detail is []; expected from 1 to 1000 entries"),
        ({"detail": ["fine", 3]}, "detail is 3; expected a phrase"),
        ({"detail": "a {b"}, "expected braces in pairs"),
        ({"detail": "[wet dripping"}, "expected a ] after its condition"),
        ({"detail": "a {smel}"}, "detail has {smel}, but no list of phrases has that name"),
        ({"origin": "long ago"}, "origin holds phrases; expected groups"),
        ({"origin": [{"built": [None]}]}, "origin: built is null"),
    ],
)
@pytest.mark.own_daemon
def test_faulty_words_are_refused_by_name(with_words, words, message):
    with pytest.raises(Refusal) as refusal:
        with_words(words)
    assert message in str(refusal.value) and "own.json" in str(refusal.value)


@pytest.mark.own_daemon
def test_built_in_words_name_only_lists_that_exist(with_words):
    """A setting's own words are checked, so the built-in ones are given as such."""
    folder = ROOT / "data/words"
    for path in sorted(folder.glob("settings/*.json")):
        words = json.loads(path.read_text())
        kinds = ["kinds"] if words["like"] == "dungeon" else []
        for name in words["like"], *kinds, "notes", "props", "text":
            words = json.loads((folder / f"{name}.json").read_text()) | words
        words.pop("like")
        like = "crypt" if path.stem in ("ruin", "abandoned") else path.stem
        assert with_words(words, like=like).notes["story"]
