"""The sandbox's walls, tried on files and a loopback server that each test makes."""

import re
import shutil
import socket
import sys
from pathlib import Path

import pytest

from minesweeper_lesson.storage import StorageError
from minesweeper_lesson.takehome.running import child
from minesweeper_lesson.takehome.sandbox import workers
from minesweeper_lesson.wasm import runtime

from .helpers import HERE, key_of, new, other_solution, read, scores, swap, takehome, write

pytestmark = pytest.mark.xdist_group("sandbox")  # They share one download.


@pytest.fixture
def run():
    """Run code in one sandboxed worker, and return its reply."""
    with workers.Sandboxed() as sandboxed:
        worker = sandboxed.start()
        try:
            yield lambda code, seconds=5: worker.ask(seconds, "play", code=code, steps=None)
        finally:
            worker.end()


def script(code):
    return f"from pyodide.code import run_js\nstr(run_js({code!r}))"


def test_no_file_of_the_users_can_be_read_or_written(run, tmp_path):
    secret, made = write(tmp_path / "key.json", '"the answer"'), tmp_path / "made.txt"
    there, to = secret.as_posix(), made.as_posix()
    assert run(f"open({there!r}).read()")["raised"] == "FileNotFoundError"
    assert run("open('own.txt', 'w').write('x') and open('own.txt').read()")["value"] == "x"
    for code in [
        f"Deno.readTextFileSync({there!r})",
        f"[...Deno.readDirSync({tmp_path.as_posix()!r})]",
        f"process.getBuiltinModule('fs').readFileSync({there!r})",
        f"Deno.writeTextFileSync({to!r}, 'x')",
        f"Deno.removeSync({there!r})",
        "Deno.writeTextFileSync(Deno.args[2] + '.new', 'x')",  # beside what it may read
        "Deno.env.toObject()",
        f"new Deno.Command({sys.executable!r}, {{args: ['-V']}}).outputSync()",
    ]:
        assert "NotCapable" in run(script(code))["detail"], code
    mount = f"import pyodide_js\npyodide_js.mountNodeFS('/mnt', {tmp_path.as_posix()!r})"
    assert "raised" in run(f"{mount}\nopen('/mnt/key.json').read()")
    assert "raised" in run(f"import subprocess\nsubprocess.run([{sys.executable!r}, '-V'])")
    assert read(secret) == '"the answer"' and not made.exists()


def test_the_network_cannot_be_used(run):
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()
        run(f"import socket\nsocket.create_connection({(host, port)}, 1).send(b'x')")
        run(script(f"fetch('http://{host}:{port}').catch(() => 0)"))
        for code in [
            f"new WebSocket('ws://{host}:{port}')",
            f"Deno.listen({{hostname: '{host}', port: 0}})",
        ]:
            assert "NotCapable" in run(script(code))["detail"], code
        server.settimeout(0.5)
        with pytest.raises(TimeoutError):
            server.accept()


@pytest.mark.parametrize(
    ("code", "seconds", "why"),
    [
        ("sum(range(10**15))", 0.1, "time"),
        ("a = b'x' * 700_000_000\nsum(range(10**15))", 9, "memory"),
    ],
)
def test_time_and_memory_are_capped(run, monkeypatch, code, seconds, why):
    assert run("1 + 1")["value"] == 2
    monkeypatch.setattr(child, "MEMORY", 200_000_000)
    with pytest.raises(child.Stopped, match=why):
        run(code, seconds)


@pytest.mark.slow
def test_scores_equal_those_outside():
    new("senior", "senior", 17)
    write("in/senior.py", other_solution(key_of("senior").handout["TASK.md"]))
    for name in ["view_returns_lists", "buttons_share_last_cell"]:
        new(name, seed=7)
        write(f"in/{name}.py", re.sub("MS-.{11}", "", read(HERE / f"judged/{name}.txt")))
    write("in/syntax.py", swap(new("syntax", "screening"), "def flood(", "def flood(("))
    takehome("grade", "in")
    outside = scores()
    shutil.rmtree("takehomes/reports")
    takehome("grade", "in", "--sandbox")
    for rows in (outside, inside := scores()):
        rows["syntax"].pop("notes")  # Each Python has its own words for the error.
    assert inside == outside and inside["senior"]["score"] == "100"


@pytest.mark.parametrize("fault", ["no deno", "no start"])
def test_without_a_sandbox_nothing_is_run(fault, monkeypatch, tmp_path):
    write("a.py", new("Ada") + f"open({str(tmp_path / 'ran')!r}, 'w')")
    if fault == "no deno":
        monkeypatch.setitem(sys.modules, "deno", None)
    else:
        workers.Sandboxed()
        monkeypatch.setattr(workers, "_DENIED", ["no-such-flag"])
    said = takehome("grade", "a.py", "--sandbox", status=1)
    assert ("[sandbox]" if fault == "no deno" else "nothing was graded") in said
    assert not Path("ran").exists() and not Path("takehomes/reports/Ada.html").exists()


def test_pyodide_is_downloaded_once_and_a_changed_file_is_refused(monkeypatch, tmp_path):
    genuine = runtime.pyodide("sandbox")
    monkeypatch.setenv("MINESWEEPER_LESSON_CACHE", str(tmp_path))
    copy = shutil.copytree(genuine, tmp_path / genuine.name)
    monkeypatch.setattr(runtime, "_download", None)
    assert runtime.pyodide("sandbox") == copy.resolve()
    write(copy / "pyodide.mjs", "changed")
    with pytest.raises(StorageError, match="pyodide.mjs is not the file"):
        runtime.pyodide("sandbox")
