"""Once k has changed, works out the regions for every other k while the slider is still moving."""

from contextlib import suppress
from threading import Event, Thread

from algorithms.classifiers import Classifier
from algorithms.progress import Cancelled, watching
from algorithms.regions.grid import Grid, Image
from algorithms.regions.knn.every_k import RegionsForEveryK


class SliderRegions:
    """Keeps the regions for every k, until anything but k changes."""

    def __init__(self) -> None:
        self._table: RegionsForEveryK | None = None
        self._dropped = Event()

    def regions(self, earlier: Classifier, model: Classifier, grid: Grid) -> Image | None:
        """Return the model's regions if they are ready. `earlier` is the model before it."""
        if self._table and self._table.is_for(model, grid):
            return self._table.regions(model)
        self._dropped.set()
        self._table = RegionsForEveryK.between(earlier, model, grid)
        if self._table:  # on a thread of its own, since a moving slider leaves the worker no rest
            self._dropped = Event()
            Thread(target=_fill, args=(self._table, self._dropped)).start()
        return None


def _fill(table: RegionsForEveryK, dropped: Event) -> None:
    def watch(progress: float | None) -> None:
        if dropped.is_set():
            raise Cancelled

    with suppress(Cancelled), watching(watch):
        table.fill()
