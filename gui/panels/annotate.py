"""The toolbar's one button for all the annotation tools."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from gui.canvas.toolbox import ANNOTATION_TOOLS
from gui.session import Session
from gui.widgets.basic import describe


class AnnotateButton(QToolButton):
    """Opens the menu of the tools, and shows the icon of the one in use."""

    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._session, self._actions = session, actions
        self.setText("Annotate")
        describe(self, "Annotate", "Text, arrows, lines, a pen, labels and a query point")
        self.setMenu(menu := QMenu(self))
        menu.setToolTipsVisible(True)
        for name in ANNOTATION_TOOLS:
            menu.addAction(actions[name])
        menu.addSeparator()
        menu.addAction(actions["clear annotations"])
        self.setPopupMode(self.ToolButtonPopupMode.InstantPopup)
        self.setCheckable(True)
        session.tool_changed.connect(self._refresh)
        actions["pen"].changed.connect(self._refresh)  # as its icon does with the theme

    def nextCheckState(self) -> None:
        """Leave the state to the tool in use, whatever is clicked."""

    def _refresh(self) -> None:
        self.setChecked(in_use := self._session.tool.name in ANNOTATION_TOOLS)
        self.setIcon(self._actions[self._session.tool.name if in_use else "pen"].icon())
