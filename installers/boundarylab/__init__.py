"""Boundary Lab: classifiers and their exact decision boundaries.

`read` reads a dataset, and `plot` draws a classifier's regions with matplotlib. The mathematics is
in `boundarylab.algorithms`. None of these needs Qt or a display.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gui.api import plot, read

__all__ = ["plot", "read"]


def __getattr__(name: str) -> object:
    """Import a function at its first use, since every command runs this file."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gui import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
