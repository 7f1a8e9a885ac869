"""The main canvas: shows the session, and turns the mouse into gestures."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import (
    QEnterEvent,
    QFocusEvent,
    QInputEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from algorithms.arrays import Floats
from algorithms.geometry.lines import joined
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.document.view import Frame, multiples
from gui.core.pictures.canvas import canvas_picture
from gui.core.pictures.layers import Handle
from gui.core.pictures.layers.points import marker_radius
from gui.core.pictures.layers.probe import probe_marker
from gui.core.pictures.page import title_sheet
from gui.core.pictures.picture import CAPTIONED_MARGINS, Lines, Mark, Markers, Symbol
from gui.core.pictures.summary import title
from gui.core.pictures.surface import corners
from gui.core.pictures.text import plain
from gui.core.pictures.titles import classifier_title
from gui.core.pictures.typesetting import Typesetter
from gui.pane_analyser import PaneAnalyser
from gui.session import Session
from gui.tool_state import NO_ROWS
from gui.worker import jobs_held

from .toolbox import ANNOTATION_TOOLS, TOOLS
from .tools import DragHandle, Gesture, Pan, Press, handle_at
from .views import PictureView, SheetView, arrow_of

_Button, _Key = Qt.MouseButton, Qt.Key
_CTRL = Qt.KeyboardModifier.ControlModifier
_BY_KEYS = (
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
    Qt.FocusReason.ShortcutFocusReason,
)
_ONE_FRAME = 16  # ms that a moved point waits for its analysis, to be painted with it
_LATE = 0.15  # seconds after which an outdated picture is marked


def _is_shifted(event: QInputEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class Canvas(PictureView):
    def __init__(self, session: Session, index: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.session, self.index = session, index
        self._pane_analyser = session.pane_analysers[index]
        self._gesture: Gesture | None = None
        self._button = _Button.NoButton
        self.slide_zoom = 0.0  # while it is presented
        self._space_held = self._shows_focus = False
        self._pointer: Floats | None = None
        self._waiting_since: float | None = None
        self._last_seen = 0  # the id of an analysis, which must be free to go with its document
        self._soon = QTimer(self, singleShot=True)
        self._overdue = QTimer(self, singleShot=True, interval=int(_LATE * 1000) + 20)
        self._holding = QTimer(self, interval=30)
        self._soon.setTimerType(Qt.TimerType.PreciseTimer)
        self._holding.timeout.connect(lambda: self._gesture and self._gesture.hold())
        for timer in (self._soon, self._overdue):
            timer.timeout.connect(self.redraw)
        self._pane_analyser.analysed.connect(self._await_the_others)
        for pane_analyser in session.pane_analysers:
            pane_analyser.analysed.connect(partial(self._redraw_after, pane_analyser))
        session.changed.connect(self._redraw_soon)
        session.rested.connect(self.keep_cursor)
        session.gesture_ended.connect(self._redraw_soon)
        session.probed.connect(self._redraw_soon)
        session.tool_changed.connect(self._redraw_soon)
        self.caption = SheetView()
        self.caption.setParent(self)
        self.caption.setCursor(Qt.CursorShape.PointingHandCursor)
        self.caption.setToolTip("Click here to work on this canvas")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription(
            "Enter puts a probe down; arrow keys move it, and Enter clicks."
        )

    @jobs_held()
    def redraw(self) -> None:
        self._soon.stop()
        session = self.session
        if not (frame := session.frame) or self.index >= len(session.scene.panes):
            return
        scene = session.shown_on(self.index)
        analysis = None if session.conceals else self._pane_analyser.analysis
        below, above = list(self._grid(frame)), list(self._overlays(scene, frame))
        picture = canvas_picture(scene, frame, analysis, session.probe, below, above, True)
        if self._is_refining():
            footnote = [plain("Refining…", "accent", True), *picture.footnote]
            picture = replace(picture, footnote=footnote)
        self.caption.setVisible(compares := len(scene.panes) > 1)
        if compares:
            self._show_caption(scene, analysis)
            legend = picture.legend if self.slide_zoom else ()  # else the toolbar names the classes
            picture = replace(picture, margins=CAPTIONED_MARGINS, legend=legend)
        self.show_picture(picture, self.slide_zoom or 1, session.is_dragging)

    def _show_caption(self, scene: Scene, analysis: Analysis | None) -> None:
        zoom = self.slide_zoom or 1
        indent = CAPTIONED_MARGINS[0] if self.width() / zoom > 360 else 20
        text = title(analysis, brief=True) if analysis else classifier_title(scene)
        left = round(indent * zoom)
        self.caption.setGeometry(left, round(3 * zoom), self.width() - left, self.caption.height())
        room = (self.width() - left) / zoom - 8
        self.caption.show_sheet(title_sheet(text, Typesetter(self.caption.surface), room), zoom)

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        if frame := self.session.frame:
            middle = np.array([frame.width, frame.height]) / 2
            self.session.change_view(
                edits.look_at, frame.zoomed(factor, middle if about is None else about)
            )

    def _escape(self) -> None:
        if self._gesture:
            self.session.cancel_gesture()
            self._stop()
        elif len(self.session.tool.selection):
            self.session.tool.select(NO_ROWS)
        else:
            self.session.change_view(edits.clear_overlays)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._gesture:
            event.accept()  # no command may change the rows under a gesture
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(max(1 + event.value(), 0.1), self.pixel_at(event.position()))
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        button, inside = event.button(), self.plot.geometry().contains(event.position().toPoint())
        pans = button == _Button.MiddleButton or self._space_held
        draws = inside and button in (_Button.LeftButton, _Button.RightButton)
        if self._gesture:
            return
        self.setFocus()
        self._show_focus(False)
        if self.session.scene.active != self.index:
            self.session.change_view(edits.activate_pane, self.index)
        if not (pans or draws):
            return
        pixel = self.pixel_at(event.position())
        press = Press(self.session, pixel, button == _Button.RightButton, _is_shifted(event))
        self.session.begin_gesture(on_canvas=True)
        if not pans and not press.other and (handle := self._handle_at(pixel)):
            self._gesture = DragHandle(press, handle)
        else:
            self._gesture = (Pan if pans else TOOLS[self.session.tool.name].gesture)(press)
        self._button = button
        self._holding.start()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self.pixel_at(event.position())
        if self._gesture:
            self._gesture.move(pixel)
        elif not self._space_held:
            shapes = Qt.CursorShape
            self.setCursor(shapes.SizeAllCursor if self._handle_at(pixel) else shapes.CrossCursor)
        inside = self.plot.geometry().contains(event.position().toPoint())
        frame = self.session.frame
        self._pointer = pixel if inside else None
        self.session.hover(frame.to_data(pixel) if frame and inside else None)
        if TOOLS[self.session.tool.name].radius:
            self._redraw_soon()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._gesture and event.button() == self._button:
            self._gesture.release()
            self._stop()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Fingers, whose scrolling has phases, pan unless Ctrl is held."""
        phase, pointer = event.phase(), self.pixel_at(event.position())
        if phase == Qt.ScrollPhase.NoScrollPhase or event.modifiers() & _CTRL:
            if phase != Qt.ScrollPhase.ScrollMomentum:
                self.zoom(1.2 ** np.clip(event.angleDelta().y() / 120, -10, 10), pointer)
        elif (frame := self.session.frame) and not self._gesture and event.pixelDelta():
            moved = self.pixel_at(event.position() + event.pixelDelta()) - pointer
            ratio = np.divide(frame.shape[::-1], [frame.width, frame.height])  # as in `Pan`
            self.session.change_view(edits.look_at, frame.panned(np.round(moved * ratio) / ratio))

    def enterEvent(self, event: QEnterEvent) -> None:
        if not isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox):
            self.setFocus()  # so that Space pans, and does not press the last button clicked

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.session.hover(None)
        self._redraw_soon()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_focus(event.reason() in _BY_KEYS)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_focus(False)
        self._hold_space(False)
        self._stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space:
            self._hold_space(True)
        elif event.key() == _Key.Key_Escape:
            self._escape()
        elif (direction := arrow_of(event)) is not None and not self._gesture:
            self._nudge(direction * (10 if _is_shifted(event) else 1))
        elif event.key() in (_Key.Key_Return, _Key.Key_Enter) and not self._gesture:
            self._click_at_probe(other=_is_shifted(event))
        else:
            super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Space and not event.isAutoRepeat():
            self._hold_space(False)

    def _handle_at(self, pixel: Floats) -> Handle | None:
        """Return the handle at a pixel. The brush, the eraser and annotation tools find none."""
        session = self.session
        if session.tool.name in ANNOTATION_TOOLS:
            return None
        is_passive = TOOLS[session.tool.name].radius or session.scene.active != self.index
        return None if is_passive or session.conceals else handle_at(session, pixel)

    def keep_cursor(self) -> None:
        """Update the cursor's place, since the view can move under a pointer that stands still."""
        if self._pointer is not None and self.session.frame and not self._gesture:
            self.session.hover(self.session.frame.to_data(self._pointer))

    def _show_focus(self, on: bool) -> None:
        if self._shows_focus != on:
            self._shows_focus = on
            self._redraw_soon()

    def _hold_space(self, held: bool) -> None:
        self._space_held = held
        self.setCursor(Qt.CursorShape.OpenHandCursor if held else Qt.CursorShape.CrossCursor)

    def _nudge(self, direction: Floats) -> None:
        """Move the selection, or else a pinned probe, or else the view."""
        session, frame = self.session, self.session.frame
        if frame is None:
            return
        step = direction * [1, -1] * frame.grid_steps() / (1 if session.tool.snap else 10)
        if len(rows := session.tool.selection):
            session.edit("move points", edits.move_points, rows, session.shown.points[rows] + step)
        elif (probe := session.scene.pinned) is not None:
            session.change_view(edits.pin_probe, frame.rounded(probe + step))
        else:
            session.change_view(edits.look_at, frame.panned(-60 * np.sign(direction)))

    def _click_at_probe(self, other: bool) -> None:
        """Click at the probe, which is the keyboard's pointer. The first press puts it down."""
        session, frame = self.session, self.session.frame
        if frame is None:
            return
        if (probe := session.scene.pinned) is None:
            middle = frame.to_data(np.array([frame.width, frame.height]) / 2)
            session.change_view(edits.pin_probe, frame.rounded(middle, snap=True))
            session.message.emit("Arrow keys move the probe, and Enter clicks there.", False)
            return
        session.begin_gesture()
        press = Press(session, frame.to_pixels(probe), other, extend=False)
        TOOLS[session.tool.name].gesture(press).release()
        session.end_gesture()

    def _stop(self) -> None:
        if self._gesture:
            self._gesture = None
            self._holding.stop()
            self.session.end_gesture()
            self._redraw_soon()

    def _redraw_soon(self) -> None:
        has_moved = self.picture and self.picture.frame != self.session.frame
        frames = 2 if len(self.session.scene.panes) > 2 else 1  # their analyses take turns
        wait = _ONE_FRAME // 3 if has_moved else frames * _ONE_FRAME  # a view must keep up
        is_in_vain = has_moved and self._pane_analyser.seconds > wait / 1000
        if not self._soon.isActive():
            self._soon.start(wait if self._pane_analyser.worker.busy and not is_in_vain else 0)

    def _await_the_others(self) -> None:
        if not self._soon.isActive():
            self._soon.start(_ONE_FRAME)

    def _redraw_after(self, finished: PaneAnalyser) -> None:
        """Redraw if that is due, unless another canvas can join this paint in a moment."""
        others = (it for it in self.session.pane_analysers if it is not finished)
        if self._soon.isActive() and not any(it.is_imminent for it in others):
            self.redraw()

    def _grid(self, frame: Frame) -> Iterator[Mark]:
        if self.session.tool.snap:
            (x0, x1, y0, y1), (across, up) = frame.extent, frame.grid_steps()
            lines = [np.array([[x, y0], [x, y1]]) for x in multiples(across, x0, x1)]
            lines += [np.array([[x0, y], [x1, y]]) for y in multiples(up, y0, y1)]
            yield Lines(joined(lines), "muted", 1, 0.2)

    def _overlays(self, scene: Scene, frame: Frame) -> Iterator[Mark]:
        session = self.session
        if len(session.tool.selection):
            radius = marker_radius(len(session.scene.dataset), frame)
            ring = Symbol("accent", radius * 1.45, hollow=True, line=radius / 2.4)
            yield Markers(scene.points.take(session.tool.selection, 0), (ring,), name="selected")
        if len(session.scene.panes) > 1 and session.scene.active == self.index:
            yield Lines(corners(*frame.extent), "accent", 1.5 if self.slide_zoom else 4)
        if self._shows_focus:
            yield Lines(corners(*frame.extent), "ink", 4, dashed=True)
        if session.conceals and session.probe is not None:
            yield probe_marker(session.probe, "paper")
        if self._gesture:
            yield from self._gesture.marks()
        if (reach := TOOLS[session.tool.name].radius) and session.cursor is not None:
            yield Markers(session.cursor[None], (Symbol("muted", reach, hollow=True, line=1.2),))

    def _is_refining(self) -> bool:
        """Return whether to mark the picture as unfinished: it is coarse, or visibly late."""
        analysis, now = self._pane_analyser.analysis, time.monotonic()
        if self._pane_analyser.up_to_date or not self._pane_analyser.worker.busy:
            self._waiting_since = None
            return False
        region_image = analysis.region_image if analysis else None
        is_fresh = id(analysis) != self._last_seen and bool(analysis and analysis.complete)
        if self._waiting_since is None or is_fresh:
            self._waiting_since, self._last_seen = now, id(analysis)
            self._overdue.start()
        return bool(region_image and region_image.coarse) or now - self._waiting_since > _LATE
