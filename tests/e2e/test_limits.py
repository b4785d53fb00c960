"""Input past a limit is refused by name, by a daemon that has 1 GB, and the daemon goes on."""

import resource
import zlib

import pytest

from support.maps import load, numbered_sheet, save, tile_layer, tiled_map
from support.places import HAMLET, SANITIZED, VILLAGE
from support.pngs import by_hand, chunk

pytestmark = [pytest.mark.optimised, pytest.mark.own_daemon]

BRACKETS = "[" * 10**6
HUGE = 100_000
TMX = (
    '<map orientation="orthogonal" width="{0}" height="{0}" tilewidth="4" tileheight="4">{1}</map>'
)


@pytest.fixture
def daemon(unstarted):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))

    # The sanitizer maps terabytes for itself.
    yield unstarted.start(preexec_fn=None if SANITIZED else cap)
    unstarted.cli("generate", "dungeon", "-o", "-")


def refusal(daemon, *words):
    error = daemon.json(*words, status=None)["error"]
    assert error["kind"] in ("limit", "invalid-input", "invalid-params", "not-found"), error
    assert len(error["message"]) < 4100 and not list(daemon.folder.glob("out*"))
    return error["message"]


def test_a_map_of_100000_squared(daemon, tmp_path):
    assert "4096x4096" in refusal(
        daemon, "generate", "cave", f"--size={HUGE}x{HUGE}", "-o", "out.json"
    )
    layer = tile_layer("a", 1, [1]) | {"width": HUGE, "height": HUGE}
    save(tmp_path / "a.json", tiled_map([layer], [numbered_sheet(tmp_path / "s.png", 1, 1)]))
    data = '<data encoding="base64" compression="zlib">eJxjZGBgAAAACAAC</data>'
    (tmp_path / "a.tmx").write_text(
        TMX.format(HUGE, f'<layer width="{HUGE}" height="{HUGE}">{data}</layer>')
    )
    for name in "a.json", "a.tmx":
        assert name in refusal(daemon, "convert", name, "out.json")
    save(tmp_path / "a.gemap", {"tiles": {"0,0": "wall", f"{HUGE},{HUGE}": "wall"}})
    daemon.cli("convert", "a.gemap", "sparse.json")
    assert (tmp_path / "sparse.json").stat().st_size < 9999
    for format in "text", "art-png", "uvtt":
        assert str(HUGE + 1) in refusal(daemon, "convert", "a.gemap", "out", "--format", format)
    assert "pixels" in refusal(daemon, "render", "a.gemap", "--scale=24", "-o", "out.png")


def test_a_png_of_60000_squared(daemon, tmp_path):
    sheet = numbered_sheet(tmp_path / "s.png", 1, 1)
    save(tmp_path / "a.json", tiled_map([tile_layer("a", 1, [1])], [sheet]))
    (tmp_path / "s.png").write_bytes(by_hand(60000, 60000, 8, 6, 0, [b"\0" * 99]))
    for words in [
        ("convert", "s.png", "out.gemap"),
        ("render", "a.json", "-o", "out.png"),
        ("optimize", "a.json", "-o", "out.json"),
        ("tileset", "detect", "s.png", "--tile-size", 16, "-o", "out"),
    ]:
        assert "60000x60000" in refusal(daemon, *words)


def test_a_pngs_text_is_not_unpacked(daemon, tmp_path):
    png = by_hand(1, 1, 8, 0, 0, [b"\xff"])
    bombs = chunk(b"zTXt", b"a\0\0" + zlib.compress(b"a" * 7_000_000)) * 300
    (tmp_path / "a.png").write_bytes(png[:33] + bombs + png[33:])
    daemon.cli("convert", "a.png", "a.gemap", "--set", "width=1")
    assert list(load(tmp_path / "a.gemap")["tiles"]) == ["0,0"]


