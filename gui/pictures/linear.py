"""What a linear model adds to the canvas: w, the means and their axis, and the last update."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from algorithms.arrays import Floats
from algorithms.classifiers.abilities import LinearClassifier, Projects
from algorithms.geometry.lines import joined, linear_boundary, visible_part
from gui.model.analysis import Analysis
from gui.model.view import Frame

from .palette import CROSS, Colour
from .picture import Arrow, Label, Lines, Mark, Markers, Symbol
from .text import Rich, maths, plain

_ARROW_LENGTH = 0.11  # of the frame's height
_MOST_ARROWS = 4  # classes; with more, the arrows would hide the picture


def linear_marks(analysis: Analysis, frame: Frame) -> Iterator[Mark]:
    fitted, shows = analysis.fitted, analysis.scene.pane.shows
    if fitted is None or not isinstance(model := fitted.model, LinearClassifier):
        return
    if shows("means") and isinstance(model, Projects):
        means, axis = model.projection()
        means = fitted.scaling.undo(means)
        name = "projection axis" if len(means) == 2 else ""  # more classes bring enough labels
        yield from axis_marks(means.mean(axis=0), axis / fitted.scaling.deviation, frame, name)
        yield from mean_marks(means, model.classes)
    if shows("weights") and len(model.classes) <= _MOST_ARROWS:
        contests = fitted.scaling.raw_weights(model.contests())
        for i, j in combinations(range(len(contests)), 2):
            part = visible_part(contests[j, i], frame.extent, np.delete(contests[j], [i, j], 0))
            if part is not None:
                a, b = model.classes[[i, j]] + 1
                name = "*w" if len(contests) == 2 else f"*w_{{{b}}} − *w_{{{a}}}"
                w = contests[j, i, :2]
                yield from named_arrow(_foot(part, w, frame), w, maths(name), frame)


def _foot(line: Floats, w: Floats, frame: Frame) -> Floats:
    """Off the middle, where the points are, but with room for the arrow."""
    feet = line[0] + np.array([[0.25], [0.75], [0.5]]) * (line[1] - line[0])
    tips = frame.to_pixels(feet) + _on_screen(w, frame) * (_ARROW_LENGTH * frame.height + 24)
    fits = np.all((tips > 0) & (tips < [frame.width, frame.height]), axis=1)
    return np.asarray(feet[fits.argmax()])


def _on_screen(direction: Floats, frame: Frame) -> Floats:
    pixels = direction / np.abs(direction).max() / frame.unit
    return np.asarray(pixels / np.hypot(*pixels))


def named_arrow(
    start: Floats, direction: Floats, name: Rich, frame: Frame, colour: Colour = "ink"
) -> Iterator[Mark]:
    on_screen = _on_screen(direction, frame)
    end = start + on_screen * _ARROW_LENGTH * frame.height * frame.unit
    yield Arrow(start, end, colour, 2.4)
    x, y = on_screen
    yield Label(end, name, (0.5 - x / 2, 0.5 - y / 2), (8 * x, 6 * y), boxed=True)


def axis_marks(through: Floats, direction: Floats, frame: Frame, name: str) -> Iterator[Mark]:
    normal = direction[::-1] * [1, -1]
    if (ends := visible_part(np.r_[normal, -normal @ through], frame.extent)) is not None:
        yield Lines(ends, "accent", 1.6, dashed=True)
        lower, upper = ends[np.argsort(ends[:, 1])]
        if name:
            yield Label(lower + 0.1 * (upper - lower), plain(name, "accent"), boxed=True)


def mean_marks(means: Floats, classes: np.ndarray) -> Iterator[Mark]:
    for mean, c in zip(means, classes.tolist(), strict=True):
        symbols = (
            Symbol("paper", 10.5, CROSS),
            Symbol(c, 8.5, CROSS),
            Symbol("ink", 8.5, CROSS, True),
        )
        yield Markers(np.array([mean] * 3), symbols, np.arange(3))
        yield Label(mean, maths(f"*m_{{{c + 1}}}"), (0, 1), (15, -9), boxed=True)


def playback_marks(analysis: Analysis, frame: Frame, radius: float) -> Iterator[Mark]:
    """The point that caused the update, and the line as it was before."""
    fitted, update = analysis.fitted, analysis.update
    if fitted is None or update is None:
        return
    before = fitted.scaling.raw_weights(update.before)
    old = joined(linear_boundary(before[:, None] - before[None], frame.extent))
    yield Lines(old, "ink", 2.2, 0.35, dashed=True)
    point = analysis.sample.training.X[update.row : update.row + 1]
    yield Markers(point, (Symbol("accent", radius + 11, hollow=True, line=4),))
    yield Label(point[0], maths("*x", "accent"), (0, 1), (radius + 13, -radius - 6), boxed=True)
