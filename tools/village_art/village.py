"""The village example: three sheets, and a composite made without an editor state."""

from pathlib import Path

from . import buildings, ground, nature
from .composite import Composite
from .sheet import Cells, Sheet


def placement(quantity: int, free_space: int, allow_paths: bool) -> dict[str, int]:
    return {
        "quantity": quantity,
        "freeSpaceAround": free_space,
        "allowPathsInFreeSpace": allow_paths,
    }


def split(cells: Cells, solid_from: int) -> dict[str, Cells]:
    """Rows from solid_from down block the player; those above are drawn over the player."""
    layers = {
        "collisions": {cell: gid for cell, gid in cells.items() if cell[1] >= solid_from},
        "over-player": {cell: gid for cell, gid in cells.items() if cell[1] < solid_from},
    }
    return {kind: part for kind, part in layers.items() if part}


def add_buildings(composite: Composite, sheet: Sheet, path_gid: int) -> None:
    for name, building, quantity, centered in (
        ("cottage-01", buildings.cottage(), 4, False),
        ("house-01", buildings.house(), 3, False),
        ("inn-01", buildings.inn(), 1, True),
    ):
        cells = sheet.add(building.art)
        x, y = building.door_column, building.art.rows - 1
        door = cells.pop((x, y))
        layers = {
            "base": sheet.add(building.shadow()),
            **split(cells, 1),
            "change-points": {(x, y): door},
            "path": {(x, y + 1): path_gid},
        }
        properties = placement(quantity, 2, True)
        if centered:
            properties["mapCentered"] = 1
        composite.add(name, layers, properties)


def add_scenery(composite: Composite, sheet: Sheet) -> None:
    for name, art, quantity, solid_from, shadow_radii in (
        ("oak-01", nature.oak(), 6, 3, (19, 7)),
        ("pine-01", nature.pine(), 6, 3, (16, 7)),
        ("well-01", nature.well(), 1, 1, (14, 6)),
        ("bush-01", nature.bush(), 5, 1, (14, 6)),
        ("rock-01", nature.rock(), 3, 0, (14, 3)),
    ):
        cells = sheet.add(art)
        layers = {"base": sheet.add(nature.shadow(art, *shadow_radii)), **split(cells, solid_from)}
        composite.add(name, layers, placement(quantity, 1, False))
    pond = sheet.add_animated([nature.pond(frame) for frame in range(nature.POND_FRAMES)])
    composite.add("pond-01", {"collisions": pond}, placement(1, 1, False))


def write(folder: Path) -> None:
    composite = Composite(width=20)
    terrain = Sheet("ground", 1, columns=11)
    gids = {key: terrain.add_keyed(key, art) for key, art in ground.keyed_tiles().items()}
    variations = {(x, 0): terrain.add(art)[0, 0] for x, art in enumerate(ground.decorations())}
    houses = Sheet("buildings", terrain.next_firstgid, columns=22)
    add_buildings(composite, houses, gids["pathTile"])
    scenery = Sheet("nature", houses.next_firstgid, columns=16, margin=1, spacing=2)
    add_scenery(composite, scenery)
    composite.add("ground", {"variations": variations}, {})
    # The optimizer keeps only tiles that some layer uses, so the keyed ones get a layer too.
    keyed = {(index % 8, index // 8): gid for index, gid in enumerate(gids.values())}
    composite.add("tileset", {"ref": keyed}, {})

    sheets = [terrain, houses, scenery]
    for sheet in sheets:
        sheet.save(folder)
    (folder / "composite.json").write_text(composite.dumps(sheets), encoding="utf-8")
