"""Fisher's linear discriminant: w ∝ S_W⁻¹(m₂ − m₁)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..models.linear import LinearClassifier
from ..models.parameters import parameter
from ..scatter import WithinScatter, first_alike, main_combinations


@dataclass(eq=False)
class Fisher(LinearClassifier):
    """A singular S_W is treated as the limit of a vanishing ridge.

    The nearest mean along the directions without scatter then wins outright, and the usual rule,
    with the pseudo-inverse, only settles what that leaves tied.
    """

    title = "Fisher"
    summary = "Projects onto the direction that best parts the means, given the scatter"

    threshold: str = parameter(
        "priors",
        "Threshold",
        "priors: move the boundary towards the rarer class. midpoint: halfway between the means.",
        choices=("priors", "midpoint"),
    )

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        within = WithinScatter(X, y)
        sizes, means, centre = within.sizes, within.means, within.centre
        self.means: Floats = means + centre
        self.require_different(self.means, X)

        # w = Σ⁻¹m, for the pooled covariance Σ = S_W / (n − classes).
        w = within.weights(within.whitened(means)) * (len(X) - len(sizes))
        log_priors = np.log(sizes / len(X)) if self.threshold == "priors" else 0.0
        gaussian = np.column_stack([w, log_priors - np.sum(w * (means / 2 + centre), axis=1)])

        twins = first_alike(within.null_parts(means), 1)
        if twins.any():  # some means differ where nothing scatters
            w = within.null_weights(means[twins])
            self.use(np.column_stack([w, -np.sum(w * (means[twins] / 2 + centre), axis=1)]))
            self.tie_breakers = gaussian if len(sizes) > 2 else None
            axis = _most_apart(w, sizes)
        else:
            self.use(gaussian)
            self.tie_breakers = None
            axis = within.weights(_most_apart(within.whitened(means), sizes))
        self._axis: Floats = axis / np.copysign(np.linalg.norm(axis), axis @ (means[-1] - means[0]))
        if len(sizes) == 2:
            self.discriminants /= np.linalg.norm(self.discriminants[1, :-1])

    def projection(self) -> tuple[Floats, Floats]:
        return self.means, self._axis


def _most_apart(means: Floats, sizes: Indices) -> Floats:
    """The first eigenvector of S_B."""
    return np.asarray(main_combinations(means * np.sqrt(sizes)[:, None])[0])
