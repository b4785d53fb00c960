"""The gateway lets in only its own page, and only a token gives a browser a role."""

import json
import socket

import pytest
import websocket

from support.gateway import Gateway

pytestmark = pytest.mark.own_daemon

HELLO_BYTES = 4 << 10
MESSAGE_BYTES = 64 << 20


def send_padded(tab, size, frames, method, **params):
    """Sends a request as a message of `size` bytes in `frames` frames, and returns its id."""
    request = tab.request(method, **params)
    text = json.dumps(request).encode().rjust(size)
    for i in range(frames):
        part = text[size * i // frames : size * (i + 1) // frames]
        opcode = websocket.ABNF.OPCODE_CONT if i else websocket.ABNF.OPCODE_TEXT
        frame = websocket.ABNF.create_frame(part, opcode, fin=int(i == frames - 1))
        tab.socket.sock.sendall(frame.format())
    return request["id"]


def assert_closed(tab):
    with pytest.raises(ConnectionError):
        while True:
            assert "result" not in tab.read()


def test_it_listens_on_loopback_and_keeps_the_gms_address(daemon, gateway, table):
    assert gateway.url.hostname == "127.0.0.1" and len(gateway.token) == 32
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", gateway.url.port))
    second = Gateway(daemon, "--listen", "127.0.0.2", table.id)
    assert second.url.hostname == "127.0.0.2"
    assert second.url.fragment == f"token={gateway.token}&campaign={table.id}"
    second.stop()
    assert "no campaign" in daemon.cli("web", "nope", status=1).stderr
    assert "in use" in daemon.cli("web", "--port", gateway.url.port, status=1).stderr
    daemon.cli("web", "--port", "70000", status=2)


def test_the_page_comes_under_a_strict_policy(gateway):
    page = gateway.fetch("GET", "/")
    policy = page.getheader("Content-Security-Policy")
    assert page.status == 200 and page.getheader("Content-Type").startswith("text/html")
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert gateway.token.encode() not in page.body
    assert gateway.fetch("POST", "/", b"x").status == 405
    for path in ["/nothing", "/../meson.build", "/%2e%2e/page.c"]:
        assert gateway.fetch("GET", path).status in (400, 404)


def test_a_strange_host_or_origin_is_refused(daemon, gateway):
    port = gateway.url.port
    for path in ["/", "/api/health", "/socket"]:
        assert gateway.fetch("GET", path, Host=f"other.example:{port}").status == 403
    assert gateway.fetch("GET", "/api/health", Host=f"LocalHost:{port}").status == 200
    for options in [
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": f"http://127.0.0.1:{port + 1}"},
        {"origin": "http://other.example", "host": "other.example"},
    ]:
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            gateway.open(**options)
    named = Gateway(daemon, "--host", "table.example")
    tab = named.open(origin="https://table.example", host="table.example")
    assert tab.ask("hello", token=named.token)["role"] == "gm"
    named.stop()


@pytest.mark.parametrize(
    "method, params",
    [
        ("hello", {"token": "0" * 32}),
        ("hello", {"token": ""}),
        ("hello", {}),
        ("hello", {"role": "gm"}),
        ("hello", {"tokn": "misspelt"}),
        ("campaign.list", {}),
    ],
)
def test_nothing_is_done_without_a_token(gateway, client, method, params):
    tab = gateway.open()
    first = tab.request(method, **params)
    behind = tab.request("campaign.create", name="Intruder")
    tab.socket.sock.sendall(
        b"".join(
            websocket.ABNF.create_frame(json.dumps(each), websocket.ABNF.OPCODE_TEXT).format()
            for each in [first, behind]
        )
    )
    assert "error" in tab.read()
    assert_closed(tab)
    assert client.call("campaign.list")["campaigns"] == []


def test_a_guest_may_send_only_a_short_message(gateway):
    tab = gateway.open()
    tab.send("hello", token=gateway.token, client="x" * 5000)
    assert_closed(tab)
    assert gateway.join().refusal("campaign.get", campaign="x" * 3_000_000).kind == "not-found"


@pytest.mark.parametrize("frames", [1, 8])
def test_a_hello_may_fill_its_limit_and_no_more(gateway, frames):
    tab = gateway.open()
    hello = send_padded(tab, HELLO_BYTES, frames, "hello", token=gateway.token)
    assert tab.result(hello)["role"] == "gm"
    tab = gateway.open()
    with pytest.raises(ConnectionError):
        tab.result(send_padded(tab, HELLO_BYTES + 1, frames, "hello", token=gateway.token))


@pytest.mark.parametrize("frames", [1, 8])
@pytest.mark.parametrize("size", [(128 << 10) + 1, MESSAGE_BYTES])
def test_a_long_message_arrives_whole(gateway, size, frames):
    tab = gateway.join()
    made = tab.result(send_padded(tab, size, frames, "campaign.create", name="Long"))
    assert tab.call("campaign.get", campaign=made["campaign"])["name"] == "Long"


@pytest.mark.parametrize("frames", [1, 8])
def test_a_message_over_the_limit_closes_the_tab(gateway, frames):
    tab = gateway.join()
    with pytest.raises(ConnectionError):
        tab.result(send_padded(tab, MESSAGE_BYTES + 1, frames, "campaign.create", name="Long"))
    assert gateway.join().call("campaign.list")["campaigns"] == []


def test_a_tab_follows_a_campaign_and_outlives_the_daemon(daemon, gateway, table):
    table.apply({"op": "node.create", "name": "A", "width": 4, "height": 4})
    tab = gateway.join()
    revision = tab.call("campaign.subscribe", campaign=table.id)["revision"]
    table.apply({"op": "paint", "node": "A", "x": 1, "y": 1, "tile": "wall"})
    assert tab.read()["params"]["revision"] == revision + 1
    daemon.kill()
    assert_closed(tab)
    assert gateway.join().call("campaign.get", campaign=table.id)["revision"] == revision + 1


def test_a_tab_that_reads_late_still_gets_every_reply(gateway):
    tab = gateway.join()
    asked = [tab.send("catalog.get") for _ in range(24)]
    assert len({tab.result(each)["sheet"] for each in asked}) == 1


def test_revoking_closes_a_tab(gateway, table):
    token = gateway.join().call("access.create", role="spectator", campaign=table.id)["token"]
    tab = gateway.join(token)
    gateway.join().call("access.revoke", token=token)
    assert_closed(tab)
    assert gateway.open().refusal("hello", token=token).kind == "forbidden"
