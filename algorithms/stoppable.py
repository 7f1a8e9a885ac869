"""Runs library calls that never reach a checkpoint in a child process, which can be ended."""

from collections.abc import Callable
from typing import TypeVar

from .child_processes import Pool
from .progress import is_watched

T = TypeVar("T")

QUICK = 3e8  # operations, or about a third of a second
_POOL = Pool(libraries=("scipy.optimize", "sklearn.base"))


def stoppable(call: Callable[[], T], cost: float) -> T:
    """Return `call()`, in such a way that a watcher can cancel it.

    `cost` is roughly the most arithmetic operations that the call may take. A quick call, and one
    that nobody watches, runs right here. Any other must pickle, and so must its result.
    """
    if cost <= QUICK or not is_watched():
        return call()
    return _POOL.run(call)
