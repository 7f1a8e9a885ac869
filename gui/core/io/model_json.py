"""A fitted model's numbers, in the dataset's own units."""

from pathlib import Path
from typing import Any

import msgspec

from algorithms.models.abilities import HasNeighbours, Projects
from algorithms.models.linear import LinearClassifier
from algorithms.models.stepwise import StepwiseClassifier
from algorithms.models.training_run import Ending
from gui.core.analysis.result import Fitted

from .disk import writing


def model_numbers(fitted: Fitted) -> dict[str, Any]:
    model, sample = fitted.core, fitted.sample
    data = sample.dataset.with_plain_names()
    numbers: dict[str, Any] = {
        "classifier": fitted.spec.model_type.id,
        "settings": model.settings_in_use(),
        **data.described_columns(sample.columns),
        "classes": [data.classes[number] for number in model.classes],
    }
    if threshold := fitted.threshold:
        numbers |= {"positive": data.classes[threshold.positive], "threshold": threshold.value}
    if fitted.standardised:
        mean, deviation = fitted.scaling.mean, fitted.scaling.deviation
        numbers["standardised"] = {"mean": mean.tolist(), "deviation": deviation.tolist()}
    if fitted.weights is not None:
        numbers["weights"] = fitted.weights.tolist()
    elif fitted.terms and isinstance(inner := model.simplest(), LinearClassifier):
        terms = [
            [data.features[sample.columns[feature]] for feature in term] for term in fitted.terms
        ]
        numbers |= {
            "terms": terms,
            "weights": fitted.unscaled(inner.weights).tolist(),
        }
    if isinstance(model, LinearClassifier) and model.tie_breakers is not None:
        numbers["tie_breakers"] = fitted.unscaled(model.tie_breakers).tolist()
    if model.stopped:
        numbers["converged"] = False
    if isinstance(model, StepwiseClassifier):
        if model.run.ending != Ending.FINISHED:  # such a run has no optimum to fall short of
            numbers["converged"] = model.converged
        numbers |= {"updates": model.run.length, "step": model.step}
    if isinstance(model, Projects) and not fitted.terms:
        numbers["means"] = fitted.scaling.undo(model.projection()[0]).tolist()
    return numbers


def write_model(fitted: Fitted, path: Path) -> None:
    numbers, sample = model_numbers(fitted), fitted.sample
    if isinstance(fitted.model, HasNeighbours):  # its numbers are its training points
        labels = [sample.dataset.classes[number] for number in sample.training.y]
        numbers |= {"points": sample.training.X.tolist(), "labels": labels}
    with writing(path) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(numbers)) + b"\n")
