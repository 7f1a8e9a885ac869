"""The frozen value from which everything on screen follows."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers import CLASSIFIERS
from algorithms.generators import GENERATORS, NoisyCurve
from algorithms.models.base import Model
from algorithms.models.parameters import Value
from algorithms.polynomial import Polynomial

from .dataset import Dataset, Recipe
from .layers import DEFAULT_LAYERS, LAYERS
from .matrix import MatrixStudy
from .view import View

MODELS: dict[str, type[Model]] = {**CLASSIFIERS, "polynomial": Polynomial}
MAX_PANES = 4
MAX_SCENES = 200

Place = tuple[float, float]
Direction = float | Literal["means", "pca", "fisher"]  # degrees, or a rule that follows the points
Reveal = Literal["nothing", "boundary", "run"]


@dataclass(frozen=True)
class Pane:
    """A classifier and how it is shown. Each classifier's choices are kept while another is on."""

    classifier: str = "knn"
    settings: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)
    standardise: Mapping[str, bool] = field(default_factory=dict)
    basis: Mapping[str, str] = field(default_factory=dict)
    layers: frozenset[str] = DEFAULT_LAYERS

    def __hash__(self) -> int:
        return hash(self.classifier)

    @property
    def kind(self) -> type[Model]:
        return MODELS[self.classifier]

    def new_model(self) -> Model:
        return self.kind.configured(self.settings.get(self.classifier, {}))

    @property
    def fits_curve(self) -> bool:
        return issubclass(self.kind, Polynomial)

    @property
    def takes_basis(self) -> bool:
        return self.kind.may_be_linear and self.kind.learns

    @property
    def terms(self) -> str:
        return self.basis.get(self.classifier, "linear") if self.takes_basis else "linear"

    def standardises(self, dataset: Dataset) -> bool:
        wanted = self.kind.wants_standardising or self.terms != "linear"
        by_default = wanted and bool(dataset.source)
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
    reveal: Reveal = "nothing"  # what waits for the first click, when the scene is presented
    has_plot: bool = True  # whether a card stands beside the canvas then
    probe: Place | None = None  # where it is pinned
    pivot: Place | None = None  # where a line drawn by hand was last held
    direction: Direction | None = None  # of the axis that the points are dropped onto
    toggled: frozenset[str] = frozenset()  # the cards that are not folded as they are by default
    cover_dimension: int = 2
    active: int = 0  # the pane that the controls and the panels are about
    highlight: tuple[int, int] | None = None  # a cell of the confusion matrix
    resample: int | None = None  # the seed of the resamples on show
    fit_on: Literal["axes", "all", "components"] = "axes"  # what the classifiers are fitted on
    components: int = 10  # how many, if they see components
    pca_step: int = 0
    pca_reference: float = 0.0  # an angle that the first principal axis stays near
    turn: Place = (30.0, 20.0)  # of the view of three features, in degrees
    third: int = 0  # which of the other features is the third there
    matrix: MatrixStudy = field(default_factory=MatrixStudy)

    def offers(self, layer: str) -> bool:
        """Whether the layer would draw anything here."""
        if layer in ("weights", "means", "geometry", "ellipses") and self.pane.terms != "linear":
            return False
        return LAYERS[layer].applies(self.pane.kind) and (
            layer != "truth" or bool(self.known_recipe)
        )

    @property
    def wants_principal_axes(self) -> bool:
        return self.panel == "pca" or self.pane.shows("principal")

    @property
    def known_recipe(self) -> Recipe | None:
        """The generator's, if its truth is about what the canvas shows."""
        recipe = self.dataset.recipe
        if recipe is None or self.view.axes != (0, 1) or self.view.reduction:
            return None
        return (
            recipe
            if issubclass(GENERATORS[recipe.generator], NoisyCurve) == self.pane.fits_curve
            else None
        )

    @property
    def pinned(self) -> Floats | None:
        return None if self.probe is None else np.array(self.probe)

    @property
    def wants_proof(self) -> bool:
        return (
            self.panel == "separability" or self.pane.shows("proof")
        ) and not self.pane.fits_curve

    @property
    def pane(self) -> Pane:
        return self.panes[self.active]

    @property
    def points(self) -> Floats:
        """Every row's place on the canvas. Under a projection, ask the scene from `on_canvas`."""
        if self.view.axes == (0, 1) and len(self.dataset.features) == 2:
            return self.dataset.X
        return self.dataset.X.take(self.view.axes, axis=1)

    @property
    def axis_names(self) -> tuple[str, str]:
        across, up = self.view.axes
        return self.dataset.features[across], self.dataset.features[up]


@dataclass(frozen=True)
class Document:
    """An ordinary document is one scene. A lesson has each of its scenes twice: as it was
    prepared, and as it is now. Edits reach only the second, so improvising damages nothing."""

    scenes: tuple[Scene, ...] = (Scene(),)
    prepared: tuple[Scene, ...] = ()
    at: int = 0  # the scene on show

    @classmethod
    def lesson(cls, scenes: Iterable[Scene]) -> "Document":
        prepared = tuple(scenes)
        return cls(prepared, prepared)

    @property
    def is_lesson(self) -> bool:
        return bool(self.prepared)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.at]

    def showing(self, scene: Scene) -> "Document":
        return replace(self, scenes=(*self.scenes[: self.at], scene, *self.scenes[self.at + 1 :]))

    def is_changed(self, index: int) -> bool:
        """Whether that scene has changes that are not kept."""
        if not self.is_lesson:
            return False
        now, prepared = self.scenes[index], self.prepared[index]
        return now is not prepared and now != prepared

    @property
    def changed_scenes(self) -> list[int]:
        return [index for index in range(len(self.scenes)) if self.is_changed(index)]
