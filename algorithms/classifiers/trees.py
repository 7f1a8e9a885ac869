"""Decision trees and random forests, by scikit-learn."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Extent, Floats
from ..geometry.lines import joined
from ..parameters import parameter
from .adapter import Adapter

_DEPTH = {"low": 1, "high": 100, "main": True, "stops": tuple(range(1, 16))}


@dataclass(eq=False)
class Tree(Adapter):
    title = "Decision tree"
    summary = "Splits along one feature at a time"

    depth: int = parameter(4, "Depth", "The most splits on the way to an answer.", **_DEPTH)
    seed: int = parameter(0, "Seed", "Chooses between equally good splits.")

    def build(self) -> Any:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(max_depth=self.depth, random_state=self.seed)

    def splits(self, extent: Extent) -> Floats:
        tree = self.estimator.tree_

        def cuts(node: int, box: Floats) -> Iterator[Floats]:
            if (axis := tree.feature[node]) < 0 or np.any(box[0] >= box[1]):
                return
            cut = tree.threshold[node] * self.scaling.deviation[axis] + self.scaling.mean[axis]
            low, high, line = box.copy(), box.copy(), box.copy()
            low[1, axis] = high[0, axis] = line[:, axis] = np.clip(cut, *box[:, axis])
            if box[0, axis] < cut < box[1, axis]:
                yield line
            yield from cuts(tree.children_left[node], low)
            yield from cuts(tree.children_right[node], high)

        return joined(cuts(0, np.reshape(extent, (2, 2)).T))


@dataclass(eq=False)
class Forest(Adapter):
    title = "Random forest"
    summary = "Many trees, each grown on a resample, vote"
    most_points = 50_000

    depth: int = parameter(8, "Depth", "Of each tree.", **_DEPTH)
    trees: int = parameter(30, "Trees", "How many vote.", low=1, high=300)
    seed: int = parameter(0, "Seed", "Fixes the resamples.")

    def build(self) -> Any:
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, max_depth=self.depth, random_state=self.seed)
