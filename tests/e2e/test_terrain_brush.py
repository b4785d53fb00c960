"""The terrain op, and composites whose terrain sets have many colours."""

import itertools

import pytest

from support.campaigns import Table
from support.kits import CORNERS, PIECES, ring_of
from support.maps import load, numbered_sheet, save, tile_layer, tiled_map

SIDE = 12
SAND, BRICK, DIRT = 1, 2, 3


def wang_set(name, colors, pairs, first=0):
    """Corner tiles for each pair of colours, without the diagonals."""
    ids = {
        corners
        for pair in pairs
        for corners in itertools.product(pair, repeat=4)
        if any(corners) and not corners[0] == corners[2] != corners[1] == corners[3]
    }
    tiles = [
        {"tileid": first + i, "wangid": [slot for corner in corners for slot in (0, corner)]}
        for i, corners in enumerate(sorted(ids))
    ]
    colors = [{"name": each, "color": "#ff0000", "probability": 1, "tile": -1} for each in colors]
    return {"name": name, "type": "corner", "tile": -1, "colors": colors, "wangtiles": tiles}


SETS = [
    wang_set("Desert", ["Sand", "Brick", "Dirt"], [(SAND, BRICK), (SAND, DIRT)]),
    wang_set("Cover", ["Moss"], [(0, 1)], first=30),
    wang_set("Spill", ["Dirt"], [(0, 1)], first=45),
]
COLORS = {t["tileid"] + 1: tuple(t["wangid"][1::2]) for each in SETS for t in each["wangtiles"]}


