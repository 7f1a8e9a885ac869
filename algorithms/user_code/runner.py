"""Runs a user's code in the child process, with a time limit, and explains what goes wrong."""

import io
import os
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import TypeVar

import numpy as np

from .script import Script, UserCodeError

T = TypeVar("T")

MOST_OUTPUT = 4000  # characters
_own_modules: dict[str, Path] = {}  # the user's other files, which their script has imported


class _TimeUp(BaseException):
    """Ends a user's code at its time limit.

    It is no Exception, so that the user's own `except Exception` lets it through.
    """


class _Output(io.StringIO):
    def write(self, text: str, /) -> int:
        super().write(text[: max(MOST_OUTPUT + 1 - self.tell(), 0)])
        return len(text)


def run(script: Script, work: Callable[[ModuleType], T], seconds: float) -> tuple[T, str, float]:
    """Return `work(module)`, what it printed, and the time that it took.

    Whatever goes wrong is raised as a UserCodeError that names the user's own line.
    """

    def time_up(*_: object) -> None:
        raise _TimeUp

    output, alarm = _Output(), threading.Timer(seconds, signal.raise_signal, [signal.SIGINT])
    signal.signal(signal.SIGINT, time_up)
    sys.stdin = io.StringIO()  # exit() closes it
    alarm.start()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            module, started = _load(script), time.perf_counter()
            random.seed(0)  # so that every part of one picture comes from the same model
            np.random.seed(0)  # noqa: NPY002
            return work(module), output.getvalue(), time.perf_counter() - started
    except BaseException as error:
        failure = _explained(error, script, seconds)
        failure.output = output.getvalue()
        raise failure from None
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        alarm.cancel()


def own_files(script: Script) -> list[Path]:
    """Return the script's path, and those of the files beside it that it has imported."""
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__file__", None) or "/")
        package = name.split(".")[0]
        is_beside = file.parent in (script.path.parent, script.path.parent / package)
        if is_beside and package != __name__.split(".")[0]:
            _own_modules[name] = file
    return list(dict.fromkeys([script.path, *_own_modules.values()]))


@lru_cache(maxsize=1)
def _load(script: Script) -> ModuleType:
    """Execute the script as if it were imported from its own folder."""
    own_files(script)
    while _own_modules:  # they may have been edited too
        sys.modules.pop(_own_modules.popitem()[0], None)
    os.environ["MPLBACKEND"] = "agg"  # or a plot in the script would open a window, and wait
    os.chdir(script.path.parent)
    sys.dont_write_bytecode, sys.argv = True, [str(script.path)]
    sys.path.insert(0, str(script.path.parent))
    module = sys.modules["your_classifier"] = ModuleType("your_classifier")
    module.__file__ = str(script.path)
    exec(compile(script.source, script.path, "exec", dont_inherit=True), vars(module))
    return module


def _explained(error: BaseException, script: Script, seconds: float) -> UserCodeError:
    if isinstance(error, UserCodeError):
        return UserCodeError(f"{script.path.name}: {error}")
    frames = traceback.extract_tb(error.__traceback__)
    if isinstance(error, SyntaxError) and error.filename:
        frames.append(traceback.FrameSummary(error.filename, error.lineno, "", line=error.text))
    files = own_files(script)
    own = [
        f
        for f in frames
        if Path(f.filename) in files or Path(f.filename).parent == script.path.parent
    ]
    if isinstance(error, _TimeUp):
        cause = too_slow(seconds)
    elif isinstance(error, SystemExit):
        cause = "It called exit()."
    else:
        words = error.msg if isinstance(error, SyntaxError) else str(error)
        cause = f"{type(error).__name__}: {' '.join(words.split())[:400]}".removesuffix(": ")
    if not own:
        return UserCodeError(f"{script.path.name}: {cause}")
    failure = UserCodeError(f"{Path(own[-1].filename).name}, line {own[-1].lineno}: {cause}")
    failure.line = own[-1].line or ""
    return failure


def too_slow(seconds: float) -> str:
    return (
        f"It was still running after {seconds:g} s. Look for an endless loop, or raise time_limit."
    )
