"""A table's features in the order of their use, judged on its training rows."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.evaluation.feature_ranking import best_pair, between_class_shares
from algorithms.evaluation.splits import stratified_split
from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.document.scene import Scene

_MOST_ROWS, _MOST_CELLS = 2000, 500_000  # a larger table is judged on a sample
_FEWEST_ROWS = 100
_FEW_VALUES = 5
_SHORTLIST = 14  # features, whose pairs are all tried


def ranked_features(data: Dataset) -> list[int]:
    """Return the features, from the best alone to the worst; a category's indicators go last."""
    X, y = _judged_rows(data)
    shares = between_class_shares(X, y) if len(y) else np.zeros(len(data.features))
    numeric = set(data.numeric_columns)
    return sorted(range(len(shares)), key=lambda at: (at not in numeric, -shares[at]))


def best_axes(data: Dataset) -> tuple[int, int]:
    """Return the two features that separate the classes best; numeric ones, if there are two."""
    X, y = _judged_rows(data)
    if len(data.features) <= 2 or len(np.unique(y)) < 2:
        return 0, 1
    numeric = len(data.numeric_columns)
    count = min(numeric, _SHORTLIST) if numeric >= 2 else _SHORTLIST
    shortlist = sorted(ranked_features(data)[:count])
    # Two features of few values would pile all the points onto a few spots.
    varied = {at for at in shortlist if len(np.unique(X[:, at])) > _FEW_VALUES}
    pairs = [pair for pair in combinations(shortlist, 2) if not varied or varied & set(pair)]
    return best_pair(X, y, pairs)


def with_table(scene: Scene, data: Dataset) -> Scene:
    """Return the scene with this data on its best axes. It is slow, so keep off the GUI thread."""
    return as_best_pair(edits.use_dataset(scene, data, best_axes(data)))


def as_best_pair(scene: Scene) -> Scene:
    """Return the scene with a note that the app chose its axes, if there was any choice."""
    data = scene.dataset
    had_choice = len(data.features) > 2 and len(data.numeric_columns) != 2
    return replace(scene, view=replace(scene.view, is_best_pair=had_choice))


def chosen_again(scene: Scene) -> Scene:
    """Return the scene on the best pair of its training rows, unless the user chose the axes."""
    if not (scene.view.is_best_pair and scene.pane.has_classes and scene.dataset.test.any()):
        return scene
    axes = best_axes(scene.dataset)
    return (
        scene if {*axes} == {*scene.view.axes} else as_best_pair(edits.show_features(scene, *axes))
    )


def _judged_rows(data: Dataset) -> tuple[Floats, Indices]:
    rows = np.flatnonzero(data.is_training)
    most = np.clip(_MOST_CELLS // len(data.features), _FEWEST_ROWS, _MOST_ROWS)
    if len(rows) > most:
        rows = rows[~stratified_split(data.y[rows], 1 - most / len(rows), seed=0)]
    return data.X[rows], data.y[rows]
