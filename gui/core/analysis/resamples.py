"""Fits to other samples, which show how much a model depends on the points that it saw."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import NoModel
from algorithms.geometry.lines import joined
from algorithms.progress import checkpoint

from .analysis import Analysis
from .generating import generator_of
from .pipeline import fit
from .region_image import outline
from .sample import Sample

RESAMPLES = 20
_PACE = 0.3  # seconds


def resampled_outlines(analysis: Analysis) -> Iterator[Floats]:
    """Yield the fits' boundaries or curves; slow ones as they come."""
    if analysis.sees_more:
        return
    lines, stopped, due = list[Floats](), 0, time.monotonic() + _PACE
    for sample in _resamples(analysis):
        checkpoint()
        if time.monotonic() > due:
            yield joined(lines)
            due = time.monotonic() + _PACE
        with suppress(NoModel):
            if (result := fit(sample, analysis.scene.spec)).core.stopped:
                stopped += 1
            else:
                lines.append(outline(result, analysis.frame, shrink=2))
    yield joined(lines)
    if stopped:
        raise NoModel(f"{stopped} of the resamples did not converge, and are not drawn.")


def _resamples(analysis: Analysis) -> Iterator[Sample]:
    """Yield fresh samples from the generator if there is one, or else draws with replacement."""
    training, seed = analysis.sample.training, analysis.scene.overlays.resample or 0
    recipe, count = analysis.scene.dataset.recipe, len(training.y)
    for number in range(seed * RESAMPLES, (seed + 1) * RESAMPLES):
        if recipe:
            X, y = generator_of(recipe).sample(count, 2 + number)
            yield replace(training, X=X.take(training.columns, axis=1), y=y)
        else:
            rows = np.sort(np.random.default_rng(number).integers(max(count, 1), size=count))
            yield training.where(rows)
