"""The hamlet example: one sheet, and the editor state that says what its tiles are for."""

import json
from collections.abc import Callable
from pathlib import Path

from . import buildings, ground, heights, nature, water
from .canvas import TILE, Canvas, Point, box
from .ground import NE, NW, SE, SW
from .sheet import Cells, Json, Sheet

LINE = 100
ALL = {NW, NE, SW, SE}
Grid = dict[str, int]
Painter = Callable[[set[Point]], Canvas]


def add_block(sheet: Sheet, rows: list[list[Canvas]]) -> Cells:
    """Stores tiles side by side, and returns their indexes."""
    art = Canvas(len(rows[0]), len(rows))
    for x, y in box(0, 0, art.columns, art.rows):
        art.paste(rows[y][x], x * TILE, y * TILE)
    return sheet.add(art)


def add_ring(sheet: Sheet, paint: Painter, centre: Canvas) -> tuple[Grid, Grid]:
    """Returns the nine tiles of a patch, and the four concave corners, by "row,column"."""
    patch = add_block(
        sheet,
        [
            [paint({SE}), paint({SW, SE}), paint({SW})],
            [paint({NE, SE}), centre, paint({NW, SW})],
            [paint({NE}), paint({NW, NE}), paint({NW})],
        ],
    )
    island = add_block(sheet, [[paint(ALL - {dry}) for dry in row] for row in ((SE, SW), (NE, NW))])
    return (
        {f"{y - 1},{x - 1}": patch[x, y] for x, y in box(0, 0, 3, 3)},
        {f"{1 - 2 * y},{1 - 2 * x}": island[x, y] for x, y in reversed(list(box(0, 0, 2, 2)))},
    )


def by_corner(grid: Grid, turn: int = 1) -> Grid:
    """The corners of a grid by name. A turn of -1 gives each the opposite one's."""
    return {
        f"{up}-{side}": grid[f"{row * turn},{column * turn}"]
        for up, row in (("top", -1), ("bottom", 1))
        for side, column in (("left", -1), ("right", 1))
    }


def wall(name: str, face: Cells, left: str, right: str) -> Json:
    return {
        f"{name}Tiles": {
            left: face[0, 0],
            "0,0": face[1, 0],
            right: face[2, 0],
            "-1,0": face[1, 1],
        },
        f"{name}CornerTiles": {"top-right": face[0, 1], "top-left": face[2, 1]},
    }


def animation(name: str, tiles: list[int], milliseconds: int | None) -> Json:
    frames = [{"tile": tile} for tile in tiles]
    return {"name": name, "baseTile": tiles[0], "defaultDuration": milliseconds, "frames": frames}


def element(sheet: Sheet, name: str, quantity: int, layers: dict[str, list[int]]) -> Json:
    return {
        "name": name,
        "quantity": quantity,
        "freeSpaceAround": 2 if "path" in layers else 1,
        "layers": [
            {"type": kind, "tiles": sorted(divmod(index, sheet.columns) for index in indexes)}
            for kind, indexes in layers.items()
            if indexes
        ],
    }


def add_shaded(sheet: Sheet, art: Canvas, shade: Canvas, solid_from: int) -> dict[str, list[int]]:
    """Stores a picture on its shadow, and returns its tiles by the type of layer."""
    shade.paste(art)
    layers: dict[str, list[int]] = {"base": [], "collisions": [], "over-player": []}
    for cell, index in sheet.add(shade).items():
        kind = "collisions" if cell[1] >= solid_from else "over-player"
        layers[kind if cell in art.cells() else "base"].append(index)
    return layers


def add_building(sheet: Sheet, name: str, quantity: int, building: buildings.Building) -> Json:
    # The empty row below holds the doorstep.
    lot = Canvas(building.art.columns + 1, building.art.rows + 1)
    lot.paste(building.shadow())
    layers = add_shaded(sheet, building.art, lot, 1)
    door = max(layers["collisions"]) - building.art.columns + 1 + building.door_column
    return element(sheet, name, quantity, layers | {"path": [door + sheet.columns]})


def add_elements(sheet: Sheet) -> list[Json]:
    def scenery(name: str, quantity: int, art: Canvas, solid_from: int, radius: int) -> Json:
        layers = add_shaded(sheet, art, nature.shadow(art, radius, 6), solid_from)
        return element(sheet, name, quantity, layers)

    return [
        scenery("bush-001", 8, nature.bush(), 1, 13),
        add_building(sheet, "cottage-001", 3, buildings.cottage()),
        add_building(sheet, "house-001", 2, buildings.house()),
        scenery("oak-001", 8, nature.oak(), 3, 19),
        scenery("pine-001", 8, nature.pine(), 3, 16),
        scenery("well-001", 1, nature.well(), 1, 13),
    ]


