"""Maps from descriptions, judged from the tiles and features.

The files in descriptions/ are model-labelled, in the format of support/requests.py.
"""

import json
import os
import random
import re
from pathlib import Path

import pytest

from support.daemon import Refusal, inline
from support.maps import flood, load
from support.places import SANITIZED
from support.plans import build, glyphs_of, inside
from support.requests import FOLDER, judge, read_requests, read_site

DATA = Path(__file__).parents[2] / "data"
SWEEP = "MAPWRIGHT_SWEEP" in os.environ
LABELS = read_requests(FOLDER / "kinds.jsonl") + read_requests(FOLDER / "rooms.jsonl")
LABELS = LABELS if SWEEP else LABELS[::5]
CRYPT = "a crypt with a prison, a flooded shrine and a throne room at the far end, lots of traps"


def describe(client, folder, text, seed=1):
    """Returns the floors as a Site, and the report."""
    result = client.ask(
        "map.generate",
        archetype="describe",
        seed=seed,
        depth=0,
        options={"text": text},
        outputs=[{"path": f"{folder}/made/", "format": "tiled-json"}],
    )
    return read_site(client, result), result["report"]


def reading(client, text, **options):
    options["text"] = text
    result = client.ask("map.generate", archetype="describe", seed=1, options=options, outputs=[])
    return result["report"]


def refusal(client, text, **options):
    with pytest.raises(Refusal) as caught:
        reading(client, text, **options)
    return caught.value.message


def kinds(report):
    return [room["kind"] for room in report["rooms"]]


@pytest.mark.parametrize("label", LABELS, ids=range(len(LABELS)))
def test_a_map_holds_what_was_asked_for(client, tmp_path, label):
    site, report = describe(client, tmp_path, label["text"])
    misses = [(need, found) for need in label["needs"] if (found := site.check(need))]
    assert misses == [], (label["text"], report["unmet"])


# Faults that docs/describe.md counts. No other request may join them.
STILL_SILENT = {"fresh-16", "fresh-30", "fresh-32"}


@pytest.mark.parametrize(("name", "share"), [("open", 0.8), ("held", 0.8), ("later", 0.5)])
def test_public_requests_are_mostly_right_and_misses_are_told(client, tmp_path, name, share):
    requests = read_requests(FOLDER / f"requests-{name}.jsonl")[:: 1 if SWEEP else 12]
    verdicts = {each["id"]: judge(client, tmp_path, each).verdict for each in requests}
    assert {name for name, verdict in verdicts.items() if verdict == "silent"} <= STILL_SILENT
    assert list(verdicts.values()).count("right") >= share * len(requests)


@pytest.mark.parametrize(
    "text", ["a vault reached only through the crypt", "只能通过墓室进入的宝库"]
)
def test_a_room_is_reached_only_through_another(client, tmp_path, text):
    for seed in range(3 if SWEEP else 1):
        site, _ = describe(client, tmp_path / str(seed), text, seed)
        (floor,), (vault,), (crypt,) = site.floors, *map(site.find, [["@vault"], ["room:crypt"]])
        cells = {cell for cell, meaning in floor.place.meanings.items() if meaning != "wall"}
        start = floor.place.notes["start"]["x"], floor.place.notes["start"]["y"]
        assert flood(start, cells) & vault.cells
        assert not flood(start, cells - crypt.cells) & vault.cells


@pytest.mark.parametrize(
    ("text", "archetype"),
    [
        ("a bandit camp by a stream", "scene"),
        ("an inn with three bedrooms", "building"),
        ("a castle with a chapel", "castle"),
        (CRYPT, "dungeon"),
        ("a cave with a lake", "cave"),
        ("a library north of a vault", "plan"),
        ("a village of 9 houses", "town"),
        ("an island with a ruin in the north", "island"),
    ],
)
def test_the_plan_gives_the_same_map(daemon, tmp_path, text, archetype):
    said = daemon.cli("describe", text, "--seed", 4, "-o", "a.gemap", "--plan", "plan.json")
    command = re.search(r"for: mapwright (.*)", said.stderr)[1].split()
    daemon.cli(*command, "-o", "b.gemap")
    assert command[:2] == ["generate", archetype]
    assert load(tmp_path / "a.gemap")["layerTiles"] == load(tmp_path / "b.gemap")["layerTiles"]


