"""Training and held-out error as a model's complexity grows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats
from algorithms.basis import DEGREES
from algorithms.classifiers import KNN
from algorithms.errors import NoModel
from algorithms.evaluation.neighbours import error_rates
from algorithms.evaluation.splits import folds
from algorithms.models.base import Model
from algorithms.models.parameters import Value
from algorithms.polynomial import MAX_DEGREE, Polynomial, rms
from algorithms.progress import checkpoint
from gui.core.document import edits
from gui.core.document.document import Pane, Scene

from .pipeline import Sample, fit
from .reduction import Inputs

FOLDS = 5
_CROSS_VALIDATED, _LEFT_OUT = f"{FOLDS}-fold", "Leave-one-out"


@dataclass(frozen=True)
class Sweep:
    """A model's main setting, from the simplest model to the most complex."""

    title: str
    values: Sequence[Value]
    now: Value
    turn: Callable[[Scene, Value], Scene]


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """Shares of the points, or for a curve the root mean square; NaN where no fit converged."""

    training: Floats
    held_out: Floats
    method: str
    doubt: float  # the standard error of the least held-out error

    @property
    def best(self) -> tuple[int, int, int]:
        """The least held-out error's place, and the ends of the places within one doubt of it."""
        at = int(np.nanargmin(self.held_out))
        good = np.flatnonzero(self.held_out <= self.held_out[at] + self.doubt)
        return at, int(good[0]), int(good[-1])


def sweep_of(pane: Pane, points: int, fitted: Model | None = None) -> Sweep | None:
    model = fitted or pane.new_model()
    if (name := model.main_parameter()) is None:
        if not pane.takes_basis:
            return None
        return Sweep("degree", DEGREES, pane.terms, lambda s, value: edits.set_basis(s, str(value)))
    declared = model.parameters()[name]
    values = declared.stops
    if isinstance(model, KNN):
        values = tuple(range(1, max(min(points - 1, 51), 1) + 1, 2))[::-1]
    elif isinstance(model, Polynomial):
        values = values[: max(min(points, MAX_DEGREE + 1), 1)]
    return Sweep(
        declared.title.lower(),
        values,
        model.settings_in_use()[name],
        lambda s, v: edits.set_parameter(s, name, v),
    )


Errors = Callable[[Sample, Sample], Floats]  # of models fitted on the first, scored on the second


def bare(pane: Pane) -> Pane:
    """Without what changes no error, so that the caches are hit."""
    return replace(pane, layers=frozenset())


@lru_cache(maxsize=2)
def error_curve(inputs: Inputs, pane: Pane) -> ErrorCurve:
    """`pane` should have its dial at the first value, so that turning the dial hits the cache."""
    training = inputs.sample().training
    sweep = sweep_of(pane, len(training.y))
    assert sweep
    if pane.fits_curve or isinstance(pane.new_model(), KNN):
        can_leave_out = validation_method(inputs, pane) == _LEFT_OUT and not inputs.data.test.any()
        left_out = _at_once(training, training, pane, sweep.values, True) if can_leave_out else None
        return curve_of(inputs, pane, lambda a, b: _at_once(a, b, pane, sweep.values), left_out)
    panes = [sweep.turn(Scene(panes=(pane,)), value).pane for value in sweep.values]
    return curve_of(inputs, pane, lambda a, b: np.array([error_of(a, b, each) for each in panes]))


def curve_of(
    inputs: Inputs, pane: Pane, errors: Errors, left_out: Floats | None = None
) -> ErrorCurve:
    sample = inputs.sample()
    training, tests = errors(sample.training, sample.training), int(sample.test.sum())
    held_out = held_out_errors(inputs, pane, errors) if left_out is None else left_out
    if np.isnan(held_out).all():
        raise NoModel("There are too few points to hold some out, or no fit converged.")
    method = "Test" if tests else _CROSS_VALIDATED if left_out is None else _LEFT_OUT
    least, count = float(np.nanmin(held_out)), tests or len(sample.y)
    if pane.fits_curve:
        return ErrorCurve(
            np.sqrt(training), np.sqrt(held_out), method, np.sqrt(least / (2 * count))
        )
    return ErrorCurve(training, held_out, method, np.sqrt(least * (1 - least) / count))


def held_out_errors(inputs: Inputs, pane: Pane, errors: Errors) -> Floats:
    sample = inputs.sample()
    if sample.test.any():
        return errors(sample.training, sample.where(sample.test))
    return _over_folds(inputs, pane, errors)


def validation_method(inputs: Inputs, pane: Pane) -> str:
    """Leaving one out is free for kNN, unless a step before it would have to be fitted again."""
    is_refitted = inputs.reduction or pane.standardises(inputs.data)
    return _LEFT_OUT if isinstance(pane.new_model(), KNN) and not is_refitted else _CROSS_VALIDATED


@lru_cache(maxsize=2)
def validation_error(inputs: Inputs, pane: Pane) -> float:
    """On the training rows alone; NaN if they are too few, or a fit was stopped."""
    training, model = inputs.sample().training, pane.new_model()
    if isinstance(model, KNN) and validation_method(inputs, pane) == _LEFT_OUT:
        return float(_at_once(training, training, pane, [model.k], leave_out=True)[0])
    return float(_over_folds(inputs, pane, errors_of(pane))[0])


def _over_folds(inputs: Inputs, pane: Pane, errors: Errors) -> Floats:
    training, total = inputs.sample().training, np.zeros(1)
    for part in folds(np.zeros_like(training.y) if pane.fits_curve else training.y, FOLDS):
        rows = np.zeros(len(inputs.data), bool)
        rows[training.rows[part]] = True
        total = total + errors(*inputs.holding_out(rows)) * part.sum()
    return total / len(training.y)


def error_of(fitted_on: Sample, scored_on: Sample, pane: Pane) -> float:
    checkpoint()
    with suppress(NoModel):
        if not (fitted := fit(fitted_on, pane)).core.stopped:
            return float(np.mean(fitted.predict(scored_on.X) != scored_on.y))
    return np.nan


def errors_of(pane: Pane) -> Errors:
    return lambda fitted_on, scored_on: np.array([error_of(fitted_on, scored_on, pane)])


def _at_once(
    fitted_on: Sample,
    scored_on: Sample,
    pane: Pane,
    values: Sequence[Value],
    leave_out: bool = False,
) -> Floats:
    """Where one fit serves every value: mean squares of polynomials, or kNN's error rates."""
    with suppress(NoModel):
        if pane.fits_curve and len(fitted_on.y):
            fits = Polynomial(len(values) - 1).fit(*fitted_on.X.T).every_degree(scored_on.X[:, 0])
            squares = rms(fits - scored_on.X[:, 1]) ** 2
            return np.pad(squares, (0, len(values) - len(squares)), constant_values=np.nan)
        fitted = fit(fitted_on, pane)
        model = fitted.model
        assert isinstance(model, KNN)
        return error_rates(
            model, fitted.scaling.apply(scored_on.X), scored_on.y, np.array(values), leave_out
        )
    return np.full(len(values), np.nan)
