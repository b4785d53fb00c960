"""Grounds and waters, for a map that is drawn tile by tile. Grass and bare ground stay white."""

from ...catalog import TILES
from .pen import (
    FAR,
    GREY,
    NEAR,
    PALE,
    across,
    body,
    box,
    disc,
    discs,
    down,
    faint,
    line,
    part,
    put,
    rough,
    scallops,
    solid,
    stones,
    turn,
)

WHOLE = box(0, 0, 64, 64)
WAVES = faint("M10 20q4-4 8 0t8 0M36 46q4-4 8 0t8 0")
SHALLOW, DEEP = solid(WHOLE, PALE) + WAVES, solid(WHOLE, GREY) + WAVES
LAVA = solid(WHOLE, PALE) + line("M6 22l8-9 7 9 8-9M34 52l8-9 7 9 8-9")
VOID = solid(WHOLE, GREY) + faint(
    "M0 32 32 0M0 64 64 0M32 64 64 32M0 32 32 64M0 0 64 64M32 0 64 32"
)
PEAK = body("M5 54 22 24l5 4 7-18L59 54") + part("M34 10 59 54H40l-5-14 3-10z", GREY)
HILLS = line("M6 32Q20 8 36 32M26 54Q42 28 58 54")
FURROWS = faint(across(4, 56, (8, 24, 40, 56)))
MARSH = faint("M10 28h20M20 28V17M17 28l-4-8M23 28l4-8M34 52h20M44 52V41M41 52l-4-8M47 52l4-8")


def wood(tree: str) -> str:
    return "".join(put(tree, x, y) for x, y in ((18, 20), (46, 24), (30, 44)))


def grounds() -> dict[str, str]:
    """By family."""
    broadleaves = wood(line("M0 8v9") + part(scallops(rough(1, 0, 0, 10, 7))))
    beds = faint(
        box(8, 10, 48, 16)
        + box(8, 38, 48, 16)
        + discs([(x, y) for x in (18, 32, 46) for y in (18, 46)], 3)
    )
    families = {
        SHALLOW: ("water", "interior-shallows", "outdoor-shallows", "outdoor-water"),
        DEEP: ("deepWater", "deep-water", "interior-deep-water", "outdoor-deep-water"),
        LAVA: ("lava", "interior-lava", "outdoor-lava"),
        VOID: ("interior-chasm", "outdoor-chasm"),
        PEAK: ("mountain", "snow-mountain"),
        HILLS: ("hills", "snow-hills"),
        FURROWS: ("farmland", "town-wheat", "town-greens", "town-fallow", "outdoor-field"),
        MARSH: ("swamp", "outdoor-marsh", "outdoor-bog"),
        broadleaves: ("forest", "jungle", "town-orchard"),
        beds: ("town-garden", "town-court-garden"),
    }
    scarp = f"M{NEAR} 8H{FAR}M8 8v40M24 8v24M40 8v40M56 8v24"
    return {family: drawing for drawing, names in families.items() for family in names} | {
        "interior-drop": solid(WHOLE, PALE) + faint("M0 32 32 0M0 64 64 0M32 64 64 32"),
        "volcanic": body("M5 54 25 18H39L59 54")
        + part("M35 18h4L59 54H42z", GREY)
        + solid(disc(32, 18, 8, 3.5)),
        "badlands": part("M6 50l9-8 4-20H43l4 20 11 8") + faint(down(22, 16, (27, 34, 39))),
        "taiga": wood(part("M0-14 10 10H1v6h-2v-6H-10z")),
        "desert": faint("M8 26q10-10 22 0M32 48q10-10 22 0"),
        "savanna": faint("M18 26l-3-7M21 26l3-7M42 50l-3-7M45 50l3-7"),
        "glacier": faint("M10 22l12 4 8-6M32 46l10-5 12 4"),
        "town-graves": line(
            "".join(f"M{x} {y}v14m-5-9h10" for x in (12, 32, 52) for y in (10, 40))
        ),
        "outdoor-cliff": line(scarp),
        "outdoor-slope": faint(down(12, 36, (11, 32, 53))),
        "outdoor-waterfall": solid(WHOLE, PALE) + line(scarp),
        "outdoor-crag": body(stones(2, (32, 32, 33)), GREY),
    }


def coasts() -> dict[str, str]:
    """The sea lies on the sides that a piece names."""
    shapes = {
        "": ("M0 14Q16 20 32 14T64 14", "V0H0z"),
        "corner-": ("M0 14Q50 8 50 64", "H64V0H0z"),
        "inner-": ("M50 0Q50 14 64 14", "V0z"),
        "cape-": ("M14 64C10-2 54-2 50 64", "H64V0H0V64z"),
    }
    drawn = {"coast-islet": solid(WHOLE, PALE) + part(disc(32, 32, 18))}
    for shape, (shore, sea) in shapes.items():
        sides = ("ne", "se", "sw", "nw") if shape in ("corner-", "inner-") else "nesw"
        for quarters, side in enumerate(sides):
            drawn[f"coast-{shape}{side}"] = turn(
                solid(shore + sea, PALE) + line(shore), 90 * quarters
            )
    return drawn


def symbols() -> dict[str, str]:
    drawn = grounds()
    families = {name: entry.get("family", name) for name, entry in TILES.items()}
    return coasts() | {name: drawn[family] for name, family in families.items() if family in drawn}
