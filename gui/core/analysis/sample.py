"""The rows and columns that a fit works on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.arrays import Floats, Indices, Mask
from algorithms.scatter import Scatter
from gui.core.document.dataset import UNLABELLED, Dataset


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of a dataset that have a label, and a value in each of some columns."""

    dataset: Dataset
    columns: tuple[int, ...]
    rows: Indices
    X: Floats
    y: Indices
    test: Mask

    @classmethod
    def of(cls, dataset: Dataset, columns: Sequence[int]) -> "Sample":
        everything = tuple(columns) == tuple(range(len(dataset.features)))
        X = dataset.X if everything else dataset.X.take(columns, axis=1)
        rows, y, test = np.arange(len(X)), dataset.y, dataset.test
        missing = np.isnan(X)
        if missing.any() or len(dataset.unlabelled):
            rows = np.flatnonzero(~missing.any(axis=1) & (y != UNLABELLED))
            X, y, test = X[rows], y[rows], test[rows]
        return cls(dataset, tuple(columns), rows, X, y, test)

    @property
    def training(self) -> "Sample":
        # Cached on itself, a sample would be a cycle, and hold its arrays until a collection.
        return self._without_test_rows if self.test.any() else self

    @cached_property
    def _without_test_rows(self) -> "Sample":
        return self.where(~self.test)

    def where(self, kept: Mask | Indices) -> "Sample":
        rows, X, y = self.rows[kept], self.X[kept], self.y[kept]
        return replace(self, rows=rows, X=X, y=y, test=self.test[kept])

    @cached_property
    def classes(self) -> Indices:
        """The classes that have points."""
        return np.flatnonzero(np.bincount(self.y))

    @cached_property
    def scatter(self) -> Scatter:
        return Scatter.of(self.X, self.y)

    @property
    def left_out(self) -> int:
        """The number of labelled rows that lack a value."""
        return len(self.dataset) - len(self.dataset.unlabelled) - len(self.rows)

    def unlabelled(self) -> tuple[Indices, Floats]:
        """Return the rows that have every value but no label, and their values."""
        X = self.dataset.X[self.dataset.unlabelled][:, self.columns]
        is_complete = ~np.isnan(X).any(axis=1)
        return self.dataset.unlabelled[is_complete], X[is_complete]

    def same_points(self, other: "Sample") -> bool:
        return self.columns == other.columns and all(
            getattr(self.dataset, name) is getattr(other.dataset, name)
            for name in ("X", "y", "test")
        )

    def confusion(self, predicted: Indices, test: bool) -> Indices:
        """Count the test or the training rows: true class down, predicted class across."""
        classes = len(self.dataset.classes)
        cells = (self.y * classes + predicted)[self.test == test]
        return np.bincount(cells, minlength=classes**2).reshape(classes, classes)
