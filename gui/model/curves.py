"""Training and held-out error as a model's complexity grows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats, Mask
from algorithms.basis import DEGREES
from algorithms.classifiers import KNN
from algorithms.classifiers.base import NoModel
from algorithms.evaluation.neighbours import error_rates
from algorithms.evaluation.splits import folds
from algorithms.parameters import Value
from algorithms.polynomial import MAX_DEGREE, Polynomial, rms
from algorithms.progress import checkpoint

from . import edits
from .dataset import Dataset
from .document import Pane, Scene
from .pipeline import Sample, fit

FOLDS = 5
_CROSS_VALIDATED, _LEFT_OUT = f"{FOLDS}-fold", "Leave-one-out"


@dataclass(frozen=True)
class Dial:
    """A model's main setting, from the simplest model to the most complex."""

    title: str
    values: Sequence[Value]
    now: Value
    turn: Callable[[Scene, Value], Scene]


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """Shares of the points, or for a curve the root mean square; NaN where there is no model."""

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


def dial_of(pane: Pane, points: int) -> Dial | None:
    model = pane.new_model()
    if (name := model.main_parameter()) is None:
        if not pane.takes_basis:
            return None
        return Dial("degree", DEGREES, pane.terms, lambda s, value: edits.set_basis(s, str(value)))
    declared = model.parameters()[name]
    values = declared.stops
    if isinstance(model, KNN):
        values = tuple(range(1, max(min(points - 1, 51), 1) + 1, 2))[::-1]
    elif isinstance(model, Polynomial):
        values = values[: max(min(points, MAX_DEGREE + 1), 1)]
    return Dial(
        declared.title.lower(),
        values,
        getattr(model, name),
        lambda s, v: edits.set_parameter(s, name, v),
    )


@lru_cache(maxsize=2)
def error_curve(data: Dataset, columns: tuple[int, ...], pane: Pane) -> ErrorCurve:
    """`pane` should have its dial at the first value, so that turning the dial hits the cache."""
    sample = Sample.of(data, columns)
    dial = dial_of(pane, len(sample.training.y))
    assert dial
    training, test = sample.training, sample.where(sample.test)
    method = "Test" if len(test.y) else validation_method(pane, data)
    if pane.fits_curve or isinstance(pane.new_model(), KNN):

        def errors(fitted_on: Sample, scored_on: Sample) -> Floats:
            return _at_once(fitted_on, scored_on, pane, dial.values)
    else:
        panes = [dial.turn(Scene(panes=(pane,)), value).pane for value in dial.values]

        def errors(fitted_on: Sample, scored_on: Sample) -> Floats:
            return np.array([_error(fitted_on, scored_on, each) for each in panes])

    if method == _LEFT_OUT:
        held_out = _at_once(training, training, pane, dial.values, leave_out=True)
    else:
        held_out = errors(training, test) if len(test.y) else _over_folds(training, errors, pane)
    if np.isnan(held_out).all():
        raise NoModel("There are too few points to hold some out.")
    least, count = float(np.nanmin(held_out)), len(test.y) or len(training.y)
    if pane.fits_curve:
        return ErrorCurve(
            np.sqrt(errors(training, training)),
            np.sqrt(held_out),
            method,
            np.sqrt(least / (2 * count)),
        )
    return ErrorCurve(
        errors(training, training), held_out, method, np.sqrt(least * (1 - least) / count)
    )


def validation_method(pane: Pane, data: Dataset) -> str:
    """Leaving one out is free for kNN, unless the standardising would have to be redone."""
    is_free = isinstance(pane.new_model(), KNN) and not pane.standardises(data)
    return _LEFT_OUT if is_free else _CROSS_VALIDATED


@lru_cache(maxsize=2)
def validation_error(data: Dataset, columns: tuple[int, ...], pane: Pane) -> float:
    """On the training rows alone; NaN if they are too few."""
    training, model = Sample.of(data, columns).training, pane.new_model()
    if isinstance(model, KNN) and validation_method(pane, data) == _LEFT_OUT:
        return float(_at_once(training, training, pane, [model.k], leave_out=True)[0])
    return float(_over_folds(training, lambda a, b: np.array([_error(a, b, pane)]), pane)[0])


def _over_folds(training: Sample, errors: Callable[[Sample, Sample], Floats], pane: Pane) -> Floats:
    strata = np.zeros_like(training.y) if pane.fits_curve else training.y
    parts: list[Mask] = folds(strata, FOLDS)
    total = sum(errors(training.where(~part), training.where(part)) * part.sum() for part in parts)
    return np.asarray(total / len(training.y))


def _error(fitted_on: Sample, scored_on: Sample, pane: Pane) -> float:
    checkpoint()
    with suppress(NoModel):
        return float(np.mean(fit(fitted_on, pane).predict(scored_on.X) != scored_on.y))
    return np.nan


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
