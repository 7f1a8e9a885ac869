"""The main window: puts the parts together."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QMainWindow,
    QSplitter,
    QWidget,
)

from algorithms.errors import Refusal
from gui import theme
from gui.actions.bar import CommandBar
from gui.actions.classifier import classifier_menu
from gui.actions.data import data_menu
from gui.actions.edit import edit_menu
from gui.actions.file import file_menu
from gui.actions.help import help_menu
from gui.actions.inserting import insert_menu
from gui.actions.scenes import lesson_menu, scene_menu
from gui.actions.view import view_menu
from gui.canvas.stage import Stage
from gui.core.document.scene import Scene
from gui.panels.overlays import Banner, Invitation
from gui.panels.results import Results
from gui.panels.sidebar import Sidebar
from gui.panels.status import StatusLine
from gui.panels.timeline import Timeline
from gui.panels.toolbar import ToolBar
from gui.playback import Playback
from gui.preferences import preferences
from gui.preloader import Preloader
from gui.presenter.commands import PresenterCommands
from gui.session import Session
from gui.talk import Talk
from gui.widgets.basic import column, row, widget_with
from gui.widgets.focus import tab_in_reading_order
from gui.worker import Worker, jobs_held
from gui.workflows.annotations import AnnotationCommands
from gui.workflows.documents import Documents
from gui.workflows.estimators import EstimatorCommands
from gui.workflows.exports import Exports
from gui.workflows.help import HelpCommands
from gui.workflows.inserting import InsertCommands
from gui.workflows.projections import ProjectionCommands
from gui.workflows.scenes import SceneCommands

if TYPE_CHECKING:
    from gui.panels.caption import CaptionBar
    from gui.panels.scenes import SceneStrip
    from gui.panels.still import StillView
    from gui.presenter.presenter import Presenter

_PAINTING = QEvent.Type.UpdateRequest, QEvent.Type.Resize


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.preloader = Preloader(self)
        self.playback, self.stage = Playback(session), Stage(session)
        self.talk = Talk(self.playback)
        self.canvas, self.banner = self.stage.canvases[0], Banner(self.stage, self)
        self.documents = Documents(
            self, session, self.banner, Banner(self.stage, self, at_top=True)
        )
        exports, projections = Exports(self, session), ProjectionCommands(self, session)
        session.hold_out_wanted.connect(projections.hold_out)
        self._annotating = AnnotationCommands(self, session)
        self._inserts = InsertCommands(self.documents, self.talk)
        self._bar = CommandBar(self, session)
        self.commands = commands = self._bar.actions
        self._stage_column = column(self.stage, spacing=0)
        self._stage_column.setStretch(0, 1)
        self.presenting = PresenterCommands(self.talk, self._make_presenter)
        self._bar.add(
            file_menu(self.documents, projections, exports, self.close),
            edit_menu(session, self.documents, exports),
            data_menu(session, self.documents, self.canvas),
            classifier_menu(
                session, self.playback, EstimatorCommands(self, session), self.documents.user_files
            ),
            view_menu(session, projections, self.canvas, self._follow_theme),
            scene_menu(
                session, SceneCommands(self, self.talk), self.presenting, insert_menu(self._inserts)
            ),
            lesson_menu(self.documents),
            help_menu(HelpCommands(self, session, self.banner)),
        )

        self.invitation, self.sidebar = Invitation(self.stage), Sidebar(session, commands)
        self.results = Results(session, commands, exports)
        self.banner.stand_on(self.results)
        self.timeline = Timeline(self.playback, commands)
        self.tools, self.status = ToolBar(session, commands), StatusLine(session)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._stage_column.addWidget(self.timeline)
        self._stage_holder = widget_with(self._stage_column)
        self._splitter.addWidget(self._stage_holder)
        self._splitter.addWidget(self.results)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([750, 320])
        self.still: StillView | None = None
        self._middle = column(self._splitter, spacing=0)
        self._middle.setStretch(0, 1)
        self._desk = row(self.sidebar, self._middle, spacing=0)
        self._workplace = widget_with(column(self.tools, self._desk, spacing=0))
        self._whole = row(self._workplace)
        self.setCentralWidget(widget_with(self._whole))
        self.strip: SceneStrip | None = None
        self.captions: CaptionBar | None = None
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)

        self._usual_split: QByteArray | None = None
        self.results.widened.connect(self._make_room)
        session.rested.connect(self._spare_empty_canvas)
        session.rested.connect(self._follow_layout)
        self._class_styles = session.scene.class_styles
        session.rested.connect(self._follow_class_styles)
        session.message.connect(self.banner.say)
        session.replaced.connect(self.banner.hide)  # its message was about the data before
        session.save_state_changed.connect(self._show_title)
        session.scene_switched.connect(self._show_lesson)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._apply_theme()
        self._show_title()
        self._restore_layout()
        self.canvas.setFocus()

    def begin(self, file: Path | None, choose: Callable[[Scene], Scene] | None = None) -> None:
        """Do what can wait until the window is on screen. `choose` sets the model."""
        self.preloader.start()
        if file:
            self.documents.open(file)
        try:
            if choose:
                self.session.change_view(choose)  # no undo step, and nothing to save
        except Refusal as error:
            self.banner.say(str(error), error=True)
        self.documents.offer_recovery()

    def open_files(self, paths: list[Path]) -> None:
        """Open what the system hands over, as the Finder does."""
        if len(paths) == 1:
            self.documents.open(paths[0])
        else:
            self.banner.say("Open one file at a time.", error=True)

    def event(self, event: QEvent) -> bool:
        if event.type() not in _PAINTING:
            return super().event(event)
        with jobs_held():
            return super().event(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        if content := self.centralWidget():
            tab_in_reading_order(content)
        return super().focusNextPrevChild(next)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handle Enter and Esc if no control took them. Esc returns the keys to the canvas."""
        focused, is_enter = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and isinstance(focused, QAbstractButton):
            focused.click()
        elif event.key() == Qt.Key.Key_Escape or (
            is_enter and isinstance(focused, QAbstractSpinBox)
        ):
            self.stage.canvases[self.session.scene.active].setFocus(
                Qt.FocusReason.ShortcutFocusReason
            )
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:  # later, so that the program it was dragged from is not kept waiting
            QTimer.singleShot(0, self, partial(self._inserts.drop, paths[0]))
        else:
            self.banner.say("Drop one file at a time.", error=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.confirm_discard():
            event.ignore()
            return
        if self.presenting.is_on:
            self.presenting.toggle()
        preferences().setValue("geometry", self.saveGeometry())
        preferences().setValue("splitter", self._usual_split or self._splitter.saveState())
        self.playback.pause()
        self.documents.recovery.discard()
        self.shut_down()

    def shut_down(self) -> None:
        """Hide the window, and stop all its work."""
        self.hide()
        for stop in (Worker.discard, Worker.finish):
            for worker in self.findChildren(Worker):
                stop(worker)

    def _make_presenter(self) -> "Presenter":
        from gui.presenter.presenter import Presenter

        parts = self._workplace, self._stage_column, self.stage, self.talk, self.commands
        self._whole.addWidget(presenter := Presenter(self, *parts))
        return presenter

    def _show_lesson(self) -> None:
        is_lesson = self.session.document.is_lesson
        if is_lesson and self.strip is None:
            from gui.panels.caption import CaptionBar
            from gui.panels.scenes import SceneStrip

            self.strip = SceneStrip(self.session, self.commands)
            self.captions = CaptionBar(self.talk, self.commands)
            self._desk.insertWidget(0, self.strip)
            self._middle.insertWidget(0, self.captions)
        for part in filter(None, (self.strip, self.captions)):
            part.setVisible(is_lesson)

    def _follow_layout(self) -> None:
        """Put a slide without a canvas in the place of the canvas and its controls."""
        has_canvas = self.session.scene.slide.layout == "canvas"
        if self.still is None and not has_canvas:
            from gui.panels.still import StillView

            self.still = StillView(self.session, self.commands["edit scene"].trigger)
            self._middle.addWidget(self.still, 1)
        if self.still and self._splitter.isHidden() == has_canvas:
            self.still.hide()  # with both on show for a moment, the window would grow
            self.tools.show_canvas_tools(has_canvas)
            for part in (self._splitter, self.sidebar):
                part.setVisible(has_canvas)
            self.still.setVisible(not has_canvas)
            if not self.presenting.is_on:
                (self.canvas if has_canvas else self.still).setFocus()

    def _spare_empty_canvas(self) -> None:
        is_spared = self.results.is_wide and len(self.session.scene.dataset) == 0
        if self._stage_holder.isHidden() != is_spared:
            self._stage_holder.setHidden(is_spared)

    def _make_room(self, for_panel: bool) -> None:
        if for_panel:
            self._usual_split = self._splitter.saveState()
            self._splitter.setSizes([1, self.width()])
        elif self._usual_split:
            self._stage_holder.show()
            self._splitter.restoreState(self._usual_split)
            self._usual_split = None

    def _restore_layout(self) -> None:
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("splitter", self._splitter.restoreState),
        ):
            if isinstance(state := preferences().value(key), QByteArray):
                restore(state)

    def _show_title(self) -> None:
        session = self.session
        self.setWindowTitle(session.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowModified(session.unsaved)
        self.commands["undo"].setText(f"&Undo {session.history.undo_text}".strip())
        self.commands["redo"].setText(f"&Redo {session.history.redo_text}".strip())

    def _apply_theme(self) -> None:
        self.setStyleSheet(theme.style_sheet())
        for name in theme.ICONS.keys() & self.commands.keys():
            self.commands[name].setIcon(theme.icon(name))

    def _follow_class_styles(self) -> None:
        if self._class_styles != self.session.scene.class_styles:
            self._class_styles = self.session.scene.class_styles
            for widget in self.findChildren(QWidget):  # each looks the styles up as it is painted
                QWidget.update(widget)

    def _follow_theme(self) -> None:
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app)
        self._apply_theme()
        self.tools.classes.refresh()
        self.timeline.refresh()
        self.session.change_view(lambda scene: scene)  # every picture is drawn again
