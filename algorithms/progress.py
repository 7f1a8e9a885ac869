"""Lets whoever runs a long computation follow it and stop it, without a callback in every call."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

from .arrays import Floats, Indices

Watcher = Callable[[float | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """Raised by a watcher to abandon the computation."""


def checkpoint(done: float | None = None) -> None:
    """Report progress to the watcher, which may cancel. Long loops call it every few ms."""
    if watcher := _watcher.get():
        watcher(done)


def is_watched() -> bool:
    return _watcher.get() is not None


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def batches(count: int, size: int) -> Iterator[slice]:
    """Yield slices that cover range(count), with a checkpoint before each."""
    size = max(size, 1)
    for start in range(0, count, size):
        checkpoint(start / count)
        yield slice(start, min(start + size, count))


def in_batches(function: Callable[[Floats], Indices], Q: Floats, size: int) -> Indices:
    """Apply a function to the rows of Q, `size` rows at a time, and join the results."""
    if len(Q) <= size:
        return function(Q)
    return np.concatenate([function(Q[part]) for part in batches(len(Q), size)])


@contextmanager
def without_progress() -> Iterator[None]:
    """Let one part of a larger job be cancelled, but keep it from reporting its progress."""
    outer = _watcher.get()
    with watching(lambda done: outer(None) if outer else None):
        yield
