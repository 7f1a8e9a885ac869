"""Fisher's linear discriminant: w ∝ S_W⁻¹(m₂ − m₁)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..models.linear import LinearClassifier
from ..models.parameters import parameter
from ..models.source import Source, call, comment
from ..scatter import WithinScatter, first_alike, main_combinations


def fisher_rule(X1: Floats, X2: Floats) -> tuple[Floats, float]:
    """Return w and b for the points of two classes; w·x + b > 0 means the second class.

    >>> w, b = fisher_rule(np.array([[0], [2]]), np.array([[4], [6]]))
    >>> w, b
    (array([1.]), -3.0)
    """
    m1, m2 = X1.mean(axis=0), X2.mean(axis=0)
    S_W = (X1 - m1).T @ (X1 - m1) + (X2 - m2).T @ (X2 - m2)  # the within-class scatter
    w = np.linalg.solve(S_W, m2 - m1)
    b = -w @ (m1 + m2) / 2  # the threshold is halfway between the means
    return w, float(b)


@dataclass(eq=False)
class Fisher(LinearClassifier):
    """Classify along the direction that best separates the class means, given the scatter.

    For two classes, w is that of `fisher_rule`, scaled to length 1. The class also takes more
    classes, and a singular S_W, which it treats as the limit of a vanishing ridge: the nearest mean
    along the directions without scatter wins, and the usual rule settles what that leaves tied.

    Parameters
    ----------
    threshold : {"priors", "midpoint"}, default="priors"
        "priors" moves the boundary towards the rarer class; "midpoint" puts it halfway between the
        means.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    weights : ndarray of shape (features + 1,) or (classes, features + 1)
        (w, b) for two classes; with more, one such row for each class.
    means : ndarray of shape (classes, features)
        The mean of each class.

    Examples
    --------
    >>> model = Fisher().fit([[0], [2], [4], [6]], ["a", "a", "b", "b"])
    >>> model.weights
    array([ 1., -3.])
    >>> model.predict([[2.9], [3.1]]).tolist()
    ['a', 'b']
    """

    title = "Fisher"
    summary = "Projects onto the direction that best separates the means, given the scatter"

    threshold: str = parameter(
        "priors",
        "Threshold",
        "priors: move the boundary towards the rarer class. midpoint: halfway between the means.",
        choices=("priors", "midpoint"),
    )

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        S_W = WithinScatter(X, y)
        sizes, means, centre = S_W.sizes, S_W.means, S_W.centre
        self.means: Floats = means + centre
        self.require_different(self.means, X)

        # Each class gets w = Σ⁻¹m, for the pooled covariance Σ = S_W / (n − classes).
        w = S_W.solve(means) * (len(X) - len(sizes))
        log_priors = np.log(sizes / len(X)) if self.threshold == "priors" else 0.0
        self._uses_priors = bool(np.ptp(log_priors))
        gaussian = np.column_stack([w, log_priors - np.sum(w * (means / 2 + centre), axis=1)])

        groups = first_alike(S_W.null_parts(means), 1)
        self._is_singular = bool(groups.any())
        if self._is_singular:  # some means differ in a direction without scatter
            w = S_W.null_weights(means[groups])
            self.use(np.column_stack([w, -np.sum(w * (means[groups] / 2 + centre), axis=1)]))
            self.tie_breakers = gaussian if len(sizes) > 2 else None
            axis = _first_eigenvector(w, sizes)
        else:
            self.use(gaussian)
            self.tie_breakers = None
            axis = S_W.weights(_first_eigenvector(S_W.whitened(means), sizes))
        self._axis: Floats = axis / np.copysign(np.linalg.norm(axis), axis @ (means[-1] - means[0]))
        if len(sizes) == 2:
            self.discriminants /= np.linalg.norm(self.discriminants[1, :-1])

    def source_for_script(self) -> Source:
        # scikit-learn ignores directions without scatter, and divides S_W by n in some versions,
        # which moves the boundary unless the priors are equal.
        if self._is_singular or self._uses_priors:
            note = comment("LinearDiscriminantAnalysis is close, but not the same on these points.")
            return note + super().source_for_script()
        count = len(self.classes)
        priors = {"priors": [1 / count] * count} if self.threshold == "midpoint" else {}
        return call("sklearn.discriminant_analysis.LinearDiscriminantAnalysis", **priors, tol=1e-10)

    def projection(self) -> tuple[Floats, Floats]:
        """Return the class means and the direction that separates them best.

        Returns
        -------
        means : ndarray of shape (classes, features)
            The mean of each class.
        direction : ndarray of shape (features,)
            A vector of length 1, pointing towards the last class.

        Examples
        --------
        >>> means, direction = Fisher().fit([[0], [2], [4], [6]], [0, 0, 1, 1]).projection()
        >>> means.tolist(), direction.tolist()
        ([[1.0], [5.0]], [1.0])
        """
        return self.means, self._axis


def _first_eigenvector(means: Floats, sizes: Indices) -> Floats:
    """Return the first eigenvector of the between-class scatter S_B of centred means."""
    return np.asarray(main_combinations(means * np.sqrt(sizes)[:, None])[0])
