"""Linear discriminant analysis: the directions that best separate the classes."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices, as_training_set
from ..errors import NoModel, Refusal
from ..low_rank import leading_directions, thin_svd
from ..scatter import Scatter, WithinScatter, main_combinations
from .base import Projection


def lda_rule(X: Floats, y: Indices, n: int) -> Floats:
    """Return the n directions w, as rows, with the largest J(w) = wᵀS_B w / wᵀS_W w.

    >>> X = np.array([[0, 0], [1, 1], [0, 2], [4, 0], [5, 1], [4, 2]])
    >>> abs(lda_rule(X, np.array([0, 0, 0, 1, 1, 1]), n=1)).round(9)
    array([[1., 0.]])
    """
    scatter = Scatter.of(X, y)
    S_W, S_B = scatter.within, scatter.between
    J, directions = np.linalg.eig(np.linalg.solve(S_W, S_B))  # S_B·w = J·S_W·w
    return np.asarray(directions.real.T[np.argsort(-J.real)[:n]])


class LDA(Projection):
    """Project onto the directions that best separate the class means, given the scatter.

    The directions are those of `lda_rule`, and a singular S_W is allowed. C classes have C − 1 of
    them at most. Further components are the principal directions at right angles to those, so that
    two classes can be shown in a plane.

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
    discriminants : int
        How many of the components are discriminant directions.

    Examples
    --------
    >>> X = [[0, 0], [1, 1], [0, 2], [4, 0], [5, 1], [4, 2]]
    >>> abs(LDA(n=1).fit(X, [0, 0, 0, 1, 1, 1]).components).round(9)
    array([[1., 0.]])
    """

    title, prefix = "LDA", "LD"
    uses_labels = True

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        if y is None:
            raise Refusal("LDA needs the labels: call fit(X, y).")
        S_W = WithinScatter(X, as_training_set(X, y)[1])
        found = _discriminants(S_W)[: min(self.n, len(S_W.sizes) - 1)]
        if len(found) == 0:
            raise NoModel("LDA needs classes whose means differ.")
        self.mean, self.discriminants = S_W.centre, len(found)
        X = X - self.mean
        if len(found) < self.n:
            found = np.concatenate([found, _at_right_angles(X, found, self.n - len(found))])
        self.components = found / np.linalg.norm(found, axis=1, keepdims=True)
        self.variances = (X @ self.components.T).var(axis=0, ddof=1)

    def component_names(self) -> tuple[str, ...]:
        """Return a name for each component; those beyond Fisher's directions say so."""
        further = (f"across LD, {n}" for n in range(1, self.n - self.discriminants + 1))
        return (*super().component_names()[: self.discriminants], *further)


def _discriminants(S_W: WithinScatter) -> Floats:
    """Return the discriminant directions as rows, best first.

    The first are those that separate the means with no scatter at all. The rest are S_B's
    eigenvectors in the space where S_W is the identity, for what the first leave of the means.
    """
    means = S_W.means * np.sqrt(S_W.sizes)[:, None]  # so that S_B = meansᵀ·means
    U, gaps, _ = thin_svd(S_W.null_parts(means))
    count = np.count_nonzero(gaps > np.sqrt(S_W.sizes.sum()))
    U = U[:, :count]
    perfect = main_combinations(S_W.null_weights(means))[:count] if count else means[:0]
    whitened = S_W.whitened(means)
    _, gaps, usual = thin_svd(whitened - U @ (U.T @ whitened))
    is_real = gaps > 4 * S_W.noise / S_W.sigma.min(initial=np.inf)
    return np.concatenate([perfect, S_W.weights(usual[is_real])])


def _at_right_angles(X: Floats, directions: Floats, count: int) -> Floats:
    """Return the centred points' principal directions at right angles to the given ones."""
    taken = np.linalg.qr(directions.T).Q
    _, rest = leading_directions(X - X @ taken @ taken.T, np.zeros(X.shape[1]), count)
    # Where nothing is left to scatter, `rest` is arbitrary, and must still be made square to them.
    return np.asarray(np.linalg.qr(np.hstack([taken, rest.T])).Q.T[len(directions) :])
