"""The daemon's life, and its claim on the socket."""

import json
import os
import signal
import socket
import stat
import subprocess
import time

import pytest

from support.daemon import Refusal, is_running, wait_until
from support.places import BUILD, CLI, DAEMON, TEST_PLUGINS

pytestmark = pytest.mark.own_daemon

VERSION = subprocess.check_output([CLI, "--version"], text=True).split()[1]
NEWER = "9" + VERSION[1:]


def test_the_socket_is_private(daemon):
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o600


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can connect as another user")
def test_another_user_is_turned_away_even_if_the_mode_lets_them_in(daemon):
    daemon.home.chmod(0o755)
    daemon.socket.chmod(0o666)
    done = subprocess.run(
        ["socat", "-u", f"UNIX-CONNECT:{daemon.socket}", "-"], user=65534, capture_output=True
    )
    assert json.loads(done.stdout)["error"]["data"]["kind"] == "forbidden"


def test_of_daemons_that_start_at_once_one_stays(unstarted):
    rivals = [unstarted.spawn() for _ in range(6)]
    wait_until(lambda: sum(rival.poll() is None for rival in rivals) == 1)
    (unstarted.process,) = (rival for rival in rivals if rival.poll() is None)
    wait_until(unstarted.answers)
    assert unstarted.connect().call("daemon.status")["pid"] == unstarted.process.pid
    assert unstarted.log.read_text().count("already running") == 5


def test_commands_that_start_at_once_share_one_daemon(unstarted):
    words = [CLI, "call", "daemon.status"]
    calls = [subprocess.Popen(words, env=unstarted.env, stdout=subprocess.PIPE) for _ in range(6)]
    assert len({json.loads(call.communicate()[0])["pid"] for call in calls}) == 1


def test_a_stale_socket_is_reclaimed_and_no_worker_outlives_its_daemon(daemon):
    client = daemon.connect()
    client.generate("dungeon", "text")
    workers = client.call("daemon.status")["workers"]
    daemon.kill()
    assert daemon.socket.exists() and workers
    wait_until(lambda: not any(is_running(worker["pid"]) for worker in workers))
    assert daemon.start().connect().call("hello")["protocol"] == 1


def test_a_resting_worker_that_holds_much_gives_way_to_a_fresh_one(daemon, client, tmp_path):
    def workers():
        time.sleep(0.2)
        return {worker["pid"] for worker in client.call("daemon.status")["workers"]}

    # That renderer decodes the whole sheets, and the worker keeps them.
    daemon.cli("generate", "town", "--seed", 1, "-o", tmp_path / "town.json")
    daemon.cli(
        "render", tmp_path / "town.json", "-o", tmp_path / "town.png", "--format", "tile-png"
    )
    heavy = workers()
    wait_until(lambda: (now := workers()) and not now & heavy)
    assert len(workers()) == 1


def test_a_file_in_the_sockets_place_is_left_alone(unstarted):
    unstarted.socket.write_text("precious")
    assert "not a socket" in unstarted.cli("plugins", "list", status=1).stderr
    assert unstarted.socket.read_text() == "precious"


def test_sigterm_fails_the_jobs_under_way_and_leaves_nothing(daemon, client, tmp_path):
    client.call("plugins.load", path=TEST_PLUGINS / "puppet-1.so")
    output = {"path": tmp_path / "a.show", "options": {"act": "spin", "lines": 100_000}}
    job = client.send("map.generate", archetype="dungeon", outputs=[output])
    wait_until(lambda: any(tmp_path.iterdir()))
    workers = client.call("daemon.status")["workers"]
    daemon.stop()
    with pytest.raises(Refusal, match="stopping"):
        client.result(job)
    assert not daemon.socket.exists() and not any(tmp_path.iterdir())
    assert not any(is_running(worker["pid"]) for worker in workers)


def test_sigterm_does_not_wait_for_a_client_that_never_reads(daemon, client):
    client.socket.sendall((json.dumps(client.request("rpc.discover")).encode() + b"\n") * 200)
    daemon.process.send_signal(signal.SIGTERM)
    assert daemon.process.wait(60) == 0


def test_an_idle_daemon_leaves_but_not_while_it_has_a_client(unstarted):
    client = unstarted.start("--idle-exit", "1").connect()
    with pytest.raises(subprocess.TimeoutExpired):
        unstarted.process.wait(2.5)
    client.close()
    assert unstarted.process.wait(60) == 0


def test_a_client_that_stops_reading_is_paused_and_stalls_nobody(daemon):
    deaf = daemon.connect()
    line = json.dumps(deaf.request("rpc.discover")).encode() + b"\n"
    deaf.socket.settimeout(1)
    with pytest.raises(socket.timeout):
        for _ in range(1000):
            deaf.socket.sendall(line * 1000)
    assert daemon.connect().generate("dungeon", "text", size="8x8").count(b"\n") == 8
    assert deaf.read()["result"]["openrpc"]


