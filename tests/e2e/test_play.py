"""The rules of fog, walks, time and the split party, on small maps."""

import io

import pytest
from PIL import Image

from support.daemon import contents
from support.maps import gemap, save
from support.places import VILLAGE
from support.play import asked, box, disc, place, walked

HOUSE = (
    "###########",
    "#....#....#",
    "#.0..+....#",
    "#....#....#",
    "#....#....#",
    "##+########",
)


@pytest.fixture
def lands(game):
    game.field("world", 20, 20)
    game.field("vale", 20, 20, parent="world")
    game.field("town", 20, 20, parent="vale")
    game.draw("inn", *HOUSE, parent="town", kind="interior", environ="inn")
    game.link("world", "vale", 15, 15, 3, 3)
    game.link("vale", "town", 18, 1)
    game.link("town", "inn", 4, 4, 2, 2)
    return game


@pytest.mark.parametrize(
    ("node", "watch", "radius"),
    [
        ("vale", 0, 3),
        ("vale", 3, 3),
        ("town", 4, 2),
        ("vale", 5, 1),
        ("world", 0, 2),
        ("world", 5, 2),
    ],
)
def test_sight_follows_the_place_and_the_watch(lands, node, watch, radius):
    lands.do("clock.set", watch=watch)
    lands.put(node, 10, 10)
    assert lands.revealed(node) == disc(10, 10, radius)


def test_a_walk_reveals_all_along_it_and_the_links_above(lands):
    lands.put("town", 8, 10)
    lands.move(14, 10)
    assert lands.revealed("town") == set().union(*(disc(x, 10, 3) for x in range(8, 15)))
    assert lands.revealed("vale") == {(18, 1)}
    assert lands.revealed("world") == box(15, 15, 3, 3)
    assert lands.revealed("inn") == set()


def test_the_frontier_lies_beyond_what_can_be_walked_through(lands):
    lands.put("inn", 4, 1)
    assert (6, 2) in lands.plane("inn", "frontier") and (6, 1) not in lands.plane("inn", "frontier")


@pytest.mark.parametrize("spans", [True, False])
def test_a_building_is_revealed_whole_and_a_region_is_not(lands, spans):
    if spans:
        lands.do("unlink", node="town")
        lands.do("paint", node="town", x=4, y=4, tile="inn", overlay=True, span=2)
    lands.do("reveal", node="town", x=5, y=5)
    lands.put("town", 8, 5)
    assert lands.revealed("town") == disc(8, 5, 3) | box(4, 4, 2, 2)
    lands.do("hide", node="world")
    lands.put("world", 13, 15)
    assert lands.revealed("world") == disc(13, 15, 2)


def test_a_house_of_ones_own_tiles_is_revealed_whole_and_a_ring_of_walls_is_not(game):
    game.field("a", 30, 12, scale="5 ft")
    game.do("tile.define", node="a", name="stone", meaning="wall")
    game.do("tile.define", node="a", name="thatch")
    for layer in "walls", "roofs":
        game.do("layer.add", node="a", id=layer, name=layer)
    game.do("rect", node="a", layer="walls", tile="stone", x=2, y=4, width=5, height=3)
    game.do("rect", node="a", layer="roofs", tile="thatch", x=2, y=2, width=5, height=2)
    ring = {"x": 16, "y": 1, "width": 9, "height": 8, "outline": True}
    game.do("rect", node="a", layer="walls", tile="stone", **ring)
    game.put("a", 4, 10)
    assert box(2, 2, 5, 5) <= game.revealed("a") and not {(4, 1), (24, 1)} & game.revealed("a")


def test_the_gm_reveals_and_hides_by_brush_room_and_map(lands):
    lands.do("reveal", node="vale", x=9, y=9, radius=4)
    lands.do("hide", node="vale", x=9, y=9, radius=1)
    assert lands.revealed("vale") == disc(9, 9, 4) - disc(9, 9, 1)
    lands.do("reveal", node="inn")
    lands.do("hide", node="inn", x=8, y=2, room=True)
    assert lands.revealed("inn") == box(0, 0, 5, 6)
    lands.do("hide", node="inn")
    lands.do("reveal", node="inn", x=8, y=2, room=True)
    assert lands.revealed("inn") == box(5, 0, 6, 6)


def test_a_walk_goes_round_what_blocks_and_wades_shallows(game):
    game.draw("a", '"#"""', '"0"="', '"~"="', kind="region")
    game.put("a", 0, 0)
    way = walked(game.move(4, 2))
    assert way == [
        (0, 0),
        (0, 1),
        (0, 2),
        (1, 2),
        (2, 2),
        (2, 1),
        (2, 0),
        (3, 0),
        (4, 0),
        (4, 1),
        (4, 2),
    ]
    for cell in ({"x": 1, "y": 0}, {"x": 1, "y": 1}):
        refusal = game.refusal("party.move", **cell, answers={"force": "go"})
        assert "nobody can stand" in refusal.message
    assert "outside" in game.refusal("party.move", x=5, y=0).message


