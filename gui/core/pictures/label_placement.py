"""Moves labels off the points, the legend and each other, for the screen and for exports alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Indices
from gui.core.document.view import Frame

from .picture import Label, Lines, Mark, Markers
from .typesetting import Typesetter

_CELL = 5  # pixels; the points are counted in squares of this side
_FEW_MARKERS = 16  # so many are kept clear of one by one, each at its own size
_LEADER_FROM = 22  # pixels; a label that has moved farther is tied to its place by a line

# The shifts that are tried, the shortest first.
_DISTANCES = np.array([4, 8, 13, 19, 26, 35, 46, 60, 78, 100, 130, 170, 220, 290, 380])
_TURNS = np.r_[0, np.outer(_DISTANCES, np.exp(2j * np.pi * np.arange(16) / 16)).ravel()]
_SHIFTS = np.array([_TURNS.real, _TURNS.imag])  # NumPy is slow along a last axis of two


def top_left(label: Label, size: Floats, frame: Frame) -> Floats | None:
    """Return the pixel at which a label of that size starts, or None if its place is not shown."""
    (x, y), (width, height) = frame.to_pixels(label.place).tolist(), size.tolist()
    if not (-1 <= x <= frame.width + 1 and -1 <= y <= frame.height + 1):
        return None
    x = min(max(x + label.offset[0] - width * label.anchor[0], 2), frame.width - width - 2)
    y = min(max(y + label.offset[1] - height * label.anchor[1], 2), frame.height - height - 2)
    return np.array([x, y])


def with_labels_placed(
    marks: Sequence[Mark], frame: Frame, setter: Typesetter, taken: Sequence[Floats]
) -> Iterator[Mark]:
    """Yield the marks, with each label that gives way at the nearest free place.

    `taken` holds further boxes to avoid, each as left, top, right and bottom. Where no place is
    free, a label takes the one that hides the least.
    """
    if not any(isinstance(mark, Label) and mark.gives_way for mark in marks):
        yield from marks
        return
    points = _PointCounts([it for it in marks if isinstance(it, Markers) and it.are_data], frame)
    boxes = np.vstack([np.empty((0, 4)), *taken, *_fixed_boxes(marks, frame, setter)])
    bounds = np.array([frame.width, frame.height])
    for mark in marks:
        if not (isinstance(mark, Label) and mark.gives_way):
            yield mark
            continue
        size = np.array(setter.size(mark.text))
        if (start := top_left(mark, size, frame)) is None:
            continue
        starts = np.minimum(np.maximum(start[:, None] + _SHIFTS, 2), (bounds - size - 2)[:, None])
        tried = _covered(mark, starts, size)
        best = int((points.counts(tried) + 1000 * _overlaps(tried, boxes)).argmin())
        boxes = np.concatenate([boxes, tried[None, :, best]])
        shift, place = starts[:, best] - start, frame.to_pixels(mark.place)
        if np.hypot(*shift) > _LEADER_FROM:
            yield from _leader(place, tried[:, best], frame)
        x, y = starts[:, best] - place
        yield replace(mark, anchor=(0, 0), offset=(x, y)) if best else mark


class _PointCounts:
    """Counts the points whose markers may reach into a box, from a table of running sums."""

    def __init__(self, marks: Sequence[Markers], frame: Frame) -> None:
        radius = max((symbol.radius for mark in marks for symbol in mark.symbols), default=0)
        self._reach = 1.3 * radius  # a triangle's corners stand out
        self._last = np.array([[frame.width], [frame.height]], np.intp) // _CELL + 2
        columns, rows = self._last[:, 0] + 2
        places = np.concatenate([np.empty((0, 2)), *(mark.points for mark in marks)])
        x, y = self._cells(frame.to_pixels(places).T)
        counts = np.bincount((y + 1) * columns + x + 1, minlength=rows * columns)
        counts = counts.reshape(rows, columns)
        counts[[1, -1]] = counts[:, [1, -1]] = 0  # those out of sight
        self._sums = counts.cumsum(axis=1, out=counts).cumsum(axis=0, out=counts)

    def counts(self, boxes: Floats) -> Indices:
        left, top = self._cells(boxes[:2] - self._reach)
        right, bottom = self._cells(boxes[2:] + self._reach) + 1
        sums = self._sums
        return np.asarray(
            sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        )

    def _cells(self, pixels: Floats) -> Indices:
        return np.asarray(np.minimum(np.fmax(pixels / _CELL + 1, 0), self._last), np.intp)


def _fixed_boxes(marks: Sequence[Mark], frame: Frame, setter: Typesetter) -> Iterator[Floats]:
    """Yield the boxes of the labels that stay, and of single markers such as means and handles."""
    for mark in marks:
        if isinstance(mark, Label) and not mark.gives_way:
            size = np.array(setter.size(mark.text))
            if (start := top_left(mark, size, frame)) is not None:
                yield _covered(mark, start[:, None], size).T
        elif isinstance(mark, Markers) and not mark.are_data and len(mark.points) <= _FEW_MARKERS:
            solid = [it.radius for it in mark.symbols if not it.hollow and it.opacity == 1]
            if solid:
                centres = frame.to_pixels(mark.points)
                yield np.hstack([centres - max(solid), centres + max(solid)])


def _covered(label: Label, starts: Floats, size: Floats) -> Floats:
    """Return what the label's plate, or else its letters, would cover, as 4 sides × starts."""
    margin = np.array([[4], [1]] if label.boxed else [[1], [-3]])
    return np.concatenate([starts - margin, starts + (size[:, None] + margin)])


def _overlaps(tried: Floats, boxes: Floats) -> Indices:
    left, top, right, bottom = boxes.T[:, :, None]
    meets = (tried[0] < right) & (tried[2] > left) & (tried[1] < bottom) & (tried[3] > top)
    return np.asarray(meets.sum(axis=0))


def _leader(place: Floats, box: Floats, frame: Frame) -> Iterator[Lines]:
    end = place.clip(box[:2], box[2:])
    if (length := np.hypot(*(end - place))) > 16:
        yield Lines(frame.to_data(np.array([place + (end - place) * 8 / length, end])), "muted")
