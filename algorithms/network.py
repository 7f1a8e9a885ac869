"""A feed-forward network: the forward pass and the cross-entropy loss.

Arrays of activations are units × points, so that a layer is a = g(W·a + b) as in the books.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from .arrays import Floats, Indices
from .margin_losses import logistic
from .progress import batches


@dataclass(frozen=True)
class Activation:
    title: str
    function: Callable[[Floats], Floats]
    slope: Callable[[Floats], Floats]  # the derivative, from the function's own value
    steepest: float = 1.0


def sigmoid(z: Floats) -> Floats:
    """Return 1 / (1 + exp(−z)), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


ACTIVATIONS = {
    "tanh": Activation("tanh", np.tanh, lambda a: 1.0 - a * a),
    "relu": Activation("ReLU", lambda z: np.maximum(z, 0.0), np.sign),
    "sigmoid": Activation("sigmoid", sigmoid, lambda a: a * (1.0 - a), steepest=0.25),
}


def weight_count(sizes: Sequence[int]) -> int:
    """Return the number of weights and biases between layers of these sizes."""
    return sum((inputs + 1) * units for inputs, units in pairwise(sizes))


def softmax(scores: Floats) -> Floats:
    """Return the probabilities for scores that are classes × points."""
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds / odds.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Network:
    """Layers of units. Two classes share one output, and more have an output each."""

    sizes: tuple[int, ...]  # of the input, each hidden layer and the output
    activation: str
    parameters: Floats  # each unit's weights and then its bias, in one vector

    @classmethod
    def random(cls, sizes: tuple[int, ...], activation: str, seed: int) -> Self:
        """Return a network with Glorot and Bengio's uniform starting weights."""
        random, parts = np.random.default_rng(seed), []
        for inputs, units in pairwise(sizes):
            bound = np.sqrt(6 / (inputs + units))
            W, b = (random.uniform(-bound, bound, (units, width)) for width in (inputs, 1))
            parts.append(np.hstack([W, b]).ravel())
        return cls(sizes, activation, np.concatenate(parts))

    @cached_property
    def matrices(self) -> list[Floats]:
        """Each layer's rows (w, b), as views of `parameters`."""
        matrices, end = [], 0
        for inputs, units in pairwise(self.sizes):
            start, end = end, end + units * (inputs + 1)
            matrices.append(self.parameters[start:end].reshape(units, -1))
        return matrices

    @property
    def layers(self) -> list[tuple[Floats, Floats]]:
        """Each layer's W (units × inputs) and b (units × 1)."""
        return [(matrix[:, :-1], matrix[:, -1:]) for matrix in self.matrices]

    def with_first_layer(self, matrix: Floats) -> Self:
        """Return the network with these rows (w, b) first, which may take other inputs."""
        parameters = np.concatenate([it.ravel() for it in (matrix, *self.matrices[1:])])
        return replace(self, sizes=(matrix.shape[1] - 1, *self.sizes[1:]), parameters=parameters)

    def forward(self, X: Floats) -> list[Floats]:
        """Return the inputs, each hidden layer's activations, and the outputs' sums."""
        g, activations = ACTIVATIONS[self.activation].function, [X.T]
        *hidden, (output_weights, output_biases) = self.layers
        for W, b in hidden:
            z = W.dot(activations[-1])
            z += b
            activations.append(g(z))
        return [*activations, output_weights.dot(activations[-1]) + output_biases]

    def scores(self, X: Floats) -> Floats:
        """Return classes × points. Of two classes, the first scores 0."""
        scores = np.zeros((max(self.sizes[-1], 2), len(X)))
        for part in batches(len(X), 16_000 // max(self.sizes[1:])):  # which stays in the cache
            scores[-self.sizes[-1] :, part] = self.forward(X[part])[-1]
        return scores

    def losses(self, X: Floats, y: Indices) -> Floats:
        """Return each point's cross-entropy, −ln P(its own class)."""
        scores = self.scores(X)
        if self.sizes[-1] == 1:
            return logistic((2 * y - 1) * scores[1])
        scores -= scores.max(axis=0)
        return np.asarray(np.log(np.exp(scores).sum(axis=0)) - scores[y, np.arange(len(y))])
