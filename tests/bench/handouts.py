"""a large dungeon in ink and as a PDF, and a picture of 10,000 pixels coming in"""

import base64
import json
import random
from pathlib import Path

from PIL import Image

from harness import CLI, mapwright, our_processes, peak_megabytes, spread, stop_daemon, time_command

SEEDS = range(1, 22)
SIDE = 10_000
OUTPUTS = {
    "Ink PNG": ("out.png", "--style", "ink"),
    "Ink PDF": ("out.pdf", "--style", "ink"),
    "Painted PDF": ("out.pdf",),
    "Ink battle mat": ("out.pdf", "--style", "ink", "--layout", "mat"),
}


def print_dungeons():
    for seed in SEEDS:
        mapwright("generate", "dungeon", "--size", "large", "--seed", seed, "-o", f"{seed}.gemap")
    for label, words in OUTPUTS.items():
        times = [time_command(CLI, "render", f"{seed}.gemap", "-o", *words)[0] for seed in SEEDS]
        print(f"  {label:16}{spread(times[1:])}; the first {times[0] * 1000:.0f} ms")


def make_pictures():
    """Smooth noise, which packs about as a painted map does."""
    noise = Image.frombytes("RGB", (800, 800), random.Random(1).randbytes(800 * 800 * 3))
    picture = noise.resize((SIDE, SIDE), Image.Resampling.BICUBIC)
    picture.save("map [70x70].jpg", quality=85)
    picture.save("map [70x70].webp", quality=60, method=3)
    picture.quantize(64, Image.Quantize.FASTOCTREE).convert("RGB").save(
        "map [70x70].png", compress_level=1
    )
    grid = {"map_size": {"x": 100, "y": 100}, "pixels_per_grid": SIDE // 100}
    image = base64.b64encode(Path("map [70x70].png").read_bytes()).decode()
    Path("map.dd2vtt").write_text(json.dumps({"format": 0.3, "resolution": grid, "image": image}))


def import_pictures():
    make_pictures()
    for path in sorted(Path().glob("map*")):
        stop_daemon()
        campaign = mapwright("campaign", "create", "Pictures").strip()
        seconds, _ = time_command(CLI, "campaign", "add", campaign, path)
        peak = sum(map(peak_megabytes, our_processes()))
        size = path.stat().st_size / 1e6
        print(f"  {path.suffix:8}of {size:4.0f} MB into a campaign: {seconds:.2f} s, {peak:.0f} MB")


def run():
    print_dungeons()
    import_pictures()
