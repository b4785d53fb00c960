"""What the benchmarks share: a daemon of their own, and the timing of whole commands."""

import contextlib
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CLI = ROOT / "build/cli/mapwright"
PEER = ROOT / ".tools/reldens/node_modules/@reldens/tile-map-generator"


def mapwright(*words):
    return subprocess.run(
        [CLI, *map(str, words)], check=True, capture_output=True, text=True
    ).stdout


def our_processes():
    status = json.loads(mapwright("status", "--json"))
    return [each["pid"] for each in [status, *status["workers"]]]


def stop_daemon():
    subprocess.run([CLI, "stop"], capture_output=True)


@contextlib.contextmanager
def scratch():
    """A working folder on the build's disk, with a socket and a store of its own."""
    with (
        tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "build") as folder,
        tempfile.TemporaryDirectory(prefix="mw-") as short,
        contextlib.chdir(folder),
    ):
        os.environ["MAPWRIGHT_SOCKET"] = f"{short}/socket"
        os.environ["MAPWRIGHT_DATA_DIR"] = f"{folder}/data"
        os.environ["MAPWRIGHT_PLUGIN_PATH"] = f"{folder}/plugins"
        try:
            yield Path(folder)
        finally:
            stop_daemon()


def time_command(*words, **options):
    """Returns its seconds, and its peak megabytes."""
    start = time.perf_counter()
    process = subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, **options)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, words)
    return seconds, usage.ru_maxrss / 1024


def peak_megabytes(pid):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def proportional_megabytes(pid):
    """Its PSS, in which a shared page counts in part."""
    rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return int(rollup.partition("Pss:")[2].split()[0]) / 1024


def spread(seconds):
    low, middle, high = min(seconds), statistics.median(seconds), max(seconds)
    return f"{middle * 1000:8.1f} ms ({low * 1000:.1f} to {high * 1000:.1f})"
