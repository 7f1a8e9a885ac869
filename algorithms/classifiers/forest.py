"""A random forest, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from ..arrays import Floats, Indices
from ..models.parameters import parameter
from ..models.source import Source
from ..models.tree_adapter import DEPTH_LIMITS, TreeAdapter
from ..trees.runs import ForestRun
from ..trees.voting_tree import VotingTree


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
    estimator : sklearn.ensemble.RandomForestClassifier
        The whole forest, whatever the step.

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
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, max_depth=self.depth, random_state=self.seed)

    def grow(self, codes: Floats, y: Indices, cost: float) -> ForestRun:
        self.train(codes, y, cost)
        members = tuple(map(VotingTree.of, self.estimator.estimators_))
        return ForestRun(members, self.encoding, codes, y, self.estimator)

    def source_for_script(self) -> Source:
        return self.source_of_estimator("sklearn.ensemble")

    def cost(self, points: int) -> float:
        # A resample holds 63% of the points, and a split tries √d of the features.
        return self.cost_of(self.trees, self.depth, 0.63 * points, self.feature_count**0.5)
