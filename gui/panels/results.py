"""The right column: the scores and the verdict, over the panels."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QTabWidget, QWidget

from gui.canvas.views import SheetView
from gui.model import edits
from gui.pictures.cards import EXPLAIN
from gui.pictures.summary import score_sheet
from gui.pictures.text import plain
from gui.session import Session

from .cards import Cards
from .points import PointsTable
from .widgets import button, column, holding, label, row

PANELS: dict[str, tuple[str, Callable[[Session], QWidget]]] = {
    "explain": ("Explain", lambda session: Cards(session, EXPLAIN)),
    "points": ("Points", PointsTable),
}


class Results(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("right")
        self.setMinimumWidth(280)
        self.scores = SheetView()
        self.panels = {name: make(session) for name, (_, make) in PANELS.items()}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Panels")
        for name, panel in self.panels.items():
            self.tabs.addTab(panel, PANELS[name][0])
        self.tabs.currentChanged.connect(self._open)
        self.examples = {
            action.text(): button(action.text(), action.trigger, action.toolTip())
            for name, action in actions.items()
            if name.startswith("example:")
        }
        buttons = list(self.examples.values())
        lines = (row(*buttons[at : at + 3], None) for at in range(0, len(buttons), 3))
        self._offer = holding(column(label("EXAMPLES", "heading"), *lines))
        self.setLayout(
            column(column(self._offer, self.scores, margin=12, spacing=0), self.tabs, spacing=0)
        )
        session.analysed.connect(self._show_scores)
        session.changed.connect(self._show_panel)

    def _open(self, index: int) -> None:
        if (name := list(PANELS)[index]) != self.session.scene.panel:
            self.session.look(edits.open_panel, name)

    def _show_panel(self) -> None:
        if panel := self.panels.get(self.session.scene.panel):
            self.tabs.setCurrentWidget(panel)

    def _show_scores(self) -> None:
        analysis = self.session.analysis
        sheet = score_sheet(analysis) if analysis else ()
        self._offer.setVisible(is_empty := len(self.session.scene.dataset) == 0)
        waiting = () if is_empty else [plain("Accuracy and separability show here.", "muted")]
        self.scores.show_sheet(sheet or waiting)
