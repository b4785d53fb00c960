"""Open country and worlds, judged from their tiles over a sweep of seeds."""

from collections import Counter
from statistics import mean, median

import pytest

from support.daemon import Refusal
from support.maps import flood
from support.worlds import (
    OPPOSITE,
    PRESETS,
    SEEDS,
    STEPS,
    arms,
    family,
    generate,
    step,
    sweep,
)

WATER_SHARES = {
    "wilderness": 0.12,
    "highlands": 0.05,
    "frontier": 0.12,
    "desert": 0.03,
    "wetlands": 0.20,
    "island": 0.50,
    "world": 0.58,
}
SETTLEMENTS = ("settlement", "village", "city", "port")
MOUNTAINS = ("mountain", "snow-mountain", "volcanic")
HILLS = ("hills", "snow-hills", "badlands")
CORNERS = ("ne", "se", "sw", "nw")
ODD_SIZES = ["1x1", "2x3", "1x40", "5x5", "7x7", "9x60", "60x9", "23x31", "70x22", "96x96"]


def top(client, folder, archetype, seed, size, **options):
    return next(iter(generate(client, folder, archetype, seed, size, **options).values()))


def water(place):
    return set(place.find("water-", "deep-water-"))


def across(piece):
    return set("nesw") - arms(piece)


def roads(place):
    found = place.find("road-", "river-bridge-", "river-ford-")
    return {
        **{cell: arms(piece) for cell, piece in found.items()},
        **{cell: across(piece) for cell, piece in place.find("town-gate-").items()},
        **{cell: {OPPOSITE[piece[-1]]} for cell, piece in place.find("dock-quay-").items()},
    }


def rivers(place):
    return {
        cell: across(piece) if piece.split("-")[1] in ("bridge", "ford", "water") else arms(piece)
        for cell, piece in place.find("river-", "town-water-gate-").items()
    }


def loose_ends(network):
    """The cells that an arm points into, which have no arm to meet it."""
    return {
        (cell, step(cell, side))
        for cell, sides in network.items()
        for side in sides
        if OPPOSITE[side] not in network.get(step(cell, side), ())
    }


def follow(network, start, hubs=()):
    """What can be reached along the arms of a network, and across a plaza."""
    reached, front = {start}, [start]
    for cell in front:
        for side in STEPS if cell in hubs else network.get(cell, ()):
            beyond = step(cell, side)
            if beyond not in reached and (
                beyond in hubs or OPPOSITE[side] in network.get(beyond, ())
            ):
                reached.add(beyond)
                front.append(beyond)
    return reached


def systems(network):
    """The cells of each connected part of a network."""
    left, found = set(network), []
    while left:
        found.append(follow(network, min(left)))
        left -= found[-1]
    return found


def areas(cells):
    left, found = set(cells), []
    while left:
        found.append(set(flood(min(left), left)))
        left -= found[-1]
    return found


def longest_run(cells, side):
    """The most of the cells that lie in an unbroken line toward that side."""
    longest = 0
    for cell in cells - {step(each, side) for each in cells}:
        length = 1
        while (cell := step(cell, side)) in cells:
            length += 1
        longest = max(longest, length)
    return longest


def straightest_shore(place):
    wet = water(place)
    dry = place.stacks.keys() - wet
    return max(
        longest_run({cell for cell in dry if step(cell, side) in wet}, along)
        for side, along in zip("nesw", "eses", strict=True)
    )


