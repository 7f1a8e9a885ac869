"""The bottom line: what is under the cursor, and what the data is."""

from PySide6.QtWidgets import QStatusBar

from gui.canvas.views import SheetView
from gui.core.pictures.cursor import under_cursor
from gui.core.pictures.layers.readouts import CURSOR
from gui.core.pictures.text import Rich, counted, number, plain, shortened
from gui.session import Session
from gui.widgets.basic import after_painting, label


class StatusLine(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.readout, self.facts = SheetView(height=20), label(style="quiet")
        self.readout.setAccessibleName("Under the cursor")
        self.setSizeGripEnabled(False)
        self.setContentsMargins(10, 1, 10, 1)
        self.addPermanentWidget(self.readout, 1)
        self.addPermanentWidget(self.facts)
        session.hovered.connect(self._on_hover)
        session.analysed.connect(after_painting(self, self._refresh))

    def _on_hover(self) -> None:
        if not self.session.busy:  # otherwise the analysis on its way will do it
            self._refresh()

    def _refresh(self) -> None:
        session, line = self.session, plain("")
        scene, analysis = session.shown, session.analysis
        if session.cursor is not None and session.frame:
            point = session.frame.rounded(session.cursor)
            for name, value in zip(scene.axis_names, point, strict=True):
                line += _coordinate(name, value)
            if analysis and CURSOR.is_on(scene):
                line += under_cursor(analysis, session.cursor)
        self.readout.show_sheet([line])
        facts = [counted(len(scene.dataset), "point")]
        if analysis and analysis.sample.left_out:
            used, left_out = len(analysis.sample.y), analysis.sample.left_out
            facts = [f"{counted(used, 'point')} in use, {left_out:,} left out for a missing value"]
        if count := len(scene.dataset.unlabelled):
            facts.append(f"{count:,} with no label")
        if scene.dataset.source and scene.pane.has_classes:
            facts.append(f"class column: {shortened(scene.dataset.label, 20)}")
        self.facts.setText(" · ".join(facts) if scene.slide.layout == "canvas" else "")


def _coordinate(name: str, value: float) -> Rich:
    return plain(f"{shortened(name, 16)} ", "muted") + plain(f"{number(value, 12)}    ")
