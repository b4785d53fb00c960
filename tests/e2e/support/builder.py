"""Campaign Builder's export, decoded and encoded without Mapwright's code."""

import re

VARIANTS = {"mountain": 5, "snow-mountain": 5, "badlands": 5, "plaza": 5, "taiga": 4}
VARIANTS |= {"interior-cave-floor": 2}
USUAL = "deep-water water volcanic snow-hills hills glacier snow swamp desert jungle savanna forest"
VARIANTS |= dict.fromkeys([*USUAL.split(), "grass", "farmland", "interior-floor"], 3)


def variant(family, x, y):
    mask = 2**32 - 1
    h = (x * 0x9E3779B1 ^ (y + 0x632BE5AB) * 0x85EBCA77) & mask
    h = (h ^ h >> 16) * 0x85EBCA6B & mask
    h = (h ^ h >> 13) * 0xC2B2AE35 & mask
    return f"{family}-{1 + (h ^ h >> 16) % VARIANTS[family]}"


def listed(value):
    return value if isinstance(value, list) else [] if value is None else [value]


def expand(runs):
    return [i for run in runs for i in ([run[0]] * run[1] if isinstance(run, list) else [run])]


def squeeze(indexes):
    runs = []
    for index in indexes:
        if runs and runs[-1][0] == index:
            runs[-1][1] += 1
        else:
            runs.append([index, 1])
    return [item for run in runs for item in ([run] if run[1] > 2 else [run[0]] * run[1])]


def point(id):
    return tuple(map(int, id.split(",")))


def decode(node, strings=()):
    """Each tile by its place, as a whole tile whose `stack` has the ids of its art."""

    def stack(base, overlay, at):
        names = [strings[n] if isinstance(n, int) else n for n in [base, *listed(overlay)]]
        names = [re.sub(r"^assets/tiles/[^/]+/(.+)\.svg$", r"\1", name) for name in names]
        return [variant(name, *at) if name in VARIANTS else name for name in names]

    if "cells" not in node:
        whole = {point(tile["id"]): tile for tile in node["tiles"]}
        return {
            at: tile | {"stack": stack(tile["imageRef"], tile.get("overlayRef"), at)}
            for at, tile in whole.items()
        }
    fog = [i % 2 == 1 for i, count in enumerate(node.get("fog", [])) for _ in range(count)]
    links = dict(enumerate(expand(node.get("linkCells", []))))
    tiles = {}
    for p, index in enumerate(expand(node["cells"])):
        if index >= 0:
            at = p % node["width"], p // node["width"]
            base, overlay = [*listed(node["refs"][index]), None][:2]
            tiles[at] = {"stack": stack(base, overlay, at), "revealed": p < len(fog) and fog[p]}
            if links.get(p, -1) >= 0:
                tiles[at]["childNodeId"] = node["links"][links[p]]
    for more in node.get("tiles", []):
        tiles[point(more["id"])] |= more
    return tiles


def encode(node, strings):
    """A node of whole tiles in the latest form. Its art names are added to `strings`."""

    def number(table, value):
        if value not in table:
            table.append(value)
        return table.index(value)

    tiles = {point(tile["id"]): tile for tile in node["tiles"]}
    refs, links, cells, link_cells, fog, more = [], [], [], [], [0], []
    for at in ((x, y) for y in range(node["height"]) for x in range(node["width"])):
        tile = tiles.get(at, {})
        if tile.get("revealed", False) != (len(fog) % 2 == 0):
            fog.append(0)
        fog[-1] += 1
        link_cells.append(number(links, tile["childNodeId"]) if "childNodeId" in tile else -1)
        if not tile:
            cells.append(-1)
            continue
        base = number(strings, tile["imageRef"])
        over = [number(strings, name) for name in listed(tile.get("overlayRef"))]
        cells.append(number(refs, [base, over if over[1:] else over[0]] if over else base))
        if rest := {key: tile[key] for key in ("metadata", "span") if key in tile}:
            more.append({"id": tile["id"]} | rest)
    lists = {"refs": refs, "cells": squeeze(cells), "fog": fog, "tiles": more}
    return node | lists | {"links": links, "linkCells": squeeze(link_cells)}