def check_coast(place):
    wet, pieces = water(place), place.find("coast-")
    dry = place.stacks.keys() - wet
    beside = {(x + dx, y + dy) for x, y in wet for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    for cell in dry & (beside | pieces.keys()):
        around = [sides for sides in (*STEPS, *CORNERS) if step(cell, sides) in wet]
        # A guided map does not show the water beyond its outline.
        if any(
            place.holds(at := step(cell, s)) and at not in place.stacks for s in (*STEPS, *CORNERS)
        ):
            continue
        sides = {each for each in around if len(each) == 1}
        inner = [each for each in around if len(each) == 2 and not sides & set(each)]
        expected = [f"coast-inner-{each}" for each in inner]
        if sides:
            name = "".join(sorted(sides, key="nsew".index))
            expected.append(f"coast-{'corner-' if len(sides) > 1 else ''}{name}")
        assert expected == ([pieces[cell]] if cell in pieces else []), cell


def check_rivers(place):
    network, wet = rivers(place), water(place)
    ends = loose_ends(network)
    assert all(beyond in wet or beyond not in place.stacks for _, beyond in ends)
    assert not wet & network.keys()
    drained = set()
    for mouth, _ in ends:
        drained |= follow(network, mouth)
    assert drained == network.keys()
    # A tree has one join fewer than it has cells.
    joins = (sum(map(len, network.values())) - len(ends)) // 2
    assert joins == len(network) - len(systems(network))


def check_sound(place):
    check_coast(place)
    check_rivers(place)
    plaza, network = place.find("plaza-"), roads(place)
    assert all(beyond in plaza or beyond not in place.stacks for _, beyond in loose_ends(network))
    assert not network.keys() & (water(place) | place.find(*MOUNTAINS).keys())
    walkable = {cell for cell, is_a in place.meanings.items() if is_a not in ("deep-water", "wall")}
    assert flood(place.start, walkable) == walkable
    assert set(place.links.values()) == place.sites.keys()


def check_drainage(place):
    """All rivers and lakes drain to the sea or off the map, each by one way."""
    network, bodies = rivers(place), areas(water(place))
    nodes = {cell: n for n, cells in enumerate(bodies + systems(network), 1) for cell in cells}
    # The sea and all that is off the map count as one.
    seas = {nodes[x, y] for x, y in water(place) if on_border(place, (x, y))}
    nodes = {cell: 0 if node in seas else node for cell, node in nodes.items()}
    mouths = [{nodes[cell], nodes.get(beyond, 0)} for cell, beyond in loose_ends(network)]
    drained = [0]
    for node in drained:
        drained += [other for pair in mouths if node in pair for other in pair - {*drained}]
    if network:
        assert set(drained) == {0, *nodes.values()}
        assert len(mouths) == len(drained) - 1


def on_border(place, cell):
    return not (0 < cell[0] < place.width - 1 and 0 < cell[1] < place.height - 1)


def check_places(place):
    check_sound(place)
    assert not roads(place).keys() & place.find("dungeon").keys()
    assert not rivers(place).keys() & place.find(*SETTLEMENTS, "castle", "dungeon").keys()


def check_country(place):
    """For open country on its own. A world and its regions have the roads of test_realms.py."""
    check_places(place)
    check_drainage(place)
    network = roads(place)
    joined = list(place.find(*SETTLEMENTS, "castle"))
    if joined:
        assert follow(network, joined[0]) >= {*joined, *network}
    if any(not place.holds(beyond) for _, beyond in loose_ends(network)):
        assert place.start in network
    towns = place.find(*SETTLEMENTS)
    for (x, y), piece in place.find("river-bridge", "river-ford").items():
        assert any(max(abs(x - u), abs(y - v)) <= 3 for u, v in towns) == ("bridge" in piece)


def check_world(place):
    check_places(place)
    check_drainage(place)


def check(archetype, place):
    (check_world if archetype == "world" else check_country)(place)


@pytest.mark.parametrize("archetype", WATER_SHARES)
def test_open_country_is_sound_and_has_its_share_of_water(client, tmp_path, archetype):
    shares = []
    for seed, size in sweep()[: SEEDS if archetype != "world" or SEEDS > 25 else 4]:
        place = top(client, tmp_path, archetype, seed, size)
        check(archetype, place)
        assert archetype == "world" or place.find(*SETTLEMENTS) or size == "small", seed
        if archetype in ("island", "world"):
            assert not any(on_border(place, cell) for cell in place.stacks.keys() - water(place))
        # The border alone is 44% of a small map.
        if size != "small":
            shares.append(len(water(place)) / len(place.stacks))
    print(f"{archetype}: water {mean(shares):.3f}, {min(shares):.3f} to {max(shares):.3f}")
    assert mean(shares) == pytest.approx(WATER_SHARES[archetype], abs=0.02)


def test_the_profiles_give_all_seventeen_biomes(client, tmp_path):
    seen = {
        archetype: Counter(
            family(stack[0])
            for seed in range(3)
            for stack in top(client, tmp_path, archetype, seed, "48x48").stacks.values()
        )
        for archetype in WATER_SHARES
    }
    assert len(sum(seen.values(), Counter()).keys() - {"farmland"}) == 17
    assert seen["desert"].most_common(1)[0][0] == "desert"
    assert seen["frontier"].most_common(1)[0][0] in ("taiga", "snow", "glacier")


@pytest.mark.parametrize(
    ("size", "settlements", "keeps", "dungeons", "landmarks"),
    [("medium", 1, 0, 1, 2), ("large", 2, 1, 1, 3), ("huge", 3, 1, 1, 5), ("vast", 5, 1, 1, 7)],
)
def test_counts_follow_the_size(client, tmp_path, size, settlements, keeps, dungeons, landmarks):
    place = top(client, tmp_path, "wilderness", 1, size)
    counts = [len(place.find(*names)) for names in (SETTLEMENTS, ["castle"], ["dungeon"])]
    assert counts == [settlements, keeps, dungeons]
    assert len(place.notes["cells"]) == sum(counts) + landmarks
    assert len(place.find("city")) == (PRESETS[size] >= 32)
    exits = [beyond for _, beyond in loose_ends(roads(place))]
    assert len(exits) == 1 + (PRESETS[size] >= 32)


def span(cells):
    """How far apart the two farthest of some cells are, along an axis or a diagonal."""
    return 1 + max(
        (max(along) - min(along)) / (dx * dx + dy * dy) ** 0.5
        for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
        for along in [[x * dx + y * dy for x, y in cells]]
    )


def test_a_large_world_has_the_shapes_of_an_atlas(client, tmp_path):
    figures = {}
    for seed in range(1, SEEDS // 2 + 1 if SEEDS <= 25 else SEEDS + 1):
        world = top(client, tmp_path, "world", seed, "large")
        network, land = rivers(world), world.stacks.keys() - water(world)
        crest = max(areas(world.find(*MOUNTAINS)), key=span)
        for name, figure in {
            "straightest shore": straightest_shore(world),
            "longest range": span(crest),
            "its length for its width": span(crest) ** 2 / len(crest),
            "mountain": len(world.find(*MOUNTAINS)) / len(world.stacks),
            "hills": len(world.find(*HILLS)) / len(world.stacks),
            "ice": len(world.find("glacier", "snow-1", "snow-2", "snow-3")) / len(land),
            "largest river": max(map(len, systems(network))),
            "confluences": sum(len(sides) > 2 for sides in network.values()),
            "straightest river": max(
                longest_run({cell for cell in network if side in network[cell]}, side)
                for side in "es"
            ),
        }.items():
            figures.setdefault(name, []).append(figure)
    for name, each in figures.items():
        print(f"{name}: {median(each):.3f}, from {min(each):.3f} to {max(each):.3f}")
    usual = {name: median(each) for name, each in figures.items()}
    assert usual["straightest shore"] <= 7 and max(figures["straightest shore"]) <= 56 / 4
    assert usual["longest range"] > 56 / 4 and usual["its length for its width"] > 4
    assert usual["mountain"] == pytest.approx(0.045, abs=0.005)
    assert usual["hills"] == pytest.approx(0.06, abs=0.01)
    assert usual["ice"] < 0.03
    assert usual["largest river"] > 20 and usual["confluences"] >= 3
    assert usual["straightest river"] <= 5


def test_a_small_world_has_no_straight_shore_either(client, tmp_path):
    runs = [straightest_shore(top(client, tmp_path, "world", s, "22x22")) for s, _ in sweep()]
    print(f"straightest shore at 22x22: {median(runs)}, at most {max(runs)}")
    assert median(runs) <= 22 / 4


class Region:
    """A region, with its cells counted from the world's corner."""

    def __init__(self, world, name, place):
        self.place = place
        self.block = {cell for cell, to in world.links.items() if to == name}
        xs, ys = zip(*self.block, strict=True)
        self.factor = place.width // (max(xs) - min(xs) + 1)
        self.left, self.top = self.factor * min(xs), self.factor * min(ys)
        assert place.width == self.factor * (max(xs) - min(xs) + 1)
        assert place.height == self.factor * (max(ys) - min(ys) + 1)

    def middle(self, cell):
        x, y = (self.factor * each + self.factor // 2 for each in cell)
        return x - self.left, y - self.top

    def outward(self, cells):
        return {(x + self.left, y + self.top) for x, y in cells}

    def river_exits(self):
        """Each last cell of a river, with the one beyond the outline."""
        ends = loose_ends(rivers(self.place))
        return {frozenset(self.outward(pair)) for pair in ends if pair[1] not in self.place.stacks}


def test_regions_show_the_world_and_agree_with_each_other(client, tmp_path):
    alike = total = crossings = 0
    for seed in range(1, max(3, SEEDS // 4 + 1)):
        size = ("medium", "small", "large")[seed % (3 if SEEDS > 25 else 2)]
        made = generate(client, tmp_path, "world", seed, size, depth=1)
        world = next(iter(made.values()))
        sea, streams = water(world), rivers(world)
        regions = {name: Region(world, name, made[name]) for name in world.sites}
        assert world.notes["scale"] == "12 mi" and regions
        for region in regions.values():
            place, wet = region.place, water(region.place)
            check_places(place)
            assert place.notes["scale"] == f"{12 // region.factor} mi"
            flowing = {
                (x // region.factor, y // region.factor) for x, y in region.outward(rivers(place))
            }
            assert region.block & streams.keys() <= flowing, seed
            for cell in region.block - sea:
                ground = family(place.stacks[region.middle(cell)][0])
                assert region.middle(cell) not in wet, seed
                alike += ground in (family(world.stacks[cell][0]), "farmland")
                total += 1
        same = [region for region in regions.values() if region.factor == 3]
        dry = Counter(
            cell
            for each in same
            for cell in each.outward(each.place.stacks.keys() - water(each.place))
        )
        # Where two blocks all but touch across a strait, a few cells of shore may be on both.
        assert dry.total() - len(dry) <= 8, seed
        exits = Counter(pair for region in same for pair in region.river_exits())
        for pair, count in exits.items():
            cells = {(x // 3, y // 3) for x, y in pair}
            if not cells & sea and all(regions[world.links[at]] in same for at in cells):
                assert count == 2 and cells <= streams.keys(), (seed, pair)
                crossings += 1
    print(f"regions: {alike / total:.3f} have their parent's biome; {crossings} river crossings")
    assert alike / total > 0.8 and crossings


@pytest.mark.parametrize("size", ["8x8", "14x14", "48x48"])
def test_a_guide_of_the_first_release_keeps_its_land_and_rivers(client, tmp_path, size):
    guide = [
        "-grass -hills forest+river-v forest water",
        "-grass forest grass+river-corner-ne grass+river-h water",
        "grass+river-h grass+river-end-w mountain grass water",
        "desert desert hills -grass -grass",
    ]
    place = top(client, tmp_path, "wilderness", 1, size, guide=guide)
    check_places(place)
    for y, row in enumerate(guide):
        for x, word in enumerate(row.split()):
            middle = (int((x + 0.5) * place.width / 5), int((y + 0.5) * place.height / 4))
            assert (middle in place.stacks) != word.startswith("-")
            assert (middle in water(place)) == (word == "water")
    exits = {beyond for _, beyond in loose_ends(rivers(place)) if not place.holds(beyond)}
    assert exits == {(place.width // 2, -1), (-1, place.height * 5 // 8)}


@pytest.mark.parametrize("archetype", ["wilderness", "island", "world"])
def test_any_size_works(client, tmp_path, archetype):
    for seed in range(max(2, SEEDS // 20)):
        for size in ODD_SIZES:
            place = top(client, tmp_path, archetype, seed, size)
            assert f"{place.width}x{place.height}" == size
            check(archetype, place)


def test_figures_are_options(client, tmp_path):
    place = top(client, tmp_path, "wilderness", 3, "vast", water=0.3, settlements=9, keeps=0)
    assert len(water(place)) / 48**2 == pytest.approx(0.3, abs=0.04)
    assert (len(place.find(*SETTLEMENTS)), place.find("castle")) == (9, {})
    place = top(client, tmp_path, "world", 3, "48x48", water=0.34, mountain=0.1, rivers=0)
    assert len(water(place)) / 48**2 == pytest.approx(0.34, abs=0.02)
    assert len(place.find(*MOUNTAINS)) / 48**2 == pytest.approx(0.1, abs=0.01)
    assert not rivers(place)
    lakes = [
        len(areas(water(top(client, tmp_path, "wetlands", 3, "vast", featureSize=cells))))
        for cells in (4, 24)
    ]
    assert lakes[0] > 3 * lakes[1]


@pytest.mark.parametrize("value", [0, 1])
def test_each_share_works_at_its_limits(client, tmp_path, value):
    for option in ("water", "hills", "mountain", "warmth", "wetness", "gradient", "falloff"):
        for archetype in ("wilderness", "world"):
            check(archetype, top(client, tmp_path, archetype, 1, "18x14", **{option: value}))


@pytest.mark.parametrize(
    ("archetype", "size", "options", "words"),
    [
        ("world", "2049x10", {}, "the most is 2048x2048"),
        ("desert", "large", {"guide": ["grass water", "grass"]}, r"guide\[1\] has 1 cells"),
        ("island", "large", {"water": 2}, "expected 0 to 1"),
    ],
)
def test_impossible_wishes_are_refused(client, tmp_path, archetype, size, options, words):
    with pytest.raises(Refusal, match=words):
        generate(client, tmp_path, archetype, 1, size, **options)
