"""Turns the tables of commands into Qt's actions and menus, and keeps their states current."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gui.core.shortcuts import key_name, own_keys
from gui.session import Session
from gui.widgets.basic import literal

from .command import Command, Menu
from .layouts import LayoutKeys


class CommandBar:
    def __init__(self, window: QMainWindow, session: Session) -> None:
        self._window, self._session = window, session
        self.actions: dict[str, QAction] = {}
        self._stateful: list[tuple[Command, QAction]] = []
        LayoutKeys(window, self.actions)
        for signal in (session.rested, session.tool_changed, session.save_state_changed):
            signal.connect(self.show_states)
        session.analysed.connect(lambda: None if session.in_film else self.show_states())

    def add(self, *menus: Menu) -> None:
        for menu in menus:
            self._fill(self._window.menuBar().addMenu(menu.title), menu)
        self.show_states()

    def show_states(self) -> None:
        if self._session.in_gesture:  # no command can run then
            return
        for command, action in self._stateful:
            if command.checked:
                action.setChecked(command.checked())
            if command.enabled:
                action.setEnabled(command.enabled())

    def _fill(self, widget: QMenu, menu: Menu) -> None:
        if menu.listed:
            widget.aboutToShow.connect(partial(_list, widget, menu))
        for entry in menu.entries:
            if entry is None:
                widget.addSeparator()
            elif isinstance(entry, Menu):
                self._fill(widget.addMenu(entry.title), entry)
            else:
                widget.addAction(self._action(entry))
        if menu.changing:
            renew = partial(self._renew, widget, menu.changing, [])
            self._session.models_changed.connect(renew)
            renew()

    def _renew(
        self, widget: QMenu, groups: Callable[[], Mapping[str, list[Command]]], old: list[QMenu]
    ) -> None:
        gone = [action for submenu in old for action in submenu.actions()]
        for action in gone:
            action.setVisible(False)  # which frees its key at once
            action.deleteLater()
        for name in [name for name, action in self.actions.items() if action in gone]:
            del self.actions[name]
        self._stateful = [pair for pair in self._stateful if pair[1] not in gone]
        while old:
            widget.removeAction(old[-1].menuAction())
            old.pop().deleteLater()
        first = widget.actions()[0]
        for title, commands in groups().items():
            old.append(submenu := QMenu(title, widget))
            submenu.addActions(list(map(self._action, commands)))
            widget.insertMenu(first, submenu)

    def _action(self, command: Command) -> QAction:
        def run() -> None:
            command.run()
            self.show_states()  # a click ticks the action, whatever the command did

        action = self.actions[command.name] = QAction(command.text, self._window)
        keys, help = own_keys(*command.keys.split()), command.help or action.iconText()
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setToolTip(f"{help}  ({key_name(keys[0])})" if keys else help)
        if command.short:
            action.setIconText(command.short)
        action.setCheckable(command.checked is not None)
        action.setIconVisibleInMenu(False)
        action.triggered.connect(run)
        if command.checked or command.enabled:
            self._stateful.append((command, action))
        return action


def _list(widget: QMenu, menu: Menu) -> None:
    widget.clear()
    for text, run in (menu.listed() if menu.listed else {}).items():
        widget.addAction(literal(text), run)
    if widget.isEmpty():
        widget.addAction("None yet").setEnabled(False)
