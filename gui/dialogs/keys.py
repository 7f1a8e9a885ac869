"""The list of mouse gestures and keys. The keys are read from the menus, so none is missed."""

from collections.abc import Iterator
from html import escape

from PySide6.QtWidgets import QDialog, QMenu, QMenuBar, QTextBrowser, QWidget

from gui.core.shortcuts import key_name, own_keys, with_own_keys
from gui.widgets.basic import action_text, column

_ON_THE_CANVAS = (
    ("Add a point", "Click"),
    ("Add a point of the next class", "Right-click"),
    ("Move a point", "Drag it"),
    ("Add to the selection", "Shift+drag"),
    ("Pan", "Middle-drag, Space+drag, arrow keys, or two fingers on a Mac's trackpad"),
    ("Zoom", "Wheel, pinch, or scroll with Ctrl held"),
    ("Put a probe down; click where it is", "Enter; Shift+Enter right-clicks"),
    ("Nudge the selection or the probe", "Arrow keys; with Shift, ten times as far"),
    ("Click on a card's plot", "Tab to it, then arrow keys and Enter"),
    ("Cancel a gesture; put the probe and overlays away", "Esc"),
)
# By the presenter's names for its commands. These keys come before those of the menus.
WHILE_PRESENTING = {
    "next": ("Next reveal or scene", ("Right", "Down", "Space", "Return", "Enter", "PgDown")),
    "previous": ("One click back", ("Left", "Up", "Backspace", "PgUp")),
    "first": ("First scene", ("Home",)),
    "last": ("Last scene", ("End",)),
    "black": ("Black screen", ("B", ".")),
    "white": ("White screen", ("W",)),
    "pen": ("Take the pen, or put it down", ("Ctrl+P",)),
    "erase": ("Erase the pen's strokes", ("E",)),
    "forward": ("One step of a run forward", ("Shift+Right",)),
    "back": ("One step of a run back", ("Shift+Left", ",")),
    "start": ("To the start of a run", ("Shift+Home",)),
    "end": ("To the result of a run", ("Shift+End",)),
    "layer:weights": ("Show the weight vector", ("Ctrl+W",)),
    "leave": ("Put the pen down, or leave", ("Esc",)),
}


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, menus: QMenuBar) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mouse and keys")
        sections: dict[str, list[tuple[str, str]]] = {
            "On the canvas": [(what, with_own_keys(how)) for what, how in _ON_THE_CANVAS]
        }
        sections["While presenting"] = [
            (what, " or ".join(key_name(key) for key in own_keys(*keys) if key != "Return"))
            for what, keys in WHILE_PRESENTING.values()
        ]
        for menu in menus.findChildren(QMenu):
            if menu.menuAction() in menus.actions():
                sections[menu.menuAction().iconText()] = list(_keys(menu))
        rows = "".join(
            f"<tr><td colspan=2><h3><br>{title}</h3></td></tr>"
            + "".join(
                f"<tr><td width=270>{escape(what)}</td><td><b>{escape(key)}</b></td></tr>"
                for what, key in lines
            )
            for title, lines in sections.items()
        )
        self.text = QTextBrowser()
        self.text.setAccessibleName("Mouse and keys")
        self.text.document().setDocumentMargin(14)
        self.text.setHtml(f"<table cellpadding=2>{rows}</table>")
        self.setLayout(column(self.text))
        self.resize(620, 620)


def _keys(menu: QMenu, prefix: str = "") -> Iterator[tuple[str, str]]:
    # After action.menu(), PySide 6.9 takes the submenu for deleted.
    submenus = {inner.menuAction(): inner for inner in menu.findChildren(QMenu)}
    for action in menu.actions():
        if inner := submenus.get(action):
            yield from _keys(inner, f"{action.iconText()}: ")
        elif action.shortcuts():
            names = (key_name(key.toString()) for key in action.shortcuts())
            yield prefix + action_text(action), " or ".join(names)
