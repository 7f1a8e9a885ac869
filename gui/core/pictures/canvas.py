"""The main picture: a scene's points over what is known about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis, Hulls
from gui.core.document.document import Scene
from gui.core.document.view import Frame

from .instruments import CanvasContext, guide_marks, handles, instrument_marks
from .picture import Area, Label, Lines, Mark, Markers, Picture, Regions, Symbol, thinning
from .summary import notice
from .text import Rich, Run, Swatch, class_name, plain

_MANY_RINGS = 2500
_ROOM_FOR_LABELS = 260  # pixels


def canvas_picture(
    scene: Scene,
    frame: Frame,
    analysis: Analysis | None,
    probe: Floats | None,
    below: Sequence[Mark] = (),
    above: Sequence[Mark] = (),
    interactive: bool = False,
) -> Picture:
    """The analysis may lag the scene by a frame or more; the points never do."""
    shows, radius = scene.pane.shows, marker_radius(len(scene.dataset), frame)
    marks: list[Mark] = []
    if analysis and analysis.region_image:
        marks.append(Regions(analysis.region_image, shows("regions"), shows("boundary")))
    marks += below
    if analysis:
        marks += guide_marks(CanvasContext(scene, frame, analysis))
        if shows("hulls") and not scene.pane.fits_curve:
            marks += hull_marks(analysis.hulls)
    marks.append(point_marks(scene, radius))
    if analysis:
        if shows("mistakes") and analysis.wrong is not None:
            same_rows = len(analysis.scene.dataset) == len(scene.dataset)
            points = (scene if same_rows else analysis.scene).points
            wrong = points.take(analysis.sample.rows[analysis.wrong], axis=0)
            ring = Symbol("ink", radius * 1.75, hollow=True, line=min(radius / 3.6, 1.6))
            if len(wrong) > _MANY_RINGS:  # at full strength they would merge into one black patch
                ring = replace(
                    ring, line=max(ring.line * (_MANY_RINGS / len(wrong)), 0.06) // 0.02 * 0.02
                )
            marks.append(Markers(wrong, (ring,), name="mistakes"))
        context = CanvasContext(scene, frame, analysis, probe)
        is_cramped = len(scene.panes) > 1 and min(frame.width, frame.height) < _ROOM_FOR_LABELS
        marks += (m for m in instrument_marks(context) if not (is_cramped and isinstance(m, Label)))
        if interactive and (grips := [h.place for h in handles(context) if h.is_drawn]):
            symbols = Symbol("paper", 7.5), Symbol("accent", 6.5, hollow=True, line=3)
            marks += [Markers(np.array(grips), (symbol,)) for symbol in symbols]
    has_legend = shows("legend") and len(scene.dataset) and scene.active == 0  # one serves all
    return Picture(
        frame,
        [*marks, *above],
        scene.axis_names,
        _legend(scene, analysis) if has_legend else (),
        plain(sentence) if analysis and (sentence := notice(analysis)) else (),
        _emptiest_corner(scene, frame) if has_legend else (1, 0),
    )


def marker_radius(count: int, frame: Frame) -> float:
    """Smaller in a crowd or a small frame; in steps, so a new point seldom redraws the rest."""
    crowding = count * max(400_000 / (frame.width * frame.height), 1)
    steps = ((70, 6.5), (300, 5.5), (900, 4.2), (3000, 3.2), (10_000, 2.3), (40_000, 1.7))
    return next((radius for most, radius in steps if crowding <= most), 1.2)


def _emptiest_corner(scene: Scene, frame: Frame) -> tuple[int, int]:
    """For the legend: the first corner in which it would hide the fewest points."""
    data = scene.dataset
    x, y = frame.to_pixels(scene.points[thinning(len(data), 2000)]).T
    width = 60 + 8 * min(max(map(len, data.classes)), 28)
    height = 26 + 20 * (len(data.classes) + bool(data.test.any()))
    across, down = (x < width, x > frame.width - width), (y < height, y > frame.height - height)
    seen = (x > 0) & (x < frame.width) & (y > 0) & (y < frame.height)

    def hidden(corner: tuple[int, int]) -> int:
        return int(np.count_nonzero(across[corner[0]] & down[corner[1]] & seen))

    corners = (1, 0), (1, 1), (0, 0), (0, 1)
    return min(corners, key=hidden)


def point_marks(scene: Scene, radius: float) -> Markers:
    data = scene.dataset
    symbols = _class_symbols(len(data.classes), radius)
    return Markers(scene.points, symbols, 2 * data.y + data.test, name="points")


@lru_cache(maxsize=8)
def _class_symbols(classes: int, radius: float) -> tuple[Symbol, ...]:
    line = min(radius / 3, 1.7)
    return tuple(
        Symbol(c, radius, c, is_test, line) for c in range(classes) for is_test in (False, True)
    )


def closed(corners: Floats) -> Floats:
    return np.concatenate([corners, corners[:1]])


def hull_marks(hulls: Hulls) -> Iterator[Mark]:
    # With many classes the overlaps would only pile up into one dark patch.
    for shared in hulls.overlaps.values() if len(hulls.overlaps) <= 15 else ():
        if len(shared) > 2:
            yield Area(shared, "ink", 0.11 / len(hulls.overlaps) ** 0.5)
        elif len(shared) == 2:
            yield Lines(shared, "ink", 8, 0.25)
        elif len(shared):
            yield Markers(shared, (Symbol("muted", 4),))
    for class_number, corners in hulls.corners.items():
        yield Lines(closed(corners), class_number, 1.3)


def _legend(scene: Scene, analysis: Analysis | None) -> list[Rich]:
    data = scene.dataset
    entries = [class_name(data.classes, c) for c in np.flatnonzero(data.class_sizes()).tolist()]
    if scene.pane.fits_curve:
        entries = []
    if analysis and "truth" in analysis.guides:
        entries.append(
            plain("╌ true curve" if scene.pane.fits_curve else "╌ Bayes boundary", "good")
        )
    if scene.resample is not None:
        entries.append(plain("— resamples", "accent"))
    if data.test.any():
        entries.append((Swatch(0, hollow=True), Run("test point", "muted")))
    return entries
