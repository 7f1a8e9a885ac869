"""Everything that is computed about a scene for one frame of the canvas."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from algorithms.arrays import Floats, Indices, Mask
from algorithms.errors import NoModel
from algorithms.models.base import Model
from algorithms.models.stepwise import StepwiseClassifier
from algorithms.models.training_run import Ending, Step, TrainingRun
from algorithms.projections import Projection
from algorithms.regions.knn.incremental import Predictions
from algorithms.scatter import Scatter
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .cache import Cache
from .disagreement import Disagreement
from .hulls import Hulls
from .region_image import RegionImage
from .result import Fitted, FittedCurve, Result
from .sample import Sample
from .slice import Slice


@dataclass(frozen=True, eq=False)
class Analysis:
    source: Scene  # as it was asked for
    scene: Scene  # as it is on the canvas: under a projection, its features are the components
    frame: Frame
    sample: Sample
    hulls: Hulls
    cache: Cache  # the document's, for the cards that are made from this
    problem: str = ""  # why there is no model, or why a layer is missing
    failure: NoModel | None = None  # the error that left it without a result
    projection: Projection | None = None
    result: Result | None = None  # as at the scene's playback position
    sees_more: bool = False  # whether it was fitted on more than the axes
    slice: Slice | None = None  # then its regions are those of this slice
    solvable: bool | None = None  # asked only for a run that needs it, and has not converged
    region_image: RegionImage | None = None
    predictions: Predictions | None = None  # for the sample's rows
    computed: Mapping[object, Any] = field(default_factory=dict)  # by layer
    is_refining: bool = False  # whether a slow layer has more to come
    disagreement: Disagreement | None = None  # with another pane; it may lag the rest

    @property
    def fitted(self) -> Fitted | None:
        """The result, if it is a classifier of the two axes alone."""
        return self.result if isinstance(self.result, Fitted) and not self.sees_more else None

    @property
    def curve(self) -> FittedCurve | None:
        return self.result if isinstance(self.result, FittedCurve) else None

    @property
    def classifies(self) -> bool:
        return isinstance(self.result, Fitted)

    @property
    def model(self) -> Model:
        """The model as it was fitted, or as it is set where there is no fit."""
        return self.result.core if self.result else self.scene.pane.new_model()

    @property
    def scatter(self) -> Scatter:
        return self.sample.training.scatter

    @property
    def run(self) -> TrainingRun | None:
        """The training run, if it can be played on the canvas."""
        return self.fitted.run if self.fitted else None

    @property
    def position(self) -> int:
        """The number of steps that led to the model on show."""
        return self.model.step if self.run and isinstance(self.model, StepwiseClassifier) else 0

    @cached_property
    def step(self) -> Step | None:
        """The step that led to the playback position, unless the result is on show."""
        is_stepping = self.scene.step is not None and self.position > 0
        return self.run.step(self.position) if self.run and is_stepping else None

    @property
    def stopped(self) -> list[str]:
        """The titles of the stages whose fit was stopped before it converged."""
        return [it.title for it in (self.projection, self.model) if it and it.stopped]

    @property
    def awaits_verdict(self) -> bool:
        """Whether a run has ended short, and it is not yet known if it could converge."""
        run = self.run
        is_short = run and run.ending == Ending.LIMIT and run.needs_separable_points
        return bool(is_short) and self.solvable is None

    @property
    def complete(self) -> bool:
        if self.awaits_verdict or self.is_refining:
            return False
        if self.fitted is None:
            return not self.slice or bool(self.region_image and self.region_image.exact)
        is_exact = self.region_image is not None and self.region_image.exact
        return is_exact and self.predictions is not None and self.fitted.finished

    @cached_property
    def predicted(self) -> Indices | None:
        if not isinstance(self.result, Fitted):
            return None
        if self.sees_more:
            return self.result.predicted
        return self.result.model.classes[self.predictions.winners] if self.predictions else None

    def class_at(self, place: Floats) -> int | None:
        """Return the class predicted there, without ever waiting for an external model."""
        if self.fitted and not self.fitted.core.is_external:
            return int(self.fitted.predict(place[None])[0])
        return self.region_image.class_at(place) if self.region_image else None

    @cached_property
    def wrong(self) -> Mask | None:
        return None if self.predicted is None else self.predicted != self.sample.y
