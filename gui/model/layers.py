"""The parts of the picture that can be turned on and off."""

from collections.abc import Callable
from dataclasses import dataclass

from algorithms.classifiers import Classifier
from algorithms.classifiers.abilities import LinearClassifier, Projects


@dataclass(frozen=True)
class Layer:
    title: str
    key: str
    help: str
    on: bool = True
    applies: Callable[[type[Classifier]], bool] = lambda kind: True


def _is_linear(kind: type[Classifier]) -> bool:
    return issubclass(kind, LinearClassifier)


def _projects(kind: type[Classifier]) -> bool:
    return issubclass(kind, Projects)


LAYERS = {
    "regions": Layer("Regions", "R", "Colour every pixel by the class predicted there"),
    "boundary": Layer("Boundary", "D", "The line along which the prediction changes"),
    "mistakes": Layer("Mistakes", "M", "Ring the points that the classifier gets wrong"),
    "hulls": Layer("Convex hulls", "H", "Each class's convex hull; overlaps are shaded"),
    "weights": Layer("Weight vector", "W", "The direction of w", applies=_is_linear),
    "means": Layer(
        "Means and axis", "N", "The class means and the projection axis", applies=_projects
    ),
    "accuracy": Layer("Accuracy", "U", "The share of the points that the classifier gets right"),
    "legend": Layer("Legend", "L", "The classes' markers and names"),
    "cursor": Layer("Cursor prediction", "C", "The class predicted under the mouse pointer"),
}

DEFAULT_LAYERS = frozenset(name for name, layer in LAYERS.items() if layer.on)
