"""Seeded ways to hold points out, in which every class takes its share."""

import numpy as np

from ..arrays import Indices, Mask


def _places(y: Indices, seed: int) -> Indices:
    """Each point's place in a random order of its own class."""
    order = np.lexsort((np.random.default_rng(seed).random(len(y)), y))
    sizes, places = np.bincount(y), np.empty(len(y), np.intp)
    places[order] = np.arange(len(y)) - (sizes.cumsum() - sizes).repeat(sizes)
    return places


def stratified_split(y: Indices, share: float, seed: int) -> Mask:
    """The test rows. Every class keeps a training point."""
    sizes = np.bincount(y)
    return np.asarray(_places(y, seed) < np.minimum(np.round(share * sizes), sizes - 1)[y])


def folds(y: Indices, count: int, seed: int = 0) -> list[Mask]:
    sizes = np.bincount(y)
    fold = (_places(y, seed) + (sizes.cumsum() - sizes)[y]) % count
    return [fold == number for number in range(min(count, len(y)))]
