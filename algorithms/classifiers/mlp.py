"""A small neural network, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from ..errors import NoModel
from ..models.adapter import ProbabilityAdapter
from ..models.parameters import parameter
from ..models.source import Source, comment

_MOST_WEIGHTS = 5_000_000  # the optimiser keeps some thirty numbers for each
_MOST_PRODUCTS = 2_000_000_000  # weights × points, the work of one step
_MOST_STEPS = 5000


@dataclass(eq=False)
class MLP(ProbabilityAdapter):
    """Classify with a neural network that has one hidden layer of tanh units.

    Parameters
    ----------
    units : int, default=12
        The size of the hidden layer.
    seed : int, default=0
        The seed of the starting weights.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    estimator : sklearn.neural_network.MLPClassifier
        The fitted network.
    stopped : bool
        Whether a limit on iterations ended the fit before it converged.

    Examples
    --------
    >>> xor = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> MLP().fit(xor, [0, 1, 1, 0]).predict(xor).tolist()
    [0, 1, 1, 0]
    """

    title = "Neural network"
    summary = "One hidden layer of tanh units"
    wants_standardising = True
    most_points = 20_000

    units: int = parameter(
        12,
        "Units",
        "In the hidden layer.",
        low=1,
        high=200,
        main=True,
        stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32),
    )
    seed: int = parameter(0, "Seed", "Fixes the starting weights.")

    def cost(self, points: int) -> float:
        weights = self.units * (self.feature_count + len(self.classes))
        if weights > _MOST_WEIGHTS or weights * points > _MOST_PRODUCTS:
            most = min(_MOST_WEIGHTS, _MOST_PRODUCTS // points)
            raise NoModel(
                f"That makes {weights:,} weights, and for {points:,} points the limit is {most:,}; "
                "choose fewer units or features."
            )
        return _MOST_STEPS * (300_000 + weights * points)

    def build(self) -> Any:
        from sklearn.neural_network import MLPClassifier

        steps = {"max_iter": _MOST_STEPS, "max_fun": 50 * _MOST_STEPS}
        options = {"solver": "lbfgs", "alpha": 0.01, "random_state": self.seed}
        return MLPClassifier([self.units], "tanh", **options, **steps)

    def source_for_script(self) -> Source:
        note = comment("Training magnifies rounding, so the boundary may differ a little.")
        return note + self.source_of_estimator("sklearn.neural_network")
