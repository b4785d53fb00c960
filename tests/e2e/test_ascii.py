import csv
import io
import json
import textwrap

import pytest

from support.daemon import contents, inline
from support.maps import load, properties, table, tile_layers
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
    names = [name for name, tile in tiles.items() if "like" not in tile]
    glyphs = {name: tile.get("textGlyph", tile.get("glyph")) for name, tile in tiles.items()}
    row = "".join(glyphs[name] + "\ufe0f" * (name == "grave") for name in names)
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
    assert read(client, "#~") == ({(0, 0): "wall", (1, 0): "water"}, [])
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
    assert list(read(client, ".,,.", form="csv")[0]) == [(0, 0), (2, 0)]
    assert list(read(client, "#   #\n #")[0]) == [(0, 0), (4, 0), (1, 1)]


def test_the_code_block_with_the_grid_is_read(client):
    command, legend = "```sh\nmapwright render a.txt\n```\n", "```\n# wall\n. floor\n```\n"
    text = f"{command}The room:\n```\n{GLYPHS}```\n{legend}"
    assert read(client, text) == read(client, text, "-") == (ROOM, [])
    two = f"```\n#\n```\n```\n{GLYPHS}```\n"
    assert read(client, two, block=2) == (ROOM, [])
    assert "the file has 2" in refusal(client, two, block=3)


