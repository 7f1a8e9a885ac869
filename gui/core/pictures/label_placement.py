"""Moves labels off the points, the legend and each other, for the screen and for exports alike."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Indices, Mask
from gui.core.document.view import Frame

from .picture import Label, Lines, Mark, Markers
from .typesetting import Typesetter

Pair = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right and bottom, in pixels

PLATE_PADDING = 4, 1  # across and up, round a boxed label
_BOX_COST = 1000  # covering another label is as bad as covering this many points
_CELL = 5  # pixels; the points are counted in squares of this side
_FEW_MARKERS = 16  # so many are kept clear of one by one, each at its own size
_LEADER_FROM = 22  # pixels; a label that has moved farther is tied to its place by a line

# The shifts that are tried, the shortest first.
_DISTANCES = np.array([4, 8, 13, 19, 26, 35, 46, 60, 78, 100, 130, 170, 220, 290, 380])
_TURNS = np.r_[0, np.outer(_DISTANCES, np.exp(2j * np.pi * np.arange(16) / 16)).ravel()]
_SHIFTS = np.array([_TURNS.real, _TURNS.imag])[:, None]  # NumPy is slow along a last axis of two


def top_left(label: Label, size: Pair, frame: Frame) -> Pair | None:
    """Return the pixel at which a label of that size starts, or None if its place is not shown."""
    (x, y), (width, height) = frame.to_pixels(label.place).tolist(), size
    if not (-1 <= x <= frame.width + 1 and -1 <= y <= frame.height + 1):
        return None
    x = min(max(x + label.offset[0] - width * label.anchor[0], 2), frame.width - width - 2)
    y = min(max(y + label.offset[1] - height * label.anchor[1], 2), frame.height - height - 2)
    return x, y


def with_labels_placed(
    marks: Sequence[Mark], frame: Frame, setter: Typesetter, taken: Sequence[Box], kept: list[Pair]
) -> Iterator[Mark]:
    """Yield the marks, with each label that gives way at the nearest free place.

    `taken` holds further boxes to avoid. Where no place is free, a label takes the one that hides
    the least. If `kept` has a shift for each label, those serve instead; else it gets the new ones.
    """
    labels = [mark for mark in marks if isinstance(mark, Label)]
    if not any(label.gives_way for label in labels):
        yield from marks
        return
    boxes = {label: box for label in labels if (box := _covered(label, frame, setter))}
    movable = {label: box for label, box in boxes.items() if label.gives_way}
    if len(kept) != len(movable):
        fixed = [box for label, box in boxes.items() if not label.gives_way]
        fixed += *taken, *_solid(marks, frame)
        data = [it for it in marks if isinstance(it, Markers) and it.are_data]
        kept[:] = _best_shifts(list(movable.values()), fixed, _PointCounts(data, frame), frame)
    shifts = dict(zip(movable, kept, strict=True))
    for mark in marks:
        if not isinstance(mark, Label):
            yield mark
        elif mark in boxes:
            yield from _shifted(mark, boxes[mark], shifts.get(mark, (0, 0)), frame)


def _shifted(label: Label, box: Box, shift: Pair, frame: Frame) -> Iterator[Mark]:
    """Yield the label after a shift, and the line that ties it to its place if that is far."""
    if not any(shift):
        yield label
        return
    (x, y), (across, up) = frame.to_pixels(label.place).tolist(), _padding(label)
    left, top, right, bottom = (side + step for side, step in zip(box, shift * 2, strict=True))
    dx, dy = min(max(x, left), right) - x, min(max(y, top), bottom) - y
    if math.hypot(*shift) > _LEADER_FROM and (length := math.hypot(dx, dy)) > 16:
        ends = [(x + dx * share, y + dy * share) for share in (8 / length, 1)]
        yield Lines(frame.to_data(np.array(ends)), "muted")
    yield replace(label, anchor=(0, 0), offset=(left + across - x, top + up - y))


def _best_shifts(
    boxes: list[Box], fixed: list[Box], points: "_PointCounts", frame: Frame
) -> Iterator[Pair]:
    """Yield for each box in turn the shortest shift that hides the least, and stays in sight."""
    sides = np.reshape(boxes, (-1, 4)).T[:, :, None]
    least = np.minimum(-sides[:2], 0)
    most = np.maximum([frame.width - sides[2], frame.height - sides[3]], 0)
    shifts = np.minimum(np.maximum(_SHIFTS, least), most)
    tried = sides + np.concatenate([shifts, shifts])  # as 4 sides × boxes × shifts
    overlaps = _overlap(tried[:, None], np.reshape(fixed, (-1, 4)).T[:, :, None, None])
    cost = points.counts(tried) + _BOX_COST * overlaps.sum(axis=0)
    for index, own in enumerate(cost):
        best = own.argmin()
        yield tuple(shifts[:, index, best].tolist())
        cost[index + 1 :] += _BOX_COST * _overlap(tried[:, index + 1 :], tried[:, index, best])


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
        """Return the count for each box. The first axis holds the four sides."""
        left, top = self._cells(boxes[:2].reshape(2, -1) - self._reach)
        right, bottom = self._cells(boxes[2:].reshape(2, -1) + self._reach) + 1
        sums = self._sums
        counts = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return np.asarray(counts.reshape(boxes.shape[1:]))

    def _cells(self, pixels: Floats) -> Indices:
        return np.asarray(np.minimum(np.fmax(pixels / _CELL + 1, 0), self._last), np.intp)


def _solid(marks: Sequence[Mark], frame: Frame) -> Iterator[Box]:
    """Yield the boxes of single markers, such as means and handles."""
    for mark in marks:
        if isinstance(mark, Markers) and not mark.are_data and len(mark.points) <= _FEW_MARKERS:
            radii = [it.radius for it in mark.symbols if not it.hollow and it.opacity == 1]
            if reach := max(radii, default=0):
                for x, y in frame.to_pixels(mark.points).tolist():
                    yield x - reach, y - reach, x + reach, y + reach


def _covered(label: Label, frame: Frame, setter: Typesetter) -> Box | None:
    """Return what a label's plate, or else its letters, would cover if it did not move."""
    if (start := top_left(label, size := setter.size(label.text), frame)) is None:
        return None
    (x, y), (across, up) = start, _padding(label)
    return x - across, y - up, x + size[0] + across, y + size[1] + up


def _padding(label: Label) -> Pair:
    return PLATE_PADDING if label.boxed else (1, -3)


def _overlap(one: Floats, other: Floats) -> Mask:
    """Mark the boxes that overlap. The first axis of each array holds the four sides."""
    across = (one[0] < other[2]) & (one[2] > other[0])
    return np.asarray(across & (one[1] < other[3]) & (one[3] > other[1]))
