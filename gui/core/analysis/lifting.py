"""A linear classifier with basis functions, as a plane in three dimensions.

Beside the two features there is one height: the only further term, or else the further terms' sum
with the classifier's own weights. Either way the score is linear in the three, so nothing is lost.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis import lift
from algorithms.kernels import LINEAR
from algorithms.models.abilities import HasMargins
from algorithms.models.linear import LinearClassifier

from .result import Fitted


def is_linear_in_terms(fitted: Fitted) -> bool:
    core = fitted.core
    is_linear_svm = isinstance(core, HasMargins) and core.machines()[0].kernel == LINEAR
    return bool(fitted.terms) and (is_linear_svm or isinstance(core.simplest(), LinearClassifier))


@dataclass(frozen=True, eq=False)
class Lifting:
    fitted: Fitted
    pair: tuple[int, int]  # as indices into the model's classes; the second wins where f > 0
    height_weights: Floats  # of the terms after the two features
    plane: Floats  # the weights of the two features and the height, and the bias

    @classmethod
    def of(cls, fitted: Fitted, pair_number: int = 0) -> "Lifting":
        """Return the lifting for one pair of classes; the numbers of the pairs wrap round."""
        model = fitted.core.simplest()
        pairs = list(combinations(range(len(model.classes)), 2))
        pair_number %= len(pairs)
        first, second = pairs[pair_number]
        if isinstance(model, LinearClassifier):
            weights = model.pairwise_weights()[second, first]
        else:
            assert isinstance(model, HasMargins)
            machine = model.machines()[pair_number]
            assert machine.w is not None
            weights = np.append(machine.w, machine.bias)
        weights = fitted.unscaled(weights)
        further = weights[2:-1]
        # The largest weight becomes 1, so that a lone term is its own height.
        largest = further[np.abs(further).argmax()]
        height_weights = further / largest if largest else np.ones(len(further))
        plane = np.array([*weights[:2], largest, weights[-1]])
        return cls(fitted, (first, second), height_weights, plane)

    def lifted(self, points: Floats) -> Floats:
        """Return each point's two features, as the model scales them, and its height."""
        assert self.fitted.terms
        terms = lift(self.fitted.scaling.apply(points), self.fitted.terms)
        return np.column_stack([terms[:, :2], terms[:, 2:] @ self.height_weights])
