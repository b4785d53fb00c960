"""Features and the story in a campaign: ops, undo, floors, and what players get."""

import json

import pytest

from support.campaigns import Table, check_sound
from support.daemon import Refusal


@pytest.fixture
def crypt(game):
    """Two rooms, a locked door between them, and its key."""
    rows = "#########", "#...#...#", "#...+...#", "#...#...#", "#########"
    game.draw("a", *rows, kind="interior", story="Old bones")
    game.put_feature("a", "west", kind="room", rects=[[1, 1, 3, 3]], number=1, text="Dust")
    game.put_feature("a", "east", kind="room", rects=[[5, 1, 3, 3]], number=2, name="Vault")
    game.put_feature("a", "door", kind="door", x=4, y=2, state="locked", key="key")
    game.put_feature("a", "key", kind="key", x=1, y=1)
    return game


@pytest.mark.own_daemon
def test_features_are_synced_stored_and_restored(daemon, crypt, tmp_path):
    crypt.put_feature("a", "west", text=None, smell={"of": ["moss", None]})
    west = {"id": "west", "kind": "room", "rects": [[1, 1, 3, 3]], "number": 1}
    assert crypt.features("a")["west"] == west | {"smell": {"of": ["moss", None]}}
    assert set(crypt.features("a", area={"x": 1, "y": 1})) == {"west", "key"}
    (made,) = crypt.do("feature.set", node="a", kind="light", x=2, y=2)["ids"]
    crypt.call("checkpoint.create", name="one")
    before = crypt.state()
    assert before["nodes", "a"]["story"] == "Old bones" and ("features", "a", made) in before
    crypt.do("feature.remove", node="a", id="key")
    labels = [entry["label"] for entry in crypt.call("campaign.history", limit=2)["entries"]]
    assert labels == ["remove a feature", "set a feature"]
    crypt.do("node.delete", node="a")
    assert not [key for key in crypt.state() if key[0] == "features"]
    crypt.call("campaign.undo")
    assert len(crypt.features("a")) == 4
    crypt.call("checkpoint.restore", name="one")
    crypt.call("campaign.export", path=tmp_path / "backup")
    daemon.kill()
    again = crypt.join(daemon.start())
    again.call("campaign.subscribe", since=0)
    assert again.catch_up() == again.state() == before and not again.snapshots
    copy = again.connection.call("campaign.import", path=tmp_path / "backup")["campaign"]
    assert Table(again.connection, copy).state() == before


def test_a_bad_feature_is_refused_by_name_and_changes_nothing(crypt):
    crypt.add("vast", 16384, 16384)
    crypt.put_feature("vast", "all", kind="room", rects=[[0, 0, 8192, 8192]])
    before = crypt.state()
    for kind, cause, fields in (
        ("not-found", "needs a kind", {"id": "new", "x": 1, "y": 1}),
        ("invalid-input", "ajar", {"id": "door", "state": "ajar"}),
        ("invalid-input", "kind", {"id": "door", "kind": None}),
        ("invalid-input", "rects", {"id": "west", "rects": None}),
        ("invalid-input", "outside", {"id": "key", "x": 9}),
        ("invalid-input", "outside", {"id": "west", "rects": [[7, 1, 3, 3]]}),
        ("limit", "KiB", {"id": "key", "note": "n" * 70_000}),
        ("limit", "cells", {"node": "vast", "id": "one", "kind": "room", "rects": [[0, 0, 1, 1]]}),
    ):
        ops = [{"op": "feature.remove", "node": "a", "id": "east"}]
        ops.append({"op": "feature.set", "node": "a"} | fields)
        refusal = crypt.refusal("campaign.apply", ops=ops)
        assert refusal.kind == kind and cause in refusal.message
        assert f'"{fields["id"]}"' in refusal.message
    assert crypt.state() == before


