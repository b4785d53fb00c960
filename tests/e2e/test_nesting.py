"""Trees of maps: depth and budget, sites that are expanded later, and nodes made in place."""

import json
from collections import Counter

import pytest

from support.campaigns import Table, cells, check_sound
from support.daemon import contents
from support.maps import load, save
from support.worlds import Place, family, generate, places

WORLD = {"archetype": "world", "seed": 1, "size": "small"}
# One realm. Its capital alone has well over a hundred buildings, so tests stop short of most.
TINY = "12x12"


def write(client, folder, **params):
    result = client.call(
        "map.generate", **WORLD | {"size": TINY} | params, outputs=[{"path": f"{folder}/"}]
    )
    return result, {path.name: path.read_bytes() for path in folder.glob("*.json")}


def test_a_world_fills_its_budget_and_no_stairs_lead_nowhere(daemon, tmp_path):
    words = "generate world --size 16x16 --depth 9 --seed 1 -o world/"
    result = daemon.json(*words.split())
    assert len(result["maps"]) == 301
    assert "budget of 300 sub-maps is spent" in result["warnings"][0]
    made = {path.stem: Place(path) for path in (tmp_path / "world").glob("*.json")}
    assert made.keys() == {each["name"] for each in result["maps"]}
    sites = {name: site for place in made.values() for name, site in place.sites.items()}
    assert made.keys() - sites.keys() == {"world-1"}
    assert {sites[name]["archetype"] for name in made if name in sites} >= {
        *("town", "building", "cellar", "upper-floor", "castle", "dungeon")
    }
    assert {sites[name]["archetype"] for name in sites.keys() - made.keys()} == {"building"}
    for place in made.values():
        for cell, meaning in place.meanings.items():
            if meaning in ("stairs-up", "stairs-down"):
                assert place.name in made[place.links[cell]].links.values()
        for name, site in place.sites.items():
            assert name not in made or made[name].title == site["title"]


def test_a_map_is_the_same_whichever_others_are_made_and_on_any_number_of_threads(client, tmp_path):
    _, whole = write(client, tmp_path / "all", depth=9, options={"budget": 45, "threads": 7})
    _, single = write(client, tmp_path / "one", depth=9, options={"budget": 45, "threads": 1})
    assert whole == single
    counts = []
    for depth, budget in [(0, 300), (1, 300), (2, 300), (9, 25), (9, 0)]:
        result, part = write(
            client, tmp_path / f"{depth}-{budget}", depth=depth, options={"budget": budget}
        )
        assert part.items() <= whole.items()
        assert bool(result["warnings"]) == (budget < 300)
        counts.append(len(part))
    assert counts[0] == counts[4] == 1 < counts[1] < counts[2] < len(whole)
    assert counts[3] == 26


def test_a_stack_is_taken_whole_or_not_at_all(client, tmp_path):
    for budget in range(1, 10):
        made = generate(
            client, tmp_path, "highlands", 2, "large", depth=1, budget=budget, settlements=0
        )
        assert len(made) <= budget + 1
        for place in made.values():
            assert {name for name, site in place.sites.items() if "stairs" in site} <= made.keys()
    assert len(generate(client, tmp_path, "cave", 2, "medium", levels=10)) == 10


@pytest.mark.parametrize("extension", ["json", "tmx", "gemap"])
def test_a_site_expands_into_the_map_that_it_would_have_had(daemon, client, tmp_path, extension):
    _, whole = write(client, tmp_path / "all", depth=2)
    daemon.cli("generate", "world", "--size", TINY, "--seed", 1, "-o", f"world-1.{extension}")
    world = Place(tmp_path / "all/world-1.json")
    cell, name = next(iter(world.links.items()))
    for word in (name, world.sites[name]["title"], "{},{}".format(*cell)):
        result = daemon.json("expand", f"world-1.{extension}", word, "--depth", 1, "-o", "later/")
        assert result["maps"][0]["name"] == name
    later = {path.name: path.read_bytes() for path in (tmp_path / "later").glob("*.json")}
    assert later == {file: data for file, data in whole.items() if file.startswith(name + ".")}
    refused = daemon.cli("expand", f"world-1.{extension}", "Atlantis", "-o", "x/", status=1).stderr
    assert 'no site "Atlantis"' in refused and world.sites[name]["title"] in refused


@pytest.mark.own_daemon
def test_a_site_whose_archetype_is_gone_is_left_with_a_warning(daemon, tmp_path):
    client = daemon.connect()
    client.call("plugins.unload", id="castle")
    result, _ = write(client, tmp_path, archetype="wilderness", size="large", depth=1)
    assert 'there is no archetype "castle"' in result["warnings"][0]
    assert len(result["maps"]) > 2
    client.call("plugins.unload", id="upper-floor")
    refusal = client.refusal(
        "map.generate", archetype="building", options={"environ": "inn"}, outputs=[]
    )
    assert '(upper floor): there is no archetype "upper-floor"' in refusal.message


