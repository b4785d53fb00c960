"""Runs the benchmarks that are named, or all of them."""

import sys

import campaign
import town
from harness import scratch

BENCHMARKS = {"town": town, "campaign": campaign}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"there is no benchmark {name}; choose from {', '.join(BENCHMARKS)}")
    print(f"\n{name}: {BENCHMARKS[name].__doc__}")
    with scratch():
        BENCHMARKS[name].run()
