"""What every classifier shares: checked input, and labels of any kind."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Floats,
    Indices,
    Labels,
    as_labels,
    as_points,
    as_training_set,
    by_name,
    column_names,
)
from ..errors import NoModel, Refusal
from .estimator import Estimator
from .family import Family
from .parameters import Configurable, Value


class Model(Configurable, Estimator):
    """Anything that can be fitted to points, with what the window needs in order to offer it."""

    title: ClassVar[str]
    summary: ClassVar[str]
    family: ClassVar[Family] = Family.NONLINEAR
    learns: ClassVar[bool] = True  # false where the parameters alone fix the model
    may_be_linear: ClassVar[bool] = False
    wants_standardising: ClassVar[bool] = False  # by default, on data in arbitrary units
    is_external: ClassVar[bool] = False  # its speed is unknown, so the GUI thread never calls it
    stopped = False  # whether a limit on iterations ended the fit before it reached its optimum

    @classmethod
    def for_other_data(cls, settings: Mapping[str, Value]) -> Mapping[str, Value]:
        """Return the settings without the choices that were about one dataset alone."""
        return settings

    def sweep_values(self, name: str, points: int) -> Sequence[float]:
        """Return a main parameter's values for an error curve, from the simplest model on."""
        return self.parameters()[name].stops


class Classifier(Model, ABC):
    """The base of all classifiers. A subclass sees classes as 0, 1, 2 … in `learn` and `decide`.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    feature_count : int
        The number of features that it was fitted on.
    """

    classes: Labels
    feature_count: int

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from labelled points.

        Parameters
        ----------
        X : array-like of shape (points, features)
            The training points. Every value must be finite.
        y : array-like of shape (points,)
            Their labels, of any kind that can be sorted.

        Returns
        -------
        self
            The fitted classifier.

        Raises
        ------
        ValueError
            If the input is malformed, or the points define no model.

        Examples
        --------
        >>> from algorithms import KNN
        >>> KNN().fit([[0], [1]], ["b", "a"]).classes.tolist()
        ['a', 'b']
        """
        self.learn(*self.accept(X, y))
        return self

    def accept(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Indices]:
        """Check a training set and note its classes; return the points and class numbers."""
        points, numbers, self.classes = as_training_set(X, y)
        self.feature_count, self.feature_names = points.shape[1], column_names(X)
        return points, numbers

    def predict(self, Q: ArrayLike) -> Labels:
        """Return the class of each query.

        Parameters
        ----------
        Q : array-like of shape (queries, features)
            The points to classify.

        Returns
        -------
        ndarray of shape (queries,)
            A label from `classes` for each.

        Examples
        --------
        >>> from algorithms import KNN
        >>> KNN().fit([[0], [1]], ["a", "b"]).predict([[0.9]]).tolist()
        ['b']
        """
        numbers = self.decide(self.as_queries(Q))
        return self.classes[numbers]

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """Return the share of these points that the model classifies correctly."""
        predicted = self.predict(X)
        return float(np.mean(predicted == as_labels(y, len(predicted))))

    @property
    def classes_(self) -> Labels:
        return self.classes

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        tags.target_tags.required = True
        return tags

    def as_queries(self, Q: ArrayLike) -> Floats:
        self.require_fitted()
        return as_points(by_name(Q, self.feature_names), "Q", self.feature_count)

    def require_fitted(self) -> None:
        if not hasattr(self, "classes"):
            raise Refusal(f"This {self.title} model has not been fitted; call fit(X, y) first.")

    def require_two_classes(self) -> None:
        if len(self.classes) < 2:
            raise NoModel(f"{self.title} needs points of at least two classes.")

    def require_spread(self, X: Floats) -> None:
        if np.all(X[0] == X):
            raise NoModel("All the points coincide, so nothing separates them.")

    def simplest(self) -> "Classifier":
        """Return a model with the same answers that may be easier to draw."""
        return self

    def remark(self) -> str:
        """Return a sentence for a fitted model whose picture would otherwise puzzle."""
        return ""

    @abstractmethod
    def learn(self, X: Floats, y: Indices) -> None: ...

    @abstractmethod
    def decide(self, Q: Floats) -> Indices:
        """Return each query's class, as an index into `classes`."""
