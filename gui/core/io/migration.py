"""Brings the scenes of older formats up to date."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import Any

import msgspec
import numpy as np

from algorithms.basis import lift, terms_of
from algorithms.errors import NoModel
from algorithms.standardise import Scaling
from gui.core.analysis.reduction import Inputs
from gui.core.document import edits
from gui.core.document.pane import Pane
from gui.core.document.scene import Scene

_OLD_DEFAULTS = {"c": 10.0, "gamma": 1.0}
_OLD_LAYERS = {  # those that were on by default
    *("regions", "boundary", "mistakes", "hulls", "weights", "means", "probability", "margins"),
    *("splits", "residuals", "truth", "accuracy", "legend", "cursor"),
}
_NEW_PLACES = {
    "sees": "fit_on",
    "panel": "panel.name",
    "toggled": "panel.toggled",
    "matrix": "cards.matrix",
    "pivot": "cards.line.pivot",
    "cover_dimension": "cards.cover.dimension",
    "pca_step": "cards.pca.step",
    "pca_reference": "cards.pca.reference",
    "turn": "cards.three.angles",
    "third": "cards.three.third",
    **{name: f"slide.{name}" for name in ("title", "caption", "reveal", "has_plot")},
    **{name: f"overlays.{name}" for name in ("probe", "direction", "highlight", "resample")},
}


def regrouped(old: dict[str, Any]) -> dict[str, Any]:
    """Return the flat fields of a scene of format 1 or 2, each in the part that now holds it."""
    scene: dict[str, Any] = {}
    for name, value in old.items():
        *parts, last = _NEW_PLACES.get(name, name).split(".")
        reduce(lambda part, key: part.setdefault(key, {}), parts, scene)[last] = value
    scene["panes"] = msgspec.convert(scene.get("panes"), list[dict[str, Any]])
    for pane in scene["panes"]:
        shown = msgspec.convert(pane.get("layers", _OLD_LAYERS), frozenset[str])
        pane["layers"] = {name: name in shown for name in shown ^ _OLD_LAYERS}
    matrix = msgspec.convert(old.get("matrix", {}), dict[str, Any])
    for name in matrix.keys() & {"typed", "query"}:  # a comma was never a decimal mark
        matrix[name] = re.sub(", ?", " ", msgspec.convert(matrix[name], str))
    scene.setdefault("cards", {})["matrix"] = matrix
    return scene


def without_common_scale(scene: Scene) -> Scene:
    """Return a scene of format 1 or 2 with the settings that now give the same picture.

    Those formats' scikit-learn models saw the features divided by s, where s² is their mean
    variance. A linear C therefore becomes C/s², and γ becomes γ/(d·s²).
    """
    panes = []
    for index, pane in enumerate(scene.panes):
        for name in {pane.classifier, *pane.settings} & {"logistic", "svm", "mlp"}:
            with suppress(NoModel):
                pane = _rescaled(pane, name, Inputs.of(edits.activate_pane(scene, index)))
        panes.append(pane)
    return replace(scene, panes=tuple(panes))


def _rescaled(pane: Pane, name: str, task: Inputs) -> Pane:
    own, X = replace(pane, classifier=name), task.sample().training.X
    if name == "mlp":  # it has no setting that could undo a scale, and this comes nearest
        return replace(pane, standardise={**pane.standardise, name: True})
    if len(X) < 2:
        return pane
    if own.standardises(task.data):
        X = Scaling.standardising(X).apply(X)
    if own.terms != "linear":
        X = lift(X, terms_of(own.terms, X.shape[1], len(X)))
    variance, settings = float(X.var(axis=0).mean()) or 1, dict(pane.settings.get(name, {}))
    divisors = {"gamma": X.shape[1] * variance} if name == "svm" else {}
    if name == "logistic" or settings.get("kernel") == "linear":
        divisors["c"] = variance
    for setting, divisor in divisors.items():
        declared = own.kind.parameters()[setting]
        value = float(settings.get(setting, _OLD_DEFAULTS[setting])) / divisor  # type: ignore[arg-type]
        settings[setting] = float(f"{np.clip(value, declared.low, declared.high):.6g}")
    return replace(pane, settings={**pane.settings, name: settings})
