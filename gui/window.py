"""The main window: puts the parts together."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QSplitter, QToolBar

from gui import actions, theme
from gui.actions import Command, Menu
from gui.canvas.stage import Stage
from gui.canvas.tools import TOOLS
from gui.dialogs.keys import KeysDialog
from gui.filing.describing import Describing
from gui.filing.documents import Documents, recent_files
from gui.filing.exports import Exports
from gui.filing.projecting import Projecting
from gui.panels.caption import CaptionBar
from gui.panels.classes import ClassBar
from gui.panels.overlays import Banner, Invitation
from gui.panels.results import Results
from gui.panels.scenes import SceneStrip
from gui.panels.sidebar import Sidebar
from gui.panels.status import StatusLine
from gui.panels.timeline import Timeline
from gui.panels.widgets import action_button, column, holding, literal, row
from gui.playback import Playback
from gui.presenter import Presenting
from gui.session import Session
from gui.worker import Worker


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.playback, self.stage = Playback(session), Stage(session)
        self.canvas, self.banner = self.stage.canvases[0], Banner(self.stage)
        self.documents, exports = (
            Documents(self, session, self.banner, Banner(self.stage, at_top=True)),
            Exports(self, session),
        )
        projecting = Projecting(self, session)
        self.commands: dict[str, QAction] = {}
        self._stage_column = column(self.stage, spacing=0)
        self._stage_column.setStretch(0, 1)
        self.presenting = Presenting(
            self, self._stage_column, self.stage, self.playback, self.commands
        )
        self._stateful: list[tuple[Command, QAction]] = []
        for menu in (
            actions.file_menu(self.documents, projecting, exports, self.close),
            actions.edit_menu(session, self.documents, exports),
            actions.data_menu(session, self.documents, self.canvas),
            actions.classifier_menu(session, self.playback),
            actions.view_menu(session, projecting, self.canvas),
            actions.scene_menu(session, Describing(self, session), self.presenting),
            actions.lesson_menu(self.documents),
            actions.help_menu(lambda: KeysDialog(self, self.menuBar()).show()),
        ):
            self._fill(self.menuBar().addMenu(menu.title), menu)

        self.invitation = Invitation(self.stage)
        self.sidebar, self.results = (
            Sidebar(session, self.commands),
            Results(session, self.commands, exports.figure),
        )
        self.timeline = Timeline(self.playback, self.commands)
        self.classes, self.status = ClassBar(session), StatusLine(session)
        self._splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._stage_column.addWidget(self.timeline)
        self._splitter.addWidget(holding(self._stage_column))
        self._splitter.addWidget(self.results)
        self._splitter.setStretchFactor(0, 1)
        self._splitter.setSizes([750, 320])
        self._middle = column(self._splitter, spacing=0)
        self._middle.setStretch(0, 1)
        self._desk = row(self.sidebar, self._middle, spacing=0)
        self.setCentralWidget(holding(self._desk))
        self.strip: SceneStrip | None = None
        self.captions: CaptionBar | None = None
        self.setStatusBar(self.status)
        self.addToolBar(self._toolbar())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setAcceptDrops(True)

        self._usual_split: QByteArray | None = None
        self.results.widened.connect(self._make_room)
        session.said.connect(self.banner.say)
        session.stored.connect(self._show_title)
        session.turned.connect(self._show_lesson)
        for signal in (session.analysed, session.changed, session.chosen, session.stored):
            signal.connect(self._show_command_states)
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_theme)
        self._set_icons()
        self._show_title()
        self._show_command_states()
        self._restore_layout()
        self.canvas.setFocus()

    def begin(self, file: Path | None) -> None:
        """What can wait until the window is on screen."""
        self.session.warm_up()
        if file:
            self.documents.open(file)
        self.documents.offer_recovery()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if len(paths) == 1:  # later, so that the program it was dragged from is not kept waiting
            QTimer.singleShot(0, self, partial(self.documents.open, paths[0]))
        else:
            self.banner.say("Drop one file at a time.", error=True)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.documents.may_discard():
            event.ignore()
            return
        if self.presenting.is_on:
            self.presenting.toggle()
        QSettings().setValue("geometry", self.saveGeometry())
        QSettings().setValue("splitter", self._usual_split or self._splitter.saveState())
        self.playback.pause()
        self.documents.recovery.discard()
        for worker in self.findChildren(Worker):
            worker.finish()

    def _show_lesson(self) -> None:
        is_lesson = self.session.document.is_lesson
        if is_lesson and self.strip is None:
            self.strip = SceneStrip(self.session, self.commands)
            self.captions = CaptionBar(self.session, self.commands)
            self._desk.insertWidget(0, self.strip)
            self._middle.insertWidget(0, self.captions)
        for part in filter(None, (self.strip, self.captions)):
            part.setVisible(is_lesson)

    def _make_room(self, for_panel: bool) -> None:
        if for_panel:
            self._usual_split = self._splitter.saveState()
            self._splitter.setSizes([1, self.width()])
        elif self._usual_split:
            self._splitter.restoreState(self._usual_split)
            self._usual_split = None

    def _restore_layout(self) -> None:
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(0, 32)))
        for key, restore in (
            ("geometry", self.restoreGeometry),
            ("splitter", self._splitter.restoreState),
        ):
            if isinstance(state := QSettings().value(key), QByteArray):
                restore(state)

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        if menu.title == actions.RECENT:
            self.recent = widget
            widget.aboutToShow.connect(self._list_recent)
        for entry in menu.entries:
            if entry is None:
                widget.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(widget.addMenu(entry.title), entry)
            else:
                widget.addAction(self._action(entry))

    def _action(self, command: Command) -> QAction:
        def run() -> None:
            command.run()
            self._show_command_states()  # a click ticks the action, whatever the command did

        action = self.commands[command.name] = QAction(command.text, self)
        action.setShortcuts([QKeySequence(key) for key in command.keys.split()])
        key = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip(f"{command.help or action.iconText()}  ({key})")
        if command.short:
            action.setIconText(command.short)
        action.setCheckable(command.checked is not None)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(run)
        if command.checked or command.enabled:
            self._stateful.append((command, action))
        return action

    def _toolbar(self) -> QToolBar:
        self.buttons = {
            name: action_button(self.commands[name], text=name not in ("undo", "redo", "fit"))
            for name in (*TOOLS, "add class", "test", "undo", "redo", "fit", "export", "present")
        }
        bar = QToolBar("Tools", movable=False, iconSize=QSize(17, 17))
        for name in TOOLS:
            bar.addWidget(self.buttons[name])
        bar.addSeparator()
        rest = (self.buttons[name] for name in ("undo", "redo", "fit", "export", "present"))
        bar.addWidget(
            holding(
                row(
                    self.classes,
                    self.buttons["add class"],
                    self.buttons["test"],
                    None,
                    *rest,
                    spacing=2,
                )
            )
        )
        return bar

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in recent_files():
            text = literal(f"{path.name}  ({path.parent.name})")
            self.recent.addAction(text, partial(self.documents.open, path))
        if self.recent.isEmpty():
            self.recent.addAction("No recent files").setEnabled(False)

    def _show_command_states(self) -> None:
        if self.session.in_gesture:  # no command can run then
            return
        for command, action in self._stateful:
            if command.checked:
                action.setChecked(command.checked())
            if command.enabled:
                action.setEnabled(command.enabled())

    def _show_title(self) -> None:
        session = self.session
        self.setWindowTitle(session.name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowModified(session.unsaved)
        self.commands["undo"].setText(f"&Undo {session.history.undo_text}".strip())
        self.commands["redo"].setText(f"&Redo {session.history.redo_text}".strip())

    def _set_icons(self) -> None:
        for name in theme.ICONS.keys() & self.commands.keys():
            self.commands[name].setIcon(theme.icon(name))

    def _follow_theme(self) -> None:
        if isinstance(app := QApplication.instance(), QApplication):
            theme.apply(app)
        self._set_icons()
        self.classes.refresh()
        self.timeline.refresh()
        for canvas in self.stage.canvases:
            canvas.redraw()
