"""The base class of the projections."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Labels, as_points, by_name, column_names
from ..errors import NoModel, Refusal
from ..models.estimator import Estimator
from ..models.parameters import Value, whole_number


class Projection(Estimator, ABC):
    """A linear map to n dimensions: z = (x − mean)·componentsᵀ. A subclass writes `learn`.

    Parameters
    ----------
    n : int, default=2
        The number of components.

    Attributes
    ----------
    mean : ndarray of shape (features,)
        The mean of the training points.
    components : ndarray of shape (n, features)
        The directions, each of length 1.
    variances : ndarray of shape (n,)
        The variance of the training points along each component.

    Examples
    --------
    >>> from boundarylab.algorithms import PCA
    >>> isinstance(PCA(n=1), Projection)
    True
    """

    title: ClassVar[str]
    prefix: ClassVar[str]  # of the components' names
    usual_count: ClassVar[int] = 10  # of components, where the user names none
    uses_labels: ClassVar[bool] = False
    follows_variance: ClassVar[bool] = False  # then the widest feature decides the components

    mean: Floats
    components: Floats  # n × features, each row of length 1
    variances: Floats
    stopped = False  # whether a limit on iterations ended the fit before it converged

    def __init__(self, n: int = 2) -> None:
        self.n = whole_number("n", n, low=1)

    def settings(self) -> dict[str, Value]:
        return {"n": self.n}

    def __repr__(self) -> str:
        return f"{type(self).__name__}(n={self.n})"

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import TransformerTags

        tags = super().__sklearn_tags__()
        tags.transformer_tags = TransformerTags()
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike | None = None) -> Self:
        """Find the components from the training points.

        Parameters
        ----------
        X : array-like of shape (points, features)
            The training points.
        y : array-like of shape (points,), optional
            The labels, which only LDA uses.

        Returns
        -------
        self
            The fitted projection.

        Examples
        --------
        >>> from boundarylab.algorithms import PCA
        >>> PCA(n=1).fit([[0, 0], [6, 8]]).mean
        array([3., 4.])
        """
        points = as_points(X)
        if len(points) < 2 or self.n > min(points.shape):
            raise NoModel(
                f"{self.title} needs two points, and as many points and features as its {self.n} "
                f"components; there are {len(points):,} and {points.shape[1]:,}."
            )
        self.learn(points, y)
        self.orient(self.anchors())
        self.feature_count, self.feature_names = points.shape[1], column_names(X)
        return self

    def fit_transform(self, X: ArrayLike, y: ArrayLike | None = None) -> Floats:
        """Find the components, and return the training points' coordinates along them."""
        return self.fit(X, y).transform(X)

    def get_feature_names_out(self, input_features: object = None) -> Labels:
        """Return `component_names` as an array."""
        return np.array(self.component_names(), object)

    def transform(self, X: ArrayLike) -> Floats:
        """Return the coordinates of points along the components.

        Parameters
        ----------
        X : array-like of shape (points, features)
            The points to project.

        Returns
        -------
        ndarray of shape (points, n)
            The coordinates z.

        Examples
        --------
        >>> from boundarylab.algorithms import PCA
        >>> PCA(n=1).fit([[0, 0], [6, 8]]).transform([[6, 8]])
        array([[5.]])
        """
        points = as_points(by_name(X, self.feature_names), "X", self._fitted().shape[1])
        return np.asarray((points - self.mean) @ self.components.T)

    def inverse_transform(self, Z: ArrayLike) -> Floats:
        """Return the points nearest to the mean that have the given coordinates.

        Parameters
        ----------
        Z : array-like of shape (points, n)
            Coordinates along the components.

        Returns
        -------
        ndarray of shape (points, features)
            The reconstructed points.

        Examples
        --------
        >>> from boundarylab.algorithms import PCA
        >>> PCA(n=1).fit([[0, 0], [6, 8]]).inverse_transform([[5]])
        array([[6., 8.]])
        """
        back = np.linalg.pinv(self._fitted()).T
        return np.asarray(as_points(Z, "Z", self.n) @ back + self.mean)

    def component_names(self) -> tuple[str, ...]:
        """Return a name for each component."""
        return tuple(f"{self.prefix} {number}" for number in range(1, self.n + 1))

    def anchors(self) -> list[int]:
        """Return the feature with the largest weight in each component.

        Returns
        -------
        list of int
            A feature's index for each component; the first, where weights are nearly equal.

        Examples
        --------
        >>> from boundarylab.algorithms import PCA
        >>> PCA(n=1).fit([[0, 0], [6, 8]]).anchors()
        [1]
        """
        sizes = np.abs(self.components)
        return [int(at) for at in (sizes >= sizes.max(axis=1, keepdims=True) - 1e-9).argmax(axis=1)]

    def orient(self, anchors: Sequence[int]) -> None:
        """Flip the components, whose signs are arbitrary, so that chosen weights are positive.

        Parameters
        ----------
        anchors : sequence of int
            For each component, the feature whose weight is to be positive.

        Examples
        --------
        >>> from boundarylab.algorithms import PCA
        >>> pca = PCA(n=1).fit([[0, 0], [-6, 8]])
        >>> pca.orient([0])
        >>> pca.components
        array([[ 0.6, -0.8]])
        """
        for component, feature in zip(self.components, anchors, strict=False):
            if component[feature] < 0:
                component *= -1

    def _fitted(self) -> Floats:
        if not hasattr(self, "components"):
            raise Refusal(f"This {self.title} has not been fitted; call fit first.")
        return self.components

    @abstractmethod
    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        """Set `mean`, `components` and `variances` from checked training points."""
