"""An invitation's QR code decodes to a link that a phone can open, or there is none."""

import base64
import re
import stat
import subprocess

import pytest
from PIL import Image

from support.gateway import Gateway

pytestmark = pytest.mark.own_daemon

PROXY = "https://maps.example.org"


def scan(path):
    words = ["zbarimg", "--quiet", "--raw", "--nodbus", path]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout.strip()


def photograph(lines, path):
    """Saves lines of half blocks as a terminal shows them."""
    rows = [re.sub(r"\x1b\[[\d;]*m", "", line) for line in lines]
    picture = Image.new("L", (len(rows[0]), 2 * len(rows)))
    picture.putdata([255 * (c not in dark) for row in rows for dark in ("▀█", "▄█") for c in row])
    picture.resize((picture.width * 6, picture.height * 6), Image.Resampling.NEAREST).save(path)
    return path


@pytest.fixture
def invite(daemon, game):
    game.field("a", 9, 9)
    game.character("Ada")
    return lambda *words, **options: daemon.cli("access", "invite", game.id, *words, **options)


def test_the_terminal_and_the_file_hold_the_same_link(daemon, client, invite, tmp_path):
    *code, url = invite("Ada", "--address", PROXY).stdout.splitlines()
    (grant,) = client.call("access.list")["tokens"]
    assert grant["role"] == "player" and url == f"{PROXY}/#token={grant['token']}"
    assert scan(photograph(code, tmp_path / "screen.png")) == url

    # The GM's own address, pasted whole, must not pass on the GM's token.
    path = tmp_path / "ada.png"
    pasted = "https://gm:secret@maps.example.org/?a=b#token=0123&campaign=x"
    assert invite("ada", "--address", pasted, "-o", path).stdout.strip() == url
    assert scan(path) == url and stat.S_IMODE(path.stat().st_mode) == 0o600
    assert invite("ada", "--address", PROXY, "-o", "-", text=False).stdout == path.read_bytes()

    watcher = invite("--address", PROXY).stdout.split("=")[-1].strip()
    assert daemon.connect().call("hello", token=watcher)["role"] == "spectator"
    assert grant["token"] not in daemon.log.read_text()


def test_there_is_no_code_for_an_address_that_only_this_machine_opens(daemon, invite):
    assert "not being served" in invite(status=1).stderr
    for host in ("localhost:7411", "a.LOCALHOST", "127.0.0.9", "[::1]:80", "0.0.0.0"):
        done = invite("--address", f"http://{host}", status=1)
        assert "a phone cannot open" in done.stderr and not done.stdout
    gateway = Gateway(daemon)
    assert f"a phone cannot open http://{gateway.url.netloc}/," in invite(status=1).stderr
    gateway.process.kill()
    gateway.process.wait()
    assert "not being served" in invite(status=1).stderr


def test_a_gateway_on_the_network_lends_its_address(daemon, client, tmp_path):
    token = client.call("access.create", role="gm")["token"]
    gateways = [Gateway(daemon), Gateway(daemon, "--listen", "0.0.0.0")]
    for address in ({}, {"address": "http://localhost:7411/"}):
        link = client.call("access.link", token=token, qr=True, **address)
        assert link["url"] == f"http://{gateways[1].url.netloc}/#token={token}"
    (tmp_path / "code.png").write_bytes(base64.b64decode(link["png"]))
    assert scan(tmp_path / "code.png") == link["url"]
    assert client.call("access.link", token=token, address=PROXY)["url"].startswith(PROXY)
    for gateway in gateways:
        gateway.stop()


def test_bad_input_is_refused(invite):
    assert 'no character "Eve"' in invite("Eve", "--address", PROXY, status=1).stderr
    assert ".png" in invite("--address", PROXY, "-o", "code.svg", status=2).stderr
    for address in ("maps.example.org", "ftp://a", "http://", "http://" + "a" * 400):
        assert "expected one such as" in invite("--address", address, status=2).stderr
