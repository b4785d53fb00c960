"""Swapping and supervising real plugin files."""

import os
import shutil
import signal

import pytest

from support.daemon import Refusal, contents, inline, wait_until
from support.maps import gemap
from support.places import BUILD, SANITIZED, TEST_PLUGINS

pytestmark = pytest.mark.own_daemon

FIRST, SECOND = TEST_PLUGINS / "puppet-1.so", TEST_PLUGINS / "puppet-2.so"
KINDS = ["loader", "generator", "optimizer", "renderer"]


def job_for(kind, act="behave"):
    """A request whose output says which edition of that kind of puppet ran."""
    options, source = {"act": str(act)}, inline(gemap("."))
    outputs = [{"format": "gemap"}]
    return {
        "loader": ("map.convert", {"input": inline(f"PUPPET {act}".encode()), "outputs": outputs}),
        "generator": (
            "map.generate",
            {"archetype": "puppet-generator", "options": options, "outputs": outputs},
        ),
        "optimizer": (
            "map.optimize",
            {
                "input": source,
                "optimizer": "puppet-optimizer",
                "options": options,
                "outputs": outputs,
            },
        ),
        "renderer": (
            "map.render",
            {"input": source, "outputs": [{"format": "show", "options": options}]},
        ),
    }[kind]


def start(client, kind, act="behave"):
    method, params = job_for(kind, act)
    return client.send(method, **params)


def edition(client, job):
    return int(contents(client.result(job)).partition(b"edition-")[2][:1])


def editions(client):
    return {edition(client, start(client, kind)) for kind in KINDS}


def ids(client):
    return {plugin["id"] for plugin in client.call("plugins.list")["plugins"]}


def by_cp(daemon, client, source):
    shutil.copyfile(source, daemon.plugins / "puppet.so")


def by_mv(daemon, client, source):
    shutil.copyfile(source, daemon.home / "next.so")
    os.rename(daemon.home / "next.so", daemon.plugins / "puppet.so")


def by_request(daemon, client, source):
    shutil.copyfile(source, daemon.home / "puppet.so")
    client.call("plugins.load", path=daemon.home / "puppet.so")


@pytest.mark.parametrize("install", [by_cp, by_mv, by_request])
@pytest.mark.parametrize("kind", KINDS)
def test_a_swap_serves_at_once_while_a_job_finishes_on_the_old_code(daemon, client, install, kind):
    gate = daemon.home / "gate"
    os.mkfifo(gate)
    install(daemon, client, FIRST)
    under_way = start(client, kind, gate)
    with gate.open("w"):
        install(daemon, client, SECOND)
        assert editions(client) == {2}
    assert edition(client, under_way) == 1


def test_the_folder_is_watched(daemon, client):
    by_mv(daemon, client, FIRST)
    wait_until(lambda: "loaded" in daemon.log.read_text())
    (daemon.plugins / "puppet.so").unlink()
    wait_until(lambda: "is gone" in daemon.log.read_text())
    assert "puppet-generator" not in ids(client)
    assert (
        "no archetype"
        in client.refusal("map.generate", archetype="puppet-generator", outputs=[]).message
    )


def test_no_job_fails_amid_many_swaps(daemon, client):
    by_cp(daemon, client, FIRST)
    assert editions(client) == {1}
    jobs = []
    for turn in range(40):
        jobs += [start(client, kind) for kind in KINDS]
        (by_cp, by_mv)[turn % 3 == 0](daemon, client, (FIRST, SECOND)[turn % 2])
    assert {edition(client, job) for job in jobs} <= {1, 2}
    assert editions(client) == {2}


def test_a_plugin_hides_the_bundled_one_until_it_is_unloaded(daemon, client):
    daemon.cli("plugins", "load", TEST_PLUGINS / "misfit-none.so")
    assert client.generate("dungeon", "text").decode() == "Ψ\n"
    daemon.cli("plugins", "unload", "dungeon")
    assert b"#" in client.generate("dungeon", "text")
    daemon.cli("plugins", "unload", "dungeon")
    assert "dungeon" not in ids(client)
    assert "no plugin" in daemon.cli("plugins", "unload", "dungeon", status=1).stderr


def test_help_lists_a_new_archetype_and_its_options(daemon, client):
    by_cp(daemon, client, FIRST)
    text = daemon.cli("--help").stdout
    assert "puppet-generator: Does as it is told" in text and "lines=0..10000000" in text


def cut(share):
    return lambda: SECOND.read_bytes()[: int(SECOND.stat().st_size * share)]


