"""A small neural network, trained epoch by epoch."""

import copy
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..accelerated.network_bounds import sure_classes
from ..accelerated.network_grid import score_strips
from ..arrays import Floats, Indices
from ..errors import NoModel
from ..geometry.plane import Plane
from ..models.network_run import MOST_EPOCHS, NetworkRun, Training
from ..models.parameters import Value, parameter
from ..models.stepwise import StepwiseClassifier
from ..network import ACTIVATIONS, Network, softmax, weight_count
from ..progress import in_batches

_MOST_POINTS = 20_000
_MOST_WEIGHTS = 5_000_000
_MOST_PRODUCTS = 2_000_000_000  # weights × points, the work of one epoch
_LARGE_INPUT, _SMALL_SPREAD = 15, 0.03  # beyond these, the starting weights suit the points badly


@dataclass(eq=False)
class MLP(StepwiseClassifier):
    """Classify with a multilayer perceptron, trained by backpropagation and Adam.

    Training lowers the mean cross-entropy plus ½·decay·Σw². It stops early once every training
    point is right and the mean cross-entropy is below 0.01.

    Parameters
    ----------
    units : int, default=12
        The size of each hidden layer.
    seed : int, default=0
        The seed of the starting weights and of the order of the points.
    layers : int, default=1
        The number of hidden layers, up to 4.
    activation : {"tanh", "relu", "sigmoid"}, default="tanh"
        The hidden units' function.
    rate : float, default=0.03
        Adam's learning rate.
    batch : int, default=100
        The most points in one update.
    decay : float, default=0.0001
        The penalty on the squared weights. The biases have none.
    epochs : int, default=200
        The most passes over the points.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    network : Network
        The weights; `network.layers` lists each layer's W and b.
    run : NetworkRun
        Every epoch.

    Examples
    --------
    >>> xor = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> MLP().fit(xor, [0, 1, 1, 0]).predict(xor).tolist()
    [0, 1, 1, 0]
    """

    title = "Neural network"
    summary = "Layers of units, trained by backpropagation"
    wants_standardising = True

    units: int = parameter(
        12,
        "Units",
        "In each hidden layer.",
        low=1,
        high=200,
        main=True,
        stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32),
    )
    seed: int = parameter(0, "Seed", "Fixes the starting weights and the order of the points.")
    layers: int = parameter(1, "Layers", "Hidden layers.", low=1, high=4, shown="always")
    activation: str = parameter(
        "tanh",
        "Activation",
        "The function that each hidden unit applies to its sum.",
        choices=tuple(ACTIVATIONS),
        titles=tuple(it.title for it in ACTIVATIONS.values()),
    )
    rate: float = parameter(
        0.03, "Learning rate η", "About the most that an update moves a weight.", low=1e-6, high=10
    )
    batch: int = parameter(100, "Batch", "The most points in one update.", low=1, high=_MOST_POINTS)
    decay: float = parameter(
        1e-4, "Decay λ", "Weight decay: adds ½λΣw² to the loss, for a smoother boundary.", high=100
    )
    epochs: int = parameter(
        200, "Epochs", "The most passes over the points.", low=1, high=MOST_EPOCHS
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        self.network: Network
        self.run: NetworkRun

    @classmethod
    def for_other_data(cls, settings: Mapping[str, Value]) -> Mapping[str, Value]:
        return {name: value for name, value in settings.items() if name != "epochs"}

    def start_run(self, X: Floats, y: Indices, earlier: Self | None) -> NetworkRun:
        if earlier and earlier.settings() | {"epochs": self.epochs} == self.settings():
            return earlier.run.limited_to(self.epochs)
        self.require_spread(X)
        outputs = 1 if len(self.classes) == 2 else len(self.classes)
        sizes = (X.shape[1], *[self.units] * self.layers, outputs)
        self._require_room(weight_count(sizes), len(X))
        training = Training(X, y, self.rate, self.batch, self.decay, self.seed)
        network = Network.random(sizes, self.activation, self.seed)
        return NetworkRun.starting(training, network, self.epochs)

    def scores(self, Q: Floats) -> Floats:
        return self.network.scores(Q).T

    def probabilities(self, Q: Floats) -> Floats:
        return softmax(self.network.scores(Q)).T

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Return the probability of each class, as queries × classes."""
        return self.probabilities(self.as_queries(Q))

    def decide(self, Q: Floats) -> Indices:
        return np.asarray(self.scores(Q).argmax(axis=1))

    def sure_classes(self, centres: Floats, reaches: Floats) -> Indices:
        return in_batches(
            lambda both: sure_classes(self.network, *np.hsplit(both, 2)),
            np.hstack([centres, reaches]),
            8000 // max(self.network.sizes),
        )

    def score_strips(self, xs: Floats, ys: Floats) -> Iterator[tuple[slice, Floats]]:
        return score_strips(self.network, xs, ys)

    def on_plane(self, plane: Plane) -> Self:
        flat = copy.copy(self)
        first = plane.weights_on(self.network.matrices[0])
        flat.network, flat.feature_count = self.network.with_first_layer(first), 2
        return flat

    def remark(self) -> str:
        X = self.run.training.X
        is_badly_scaled = np.abs(X).mean() > _LARGE_INPUT or X.std() < _SMALL_SPREAD
        if is_badly_scaled and not self.run.last.is_all_right:
            return "A network learns poorly from values of this size; Standardise helps."
        return ""

    def _require_room(self, weights: int, points: int) -> None:
        if points > _MOST_POINTS:
            raise NoModel(f"{self.title} takes up to {_MOST_POINTS:,} training points.")
        if weights > (most := min(_MOST_WEIGHTS, _MOST_PRODUCTS // points)):
            raise NoModel(
                f"That makes {weights:,} weights, and for {points:,} points the limit is {most:,}; "
                "choose fewer units, layers or features."
            )
