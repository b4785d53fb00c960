"""JSON-RPC, its limits, progress and cancellation."""

import json
import subprocess

import jsonschema
import pytest

from support.daemon import Refusal, wait_until
from support.places import ROOT, TEST_PLUGINS


@pytest.fixture
def puppeteer(client):
    client.call("plugins.load", path=TEST_PLUGINS / "puppet-1.so")
    return client


def perform(client, act, **more):
    return client.send(
        "map.generate", archetype="puppet-generator", options={"act": act}, outputs=[], **more
    )


def test_socat_is_a_client(daemon):
    request = '{"jsonrpc":"2.0","id":"a","method":"plugins.list"}'
    words = ["socat", "-t", "60", "-", f"UNIX-CONNECT:{daemon.socket}"]
    reply = json.loads(subprocess.check_output(words, input=request, text=True))
    kinds = {plugin["kind"] for plugin in reply["result"]["plugins"]}
    assert reply["id"] == "a" and kinds == {"loader", "generator", "optimizer", "renderer"}


@pytest.mark.parametrize(
    ("line", "code", "kind"),
    [
        (b"{nope", -32700, "parse"),
        (b'"\xff"', -32700, "parse"),
        (b'{"jsonrpc":"2.0","id":1,"method":"hello"} {}', -32700, "parse"),
        (b"7", -32600, "invalid-request"),
        (b"[]", -32600, "invalid-request"),
        (b'{"id":1,"method":"hello"}', -32600, "invalid-request"),
        (b'{"jsonrpc":"2.0","id":{},"method":"hello"}', -32600, "invalid-request"),
        (b'{"jsonrpc":"2.0","id":1,"method":"helo"}', -32601, "unknown-method"),
        (b'{"jsonrpc":"2.0","id":1,"method":"hello","params":[1]}', -32602, "invalid-params"),
        (b'{"jsonrpc":"2.0","id":1,"method":"hello","params":{"x":1}}', -32602, "invalid-params"),
        (b"[" * 1_000_000, -32000, "limit"),
        (b"[" + b"1," * 256 + b"1]", -32000, "limit"),
        (b" " * ((64 << 20) + 1), -32000, "limit"),
    ],
    ids=lambda value: value[:24].decode("latin-1") if isinstance(value, bytes) else None,
)
def test_a_bad_line_is_answered_and_the_connection_goes_on(client, line, code, kind):
    error = client.exchange(line)["error"]
    assert (error["code"], error["data"]["kind"]) == (code, kind)
    assert client.call("hello")["protocol"] == 1


def test_a_batch_gets_one_line_without_its_notifications(client):
    batch = [
        client.request("hello"),
        {"jsonrpc": "2.0", "method": "hello"},
        client.request("map.generate", archetype="dungeon", seed=3, outputs=[]),
    ]
    replies = {
        reply["id"]: reply["result"] for reply in client.exchange(json.dumps(batch).encode())
    }
    assert replies.keys() == {1, 2} and replies[2]["seed"] == 3


def test_more_requests_than_may_be_open_are_all_answered(client):
    jobs = [
        client.send("map.generate", archetype="dungeon", seed=seed, size="8x8", outputs=[])
        for seed in range(600)
    ]
    assert [client.result(job)["seed"] for job in jobs] == list(range(600))


def test_discover_holds_valid_schemas_and_the_manual_names_every_method(client):
    document = client.call("rpc.discover")
    manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
    for method in document["methods"] + document["x-notifications"]:
        assert f"`{method['name']}`" in manual
        for param in method["params"]:
            jsonschema.Draft7Validator.check_schema(param["schema"])
    for op in document["x-ops"]:
        assert f"`{op['name']}`" in manual
        jsonschema.Draft7Validator.check_schema(op["schema"])


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_a_lowered_role_stays_low(daemon, client, role):
    lowered = daemon.connect(role=role)
    assert lowered.refusal("hello", role="gm").kind == "forbidden"
    for method in client.call("rpc.discover")["methods"]:
        if method["x-role"] == "gm":
            assert lowered.refusal(method["name"]).kind == "forbidden"
        else:
            assert '"format": "path"' not in json.dumps(method["params"])


def test_a_relative_path_needs_a_folder_to_start_from(client, tmp_path):
    job = {"archetype": "dungeon", "outputs": [{"path": "a.txt"}]}
    assert "cwd" in client.refusal("map.generate", **job).message
    client.call("map.generate", cwd=tmp_path, **job)
    assert (tmp_path / "a.txt").exists()


@pytest.mark.own_daemon
def test_progress_comes_to_those_who_ask(puppeteer):
    puppeteer.result(perform(puppeteer, "report"))
    assert not puppeteer.notifications
    job = perform(puppeteer, "report", progress=True)
    puppeteer.result(job)
    reports = [each["params"] for each in puppeteer.notifications]
    assert {report["id"] for report in reports} == {job}
    assert [each["fraction"] for each in reports if each["stage"] == "reporting"] == [
        0.25,
        0.5,
        0.75,
    ]


@pytest.mark.own_daemon
def test_running_and_queued_jobs_are_cancelled_by_their_own_client_alone(daemon, puppeteer):
    jobs = [perform(puppeteer, "spin") for _ in range(70)]
    wait_until(lambda: puppeteer.call("daemon.status")["jobs"]["running"])
    assert daemon.connect().call("job.cancel", id=jobs[0]) == {"found": False}
    for job in reversed(jobs):
        assert puppeteer.call("job.cancel", id=job) == {"found": True}
        with pytest.raises(Refusal) as refusal:
            puppeteer.result(job)
        assert refusal.value.kind == "cancelled"


@pytest.mark.own_daemon
def test_one_clients_jobs_leave_a_worker_free_and_end_when_it_leaves(daemon, puppeteer):
    other = daemon.connect()
    for _ in range(70):
        perform(puppeteer, "spin")
    wait_until(lambda: other.call("daemon.status")["jobs"]["queued"])
    assert other.generate("dungeon", "text", size="8x8")
    puppeteer.close()
    wait_until(lambda: other.call("daemon.status")["jobs"] == {"running": 0, "queued": 0})
