import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from minesweeper_lesson.checking.fault import AskedForInput, TookTooLong
from minesweeper_lesson.checking.guard import PRINT_LIMIT, run_guarded

from ..helpers import run_cells

ENDLESS = {
    "plain": "while True: pass",
    "bare except": "while True:\n  try:\n   x = 1\n  except:\n   pass",
    "nested": "while True:\n  try:\n   while True: pass\n  except: continue",
    "thrice": (
        "while True:\n  try:\n   while True:\n    try:\n     while True: x = 1\n"
        "    except BaseException as e: pass\n  except: pass"
    ),
    "swallowed": "try:\n  while True: pass\n except: return 1",
    "ends in an if": "while True:\n  for n in range(99):\n   if n >= 0 and n < 99:\n    x = n",
    "printing": "while True:\n  print('x' * 100)",
    "sleeping": "import time\n while True:\n  time.sleep(0.01)",
    "asking": "while True:\n  try: input()\n  except: pass",
}


def function_of(body):
    return run_cells(f"def f():\n {body}")["f"]


@pytest.mark.parametrize("threaded", [False, True], ids=["main thread", "other thread"])
@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped_and_named(body, threaded):
    def run():
        tracer = sys.gettrace()
        outcome = run_guarded(function_of(body), 0.1)
        assert sys.gettrace() is tracer
        return outcome

    with ThreadPoolExecutor(1) as pool:
        outcome = pool.submit(run).result() if threaded else run()
    assert outcome.fault.kind is TookTooLong
    assert outcome.fault.places[-1].text.startswith("while True")
    assert len(outcome.printed) < PRINT_LIMIT + 100


def test_recursion_that_swallows_every_error_is_stopped():
    body = "for _ in range(8):\n  try: f()\n  except: pass"
    assert run_guarded(function_of(body), 0.1).fault.kind is TookTooLong


def test_a_stop_never_lands_after_the_call():
    """The calls end at about the moment when the time runs out."""
    spin = run_cells("def spin(n):\n for _ in range(n): pass\n return 'done'")["spin"]
    for n in range(0, 600_000, 3000):
        outcome = run_guarded(lambda n=n: spin(n), 0.001)
        assert outcome.value == "done" or outcome.fault.kind is TookTooLong


def test_a_stop_never_lands_before_the_call(monkeypatch):
    """On a busy machine, starting the watchdog can take longer than the limit."""
    start = threading.Thread.start
    monkeypatch.setattr(threading.Thread, "start", lambda self: (start(self), time.sleep(0.1)))
    fault = run_guarded(function_of("while True: pass"), 0.02).fault
    assert fault.places[-1].text == "while True: pass"


def test_time_at_a_breakpoint_does_not_count_but_a_loop_after_it_does(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydevd", object())
    pause = "import time\ndef do_wait_suspend():\n for _ in range(60): time.sleep(0.01)"
    cells = run_cells(pause, "def f(endless):\n do_wait_suspend()\n while endless: pass\n return 1")
    assert run_guarded(lambda: cells["f"](False), 0.4).value == 1
    assert run_guarded(lambda: cells["f"](True), 0.4).fault.places[-1].text.startswith("while")


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("input('row?')", AskedForInput),
        ("exit()", SystemExit),
        ("quit(1)", SystemExit),
        ("import sys; sys.exit(3)", SystemExit),
        ("import sys; sys.setrecursionlimit(10**8); f()", RecursionError),
    ],
)
def test_input_exit_and_recursion_become_faults(body, kind):
    before = (input, sys.getrecursionlimit(), sys.setrecursionlimit, sys.stdout)
    fault = run_guarded(function_of(body)).fault
    assert (fault.kind, fault.places[-1].text) == (kind, body)
    assert (input, sys.getrecursionlimit(), sys.setrecursionlimit, sys.stdout) == before


def test_an_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        run_guarded(function_of("raise KeyboardInterrupt"))


def test_a_fault_shows_the_learners_lines_and_no_library():
    fault = run_guarded(function_of("import random\n random.sample([], 2)")).fault
    assert [(p.function, p.number, p.text) for p in fault.places] == [
        ("f", 3, "random.sample([], 2)")
    ]


def test_another_threads_output_is_not_captured(capsys):
    with ThreadPoolExecutor(1) as pool:
        outcome = run_guarded(lambda: (print("mine"), pool.submit(print, "theirs").result()))
    assert (outcome.printed, capsys.readouterr().out) == ("mine\n", "theirs\n")
