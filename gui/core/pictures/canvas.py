"""The main picture: a scene's points over what is known about them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .annotations import annotated_pixels, annotation_marks
from .layers import LAYERS, CanvasContext, handles
from .layers.layer import Layer
from .layers.points import marker_areas, marker_radius, point_marks, sized
from .layers.readouts import LEGEND
from .legend import mark_entries, point_entries
from .notice import notice
from .picture import Label, Mark, Markers, Picture, Symbol, thinning
from .text import Rich, plain

_GRID_DEPTH, _LINES_DEPTH = -99, -50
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
    """Return the scene's picture. The analysis may lag the scene; the points never do."""
    layers = [layer for layer in LAYERS if layer.is_shown(scene)]
    sliced = analysis.slice if analysis else None
    points = point_marks(scene, marker_radius(len(scene.dataset), frame), sliced)
    stack: list[tuple[int, Mark]] = [(0, it) for it in sized(points, marker_areas(scene, analysis))]
    stack += ((_GRID_DEPTH, mark) for mark in below)
    footnote: list[Rich] = []
    explained: list[Mark] = []
    first = edits.activate_pane(scene, 0)
    if analysis:
        context = CanvasContext(scene, frame, analysis, probe)
        for layer in layers:
            own = layer_marks(layer, context)
            stack += own
            if scene.active == 0 or not layer.is_shown(first):  # else the first legend has it
                explained += (mark for _, mark in own)
            footnote += layer.footnote(context)
        if interactive and (grips := [h.place for h in handles(context) if h.is_drawn]):
            symbols = Symbol("paper", 7.5), Symbol("accent", 6.5, hollow=True, line=3)
            which = np.arange(2 * len(grips)) // len(grips)
            rings = Markers(np.array(grips * 2), symbols, which, meaning="handle to drag")
            above = [rings, *above]
            explained += [rings] if scene.active == 0 else []
    marks = [mark for _, mark in sorted(stack, key=lambda entry: entry[0])]
    if len(scene.panes) > 1 and min(frame.width, frame.height) < _ROOM_FOR_LABELS:
        marks = [mark for mark in marks if not isinstance(mark, Label)]
    legend = point_entries(scene) if scene.active == 0 else []
    legend += mark_entries(scene, analysis, explained)
    has_legend = LEGEND in layers and len(scene.dataset) and legend
    return Picture(
        frame,
        [*marks, *annotation_marks(scene, probe), *above],
        scene.axis_names,
        legend if has_legend else (),
        plain(sentence) if analysis and (sentence := notice(analysis)) else (),
        keep_clear=_pixels_to_keep_clear(scene, frame, interactive) if has_legend else None,
        footnote=footnote,
    )


def layer_marks(layer: Layer, context: CanvasContext) -> list[tuple[int, Mark]]:
    """Return a layer's marks, each with its depth."""
    found: list[tuple[int, Mark]] = []
    if layer.lines and layer in (computed := context.analysis.computed):
        found.append((min(layer.depth, _LINES_DEPTH), layer.lines(computed[layer])))
    for mark in layer.marks(context):
        found.append(
            (layer.depth, replace(mark, gives_way=True) if isinstance(mark, Label) else mark)
        )
    return found


def _pixels_to_keep_clear(scene: Scene, frame: Frame, interactive: bool) -> Floats:
    """Return the pixels of the points, the pinned probe and the annotations."""
    points = scene.points[thinning(len(scene.dataset), 2000)] if interactive else scene.points
    points = points if scene.pinned is None else np.vstack([points, scene.pinned])
    return np.concatenate([frame.to_pixels(points), *annotated_pixels(scene, frame)])
