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

_BATCH = 8000  # markers drawn in one paint
_MOST_CHANGES = 600  # markers; with more, the whole image is drawn again


class SymbolAtlas:
    """A pixmap of symbols side by side, from which markers are copied. Units are device pixels."""

    def __init__(self, symbols: tuple[Symbol, ...], colours: Palette, ratio: float) -> None:
        reach = max(s.radius * (1 if s.shape == "circle" else 1.6) + s.line / 2 for s in symbols)
        self.side = 2 * int(np.ceil(reach * ratio - 0.5)) + 1
        self._pixmap = QPixmap(self.side * len(symbols), self.side)
        self._pixmap.fill(Qt.GlobalColor.transparent)
        self._fragments = PrimitiveArray(QPainter.PixmapFragment, 10)
        with QPainter(self._pixmap) as painter:
            painter.scale(ratio, ratio)
            for index, symbol in enumerate(symbols):
                centre = QPointF(index + 0.5, 0.5) * (self.side / ratio)
                paint_symbol(painter, centre, symbol, colours)

    def draw(self, painter: QPainter, pixels: Floats, which: Indices) -> None:
        for start in range(0, len(pixels), 4096):
            part = slice(start, start + 4096)
            self._fragments.resize(len(pixels[part]))
            table = self._fragments.ndarray()
            table[:] = 0, 0, 0, 0, self.side, self.side, 1, 1, 0, 1
            table[:, 0], table[:, 1] = pixels[part].T + 0.5
            table[:, 2] = which[part] * self.side
            painter.drawPixmapFragments(*self._fragments.drawargs(), self._pixmap)  # type: ignore[call-arg]


atlas_for = lru_cache(maxsize=64)(SymbolAtlas)


class MarkerCache:
    """A transparent image of many markers, in which only the places that changed are drawn again.

    A new image that would take too long is drawn over several paints. Meanwhile it is `pending`,
    and the old image is shown.
    """

    def __init__(self, atlas: SymbolAtlas, frame: Frame) -> None:
        self.atlas, self.frame = atlas, frame
        self.pixmap = QPixmap(*frame.shape[::-1])
        self.pixmap.fill(Qt.GlobalColor.transparent)
        self._shown: tuple[Floats, Indices] = np.empty((0, 2)), np.empty(0, np.intp)
        self.pending: MarkerCache | None = None

    def updated(
        self, atlas: SymbolAtlas, frame: Frame, pixels: Floats, which: Indices
    ) -> "MarkerCache":
        """Return the cache to paint: the old one, unless a new one has just been completed."""
        if (atlas, frame) == (self.atlas, self.frame) and self._redraw_changes(pixels, which):
            self.pending = None
            return self
        pending = self.pending
        is_same_view = pending and (atlas, frame) == (pending.atlas, pending.frame)
        if not (pending and is_same_view and pending._is_prefix_of(pixels, which)):
            pending = self.pending = MarkerCache(atlas, frame)
        done = len(pending._shown[1])
        end = len(which) if len(which) - done <= 2 * _BATCH else done + _BATCH
        with QPainter(pending.pixmap) as painter:
            atlas.draw(painter, pixels[done:end], which[done:end])
        pending._shown = pixels[:end], which[:end]
        return pending if end == len(which) else self

    def _is_prefix_of(self, pixels: Floats, which: Indices) -> bool:
        places, symbols = self._shown
        done = len(places)
        return np.array_equal(places, pixels[:done]) and np.array_equal(symbols, which[:done])

    def _redraw_changes(self, pixels: Floats, which: Indices) -> bool:
        if abs(len(which) - len(self._shown[1])) > _MOST_CHANGES:
            return False
        stayed, known = unchanged_rows(self._shown, (pixels, which))
        changed = np.concatenate([self._shown[0].compress(~stayed, 0), pixels.compress(~known, 0)])
        if len(changed) > _MOST_CHANGES:
            return False
        if len(changed):
            near = np.flatnonzero(self._near(changed, pixels))
            if len(near) > _BATCH:
                return False
            region, side = QRegion(), self.atlas.side
            for x, y in changed.astype(int).tolist():
                region += QRect(x - side // 2, y - side // 2, side, side)
            with QPainter(self.pixmap) as painter:
                painter.setClipRegion(region)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
                painter.fillRect(region.boundingRect(), Qt.GlobalColor.transparent)
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceOver)
                self.atlas.draw(painter, pixels.take(near, axis=0), which[near])
        self._shown = pixels, which
        return True

    def _near(self, changed: Floats, pixels: Floats) -> np.ndarray:
        """Return a mask of at least the points whose markers overlap a changed marker."""
        side, columns = self.atlas.side, self.pixmap.width() // self.atlas.side + 8

        def cells(places: Floats) -> Indices:
            across, down = (places.T * (1 / (side + 0.01)) + 3).astype(np.intp)
            return np.asarray(down * columns + across)

        touched = np.zeros(columns * (self.pixmap.height() // side + 8), bool)
        neighbours = np.add.outer([-columns, 0, columns], [-1, 0, 1]).ravel()
        touched[cells(changed)[:, None] + neighbours] = True
        return touched[cells(pixels)]
