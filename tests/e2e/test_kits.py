"""Kits in the daemon: changes of several clients, undo, the file, and ZIPs."""

import base64
import copy
import io
import json
import random
import sqlite3
import zipfile

import pytest
from PIL import Image

from support.daemon import Daemon, Refusal, inline
from support.places import ROOT

pytestmark = pytest.mark.own_daemon

HAMLET = ROOT / "data/examples/hamlet"
STATE = "session-editor-state.json"
SHEET = ["state", "tilesets", {"filename": "hamlet.png"}]
ELEMENTS = [*SHEET, "elements"]


class Editor:
    """One client's hold on a kit."""

    def __init__(self, daemon, name, kit=None):
        self.connection = daemon.connect(client=name)
        source = {"input": {"path": HAMLET / STATE}, "optionsFile": HAMLET / "options.json"}
        self.kit = kit or self.connection.call("kit.import", **source)["kit"]

    def call(self, method, **params):
        return self.connection.call(f"kit.{method}", kit=self.kit, **params)

    def refusal(self, method, **params):
        return self.connection.refusal(f"kit.{method}", kit=self.kit, **params)

    def apply(self, *ops, **params):
        return self.call("apply", ops=ops, **params)["revision"]

    @property
    def content(self):
        return self.call("get")["content"]

    @property
    def elements(self):
        return {each["name"]: each for each in self.content["state"]["tilesets"][0]["elements"]}


@pytest.fixture
def ann(daemon):
    return Editor(daemon, "ann")


@pytest.fixture
def bob(daemon, ann):
    return Editor(daemon, "bob", ann.kit)


def put(path, value, was=None):
    return {"op": "set", "path": path, "value": value, "was": was}


def quantity(element, value):
    return put([*ELEMENTS, {"name": element["name"]}, "quantity"], value, element["quantity"])


def png(side=16, seed=0):
    out = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(side * side * 3)).save(
        out, "PNG", compress_level=0
    )
    return base64.b64encode(out.getvalue()).decode()


def sheet_op(op, name):
    sheet = {"filename": name, "tileWidth": 16, "tileHeight": 16}
    sheet |= {"margin": 0, "spacing": 0, "tilesetColumns": 1, "tileRows": 1}
    return {"op": op, "path": ["state", "tilesets"], "value" if op == "insert" else "was": sheet}


def count_rows(daemon, table):
    db = sqlite3.connect(daemon.data / "kits.sqlite")
    try:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
    finally:
        db.close()


