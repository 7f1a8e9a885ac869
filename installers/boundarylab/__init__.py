"""Boundary Lab: classifiers and their exact decision boundaries.

`show` opens the window. `read` reads a dataset, `plot` draws a classifier's regions with
matplotlib, and the mathematics is in `boundarylab.algorithms`: these three need no Qt.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gui.api import plot, read, show

__all__ = ["plot", "read", "show"]


def __getattr__(name: str) -> object:
    """Import a function at its first use, since every command runs this file."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from gui import api

    return getattr(api, name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
