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
    """Called by long loops every few milliseconds, with the share done where they know it."""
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
    """Slices that cover range(count), with a checkpoint before each."""
    size = max(size, 1)
    for start in range(0, count, size):
        checkpoint(start / count)
        yield slice(start, min(start + size, count))


def in_batches(function: Callable[[Floats], Indices], Q: Floats, size: int) -> Indices:
    """A number for each row of Q, with no more than `size` rows worked on at a time."""
    if len(Q) <= size:
        return function(Q)
    return np.concatenate([function(Q[part]) for part in batches(len(Q), size)])


@contextmanager
def without_progress() -> Iterator[None]:
    """For one part of a larger job: it can be stopped, but its share done is not the whole's."""
    outer = _watcher.get()
    with watching(lambda done: outer(None) if outer else None):
        yield
