"""The datasets in the Examples menu."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from algorithms.libraries import load_scikit_learn
from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.document.feature_edits import study_matrix
from gui.core.document.scene import Scene

from .best_features import with_table
from .reduction import project


def _dataset(X: ArrayLike, y: ArrayLike, classes: tuple[str, ...] = Dataset.classes) -> Dataset:
    labels = np.array(y, np.intp)
    return Dataset(np.array(X, float), labels, np.zeros(len(labels), bool), classes=classes)


def _truth_table(*outputs: int) -> Dataset:
    return _dataset([[0, 0], [0, 1], [1, 0], [1, 1]], outputs, ("False", "True"))


def _two_clouds(means: ArrayLike, spread: ArrayLike, count: int, seed: int) -> Dataset:
    y = np.arange(count) % 2
    noise = np.random.default_rng(seed).normal(size=(count, 2)) @ np.array(spread)
    return _dataset((np.array(means)[y] + noise).round(2) + 0.0, y)


def _shipped(name: str, label: str, credit: str, image: tuple[int, int] | None = None) -> Dataset:
    load_scikit_learn()
    from sklearn import datasets  # slow to import, so not at launch

    found = getattr(datasets, f"load_{name}")()
    features, classes = (
        tuple(map(str, names)) for names in (found.feature_names, found.target_names)
    )
    data = _dataset(found.data, found.target, classes)
    return replace(data, features=features, label=label, source=credit, image=image)


def _terms() -> Dataset:
    """Return the counts of words in twelve short, made-up documents."""
    header, *rows = np.loadtxt(
        Path(__file__).parents[3] / "resources/terms.csv", str, delimiter=","
    )
    topics, y = np.unique(np.array(rows)[:, -1], return_inverse=True)
    data = _dataset(np.array(rows)[:, :-1].astype(float), y, tuple(topics.tolist()))
    return replace(data, features=tuple(header[:-1].tolist()), label="topic", source="Term counts")


EXAMPLES: dict[str, Callable[[], Dataset]] = {
    "AND": lambda: _truth_table(0, 0, 0, 1),
    "XOR": lambda: _truth_table(0, 1, 1, 0),
    "Separable": lambda: _two_clouds([[0.6, 2.9], [1.8, 0.9]], [[1.2, 0.4], [0, 0.45]], 40, 7),
    "Overlapping": lambda: _two_clouds([[-1.1, 0.6], [1.1, -0.6]], [[1.2, 0.4], [0, 1.1]], 100, 1),
    "Iris": lambda: _shipped("iris", "species", "Iris (Anderson, Fisher)"),
    "Wine": lambda: replace(
        _shipped("wine", "cultivar", "Wine (Forina and others)"),
        classes=("Cultivar 1", "Cultivar 2", "Cultivar 3"),
    ),
    "Cancer": lambda: _shipped(
        "breast_cancer", "diagnosis", "Breast cancer (Wolberg, Street, Mangasarian)"
    ),
    "Digits": lambda: _shipped("digits", "digit", "Digits (Alpaydin, Kaynak)", (8, 8)),
    "Terms": _terms,
}
_PROJECTED = {"Digits": "pca", "Terms": "svd"}  # of which no two features show much


def credited_name(data: Dataset) -> str:
    """Return the name of the example of other people's data that this is, however it is split."""
    for name in ("Iris", "Wine", "Cancer", "Digits"):
        if data.source and replace(data, test=np.zeros(len(data), bool)) == EXAMPLES[name]():
            return name
    return ""


def with_example(scene: Scene, name: str) -> Scene:
    """Return the scene with this example's data. It is slow, so keep off the GUI thread."""
    data = EXAMPLES[name]()
    if name not in _PROJECTED:
        return with_table(scene, data)
    scene = project(edits.use_dataset(scene, data), _PROJECTED[name])
    scene = edits.open_panel(scene, "features" if scene.dataset.image else "svd")
    return scene if scene.dataset.image else study_matrix(scene, source="dataset", rank=2)
