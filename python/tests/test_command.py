"""The `bouton` command that the package installs behaves as the one that Cargo builds."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import time
import urllib.request
from pathlib import Path

import pytest

from test_results import COMMAND, ROOT

INSTALLED = Path(sysconfig.get_path("scripts")) / "bouton"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

both = pytest.mark.parametrize("program", [INSTALLED, COMMAND], ids=["installed", "built"])
posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals")


def run(program: Path, *words: str | bytes, given: bytes = b"") -> tuple[int, bytes, bytes]:
    done = subprocess.run([program, *words], input=given, capture_output=True, timeout=60)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("--help", 0),
        ("--version", 0),
        ("", 2),
        ("solve nim 3 5 7 misère", 0),
        ("solve nim -3", 2),
        ("solve --no-such-option", 2),
        ("solve --batch -", 0),
        ("period 0.6 --to 100", 3),
        ("values kayles --to 10^5", 0),
        ("completions bash", 0),
        ("machine kit nim 1 2 --out no-such-folder/kit.pdf", 1),
    ],
)
def test_it_says_the_same_and_ends_the_same(words: str, status: int) -> None:
    installed = run(INSTALLED, *words.split(), given=b"nim 1 2\n")
    assert installed == run(COMMAND, *words.split(), given=b"nim 1 2\n")
    assert installed[0] == status


def test_it_names_itself_bouton() -> None:
    assert b"Usage: bouton <COMMAND>" in run(INSTALLED, "--help")[1]


def test_it_imports_neither_the_package_nor_numpy() -> None:
    status, _, timings = run(Path(sys.executable), "-X", "importtime", str(INSTALLED), "games")
    imported = {line.rpartition("|")[2].strip() for line in timings.decode().splitlines()}
    assert status == 0
    assert "_bouton_command" in imported
    assert not imported & {"bouton", "numpy"}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_an_argument_need_not_be_utf8(tmp_path: Path) -> None:
    proof = bytes(tmp_path) + b"/proof\xff.txt"
    assert run(INSTALLED, "solve", "sylver 4 6", "--certificate", proof)[0] == 0
    assert os.listdir(bytes(tmp_path)) == [b"proof\xff.txt"]
    assert run(INSTALLED, "solve", b"nim\xff") == run(COMMAND, "solve", b"nim\xff")


def test_a_closed_pipe_is_no_error() -> None:
    with subprocess.Popen([INSTALLED, "solve", "mnim 10^18", "--moves", "all"], **PIPES) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
@both
def test_no_file_takes_the_place_of_a_closed_stream(program: Path) -> None:
    with subprocess.Popen(["sh", "-c", 'exec "$0" solve --batch - 2>&-', program], **PIPES) as child:
        child.stdin.write(b"nim 1\n")
        child.stdin.flush()
        assert json.loads(child.stdout.readline())["outcome"] == "N"
        assert os.readlink(f"/proc/{child.pid}/fd/2") == os.devnull


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_ends_a_search_with_what_is_known(name: str) -> None:
    with subprocess.Popen([INSTALLED, "solve", "--batch", "-", "--moves", "all", "--time", "60"], **PIPES) as child:
        child.stdin.write(b"nim 1\nsylver 101 103\n")
        child.stdin.flush()
        # The first answer shows that the handler is in place.
        assert json.loads(child.stdout.readline())["position"] == "nim 1"
        time.sleep(0.5)
        child.send_signal(signal.Signals[name])
        answer = json.loads(child.stdout.readline())
        assert (answer["outcome"], answer["stopped"], child.wait()) == ("N", "interrupted", 3)
        assert child.stderr.read() == b""


@posix
@both
def test_it_serves_the_page_until_ctrl_c(program: Path) -> None:
    # A test run in the background of a shell would otherwise hand on an ignored SIGINT.
    def heed_ctrl_c() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([program, "serve", "--port", "0", "--json"], preexec_fn=heed_ctrl_c, **PIPES) as server:
        try:
            address = json.loads(server.stdout.readline())["address"]
            page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address).read()
            assert page == (ROOT / "crates/bouton-cli/web/index.html").read_bytes()
            server.send_signal(signal.SIGINT)
            assert (server.wait(10), server.stderr.read()) == (-signal.SIGINT, b"")
        finally:
            server.kill()
