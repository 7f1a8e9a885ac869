"""The datasets in the Examples menu."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .dataset import Dataset


def _dataset(X: ArrayLike, y: ArrayLike, classes: tuple[str, ...] = Dataset.classes) -> Dataset:
    labels = np.array(y, np.intp)
    return Dataset(np.array(X, float), labels, np.zeros(len(labels), bool), classes=classes)


def _truth_table(*outputs: int) -> Dataset:
    return _dataset([[0, 0], [0, 1], [1, 0], [1, 1]], outputs, ("False", "True"))


def _two_clouds(means: ArrayLike, spread: ArrayLike, count: int, seed: int) -> Dataset:
    y = np.arange(count) % 2
    noise = np.random.default_rng(seed).normal(size=(count, 2)) @ np.array(spread)
    return _dataset((np.array(means)[y] + noise).round(2), y)


def _iris() -> Dataset:
    from sklearn.datasets import load_iris  # slow to import, so not at launch

    iris = load_iris()
    return Dataset(
        iris.data,
        iris.target.astype(np.intp),
        np.zeros(len(iris.target), bool),
        tuple(iris.feature_names),
        tuple(map(str, iris.target_names)),
        label="species",
        source="Iris (Anderson 1935, Fisher 1936)",
    )


EXAMPLES: dict[str, Callable[[], Dataset]] = {
    "AND": lambda: _truth_table(0, 0, 0, 1),
    "XOR": lambda: _truth_table(0, 1, 1, 0),
    "Separable": lambda: _two_clouds([[0.6, 2.9], [1.8, 0.9]], [[1.2, 0.4], [0, 0.45]], 40, 7),
    "Overlapping": lambda: _two_clouds([[-1.1, 0.6], [1.1, -0.6]], [[1.2, 0.4], [0, 1.1]], 100, 1),
    "Iris": _iris,
}
