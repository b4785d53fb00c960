"""A file whose name we chose replaces only our own untouched output, which nothing else uses."""

import os
import shutil

import pytest

from support.maps import files_under, load, numbered_sheet, picture, save, tile_layer, tiled_map
from support.places import HAMLET

WORLD = ["generate", "world", "--size", "large", "--seed", 1]
CRYPT = ["describe", "a dungeon with three levels"]


@pytest.fixture
def source(tmp_path):
    sheet = numbered_sheet(tmp_path / "sheet.png", 2, 2)
    return save(tmp_path / "in.json", tiled_map([tile_layer("a", 2, [1, 2])], [sheet]))


def sheet_of(path):
    return load(path)["tilesets"][0]["image"]


def edit(path):
    """An edit that leaves the file's size and time as they were."""
    status = path.stat()
    path.write_bytes(path.read_bytes().replace(b"\n", b" ", 1))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def refuses(daemon, tmp_path, *words):
    before = files_under(tmp_path)
    said = daemon.cli(*words, status=1).stderr
    assert files_under(tmp_path) == before
    return said


@pytest.mark.parametrize(("out", "sheet"), [("small.json", "small-tiles"), ("out/", "out/in")])
def test_a_sheet_passes_over_a_picture_of_the_users(daemon, tmp_path, source, out, sheet):
    (tmp_path / "out").mkdir()
    (tmp_path / f"{sheet}.png").write_text("precious")
    for factor in 1, 2:
        files = daemon.json("optimize", source, "-o", out, "--factor", factor, "--force")["files"]
        assert files[1]["path"] == f"{sheet}-2.png"
        assert picture(tmp_path / f"{sheet}-2.png").height == 4 * factor
    assert (tmp_path / f"{sheet}.png").read_text() == "precious"


@pytest.mark.own_daemon
def test_a_rerun_replaces_its_own_sheet_in_silence_until_that_is_painted(daemon, tmp_path, source):
    words = ["optimize", source, "-o", "small.json", "-o", "small.tmx", "--factor"]
    for factor in 1, 2, 3:
        assert daemon.cli(*words, factor).stderr == ""
        assert [path.name for path in tmp_path.glob("small*.png")] == ["small-tiles.png"]
        assert picture(tmp_path / "small-tiles.png").height == 4 * factor
        (tmp_path / "small-tiles.png").touch()
        daemon.stop()
        daemon.start()
    painted = picture(tmp_path / "small-tiles.png").rotate(180)
    painted.save(tmp_path / "small-tiles.png")
    daemon.cli(*words, 1)
    assert picture(tmp_path / "small-tiles.png") == painted
    assert sheet_of(tmp_path / "small.json") == "small-tiles-2.png"


@pytest.mark.parametrize("name", ["small", "King's <b>&c", "沙漠"])
@pytest.mark.parametrize("how", ["copy", "other format", "saved by a script"])
def test_a_sheet_that_another_map_uses_stays(daemon, tmp_path, source, name, how):
    daemon.cli("optimize", source, "-o", f"{name}.json")
    if how == "copy":
        shutil.copy(tmp_path / f"{name}.json", tmp_path / "kept.json")
    elif how == "other format":
        daemon.cli("optimize", source, "-o", f"{name}.tmx")
    else:
        save(tmp_path / "kept.json", load(tmp_path / f"{name}.json"))
    before = (tmp_path / f"{name}-tiles.png").read_bytes()
    daemon.cli("optimize", source, "-o", f"{name}.json", "--factor", 2)
    assert (tmp_path / f"{name}-tiles.png").read_bytes() == before
    assert sheet_of(tmp_path / f"{name}.json") == f"{name}-tiles-2.png"


def test_expanding_again_spares_a_sub_map_that_was_edited(daemon, tmp_path):
    daemon.cli(*WORLD, "-o", "w/")
    site = daemon.json(*WORLD, "--depth", 1, "-o", "all/")["maps"][1]["name"]
    words, path = ["expand", "w/world-1.json", site, "-o", "w/"], tmp_path / f"w/{site}.json"
    daemon.cli(*words)
    first = path.read_bytes()
    assert (
        daemon.cli(*words, "--set", "warmth=0.99", "--set", "settlements=0").stderr == ""
        and path.read_bytes() != first
    )
    edit(path)
    said = refuses(daemon, tmp_path, *words, "--depth", 1)
    assert f"w/{site}.json" in said and "--force" in said
    daemon.cli(*words, "--force")
    assert path.read_bytes() == first


