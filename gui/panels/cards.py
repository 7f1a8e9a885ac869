"""A column of cards, made on a thread of their own so that they never hold the canvas up."""

from collections.abc import Callable, Iterator, Mapping

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent

from gui.canvas.views import SheetView
from gui.pictures.cards import Card, Subject, Topic
from gui.pictures.text import plain
from gui.session import Session
from gui.worker import Worker

from .card import CardView
from .widgets import Scrolling, after_painting, column

_MARGIN = 10
_SLOW_PACE = 200  # ms
_WORKING = Card([plain("Working…", "muted")])

Made = dict[str, Card | None]  # the topics that apply; None for a folded one


class Cards(Scrolling):
    def __init__(
        self, session: Session, topics: Mapping[str, Topic], export: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.session, self._topics, self._export = session, topics, export
        self.views: dict[str, CardView] = {}
        self._about: object = None
        self._summary = SheetView()
        self._column = column(self._summary, None, spacing=8, margin=_MARGIN)
        self.hold(self._column)
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(session.report)
        self._refresh_soon = after_painting(self, self._refresh)
        self._unhurried = QTimer(self, singleShot=True, interval=_SLOW_PACE)
        self._unhurried.timeout.connect(self._refresh)
        self._is_slow = False
        session.analysed.connect(self._on_analysis)
        session.probed.connect(self._refresh_soon)

    @property
    def cards(self) -> dict[str, Card]:
        return {name: v.card for name, v in self.views.items() if v.card and not v.isHidden()}

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh_soon()

    def _on_analysis(self) -> None:
        """Slow cards follow a drag at their own pace, and leave the processor to the canvas."""
        if not (self._is_slow and self.session.in_gesture):
            self._refresh_soon()
        elif not self._unhurried.isActive():
            self._unhurried.start()

    @property
    def _room(self) -> int:
        """With or without the scroll bar, so that its coming and going changes no card."""
        return self.width() - self.verticalScrollBar().sizeHint().width() - 2 * _MARGIN

    def _refresh(self) -> None:
        analysis, scene = self.session.analysis, self.session.scene
        about = scene.pane.classifier, scene.dataset.features, scene.cover_dimension
        shown, self._about = self.cards if about == self._about else {}, about
        if not self.isVisible() or analysis is None:
            self.worker.discard()
            self._show({})
            return
        subject = Subject(scene, analysis.frame, analysis, self.session.probe, self._room)
        topics = {name: topic for name, topic in self._topics.items() if topic.applies(analysis)}

        wanted = [name for name, topic in topics.items() if topic.open != (name in scene.toggled)]

        def make() -> Iterator[Made]:
            made: Made = {
                name: shown.get(name, _WORKING) if name in wanted else None for name in topics
            }
            for name in sorted(wanted, key=lambda name: topics[name].slow):
                if topics[name].slow:
                    yield dict(made)
                made[name] = topics[name].make(subject)
            yield made

        self._is_slow = any(topics[name].slow for name in wanted)
        self.worker.submit(make)

    def _show(self, made: Made) -> None:
        self._summary.setVisible(not made)
        self._summary.show_sheet([plain(f"{self.session.scene.pane.kind.summary}.", "muted")])
        for name in made.keys() - self.views.keys():
            self.views[name] = CardView(self.session, name, self._export)
            place = [topic for topic in self._topics if topic in self.views].index(name)
            self._column.insertWidget(1 + place, self.views[name])
        for name, view in self.views.items():
            view.setVisible(name in made)
            if name in made:
                view.show_card(made[name], self._room)
