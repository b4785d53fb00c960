"""Maps from descriptions, judged from the tiles."""

import json
import random
import re
from pathlib import Path

import pytest

from support.daemon import Refusal, inline
from support.descriptions import SCALES, check_label, check_names, labels
from support.places import SANITIZED
from support.plans import build, glyphs_of, inside
from support.worlds import SEEDS, Place

pytestmark = pytest.mark.optimised

DATA = Path(__file__).parents[2] / "data"
CORE, LATER = labels("core"), labels("later")
CRYPT, CHINESE = CORE[0]["text"], CORE[40]["text"]


def describe(client, folder, text, seed=1, **params):
    return build(client, folder, {"text": text}, seed, "describe", **params)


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


def judge(client, folder, label, seed):
    """Returns the top map's sides, and the report."""
    maps, report = describe(client, folder, label["text"], seed)
    check_label(label, maps, report)
    for name in maps:
        verdict = client.ask("map.validate", input={"path": f"{folder}/made/{name}.gemap"})
        assert verdict["valid"], verdict
    if "archetype" in label:
        # A glyph map has only the nearest glyph for each tile.
        options, outputs = {"text": label["text"]}, [{"path": f"{folder}/top.json"}]
        client.ask(
            "map.generate", archetype="describe", seed=seed, options=options, outputs=outputs
        )
        check_names(label, Place(folder / "top.json"))
    return next(iter(maps.values())).extent()[2:], report


def test_a_third_of_sixty_descriptions_are_chinese():
    assert len({label["text"] for label in CORE}) == 60
    assert sum(bool(re.search("[一-鿿]", label["text"])) for label in CORE) == 20


@pytest.mark.parametrize("label", CORE, ids=range(len(CORE)))
def test_a_map_holds_what_was_asked_for(client, tmp_path, label):
    extents = []
    for seed in range(SEEDS // 2):
        extent, report = judge(client, tmp_path, label, seed)
        assert (report["unused"], report["unmet"]) == (label.get("unused", []), [])
        extents.append(extent)
    if "scale" in label:
        for found, wanted in zip(
            zip(*extents, strict=True), SCALES[label["scale"]][2], strict=True
        ):
            assert 0.8 <= sorted(found)[len(found) // 2] / wanted <= 1.1, sorted(found)
            assert max(found) <= 1.4 * wanted


@pytest.mark.parametrize("label", LATER, ids=range(len(LATER)))
def test_descriptions_that_the_vocabulary_was_not_written_for(client, tmp_path, label):
    for seed in range(3):
        judge(client, tmp_path, label, seed)


def test_the_command_says_what_it_read_and_its_plan_gives_the_same_map(daemon, tmp_path):
    text = f"{CRYPT}, and a sleeping kraken"
    said = daemon.cli("describe", text, "--seed", 4, "-o", "a.gemap", "--plan", "plan.json")
    daemon.cli("generate", "plan", "--options", "plan.json", "--seed", 4, "-o", "b.gemap")
    told = said.stdout + said.stderr
    assert '"a flooded shrine": room altar-room; water: many in altar-room' in told
    assert 'Not used: "sleeping kraken"' in told
    first, second = (json.loads((tmp_path / name).read_text()) for name in ("a.gemap", "b.gemap"))
    assert first["layerTiles"] == second["layerTiles"]


def test_a_seed_repeats_across_daemons_and_another_differs(daemon):
    def made(seed):
        options = {"text": CHINESE}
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
def test_a_place_among_the_rooms_is_not_the_whole_map(client, text):
    found = kinds(reading(client, text))
    assert (len(found), found.count("shop")) == (12, 1)
    assert "entrance-hall" in found and len(set(found)) > 6


@pytest.mark.parametrize(
    ("text", "tile", "unused"),
    [
        ("three plain rooms and a water elemental", "water", "water elemental"),
        ("three plain rooms with lavva", "lava", "lavva"),
        ("three plain rooms and a trapdoor", "trap", "trapdoor"),
        ("三个房间，有水晶", "water", "水晶"),
    ],
)
def test_a_word_that_is_only_alike_matches_nothing(client, tmp_path, text, tile, unused):
    maps, report = describe(client, tmp_path, text)
    assert unused in report["unused"]
    assert not any(level.count()[tile] for level in maps.values())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "nothing in the text was understood"),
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
    (unmet,) = reading(client, "a small town without a temple")["unmet"]
    assert "without a temple" in unmet


def test_users_add_words(client):
    report = reading(client, "two zorbs and a hall", words={"zorb": "flooded vault"})
    assert (kinds(report).count("vault"), report["unused"]) == (2, [])
    assert "expected a few known words" in refusal(client, "a zorb", words={"zorb": "blarg"})


def test_any_heap_of_known_words_gives_a_sound_map_or_a_reason(client):
    words = [
        word.strip()
        for name in ("en.txt", "zh.txt")
        for entry in re.findall(r"^\w.*?: (.*)", (DATA / "vocabulary" / name).read_text(), re.M)
        for word in entry.split(",")[:2]
    ]
    rng, made = random.Random(1), 0
    for seed in range(5 * SEEDS):
        options = {"text": " ".join(rng.choices([*words, *",." * 20], k=rng.randint(2, 14)))}
        try:
            data = client.generate("describe", "gemap", seed=seed, depth=0, options=options)
        except Refusal as refused:
            assert refused.kind in ("invalid-input", "invalid-params", "limit"), options
            continue
        assert client.ask("map.validate", input=inline(data))["valid"], options
        made += 1
    assert made > 3 * SEEDS


@pytest.mark.parametrize(
    "text", ["add a vault and two cells to the east", "在东边加一个宝库和两间牢房"]
)
def test_a_text_extends_a_map(client, tmp_path, text):
    maps, _ = describe(client, tmp_path, CRYPT)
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


@pytest.mark.skipif(SANITIZED, reason="the sanitizer holds on to freed memory")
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
