"""Works out one Analysis after another, reusing what the last edit left standing."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from algorithms.accelerated.best_weights import Pocket
from algorithms.errors import NoModel
from algorithms.geometry.separability import jointly_separable
from algorithms.models.abilities import LinearClassifier, Projects
from algorithms.regions import is_certified, regions_on
from algorithms.regions.grid import Grid
from algorithms.regions.knn.incremental import Change, predictions
from gui.core.document.document import Scene
from gui.core.document.view import Frame

from .analysis import Analysis, Hulls
from .error_curves import bare
from .generating import bayes_error, truth_of
from .guides import with_guides, with_resamples
from .pipeline import Fitted, Sample, fit_curve, fit_gradually
from .reduction import Inputs, evaluated, on_canvas, reduced, unplaced
from .region_image import preview_image, region_image_of, shades_of

_FIRST_PASSES = 0.02  # seconds of stepwise training before the first picture
_PATIENCE = 0.06  # a picture that is expected to take longer is preceded by a quick one
_MANY_POINTS = 5000
_MOST_EDGES = 16_000  # a boundary longer than this many pixels is drawn as a hairline


class Analyser:
    """Used from one thread at a time."""

    def __init__(self, most_edges: float = _MOST_EDGES, previews: bool = True) -> None:
        self._most_edges, self._previews = most_edges, previews
        self._last: Analysis | None = None
        self._last_fit: tuple[Sample, Fitted] | None = None
        self._base: Analysis | None = None  # the last one with nothing left to refine
        self._seconds_afresh = 0.0

    def analyse(self, source: Scene, frame: Frame) -> Iterator[Analysis]:
        """Yields better and better analyses; the last is complete."""
        try:
            scene, problem = on_canvas(source), ""
        except NoModel as failure:
            scene, problem = unplaced(source), str(failure)
        sample, last = Sample.of(scene.dataset, scene.view.axes), self._last
        same_points = last is not None and sample.same_points(last.sample)
        hulls = (
            last.hulls
            if last and same_points
            else Hulls.of(sample.training, last.hulls if last else None)
        )
        recipe = scene.known_recipe if scene.pane.shows("truth") else None
        best = bayes_error(truth_of(recipe)) if recipe else None
        reduction = None if problem else source.view.reduction
        projection = reduced(source.dataset, reduction).projection if reduction else None
        analysis = self._last = Analysis(
            source, scene, frame, sample, hulls, problem, bayes_error=best, projection=projection
        )
        if problem:
            yield analysis
            return
        if scene.wants_proof:
            _ = hulls.evidence  # here, and not on the GUI thread
        if scene.wants_principal_axes or issubclass(scene.pane.kind, Projects):
            _ = len(sample.training.y) and analysis.scatter  # likewise
        try:
            for better in self._fit_and_draw(analysis):
                yield (analysis := better)
        except NoModel as failure:
            yield with_guides(replace(self._last, problem=str(failure)))
            return
        if analysis.awaits_verdict and analysis.run:  # which may take far longer than the picture
            yield (analysis := replace(analysis, solvable=_solvable(analysis.run.trace.pocket)))
        if scene.resample is not None and not analysis.elsewhere:
            yield from with_resamples(analysis)

    def _fit_and_draw(self, analysis: Analysis) -> Iterator[Analysis]:
        sample, pane, earlier = analysis.sample, analysis.scene.pane, self._last_fit
        if pane.fits_curve:
            yield with_guides(replace(analysis, curve=fit_curve(sample, pane)))
            return
        if not (inputs := Inputs.of(analysis.source)).is_on(analysis.scene.view):
            found = evaluated(inputs, bare(pane))
            used = sample.where(np.isin(sample.rows, found.sample.rows))
            yield with_guides(replace(analysis, sample=used, elsewhere=found))
            return
        resumed = earlier[1] if earlier and sample.same_points(earlier[0]) else None
        seconds = _FIRST_PASSES if self._previews else np.inf
        for fitted in fit_gradually(sample, pane, seconds, resumed):
            self._last_fit = sample, fitted
            yield from self._draw(with_guides(self._at_playback_position(analysis, fitted)))

    def _draw(self, analysis: Analysis) -> Iterator[Analysis]:
        fitted, frame, base, pane = analysis.fitted, analysis.frame, self._base, analysis.scene.pane
        assert fitted is not None
        change, most_edges = _change(base, fitted), self._most_edges * frame.pixel_ratio
        Q = fitted.scaling.apply(analysis.sample.X)
        grid = fitted.model_grid(Grid.over(frame.extent, frame.shape))
        is_unbounded = not is_certified(fitted.model)
        if is_unbounded:  # its errors are known long before its pixels
            analysis = replace(analysis, predictions=predictions(fitted.model, Q))

        earlier = base.region_image if base and base.frame == frame else None
        shaded = pane.shows("shades") and pane.shows("regions")
        started, slow = time.perf_counter(), False
        if change and earlier and shaded == (earlier.shades is not None):
            image = change.regions(grid, earlier.image)
            shades = None if earlier.shades is None else change.regions(grid, earlier.shades, True)
        elif earlier and base and base.fitted is fitted:
            image, shades = earlier.image, shades_of(fitted, grid, pane)
        else:
            if slow := self._previews and (is_unbounded or self._expects_delay(analysis)):
                yield replace(analysis, region_image=preview_image(fitted, frame, pane, most_edges))
                if not fitted.finished:
                    return
            image, shades = regions_on(fitted.model, grid), shades_of(fitted, grid, pane)
            self._seconds_afresh = 0 if is_unbounded else time.perf_counter() - started
        region_image = region_image_of(fitted, image, frame.extent, most_edges)
        analysis = replace(analysis, region_image=replace(region_image, shades=shades))

        if change and base and base.predictions:
            analysis = replace(analysis, predictions=change.predictions(Q, base.predictions))
        elif not is_unbounded:
            if slow:
                yield analysis
            analysis = replace(analysis, predictions=predictions(fitted.model, Q))
        self._base = analysis
        yield analysis

    def _expects_delay(self, analysis: Analysis) -> bool:
        if analysis.fitted is None or isinstance(analysis.fitted.model, LinearClassifier):
            return False
        return self._seconds_afresh > _PATIENCE or len(analysis.sample.y) > _MANY_POINTS

    def _at_playback_position(self, analysis: Analysis, fitted: Fitted) -> Analysis:
        fitted = fitted.at_step(analysis.scene.step)
        if (run := fitted.stepwise) is None:
            return replace(analysis, fitted=fitted)
        solvable = None if run.converged or fitted.terms else analysis.hulls.solvable
        is_stepping = analysis.scene.step is not None and run.step > 0
        update = run.trace.update(run.step) if is_stepping else None
        return replace(analysis, fitted=fitted, update=update, solvable=solvable)


@lru_cache(maxsize=1)
def _solvable(points: Pocket) -> bool:
    return jointly_separable(points.Z[:, :-1], points.y)


def _change(base: Analysis | None, fitted: Fitted) -> Change | None:
    if base is None or base.fitted is None:
        return None
    old, new = base.fitted.scaling, fitted.scaling
    if not (np.array_equal(old.mean, new.mean) and np.array_equal(old.deviation, new.deviation)):
        return None
    return Change.between(base.fitted.model, fitted.model)
