"""Which maps a key or a booklet is given: a file's floors, a branch or a whole campaign."""

import re

from support.daemon import contents


def headings(text):
    return re.findall(r"^#+ (.*)", text, re.MULTILINE)


def test_a_files_key_has_its_other_floors_and_its_picture_does_not(daemon, tmp_path):
    folder = tmp_path / "out"
    levels = ("generate", "dungeon", "--seed", "3", "--size", "small", "--set", "levels=2")
    daemon.cli(*levels, "-o", tmp_path / "a.gemap", "-o", tmp_path / "a.md")
    daemon.cli(*levels, "-o", tmp_path / "b.gemap", "--format", "gemap-v3")

    daemon.cli("render", tmp_path / "a.gemap", "-o", folder / "a.md", "-o", folder / "a.txt")
    daemon.cli("convert", tmp_path / "b.gemap", folder / "b.md")

    whole = (tmp_path / "a.md").read_text()
    assert "Level 2" in headings(whole)
    assert sorted(path.name for path in folder.iterdir()) == ["a.md", "a.txt", "b.md"]
    assert (folder / "a.md").read_text() == whole
    assert (folder / "b.md").read_text() == whole


def test_a_campaign_is_written_whole_or_by_branch(daemon, table, tmp_path):
    table.add("north")
    table.add("cellar", parent="north")
    table.add("south")

    def written(*words):
        daemon.cli("campaign", "write", table.id, *words, "-o", tmp_path / "key.md")
        assert [path.name for path in tmp_path.glob("*.md")] == ["key.md"]
        text = (tmp_path / "key.md").read_text()
        return [name for name in ("north", "cellar", "south") if name in text]

    assert written() == ["north", "cellar", "south"]
    assert written("--depth", "0") == ["north", "south"]
    assert written("north") == ["north", "cellar"]
    assert written("north", "--depth", "0") == ["north"]


def test_a_handout_may_have_what_is_under_fog(daemon, table, tmp_path):
    table.generate(archetype="dungeon", size="small", seed=1, name="crypt")

    def walls(*flags):
        out = ("-o", tmp_path / "handout.txt", "--view", "players")
        daemon.cli("campaign", "write", table.id, "crypt", *out, *flags)
        return (tmp_path / "handout.txt").read_text().count("#")

    assert walls("--no-fog") > 2 * walls()


def test_the_players_whole_campaign_has_only_the_maps_that_they_know(table):
    outputs = [{"format": "md"}]
    assert "no map yet" in table.refusal("node.export", outputs=outputs).message
    table.add("commons")
    table.add("hideout")
    table.call("party.teleport", node="commons")

    text = contents(table.call("node.export", outputs=outputs, view="players")).decode()

    assert "commons" in text and "hideout" not in text


def test_a_handout_without_fog_has_all_that_is_unexplored_and_no_secret(table):
    node = table.call("node.generate", archetype="dungeon", seed=7)["node"]

    def written(**params):
        outputs = [{"format": "gemap"}]
        return contents(table.call("node.export", node=node, outputs=outputs, **params)).decode()

    whole, explored, handout = (
        written(),
        written(view="players"),
        written(view="players", fog=False),
    )

    assert explored.count('"door"') < handout.count('"door"') < whole.count('"door"')
    for word in '"secret"', '"note"', '"story"':
        assert word in whole and word not in handout
    assert "need a node" in table.refusal("node.export", outputs=[], fog=False).message
