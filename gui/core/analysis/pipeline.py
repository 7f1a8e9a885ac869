"""From a sample to a result: standardising, basis functions, and then the model."""

from collections.abc import Iterator
from dataclasses import replace

from algorithms.arrays import LARGEST_VALUE, Floats, largest
from algorithms.basis import Terms, terms_of
from algorithms.errors import NoModel
from algorithms.models.abilities import FitsCurve
from algorithms.models.base import Classifier
from algorithms.models.pipeline import Stage
from algorithms.models.stepwise import StepwiseClassifier
from algorithms.standardise import Scaling
from gui.core.document.pane import ModelSpec

from .result import Fitted, FittedCurve, Result
from .sample import Sample


def fit(sample: Sample, spec: ModelSpec) -> Result:
    return next(fit_gradually(sample, spec, float("inf")))


def fit_classifier(sample: Sample, spec: ModelSpec) -> Fitted:
    if not isinstance(result := fit(sample, spec), Fitted):
        raise NoModel("A fitted curve has no classes to predict.")
    return result


def fit_gradually(
    sample: Sample, spec: ModelSpec, seconds: float, earlier: Result | None = None
) -> Iterator[Result]:
    """Yield the result; for a model that trains in steps, first as it is after `seconds`.

    `earlier` is used again, or carried on, if it was fitted to the same points.
    """
    if earlier and not (earlier.sample.same_points(sample) and _same_stages(earlier.spec, spec)):
        earlier = None
    if earlier and earlier.spec.threshold != spec.threshold:
        earlier = replace(earlier, spec=replace(earlier.spec, threshold=spec.threshold))
    if earlier and earlier.finished and earlier.spec == spec:
        yield earlier
        return
    training, model = sample.training, spec.create()
    if not isinstance(model, Classifier):
        if len(training.y) == 0:
            raise NoModel("Add a training point.")
        assert isinstance(model, FitsCurve)
        model.fit(*training.X.T)
        yield FittedCurve(spec, sample, model)
        return
    if len(training.classes) < 2:
        raise NoModel(_what_is_lacking(sample))
    scaling, stages, X = _fitted_stages(training.X, spec)
    if not isinstance(model, StepwiseClassifier):
        yield Fitted(spec, sample, model.fit(X, training.y), scaling, stages)
        return
    so_far = earlier.core if earlier and isinstance(earlier.core, StepwiseClassifier) else None
    for snapshot in model.fit_in_steps(X, training.y, seconds, so_far):
        yield Fitted(spec, sample, snapshot, scaling, stages)


def _fitted_stages(X: Floats, spec: ModelSpec) -> tuple[Scaling, tuple[Stage, ...], Floats]:
    """Return the scaling, the stages after it, and the training points as they leave the last."""
    scaling = Scaling.standardising(X) if spec.standardised else Scaling.none(X.shape[1])
    stages, X = list[Stage](), scaling.apply(X)
    if spec.terms != "linear":
        stages.append(Terms(terms_of(spec.terms, X.shape[1], len(X))))
        X = stages[-1].apply(X)
        if largest(X) >= LARGEST_VALUE:  # they were clipped there, and are the terms no longer
            raise NoModel(f"The terms reach beyond ±{LARGEST_VALUE:g}; turn Standardise on.")
        if spec.standardised:
            stages.append(Scaling.standardising(X))
            X = stages[-1].apply(X)
    return scaling, tuple(stages), X


def _same_stages(one: ModelSpec, other: ModelSpec) -> bool:
    return replace(one, settings=other.settings, threshold=other.threshold) == other


def _what_is_lacking(sample: Sample) -> str:
    if sample.left_out:
        return "Too many values are missing to fit. Fill the gaps, or choose other features."
    if sample.test.any():
        return "Add training points of two classes; test points do not count."
    return "Add a point of a second class." if len(sample.y) else "Add points of two classes."
