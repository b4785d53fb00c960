"""The release tarball is whole, and an installation needs nothing of its source."""

import os
import re
import socket
import subprocess

import pytest

from support.daemon import Connection, wait_until
from support.places import BUILD, CLI, DAEMON, ROOT, SANITIZED

pytestmark = [pytest.mark.optimised, pytest.mark.own_daemon]


def run(*words, **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def install(stage):
    """Installs the build under `stage`, and returns the prefix there."""
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", stage)
    [command] = stage.glob("**/bin/mapwright")
    prefix = command.parents[1]
    unit = prefix / "share/systemd/user/mapwright.service"
    unit.write_text(unit.read_text().replace('ExecStart="', f'ExecStart="{stage}'))
    return prefix


@pytest.mark.skipif(SANITIZED, reason="one build's tarball is like another's")
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="a tarball is made from a clone")
def test_the_tarball_has_every_tracked_file_and_is_set_up_without_git(tmp_path):
    run("meson", "dist", "-C", BUILD, "--no-tests", "--allow-dirty", "--formats", "gztar")
    run("tar", "xf", *BUILD.glob("meson-dist/*.tar.gz"), "--strip-components=1", cwd=tmp_path)
    tracked = run("git", "ls-tree", "-rz", "--name-only", "HEAD", cwd=ROOT).split("\0")
    assert [name for name in tracked if not (tmp_path / name).exists()] == []
    run("meson", "setup", "build", "-Dtests=false", cwd=tmp_path)


@pytest.mark.skipif(SANITIZED, reason="its plugins would need the sanitizer too")
def test_an_installation_stands_alone(unstarted, tmp_path):
    prefix = install(tmp_path / "stage")
    installed = [path for path in prefix.rglob("*") if path.is_file()]
    assert [path for path in installed if f"{ROOT}/".encode() in path.read_bytes()] == []
    env = unstarted.env | {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "PREFIX": str(prefix)}

    def shell(script):
        return run("bash", "-euc", script, env=env, cwd=tmp_path)

    shell(
        "mapwright describe 'a crypt with a vault' -o a.png -o a.gemap; mapwright validate a.gemap"
    )
    village = prefix / "share/mapwright/examples/village/village.json"
    shell(f"mapwright generate composite --options {village} -o village/")
    status = unstarted.json("status")
    assert os.readlink(f"/proc/{status['pid']}/exe") == str(prefix / "bin/mapwrightd")
    plugins = unstarted.json("plugins", "list")
    assert plugins["problems"] == []
    assert all(plugin["path"].startswith(str(prefix)) for plugin in plugins["plugins"])
    with subprocess.Popen(["mapwright", "web", "--port=0"], env=env, stdout=subprocess.PIPE) as web:
        assert b"#token=" in web.stdout.readline()
        web.terminate()

    shell("".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/plugins.md").read_text(), re.S)))
    first, second = ((tmp_path / f"{name}.txt").read_text() for name in ["first", "second"])
    assert (
        "^" in second
        and "^" not in first
        and re.sub(r"[$^]", ".", first) == second.replace("^", ".")
    )
    assert "maze v2 (yours)" in shell("mapwright generate maze -o m.gemap; mapwright status")
    assert unstarted.json("status")["pid"] == status["pid"]
    shell("mapwright validate m.gemap")

    for page in ["mapwright", "mapwrightd"]:
        assert shell(f"groff -man -ww -z $PREFIX/share/man/man1/{page}.1") == ""
    assert "\\-\\-seeds" in (prefix / "share/man/man1/mapwright.1").read_text()
    env |= {"XDG_RUNTIME_DIR": str(tmp_path), "MANPATH": f"{prefix}/share/man"}
    assert shell("systemd-analyze --user --man=no verify $PREFIX/share/systemd/user/*") == ""


def test_the_daemons_man_page_has_each_flag():
    page = (ROOT / "man/mapwrightd.1").read_text().replace("\\-", "-")
    flags = set(re.findall(r"--[a-z-]+", run(DAEMON, "--help"))) - {"--help"}
    assert flags == set(re.findall(r"^\.BI? (--[a-z-]+)", page, re.M))


def test_systemd_starts_it_on_its_socket_and_hears_that_it_is_ready(unstarted):
    manager = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
    manager.bind(f"\0{unstarted.home}")
    manager.settimeout(60)
    with unstarted.log.open("w") as log:
        stream = os.fstat(log.fileno())
        passed = {
            "NOTIFY_SOCKET": f"@{unstarted.home}",
            "JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}",
            "MAPWRIGHT_DATA_DIR": unstarted.data,
            "MAPWRIGHT_PLUGIN_PATH": unstarted.plugins,
        }
        flags = [f"--setenv={name}={value}" for name, value in passed.items()]
        command = ["systemd-socket-activate", "-l", unstarted.socket, *flags, DAEMON]
        unstarted.process = subprocess.Popen(command, stderr=log)
    wait_until(lambda: "Listening" in unstarted.log.read_text())
    client = Connection(unstarted.socket)
    status = client.call("daemon.status")
    assert (status["pid"], status["socket"]) == (unstarted.process.pid, str(unstarted.socket))
    assert manager.recv(99) == b"READY=1" and client.generate("cave", "text")
    client.close()
    unstarted.stop()
    assert manager.recv(99) == b"STOPPING=1" and unstarted.socket.exists()
    assert "\n<6>stopped\n" in unstarted.log.read_text()
    manager.close()


def test_bash_completes_commands_flags_and_what_the_daemon_has(daemon, table):
    def complete(line):
        words = " ".join(f"'{word}'" for word in line.split(" "))
        script = f"""source {ROOT}/cli/mapwright.bash
            COMP_WORDS=(mapwright {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _mapwright {CLI} "${{COMP_WORDS[-1]}}"; echo "${{COMPREPLY[@]}}" """
        return set(run("bash", "-c", script, env=daemon.env).split())

    assert complete("camp") == {"campaign"}
    assert complete("party re") == {"regroup"}
    assert complete("generate dungeon --see") == {"--seed", "--seeds"}
    assert complete("generate ca") == {"cave", "castle"}
    assert complete("campaign show ") == {table.id}
    assert complete("call party.m") == {"party.move"}
    assert complete("generate cave -o ") == complete("convert ") == set()
