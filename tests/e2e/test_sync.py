"""Replicas that are built from notifications alone."""

import json
import random
import subprocess
import sys

import pytest

from support.campaigns import Table, Tally, check_sound, fill_every_field, random_op
from support.daemon import wait_until
from support.places import CLI, ROOT, rounds


def rejoin(daemon, table, **hello):
    table.follow()
    table.connection.close()
    table.connection = daemon.connect(**hello)
    table.call("campaign.subscribe", since=table.revision)


@pytest.mark.parametrize("seed", range(rounds(3)))
def test_eight_clients_edit_undo_drop_and_resume(unstarted, seed):
    daemon, rng, tally = unstarted.start("--history", "40"), random.Random(seed), Tally()
    judge = Table(daemon.connect())
    hellos = [{"client": f"gm{i}"} for i in range(8)] + [{"role": "player"}]
    tables = [judge.join(daemon, **hello) for hello in hellos]
    player, away = tables[-1], set()
    for table in tables:
        table.call("campaign.subscribe", since=0)
    # Random ops seldom meet a room that has a text.
    judge.add("hall")
    judge.put_feature("hall", "room", kind="room", rects=[[0, 0, 2, 2]], text="Dust")
    tally.attempt(["feature.show"], judge.do, "feature.show", node="hall", id="room")
    for step in range(1, 1501):
        number, roll = rng.randrange(8), rng.random()
        table = tables[number]
        table.follow()
        if number in away:
            if roll < 0.15:
                away.remove(number)
                rejoin(daemon, table, **hellos[number])
        elif roll < 0.70:
            ops = [random_op(rng, table.replica) for _ in range(rng.choice([1, 1, 2]))]
            tally.attempt([op["op"] for op in ops], table.apply, *ops)
        elif roll < 0.76:
            table.send("campaign.apply", ops=[random_op(rng, table.replica)])
        elif roll < 0.88:
            tally.attempt(["undo"], table.call, "campaign.undo", force=roll < 0.78)
        elif roll < 0.96:
            tally.attempt(["redo"], table.call, "campaign.redo")
        elif roll < 0.97:
            tally.attempt(["generate"], table.generate, seed=step, size="8x8")
        else:
            table.connection.close()
            away.add(number)
        if step % 100 == 0:
            for each in set(range(8)) - away:
                tables[each].call("campaign.get")
            check_sound(judge.state())
            assert player.catch_up() == player.state()
        if step % 500 == 0:
            # A view that has followed the changes equals one that is made afresh.
            seen = player.state()
            daemon.kill()
            judge = judge.join(daemon.start("--history", "40"))
            away.clear()
            for table, hello in zip(tables, hellos, strict=True):
                rejoin(daemon, table, **hello)
            assert player.state() == seen
    state = judge.state()
    assert all(table.catch_up() == state for table in tables[:8])
    ops = {op["name"] for op in judge.connection.call("rpc.discover")["x-ops"]}
    # grid.align needs a picture and terrain a tileset, which these campaigns lack.
    assert tally.keys() >= ops - {"entry.set", "grid.align", "terrain"} | {
        "undo",
        "redo",
        "generate",
    }
    assert any(table.snapshots for table in tables[:8])


@pytest.mark.parametrize("start", [{"since": 0}, {"snapshot": True}, {"since": 99}])
@pytest.mark.own_daemon
def test_a_late_joiner_sees_every_field(daemon, table, start):
    expected = fill_every_field(table)
    daemon.stop()
    late = table.join(daemon.start())
    late.call("campaign.subscribe", **start)
    assert late.catch_up() == late.state() == expected
    assert late.snapshots == (start != {"since": 0})


def test_a_delta_follows_the_change_and_not_the_map(table):
    table.add("a", 2000, 2000)
    table.do("rect", node="a", x=0, y=0, width=2000, height=2000, tile="floor")
    table.call("campaign.subscribe")
    table.do("rect", node="a", x=1500, y=7, width=3, tile="wall")
    (message,) = table.connection.notifications
    assert message["params"]["changes"] == [
        {"path": ["paint", "a", "2-1"], "rows": [[1500, 7, [0, 3]]], "palette": ["wall"]}
    ]


@pytest.mark.parametrize(("history", "snapshots"), [("1000", 0), ("10", 1)])
def test_a_subscriber_that_stops_reading_is_left_behind_and_catches_up(
    unstarted, history, snapshots
):
    table = Table(unstarted.start("--history", history).connect())
    slow = table.join(unstarted)
    slow.call("campaign.subscribe", since=0)
    # Once, more in all than the backlog at which a client is dropped.
    count = 40 if snapshots else 300
    for number in range(count):
        table.do("data.set", namespace="n", key="k", value=f"{number}" + "x" * 500_000)
    while slow.revision <= count:
        slow.connection.take_one()
        slow.follow()
    assert slow.replica == table.state() and slow.snapshots == snapshots


