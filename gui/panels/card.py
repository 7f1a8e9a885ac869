"""One card on screen: a title that folds it, a picture, text and buttons."""

from dataclasses import replace
from functools import partial
from typing import Protocol

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QFocusEvent, QHideEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolButton, QWidget

from algorithms.arrays import Floats
from gui import theme
from gui.canvas.views import PictureView, SheetView, arrow_of
from gui.core.document import edits
from gui.core.pictures.cards import CARD_TYPES, Card, CardAction
from gui.core.pictures.layers.probe import probe_marker
from gui.core.pictures.picture import Picture
from gui.core.pictures.text import rich
from gui.session import Session
from gui.widgets.basic import button, column, describe, literal, menu_button, row, widget_with

_CLICKS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space)
_KEY_TURN = 10  # the pixels of drag that an arrow key stands for
_KEY_STEPS = 30  # presses of an arrow key across a picture


class CardExports(Protocol):
    def figure(self, card: str, /) -> object: ...

    def copy_numbers(self, card: Card, /) -> object: ...

    def save_numbers(self, name: str, card: Card, /) -> object: ...


def perform(session: Session, card: Card, action: CardAction) -> None:
    if not card.is_about(session.scene):
        return
    text = action.title[:1].lower() + action.title[1:]
    if action.holds_out:
        session.hold_out_wanted.emit(text, action.change)
    elif action.is_edit:
        (session.replace_data if action.replaces_data else session.edit)(text, action.change)
    else:
        session.change_view(action.change)


