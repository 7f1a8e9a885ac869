"""Training and held-out error as a model's complexity grows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.models.abilities import LeavesOneOut, SweepsAtOnce
from algorithms.models.base import Classifier
from algorithms.progress import checkpoint
from gui.core.document.pane import ModelSpec
from gui.core.document.scene import Scene

from .cache import cached
from .held_out import CROSS_VALIDATED, FOLDS, fold_samples
from .pipeline import fit
from .reduction import Inputs
from .sample import Sample
from .sweeps import Sweep

_LEFT_OUT = "Leave-one-out"

Losses = Callable[[Sample, Sample], Floats]  # of models fitted on the first, scored on the second


@dataclass(frozen=True, eq=False)
class ErrorCurve:
    """The training and held-out errors over a sweep; NaN where no fit converged.

    An error is a share of the points, or for a curve the root mean square.
    """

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


def error_curve(scene: Scene, sweep: Sweep) -> ErrorCurve:
    specs = tuple(sweep.apply(scene, value).spec for value in sweep.values)
    return _error_curve(Inputs.of(scene), specs, tuple(sweep.values), sweep.is_main)


@cached(2)
def _error_curve(
    inputs: Inputs, specs: tuple[ModelSpec, ...], values: tuple[Any, ...], is_main: bool
) -> ErrorCurve:
    spec, left_out = specs[-1], None
    # The shortcuts below vary the main setting alone.
    if not is_main or spec.threshold or not spec.model_type.can(SweepsAtOnce):
        return curve_of(inputs, spec, losses_of(*specs))
    if validation_method(inputs, spec) == _LEFT_OUT and not inputs.data.test.any():
        left_out = _left_out(inputs.sample(), spec, values)
    return curve_of(inputs, spec, partial(_at_once, spec=spec, values=values), left_out)


def curve_of(
    inputs: Inputs, spec: ModelSpec, losses: Losses, left_out: Floats | None = None
) -> ErrorCurve:
    sample = inputs.sample()
    training, tests = losses(sample.training, sample.training), int(sample.test.sum())
    held_out = held_out_losses(inputs, spec, losses) if left_out is None else left_out
    if np.isnan(held_out).all():
        raise NoModel("There are too few points to hold some out, or no fit converged.")
    method = "Test" if tests else CROSS_VALIDATED if left_out is None else _LEFT_OUT
    least, count = float(np.nanmin(held_out)), tests or len(sample.y)
    if spec.model_type.can(Classifier):
        return ErrorCurve(training, held_out, method, np.sqrt(least * (1 - least) / count))
    return ErrorCurve(np.sqrt(training), np.sqrt(held_out), method, np.sqrt(least / (2 * count)))


def held_out_losses(inputs: Inputs, spec: ModelSpec, losses: Losses) -> Floats:
    sample = inputs.sample()
    if sample.test.any():
        return losses(sample.training, sample.where(sample.test))
    return _over_folds(inputs, spec, losses)


def validation_method(inputs: Inputs, spec: ModelSpec) -> str:
    """Name the method: leave-one-out if it is free, with no stage that would need fitting again."""
    is_free = spec.model_type.can(LeavesOneOut) and not (
        inputs.has_fitted_stage or spec.standardised
    )
    return _LEFT_OUT if is_free and not spec.threshold else CROSS_VALIDATED


@cached(2)
def validation_error(inputs: Inputs, spec: ModelSpec) -> float:
    """Return the error on the training rows alone; NaN if they are too few, or a fit stopped."""
    if validation_method(inputs, spec) == CROSS_VALIDATED:
        return float(_over_folds(inputs, spec, losses_of(spec))[0])
    value = dict(spec.settings)[spec.create().main_parameter() or ""]
    return float(_left_out(inputs.sample(), spec, [value])[0])


def _over_folds(inputs: Inputs, spec: ModelSpec, losses: Losses) -> Floats:
    training, total = inputs.sample().training, np.zeros(1)
    strata = training.y if spec.model_type.can(Classifier) else np.zeros_like(training.y)
    for fitted_on, scored_on in fold_samples(inputs, strata, FOLDS):
        total = total + losses(fitted_on, scored_on) * len(scored_on.y)
    return total / len(training.y)


def loss_of(fitted_on: Sample, scored_on: Sample, spec: ModelSpec) -> float:
    checkpoint()
    with suppress(NoModel):
        if not (result := fit(fitted_on, spec)).core.stopped:
            return result.loss(scored_on)
    return np.nan


def losses_of(*specs: ModelSpec) -> Losses:
    return lambda fitted_on, scored_on: np.array([loss_of(fitted_on, scored_on, s) for s in specs])


def _at_once(
    fitted_on: Sample, scored_on: Sample, spec: ModelSpec, values: Sequence[Any]
) -> Floats:
    with suppress(NoModel):
        result = fit(fitted_on, spec)
        assert isinstance(result.core, SweepsAtOnce)
        return result.core.sweep_losses(*result.examples(scored_on), values)
    return np.full(len(values), np.nan)


def _left_out(sample: Sample, spec: ModelSpec, values: Sequence[Any]) -> Floats:
    with suppress(NoModel):
        result = fit(sample, spec)
        assert isinstance(result.core, LeavesOneOut)
        return result.core.left_out_losses(*result.examples(sample.training), values)
    return np.full(len(values), np.nan)
