"""Backups and other files in pieces, over a connection that has no disk, and deleted campaigns."""

import base64
import contextlib
import hashlib
import os
import shutil
import sqlite3

import pytest

from support.campaigns import Table, file_of, fill_every_field, without
from support.daemon import inline
from support.places import ROOT

PIECE = 4 << 20


@pytest.fixture
def token(table):
    return table.connection.call("access.create", role="gm")["token"]


@pytest.fixture
def browser(daemon, token):
    return daemon.connect(token=token)


def download(connection, campaign):
    begun = connection.call("backup.create", campaign=campaign)
    data = bytearray()
    while len(data) < begun["size"]:
        piece = connection.ask("transfer.read", transfer=begun["transfer"], offset=len(data))
        data += base64.b64decode(piece["data"])
    connection.call("transfer.discard", transfer=begun["transfer"])
    return bytes(data)


def upload(connection, data, size=None):
    backup = connection.call("transfer.begin", name="mine.sqlite", size=size or len(data))[
        "transfer"
    ]
    for offset in range(0, len(data), PIECE):
        piece = base64.b64encode(data[offset : offset + PIECE]).decode()
        connection.ask("transfer.write", transfer=backup, offset=offset, data=piece)
    return backup


def ids(connection, **which):
    return [each["campaign"] for each in connection.call("campaign.list", **which)["campaigns"]]


def files_beside(daemon, table):
    return sorted(name for name in os.listdir(file_of(daemon, table).parent) if "-part-" in name)


@pytest.mark.own_daemon
def test_a_backup_goes_there_and_back_and_a_retry_adds_it_once(daemon, table, token, browser):
    fill_every_field(table)
    table.call("checkpoint.create", name="one")
    data = download(browser, table.id)
    backup = upload(browser, data)
    browser.send("backup.restore", transfer=backup)
    again = daemon.connect(token=token)
    restored = [again.call("backup.restore", transfer=backup)["campaign"] for _ in range(2)]
    assert restored == ["renamed"] * 2 and ids(again) == ["renamed", table.id]
    whole = again.call("campaign.import", path="b.sqlite", files=[inline(data, "b.sqlite")])
    for copy in Table(again, restored[0]), Table(again, whole["campaign"]):
        assert copy.state() == table.state()
        for method in "campaign.history", "checkpoint.list":
            assert without(copy.call(method), "undo") == without(table.call(method), "undo")
    again.call("transfer.discard", transfer=backup)
    assert files_beside(daemon, table) == []
    assert again.refusal("transfer.read", transfer=backup, offset=0).kind == "not-found"


@pytest.mark.optimised
def test_a_backup_may_be_larger_than_a_message(daemon, table, browser, tmp_path):
    path = tmp_path / "large.sqlite"
    table.call("campaign.export", path=path)
    image = os.urandom(70 << 20)
    with contextlib.closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO assets VALUES (?, ?)", (hashlib.sha256(image).hexdigest(), image))
    campaign = browser.call("backup.restore", transfer=upload(browser, path.read_bytes()))[
        "campaign"
    ]
    path.write_bytes(download(browser, campaign))
    with contextlib.closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT bytes FROM assets").fetchone()[0] == image


