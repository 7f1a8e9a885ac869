"""Draws points and a classifier's exact regions in the caller's matplotlib axes."""

import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from gui.core.analysis.sample import Sample
from gui.core.document.pane import Pane
from gui.core.document.view import Frame, extent_around
from gui.core.pictures.layers.points import marker_radius
from gui.core.pictures.palette import LIGHT
from gui.core.pictures.text import counted

from . import fitting
from .inputs import data_from

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot(
    X: Any,
    y: Any = None,
    *,
    label: Any = None,
    classifier: Any = Pane.classifier,
    features: Sequence[str | int] | None = None,
    ax: "Axes | None" = None,
) -> "Axes":
    """Draw labelled points, with a classifier's exact regions and boundary, in data coordinates.

    Parameters
    ----------
    X : array-like, DataFrame, path or the result of `read`
        The points.
    y : array-like, optional
        Their labels.
    label : str, optional
        In place of `y`, the class column of a DataFrame or a file.
    classifier : str or estimator, default="knn"
        One of our ids, or anything with `fit` and `predict`. A fitted model is used as it is;
        otherwise a copy is fitted to the training points.
    features : pair of str or int, optional
        The features across and up, by name or by number from 1. The default is the first two, or
        the two whose names a fitted model knows.
    ax : matplotlib.axes.Axes, optional
        Where to draw; limits that were set on it are kept. The default is a new figure.

    Returns
    -------
    matplotlib.axes.Axes
        The axes. The regions follow later changes to their limits, size and dpi.
    """
    from .regions import RegionsImage  # matplotlib is slow to import

    data, model = data_from(X, y, label), fitting.own_copy(classifier)
    if fitting.is_fitted(model, data):
        columns, is_swapped = fitting.columns_for_fitted(model, data, features)
    else:
        columns, is_swapped = fitting.columns_to_fit(data, features), False
        fitting.fit(model, data, columns)
    sample = Sample.of(data.dataset(), columns)
    if sample.left_out:
        note = f"Left out {counted(sample.left_out, 'row')} with a missing value."
        warnings.warn(note, stacklevel=2)
    if ax is None:
        from matplotlib import pyplot

        _, ax = pyplot.subplots()
    ax.update_datalim(np.reshape(extent_around(sample.X), (2, 2)).T)
    ax.autoscale_view()
    regions = RegionsImage(ax, model, data.classes, is_swapped)
    ax.add_image(regions)
    ax.add_artist(regions.boundary)  # unlike add_line, this leaves the limits alone
    _draw_points(ax, sample, list(map(str, regions.classes)))
    for axis, column in zip((ax.xaxis, ax.yaxis), columns, strict=True):
        if not axis.get_label_text():
            axis.set_label_text(data.features[column], parse_math=False, usetex=False)
    return ax


def _draw_points(ax: "Axes", sample: Sample, names: list[str]) -> None:
    """Draw each class in its colour and shape, with the test rows hollow, and add the legend."""
    from gui.core.io.figures.surface import marker_of

    zoom = 96 / ax.figure.dpi
    frame = Frame(extent_around(sample.X), ax.bbox.width * zoom, ax.bbox.height * zoom)
    width = 1.1 * marker_radius(len(sample.y), frame)  # in points
    handles, labels = ax.get_legend_handles_labels()
    earlier = len(handles)
    for number, name in enumerate(names):
        colour, (marker, scale) = LIGHT.hex(number), marker_of(LIGHT.marker(number))
        style: dict[str, Any] = {"linestyle": "none", "marker": marker, "ms": width * scale}
        own = sample.y == number
        x, y = sample.X[own & ~sample.test].T
        handles += ax.plot(x, y, color=colour, mec="white", mew=width / 14, label=name, **style)
        labels.append(name)
        if (own & sample.test).any():
            x, y = sample.X[own & sample.test].T
            ax.plot(x, y, color=colour, mfc="none", mew=width / 6, **style)
    # The search for the best place is slow among many points.
    legend = ax.legend(
        handles,
        labels,
        loc="best" if len(sample.y) < 5000 else "upper right",
        markerscale=max(6 / width, 1),
        ncols=len(labels) // 13 + 1,
    )
    for text in legend.get_texts()[earlier:]:
        text.set(parse_math=False, usetex=False)