def test_two_clients_keep_both_texts_and_undo_only_their_own(daemon, crypt):
    other = crypt.join(daemon, client="other")
    crypt.put_feature("a", "west", text="Mine", baseText="Dust", lit=True)
    assert other.put_feature("a", "west", text="Theirs", baseText="Dust", own=1)["warnings"]
    crypt.call("campaign.undo")
    west = crypt.features("a")["west"]
    assert (west["text"], west["own"]) == ("Mine\n\nTheirs", 1)
    assert "lit" not in west and "baseText" not in west
    for table, text in (crypt, "One"), (other, "Two"):
        table.put_feature("a", "key", note=text, baseNote="")
        table.do("node.update", node="a", story=text, baseStory="Old bones")
    assert crypt.features("a")["key"]["note"] == "One\n\nTwo"
    assert crypt.call("node.get", node="a")["story"] == "One\n\nTwo"


def test_a_door_goes_with_its_tile(daemon, crypt):
    at = {"node": "a", "x": 4, "y": 2}
    crypt.put_feature("a", "window", kind="door", type="window", x=0, y=2)
    crypt.do("paint", **at, tile="interior-door")
    crypt.do("paint", **at, tile="pillar", overlay=True)
    crypt.do("paint", node="a", x=0, y=2, tile="interior-wall")
    before = crypt.features("a")
    assert {"door", "window"} < set(before)
    for op, fields in (
        ("erase", at),
        ("paint", at | {"tile": "floor"}),
        ("paint", at | {"tile": "wall", "overlay": True}),
        ("stamp", at | {"rows": [["wall"]]}),
        ("copy", at | {"from": at | {"y": 1}}),
        ("layer.remove", {"node": "a", "layer": "Ground"}),
    ):
        crypt.do(op, **fields)
        assert set(before) - set(crypt.features("a")) == {"door"}, op
        crypt.call("campaign.undo")
        assert crypt.features("a") == before
    crypt.do("erase", **at)
    crypt.join(daemon, client="other").do("paint", **at, tile="wall")
    crypt.call("campaign.undo")
    assert "door" not in crypt.features("a")


def test_resizing_crops_and_copying_brings_features_along(crypt):
    before = crypt.features("a")
    crypt.put_feature("a", "bat", kind="creature", x=1, y=2)
    crypt.do("resize", node="a", x=2, y=-3, width=20, height=20)
    assert crypt.call("campaign.get")["markers"] == []
    expected = before | {"west": before["west"] | {"rects": [[2, 1, 2, 3]]}}
    assert crypt.features("a") == {id: each for id, each in expected.items() if id != "key"}
    crypt.call("campaign.undo")
    assert crypt.features("a") == before

    crypt.do("resize", node="a", width=20, height=20)
    source = {"from": {"node": "a", "x": 0, "y": 0, "width": 6, "height": 5}}
    for _ in range(2):
        crypt.do("copy", node="a", x=10, y=10, **source)
    copies = [each for id, each in crypt.features("a").items() if id not in before]
    door, key, room = sorted(copies, key=lambda each: each["kind"])
    assert (door["x"], door["y"], door["state"], door["key"]) == (14, 12, "locked", key["id"])
    assert (room["rects"], room["number"], room["text"]) == ([[11, 11, 3, 3]], 3, "Dust")


def test_the_room_op_records_merges_and_divides_rooms(game):
    def draw(x, y, width, height, **fields):
        return game.do("room", node="a", x=x, y=y, width=width, height=height, **fields)

    def floors():
        return {room["number"]: room["rects"] for room in game.features("a").values()}

    game.add("a", 30, 30)
    (first,), (second,) = draw(1, 1, 5, 5)["ids"], draw(9, 1, 5, 5)["ids"]
    assert floors() == {1: [[2, 2, 3, 3]], 2: [[10, 2, 3, 3]]}
    game.put_feature("a", first, name="Hall", text="Cold")
    game.put_feature("a", second, name="Larder", text="Damp", lit=True)
    draw(5, 1, 5, 5)
    hall = {"id": first, "kind": "room", "number": 1, "name": "Hall", "rects": [[2, 2, 11, 3]]}
    assert game.features("a") == {
        first: hall | {"text": "Cold\n\nDamp", "note": "Larder", "lit": True}
    }
    draw(9, 1, 5, 5)
    draw(1, 5, 5, 5, merge=False)
    assert floors() == {1: [[2, 2, 7, 3]], 2: [[10, 2, 3, 3]], 3: [[2, 6, 3, 3]]}
    before = game.features("a")
    draw(1, 1, 9, 5, merge=False, floor="floor")
    assert game.features("a") == before

    game.do("rect", node="a", x=1, y=20, width=5, height=5, tile="wall")
    game.do("rect", node="a", x=2, y=21, width=3, height=3, tile="floor")
    draw(5, 20, 5, 5)
    assert floors()[4] == [[2, 21, 7, 3]]


