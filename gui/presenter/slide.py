"""The screen of a presentation: the window's own canvas, among a slide's words and card."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.canvas.stage import Stage
from gui.canvas.surface import QtSurface
from gui.canvas.views import SheetView, zoomed
from gui.core.pictures import slide
from gui.core.pictures.cards import CARD_TYPES, Card
from gui.core.pictures.clicks import keeps_room_for_card
from gui.core.pictures.page_layout import Part
from gui.core.pictures.picture import Picture
from gui.core.pictures.summary import headline
from gui.core.pictures.text import plain
from gui.core.pictures.typesetting import Typesetter
from gui.panels.card import CardFigure
from gui.panels.still import ImageView
from gui.talk import Talk
from gui.widgets.basic import after_painting
from gui.worker import Worker

_WORKING = Card([plain("Working…", "muted")])
_CARD_HEIGHTS = (1, 0.95, 0.9, 0.85, 0.8)  # of its box, tried in turn


class Slide(QWidget):
    def __init__(self, stage: Stage, talk: Talk) -> None:
        super().__init__()
        self.stage, self.talk, self.session = stage, talk, talk.session
        self.setObjectName("stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.words = {
            name: SheetView() for name in ("title", "number", "headline", "caption", "card")
        }
        for name, view in self.words.items():
            view.setParent(self)
            view.setAccessibleName(name.capitalize())
        self.figure = CardFigure(self.session, self)
        self.image = ImageView(self)
        self.zoom, self.card, self.card_type = 1.0, Card(), ""
        self._surface = QtSurface(theme.palette())
        self._setter = Typesetter(self._surface)
        self._laid_out: tuple[object, slide.SlideLayout] | None = None
        self.worker = Worker(self)
        self.worker.produced.connect(self._show_card)
        self.worker.failed.connect(self.session.report)
        self._refresh_soon = after_painting(self, self.refresh)
        for signal in (self.session.analysed, self.session.probed, self.session.tool_changed):
            signal.connect(self._refresh_soon)
        self.session.hovered.connect(self._on_hover)
        self.session.scene_switched.connect(self._forget_card)
        talk.moved.connect(self._arrange)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.stage.parent() is not self:
            self.worker.discard()
            return
        session = self.session
        if analysis := session.latest_analysis:
            card_type = slide.slide_card(session.scene, analysis, session.tool.name == "probe")
            if card_type != self.card_type:
                self.worker.discard()
                self.card_type, self.card = card_type, Card()
        self._arrange()
        if analysis and self.card_type:
            name, context, is_first = (
                self.card_type,
                session.card_context(analysis),
                not self.card.sheet,
            )

            def make() -> Iterator[Card]:
                if is_first and CARD_TYPES[name].slow:
                    yield _WORKING
                yield slide.card_for(name, context)

            self.worker.submit(make)

    def _on_hover(self) -> None:
        if self.card_type and CARD_TYPES[self.card_type].follows_cursor:
            self._refresh_soon()

    def _forget_card(self) -> None:
        self.worker.discard()
        self._show_card(Card())

    def _show_card(self, card: Card) -> None:
        self.card = card
        self._arrange()

    def _arrange(self) -> None:
        session, layout = self.session, self._layout()
        if self.stage.parent() is not self:
            return
        lines = layout.caption.content
        assert isinstance(lines, Sequence)
        self.image.show_part(layout.image, self.zoom)
        self._put("title", layout.title)
        self._put("number", layout.number)
        self._put("caption", replace(layout.caption, content=lines[: self.talk.click.lines]))
        self.words["headline"].setVisible(layout.headline is not None)
        if box := layout.headline:
            line = headline(session.analysis) if session.analysis else ()
            self._put("headline", slide.headline_part(line, box, self._setter))
        self.stage.setVisible(layout.canvas is not None)
        if box := layout.canvas:
            self.stage.setGeometry(QRect(*(round(side * self.zoom / 4) * 4 for side in box)))
            self.stage.present(self.zoom)
        is_shown = layout.card and not session.conceals
        self._place_card(self.card if is_shown else Card(), layout.card or slide.Box(0, 0, 1, 1))

    def _layout(self) -> slide.SlideLayout:
        document, scene, size = self.session.document, self.talk.scene, self.size()
        number = slide.numbering(document.place, len(document.groups))
        room = keeps_room_for_card(document.prepared[document.group.start : document.group.stop])
        words = scene.slide, number, room
        key = words, size, len(scene.panes), len(scene.dataset) > 0, self.card_type
        if not self._laid_out or self._laid_out[0] != key:
            self.zoom = self._surface.zoom = max(slide.zoom_for(size.width(), size.height()), 0.5)
            width, height = size.width() / self.zoom, size.height() / self.zoom
            layout = slide.lay_out(scene, self.card_type, number, self._setter, width, height, room)
            self._laid_out = key, layout
        return self._laid_out[1]

    def _place_card(self, card: Card, box: slide.Box) -> None:
        # Type comes in whole pixels, so at the card's own zoom a line may wrap that did not before.
        for share in _CARD_HEIGHTS:
            room = box._replace(height=share * box.height)
            *pictures, text = slide.card_parts(card, room, self._setter)
            self._put("card", text)
            if self.words["card"].geometry().bottom() <= (box.y + box.height) * self.zoom:
                break
        zoom = (pictures[0] if pictures else text).zoom * self.zoom
        if pictures and isinstance(stretched := pictures[0].content, Picture):
            card = replace(card, picture=stretched)
        self.figure.show_card(card, zoom)
        if picture := card.picture:
            left, top, right, bottom = zoomed(picture.margins, zoom)
            self.figure.setGeometry(
                round(pictures[0].x * self.zoom),
                round(pictures[0].y * self.zoom),
                left + round(picture.frame.width * zoom) + right,
                top + round(picture.frame.height * zoom) + bottom,
            )

    def _put(self, name: str, part: Part) -> None:
        view, zoom = self.words[name], part.zoom * self.zoom
        assert isinstance(part.content, Sequence)
        view.move(round(part.x * self.zoom), round(part.y * self.zoom))
        view.setFixedWidth(int(part.width * zoom) + 1)
        view.show_sheet(part.content, zoom)
