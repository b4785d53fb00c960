"""Generated places are played through, and keep their secrets from the players."""

import json

import pytest

from support.daemon import Refusal


def of_kind(features, kind):
    return [each for each in features.values() if each["kind"] == kind]


def walk_to(game, player, x, y):
    """A trap stops a walk, which then goes on. Returns whether the player got there."""
    for _ in range(30):
        before = game.where(character="ada")
        try:
            player.move(x, y, enter=False)
        except Refusal as refusal:
            assert "way" in refusal.message, refusal.message
            return False
        if game.where(character="ada")[1:] == (x, y):
            return True
        if game.where(character="ada") == before:
            return False
    raise AssertionError("the walk never ends")


@pytest.mark.parametrize("seed", [1, 2])
def test_a_player_finds_the_keys_and_reaches_the_stairs(daemon, game, seed):
    node = game.generate(size="medium", seed=seed, options={"levels": 2, "locks": 1, "danger": 100})
    game.character("Ada")
    game.call("party.split")
    player, features = game.player(daemon), game.features(node)
    doors, keys = of_kind(features, "door"), of_kind(features, "key")
    for door in doors:
        if door["type"] == "portcullis" and door["state"] == "closed":
            game.put_feature(node, door["id"], state="open")
    game.do("reveal", node=node)
    (stairs,) = game.plane(node, "links")
    assert keys and all(door["key"] in features for door in doors if door["state"] == "locked")
    for _ in keys:
        for key in keys:
            walk_to(game, player, key["x"], key["y"])
    assert walk_to(game, player, *stairs)
    assert any(key["found"] for key in of_kind(game.features(node), "key"))
    player.move(*stairs)
    assert game.where(character="ada")[0] != node and game.where(character="ada")[1:] == stairs

    markers = game.call("campaign.get")["markers"]
    creatures = [each for each in markers if each["kind"] == "creature"]
    assert creatures and all(each["hidden"] for each in creatures)
    known = json.dumps([player.call("campaign.get"), player.call("node.get", node=node)])
    secrets = [each["note"] for each in features.values() if "note" in each]
    secrets += [each["name"] for each in creatures] + ["storySeed", "landing", '"goal"', "origin"]
    secrets += [game.call("node.get", node=node)["story"]]
    assert not [secret for secret in secrets if json.dumps(secret)[1:-1] in known]


@pytest.mark.parametrize(
    ("archetype", "options"), [("dungeon", {"levels": 2}), ("building", {"environ": "inn"})]
)
def test_files_for_players_have_no_word_of_the_gms(client, tmp_path, archetype, options):
    recipe = {"archetype": archetype, "seed": 3, "options": options}
    client.call("map.generate", **recipe, outputs=[{"path": f"{tmp_path}/gm/", "format": "gemap"}])
    outputs = [{"path": f"{tmp_path}/table/", "format": each} for each in ("gemap", "tmx", "md")]
    client.call("map.generate", **recipe, view="players", outputs=outputs)
    floors = [json.loads(path.read_text())["mapwright"] for path in (tmp_path / "gm").iterdir()]
    features = [each for floor in floors for each in floor["features"]]
    secrets = {floor["story"] for floor in floors} | {"storySeed", "landing", "goal", "secret"}
    secrets |= {each["note"] for each in features if "note" in each}
    secrets |= {each["name"] for each in features if each["kind"] in ("creature", "trap", "key")}
    given = [path.read_text() for path in (tmp_path / "table").iterdir() if path.suffix != ".png"]
    assert len(given) > 3 and len(secrets) > 8
    assert not [secret for secret in secrets if secret[:40] in " ".join(given)]


def test_a_move_prints_a_rooms_note_line_by_line(daemon, game):
    game.draw("a", "#####", "#.+.#", "#####", kind="interior")
    game.put_feature("a", "r", kind="room", rects=[[3, 1, 1, 1]], note="Rats.\nA coin.")
    game.put("a", 1, 1)
    said = daemon.cli("party", "move", game.id, "3,1", "--answer", "fogged=go").stdout
    assert "]\n   Note: Rats.\n         A coin.\n" in said