class Desert:
    def __init__(self, client, folder, sets=SETS, **header):
        sheet = numbered_sheet(folder / "sheet.png", 8, 8) | {"wangsets": sets}
        named = [{"name": "name", "type": "string", "value": "dune"}]
        sheet["tiles"] = [{"id": 0, "properties": named}]
        layers = [
            tile_layer("Ground", SIDE, [1] * SIDE**2),
            tile_layer("Top", SIDE, [64] * SIDE**2),
        ]
        path = save(folder / "in.tmj", tiled_map(layers, [sheet], **header))
        self.out = folder / "out.tmj"
        self.table = Table(client)
        self.node = self.table.call("node.import", input={"path": str(path)})["node"]

    def paint(self, terrain, **where):
        self.table.do("terrain", node=self.node, terrain=terrain, **where)

    def export(self):
        self.table.call("node.export", node=self.node, outputs=[{"path": str(self.out)}])
        return load(self.out)

    def corners(self, layer=0):
        """The colours of each cell, clockwise from the top right."""
        data = self.export()["layers"][layer]["data"]
        return {(i % SIDE, i // SIDE): COLORS[gid] for i, gid in enumerate(data) if gid}


def points(corners):
    """The colour of each grid point of a square map, on which its cells must agree."""
    found = {}
    for (x, y), colors in corners.items():
        around = [(x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for point, color in zip(around, colors, strict=True):
            assert found.setdefault(point, color) == color, point
    return found


def having(color, corners):
    return {point for point, own in points(corners).items() if own == color}


def test_strokes_rectangles_and_fills_fit_their_neighbours_and_can_be_undone(client, tmp_path):
    desert = Desert(client, tmp_path)
    before = desert.export()
    desert.paint("brick", x=2, y=2, width=4, height=3)
    assert having(BRICK, desert.corners()) == set(itertools.product(range(2, 7), range(2, 6)))
    # No tile has both brick and dirt, so sand comes between. This wall cuts the map in two.
    desert.paint("Desert/Dirt", cells=[[6, y] for y in range(SIDE)], narrow=True)
    desert.paint("Desert/Dirt", x=6, y=SIDE - 1)
    assert having(BRICK, desert.corners()) == set(itertools.product(range(2, 5), range(2, 6)))
    desert.paint("Desert/Dirt", x=10, y=5, fill=True)
    after = points(desert.corners())
    assert (after[12, 0], after[7, 5], after[5, 5], after[0, 0]) == (DIRT, DIRT, SAND, SAND)
    # A fill stays within its patch, so it is the one to give way.
    desert.paint("Desert/Dirt", x=0, y=0, fill=True)
    assert having(BRICK, desert.corners()) == set(itertools.product(range(2, 5), range(2, 6)))
    assert points(desert.corners())[0, 0] == DIRT
    written = desert.export()
    assert written["layers"][1] == before["layers"][1]
    assert written["tilesets"][0]["wangsets"] == before["tilesets"][0]["wangsets"] == SETS
    for _ in range(5):
        desert.table.call("campaign.undo")
    assert desert.export() == before


def test_a_changed_cell_loses_the_meaning_that_a_skin_laid_over_it(client, tmp_path):
    desert = Desert(client, tmp_path)
    desert.table.do("layer.update", node=desert.node, layer="Top", name="meanings")
    desert.paint("Brick", x=2, y=2)
    assert desert.export()["layers"][1]["data"].count(0) == 9


def test_an_overlay_gets_a_layer_on_top_and_can_be_erased(client, tmp_path):
    desert = Desert(client, tmp_path)
    terrains = desert.table.call("node.art", node=desert.node)["terrains"]
    assert [each.get("name") for each in terrains[:5]] == ["Sand", "Brick", "Dirt", "Moss", None]
    desert.paint("Moss", x=2, y=2)
    desert.paint(terrains[3]["id"], x=9, y=9)
    assert len(desert.corners(2)) == 18 and len(desert.export()["layers"]) == 3
    desert.paint("Cover/", x=2, y=2, fill=True)
    assert set(desert.corners(2)) == set(itertools.product(range(8, 11), repeat=2))


def test_a_staggered_map_is_painted_by_its_true_neighbours(client, tmp_path):
    stagger = {"orientation": "staggered", "staggeraxis": "y", "staggerindex": "odd"}
    desert = Desert(client, tmp_path, **stagger)
    desert.paint("Brick", x=4, y=5)
    changed = {at for at, colors in desert.corners().items() if BRICK in colors}
    assert changed == {(4, 3), (4, 4), (5, 4), (3, 5), (4, 5), (5, 5), (4, 6), (5, 6), (4, 7)}
    assert desert.corners()[4, 3] == (SAND, BRICK, SAND, SAND)
    # Plain tiles too: these two cells share a side, and the one below the first only a corner.
    for x, y in [(4, 5), (5, 6), (5, 5)]:
        desert.table.do("paint", node=desert.node, x=x, y=y, tile="0:62", layer="Top")
    desert.table.do("fill", node=desert.node, x=4, y=5, tile="0:61", layer="Top")
    assert desert.export()["layers"][1]["data"].count(62) == 3


def test_a_wrong_terrain_or_stroke_is_refused_with_the_choices(client, tmp_path):
    desert = Desert(client, tmp_path)
    desert.table.add("bare")
    for fields, words in [
        ({"terrain": "Lava", "x": 1, "y": 1}, "Desert/Sand (#1), Desert/Brick (#2)"),
        ({"terrain": "Dirt", "x": 1, "y": 1}, "any of Desert/Dirt (#3), Spill/Dirt (#6)"),
        ({"terrain": "Sand", "x": 1}, "give either cells"),
        ({"terrain": "Sand", "cells": [[1, 1], [1, SIDE]]}, "cells[1]"),
        ({"terrain": "Sand", "x": 1, "y": 1, "node": "bare"}, "has no terrains"),
    ]:
        op = {"op": "terrain", "node": desert.node} | fields
        assert words in str(desert.table.refusal("campaign.apply", ops=[op]))


@pytest.mark.parametrize("ground", ["grass", "sand"])
def test_a_composite_takes_a_colour_with_its_transitions_to_the_ground(client, kit, ground):
    names = ["grass", "sand", "pond", "road"]
    tiles = []
    for inside, outside in itertools.product(names[2:], names[:2]):
        for piece, (wet, _) in PIECES.items():
            label = (
                f"{inside} {piece}" if outside == ground or piece == "middle-center" else "wrong"
            )
            colors = [names.index(inside if each in wet else outside) + 1 for each in CORNERS]
            tiles.append((kit.tile(label) - 1, colors))
    tiles.append((0, [names.index(ground) + 1] * 4))
    listed = [{"tileid": i, "wangid": [slot for c in each for slot in (0, c)]} for i, each in tiles]
    kit.wangsets.append(wang_set("Land", names, []) | {"wangtiles": listed})
    pond = {"layerName": "pond", "width": 8, "height": 6, "isElement": True, "walkable": True}
    pond |= {"applyCornersTiles": True, "splitBordersInLayers": True}
    made = kit.house().make(
        client, groundSpots={"pond": pond}, pathsTilesKey="Road", mainPathSize=3
    )
    assert made.read("pond-s0-borders") == ring_of(set(made.read("pond-s0")), "pond")
    assert {label.split()[0] for label in made.read("path").values()} == {"road"}


def test_an_old_wang_set_gives_a_tile_its_own_colours_and_not_its_flipped_ones(client, tmp_path):
    own = {"tileid": 0, "wangid": [0, 1, 0, 0, 0, 0, 0, 0]}
    flipped = {"tileid": 0, "wangid": [0, 0, 0, 0, 0, 0, 0, 1], "hflip": True}
    old = {"name": "Old", "cornercolors": [{"name": "Moss"}], "wangtiles": [own, flipped]}
    desert = Desert(client, tmp_path, sets=[old])
    assert desert.export()["tilesets"][0]["wangsets"][0]["wangtiles"] == [own]
