"""What players and spectators are sent."""

import itertools
import json
import random

import pytest

from support.campaigns import cells
from support.daemon import Refusal
from support.play import Game

OPEN = {
    "hello", "rpc.discover", "job.cancel", "campaign.get", "campaign.subscribe",
    "campaign.unsubscribe", "node.get", "node.render", "data.get", "presence.set", "presence.list",
    "party.get", "party.exits", "party.move", "party.leave", "catalog.get", "node.art",
    "node.draw", "campaign.ping",
}  # fmt: skip


def test_only_these_methods_are_open_to_others_than_the_gm(client):
    methods = client.call("rpc.discover")["methods"]
    assert {method["name"] for method in methods if method["x-role"] != "gm"} == OPEN


def set_scene(game, secret, twist):
    """A vale in a world. All that differs with the arguments is hidden from players."""
    game.field("world", 9, 9)
    game.field("a", 24, 8, parent="world")
    game.field("beyond", 4, 4, parent="world", environ=secret)
    game.link("world", "a", 3, 3)
    game.link("world", "beyond", *((2, 3) if twist else (8, 8)))
    game.character("Ada", note=secret, data=secret)
    game.call("party.split")
    game.put("a", 2, 2)
    game.do("hide", node="world")
    game.do("reveal", node="world", x=3, y=3)
    seen, dark = {"node": "a", "x": 1, "y": 1}, {"node": "a", "x": 20, "y": len(secret)}
    link = {"x": 2, "y": 3} if twist else {"x": 22, "y": 1}
    lair = game.generate(name=secret, seed=len(secret), size="small", parent="a", at=link)
    tile = "lava" if twist else "wall"
    game.apply(
        {"op": "paint", "tile": tile} | dark,
        {"op": "erase", "node": "a", "x": 18, "y": twist},
        {"op": "erase", "node": "world", "x": 3, "y": 2 if twist else 7},
        {"op": "paint", "tile": ("camp", "ruins")[twist], "overlay": True} | seen,
        {"op": "layer.add", "node": "a", "name": secret, "index": 0, "visible": False},
        {"op": "paint", "tile": tile, "layer": secret} | seen,
        {"op": "tile.define", "node": "a", "name": secret},
        {"op": "cell", "note": secret, "poi": "quest", "discoverable": True} | seen,
        {"op": "cell", "span": 2 + twist} | seen,
        {"op": "node.update", "node": "a", "lock": {"requires": secret}},
        {"op": "marker.set", "kind": "creature", "name": secret, "at": dark},
        {"op": "marker.set", "id": "owl", "kind": "creature", "name": "Owl", "at": seen}
        | {"note": secret},
        {"op": "marker.set", "kind": "handout", "name": secret, "text": secret, "at": seen},
        {"op": "marker.set", "kind": "character", "name": secret, "hidden": True, "at": dark},
        {"op": "data.set", "namespace": secret, "key": secret, "value": secret},
        label=secret,
        key=secret,
    )
    return lair


def play(daemon, role, secret, twist):
    """Returns all that the role is sent when it calls every method with every mix of values."""
    game = Game(daemon.connect())
    guest = game.join(daemon, role=role, character="ada")
    guest.call("campaign.subscribe", since=0, presence=True)
    guest.catch_up()
    lair = set_scene(game, secret, twist)
    game.call("campaign.subscribe")
    game.call("presence.set", node=lair)
    values = {
        "campaign": [game.id],
        "node": [None, "a", "world", "beyond", lair, "lich"],
        "character": [None, "lich"],
        "namespace": ["lich"],
        "since": [None, 0, 9],
        "view": [None, "gm"],
        "format": ["png", "svg", "text"],
        "scale": [4],
        "areas": [[{"x": 0, "y": 0, "width": 99, "height": 99}]],
        "preview": [True, None],
        "exit": [None, "north", "fallback"],
        "x": [2, 20],
        "y": [4, 5],
        "key": [None, "lich"],
    }
    sent = []
    for method in guest.connection.call("rpc.discover")["methods"]:
        # Its limit goes by the time.
        if method["name"] == "campaign.ping":
            continue
        names = [param["name"] for param in method["params"] if param["name"] in values]
        for mix in itertools.product(*(values[name] for name in names)):
            params = {name: each for name, each in zip(names, mix, strict=True) if each is not None}
            # To arrive somewhere new is to learn of it.
            if params.get("exit") == "north":
                params["preview"] = True
            try:
                sent.append([method["name"], guest.connection.ask(method["name"], **params)])
            except Refusal as refusal:
                sent.append([method["name"], refusal.kind, refusal.message.replace(lair, "LAIR")])
    sent += guest.connection.notifications
    return [json.dumps(each).replace(f'"{game.id}"', "ID") for each in sent]


