"""From the caller's `classifier` to a fitted model of our own to keep, and its two features."""

import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np

from algorithms.classifiers import CLASSIFIERS, Classifier
from algorithms.errors import Refusal
from algorithms.regions import require_two_features
from algorithms.regions.estimators import as_table
from gui.core.io.datasets.table import find_name, listed

from .inputs import Data


def own_copy(classifier: Any) -> Any:
    """Return a model that the caller's later fits cannot change, and whose fit changes nothing."""
    if isinstance(classifier, str):
        if classifier not in CLASSIFIERS:
            raise Refusal(f"There is no classifier “{classifier}”; try {', '.join(CLASSIFIERS)}.")
        return CLASSIFIERS[classifier]()
    model = classifier() if isinstance(classifier, type) else deepcopy(classifier)
    if not (hasattr(model, "predict") or hasattr(model, "fit")):
        raise Refusal(f"A classifier needs fit and predict, and {type(model).__name__} has none.")
    return model


def is_fitted(model: Any, data: Data) -> bool:
    """Return whether a model is fitted. One that follows no convention is asked to predict."""
    if isinstance(model, Classifier):
        return model.__sklearn_is_fitted__()
    learnt = (getattr(model, name, None) for name in ("classes_", "n_features_in_"))
    if not hasattr(model, "fit") or any(value is not None for value in learnt):
        return True
    for count in (2, len(data.features)):
        try:
            model.predict(np.zeros((1, count)))
        except Exception:  # an unfitted model may fail in any way
            continue
        return True
    return False


def columns_for_fitted(
    model: Any, data: Data, features: Sequence[str | int] | None
) -> tuple[list[int], bool]:
    """Return the columns across and up, and whether the model takes them the other way round."""
    require_two_features(model)
    names = list(getattr(model, "feature_names_in_", ()))
    if names and data.source != "array":
        taken = [find_name("The data", "feature", data.features, name) for name in names]
        columns = sorted(taken) if features is None else _named(data, features)
        if set(columns) != set(taken):
            raise Refusal(f"The model was fitted on {listed(names)}, so only those can be drawn.")
        return columns, columns != taken
    if features is None and len(data.features) > 2:
        raise Refusal(
            f"The data has {len(data.features)} features; name the model's two with features=."
        )
    columns = _named(data, features)
    return columns, len(data.features) == 2 and columns == [1, 0]


def columns_to_fit(data: Data, features: Sequence[str | int] | None) -> list[int]:
    if features is None and len(data.features) > 2:
        first = "The plot fits “{}” and “{}” alone".format(*data.features)
        warnings.warn(f"{first}; features= picks others.", stacklevel=3)
    return _named(data, features)


def fit(model: Any, data: Data, columns: list[int]) -> None:
    """Fit a model to the training rows that have both values."""
    X = data.X[:, columns]
    rows = ~data.test & ~np.isnan(X).any(axis=1)
    names = [data.features[c] for c in columns] if data.source == "DataFrame" else None
    model.fit(as_table(X[rows], names), data.y[rows])


def _named(data: Data, features: Sequence[str | int] | None) -> list[int]:
    if len(data.features) < 2:
        raise Refusal("A plot needs two features, and the data has one.")
    if features is None:
        return [0, 1]
    columns = [
        find_name("The data", "feature", data.features, str(name))
        for name in (features.split(",") if isinstance(features, str) else features)
    ]
    if len(columns) != 2 or columns[0] == columns[1]:
        raise Refusal(f"features must name two different columns, not {features!r}.")
    return columns
