"""The training points seen along one direction, as Fisher's criterion sees them."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers import Classifier
from algorithms.errors import NoModel
from algorithms.models.abilities import Projects
from algorithms.scatter import main_direction
from gui.core.document.scene import Direction, Scene

from .analysis import Analysis


@dataclass(frozen=True, eq=False)
class AxisProjection:
    analysis: Analysis
    direction: Floats  # of length 1

    @classmethod
    def onto(cls, choice: Direction, analysis: Analysis) -> "AxisProjection":
        if isinstance(choice, float):
            return cls(analysis, np.array([np.cos(np.radians(choice)), np.sin(np.radians(choice))]))
        fitted, scatter = analysis.fitted, analysis.scatter
        assert fitted
        if choice in ("means", "pca"):
            w = main_direction(scatter.between if choice == "means" else scatter.total)
        else:
            w = cast(Projects, fitted.model).projection()[1] / fitted.scaling.deviation
        return cls(
            analysis, w / np.copysign(np.hypot(*w), w @ (scatter.means[-1] - scatter.means[0]))
        )

    @classmethod
    def chosen(cls, scene: Scene, analysis: Analysis) -> "AxisProjection":
        """Return the projection onto the scene's direction, or else onto Fisher's."""
        choice = scene.overlays.direction
        return cls.onto("fisher" if choice is None else choice, analysis)

    @property
    def angle(self) -> float:
        return float(np.degrees(np.arctan2(self.direction[1], self.direction[0])) % 180)

    @property
    def criterion(self) -> float:
        return float(self.analysis.scatter.criterion(self.direction))

    @cached_property
    def places(self) -> Floats:
        """The points' positions along the axis, measured from their mean."""
        centre = self.analysis.scatter.centre @ self.direction
        return np.asarray(self.analysis.sample.training.X @ self.direction - centre)

    @cached_property
    def model(self) -> Classifier | None:
        """The scene's classifier on those places alone; None where their means coincide."""
        if self.criterion > 1e-20:
            with suppress(NoModel):
                model = self.analysis.scene.pane.new_model()
                assert isinstance(model, Classifier)
                return model.fit(self.places[:, None], self.analysis.sample.training.y)
        return None

    @property
    def errors(self) -> int | None:
        if self.model is None:
            return None
        predicted = self.model.predict(self.places[:, None])
        return int(np.sum(predicted != self.analysis.sample.training.y))

    def histograms(self) -> tuple[Floats, Floats]:
        """Return the bins' edges and each class's counts. Turning the axis keeps the bins."""
        training, total = self.analysis.sample.training, self.analysis.scatter.total
        spread = np.sqrt(np.trace(total) / len(training.y))
        width = spread * (0.25 if len(training.y) < 1000 else 0.1)
        bins = np.floor(self.places / width).astype(np.intp).clip(-60, 60)
        first, count = bins.min(), np.ptp(bins) + 1
        counts = [
            np.bincount(bins[training.y == c] - first, minlength=count) for c in training.classes
        ]
        return (first + np.arange(count + 1)) * width, np.array(counts, float)
