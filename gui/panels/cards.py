"""A column of cards, made on a thread of their own so that they never hold the canvas up."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.canvas.views import SheetView
from gui.pictures.cards import Card, CardMaker, Subject
from gui.pictures.text import plain
from gui.session import Session
from gui.worker import Worker

from .widgets import Scrolling, after_painting, column, label

_MARGIN = 12


class CardView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card: Card | None = None
        self._title, self.text = label(style="heading"), SheetView()
        self.setLayout(column(self._title, self.text))

    def show_card(self, card: Card | None) -> None:
        self.card = card
        self.setVisible(card is not None)
        if card:
            self._title.setText(card.title.upper())
            self.text.show_sheet(card.sheet)


class Cards(Scrolling):
    def __init__(self, session: Session, makers: Sequence[CardMaker]) -> None:
        super().__init__()
        self.session, self._makers = session, makers
        self.views = [CardView() for _ in makers]
        self._summary = SheetView()
        self.hold(column(self._summary, *self.views, None, spacing=16, margin=_MARGIN))
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(session.report)
        session.analysed.connect(after_painting(self, self._refresh))

    @property
    def cards(self) -> list[Card]:
        return [view.card for view in self.views if view.card]

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        analysis = self.session.analysis
        if analysis is None or analysis.fitted is None:
            self.worker.discard()
            self._show([None] * len(self.views))
            return
        subject = Subject(analysis, analysis.fitted, self.viewport().width() - 2 * _MARGIN)

        def make() -> Iterator[list[Card | None]]:
            yield [maker(subject) for maker in self._makers]

        self.worker.submit(make)

    def _show(self, cards: list[Card | None]) -> None:
        kind = self.session.scene.pane.kind
        self._summary.setVisible(not any(cards))
        self._summary.show_sheet([plain(f"{kind.summary}.", "muted")])
        for view, card in zip(self.views, cards, strict=True):
            view.show_card(card)
