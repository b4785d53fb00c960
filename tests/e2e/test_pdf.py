"""Adventures, booklets and handouts as PDFs, judged by poppler."""

import io
import os
import re

import pytest
from PIL import Image, ImageChops, ImageStat

from support.daemon import contents
from support.feature_files import tomb
from support.maps import numbered_sheet, save, tile_layer, tiled_map
from support.pdfs import assert_clear, bitmaps, poppler, printed, raster, texts, words

SWEEP = "MAPWRIGHT_SWEEP" in os.environ


def room(number, rect, **fields):
    return {"id": f"r{number}", "kind": "room", "number": number, "rects": [rect]} | fields


def generated(client, archetype, seed, options, **params):
    """Returns a PDF, and the same key as Markdown."""
    outputs = [{"format": "pdf", "options": options}, {"format": "md"}]
    result = client.call("map.generate", archetype=archetype, seed=seed, outputs=outputs, **params)
    return contents(result), contents({"files": result["files"][1:]}).decode()


def assert_has_key(pdf, key):
    """Each heading, and each line to be read aloud, is there and in order."""
    pages = texts(pdf)
    heads = [
        " ".join(word[0] for word in sorted(page, key=lambda word: word[1]) if word[4] < 32)
        for _, page in words(pdf)
    ]
    assert all(page.startswith(head) for page, head in zip(pages, heads, strict=True))
    text = "".join(page[len(head) :] for page, head in zip(pages, heads, strict=True))
    text = re.sub(r"p\. \d+|\s", "", text)
    lines = re.findall(r"^(?:#+ (?=\d)|> )(.*)", key.replace("\\", ""), re.M)
    at = 0
    assert len(lines) > 8
    for line in lines:
        at = text.index(line.replace(" ", ""), at)


@pytest.mark.parametrize(("paper", "style"), [("a4", "ink"), ("letter", "painted")])
def test_a_small_dungeon_is_one_page_of_vectors_with_all_of_its_key(client, paper, style):
    pdf, key = generated(client, "dungeon", 2, {"paper": paper, "style": style}, size="small")
    [page] = texts(pdf)
    assert page.startswith(key.split("\n")[0][2:])
    assert "1 square = 5 ft" in page and "Secret door" in page and "Ways out: " in page
    assert_has_key(pdf, key)
    assert_clear(pdf, paper)
    assert bitmaps(pdf) == []


