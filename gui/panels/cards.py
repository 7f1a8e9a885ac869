"""A column of cards, made on a thread of their own so that they never hold the canvas up."""

import time
from collections.abc import Iterator
from dataclasses import replace

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.canvas.views import SheetView
from gui.core.analysis.analysis import Analysis
from gui.core.pictures.cards import Card, is_unfolded, panel_cards
from gui.core.pictures.text import plain
from gui.session import Session
from gui.widgets.basic import VerticalScrollArea, after_painting, column, row, widget_with
from gui.worker import Worker

from .card import CardExports, CardView

_MARGIN = 10
_COLUMN_WIDTH, _MOST_COLUMNS = 330, 3
_OPEN_CARD = 8  # is about as tall as this many folded ones
_SLOW_PACE, _PLOT_PACE = 200, 100  # ms
_SHARE = 0.1  # of the time of a drag that making cards may take
_COSTLY = 0.03  # seconds to make a card
_WORKING = Card([plain("Working…", "muted")])

Made = dict[str, Card | None]  # the cards that apply; None for a folded one


class Cards(VerticalScrollArea):
    def __init__(self, session: Session, panel: str, export: CardExports) -> None:
        super().__init__()
        self.session, self._panel, self._export = session, panel, export
        self.views: dict[str, CardView] = {}
        self._about: object = None
        self._summary = SheetView()
        self._above: list[QWidget] = [self._summary]
        self._columns = [column(None, spacing=8) for _ in range(_MOST_COLUMNS)]
        self._strips = [widget_with(layout) for layout in self._columns]
        self._order: object = None
        self.hold(row(*self._strips, spacing=2 * _MARGIN, margin=_MARGIN))
        self._fill_columns({})
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(session.report)
        self._refresh_soon = after_painting(self, self._refresh)
        self._unhurried = QTimer(self, singleShot=True)
        self._unhurried.timeout.connect(self._refresh)
        self._at_rest = QTimer(self, singleShot=True, interval=_SLOW_PACE)
        self._at_rest.timeout.connect(self._refresh)
        self._seconds: dict[str, float] = {}  # that each card last took; 0 if it is folded
        self._is_slow = self._follows_cursor = False
        session.analysed.connect(self._on_analysis)
        session.hovered.connect(self._on_hover)
        session.gesture_ended.connect(self._catch_up)
        session.probed.connect(self._refresh_soon)

    @property
    def cards(self) -> dict[str, Card]:
        return {name: v.card for name, v in self.views.items() if v.card and not v.isHidden()}

    def put_above(self, controls: QWidget) -> None:
        self._above.insert(0, controls)
        self._fill_columns({})

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh_soon()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._refresh_soon()

    def _on_analysis(self) -> None:
        """Leave the processor to the canvas during a film or a drag.

        Plots are then drawn ten times a second at most. In a drag, costly cards wait for a pause,
        and all wait for a model that is still learning.
        """
        session, is_costly = self.session, max(self._seconds.values(), default=0) > _COSTLY
        run = session.analysis.run if session.analysis else None
        if session.is_dragging and run and not run.finished:
            return
        if session.is_dragging and is_costly:
            if not self._at_rest.isActive():
                self.worker.discard()
            self._at_rest.start()
        has_plots = any(card.picture for card in self.cards.values())
        if session.is_dragging and (has_plots or is_costly or self._is_slow):
            pace = max(_PLOT_PACE, min(round(1000 * sum(self._seconds.values()) / _SHARE), 500))
        elif session.in_film or (session.in_gesture and self._is_slow):
            pace = _SLOW_PACE if self._is_slow else _PLOT_PACE
        else:
            self._refresh_soon()
            return
        if not self._unhurried.isActive():
            self._unhurried.start(pace)

    def _on_hover(self) -> None:
        if self._follows_cursor and not self.session.is_dragging:  # a drag sets its own pace
            self._refresh_soon()

    def _catch_up(self) -> None:
        if self._at_rest.isActive() or self._unhurried.isActive():
            self._at_rest.stop()
            self._unhurried.stop()
            self._refresh_soon()

    @property
    def _column_count(self) -> int:
        return min(max(self.width() // _COLUMN_WIDTH, 1), _MOST_COLUMNS)

    @property
    def _room(self) -> int:
        """A card's width. Room is always kept for the scroll bar, so that it moves no card."""
        width = self.width() - self.verticalScrollBar().sizeHint().width()
        return width // self._column_count - 2 * _MARGIN

    def _is_blank(self, analysis: Analysis) -> bool:
        """Return whether there is nothing to explain yet, as at the launch: no card is loaded."""
        scene = analysis.scene
        has_subject = analysis.result or len(scene.dataset) or scene.pane.kind.is_external
        return self._panel == "explain" and not has_subject

    def _refresh(self) -> None:
        analysis, scene = self.session.analysis, self.session.scene
        if not self.isVisible() or analysis is None or self._is_blank(analysis):
            self.worker.discard()
            self._show({})
            return
        listed = panel_cards()[self._panel]
        about = scene.result_key, [scene.state(it.state) for it in listed.values() if it.state]
        shown, self._about = self.cards if about == self._about else {}, about
        context = replace(self.session.card_context(analysis), width=self._room)
        card_types = {
            name: card_type for name, card_type in listed.items() if card_type.applies(analysis)
        }
        document = self.session.document
        if self.session.is_asking and scene.panel == document.prepared[document.at].panel:
            from gui.core.pictures.slide import slide_card  # kept out of the launch

            # Any other card might give the answer away.
            own = slide_card(scene, analysis, self.session.tool.name == "probe")
            card_types = {name: it for name, it in card_types.items() if name == own}

        wanted = [name for name in card_types if is_unfolded(scene, name)]

        seconds = self._seconds
        seconds |= {name: seconds.get(name, 0) * (name in wanted) for name in listed}
        due = [it for it in wanted if seconds[it] <= _COSTLY or not self._at_rest.isActive()]

        def make() -> Iterator[Made]:
            made: Made = {
                name: shown.get(name, _WORKING) if name in wanted else None for name in card_types
            }
            for name in sorted(due, key=lambda name: card_types[name].slow):
                if card_types[name].slow:
                    yield dict(made)
                started = time.perf_counter()
                try:
                    for card in card_types[name].cards(context):
                        made[name] = card
                        if card_types[name].fills_in:
                            yield dict(made)
                finally:  # a card that was cut short counts too
                    seconds[name] = time.perf_counter() - started
            yield made

        self._is_slow = any(card_types[name].slow for name in wanted)
        self._follows_cursor = any(card_types[name].follows_cursor for name in wanted)
        self.worker.submit(make)

    def _show(self, made: Made) -> None:
        self._summary.setVisible(not made)
        self._summary.show_sheet([plain(f"{self.session.scene.pane.kind.summary}.", "muted")])
        for name in made.keys() - self.views.keys():
            self.views[name] = CardView(self.session, name, self._export)
        self._fill_columns({name: card is not None for name, card in made.items()})
        for name, view in self.views.items():
            view.setVisible(name in made)
            if name in made:
                view.show_card(made[name], self._room)

    def _fill_columns(self, are_open: dict[str, bool]) -> None:
        """Put each card into the emptiest of the panel's columns."""
        count = self._column_count
        if self._order == (order := (are_open, count, len(self._above))):
            return
        self._order = order
        for widget in self._above:
            self._columns[0].insertWidget(self._above.index(widget), widget)
        filled = [_OPEN_CARD * (len(self._above) - 1), *[0] * (count - 1)]
        for name, is_open in are_open.items():
            layout = self._columns[emptiest := filled.index(min(filled))]
            filled[emptiest] += _OPEN_CARD if is_open else 1
            layout.removeWidget(self.views[name])
            layout.insertWidget(layout.count() - 1, self.views[name])
        for index, strip in enumerate(self._strips):
            strip.setVisible(index < count)
