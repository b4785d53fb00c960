#!/usr/bin/env python3
"""A whole client: it starts a campaign, edits it, and keeps a replica from notifications alone.

Start the daemon with `mapwright serve`, then run this.
"""

import itertools
import json
import os
import socket
from typing import Any


class Client:
    def __init__(self, name: str) -> None:
        runtime = os.environ.get("XDG_RUNTIME_DIR") or os.path.expanduser("~/.cache")
        connection = socket.socket(socket.AF_UNIX)
        connection.connect(os.environ.get("MAPWRIGHT_SOCKET") or f"{runtime}/mapwright/socket")
        self.stream = connection.makefile("rw", encoding="utf-8")
        self.ids = itertools.count(1)
        self.replica: dict[tuple[Any, ...], Any] = {}
        self.call("hello", client=name)

    def call(self, method: str, **params: Any) -> Any:
        request = {"jsonrpc": "2.0", "id": next(self.ids), "method": method, "params": params}
        print(json.dumps(request), file=self.stream, flush=True)
        while "id" not in (message := json.loads(self.stream.readline())):
            if message["method"] == "campaign.changed":
                self.follow(message["params"])
        if "error" in message:
            raise RuntimeError(message["error"]["message"])
        return message["result"]

    def follow(self, change: Any) -> None:
        if change.get("snapshot"):
            self.replica.clear()
        for item in change["changes"]:
            if "value" in item:
                self.replica[tuple(item["path"])] = item["value"]
            for x, y, *runs in item.get("rows", []):
                for run in runs:
                    index, count = run if isinstance(run, list) else (run, 1)
                    for _ in range(count):
                        self.replica[(*item["path"], x, y)] = item["palette"][index]
                        x += 1


if __name__ == "__main__":
    client = Client("example")
    campaign = client.call("campaign.create", name="Example")["campaign"]
    client.call("campaign.subscribe", campaign=campaign)
    node = client.call("node.generate", campaign=campaign, archetype="dungeon", seed=7)["node"]
    ops = [
        {"op": "paint", "node": node, "x": 3, "y": 4, "tile": "water"},
        {"op": "note", "node": node, "x": 3, "y": 4, "text": "Something glints below"},
    ]
    client.call("campaign.apply", campaign=campaign, ops=ops)
    print(client.replica["paint", node, "1", 3, 4], client.replica["cells", node, "3,4"])
    client.call("campaign.undo", campaign=campaign)
    print(client.replica["cells", node, "3,4"])
