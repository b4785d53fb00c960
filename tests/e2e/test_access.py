"""What a token grants, and that its connection never reaches the disk."""

import base64
import io
import json

import pytest
from PIL import Image

from support.daemon import inline
from support.maps import numbered_sheet, save, tile_layer, tiled_map
from support.places import ROOT

pytestmark = pytest.mark.own_daemon


@pytest.fixture
def browser(daemon, client):
    return daemon.connect(token=client.call("access.create", role="gm")["token"])


def send(*paths):
    return [inline(path.read_bytes(), path.name) for path in paths]


def returned(result):
    return {file["path"]: base64.b64decode(file["data"]) for file in result["files"]}


def test_a_token_fixes_the_role_campaign_and_character(daemon, game):
    game.field("a", 9, 9)
    game.character("Ada")
    game.character("Bo")
    other = game.connection.call("campaign.create", name="Other")["campaign"]
    token = game.call("access.create", role="player", character="ada")["token"]
    player = daemon.connect()
    hello = player.call("hello", token=token)
    assert (hello["role"], hello["campaign"], hello["character"]) == ("player", game.id, "ada")
    assert player.call("campaign.get", campaign=game.id)["campaign"] == game.id
    gm = game.connection.call("access.create", role="gm")["token"]
    for method, params in [
        ("campaign.get", {"campaign": other}),
        ("campaign.get", {"campaign": "no-such"}),
        ("hello", {"role": "gm"}),
        ("hello", {"character": "bo"}),
        ("hello", {"token": gm}),
        ("access.list", {}),
    ]:
        assert player.refusal(method, **params).kind == "forbidden"
    nobody = daemon.connect(token=game.call("access.create", role="player")["token"])
    assert nobody.refusal("hello", character="ada").kind == "forbidden"


def test_a_wrong_token_leaves_a_connection_with_nothing(client):
    assert client.refusal("hello", token="wrong").kind == "forbidden"
    for method in ["hello", "rpc.discover", "campaign.list"]:
        assert client.refusal(method).kind == "forbidden"


def test_tokens_outlive_the_daemon_but_not_their_campaign(daemon, table):
    token = daemon.json("access", "create", "spectator", table.id, "--label", "TV")["token"]
    gone = daemon.cli("access", "create", "gm").stdout.split()[0]
    daemon.cli("access", "revoke", gone)
    daemon.kill()
    daemon.start()
    assert daemon.cli("access", "list").stdout.split() == [token, "spectator", table.id, "TV"]
    assert (daemon.data / "campaigns/access.json").stat().st_mode & 0o777 == 0o600
    watcher = daemon.connect(token=token)
    daemon.cli("campaign", "delete", table.id)
    assert daemon.connect().refusal("hello", token=token).kind == "forbidden"
    with pytest.raises(ConnectionError):
        watcher.ask("campaign.get", campaign=table.id)


def test_a_token_that_makes_no_sense_is_refused(table):
    client = table.connection
    assert "needs a campaign" in client.refusal("access.create", role="player").message
    assert "every campaign" in table.refusal("access.create", role="gm").message
    assert table.refusal("access.create", role="spectator", character="a").kind == "invalid-params"
    assert client.refusal("access.create", role="player", campaign="nope").kind == "not-found"
    assert client.refusal("access.revoke", token="nope").kind == "not-found"


def test_a_damaged_token_file_lets_nobody_in_and_is_kept(unstarted):
    path = unstarted.data / "campaigns/access.json"
    path.parent.mkdir(parents=True)
    path.write_text('{"version": 1, "tokens": [{"token": "t", "role": "king"}]}')
    unstarted.start()
    assert "access.json" not in unstarted.connect().refusal("hello", token="t").message
    assert "access.json" in unstarted.connect().refusal("access.create", role="gm").message
    assert "king" in path.read_text()


def test_every_method_with_a_path_is_local_or_takes_files(client, browser):
    methods = client.call("rpc.discover")["methods"]
    local = {method["name"] for method in methods if method.get("x-local")}
    assert local == {
        "daemon.status", "daemon.stop", "plugins.load", "plugins.unload", "campaign.export",
    }  # fmt: skip
    for method in methods:
        names = {param["name"] for param in method["params"]}
        if '"format": "path"' in json.dumps(method["params"]):
            assert method["name"] in local or "files" in names, method["name"]
    assert browser.refusal("daemon.stop").kind == "forbidden"
    assert browser.refusal("plugins.load", path="/x.so").kind == "forbidden"