def test_a_walk_avoids_links_unless_it_must_cross_one(lands):
    lands.put("town", 3, 4)
    assert not set(walked(lands.move(6, 4))) & box(4, 4, 2, 2)
    lands.link("town", "inn", 10, 0, 1, 20)
    assert (10, 4) in walked(lands.move(12, 4))
    assert lands.where() == ("town", 12, 4)


def test_the_gm_is_asked_before_a_forced_move_and_nothing_changes_meanwhile(game):
    game.draw("a", '"#"=', kind="interior")
    before = game.put("a", 0, 0)["revision"]
    for x in (2, 3):
        result = game.move(x, 0, answers={})
        assert asked(result) == {"force": ["go"]}
        assert (result["revision"], result["moved"], result["x"]) == (before, False, 0)
    assert game.move(3, 0)["revision"] == before + 1
    assert game.where() == ("a", 3, 0)


@pytest.mark.parametrize(
    ("node", "minutes"), [("world", 240), ("vale", 30), ("town", 1), ("inn", 0)]
)
def test_a_step_takes_time_by_depth(lands, node, minutes):
    lands.put(node, 1, 1)
    assert lands.move(4, 1)["minutes"] == 3 * minutes
    clock = lands.call("party.get")["clock"]
    assert clock == {"day": 1, "watch": 3 * minutes // 240, "minutes": 3 * minutes % 240}


@pytest.mark.own_daemon
def test_the_night_warning_stops_on_the_last_step_before_night(lands):
    lands.do("clock.set", watch=4, minutes=120)
    lands.put("vale", 0, 10)
    assert asked(lands.move(3, 10, answers={}, preview=True)) == {}
    assert asked(lands.move(4, 10, answers={})) == {"night": ["go", "stop"]}
    assert lands.move(9, 10, answers={"night": "stop"})["x"] == 3
    assert asked(lands.move(9, 10, answers={})) == {"night": ["go"]}
    lands.move(9, 10)
    assert asked(lands.move(19, 10, answers={})) == {}
    assert lands.call("party.get")["clock"] == {"day": 2, "watch": 0, "minutes": 210}


def test_a_preview_tells_what_the_move_then_does_and_undo_takes_it_back(lands):
    lands.put("town", 4, 9)
    before = lands.state()
    preview = lands.move(4, 5, preview=True)
    assert lands.state() == before and not preview["moved"]
    done = lands.move(4, 5)
    assert done == preview | {"moved": True, "revision": preview["revision"] + 1}
    assert done["node"] == "inn"
    lands.call("campaign.undo")
    assert lands.state() == before


def test_a_fogged_link_and_a_lock_are_asked_together(lands):
    lands.do("node.update", node="inn", lock={"requires": "the brass key"})
    lands.put("town", 4, 12)
    result = lands.move(4, 5, answers={})
    assert asked(result) == {"fogged": ["go"], "lock": ["open", "stay"]}
    assert "needs the brass key" in result["questions"][1]["text"]
    assert lands.move(4, 5, answers={"fogged": "go", "lock": "stay"})["minutes"] == 6
    assert lands.where() == ("town", 4, 6)
    assert asked(lands.call("party.teleport", node="inn")) == {"lock": ["open", "stay"]}
    lands.move(4, 5, answers={"lock": "open"})
    assert lands.where()[0] == "inn"
    assert lands.call("node.get", node="inn")["lock"] == {"requires": "the brass key", "open": True}


def test_points_are_discovered_and_handouts_cued_on_arrival(lands):
    spot = {"node": "vale", "x": 5, "y": 5}
    lands.do("cell", **spot, poi="quest", discoverable=True)
    lands.do("marker.set", id="letter", kind="handout", name="A letter", at=spot)
    lands.put("vale", 5, 7)
    assert lands.move(5, 6)["cues"] == []
    assert "discovered" not in lands.call("node.get", node="vale")["cells"]["5,5"]
    assert lands.move(5, 5)["cues"] == [{"id": "letter", "name": "A letter"}]
    assert lands.call("node.get", node="vale")["cells"]["5,5"]["discovered"]
    assert lands.call("party.get", view="players")["cues"] == []


def test_characters_move_alone_only_while_split_and_take_no_time(lands):
    lands.character("Ada")
    lands.character("Bo")
    lands.put("town", 4, 8)
    assert (
        "only while the party is split"
        in lands.refusal("party.move", x=4, y=9, character="Ada").message
    )
    lands.call("party.split")
    assert lands.move(4, 5, character="Ada")["minutes"] == 0
    assert lands.where(character="ada")[0] == "inn"
    assert lands.where(character="Bo") == lands.where() == ("town", 4, 8)
    assert asked(lands.call("party.split", split=False)) == {"regroup": ["party", "ada"]}
    lands.call("party.split", split=False, answers={"regroup": "ada"})
    party = lands.call("party.get")
    assert (party["node"], party["apart"], party["splitParty"]) == ("inn", [], False)
    assert lands.call("node.get", node="inn")["entries"] == {"party": {"x": 4, "y": 5}}


def test_only_regrouping_recalls_those_who_stand_apart(lands):
    lands.character("Ada")
    lands.character("Bo")
    lands.call("party.split")
    lands.put("inn", 1, 1, character="ada")
    lands.move(10, 9)
    lands.put("vale", 3, 3)
    assert lands.where(character="ada") == ("inn", 1, 1)
    assert lands.where(character="bo") == ("vale", 3, 3)
    lands.call("party.regroup")
    assert lands.where(character="ada") == ("vale", 3, 3)


@pytest.mark.parametrize(
    ("scale", "feet", "minutes", "line_of_sight"),
    [
        ("5 ft", 5, 0, True),
        ("5'", 5, 0, True),
        (" 1.5 Metres ", 1.5 / 0.3048, 0, True),
        ("10ft.", 10, 0, True),
        ("20 yd", 60, 0.5, False),
        ("50 yd", 150, 1, False),
        ("6 miles", 31680, 120, False),
        ("5 km", 5000 / 0.3048, 62, False),
    ],
)
def test_the_scale_sets_a_steps_time_and_the_kind_of_sight(
    lands, scale, feet, minutes, line_of_sight
):
    lands.do("node.update", node="world", scale=scale)
    lands.put("world", 1, 1)
    for view in "gm", "players":
        rules = lands.call("node.get", node="world", view=view)["rules"]
        assert (rules["feet"], rules["lineOfSight"]) == (pytest.approx(feet), line_of_sight)
    assert lands.move(3, 1)["minutes"] == 2 * minutes
    lands.do("node.update", node="world", scale=None)
    assert lands.move(2, 1)["minutes"] == 240


@pytest.mark.parametrize("scale", ["5", "ft", "1,5 m", "0 ft", "-5 ft", "nan mi", "2000 mi", "5 f"])
def test_a_scale_without_a_sound_width_and_unit_is_refused(lands, scale):
    op = {"op": "node.update", "node": "world", "scale": scale}
    assert "such as 5 ft" in lands.refusal("campaign.apply", ops=[op]).message


@pytest.mark.own_daemon
def test_leaving_by_an_edge_takes_as_long_as_walking_out(lands):
    lands.put("vale", 10, 7)
    result = lands.call("party.leave", exit="north")
    assert (result["node"], result["minutes"]) == ("world", 8 * 30)
    assert (10, 0) in lands.revealed("vale")
    lands.do("rect", node="vale", x=0, y=2, width=20, height=1, tile="deep-water-1")
    lands.put("vale", 3, 7)
    assert lands.call("party.leave", exit="north")["minutes"] == 8 * 30
    lands.do("clock.set", watch=4, minutes=120)
    lands.put("vale", 10, 10)
    assert asked(lands.call("party.leave", exit="south")) == {"night": ["go", "stop"]}
    lands.call("party.leave", exit="south", answers={"night": "stop"})
    assert lands.where() == ("vale", 10, 13)


def test_a_handout_on_a_link_is_cued_and_the_link_taken(lands):
    lands.do("marker.set", id="sign", kind="handout", name="A sign", at=place("town", 4, 5))
    lands.put("town", 4, 7)
    result = lands.move(4, 5)
    assert (result["node"], result["cues"]) == ("inn", [{"id": "sign", "name": "A sign"}])


def test_a_player_walks_only_their_own_character_over_revealed_cells(daemon, lands):
    lands.character("Ada")
    lands.character("Bo")
    lands.put("town", 10, 10)
    ada = lands.player(daemon)
    assert ada.refusal("party.move", x=10, y=11).kind == "forbidden"
    lands.call("party.split")
    assert ada.refusal("party.move", x=10, y=11, character="Bo").kind == "forbidden"
    assert ada.connection.refusal("hello", character="bo").kind == "forbidden"
    assert lands.join(daemon, role="player").refusal("party.move", x=10, y=11).kind == "forbidden"
    watcher = lands.join(daemon, role="spectator", character="ada")
    assert watcher.refusal("party.move", x=10, y=11).kind == "forbidden"
    assert "no known way" in ada.refusal("party.move", x=10, y=14, answers={"force": "go"}).message
    ada.move(10, 13)
    ada.move(10, 14)
    assert ada.where() == lands.where(character="ada") == ("town", 10, 14)
    assert lands.where() == ("town", 10, 10)
    lands.do("node.update", node="inn", lock={"requires": "a key"})
    lands.put("town", 4, 6, character="ada")
    assert (
        ada.refusal("party.move", x=4, y=5, answers={"lock": "open"}).message
        == "the way in is locked"
    )


def test_a_players_key_never_gets_anothers_result(daemon, lands):
    lands.character("Ada")
    lands.call("party.split")
    lands.put("town", 10, 10, key="k")
    ada = lands.player(daemon)
    first = ada.move(10, 11, key="k")
    assert first["y"] == 11 and ada.move(10, 12, key="k") == first


def test_a_glyph_map_can_be_played(game, tmp_path):
    save(tmp_path / "m.gemap", gemap("#####", "#...#", "#.#.#", "#####"))
    node = game.call("node.import", input={"path": tmp_path / "m.gemap"})["node"]
    game.put(node, 1, 2)
    assert walked(game.move(3, 2)) == [(1, 2), (1, 1), (2, 1), (3, 1), (3, 2)]


def test_collision_layers_block_and_change_points_link(game):
    top = game.generate(archetype="composite", optionsFile=VILLAGE / "village.json", depth=3)
    node = game.call("node.get", node=top)
    walls = [layer for layer in node["layers"] if layer.get("meaning") == "wall"]
    x, y, *_ = next(row for layer in walls[::-1] for row in layer["paint"]["rows"])
    assert "nobody can stand" in game.refusal("party.move", x=x, y=y).message
    picture = Image.open(io.BytesIO(contents(game.call("node.render", view="players", scale=8))))
    assert picture.size == (8 * node["width"], 8 * node["height"])
    assert len(picture.getcolors(1 << 20)) > 50


def test_the_terminal_draws_the_fogged_map_and_asks(daemon, lands):
    def party(*words, **options):
        return daemon.cli("party", words[0], lands.id, *words[1:], **options).stdout

    party("teleport", "inn", "1,1")
    assert party("show").splitlines() == [
        "######░░░░░",
        "#@...#░░░░░",
        "#.0..+▒░░░░",
        "#..▒▒#░░░░░",
        "#..▒░░░░░░░",
        "##↓#░░░░░░░",
        "inn, at 1,1. Day 1, Dawn and 0 minutes.",
        "2,5       The door, to town",
    ]
    assert party("show", "--view", "gm").splitlines()[1] == "#@...#....#"
    assert party("leave") == "Now at 4,6 in town, after 5 steps and 0 minutes\n"
    party("teleport", "world", "0,0")
    assert "--answer night=stop" in party("move", "9,0", status=1)
    assert party("move", "9,0", "--answer", "night=stop").startswith("Now at 4,0 in world")


def test_pictures_show_tokens_and_fog_as_each_side_sees_them(daemon, lands, tmp_path):
    lands.put("vale", 5, 5)
    for name, x in (("near", 8), ("far", 15)):
        at = {"node": "vale", "x": x, "y": 5}
        lands.do("marker.set", kind="creature", name=name, disposition="hostile", at=at)

    def colours(view):
        daemon.cli(
            "render", "vale", "--campaign", lands.id, "--view", view, "--scale", 64, "-o", "p.png"
        )
        picture = Image.open(tmp_path / "p.png").convert("RGB")
        return [picture.getpixel((64 * x + 45, 64 * 5 + 36)) for x in (5, 6, 8, 14, 15)]

    party, grass, near, fog, far = colours("players")
    assert party[0] > party[1] > party[2] and grass[1] > grass[0] and near[0] > 2 * near[1]
    assert fog == far == (0x2B, 0x27, 0x35)
    *_, dim, far = colours("gm")
    assert far == near and fog[1] < dim[1] < grass[1]


def test_fog_and_tokens_do_not_take_a_buildings_span(lands):
    lands.do("unlink", node="town")
    lands.do("paint", node="town", x=4, y=4, tile="inn", overlay=True, span=2)
    lands.put("town", 15, 15)

    def corner():
        picture = Image.open(io.BytesIO(contents(lands.call("node.render", scale=32))))
        return picture.crop((5 * 32 + 12, 5 * 32 + 12, 6 * 32 - 4, 6 * 32 - 4)).tobytes()

    lands.do("reveal", node="town", x=4, y=4)
    clear = corner()
    lands.do("hide", node="town", x=4, y=4)
    assert corner() == clear
    lands.do("marker.set", kind="creature", name="Rat", at={"node": "town", "x": 4, "y": 4})
    assert corner() == clear
