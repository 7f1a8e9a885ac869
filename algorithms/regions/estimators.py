"""The regions of a fitted estimator that is not ours, from a prediction at every pixel."""

from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from ..arrays import Floats, Labels
from ..errors import Refusal
from ..progress import in_batches
from .grid import Grid, Image

_MOST_LABELS = 256  # of an estimator that lists no classes


def estimator_regions(estimator: Any, grid: Grid) -> tuple[Image, Labels]:
    """Return each pixel's index into the classes, and the classes.

    They are the estimator's `classes_` or `classes`, or else the sorted labels that it predicts.
    """
    names = getattr(estimator, "feature_names_in_", None)

    def predict(Q: Floats) -> Labels:
        labels = np.asarray(estimator.predict(as_table(Q, names)))
        if labels.shape not in ((len(Q),), (len(Q), 1)):
            raise Refusal(f"predict must give one label a point, not the shape {labels.shape}.")
        return labels.ravel()

    labels = in_batches(predict, grid.centres(), 32_768)
    found = np.unique(labels)
    declared = getattr(estimator, "classes_", getattr(estimator, "classes", None))
    if declared is None and len(found) > _MOST_LABELS:
        raise Refusal(f"Regions need classes, but predict gave {len(found):,} different values.")
    classes = found if declared is None else np.asarray(declared)
    numbers = {label: number for number, label in enumerate(classes.tolist())}
    if unknown := set(found.tolist()) - numbers.keys():
        raise Refusal(f"predict gave {unknown.pop()!r}, which is not among the model's classes.")
    order = np.array([numbers[label] for label in found.tolist()], np.min_scalar_type(len(classes)))
    return order[found.searchsorted(labels)].reshape(grid.shape), classes


def as_table(X: Floats, names: Sequence[str] | None) -> Any:
    """Return the points as a DataFrame with these names, as a model fitted on one expects."""
    if names is not None:
        for library in filter(find_spec, ("pandas", "polars")):
            return import_module(library).DataFrame(dict(zip(names, X.T, strict=True)))
    return X
