"""Turns the window into a slide, and back."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QMouseEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QBoxLayout, QMainWindow, QWidget

from gui.canvas.stage import Stage
from gui.talk import Talk
from gui.tool_state import NO_ROWS

from .bar import EdgeBar
from .halo import Halo
from .keys import PresenterKeys
from .pen import Pen
from .slide import Slide
from .speaker import SpeakerView

_EDGE = 0.05  # of the screen's height: where the pointer calls the bar up
_WITH_OTHER_KEYS = "forward", "back", "start", "end", "layer:weights"
_GREETING = 2.5  # seconds for which the bar shows at the start


class Presenter(Slide):
    """The full-screen slide. It borrows the stage from the head of `home`, and replaces `desk`."""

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
        self._window, self._home, self._actions = window, home, actions
        self.pen, self.halo, self.blank = Pen(self), Halo(self), QWidget(self)
        self.bar = EdgeBar(self, talk.playback, self.pen, actions, lambda: self.card)
        self.blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        self.blank.hide()
        self.speaker = SpeakerView(window, talk, self._swap_screens, actions["present"].trigger)
        self._keys = PresenterKeys(self, self._commands())
        self._keys.windows = [window, self.speaker]
        self._keys.is_paused = lambda: self.session.in_gesture  # the canvas takes them then
        self._furniture = window.menuBar(), window.statusBar(), desk
        self._usual_state, self._usual_geometry = window.windowState(), window.saveGeometry()
        self._has_moved = False  # to another screen
        self._drawn_on: object = None
        self._tool = self.session.tool.name
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._adopt_actions()
        self.session.models_changed.connect(self._adopt_actions)
        self.session.changed.connect(self._drop_stale_strokes)
        self.session.tool_changed.connect(self._follow_tool)
        talk.moved.connect(self.blank.hide)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenRemoved.connect(self._on_screen_removed)

    def begin(self) -> None:
        window = self._window
        self._usual_state, self._usual_geometry = window.windowState(), window.saveGeometry()
        self._start_with_tool("move")
        self.stage.setParent(self)
        self.stage.lower()
        self._cover(True)
        if screens := _two_screens(window.screen()):
            self.speaker.restart()
            self._use_screens(*screens)
        else:
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        window.windowHandle().installEventFilter(self)  # it sees every move of the mouse
        self._keys.listen(True)
        self.refresh()
        self.bar.show_for(self.zoom, _GREETING)
        self.setFocus()

    def end(self) -> None:
        self._keys.listen(False)
        self._window.windowHandle().removeEventFilter(self)
        self._home.insertWidget(0, self.stage, 1)
        self.stage.present(0)
        self.stage.show()
        self.session.conceal(self.talk.click.conceals)
        self._start_with_tool("add")
        self.pen.switch(False)
        self.pen.erase()
        for part in (self.halo, self.blank, self.speaker):
            part.hide()
        self._cover(False)
        self._window.setWindowState(self._usual_state)
        if self._has_moved:
            self._window.restoreGeometry(self._usual_geometry)
            self._has_moved = False
        self.stage.canvases[0].setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and self.blank.isHidden():
            place = self.mapFromGlobal(event.globalPosition()).toPoint()
            self.halo.follow(place, self.zoom)
            is_at_edge = not _EDGE < place.y() / self.height() < 1 - _EDGE
            is_on_bar = self.bar.isVisible() and self.bar.geometry().contains(place)
            if is_on_bar or (is_at_edge and not event.buttons()):
                self.bar.show_for(self.zoom)
            else:
                self.bar.hide_soon()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.pen.erase()
        for cover in (self.pen, self.blank):
            cover.setGeometry(self.rect())
        if self.bar.isVisible():
            self.bar.show_for(self.zoom, _GREETING)

    def _commands(self) -> dict[str, Callable[[], object]]:
        talk = self.talk

        def unless_blank(turn: Callable[[], object]) -> Callable[[], object]:
            return lambda: turn() if self.blank.isHidden() else self.blank.hide()

        return {
            "next": unless_blank(talk.forward),
            "previous": unless_blank(talk.back),
            "first": partial(talk.go_to_scene, 0),
            "last": partial(talk.go_to_scene, -1),
            "black": partial(self._toggle_blank, "black"),
            "white": partial(self._toggle_blank, "white"),
            "pen": lambda: self.pen.switch(not self.pen.is_on),
            "erase": self.pen.erase,
            "leave": self._escape,
            **{name: self._actions[name].trigger for name in _WITH_OTHER_KEYS},
        }

    def _escape(self) -> None:
        if self.pen.is_on:
            self.pen.switch(False)
        elif len(self.session.tool.selection):
            self.session.tool.select(NO_ROWS)
        else:
            self._actions["present"].trigger()

    def _toggle_blank(self, colour: str) -> None:
        self.blank.setStyleSheet(f"background: {colour}")
        self.blank.setVisible(self.blank.isHidden())
        self.blank.raise_()

    def _start_with_tool(self, tool: str) -> None:
        """Make it the tool of every scene. A probe in hand stays, as it edits nothing."""
        self.session.tool.usual = tool
        self.session.tool.choose("probe" if self.session.tool.name == "probe" else tool)

    def _follow_tool(self) -> None:
        if self._tool != self.session.tool.name:
            self._tool = self.session.tool.name
            self.pen.switch(False)

    def _drop_stale_strokes(self) -> None:
        """Keep the strokes through a scene's reveals, for as long as the picture stays put."""
        session = self.session
        drawn_on = session.history, session.document.place, session.scene.view
        if self._drawn_on != drawn_on:
            self._drawn_on = drawn_on
            self.pen.erase()

    def _adopt_actions(self) -> None:
        for window in (self._window, self.speaker):  # their keys would go with the menu bar
            window.addActions(list(self._actions.values()))

    def _cover(self, on: bool) -> None:
        for part in self._furniture:
            part.setVisible(not on)
        self.setVisible(on)
        self._drop_stale_strokes()

    def _use_screens(self, audience: QScreen, own: QScreen) -> None:
        self._has_moved = self._has_moved or self._window.screen() is not audience
        for window, screen in ((self._window, audience), (self.speaker, own)):
            window.setWindowState(Qt.WindowState.WindowNoState)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
            window.showFullScreen()

    def _swap_screens(self) -> None:
        self._use_screens(self.speaker.screen(), self._window.screen())

    def _on_screen_removed(self) -> None:
        if len(QGuiApplication.screens()) < 2:  # or the notes might cover the slide
            self.speaker.hide()


def _two_screens(current: QScreen) -> tuple[QScreen, QScreen] | None:
    """Return the audience's screen and the speaker's, which is the main one; None if mirrored."""
    own = QGuiApplication.primaryScreen()
    screens = current, *QGuiApplication.screens()
    others = (it for it in screens if not it.geometry().intersects(own.geometry()))
    return next(((it, own) for it in others), None)
