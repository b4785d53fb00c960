import hashlib
import io
import json
import random

import pytest

from support import voxels
from support.daemon import contents, inline
from support.maps import difference, load, picture, table
from support.places import sample
from support.voxels import AIR, entries_of, entry, world, zipped

WALL = {(0, 0, 0): "glyphweave:wall"}
V3_SAMPLES = [
    "empty-world",
    "independent-regions",
    "multi-palette-cross-byte",
    "negative-boundaries",
    "one-block-origin",
    "shared-sections",
    "unknown-namespaced-block",
]


def conversion(client, data, form="gemap-v3", given=(), **options):
    outputs = [{"format": form, "options": options}]
    return client.call("map.convert", input=inline(data, "a.gemap") | dict(given), outputs=outputs)


def to_v3(client, data, given=(), **options):
    return contents(conversion(client, data, "gemap-v3", given, **options))


def to_v2(client, data, **given):
    return json.loads(contents(conversion(client, data, "gemap", given)))


def listed(case):
    return {tuple(each["coord"]): each["block"] for each in case["logicalVoxels"]}


def test_the_judge_gives_the_formats_check_value():
    digest = "6fb8aa806afb1aa7595e3c076df1971ed4e26468ef9daf10e4fc3857901bee91"
    assert voxels.chunk_id([0, 1], 1, b"\1" + bytes(511)) == digest


@pytest.mark.parametrize("name", V3_SAMPLES)
def test_glyphweaves_archives_keep_their_blocks_through_both_versions(client, name):
    cases = load(sample("gemap/expectations.json"))["v3Valid"]
    original = sample(f"gemap/v3/{name}.gemap").read_bytes()
    before = json.loads(entries_of(original)["manifest.json"])
    assert sorted(cases) == V3_SAMPLES
    for written in to_v3(client, original), to_v3(client, to_v2(client, original)):
        manifest, blocks = voxels.read(written)
        assert blocks == listed(cases[name]) and manifest["world"] == before["world"]
        assert before.get("metadata", {}).items() <= manifest.get("metadata", {}).items()


@pytest.mark.parametrize("mode", ["flatten", "preserve-layers"])
@pytest.mark.parametrize("name", ["flat-v1", "layered-v2"])
def test_glyphweaves_cases_migrate_as_it_expects(client, name, mode):
    case = load(sample("gemap/expectations.json"))["legacy"][name]["migrations"][mode]
    result = conversion(client, sample(f"gemap/{name}.gemap").read_bytes(), mode=mode)
    manifest, blocks = voxels.read(contents(result))
    assert blocks == listed(case)
    assert manifest["metadata"]["migration"] == result["report"]["migration"]
    assert result["report"]["migration"] == {
        "mode": mode,
        "layerZ": case.get("layerZ", {}),
        "report": case["report"],
        "sourceFormat": f"gemap-v{case['report']['sourceVersion']}",
    }


@pytest.mark.parametrize(
    "name", ["flat-v1", "layered-v2", "spec-example", "dungeon-80x48", "grand-realm-of-aethra"]
)
def test_json_samples_come_back_from_version_3(client, name):
    original = sample(f"gemap/{name}.gemap").read_bytes()
    before = to_v2(client, original)
    assert to_v2(client, to_v3(client, original))["tiles"] == before["tiles"] != {}
    after = to_v2(client, to_v3(client, original, mode="preserve-layers"))
    for key in "tiles", "layers", "layerTiles", "themeId", "tileSize":
        assert after.get(key) == before.get(key)


def test_a_real_archive_comes_back_with_the_same_chunks(client):
    original = sample("gemap/badlands-wadi.gemap").read_bytes()
    flat = to_v2(client, original)
    before, after = entries_of(original), entries_of(to_v3(client, flat))
    assert len(flat["tiles"]) == 129600 and before.keys() == after.keys()
    for name, data in entries_of(to_v3(client, original)).items():
        if name.endswith(".bin"):
            assert before[name] == data == after[name]
        else:
            assert json.loads(before[name]) == json.loads(data)


