"""The main picture: a scene's points over what is known about them."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .annotations import annotation_marks
from .layers import LAYERS, CanvasContext, handles
from .layers.layer import Layer
from .layers.points import marker_areas, marker_radius, point_marks, sized
from .layers.readouts import LEGEND
from .picture import Label, Mark, Markers, Picture, Symbol, thinning
from .summary import notice
from .text import Rich, Run, Swatch, class_name, plain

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
    if analysis:
        context = CanvasContext(scene, frame, analysis, probe)
        for layer in layers:
            if layer.lines and layer in analysis.computed:
                stack.append(
                    (min(layer.depth, _LINES_DEPTH), layer.lines(analysis.computed[layer]))
                )
            stack += ((layer.depth, mark) for mark in layer.marks(context))
            footnote += layer.footnote(context)
        if interactive and (grips := [h.place for h in handles(context) if h.is_drawn]):
            symbols = Symbol("paper", 7.5), Symbol("accent", 6.5, hollow=True, line=3)
            above = [*(Markers(np.array(grips), (symbol,)) for symbol in symbols), *above]
    marks = [mark for _, mark in sorted(stack, key=lambda entry: entry[0])]
    if len(scene.panes) > 1 and min(frame.width, frame.height) < _ROOM_FOR_LABELS:
        marks = [mark for mark in marks if not isinstance(mark, Label)]
    has_legend = LEGEND in layers and len(scene.dataset) and scene.active == 0  # one serves all
    return Picture(
        frame,
        [*marks, *annotation_marks(scene, probe), *above],
        scene.axis_names,
        _legend(scene, layers) if has_legend else (),
        plain(sentence) if analysis and (sentence := notice(analysis)) else (),
        _emptiest_corner(scene, frame) if has_legend else (1, 0),
        footnote=footnote,
    )


def _emptiest_corner(scene: Scene, frame: Frame) -> tuple[int, int]:
    """Return the first corner in which the legend would hide the fewest points."""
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


def _legend(scene: Scene, layers: list[Layer]) -> list[Rich]:
    data = scene.dataset
    classes = np.flatnonzero(data.class_sizes()).tolist() if scene.pane.has_classes else []
    entries = [class_name(data.classes, c) for c in classes]
    entries += [layer.legend(scene) for layer in layers if layer.legend]
    if data.test.any():
        entries.append((Swatch(0, hollow=True), Run("test point", "muted")))
    return entries
