"""A campaign's file of format version 1 is brought up to date, all at once or not at all."""

import contextlib
import resource
import shutil
import sqlite3

import pytest

from support.campaigns import Table
from support.places import ROOT

pytestmark = pytest.mark.own_daemon

OLD = ROOT / "tests/fixtures/campaign-v1.sqlite"
TABLES = "records", "chunks", "symbols", "assets", "log", "keys", "checkpoints"
OLD_LOG_COLUMNS = 10


def read(path):
    with contextlib.closing(sqlite3.connect(path)) as db:
        rows = {name: sorted(db.execute(f"SELECT * FROM {name}")) for name in TABLES}
        rows["log"] = [row[:OLD_LOG_COLUMNS] for row in rows["log"]]
        return db.execute("PRAGMA user_version").fetchone()[0], rows


@pytest.fixture
def path(unstarted):
    (unstarted.data / "campaigns").mkdir(parents=True)
    return shutil.copy(OLD, unstarted.data / "campaigns/old.sqlite")


@pytest.mark.parametrize("ending", ["stop", "kill"])
def test_opening_raises_the_version_and_keeps_every_row(daemon, path, ending):
    _, rows = read(path)
    Table(daemon.connect(), "old").call("campaign.get")
    getattr(daemon, ending)()
    assert read(path) == (2, rows)


def test_a_file_that_cannot_be_migrated_is_read_and_migrated_by_its_first_change(daemon, path):
    before, old = read(path), Table(daemon.connect(), "old")
    limit = path.stat().st_size // 100, resource.RLIM_INFINITY
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, limit)
    assert old.refusal("campaign.apply", ops=[]).kind == "io"
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert read(path) == before
    old.put_feature("land", "key", kind="key", x=1, y=1)
    daemon.kill()
    assert read(path)[0] == 2
    assert "key" in old.join(daemon.start()).features("land")


def test_an_old_backup_is_imported_and_left_as_it_was(daemon, tmp_path):
    backup, client = shutil.copy(OLD, tmp_path / "backup"), daemon.connect()
    old = Table(client, client.call("campaign.import", path=backup)["campaign"])
    old.put_feature("land", "key", kind="key", x=1, y=1)
    old.call("checkpoint.restore", name="fields")
    assert old.features("land") == {} and backup.read_bytes() == OLD.read_bytes()


def test_the_features_of_a_version_2_file_are_read(daemon):
    (daemon.data / "campaigns").mkdir(parents=True, exist_ok=True)
    shutil.copy(OLD.with_name("campaign-v2.sqlite"), daemon.data / "campaigns/old.sqlite")
    old = Table(daemon.connect(), "old")
    old.call("checkpoint.restore", name="features")
    state = old.state()
    assert state["features", "land", "key"] == {"id": "key", "kind": "key", "x": 1, "y": 1}
    assert state["nodes", "land"]["story"] == "Once"
    assert state["tiles", "land", "moss"]["traits"] == {"moveCost": 2}
    assert "rat" in [value["feature"]["id"] for value in state.values() if "feature" in str(value)]


def test_a_replay_from_before_the_migration_brings_what_is_in_sight(daemon, path):
    old = Table(daemon.connect(), "old")
    old.do("party.place", node="cellar", x=3, y=3)
    old.call("campaign.subscribe", since=0)
    assert old.catch_up() == old.state() and not old.snapshots
    assert ("sight", "cellar", 3, 3) in old.replica