def zip_of(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def hamlet_files():
    return {name: (HAMLET / name).read_bytes() for name in [STATE, "options.json", "hamlet.png"]}


def test_a_change_finds_its_item_after_another_has_moved_it_and_never_overwrites(ann, bob):
    first, second, third, *_ = ann.elements.values()
    bob.apply({"op": "remove", "path": ELEMENTS, "at": 0, "was": first})
    ann.apply(quantity(second, 7))
    assert (bob.elements[second["name"]]["quantity"], bob.elements[third["name"]]) == (7, third)

    before = ann.call("get")
    for stale in [
        quantity(first, 5),
        quantity(second, 8),
        {"op": "remove", "path": ELEMENTS, "at": 0, "was": second},
    ]:
        assert bob.refusal("apply", ops=[quantity(third, 9), stale]).kind == "conflict"
    assert bob.refusal("rename", name="Late", ifRevision=1).kind == "conflict"
    assert ann.call("get") == before


def test_undo_is_each_clients_own_and_can_name_a_revision(ann, bob):
    start = ann.content
    first, second, *_ = ann.elements.values()
    removal = ann.apply({"op": "remove", "path": ELEMENTS, "was": first})
    for was, seed in [(start["seed"], 1), (1, 12), (12, 123)]:
        ann.apply(put(["seed"], seed, was), run="typing")
    bob.apply(put([*ELEMENTS, {"name": second["name"]}, "name"], "renamed", second["name"]))

    ann.call("undo", revision=removal)
    assert list(ann.elements)[:2] == [first["name"], "renamed"] and ann.content["seed"] == 123
    assert "already" in ann.refusal("undo", revision=removal).message
    assert not ann.call("undo")["canUndo"]
    assert "renamed" in ann.elements and ann.content["seed"] == start["seed"]
    bob.call("undo")
    assert ann.content == start

    ann.call("redo")
    bob.apply(put(["seed"], 5, 123))
    assert ann.call("undo")["kept"] == 3 and ann.content["seed"] == 5
    assert not ann.call("rename", name="Oakford")["canRedo"]


def test_undoing_and_redoing_any_run_of_changes_gives_each_earlier_content(ann):
    chance = random.Random(1)
    seen = [ann.content]
    for step in range(25):
        element = chance.choice(list(ann.elements.values()))
        fresh = copy.deepcopy(element) | {"name": f"new-{step}"}
        ann.apply(
            *chance.choice(
                [
                    [quantity(element, step)],
                    [{"op": "remove", "path": ELEMENTS, "was": element}],
                    [
                        {"op": "insert", "path": ELEMENTS, "at": 1, "value": fresh},
                        quantity(fresh, 3),
                    ],
                    [
                        {
                            "op": "insert",
                            "path": ["edits"],
                            "value": {"element": "a", "remove": True},
                        }
                    ],
                ]
            )
        )
        seen.append(ann.content)
    for method, contents in [("undo", seen[-2::-1]), ("redo", seen[1:])]:
        for content in contents:
            assert ann.call(method)["kept"] == 0 and ann.content == content


def test_an_answered_change_outlasts_a_kill_and_its_key_applies_once(daemon, ann):
    edit = {"op": "insert", "path": ["edits"], "value": {"element": "pond", "remove": True}}
    first = ann.call("apply", ops=[edit], key="k")
    made = ann.connection.call("kit.create", name="Once", key="k")
    daemon.kill()
    again = Editor(daemon.start(), "ann", ann.kit)
    assert again.call("apply", ops=[edit], key="k") == first
    assert again.connection.call("kit.create", name="Once", key="k") == made
    assert len(again.content["edits"]) == 1
    again.call("undo")
    assert again.content["edits"] == []


def test_subscribers_hear_of_each_change_and_a_deleted_kit_comes_back(daemon, ann, bob):
    lowered = daemon.connect()
    lowered.call("kit.subscribe")
    lowered.call("hello", role="player")
    assert [kit["name"] for kit in bob.connection.call("kit.subscribe")["kits"]] == ["hamlet"]
    ann.call("rename", name="Oakford")
    ann.call("delete")
    assert "was deleted" in bob.refusal("get").message
    assert bob.connection.call("kit.list")["kits"] == []
    assert bob.connection.call("kit.list", deleted=True)["kits"][0]["name"] == "Oakford"
    ann.connection.call("kit.undelete", kit="Oakford")
    bob.connection.call("kit.unsubscribe")
    assert ann.call("undo")["name"] == bob.content["name"] == "hamlet"
    heard = [note["params"]["deleted"] for note in bob.connection.notifications]
    assert heard == [False, True, False]
    lowered.call("hello")
    assert not lowered.notifications


def test_pictures_are_stored_once_and_go_when_history_no_longer_has_them(daemon, ann):
    assert ann.connection.call("kit.create")["name"] == "Untitled"
    assert Editor(daemon, "bob").content["name"] == "hamlet 2"
    adding = {"ops": [sheet_op("insert", "more.png")], "pictures": {"more.png": png()}}
    # The second waits for the first, which a worker checks.
    sent = [
        ann.connection.send("kit.apply", kit=ann.kit, **params)
        for params in [adding, {"ops": [sheet_op("remove", "more.png")]}]
    ]
    assert [ann.connection.result(each)["sheets"] for each in sent] == [2, 1]
    assert list(ann.content["pictures"]) == ["hamlet.png"]
    ann.call("undo")
    assert ann.call("get", withPictures=True)["pictures"]["more.png"] == png()
    ann.apply(put(["state", "tilesets", {"filename": "more.png"}, "tileWidth"], 8, 16))
    assert ann.call("generate", outputs=[{"format": "tile-png"}])["files"]
    for _ in range(2):
        ann.call("undo")
    assert count_rows(daemon, "pictures") == 2

    db = sqlite3.connect(daemon.data / "kits.sqlite")
    with db:
        rows = [(revision,) for revision in range(10, 1010)]
        db.executemany("INSERT INTO log VALUES (1, ?, 'x', 'edit', NULL, NULL, 0, '')", rows)
        db.execute("UPDATE kits SET revision = 1009 WHERE id = 1")
    db.close()
    ann.call("rename", name="Later")
    assert (count_rows(daemon, "log"), count_rows(daemon, "pictures")) == (1000, 1)


def test_a_bad_change_is_refused_with_its_cause_and_changes_nothing(ann):
    before = ann.call("get")
    deep = json.loads("[" * 40 + "]" * 40)
    add = [sheet_op("insert", "a.png")]
    for cause, params in [
        ("size.width is 100000", {"ops": [put(["size", "width"], 100000)]}),
        ("wrong type", {"ops": [put(["seed"], "5")]}),
        ("without its edits", {"ops": [put(["edits"], None)]}),
        ('did you mean "seed"', {"ops": [put(["sead"], 5)]}),
        ("name is empty", {"ops": [put(["name"], " ")]}),
        ("found by its members", {"ops": [put(["state", "tilesets", 0, "margin"], 1)]}),
        ("tileWidth", {"ops": [put([*SHEET, "tileWidth"], 0)]}),
        ("has no tileRows", {"ops": [put([*SHEET, "tileRows"], None)]}),
        ("nested up to", {"ops": [put(["options", "a"], deep)]}),
        ("up to 4 MiB", {"ops": [put(["options", "a"], "x" * (4 << 20))]}),
        ("has no picture", {"ops": add}),
        ("a.png: ", {"ops": add, "pictures": {"a.png": "AAAA"}}),
        ("up to 32 MiB", {"ops": add, "pictures": {"a.png": "AAAA" * (11 << 20)}}),
        ("already", {"ops": [sheet_op("insert", "hamlet.png")], "pictures": {"hamlet.png": png()}}),
        ("plain name", {"ops": [sheet_op("insert", "../a.png")], "pictures": {"../a.png": png()}}),
    ]:
        assert cause in ann.refusal("apply", force=True, **params).message
    assert ann.call("get") == before


def test_a_kit_gives_the_same_map_in_another_installation(daemon, tmp_path):
    kit = daemon.cli("kit", "import", HAMLET / STATE, "--options", HAMLET / "options.json").stdout
    assert kit == "kit-1\n"
    daemon.cli("kit", "rename", "hamlet", "Oakford")
    daemon.cli("kit", "set", "Oakford", "seed=4", "size.width=60", "options.mainPathSize=2")
    daemon.cli("kit", "generate", "Oakford", "-o", "plain.png")
    edit = {"op": "insert", "path": ["edits"], "value": {"element": "well-001", "remove": True}}
    daemon.cli("kit", "apply", "Oakford", "-", input=json.dumps([edit]))
    daemon.cli("kit", "export", "Oakford", "oakford.zip")
    assert "seed 4\nsize 60x60\n" in daemon.cli("kit", "show", "Oakford").stdout

    other = Daemon(tmp_path)
    try:
        other.start().cli("kit", "import", "oakford.zip")
        made = []
        for name, each in [("here", daemon), ("there", other)]:
            each.cli("kit", "generate", "Oakford", "-o", f"{name}/", "-o", f"{name}/picture.png")
            made.append({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()})
        assert made[0] == made[1] and len(made[0]) > 2
        assert made[0]["picture.png"] != (tmp_path / "plain.png").read_bytes()
        again = other.cli("kit", "export", "Oakford", "-", text=False).stdout
        assert again == (tmp_path / "oakford.zip").read_bytes()
    finally:
        other.dispose()

    # The ZIP's built files give that map too.
    zipfile.ZipFile(tmp_path / "oakford.zip").extractall(tmp_path / "out")
    config = ["--options", "out/kit/map-generator-config.json", "--seed", 4, "--size", "60x60"]
    daemon.cli("generate", "composite", *config, "-o", "built.png")
    assert (tmp_path / "built.png").read_bytes() == (tmp_path / "plain.png").read_bytes()
    daemon.cli("kit", "delete", "Oakford")
    assert "Oakford" in daemon.cli("kit", "list", "--deleted").stdout


def test_a_kit_that_does_not_build_still_travels(ann):
    ann.apply(put([*SHEET, "tileOptions", "groundTile"], 99999), force=True)
    exported = ann.call("export")
    assert "not the files that are built" in exported["warnings"][0]
    twin = ann.connection.call("kit.import", input={"data": exported["files"][0]["data"]})
    assert (
        ann.connection.call("kit.get", kit=twin["kit"])["content"]["state"] == ann.content["state"]
    )


def test_a_zip_without_a_manifest_opens_also_inside_a_folder(ann):
    files = {f"mine/{name}": data for name, data in hamlet_files().items()}
    made = ann.connection.call("kit.import", input=inline(zip_of(files), "old.zip"))
    content = ann.connection.call("kit.get", kit=made["kit"])["content"]
    assert "no seed" in made["warnings"][0]
    assert all(content[part] == ann.content[part] for part in ["state", "options", "pictures"])


def test_a_bad_zip_is_refused_by_name_and_makes_no_kit(daemon):
    client = daemon.connect()
    files = hamlet_files()
    whole = zip_of(files)
    for cause, data in [
        ("damaged or cut short", whole[:-40]),
        ("damaged or cut short", b"words"),
        ("in it is damaged", whole[:200] + bytes(8) + whole[208:]),
        ("not a kit", zip_of({"notes.txt": "hello"})),
        ("hamlet.png", zip_of({STATE: files[STATE]})),
        ("hamlet.png", zip_of(files | {"hamlet.png": "no picture"})),
        ("options.json: ", zip_of(files | {"options.json": "{"})),
        ("newer Mapwright", zip_of(files | {"mapwright-kit.json": '{"version": 2}'})),
        ("seed is", zip_of(files | {"mapwright-kit.json": '{"seed": -1}'})),
        ("128 MiB at most", zip_of(files | {"big.png": bytes(129 << 20)})),
    ]:
        message = client.refusal("kit.import", input=inline(data, "mine.zip")).message
        assert message.startswith("mine.zip: ") and cause in message
    assert client.call("kit.list")["kits"] == []


def test_a_file_of_a_newer_version_or_a_damaged_one_is_left_alone(daemon, ann):
    path = daemon.data / "kits.sqlite"
    good = path.read_bytes()
    newer = good[:60] + (2).to_bytes(4, "big") + good[64:]
    for kind, data in [("unsupported", newer), ("damaged", b"x" * 5000)]:
        path.write_bytes(data)
        with pytest.raises(Refusal) as caught:
            ann.call("rename", name="Other")
        assert caught.value.kind == kind and path.read_bytes() == data
    path.write_bytes(good)
    assert ann.content["name"] == "hamlet"