@pytest.mark.skipif(not SWEEP, reason="it is part of the sweep")
@pytest.mark.parametrize("archetype", ["dungeon", "cave", "building", "castle"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_key_is_clipped(client, archetype, paper):
    for seed in range(12):
        size = ["small", "medium", "large"][seed % 3]
        pdf, key = generated(client, archetype, seed, {"paper": paper, "style": "ink"}, size=size)
        assert_has_key(pdf, key)
        assert_clear(pdf, paper)


def test_a_users_text_comes_back_whole_and_is_never_markup(client, tmp_path):
    chinese = "石门之后是一条漫长而黑暗的走廊，墙上刻满了古老的文字。" * 4
    markup = "<b>x</b> &amp; 'a' dest='z' (\\) 100%s"
    note = " ".join(f"w{i}" for i in range(2000))
    features = [
        room(1, [1, 1, 4, 3], name="王之墓", text=chinese, note=markup),
        room(2, [6, 1, 5, 3], name="W" * 150, text="office fjord", note=note),
    ]
    path = tomb(tmp_path, features, title="龙 <i> " + "long " * 30)
    pdf = printed(client, path, style="ink")
    text = " ".join(texts(pdf))
    tight = text.replace(" ", "")
    assert "1.王之墓" in tight and chinese in tight and "W" * 150 in tight
    assert markup in text and "office fjord" in text
    assert re.findall(r"\bw\d+", text) == note.split()
    assert_clear(pdf, "a4")


def test_two_hundred_rooms_run_on_and_a_wide_map_is_printed_in_parts(client, tmp_path):
    wall, floor = "#" * 401, "#..." * 100 + "#"
    rooms = [
        room(i + 1, [i % 100 * 4 + 1, i // 100 * 2 + 1, 3, 1], name="Cell") for i in range(200)
    ]
    path = tomb(tmp_path, rooms, [wall, floor, wall, floor, wall])
    pdf = printed(client, path, style="ink", paper="letter", grid=False)
    pages = texts(pdf)
    assert re.findall(r"(\d+)\. Cell", " ".join(pages)) == [str(i + 1) for i in range(200)]
    parts = " ".join(pages).split("Part A1 of the map")[1]
    assert {str(i + 1) for i in range(200)} <= set(parts.split())


def test_an_empty_map_is_one_page_and_always_the_same_bytes(client, tmp_path):
    path = tomb(tmp_path, [], [" "])
    pdf = printed(client, path)
    assert len(texts(pdf)) == 1 and b"Date" not in pdf
    assert printed(client, path) == pdf


SECRETS = [
    room(1, [1, 1, 4, 3], name="Zzhall", text="Zztext", note="Zznote"),
    {"id": "zzdoor", "kind": "door", "x": 5, "y": 2, "secret": True},
    {"id": "zztrap", "kind": "trap", "x": 2, "y": 2, "name": "Zzpit"},
]


@pytest.mark.parametrize("layout", ["adventure", "map", "mat"])
def test_a_handout_is_that_of_a_map_which_never_had_the_secrets(client, tmp_path, layout):
    def handout(features, east, **notes):
        wall = "#" * (5 + len(east(1)))
        rows = [wall, *(f"{'+' if y == 2 else '#'}....{east(y)}" for y in (1, 2, 3)), wall]
        path = tomb(tmp_path, features, rows, **notes)
        return printed(client, path, "players", layout=layout, style="ink")

    pdf = handout(SECRETS, lambda y: ("+" if y == 2 else "#") + "..$..#", story="Zzstory")
    assert pdf == handout([], lambda y: "#", story="Another")
    assert raster(pdf, dpi=20).convert("L").getextrema()[0] < 128


def test_a_booklet_has_contents_links_and_bookmarks(client):
    pdf, key = generated(client, "town", 3, {"style": "ink"}, size="small", depth=1)
    pages = texts(pdf)
    titles = re.findall("^# (.*)", key, re.M)
    contents_list = re.findall(r" (\D+?) (\d+)", pages[0].split("Contents")[1])
    assert [title for title, _ in contents_list] == titles and len(pages) <= len(titles) + 2
    for title, page in contents_list[1:]:
        assert f"{title} in {titles[0]}, p. 2" in pages[int(page) - 1]
    assert_has_key(pdf, key)
    anchors = re.findall(
        r'^ *(\d+) .*"map-(\d+)"', poppler("pdfinfo", pdf, "-dests").decode(), re.M
    )
    assert {int(i): page for page, i in anchors} == dict(enumerate(p for _, p in contents_list))
    xml = poppler("pdftohtml", pdf, "-xml", "-stdout", "-i", "-l", "1", out=["x"]).decode()
    marks = dict((title, page) for page, title in re.findall(r'<item page="(\d+)">(.*?)<', xml))
    links = re.findall(r'<a href="[^"]*#(\d+)">(\d+)<', xml)
    assert links == [(page, page) for _, page in contents_list]
    assert dict(contents_list).items() <= marks.items()


def test_each_name_on_a_land_can_be_found_once(client):
    pdf, key = generated(client, "world", 3, {"style": "ink", "layout": "map"}, size="small")
    [page] = texts(pdf)
    names = re.findall(r"\*\*(.*?):\*\* (?:Capital|Sea)", key)
    found = [page.lower().count(name.lower()) for name in names]
    assert len(names) >= 2 and found == [1] * len(names)


def test_a_preview_shows_the_page(client, tmp_path):
    path = tomb(tmp_path)
    job = {"format": "pdf", "options": {"preview": 9, "previewWidth": 300}}
    result = client.call("map.convert", input={"path": str(path)}, outputs=[job])
    shown = Image.open(io.BytesIO(contents(result))).convert("RGB")
    page = raster(printed(client, path))
    difference = ImageChops.difference(shown.reduce(10), page.resize(shown.size).reduce(10))
    assert result["report"]["pages"] == 1 and shown.width == 300
    assert max(ImageStat.Stat(difference).mean) < 4


def test_a_users_tiles_are_bitmaps_in_their_own_colours(client, tmp_path):
    tileset = numbered_sheet(tmp_path / "sheet.png", 2, 1, side=8)
    path = save(tmp_path / "own.json", tiled_map([tile_layer("a", 2, [1, 2])], [tileset], side=8))
    pdf = printed(client, path, layout="mat", grid=False)
    sheet, page = Image.open(tmp_path / "sheet.png").convert("RGB"), raster(pdf)
    assert bitmaps(pdf) == [(8, 8, "image")] * 2
    for x in (1, 6, 9, 14):
        assert page.getpixel((26 + x * 9 + 4, 26 + 2 * 9 + 4)) == sheet.getpixel((x, 2))
