"""Finds one picture of regions after another, each from as much of the last as still holds."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from algorithms.models.linear import LinearClassifier
from algorithms.regions import has_fast_regions, regions_on
from algorithms.regions.grid import Grid, Image
from algorithms.regions.knn.incremental import Predictions, predictions
from algorithms.regions.knn.ranking import Ranking
from gui.core.document.view import Frame

from .region_image import (
    RegionImage,
    Shade,
    coarse_images,
    panned_image,
    preview_image,
    region_image_of,
)
from .result import Fitted

_PATIENCE = 0.12  # seconds; a picture that is expected to take longer is preceded by a quick one
_MANY_POINTS = 5000


@dataclass(frozen=True, eq=False)
class _Exact:
    fitted: Fitted
    frame: Frame
    regions: RegionImage


class RegionFinder:
    """Finds the regions and the predictions of one pane's successive models."""

    def __init__(self, most_edges: float, previews: bool) -> None:
        self._most_edges, self._previews = most_edges, previews
        self._last: _Exact | None = None
        self._predicted: tuple[Fitted, Predictions] | None = None
        self._ranking: Ranking | None = None
        self._seconds_afresh = 0.0

    def images(self, fitted: Fitted, frame: Frame, shade: Shade | None) -> Iterator[RegionImage]:
        """Yield any previews, then the exact regions; of a slow, half-trained model, no more."""
        last, most_edges = self._last, self._most_edges * frame.pixel_ratio
        kept = last.regions if last and last.fitted is fitted else None
        if kept and (regions := panned_image(fitted, kept, frame, most_edges, shade)):
            self._last = _Exact(fitted, frame, regions)
            yield regions
            return
        pixels = Grid.over(frame.extent, frame.shape)
        grid = fitted.model_grid(pixels)
        if known := self._from_the_last(fitted, frame, grid, bool(shade)):
            image, shades = known
        else:
            if self._previews and self._expects_delay(fitted):
                if not has_fast_regions(fitted.rule):
                    yield from coarse_images(fitted, frame)
                yield preview_image(fitted, frame, most_edges, shade)
                if not fitted.finished:
                    return
            started = time.perf_counter()
            image, shades = regions_on(fitted.rule, grid), None
            self._seconds_afresh = (time.perf_counter() - started) * has_fast_regions(fitted.rule)
        if shade and shades is None:
            shades = shade(fitted, pixels)
        regions = replace(region_image_of(fitted, image, frame.extent, most_edges), shades=shades)
        self._last = _Exact(fitted, frame, regions)
        yield regions

    def known_predictions(self, fitted: Fitted) -> Predictions | None:
        """Return what `predictions` would, if that takes no work."""
        return self._predicted[1] if self._predicted and self._predicted[0] is fitted else None

    def predictions(self, fitted: Fitted) -> Predictions:
        """Return the classes of the sample's rows, for the model of the last call to `images`."""
        earlier, known = self._predicted or (None, None)
        Q = fitted.scaling.apply(fitted.sample.X)
        if self._ranking:
            found = self._ranking.predictions(fitted.rule, Q)
        elif known and (change := fitted.changes_since(earlier)):
            found = change.predictions(Q, known)
        else:
            found = predictions(fitted.rule, Q)
        self._predicted = fitted, found
        return found

    def _from_the_last(
        self, fitted: Fitted, frame: Frame, grid: Grid, is_shaded: bool
    ) -> tuple[Image, Image | None] | None:
        """Return the classes and any shades, if the last picture offers a quick way to them."""
        last = self._last
        before = last.fitted.rule if last and self._previews else None
        self._ranking = Ranking.between(before, fitted.rule, grid, self._ranking)
        if self._ranking:  # only the vote has changed
            return self._ranking.regions(fitted.rule, is_shaded)
        if last is None or last.frame != frame:
            return None
        if last.fitted is fitted:  # only the shading has changed
            return last.regions.image, None
        was_shaded = last.regions.shades is not None
        if was_shaded == is_shaded and (change := fitted.changes_since(last.fitted)):
            return change.regions(grid, last.regions.image, last.regions.shades)
        return None

    def _expects_delay(self, fitted: Fitted) -> bool:
        if isinstance(fitted.rule, LinearClassifier):
            return False
        is_large = self._seconds_afresh > _PATIENCE or len(fitted.sample.y) > _MANY_POINTS
        return is_large or not has_fast_regions(fitted.rule)