def test_a_file_that_the_user_named_is_the_users(daemon, tmp_path):
    words = ["generate", "dungeon", "--seed", 1, "--format", "gemap"]
    daemon.cli(*words, "-o", "out/")
    daemon.cli("extend", "out/dungeon-1.gemap", "a vault", "-o", "out/dungeon-1.gemap")
    assert "out/dungeon-1.gemap" in refuses(daemon, tmp_path, *words, "-o", "out/")
    daemon.cli(*words, "-o", "out/dungeon-1.gemap")
    assert daemon.cli(*words, "-o", "out/").stderr == ""


@pytest.mark.parametrize("extension", ["gemap", "json", "tmx"])
def test_a_floor_that_a_kept_map_leads_to_stays(daemon, tmp_path, extension):
    for seed in 1, 2:
        assert daemon.cli(*CRYPT, "--seed", seed, "-o", f"d.{extension}").stderr == ""
    shutil.copy(tmp_path / f"d.{extension}", tmp_path / f"kept.{extension}")
    said = refuses(daemon, tmp_path, *CRYPT, "--seed", 3, "-o", f"d.{extension}")
    assert f"d-2.{extension}" in said and f"kept.{extension}" in said


def test_every_command_that_fills_a_folder_spares_other_work(daemon, table, tmp_path, source, kit):
    table.generate(name="Crypt")
    config = kit.house(quantity=1).request(roomData={})["optionsFile"]
    for number, (name, *words) in enumerate(
        [
            ("in.json", "convert", source),
            ("in.png", "render", source),
            ("in.json", "optimize", source),
            ("dungeon-2.json", "generate", "dungeon", "--seeds", "2..2"),
            ("import.json", "generate", "composite", "--options", config, "--seed", 1),
            ("Crypt.json", "campaign", "write", table.id, "Crypt"),
            ("composite.json", "tileset", "build", HAMLET / "session-editor-state.json"),
        ]
    ):
        path = tmp_path / f"out{number}" / name
        path.parent.mkdir()
        path.write_text("precious")
        assert name in refuses(daemon, tmp_path, *words, "-o", f"out{number}/")
        daemon.cli(*words, "-o", f"out{number}/", "--force")
        assert path.read_bytes() != b"precious"


def test_a_kit_is_built_again_in_silence_until_its_config_is_edited(daemon, tmp_path):
    shutil.copytree(HAMLET, tmp_path / "work")
    words = ["tileset", "build", "work/session-editor-state.json", "-o", "kit"]
    names = [each["name"] for each in daemon.json(*words)["files"]]
    repainted = picture(tmp_path / "work/hamlet.png")
    repainted.putpixel((0, 0), (1, 2, 3, 255))
    repainted.save(tmp_path / "work/hamlet.png")
    assert [each["name"] for each in daemon.json(*words, "--set", "factor=2")["files"]] == names
    assert picture(tmp_path / "kit/hamlet.png") == repainted
    edit(tmp_path / "kit/map-generator-config.json")
    assert "map-generator-config.json" in refuses(daemon, tmp_path, *words)


@pytest.mark.own_daemon
def test_the_record_of_outputs_forgets_the_files_that_are_gone(daemon, tmp_path):
    def write(folder, doors):
        words = ["generate", "dungeon", "--seeds", "1..40", "--format", "txt", "-o", f"{folder}/"]
        return daemon.cli(*words, "--set", f"doors={doors}")

    write("kept", 0)
    deep = tmp_path.joinpath(*["x" * 250] * 12)
    for number in range(8):
        write(deep / str(number), 0)
        shutil.rmtree(deep)
    assert (daemon.data / "outputs.ledger").stat().st_size < 8 * 40 * 3000 / 2
    assert write("kept", 100).stderr == ""
