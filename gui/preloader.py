"""Imports the cards and the slow libraries while the user is still reaching for the mouse."""

from collections.abc import Iterator
from importlib import import_module

from PySide6.QtCore import QTimer

from algorithms.libraries import load_scikit_learn
from gui.core.pictures.cards import panel_cards
from gui.widgets.basic import after_painting
from gui.worker import Worker

# In the order of need: the first boundary comes before the models that scikit-learn fits.
_LIBRARIES = ("shapely", "scipy.spatial", "scipy.sparse.csgraph", "scipy.optimize")


class Preloader(Worker):
    """A worker that emits `produced` after each library."""

    def start(self) -> None:
        """Begin in a moment, so as not to slow the window's first paint."""
        after_painting(self, lambda: QTimer.singleShot(50, self, lambda: self.submit(_load)))()


def _load() -> Iterator[object]:
    yield panel_cards()
    yield from map(import_module, _LIBRARIES)
    load_scikit_learn()
    yield None
