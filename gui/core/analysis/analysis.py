"""Everything that is computed about a scene for one frame of the canvas."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np

from algorithms.accelerated.update_log import Update
from algorithms.arrays import Floats, Indices, Mask
from algorithms.geometry.hulls import are_apart, convex_hull, overlap
from algorithms.geometry.separability import jointly_separable
from algorithms.models.abilities import StepwiseClassifier
from algorithms.models.base import Model
from algorithms.polynomial import Polynomial
from algorithms.progress import checkpoint
from algorithms.projections import Projection
from algorithms.regions.knn.incremental import Predictions
from algorithms.scatter import Scatter
from gui.core.document.document import Scene
from gui.core.document.view import Frame

from .evaluation import Evaluation
from .evidence import Evidence, evidence
from .pipeline import Fitted, Sample
from .region_image import RegionImage


@dataclass(frozen=True, eq=False)
class Hulls:
    """Of the training points, by class number."""

    corners: dict[int, Floats]
    apart: dict[tuple[int, int], bool]
    overlaps: dict[tuple[int, int], Floats]  # of the pairs that are not apart

    @classmethod
    def of(cls, sample: Sample, earlier: "Hulls | None" = None) -> "Hulls":
        """Pairs whose hulls are as they were keep the earlier verdict."""
        corners = {int(c): convex_hull(sample.X.compress(sample.y == c, 0)) for c in sample.classes}
        known = earlier or cls({}, {}, {})
        same = {c for c in corners if np.array_equal(corners[c], known.corners.get(c, ()))}
        if same == corners.keys() == known.corners.keys():
            return known
        apart, overlaps = {}, {}
        for pair in combinations(corners, 2):
            checkpoint()
            a, b, is_known = corners[pair[0]], corners[pair[1]], same.issuperset(pair)
            apart[pair] = known.apart[pair] if is_known else are_apart(a, b)
            if not apart[pair]:
                overlaps[pair] = known.overlaps[pair] if is_known else overlap(a, b)
        return cls(corners, apart, overlaps)

    @cached_property
    def evidence(self) -> dict[tuple[int, int], Evidence]:
        """For the first three pairs; more would make an unreadable picture."""
        pairs = list(self.apart.items())[:3]
        return {(a, b): evidence(self.corners[a], self.corners[b], yes) for (a, b), yes in pairs}

    @cached_property
    def solvable(self) -> bool:
        """Whether some linear classifier gets every point right."""
        if len(self.corners) == 2 or not all(self.apart.values()):
            return all(self.apart.values())
        hulls = list(self.corners.values())
        y = np.arange(len(hulls)).repeat([len(hull) for hull in hulls])
        return jointly_separable(np.concatenate(hulls), y)


@dataclass(frozen=True, eq=False)
class Analysis:
    source: Scene  # as it was asked for
    scene: Scene  # as it is on the canvas: under a projection, its features are the components
    frame: Frame
    sample: Sample
    hulls: Hulls
    problem: str = ""  # why there is no model, or why a layer is missing
    fitted: Fitted | None = None  # as at the scene's playback position
    update: Update | None = None  # the one that led to that position
    solvable: bool | None = None  # asked only of a run that has not converged
    region_image: RegionImage | None = None
    predictions: Predictions | None = None  # for the sample's rows
    curve: Polynomial | None = None  # instead of a classifier
    guides: Mapping[str, Floats] = field(default_factory=dict)  # further lines, by name
    resampled: bool = False  # whether the guides hold every resample
    bayes_error: float | None = None
    projection: Projection | None = None
    elsewhere: Evaluation | None = None  # instead of `fitted`: a model that sees more than the axes

    @property
    def classifies(self) -> bool:
        return bool(self.fitted or self.elsewhere)

    @property
    def model(self) -> Model:
        """The model as it was fitted, or as it is set where there is no fit."""
        fitted = self.elsewhere.fitted if self.elsewhere else self.fitted
        return fitted.core if fitted else self.scene.pane.new_model()

    @property
    def scatter(self) -> Scatter:
        return self.sample.training.scatter

    @property
    def run(self) -> StepwiseClassifier | None:
        return self.fitted.stepwise if self.fitted else None

    @property
    def stopped(self) -> list[str]:
        """The titles of the steps whose fit was stopped before it converged."""
        steps = self.projection, self.model
        return [step.title for step in steps if step and step.stopped]

    @property
    def awaits_verdict(self) -> bool:
        """Whether a run has ended short, and it is not yet known if it could converge."""
        run = self.run
        return bool(run and run.finished and not run.converged and self.solvable is None)

    @property
    def complete(self) -> bool:
        if self.awaits_verdict:
            return False
        if (self.fitted or self.curve) and self.scene.resample is not None and not self.resampled:
            return False
        if self.fitted is None:
            return True
        exact = self.region_image is not None and self.region_image.exact
        return exact and self.predictions is not None and self.fitted.finished

    @cached_property
    def predicted(self) -> Indices | None:
        if self.elsewhere:
            return self.elsewhere.predicted
        if self.fitted is None or self.predictions is None:
            return None
        return self.fitted.model.classes[self.predictions.winners]

    @cached_property
    def wrong(self) -> Mask | None:
        return None if self.predicted is None else self.predicted != self.sample.y
