"""Works out one Analysis after another, reusing what the last edit left standing."""

import time
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.arrays import Extent, Floats
from algorithms.classifiers.abilities import LinearClassifier
from algorithms.classifiers.base import NoModel
from algorithms.geometry.lines import joined, linear_boundary
from algorithms.regions import regions_on, shades_on
from algorithms.regions.boundary import edge_pixels, trace_boundary
from algorithms.regions.cells import voronoi_cells
from algorithms.regions.grid import Grid, Image
from algorithms.regions.reuse import Change, predictions

from .analysis import Analysis, Hulls, Painting
from .document import Scene
from .pipeline import Fitted, Sample, fit_gradually
from .view import Frame

_FIRST_PASSES = 0.02  # seconds of stepwise training before the first picture
_PATIENCE = 0.06  # a picture that is expected to take longer is preceded by a quick one
_QUICK_PIXELS = 12_000
_MOST_EDGES = 16_000  # a boundary longer than this many pixels is drawn as a hairline


class Analyst:
    """Used from one thread at a time."""

    def __init__(self, most_edges: float = _MOST_EDGES, previews: bool = True) -> None:
        self._most_edges, self._previews = most_edges, previews
        self._last: Analysis | None = None
        self._last_fit: tuple[Sample, Fitted] | None = None
        self._base: Analysis | None = None  # the last one with nothing left to refine
        self._seconds_afresh = 0.0

    def analyse(self, scene: Scene, frame: Frame) -> Iterator[Analysis]:
        """Yields better and better analyses; the last is complete."""
        sample, last = Sample.of(scene.dataset, scene.view.axes), self._last
        same_points = last is not None and sample.same_points(last.sample)
        hulls = (
            last.hulls
            if last and same_points
            else Hulls.of(sample.training, last.hulls if last else None)
        )
        analysis = self._last = Analysis(scene, frame, sample, hulls)
        if scene.wants_proof:
            _ = hulls.evidence  # here, and not on the GUI thread
        earlier = self._last_fit
        resumed = earlier[1] if earlier and sample.same_points(earlier[0]) else None
        seconds = _FIRST_PASSES if self._previews else np.inf
        try:
            for fitted in fit_gradually(sample, scene.pane, seconds, resumed):
                self._last_fit = sample, fitted
                yield from self._draw(_at_playback_position(analysis, fitted))
        except NoModel as problem:
            yield replace(analysis, problem=str(problem))

    def _draw(self, analysis: Analysis) -> Iterator[Analysis]:
        fitted, frame, base = analysis.fitted, analysis.frame, self._base
        assert fitted is not None
        change = _change(base, fitted)
        Q = fitted.scaling.apply(analysis.sample.X)
        grid = fitted.model_grid(Grid.over(frame.extent, frame.shape))

        earlier = base.painting if change and base and base.frame == frame else None
        shaded = analysis.scene.pane.shows("shades") and analysis.scene.pane.shows("regions")
        started, slow = time.perf_counter(), False
        if change and earlier and (earlier.shades is not None or not shaded):
            image = change.regions(grid, earlier.image)
            shades = (
                change.regions(grid, earlier.shades, True)
                if shaded and earlier.shades is not None
                else None
            )
        else:
            if slow := self._previews and self._expects_delay(analysis):
                yield replace(analysis, painting=_quick_painting(fitted, frame, shaded))
            image, shades = (
                regions_on(fitted.model, grid),
                shades_on(fitted.model, grid) if shaded else None,
            )
            if not isinstance(fitted.model, LinearClassifier):
                self._seconds_afresh = time.perf_counter() - started
        painting = _painting(fitted, image, frame.extent, self._most_edges * frame.pixel_ratio)
        analysis = _with_cells(replace(analysis, painting=replace(painting, shades=shades)), grid)

        if change and base and base.predictions:
            analysis = replace(analysis, predictions=change.predictions(Q, base.predictions))
        else:
            if slow:
                yield analysis
            analysis = replace(analysis, predictions=predictions(fitted.model, Q))
        self._base = analysis
        yield analysis

    def _expects_delay(self, analysis: Analysis) -> bool:
        if analysis.fitted is None or isinstance(analysis.fitted.model, LinearClassifier):
            return False
        return self._seconds_afresh > _PATIENCE or len(analysis.sample.y) > 5000


def _painting(
    fitted: Fitted, image: Image, extent: Extent, most_edges: float = np.inf, exact: bool = True
) -> Painting:
    boundary: Floats | None
    if isinstance(fitted.model, LinearClassifier):
        contests = fitted.scaling.raw_weights(fitted.model.contests())
        boundary = joined(linear_boundary(contests, extent))
    elif (boundary := trace_boundary(image, most_edges)) is not None:
        boundary = _in_data(boundary, extent, image.shape)
    edges = edge_pixels(image) if boundary is None else None
    return Painting(image, fitted.model.classes, extent, boundary, edges, exact)


def _in_data(pixels: Floats, extent: Extent, shape: tuple[int, ...]) -> Floats:
    x0, x1, y0, y1 = extent
    return np.asarray(pixels * np.divide([x1 - x0, y1 - y0], shape[::-1]) + [x0, y0])


def _quick_painting(fitted: Fitted, frame: Frame, shaded: bool) -> Painting:
    shrink = np.sqrt(_QUICK_PIXELS / (frame.width * frame.height))
    shape = (int(frame.height * shrink) + 1, int(frame.width * shrink) + 1)
    grid = fitted.model_grid(Grid.over(frame.extent, shape))
    painting = _painting(fitted, regions_on(fitted.model, grid), frame.extent, exact=False)
    return replace(painting, shades=shades_on(fitted.model, grid) if shaded else None)


def _with_cells(analysis: Analysis, grid: Grid) -> Analysis:
    try:
        wanted = analysis.scene.pane.shows("cells")
        cells = voronoi_cells(analysis.fitted.model, grid) if wanted and analysis.fitted else None
    except NoModel as problem:
        return replace(analysis, problem=str(problem))
    if cells is None:
        return analysis
    return replace(analysis, cells=_in_data(cells, analysis.frame.extent, grid.shape))


def _at_playback_position(analysis: Analysis, fitted: Fitted) -> Analysis:
    fitted = fitted.at_step(analysis.scene.step)
    if (run := fitted.stepwise) is None:
        return replace(analysis, fitted=fitted)
    is_stepping = analysis.scene.step is not None and run.step > 0
    return replace(
        analysis,
        fitted=fitted,
        update=run.trace.update(run.step) if is_stepping else None,
        solvable=None if run.converged else analysis.hulls.solvable,
    )


def _change(base: Analysis | None, fitted: Fitted) -> Change | None:
    if base is None or base.fitted is None:
        return None
    old, new = base.fitted.scaling, fitted.scaling
    if not (np.array_equal(old.mean, new.mean) and np.array_equal(old.deviation, new.deviation)):
        return None
    return Change.between(base.fitted.model, fitted.model)
