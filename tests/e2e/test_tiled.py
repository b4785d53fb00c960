"""Reading and writing Tiled's JSON and XML. Tiled's own programs are the judges."""

import base64
import gzip
import shutil
import struct
import zlib

import pytest

from support import scenes
from support.maps import (
    cells_of,
    difference,
    export_by_tiled,
    load,
    picture,
    properties,
    rasterize,
    run_tiled,
    save,
    tile_layer,
    tiled_map,
)
from support.places import sample
from support.scenes import stage
from support.tmx import CELLS, EXAMPLES, tmx

PACKED = struct.pack("<6I", *CELLS)


def zstd_frame(data):
    """One block that is stored as it is."""
    return (
        b"\x28\xb5\x2f\xfd\x20"
        + bytes([len(data)])
        + struct.pack("<I", len(data) << 3 | 1)[:3]
        + data
    )


SQUEEZES = [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd_frame)]


def encode(data):
    return base64.b64encode(data).decode()


def layer_of(data):
    return f'<layer name="floor" width="3" height="2">{data}</layer>'


@pytest.fixture
def read(daemon, tmp_path):
    def convert(source):
        daemon.cli("convert", source, "read.json")
        return load(tmp_path / "read.json")

    return convert


@pytest.fixture
def write(client):
    def convert(source, out, **options):
        out.parent.mkdir(exist_ok=True)
        outputs = [{"path": out}]
        client.ask("map.convert", input={"path": source}, outputs=outputs, outputOptions=options)
        return out

    return convert


def assert_converting_keeps_the_look(write, source, folder):
    before = rasterize(source, folder)
    as_xml = write(source, folder / "xml/map.tmx")
    for after in (
        as_xml,
        write(source, folder / "json/map.json"),
        write(as_xml, folder / "back.tmj"),
    ):
        assert difference(rasterize(after, folder), before) == 0


@pytest.mark.parametrize("scene", scenes.ORTHOGONAL[:-1] + scenes.SLANTED)
def test_a_converted_map_looks_the_same(write, tmp_path, scene):
    assert_converting_keeps_the_look(write, stage(scene, tmp_path), tmp_path)


@pytest.mark.parametrize("name", EXAMPLES)
def test_tileds_examples_look_the_same_converted(write, tmp_path, name):
    assert_converting_keeps_the_look(write, sample(f"tiled/{name}.tmx"), tmp_path)


@pytest.mark.parametrize("name", EXAMPLES)
def test_tiled_finds_the_same_data_in_what_we_write(write, tmp_path, name):
    def as_tiled_reads(path):
        found = load(export_by_tiled(path, tmp_path / "by-tiled.json"))
        for tileset in found["tilesets"]:
            del tileset["image"]
        for layer in found["layers"]:
            for spelling in "data", "chunks", "encoding", "compression":
                layer.pop(spelling, None)
        return found["tilesets"], found["layers"], found.get("properties")

    source = sample(f"tiled/{name}.tmx")
    before = as_tiled_reads(source)
    assert as_tiled_reads(write(source, tmp_path / "ours.tmx")) == before
    assert as_tiled_reads(write(source, tmp_path / "ours.json")) == before


def test_converting_keeps_what_the_file_holds(daemon, busy, tmp_path):
    daemon.cli("convert", busy, "out/")
    before, after = load(busy), load(tmp_path / "out/busy.json")
    assert after["tilesets"] == before["tilesets"]
    for old, new in zip(before["layers"], after["layers"], strict=True):
        assert old.items() <= new.items()
    assert (tmp_path / "out/first.png").read_bytes() == (tmp_path / "first.png").read_bytes()


@pytest.mark.parametrize(("name", "squeeze"), SQUEEZES)
def test_base64_is_read_in_both_syntaxes(read, tmp_path, name, squeeze):
    text = encode(squeeze(PACKED))
    data = f'<data encoding="base64" compression="{name}">\n  {text}\n </data>'
    plain = read(tmx(tmp_path, layer_of(data)))
    assert plain["layers"][0]["data"] == CELLS
    plain["layers"][0] |= {"data": text, "encoding": "base64", "compression": name}
    assert read(save(tmp_path / "encoded.json", plain))["layers"][0]["data"] == CELLS


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\r\n{}, {}, {},\r\n{},{},{}\r\n</data>'.format(*CELLS),
        "<data>{}</data>".format("".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in CELLS)),
    ],
)
def test_xml_cells_are_read_as_text_and_as_elements(read, tmp_path, data):
    assert read(tmx(tmp_path, layer_of(data)))["layers"][0]["data"] == CELLS


