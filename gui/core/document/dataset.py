"""The table of labelled points."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from algorithms.arrays import Floats, Indices, Mask
from algorithms.models.parameters import Value

from .categories import Category, categories_in

MAX_CLASSES = 64
UNLABELLED = -1  # such a row is drawn and predicted, but neither fitted nor scored
_FILLER = "(none)"
_PLAIN_NAMES = {"x₁": "x1", "x₂": "x2"}


def plain_name(feature: str) -> str:
    """Return x1 for the default name x₁, x2 for x₂, and any other name as it is."""
    return _PLAIN_NAMES.get(feature, feature)


@dataclass(frozen=True)
class Recipe:
    generator: str
    settings: tuple[tuple[str, Value], ...] = ()


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table of labelled points. Its arrays are read-only, and edits make a new one."""

    X: Floats = field(default_factory=lambda: np.empty((0, 2)))  # n × d; NaN is a missing value
    y: Indices = field(default_factory=lambda: np.empty(0, np.intp))  # class numbers, or UNLABELLED
    test: Mask = field(default_factory=lambda: np.empty(0, bool))  # rows that no fit may see
    features: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = ("Class 1", "Class 2")
    label: str = "class"  # the name of the class column
    source: str = ""  # the name of the file it was read from; empty for drawn data
    recipe: Recipe | None = None  # how it was generated, while its points are unedited
    image: tuple[int, int] | None = None  # the height and width, where each row is a picture
    # The row and the column of each gap that holds a median, row by row.
    filled: Indices = field(default_factory=lambda: np.empty((0, 2), np.intp))

    def __post_init__(self) -> None:
        for array in (self.X, self.y, self.test, self.filled):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and (self.features, self.classes) == (other.features, other.classes)
            and (self.label, self.source, self.recipe) == (other.label, other.source, other.recipe)
            and self.image == other.image
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.test, other.test)
            and np.array_equal(self.filled, other.filled)
            and not np.any((self.X != other.X) & ~(np.isnan(self.X) & np.isnan(other.X)))
        )

    def __hash__(self) -> int:
        return hash((self.features, self._checksum))

    @cached_property
    def _checksum(self) -> int:
        """The sum of the values' bits, without their signs since 0 equals −0."""
        return int(np.asarray(self.X, float).view(np.uint64).sum()) % 2**63

    @property
    def is_table(self) -> bool:
        """Whether the rows were read from somewhere, rather than drawn or generated."""
        return bool(self.source)

    @cached_property
    def unlabelled(self) -> Indices:
        """The rows that have no label."""
        return np.flatnonzero(self.y == UNLABELLED)

    @property
    def is_training(self) -> Mask:
        """The mask of the rows that have a label and are not held out."""
        return np.asarray(~self.test & (self.y != UNLABELLED))

    @property
    def is_filled(self) -> Mask:
        """The mask of the cells that were gaps, and hold a median."""
        mask = np.zeros(self.X.shape, bool)
        mask[tuple(self.filled.T)] = True
        return mask

    def filled_in(self, rows: Mask | Indices) -> Indices:
        """Return `filled` for a dataset of just these rows."""
        return np.argwhere(self.is_filled[rows]) if len(self.filled) else self.filled

    @cached_property
    def categories(self) -> tuple[Category, ...]:
        return categories_in(self.features, self.X)

    @property
    def numeric_columns(self) -> list[int]:
        """The features that are no category's indicators."""
        taken = {column for category in self.categories for column in category.columns}
        return [column for column in range(len(self.features)) if column not in taken]

    @property
    def feature_count(self) -> int:
        """The number of features as the user counts them: a category is one."""
        return len(self.numeric_columns) + len(self.categories)

    def described_columns(self, columns: Sequence[int]) -> dict[str, Any]:
        """Return the numeric features' names and the categories' levels, as JSON gives them."""
        whole = [it for it in self.categories if set(it.columns) <= set(columns)]
        taken = {column for category in whole for column in category.columns}
        return {
            "features": [self.features[column] for column in columns if column not in taken],
            "categories": {category.name: category.levels for category in whole},
        }

    def with_filler(self) -> "Dataset":
        """Return the dataset with a feature of zeros added, if the canvas lacks a second axis."""
        if len(self.features) > 1:
            return self
        return replace(self, X=np.pad(self.X, ((0, 0), (0, 1))), features=(*self.features, _FILLER))

    def without_filler(self) -> "Dataset":
        if self.features[1:] != (_FILLER,) or self.X[:, 1].any():
            return self
        return replace(self, X=self.X[:, :1], features=self.features[:1])

    def with_plain_names(self) -> "Dataset":
        """Return the dataset as data files hold it: R, Octave and Weka stumble on subscripts."""
        taken = {*self.features, self.label}
        names = (name if plain_name(name) in taken else plain_name(name) for name in self.features)
        return replace(self, features=tuple(names))

    def gaps(self) -> int:
        """Return the number of missing cells, where a category's indicators are one cell."""
        levels = sum(np.count_nonzero(it.codes(self.X) < 0) for it in self.categories)
        return int(np.count_nonzero(np.isnan(self.X)[:, self.numeric_columns]) + levels)

    def class_sizes(self) -> Indices:
        return np.bincount(self.y + 1, minlength=len(self.classes) + 1)[1:]
