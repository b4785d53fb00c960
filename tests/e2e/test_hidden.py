"""Campaigns that differ only in what is hidden give players the same bytes and pixels."""

import math
import random
from collections import Counter

import pytest

from support.campaigns import Tally, cells, random_op
from support.play import Game, walked
from support.twins import FLOORS, NODE, Generated, Imported, Lined, Painted, Secrets, Twin, op
from support.worlds import SEEDS

KINDS = {
    "dungeon": Generated(
        archetype="dungeon", size="32x24", options={"doors": 70, "setting": "fortress", "locks": 0}
    ),
    "building": Generated(archetype="building", size="24x18", options={"cellar": 0}),
    "glyphs": Painted("wall", "door", "floor"),
    "pieces": Painted("interior-wall", "interior-door", "interior-floor-2"),
    "tileset": Imported(),
    "lines": Lined(),
}
TURNS = 10
# A sweep asks for more.
PAIRS = max(1, SEEDS // 20)


def explore(twin, rng):
    """Plays at random. Returns each move with the cells in sight before it, and those trodden."""
    floors = twin.holding(*FLOORS)
    doors = twin.holding("door") - twin.holding("trapdoor")
    start = rng.choice(sorted(floors))
    twin.game.put(NODE, *start)
    moves, trodden = [], {start}
    for turn in range(TURNS):
        node = twin.truth()
        revealed, sight = (set(dict(cells(node[name]))) for name in ("revealed", "sight"))
        ways = sorted((floors | doors) & revealed)
        ways.sort(
            key=lambda at: (at not in doors - trodden, -min(math.dist(at, t) for t in trodden))
        )
        # Mostly onward; but also into walls, and into the fog.
        x, y = rng.choice(ways[:3] if turn % 5 < 4 else sorted(twin.stacks))
        moves.append(({"x": x, "y": y, "enter": False}, sorted(floors & revealed - sight)))
        trodden |= set(walked({"path": []} | take_turn(twin, turn, moves[-1][0])))
    return start, moves, trodden


def take_turn(twin, turn, move):
    twin.ask("party.move", preview=True, **move)
    result = twin.ask("party.move", **move)
    if turn % 3 == 2:
        twin.game.put(NODE, *twin.place())
    if turn % 5 == 4:
        twin.look()
    return result


def replay(twin, secrets, start, moves, rng, tally):
    def hide(count):
        for name, ops in secrets.some(rng, count):
            twin.game.apply(*ops, label="hush")
            tally[name] += 1

    hide(40)
    twin.game.put(NODE, *start)
    for turn, (move, out_of_sight) in enumerate(moves):
        hide(rng.randrange(4))
        if out_of_sight:
            place = dict(zip("xy", rng.choice(out_of_sight), strict=True), node=NODE)
            twin.game.do("marker.set", id="ghoul", kind="creature", name="hush", at=place)
            twin.game.do("marker.remove", id="ghoul")
            tally["creature"] += 1
        take_turn(twin, turn, move)


def assert_alike(first, second, what):
    for one, other in zip(first.transcript(), second.transcript(), strict=True):
        assert one == other, what
        assert "hush" not in other


@pytest.mark.optimised
@pytest.mark.parametrize("name", KINDS)
@pytest.mark.own_daemon
def test_secrets_change_nothing_that_a_player_is_sent(daemon, tmp_path, name):
    pairs, tally = [], Counter()
    for seed in range(PAIRS):
        plain, secret = (Twin(daemon, KINDS[name], random.Random(seed), tmp_path) for _ in "ab")
        rng = random.Random(seed)
        start, moves, trodden = explore(plain, rng)
        secrets = Secrets(KINDS[name], plain, plain.game.revealed(NODE), trodden)
        replay(secret, secrets, start, moves, rng, tally)
        assert_alike(plain, secret, f"seed {seed}")
        tally["steps"] += len(trodden)
        pairs.append((plain, secret))
    assert min(tally[each] for each in ("secret_door", "trap", "unseen_cell", "creature")) > 0
    assert tally["steps"] > 8 * PAIRS
    daemon.stop()
    daemon.start()
    for seed, pair in enumerate(pairs):
        for twin in pair:
            twin.join(daemon)
            twin.look()
        assert_alike(*pair, f"seed {seed}, after a restart")


def random_secret(rng, state):
    """An op of those that the view has most to do for, on cells that random_op() also edits."""
    nodes = sorted(key[1] for key in state if key[0] == "nodes")
    at = rng.randrange(6), rng.randrange(6)
    id = rng.choice("abcdef")
    tiles = "trap", "interior-wall", "interior-door", "interior-floor-1", "wall", "doorOpen"
    points = [[rng.randrange(13) / 2, rng.randrange(13) / 2] for _ in range(2)]
    flag = rng.random() < 0.6
    menu = [
        op("paint", at, tile=rng.choice(tiles), overlay=flag),
        op("rect", at, width=3, height=rng.randint(1, 3), tile=rng.choice(tiles), outline=flag),
        op("paint", at, tile="castle", overlay=flag, span=3),
        op("feature.set", at, id="door" + id, kind="door", secret=flag, state="open"),
        op("feature.set", at, id="trap" + id, kind=rng.choice(["trap", "key"]), found=flag),
        op("feature.set", id="line" + id, kind="door", points=points, secret=flag, state="open"),
        op("feature.set", id="wall" + id, kind="wall", points=[*points, [0, 3]]),
        op("tile.define", name="own", meaning="door", traits={"hiddenUntilFound": flag}),
        op(rng.choice(["reveal", "hide"]), at, width=2, height=2),
        op("node.update", scale=rng.choice(["5 ft", "1 mi", None]), lit=flag),
    ]
    return rng.choice(menu) | {"node": rng.choice(nodes or ["none"])}


@pytest.mark.parametrize("seed", range(PAIRS))
def test_the_view_that_follows_edits_is_the_view_built_afresh(daemon, game, tmp_path, seed):
    rng, tally, kinds = random.Random(seed), Tally(), set()
    game.draw("a", *["######", "#..+.#", "#..#.#", "#..###", "#....#", "######"], kind="interior")
    player = game.player(daemon)
    for each in game, player:
        each.call("campaign.subscribe", since=0)
    for turn in range(240):
        state = game.catch_up()
        if turn % 10 == 9:
            tally.attempt(["undo"], game.call, "campaign.undo")
        elif turn % 10 == 5:
            tally.attempt(["move"], game.move, rng.randrange(6), rng.randrange(6))
        else:
            edit = rng.choice([random_op, random_secret, random_secret])(rng, state)
            if edit["op"] not in ("node.delete", "node.create") or turn % 3 == 0:
                tally.attempt([edit["op"]], game.apply, edit)
        if turn % 20 == 19:
            backup = tmp_path / f"{turn}.sqlite"
            game.call("campaign.export", path=backup)
            copy = Game(
                game.connection, game.connection.ask("campaign.import", path=backup)["campaign"]
            )
            fresh = copy.player(daemon)
            fresh.call("campaign.subscribe", snapshot=True)
            name = {("campaign",): None}
            assert fresh.catch_up() | name == player.catch_up() | name, f"turn {turn}"
            kinds |= {value["kind"] for key, value in fresh.replica.items() if key[0] == "features"}
    assert {"door", "wall"} <= kinds and tally["undo"] and tally["move"]
