"""A line whose weights are given, not learnt."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..errors import NoModel
from ..models.linear import LinearClassifier
from ..models.parameters import Value, parameter

_RANGE = {"low": -1e110, "high": 1e110, "shown": "always"}


@dataclass(eq=False)
class LineByHand(LinearClassifier):
    title = "Line by hand"
    summary = "Drag and turn a line, or type its weights"
    learns = False

    w1: float = parameter(1.0, "w₁", "The weight of the feature across.", **_RANGE)
    w2: float = parameter(-1.0, "w₂", "The weight of the feature up.", **_RANGE)
    b: float = parameter(0.0, "b", "The bias.", **_RANGE)

    def learn(self, X: Floats, y: Indices) -> None:
        if len(self.classes) != 2:
            raise NoModel(f"One line parts two classes, and there are {len(self.classes)}.")
        if X.shape[1] != 2:
            raise NoModel(f"A line by hand needs two features, and there are {X.shape[1]}.")
        self.discriminants = np.array([np.zeros(3), self.line()])

    def line(self) -> Floats:
        return np.array([self.w1, self.w2, self.b])

    def settings_for(self, line: Floats) -> dict[str, Value]:
        return dict(zip(("w1", "w2", "b"), line.tolist(), strict=True))
