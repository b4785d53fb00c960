"""The catalogue of seeds. If a digest changes, the generator's version must rise with it."""

import hashlib

import pytest

from support.places import VILLAGE

CATALOGUE = [
    ("dungeon", 1, "--seed 7 --size 80x48", "871442c32a92adc0"),
    (
        "dungeon",
        1,
        "--seed 9007199254740991 --size small --set levels=3 --set doors=50",
        "a09729cd1bc8d382",
    ),
    ("composite", 1, "--seed 1 --options village.json", "45db076d5e5fb290"),
]


@pytest.mark.parametrize(("archetype", "version", "flags", "digest"), CATALOGUE)
def test_a_seed_gives_the_same_maps(daemon, tmp_path, archetype, version, flags, digest):
    words = [VILLAGE / word if word.endswith(".json") else word for word in flags.split()]
    result = daemon.json("generate", archetype, *words, "-o", "./")
    maps = b"".join(
        (tmp_path / each["path"]).read_bytes() for each in result["files"] if "map" in each
    )
    assert (result["version"], hashlib.sha256(maps).hexdigest()[:16]) == (version, digest)
