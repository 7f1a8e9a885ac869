"""A matplotlib image of a model's regions, found afresh for the pixels that it is drawn on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap, NoNorm
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.transforms import Affine2D, Bbox

from algorithms.arrays import Extent
from algorithms.errors import Refusal
from algorithms.regions import classes_on
from algorithms.regions.boundary import trace_boundary
from algorithms.regions.grid import Grid
from gui.core.document.dataset import MAX_CLASSES
from gui.core.pictures.palette import LIGHT


class RegionsImage(AxesImage):
    """The class at every device pixel of the axes, whatever their limits, size and dpi.

    `classes` are the labels in the order of their colours; further ones that the model knows are
    added. With `is_swapped`, the model takes the feature up before the feature across.
    """

    def __init__(self, ax: Axes, model: Any, classes: Sequence[Any], is_swapped: bool) -> None:
        tints = ListedColormap(np.divide([LIGHT.region(c) for c in range(2 * MAX_CLASSES)], 255))
        super().__init__(ax, cmap=tints, norm=NoNorm(), origin="lower", interpolation="nearest")
        self.classes = list(classes)
        self.boundary = Line2D([], [], color=LIGHT.hex("ink"), linewidth=1, linestyle="-", zorder=1)
        self.boundary.set(marker="none", snap=False, in_layout=False)
        self._ax, self._model, self._is_swapped = ax, model, is_swapped
        self._view: object = None
        self.refresh()

    def get_extent(self) -> Extent:
        return self._covered

    def get_window_extent(self, renderer: Any = None) -> Bbox:
        return self._ax.bbox.frozen()

    def make_image(
        self, renderer: Any, magnification: float = 1.0, unsampled: bool = False
    ) -> tuple[Any, float, float, Affine2D]:
        # The base class would resample, and so move edges by a pixel.
        left, bottom = self.refresh(magnification)
        rgba = self.cmap(np.asarray(self.get_array()), alpha=self.get_alpha(), bytes=True)
        return rgba, left, bottom, Affine2D()

    def refresh(self, magnification: float = 1) -> tuple[float, float]:
        """Find the regions if the view has changed; return the image's corner on the display."""
        ax = self._ax
        corners = ax.bbox.get_points() * magnification
        low, high = np.floor(corners[0]), np.ceil(corners[1])
        view = *low, *high, *ax.bbox.bounds, *ax.viewLim.extents, ax.get_xscale(), ax.get_yscale()
        if view != self._view:
            to_data = Affine2D().translate(*low).scale(1 / magnification) + ax.transData.inverted()
            width, height = np.maximum(high - low, 1).astype(int)
            diagonal = np.arange(max(width, height)).repeat(2).reshape(-1, 2)
            centres = to_data.transform(diagonal + 0.5)
            image = self._colour_numbers(centres[:width, 0], centres[:height, 1])
            (x0, y0), (x1, y1) = to_data.transform([(0, 0), (width, height)])
            self._view, self._covered = view, (x0, x1, y0, y1)
            self.set_data(image)
            self.boundary.set_data(*to_data.transform(np.asarray(trace_boundary(image))).T)
        left, bottom = low / magnification
        return left, bottom

    def _colour_numbers(self, xs: Any, ys: Any) -> Any:
        across, up = np.sort(xs), np.sort(ys)  # an axis may be inverted
        grid = Grid(up, across) if self._is_swapped else Grid(across, up)
        is_even = self._ax.get_xscale() == self._ax.get_yscale() == "linear"
        image, labels = classes_on(self._model, grid, is_even)
        image = image.T if self._is_swapped else image
        image = image[:: 1 if ys[0] <= ys[-1] else -1, :: 1 if xs[0] <= xs[-1] else -1]
        if len(labels) > MAX_CLASSES:
            raise Refusal(f"The model has {len(labels):,} classes, and the limit is {MAX_CLASSES}.")
        return np.array([self._colour_number(label) for label in labels], np.uint8)[image]

    def _colour_number(self, label: Any) -> int:
        for number, known in enumerate(self.classes):
            if known == label or str(known) == str(label):
                return number
        self.classes.append(label)
        return len(self.classes) - 1
