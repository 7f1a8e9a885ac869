"""The pixels and points at which this canvas's model and another's give different classes."""

from collections.abc import Iterator

import numpy as np

from gui.core.analysis.disagreement import Disagreement, HatchedArea

from ..palette import Colour
from ..picture import Lines, Mark, Markers, Symbol
from ..text import Rich, counted, percent, plain
from .context import CanvasContext
from .layer import Layer
from .points import marker_radius


def _hatched(area: HatchedArea, colour: Colour, width: float) -> Iterator[Mark]:
    if area.outline is None:  # so intricate that wide lines would be slow, and fill every gap
        yield Lines(area.hatching, colour)
    elif area.count:
        yield Lines(area.hatching, colour, width)
        thinned = np.interp(len(area.outline), [400, 2500], [width, 1])
        yield Lines(area.outline, colour, float(thinned))


def _marks(context: CanvasContext) -> Iterator[Mark]:
    scene, found = context.scene, context.analysis.disagreement
    if found and found.pixels:
        yield from _hatched(found.pixels.ties, "ink", 1)
        yield from _hatched(found.pixels.real, "accent", 2.4)
    if found and (points := found.points):
        same_rows = points.dataset_size == len(scene.dataset)
        places = scene.points[points.rows] if same_rows else points.places
        radius = 2.2 * marker_radius(len(scene.dataset), context.frame)
        real, ties = places[~points.is_tie], places[points.is_tie]
        yield Markers(
            ties,
            (Symbol("ink", 0.9 * radius, "diamond", hollow=True, line=radius / 8),),
            meaning="differ by a tie",
        )
        yield Markers(
            real,
            (Symbol("accent", radius, hollow=True, line=radius / 4.5),),
            meaning="models differ",
        )


def summary(context: CanvasContext) -> list[Rich]:
    """Return the lines that say how much of the view, and how many points, are concerned."""
    if (found := context.analysis.disagreement) is None:
        return []
    if found.problem:
        return [plain(f"{found.problem}, so there is nothing to compare.", "muted")]
    if not (found.pixels or found.points):
        return [plain("Comparing…", "muted")]
    exact = found.exact and found.frame == context.frame
    lines = [] if exact else [plain("Approximate, so far", "muted")]
    if len(context.scene.panes) > 2:
        lines.insert(0, plain(f"Against canvas {found.other_pane + 1}", bold=True))
    if real := _amount(found, ties=False):
        lines.append(plain("▨ Different: ", "accent", True) + plain(real))
    if ties := _amount(found, ties=True):
        lines.append(plain("▤ Ties: ", bold=True) + plain(ties))
    if not (real or ties):
        where = "everywhere in view" if found.pixels else "on every point"
        lines.append(plain(f"They agree {where}."))
    return lines


def _amount(found: Disagreement, ties: bool) -> str:
    """Return the share of the view and the number of points of one kind, or "" for none."""
    parts, pixels, points = [], 0, 0
    if found.pixels:
        area = found.pixels.ties if ties else found.pixels.real
        pixels = area.count
        parts.append(f"{percent(pixels, area.pixels.size)} of view")
    if found.points:
        points = int(np.count_nonzero(found.points.is_tie == ties))
        parts.append(counted(points, "point"))
    return ", ".join(parts) if pixels or points else ""


DISAGREEMENT = Layer(
    "disagreement",
    "Disagreement",
    "Shift+X",
    "Mark where this canvas's classifier and another's give different classes",
    on=False,
    applies=lambda scene: len(scene.panes) > 1 and scene.pane.has_classes,
    depth=-30,
    marks=_marks,
    footnote=summary,
    is_prominent=True,
)
