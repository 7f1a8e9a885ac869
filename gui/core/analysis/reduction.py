"""A dataset seen through a projection that is fitted on its training rows alone."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Floats, largest
from algorithms.errors import NoModel
from algorithms.projections import PROJECTIONS, Projection
from algorithms.standardise import Scaling
from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.document.feature_edits import fit_components
from gui.core.document.pane import ModelSpec
from gui.core.document.scene import Overlays, Scene
from gui.core.document.view import Reduction, View, extent_around

from .best_features import as_best_pair, best_axes
from .cache import cached
from .pipeline import fit_classifier
from .result import Fitted, Result
from .sample import Sample


@dataclass(frozen=True, eq=False)
class Reduced:
    dataset: Dataset  # the same rows; those with a missing value have no coordinates
    projection: Projection
    scaling: Scaling

    def rebuilt(self, row: int, rank: int) -> Floats:
        """Return the row rebuilt from its first components alone."""
        z = self.dataset.X[row] * (np.arange(len(self.dataset.features)) < rank)
        return np.asarray(self.scaling.undo(self.projection.inverse_transform(z[None]))[0])


@cached(3)
def reduced(data: Dataset, reduction: Reduction) -> Reduced:
    sample = Sample.of(data, range(len(data.features)))
    training = sample.training
    if len(training.y) < 2:
        raise NoModel("A projection needs two training points with no missing value.")
    scaling = (
        Scaling.standardising(training.X)
        if reduction.standardise
        else Scaling.none(len(data.features))
    )
    projection = PROJECTIONS[reduction.method](reduction.components).fit(
        scaling.apply(training.X), training.y
    )
    projection.orient(reduction.anchors)
    Z = np.full((len(data), reduction.components), np.nan)
    for rows, X in ((sample.rows, sample.X), sample.unlabelled()):
        if len(rows):
            Z[rows] = projection.transform(scaling.apply(X))
    if largest(np.nan_to_num(Z)) > LARGEST_VALUE:
        raise NoModel(f"The components reach beyond ±{LARGEST_VALUE:g}; standardise first.")
    names = projection.component_names()
    return Reduced(
        replace(_of_components(data, Z, names), recipe=None, image=None), projection, scaling
    )


def _of_components(data: Dataset, Z: Floats, names: tuple[str, ...]) -> Dataset:
    return replace(data, X=Z, features=names, filled=data.filled[:0])


def on_canvas(scene: Scene) -> Scene:
    """Return the scene with the components as its features, if it has a projection."""
    reduction = scene.view.reduction
    return replace(scene, dataset=reduced(scene.dataset, reduction).dataset) if reduction else scene


def unplaced(scene: Scene) -> Scene:
    """Return a stand-in for `on_canvas`, with no row placed, until the projection is known."""
    reduction, data = scene.view.reduction, scene.dataset
    assert reduction
    names = tuple(
        f"{PROJECTIONS[reduction.method].prefix} {n + 1}" for n in range(reduction.components)
    )
    Z = np.full((len(data), len(names)), np.nan)
    return replace(scene, dataset=_of_components(data, Z, names))


def project(
    scene: Scene, method: str | None, standardise: bool = False, components: int = 0
) -> Scene:
    """Return the scene seen through a projection. It is fitted here, so keep off the GUI thread."""
    if method != (scene.view.reduction and scene.view.reduction.method):
        scene = edits.set_figure_style(scene, scene.figure.for_other_axes())
    if method is None:
        fit_on = "axes" if scene.fit_on == "components" else scene.fit_on
        scene, axes = replace(scene, view=View(), fit_on=fit_on), best_axes(scene.dataset)
        return as_best_pair(edits.show_features(scene, *axes))
    data = scene.dataset
    most = max(min(len(data.features), int(np.count_nonzero(~data.test))), 2)
    count = components or min(PROJECTIONS[method].usual_count, most)
    reduction = Reduction(method, max(count, 2), standardise)
    found = reduced(data, reduction)
    reduction = replace(reduction, anchors=tuple(found.projection.anchors()))
    x0, x1, y0, y1 = extent = extent_around(found.dataset.X[:, :2])
    view = View((0, 1), extent, 1 / 6 <= (x1 - x0) / (y1 - y0) <= 6, reduction)
    scene = replace(scene, view=view, overlays=Overlays())
    return fit_components(scene, scene.components) if scene.fit_on == "components" else scene


@dataclass(frozen=True)
class Inputs:
    """What a classifier is given to learn from. As a value, it is a key for caches."""

    data: Dataset
    reduction: Reduction | None
    columns: tuple[int, ...]
    is_best_pair: bool = False  # whether the app chose the columns, so that each fold must too

    @classmethod
    def of(cls, scene: Scene) -> "Inputs":
        fit_on, reduction = scene.fit_on, scene.view.reduction
        if fit_on == "axes" or not scene.pane.has_classes:
            is_best_pair = scene.view.is_best_pair and scene.pane.has_classes
            return cls(scene.dataset, reduction, scene.view.axes, is_best_pair)
        if fit_on == "components" and reduction:
            return cls(
                scene.dataset, reduction, tuple(range(min(scene.components, reduction.components)))
            )
        return cls.on_all_features(scene.dataset)

    @classmethod
    def on_all_features(cls, data: Dataset) -> "Inputs":
        return cls(data, None, tuple(range(len(data.features))))

    def is_on(self, view: View) -> bool:
        """Return whether the classifier sees just the view's two axes."""
        return (self.reduction, self.columns) == (view.reduction, view.axes)

    def sample(self) -> Sample:
        data = reduced(self.data, self.reduction).dataset if self.reduction else self.data
        return Sample.of(data, self.columns)

    @property
    def has_fitted_stage(self) -> bool:
        """Whether the training rows shaped the inputs: as components, medians or the best pair."""
        has_medians = np.isin(self.data.filled[:, 1], self.columns).any()
        return bool(self.reduction or self.is_best_pair or has_medians)


def evaluated(inputs: Inputs, spec: ModelSpec, earlier: Result | None = None) -> Fitted:
    """Return the classifier fitted to these inputs, with its predictions worked out."""
    fitted = _fitted(inputs, spec)
    if isinstance(earlier, Fitted):
        fitted.reuse_predictions(earlier)
    _ = fitted.predicted
    return fitted


@cached(6)
def _fitted(inputs: Inputs, spec: ModelSpec) -> Fitted:
    if spec.threshold:
        return replace(_fitted(inputs, replace(spec, threshold=None)), spec=spec)
    return fit_classifier(inputs.sample(), spec)
