"""Ten minutes of 200 clients, big jobs, plugin swaps and killed workers"""

import asyncio
import collections
import contextlib
import itertools
import json
import multiprocessing
import os
import random
import shutil
import signal
import statistics
import subprocess
import time
from pathlib import Path

from campaign import Connection, request
from harness import CLI, ROOT, proportional_megabytes

SECONDS = int(os.environ.get("MAPWRIGHT_SOAK_SECONDS", 600))
PERIODS = 10
CAMPAIGNS = 10
EDITORS, PLAYERS, SMALL_JOBS, BIG_JOBS = 100, 90, 8, 2
# What a killed worker's job gets. No other request may fail.
KILLED = "plugin-crashed"
rng = random.Random(1)
counts = collections.Counter()


class Client:
    """Reads all the time, as a real one does, since the daemon drops a client that falls behind."""

    async def __aenter__(self):
        path = os.environ["MAPWRIGHT_SOCKET"]
        self.reader, self.writer = await asyncio.open_unix_connection(path, limit=1 << 26)
        self.replies = asyncio.Queue()
        self.reading = asyncio.create_task(self.read())
        counts["connections"] += 1
        return self

    async def __aexit__(self, *_):
        self.reading.cancel()
        self.writer.close()

    async def read(self):
        while line := await self.reader.readline():
            if b'"method"' in line[:40]:
                counts["notifications"] += 1
            else:
                self.replies.put_nowait(json.loads(line))
        self.replies.put_nowait({"error": {"data": {"kind": "the daemon hung up"}}})

    async def call(self, method, /, **params):
        self.writer.write(request(method, **params))
        reply = await self.replies.get()
        kind = reply.get("error", {}).get("data", {}).get("kind")
        assert kind in (None, KILLED), reply
        counts[kind or method] += 1
        return reply.get("result")


async def pause(seconds):
    await asyncio.sleep(rng.uniform(0, 2 * seconds))


async def visit(campaign, node, role):
    """Stays for some 20 seconds."""
    async with Client() as client:
        await client.call("hello", role=role)
        await client.call("campaign.subscribe", campaign=campaign)
        for _ in range(rng.randrange(20)):
            await pause(2)
            if role == "gm":
                op = {"op": "paint", "node": node, "x": rng.randrange(48), "y": rng.randrange(48)}
                op["tile"] = rng.choice(["wall", "floor", "water"])
                await client.call("campaign.apply", campaign=campaign, ops=[op])
            else:
                await client.call("node.get", campaign=campaign, node=node)


async def small_job():
    await pause(2)
    async with Client() as client:
        archetype = rng.choice(["dungeon", "town", "puppet-generator"])
        await client.call("map.generate", archetype=archetype, outputs=[{"format": "text"}])


async def big_job():
    async with Client() as client:
        output = {"path": str(Path("big.json").resolve())}
        await client.call("map.generate", archetype="world", size="1500x1500", outputs=[output])


async def swap_plugin(editions=itertools.cycle("12")):  # noqa: B008
    source = ROOT / f"build/tests/plugins/puppet-{next(editions)}.so"
    shutil.copy(source, "plugins/puppet.so")
    counts["swaps"] += 1
    await pause(5)


async def kill_worker():
    await pause(5)
    async with Client() as client:
        workers = (await client.call("daemon.status"))["workers"]
    with contextlib.suppress(IndexError, ProcessLookupError):
        os.kill(rng.choice(workers)["pid"], signal.SIGKILL)
        counts["kills"] += 1


async def repeat(act, *args):
    while True:
        await act(*args)


async def crowd(tables):
    roles = ["gm"] * EDITORS + ["player"] * PLAYERS
    tasks = [repeat(visit, *table, role) for table, role in zip(itertools.cycle(tables), roles)]
    tasks += [repeat(job) for job in [small_job] * SMALL_JOBS + [big_job] * BIG_JOBS]
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(
            asyncio.gather(repeat(swap_plugin), repeat(kill_worker), *tasks), SECONDS
        )


def watch(pid, campaign):
    """In a process of its own, so that the crowd's turns do not count as the daemon's."""
    client = Connection()
    line = request("campaign.get", campaign=campaign)
    every = []
    print("until    the daemon: MB, descriptors    campaign.get: median ms, p99, worst")
    for period in range(1, PERIODS + 1):
        seconds, end = [], time.monotonic() + SECONDS / PERIODS
        while time.monotonic() < end:
            start = time.perf_counter()
            client.socket.sendall(line)
            client.read()
            seconds.append(time.perf_counter() - start)
            time.sleep(0.02)
        every += seconds
        held = f"{proportional_megabytes(pid):17.1f} {len(os.listdir(f'/proc/{pid}/fd')):12}"
        print(f"{period * SECONDS // PERIODS:4} s {held} {tail(seconds):>42}", flush=True)
    print(f"{len(every)} requests in all:{tail(every)}", flush=True)


def tail(seconds):
    cuts = statistics.quantiles(seconds, n=100)
    return "".join(f"{each * 1000:8.2f}" for each in (cuts[49], cuts[98], max(seconds)))


def run():
    Path("plugins").mkdir()
    shutil.copy(ROOT / "build/tests/plugins/puppet-1.so", "plugins/puppet.so")
    with Path("log").open("w") as log:
        daemon = subprocess.Popen([CLI, "serve"], stderr=log)
    while not Path(os.environ["MAPWRIGHT_SOCKET"]).exists():
        time.sleep(0.05)
    client, tables = Connection(), []
    for _ in range(CAMPAIGNS):
        campaign = client.call("campaign.create", name="soak")["campaign"]
        made = client.call("node.generate", campaign=campaign, archetype="town", size="vast")
        tables.append((campaign, made["node"]))
    watcher = multiprocessing.Process(target=watch, args=(daemon.pid, tables[0][0]), daemon=True)
    watcher.start()
    asyncio.run(crowd(tables))
    watcher.join()
    print(", ".join(f"{count:,} {name}" for name, count in sorted(counts.items())))
    assert daemon.poll() is None, Path("log").read_text()
