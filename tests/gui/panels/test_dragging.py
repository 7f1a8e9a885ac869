import pytest

from gui.panels import cards
from tests.driver import dataset, scene_of, wait_until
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
