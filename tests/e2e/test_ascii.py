import json
import textwrap

import pytest

from support.daemon import contents, inline
from support.maps import load, table
from support.places import ROOT

NAMES = {"#": "wall", ".": "floor", "+": "door", "$": "treasure", ">": "stairsDown"}
GLYPHS = " ####\n##.$#\n+.>##\n####\n"
SPACED = "_ W W W W\nW W F $ W\nD F s W W\nW W W W\n"
ROOM = {
    (x, y): NAMES[glyph]
    for y, row in enumerate(GLYPHS.splitlines())
    for x, glyph in enumerate(row)
    if glyph != " "
}


def given(text, name="a.txt", **options):
    return inline(text if isinstance(text, bytes) else text.encode(), name) | {"options": options}


def read(client, text, name="a.txt", **options):
    source = given(text, name, **options)
    result = client.call("map.convert", input=source, outputs=[{"format": "gemap"}])
    return table(json.loads(contents(result))["tiles"]), result["warnings"]


def refusal(client, text, name="a.txt", **options):
    return client.refusal("map.convert", input=given(text, name, **options), outputs=[]).message


@pytest.mark.parametrize(
    "grid",
    [
        GLYPHS,
        SPACED,
        SPACED.replace(" ", ""),
        SPACED.replace(" ", "  "),
        SPACED.replace("_", " "),
        SPACED.replace(" ", "\t").replace("_", ""),
        "\n".join(" ".join(row) for row in GLYPHS.split("\n")),
    ],
)
def test_a_grid_as_people_save_it_reads_the_same(client, grid):
    for text in [
        grid,
        grid.rstrip(),
        "\ufeff" + grid.replace("\n", "\r\n"),
        grid.replace("\n", "\r"),
        "\n \n" + grid.replace("\n", "  \n") + "\n\n",
        grid.replace(" ", "\xa0"),
        textwrap.indent(grid, "\t"),
        textwrap.indent(grid, "   ") if "\t" not in grid else grid,
        f"Here is the room:\n\n```text\n{grid}```\n\n(s = stairs)",
        f"```\r\n{grid}",
    ]:
        assert read(client, text) == read(client, text, "no-extension") == (ROOM, []), text


def test_every_glyph_tile_reads_back(client):
    tiles = load(ROOT / "data/catalog/tiles.json")
    names = [name for name, tile in tiles.items() if "like" not in tile and name != "lava"]
    row = "".join(tiles[name]["glyph"] + "\ufe0f" * (name == "grave") for name in names)
    assert list(read(client, row)[0].values()) == names


def test_what_the_text_renderer_writes_reads_back(client):
    plugins = client.call("plugins.list")["plugins"]
    archetypes = {each["id"] for each in plugins if each["kind"] == "generator"}
    assert {"dungeon", "world", "town"} <= archetypes
    for archetype in sorted(archetypes - {"composite", "describe", "plan"}):
        text = client.generate(archetype, "text", seed=3, size="large", depth=0)
        result = client.call("map.render", input=given(text, "-"), outputs=[{"format": "text"}])
        before, after = (
            [line.rstrip() for line in textwrap.dedent(each.decode()).strip("\n").splitlines()]
            for each in (text, contents(result))
        )
        assert before == after, archetype


def test_a_tilde_is_water_unless_told(client):
    tiles, [warning] = read(client, "#~")
    assert tiles[1, 0] == "water" and "tilde=lava" in warning
    assert read(client, "#~", tilde="water") == (tiles, [])
    assert read(client, "w~", tilde="lava") == ({(0, 0): "water", (1, 0): "lava"}, [])


def test_letters_mean_other_things_outdoors(client):
    tiles, [warning] = read(client, '"""▲\n"W│"')
    assert "outdoor" in warning and tiles[2, 1] != "bar"
    assert read(client, "W│") == ({(0, 0): "wall", (1, 0): "bar"}, [])
    assert "stands for no tile" in refusal(client, '"""▲', alphabet="dungeon")


def test_a_legend_adds_and_replaces_characters(daemon, client, tmp_path):
    tiles = read(client, "墙T .x", legend={"墙": "wall", "T": "trap", ".": "void", "x": "idol"})
    assert tiles[0] == {(0, 0): "wall", (2, 0): "trap", (5, 0): "idol"}
    assert '"idol" is no built-in tile' in tiles[1][0]
    assert "one visible character" in refusal(client, "#", legend={"ab": "wall"})
    (tmp_path / "a.asc").write_text("墙墙\n墙T\n")
    daemon.cli("convert", "a.asc", "b.txt", "--set", "legend.墙=wall", "--set", "legend.T=trap")
    assert (tmp_path / "b.txt").read_text() == "##\n#^\n"


def test_the_form_can_be_stated(client):
    assert list(read(client, "# #")[0]) == [(0, 0), (1, 0)]
    assert list(read(client, "# #", form="glyphs")[0]) == [(0, 0), (2, 0)]
    assert list(read(client, "#   #\n #")[0]) == [(0, 0), (4, 0), (1, 1)]


def test_what_is_guessed_is_said(client):
    tiles, [warning] = read(client, "#########\n#\t#")
    assert (8, 1) in tiles and "line 2: tabs" in warning
    assert "only the first" in read(client, "```\n#\n```\n```\n.\n```")[1][0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("####\n#≈X#\n####", 'line 2, column 3: "X" (U+0058) stands for no tile'),
        ("A room\r\n```\r\n  W W\r\n  W q\r\n```", "line 4, column 5"),
        ("##\033[0m", "(U+001B)"),
        ("W W W W\nW FF W\nW W W W", "line 2, column 4: this cell is out of line"),
        ("W W W W\nW  F F W\nW W W W", "line 2, column 4: this cell is out of line"),
        ("", "the file is empty"),
        (" \n```\n```", "no grid"),
        ("####".encode("utf-16"), "save the file as UTF-8"),
        (b"##\n#\xdb", "line 2, column 2: not UTF-8"),
        ("#" * 8193, "at most 8192 cells"),
        ('{"width": 3', "if this is JSON or XML"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_fault_is_named_with_its_place(client, text, cause):
    message = refusal(client, text)
    assert message.startswith("a.txt: ") and cause in message and "\033" not in message


@pytest.mark.parametrize("name", ["a.json", "a.tmx", "a.gemap", "a"])
def test_damaged_json_and_xml_are_left_to_their_loaders(client, name):
    cells = "0,0.0," * 200
    for text in f'{{"data": [{cells}', f"\ufeff [{cells}", f"<data>{cells}", "0,0,0", "Some prose.":
        message = refusal(client, text, name)
        assert "stands for no tile" not in message and "grid" not in message
