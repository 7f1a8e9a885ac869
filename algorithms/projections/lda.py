"""Fisher's directions: those that part the class means best, given the scatter."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_training_set
from ..errors import NoModel, Refusal
from ..low_rank import thin_svd
from ..scatter import WithinScatter, main_combinations
from .base import Projection
from .pca import leading_directions


class LDA(Projection):
    """C classes have C − 1 such directions at most. Further components are the main directions at
    right angles to them, so that two classes can be shown in a plane."""

    title, prefix = "LDA", "LD"

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        if y is None:
            raise Refusal("LDA needs the labels: call fit(X, y).")
        within = WithinScatter(X, as_training_set(X, y)[1])
        found = _discriminants(within)[: min(self.n, len(within.sizes) - 1)]
        if len(found) == 0:
            raise NoModel("LDA needs classes whose means differ.")
        self.mean, self.discriminants = within.centre, len(found)
        X = X - self.mean
        if len(found) < self.n:
            found = np.concatenate([found, _at_right_angles(X, found, self.n - len(found))])
        self.components = found / np.linalg.norm(found, axis=1, keepdims=True)
        self.variances = (X @ self.components.T).var(axis=0, ddof=1)

    def component_names(self) -> tuple[str, ...]:
        """Return a name for each component; those beyond Fisher's directions say so."""
        further = (f"across LD, {n}" for n in range(1, self.n - self.discriminants + 1))
        return (*super().component_names()[: self.discriminants], *further)


def _discriminants(within: WithinScatter) -> Floats:
    """First the directions that part the means with no scatter at all. Then S_B's eigenvectors
    where S_W is round, for what those leave of the means."""
    means = within.means * np.sqrt(within.sizes)[:, None]  # so that S_B = meansᵀ·means
    U, gaps, _ = thin_svd(within.null_parts(means))
    count = np.count_nonzero(gaps > np.sqrt(within.sizes.sum()))
    U = U[:, :count]
    perfect = main_combinations(within.null_weights(means))[:count] if count else means[:0]
    whitened = within.whitened(means)
    _, gaps, usual = thin_svd(whitened - U @ (U.T @ whitened))
    is_real = gaps > 4 * within.noise / within.sigma.min(initial=np.inf)
    return np.concatenate([perfect, within.weights(usual[is_real])])


def _at_right_angles(X: Floats, directions: Floats, count: int) -> Floats:
    """The main directions of what those leave of the centred points."""
    taken = np.linalg.qr(directions.T).Q
    _, rest = leading_directions(X - X @ taken @ taken.T, np.zeros(X.shape[1]), count)
    # Where nothing is left to scatter, `rest` is arbitrary, and must still be made square to them.
    return np.asarray(np.linalg.qr(np.hstack([taken, rest.T])).Q.T[len(directions) :])