@pytest.mark.own_daemon
def test_a_bad_backup_is_refused_by_its_name_and_changes_nothing(daemon, table, browser, tmp_path):
    fill_every_field(table)
    data = download(browser, table.id)
    with contextlib.closing(sqlite3.connect(tmp_path / "other")) as db:
        db.execute("CREATE TABLE songs (title)")
    for bad, size, cause in [
        (b"some notes", None, "is not a backup"),
        ((tmp_path / "other").read_bytes(), None, "not a Mapwright campaign"),
        (data[: len(data) // 2], None, "damaged"),
        (data.replace(b'"width":', b'"wideh":'), None, "damaged"),
        (data[:60] + (9).to_bytes(4, "big") + data[64:], None, "newer Mapwright"),
        (data, len(data) + 1, "bytes have come"),
    ]:
        backup = upload(browser, bad, size)
        message = browser.refusal("backup.restore", transfer=backup).message
        assert message.startswith("mine.sqlite") and cause in message and "-part-" not in message
        browser.call("transfer.discard", transfer=backup)
    assert ids(browser) == [table.id] and files_beside(daemon, table) == []

    refusal = browser.refusal("transfer.begin", size=2**30 + 1)
    assert refusal.kind == "limit" and "1024 MiB" in refusal.message
    backup = browser.call("transfer.begin", size=4)["transfer"]
    assert (
        "in order" in browser.refusal("transfer.write", transfer=backup, offset=1, data="").message
    )
    assert (
        "past" in browser.refusal("transfer.write", transfer=backup, offset=0, data="A" * 8).message
    )
    for _ in range(15):
        browser.call("transfer.begin", size=4)
    assert browser.refusal("backup.create", campaign=table.id).kind == "limit"
    assert table.join(daemon, role="player").refusal("backup.create").kind == "forbidden"
    daemon.stop()
    assert files_beside(daemon, table) == []


def test_a_job_reads_a_file_that_came_in_pieces_and_no_other(table, browser):
    grid = b"####\n#..#\n####\n"

    def job(**file):
        files = [{"path": "cell.txt", **file}]
        return {"campaign": table.id, "input": {"path": "cell.txt"}, "files": files}

    transfer = upload(browser, grid)
    node = browser.call("node.import", **job(transfer=transfer))["node"]
    assert table.call("node.get", node=node)["width"] == 4
    for file, cause in [
        ({"transfer": upload(browser, grid, 99)}, "only 15 of its 99 bytes have come"),
        ({"transfer": "gone"}, "was cut off"),
        ({"transfer": transfer, "data": ""}, "either data or a transfer"),
        ({}, "either data or a transfer"),
    ]:
        assert cause in browser.refusal("node.import", **job(**file)).message
    assert browser.refusal("node.import", **job(file="x")).kind == "invalid-params"


def test_large_outputs_wait_in_a_transfer(browser):
    # What follows a PNG's end is kept with it, and makes it large at no cost.
    picture = (ROOT / "data/examples/village/ground.png").read_bytes() + bytes(5 << 20)
    files = [{"path": "a.png", "transfer": upload(browser, picture)}]
    job = {"input": {"path": "a.png", "options": {"cell": "16"}}, "outputs": [{"path": "a.tmx"}]}
    transfer = browser.call("transfer.begin", size=0)["transfer"]

    made = browser.call("map.convert", **job, files=files, transfer=transfer)["files"]

    pieces = [browser.ask("transfer.read", transfer=transfer, offset=at) for at in (0, PIECE)]
    whole = b"".join(base64.b64decode(piece["data"]) for piece in pieces)
    found = {each["path"][-3:]: whole[each["offset"] :][: each["size"]] for each in made}
    assert found["png"] == picture and found["tmx"].rstrip().endswith(b"</map>")
    refusal = browser.refusal("map.convert", **job, files=files, transfer=files[0]["transfer"])
    assert "holds a file" in refusal.message


@pytest.mark.own_daemon
def test_a_deleted_campaign_comes_back_whole_after_a_crash(daemon, table):
    fill_every_field(table)
    state = table.state()
    daemon.kill()
    table = table.join(daemon.start())
    table.call("campaign.delete")
    (listed,) = table.connection.call("campaign.list", deleted=True)["campaigns"]
    assert (listed["campaign"], listed["name"]) == (table.id, state[("campaign",)]["name"])
    assert listed["deleted"] >= listed["changed"] and ids(table.connection) == []
    assert table.call("campaign.undelete") == {"campaign": table.id}
    assert table.state() == state and ids(table.connection, deleted=True) == []
    assert table.refusal("campaign.undelete").kind == "not-found"


@pytest.mark.own_daemon
def test_each_deleted_campaign_of_an_id_comes_back_though_the_id_is_taken(daemon, table):
    connection, path = table.connection, file_of(daemon, table)
    table.do("clock.set", day=1)
    for day in 2, 3:
        table.call("campaign.delete")
        shutil.copy(f"{path}.deleted", path)
        table.do("clock.set", day=day)
    assert ids(connection, deleted=True) == ["test", "test~2"]
    back = [
        connection.call("campaign.undelete", campaign=id)["campaign"] for id in ("test~2", "test")
    ]
    assert back == ["test-2", "test-3"]
    days = [Table(connection, id).call("campaign.get")["clock"]["day"] for id in ids(connection)]
    assert days == [3, 1, 2]


@pytest.mark.own_daemon
def test_a_file_that_the_release_deleted_comes_back(daemon, table):
    folder = file_of(daemon, table).parent
    shutil.copy(ROOT / "tests/fixtures/campaign-v1.sqlite", folder / "old.sqlite.deleted-2")
    (folder / "bad.sqlite.deleted").write_text("no database")
    listed = table.connection.call("campaign.list", deleted=True)["campaigns"]
    assert {each["campaign"]: "problem" in each for each in listed} == {"bad": True, "old~2": False}
    assert table.connection.call("campaign.undelete", campaign="old") == {"campaign": "old"}
    assert Table(table.connection, "old").call("campaign.get")["nodes"]
    assert table.connection.refusal("campaign.undelete", campaign="../bad").kind == "not-found"


@pytest.mark.own_daemon
def test_only_an_unused_campaign_goes_without_a_trace(table):
    used = Table(table.connection)
    used.add("a")
    table.connection.call("access.create", role="player", campaign=used.id)
    assert used.refusal("campaign.delete", ifUnused=True).kind == "conflict"
    table.call("campaign.delete", ifUnused=True)
    assert (ids(table.connection), ids(table.connection, deleted=True)) == ([used.id], [])
    assert len(table.connection.call("access.list")["tokens"]) == 1


def test_the_list_tells_namesakes_apart(daemon, table):
    table.add("Vale")
    table.add("Inn", parent="Vale")
    Table(table.connection)
    full, empty = daemon.cli("campaign", "list").stdout.splitlines()
    assert "Test, at revision 3: 2 maps (Vale and more), changed 20" in full
    assert "Test, at revision 1: 0 maps, changed 20" in empty


def test_the_command_line_lists_and_undeletes(daemon, table):
    daemon.cli("campaign", "delete", table.id)
    assert "0 maps, deleted 20" in daemon.cli("campaign", "list", "--deleted").stdout
    assert daemon.cli("campaign", "undelete", table.id).stdout == f"{table.id}\n"
    assert ids(table.connection) == [table.id]
