"""What a fit comes to: a model behind its stages, which takes the dataset's own units."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.basis import Term, Terms
from algorithms.geometry.plane import Plane
from algorithms.models.abilities import FitsCurve
from algorithms.models.base import Classifier, Model
from algorithms.models.linear import LinearClassifier
from algorithms.models.pipeline import Pipeline, Stage, through
from algorithms.models.scoring import class_scores, has_scores
from algorithms.models.slices import sliced
from algorithms.models.stepwise import StepwiseClassifier
from algorithms.models.thresholded import Thresholded
from algorithms.models.training_run import TrainingRun
from algorithms.progress import batches
from algorithms.regions.grid import Grid
from algorithms.regions.knn.incremental import PointChanges, Predictions, predictions
from algorithms.standardise import Scaling
from gui.core.document.pane import ModelSpec, Threshold

from .sample import Sample


@dataclass(frozen=True, eq=False)
class Result(ABC):
    """A fitted model of any kind, with what it was fitted to."""

    spec: ModelSpec
    sample: Sample
    core: Model  # as it was fitted, after the stages

    @abstractmethod
    def examples(self, sample: Sample) -> tuple[Floats, Any]:
        """Return the sample's inputs as the core takes them, and the right answers."""

    @abstractmethod
    def loss(self, sample: Sample) -> float:
        """Return the share of the sample that is wrong, or the mean squared error."""

    @property
    def run(self) -> TrainingRun | None:
        return self.core.run if isinstance(self.core, StepwiseClassifier) else None

    @property
    def finished(self) -> bool:
        return self.run is None or self.run.finished

    def at_step(self, step: int | None) -> Self:
        if step is None or not isinstance(self.core, StepwiseClassifier):
            return self
        return replace(self, core=self.core.at_step(step))


@dataclass(frozen=True, eq=False)
class FittedCurve(Result):
    """A curve that gives the second column from the first."""

    def heights(self, x: Floats) -> Floats:
        assert isinstance(self.core, FitsCurve)
        return self.core.heights(x)

    def examples(self, sample: Sample) -> tuple[Floats, Floats]:
        return sample.X[:, 0], sample.X[:, 1]

    def loss(self, sample: Sample) -> float:
        x, y = self.examples(sample)
        return float(np.mean((self.heights(x) - y) ** 2))


@dataclass(frozen=True, eq=False)
class Fitted(Result):
    """A classifier whose classes are the dataset's class numbers."""

    core: Classifier
    scaling: Scaling  # the first stage, which keeps a grid of pixels a grid
    stages: tuple[Stage, ...] = ()  # the further ones

    @cached_property
    def model(self) -> Classifier:
        """All that comes after the scaling, as one classifier."""
        return self._behind_stages(self.core)

    @property
    def threshold(self) -> Threshold | None:
        """The moved threshold, if the model has scores for its class."""
        moved = self.spec.threshold
        applies = moved and moved.positive in self.core.classes and has_scores(type(self.core))
        return moved if applies else None

    @cached_property
    def rule(self) -> Classifier:
        """The model with any moved threshold: the source of every prediction and region."""
        if self.threshold is None:
            return self.model
        moved = Thresholded(self.core, self.threshold.positive, self.threshold.value)
        return self._behind_stages(moved.simplest())

    def _behind_stages(self, last: Classifier) -> Classifier:
        match self.stages:
            case ():
                return last.simplest()
            case (Plane() as plane,):
                return sliced(last.simplest(), plane)
        return Pipeline(self.stages, last.simplest(), len(self.sample.columns))

    @property
    def standardised(self) -> bool:
        return self.spec.standardised

    @property
    def terms(self) -> list[Term] | None:
        return next((stage.terms for stage in self.stages if isinstance(stage, Terms)), None)

    def features(self, Q: Floats) -> Floats:
        """Return what the core sees of these points."""
        return through((self.scaling, *self.stages), Q)

    def predict(self, Q: Floats) -> Indices:
        return self.model.classes[self.rule.decide(self.scaling.apply(Q))]

    @cached_property
    def predicted(self) -> Indices:
        """The class of each of the sample's rows."""
        return self.model.classes[self._predictions.winners]

    @cached_property
    def _predictions(self) -> Predictions:
        return predictions(self.rule, self.scaling.apply(self.sample.X))

    def reuse_predictions(self, earlier: "Fitted") -> None:
        """Take over those of an earlier fit's predictions that the edit since has left alone."""
        if "_predictions" not in vars(self) and (change := self.changes_since(earlier)):
            Q = self.scaling.apply(self.sample.X)
            vars(self)["_predictions"] = change.predictions(Q, earlier._predictions)

    def changes_since(self, earlier: "Fitted | None") -> PointChanges | None:
        """Return the points that kNN has gained or lost, if nothing else has changed."""
        if earlier is None:
            return None
        old, new = earlier.scaling, self.scaling
        if np.array_equal(old.mean, new.mean) and np.array_equal(old.deviation, new.deviation):
            return PointChanges.between(earlier.rule, self.rule)
        return None

    @cached_property
    def for_unlabelled(self) -> tuple[Indices, Indices]:
        """The rows that have no label, and the class of each."""
        rows, X = self.sample.unlabelled()
        return rows, self.predict(X) if len(rows) else rows

    def for_every_row(self) -> Indices:
        """Return the predictions for the whole dataset, with −1 where a value is missing."""
        classes = np.full(len(self.sample.dataset), -1)
        classes[self.sample.rows] = self.predicted
        rows, predicted = self.for_unlabelled
        classes[rows] = predicted
        return classes

    def scores(self, Q: Floats) -> Floats:
        """Return the core's probabilities, or else its raw scores, as queries × classes."""
        return class_scores(self.core, self.features(Q))

    @cached_property
    def sample_scores(self) -> Floats:
        X = self.sample.X
        return np.concatenate([self.scores(X[part]) for part in batches(len(X), 8192)])

    def examples(self, sample: Sample) -> tuple[Floats, Indices]:
        return self.features(sample.X), sample.y

    def loss(self, sample: Sample) -> float:
        return float(np.mean(self.predict(sample.X) != sample.y))

    @property
    def training_score(self) -> tuple[int, int]:
        """How many training rows are right, and of how many."""
        table = self.sample.confusion(self.predicted, test=False)
        return int(table.trace()), int(table.sum())

    def model_grid(self, grid: Grid) -> Grid:
        (mean_x, mean_y), (unit_x, unit_y) = self.scaling.mean, self.scaling.deviation
        return Grid((grid.xs - mean_x) / unit_x, (grid.ys - mean_y) / unit_y)

    @property
    def weights(self) -> Floats | None:
        """The weights in the dataset's units, if the model is linear."""
        if not isinstance(self.model, LinearClassifier):
            return None
        return self.scaling.raw_weights(self.model.weights)

    def unscaled(self, weights: Floats) -> Floats:
        """Return the core's weights without the standardising of its features or terms."""
        last = (self.scaling, *self.stages)[-1]
        return last.raw_weights(weights) if isinstance(last, Scaling) else weights
