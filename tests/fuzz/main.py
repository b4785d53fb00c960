"""Runs libFuzzer targets: `main.py [SECONDS] [TARGET...]`. Findings land in findings/."""

import base64
import hashlib
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build/fuzz"
JOBS = json.loads((ROOT / "tests/fuzz/targets.json").read_text())
TARGETS = ["protocol", "backup", *JOBS]
LONGEST = {"backup": 1 << 17, "describe": 512, "ascii": 2048, "protocol": 4096, "plan": 2048}
USUAL_LONGEST = 1 << 14
MARKS = {
    "tiled-json": b'"tilesets"',
    "tiled-tmx": b"<map",
    "tiled-collisions": b'"objectgroup"',
    "skin": b'"wangsets"',
    "gemap": b'"0,0"',
    "gemap-v3": b"PK\3\4",
    "picture": b"\x89PNG",
    "picture-jpeg": b"\xff\xd8\xff",
    "picture-webp": b"WEBPVP8",
    "picture-png": b"\x89PNG",
    "one-page-dungeon": b'"dir":',
    "uvtt": b'"pixels_per_grid"',
    "composite": b'"compositeElementsFile"',
    "editor-state": b'"filename"',
    "builder": b'"parentId"',
    "plan": b'"rooms": [',
    "backup": b"SQLite format 3",
}


def keep(target, data):
    if len(data) <= LONGEST.get(target, USUAL_LONGEST):
        (BUILD / "corpus" / target / hashlib.sha1(data).hexdigest()).write_bytes(data)


def sort_file(data, name=""):
    for target, mark in MARKS.items():
        if mark in data:
            keep(target, data)
    if name.endswith(".txt"):
        keep("ascii", data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = [part for n in archive.namelist() for part in (n.encode(), archive.read(n))]
        keep("gemap-v3-entries", b"\n--\n".join([*parts, b""]))
    except Exception:  # Tests make archives that are wrong in every way.
        pass


def sort_request(params):
    given, options = params.get("input"), params.get("options")
    if isinstance(given, dict) and isinstance(given.get("data"), str):
        sort_file(base64.b64decode(given["data"] + "==="), str(given.get("path")))
    if params.get("archetype") == "describe" and options:
        keep("describe", str(options.get("text")).encode(errors="replace"))
    elif params.get("archetype") == "composite" and options:
        own = {"compositeElementsFile": "composite.json", "rootFolder": "."}
        keep("composite", json.dumps(options | own).encode())
    elif params.get("archetype") == "plan":
        keep("plan", json.dumps(options).encode())


def gather_seeds():
    """The end-to-end tests' own files and requests."""
    with tempfile.TemporaryDirectory() as folder:
        records = Path(folder, "records")
        records.mkdir()
        subprocess.run(
            [sys.executable, "-m", "pytest", "-q", "-n2", f"--basetemp={folder}/files"]
            + ["--ignore=tests/e2e/test_install.py"],
            cwd=ROOT,
            env=os.environ | {"MAPWRIGHT_RECORD": str(records)},
        )
        for path in [*Path(folder, "files").rglob("*"), *ROOT.glob("data/examples/**/*")]:
            if path.is_file() and not path.is_symlink() and path.stat().st_size < 1 << 18:
                sort_file(path.read_bytes(), path.name)
        for record in records.iterdir():
            lines = record.read_bytes().splitlines(keepends=True)
            keep("protocol", b"".join(line for line in lines[:30] if b"rpc.discover" not in line))
            for line in lines[:200]:
                sort_request(json.loads(line)["params"])


def add_own_seeds():
    """Files and requests with features of every kind, and pictures of every kind."""
    for path in (ROOT / "tests/fuzz/seeds").iterdir():
        if path.suffix == ".jsonl":
            keep("protocol", path.read_bytes())
        else:
            sort_file(path.read_bytes(), path.name)


def fuzz(target, seconds):
    program = BUILD / "tests/fuzz" / ("fuzz-job" if target in JOBS else "fuzz-daemon")
    log = BUILD / f"findings/{target}.log"
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch, log.open("w") as output:
        status = subprocess.run(
            [program, BUILD / "corpus" / target, f"-max_total_time={seconds}", "-timeout=180"]
            + [f"-max_len={LONGEST.get(target, USUAL_LONGEST)}", "-rss_limit_mb=4096"]
            + [f"-artifact_prefix={BUILD}/findings/{target}-", "-print_final_stats=1"],
            env=os.environ
            | {"MAPWRIGHT_FUZZ": target, "MAPWRIGHT_DATA_DIR": scratch}
            | {"G_SLICE": "always-malloc", "G_DEBUG": "fatal-warnings"}
            | {"UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1"}
            | {"LSAN_OPTIONS": f"suppressions={ROOT}/tests/fuzz/leaks.txt:print_suppressions=0"},
            stderr=output,
        ).returncode
    last = re.findall(r"^#\d.*", log.read_text(errors="replace"), re.M)
    print(
        f"{target}: {f'see {log}' if status else 'clean'}; {last[-1] if last else ''}", flush=True
    )
    return status


def main(words):
    seconds = int(words.pop(0)) if words and words[0].isdigit() else 600
    fresh = not (BUILD / "corpus").exists()
    for folder in ["findings", *(f"corpus/{target}" for target in TARGETS)]:
        (BUILD / folder).mkdir(parents=True, exist_ok=True)
    if fresh:
        gather_seeds()
    add_own_seeds()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return any(list(pool.map(lambda target: fuzz(target, seconds), words or TARGETS)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