@pytest.mark.parametrize("kinds", [1, 2, 5, 40, 300, 4096])
def test_chunks_of_every_width_are_written_and_read(client, kinds):
    rng = random.Random(kinds)
    left, top = (16 * rng.randint(-70, 70) for _ in "xy")
    cells = [(z, left + x, top + y) for z in range(16) for x in range(16) for y in range(16)]
    rng.shuffle(cells)
    layers = {f"{z:02}": {} for z in range(16)}
    for i, (z, x, y) in enumerate(cells):
        layers[f"{z:02}"][f"{x},{y}"] = f"kind{i % kinds}"
    archive = to_v3(client, {"layerTiles": layers}, mode="preserve-layers")
    assert voxels.read(archive)[1] == {at: f"legacy:kind{i % kinds}" for i, at in enumerate(cells)}
    assert to_v2(client, archive)["layerTiles"] == layers


def test_unknown_tiles_get_slugs_and_get_their_names_back(client):
    def marked(stem, tile):
        return f"{stem}-{hashlib.sha256(tile.encode()).hexdigest()[:8]}"

    slugs = {"mysteryTile": "mystery-tile", " Old__oak2Tree!": "old-oak2-tree", "a:b": "a-b"}
    slugs |= {tile: marked("my-rock", tile) for tile in ("myRock", "my rock")}
    slugs |= {"墙": marked("unknown", "墙")}
    tiles = {f"{x},0": tile for x, tile in enumerate(slugs)}
    archive = to_v3(client, {"tiles": tiles})
    manifest, blocks = voxels.read(archive)
    assert blocks == {(0, x, 0): f"legacy:{slug}" for x, slug in enumerate(slugs.values())}
    assert manifest["world"] == {"name": "Untitled"}
    assert manifest["metadata"]["migration"]["report"]["unknownTileIds"] == sorted(slugs)
    assert to_v2(client, archive)["tiles"] == tiles


@pytest.mark.parametrize(
    "block", ["glyphweave:newer", "glyphweave:mountain-1", "legacy:a", "a:b/c"]
)
def test_what_is_not_understood_is_kept(client, block):
    kept = {
        "world": {"name": "地牢", "seed": 7},
        "future": [1, {"b": None}],
        "metadata": {"author": "me", "appearance": {"themeId": "cogmind", "zoom": 1.5}},
        "blockRegistry": {"0": AIR, "1": block},
    }
    original = zipped(world(manifest=kept))
    for written in to_v3(client, original), to_v3(client, to_v2(client, original)):
        manifest, blocks = voxels.read(written)
        assert blocks == {(0, 0, 0): block} and manifest | kept == manifest


def test_the_members_of_version_2_survive(client):
    members = {"scale": 8, "padding": 0, "format": "svg", "theme": {"colors": {}}, "tileSize": 16}
    original = {"tiles": {"0,0": "wall"}} | members
    assert members.items() <= to_v2(client, to_v3(client, original)).items()


def test_a_hidden_layer_is_no_voxels_and_comes_back(client):
    layers = [{"id": "a", "name": "Ground"}, {"id": "b", "name": "Secrets", "visible": False}]
    tables = {"a": {"0,0": "wall"}, "b": {"0,0": "trap", "3,1": "odd"}}
    result = conversion(client, {"layerTiles": tables, "layers": layers})
    assert voxels.read(contents(result))[1] == {(0, 0, 0): "glyphweave:wall"}
    assert result["warnings"] == []
    for archive in contents(result), to_v3(client, contents(result)):
        back = to_v2(client, archive)
        assert back["layers"][-1] == layers[-1] | {"locked": False}
        assert back["layerTiles"]["b"] == tables["b"] and back["tiles"] == tables["a"]


def test_one_level_is_shown(client):
    archive = zipped(world((0, 1, 2), 2, b"\1".ljust(64, b"\0") + b"\2", sections=["-1,0,0"]))
    result = conversion(client, archive, "text")
    assert contents(result) == b".\n"
    assert "2 levels, from -16 to -15; level -15 is shown" in result["warnings"][0]
    result = conversion(client, archive, "text", {"z": -16})
    assert (contents(result), result["warnings"]) == (b"#\n", [])
    assert voxels.read(to_v3(client, archive, {"z": -16}))[1] == {(-16, 0, 0): "glyphweave:wall"}
    assert "nothing on level 3" in conversion(client, archive, "text", {"z": 3})["warnings"][0]


