"""What the mouse does. A gesture lives from press to release, and changes data only by edits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats, Indices
from gui.core.document import edits
from gui.core.document.slice_position import slice_through
from gui.core.document.view import Frame
from gui.core.pictures.layers import Handle, handles
from gui.core.pictures.picture import Area, Lines, Mark
from gui.core.pictures.surface import corners
from gui.session import Session
from gui.tool_state import NO_ROWS

GRAB_RADIUS = 8
HANDLE_RADIUS = 11
BRUSH_RADIUS = 36
ERASER_RADIUS = 20
_JITTER = 3  # pixels that a hand moves during a click
_WOULD_LEAVE_GAPS = "A point added here would lack the other features. Shift+click adds it anyway."


@dataclass(frozen=True, eq=False)
class Press:
    session: Session
    pixel: Floats
    other: bool  # the right button
    extend: bool  # Shift

    @property
    def class_number(self) -> int:
        if not self.session.scene.pane.has_classes:
            return 0
        count = len(self.session.scene.dataset.classes)
        return (self.session.tool.current_class + self.other) % count


class Gesture:
    def __init__(self, press: Press) -> None:
        self.press, self.session = press, press.session
        self.pixel, self.has_moved = press.pixel, False
        self.start()

    @property
    def frame(self) -> Frame:
        assert self.session.frame
        return self.session.frame

    def place(self, pixels: Floats) -> Floats:
        """Return the coordinates that a point gets when it is put at these pixels."""
        return self.frame.rounded(self.frame.to_data(pixels), self.session.tool.snap)

    def add(self, text: str, pixels: Floats) -> bool:
        number, is_test = self.press.class_number, self.session.tool.draws_test_points
        return self.session.edit(text, edits.add_points, self.place(pixels), number, is_test)

    def move(self, pixel: Floats) -> None:
        self.has_moved = self.has_moved or np.hypot(*(pixel - self.press.pixel)) > _JITTER
        if self.has_moved:
            previous, self.pixel = self.pixel, pixel
            self.drag(previous)

    def start(self) -> None: ...

    def drag(self, previous: Floats) -> None: ...

    def hold(self) -> None:
        """Continue the gesture. This is called many times a second while the button is down."""

    def release(self) -> None: ...

    def marks(self) -> Iterator[Mark]:
        yield from ()


def rows_near(session: Session, start: Floats, end: Floats, radius: float) -> Indices:
    """Return the rows of the points within `radius` pixels of a stroke, nearest first."""
    assert session.frame
    x, y = session.frame.to_pixels(session.shown.points).T - start[:, None]
    dx, dy = end - start
    along = ((x * dx + y * dy) / (dx * dx + dy * dy or 1)).clip(0, 1)
    squares = (x - along * dx) ** 2 + (y - along * dy) ** 2
    rows = np.flatnonzero(squares <= radius**2)[::-1]  # of equals, the one on top
    return rows[np.argsort(squares[rows], kind="stable")]


def row_at(session: Session, pixel: Floats) -> Indices:
    return rows_near(session, pixel, pixel, GRAB_RADIUS)[:1]


class _DragRows(Gesture):
    """Moves rows with the mouse. The one that was grabbed is what snaps to the grid."""

    def grab(self, rows: Indices, held: Indices) -> None:
        points = self.session.shown.points
        self.rows, self.anchor = rows, points[held[0]]
        self.offsets = points[rows] - self.anchor
        self.grip = self.frame.to_pixels(self.anchor) - self.pixel

    def drag(self, previous: Floats) -> None:
        if len(self.rows) == 0:
            return
        places = self.place(self.pixel + self.grip) + self.offsets
        if not np.array_equal(places, self.session.shown.points[self.rows]):
            text = "move point" if len(self.rows) == 1 else "move points"
            self.session.edit(text, edits.move_points, self.rows, places)


class Move(_DragRows):
    """Drags a point and adds none, so that a stray click does no harm."""

    def start(self) -> None:
        self.rows = NO_ROWS if self.press.other else row_at(self.session, self.pixel)
        if len(self.rows):
            self.grab(self.rows, self.rows)


class AddOrMove(_DragRows):
    def start(self) -> None:
        held = NO_ROWS if self.press.other else row_at(self.session, self.pixel)
        self.is_new = len(held) == 0
        self.rows = NO_ROWS
        if self.is_new:
            if self._would_leave_gaps():
                self.session.message.emit(_WOULD_LEAVE_GAPS, False)
                return
            if not self.add("add point", self.pixel[None]):
                return
            held = np.array([len(self.session.scene.dataset) - 1])
        self.grab(held, held)
        if self.is_new:
            self.grip = np.zeros(2)

    def release(self) -> None:
        if self.is_new or self.has_moved:
            return
        if not self._would_leave_gaps():  # so that fast clicks in one place all count
            self.add("add point", self.pixel[None])
        elif self.session.scene.fit_on == "all":
            self.session.change_view(slice_through, int(self.rows[0]))

    def _would_leave_gaps(self) -> bool:
        scene = self.session.scene
        return len(scene.dataset.features) > 2 and not (self.press.extend or scene.view.reduction)


class Spray(Gesture):
    def start(self) -> None:
        self._random, self._owed = np.random.default_rng(), 0.0
        self._spray(3)

    def drag(self, previous: Floats) -> None:
        self._spray(np.hypot(*(self.pixel - previous)) / 14, previous)

    def hold(self) -> None:
        self._spray(0.6)

    def _spray(self, amount: float, previous: Floats | None = None) -> None:
        count, self._owed = divmod(self._owed + amount, 1)
        if count:
            along, spread, turn = self._random.random((3, int(count), 1))
            scatter = np.hstack([np.cos(2 * np.pi * turn), np.sin(2 * np.pi * turn)])
            pixels = self.pixel + BRUSH_RADIUS * np.sqrt(spread) * scatter
            if previous is not None:
                pixels += along * (previous - self.pixel)
            self.add("brush", pixels)


class Erase(Gesture):
    def start(self) -> None:
        self.drag(self.pixel)

    def drag(self, previous: Floats) -> None:
        if len(rows := rows_near(self.session, previous, self.pixel, ERASER_RADIUS)):
            self.session.edit("erase", edits.delete_points, rows)


class Select(_DragRows):
    def start(self) -> None:
        held, selection = row_at(self.session, self.pixel), self.session.tool.selection
        self.kept = selection if self.press.extend else NO_ROWS
        self.corner = None if len(held) else self.frame.to_data(self.pixel)
        if not (len(held) and held[0] in selection):
            self.session.tool.select(np.union1d(self.kept, held))
        if len(held):
            self.grab(self.session.tool.selection, held)

    def drag(self, previous: Floats) -> None:
        if self.corner is None:
            super().drag(previous)
            return
        (x0, y0), _, (x1, y1), *_ = self._box(self.corner)
        x, y = self.session.shown.points.T
        inside = (x >= x0) & (x <= x1) & (y >= y0) & (y <= y1)
        inside[self.kept] = True
        self.session.tool.select(np.flatnonzero(inside))

    def marks(self) -> Iterator[Mark]:
        if self.corner is not None:
            yield Area(self._box(self.corner), "accent", 0.1)
            yield Lines(self._box(self.corner), "accent")

    def _box(self, corner: Floats) -> Floats:
        return corners(*np.sort([corner, self.frame.to_data(self.pixel)], axis=0).T.ravel())


def handle_at(session: Session, pixel: Floats) -> Handle | None:
    if (context := session.context) is None:
        return None

    def distance(handle: Handle) -> float:
        return float(np.hypot(*(context.frame.to_pixels(handle.place) - pixel)))

    return min(
        (h for h in handles(context) if distance(h) <= HANDLE_RADIUS), key=distance, default=None
    )


class DragHandle(Gesture):
    def __init__(self, press: Press, handle: Handle) -> None:
        super().__init__(press)
        self.handle, self.grip = handle, self.frame.to_pixels(handle.place) - press.pixel

    def drag(self, previous: Floats) -> None:
        place = self.place(self.pixel + self.grip)
        if self.handle.undo_text:
            self.session.edit(self.handle.undo_text, self.handle.move, place)
        else:
            self.session.change_view(self.handle.move, place)


class PinProbe(Gesture):
    """Pins the probe at the pointer. The right button unpins it."""

    def start(self) -> None:
        self.drag(self.pixel)

    def drag(self, previous: Floats) -> None:
        self.session.change_view(
            edits.pin_probe, None if self.press.other else self.place(self.pixel)
        )


class Pan(Gesture):
    def drag(self, previous: Floats) -> None:
        # By whole device pixels, so that the pixels which stay in sight need not be found again.
        frame = self.frame
        ratio = np.divide(frame.shape[::-1], [frame.width, frame.height])
        start, end = np.round((np.array([previous, self.pixel]) - self.press.pixel) * ratio)
        self.session.change_view(edits.look_at, frame.panned((end - start) / ratio))
