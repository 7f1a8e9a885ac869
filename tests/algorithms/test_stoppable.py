import os
import subprocess
import sys
import time
from functools import partial

import pytest

from algorithms.child_processes import ChildDied
from algorithms.progress import Cancelled, watching
from algorithms.stoppable import QUICK, stoppable
from tests import ROOT

LONG = 2 * QUICK


def test_only_long_and_watched_calls_leave_the_process():
    assert stoppable(os.getpid, LONG) == os.getpid()
    with watching(lambda _: None):
        assert stoppable(os.getpid, QUICK) == os.getpid()
        assert stoppable(os.getpid, LONG) == stoppable(os.getpid, LONG) != os.getpid()


def test_errors_come_back_and_printing_does_no_harm():
    with watching(lambda _: None):
        assert stoppable(partial(print, "noise", flush=True), LONG) is None
        with pytest.raises(ValueError, match="invalid literal"):
            stoppable(partial(int, "x"), LONG)
        with pytest.raises(ChildDied):
            stoppable(partial(os._exit, 1), LONG)
        assert stoppable(partial(abs, -2), LONG) == 2


def test_cancelling_ends_the_child():
    def cancel(_):
        raise Cancelled

    with watching(lambda _: None):
        child = stoppable(os.getpid, LONG)
    with watching(cancel), pytest.raises(Cancelled):
        stoppable(partial(time.sleep, 1000), LONG)
    with pytest.raises(OSError):
        os.kill(child, 0)


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("victim", ["os.getppid()", "os.getpid()"])
def test_a_busy_child_and_its_own_children_do_not_outlive_a_kill(victim):
    code = f"""
import os, signal, subprocess
signal.alarm(90)
subprocess.Popen(["sh", "-c", f"sleep 0.2; kill -9 {{{victim}}}; sleep 90"])
sum(range(10**13))  # which lets no other thread run
"""
    program = f"""
from functools import partial
from algorithms.child_processes import Pool
Pool([]).run(partial(exec, {code!r}, {{}}))
"""
    # They all share its stderr, so this returns only once they have gone.
    command = [sys.executable, "-c", program]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, timeout=60)
    assert ended.returncode == -9 or b"ChildDied" in ended.stderr


def test_the_child_ends_when_its_parent_is_killed():
    program = """
import functools, os, time
from algorithms.progress import watching
from algorithms.stoppable import stoppable
with watching(lambda _: None):
    stoppable(os.getpid, 1e12)
with watching(lambda _: os._exit(9)):
    stoppable(functools.partial(time.sleep, 1000), 1e12)
"""
    # The children share its stderr, so this returns only once they have gone too.
    root = ROOT
    ended = subprocess.run(
        [sys.executable, "-c", program], cwd=root, capture_output=True, timeout=60
    )
    assert ended.returncode == 9 and not ended.stderr