def test_the_command_says_what_was_met_and_what_was_not(daemon, tmp_path):
    said = daemon.cli("describe", "a brothel with 3 tables, a waterfall and a zorblat").stdout
    assert 'Met: "3 tables"' in said and 'Not understood: "zorblat"' in said
    assert 'Not met: "brothel": the nearest there is stands in: inn' in said
    assert {".png", ".md", ".json"} <= {path.suffix for path in tmp_path.iterdir()}


def test_a_plan_is_drawn_in_the_art_unless_a_theme_is_named(daemon):
    for text, renderer in ("a throne room", "art-png"), ("a throne room, cogmind", "glyph-png"):
        (file,) = daemon.json("describe", text, "-o", f"{renderer}.png")["files"]
        assert file["format"] == renderer


def test_what_does_not_fit_in_the_size_that_was_asked_for_is_named(client):
    assert reading(client, "a camp with 30 tents")["unmet"] == []
    assert '"40 tables"' in " ".join(reading(client, "a 9x9 tavern with 40 tables")["unmet"])
    assert "galleon" in refusal(client, "a galleon, 10x10")


def test_every_meaning_of_a_word_can_be_made(client):
    """The first word of each entry is a map, or is in one, with nothing unknown to an archetype."""
    text = (DATA / "vocabulary/en/places.txt").read_text()
    words = re.findall(r"^place (?!foreign|stairs|loop|wall)[\w-]+: [~?]*([\w ]+)", text, re.M)
    for word in words:
        report = reading(client, f"a {word}")
        assert [line for line in report["unmet"] if "stands in" not in line] == [], word


@pytest.mark.own_daemon
def test_a_seed_repeats_across_daemons_and_another_differs(daemon):
    def made(seed):
        options = {"text": "设计一个有五个房间的地牢，有岩浆和宝库"}
        return daemon.connect().generate("describe", "gemap", seed=seed, options=options)

    first = made(1)
    daemon.stop()
    daemon.start()
    assert made(1) == first != made(2)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("\ufeffFIVE  Rooms,\r\n\tno TRAPS!", "five rooms, no traps"),
        ("5 rooms; don’t add traps", "five rooms, no traps"),
        ("５个房间，不要陷阱", "五个房间，不要陷阱"),
        ("五個房間，有岩漿和寶庫", "五个房间，有岩浆和宝库"),
        ("twenty-one rooms", "21 rooms"),
        ("a 30×20 dungeon", "a 30x20 dungeon"),
    ],
)
def test_text_as_people_type_it(client, typed, clean):
    def tiles(text):
        return json.loads(client.generate("describe", "gemap", seed=1, options={"text": text}))[
            "tiles"
        ]

    assert tiles(typed) == tiles(clean)


@pytest.mark.parametrize(
    "text",
    [
        "twelve rooms, one of them a shop",
        "12 rooms including a shop",
        "one of the rooms is a shop, 12 rooms in total",
        "十二个房间，其中一个是商店",
    ],
)
def test_a_place_among_the_rooms_is_not_the_whole_map(client, tmp_path, text):
    rooms = describe(client, tmp_path, text)[0].find(["feature:room"])
    found = [max(room.names).removeprefix("room:") for room in rooms]
    assert (len(found), found.count("shop")) == (12, 1)
    assert len(set(found)) > 6


