"""The class with the nearest mean wins."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from .linear import LinearClassifier


@dataclass(eq=False)
class NearestMean(LinearClassifier):
    title = "Nearest mean"
    summary = "The class with the nearest mean wins"

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        centre = X.mean(axis=0)
        w = np.array([(X[y == c] - centre).mean(axis=0) for c in range(len(self.classes))])
        self.require_different(w + centre, X)
        # −½‖x − m‖² is w·x + b, but for a term that all classes share.
        self.use(np.column_stack([w, -np.sum(w * (w / 2 + centre), axis=1)]))
