"""The files: crashes, full and read-only disks, damage, backups and released versions."""

import contextlib
import itertools
import json
import os
import random
import resource
import shutil
import sqlite3
import subprocess
import threading
import time

import pytest

from support.campaigns import Table, cells, file_of, fill_every_field
from support.daemon import Refusal, wait_until
from support.places import DAEMON, ROOT, VILLAGE, rounds

pytestmark = pytest.mark.own_daemon

WRITERS = 3
# A writer paints one cell for each batch, in lines of this length.
LINE = 10_000


def batch(writer, number):
    """Three writes to three tables, from any one of which the number can be told."""
    line, x = divmod(number, LINE)
    return [
        {"op": "data.set", "namespace": "n", "key": writer, "value": number},
        {"op": "paint", "node": "a", "x": x, "y": line * WRITERS + writer, "tile": "wall"},
        {"op": "note", "node": "a", "x": 0, "y": writer, "text": number},
    ]


def write_on(table, writer, first, acknowledged):
    """Keeps four batches under way until the connection breaks."""
    waiting = []
    with contextlib.suppress(OSError):
        for number in itertools.count(first):
            waiting.append((number, table.send("campaign.apply", ops=batch(writer, number))))
            if len(waiting) == 4:
                done, request = waiting.pop(0)
                table.connection.result(request)
                acknowledged[writer] = done


@contextlib.contextmanager
def writers(daemon, table, stored):
    acknowledged = list(stored)
    threads = [
        threading.Thread(
            target=write_on, args=(table.join(daemon), writer, stored[writer] + 1, acknowledged)
        )
        for writer in range(WRITERS)
    ]
    for thread in threads:
        thread.start()
    try:
        yield acknowledged
    finally:
        daemon.kill()
        for thread in threads:
            thread.join()
        while daemon.connections:
            daemon.connections.pop().close()


def read_batches(table):
    """Returns each writer's last number, having seen that no batch is missing or half there."""
    node, data = table.call("node.get", node="a"), table.call("data.get", namespace="n")["entries"]
    stored = [data[str(writer)]["value"] for writer in range(WRITERS)]
    lengths = {
        start // LINE * WRITERS + writer: min(LINE, last + 1 - start)
        for writer, last in enumerate(stored)
        for start in range(0, last + 1, LINE)
    }
    assert node["layers"][0]["paint"]["rows"] == [
        [0, y, [0, length] if length > 1 else 0] for y, length in sorted(lengths.items())
    ]
    assert [int(node["cells"][f"0,{writer}"]["note"]) for writer in range(WRITERS)] == stored
    assert node["revision"] == 3 + sum(stored)
    return stored


@pytest.fixture
def strip(table):
    table.add("a", LINE, 1000 * WRITERS)
    table.apply(*(op for writer in range(WRITERS) for op in batch(writer, 0)))
    return table


@pytest.mark.optimised
def test_many_kills_lose_no_acknowledged_edit_and_split_no_batch(daemon, strip):
    rng, stored = random.Random(1), [0] * WRITERS
    for done in range(400):
        # On a busy machine, many rounds end before a writer has written.
        if done >= rounds(200) and min(stored) > rounds(200) // 4:
            break
        with writers(daemon, strip, stored) as acknowledged:
            time.sleep(rng.uniform(0, 0.03))
        strip = strip.join(daemon.start("--history", "500"))
        stored = read_batches(strip)
        assert all(have >= told for have, told in zip(stored, acknowledged, strict=True))
    assert min(stored) > rounds(200) // 4


def test_a_backup_taken_amid_writes_is_of_one_moment(daemon, strip, tmp_path):
    with writers(daemon, strip, [0] * WRITERS) as acknowledged:
        wait_until(lambda: min(acknowledged) > 50)
        revision = strip.call("campaign.export", path="copy", cwd=tmp_path)["revision"]
    client = daemon.start().connect()
    copy = Table(client, client.call("campaign.import", path=tmp_path / "copy")["campaign"])
    assert 3 + sum(read_batches(copy)) == revision > 150
    assert os.listdir(tmp_path) == ["copy"]


def fill_up(table):
    """Returns the refusal of the first write that does not fit, and the state before it."""
    rng = random.Random(1)
    for number in range(100):
        before = table.state()
        try:
            table.do("data.set", namespace="n", key=number, value=rng.randbytes(50_000).hex())
        except Refusal as refusal:
            return refusal, before
    raise AssertionError("the disk never filled")


def test_a_file_that_cannot_grow_gives_an_error_and_memory_agrees_with_it(daemon, table):
    other = table.join(daemon)
    other.call("campaign.subscribe", since=0)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (1 << 20, resource.RLIM_INFINITY))
    refusal, before = fill_up(table)
    assert refusal.kind == "io" and "test.sqlite" in refusal.message
    assert table.state() == other.catch_up() == before
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    table.add("a")
    state = table.state()
    assert other.catch_up() == state
    daemon.kill()
    assert table.join(daemon.start()).state() == state


def start_with_mount(daemon, mount):
    """Starts the daemon with a mount that it alone sees."""
    words = ["unshare", "--map-root-user", "--mount", "sh", "-c", f'{mount} && exec "$0"']
    if subprocess.run([*words, "true"], env=daemon.env, capture_output=True).returncode:
        pytest.skip("this user may not make mount namespaces")
    with daemon.log.open("ab") as log:
        daemon.process = subprocess.Popen([*words, DAEMON], env=daemon.env, stderr=log)
    wait_until(daemon.answers)