@pytest.mark.parametrize(
    ("flawed", "cause"),
    [
        (lambda: b"#!/bin/sh\n", "not a shared object"),
        (cut(0), "truncated"),
        (cut(0.3), "truncated"),
        (cut(0.999), "truncated"),
        ((BUILD / "base/libmapwright-base.so").read_bytes, "not a plugin"),
        ((TEST_PLUGINS / "misfit-abi.so").read_bytes, "built for plugin ABI 2"),
        ((TEST_PLUGINS / "misfit-id.so").read_bytes, "id must be"),
        ((TEST_PLUGINS / "misfit-function.so").read_bytes, "needs a render function"),
        ((TEST_PLUGINS / "misfit-crash.so").read_bytes, "while loading it"),
    ],
)
def test_a_flawed_file_is_reported_and_the_last_good_one_serves(daemon, client, flawed, cause):
    path = daemon.plugins / "puppet.so"
    by_cp(daemon, client, FIRST)
    assert editions(client) == {1}
    path.write_bytes(flawed())
    refusal = client.refusal("plugins.load", path=path)
    assert refusal.kind == "plugin-rejected" and cause in refusal.message
    assert daemon.cli("plugins", "list").stderr == f"mapwright: warning: {refusal.message}\n"
    assert editions(client) == {1}
    by_cp(daemon, client, SECOND)
    assert editions(client) == {2} and not client.call("plugins.list")["problems"]


def test_a_file_that_hangs_as_it_loads_holds_up_nothing(unstarted):
    shutil.copy(TEST_PLUGINS / "misfit-hang.so", unstarted.plugins)
    assert b"#" in unstarted.start().connect().generate("dungeon", "text")


@pytest.mark.optimised
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("act", "verdict"),
    [
        ("crash", "plugin-crashed"),
        ("exit", "plugin-crashed"),
        ("spin", "timeout"),
        ("hog", "out-of-memory"),
        ("fail", "invalid-input"),
        ("sulk", "failed"),
    ],
)
def test_a_faulty_plugin_fails_its_own_job_by_name(unstarted, kind, act, verdict):
    if act == "hog" and SANITIZED:
        pytest.skip("a sanitized worker has no memory limit")
    by_cp(unstarted, None, FIRST)
    unstarted.start("--job-seconds", "2" if act == "spin" else "99", "--job-megabytes", "128")
    client, other = unstarted.connect(), unstarted.connect()
    job = start(client, kind, act)
    assert editions(other) == {1}
    with pytest.raises(Refusal) as caught:
        client.result(job)
    assert (caught.value.kind, caught.value.plugin) == (verdict, f"puppet-{kind}")
    assert act == "fail" or f"puppet-{kind}" in caught.value.message
    assert editions(client) == {1}


@pytest.mark.parametrize("act, verdict", [("crash", "plugin-crashed"), ("hang", "timeout")])
def test_of_two_generators_that_run_at_once_the_faulty_one_is_named(unstarted, act, verdict):
    by_cp(unstarted, None, TEST_PLUGINS / "nest.so")
    client = unstarted.start("--job-seconds", "1" if act == "hang" else "99").connect()
    refusal = client.refusal(
        "map.generate", archetype="nest-parent", depth=1, options={"act": act}, outputs=[]
    )
    assert (refusal.kind, refusal.plugin) == (verdict, "nest-culprit")


def test_a_worker_killed_while_idle_costs_nothing(client):
    first = client.generate("dungeon", "text", seed=1)
    for worker in client.call("daemon.status")["workers"]:
        assert worker["pid"] > 0
        os.kill(worker["pid"], signal.SIGKILL)
    assert client.generate("dungeon", "text", seed=1) == first


@pytest.mark.parametrize("act", ["crash", "fail"])
def test_outputs_appear_whole_or_not_at_all(daemon, client, tmp_path, act):
    by_cp(daemon, client, FIRST)
    (tmp_path / "old.show").write_text("as it was")
    outputs = [{"path": "new.txt"}, {"path": "old.show", "options": {"act": act, "lines": 10**6}}]
    client.refusal("map.generate", archetype="dungeon", outputs=outputs, cwd=tmp_path)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.show": "as it was"}


@pytest.mark.parametrize("kind", ["loader", "generator", "optimizer"])
def test_a_plugin_adds_features_of_its_own_and_a_malformed_one_is_named(client, kind):
    client.call("plugins.load", path=str(FIRST))
    made = contents(client.result(start(client, kind, "add-music")))
    listed = client.call("map.features", input=inline(made))["features"]
    assert {"id": "music-1", "kind": "music", "tempo": 90} in listed
    with pytest.raises(Refusal, match='feature "door-1": x is missing'):
        client.result(start(client, kind, "add-door"))
