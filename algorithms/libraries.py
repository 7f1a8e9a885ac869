"""Loads scikit-learn, which takes most of a second, once and on one thread at a time."""

from importlib import import_module
from threading import Lock

_PARTS = ("svm", "tree", "ensemble", "decomposition", "datasets")
_loading = Lock()


def load_scikit_learn() -> None:
    """Import the parts that we use. Call this before importing from them.

    They import one another, so two threads that began at once could each find one half made.
    """
    with _loading:
        for part in _PARTS:
            import_module(f"sklearn.{part}")