def spreadsheet(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("grid", [GLYPHS, SPACED.replace(" ", "").replace("_", " ")])
def test_a_spreadsheet_reads_as_the_same_map(client, grid, separator):
    rows = [[glyph.strip() for glyph in row.ljust(5)] for row in grid.splitlines()]
    plain = spreadsheet(rows, delimiter=separator)
    framed = [[""] * 8, *(["", "", *row, ""] for row in rows), [""] * 8]
    for text in [
        plain,
        plain.replace("\r\n", "\n").rstrip("\n"),
        plain.replace(separator + "\r", "\r"),
        plain.replace(separator, separator + " "),
        plain.replace(separator, f" {separator} "),
        plain.replace("\r", "\r\r"),
        "\ufeff" + plain,
        f"\ufeffsep={separator}\r\n{plain}",
        f'"sep={separator}"\r\n{plain}',
        f"The room:\n```csv\n{plain}```\n",
        spreadsheet(framed, delimiter=separator),
        spreadsheet(framed, delimiter=separator, quoting=csv.QUOTE_ALL),
    ]:
        for name in "a.csv", "a.tsv", "a.txt", "a.json", "a":
            assert read(client, text, name) == (ROOM, []), (name, text)


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_separators_and_quotes_are_glyphs_in_a_spreadsheet_too(client, separator, quoting):
    rows = ["######", '#,;""#', "      ", '", ,;"', "######"]
    cells = [[glyph.strip() for glyph in row] for row in rows]
    tiles, warnings = read(client, spreadsheet(cells, delimiter=separator, quoting=quoting))
    assert [tiles[x, 1] for x in range(1, 5)] == ["floorAlt", "blood", "grass", "grass"]
    assert (tiles, warnings) == read(client, "\n".join(rows))


@pytest.mark.parametrize("text", ['#\t"\t"\t#', '#,",.,",#', '#;";.;";#'])
def test_grass_may_be_typed_without_its_quotes(client, text):
    assert read(client, text) == read(client, text[::2])


@pytest.mark.parametrize(
    "text",
    [
        "#####\n" + "#,#,#\n" * 9 + "#####",
        "#####\n" + "#;.;#\n" * 9 + "#####",
        "#,,.#\n#.,.#",
        "WWWW\nWF,W\nWWWW",
        ".,.,\n,.,.",
        ",,,\n,,,",
        '"",,""\n",,.."',
    ],
)
def test_commas_and_semicolons_among_glyphs_are_glyphs(client, text):
    tiles, _ = read(client, text)
    assert (
        len(tiles) == len(text.replace("\n", "")) and tiles == read(client, text, form="glyphs")[0]
    )
    assert read(client, "\n".join(" ".join(row) for row in text.split("\n")))[0] == tiles


def test_a_spreadsheet_comes_through_standard_input(daemon):
    for flags, drawn in ([], "###\n#.+\n"), (["--set", "form=glyphs"], "#;#;#\n#;.;+\n"):
        assert (
            daemon.cli(
                "convert", "-", "-", "--format", "text", *flags, input="W;W;W\nW;F;D\n"
            ).stdout
            == drawn
        )


OUT_OF_DOORS = {"wall": "obstacle"} | dict.fromkeys(
    ("ground", "bridge", "feature", "door"), "floor"
)


@pytest.mark.parametrize(("prefix", "alike"), [("interior-", {}), ("outdoor-", OUT_OF_DOORS)])
def test_every_tile_of_a_battle_map_keeps_its_meaning_through_text(client, prefix, alike):
    tiles = {
        tile["name"]: tile["meaning"]
        for tile in client.call("catalog.get")["tiles"]
        if tile["name"] == tile["gemap"] or tile["name"].startswith(prefix)
    }
    source = inline({"tiles": {f"{x},0": name for x, name in enumerate(tiles)}})
    text = contents(client.call("map.render", input=source, outputs=[{"format": "text"}]))
    result = client.call("map.convert", input=given(text), outputs=[{"format": "tiled-json"}])
    data = json.loads(contents(result))
    [tileset], [layer] = data["tilesets"], tile_layers(data)
    meanings = {tile["id"] + 1: properties(tile).get("meaning") for tile in tileset["tiles"]}
    for (name, meaning), gid in zip(tiles.items(), layer["data"], strict=True):
        assert alike.get(meanings[gid], meanings[gid]) == alike.get(meaning, meaning), name


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("####\n#≈X#\n####", 'line 2, column 3: "X" (U+0058) stands for no tile'),
        ("A room\r\n```\r\n  W W\r\n  W q\r\n```", "line 4, column 5"),
        ("##\033[0m", "(U+001B)"),
        ("W W W W\nW FF W\nW W W W", "line 2, column 4: this cell is out of line"),
        ("W W W W\nW  F F W\nW W W W", "line 2, column 4: this cell is out of line"),
        ("#########\n#\t#", "line 2, column 3: where this cell lies depends on the width of a tab"),
        ("\t###\n    #.#", "line 2, column 5: where this cell lies depends on the width of a tab"),
        ("W,W,W\nW,FF,W\nW,W,W", 'line 2, column 3: cell 2 holds "FF"'),
        ("WW,WW\nFF,FF", 'line 1, column 1: cell 1 holds "WW"'),
        ("W,W,W,W\nWFFFW\nW,W,W,W", 'line 2, column 1: cell 1 holds "WFFFW"'),
        ("#;#;#\n#;..;#\n#;#;#", 'line 2, column 3: cell 2 holds ".."'),
        ('"W","W"\n"W","wall"', 'line 2, column 5: cell 2 holds "wall"'),
        ("W\tW\tW\nW\tF F\tW", 'line 2, column 3: cell 2 holds "F F"'),
        ("The crypt,,\nW,W,W\nW,F,W", 'line 1, column 1: cell 1 holds "The crypt"'),
        ("The crypt\nW;W;W\nW;F;W", 'line 1, column 1: cell 1 holds "The crypt"'),
        ('"Crypt, level 1",,\nW,W,W', 'cell 1 holds "Crypt, level 1"'),
        ("The crypt\n###\n#.#", "remove any title"),
        ("A,B,C\nW,W,W", 'line 1, column 1: "A" (U+0041) stands for no tile'),
        ('#,",",#\n#,",.,#', 'line 1, column 3: "," may be one cell in quotes or two of grass'),
        ("```\n#\n```\n```\n.\n```", "lines 1 and 4 each begin a code block with a grid"),
        ("sep=;\n;;\n", "no grid"),
        ("", "the file is empty"),
        (" \n```\n```", "no grid"),
        ("####".encode("utf-16"), "save the file as UTF-8"),
        (b"##\n#\xdb", "line 2, column 2: not UTF-8"),
        ("#" * 8193, "at most 8192 cells"),
        ('{"width": 3', "this { is never closed"),
        ("<map width=3", "if this is JSON or XML"),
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
