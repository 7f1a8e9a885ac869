"""A fitted model's numbers, in the dataset's own units."""

from pathlib import Path
from typing import Any

import msgspec

from algorithms.models.abilities import HasNeighbours, LinearClassifier, Projects
from gui.core.analysis.pipeline import Fitted, Sample

from .disk import writing


def model_numbers(classifier: str, fitted: Fitted, sample: Sample) -> dict[str, Any]:
    model, data = fitted.core, sample.dataset.with_plain_names()
    numbers: dict[str, Any] = {
        "classifier": classifier,
        "settings": model.settings_in_use(),
        "features": [data.features[column] for column in sample.columns],
        "classes": [data.classes[number] for number in model.classes],
    }
    if fitted.standardised:
        numbers["standardised"] = {name: a.tolist() for name, a in vars(fitted.scaling).items()}
    if fitted.weights is not None:
        numbers["weights"] = fitted.weights.tolist()
    elif fitted.terms and isinstance(inner := model.simplest(), LinearClassifier):
        terms = [[numbers["features"][feature] for feature in term] for term in fitted.terms]
        numbers |= {
            "terms": terms,
            "weights": fitted.term_scaling.raw_weights(inner.weights).tolist(),
        }
    if isinstance(model, LinearClassifier) and model.tie_breakers is not None:
        scaling = fitted.term_scaling if fitted.terms else fitted.scaling
        numbers["tie_breakers"] = scaling.raw_weights(model.tie_breakers).tolist()
    if model.stopped:
        numbers["converged"] = False
    if run := fitted.stepwise:
        numbers |= {"converged": run.converged, "updates": run.trace.updates, "step": run.step}
    if isinstance(model, Projects) and not fitted.terms:
        numbers["means"] = fitted.scaling.undo(model.projection()[0]).tolist()
    return numbers


def write_model(classifier: str, fitted: Fitted, sample: Sample, path: Path) -> None:
    numbers = model_numbers(classifier, fitted, sample)
    if isinstance(fitted.model, HasNeighbours):  # its numbers are its training points
        labels = [sample.dataset.classes[number] for number in sample.training.y]
        numbers |= {"points": sample.training.X.tolist(), "labels": labels}
    with writing(path) as stream:
        stream.write(msgspec.json.format(msgspec.json.encode(numbers)) + b"\n")
