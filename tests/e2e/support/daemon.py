"""A real daemon, and connections to it."""

import base64
import itertools
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import jsonschema

from .places import CLI, DAEMON

PATIENCE = 120
# The fuzzers begin from the requests that are kept there.
RECORDS = os.environ.get("MAPWRIGHT_RECORD")


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return outcome


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Refusal(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.message = error["message"]
        self.code = error["code"]
        self.kind = error["data"]["kind"]
        self.plugin = error["data"].get("plugin")


class Connection:
    """Every result of `call` is checked against what rpc.discover promises."""

    schemas = {}

    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        try:
            self.socket.connect(str(path))
        except OSError:
            self.socket.close()
            raise
        self.name = uuid.uuid4().hex
        self.lines = self.socket.makefile("rb")
        self.ids = itertools.count(1)
        self.replies = {}
        self.notifications = []

    def close(self):
        self.lines.close()
        self.socket.close()

    def request(self, method, /, **params):
        return {"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}

    def send(self, method, /, **params):
        request = self.request(method, **params)
        line = json.dumps(request, default=str).encode() + b"\n"
        self.socket.sendall(line)
        if RECORDS and len(line) < 1 << 16:
            with Path(RECORDS, self.name).open("ab") as record:
                record.write(line)
        return request["id"]

    def read(self):
        line = self.lines.readline()
        if not line.endswith(b"\n"):
            raise ConnectionError("the daemon closed the connection")
        return json.loads(line)

    def exchange(self, line):
        self.socket.sendall(line + b"\n")
        return self.read()

    def take_one(self):
        message = self.read()
        if "method" in message:
            self.notifications.append(message)
        else:
            self.replies[message["id"]] = message

    def result(self, request):
        while request not in self.replies:
            self.take_one()
        reply = self.replies.pop(request)
        if "error" in reply:
            raise Refusal(reply["error"])
        return reply["result"]

    def ask(self, method, /, **params):
        return self.result(self.send(method, **params))

    def call(self, method, /, **params):
        if not self.schemas:
            for each in self.ask("rpc.discover")["methods"]:
                self.schemas[each["name"]] = jsonschema.Draft7Validator(each["result"]["schema"])
        result = self.ask(method, **params)
        self.schemas[method].validate(result)
        return result

    def refusal(self, method, /, **params):
        try:
            result = self.ask(method, **params)
        except Refusal as refusal:
            return refusal
        raise AssertionError(f"{method} succeeded: {result}")

    def generate(self, archetype, format, **params):
        result = self.ask(
            "map.generate", archetype=archetype, outputs=[{"format": format}], **params
        )
        return contents(result)


def contents(result):
    return base64.b64decode(result["files"][0]["data"])


def inline(data, name="input"):
    if not isinstance(data, bytes):
        data = json.dumps(data).encode()
    return {"path": name, "data": base64.b64encode(data).decode()}


class Clients:
    """Connections and commands to a daemon, from a test's folder."""

    def __init__(self, folder, socket, env):
        self.folder, self.socket, self.env = folder, socket, env
        self.connections = []

    def connect(self, **hello):
        connection = Connection(self.socket)
        self.connections.append(connection)
        if hello:
            connection.call("hello", **hello)
        return connection

    def cli(self, *words, status=0, **options):
        options = {"capture_output": True, "text": True, "env": self.env} | options
        done = subprocess.run([CLI, *map(str, words)], cwd=self.folder, timeout=PATIENCE, **options)
        assert status is None or done.returncode == status, done.stderr
        return done

    def json(self, *words, **options):
        return json.loads(self.cli(*words, "--json", **options).stdout)

    def disconnect(self):
        while self.connections:
            self.connections.pop().close()


class Daemon(Clients):
    def __init__(self, folder):
        # A socket's path must be short.
        self.home = Path(tempfile.mkdtemp(prefix="mw-"))
        self.plugins = self.home / "plugins"
        self.data = self.home / "data"
        self.log = self.home / "log"
        self.plugins.mkdir()
        self.process = None
        env = os.environ | {
            "MAPWRIGHT_SOCKET": str(self.home / "socket"),
            "MAPWRIGHT_DATA_DIR": str(self.data),
            "MAPWRIGHT_PLUGIN_PATH": str(self.plugins),
            "G_DEBUG": "fatal-criticals",
        }
        super().__init__(folder, self.home / "socket", env)

    def spawn(self, *flags, **options):
        with self.log.open("ab") as log:
            return subprocess.Popen([DAEMON, *flags], env=self.env, stderr=log, **options)

    def start(self, *flags, **options):
        self.process = self.spawn(*flags, **options)
        wait_until(self.answers)
        return self

    def answers(self):
        assert not self.process or self.process.poll() is None, self.log.read_text()
        try:
            Connection(self.socket).close()
        except (FileNotFoundError, ConnectionError):
            return False
        return True

    def forget_campaigns(self):
        connection = self.connect()
        for each in connection.ask("campaign.list")["campaigns"]:
            connection.ask("campaign.delete", campaign=each["campaign"])
        for file in self.data.glob("campaigns/*.deleted*"):
            file.unlink()
        self.disconnect()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process = None

    def stop(self):
        process, self.process = self.process, None
        process.terminate()
        assert process.wait(PATIENCE) == 0, self.log.read_text()

    def dispose(self):
        try:
            self.disconnect()
            if self.process:
                self.stop()
            else:
                self.cli("stop", status=None)
        finally:
            shutil.rmtree(self.home)
