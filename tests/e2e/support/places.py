"""Where the build, the examples and the outside files are."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
BUILD = Path(os.environ.get("MAPWRIGHT_BUILD", ROOT / "build")).resolve()
CLI = BUILD / "cli/mapwright"
DAEMON = BUILD / "daemon/mapwrightd"
SANITIZED = b"__asan_" in DAEMON.read_bytes()
TEST_PLUGINS = BUILD / "tests/plugins"
VILLAGE = ROOT / "data/examples/village"
HAMLET = ROOT / "data/examples/hamlet"
SAMPLES = Path(os.environ.get("MAPWRIGHT_SAMPLES", ROOT.parent / "shared/samples"))
RELDENS = ROOT / ".tools/reldens/node_modules/@reldens/tile-map-generator/examples"
FOUNDRY_TYPES = ROOT / ".tools/foundry-types/package"


def present(path):
    if not path.exists():
        pytest.skip(f"{path.name} is an outside file, and is not here")
    return path


def sample(name):
    return present(SAMPLES / name)


def reldens(name):
    return present(RELDENS / name)


def rounds(count):
    """`./run sweep` takes all of a long run of alike cases, and the slow sanitizers few."""
    if "MAPWRIGHT_SWEEP" in os.environ:
        return count
    if SANITIZED:
        return max(1, min(count // 5, 5), count // 10)
    return max(min(count, 10), count // 3)
