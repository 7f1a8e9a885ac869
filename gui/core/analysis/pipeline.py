"""From a dataset's rows to a fitted model: columns, standardising, basis functions, classifier."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from algorithms.arrays import Floats, Indices, Mask
from algorithms.basis import Lifted, Term, lift, terms_of
from algorithms.classifiers import Classifier
from algorithms.errors import NoModel
from algorithms.models.abilities import LinearClassifier, StepwiseClassifier
from algorithms.polynomial import Polynomial
from algorithms.regions.grid import Grid
from algorithms.scatter import Scatter
from algorithms.standardise import Scaling
from gui.core.document.dataset import Dataset
from gui.core.document.document import Pane


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows of a dataset that have a value in each of some columns."""

    dataset: Dataset
    columns: tuple[int, ...]
    rows: Indices
    X: Floats
    y: Indices
    test: Mask

    @classmethod
    def of(cls, dataset: Dataset, columns: Sequence[int]) -> "Sample":
        everything = tuple(columns) == tuple(range(len(dataset.features)))
        X = dataset.X if everything else dataset.X.take(columns, axis=1)
        rows, y, test = np.arange(len(X)), dataset.y, dataset.test
        if (missing := np.isnan(X)).any():
            rows = np.flatnonzero(~missing.any(axis=1))
            X, y, test = X[rows], y[rows], test[rows]
        return cls(dataset, tuple(columns), rows, X, y, test)

    @property
    def training(self) -> "Sample":
        # Cached on itself, a sample would be a cycle, and hold its arrays until a collection.
        return self._without_test_rows if self.test.any() else self

    @cached_property
    def _without_test_rows(self) -> "Sample":
        return self.where(~self.test)

    def where(self, kept: Mask | Indices) -> "Sample":
        rows, X, y = self.rows[kept], self.X[kept], self.y[kept]
        return replace(self, rows=rows, X=X, y=y, test=self.test[kept])

    @cached_property
    def classes(self) -> Indices:
        """The classes that have points."""
        return np.flatnonzero(np.bincount(self.y))

    @cached_property
    def scatter(self) -> Scatter:
        return Scatter.of(self.X, self.y)

    @property
    def left_out(self) -> int:
        return len(self.dataset) - len(self.rows)

    def same_points(self, other: "Sample") -> bool:
        return self.columns == other.columns and all(
            getattr(self.dataset, name) is getattr(other.dataset, name)
            for name in ("X", "y", "test")
        )


@dataclass(frozen=True, eq=False)
class Fitted:
    """A model that takes the dataset's own units, and whose classes are the dataset's numbers."""

    core: Classifier  # as it was fitted: on standardised features and their terms, if so chosen
    scaling: Scaling
    standardised: bool
    terms: list[Term] | None
    term_scaling: Scaling  # standardises each term, if the features are standardised

    @cached_property
    def model(self) -> Classifier:
        """Takes the (standardised) features themselves."""
        if self.terms:
            return Lifted(self.core, self.terms, self.term_scaling)
        return self.core.simplest()

    def lifted(self, Z: Floats) -> Floats:
        return self.term_scaling.apply(lift(Z, self.terms)) if self.terms else Z

    def features(self, Q: Floats) -> Floats:
        """What the core sees of these points."""
        return self.lifted(self.scaling.apply(Q))

    def predict(self, Q: Floats) -> Indices:
        return self.model.classes[self.model.decide(self.scaling.apply(Q))]

    def model_grid(self, grid: Grid) -> Grid:
        (mean_x, mean_y), (unit_x, unit_y) = self.scaling.mean, self.scaling.deviation
        return Grid((grid.xs - mean_x) / unit_x, (grid.ys - mean_y) / unit_y)

    @property
    def weights(self) -> Floats | None:
        """In the dataset's units, if the model is linear."""
        if not isinstance(self.model, LinearClassifier):
            return None
        return self.scaling.raw_weights(self.model.weights)

    @property
    def stepwise(self) -> StepwiseClassifier | None:
        return self.core if isinstance(self.core, StepwiseClassifier) else None

    @property
    def finished(self) -> bool:
        return self.stepwise is None or self.stepwise.finished

    def at_step(self, step: int | None) -> "Fitted":
        if step is None or self.stepwise is None:
            return self
        return replace(self, core=self.stepwise.at_step(min(step, self.stepwise.trace.updates)))


def fit_gradually(
    sample: Sample, pane: Pane, seconds: float, earlier: Fitted | None = None
) -> Iterator[Fitted]:
    """A model that trains in steps is yielded as it goes. `earlier` saw the same points."""
    training, model = sample.training, pane.new_model()
    if not isinstance(model, Classifier):
        raise NoModel("A fitted curve has no classes to predict.")
    if len(training.classes) < 2:
        raise NoModel(_what_is_lacking(sample))
    standardised = pane.standardises(sample.dataset)
    scaling = Scaling.standardising(training.X) if standardised else Scaling.none(sample.X.shape[1])
    terms = None if pane.terms == "linear" else terms_of(pane.terms, *training.X.shape[::-1])
    term_scaling = Scaling.none(len(terms or training.columns))
    if terms and standardised:
        term_scaling = Scaling.standardising(lift(scaling.apply(training.X), terms))
    blank = Fitted(model, scaling, standardised, terms, term_scaling)
    if earlier and (earlier.standardised, earlier.terms, type(earlier.core)) != (
        standardised,
        terms,
        type(model),
    ):
        earlier = None
    if earlier and earlier.finished and earlier.core.settings() == model.settings():
        yield earlier
    elif isinstance(model, StepwiseClassifier):
        so_far = earlier.stepwise if earlier else None
        for run in model.fit_in_steps(blank.features(training.X), training.y, seconds, so_far):
            yield replace(blank, core=run)
    else:
        model.fit(blank.features(training.X), training.y)
        yield blank


def fit_curve(sample: Sample, pane: Pane) -> Polynomial:
    model = pane.new_model()
    assert isinstance(model, Polynomial)
    if len(sample.training.y) == 0:
        raise NoModel("Add a training point.")
    return model.fit(*sample.training.X.T)


def fit(sample: Sample, pane: Pane) -> Fitted:
    return next(fit_gradually(sample, pane, float("inf")))


def _what_is_lacking(sample: Sample) -> str:
    if sample.left_out:
        return "Too many values are missing in these features: fewer than two classes are left."
    if sample.test.any():
        return "Add training points of two classes; test points do not count."
    return "Add a point of a second class." if len(sample.y) else "Add points of two classes."
