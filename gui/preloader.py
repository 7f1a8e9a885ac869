"""Imports the slow libraries while the user is still reaching for the mouse."""

from importlib import import_module

from PySide6.QtCore import QTimer

from gui.worker import Worker

# In the order of need: the first boundary, then the models that scikit-learn fits.
LIBRARIES = (
    *("shapely", "scipy.spatial", "scipy.sparse.csgraph", "scipy.optimize", "scipy.stats"),
    *("sklearn", "sklearn.svm", "sklearn.tree", "sklearn.ensemble", "sklearn.naive_bayes"),
)


class Preloader(Worker):
    """A worker that produces each library once it is imported."""

    def start(self) -> None:
        """Begin in a moment, so as not to slow the window's first paint."""
        QTimer.singleShot(50, self, lambda: self.submit(lambda: map(import_module, LIBRARIES)))
