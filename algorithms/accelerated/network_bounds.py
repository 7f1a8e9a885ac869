"""Proves a network's class throughout small rectangles.

Over a rectangle, each unit's value is a plane give or take a remainder: its value at the centre,
plus its change towards each side. Layer by layer, the remainder takes up whatever the activation
bends, and the rounding.
"""

import numpy as np

from ..arrays import EPSILON, Floats, Indices
from ..network import ACTIVATIONS, Network


def sure_classes(network: Network, centres: Floats, reaches: Floats) -> Indices:
    """Return the class of each rectangle centre ± reach, or −1 where the bounds prove none."""
    activation, count = ACTIVATIONS[network.activation], len(centres)
    g, slope = activation.function, activation.slope
    a, changes = centres.T, np.eye(centres.shape[1])[:, :, None] * reaches.T
    remainder, size = np.zeros_like(a), np.abs(a) + reaches.T
    for layer, (W, b) in enumerate(network.layers, 1):
        rounding = 8 * (W.shape[1] + 2) * EPSILON
        z, changes = W @ a + b, W @ changes
        remainder = np.abs(W) @ (remainder + rounding * size) + rounding * np.abs(b)
        if layer == len(network.layers):
            break
        reach = np.abs(changes).sum(axis=0) + remainder
        low, high, a = z - reach, z + reach, g(z)
        # Every activation's slope is highest at zero or at an end, and lowest at an end.
        middle, at_low, at_high = slope(a), slope(g(low)), slope(g(high))
        steepest = np.where(
            (low < 0) & (high > 0), activation.steepest, np.maximum(at_low, at_high)
        )
        bend = np.maximum(steepest - middle, middle - np.minimum(at_low, at_high))
        changes *= middle
        remainder = middle * remainder + (bend + 16 * EPSILON) * reach
        size = np.abs(a) + reach + 1
    if len(z) == 1:
        reach = np.abs(changes).sum(axis=0) + remainder
        return np.where(np.abs(z[0]) > reach[0], z[0] > 0, -1)
    winner = z.argmax(axis=0), np.arange(count)
    reach = np.abs(changes[:, *winner][:, None] - changes).sum(axis=0)
    is_beaten = z[winner] - z > reach + remainder + remainder[winner]
    return np.where(is_beaten.sum(axis=0) == len(z) - 1, winner[0], -1)
