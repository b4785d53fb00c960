"""Runs the benchmarks that are named, or all of them."""

import subprocess
import sys

import campaign
import glyphs
import growth
import handouts
import interiors
import play
import projections
import reldens
import requests
import scenes
import skins
import soak
import worlds
from harness import ROOT, scratch


def pan():
    """A 512x512 node dragged about in Chromium"""
    subprocess.run(["node", ROOT / "tests/bench/pan.js"], check=True)


BENCHMARKS = {
    "town": (reldens.town, "Reldens' town example"),
    "dungeon": (reldens.dungeon, "Reldens' dungeon example"),
    "associations": (reldens.associations, "Reldens' four towns with their interiors"),
    "tenfold": (reldens.tenfold, "the town with ten times its quantities"),
    "picture": (reldens.picture, "the town drawn by Tiled and by Mapwright"),
    "projections": (projections.run, projections.__doc__),
    "idle": (reldens.idle, "the PSS of an idle daemon and its workers"),
    "worlds": (worlds.run, worlds.__doc__),
    "interiors": (interiors.run, interiors.__doc__),
    "scenes": (scenes.run, scenes.__doc__),
    "skins": (skins.run, skins.__doc__),
    "requests": (requests.run, requests.__doc__),
    "glyphs": (glyphs.run, glyphs.__doc__),
    "handouts": (handouts.run, handouts.__doc__),
    "growth": (growth.run, growth.__doc__),
    "play": (play.run, play.__doc__),
    "campaign": (campaign.run, campaign.__doc__),
    "pan": (pan, pan.__doc__),
    "soak": (soak.run, soak.__doc__),
}

for name in sys.argv[1:] or BENCHMARKS:
    if name not in BENCHMARKS:
        sys.exit(f"there is no benchmark {name}; choose from {', '.join(BENCHMARKS)}")
    run, summary = BENCHMARKS[name]
    print(f"\n{name}: {summary}")
    with scratch():
        run()