def test_half_a_line_holds_up_nobody(daemon):
    daemon.connect().socket.sendall(b'{"jsonrpc": "2.0", "meth')
    assert daemon.connect().call("hello")["role"] == "gm"


def test_the_client_past_the_limit_is_told_so(daemon):
    for _ in range(512):
        daemon.connect().ask("hello")
    assert daemon.connect().read()["error"]["data"]["kind"] == "limit"


@pytest.mark.parametrize("what", ["socket", "socket and lock", "folder"])
def test_a_daemon_whose_socket_is_removed_listens_again(unstarted, what):
    folder = unstarted.home / "run"
    unstarted.socket = folder / "socket"
    unstarted.env["MAPWRIGHT_SOCKET"] = str(unstarted.socket)
    daemon = unstarted.start()
    early = daemon.connect()
    early.call("campaign.create", name="Vale")
    daemon.process.send_signal(signal.SIGSTOP)
    daemon.socket.unlink()
    if what != "socket":
        (folder / "socket.lock").unlink()
    if what == "folder":
        folder.rmdir()
    daemon.process.send_signal(signal.SIGCONT)
    assert daemon.json("campaign", "show", "vale")["name"] == "Vale"
    assert daemon.json("status")["pid"] == early.call("daemon.status")["pid"]
    assert stat.S_IMODE(daemon.socket.stat().st_mode) == 0o600
    assert daemon.spawn().wait(60) == 1


def test_a_daemon_whose_socket_another_has_taken_makes_way(daemon):
    first = daemon.process
    first.send_signal(signal.SIGSTOP)
    daemon.socket.unlink()
    daemon.socket.with_suffix(".lock").unlink()
    daemon.start()
    first.send_signal(signal.SIGCONT)
    assert first.wait(60) == 0
    assert daemon.json("status")["pid"] == daemon.process.pid


@pytest.mark.parametrize("variable", ["MAPWRIGHT_DATA_DIR", "MAPWRIGHT_PLUGIN_PATH"])
def test_a_daemon_with_other_folders_is_refused_and_left_running(daemon, tmp_path, variable):
    other = daemon.env | {variable: str(tmp_path / "other")}
    for words in ("campaign", "create", "Vale"), ("web",):
        said = daemon.cli(*words, env=other, status=1).stderr
        assert variable in said and daemon.env[variable] in said and other[variable] in said
    assert daemon.json("campaign", "list")["campaigns"] == []
    assert daemon.env[variable] in daemon.cli("status", env=other).stdout
    (tmp_path / "other").symlink_to(daemon.env[variable])
    daemon.cli("campaign", "list", env=daemon.env | {variable: "./other/"})


def test_only_the_gm_at_the_machine_is_told_the_folders(daemon, table):
    assert daemon.connect().call("hello")["dataDir"] == str(daemon.data)
    token = table.connection.call("access.create", role="gm")["token"]
    for hello in {"role": "player"}, {"guest": True}, {"token": token}:
        assert not {"dataDir", "pluginPath"} & daemon.connect().call("hello", **hello).keys()


@pytest.fixture
def newer(unstarted):
    """The real programs, with a higher version written over their own."""
    build = unstarted.home / "newer"
    for name in "cli/mapwright", "daemon/mapwrightd", "protocol/libmapwright-client.so.1":
        (build / name).parent.mkdir(parents=True)
        (build / name).write_bytes(
            (BUILD / name).read_bytes().replace(VERSION.encode(), NEWER.encode())
        )
        (build / name).chmod(0o700)
    for name in "base", "core", "plugins":
        (build / name).symlink_to(BUILD / name)

    def run(*words):
        command = [build / "cli/mapwright", *words]
        options = {"cwd": unstarted.folder, "env": unstarted.env, "capture_output": True}
        return subprocess.run(command, text=True, timeout=60, **options)

    run.daemon = build / "daemon/mapwrightd"
    return run


def test_an_older_daemon_is_replaced_once_it_is_idle(daemon, newer):
    tab = daemon.connect()
    tab.call("campaign.create", name="Vale")
    refused = newer("campaign", "list")
    assert refused.returncode == 1 and VERSION in refused.stderr and NEWER in refused.stderr
    assert tab.call("hello")["version"] == VERSION
    tab.close()
    assert newer("generate", "dungeon", "--seeds", "1..4", "-o", "out/").returncode == 0
    old, daemon.process = daemon.process, None
    assert old.wait(60) == 0
    # A newer daemon serves older programs.
    assert daemon.json("campaign", "show", "vale")["name"] == "Vale"
    assert daemon.json("status")["version"] == NEWER


def test_an_older_daemon_that_comes_back_is_refused(unstarted, newer):
    newer.daemon.unlink()
    newer.daemon.symlink_to(DAEMON)
    said = newer("campaign", "list").stderr
    assert VERSION in said and NEWER in said and "started again" in said