@pytest.mark.parametrize(
    ("text", "feature"),
    [
        ("three plain rooms and a water elemental", "water"),
        ("three plain rooms with lavva", "lava"),
        ("three plain rooms and a trapdoor", "trap"),
        ("三个房间，有水晶", "water"),
    ],
)
def test_a_word_that_is_only_alike_matches_nothing(client, text, feature):
    assert f'"{feature}"' not in json.dumps(reading(client, text)["plan"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing in the text was understood"),
        ("a spaceship with a kitchen", '"spaceship" is not a place that is known. Known places'),
        ("a zorblat in the forest, with a river", '"zorblat" is not a place'),
        ("一艘宇宙飞船，有厨房", '"宇宙飞船" is not a place'),
        ("a libary", '"libary" (did you mean "library"?)'),
        ("a billion rooms", "the most is 100 rooms"),
        ("99999999999999999999999 traps", "the most is 1000"),
        ("a dungeon of 50 levels", "from 1 to 10 levels"),
        ("a 100000x100000 town", "to 4096x4096"),
        ("lots of traps and no traps", "contradicts"),
        ("two rooms: a vault, a prison and a library", "contradicts the 3 rooms"),
        ("room " * 500, "2000"),
    ],
)
def test_a_text_that_cannot_be_met_says_why(client, text, message):
    assert message in refusal(client, text)


def test_what_an_archetype_cannot_do_is_said(client):
    (unmet,) = reading(client, "a cave under a lighthouse")["unmet"]
    assert "a lighthouse" in unmet


@pytest.mark.parametrize(
    ("text", "need"),
    [
        ("a beach with a pond", {"any": ["sand"], "least": 15}),
        ("a forge inside a volcano", {"any": ["lava"]}),
        ("a glade, a little stream that slows them", {"any": ["@water"], "least": 5}),
        ("a dungeon with some fights and a boss", {"any": ["feature:creature"], "least": 2}),
        ("a chapel with a crypt beneath it", {"any": ["room:crypt"], "level": "below"}),
        ("an inn of 3 levels: ground floor, upstairs and a basement", {"floors": [3, 3]}),
        ("a plain, grim castle", {"kinds": ["building"]}),
        ("Inside a temple. A door goes to the vestry.", {"kinds": ["building"]}),
        ("a forest, a log across the road", {"any": ["@log"], "near": ["road"], "within": 0}),
    ],
)
def test_a_word_is_not_lost_to_its_neighbours(client, tmp_path, text, need):
    assert describe(client, tmp_path, text)[0].check(need) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a shop and a vault", '"a shop": it is a room underground'),
        ("a mine from outside", "only what is above ground"),
        ("a ruined temple with a shrine", '"shrine": the nearest there is'),
    ],
)
def test_a_place_that_is_made_as_something_else_is_named(client, text, words):
    assert words in " ".join(reading(client, text)["unmet"])


@pytest.mark.parametrize("text", ["a fight in an unwalled port", "a street. It is unwalled."])
def test_an_adjective_rules_out_a_set_piece(client, text):
    assert "no town-wall" in json.dumps(reading(client, text)["understood"])


@pytest.mark.parametrize(
    "size", ["50ft x 40ft", "50ftx40ft", "50' x 40'", "50 ft. by 40 ft.", "50尺×40尺"]
)
def test_a_size_in_feet_is_not_the_scale_of_the_grid(client, size):
    (room,) = reading(client, f"On a 5ft grid. A throne room, {size}")["plan"]["rooms"]
    assert room["size"] == "12x10"


@pytest.mark.parametrize("text", ["a vault, 20 feet high", "一个三尺深的宝库"])
def test_a_height_or_a_depth_is_no_size(client, text):
    assert reading(client, text)["plan"]["rooms"][0]["size"] == "17x15"


def test_a_room_too_large_for_a_plan_is_made_and_reported(client):
    assert "the room is 63x" in " ".join(reading(client, "a vault, 400 by 30 feet")["unmet"])


@pytest.mark.parametrize(
    ("text", "culture"),
    [("an elven village by a river", "elven"), ("a Norse town", "norse")],
)
def test_a_people_gives_a_town_its_names(client, text, culture):
    assert reading(client, text)["plan"]["culture"] == culture