class CardFigure(PictureView):
    """A card's picture, which passes clicks and drags on to the card."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.session, self._card, self._magnified = session, Card(), 1.0
        self._aim = np.full(2, 0.5)  # the keyboard's pointer, as shares of the picture
        self._dragged_from: Floats | None = None

    def show_card(self, card: Card, zoom: float = 1) -> None:
        self._card, self._magnified, shapes = card, zoom, Qt.CursorShape
        self.setVisible(card.picture is not None)
        responds = card.pick or card.turn
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if responds else Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(card.point is not None)
        if picture := card.picture:
            self.setCursor(shapes.PointingHandCursor if card.pick else shapes.ArrowCursor)
            if card.turn:
                self.setCursor(shapes.OpenHandCursor)
            elif self.hasFocus():
                ring = probe_marker(picture.frame.to_data(self._aimed_pixel(picture)), "paper")
                picture = replace(picture, marks=[*picture.marks, ring])
            self.show_picture(picture, zoom)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.show_card(self._card, self._magnified)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.show_card(self._card, self._magnified)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = arrow_of(event)
        if direction is not None and self._card.turn:
            perform(self.session, self._card, self._card.turn(_KEY_TURN * direction))
        elif direction is not None:
            self._aim = (self._aim + direction / _KEY_STEPS).clip(0, 1)
            self.show_card(self._card, self._magnified)
        elif event.key() in _CLICKS and self._card.picture:
            self._pick(self._aimed_pixel(self._card.picture))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.session.begin_gesture()
        self._dragged_from = self.pixel_at(event.position())
        self._pick(self.pixel_at(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel, card = self.pixel_at(event.position()), self._card
        if card.picture:
            self._point(card.picture.frame.to_data(pixel))
        if card.turn and self._dragged_from is not None:
            perform(self.session, card, card.turn(pixel - self._dragged_from))
            self._dragged_from = pixel
        elif card.drags and (event.buttons() or not card.point):
            self._pick(pixel)

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def hideEvent(self, event: QHideEvent) -> None:
        self._let_go()  # Qt sends a hidden widget no mouse release

    def _let_go(self) -> None:
        if self._dragged_from is not None:
            self._dragged_from = None
            self.session.end_gesture()

    def _aimed_pixel(self, picture: Picture) -> Floats:
        across, down = self._aim
        return np.array([across * picture.frame.width, down * picture.frame.height])

    def _point(self, place: Floats | None) -> None:
        point, scene = self._card.point, self.session.scene
        if point and point(scene, place) != scene:
            self.session.change_view(point, place)

    def _pick(self, pixel: Floats) -> None:
        card = self._card
        if card.pick and card.picture and (action := card.pick(card.picture.frame.to_data(pixel))):
            perform(self.session, card, action)


class CardView(QWidget):
    def __init__(self, session: Session, name: str, export: CardExports) -> None:
        super().__init__()
        self.session, self.title = session, CARD_TYPES[name].title
        self.card: Card | None = None
        self.figure: CardFigure | None = None
        self.offers: dict[str, QToolButton] = {}
        self.fold = button("", lambda: session.change_view(edits.fold_card, name))
        self.fold.setObjectName("card")
        describe(self.fold, self.title, "Fold or unfold")
        self.export = button("", lambda: export.figure(name))
        self.export.setObjectName("")
        self.export.setIconSize(QSize(13, 13))
        describe(self.export, f"Export {self.title}", "Export this as a figure")
        copy, save = QAction("Copy the numbers", self), QAction("Save them as CSV…", self)
        copy.triggered.connect(lambda: self._plotted and export.copy_numbers(self._plotted))
        save.triggered.connect(lambda: self._plotted and export.save_numbers(name, self._plotted))
        self._plotted: Card | None = None  # the last with numbers; a menu may stay open past it
        self.numbers = menu_button("123", "", [copy, save])
        self.numbers.setObjectName("numbers")
        describe(self.numbers, f"Numbers of {self.title}", "Copy or save this plot's numbers")
        self.help = button("?", lambda: session.definition_wanted.emit(name))
        self.help.setObjectName("numbers")
        describe(self.help, f"Definition of {self.title}", "Read about this in the manual")
        self.text, self._buttons = SheetView(), QWidget()
        self.text.setAccessibleName(self.title)
        self._inside = column(self.text, self._buttons)
        self._body = widget_with(self._inside)
        self.setLayout(
            column(
                row(self.fold, None, self.numbers, self.help, self.export), self._body, spacing=2
            )
        )
        self._look: object = None

    def show_card(self, card: Card | None, room: int) -> None:
        """Show a card, or fold the view if there is none."""
        self.card, self._room = card, room
        if self._look != (look := (card is None, theme.palette())):
            self._look = look
            self.fold.setText(f"{'▾' if card else '▸'} {literal(self.title)}")
            self.export.setIcon(theme.icon("export"))
            self.export.setVisible(card is not None)
            self.help.setVisible(card is not None)
            self._body.setVisible(card is not None)
        self.numbers.setVisible(bool(card and card.has_numbers))
        if card:
            self._plotted = card if card.has_numbers else self._plotted
            self.text.show_sheet(
                [*card.sheet, rich(card.hint, "muted")] if card.hint else card.sheet
            )
            self._body.setFixedWidth(room)
            self._show_picture(card)
            if list(self.offers) != [action.title for action in card.offers]:
                self._make_buttons(card)

    def _show_picture(self, card: Card) -> None:
        if card.picture and not self.figure:
            self.figure = CardFigure(self.session)
            self.figure.setAccessibleName(self.title)
            self._inside.insertWidget(0, self.figure)
        if self.figure:
            self.figure.setFixedHeight(round(card.picture.size[1]) if card.picture else 0)
            self.figure.show_card(card)

    def _make_buttons(self, card: Card) -> None:
        self.offers, lines, room = {}, list[list[QToolButton]](), 0
        for action in card.offers:
            offer = self.offers[action.title] = button(
                action.title, partial(self._offered, action.title)
            )
            offer.setObjectName("small")
            width = offer.fontMetrics().horizontalAdvance(action.title) + 24
            if width > room:
                lines.append([])
                room = self._room
            lines[-1].append(offer)
            room -= width
        rows = (row(*line, None, spacing=3) for line in lines)
        old, self._buttons = self._buttons, widget_with(column(*rows, spacing=3))
        self._inside.replaceWidget(old, self._buttons)
        self._buttons.setHidden(not lines)
        old.hide()
        old.deleteLater()

    def _offered(self, title: str) -> None:
        offers = {action.title: action for action in self.card.offers} if self.card else {}
        if self.card and title in offers:  # the card may have changed under the click
            perform(self.session, self.card, offers[title])
