"""The order in which Tab visits controls."""

from collections.abc import Iterator
from functools import cmp_to_key
from itertools import pairwise

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QWidget


def tab_in_reading_order(root: QWidget) -> list[QWidget]:
    """Make Tab visit the controls left to right and top to bottom, and return them in order."""
    stops = list(_tab_stops(root))
    for first, second in pairwise(stops):
        QWidget.setTabOrder(first, second)
    return stops


def focus_first_control(dialog: QWidget) -> None:
    """Put a dialog's controls in reading order for Tab, and focus the first."""
    if layout := dialog.layout():
        layout.activate()
        # Until it is shown, a dialog may be so small that its rows overlap.
        layout.setGeometry(QRect(QPoint(), dialog.sizeHint().expandedTo(dialog.size())))
    tab_in_reading_order(dialog)[0].setFocus(Qt.FocusReason.TabFocusReason)


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    # By place, and not by layout: PySide keeps its wrapper of a layout's item after Qt has deleted
    # the item, and then mistakes whatever is next put at that address for it.
    parts = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    shown = [part for part in parts if part.isVisibleTo(widget) and not part.isWindow()]
    for part in sorted(shown, key=cmp_to_key(_compare_positions)):
        yield from [part] if part.focusPolicy() & Qt.FocusPolicy.TabFocus else _tab_stops(part)


def _compare_positions(one: QWidget, other: QWidget) -> int:
    a, b = one.geometry(), other.geometry()
    are_level = a.top() <= b.bottom() and b.top() <= a.bottom()
    return a.left() - b.left() if are_level else a.top() - b.top()