@pytest.mark.parametrize(
    ("text", "size"), [("a town of 3,000 people", "64x64"), ("一个村庄，人口十三万", "60x60")]
)
def test_a_population_suggests_a_size(client, text, size):
    report = reading(client, text)
    assert (report["archetype"], report["size"]) == ("town", size)


def test_a_set_piece_that_is_asked_for_is_not_brought_again(client):
    for seed in range(4):
        options = {"pieces": [{"kind": "graveyard"}, {"kind": "mausoleum"}]}
        result = client.ask(
            "map.generate", archetype="scene", seed=seed, size="large", options=options, outputs=[]
        )
        assert [each["kind"] for each in result["report"]["pieces"]].count("mausoleum") == 1


@pytest.mark.parametrize("text", ["a small throne room", "a small throne room, cogmind"])
def test_the_plan_gives_the_same_picture(daemon, tmp_path, text):
    said = daemon.cli("describe", text, "-o", "a.png", "--plan", "plan.json")
    daemon.cli(*re.search(r"for: mapwright (.*)", said.stderr)[1].split(), "-o", "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_users_add_words(client):
    report = reading(client, "two zorbs and a hall", words={"zorb": "flooded vault"})
    assert (kinds(report).count("vault"), report["unused"]) == (2, [])
    assert "expected a few known words" in refusal(client, "a zorb", words={"zorb": "blarg"})


def test_any_heap_of_known_words_gives_a_sound_map_or_a_reason(client):
    words = [
        word.strip(" ~?")
        for path in sorted((DATA / "vocabulary").glob("*/*.txt"))
        for entry in re.findall(r"^\w.*?: (.*)", path.read_text(), re.M)
        for word in entry.split(",")[:2]
    ]
    rng, made = random.Random(1), 0
    heaps = 300 if SWEEP else 12
    for seed in range(heaps):
        options = {"text": " ".join(rng.choices([*words, *",." * 20], k=rng.randint(2, 14)))}
        try:
            data = client.generate("describe", "gemap", seed=seed, depth=0, options=options)
        except Refusal as refused:
            assert refused.kind in ("invalid-input", "invalid-params", "limit", "failed"), options
            continue
        assert client.ask("map.validate", input=inline(data))["valid"], options
        made += 1
    assert made > 0.4 * heaps


@pytest.mark.parametrize(
    "text", ["add a vault and two cells to the east", "在东边加一个宝库和两间牢房"]
)
def test_a_text_extends_a_map(client, tmp_path, text):
    maps, _ = build(client, tmp_path, {"rooms": [{"kind": "crypt"}, {}, {}]})
    (old,) = maps.values()
    result = client.ask(
        "map.optimize",
        input=inline(old.data, "a.gemap"),
        optimizer="extend-text",
        options={"text": text},
        outputs=[{"format": "gemap"}],
    )
    new, report = glyphs_of(result["files"][0]), result["report"]
    assert sorted(kinds(report)) == ["cell", "cell", "vault"]
    assert sum(new.tiles[cell] != tile for cell, tile in old.tiles.items()) == 1
    assert all(not inside(room) & set(old.tiles) for room in report["rooms"])
    assert max(x for x, _ in new.tiles) > max(x for x, _ in old.tiles)
    assert client.ask("map.validate", input=inline(new.data, "a.gemap"))["valid"]


@pytest.mark.optimised
@pytest.mark.skipif(SANITIZED, reason="the sanitizer holds on to freed memory")
@pytest.mark.own_daemon
def test_a_worker_does_not_keep_the_users_own_words(daemon):
    client = daemon.connect()

    def kilobytes_after(turns):
        for turn in turns:
            words = {f"{'x' * 30}{turn}y{i}": f"room:{'k' * 150}{turn}-{i}" for i in range(1000)}
            reading(client, "a vault", words=words)
        (worker,) = client.call("daemon.status")["workers"]
        status = Path(f"/proc/{worker['pid']}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+)", status)[1])

    before = kilobytes_after(range(5))
    assert kilobytes_after(range(5, 45)) - before < 4000
