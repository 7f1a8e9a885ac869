"""The order in which Tab visits controls."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def tab_in_reading_order(root: QWidget) -> list[QWidget]:
    """Qt's own order is the one in which widgets were made. Returns the stops."""
    stops = list(_stops(root))
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops


def start_at_the_top(dialog: QWidget) -> None:
    tab_in_reading_order(dialog)[0].setFocus(Qt.FocusReason.TabFocusReason)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QWidget) and part.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield part
    elif part is not None:
        for inner in _parts_of(part):
            yield from _stops(inner)


def _parts_of(part: QWidget | QLayout) -> list[QWidget | QLayout | None]:
    if isinstance(part, QLayout):
        items = filter(None, map(part.itemAt, range(part.count())))
        return [item.widget() or item.layout() for item in items]
    if isinstance(part, QScrollArea):
        return [part.widget()]
    if isinstance(part, QSplitter):
        return [part.widget(index) for index in range(part.count())]
    if layout := part.layout():
        return [layout]
    return [*part.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)]
