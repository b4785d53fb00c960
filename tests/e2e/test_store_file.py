"""What others do to a campaign's file while it is open."""

import contextlib
import os
import shutil
import signal
import sqlite3

import pytest

from support.campaigns import Table, file_of, fill_every_field
from support.daemon import wait_until
from support.places import VILLAGE

pytestmark = pytest.mark.own_daemon


def imported(table, path):
    return Table(table.connection, table.connection.call("campaign.import", path=path)["campaign"])


def revision_in(path):
    with contextlib.closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("SELECT max(revision) FROM log").fetchone()[0]


def is_folded(path):
    return not any(path.with_name(f"{path.name}-wal").read_bytes())


def wait_for_closing(table):
    while not any(each["method"] == "campaign.closed" for each in table.connection.notifications):
        table.connection.take_one()


def test_once_it_is_quiet_the_file_alone_is_the_whole_campaign(daemon, table, tmp_path):
    path = file_of(daemon, table)
    for edit in fill_every_field, Table.generate:
        edit(table)
        state = table.state()
        # Readers do not keep it from being quiet.
        wait_until(lambda: table.call("campaign.get") and is_folded(path))
        assert imported(table, shutil.copy(path, tmp_path / "copy")).state() == state
    # The journal that is begun anew keeps an edit through a kill.
    table.do("clock.set", day=9)
    daemon.kill()
    assert table.join(daemon.start()).call("campaign.get")["clock"]["day"] == 9


def test_what_a_killed_daemon_left_in_the_journal_reaches_the_file(daemon, table):
    revision = table.do("clock.set", day=2)["revision"]
    daemon.kill()
    table.join(daemon.start()).call("campaign.get")
    daemon.kill()
    assert revision_in(file_of(daemon, table)) == revision


@pytest.mark.parametrize("then", ["edit", "wait", "stop"])
def test_a_file_that_is_moved_away_has_every_edit_and_gets_no_more(daemon, table, tmp_path, then):
    watcher, path = table.join(daemon), file_of(daemon, table)
    watcher.call("campaign.subscribe")
    fill_every_field(table)
    state = table.state()
    table.do("clock.set", **state["clock",])
    moved = path.rename(daemon.home / "moved")
    if then == "edit":
        refusal = table.refusal("campaign.apply", ops=[{"op": "clock.set", "day": 9}])
        assert refusal.kind == "not-found" and "was moved" in refusal.message
        assert str(path) not in table.join(daemon, role="player").refusal("campaign.get").message
    if then != "stop":
        wait_for_closing(watcher)
    daemon.stop()
    assert os.listdir(path.parent) == []
    moved.rename(path)
    assert table.join(daemon.start()).state() == state


def test_a_file_that_is_renamed_serves_under_its_new_id_at_once(daemon, table):
    fill_every_field(table)
    state = table.state()
    table.do("clock.set", **state["clock",])
    file_of(daemon, table).rename(daemon.data / "campaigns/other.sqlite")
    other = Table(table.connection, "other")
    assert other.state() == state
    other.do("clock.set", day=9)
    daemon.kill()
    assert other.join(daemon.start()).call("campaign.get")["clock"]["day"] == 9


@pytest.mark.parametrize("what", ["file", "all its files", "data folder"])
def test_a_file_that_is_deleted_is_kept_aside_and_gets_no_more_edits(daemon, table, what):
    fill_every_field(table)
    state, path = table.state(), file_of(daemon, table)
    table.do("clock.set", **state["clock",])
    # Stopped, so that it sees all of the removal or none.
    daemon.process.send_signal(signal.SIGSTOP)
    for each in list(path.parent.glob("test.sqlite" + "*" * (what != "file"))):
        each.unlink()
    if what == "data folder":
        shutil.rmtree(daemon.data)
    daemon.process.send_signal(signal.SIGCONT)
    refusal = table.refusal("campaign.apply", ops=[{"op": "clock.set", "day": 9}])
    assert f"{path}.deleted" in refusal.message
    back = imported(table, f"{path}.deleted")
    assert back.state() == state and len(back.call("campaign.history")["entries"]) > 3


@pytest.mark.parametrize("how", [os.rename, shutil.copyfile])
@pytest.mark.parametrize("kind", ["backup", "plain copy"])
def test_a_file_that_is_replaced_stays_sound_and_both_versions_are_kept(daemon, table, how, kind):
    table.generate(archetype="composite", optionsFile=VILLAGE / "village.json", name="Village")
    path, backup = file_of(daemon, table), daemon.home / "backup"
    if kind == "backup":
        table.call("campaign.export", path=backup)
    else:
        wait_until(lambda: is_folded(path))
        shutil.copy(path, backup)
    old, watcher = table.state(), table.join(daemon)
    watcher.call("campaign.subscribe")
    table.do("clock.set", day=2)
    wait_until(lambda: is_folded(path))
    fill_every_field(table)
    new = table.state()
    table.do("clock.set", **new["clock",])
    daemon.process.send_signal(signal.SIGSTOP)
    how(backup, path)
    daemon.process.send_signal(signal.SIGCONT)
    assert table.state() == old
    wait_for_closing(watcher)
    revision = table.do("clock.set", day=9)["revision"]
    kept = imported(table, f"{path}.replaced")
    assert kept.state() == new
    assert kept.call("node.export", node="Village", outputs=[{"format": "png"}])["files"]
    daemon.stop()
    assert revision_in(path) == revision == 3


@pytest.mark.parametrize("what", ["touch", "read", "fold", "remove the journal"])
def test_what_leaves_the_campaign_as_it_is_goes_unnoticed(daemon, table, what):
    path, watcher = file_of(daemon, table), table.join(daemon)
    watcher.call("campaign.subscribe", since=0)
    fill_every_field(table)
    if what == "touch":
        os.utime(path, (1, 1))
    elif what == "remove the journal":
        os.unlink(f"{path}-wal")
    else:
        with contextlib.closing(sqlite3.connect(path)) as db:
            db.execute("PRAGMA wal_checkpoint" if what == "fold" else "PRAGMA quick_check")
    table.do("clock.set", day=9)
    state = table.state()
    assert watcher.catch_up() == state and state["nodes", "land"]
    daemon.kill()
    assert table.join(daemon.start()).state() == state
    assert not list(path.parent.glob("*.replaced"))


def test_deleting_a_campaign_spares_an_earlier_one_of_its_id(daemon, table):
    path = file_of(daemon, table)
    table.call("campaign.delete")
    shutil.copy(f"{path}.deleted", path)
    table.do("clock.set", day=9)
    table.call("campaign.delete")
    assert [revision_in(f"{path}.deleted{ending}") for ending in ("", "-2")] == [2, 1]


@pytest.mark.parametrize("start", [b"S", b"SQLite format 2", b"x", b"\0"])
def test_a_backup_is_known_by_its_whole_signature(client, tmp_path, start):
    (tmp_path / "notes").write_bytes(start + b"ome notes")
    refusal = client.refusal("campaign.import", path=tmp_path / "notes")
    assert "neither a backup nor a Campaign Builder export" in refusal.message
    refusal = client.refusal("campaign.import", path=tmp_path / "notes", name="Notes")
    assert "line 1" in refusal.message