def add_terrain(sheet: Sheet) -> Json:
    road, road_corners = add_ring(sheet, ground.road, ground.road(ALL))
    pond, pond_corners = add_ring(sheet, water.bank, water.ripples(0))
    keep, keep_corners = add_ring(sheet, heights.rampart, heights.flagstones())
    frame, frame_ends = add_ring(sheet, heights.cliff_top, ground.grass())
    inner, outer, cliff = (
        sheet.add(draw()) for draw in (heights.inner_face, heights.outer_face, heights.cliff_face)
    )
    ripples = [water.ripples(step) for step in range(1, water.FRAMES)]
    lilies = [water.lily(0, True), water.lily(1, True), water.lily(0, False)]
    small = add_block(sheet, [ground.decorations()[:9], [*ripples, *lilies, *heights.weeds()]])
    flowers, afloat = ([small[x, y] for x in range(9)] for y in range(2))
    sides = {"top": "-1,0", "right": "0,1", "bottom": "1,0", "left": "0,-1"}
    placed = {"quantity": 1, "isElement": True, "depth": False, "freeSpaceAround": 0}
    return {
        "tileOptions": {
            "groundTile": frame["0,0"],
            "randomGroundTiles": flowers,
            "pathTile": road.pop("0,0"),
            "surroundingTiles": road,
            "corners": road_corners,
            "bordersTiles": {side: frame[place] for side, place in sides.items()},
            "borderCornersTiles": by_corner(frame),
            "borderInnerCornersTiles": by_corner(frame_ends, -1),
            "mapBorderWallsTiles": {f"{y - 1},{x - 1}": cliff[x, y] for x, y in box(0, 0, 3, 2)},
        },
        "spots": [
            {"name": "pond", "width": 11, "height": 9, "markPercentage": 60, "walkable": False}
            | placed
            | {"spotTile": pond["0,0"], "surroundingTiles": pond, "corners": pond_corners}
            | {"spotTileVariations": [afloat[3], afloat[5]], "variableTilesPercentage": 20},
            {"name": "keep", "width": 8, "height": 8, "placeRandomPath": True, "walkable": True}
            | placed
            | {"spotTile": keep["0,0"], "surroundingTiles": keep, "corners": keep_corners}
            | {"spotTileVariations": afloat[6:], "variableTilesPercentage": 30}
            | {"borderInnerWalls": True, "borderOuterWalls": True}
            | {"borderOuterWallsIncreaseLayerSize": 3}
            | wall("innerWalls", inner, left="0,1", right="0,-1")
            | wall("outerWalls", outer, left="0,-1", right="0,1"),
        ],
        "animationsDefaultDuration": 280,
        "tileAnimations": [
            animation("ripples", [pond["0,0"], *afloat[:3]], None),
            animation("lily", afloat[3:5], 900),
        ],
    }


def dumps(value: object, indent: str = "", taken: int = 0) -> str:
    """JSON in which whatever fits on a line stays on one."""
    flat, inner = json.dumps(value), indent + "  "
    if len(indent) + taken + len(flat) < LINE:
        return flat
    if isinstance(value, dict):
        lines = [f'"{key}": {dumps(each, inner, len(key) + 4)}' for key, each in value.items()]
    elif isinstance(value, list) and isinstance(value[0], dict):
        lines = [dumps(each, inner) for each in value]
    elif isinstance(value, list):
        lines = [json.dumps(value[at : at + 8])[1:-1] for at in range(0, len(value), 8)]
    else:
        return flat
    return f"{flat[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{flat[-1]}"


def write(folder: Path) -> None:
    # A state counts tiles from 0.
    sheet = Sheet("hamlet", 0, columns=20)
    described: Json = {
        "filename": "hamlet.png",
        "tileWidth": TILE,
        "tileHeight": TILE,
        "tilesetColumns": sheet.columns,
        "mapName": "hamlet",
        **add_terrain(sheet),
        "elements": add_elements(sheet),
    }
    sheet.save(folder)
    state = dumps({"sessionId": "hamlet", "tilesets": [described]})
    (folder / "session-editor-state.json").write_text(state + "\n", encoding="utf-8")
