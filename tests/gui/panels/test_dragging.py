from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QStyle

from gui.panels import cards
from gui.panels.card import CardFigure
from tests.driver import LEFT, dataset, scene_of, wait_until
from tests.samples import overlapping


def start_drag(user, panel):
    X, y = overlapping(30)
    user.load(scene_of(dataset(X, y)))
    user.window.commands[f"panel:{panel}"].trigger()
    user.settle()
    user.press(X[3])
    return user.window.results.panels[panel]


@pytest.mark.parametrize("releases", [False, True])
def test_costly_cards_catch_up_when_the_hand_rests_or_lets_go(user, monkeypatch, releases):
    monkeypatch.setattr(cards, "_COSTLY", 0)
    panel = start_drag(user, "errors")
    user.move((4, 4))
    user.settle()
    if releases:
        user.release((4, 4))
    data = user.session.scene.dataset
    wait_until(lambda: all(card.scene.dataset is data for card in panel.cards.values()), 20)
    assert panel.cards


def test_the_table_paints_only_the_dragged_row(user):
    model, spans = start_drag(user, "points").points, []
    model.dataChanged.connect(lambda first, last: spans.append((first.row(), last.row())))
    user.move((4, 4))
    assert spans == [(3, 3)]
    assert float(model.index(3, 1).data()) == user.session.scene.dataset.X[3, 0]


def test_a_number_follows_its_slider_before_the_hand_lets_go(user):
    user.window.commands["panel:generator"].trigger()
    user.panel.picker.activated.emit(0)
    user.settle()
    control = user.panel.controls["size"]
    bar, before = control.slider, control.box.value()
    x = QStyle.sliderPositionFromValue(bar.minimum(), bar.maximum(), bar.value(), bar.width() - 14)
    QTest.mousePress(bar, LEFT, pos=QPoint(x + 7, bar.height() // 2))
    QTest.mouseMove(bar, QPoint(bar.width() - 60, bar.height() // 2))
    assert bar.isSliderDown()
    assert before != control.box.value() == len(user.data)
    QTest.mouseRelease(bar, LEFT)


@pytest.mark.parametrize("ending", ["release", "escape"])
def test_the_side_panels_hear_of_a_drag_once_at_its_end(user, ending):
    start_drag(user, "explain")
    heard = []
    user.session.rested.connect(lambda: heard.append(user.session.in_gesture))
    for x in (3, 3.5, 4):
        user.move((x, 4))
    assert not heard
    user.release((4, 4)) if ending == "release" else user.keys("Esc")
    assert heard and not any(heard)


@pytest.mark.parametrize("held", ["slider", "plot"])
def test_a_drag_ends_when_the_widget_under_the_mouse_is_hidden(user, held):
    user.load(scene_of(dataset(*overlapping(30)), "knn" if held == "slider" else "fisher"))
    if held == "slider":
        widget = user.window.sidebar.controls["knn"]["k"].slider
    else:
        widget = next(it for it in user.panel.findChildren(CardFigure) if it.isVisible())
    place = widget.mapTo(user.window, QPoint(6, widget.height() // 2))
    QTest.mousePress(user.window.windowHandle(), LEFT, pos=place)
    assert user.session.in_gesture
    widget.hide()
    QTest.mouseRelease(user.window.windowHandle(), LEFT, pos=place)
    assert not user.session.in_gesture


def test_a_button_that_its_card_has_just_lost_does_nothing(user):
    user.load(scene_of(dataset(*overlapping(30)), "fisher"))
    view = next(it for it in user.panel.views.values() if "Means" in it.offers)
    button, before = view.offers["Means"], user.session.scene
    view.show_card(replace(view.card, offers=[]), 280)
    button.click()
    assert user.session.scene is before