def test_a_very_large_change_comes_in_parts(table):
    table.call("campaign.subscribe", since=0)
    value = "x" * 900_000
    table.apply(
        *({"op": "data.set", "namespace": "n", "key": k, "value": value} for k in range(25))
    )
    assert table.catch_up() == table.state()
    late = Table(table.connection, table.id)
    late.call("campaign.subscribe", snapshot=True)
    table.connection.take_one()
    assert table.connection.notifications[0]["params"]["more"]
    assert late.catch_up() == table.replica


@pytest.mark.own_daemon
def test_presence_tells_who_is_where(daemon, table):
    table.add("a")
    table.call("campaign.subscribe", presence=True)
    player = table.join(daemon, role="player", client="tab", character="ada")
    assert "subscribe" in player.refusal("presence.set", node="a").message
    player.call("campaign.subscribe")
    player.call("presence.set", node="a")
    table.call("presence.set", node="a")
    gm = {"id": 1, "role": "gm", "client": "first"}
    tab = {"id": 2, "role": "player", "client": "tab", "character": "ada", "node": "a"}
    assert table.connection.notifications[-1]["params"]["clients"] == [gm | {"node": "a"}, tab]
    assert player.call("presence.list")["clients"] == [gm, tab]
    player.connection.close()
    table.connection.take_one()
    assert len(table.connection.notifications[-1]["params"]["clients"]) == 1


def test_a_subscription_ends_on_request_and_with_its_campaign(daemon, table):
    other = table.join(daemon)
    other.call("campaign.subscribe")
    table.call("campaign.subscribe")
    table.call("campaign.unsubscribe")
    table.apply()
    table.call("campaign.delete")
    assert other.refusal("campaign.get").kind == "not-found"
    methods = [message["method"] for message in other.connection.notifications]
    assert methods == ["campaign.changed", "campaign.closed"]
    assert not table.connection.notifications
    assert Table(table.connection).id == "test-2"


@pytest.mark.own_daemon
def test_watch_prints_a_change_a_line_and_says_how_to_resume(daemon, table):
    words = [CLI, "watch", table.id]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, env=daemon.env, **pipes) as watch:
        wait_until(lambda: table.call("presence.list")["clients"])
        table.do("clock.set", day=9)
        assert json.loads(watch.stdout.readline())["changes"][0]["value"]["day"] == 9
        daemon.stop()
        assert "--since 2" in watch.stderr.read()


def test_the_example_client(daemon):
    words = [sys.executable, ROOT / "data/examples/client.py"]
    printed = subprocess.check_output(words, env=daemon.env, text=True)
    assert printed == "water {'note': 'Something glints below'}\nNone\n"


@pytest.mark.parametrize(
    ("current", "base", "wanted", "expected", "warned"),
    [
        ("old", "old", "mine", "mine", False),
        ("old", "old", "", None, False),
        ("theirs", None, "mine", "mine", False),
        ("theirs", "old", "mine", "theirs\n\nmine", True),
        ("theirs", "", "mine", "theirs\n\nmine", True),
        ("theirs", "old", "", "theirs", True),
        ("theirs", "old", "old", "theirs", False),
        ("same", "old", "same", "same", False),
        ("", "old", "mine", "mine", False),
        ("theirs\n\nmine", "mine", "mine, more", "theirs\n\nmine, more", True),
    ],
)
def test_a_text_changed_from_a_stale_base_loses_neither(
    table, current, base, wanted, expected, warned
):
    table.add("a")
    cell, marker = {"node": "a", "x": 1, "y": 2}, {"id": "m", "kind": "handout", "name": "Letter"}

    def read_cell():
        return table.call("node.get", node="a").get("cells", {}).get("1,2", {})

    def read_marker():
        return table.call("campaign.get")["markers"][0]

    for op, target, field, read, stored in [
        ("note", cell, "text", read_cell, "note"),
        ("cell", cell, "note", read_cell, "note"),
        ("marker.set", marker, "text", read_marker, "text"),
        ("marker.set", marker, "note", read_marker, "note"),
    ]:
        nothing = "" if op == "note" else None
        table.do(op, **target, **{field: current or nothing})
        start = {} if base is None else {f"base{field.title()}": base}
        result = table.apply({"op": op, **target, field: wanted or nothing, **start})
        assert read().get(stored) == expected, (op, field)
        assert len(result.get("warnings", [])) == warned


def test_the_command_line_says_that_a_note_was_merged(daemon, table):
    table.add("a")
    table.do("note", node="a", x=1, y=2, text="theirs")
    words = ["node=a", "x=1", "y=2", "text=mine", "baseText=old"]
    said = daemon.cli("campaign", "edit", table.id, "note", *words).stderr
    assert "cell 1,2" in said and "both versions were kept" in said
