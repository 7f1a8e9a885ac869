"""The menu in which a class's colour and marker are chosen."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QColorDialog,
    QGridLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QToolButton,
    QWidget,
    QWidgetAction,
)

from gui import theme
from gui.core.document.class_edits import set_class_style
from gui.core.document.class_style import SHAPE_NAMES, ClassStyle, style_of
from gui.core.pictures.palette import LIGHT, NAMED_COLOURS
from gui.session import Session
from gui.widgets.basic import column, describe, label, row


class ClassStylePicker(QWidget):
    """Rows of colours and markers. A click takes effect at once, and the menu stays open."""

    def __init__(self, session: Session, class_number: int, owner: QWidget) -> None:
        super().__init__()
        self.session, self._class, self._owner = session, class_number, owner
        self.choices: dict[tuple[str, str], QToolButton] = {}  # by field and value
        colours, markers = QGridLayout(), QGridLayout()
        for at, (name, code) in enumerate(NAMED_COLOURS.items()):
            colours.addWidget(self._choice("colour", code, name), 0, at)
        for at, name in enumerate(SHAPE_NAMES):
            for line, marker in enumerate((name, f"hollow-{name}")):
                markers.addWidget(self._choice("marker", marker, marker), line, at)
        for grid in (colours, markers):
            grid.setSpacing(2)
        self.letter = QLineEdit(maxLength=1)
        self.letter.setFixedWidth(36)
        describe(self.letter, "Letter or digit", "Draw the class's points as this character")
        self.letter.textEdited.connect(lambda text: self._set(marker=text))
        self.other, self.reset = QPushButton("Other colour…"), QPushButton("Default")
        self.other.clicked.connect(self._ask_for_colour)
        self.reset.clicked.connect(lambda: self._set(colour="", marker=""))
        last = row(label("Letter or digit"), self.letter, None, self.other, self.reset)
        layout = column(
            label("COLOUR", "heading"), colours, label("MARKER", "heading"), markers, last
        )
        layout.setContentsMargins(10, 6, 10, 8)
        self.setLayout(layout)
        self._refresh()

    def add_to(self, menu: QMenu) -> None:
        action = QWidgetAction(menu)
        action.setDefaultWidget(self)
        menu.addAction(action)

    def _choice(self, field: str, value: str, name: str) -> QToolButton:
        button = self.choices[field, value] = QToolButton()
        button.setCheckable(True)
        button.setIconSize(QSize(20, 20))
        button.setStyleSheet("padding: 2px")
        describe(button, name.replace("-", " ").capitalize())
        button.clicked.connect(lambda: self._set(**{field: value}))
        return button

    def _set(self, **changes: str) -> None:
        _restyle(self.session, self._class, **changes)
        self._refresh()

    def _refresh(self) -> None:
        styles = self.session.scene.class_styles
        in_print = LIGHT.with_styles(styles)
        colour, marker = in_print.hex(self._class), in_print.marker(self._class)
        for (field, value), button in self.choices.items():
            shown = ClassStyle(value, "square") if field == "colour" else ClassStyle(colour, value)
            button.setIcon(theme.class_icon(0, (shown,)))
            button.setChecked(value in (colour, marker))
        self.letter.setText(marker if len(marker) == 1 else "")
        self.letter.selectAll()  # so that the next key replaces it
        self.reset.setEnabled(style_of(styles, self._class) != ClassStyle())

    def _ask_for_colour(self) -> None:
        now = LIGHT.with_styles(self.session.scene.class_styles).hex(self._class)
        dialog, session, number = QColorDialog(QColor(now), self._owner), self.session, self._class
        dialog.colorSelected.connect(lambda it: _restyle(session, number, colour=it.name()))
        dialog.finished.connect(dialog.deleteLater)
        self.window().close()
        dialog.open()


def _restyle(session: Session, class_number: int, **changes: str) -> None:
    text = f"change the {' and '.join(changes)}"
    session.edit(text, lambda scene: set_class_style(scene, class_number, **changes))