def test_a_browser_cannot_name_a_file(browser, client, table, busy, tmp_path):
    table.generate(name="D")
    before = sorted(tmp_path.iterdir())
    # A worker is left in the folder of its last job.
    client.call("map.convert", input={"path": busy.name}, outputs=[], cwd=tmp_path)
    out, text, at = tmp_path / "out.png", [{"format": "text"}], {"campaign": table.id}
    for method, params in [
        ("map.convert", {"input": {"path": busy}, "outputs": text}),
        ("map.convert", {"input": {"path": busy.name}, "outputs": text, "cwd": tmp_path}),
        ("map.convert", {"input": {"path": f"../{tmp_path.name}/busy.json"}, "outputs": text}),
        ("map.generate", {"archetype": "cave", "outputs": [{"path": out}]}),
        ("map.generate", {"archetype": "cave", "outputs": text, "optionsFile": busy}),
        ("tileset.detect", {"sheets": [{"path": tmp_path / "first.png"}], "tileSize": "4"}),
        ("node.import", at | {"input": {"path": busy}}),
        ("node.export", at | {"node": "D", "outputs": [{"path": out}]}),
        ("campaign.export", at | {"path": out}),
        ("campaign.import", {"path": busy}),
        ("campaign.import", {"path": busy, "files": []}),
    ]:
        assert browser.refusal(method, **params).kind == "forbidden", (method, params)

    naming = json.loads(busy.read_text())
    for tileset in naming["tilesets"]:
        tileset["image"] = str(tmp_path / tileset["image"])
    png = [{"format": "png"}]
    kit = {"compositeElementsFile": str(busy)}
    for method, params in [
        ("map.convert", {"input": {"path": busy.name}, "outputs": text}),
        ("map.render", {"input": inline(naming), "outputs": png}),
        ("map.generate", {"archetype": "town", "outputs": png, "outputOptions": {"skin": busy}}),
        ("map.generate", {"archetype": "composite", "outputs": png, "options": kit}),
    ]:
        assert "not among the files" in browser.refusal(method, **params).message, params
    browser.call("map.generate", archetype="town", outputs=[{"format": "tiled-json"}])
    browser.call("map.generate", archetype="town", outputs=[{"path": "all/"}])
    assert sorted(tmp_path.iterdir()) == before


def test_sent_files_give_what_the_disk_would(browser, daemon, tmp_path):
    village = ROOT / "data/examples/village"
    daemon.cli(
        "generate", "composite", "--options", village / "village.json", "--seed", 3,
        "-o", "all/", "-o", "v.png",
    )  # fmt: skip
    result = browser.call(
        "map.generate",
        archetype="composite",
        seed=3,
        optionsFile="village.json",
        files=send(*village.iterdir()),
        outputs=[{"path": "all/"}, {"path": "v.png"}],
    )
    on_disk = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert returned(result) == {str(p.relative_to(tmp_path)): p.read_bytes() for p in on_disk}


def test_a_sent_file_is_found_without_its_folder(browser, table, tmp_path):
    sheet = numbered_sheet(tmp_path / "sheet.png", 3, 3) | {"image": "..\\art\\sheet.png"}
    path = save(tmp_path / "m.json", tiled_map([tile_layer("a", 2, [1, 2, 3, 4])], [sheet]))
    params = {"campaign": table.id, "input": {"path": "m.json"}}
    assert "sheet.png" in json.dumps(try_import(browser, params, send(path)))
    assert try_import(browser, params, send(path, tmp_path / "sheet.png")) == []


def try_import(browser, params, files):
    request = browser.send("node.import", files=files, **params)
    while request not in browser.replies:
        browser.take_one()
    reply = browser.replies[request]
    return reply.get("error") or reply["result"]["warnings"]


def picture(data):
    return Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")


def test_players_get_the_art_of_only_the_tiles_that_they_have_seen(daemon, game, tmp_path):
    sheet = numbered_sheet(tmp_path / "sheet.png", 3, 3, margin=2, spacing=1)
    path = save(tmp_path / "m.json", tiled_map([tile_layer("a", 2, [1, 2, 3, 4])], [sheet]))
    node = game.call("node.import", input={"path": path})["node"]
    game.do("hide", node=node)
    game.do("reveal", node=node, x=1, y=1)
    whole = game.call("node.art", node=node)
    seen = game.join(daemon, role="spectator").call("node.art", node=node)
    assert set(whole["tiles"]) == {f"0:{id}" for id in range(9)} and set(seen["tiles"]) == {"0:3"}
    side = whole["tileWidth"]
    expected = Image.open(tmp_path / "sheet.png").convert("RGBA")
    expected = expected.crop((2, 3 + side, 2 + side, 3 + 2 * side))
    assert picture(seen["sheet"]).tobytes() == expected.tobytes()
    x, y = whole["tiles"]["0:3"]["x"], whole["tiles"]["0:3"]["y"]
    assert picture(whole["sheet"]).crop((x, y, x + side, y + side)).tobytes() == expected.tobytes()


def test_the_catalog_has_art_for_each_tile(daemon):
    catalog = daemon.connect(role="spectator").call("catalog.get", zoom=2)
    sheet, side = picture(catalog["sheet"]), catalog["side"]
    assert side == 128 and catalog["themes"]["cogmind"]["wall"] == ["#708090", "#0a0a0a"]
    for tile in catalog["tiles"]:
        y, x = divmod(tile["id"], catalog["columns"])
        assert sheet.crop((x * side, y * side, (x + 1) * side, (y + 1) * side)).getbbox(), tile
