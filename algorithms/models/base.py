"""What every classifier shares: checked input, and labels of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices, Labels, as_points, as_training_set
from ..errors import NoModel, Refusal
from .parameters import Configurable, Value


class Model(Configurable):
    """What the window needs to know in order to offer it."""

    title: ClassVar[str]
    summary: ClassVar[str]
    learns: ClassVar[bool] = True  # false where the parameters alone fix the model
    may_be_linear: ClassVar[bool] = False
    wants_standardising: ClassVar[bool] = False  # by default, on data in arbitrary units
    stopped = False  # whether a limit on iterations ended the fit before it reached its optimum

    @classmethod
    def for_other_data(cls, settings: Mapping[str, Value]) -> Mapping[str, Value]:
        """Return the settings without the choices that were about one dataset alone."""
        return settings

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        """Return the main parameter's values for an error curve, from the simplest model on."""
        return self.parameters()[name].stops


class Classifier(Model, ABC):
    """Subclasses see classes as the numbers 0, 1, 2 … and write `learn` and `decide`."""

    classes: Labels
    feature_count: int

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.learn(*self.accept(X, y))
        return self

    def accept(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Indices]:
        """Checks a training set and notes its classes; returns the points and class numbers."""
        points, numbers, self.classes = as_training_set(X, y)
        self.feature_count = points.shape[1]
        return points, numbers

    def predict(self, Q: ArrayLike) -> Labels:
        numbers = self.decide(self.as_queries(Q))
        return self.classes[numbers]

    def as_queries(self, Q: ArrayLike) -> Floats:
        self.require_fitted()
        return as_points(Q, "Q", self.feature_count)

    def require_fitted(self) -> None:
        if not hasattr(self, "classes"):
            raise Refusal(f"This {self.title} model has not been fitted; call fit(X, y) first.")

    def require_two_classes(self) -> None:
        if len(self.classes) < 2:
            raise NoModel(f"{self.title} needs points of at least two classes.")

    def require_spread(self, X: Floats) -> None:
        if np.all(X[0] == X):
            raise NoModel("All the points are in one place, so nothing parts them.")

    def simplest(self) -> "Classifier":
        """A model with the same answers that may be easier to draw."""
        return self

    def remark(self) -> str:
        """A sentence for a fitted model whose picture would otherwise puzzle."""
        return ""

    @abstractmethod
    def learn(self, X: Floats, y: Indices) -> None: ...

    @abstractmethod
    def decide(self, Q: Floats) -> Indices:
        """Each query's class, as an index into `classes`."""
