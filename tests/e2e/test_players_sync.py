"""What players are sent beside the view itself: their revision, pings, and a hidden character."""

import json
import random
import resource
import shutil

import pytest

from support.campaigns import Table, Tally, file_of, random_op
from support.daemon import Refusal
from support.places import ROOT
from support.play import Game


@pytest.fixture
def ada(daemon, game):
    """Ada's player, in a split party on a known field. Nobody has been in the lair."""
    game.field("a", 30, 5)
    game.field("lair", 5, 5)
    game.character("Ada")
    game.character("Bo")
    game.put("a", 1, 1)
    game.do("reveal", node="a", x=0, y=0, width=20, height=5)
    game.call("party.split")
    return game.player(daemon)


def revision(table, **params):
    return table.call("campaign.get", **params)["revision"]


def hide_something(game):
    game.do("note", node="a", x=1, y=1, text=f"secret {revision(game)}")


def heard(table, method=None):
    """Takes the notifications so far, and returns those of one method, or all as they came."""
    table.call("campaign.get")
    messages = list(table.connection.notifications)
    table.connection.notifications.clear()
    return [each["params"] for each in messages if each["method"] == method] if method else messages


def test_a_hidden_edit_shows_in_no_answer_and_sends_nothing(game, ada):
    def answers():
        area = [{"x": 0, "y": 0, "width": 4, "height": 4}]
        return [
            ada.call("campaign.get"),
            ada.call("node.get", node="a"),
            ada.call("node.draw", node="a", areas=area, scale=8),
            ada.call("node.render", format="text"),
            ada.call("party.get"),
            ada.call("party.move", x=2, y=2, preview=True),
            ada.refusal("party.move", x=2, y=2, ifRevision=999).message,
            game.call("campaign.get", view="players"),
            game.call("party.get", view="players"),
        ]

    known = ada.call("campaign.subscribe", presence=True)["revision"]
    before = answers()
    heard(ada)
    hide_something(game)
    game.do("paint", node="a", x=29, y=4, tile="wall")
    game.call("campaign.undo")
    game.call("checkpoint.create", name="now")
    game.do("node.rename", node="lair", name="Den")
    game.call("checkpoint.restore", name="now")
    assert answers() == before and heard(ada) == []
    assert ada.call("party.move", x=2, y=2, ifRevision=known)["revision"] == known + 1
    assert [each["revision"] for each in heard(ada, "campaign.changed")] == [known + 1]
    hide_something(game)
    ada.call("campaign.subscribe", since=known + 1)
    assert heard(ada, "campaign.changed") == []


@pytest.mark.own_daemon
def test_the_players_revision_counts_their_states_whether_or_not_they_are_there(daemon):
    rng = random.Random(1)
    watched, alone = Table(daemon.connect()), Table(daemon.connect())
    for table in watched, alone:
        table.add("a")
        table.call("campaign.subscribe", since=0)
    player = watched.join(daemon, role="player")
    player.call("campaign.subscribe", since=0)
    seen, expected = dict(player.catch_up()), player.revision
    for step in range(200):
        op = random_op(rng, watched.catch_up())
        op |= {"id": f"n{step}"} if op["op"] == "node.create" else {}
        if Tally().attempt([], watched.apply, op):
            alone.apply(op)
        expected += player.catch_up() != seen
        seen = dict(player.replica)
        assert player.revision == expected
    assert 20 < expected < revision(watched) - 20
    daemon.kill()
    assert revision(alone.join(daemon.start(), role="player")) == expected


@pytest.mark.own_daemon
def test_a_failed_commit_takes_no_number_and_a_backup_keeps_it(daemon, game, ada, tmp_path):
    hide_something(game)
    known = ada.call("campaign.subscribe")["revision"]
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    assert game.refusal("campaign.apply", ops=[{"op": "clock.set", "day": 5}]).kind == "io"
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    game.do("clock.set", day=6)
    (change,) = heard(ada, "campaign.changed")
    assert (change["revision"], change["changes"][0]["value"]["day"]) == (known + 1, 6)
    game.call("campaign.export", path=tmp_path / "backup")
    copy = game.connection.call("campaign.import", path=tmp_path / "backup")["campaign"]
    assert revision(Table(game.connection, copy), view="players") == known + 1


@pytest.mark.own_daemon
def test_a_player_of_a_version_1_file_resumes_by_snapshot(daemon, table):
    old = Table(table.connection, "old")
    shutil.copy(ROOT / "tests/fixtures/campaign-v1.sqlite", file_of(daemon, old))
    player, last = old.join(daemon, role="player"), revision(old)
    assert player.call("campaign.subscribe", since=last)["revision"] == last + 1
    assert player.catch_up() == player.state() and player.snapshots == 1
    for _ in range(3):
        old.apply()
    daemon.kill()
    assert revision(old.join(daemon.start(), role="player")) == last + 1


