"""The gradient of a network's loss, worked out backwards from the outputs."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Indices
from ..network import ACTIVATIONS, Network, sigmoid, softmax


class Backpropagation:
    """Computes gradients for a network that changes in place. Each point has a 1 appended."""

    def __init__(self, network: Network, decay: float) -> None:
        self.network, self._activation = network, ACTIVATIONS[network.activation]
        self._sums = replace(network, parameters=np.zeros(len(network.parameters)))
        for matrix in self._sums.matrices:
            matrix[:, :-1] = decay
        self._decays = self._sums.parameters.copy()
        self._hidden: dict[int, list[Floats]] = {}  # room for the activations, by batch size

    def targets(self, y: Indices) -> Floats:
        """Return what the outputs should be, as outputs × points."""
        outputs = self.network.sizes[-1]
        return np.eye(max(outputs, 2))[-outputs:].take(y, axis=1)

    def gradient(self, Z: Floats, targets: Floats) -> Floats:
        """Return the gradient of the mean loss plus ½·decay·Σw², in the order of `parameters`."""
        matrices, sums, count = self.network.matrices, self._sums.matrices, len(Z)
        if count not in self._hidden:
            self._hidden[count] = [np.ones((len(it) + 1, count)) for it in matrices[:-1]]
        hidden, a = self._hidden[count], Z.T
        for matrix, after in zip(matrices, hidden, strict=False):
            after[:-1] = self._activation.function(matrix.dot(a))
            a = after
        z = matrices[-1].dot(a)
        delta = (sigmoid(z) if len(z) == 1 else softmax(z)) - targets
        for layer in range(len(hidden), 0, -1):
            a = hidden[layer - 1]
            delta.dot(a.T, sums[layer])
            delta = matrices[layer].T.dot(delta)[:-1]
            delta *= self._activation.slope(a[:-1])
        delta.dot(Z, sums[0])
        return self._sums.parameters / count + self._decays * self.network.parameters
