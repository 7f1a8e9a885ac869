"""The style's fields in the export dialog."""

import pypdfium2
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from gui.core.document.figure_style import FigureStyle
from tests.driver import LEFT, RIGHT, press, type_path


def test_a_typed_style_is_exported_kept_copied_and_undone(user, home):
    user.click((0, 0))
    user.click((2, 1), RIGHT)

    def fill(dialog):
        fields, folds = dialog.details.fields, dialog.details.folds
        assert not any(field.isVisible() for field in fields.values())
        QTest.mouseClick(folds["Size and font"].toggle, LEFT)
        QTest.qWait(1)
        QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Tab)
        QTest.keyClicks(dialog.focusWidget(), "3x2")
        press("Export")(dialog)
        assert dialog.isVisible() and dialog.fault.text().startswith("Size: ")
        QTest.keyClicks(fields["size"], "in")
        QTest.mouseClick(folds["Title and labels"].toggle, LEFT)
        QTest.keyClicks(fields["xlabel"], "$x_1$")
        assert not fields["size"].isVisible()
        press("Export")(dialog)

    user.answer(fill, type_path(home / "a.pdf"))
    user.keys("Ctrl+E")
    assert pypdfium2.PdfDocument(home / "a.pdf")[0].get_size() == pytest.approx((216, 144))
    assert user.session.scene.figure == FigureStyle("page", (3, 2, "in"), xlabel="$x_1$")

    user.keys("Ctrl+C")
    copied = QGuiApplication.clipboard().mimeData()
    assert copied.hasImage() and b'width="216pt"' in copied.data("image/svg+xml").data()
    assert copied.data("application/pdf").data().startswith(b"%PDF")
    user.keys("Ctrl+Z")
    assert user.session.scene.figure == FigureStyle()
