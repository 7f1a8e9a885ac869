"""Draws many markers quickly: each symbol is painted once, and copied to every point."""

from functools import lru_cache

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion

from algorithms.arrays import Floats, Indices
from algorithms.rows import unchanged_rows
from gui.core.document.view import Frame
from gui.core.pictures.palette import Palette
from gui.core.pictures.picture import Symbol
from gui.theme import paint_symbol

_SLICE = 8000  # markers a paint
_MOST_MENDS = 600


class Stamp:
    """Works in device pixels."""

    def __init__(self, symbols: tuple[Symbol, ...], colours: Palette, ratio: float) -> None:
        reach = max(s.radius * (1.5 if s.shape else 1) + s.line / 2 for s in symbols)
        self.side = 2 * int(np.ceil(reach * ratio - 0.5)) + 1
        self._sheet = QPixmap(self.side * len(symbols), self.side)
        self._sheet.fill(Qt.GlobalColor.transparent)
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        with QPainter(self._sheet) as painter:
            painter.scale(ratio, ratio)
            for index, symbol in enumerate(symbols):
                centre = QPointF(index + 0.5, 0.5) * (self.side / ratio)
                paint_symbol(painter, centre, symbol, colours)

    def press(self, painter: QPainter, pixels: Floats, which: Indices) -> None:
        for start in range(0, len(pixels), 4096):
            part = slice(start, start + 4096)
            self._fragments.resize(len(pixels[part]))
            table = self._fragments.ndarray()
            table[:] = 0, 0, 0, 0, self.side, self.side, 1, 1, 0, 1
            table[:, 0], table[:, 1] = pixels[part].T + 0.5
            table[:, 2] = which[part] * self.side
            painter.drawPixmapFragments(*self._fragments.drawargs(), self._sheet)  # type: ignore[call-arg]


stamp_for = lru_cache(maxsize=64)(Stamp)


class Crowd:
    """A transparent sheet of markers, on which only the places that changed are drawn again.

    A new sheet that would take too long is drawn over several paints, while the old one stands in.
    """

    def __init__(self, stamp: Stamp, frame: Frame) -> None:
        self.stamp, self.frame = stamp, frame
        self.sheet = QPixmap(*frame.shape[::-1])
        self.sheet.fill(Qt.GlobalColor.transparent)
        self._shown: tuple[Floats, Indices] = np.empty((0, 2)), np.empty(0, np.intp)
        self.draft: Crowd | None = None

    def showing(self, stamp: Stamp, frame: Frame, pixels: Floats, which: Indices) -> "Crowd":
        """This crowd mended, or its successor, or (with a `draft`) this one as it was."""
        if (stamp, frame) == (self.stamp, self.frame) and self._mend(pixels, which):
            self.draft = None
            return self
        draft = self.draft
        if not (
            draft and (stamp, frame) == (draft.stamp, draft.frame) and draft._begins(pixels, which)
        ):
            draft = self.draft = Crowd(stamp, frame)
        done = len(draft._shown[1])
        end = len(which) if len(which) - done <= 2 * _SLICE else done + _SLICE
        with QPainter(draft.sheet) as painter:
            stamp.press(painter, pixels[done:end], which[done:end])
        draft._shown = pixels[:end], which[:end]
        return draft if end == len(which) else self

    def _begins(self, pixels: Floats, which: Indices) -> bool:
        places, symbols = self._shown
        return np.array_equal(places, pixels[: len(places)]) and np.array_equal(
            symbols, which[: len(places)]
        )

    def _mend(self, pixels: Floats, which: Indices) -> bool:
        stayed, known = unchanged_rows(self._shown, (pixels, which))
        changed = np.concatenate([self._shown[0].compress(~stayed, 0), pixels.compress(~known, 0)])
        if len(changed) > _MOST_MENDS:
            return False
        if len(changed):
            near = np.flatnonzero(self._near(changed, pixels))
            if len(near) > _SLICE:
                return False
            region, side = QRegion(), self.stamp.side
            for x, y in changed.astype(int).tolist():
                region += QRect(x - side // 2, y - side // 2, side, side)
            with QPainter(self.sheet) as painter:
                painter.setClipRegion(region)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.fillRect(region.boundingRect(), Qt.GlobalColor.transparent)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                self.stamp.press(painter, pixels.take(near, axis=0), which[near])
        self._shown = pixels, which
        return True

    def _near(self, changed: Floats, pixels: Floats) -> np.ndarray:
        """Marks at least the points whose markers overlap a changed one's."""
        side, columns = self.stamp.side, self.sheet.width() // self.stamp.side + 8

        def cells(places: Floats) -> Indices:
            across, down = (places.T * (1 / (side + 0.01)) + 3).astype(np.intp)
            return np.asarray(down * columns + across)

        touched = np.zeros(columns * (self.sheet.height() // side + 8), bool)
        touched[
            cells(changed)[:, None] + np.add.outer([-columns, 0, columns], [-1, 0, 1]).ravel()
        ] = 1
        return touched[cells(pixels)]
