"""Keeps the latest fits and other slow results for as long as their document is open."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_active: ContextVar["Cache | None"] = ContextVar("cache", default=None)


class Cache:
    def __init__(self) -> None:
        self.functions: dict[Hashable, Callable[..., Any]] = {}

    def run(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Call the function. Whatever it computes through `cached` functions is kept here."""
        token = _active.set(self)
        try:
            return function(*args, **kwargs)
        finally:
            _active.reset(token)


def cached(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Make a function keep that many results in the running Cache, by its arguments."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def call(*args: P.args, **kwargs: P.kwargs) -> T:
            if (cache := _active.get()) is None:
                return function(*args, **kwargs)
            if function not in cache.functions:
                cache.functions[function] = lru_cache(size)(function)
            kept: Callable[P, T] = cache.functions[function]
            return kept(*args, **kwargs)

        return call

    return decorate