def test_a_key_is_its_users_own_and_repeats_their_revision(daemon, game, ada):
    hide_something(game)
    game.move(1, 2, key="k")
    first = ada.call("party.move", x=3, y=3, key="k")
    assert (first["x"], first["revision"]) == (3, revision(ada)) and "notices" not in first
    assert game.player(daemon, "bo").call("party.move", x=4, y=4, key="k")["x"] == 4
    assert ada.call("party.move", x=5, y=3, key="k", ifRevision=0) == first


def test_a_ping_reaches_those_who_know_its_node(daemon, game, ada):
    spectator = game.join(daemon, role="spectator")
    for each in game, ada, spectator:
        each.call("campaign.subscribe")
    before = revision(game)
    ada.call("campaign.ping", node="a", x=25, y=1)
    daemon.cli("campaign", "ping", game.id, "lair", "1,2")
    hers = {"campaign": game.id, "node": "a", "x": 25, "y": 1, "role": "player", "character": "ada"}
    assert heard(ada, "campaign.pinged") == heard(spectator, "campaign.pinged") == [hers]
    assert [each["node"] for each in heard(game, "campaign.pinged")] == ["a", "lair"]
    assert revision(game) == before
    refusals = [ada.refusal("campaign.ping", node=node, x=1, y=1) for node in ("lair", "none")]
    assert refusals[0].message.replace("lair", "none") == refusals[1].message
    assert ada.refusal("campaign.ping", node="a", x=30, y=1).kind == "invalid-input"
    assert spectator.refusal("campaign.ping", node="a", x=1, y=1).kind == "forbidden"


def test_a_flood_of_pings_is_cut_and_silences_nobody_else(daemon, game, ada):
    game.call("campaign.subscribe")
    refused = 0
    for request in [ada.send("campaign.ping", node="a", x=1, y=1) for _ in range(200)]:
        try:
            ada.connection.result(request)
        except Refusal as refusal:
            assert refusal.kind == "limit"
            refused += 1
    game.player(daemon, "bo").call("campaign.ping", node="a", x=2, y=2)
    pings = heard(game, "campaign.pinged")
    assert 10 < len(pings) == 201 - refused < 100 and pings[-1]["character"] == "bo"


@pytest.mark.parametrize("word", ["ada", "Ada"])
def test_a_hidden_character_plays_on_and_the_others_learn_nothing(daemon, game, ada, word):
    game.do("marker.set", id="ada", hidden=True, note="secret")
    ada, bo = game.player(daemon, word), game.player(daemon, "bo")
    own = {"id": "ada", "kind": "character", "name": "Ada", "hidden": True}
    assert ada.call("campaign.subscribe")["character"] == own
    bo.call("campaign.subscribe", presence=True)

    def others_view():
        return bo.state(), revision(bo), bo.call("party.get"), bo.call("presence.list")

    before = others_view()
    heard(bo)
    assert ada.call("party.move", x=19, y=2)["moved"]
    ada.call("presence.set", node="a")
    own["at"] = {"node": "a", "x": 19, "y": 2}
    assert heard(ada, "character.changed") == [{"campaign": game.id, "character": own}]
    assert ada.call("campaign.get") == bo.call("campaign.get") | {"character": own}
    assert ada.where() == ("a", 19, 2) and ada.exits() == {}

    game.put("lair", 2, 2, character="ada")
    (change,) = heard(ada, "character.changed")
    assert change["character"]["map"]["name"] == "lair"
    assert ada.where() == ("lair", 2, 2) and ada.revealed("lair") == set()
    ada.call("campaign.ping", node="lair", x=1, y=1)
    assert len(heard(ada, "campaign.pinged")) == 1
    assert bo.refusal("party.get", character=word).kind == "not-found"
    assert bo.refusal("node.get", node="lair").kind == "not-found"
    assert heard(bo) == [] and others_view() == before
    ada.call("campaign.ping", node="a", x=1, y=1)
    assert "ada" not in json.dumps([heard(bo), before[1:]]).lower()

    game.do("marker.set", id="ada", hidden=False)
    assert [each["method"] for each in heard(ada)][-2:] == ["campaign.changed", "character.changed"]
    assert heard(bo, "presence.changed")[-1]["clients"][0]["character"] == word


def test_a_hidden_namesake_changes_nothing_for_a_player(daemon, game, ada):
    game.do("marker.set", id="double", kind="character", name="Bo", hidden=True)
    bo = Game(daemon.connect(role="player", character="Bo"), game.id)
    assert "character" not in bo.call("campaign.get")
    bo.call("party.move", x=3, y=3)
    assert game.where(character="bo") == ("a", 3, 3)
