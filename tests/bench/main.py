"""Runs the benchmarks that are named, or all of them."""

import sys

import campaign
import play
import reldens
import worlds
from harness import scratch

BENCHMARKS = {
    "town": (reldens.town, "Reldens' town example"),
    "dungeon": (reldens.dungeon, "Reldens' dungeon example"),
    "associations": (reldens.associations, "Reldens' four towns with their interiors"),
    "tenfold": (reldens.tenfold, "the town with ten times its quantities"),
    "worlds": (worlds.run, worlds.__doc__),
    "play": (play.run, play.__doc__),
    "campaign": (campaign.run, campaign.__doc__),
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"there is no benchmark {name}; choose from {', '.join(BENCHMARKS)}")
    run, summary = BENCHMARKS[name]
    print(f"\n{name}: {summary}")
    with scratch():
        run()