@pytest.mark.parametrize("scene", [scenes.flips, scenes.infinite])
@pytest.mark.parametrize("extension", ["json", "tmx"])
def test_every_encoding_is_written(write, read, tmp_path, scene, extension):
    source = stage(scene, tmp_path)
    before, layers = rasterize(source, tmp_path), read(source)["layers"]
    for encoding in "base64", "zlib", "gzip", "zstd":
        out = write(source, tmp_path / f"out.{extension}", encoding=encoding)
        assert f'"{encoding}"' in out.read_text()
        assert difference(rasterize(out, tmp_path), before) == 0
        assert [each.get("data") for each in read(out)["layers"]] == [
            each.get("data") for each in layers
        ]


@pytest.mark.parametrize("extension", ["json", "tmx"])
def test_long_runs_of_empty_cells_are_counted_right(write, read, tmp_path, extension):
    places = [[], [0], [4999], [1535, 1536, 3073], [99, 100, 199]]
    layers = [tile_layer("sparse", 100, [int(i in at) for i in range(5000)]) for at in places]
    source = save(tmp_path / "sparse.json", tiled_map(layers, [scenes.sheet(tmp_path, "art")]))
    after = read(write(source, tmp_path / f"out.{extension}"))
    assert [each["data"] for each in after["layers"]] == [each["data"] for each in layers]


def test_an_infinite_map_costs_what_it_holds(read, tmp_path):
    chunk = '<chunk x="{0}" y="{0}" width="1" height="1">2</chunk>'
    data = f'<data encoding="csv">{chunk.format(-1_000_001)}{chunk.format(2_000_000)}</data>'
    after = read(tmx(tmp_path, layer_of(data), more='infinite="1"'))
    chunks = after["layers"][0]["chunks"]
    found = [(each["x"] + x, each["y"] + y) for each in chunks for x, y in cells_of(each)]
    assert after["infinite"] and found == [(-1_000_001,) * 2, (2_000_000,) * 2]


def test_numbers_and_flags_in_quotes_lose_them(read, busy):
    source = load(busy)
    source["layers"][1]["objects"][0] |= {"id": "1", "rotation": "22.5", "visible": "false"}
    (thing,) = read(save(busy, source))["layers"][1]["objects"]
    assert (thing["id"], thing["rotation"], thing["visible"]) == (1, 22.5, False)


def test_a_compression_level_is_carried(read, busy):
    assert read(save(busy, load(busy) | {"compressionlevel": 3}))["compressionlevel"] == 3


PROPERTIES = """<properties>
  <property name="said">two
lines &amp; "more"</property>
  <property name="count" type="int" value="-3"/>
  <property name="share" type="float" value="0.25"/>
  <property name="open" type="bool" value="true"/>
  <property name="glow" type="color" value="#80ff0000"/>
  <property name="script" type="file" value="door.lua"/>
  <property name="target" type="object" value="4"/>
  <property name="loot" type="class" propertytype="Loot">
    <properties><property name="gold" type="int" value="7"/></properties>
  </property>
  <property name="tags" type="list"><item value="old"/><item type="int" value="2"/></property>
</properties>"""


def test_properties_keep_their_types(write, read, tmp_path):
    first = read(tmx(tmp_path, PROPERTIES + layer_of("")))
    assert properties(first) == {
        "said": 'two\nlines & "more"',
        "count": -3,
        "share": 0.25,
        "open": True,
        "glow": "#80ff0000",
        "script": "door.lua",
        "target": 4,
        "loot": {"gold": 7},
        "tags": [{"type": "string", "value": "old"}, {"type": "int", "value": 2}],
    }
    again = read(write(tmp_path / "read.json", tmp_path / "again.tmx"))
    assert again["properties"] == first["properties"]


