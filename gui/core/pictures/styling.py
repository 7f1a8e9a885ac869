"""Applies an author's figure style to the picture of the canvas."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.geometry.lines import joined
from gui.core.document.figure_style import FigureStyle
from gui.core.document.view import Frame

from .picture import AXIS_MARGINS, Lines, Margins, Mark, Markers, Picture, Regions, Symbol

_CORNERS = {"top-left": (0, 0), "top-right": (1, 0), "bottom-left": (0, 1), "bottom-right": (1, 1)}
_EDGE, _LABEL = 4, 30  # pixels
_DOT_SPACING, _DOT_RADIUS = 6, 0.75


def margins_of(style: FigureStyle) -> Margins:
    if style.axes == "numbers":
        return AXIS_MARGINS
    left, bottom = (style.axes == "box" and label for label in (style.ylabel, style.xlabel))
    return _LABEL if left else _EDGE, _EDGE, _EDGE, _LABEL if bottom else _EDGE


def styled(picture: Picture, style: FigureStyle) -> Picture:
    picture = replace(
        picture,
        style=style,
        margins=margins_of(style),
        legend=() if style.legend == "none" else picture.legend,
        legend_corner=_CORNERS.get(style.legend, picture.legend_corner),
    )
    marks = list(picture.marks)
    if style.grid:
        tinted = (n + 1 for n, it in enumerate(marks) if isinstance(it, Regions) and it.filled)
        marks.insert(max(tinted, default=0), _grid(picture))
    if style.dots:
        marks = [part for mark in marks for part in _dotted(mark, picture.frame)]
    return replace(picture, marks=marks)


def _grid(picture: Picture) -> Lines:
    across, up = picture.axes()
    lines = [np.array([[x, up.low], [x, up.high]]) for x, _ in across.ticks]
    lines += [np.array([[across.low, y], [across.high, y]]) for y, _ in up.ticks]
    return Lines(joined(lines) if lines else np.empty((0, 2)), "muted", 0.8, 0.3)


def _dotted(mark: Mark, frame: Frame) -> Iterator[Mark]:
    """Yield the mark, or for tinted regions a lattice of dots in their classes' colours."""
    if not (isinstance(mark, Regions) and mark.filled):
        yield mark
        return
    image, size = mark.region_image.image, np.array([frame.width, frame.height])
    counts = np.maximum(size // _DOT_SPACING, 1)
    shares = np.stack(np.meshgrid(*((np.arange(n) + 0.5) / n for n in counts)), -1).reshape(-1, 2)
    columns, rows = (shares * image.shape[::-1]).astype(int).T
    symbols = tuple(Symbol(c, _DOT_RADIUS) for c in mark.region_image.classes.tolist())
    yield Markers(frame.to_data(shares * size), symbols, image[::-1][rows, columns].astype(np.intp))
    yield replace(mark, filled=False)
