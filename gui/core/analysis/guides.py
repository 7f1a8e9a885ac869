"""Further lines over a model's picture: cells, margins, splits, the truth, and resamples."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.geometry.lines import joined
from algorithms.models.abilities import HasMargins, HasSplits, ScoresGrids
from algorithms.progress import checkpoint
from algorithms.regions.contours import contours, on_lattice
from algorithms.regions.grid import Grid
from algorithms.regions.knn.voronoi import voronoi_cells

from .analysis import Analysis
from .generating import generator_of, true_line, truth_of
from .pipeline import Fitted, Sample, fit, fit_curve
from .region_image import curve_line, in_data, rough_boundary

RESAMPLES = 20
_PACE = 0.3  # seconds


def with_guides(analysis: Analysis) -> Analysis:
    """Each under the name of its layer."""
    guides = dict(_guides(analysis))
    if analysis.fitted and analysis.scene.pane.shows("cells"):
        frame = analysis.frame
        grid = analysis.fitted.model_grid(Grid.over(frame.extent, frame.shape))
        try:
            if (cells := voronoi_cells(analysis.fitted.model, grid)) is not None:
                guides["cells"] = in_data(cells, frame.extent, grid.shape)
        except NoModel as problem:
            return replace(analysis, guides=guides, problem=str(problem))
    return replace(analysis, guides=guides)


def _guides(analysis: Analysis) -> Iterator[tuple[str, Floats]]:
    scene, frame, fitted = analysis.scene, analysis.frame, analysis.fitted
    shows, extent = scene.pane.shows, frame.extent
    if shows("truth") and (recipe := scene.known_recipe):
        yield "truth", true_line(truth_of(recipe), extent)
    if fitted is None:
        return
    core = fitted.core
    if shows("margins") and isinstance(core, HasMargins) and len(core.classes) == 2:
        yield "margins", contours(partial(_margin_scores, fitted, core), extent, [-1, 1], 120)
    if shows("splits") and isinstance(core, HasSplits):
        (x0, y0), (x1, y1) = fitted.scaling.apply(np.reshape(extent, (2, 2)).T)
        yield "splits", fitted.scaling.undo(core.splits((x0, x1, y0, y1)))
    if analysis.update:
        assert analysis.run
        yield "before", rough_boundary(fitted.at_step(analysis.run.step - 1), frame)


def _margin_scores(fitted: Fitted, core: HasMargins, xs: Floats, ys: Floats) -> Floats:
    if isinstance(core, ScoresGrids) and not fitted.terms:
        grid = fitted.model_grid(Grid(xs, ys))
        return next(core.duels(grid.xs, grid.ys))[2]
    return on_lattice(lambda Q: core.margin_scores(fitted.features(Q)))(xs, ys)


def with_resamples(analysis: Analysis) -> Iterator[Analysis]:
    """Slow fits are shown as they come."""
    lines, due = list[Floats](), time.monotonic() + _PACE

    def so_far(is_all: bool) -> Analysis:
        guides = {**analysis.guides, "resamples": joined(lines)}
        return replace(analysis, guides=guides, resampled=is_all)

    for sample in _resamples(analysis):
        checkpoint()
        if time.monotonic() > due:
            yield so_far(is_all=False)
            due = time.monotonic() + _PACE
        with suppress(NoModel):
            if (pane := analysis.scene.pane).fits_curve:
                lines.append(curve_line(fit_curve(sample, pane), analysis.frame))
            elif not (fitted := fit(sample, pane)).core.stopped:
                lines.append(rough_boundary(fitted, analysis.frame, shrink=2))
            else:
                problem = "Resamples whose fit did not converge are not drawn."
                analysis = replace(analysis, problem=problem)
    yield so_far(is_all=True)


def _resamples(analysis: Analysis) -> Iterator[Sample]:
    """Fresh from the generator where there is one; otherwise drawn with replacement."""
    training, seed = analysis.sample.training, analysis.scene.resample or 0
    recipe, count = analysis.scene.dataset.recipe, len(training.y)
    for number in range(seed * RESAMPLES, (seed + 1) * RESAMPLES):
        if recipe:
            X, y = generator_of(recipe).sample(count, 2 + number)
            yield replace(training, X=X.take(training.columns, axis=1), y=y)
        else:
            rows = np.sort(np.random.default_rng(number).integers(max(count, 1), size=count))
            yield training.where(rows)