@pytest.mark.parametrize("role", ["player", "spectator"])
@pytest.mark.own_daemon
def test_campaigns_that_differ_only_in_secrets_look_the_same(daemon, role):
    first, second = play(daemon, role, "lich", 0), play(daemon, role, "dragon", 1)
    assert first == second
    text = "".join(first)
    assert all(word in text for word in ("grass", "Ada", "Owl", '"format": "art-png"'))
    assert ('"moved": true' in text) == (role == "player")


def test_creatures_show_while_a_traveller_sees_them(daemon, game):
    game.field("a", 20, 5)
    game.character("Ada")
    game.do("marker.set", kind="creature", name="Wolf", at={"node": "a", "x": 10, "y": 0})
    game.do("reveal", node="a")
    player = game.player(daemon)

    def seen():
        return {marker["name"] for marker in player.call("campaign.get")["markers"]} - {"Ada"}

    game.put("a", 8, 1)
    assert seen() == set()
    game.put("a", 8, 0)
    assert seen() == {"Wolf"}
    game.call("party.split")
    game.put("a", 0, 0)
    assert seen() == set()
    game.put("a", 11, 1, character="ada")
    assert seen() == {"Wolf"}


def test_a_point_shows_once_it_is_discovered(daemon, game):
    game.field("a", 5, 5)
    game.do("paint", node="a", x=2, y=2, tile="ruins", overlay=True)
    game.do("cell", node="a", x=2, y=2, poi="landmark", discoverable=True)
    game.put("a", 2, 3)
    player = game.player(daemon)
    assert player.stack("a", 2, 2) == ["grass-1"]
    game.move(2, 2)
    assert player.stack("a", 2, 2) == ["grass-1", "ruins"]
    assert player.call("node.get", node="a")["cells"] == {"2,2": {"poi": "landmark"}}


@pytest.mark.own_daemon
def test_a_player_who_was_away_sees_what_the_gms_preview_shows(daemon, game):
    game.generate(archetype="world", size="medium", depth=2)
    present, away = game.player(daemon), game.player(daemon)
    for each in (present, away):
        each.call("campaign.subscribe", since=0)
        each.catch_up()
    away.call("campaign.unsubscribe")
    rng = random.Random(1)
    for turn in range(40):
        node = game.where()[0]
        if turn % 5 == 4 and game.exits():
            game.call("party.leave", exit=rng.choice(list(game.exits())))
        elif doors := list(game.plane(node, "links")):
            game.move(*rng.choice(doors))
        if turn % 7 == 0:
            game.do("hide", node=node, x=3, y=3, radius=3)
        if turn % 11 == 0:
            game.call("campaign.undo")
    away.call("campaign.subscribe", since=away.revision)
    assert away.catch_up() == present.catch_up()
    preview = game.call("campaign.get", view="players")
    assert preview == away.call("campaign.get") and len(preview["nodes"]) > 3
    for node in preview["nodes"]:
        shown = game.call("node.get", node=node["id"], view="players")
        assert shown == away.call("node.get", node=node["id"])
        assert {at for at, _ in cells(shown["revealed"])} == {
            key[2:] for key in away.replica if key[:2] == ("revealed", node["id"])
        }
    # A daemon that builds the view afresh gets what this one has kept up.
    daemon.stop()
    fresh = game.join(daemon.start(), role="player")
    fresh.call("campaign.subscribe", since=0)
    assert fresh.catch_up() == present.replica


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
