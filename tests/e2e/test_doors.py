"""What a walk meets: doors, keys, traps and rooms."""

import pytest

from support.play import Game, asked, walked

ROOMS = (
    "#############",
    "#...#...#...#",
    "#...+...+...#",
    "#...#...#...#",
    "#############",
)


@pytest.fixture
def crypt(game):
    game.draw("a", *ROOMS, kind="interior")
    game.character("Ada")
    game.call("party.split")
    game.put("a", 2, 2)
    return game


@pytest.fixture
def ada(daemon, crypt):
    return crypt.player(daemon)


def door_at(table, x, y, **params):
    features = table.features("a", **params).values()
    return next((each for each in features if (each.get("x"), each.get("y")) == (x, y)), None)


def noticed(result):
    return [(each["kind"], each.get("feature")) for each in result["notices"]]


def last_change(table):
    table.call("campaign.get")
    notifications = table.connection.notifications
    return [each for each in notifications if each["method"] == "campaign.changed"][-1]["params"]


def test_a_door_opens_as_it_is_walked_through_and_undo_shuts_it(crypt):
    before = crypt.state()
    assert crypt.move(6, 2, preview=True)["x"] == 6 and crypt.state() == before
    crypt.move(6, 2)
    assert door_at(crypt, 4, 2)["state"] == "open" and door_at(crypt, 8, 2) is None
    assert (2, 2) in crypt.sight("a") and (9, 2) not in crypt.revealed("a")
    crypt.call("campaign.undo")
    assert crypt.state() == before


def test_both_leaves_of_a_double_door_open(game):
    game.draw("a", "#..#", "#++#", "#..#", "#++#", "#..#", kind="interior")
    game.put("a", 1, 0)
    game.move(1, 2)
    assert sorted((each["x"], each["y"]) for each in game.features("a").values()) == [
        (1, 1),
        (2, 1),
    ]


def test_the_gm_opens_a_door_and_the_room_behind_shows(crypt):
    crypt.put_feature("a", "d", kind="door", x=4, y=2, state="open")
    assert (7, 2) in crypt.revealed("a")


@pytest.mark.own_daemon
def test_a_door_out_of_sight_stays_as_it_was_last_seen(daemon, crypt):
    crypt.put_feature("a", "d", kind="door", x=4, y=2)
    crypt.move(9, 1)
    crypt.put_feature("a", "d", state="closed")
    assert door_at(crypt, 4, 2, view="players")["state"] == "open"
    daemon.kill()
    crypt = Game(daemon.start().connect(), crypt.id)
    assert door_at(crypt, 4, 2, view="players")["state"] == "open"
    crypt.move(7, 2)
    assert door_at(crypt, 4, 2, view="players")["state"] == "closed"


def test_a_locked_door_stops_a_player_until_its_key_is_found(crypt, ada):
    crypt.put_feature("a", "k", kind="key", x=1, y=1, name="Iron key")
    crypt.put_feature("a", "d", kind="door", x=4, y=2, state="locked", key="k")
    crypt.call("campaign.subscribe")
    assert walked(ada.move(4, 2, preview=True))[-1] == (4, 2)
    assert door_at(ada, 4, 2)["state"] == "closed"
    result = ada.move(4, 2, answers={"door": "open"})
    assert (result["x"], result["stopped"]) == (3, "locked") and "notices" not in result
    assert door_at(ada, 4, 2)["state"] == "locked"
    assert last_change(crypt)["notices"][0]["message"] == "Ada is stopped by a locked door."
    ada.move(1, 1)
    assert noticed(last_change(crypt)) == [("key", "k")]
    assert "stopped" not in ada.move(4, 2)
    assert door_at(ada, 4, 2)["state"] == "open"


def test_a_key_serves_from_another_floor_and_from_earlier_on_the_way(crypt):
    crypt.draw("b", "...", kind="interior", parent="a")
    crypt.put_feature("b", "far", kind="key", x=0, y=0, found=True)
    crypt.put_feature("a", "near", kind="key", x=6, y=2)
    crypt.put_feature("a", "d", kind="door", x=4, y=2, state="locked", key="far")
    crypt.put_feature("a", "e", kind="door", x=8, y=2, state="locked", key="near")
    result = crypt.move(10, 2)
    assert (result["x"], asked(result)) == (10, {})


@pytest.mark.parametrize(
    "fields", [{"state": "locked"}, {"secret": True}, {"type": "portcullis"}], ids=str
)
def test_the_gm_is_asked_about_each_door_that_does_not_open_by_itself(crypt, fields):
    for id, x in ("d", 4), ("e", 8):
        crypt.put_feature("a", id, kind="door", x=x, y=2, **fields)
    assert asked(crypt.move(10, 2)) == {"door": ["open", "stay"]}
    assert crypt.move(10, 2, answers={"door": "stay"})["x"] == 3
    assert crypt.move(10, 2, answers={"door": "open"})["x"] == 7
    doors = crypt.features("a")
    assert doors["d"]["state"] == "open" and "secret" not in doors["d"]
    assert fields.items() <= doors["e"].items()


