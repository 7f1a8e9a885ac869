"""The right column: the scores and the verdict, over the panels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pkgutil import resolve_name

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from gui.canvas.views import SheetView
from gui.core.analysis.reduction import Inputs
from gui.core.document import edits
from gui.core.pictures.layers.table_checks import DOMINANCE
from gui.core.pictures.summary import headline, score_sheet
from gui.core.pictures.text import plain
from gui.session import Session
from gui.widgets.basic import after_painting, button, column, label, menu_button, row, widget_with

from .card import CardExports
from .cards import Cards

_HIDDEN = "What do you expect? Next shows the result."


@dataclass(frozen=True)
class Panel:
    title: str
    make: Callable[[Session, CardExports, Mapping[str, QAction]], QWidget]
    has_tab: bool = False  # the others are under "More"
    is_wide: bool = False  # it needs the room more than the canvas does


def _cards(panel: str) -> Callable[[Session, CardExports, Mapping[str, QAction]], QWidget]:
    return lambda session, export, _: Cards(session, panel, export)


def _new(place: str, *arguments: object) -> QWidget:
    """Return the widget of a "file:Class", which is imported only now."""
    widget: QWidget = resolve_name(f"{__package__}.{place}")(*arguments)
    return widget


PANELS = {
    "explain": Panel("Explain", _cards("explain"), has_tab=True),
    "points": Panel(
        "Points", lambda session, *_: _new("points:PointsTable", session), has_tab=True
    ),
    "separability": Panel("Separability", _cards("separability")),
    "cover": Panel("Cover", _cards("cover")),
    "errors": Panel("Errors", _cards("errors"), has_tab=True),
    "generator": Panel("Generator", lambda session, *_: _new("generator:GeneratorPanel", session)),
    "features": Panel("Features", _cards("features")),
    "pca": Panel("PCA", _cards("pca")),
    "svd": Panel("SVD", lambda *given: _new("matrix:MatrixPanel", *given), is_wide=True),
    "threshold": Panel("Threshold", lambda *given: _new("threshold:ThresholdPanel", *given[:2])),
    "models": Panel("Models", _cards("models")),
}


class Results(QFrame):
    """The scores and the panels below them. Each panel is built when it is first opened."""

    widened = Signal(bool)

    def __init__(
        self, session: Session, actions: Mapping[str, QAction], export: CardExports
    ) -> None:
        super().__init__()
        self.session, self._export, self._actions = session, export, actions
        self.setObjectName("right")
        self.setMinimumWidth(300)
        self.scores = SheetView()
        self.panels: dict[str, QWidget] = {}
        self.stack = QStackedWidget()
        self.stack.setObjectName("panels")
        self.tabs = {
            name: button(
                panel.title, actions[f"panel:{name}"].trigger, actions[f"panel:{name}"].toolTip()
            )
            for name, panel in PANELS.items()
            if panel.has_tab
        }
        others = [actions[f"panel:{name}"] for name in PANELS if name not in self.tabs]
        self.more = menu_button("More ▾", "More panels", others)
        for tab in (*self.tabs.values(), self.more):
            tab.setObjectName("tab")
        self.examples = {
            action.text(): button(action.text(), action.trigger, action.toolTip())
            for name, action in actions.items()
            if name.startswith("example:")
        }
        self.examples["Generate"] = button(
            "Generate…", actions["panel:generator"].trigger, "Seeded data whose truth is known"
        )
        buttons = list(self.examples.values())
        lines = (row(*buttons[at : at + 3], None) for at in range(0, len(buttons), 3))
        self.course = menu_button(
            "Take a lesson ▾",
            "A short course, with something to try in each lesson",
            [action for name, action in actions.items() if name.startswith("lesson:")],
        )
        self._offer = widget_with(
            column(
                column(label("EXAMPLES", "heading"), *lines),
                column(label("LESSONS", "heading"), row(self.course, None)),
                spacing=14,
            )
        )
        self.all_models = button(
            "All models", actions["panel:models"].trigger, "Every model's held-out accuracy"
        )
        self.standardise = button(
            "Standardise", self._standardise, "Give every feature the same spread"
        )
        for offer in (self.standardise, self.all_models):
            offer.setObjectName("small")
        self._for_tables = widget_with(row(self.standardise, self.all_models, None, spacing=3))
        self._for_tables.setContentsMargins(0, 4, 0, 0)
        self._for_tables.hide()
        self._heading = widget_with(
            column(self._offer, self.scores, self._for_tables, margin=12, spacing=0)
        )
        tabs = row(*self.tabs.values(), self.more, None, spacing=0)
        self.setLayout(column(self._heading, tabs, self.stack, spacing=0))
        self._open = ""
        session.analysed.connect(after_painting(self, self._show_scores))
        session.rested.connect(self._show_panel)
        self._show_panel()

    @property
    def is_wide(self) -> bool:
        return PANELS[self._open].is_wide

    def _show_panel(self) -> None:
        asked = self.session.scene.panel.name
        name = asked if asked in PANELS else "explain"
        if name == self._open:
            return
        was_wide, self._open = PANELS[self._open or "explain"].is_wide, name
        if PANELS[name].is_wide != was_wide:
            self.widened.emit(PANELS[name].is_wide)
        self._heading.setHidden(PANELS[name].is_wide)
        if name not in self.panels:
            self.panels[name] = PANELS[name].make(self.session, self._export, self._actions)
            self.stack.addWidget(self.panels[name])
        self.stack.setCurrentWidget(self.panels[name])
        for tab in (*self.tabs.values(), self.more):
            tab.setProperty("open", tab is self.tabs.get(name, self.more))
            tab.style().polish(tab)
        self.more.setText(f"{'More' if name in self.tabs else PANELS[name].title} ▾")

    def _standardise(self) -> None:
        if Inputs.of(self.session.scene).reduction:
            self._actions["standardise first"].trigger()
        else:
            self.session.edit("standardise", edits.set_standardise, True)

    def _show_scores(self) -> None:
        analysis, scene = self.session.analysis, self.session.scene
        self._for_tables.setVisible(scene.dataset.is_table and scene.pane.has_classes)
        self.standardise.setVisible(bool(analysis and DOMINANCE in analysis.computed))
        sheet = score_sheet(analysis) if analysis else ()
        if self.session.is_asking:  # no more than the slide says
            later = plain("The rest shows after this scene's reveals.", "muted")
            sheet = [headline(analysis), later] if analysis else [plain(_HIDDEN, "muted")]
        self._offer.setVisible(is_empty := len(self.session.scene.dataset) == 0)
        waiting = () if is_empty else [plain("Accuracy and separability show here.", "muted")]
        self.scores.show_sheet(sheet or waiting)
