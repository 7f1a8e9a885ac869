"""Seeded data of the kinds that behave differently, within about −5…5."""

import numpy as np


def _ring(classes, radius):
    angles = 2 * np.pi * np.arange(classes) / classes + 0.4
    return radius * np.column_stack([np.cos(angles), np.sin(angles)])


def separate(n, classes=2, seed=0):
    random = np.random.default_rng(seed)
    y = random.permutation(n) % classes
    return _ring(classes, 3)[y] + random.normal(0, 0.6, (n, 2)).clip(-1.8, 1.8), y


def overlapping(n, classes=2, seed=0):
    random = np.random.default_rng(seed)
    y = random.permutation(n) % classes
    return _ring(classes, 0.7)[y] + random.normal(0, 1.2, (n, 2)), y


def clustered(n, classes=2, seed=0):
    random = np.random.default_rng(seed)
    cluster = random.permutation(n) % (5 * classes)
    centres = random.uniform(-3.5, 3.5, (5 * classes, 2))
    return centres[cluster] + random.normal(0, 0.4, (n, 2)), cluster % classes


def lattice(n, classes=2, seed=0):
    X, y = overlapping(n, classes, seed)
    return np.round(X * 2) / 2, y


def marks(n, classes=2, seed=0):
    """Overlapping classes in the units of exam marks, far from the origin."""
    X, y = overlapping(n, classes, seed)
    return X * [12, 7] + [60, 45], y


KINDS = {kind.__name__: kind for kind in (separate, overlapping, clustered, lattice)}


def spirals(n, seed=0):
    """Two arms of one and a half turns each, which fill the empty canvas."""
    random = np.random.default_rng([seed, 3])
    y, along = np.arange(n) % 2, np.sqrt(random.uniform(0.01, 1, n))
    places = 4.5 * along * np.exp(1j * np.pi * (3 * along + y))
    return np.column_stack([places.real, places.imag]) + random.normal(0, 0.1, (n, 2)), y