def test_a_walk_goes_round_a_locked_door_where_it_can(crypt):
    crypt.put_feature("a", "d", kind="door", x=4, y=2, state="locked")
    crypt.do("paint", node="a", x=4, y=3, tile="floor")
    assert (4, 3) in walked(crypt.move(6, 2))


@pytest.mark.parametrize("type", ["window", "portcullis"])
def test_windows_and_portcullises_stop_walking_but_not_sight(crypt, ada, type):
    crypt.put_feature("a", "d", kind="door", x=4, y=2, type=type)
    assert (6, 2) in ada.revealed("a")
    if type == "window":
        assert "no known way" in ada.refusal("party.move", x=6, y=2).message
    else:
        assert ada.move(6, 2)["stopped"] == "locked"
    assert ada.where()[1] < 4


def test_a_secret_door_is_a_wall_to_a_player_until_it_is_revealed(crypt, ada):
    crypt.put_feature("a", "d", kind="door", x=4, y=2, secret=True, state="open")
    assert (5, 2) not in crypt.sight("a") and door_at(ada, 4, 2) is None
    assert "no known way" in ada.refusal("party.move", x=4, y=2).message
    crypt.put_feature("a", "d", secret=None)
    assert ada.move(6, 2)["x"] == 6


@pytest.mark.parametrize("as_tile", [True, False])
def test_a_trap_stops_a_walk_and_is_gone_round_once_found(crypt, ada, as_tile):
    crypt.put("a", 1, 2)
    if as_tile:
        crypt.do("paint", node="a", x=2, y=2, tile="trap")
    else:
        crypt.put_feature("a", "t", kind="trap", x=2, y=2, name="Pit", note="2d6")
    crypt.call("campaign.subscribe")
    assert walked(ada.move(4, 2, preview=True)) == [(1, 2), (2, 2), (3, 2), (4, 2)]
    result = ada.move(4, 2)
    assert (walked(result), result["stopped"]) == ([(1, 2), (2, 2)], "interrupted")
    [notice] = last_change(crypt)["notices"]
    assert (notice["kind"], notice["x"], notice["traveller"]) == ("trap", 2, "ada")
    assert as_tile or (notice["message"], notice["note"]) == ("Ada steps on a trap: Pit.", "2d6")
    assert door_at(ada, 2, 2) is None
    crypt.put_feature("a", "t", kind="trap", x=2, y=2, found=True)
    ada.move(1, 2)
    way = walked(ada.move(4, 2))
    assert way[-1] == (4, 2) and (2, 2) not in way


def test_entering_a_room_offers_its_text_to_read_or_show(daemon, crypt, ada):
    room = {"kind": "room", "name": "Lich's lair", "number": 2, "text": "It is cold."}
    crypt.put_feature("a", "r", rects=[[5, 1, 3, 3]], **room)
    crypt.put_feature("a", "gold", kind="treasure", x=7, y=3)
    crypt.do("paint", node="a", x=7, y=3, tile="pillar")
    assert daemon.cli("party", "move", crypt.id, "6,2").stdout.splitlines()[1:] == [
        "The party enters room 2: Lich's lair.  [r at 5,2]",
        "   It is cold.",
    ]
    assert noticed(crypt.move(6, 3)) == [("treasure", "gold")]
    assert noticed(crypt.move(5, 1)) == []
    for _ in range(2):
        crypt.do("feature.show", node="a", id="r")
    shown = [each for each in ada.call("campaign.get")["markers"] if each["kind"] == "handout"]
    assert [each["text"] for each in shown] == ["It is cold."] and "Lich" not in str(shown)
    op = {"op": "feature.show", "node": "a", "id": "gold"}
    assert "not a room with a text" in crypt.refusal("campaign.apply", ops=[op]).message


def test_a_hidden_door_tile_is_a_secret_door(crypt, ada):
    traits = {"hiddenUntilFound": True, "blocksSight": False}
    crypt.do("tile.define", node="a", name="panel", meaning="door", traits=traits)
    crypt.do("paint", node="a", x=4, y=2, tile="panel")
    assert (5, 2) not in crypt.sight("a")
    assert "no known way" in ada.refusal("party.move", x=4, y=2).message
    assert asked(crypt.move(6, 2)) == {"door": ["open", "stay"]}
    assert crypt.move(6, 2, answers={"door": "open"})["x"] == 6
    assert door_at(ada, 4, 2)["state"] == "open"


def test_a_trap_on_a_door_leaves_it_a_door(crypt):
    crypt.do("paint", node="a", x=4, y=2, tile="trap", overlay=True)
    crypt.move(3, 2)
    assert (5, 2) not in crypt.revealed("a")
    assert noticed(crypt.move(6, 2)) == [("trap", None)]
    assert door_at(crypt, 4, 2)["state"] == "open"