def test_a_full_disk_gives_an_error_and_memory_agrees_with_it(unstarted, tmp_path):
    unstarted.data.mkdir()
    start_with_mount(unstarted, 'mount -t tmpfs -o size=1m none "$MAPWRIGHT_DATA_DIR"')
    table = Table(unstarted.connect())
    refusal, before = fill_up(table)
    assert refusal.kind == "io" and "full" in refusal.message
    assert table.state() == before
    table.call("campaign.export", path=tmp_path / "copy")
    unstarted.stop()
    client = unstarted.start().connect()
    copy = Table(client, client.call("campaign.import", path=tmp_path / "copy")["campaign"])
    assert copy.state() == before


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_a_read_only_store_is_read_and_refuses_edits(daemon, table, ending):
    expected = fill_every_field(table)
    getattr(daemon, ending)()
    start_with_mount(daemon, 'mount --bind -o ro "$MAPWRIGHT_DATA_DIR" "$MAPWRIGHT_DATA_DIR"')
    table = table.join(daemon)
    refusal = table.refusal("campaign.apply", ops=[{"op": "node.delete", "node": "land"}])
    assert refusal.kind == "io" and "read-only" in refusal.message
    assert table.connection.refusal("campaign.create", name="new").kind == "io"
    assert table.state() == expected


def by_sql(statement):
    def spoil(path):
        with contextlib.closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return spoil


def by_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "kind"),
    [
        (by_sql("PRAGMA user_version = 99"), "unsupported"),
        (by_sql("PRAGMA application_id = 1"), "damaged"),
        (by_sql("DROP TABLE chunks"), "damaged"),
        (by_sql("UPDATE chunks SET cells = zeroblob(1024)"), "damaged"),
        (by_bytes(lambda data: b""), "damaged"),
        (by_bytes(lambda data: b"not a database" * 500), "damaged"),
        (by_bytes(lambda data: data[: len(data) // 2]), "damaged"),
        (by_bytes(lambda data: data[:8192] + b"\xff" * 8192 + data[16384:]), "damaged"),
        (by_bytes(lambda data: data.replace(b'"sly"', b'"shy"')), "damaged"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_left_alone(daemon, table, tmp_path, spoil, kind):
    fill_every_field(table)
    sound, path = Table(table.connection), file_of(daemon, table)
    daemon.stop()
    spoil(path)
    before = path.read_bytes()
    table = table.join(daemon.start())
    for refusal in table.refusal("campaign.get"), table.refusal("campaign.apply", ops=[]):
        assert refusal.kind == kind and str(path) in refusal.message
    assert str(path) not in table.join(daemon, role="player").refusal("campaign.get").message
    refusal = table.connection.refusal("campaign.import", path=shutil.copy(path, tmp_path / "bad"))
    assert refusal.kind == kind and str(tmp_path / "bad") in refusal.message
    assert sound.join(daemon).apply() == {"revision": 2}
    assert len(table.connection.call("campaign.list")["campaigns"]) == 2
    daemon.stop()
    assert path.read_bytes() == before
    assert sorted(os.listdir(path.parent)) == ["test-2.sqlite", "test.sqlite"]


def test_a_backup_brings_images_history_and_checkpoints(daemon, table, tmp_path):
    fill_every_field(table)
    node = table.generate(archetype="composite", optionsFile=VILLAGE / "village.json")
    table.call("checkpoint.create", name="one")
    daemon.cli("campaign", "export", table.id, "my backup")
    copy = Table(table.connection, daemon.cli("campaign", "import", "my backup").stdout.strip())
    assert copy.id == "renamed" and copy.state() == table.state()
    for method, params in (
        ("node.export", {"node": node, "outputs": [{"format": "png"}]}),
        ("campaign.history", {}),
        ("checkpoint.list", {}),
        ("campaign.undo", {}),
    ):
        assert copy.call(method, **params) == table.call(method, **params)
    assert "data folder" in table.refusal("campaign.export", path=file_of(daemon, copy)).message


def test_a_second_daemon_keeps_off_the_same_campaigns(daemon, table):
    env = daemon.env | {"MAPWRIGHT_SOCKET": str(daemon.home / "other")}
    try:
        assert "another daemon" in daemon.cli("campaign", "list", env=env, status=1).stderr
    finally:
        daemon.cli("stop", env=env)


def test_an_id_names_nothing_outside_the_folder(daemon, table):
    for id in "../campaigns/test", "", ".", "test.sqlite":
        assert table.connection.refusal("campaign.get", campaign=id).kind == "not-found"
    assert table.connection.call("campaign.create", name="../地牢")["campaign"] == "campaign"


@pytest.mark.parametrize("path", sorted((ROOT / "tests/fixtures").glob("campaign-v*.sqlite")))
def test_a_file_of_each_format_version_opens_whole(daemon, table, path):
    """Each holds fill_every_field(), the checkpoint "fields", and then the village of seed 1."""
    expected = fill_every_field(table)
    shutil.copy(path, daemon.data / "campaigns/old.sqlite")
    old = Table(daemon.connect(client="first"), "old")
    old.call("campaign.subscribe", since=0)
    assert old.catch_up() == old.state() and not old.snapshots
    old.call("node.export", node="village", outputs=[{"path": daemon.folder / "v.json"}])
    village = json.loads((daemon.folder / "v.json").read_text())
    ground = old.call("node.get", node="village")["layers"][0]
    assert len(list(cells(ground["paint"]))) == len(village["layers"][0]["data"]) == 43 * 43
    assert (daemon.folder / village["tilesets"][0]["image"]).read_bytes().startswith(b"\x89PNG")
    old.call("campaign.undo")
    assert old.state() == expected
    old.call("campaign.redo")
    old.call("checkpoint.restore", name="fields")
    assert old.state() == expected
