"""A classifier's predictions for rows that its fit has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Indices, Mask
from algorithms.errors import NoModel
from algorithms.evaluation.splits import folds
from algorithms.progress import checkpoint, without_progress
from gui.core.document.gaps import with_medians
from gui.core.document.pane import ModelSpec
from gui.core.document.scene import Scene

from .best_features import best_axes
from .cache import Cache, cached
from .pipeline import fit_classifier
from .reduction import Inputs
from .result import Fitted
from .sample import Sample

FOLDS = 5
CROSS_VALIDATED = f"{FOLDS}-fold"
_MOST_KEPT = 64  # models, for one set of inputs


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The test rows, or in cross-validation all the training rows, with their predictions."""

    sample: Sample
    predicted: Indices
    stopped: bool  # whether a fit reached its limit of iterations
    are_features_chosen: bool = False  # afresh in each fold

    @property
    def score(self) -> tuple[int, int]:
        """How many rows are right, and of how many."""
        return int(np.count_nonzero(self.predicted == self.sample.y)), len(self.predicted)


Outcome = HeldOut | str  # or the reason why there are no predictions


def fold_samples(inputs: Inputs, strata: Indices, count: int) -> Iterator[tuple[Sample, Sample]]:
    """Yield the rows to fit and the rows to score, for each fold of the training rows.

    The rows to score have no say in the medians of filled gaps, the best pair or the projection.
    """
    training = inputs.sample().training
    for number, part in enumerate(folds(strata, count)):
        checkpoint()
        rows = np.zeros(len(inputs.data), bool)
        rows[training.rows[part]] = True
        data = replace(inputs.data, test=inputs.data.test | rows)
        own = replace(inputs, data=with_medians(data, data.is_filled))
        if inputs.is_best_pair:
            pairs = _best_pairs(inputs, count)
            pairs[number] = pairs.get(number) or best_axes(own.data)
            own = _on_pair(own, pairs[number], rows)
        # A cache of its own, or the folds' projections would push out the one on show.
        sample = Cache().run(own.sample)
        yield sample.training, sample.where(rows[sample.rows])


@cached(2)
def _best_pairs(inputs: Inputs, count: int) -> dict[int, tuple[int, int]]:
    """Return the pairs that the folds have chosen so far, which every model shares."""
    return {}


def _on_pair(inputs: Inputs, pair: tuple[int, int], scored: Mask) -> Inputs:
    """Return the inputs on this pair. Where a row to be scored lacks it, a median stands in."""
    if {*pair} == {*inputs.columns}:
        return inputs
    data = inputs.data
    gaps = np.isnan(data.X) & scored[:, None]
    return replace(inputs, data=with_medians(data, gaps | data.is_filled), columns=pair)


def cross_validate(inputs: Inputs, spec: ModelSpec, count: int = FOLDS) -> HeldOut:
    """Predict each training row from the other folds; every stage is fitted again for each."""
    training = inputs.sample().training
    if np.count_nonzero(np.bincount(training.y)) < 2:
        raise NoModel("Cross-validation needs training rows of two classes.")
    predicted, stopped = np.empty_like(training.y), False
    # A threshold changes no fit, so the fits are kept while one is dragged.
    fits = _kept_fits if spec.threshold and count == FOLDS else _fold_fits
    for fitted, scored_on in fits(inputs, replace(spec, threshold=None), count):
        places = training.rows.searchsorted(scored_on.rows)
        predicted[places] = replace(fitted, spec=spec).predict(scored_on.X)
        stopped |= fitted.core.stopped
    return HeldOut(training, predicted, stopped, inputs.is_best_pair)


def held_out(inputs: Inputs, spec: ModelSpec) -> Outcome:
    """Predict the test rows, or without any, cross-validate."""
    if known := known_held_out(inputs, spec):
        return known
    outcome: Outcome
    try:
        with without_progress():
            sample = inputs.sample()
            outcome = _tested(sample, spec) if sample.test.any() else cross_validate(inputs, spec)
    except NoModel as problem:
        outcome = str(problem)
    kept = _outcomes(inputs)
    if len(kept) >= _MOST_KEPT:
        kept.clear()
    kept[spec] = outcome
    return outcome


def known_held_out(inputs: Inputs, spec: ModelSpec) -> Outcome | None:
    """Return what `held_out` has already worked out, without fitting anything."""
    return _outcomes(inputs).get(spec)


def is_cross_validated(scene: Scene) -> bool:
    """Return whether the scene shows the finished fit to a table that has no test rows."""
    pane, data = scene.pane, scene.dataset
    is_learnt = pane.has_classes and pane.kind.learns and scene.step is None
    return is_learnt and data.is_table and not data.test.any()


def is_confusion_cross_validated(scene: Scene) -> bool:
    """Return whether the confusion matrix is cross-validated. Beside an ROC curve, it is not."""
    return is_cross_validated(scene) and scene.panel.name != "threshold"


def majority(sample: Sample) -> tuple[int, int, int]:
    """Return the commonest training class, its rows among those scored, and all those scored."""
    commonest = int(np.bincount(sample.training.y).argmax())
    scored = sample.y[sample.test] if sample.test.any() else sample.y
    return commonest, int(np.count_nonzero(scored == commonest)), len(scored)


def _fold_fits(inputs: Inputs, spec: ModelSpec, count: int) -> Iterator[tuple[Fitted, Sample]]:
    for fitted_on, scored_on in fold_samples(inputs, inputs.sample().training.y, count):
        if len(fitted_on.classes) < 2:
            raise NoModel("Too few rows to cross-validate: a fold would leave only one class.")
        yield fit_classifier(fitted_on, spec), scored_on


@cached(2)
def _kept_fits(inputs: Inputs, spec: ModelSpec, count: int) -> list[tuple[Fitted, Sample]]:
    return list(_fold_fits(inputs, spec, count))


def _tested(sample: Sample, spec: ModelSpec) -> HeldOut:
    fitted, tests = fit_classifier(sample, spec), sample.where(sample.test)
    return HeldOut(tests, fitted.predict(tests.X), fitted.core.stopped)


@cached(4)
def _outcomes(inputs: Inputs) -> dict[ModelSpec, Outcome]:
    return {}
