"""The table of labelled points."""

from dataclasses import dataclass, field

import numpy as np

from algorithms.arrays import Floats, Indices, Mask

MAX_CLASSES = 64


@dataclass(frozen=True, eq=False)
class Dataset:
    """A frozen value: its arrays are read-only, and edits make a new one."""

    X: Floats = field(default_factory=lambda: np.empty((0, 2)))  # n × d; NaN is a missing value
    y: Indices = field(default_factory=lambda: np.empty(0, np.intp))  # indices into classes
    test: Mask = field(default_factory=lambda: np.empty(0, bool))  # rows that no fit may see
    features: tuple[str, ...] = ("x₁", "x₂")
    classes: tuple[str, ...] = ("Class 1", "Class 2")
    label: str = "class"  # the name of the class column
    source: str = ""  # the name of the file it was read from; empty for drawn data

    def __post_init__(self) -> None:
        for array in (self.X, self.y, self.test):
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.y)

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Dataset)
            and (self.features, self.classes) == (other.features, other.classes)
            and (self.label, self.source) == (other.label, other.source)
            and np.array_equal(self.y, other.y)
            and np.array_equal(self.test, other.test)
            and np.array_equal(self.X, other.X, equal_nan=True)
        )

    def __hash__(self) -> int:
        return hash((len(self), self.features))

    def class_sizes(self) -> Indices:
        return np.bincount(self.y, minlength=len(self.classes))