@pytest.mark.parametrize(
    ("archetype", "options", "levels"),
    [("dungeon", {"levels": 3}, [-2, -1, 0]), ("castle", {}, [-1, 0, 1])],
)
def test_maps_that_stairs_join_become_levels(client, tmp_path, archetype, options, levels):
    job = {"archetype": archetype, "seed": 5, "size": "huge", "depth": 0, "options": options}
    client.call("map.generate", outputs=[{"path": tmp_path, "format": "gemap"}], **job)
    apart = {each["worldName"]: each for each in map(load, tmp_path.glob("*.gemap"))}
    result = client.call("map.generate", outputs=[{"format": "gemap-v3"}], **job)
    archive = contents(result)
    assert result["warnings"] == []
    assert archive == contents(client.call("map.generate", outputs=[{"format": "gemap-v3"}], **job))
    assert sorted({z for z, _, _ in voxels.read(archive)[1]}) == levels
    whole = to_v2(client, archive)
    for source in archive, whole, to_v3(client, whole):
        for z in levels:
            level = to_v2(client, source, z=z)
            alone = apart[level["worldName"]]
            assert level["tiles"] == alone["tiles"]
            for key in "links", "sites", "start", "setting":
                assert level["mapwright"].get(key) == alone["mapwright"].get(key)
            assert client.call("map.validate", input=inline(source) | {"z": z})["valid"]


@pytest.mark.parametrize("archetype", ["world", "town", "castle"])
def test_a_generated_map_looks_the_same_in_its_art(client, archetype):
    pictures = [
        contents(conversion(client, client.generate(archetype, form, seed=2, depth=0), "art-png"))
        for form in ("gemap", "gemap-v3")
    ]
    assert difference(*(picture(io.BytesIO(each)) for each in pictures)) == 0


def test_the_content_decides_and_the_extension_means_version_2(daemon, tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped(world()))
    daemon.cli("convert", "a.zip", "b.gemap")
    daemon.cli("convert", "a.zip", "c.gemap", "--from", "gemap")
    assert load(tmp_path / "b.gemap") == load(tmp_path / "c.gemap")
    assert table(load(tmp_path / "b.gemap")["tiles"]) == {(0, 0): "wall"}


def test_a_map_too_large_for_any_reader_is_not_written(client):
    tiles = {f"{512 * i},0": "wall" for i in range(2048)}
    given, outputs = inline({"tiles": tiles}), [{"format": "gemap-v3"}]
    assert "4096 entries" in client.refusal("map.convert", input=given, outputs=outputs).message
    del tiles["0,0"]
    assert to_v2(client, to_v3(client, {"tiles": tiles}))["tiles"] == tiles


def beside(*args, **fields):
    return zipped([*world(), entry(*args, **fields)])


def with_manifest(**members):
    return zipped(world(manifest=members))


def with_blocks(names):
    return with_manifest(blockRegistry={"0": AIR, "1": "glyphweave:wall"} | names)


def with_text(change):
    text = entries_of(zipped(world()))["manifest.json"]
    return zipped([entry("manifest.json", change(text)), *world()[1:]])


def test_what_the_format_allows_is_read(client):
    descriptor = {"crc": 1, "packed": 0, "size": 2}
    for archive in [
        beside("notes/读我.txt", b"ignored"),
        beside("empty", b""),
        beside("a", b"abc", flags=8, local=descriptor),
        beside("a", b"abc", local={"time": 1 << 21, "extra": b"UT\0\0"}),
        zipped(world()[::-1], comment=b"a comment"),
        zipped(world(region={"more": 1}, record={"more": 1})),
        zipped([*world()[:2], entry(world()[2]["name"], world()[2]["body"], method=8)]),
        with_blocks({"4294967295": "a.b-c_d:e/f.g"}),
        with_manifest(version=3.0),
    ]:
        assert voxels.read(to_v3(client, archive))[1] == WALL


def check_refusals(client, cases, **options):
    for archive, cause in cases:
        given = inline(archive, "a.gemap") | {"options": options}
        message = client.refusal("map.convert", input=given, outputs=[]).message
        assert message.startswith("a.gemap: ") and cause in message


