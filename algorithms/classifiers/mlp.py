"""A small neural network, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from ..parameters import parameter
from .adapter import Adapter
from .base import NoModel

_MOST_WEIGHTS = 5_000_000  # the optimiser keeps some thirty numbers for each


@dataclass(eq=False)
class MLP(Adapter):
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

    def build(self) -> Any:
        weights = self.units * (self.feature_count + len(self.classes))
        if weights > _MOST_WEIGHTS:
            raise NoModel(
                f"That makes {weights:,} weights, and the limit is {_MOST_WEIGHTS:,}; "
                "choose fewer units or features."
            )
        from sklearn.neural_network import MLPClassifier

        options = {"solver": "lbfgs", "alpha": 0.01, "max_iter": 400, "random_state": self.seed}
        return MLPClassifier([self.units], "tanh", **options)
