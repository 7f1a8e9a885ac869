"""Seeded, stratified splits into training and test points."""

import numpy as np

from ..arrays import Indices, Mask


def _ranks(y: Indices, seed: int | tuple[int, int]) -> Indices:
    """Return each point's rank in a random order of its own class."""
    order = np.lexsort((np.random.default_rng(seed).random(len(y)), y))
    sizes, ranks = np.bincount(y), np.empty(len(y), np.intp)
    ranks[order] = np.arange(len(y)) - (sizes.cumsum() - sizes).repeat(sizes)
    return ranks


def stratified_split(y: Indices, share: float, seed: int) -> Mask:
    """Return a mask of test rows with that share of each class; a class keeps a training row."""
    sizes = np.bincount(y)
    # A stream of its own: data made with the same seed would lose just its lowest values.
    ranks = _ranks(y, (seed, 1_000_003))
    return np.asarray(ranks < np.minimum(np.round(share * sizes), sizes - 1)[y])


def folds(y: Indices, count: int, seed: int = 0) -> list[Mask]:
    """Return a mask of the validation rows for each fold of a stratified cross-validation."""
    sizes = np.bincount(y)
    fold = (_ranks(y, seed) + (sizes.cumsum() - sizes)[y]) % count
    return [fold == number for number in range(min(count, len(y)))]
