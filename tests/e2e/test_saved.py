"""Files as people save them give what the clean file gives."""

import json
import re
import shutil
import subprocess

import pytest
from PIL import Image

from support.maps import difference, load, numbered_sheet, picture, save, tile_layer, tiled_map
from support.places import HAMLET, ROOT, VILLAGE
from support.pngs import by_hand

NUMBER = r'(?<=": )\d+(?=,?$)'
HABITS = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "quoted numbers": lambda text: re.sub(NUMBER, r'"\g<0>"', text, flags=re.M),
    "decimals": lambda text: re.sub(NUMBER, r"\g<0>.0", text, flags=re.M),
    "backslashes": lambda text: re.sub(r'"([\w-]+\.(png|json))"', r'".\\\\\1"', text),
}
# The folder, and the command that reads its JSON files.
READERS = {
    "config": (VILLAGE, "generate composite --options in/village.json --seed 1 -o out/a.png"),
    "map": (VILLAGE, "convert in/composite.json out/a.png"),
    "state": (
        HAMLET,
        "tileset build in/session-editor-state.json --options in/options.json -o out",
    ),
    "plan": (ROOT / "data/examples", "generate plan --options in/crypt.json --seed 1 -o out/"),
}


def result(daemon, command):
    out = daemon.folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    daemon.cli(*command.split())
    made = (path for path in out.rglob("*.*") if path.name != "session-editor-state.json")
    return {path.name: path.read_bytes() for path in made}


@pytest.mark.parametrize("reader", READERS)
def test_json_as_people_save_it(daemon, tmp_path, reader):
    folder, command = READERS[reader]
    shutil.copytree(folder, tmp_path / "in")
    texts = {path: json.dumps(load(path), indent=1) for path in tmp_path.glob("in/*.json")}
    clean = result(daemon, command)
    assert clean
    for habit, change in HABITS.items():
        for path, text in texts.items():
            path.write_bytes(change(text).encode())
        assert result(daemon, command) == clean, habit


SLIPS = {
    '{"a": [1,\n 2,],': "line 2, column 3: not valid JSON: a trailing comma",
    "{'a': 1,": "line 1, column 2: not valid JSON: single quotes",
    '{"a": "C:\\maps",': "line 1, column 10: not valid JSON: a lone backslash",
    '{"a": 1, "a": 2,': 'line 1, column 10: the key "a" is given twice',
}


@pytest.mark.parametrize(
    "command",
    [
        "convert a.json b.tmx",
        "convert a.gemap b.tmx",
        "convert a.txt b.tmx",
        "convert a b.tmx",
        "validate -",
        "generate dungeon --options a.json -o b.txt",
        "generate plan --options a.json -o b.txt",
        "render good.gemap --theme a.json -o b.png",
        "render good.gemap --skin a.json --format art-png -o b.png",
        "tileset build a.json -o out",
        "campaign apply marsh a.json",
        "call hello -",
    ],
)
def test_every_reader_names_a_slip_in_json(daemon, tmp_path, command):
    save(tmp_path / "good.gemap", {"tiles": {"0,0": "wall"}})
    for start, cause in SLIPS.items():
        text = start + ' "tiles": {}}'
        for name in "a.json", "a.gemap", "a.txt", "a":
            (tmp_path / name).write_text(text)
        done = daemon.cli(*command.split(), input=text, status=None)
        assert done.returncode and cause in done.stderr


def test_a_setting_with_a_slip_in_its_json_is_refused(daemon, tmp_path):
    def fault(*words):
        return daemon.cli(*words, status=2).stderr

    (tmp_path / "a.txt").write_text("#T")
    convert = "convert", "a.txt", "b.txt", "--set"
    assert "legend: line 1, column 12: not valid JSON: a trailing" in fault(
        *convert, 'legend={"T":"trap",}'
    )
    # As a shell leaves it when it has taken the quotes.
    assert "the key T needs double quotes" in fault(*convert, "legend={T:trap}")
    assert "the key T needs double quotes" in fault(*convert, "legend={T}")
    assert "the text a needs double" in fault("generate", "plan", "--set", "rooms=[a,b]", "-o", "-")
    for value in "{'hp': 3}", "[1, 2,]", '[["a"]':
        assert "not valid JSON" in fault("campaign", "edit", "marsh", "value.set", f"value={value}")
    Image.new("RGB", (2, 2)).save(tmp_path / "a.png")
    for title in "[draft] Crypt", "[1] Crypt", "{untitled}":
        daemon.cli("convert", "a.png", "b.gemap", "--set", f"worldName={title}")
        assert load(tmp_path / "b.gemap")["worldName"] == title


def interlaced(image):
    passes = (
        (0, 0, 8, 8),
        (4, 0, 8, 8),
        (0, 4, 4, 8),
        (2, 0, 4, 4),
        (0, 2, 2, 4),
        (1, 0, 2, 2),
        (0, 1, 1, 2),
    )
    rows = [
        b"".join(bytes(image.getpixel((x, y))) for x in range(left, image.width, across))
        for left, top, across, down in passes
        for y in range(top, image.height, down)
    ]
    return by_hand(*image.size, 8, 6, 1, rows)


def test_a_sheet_of_any_kind_and_name(daemon, tmp_path):
    (tmp_path / "我的 art").mkdir()
    path = tmp_path / "我的 art/地砖 1.png"
    sheet = numbered_sheet(path, 3, 1) | {"image": "我的 art\\地砖 1.png"}
    save(tmp_path / "a.json", tiled_map([tile_layer("a", 3, [1, 2, 3])], [sheet]))
    clean = picture(path)
    deep = [
        bytes(
            byte
            for x in range(clean.width)
            for value in clean.getpixel((x, y))
            for byte in (value, value)
        )
        for y in range(clean.height)
    ]
    for write in [
        lambda: clean.convert("RGB").save(path),
        lambda: clean.convert("RGB").convert("P", palette=Image.ADAPTIVE).save(path),
        lambda: path.write_bytes(by_hand(*clean.size, 16, 6, 0, deep)),
        lambda: path.write_bytes(interlaced(clean)),
    ]:
        write()
        (tmp_path / "新 map").mkdir()
        daemon.cli("convert", "a.json", "新 map/a.tmx")
        daemon.cli("render", "新 map/a.tmx", "-o", "out.png")
        assert difference(picture(tmp_path / "out.png"), clean) == 0
        shutil.rmtree(tmp_path / "新 map")
    clean.convert("RGB").save(path, "JPEG")
    daemon.cli("render", "a.json", "-o", "out.png")
    assert difference(picture(tmp_path / "out.png"), picture(path)) == 0


def test_a_decimal_comma_locale_changes_no_byte(unstarted, tmp_path):
    subprocess.run(
        ["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True
    )
    outputs = " ".join(f"-o out/a.{each}" for each in ("json", "tmx", "svg", "png", "dd2vtt"))
    commands = [
        f"generate island --seed 1 --size small --depth 0 --set warmth=0.25 {outputs}",
        "render a.gemap --scale 7.5 -o out/a.svg -o out/a.png",
    ]
    save(tmp_path / "a.gemap", {"tiles": {"0,0": "wall", "2,1": "door"}})
    clean = [result(unstarted, command) for command in commands]
    unstarted.cli("stop")
    unstarted.env |= {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["locale", "decimal_point"], env=unstarted.env) == b",\n"
    assert [result(unstarted, command) for command in commands] == clean
    words = "generate", "island", "--set", "warmth=0,25", "-o", "-"
    assert 'warmth is "0,25"' in unstarted.cli(*words, status=None).stderr
