"""The gradient of a network's loss, worked out backwards from the outputs."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..arrays import Floats, Indices
from ..network import ACTIVATIONS, Network, sigmoid, softmax


class Backpropagation:
    """Follows a network whose weights change in place."""

    def __init__(self, network: Network, decay: float) -> None:
        self.network, self._slope = network, ACTIVATIONS[network.activation].slope
        self._gradient = replace(network, parameters=np.zeros_like(network.parameters))
        for dW, _ in self._gradient.layers:
            dW.fill(decay)
        self._decays = self._gradient.parameters.copy()  # the biases have none

    def targets(self, y: Indices) -> Floats:
        """Return what the outputs should be, as outputs × points."""
        outputs = self.network.sizes[-1]
        return np.eye(max(outputs, 2))[-outputs:].take(y, axis=1)

    def gradient(self, X: Floats, targets: Floats) -> Floats:
        """Return the gradient of the mean loss plus ½·decay·Σw², in the order of `parameters`."""
        *activations, sums = self.network.forward(X)
        delta = (sigmoid(sums) if len(sums) == 1 else softmax(sums)) - targets
        for layer in reversed(range(len(activations))):
            a, (dW, db) = activations[layer], self._gradient.layers[layer]
            delta.dot(a.T, dW)
            delta.dot(_ones(len(X)), db)
            if layer > 0:
                delta = self.network.layers[layer][0].T.dot(delta)
                delta *= self._slope(a)
        return self._gradient.parameters / len(X) + self._decays * self.network.parameters


@lru_cache(maxsize=4)
def _ones(count: int) -> Floats:
    """Return a column of ones, whose product with a small array is quicker than its sum."""
    return np.ones((count, 1))
