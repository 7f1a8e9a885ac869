"""The frozen value from which everything on screen follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers import CLASSIFIERS, Classifier
from algorithms.parameters import Value

from .dataset import Dataset
from .layers import DEFAULT_LAYERS
from .view import View

Place = tuple[float, float]
Direction = float | Literal["means", "pca", "fisher"]  # degrees, or a rule that follows the points


@dataclass(frozen=True)
class Pane:
    """A classifier and how it is shown. Each classifier's choices are kept while another is on."""

    classifier: str = "knn"
    settings: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    standardise: Mapping[str, bool] = field(default_factory=dict)
    layers: frozenset[str] = DEFAULT_LAYERS

    def __hash__(self) -> int:
        return hash(self.classifier)

    @property
    def kind(self) -> type[Classifier]:
        return CLASSIFIERS[self.classifier]

    def new_model(self) -> Classifier:
        return self.kind.configured(self.settings.get(self.classifier, {}))

    def standardises(self, dataset: Dataset) -> bool:
        by_default = self.kind.wants_standardising and bool(dataset.source)
        return self.standardise.get(self.classifier, by_default)

    def shows(self, layer: str) -> bool:
        return layer in self.layers


@dataclass(frozen=True)
class Scene:
    dataset: Dataset = field(default_factory=Dataset)
    panes: tuple[Pane, ...] = (Pane(),)
    view: View = field(default_factory=View)
    step: int | None = None  # the playback position; None shows the result
    panel: str = "explain"
    title: str = ""
    caption: str = ""
    probe: Place | None = None  # where it is pinned
    pivot: Place | None = None  # where a line drawn by hand was last held
    direction: Direction | None = None  # of the axis that the points are dropped onto
    toggled: frozenset[str] = frozenset()  # the cards that are not folded as they are by default
    cover_dimension: int = 2

    @property
    def pinned(self) -> Floats | None:
        return None if self.probe is None else np.array(self.probe)

    @property
    def wants_proof(self) -> bool:
        return self.panel == "separability" or self.pane.shows("proof")

    @property
    def pane(self) -> Pane:
        return self.panes[0]

    @property
    def points(self) -> Floats:
        """Every row's place on the canvas."""
        if self.view.axes == (0, 1) and len(self.dataset.features) == 2:
            return self.dataset.X
        return self.dataset.X.take(self.view.axes, axis=1)

    @property
    def axis_names(self) -> tuple[str, str]:
        across, up = self.view.axes
        return self.dataset.features[across], self.dataset.features[up]


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...] = (Scene(),)

    def with_scene(self, index: int, scene: Scene) -> "Document":
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))
