"""The command line, as a user types it."""

import json
import os
import pty
import re

import pytest

from support.maps import gemap, load, picture, save


def test_one_command_starts_a_daemon_and_writes_three_formats(unstarted, tmp_path):
    assert "no daemon" in unstarted.cli("status", status=1).stderr
    words = ["generate", "dungeon", "--seed", 7, "--size", "80x48"]
    said = unstarted.cli(*words, "-o", "d.gemap", "-o", "d.png", "-o", "d.txt").stdout
    assert said == "wrote d.gemap\nwrote d.png\nwrote d.txt\n"
    assert picture(tmp_path / "d.png").size == (80 * 32, 48 * 32)
    assert unstarted.cli("render", "d.gemap", "-o", "-").stdout == (tmp_path / "d.txt").read_text()
    assert "process" in unstarted.cli("status").stdout
    assert unstarted.cli("stop").stdout == "stopped\n"
    assert unstarted.json("stop") == {"stopped": False}


def test_a_drawn_seed_is_printed_and_repeats(daemon):
    first = daemon.cli("generate", "dungeon", "-o", "-")
    seed = re.fullmatch(r"seed (\d+)\n", first.stderr)[1]
    assert daemon.cli("generate", "dungeon", "--seed", seed, "-o", "-").stdout == first.stdout


def test_maps_go_through_pipes(daemon):
    made = daemon.cli("generate", "dungeon", "--format", "gemap", "-o", "-").stdout
    assert "valid as an indoor map" in daemon.cli("validate", "-", input=made).stdout


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("", 2, "a command is needed"),
        ("genrate", 2, 'did you mean "generate"'),
        ("plugins", 2, "list, load, unload"),
        ("render a.gemap", 2, "say where to write"),
        ("generate dungon -o a.txt", 2, 'did you mean "dungeon"'),
        ("generate dungeon --sed 1 -o a.txt", 2, "--sed"),
        ("generate dungeon --seed x -o a.txt", 2, "expected a whole number"),
        ("generate dungeon --size 8by8 -o a.txt", 2, "such as 80x48"),
        ("generate dungeon --set levels=99 -o a.txt", 2, "levels is"),
        ("generate dungeon --theme pink -o a.png", 2, "no theme"),
        ("generate dungeon -o a.bmp", 2, "a.bmp: the extension"),
        ("generate dungeon --size 100000x100000 -o a.txt", 1, "the most is 4096x4096"),
        ("generate dungeon -o new/a.txt -o new/b.png --theme pink", 2, "no theme"),
        ("render missing.gemap -o a.png", 1, "missing.gemap: No such file"),
        ("call hello {", 2, "ends too early"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(daemon, tmp_path, words, status, cause):
    done = daemon.cli(*words.split(), status=status)
    assert cause in done.stderr and not done.stdout and not any(tmp_path.iterdir())


def test_an_error_can_be_had_as_json(daemon):
    assert daemon.json("validate", "missing.gemap", status=1)["error"]["kind"] == "not-found"
    assert daemon.json("validate", "--nonsense", status=2)["error"]["kind"] == "invalid-params"


def test_a_misspelt_option_gets_the_nearest_name(daemon):
    said = daemon.cli("generate", "dungeon", "--set", "room=3", "-o", "a.txt").stderr
    assert 'did you mean "rooms"' in said


def test_names_may_have_spaces_and_any_script_in_a_bare_locale(daemon, tmp_path):
    daemon.cli("generate", "dungeon", "-o", "地 牢.gemap", env=daemon.env | {"LC_ALL": "C"})
    assert load(tmp_path / "地 牢.gemap")["tiles"]


def test_a_files_text_cannot_drive_the_terminal(daemon, tmp_path):
    save(tmp_path / "a.gemap", {"tiles": {"0,0": "\x1b[2J", "1,0": "wall"}})
    said = daemon.cli("validate", "a.gemap").stdout
    assert "[2J" in said and "\x1b" not in said


@pytest.mark.parametrize(("env", "colored"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_text_is_coloured_on_a_terminal(daemon, tmp_path, env, colored):
    save(tmp_path / "a.gemap", gemap("+"))
    reader, writer = pty.openpty()
    env = daemon.env | {"TERM": "xterm", "NO_COLOR": ""} | env
    daemon.cli("render", "a.gemap", "-o", "-", capture_output=False, stdout=writer, env=env)
    shown = os.read(reader, 100)
    os.close(reader)
    os.close(writer)
    assert shown == (b"\x1b[38;2;255;255;0;48;2;26;26;0m+\x1b[0m\r\n" if colored else b"+\r\n")


def test_convert_passes_settings_to_the_writer(daemon, busy, tmp_path):
    daemon.cli("convert", busy, "packed.tmx", "--set", "encoding=zstd")
    assert 'compression="zstd"' in (tmp_path / "packed.tmx").read_text()


def test_a_range_of_seeds_gives_what_each_would_alone(daemon, tmp_path):
    done = daemon.cli(
        "generate", "cave", "--seeds", "3..12", "-o", "c{seed}.txt", "-o", "all/", "--json"
    )
    assert sorted(json.loads(line)["seed"] for line in done.stdout.splitlines()) == [*range(3, 13)]
    assert len(list(tmp_path.glob("all/cave-*.json"))) == 10
    for seed in [3, 12]:
        alone = daemon.cli("generate", "cave", "--seed", seed, "-o", "-").stdout
        assert (tmp_path / f"c{seed}.txt").read_text() == alone


@pytest.mark.parametrize(
    "words, cause",
    [
        ("cave --seeds 5..1 -o a/", "rising range"),
        ("cave --seeds 5 -o a/", "rising range"),
        ("cave --seeds 1..5 --seed 2 -o a/", "not both"),
        ("cave --seeds 1..5 -o a.png", "{seed}"),
        ("cave --seeds 1..9999999999 --set levels=99 -o a/", "levels"),
    ],
)
def test_a_wrong_range_is_refused_once(daemon, words, cause):
    assert daemon.cli("generate", *words.split(), status=2).stderr.count(cause) == 1
