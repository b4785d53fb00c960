"""Made ids are random, and nothing else depends on them."""

from support.campaigns import Table


def make_twins(daemon):
    """Two campaigns that are made alike, with dungeons of one name side by side."""
    twins = Table(daemon.connect()), Table(daemon.connect())
    for table in twins:
        table.add("world")
        table.add("vale", parent="world")
        for seed in range(6):
            table.generate(
                name="Crypt", seed=seed, size="small", parent="vale", at={"x": seed, "y": 0}
            )
        table.do("marker.set", kind="character", name="Ada")
    return twins


def test_the_same_names_give_other_ids_in_the_same_order(daemon):
    first, second = (table.call("campaign.get") for table in make_twins(daemon))
    ids = [{each["id"] for each in top["nodes"] + top["markers"]} for top in (first, second)]
    assert ids[0] & ids[1] == {"world", "vale"}
    for top in first, second:
        assert [node["origin"]["seed"] for node in top["nodes"][2:]] == list(range(6))


def test_the_same_seeds_give_the_same_files(daemon):
    job = {"node": "vale", "depth": 1, "outputs": [{"path": "vale.gemap"}], "files": []}
    first, second = (table.call("node.export", **job)["files"] for table in make_twins(daemon))
    assert first == second and len(first) == 7
