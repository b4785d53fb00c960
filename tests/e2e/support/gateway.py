"""A real gateway in front of a test's daemon, and WebSockets to it."""

import http.client
import itertools
import json
import subprocess
from urllib.parse import parse_qs, urlsplit

import websocket

from .daemon import PATIENCE, Connection
from .places import CLI


class Tab(Connection):
    def __init__(self, port, **options):
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}/socket",
            timeout=PATIENCE,
            skip_utf8_validation=True,
            http_no_proxy=["*"],
            **options,
        )
        self.ids = itertools.count(1)
        self.replies = {}
        self.notifications = []

    def close(self):
        self.socket.close()

    def send(self, method, /, **params):
        request = self.request(method, **params)
        self.socket.send(json.dumps(request, default=str, indent=1))
        return request["id"]

    def read(self):
        try:
            text = self.socket.recv()
        except websocket.WebSocketConnectionClosedException:
            text = ""
        if not text:
            raise ConnectionError("the gateway closed the socket")
        return json.loads(text)


class Gateway:
    def __init__(self, daemon, *words):
        self.process = subprocess.Popen(
            [CLI, "web", "--port", "0", *words], env=daemon.env, stdout=subprocess.PIPE, text=True
        )
        self.url = urlsplit(self.process.stdout.readline().strip())
        self.token = parse_qs(self.url.fragment)["token"][0]
        self.tabs = []

    def open(self, **options):
        self.tabs.append(Tab(self.url.port, **options))
        return self.tabs[-1]

    def join(self, token=None):
        tab = self.open()
        tab.ask("hello", token=token or self.token)
        return tab

    def fetch(self, method, path, body=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=PATIENCE)
        connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def stop(self):
        for tab in self.tabs:
            tab.socket.shutdown()
        self.process.terminate()
        assert self.process.wait(PATIENCE) == 0
