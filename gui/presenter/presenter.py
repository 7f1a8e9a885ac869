"""Turns the window into a slide, and back."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QWidget

from gui.canvas.stage import Stage
from gui.talk import Talk

from .overlays import EdgeBar, Halo
from .slide import Slide

_EDGE = 0.07  # of the screen's height: where the pointer calls the bar up
_GREETING = 2.5  # seconds for which the bar shows at the start


class Presenter(Slide):
    """It borrows the stage from the head of `home`, and takes the place of `desk`."""

    def __init__(
        self,
        window: QMainWindow,
        desk: QWidget,
        home: QBoxLayout,
        stage: Stage,
        talk: Talk,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__(stage, talk)
        self._window, self._home, self._leave = window, home, actions["present"].trigger
        self.halo, self.bar = Halo(self), EdgeBar(self, actions)
        self._furniture = window.menuBar(), window.statusBar(), desk
        self._usual_state = window.windowState()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        window.addActions(list(actions.values()))  # their keys would go with the menu bar
        self.session.models_changed.connect(lambda: window.addActions(list(actions.values())))

    def begin(self) -> None:
        self._usual_state = self._window.windowState()
        self.stage.setParent(self)
        self.stage.lower()
        self._cover(True)
        self._window.windowHandle().installEventFilter(self)  # it sees every move of the mouse
        self.refresh()
        self.bar.show_for(self.zoom, _GREETING)
        self.setFocus()

    def end(self) -> None:
        self._window.windowHandle().removeEventFilter(self)
        self._home.insertWidget(0, self.stage, 1)
        self.stage.present(0)
        self.stage.show()
        self.session.conceal(self.talk.click.conceals)
        self.halo.hide()
        self._cover(False)
        self.stage.canvases[0].setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            place = self.mapFromGlobal(event.globalPosition()).toPoint()
            self.halo.follow(place, self.zoom)
            if place.y() > (1 - _EDGE) * self.height() and not self.session.in_gesture:
                self.bar.show_for(self.zoom)
            elif not self.bar.geometry().contains(place):
                self.bar.hide_soon()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.bar.isVisible():
            self.bar.show_for(self.zoom, _GREETING)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()

    def _cover(self, on: bool) -> None:
        for part in self._furniture:
            part.setVisible(not on)
        self.setVisible(on)
        self._window.setWindowState(Qt.WindowState.WindowFullScreen if on else self._usual_state)
