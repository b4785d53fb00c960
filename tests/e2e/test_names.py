"""Names that never repeat in a world, and the key of a town."""

import json
import os
import re
from collections import Counter
from pathlib import Path

from support.campaigns import Table
from support.maps import load, properties
from support.worlds import generate

SWEEP = int(os.environ.get("MAPWRIGHT_SWEEP", 0))
WORDS = Path(__file__).parents[2] / "data/words/town"
NEARBY = [
    {"name": "The Pale Vault", "type": "dungeon", "setting": "crypt"}
    | {"direction": "northeast", "miles": 12},
    {"name": "{teller} *Pit*", "type": "mine", "direction": "west", "miles": 1},
    {"name": "Kelby", "type": "village", "direction": "south", "miles": 7},
]


def features(client, path, kind):
    return client.call("map.features", input={"path": str(path)}, kind=kind)["features"]


def town(client, tmp_path, seed, size, **options):
    """Its story, its sites and its places."""
    path = tmp_path / f"{seed}-{size}.json"
    job = {"archetype": "town", "seed": seed, "size": size, "options": options}
    client.call("map.generate", **job, outputs=[{"path": str(path)}])
    notes = json.loads(properties(load(path))["mapwright"])
    return notes["story"], notes["sites"], features(client, path, "place")


def test_no_name_repeats_in_a_world(client, tmp_path):
    for seed in range(1, SWEEP // 100 + 2):
        result = client.call(
            "map.generate",
            archetype="world",
            seed=seed,
            size="vast" if SWEEP else "small",
            depth=2,
            options={"budget": 5000 if SWEEP else 12, "culture": "english"},
            outputs=[{"path": f"{tmp_path}/{seed}/"}],
        )
        titles, own, inherited = Counter(), Counter(), set()
        for path in (each["path"] for each in result["files"] if "map" in each):
            notes = json.loads(properties(load(Path(path)))["mapwright"])
            sites = [site["title"] for site in notes.get("sites", []) if "stairs" not in site]
            titles.update(sites)
            if not sites:
                continue
            named = features(client, path, "place") + features(client, path, "label")
            names = [each["name"] for each in named]
            assert len(set(names)) == len(names)
            own.update(each["keeper"] for each in named if "keeper" in each)
            # A region shows its world's towns and rivers under the same names.
            if not inherited:
                inherited = set(names)
            own.update(set(names) - inherited - set(sites))
        everything = titles + own
        assert len(own) > 20 and len(titles) > 100
        assert [name for name, count in everything.items() if count > 1] == []


def test_a_town_keys_its_notable_places(client, tmp_path):
    larger = ("vast", range(28, 33)) if SWEEP else ("large", range(14, 18))
    for size, counts in [("small", range(4, 7)), larger]:
        story, sites, places = town(client, tmp_path, 1, size)
        keepers = {site["title"]: site["options"].get("keeper") for site in sites}
        assert len(places) in counts and f" {len(sites)} " in story
        assert [each["number"] for each in places] == list(range(1, len(places) + 1))
        for each in places:
            if each["type"] not in ("market", "well", "fountain", "graveyard"):
                assert keepers[each["name"]] == each["keeper"] and each["trait"]
        rumours = [rumour for each in places for rumour in each.get("rumours", [])]
        assert rumours and all(any(each["name"] in text for each in places) for text in rumours)
        lines = [each.get(field, "") for each in places for field in ("text", "trait")] + rumours
        sentences = [sentence for line in lines for sentence in re.findall(r"\S[^.]*\.", line)]
        assert len(set(sentences)) == len(sentences)


def test_rumours_give_a_real_sites_direction_and_distance(client, tmp_path):
    story, _, places = town(client, tmp_path, 2, "large", nearby=NEARBY)
    rumours = [rumour for each in places for rumour in each.get("rumours", [])]
    for site in NEARBY:
        told = [rumour for rumour in rumours if site["name"] in rumour]
        way = f"{site['name']}, {site['miles']} mile{'s' * (site['miles'] > 1)} "
        assert told and all(
            re.search(f"{re.escape(way)}(to the )?{site['direction']}", each) for each in told
        )
    crypts = json.loads((WORDS / "rumours.json").read_text())["rumour.crypt, dungeon"]
    first = next(rumour for rumour in rumours if "The Pale Vault" in rumour)
    assert any(re.fullmatch(re.sub(r"\{\w+\}", ".*", each), first) for each in crypts)
    assert "Kelby, 7 miles" in story
    refusal = client.refusal(
        "map.generate",
        archetype="town",
        options={"nearby": [{"name": "A"}]},
        outputs=[{"format": "md"}],
    )
    assert "nearby" in str(refusal)


def test_what_a_place_says_of_its_roof_and_its_surroundings_is_so(client, tmp_path):
    claims = {
        r"\bthatched": ("town-thatch", 0),
        r"\btiled": ("town-tile", 0),
        "slate-roofed": ("town-slate", 0),
        "the square": ("plaza", 1),
        "[Tt]he river|the water": ("water", 10),
        "[Tt]he bridge": ("town-bridge", 11),
        "the town wall": ("town-wall", 10),
    }
    checked = 0
    for seed in range(1, SWEEP + 2):
        _, _, places = town(client, tmp_path, seed, "large")
        (made,) = generate(client, tmp_path / "again", "town", seed, "large").values()
        for each in places:
            for words, (tile, reach) in claims.items():
                if re.search(words, each["text"].replace("the water is cold", "")):
                    gaps = (max(abs(x - each["x"]), abs(y - each["y"])) for x, y in made.find(tile))
                    assert min(gaps) <= reach, each
                    checked += 1
    assert checked > 2


def test_a_region_that_is_made_anew_keeps_its_culture_and_its_share(client):
    table = Table(client)
    top = table.generate(archetype="world", size="small")
    site, planned = next(iter(table.call("node.get", node=top)["sites"].items()))
    table.call("node.expand", node=top, site=site)
    table.generate(archetype="wetlands", node=site, seed=9)
    share = planned["options"]["naming"]
    towns = [
        each["options"]
        for each in table.call("node.get", node=site)["sites"].values()
        if each["archetype"] == "town"
    ]
    assert towns and {each["culture"] for each in towns} == {planned["options"]["culture"]}
    for each in towns:
        offset = (each["naming"]["from"] - share["from"]) % 2**32
        assert offset + each["naming"]["size"] <= share["size"]