def test_faulty_archives_are_refused(client):
    odd_names = ["", "/a", "C:a", "a\\b", "a//b", "./a", "a/../b", ".."]
    cases = [
        (zipped(world())[:-30], "cut short"),
        (zipped(world()) + b"\n", "bytes after the end"),
        (zipped(world(), disk=1), "volumes"),
        (zipped(world(), before_end=b"PK\6\7" + bytes(16)), "ZIP64"),
        (zipped(world(), before_end=b"junk"), "directory is damaged"),
        (beside("a", b"", disk=1), "volumes"),
        (beside("a", b"", extra=b"\1\0\0\0"), "ZIP64"),
        (beside("a", b"", local={"extra": b"\1\0\0\0"}), "ZIP64"),
        (beside("a", b"", size=2**32 - 1), "ZIP64"),
        (beside("a", b"", flags=1), 'entry "a": it is encrypted'),
        (beside("a", b"", mode=0o120777), "symbolic link"),
        (beside("a", b"", method=12), "method is 12"),
        (beside("a.json", b"{}", method=0), "must be deflated"),
        (beside("manifest.json", b"{}"), "this name too"),
        (beside("a", b"abc", crc=1), "CRC"),
        (beside("a", b"", crc=1), "CRC"),
        (beside("a", b"abc", method=8, crc=1), "CRC"),
        *((beside("a", b"abc", method=m, size=n), "size") for m in (0, 8) for n in (2, 4)),
        (beside("a", b"abc", packed=999, size=999), "runs past"),
        (beside("a", b"abc", method=8, body=b"\xff" * 5), "damaged"),
        (beside("a", b"", local={"name": b"b"}), "differ in name"),
        (beside("a", b"", local={"flags": 2048}), "differ in flags"),
        (beside("a", b"", local={"method": 8}), "differ in method"),
        (beside("a", b"", local={"crc": 1}), "differ in CRC-32 or size"),
        (beside(b"\xff", b""), "not UTF-8"),
        (beside(b"a\0b", b""), "NUL"),
        (beside("regions/", b""), "folder"),
        *((beside(name, b""), "not a plain relative path") for name in odd_names),
        (zipped(world()[1:]), "manifest.json: the archive has no such entry"),
        (zipped(world()[::2]), "region.json: the archive has no such entry"),
        (zipped(world()[:2]), "lacks its data"),
    ]
    check_refusals(client, cases)


def test_faulty_manifests_are_refused(client):
    banned = "tiles", "layerTiles", "layers", "tileSize", "themeId"
    odd_blocks = "wall", ":a", "a:", "A:b", "a/b:c", "a:b:c", "a:b//c", "a:../b", "a:b c", 3
    cases = [
        (with_text(lambda text: b"\xef\xbb\xbf" + text), "byte order mark"),
        (with_text(lambda text: text.replace(b"Test", b"\xff")), "manifest.json: line 1"),
        (with_text(lambda text: b"/**/" + text), "manifest.json: line 1"),
        (with_text(lambda text: b"[]"), "not a JSON object"),
        *((with_manifest(**{key: "x"}), f'{key} is "x"') for key in voxels.CONSTANTS),
        *((with_manifest(**{key: 1}), f"{key} is 1") for key in ("world", "regions", "metadata")),
        *((with_manifest(**{key: None}), f'allow "{key}"') for key in banned),
        (with_manifest(version="3"), 'version is "3"'),
        (with_manifest(world={"name": ""}), 'world.name is ""'),
        (with_manifest(blockRegistry=[]), "blockRegistry is []"),
        (with_blocks({"0": "glyphweave:floor"}), "expected glyphweave:air"),
        (with_blocks({"2": "glyphweave:wall"}), "two blocks are called"),
        *((with_blocks({key: "a:b"}), "id is") for key in ("02", "+2", "-2", " 2", "", str(2**32))),
        *((with_blocks({"2": name}), "namespace:path") for name in odd_blocks),
        *(
            (with_manifest(regions={key: "regions/0.0/region.json"}), "a region is called")
            for key in ("-0,0", "0, 0", "0", "0,0,0", "4194304,0")
        ),
        (with_manifest(regions={"0,0": "region.json"}), "expected regions/0.0/region.json"),
        (with_manifest(metadata={"mapwright": {"layers": 1}}), "mapwright: layers is 1"),
    ]
    check_refusals(client, cases)