def test_a_million_brackets(daemon, client, tmp_path):
    assert "nested more than 64" in client.exchange(BRACKETS.encode())["error"]["message"]
    for member, words in [
        ("tiles", ("convert", "a.json", "out.json", "--from", "gemap")),
        ("layers", ("convert", "a.json", "out.json", "--from", "tiled-json")),
        ("rooms", ("generate", "plan", "--options", "a.json", "-o", "out.json")),
        ("tilesets", ("tileset", "build", "a.json", "-o", "out")),
        ("nodes", ("campaign", "import", "a.json")),
    ]:
        (tmp_path / "a.json").write_text(f'{{"{member}": {BRACKETS}')
        assert "nested more than 64" in refusal(daemon, *words)
    (tmp_path / "a.tmx").write_text(TMX.format(1, "<group>" * 10**6))
    assert "nested more than 32" in refusal(daemon, "convert", "a.tmx", "out.json")


@pytest.mark.parametrize(("item", "message"), [("0", "3000000 values"), ("{}", "1000000 objects")])
def test_a_request_of_millions_of_values(client, item, message):
    line = f"[{','.join([item] * 3_000_001)}]"
    assert message in client.exchange(line.encode())["error"]["message"]


def test_a_tag_of_endless_attributes(daemon, tmp_path):
    names = " ".join(f'a{i}=""' for i in range(200_000))
    (tmp_path / "a.tmx").write_text(TMX.format(1, f"<layer {names}/>"))
    assert "more than 10000 attributes" in refusal(daemon, "convert", "a.tmx", "out.json")


def test_a_quantity_of_a_billion(daemon, tmp_path):
    state = load(HAMLET / "session-editor-state.json")
    state["tilesets"][0]["filename"] = str(HAMLET / "hamlet.png")
    state["tilesets"][0]["elements"][0]["quantity"] = 10**9
    save(tmp_path / "state.json", state)
    save(tmp_path / "plan.json", {"rooms": [{"features": {"trap": 10**9}}]})
    village = "composite", "--options", VILLAGE / "village.json"
    for words in [
        ("generate", *village, "--set", "elementsQuantity.house-01=1000000000"),
        ("generate", "plan", "--options", "plan.json"),
        ("generate", "world", "--set", "budget=1000000000"),
        ("generate", "dungeon", "--set", "levels=1000000000"),
        ("describe", "1000000000 rooms"),
        ("tileset", "build", "state.json"),
    ]:
        assert "1000000000" in refusal(daemon, *words, "-o", "out/")


def test_files_that_name_each_other(daemon, tmp_path):
    objects = '<objectgroup><object template="a.tx"/></objectgroup>'
    files = {
        "self.tmx": TMX.format(1, '<tileset firstgid="1" source="self.tsx"/>'),
        "self.tsx": '<tileset source="self.tsx"/>',
        "direct.tmx": TMX.format(1, objects.replace("a.tx", "b.tx")),
        "b.tx": '<template><object template="b.tx"/></template>',
        "round.tmx": TMX.format(1, objects),
        "a.tx": '<template><tileset firstgid="1" source="a.tsx"/><object gid="1"/></template>',
        "a.tsx": f'<tileset tilewidth="4" tileheight="4"><tile id="0">{objects}</tile></tileset>',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    for name, cause in (
        ("self", "stand for another"),
        ("direct", "from a template"),
        ("round", "a.tx"),
    ):
        assert cause in refusal(daemon, "convert", f"{name}.tmx", "out.json")


def test_a_long_wrong_value_is_abridged(daemon, tmp_path):
    save(tmp_path / "a.json", {"rooms": [{"kind": "地" * 10**6}]})
    assert "地地地" in refusal(daemon, "generate", "plan", "--options", "a.json", "-o", "out.json")


def test_a_batch_is_bounded_by_the_memory_that_it_takes(client):
    campaign = client.call("campaign.create", name="Test")["campaign"]

    def strips(width, rows, step=1):
        node = {"op": "node.create", "id": "n", "name": "N", "width": width, "height": 16_384}
        row = {"op": "rect", "node": "n", "x": 0, "width": width, "height": 1, "tile": "wall"}
        return {"campaign": campaign, "ops": [node, *(row | {"y": y * step} for y in range(rows))]}

    assert "a batch may" in client.refusal("campaign.apply", **strips(16_384, 300, 16)).message
    assert client.ask("campaign.apply", **strips(1500, 1500))["revision"] == 2
