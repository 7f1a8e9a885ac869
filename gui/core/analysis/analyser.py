"""Works out one Analysis after another, reusing what the last edit left standing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.errors import NoModel
from algorithms.geometry.separability import jointly_separable
from algorithms.models.training_run import Ending
from algorithms.progress import checkpoint
from algorithms.regions import has_fast_regions
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .analysis import Analysis
from .cache import Cache, cached
from .hulls import Hulls
from .layer_work import LayerWork
from .pipeline import fit_gradually
from .reduction import Inputs, evaluated, on_canvas, reduced, unplaced
from .region_finder import RegionFinder
from .region_image import (
    MOST_EDGES,
    Shade,
)
from .result import Fitted, Result
from .sample import Sample
from .slice import Slice, slice_of

_FIRST_PASSES = 0.02  # seconds of stepwise training before the first picture


class Analyser:
    """Analyses the scenes of one pane, on one thread at a time."""

    def __init__(
        self,
        layers: Sequence[LayerWork],
        cache: Cache | None = None,
        most_edges: float = MOST_EDGES,
        previews: bool = True,
    ) -> None:
        self._layers, self._cache = layers, cache or Cache()
        self._finder, self._previews = RegionFinder(most_edges, previews), previews
        self._shown: list[LayerWork] = []
        self._last: Analysis | None = None
        self._last_result: Result | None = None
        self._last_step: tuple[Result, int | None, Result] | None = None
        self._last_slice: tuple[Fitted, Slice] | None = None

    def analyse(self, source: Scene, frame: Frame) -> Iterator[Analysis]:
        """Yield better and better analyses; the last is complete."""
        analyses = self._analyse(source, frame)
        return iter(lambda: self._cache.run(next, analyses, None), None)

    def _analyse(self, source: Scene, frame: Frame) -> Iterator[Analysis]:
        analysis = self._last = self._before_fitting(source, frame)
        if analysis.problem:
            yield analysis
            return
        self._shown = [layer for layer in self._layers if layer.is_shown(analysis.scene)]
        slow = [(layer, layer.refine) for layer in self._shown if layer.refine]
        try:
            for better in self._fit_and_draw(replace(analysis, is_refining=bool(slow))):
                yield (analysis := better)
        except NoModel as failure:
            yield self._with_layers(replace(self._last, problem=str(failure), failure=failure))
            return
        if analysis.awaits_verdict:  # which may take far longer than the picture
            assert isinstance(self._last_result, Fitted)
            analysis = replace(analysis, solvable=_is_separable_as_seen(self._last_result))
            yield analysis
        for layer, refine in slow:
            try:
                for value in refine(analysis):
                    analysis = replace(analysis, computed={**analysis.computed, layer: value})
                    yield analysis
            except NoModel as failure:
                analysis = replace(analysis, problem=str(failure))
        if slow:
            yield replace(analysis, is_refining=False)

    def _before_fitting(self, source: Scene, frame: Frame) -> Analysis:
        reduction, last = source.view.reduction, self._last
        try:
            scene, problem = on_canvas(source), ""
            projection = reduced(source.dataset, reduction).projection if reduction else None
        except NoModel as failure:
            scene, problem, projection = unplaced(source), str(failure), None
        sample = Sample.of(scene.dataset, scene.view.axes)
        if last and sample.same_points(last.sample):
            hulls = last.hulls
        else:
            hulls = Hulls.of(sample.training, last.hulls if last else None)
        return Analysis(
            source, scene, frame, sample, hulls, self._cache, problem, projection=projection
        )

    def _with_layers(self, analysis: Analysis) -> Analysis:
        computed, problem = dict[object, object](), analysis.problem
        for layer in self._shown:
            checkpoint()
            try:
                if layer.compute and (value := layer.compute(analysis)) is not None:
                    computed[layer] = value
            except NoModel as failure:
                problem = str(failure)
        return replace(analysis, computed=computed, problem=problem)

    def _fit_and_draw(self, analysis: Analysis) -> Iterator[Analysis]:
        sample, scene, inputs = analysis.sample, analysis.scene, Inputs.of(analysis.source)
        if not inputs.is_on(scene.view):
            earlier = self._last_slice[0] if self._last_slice else None
            found = evaluated(inputs, scene.spec, earlier)
            used = sample.where(np.isin(sample.rows, found.sample.rows))
            now = self._with_layers(replace(analysis, sample=used, result=found, sees_more=True))
            is_painted = any(layer.id in ("regions", "boundary") for layer in self._shown)
            yield from self._draw_slice(now, found) if is_painted else [now]
            return
        seconds = _FIRST_PASSES if self._previews else np.inf
        for result in fit_gradually(sample, scene.spec, seconds, self._last_result):
            self._last_result, run, solvable = result, result.run, None
            is_open = run and run.needs_separable_points and run.ending != Ending.CONVERGED
            if is_open and result.spec.terms == "linear":
                solvable = analysis.hulls.solvable
            now = replace(analysis, result=self._at_step(result, scene.step), solvable=solvable)
            now = self._with_layers(now)
            yield from self._draw(now, now.fitted) if now.fitted else [now]

    def _at_step(self, result: Result, step: int | None) -> Result:
        """Return the result at a step: as the same object as last time, so its pixels are kept."""
        if not self._last_step or self._last_step[:2] != (result, step):
            self._last_step = result, step, result.at_step(step)
        return self._last_step[2]

    def _draw(self, analysis: Analysis, fitted: Fitted) -> Iterator[Analysis]:
        finder, is_slow_at_pixels = self._finder, not has_fast_regions(fitted.rule)
        known = finder.known_predictions(fitted)
        for previews, image in enumerate(finder.images(fitted, analysis.frame, self._shade)):
            # A slow model's errors are known long before its pixels, but two pictures come first.
            is_due = image.exact or (is_slow_at_pixels and (previews >= 2 or not image.coarse))
            if is_due and not known:
                if image.exact and previews:  # they may take as long as the picture did
                    yield replace(analysis, region_image=image)
                known = finder.predictions(fitted)
            yield replace(analysis, region_image=image, predictions=known)

    def _draw_slice(self, analysis: Analysis, fitted: Fitted) -> Iterator[Analysis]:
        last = self._last_slice
        sliced = slice_of(analysis.source, fitted, analysis.sample, last[1] if last else None)
        if last and last[0] is fitted and last[1].plane.equals(sliced.plane):
            sliced = replace(sliced, fitted=last[1].fitted)  # so that its pixels are kept
        self._last_slice = fitted, sliced
        for image in self._finder.images(sliced.fitted, analysis.frame, self._shade):
            yield replace(analysis, slice=sliced, region_image=image)

    @property
    def _shade(self) -> Shade | None:
        return next((layer.shade for layer in self._shown if layer.shade), None)


@cached(1)
def _is_separable_as_seen(fitted: Fitted) -> bool:
    """Return whether linear boundaries can part the training points as the core sees them."""
    X, y = fitted.examples(fitted.sample.training)
    return jointly_separable(X, fitted.core.classes.searchsorted(y))
