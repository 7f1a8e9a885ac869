"""Works out one Analysis after another, reusing what the last edit left standing."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.errors import NoModel
from algorithms.geometry.separability import jointly_separable
from algorithms.models.linear import LinearClassifier
from algorithms.models.training_run import Ending
from algorithms.regions import has_fast_regions, regions_on
from algorithms.regions.grid import Grid
from algorithms.regions.knn.incremental import predictions
from algorithms.regions.knn.ranking import Ranking
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .analysis import Analysis
from .cache import Cache, cached
from .hulls import Hulls
from .layer_work import LayerWork
from .pipeline import fit_gradually
from .reduction import Inputs, evaluated, on_canvas, reduced, unplaced
from .region_image import (
    MOST_EDGES,
    coarse_images,
    panned_image,
    preview_image,
    region_image_of,
)
from .result import Fitted, Result
from .sample import Sample
from .slice import slice_of

_FIRST_PASSES = 0.02  # seconds of stepwise training before the first picture
_PATIENCE = 0.12  # a picture that is expected to take longer is preceded by a quick one
_MANY_POINTS = 5000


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
        self._most_edges, self._previews = most_edges, previews
        self._shown: list[LayerWork] = []
        self._last: Analysis | None = None
        self._last_result: Result | None = None
        self._last_step: tuple[Result, int | None, Result] | None = None
        self._base: Analysis | None = None  # the last one with an exact picture
        self._last_slice: Analysis | None = None
        self._seconds_afresh = 0.0
        self._ranking: Ranking | None = None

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
            try:
                if layer.compute and (value := layer.compute(analysis)) is not None:
                    computed[layer] = value
            except NoModel as failure:
                problem = str(failure)
        return replace(analysis, computed=computed, problem=problem)

    def _fit_and_draw(self, analysis: Analysis) -> Iterator[Analysis]:
        sample, scene, inputs = analysis.sample, analysis.scene, Inputs.of(analysis.source)
        if not inputs.is_on(scene.view):
            earlier = self._last_slice.result if self._last_slice else None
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
        frame, base = analysis.frame, self._base
        shade = next((layer.shade for layer in self._shown if layer.shade), None)
        most_edges = self._most_edges * frame.pixel_ratio
        if base and base.fitted is fitted and base.region_image:
            analysis = replace(analysis, predictions=base.predictions)
            if panned := panned_image(fitted, base.region_image, frame, most_edges, shade):
                self._base = replace(analysis, region_image=panned)
                yield self._base
                return
        change = fitted.changes_since(base.fitted if base else None)
        Q, pixels = fitted.scaling.apply(analysis.sample.X), Grid.over(frame.extent, frame.shape)
        grid, is_unbounded = fitted.model_grid(pixels), not has_fast_regions(fitted.rule)
        earlier = base.region_image if base and base.frame == frame else None
        is_known = earlier and base and base.fitted is fitted
        if fitted.core.is_external and self._previews and not is_known:
            for count, coarse in enumerate(coarse_images(fitted, frame)):
                if count == 2 and not analysis.predictions:  # there is a picture to look at by now
                    analysis = replace(analysis, predictions=predictions(fitted.rule, Q))
                yield replace(analysis, region_image=coarse)
        if is_unbounded and not analysis.predictions:  # its errors are known long before its pixels
            analysis = replace(analysis, predictions=predictions(fitted.rule, Q))

        started, is_slow = time.perf_counter(), False
        shades, before = None, base.fitted.rule if self._previews and base and base.fitted else None
        ranking = self._ranking = Ranking.between(before, fitted.rule, grid, self._ranking)
        if ranking:
            image, shades = ranking.regions(fitted.rule, bool(shade))
            analysis = replace(analysis, predictions=ranking.predictions(fitted.rule, Q))
        elif change and earlier and bool(shade) == (earlier.shades is not None):
            image, shades = change.regions(grid, earlier.image, earlier.shades)
        elif earlier and is_known:
            image, shades = earlier.image, earlier.shades if shade else None
        else:
            is_slow = self._previews and (is_unbounded or self._expects_delay(fitted))
            if is_slow:
                preview = preview_image(fitted, frame, most_edges, shade)
                yield replace(analysis, region_image=preview)
                if not fitted.finished:
                    return
            image = regions_on(fitted.rule, grid)
            self._seconds_afresh = 0 if is_unbounded else time.perf_counter() - started
        if shade and shades is None:
            shades = shade(fitted, pixels)
        regions = region_image_of(fitted, image, frame.extent, most_edges)
        analysis = replace(analysis, region_image=replace(regions, shades=shades))

        if change and base and base.predictions:
            analysis = replace(analysis, predictions=change.predictions(Q, base.predictions))
        elif not analysis.predictions:
            if is_slow:
                yield analysis
            analysis = replace(analysis, predictions=predictions(fitted.rule, Q))
        self._base = analysis
        yield analysis

    def _draw_slice(self, analysis: Analysis, fitted: Fitted) -> Iterator[Analysis]:
        sliced, frame = slice_of(analysis.source, fitted, analysis.sample), analysis.frame
        analysis, last = replace(analysis, slice=sliced), self._last_slice
        shade = next((it.shade for it in self._shown if it.shade), None)
        most_edges, regions = self._most_edges * frame.pixel_ratio, None
        pixels = Grid.over(frame.extent, frame.shape)
        if last and last.slice and (earlier := last.region_image):
            is_alike = last.frame == frame and bool(shade) == (earlier.shades is not None)
            if last.result is fitted and last.slice.plane.equals(sliced.plane):
                regions = panned_image(sliced.fitted, earlier, frame, most_edges, shade)
            elif is_alike and (change := sliced.fitted.changes_since(last.slice.fitted)):
                image, shades = change.regions(pixels, earlier.image, earlier.shades)
                regions = region_image_of(sliced.fitted, image, frame.extent, most_edges)
                regions = replace(regions, shades=shades)
        if regions is None:
            if self._previews and not has_fast_regions(sliced.fitted.rule):
                for coarse in coarse_images(sliced.fitted, frame):
                    yield replace(analysis, region_image=coarse)
                preview = preview_image(sliced.fitted, frame, most_edges, shade)
                yield replace(analysis, region_image=preview)
            image = regions_on(sliced.fitted.rule, pixels)
            regions = region_image_of(sliced.fitted, image, frame.extent, most_edges)
            shades = shade(sliced.fitted, pixels) if shade else None
            regions = replace(regions, shades=shades)
        self._last_slice = replace(analysis, region_image=regions)
        yield self._last_slice

    def _expects_delay(self, fitted: Fitted) -> bool:
        if isinstance(fitted.rule, LinearClassifier):
            return False
        return self._seconds_afresh > _PATIENCE or len(fitted.sample.y) > _MANY_POINTS


@cached(1)
def _is_separable_as_seen(fitted: Fitted) -> bool:
    """Return whether linear boundaries can part the training points as the core sees them."""
    X, y = fitted.examples(fitted.sample.training)
    return jointly_separable(X, fitted.core.classes.searchsorted(y))
