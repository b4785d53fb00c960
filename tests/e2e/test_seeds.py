"""The catalogue of seeds. If a digest changes, the generator's version must rise with it."""

import hashlib

import pytest

from support.places import VILLAGE

pytestmark = pytest.mark.optimised

CATALOGUE = [
    ("wilderness", 1, "--seed 1 --size vast", "042a02a59ffa1753"),
    ("highlands", 1, "--seed 2 --size huge", "8e2438ba75cafd7c"),
    ("frontier", 1, "--seed 3 --size large", "442a66fe27e0e237"),
    ("desert", 1, "--seed 4 --size medium", "7035b862f23d4239"),
    ("wetlands", 1, "--seed 5 --size 70x30", "df0f47ddc46a594e"),
    ("island", 1, "--seed 6 --size huge", "985de49fa39bc2b2"),
    ("town", 1, "--seed 7 --size vast", "6d921115362c982a"),
    (
        "town",
        1,
        "--seed 8 --size huge --set environ=coast --set wallChance=100",
        "f6a8a7f2ba6c736f",
    ),
    ("world", 1, "--seed 9 --size vast --depth 9", "3f0f2e0dd25f772e"),
    ("world", 1, "--seed 10 --size 200x120 --depth 1", "f1b0474e4b1c23b6"),
    ("cave", 1, "--seed 11 --size vast --set levels=2", "889d678684b9fa74"),
    ("cellar", 1, "--seed 12 --size medium", "8b77519aa3b800fe"),
    ("castle", 1, "--seed 13 --size huge", "9ee07411fe0882b5"),
    ("upper-floor", 1, "--seed 14 --size large", "c62a05eebadf8293"),
    ("building", 1, "--seed 15 --size medium --set environ=inn", "db8c3b55d64e6c40"),
    ("building", 1, "--seed 16 --size large --set environ=temple", "1ce36679663e19e0"),
    ("dungeon", 2, "--seed 7 --size 80x48", "58596ebdfd221964"),
    (
        "dungeon",
        2,
        "--seed 9007199254740991 --size small --set levels=3 --set doors=50",
        "9b46ba1b92587396",
    ),
    ("plan", 2, "--seed 2 --options ../crypt.json", "a206b12691d27e07"),
    ("describe", 2, "--seed 3 --set text=闹鬼的两层地牢，有岩浆和宝库", "691c03bfac22e652"),
    ("composite", 2, "--seed 1 --options village.json", "45db076d5e5fb290"),
]


@pytest.mark.parametrize(("archetype", "version", "flags", "digest"), CATALOGUE)
def test_a_seed_gives_the_same_maps(daemon, tmp_path, archetype, version, flags, digest):
    words = [VILLAGE / word if word.endswith(".json") else word for word in flags.split()]
    # A Tiled file of built-in tiles lists the whole catalog, which may grow.
    form = "tiled-json" if archetype == "composite" else "gemap"
    result = daemon.json("generate", archetype, *words, "--format", form, "-o", "./")
    maps = b"".join(
        (tmp_path / each["path"]).read_bytes() for each in result["files"] if "map" in each
    )
    assert (result["version"], hashlib.sha256(maps).hexdigest()[:16]) == (version, digest)