def test_class_is_type_on_objects_and_tiles_only(read, tmp_path):
    things = '<object id="1" class="new"/><object id="2" type="old"/>'
    body = f'<objectgroup class="Things">{things}</objectgroup>'
    after = read(tmx(tmp_path, body, tiles='<tile id="1" class="Door"/>', more='class="Room"'))
    (layer,) = after["layers"]
    assert (after["class"], layer["class"], layer["type"]) == ("Room", "Things", "objectgroup")
    assert [each["type"] for each in layer["objects"]] == ["new", "old"]
    assert after["tilesets"][0]["tiles"] == [{"id": 1, "type": "Door"}]


def test_what_tiled_does_not_define_is_carried(write, tmp_path):
    source = tmx(
        tmp_path, '<weather kind="rain">heavy</weather>' + layer_of(""), more='mood="grim"'
    )
    text = write(write(source, tmp_path / "a.json"), tmp_path / "b.tmx").read_text()
    assert 'mood="grim"' in text and '<weather kind="rain">heavy</weather>' in text


@pytest.fixture
def templated(tmp_path):
    """The template numbers its tile from 1, and the map numbers that tileset from 7."""
    (tmp_path / "kit").mkdir()
    save(tmp_path / "kit/props.tsj", scenes.sheet(tmp_path / "kit", "props") | {"type": "tileset"})
    (tmp_path / "kit/chest.tx").write_text(
        """<template><tileset firstgid="1" source="props.tsj"/>
        <object name="chest" gid="2" width="4" height="4"><properties>
          <property name="gold" type="int" value="1"/><property name="key" value="iron"/>
        </properties></object></template>"""
    )
    shutil.copy(tmp_path / "kit/chest.tx", tmp_path / "kit/lone.tx")
    return tmx(
        tmp_path,
        """<tileset firstgid="7" source="kit/props.tsj"/><objectgroup>
        <object id="1" template="kit/chest.tx" x="0" y="4"/>
        <object id="2" template="kit/chest.tx" x="6" y="8" name="hoard" gid="3">
          <properties><property name="gold" type="int" value="99"/></properties>
        </object><object id="3" template="kit/lone.tx" x="8" y="4"/></objectgroup>""",
    )


def chests(tiled):
    return [(each["name"], each["gid"], properties(each)) for each in tiled["layers"][0]["objects"]]


@pytest.mark.own_daemon
def test_an_object_takes_what_it_lacks_from_its_template(read, templated):
    assert chests(read(templated)) == [
        ("chest", 8, {"gold": 1, "key": "iron"}),
        ("hoard", 3, {"gold": 99, "key": "iron"}),
        ("chest", 8, {"gold": 1, "key": "iron"}),
    ]


@pytest.mark.parametrize(("extension", "beside"), [("tmx", "tsx tx"), ("json", "tsj tj")])
@pytest.mark.own_daemon
def test_tilesets_and_templates_can_be_files(write, read, templated, tmp_path, extension, beside):
    out = write(templated, tmp_path / f"out/map.{extension}", external=True)
    assert {path.suffix[1:] for path in out.parent.iterdir()} == {extension, "png", *beside.split()}
    assert chests(read(out)) == chests(read(templated))
    run_tiled("tiled", "--detach-templates", "--export-map", out, tmp_path / "detached.json")
    assert chests(load(tmp_path / "detached.json")) == chests(read(templated))


def test_an_embedded_image_becomes_a_file(read, tmp_path):
    scenes.noise(tmp_path / "sky.png", 5, 5)
    data = f'<data encoding="base64">{encode((tmp_path / "sky.png").read_bytes())}</data>'
    after = read(tmx(tmp_path, f'<imagelayer><image format="png">{data}</image></imagelayer>'))
    assert picture(tmp_path / after["layers"][0]["image"]) == picture(tmp_path / "sky.png")


