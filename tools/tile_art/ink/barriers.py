"""What joins its neighbours: fences, hedges, walls, roads and rivers."""

from collections.abc import Callable

from ...catalog import TILES
from .pen import (
    BLACK,
    FAR,
    GREY,
    NEAR,
    PALE,
    WHITE,
    across,
    body,
    bold,
    both,
    box,
    disc,
    discs,
    down,
    faint,
    line,
    named,
    part,
    solid,
    stones,
    turn,
)

SIDES = "nesw"


def arms_of(piece: str) -> list[int]:
    """The sides, clockwise from north, on which a piece such as corner-ne runs on."""
    shape, _, sides = piece.rpartition("-")
    if shape == "tee":
        return [side for side in range(4) if side != (SIDES.index(sides) + 2) % 4]
    sides = {"h": "ew", "v": "ns", "cross": SIDES, "post": ""}.get(sides, sides)
    return sorted(SIDES.index(side) for side in sides)


def each_arm(figure: str, arms: list[int]) -> str:
    """The figure is that of the northern arm."""
    return "".join(turn(figure, 90 * side) for side in arms)


def _leafy(x: float, y: float, dx: int, dy: int, length: float, bulge: float) -> str:
    """A scalloped line that goes one way from x, y and bulges to its left."""
    count = max(1, round(length / bulge / 2))
    step = length / count
    lobe = f"q{dx * step / 2 + dy * bulge} {dy * step / 2 - dx * bulge} {dx * step} {dy * step}"
    return f"M{x} {y}" + lobe * count


def strip(
    arms: list[int], half: float, fill: str, pen: Callable[[str], str], bulge: float = 0
) -> str:
    """A band that is open where it meets the next cell. With `bulge` its sides are leafy."""
    near, far = 32 - half, 32 + half
    area = box(near, near, 2 * half, 2 * half) + each_arm(box(near, 0, 2 * half, near), arms)
    if bulge:
        arm = both(_leafy(near, near, 0, -1, near, bulge))
        shut = _leafy(near, near, 1, 0, 2 * half, bulge)
    else:
        arm, shut = down(NEAR, near - NEAR + 0.8, (near, far)), f"M{near - 0.8} {near}H{far + 0.8}"
    edges = each_arm(arm, arms) + each_arm(shut, [side for side in range(4) if side not in arms])
    return solid(area, fill) + solid(edges if bulge else "", fill) + pen(edges)


def ruined_wall(arms: list[int]) -> str:
    blocks = each_arm("M20 1H43L45 9 42 18H22L19 11z", arms) + "M19 22l8-3 17 1 1 14-3 11-22-1z"
    return body(blocks, GREY) + faint(
        stones(len(arms), (9, 53, 4), (54, 11, 3.5), (53, 54, 2.5)), WHITE
    )


def roof(arms: list[int]) -> str:
    eaves = each_arm(f"M{NEAR} 1.4H{FAR}", [side for side in range(4) if side not in arms])
    return solid(box(0, 0, 64, 64), PALE) + bold(eaves)


def wall(_arms: list[int]) -> str:
    return solid(box(0, 0, 64, 64), GREY) + faint(
        "M0 21 21 0M0 43 43 0M0 64 64 0M21 64 64 21M43 64 64 43"
    )


JOINED: dict[str, Callable[[list[int]], str]] = {
    "outdoor-fence": lambda arms: bold(each_arm(f"M32 {NEAR}V32", arms)) + body(disc(32, 32, 5)),
    "outdoor-low-wall": lambda arms: (
        strip(arms, 9, WHITE, bold)
        + faint(each_arm("M23 7h18M23 23h18M32 7v16", arms) or "M23 32h18")
    ),
    "outdoor-hedge": lambda arms: (
        strip(arms, 17, PALE, bold, 9) + faint("M22 29q2-5 6-2 3-4 6 0M33 41q2-4 5-2 3-3 5 0")
    ),
    "outdoor-palisade": lambda arms: body(
        each_arm(disc(32, 6.4, 6.4) + disc(32, 19.2, 6.4), arms) + disc(32, 32, 6.4), GREY
    ),
    "outdoor-ruined-wall": ruined_wall,
    "town-hedge": lambda arms: strip(arms, 6, PALE, line, 5),
    "town-wall": lambda arms: (
        strip(arms, 11, GREY, bold) + solid(each_arm(both(box(21, 5, 6, 9)), arms))
    ),
    "town-street": lambda arms: strip(arms, 22, WHITE, line),
    "road": lambda arms: strip(arms, 7, WHITE, line),
    "river": lambda arms: strip(arms, 11, GREY, line),
    "interior-partition": lambda arms: strip(arms, 4, BLACK, line),
    "interior-wall": wall,
    **{f"town-{kind}": roof for kind in ("thatch", "tile", "slate", "shingle", "flat")},
}


