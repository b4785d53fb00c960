"""What players and spectators are sent."""

import json

import pytest

from support.campaigns import Table
from support.daemon import Refusal

OPEN = {
    "hello", "rpc.discover", "job.cancel", "campaign.get", "campaign.subscribe",
    "campaign.unsubscribe", "node.get", "data.get", "presence.set", "presence.list",
}  # fmt: skip


def test_only_these_methods_are_open_to_others_than_the_gm(client):
    methods = client.call("rpc.discover")["methods"]
    assert {method["name"] for method in methods if method["x-role"] != "gm"} == OPEN


def play(daemon, role, secret, tile):
    """Returns all that the role is sent of a campaign whose hidden things follow the arguments."""
    table = Table(daemon.connect())
    table.add("a")
    guest = table.join(daemon, role=role)
    guest.call("campaign.subscribe", since=0, presence=True)
    guest.catch_up()
    table.call("campaign.subscribe")
    seen, dark = {"node": "a", "x": 1, "y": 1}, {"node": "a", "x": 6, "y": len(secret)}
    lair = table.generate(name=secret, seed=len(secret), parent="a", at={"x": 1, "y": 1})
    table.apply(
        {"op": "paint", "tile": tile} | dark,
        {"op": "layer.add", "node": "a", "name": secret, "index": 0, "visible": False},
        {"op": "paint", "tile": tile, "layer": secret} | seen,
        {"op": "paint", "tile": "grass"} | seen,
        {"op": "tile.define", "node": "a", "name": secret},
        {"op": "cell", "note": secret, "poi": "quest", "discoverable": True} | seen,
        {"op": "node.update", "node": "a", "lock": {"requires": secret}},
        {"op": "marker.set", "kind": "creature", "name": secret, "at": dark},
        {"op": "marker.set", "kind": "handout", "name": secret, "text": secret, "at": seen},
        {"op": "marker.set", "kind": "character", "name": "Ada", "note": secret, "data": secret},
        {"op": "data.set", "namespace": secret, "key": secret, "value": secret},
        {"op": "reveal", "width": 2} | seen,
        label=secret,
        key=secret,
    )
    table.call("presence.set", node=lair)
    sent = []
    values = {"campaign": table.id, "namespace": secret}
    for method in guest.connection.call("rpc.discover")["methods"]:
        for node in "a", lair, secret:
            names = {param["name"] for param in method["params"]}
            params = {
                key: value for key, value in (values | {"node": node}).items() if key in names
            }
            try:
                sent.append(guest.connection.ask(method["name"], **params))
            except Refusal as refusal:
                sent.append(refusal.message.replace(f'"{node}"', "NODE"))
    return json.dumps([sent, guest.connection.notifications]).replace(f'"{table.id}"', "ID")


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_campaigns_that_differ_only_in_secrets_look_the_same(daemon, role):
    first, second = play(daemon, role, "lich", "lava"), play(daemon, role, "dragon", "throne")
    assert first == second and "grass" in first and "Ada" in first


def test_what_is_hidden_again_is_taken_back_and_not_replayed(daemon, table):
    table.add("a")
    lair = table.generate(name="Lair", parent="a", at={"x": 1, "y": 1})
    table.do("reveal", node="a")
    player = table.join(daemon, role="player")
    player.call("campaign.subscribe", since=0)
    before = dict(player.catch_up())
    table.do("reveal", node=lair)
    assert player.catch_up()["links", "a", 1, 1] == lair
    assert player.replica["nodes", lair]["name"] == "Lair"
    table.call("campaign.undo")
    assert player.catch_up() == before
    late = table.join(daemon, role="player")
    late.call("campaign.subscribe", since=4)
    late.connection.take_one()
    assert lair not in json.dumps(late.connection.notifications)


def test_lowering_the_role_ends_a_gms_subscription(daemon, table):
    table.add("a")
    tab = table.join(daemon)
    tab.call("campaign.subscribe")
    tab.send("campaign.subscribe")
    tab.connection.call("hello", role="player")
    table.do("note", node="a", x=0, y=0, text="secret")
    tab.call("campaign.get")
    assert {message["method"] for message in tab.connection.notifications} == {"campaign.closed"}