def test_validate_follows_stairs_to_the_files_beside_a_map(daemon, tmp_path):
    daemon.cli(*["generate", "dungeon", "--seed", "1", "--set", "levels=2", "-o", "d/"])

    def stairs():
        findings = daemon.json("validate", "d/dungeon-1.json", status=None)["findings"]
        return [
            (each["severity"], each["message"]) for each in findings if each["rule"] == "stairs"
        ]

    assert stairs() == []
    below = tmp_path / "d/dungeon-1-level-2.json"
    daemon.cli("generate", "dungeon", "--seed", 2, "-o", below)
    assert stairs() == [("error", 'they lead to "dungeon-1-level-2", which has no stairs up')]
    below.unlink()
    assert stairs() == [("warning", 'they lead to "dungeon-1-level-2", which is not at hand')]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": -1}, "seed is -1"),
        ({"width": 10**6}, "width is 1000000"),
        ({"stairs": "sideways"}, "expected up or down"),
        ({"name": None}, "the name of a map"),
        ({"archetype": "moon"}, 'no archetype "moon"'),
        ({"options": {"guide": 3}}, "expected a list"),
    ],
)
def test_a_damaged_site_is_named(daemon, tmp_path, change, words):
    daemon.cli(*["generate", "world", "--size", TINY, "--seed", "1", "-o", "w.gemap"])
    data = load(tmp_path / "w.gemap")
    site = data["mapwright"]["sites"][0]
    site |= change
    save(tmp_path / "w.gemap", data)
    done = daemon.cli("expand", "w.gemap", site["title"], "-o", "x/", status=None)
    assert done.returncode and words in done.stderr


def nodes(table):
    return {node["id"]: node for node in table.call("campaign.get")["nodes"]}


def links(table, node):
    return dict(cells(table.call("node.get", node=node)["links"]))


def with_origin(table, archetype, **options):
    return next(
        node
        for node in nodes(table).values()
        if node["origin"]["archetype"] == archetype
        and options.items() <= node["origin"].get("options", {}).items()
    )


def test_the_party_of_a_world_begins_beside_its_first_town(table):
    top = table.generate(**WORLD | {"size": TINY}, depth=2, options={"budget": 2})
    party, tree = table.call("campaign.get")["party"], nodes(table)
    assert tree[party["node"]]["parent"] == top
    beside = [
        tree[to]["origin"]["archetype"]
        for (x, y), to in links(table, party["node"]).items()
        if abs(x - party["x"]) + abs(y - party["y"]) <= 1
    ]
    assert beside == ["town"]
    assert (party["x"], party["y"]) not in links(table, party["node"])


def test_a_campaign_grows_site_by_site_into_the_one_made_at_once(daemon, table):
    def shape(campaign):
        made = nodes(campaign)
        files = {id: node["file"] for id, node in made.items()}
        return sorted(
            (node["file"], node["name"], files.get(node["parent"], ""), campaign.text(id))
            for id, node in made.items()
        )

    options = {"places": [{"kind": "village"}], "landmarks": 0}
    recipe = {"archetype": "wilderness", "seed": 5, "size": "medium", "options": options}
    at_once = Table(daemon.connect())
    at_once.generate(**recipe, depth=9)
    table.call("campaign.subscribe", snapshot=True)
    waiting = [table.generate(**recipe)]
    assert len(nodes(table)) == 1
    for node in waiting:
        for site in table.call("node.get", node=node)["sites"]:
            assert table.call("node.expand", node=node, site=site)["node"] == site
            waiting.append(site)
    assert shape(table) == shape(at_once)
    check_sound(table.state())
    assert table.catch_up() == table.state()


def test_an_expansion_is_undone_retried_and_refused_like_any_change(daemon, table):
    top = table.generate(**WORLD)
    before = table.state()
    (x, y), site = next(iter(links(table, top).items()))
    first = table.call("node.expand", node=top, site=f"{x},{y}", key="k")
    assert table.call("node.expand", node=top, site=f"{x},{y}", key="k") == first
    assert table.refusal("node.expand", node=top, site=site).kind == "not-found"
    table.call("campaign.undo")
    assert table.state() == before
    title = before["sites", top, site]["title"]
    assert f"{title}, a " in daemon.cli("campaign", "show", table.id, top).stdout
    assert daemon.json("campaign", "expand", table.id, top, title)["node"] == site
    table.do("node.delete", node=site)
    assert site not in links(table, top).values()
    check_sound(table.state())


def test_players_learn_nothing_of_sites(daemon, table):
    top = table.generate(**WORLD)
    table.do("reveal", node=top, x=0, y=0, width=24, height=24)
    seen = table.join(daemon, role="player").call("node.get", node=top)
    assert seen["sites"] == {} and not list(cells(seen["links"]))
    assert "seed" not in json.dumps(seen)