def crossings() -> dict[str, str]:
    """Each runs from west to east."""
    road, river = JOINED["road"]([1, 3]), JOINED["river"]([0, 2])
    rampart = JOINED["town-wall"]([1, 3])
    jambs = solid(both(box(0, 22, 12, 20)))
    return {
        "river-bridge": river
        + road
        + solid(box(14, 22, 36, 20), WHITE)
        + bold("M10 17l5 5H49l5-5M10 47l5-5H49l5 5"),
        "river-ford": road + river + faint(discs([(26, 32), (38, 32)], 3.5), WHITE),
        "town-bridge": solid(box(0, 10, 64, 44), WHITE) + bold(across(NEAR, FAR - NEAR, (10, 54))),
        "town-gate": JOINED["road"]([0, 2])
        + body(both(box(0, 17, 21, 30)), GREY)
        + line("M21 32h22"),
        "town-water-gate": river + rampart,
        "interior-door": jambs + body(box(12, 25, 40, 14)),
        "interior-cave-mouth": solid(both("M0 14l9 8 3 12-5 12-7 4z"), GREY)
        + bold(both("M0 14l9 8 3 12-5 12-7 4")),
        "interior-window": jambs + part(box(12, 27, 40, 10)) + line("M12 32h40"),
        "dock-pier": solid(box(0, 21, 64, 22), WHITE)
        + line(across(NEAR, FAR - NEAR, (21, 43)))
        + faint(down(21, 22, range(4, 64, 8))),
    }


def decks() -> dict[str, str]:
    """Each runs from north to south."""
    white = solid(box(0, 0, 64, 64), WHITE)
    rails = bold(down(NEAR, FAR - NEAR, (6, 58)))
    planks = (
        solid(box(6, 0, 52, 64), WHITE) + faint(across(6, 52, (6.4, 19.2, 32, 44.8, 57.6))) + rails
    )
    boards = white + faint(down(NEAR, FAR - NEAR, (8, 24, 40, 56)) + "M8 20h16M40 46h16")
    steps = white + line(across(NEAR, FAR - NEAR, (8, 24, 40, 56)))
    drawn = dict.fromkeys(("bridge", "rope-bridge", "pier", "gangplank"), planks)
    drawn |= dict.fromkeys(("deck", "raised-deck", "wrecked-deck", "raft"), boards)
    drawn |= {"stone-bridge": white + rails, "steps": steps, "wooden-steps": steps + rails}
    drawn["gate"] = part(both("M5 29 29 40l-2 5L3 34z")) + body(both(disc(4, 32, 5)), BLACK)
    return named("outdoor-", drawn) | {"interior-planks": planks, "bridge": turn(planks, 90)}


def symbols() -> dict[str, str]:
    drawn = decks()
    for name, entry in TILES.items():
        family = entry.get("family", "")
        if family in JOINED:
            drawn[name] = JOINED[family](arms_of(name.removeprefix(f"{family}-")))
    for family, drawing in crossings().items():
        drawn |= {f"{family}-h": drawing, f"{family}-v": turn(drawing, 90)}
    head = (
        turn(crossings()["dock-pier"], 90)
        + part(box(10, 0, 44, 32))
        + faint(across(10, 44, (8, 16, 24)))
    )
    quay = part(box(0, 4, 64, 24)) + solid(discs([(12, 11), (52, 11)], 3))
    for quarters, side in enumerate(SIDES):
        drawn[f"dock-pier-head-{side}"] = turn(head, 90 * quarters)
        drawn[f"dock-quay-{side}"] = turn(quay, 90 * quarters)
    walls = ("wall", "interior-cave-wall", "interior-round-wall", "interior-slant-wall")
    return (
        drawn
        | dict.fromkeys(walls, wall([]))
        | {
            "door": drawn["interior-door-h"],
            "doorOpen": solid(both(box(0, 22, 12, 20))) + part("M12 30 40 4l5 5L17 35z"),
            "town-tower": body(disc(32, 32, 28), GREY) + part(disc(32, 32, 19)),
            "town-door": part(box(22, 46, 20, 14)) + faint("M22 53h20"),
        }
    )
