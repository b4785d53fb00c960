"""Checks that dependencies run one way, as docs/architecture.md draws them.

A C file depends on the files whose symbols it uses, as the objects of a build show, and on the
private headers that it includes. A module of the page depends on those that it imports.

Usage: layers.py BUILD
"""

import graphlib
import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each top folder may use besides itself.
USES: dict[str, set[str]] = {
    "base": set(),
    "core": {"base"},
    "campaign": {"base", "core"},
    "protocol": {"base"},
    "daemon": {"base", "core", "campaign", "protocol"},
    "plugins": {"base", "core"},
    "cli": {"base", "protocol"},
    "web": {"base", "protocol"},
}

# Within these, a folder uses only those before it.
ORDER = {
    "core": ["grid", "image", "map", "rules", "generate", "draw", "sheets", "host"],
    "campaign": ["model", "play", "ops", "view", "exchange"],
}

# For each file, the files that it uses and one name that it takes from each.
Graph = dict[str, dict[str, str]]


def program(file: str) -> str:
    """Returns the folder within which names are resolved first: a plugin's, or a top one."""
    parts = file.split("/")
    return "/".join(parts[: 3 if parts[0] == "plugins" else 1])


def may_use(file: str, used: str) -> bool:
    (top, folder, *_), (used_top, used_folder, *_) = file.split("/"), used.split("/")
    if program(file) != program(used):
        return used_top in USES[top]
    if top not in ORDER:
        return True
    order = ORDER[top]
    return {folder, used_folder} <= set(order) and order.index(used_folder) <= order.index(folder)


def relative(path: Path) -> str:
    return os.path.relpath(path, ROOT)


def symbol_graph(build: Path) -> Graph:
    commands = json.loads((build / "compile_commands.json").read_text())
    sources = {each["output"]: relative(build / each["file"]) for each in commands}
    sources = {
        output: source
        for output, source in sources.items()
        if output.endswith(".o") and source.split("/")[0] in USES
    }
    listing = subprocess.check_output(["nm", "-APg", *sources], cwd=build, text=True)
    defined: dict[str, list[str]] = defaultdict(list)
    wanted = []
    for line in listing.splitlines():
        output, symbol, kind, *_ = line.split()
        if kind == "U":
            wanted.append((sources[output[:-1]], symbol))
        else:
            defined[symbol].append(sources[output[:-1]])
    graph: Graph = defaultdict(dict)
    for file, symbol in wanted:
        own = [each for each in defined[symbol] if program(each) == program(file)]
        for used in own or defined[symbol]:
            graph[file][used] = symbol
    return graph


def text_graph(files: str, reference: str) -> Graph:
    graph: Graph = defaultdict(dict)
    for path in (path for top in USES for path in (ROOT / top).rglob(files)):
        for name in re.findall(reference, path.read_text(), re.MULTILINE):
            found = [base / name for base in (path.parent, ROOT) if (base / name).is_file()]
            if found:
                graph[relative(path)][relative(found[0])] = name
    return graph


def faults(graph: Graph) -> Iterator[str]:
    for file, uses in sorted(graph.items()):
        for used, name in uses.items():
            if not may_use(file, used):
                yield f"{file} uses {used} ({name}), which it may not"
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1][::-1]
        steps = (
            f"\n  {a} uses {b} ({graph[a][b]})" for a, b in zip(circle, circle[1:], strict=False)
        )
        yield "these files depend on each other in a circle:" + "".join(steps)


def main() -> None:
    graphs = [
        symbol_graph(Path(sys.argv[1]).resolve()),
        text_graph("*.[ch]", r'^#include "(.+)"'),
        text_graph("*.js", r'^(?:import|export)\b[^;]*?"(\.[^"]+)";'),
    ]
    found = [fault for graph in graphs for fault in faults(graph)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