def test_an_exported_node_keeps_its_sites_and_the_names_of_its_regions(table, tmp_path):
    top = table.generate(**WORLD)
    titles = {site["title"] for site in table.call("node.get", node=top)["sites"].values()}
    table.call("node.expand", node=top, site=min(titles))
    result = table.call("node.export", node=top, depth=1, outputs=[{"path": f"{tmp_path}/"}])
    world, region = places(result).values()
    assert {site["title"] for site in world.sites.values()} == titles
    assert region.name in world.links.values()
    assert sum("seed" in site for site in world.sites.values()) == len(titles) - 1


def test_a_level_is_regenerated_with_its_stairs_and_its_name(table):
    top = table.generate(name="Crypt", size="large", options={"levels": 3})
    level = table.call("node.get", node="Crypt (level 2)")["id"]
    table.generate(node=level, archetype="cave", seed=4, options={"levels": 3})
    tree = nodes(table)
    assert [node["name"] for node in tree.values()] == [
        "Crypt",
        *(f"Crypt (level {n})" for n in (2, 3, 4)),
    ]
    assert tree[level]["environ"] == "cave" and tree[level]["parent"] == top
    start = tree[level]["start"]
    assert links(table, level)[start["x"], start["y"]] == top
    assert table.stack(level, **start)[-1] == "interior-stairs-up"
    check_sound(table.state())
    result = table.call("node.generate", node=level, archetype="town")
    assert result["warnings"] == ["stairs lead to this map, and town gives it none back"]


def test_a_sub_map_keeps_what_its_parent_told_it(table):
    table.generate(archetype="town", size="small", depth=1)
    inn = with_origin(table, "building", environ="inn")
    old = table.text(inn["id"])
    table.generate(node=inn["id"], archetype="building", seed=77)
    new = nodes(table)[inn["id"]]
    assert [new[key] for key in ("name", "environ", "width")] == [inn["name"], "inn", inn["width"]]
    assert table.text(inn["id"]) != old


def test_a_dungeon_in_open_country_has_the_rooms_of_its_preset(table):
    def rooms(node):
        return sum(each["kind"] == "room" for each in table.features(node).values())

    table.generate(archetype="highlands", size="large", depth=1, options={"settlements": 0})
    usual = {"small": 6, "medium": 12, "large": 20, "huge": 32}
    below = [node for node in nodes(table).values() if node["origin"].get("size") in usual]
    below = [node for node in below[1:] if node["origin"]["archetype"] in ("dungeon", "cave")]
    assert len(below) > 1
    for node in below:
        origin = node["origin"]
        assert ("setting" in origin["options"]) == (origin["archetype"] == "dungeon")
        assert 0.7 < rooms(node["id"]) / usual[origin["size"]] < 1.4
        table.generate(node=node["id"], archetype=origin["archetype"], seed=5)
        assert nodes(table)[node["id"]]["origin"]["size"] == origin["size"]
        assert 0.7 < rooms(node["id"]) / usual[origin["size"]] < 1.4


def grounds(table, node):
    layer = table.call("node.get", node=node)["layers"][0]
    return {cell: family(tile) for cell, tile in cells(layer["paint"])}


def test_a_region_is_regenerated_from_its_block_as_that_is_now(table):
    top = table.generate(**WORLD, depth=1)
    region = with_origin(table, "wilderness")["id"]
    block = [cell for cell, to in links(table, top).items() if to == region]
    table.apply(
        *({"op": "paint", "node": top, "x": x, "y": y, "tile": "glacier-1"} for x, y in block)
    )
    recipe = {"node": region, "archetype": "wilderness", "seed": 3}
    revision = table.call("campaign.get")["revision"]
    preview = table.call("node.preview", **recipe, outputs=[{"format": "text"}])
    assert table.call("campaign.get")["revision"] == revision
    table.generate(**recipe)
    assert table.text(region) == [row.rstrip() for row in contents(preview).decode().splitlines()]
    assert Counter(grounds(table, region).values()).most_common(1)[0][0] == "glacier"


def test_another_climate_repaints_the_block(table):
    top = table.generate(**WORLD, depth=1)
    region, before = with_origin(table, "wilderness")["id"], grounds(table, top)
    table.generate(node=region, archetype="desert", seed=3)
    after = grounds(table, top)
    block = {cell for cell, to in links(table, top).items() if to == region}
    assert {cell for cell in after if after[cell] != before[cell]} <= block
    dry = [after[cell] for cell in block if "water" not in before[cell]]
    assert Counter(dry).most_common(1)[0][0] == "desert"
    table.call("campaign.undo")
    assert grounds(table, top) == before