def test_ids_are_unique_among_the_floors_of_a_place(crypt):
    crypt.add("cellar", kind="interior", parent="a")
    crypt.put_feature("cellar", "hatch", kind="door", x=1, y=1, key="key")
    ops = [{"op": "feature.set", "node": "cellar", "id": "key", "kind": "key", "x": 1, "y": 1}]
    refusal = crypt.refusal("campaign.apply", ops=ops)
    assert refusal.kind == "conflict" and '"a"' in refusal.message

    crypt.add("tower", kind="interior")
    crypt.add("roof", kind="interior", parent="tower")
    crypt.put_feature("tower", "door", kind="door", x=1, y=1, key="key")
    crypt.put_feature("roof", "key", kind="key", x=2, y=2)
    before = crypt.state()
    (warning,) = crypt.do("node.move", node="tower", parent="a")["warnings"]
    assert '"door-2"' in warning
    assert crypt.features("tower")["door-2"]["key"] == "key-2" and "key-2" in crypt.features("roof")
    assert crypt.features("a")["door"]["key"] == crypt.features("cellar")["hatch"]["key"] == "key"
    crypt.call("campaign.undo")
    assert crypt.state() == before
    check_sound(before)


def test_players_are_sent_no_sign_of_features_that_they_have_not_found(daemon, crypt):
    """A player's bytes are the same whether or not the map has features and a story."""

    def play(game, secret):
        guest = game.join(daemon, role="player")
        guest.call("campaign.subscribe", since=0)
        guest.catch_up()
        ops = [{"op": "reveal", "node": "a"}]
        if secret:
            ops.append({"op": "node.update", "node": "a", "story": secret})
            ops += [
                {"op": "feature.set", "node": "a", "id": secret + kind, "kind": kind}
                | {"x": 2, "y": 2, "name": secret, "note": secret, "found": found}
                for kinds, found in (
                    (("treasure", "trap"), False),
                    (("creature", secret), True),
                )
                for kind in kinds
            ]
        game.apply(*ops, label=secret or "plain")
        sent = []
        whole = {"x": 0, "y": 0, "width": 9, "height": 5}
        for method, params in (
            ("campaign.get", {}),
            ("node.get", {"node": "a"}),
            ("party.get", {}),
            ("node.render", {"node": "a", "format": "svg"}),
            ("node.render", {"node": "a", "format": "png"}),
            ("node.draw", {"node": "a", "scale": 32, "areas": [whole]}),
            ("campaign.history", {}),
            ("node.export", {"node": "a", "outputs": [{"format": "tmx"}]}),
            ("campaign.apply", {"ops": [{"op": "feature.remove", "node": "a", "id": "door"}]}),
        ):
            try:
                sent.append(guest.call(method, **params))
            except Refusal as refusal:
                sent.append(refusal.message)
        for format in "tmx", "gemap", "svg":
            outputs = [{"format": format}]
            sent.append(game.call("node.export", node="a", view="players", outputs=outputs))
        sent += [each["params"]["changes"] for each in guest.connection.notifications]
        late = game.join(daemon, role="spectator")
        late.call("campaign.subscribe", snapshot=True)
        sent.append(sorted(map(str, late.catch_up().items())))
        assert sent[1]["features"] == [
            {"id": "door@4,2", "kind": "door", "state": "closed", "type": "door", "x": 4, "y": 2}
        ]
        return json.dumps(sent).replace(f'"{game.id}"', "ID")

    plain = type(crypt)(crypt.connection)
    plain.draw(
        "a", "#########", "#...#...#", "#...+...#", "#...#...#", "#########", kind="interior"
    )
    for _ in range(4):
        plain.apply()
    assert play(crypt, "hush") == play(plain, None)
