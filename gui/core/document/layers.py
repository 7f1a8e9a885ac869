"""The parts of the picture that can be turned on and off."""

from collections.abc import Callable
from dataclasses import dataclass

from algorithms.classifiers import Classifier
from algorithms.models.abilities import (
    HasMargins,
    HasNeighbours,
    HasProbabilities,
    HasSplits,
    Projects,
)
from algorithms.models.base import Model


@dataclass(frozen=True)
class Layer:
    title: str
    key: str
    help: str
    on: bool = True
    applies: Callable[[type[Model]], bool] = lambda kind: issubclass(kind, Classifier)


def _can(ability: type) -> Callable[[type[Model]], bool]:
    return lambda kind: issubclass(kind, ability)


def _is_linear(kind: type[Model]) -> bool:
    return kind.may_be_linear


_projects, _has_neighbours = _can(Projects), _can(HasNeighbours)

LAYERS = {
    "regions": Layer("Regions", "R", "Colour every pixel by the class predicted there"),
    "boundary": Layer("Boundary", "D", "The line along which the prediction changes"),
    "mistakes": Layer("Mistakes", "M", "Ring the points that the classifier gets wrong"),
    "hulls": Layer("Convex hulls", "H", "Each class's convex hull; overlaps are shaded"),
    "weights": Layer("Weight vector", "W", "The direction of w", applies=_is_linear),
    "means": Layer(
        "Means and axis", "N", "The class means and the projection axis", applies=_projects
    ),
    "probability": Layer(
        "Probability",
        "Shift+P",
        "Deeper where the class is likelier",
        applies=_can(HasProbabilities),
    ),
    "margins": Layer(
        "Margins", "Shift+M", "The margins and the support vectors", applies=_can(HasMargins)
    ),
    "splits": Layer("Splits", "Shift+S", "Every split of the tree", applies=_can(HasSplits)),
    "residuals": Layer(
        "Residuals",
        "Shift+R",
        "From each point to the curve",
        applies=lambda kind: not issubclass(kind, Classifier),
    ),
    "truth": Layer(
        "Truth",
        "Shift+T",
        "For generated points: the Bayes boundary, or the true curve",
        applies=_can(Model),
    ),
    "accuracy": Layer(
        "Accuracy",
        "U",
        "The share of the points that the classifier gets right",
        applies=_can(Model),
    ),
    "legend": Layer("Legend", "L", "The classes' markers and names", applies=_can(Model)),
    "cursor": Layer(
        "Cursor prediction", "C", "The class predicted under the mouse pointer", applies=_can(Model)
    ),
    "cells": Layer("Voronoi cells", "V", "The area nearest to each point", False, _has_neighbours),
    "shades": Layer(
        "Vote shading", "T", "Deeper where the vote is clearer", False, _has_neighbours
    ),
    "geometry": Layer(
        "Geometry",
        "Y",
        "The right angle, and the line's distance from the origin",
        False,
        _is_linear,
    ),
    "ellipses": Layer("Covariance ellipses", "J", "At one and two deviations", False, _projects),
    "principal": Layer(
        "Principal axes", "Shift+A", "PCA of the points on the canvas", False, _can(Model)
    ),
    "proof": Layer(
        "Separability proof", "X", "The gap between the hulls, or a point in both", False
    ),
}

DEFAULT_LAYERS = frozenset(name for name, layer in LAYERS.items() if layer.on)
