"""A random forest of scikit-learn's trees, equal to its own forest with the same seed."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..models.adapter import quietly
from ..models.parameters import parameter
from ..models.tree_adapter import DEPTH_LIMITS, TreeAdapter
from ..progress import checkpoint
from ..stoppable import stoppable
from ..trees.growing import SEEDS, Grower
from ..trees.runs import EnsembleRun
from ..trees.voting_tree import VotingTree


def bag(X: Floats, y: Indices, depth: int, seeds: list[int]) -> list[VotingTree]:
    """Fit a tree to each seed's resample. Every split tries √d of the d features."""

    def grow(some: list[int]) -> list[VotingTree]:
        grower = Grower(X, y, max_depth=depth, max_features="sqrt")
        return list(map(grower.grow, _resamples(len(y), some), some))

    # A large tree grows mostly outside the interpreter, so that a second thread helps.
    pool, trees = ThreadPoolExecutor(1 if len(y) < 1000 else 2), []
    with quietly():
        try:
            for grown in pool.map(grow, (seeds[i : i + 5] for i in range(0, len(seeds), 5))):
                checkpoint()
                trees += grown
        finally:
            pool.shutdown(cancel_futures=True)
    return trees


def _resamples(points: int, seeds: list[int]) -> Iterator[Floats]:
    """Yield, for each seed, the number of times that its resample holds each point."""
    random = np.random.RandomState()
    for seed in seeds:
        random.seed(seed)
        yield np.bincount(random.randint(points, size=points), minlength=points).astype(float)


@dataclass(eq=False)
class ForestRun(EnsembleRun):
    """A forest, tree by tree."""

    step_name = "tree"

    seeds: list[int]

    def point_weights(self, number: int) -> Floats:
        return next(_resamples(len(self.y), [self.seeds[number - 1]])) / len(self.y)


@dataclass(eq=False)
class Forest(TreeAdapter):
    """Classify by the vote of many decision trees, each grown on a resample of the points.

    Parameters
    ----------
    depth : int, default=8
        The greatest depth of each tree.
    trees : int, default=30
        The number of trees.
    seed : int, default=0
        The seed of the resamples.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    run : ForestRun
        The whole forest, whatever the step: `members` holds its trees.

    Examples
    --------
    >>> model = Forest().fit([[0], [1], [5], [6]], ["a", "a", "b", "b"])
    >>> model.predict([[0], [6]]).tolist()
    ['a', 'b']
    """

    title = "Random forest"
    summary = "Many trees, each grown on a resample, vote"
    most_points = 50_000

    depth: int = parameter(8, "Depth", "Of each tree.", **DEPTH_LIMITS)
    trees: int = parameter(30, "Trees", "How many vote.", low=1, high=300)
    seed: int = parameter(0, "Seed", "Fixes the resamples.")

    def build(self) -> Any:
        """Return scikit-learn's equal, for a script. `bag` is quicker on few points."""
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, max_depth=self.depth, random_state=self.seed)

    def grow(self, codes: Floats, y: Indices, cost: float) -> ForestRun:
        seeds = np.random.RandomState(self.seed).randint(SEEDS, size=self.trees).tolist()
        members = stoppable(partial(bag, codes, y, self.depth, seeds), cost)
        return ForestRun(tuple(members), self.encoding, codes, y, seeds)

    def cost(self, points: int) -> float:
        # A resample holds 63% of the points, and a split tries √d of the features.
        return self.cost_of(self.trees, self.depth, 0.63 * points, self.feature_count**0.5)