def test_faulty_regions_and_chunks_are_refused(client):
    odd_sections = "0,32,0", "0,0,-1", "00,0,0", "0,0", f"{2**27},0,0"
    cases = [
        (world(region={"format": "x"}), 'region.json: format is "x"'),
        (world(region={"version": 2}), "version is 2"),
        (world(region={"region": [0, 1]}), "region is [0,1]; expected [0,0]"),
        (world(region={"sections": None}), "sections is"),
        (world(region={"chunks": {}}), "names no record"),
        (world(sections=[]), "no section uses it"),
        *((world(sections=[key]), f'section "{key}"') for key in odd_sections),
        (world(record={"refCount": 1}), "refCount"),
        (world(record={"subpalette": []}), "subpalette"),
        (world(record={"data": "a.bin"}), 'data is "a.bin"'),
        (world(record={"palette": [0, "1"]}), "rising order"),
        (world(record={"palette": [0, 2]}), "its hash is"),
        (world(palette=[]), "1 to 4096"),
        (world(palette=[1, 0]), "rising order"),
        (world(palette=[1, 1]), "rising order"),
        (world(palette=[0, 9]), "block 9 is not in blockRegistry"),
        (world(palette=[0], data=b""), "all air"),
        (world(data=b""), "block 1, which no cell holds"),
        (world(palette=[1]), "past the end of the palette"),
        (world(bits=2), "bits is 2"),
        (world(data=b"\1" * 513), "513 bytes; expected 512"),
    ]
    check_refusals(client, [(zipped(entries), cause) for entries, cause in cases])


@pytest.mark.parametrize(
    ("limits", "count", "each", "total", "ratio"),
    [("default", 4096, 64, 512, 1000), ("http", 1024, 16, 64, 100)],
)
def test_the_limits_hold(client, limits, count, each, total, ratio):
    def claim(name, size):
        """Only its headers are large, so a refusal for the limit comes before any inflating."""
        return entry(name, bytes(size // ratio + 1), size=size)

    many = [*world(), *(entry(str(i), b"") for i in range(count - 3))]
    cases = [
        (zipped([*many, entry("more", b"")]), f"the limit is {count}"),
        (zipped([claim("a", (each << 20) + 1)]), f"more than {each} MiB"),
        (zipped([claim(str(i), each << 20) for i in range(9)]), f"more than {total} MiB"),
        (beside("a", bytes(ratio**2 * 4), method=8), f"ratio is over {ratio}"),
    ]
    check_refusals(client, cases, limits=limits)
    assert voxels.read(to_v3(client, zipped(many), {"options": {"limits": limits}}))[1] == WALL


def test_an_upload_has_a_size_limit(client, tmp_path):
    files = {16: beside("a", bytes(16 << 20)), 2: b'{"tiles": {}}' + b" " * (2 << 20)}
    for megabytes, data in files.items():
        (tmp_path / "a.gemap").write_bytes(data)
        given = {"path": tmp_path / "a.gemap"}
        client.call("map.convert", input=given, outputs=[])
        given["options"] = {"limits": "http"}
        refusal = client.refusal("map.convert", input=given, outputs=[])
        assert refusal.kind == "limit" and f"larger than {megabytes} MiB" in refusal.message


def test_shared_chunks_cannot_ask_for_endless_cells(client):
    wide = [f"{z},{x},{y}" for z in range(17) for x in range(32) for y in range(32)]
    tall = [f"{z},0,0" for z in range(4097)]
    archives = [zipped(world([1], data=b"", sections=wide)), zipped(world(sections=tall))]
    check_refusals(client, zip(archives, ["67108864 cells", "4096 levels"], strict=True))
    assert to_v2(client, archives[1], z=16)["tiles"] == {"0,0": "wall"}


def test_the_renderer_needs_a_level(client):
    check_refusals(client, [(zipped(world()), "z is required")], reading="render")
    assert to_v2(client, zipped(world()), z=0, options={"reading": "render"})["tiles"]
