import json

import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QSpinBox

from algorithms.errors import NoModel
from gui.cli.arguments import run
from gui.core.analysis.matrix import numbers
from gui.core.document import edits
from gui.dialogs.split import split_data
from gui.widgets.number_boxes import DecimalBox
from tests.driver import dataset, scene_of

POINTS = dataset([[n, n % 3] for n in range(20)], [0, 1] * 10)


@pytest.fixture(params=["de_DE", "fr_FR", "en_US"])
def locale(request):
    before = QLocale()
    QLocale.setDefault(QLocale(request.param))
    yield request.param
    QLocale.setDefault(before)


def enter(box, text, key=Qt.Key.Key_Return):
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, key)


def test_a_decimal_box_takes_the_number_as_typed_or_refuses(locale, user):
    user.load(scene_of(POINTS, "line"))
    box = user.window.sidebar.controls["line"]["b"].box
    right = {"0.5": 0.5, "0,25": 0.25, "1e-3": 0.001, "-1,5E2": -150, "1e-15": 1e-15, ",75": 0.75}
    for text, value in right.items():
        enter(box, text)
        assert user.session.scene.pane.new_model().b == value and user.message == ""
    doubtful = {"de_DE": "1.000", "fr_FR": "1 000", "en_US": "1,000"}[locale]
    for text in (doubtful, "1e200", "1e-999", "1x3", "1,2.3", "1_0", "nan", "1e"):
        for key in (Qt.Key.Key_Return, Qt.Key.Key_Tab):
            user.window.banner.hide()
            enter(box, text, key)
            assert user.session.scene.pane.new_model().b == box.value() == 0.75
            assert "It stays" in user.message and box.text() in ("0.75", "0,75")


def test_a_box_for_whole_numbers(locale, user):
    user.load(scene_of(POINTS))
    box = user.window.sidebar.controls["knn"]["k"].box
    for text, k in (("1,1e1", 11), ("3.0", 3), ("1.5", 3), ("1,000", 3), ("1.000", 3), ("-5", 3)):
        enter(box, text)
        assert user.session.scene.pane.new_model().k == k
    assert "must be from 1" in user.message


def test_very_small_and_large_numbers_are_short_exact_and_can_be_stepped(locale, application):
    box, changes = DecimalBox(1e-30, 1e30), []
    box.valueChanged.connect(changes.append)
    for text in ("1e-08", "1e-30", "2e-30", "1e+30", "1234567"):
        enter(box, text)
        assert (box.text(), changes[-1]) == (text, float(text))
    enter(box, "1e-8", Qt.Key.Key_Up)
    assert box.value() == 1.1e-8
    enter(box, "1", Qt.Key.Key_Down)
    assert box.value() == 0.99


def test_a_dialog_is_not_accepted_with_another_number(locale, user):
    user.load(scene_of(POINTS))

    def respond(dialog):
        share = dialog.findChild(QSpinBox)
        for text in ("150", "2,5"):
            enter(share, text)
            assert dialog.isVisible() and share.value() == 30
            assert any("It stays 30" in it.text() for it in dialog.findChildren(QLabel))
        enter(share, "4e1")

    user.answer(respond)
    split_data(user.window, user.session)
    assert user.data.test.sum() == 8


def test_the_points_table(locale, user):
    user.load(edits.open_panel(scene_of(POINTS), "points"))
    table, doubtful = user.panel, "1.000" if locale == "de_DE" else "1_000"
    for text, value in (("0,5", 0.5), ("2.5e-3", 0.0025), (doubtful, 0.0025), ("1e-999", 0.0025)):
        table.setFocus()
        table.setCurrentIndex(table.points.index(0, 1))
        QTest.keyClick(table, text[0])
        QTest.keyClicks(QApplication.focusWidget(), text[1:])
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        user.settle()
        assert user.data.X[0, 0] == value


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("0,5 1,5\n2 1e-3", [[0.5, 1.5], [2, 0.001]]),
        ("1,2;3,4", [[1, 2], [3, 4]]),
        ("1, 2.5,\n−3 , 4", [[1, 2.5], [-3, 4]]),
    ],
)
def test_a_typed_matrix(text, rows):
    assert numbers(text).tolist() == rows


@pytest.mark.parametrize("text", ["1,000 2", "1,000", "1,2, 3", "0,5;1,5\n2,5;3,5", "1_0", "1e101"])
def test_a_matrix_in_doubt_is_refused(text):
    with pytest.raises(NoModel):
        numbers(text)


def test_set_on_the_command_line(tmp_path, capsys):
    (tmp_path / "a.csv").write_text("p,q,class\n1,2,a\n4,3,b\n")
    command = ["evaluate", str(tmp_path / "a.csv"), "--json", "--classifier", "line", "--set"]
    assert run([*command, "b=0,5", "--set", "w1=1E-3"]) == 0
    assert json.loads(capsys.readouterr().out)["settings"] == {"w1": 0.001, "w2": -1, "b": 0.5}
    assert run([*command, "b=1,000"]) == 1
    assert "write 1000 or 1" in capsys.readouterr().err
