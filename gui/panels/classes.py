"""The classes in the toolbar: pick one to draw with, or add, restyle, rename and remove them."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu, QToolButton, QWidget

from gui import theme
from gui.core.document import class_edits, edits
from gui.core.pictures.text import shortened
from gui.session import Session
from gui.widgets.basic import describe, literal, row

from .class_style import ClassStylePicker

_MOST_BUTTONS = 9
_ROOM_FOR_NAMES = 54  # characters, counting six for each button's own edges and icon


def pick_class(session: Session, class_number: int) -> None:
    """Choose the class to draw with, and give it to any selected points."""
    if class_number < len(session.scene.dataset.classes):
        if len(session.tool.selection):
            session.edit("relabel", edits.relabel, session.tool.selection, class_number)
        session.tool.choose_class(class_number)


def add_class(session: Session) -> None:
    if session.edit("add class", edits.add_class):
        pick_class(session, len(session.scene.dataset.classes) - 1)


def rename_class(session: Session, parent: QWidget, class_number: int) -> None:
    old = session.scene.dataset.classes[class_number]
    name, accepted = QInputDialog.getText(parent, "Rename class", "Name", text=old)
    if accepted:
        session.edit("rename class", class_edits.rename_class, class_number, name)


def remove_class(session: Session, class_number: int) -> None:
    session.edit("remove class", class_edits.remove_class, class_number)


def offer_changes(session: Session, parent: QWidget, class_number: int, at: QPoint) -> None:
    """Open the menu of a class's colour, marker and name at a place on the screen."""
    menu = _menu(parent)
    ClassStylePicker(session, class_number, parent).add_to(menu)
    menu.addSeparator()
    menu.addAction("Rename…", partial(rename_class, session, parent, class_number))
    menu.addAction("Remove, with its points", partial(remove_class, session, class_number))
    menu.popup(at)


def _menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


class ClassBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.buttons: list[QToolButton] = []
        self._shown: object = None
        self._line = row(spacing=2)
        self._rest = QToolButton()
        self._rest.setText("More ▾")
        describe(self._rest, "More classes")
        self._rest.clicked.connect(self._offer_the_rest)
        self._rest.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._rest.customContextMenuRequested.connect(
            lambda _: self._offer_changes(max(session.tool.current_class, _MOST_BUTTONS))
        )
        self.setLayout(row(self._line, self._rest, spacing=2))
        session.rested.connect(self.refresh)
        session.tool_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        names, current = self.session.scene.dataset.classes, self.session.tool.current_class
        if self._shown == (shown := (names, current, colours := theme.palette_of(self))):
            return
        self._shown = shown
        while len(self.buttons) < min(len(names), _MOST_BUTTONS):
            self._add_button(len(self.buttons))
        titles = [shortened(name, 16) for name in names]
        all_fit = sum(len(title) + 6 for title in titles) <= _ROOM_FOR_NAMES
        styles = Qt.ToolButtonStyle
        for number, button in enumerate(self.buttons):
            button.setVisible(number < len(names))
            if number < len(names):
                named = all_fit or number == current
                button.setToolButtonStyle(
                    styles.ToolButtonTextBesideIcon if named else styles.ToolButtonIconOnly
                )
                button.setText(literal(titles[number]))
                button.setIcon(theme.class_icon(number, colours.styles))
                button.setChecked(number == current)
                hint = f"Draw {names[number]} ({number + 1}). Right-click for its look and name."
                describe(button, names[number], hint)
        self._rest.setVisible(len(names) > _MOST_BUTTONS)
        beyond = current >= _MOST_BUTTONS
        self._rest.setText(f"{literal(titles[current]) if beyond else 'More'} ▾")

    def _add_button(self, number: int) -> None:
        button = QToolButton()
        button.setCheckable(True)
        button.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        button.clicked.connect(lambda: self._pick(number))
        button.customContextMenuRequested.connect(lambda _: self._offer_changes(number))
        self.buttons.append(button)
        self._line.addWidget(button)

    def _pick(self, number: int) -> None:
        self._shown = None  # the click toggled the button, whatever else it changes
        pick_class(self.session, number)

    def _offer_changes(self, number: int) -> None:
        chip = self.buttons[number] if number < _MOST_BUTTONS else self._rest
        offer_changes(self.session, self, number, chip.mapToGlobal(QPoint(0, self.height())))

    def _offer_the_rest(self) -> None:
        menu = _menu(self)
        for number, name in list(enumerate(self.session.scene.dataset.classes))[_MOST_BUTTONS:]:
            text = literal(shortened(name))
            icon = theme.class_icon(number, self.session.scene.class_styles)
            menu.addAction(icon, text, partial(self._pick, number))
        menu.popup(self._rest.mapToGlobal(QPoint(0, self.height())))