def test_old_terrains_become_a_corner_set(read, tmp_path):
    old = """<terraintypes><terrain name="sand" tile="0"/><terrain name="sea" tile="1"/>
        </terraintypes><tile id="2" terrain="0,1,,0"/>"""
    (terrain,) = read(tmx(tmp_path, layer_of(""), tiles=old))["tilesets"][0]["wangsets"]
    assert [color["name"] for color in terrain["colors"]] == ["sand", "sea"]
    assert terrain["wangtiles"] == [{"tileid": 2, "wangid": [0, 2, 0, 1, 0, 0, 0, 1]}]


@pytest.mark.parametrize(
    ("doctype", "cause"),
    [
        ('[<!ENTITY word SYSTEM "word.txt">]', 'declares the entity "word"'),
        ('[<!ENTITY % outer SYSTEM "word.dtd"> %outer;]', 'declares the entity "outer"'),
        ('SYSTEM "word.dtd"', "Entity 'word' not defined"),
    ],
)
def test_no_xml_entity_is_read(daemon, tmp_path, doctype, cause):
    (tmp_path / "word.txt").write_text("mellon")
    (tmp_path / "word.dtd").write_text('<!ENTITY word "mellon">')
    source = tmx(tmp_path, '<properties><property name="a">&word;</property></properties>')
    source.write_text(f"<!DOCTYPE map {doctype}>{source.read_text()}")
    assert cause in daemon.cli("convert", source, "a.json", status=1).stderr
    assert not (tmp_path / "a.json").exists()


def test_the_doctype_of_old_maps_is_ignored(read, tmp_path):
    source = tmx(tmp_path, layer_of(""))
    source.write_text(f'<!DOCTYPE map SYSTEM "map.dtd">{source.read_text()}')
    assert read(source)["width"] == 3


def test_a_map_without_layers_is_read(read, tmp_path):
    assert read(tmx(tmp_path, ""))["layers"] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<layer>", "line 5: not valid XML"),
        ('<layer opacity="half"/>', 'line 4: <layer>: opacity is "half"; expected a number'),
        (layer_of('<data encoding="csv">1,x</data>'), "line 4: a cell is x"),
        (layer_of('<data encoding="csv">1,2</data>'), 'layer "floor": data has 2 cells'),
        (layer_of('<data encoding="hex">01</data>'), 'encoding is "hex"; expected csv or base64'),
        (layer_of('<data encoding="base64" compression="lz4">AA</data>'), 'compression is "lz4"'),
        ('<tileset firstgid="7" source="lost.tsx"/>', "lost.tsx: No such file"),
        ('<tileset firstgid="7" source="map.tmx"/>', "this is a Tiled map, not a tileset"),
        ('<objectgroup><object template="lost.tx"/></objectgroup>', "lost.tx: No such file"),
        ("<group>" * 500, "levels deep"),
    ],
)
def test_a_fault_in_xml_is_named_with_its_place(daemon, tmp_path, body, cause):
    said = daemon.cli("convert", tmx(tmp_path, body), "a.json", status=1).stderr
    assert "map.tmx: " in said and cause in said


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"data": [1, 2]}, 'layer "floor": data has 2 cells; expected 4x3'),
        ({"data": ["x"] * 12}, "a cell is x"),
        ({"data": "AAAA", "compression": "zlib"}, "data is damaged"),
        ({"opacity": "half"}, 'opacity is "half"'),
        ({"parallaxx": "slow"}, 'layer "floor": parallaxx is "slow"; expected a number'),
    ],
)
def test_a_fault_is_named_with_its_place(daemon, busy, change, cause):
    source = load(busy)
    source["layers"][0] |= change
    assert cause in daemon.cli("convert", save(busy, source), "a.json", status=1).stderr


def test_a_conversion_says_what_it_loses(daemon, busy):
    said = daemon.cli("convert", busy, "a.gemap").stderr
    assert "tile art" in said and "object" in said and "strange" in said


def test_tiled_opens_a_glyph_map(daemon, tmp_path):
    daemon.cli(
        "generate", "dungeon", "--size", "12x9", "-o", "d.json", "-o", "d.png", "--padding", 0
    )
    assert load(export_by_tiled(tmp_path / "d.json", tmp_path / "again.json"))["width"] == 12
    assert rasterize(tmp_path / "d.json", tmp_path).size == picture(tmp_path / "d.png").size
